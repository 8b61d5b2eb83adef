//! Brings mounted levels up to date with maps that have been edited, and keeps what the game has made of them.

use std::sync::Arc;

use oxel_reactive::Scope;
use oxel_tiled::{Layer, LayerContent, Map};

use super::draw::TilePicture;
use super::layer::{TileLayer, TileLayerState};
use super::level::{Level, id_of};
use super::map::TiledMap;
use super::object::MapObject;
use crate::assets::reload::is_following_files;
use crate::base::error::Error;
use crate::markup::mount::mount;
use crate::markup::mounting::Place;
use crate::tree::node::NodeId;
use crate::world::call_context::{current_context, in_context};
use crate::world::destroy::destroy;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_resource, with_runtime};
use crate::world::subscriber::CallContext;

struct Mounted {
    map: TiledMap,
    /// What it was last mounted from.
    decoded: Arc<Map>,
    level: Level,
    /// Its component has the layers' groups for its roots.
    context: CallContext,
}

#[derive(Default)]
struct Levels(Vec<Mounted>);

resource!(Levels);

/// For a level that the current component is about to mount.
pub(super) fn follow_level(map: TiledMap, decoded: Arc<Map>, level: Level) {
    if is_following_files() {
        let mut levels = take_living();
        levels.push(Mounted { map, decoded, level, context: current_context() });
        keep(levels);
    }
}

/// Gives the first error in what the game has spawned for an object.
pub(crate) fn reload_levels() -> Result<(), Error> {
    let mut levels = take_living();
    let outcomes = levels.iter_mut().filter(|one| one.map.0.has_replaced(&one.decoded)).map(Mounted::reload);
    let outcomes = Vec::from_iter(outcomes);
    keep(levels);
    outcomes.into_iter().collect()
}

fn take_living() -> Vec<Mounted> {
    let mut levels = with_resource(|Levels(levels)| std::mem::take(levels));
    levels.retain(|one| {
        with_runtime(|runtime| one.context.component.is_some_and(|own| runtime.owners.by_scope.contains_key(own)))
    });
    levels
}

fn keep(levels: Vec<Mounted>) {
    with_resource(|Levels(kept)| kept.extend(levels));
}

impl Mounted {
    fn reload(&mut self) -> Result<(), Error> {
        let decoded = self.map.decoded()?;
        let old = std::mem::replace(&mut self.decoded, decoded.clone());
        // If it cannot take the old one's place, the game is about to be played anew.
        if !decoded.is_laid_out_like(&old) {
            return Ok(());
        }
        let mut groups = with_runtime(|runtime| roots_of(runtime, self.context.component));
        decoded.layers.iter().try_for_each(|layer| {
            // The game may have destroyed a layer.
            let index =
                with_runtime(|runtime| groups.iter().position(|&id| runtime.info[id].id() == Some(&id_of(layer))));
            index.map_or(Ok(()), |index| self.reload_layer(groups.remove(index), layer))
        })
    }

    fn reload_layer(&self, group: NodeId, layer: &Layer) -> Result<(), Error> {
        if let LayerContent::Tiles(tiles) = &layer.content {
            let find = |runtime: &mut Runtime| {
                let id = runtime.tree.children(group).find(|&id| runtime.state::<TileLayerState>(id).is_some())?;
                Some(runtime.handle::<TileLayer>(id))
            };
            with_runtime(find).inspect(|node| node.replace(tiles, layer, &self.level.clock, self.level.groups.clone()));
            return Ok(());
        }
        let mut kept = self.end_changed_objects(group, layer);
        let (own, place) = with_runtime(|runtime| {
            refresh_pictures(runtime, group, &self.decoded);
            let is_own = |&id: &NodeId| runtime.info[id].component == self.context.component;
            let (own, others): (Vec<_>, Vec<_>) = runtime.tree.children(group).partition(is_own);
            (
                own,
                Place {
                    parent: group,
                    before: others.first().copied(),
                    contexts: runtime.info[group].contexts.clone(),
                },
            )
        });
        let is_new = |object: &MapObject| {
            kept.iter().position(|old| old.0.is_like(&object.0)).map(|at| kept.remove(at)).is_none()
        };
        let scope = self.context.component.unwrap_or_else(Scope::fallback);
        let mounted = in_context(self.context, || scope.run(|| mount(self.level.children_of(layer, is_new), place)));
        own.into_iter().for_each(destroy);
        mounted.map(drop)
    }

    /// Destroys what was spawned for the objects of a layer that it no longer has so, and gives the others.
    fn end_changed_objects(&self, group: NodeId, layer: &Layer) -> Vec<MapObject> {
        let is_changed = |(old, _): &mut (MapObject, _)| {
            old.0.layer == layer.name && !self.decoded.objects().any(|new| new.is_like(&old.0))
        };
        let changed = Vec::from_iter(self.level.spawned.borrow_mut().extract_if(.., is_changed));
        for (_, component) in changed {
            // One that has no nodes has the group for its root.
            with_runtime(|runtime| roots_of(runtime, component))
                .into_iter()
                .filter(|&root| root != group)
                .for_each(destroy);
        }
        self.level.spawned.borrow().iter().map(|(object, _)| object.clone()).collect()
    }
}

/// Those that are alive, in the order of the markup.
fn roots_of(runtime: &Runtime, component: Option<Scope>) -> Vec<NodeId> {
    let roots =
        component.and_then(|scope| runtime.owners.by_scope.get(scope)).into_iter().flat_map(|owner| &owner.roots);
    roots.rev().copied().filter(|&root| runtime.tree.is_alive(root)).collect()
}

/// Gives the objects that stay the pictures that their tiles have now.
fn refresh_pictures(runtime: &mut Runtime, group: NodeId, map: &Map) {
    for id in Vec::from_iter(runtime.tree.subtree(group)) {
        if let Some(picture) = runtime.state_mut::<TilePicture>(id) {
            let tile = &mut picture.tile.source.tile;
            *tile = map.tile(&tile.tileset, tile.id).unwrap_or_else(|_| tile.clone());
        }
    }
}

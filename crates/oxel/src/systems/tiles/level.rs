//! Turns the layers of a map into markup.

use glam::Vec2;
use oxel_macros::scene;
use oxel_tiled::{Layer, LayerContent, Look};

use super::cell_colliders::collider_element;
use super::draw::{AnimationClock, ImagePicture};
use super::layer::{TileLayer, tile_layer};
use super::object::MapObject;
use crate::base::value::Groups;
use crate::markup::element::Element;
use crate::markup::prop::Callback;
use crate::markup::tag::{FollowUp, Tag};
use crate::systems::camera::parallax::{Parallax, store_parallax};
use crate::systems::drawing::containers::group;
use crate::systems::drawing::handles::{Group, use_group};
use crate::world::node::Node;

/// What the layers of one level share.
pub(super) struct Level {
    pub clock: AnimationClock,
    pub spawn: Option<Callback<MapObject, Element>>,
    pub groups: Option<Groups>,
    /// The handles whose layers have not come yet.
    pub unbound: Vec<(String, TileLayer)>,
    #[cfg(feature = "dev")]
    pub spawned: std::rc::Rc<std::cell::RefCell<Vec<Spawned>>>,
}

/// An object that `spawn` was given, with the component that it ran in.
#[cfg(feature = "dev")]
type Spawned = (MapObject, Option<oxel_reactive::Scope>);

impl Level {
    pub fn layer_element(&mut self, layer: &Layer) -> Element {
        let Layer { name, look, content, colliders } = layer;
        let tag = group().id(id_of(layer));
        let (tag, children) = match content {
            LayerContent::Tiles(tiles) => {
                let index = self.unbound.iter().position(|(wanted, _)| **wanted == **name);
                let handle = index.map(|index| self.unbound.remove(index).1);
                let tiles = tile_layer(tiles, *look, &self.clock, (colliders.clone(), self.groups.clone()));
                (tag, tiles.r#ref(handle).into_element())
            }
            LayerContent::Image { .. } => (tag, self.children_of(layer, |_| true)),
            LayerContent::Objects { sorts_by_y, .. } => {
                (with_parallax(tag, look).ySort(*sorts_by_y), self.children_of(layer, |_| true))
            }
        };
        tag.children(children).into_element()
    }

    /// Those of a layer without tiles, with the objects that `is_wanted` picks.
    pub fn children_of(&self, layer: &Layer, is_wanted: impl FnMut(&MapObject) -> bool) -> Element {
        match &layer.content {
            LayerContent::Tiles(_) => Element::default(),
            &LayerContent::Image { ref image, position, repeats } => {
                let picture = |image| ImagePicture { image, position, repeats, look: layer.look };
                let picture = image.clone().filter(|_| layer.look.is_visible).map(picture);
                picture.map(|picture| Tag::<Node>::new("map-picture", picture).into_element()).unwrap_or_default()
            }
            LayerContent::Objects { objects, .. } => {
                let colliders =
                    layer.colliders.iter().map(|collider| collider_element(collider, self.groups.as_ref(), None));
                let objects = objects.iter().cloned().map(MapObject).filter(is_wanted);
                colliders.chain(objects.map(|object| self.object_element(object))).collect()
            }
        }
    }

    fn object_element(&self, object: MapObject) -> Element {
        if let Some(spawn) = self.spawn.filter(|_| !object.class().is_empty()) {
            #[cfg(feature = "dev")]
            let spawned = self.spawned.clone();
            // Deferred, so that hooks which `spawn` calls are cleaned up with the markup that it gives.
            return Element::deferred(None, move || {
                #[cfg(feature = "dev")]
                spawned.borrow_mut().push((object.clone(), crate::world::call_context::current_context().component));
                Ok(spawn.call(object))
            });
        }
        if !object.is_visible() || (object.0.tile.is_none() && object.0.text.is_none()) {
            return Element::default();
        }
        // Tiled sorts objects by the y of their position, not of their middle. So the node that is
        // sorted goes at the position, and the picture is offset from there.
        let to_middle = Vec2::from_angle(-object.rotation().to_radians()).rotate(object.center() - object.position());
        scene! {
            <transform position={object.position()} rotation={object.rotation()}>
                {object.picture_at(to_middle, &self.clock)}
            </transform>
        }
    }
}

/// That of a layer's group.
pub(super) fn id_of(layer: &Layer) -> String {
    if layer.name.is_empty() { "layer".to_owned() } else { layer.name.replace('/', "-") }
}

/// Gives an object layer's group the parallax that Tiled shows, so that what the game spawns in it moves alike.
fn with_parallax(tag: Tag<Group>, &Look { parallax: factor, parallax_origin, .. }: &Look) -> Tag<Group> {
    if factor == Vec2::ONE {
        return tag;
    }
    let (layer, parallax) = (use_group(), Parallax { factor, from_middle: 1.0 - factor });
    // A node's parallax counts from the origin of the world, and Tiled's from a point of the map.
    let position = move || {
        (layer.parent().map_or(Vec2::ZERO, |level| level.to_local(Vec2::ZERO)) - parallax_origin) * (1.0 - factor)
    };
    let store = move |runtime: &mut _, id, ()| store_parallax(runtime, id, parallax).map(FollowUp::from);
    tag.r#ref(layer).position(position).fixed_prop("parallax", store, ())
}

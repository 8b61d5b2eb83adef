//! `<TiledLevel>`.

use std::panic::Location;

use glam::Vec2;
use oxel_macros::{component, scene};
use oxel_tiled::{Layer, LayerContent, Look, Map};

use super::cell_colliders::collider_element;
use super::draw::{ANIMATION_CLOCK, AnimationClock, ImagePicture};
use super::layer::{TileLayer, tile_layer};
use super::map::TiledMap;
use super::object::MapObject;
use crate::base::error::{Error, ErrorKind};
use crate::base::value::Groups;
use crate::base::warnings::warn;
use crate::hooks::state::use_update;
use crate::markup::element::Element;
use crate::markup::prop::Callback;
use crate::markup::tag::{FollowUp, Tag};
use crate::systems::camera::parallax::{Parallax, store_parallax};
use crate::systems::drawing::containers::group;
use crate::systems::drawing::handles::{Group, use_group};
use crate::world::node::Node;

/// Mounts a [`TiledMap`]: its layers, their colliders, and the game's components for its objects.
///
/// ```
/// # use oxel::prelude::*;
/// # const CAVE: TiledMap = tiled_map!("tests/levels/maps/cave.tmx");
/// # #[component] fn Bat(position: Vec2, speed: f32) -> Element { scene! { <transform position={position} /> } }
/// fn spawn(object: MapObject) -> Element {
///     match object.class() {
///         "Bat" => scene! { <Bat position={object.center()} speed={object.property("speed").unwrap_or(40.0)} /> },
///         _ => Element::default(),
///     }
/// }
/// # Headless::new(320, 180).mount(
/// scene! { <TiledLevel map={CAVE} spawn={spawn} /> }
/// # );
/// ```
///
/// Each layer becomes a `<group>` with the layer's name as its `id`, with `-` for any `/`.
/// A tile collides by the shapes from Tiled's collision editor. These custom properties count on the map, a layer, a tile, one of
/// its shapes, or an object without a class, and the nearest wins:
///
/// | Property | Meaning |
/// | --- | --- |
/// | `solid` | True: what has no collision shapes collides as a whole. False: nothing within collides |
/// | `oneWay`, `sensor` | As `oneWay` and `isSensor` of a `<collider>`. Either implies `solid` |
/// | `group` | The group of the colliders |
#[component]
pub fn TiledLevel(
    /// The map, with its origin at the parent's.
    map: TiledMap,
    /// Gives the markup for each object that has a class, which is mounted in the object's layer.
    /// Other objects, and all without this prop, show their tile or their text.
    spawn: Option<Callback<MapObject, Element>>,
    /// The groups of the colliders whose properties name none. Default none.
    group: Option<Groups>,
    /// Binds handles to tile layers by their names, to read and change their cells: `{[("ground", ground)]}`.
    #[prop(default)]
    layers: Vec<(String, TileLayer)>,
) -> Element {
    let clock = AnimationClock::default();
    let clock_for_update = clock.clone();
    use_update(move |delta| clock_for_update.set(clock_for_update.get() + f64::from(delta)));

    let mut level = Level { clock: clock.clone(), spawn, groups: group, unbound: layers };
    let content = Element::deferred(None, move || {
        let decoded = map.decoded()?;
        decoded
            .warnings
            .iter()
            .for_each(|warning| warn(Location::caller(), format!("in the map \"{}\", {warning}", map.name())));
        let content = decoded.layers.iter().map(|layer| level.layer_element(layer)).collect();
        level.unbound.first().map_or(Ok(content), |(name, _)| Err(no_such_layer(map, &decoded, name)))
    });
    scene! { <ANIMATION_CLOCK.Provider value={clock}>{content}</ANIMATION_CLOCK.Provider> }
}

/// What the layers of one level share.
struct Level {
    clock: AnimationClock,
    spawn: Option<Callback<MapObject, Element>>,
    groups: Option<Groups>,
    /// The handles whose layers have not come yet.
    unbound: Vec<(String, TileLayer)>,
}

impl Level {
    fn layer_element(&mut self, Layer { name, look, content, colliders }: &Layer) -> Element {
        let tag = group().id(if name.is_empty() { "layer".to_owned() } else { name.replace('/', "-") });
        let (tag, children) = match content {
            LayerContent::Tiles(tiles) => {
                let index = self.unbound.iter().position(|(wanted, _)| **wanted == **name);
                let handle = index.map(|index| self.unbound.remove(index).1);
                let tiles = tile_layer(tiles, *look, &self.clock, (colliders.clone(), self.groups.clone()));
                (tag, tiles.r#ref(handle).into_element())
            }
            &LayerContent::Image { ref image, position, repeats } => {
                let picture =
                    |image| Tag::<Node>::new("map-picture", ImagePicture { image, position, repeats, look: *look });
                (
                    tag,
                    image
                        .clone()
                        .filter(|_| look.is_visible)
                        .map(|image| picture(image).into_element())
                        .unwrap_or_default(),
                )
            }
            LayerContent::Objects { objects, sorts_by_y } => {
                let colliders = colliders.iter().map(|collider| collider_element(collider, self.groups.as_ref(), None));
                let objects = objects.iter().map(|object| self.object_element(MapObject(object.clone())));
                (with_parallax(tag, look).y_sort(*sorts_by_y), colliders.chain(objects).collect())
            }
        };
        tag.children(children).into_element()
    }

    fn object_element(&self, object: MapObject) -> Element {
        if let Some(spawn) = self.spawn.filter(|_| !object.class().is_empty()) {
            // Deferred, so that hooks which `spawn` calls are cleaned up with the markup that it gives.
            return Element::deferred(None, move || Ok(spawn.call(object)));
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

fn no_such_layer(map: TiledMap, decoded: &Map, name: &str) -> Error {
    let tile_layers = decoded.layers.iter().filter(|layer| matches!(layer.content, LayerContent::Tiles(_)));
    let names: Vec<&str> = tile_layers.map(|layer| &*layer.name).collect();
    let cause =
        format!("the map \"{}\" has no tile layer {name:?} to bind; give one of {names:?}, each once", map.name());
    Error::new(ErrorKind::BadValue, format!("<TiledLevel> has a bad `layers`: {cause}"))
}

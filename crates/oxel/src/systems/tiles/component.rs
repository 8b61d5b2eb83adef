//! `<TiledLevel>`.

use std::panic::Location;

use oxel_macros::{component, scene};
use oxel_tiled::{LayerContent, Map};

use super::draw::{ANIMATION_CLOCK, AnimationClock};
use super::layer::TileLayer;
use super::level::Level;
use super::map::TiledMap;
use super::object::MapObject;
use crate::base::error::{Error, ErrorKind};
use crate::base::value::Groups;
use crate::base::warnings::warn;
use crate::hooks::state::use_update;
use crate::markup::element::Element;
use crate::markup::prop::Callback;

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
/// | `castsShadow` | As on a `<collider>`: false for water or a pit |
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

    let mut level = Level {
        clock: clock.clone(),
        spawn,
        groups: group,
        unbound: layers,
        #[cfg(feature = "dev")]
        spawned: Default::default(),
    };
    let content = Element::deferred(None, move || {
        let decoded = map.decoded()?;
        decoded
            .warnings
            .iter()
            .for_each(|warning| warn(Location::caller(), format!("in the map \"{}\", {warning}", map.name())));
        let content = decoded.layers.iter().map(|layer| level.layer_element(layer)).collect();
        level.unbound.first().map_or(Ok(()), |(name, _)| Err(no_such_layer(map, &decoded, name)))?;
        #[cfg(feature = "dev")]
        super::reload::follow_level(map, decoded, level);
        Ok(content)
    });
    scene! { <ANIMATION_CLOCK.Provider value={clock}>{content}</ANIMATION_CLOCK.Provider> }
}

fn no_such_layer(map: TiledMap, decoded: &Map, name: &str) -> Error {
    let tile_layers = decoded.layers.iter().filter(|layer| matches!(layer.content, LayerContent::Tiles(_)));
    let names: Vec<&str> = tile_layers.map(|layer| &*layer.name).collect();
    let cause =
        format!("the map \"{}\" has no tile layer {name:?} to bind; give one of {names:?}, each once", map.name());
    Error::new(ErrorKind::BadValue, format!("<TiledLevel> has a bad `layers`: {cause}"))
}

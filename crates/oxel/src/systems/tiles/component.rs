//! `<TiledLevel>`.

use glam::Vec2;
use oxel_macros::{component, scene};
use oxel_tiled::{Collider, Layer};

use super::draw::{ANIMATION_CLOCK, AnimationClock, picture_tag};
use super::map::TiledMap;
use super::object::MapObject;
use crate::base::value::Groups;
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
/// A tile collides by the shapes
/// from Tiled's collision editor. These custom properties count on the map, a layer, a tile, one of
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
    /// Other objects, and all without this prop, show their tile if they have one.
    spawn: Option<Callback<MapObject, Element>>,
    /// The groups of the colliders whose properties name none. Default none.
    group: Option<Groups>,
) -> Element {
    let clock = AnimationClock::default();
    let clock_for_update = clock.clone();
    use_update(move |delta| clock_for_update.set(clock_for_update.get() + f64::from(delta)));

    let clock_for_context = clock.clone();
    let layers = Element::deferred(None, move || {
        Ok(map.decoded()?.layers.iter().map(|layer| layer_element(layer, &clock, spawn, group.as_ref())).collect())
    });
    scene! { <ANIMATION_CLOCK.Provider value={clock_for_context}>{layers}</ANIMATION_CLOCK.Provider> }
}

fn layer_element(
    layer: &Layer,
    clock: &AnimationClock,
    spawn: Option<Callback<MapObject, Element>>,
    default_groups: Option<&Groups>,
) -> Element {
    let objects = layer.objects.iter().cloned().map(MapObject).map(|object| match spawn {
        // Deferred, so that hooks which `spawn` calls are cleaned up with the markup that it gives.
        Some(spawn) if !object.class().is_empty() => Element::deferred(None, move || Ok(spawn.call(object))),
        _ => scenery_element(&object, clock),
    });
    let id = if layer.name.is_empty() { "layer".to_owned() } else { layer.name.replace('/', "-") };
    scene! {
        <group id={id} ySort={layer.sorts_by_y}>
            {layer.picture.as_ref().map(|picture| picture_tag(picture, clock).into_element())}
            {layer.colliders.iter().map(|collider| collider_element(collider, default_groups))}
            {objects}
        </group>
    }
}

/// Shows the tile of an object that the game does not spawn.
fn scenery_element(object: &MapObject, clock: &AnimationClock) -> Element {
    let Some(picture) = object.0.picture.as_ref().filter(|_| object.is_visible()) else { return Element::default() };
    // Tiled sorts objects by the y of their position, not of their middle. So the node that is
    // sorted goes at the position, and the picture is offset from there.
    let to_middle = Vec2::from_angle(-object.rotation().to_radians()).rotate(object.center() - object.position());
    scene! {
        <transform position={object.position()} rotation={object.rotation()}>
            {picture_tag(picture, clock).position(to_middle).into_element()}
        </transform>
    }
}

fn collider_element(Collider { position, shape, settings }: &Collider, default_groups: Option<&Groups>) -> Element {
    let tag = crate::systems::physics::collider::collider().position(*position).shape(shape.clone()).is_static(true);
    let tag = tag.one_way(settings.is_one_way).is_sensor(settings.is_sensor);
    match (&settings.group, default_groups) {
        (Some(own), _) => tag.group(&**own),
        (None, Some(groups)) => tag.group(groups.clone()),
        (None, None) => tag,
    }
    .into_element()
}

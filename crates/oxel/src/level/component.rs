//! `<TiledLevel>`.

use super::draw::Clock;
use super::solids::Solid;
use super::{Layer, TiledMap};
use crate::{Callback, Context, Element, Groups, MapObject, component, create_context, scene, tags, use_update};

pub(super) const CLOCK: Context<Clock> = create_context(Clock::default);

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
    let clock = Clock::default();
    let ticked = clock.clone();
    use_update(move |delta| ticked.set(ticked.get() + f64::from(delta)));

    let shared = clock.clone();
    let layers = Element::deferred(None, move || {
        Ok(map.0.get()?.layers.iter().map(|layer| layer.element(&clock, spawn, group.as_ref())).collect())
    });
    scene! { <CLOCK.Provider value={shared}>{layers}</CLOCK.Provider> }
}

impl Layer {
    fn element(&self, clock: &Clock, spawn: Option<Callback<MapObject, Element>>, group: Option<&Groups>) -> Element {
        let objects = self.objects.iter().cloned().map(|object| match spawn.filter(|_| !object.class().is_empty()) {
            // So that hooks in the callback end with what it gives.
            Some(spawn) => Element::deferred(None, move || Ok(spawn.call(object))),
            None => scenery(&object, clock),
        });
        let id = if self.name.is_empty() { "layer".to_owned() } else { self.name.replace('/', "-") };
        scene! {
            <group id={id} ySort={self.sorts_by_y}>
                {self.picture.as_ref().map(|picture| picture.element(clock))}
                {self.solids.iter().map(|solid| collider(solid, group))}
                {objects}
            </group>
        }
    }
}

fn scenery(object: &MapObject, clock: &Clock) -> Element {
    let Some((_, picture)) = object.0.tile.as_ref().filter(|_| object.is_visible()) else { return Element::default() };
    // Tiled sorts by an object's own y, which is not that of its middle.
    let to_middle = glam::Vec2::from_angle(-object.rotation().to_radians()).rotate(object.center() - object.position());
    scene! {
        <transform position={object.position()} rotation={object.rotation()}>
            {picture.node(clock).position(to_middle).into_element()}
        </transform>
    }
}

fn collider(Solid { position, shape, surface }: &Solid, group: Option<&Groups>) -> Element {
    let collider = tags::collider().position(*position).shape(shape.clone()).is_static(true);
    let collider = collider.one_way(surface.is_one_way).is_sensor(surface.is_sensor);
    match (&surface.group, group) {
        (Some(own), _) => collider.group(&**own),
        (None, Some(groups)) => collider.group(groups.clone()),
        (None, None) => collider,
    }
    .into_element()
}

//! What a hero can walk up to and use.

use oxel::prelude::*;

use super::room::{Seat, use_room};

/// A thing of the map that stands in the way. While it has a `verb`, the use key calls `on_use`.
#[component]
pub fn Usable(
    object: MapObject,
    verb: Prop<Option<&'static str>>,
    on_use: Callback,
    /// Half of its width and height.
    #[prop(default = [6, 5])]
    extent: Vec2,
    #[prop(default = true)] blocks: Prop<bool>,
    children: Element,
) -> Element {
    let (room, position) = (use_room(), object.center());
    let is_near = move |hero: &Seat| ((hero.body.position() - position).abs() - extent).max_element() < 14.0;
    let offered = use_computed(move || verb.get().filter(|_| room.heroes.with(|heroes| heroes.iter().any(is_near))));

    use_effect(move || {
        let verb = offered.get();
        verb.inspect(|_| room.verb.set(verb));
        move || _ = verb.inspect(|_| room.verb.set(None))
    });
    use_update(move |_| {
        let is_using = |hero: &Seat| is_near(hero) && hero.player.just_pressed(hero.controls.interact);
        if offered.get().is_some() && room.heroes.get().iter().any(is_using) {
            on_use.call(());
        }
    });

    scene! {
        <transform id={Some(object.name()).filter(|name| !name.is_empty())} position={position}>
            <collider
                isStatic
                enabled={blocks}
                group="wall"
                castsShadow={false}
                position={[0, 2]}
                shape={shapes::cuboid(extent.x, extent.y)}
            />
            {children}
        </transform>
    }
}

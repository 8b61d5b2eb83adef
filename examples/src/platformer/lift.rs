//! A moving platform.

use oxel::prelude::*;

const DECK: Vec2 = vec2(40.0, 8.0);

/// Travels between the ends of a polyline. As its body is kinematic, what stands on it rides along.
#[component]
pub fn Lift(object: MapObject) -> Element {
    let [from, .., to] = object.points()[..] else { return Element::default() };
    let place = use_shuttle(from, to, &object);

    scene! {
        <rigid-body isKinematic position={place}>
            <sprite texture={texture!("assets/platformer/lift.png")} centered />
            <collider shape={shapes::rectangle(DECK.x, DECK.y).centered()} oneWay group="ground" />
        </rigid-body>
    }
}

/// A place that glides to and fro, taking the `seconds` of a map's object for each way.
pub fn use_shuttle(from: Vec2, to: Vec2, object: &MapObject) -> Computed<Vec2> {
    let (time, seconds) = (use_time(), object.property("seconds").unwrap_or(2.0));
    use_computed(move || {
        let share = 1.0 - (time.get() / seconds % 2.0 - 1.0).abs();
        from.lerp(to, easing::ease_in_out_quad(share))
    })
}

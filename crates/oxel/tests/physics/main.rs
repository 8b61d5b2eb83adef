//! Physics that a game can trust, all with default settings.

mod bodies;
mod bouncing;
mod changes;
mod character;
mod determinism;
mod fast;
mod joints;
mod platforms;
mod resting;
mod seams;

use oxel::prelude::*;

fn game() -> Headless {
    Headless::new(320, 180)
}

fn weightless_game() -> Headless {
    let game = game();
    PhysicsSystem::set_gravity([0, 0]);
    game
}

/// Mounts markup whose first root is a body.
#[track_caller]
fn body(element: Element) -> RigidBody {
    use_game().try_spawn(element).unwrap().unwrap().cast().unwrap()
}

/// A static rectangle, from its top-left corner.
fn block(x: impl oxel::Number, y: impl oxel::Number, width: impl oxel::Number, height: impl oxel::Number) -> Collider {
    let area = region(x, y, width, height);
    let element =
        scene! { <collider isStatic position={area.min} shape={shapes::rectangle(area.size().x, area.size().y)} /> };
    use_game().spawn(element).unwrap().cast().unwrap()
}

/// Wide ground with its top at `y`.
fn floor(y: i32) -> Collider {
    block(-5000, y, 10_000, 50)
}

/// A body that is a square, by its middle.
fn square(x: impl oxel::Number, y: impl oxel::Number, side: i32) -> RigidBody {
    body(
        scene! { <rigid-body position={(x, y)}><collider shape={shapes::rectangle(side, side).centered()} /></rigid-body> },
    )
}

fn ball(x: impl oxel::Number, y: impl oxel::Number, radius: i32) -> RigidBody {
    body(scene! { <rigid-body position={(x, y)}><collider shape={shapes::circle(radius)} /></rigid-body> })
}

fn collider_of(body: RigidBody) -> Collider {
    body.children()[0].cast().unwrap()
}

/// Counts a collider's enters and exits.
fn tally(collider: Collider) -> Signal<(u32, u32)> {
    let counts = use_signal((0, 0));
    use_event(collider, ColliderEntered, move |_| counts.update(|counts| counts.0 += 1));
    use_event(collider, ColliderExited, move |_| counts.update(|counts| counts.1 += 1));
    counts
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

//! Shapes, filters, events and queries, through the public API.

mod bad_input;
mod debug_view;
mod events;
mod filters;
mod model;
mod moved_parents;
mod queries;
mod shapes_in_the_tree;

use oxel::prelude::*;

/// A game without gravity.
fn game() -> Headless {
    let game = Headless::new(320, 180);
    PhysicsSystem::set_gravity([0, 0]);
    game
}

/// Mounts markup whose first root is an `H`.
#[track_caller]
fn spawn<H: Handle>(element: Element) -> H {
    use_game().try_spawn(element).unwrap().unwrap().cast().unwrap()
}

/// A square collider, by its middle.
fn square(x: i32, y: i32, side: i32) -> Collider {
    spawn(scene! { <collider position={[x, y]} shape={shapes::rectangle(side, side).centered()} /> })
}

/// What has been heard, in order.
#[derive(Clone, Copy)]
struct Log(Signal<Vec<&'static str>>);

impl Log {
    fn new() -> Self {
        Self(use_signal(Vec::new()))
    }

    /// A log of a collider's enters and exits.
    fn of(collider: Collider) -> Self {
        let log = Self::new();
        use_event(collider, ColliderEntered, log.note("enter"));
        use_event(collider, ColliderExited, log.note("exit"));
        log
    }

    fn note<T>(self, entry: &'static str) -> impl Fn(T) {
        move |_| self.0.update(|entries| entries.push(entry))
    }

    /// The entries since the last call.
    fn take(self) -> String {
        self.0.try_update(std::mem::take).unwrap().join(", ")
    }
}

//! Everything that [`use_event`](crate::use_event) can listen for. Its handler takes what the event gives.

use crate::hooks::events::{EventKind, Handler, listen};
use crate::hooks::home::Subscriber;
use crate::hooks::updates;
use crate::markup::define::events;
use crate::runtime::with_runtime;
use crate::{Event, Handle, Node, Tag};

pub use crate::collision::events::*;
pub use crate::game::control::{Blurred, Focused};
pub use crate::input::pointer::events::*;
pub use crate::tags::animation_player::events::*;
#[cfg(feature = "audio")]
pub use crate::tags::audio_player::events::*;
pub use crate::tags::drag::events::*;
pub use crate::tags::timer::events::*;

events! {
    /// Any node, once: its mount is complete. Children start before their parent. Gives `()`.
    Started(());
    /// Any node, once: it has been destroyed, and can still be read. Parents come first. Gives `()`.
    Destroyed(());
    /// Any node: its `zIndex` has changed. Gives the new one.
    ZIndexChanged(i32);
}

/// Any node, every frame while it is active and not paused. Parents come before their children,
/// and otherwise nodes come in the order of mounting. Gives the seconds that the frame lasts.
#[derive(Clone, Copy, Debug)]
pub struct Updated;

impl EventKind for Updated {
    type Payload = f32;

    #[expect(private_interfaces, reason = "the trait is sealed")]
    fn subscribe(node: Node, subscriber: Subscriber, handler: Handler<f32>) {
        updates::add(Some(node.key), subscriber, handler);
    }
}

/// Any visible node, just before each picture is drawn. A window may draw more or less often than
/// it steps and [`Headless`](crate::Headless) only when asked, so keep game logic out of it. Gives
/// the seconds of one step.
#[derive(Clone, Copy, Debug)]
pub struct Drawn;

impl EventKind for Drawn {
    type Payload = f32;

    #[expect(private_interfaces, reason = "the trait is sealed")]
    fn subscribe(node: Node, subscriber: Subscriber, handler: Handler<f32>) {
        with_runtime(|runtime| {
            if !runtime.listens::<Self>(node.key) {
                runtime.stage.drawn_listeners.push(node.key);
            }
        });
        listen::<Self>(node, subscriber, handler);
    }
}

macro_rules! events_of_every_node {
    ($($event:ident => $name:ident;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<H: Handle> Event<H> for $event {}

        impl<H, A, B> Tag<H, A, B> {
            #[doc = concat!("Handles [`", stringify!($event), "`].")]
            pub fn $name(self, handler: impl FnMut(<$event as EventKind>::Payload) + 'static) -> Self {
                self.handler::<$event>(handler)
            }
        }
    )*};
}

events_of_every_node! {
    Started => on_start;
    Updated => on_update;
    Drawn => on_draw;
    ZIndexChanged => on_z_index_change;
    Destroyed => on_destroy;
}

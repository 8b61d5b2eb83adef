//! Everything that [`use_event`](crate::use_event) can listen for. Its handler takes what the event gives.

pub use crate::game::control::CloseRequested;
pub use crate::systems::animation::player::{
    AnimationChanged, AnimationEnded, AnimationIndexChanged, AnimationStopped,
};
pub use crate::systems::animation::timer::{TimeChanged, Timeout};
#[cfg(feature = "audio")]
pub use crate::systems::audio::events::{AudioFailed, Ended};
pub use crate::systems::drawing::callbacks::Drawn;
pub use crate::systems::input::events::{Blurred, Focused};
pub use crate::systems::physics::events::*;
pub use crate::systems::pointer::events::{
    Clicked, DragEnded, DragEntered, DragLeft, DragStarted, Dragged, Dropped, MouseEntered, MouseExited, MouseOver,
    PointerEntered, PointerExited, PointerMoved, PointerOver, PointerPressed, PointerReleased,
};
pub use crate::systems::ui::events::*;
pub use crate::world::lifecycle::{Destroyed, Started, Updated, ZIndexChanged};

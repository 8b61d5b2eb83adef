//! The built-in tags. [`scene!`](crate::scene) turns `<rigid-body>` into a call of [`rigid_body`].
//!
//! The props of a tag are the methods of its [`Tag`](crate::Tag), in camelCase.

pub use crate::systems::animation::player::{animation_player, animation_player as animator};
pub use crate::systems::animation::timer::timer;
#[cfg(feature = "audio")]
pub use crate::systems::audio::tag::{audio_player, audio_player as audio};
pub use crate::systems::camera::tag::camera;
pub use crate::systems::camera::viewport::viewport;
pub use crate::systems::drawing::canvas::canvas;
pub use crate::systems::drawing::containers::{group, transform, view};
pub use crate::systems::drawing::geometry::{geometry, rectangle};
pub use crate::systems::drawing::sprite::sprite;
pub use crate::systems::layout::containers::{column, grid, row};
pub use crate::systems::lighting::tags::{light, lighting};
pub use crate::systems::navigation::tag::nav_grid;
pub use crate::systems::particles::emitter::particles;
pub use crate::systems::physics::collider::collider;
pub use crate::systems::physics::detector::detector;
pub use crate::systems::physics::joints::distance::{distance_joint, spring_joint};
pub use crate::systems::physics::joints::hinge::hinge_joint;
pub use crate::systems::physics::joints::rope::rope_joint;
pub use crate::systems::physics::joints::slider::slider_joint;
pub use crate::systems::physics::joints::weld::weld_joint;
pub use crate::systems::physics::joints::wheel::wheel_joint;
pub use crate::systems::physics::ray_cast::{ray_cast, ray_cast as raycast};
pub use crate::systems::physics::rigid_body::{rigid_body, rigid_body as body};
pub use crate::systems::picture::post_process::post_process;
pub use crate::systems::pointer::clickable::clickable;
pub use crate::systems::pointer::draggable::{draggable, droparea};
pub use crate::systems::pointer::touch_controls::{touch_button, touch_stick};
pub use crate::systems::text::span::span;
pub use crate::systems::text::tag::text;
pub use crate::systems::tiles::tilemap::tilemap;
pub use crate::systems::ui::button::button;
pub use crate::systems::ui::checkbox::checkbox;
pub use crate::systems::ui::key_binding::key_binding;
pub use crate::systems::ui::modal::modal;
pub use crate::systems::ui::progress_bar::progress_bar;
pub use crate::systems::ui::scroll::scroll;
pub use crate::systems::ui::select::select;
pub use crate::systems::ui::slider::slider;
pub use crate::systems::ui::text_input::text_input;

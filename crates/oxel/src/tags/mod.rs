//! The built-in tags. [`scene!`](crate::scene) turns `<rigid-body>` into a call of [`rigid_body`].
//!
//! The props of a tag are the methods of its [`Tag`](crate::Tag), in snake_case.

pub(crate) mod animation_player;
#[cfg(feature = "audio")]
pub(crate) mod audio_player;
pub(crate) mod camera;
pub(crate) mod canvas;
pub(crate) mod clickable;
pub(crate) mod collider;
pub(crate) mod containers;
pub(crate) mod detector;
pub(crate) mod drag;
pub(crate) mod filters;
pub(crate) mod geometry;
pub(crate) mod joints;
pub(crate) mod needs;
pub(crate) mod ray_cast;
pub(crate) mod rigid_body;
pub(crate) mod sprite;
pub(crate) mod text;
mod text_image;
pub(crate) mod tilemap;
pub(crate) mod timer;

pub use self::animation_player::{animation_player, animation_player as animator};
#[cfg(feature = "audio")]
pub use self::audio_player::{audio_player, audio_player as audio};
pub use self::camera::camera;
pub use self::canvas::canvas;
pub use self::clickable::clickable;
pub use self::collider::collider;
pub use self::containers::{group, transform, view};
pub use self::detector::detector;
pub use self::drag::{draggable, droparea};
pub use self::geometry::{geometry, rectangle};
pub use self::joints::{distance_joint, hinge_joint, spring_joint};
pub use self::ray_cast::{ray_cast, ray_cast as raycast};
pub use self::rigid_body::{rigid_body, rigid_body as body};
pub use self::sprite::sprite;
pub use self::text::text;
pub use self::tilemap::tilemap;
pub use self::timer::timer;

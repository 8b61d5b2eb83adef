//! `<camera>`, and the methods that it shares with `<viewport>`.

use glam::{Affine2, Vec2};
use oxel_geometry::{IntoVec2, Number};

use super::handles::{Camera, Viewport};
use super::screen::Screen;
use super::state::CameraState;
use super::view::{Eye, rig_of, scene_camera};
use crate::base::validate::{Validate, not_negative};
use crate::markup::tag::Tag;
use crate::systems::input::query::Input;
use crate::systems::input::state::InputState;
use crate::world::node::{Handle, Node};
use crate::world::runtime::with_runtime;
use crate::world::watches::Dependency;

/// `<camera>` puts its own position, or what it follows, in the middle of the screen.
///
/// With no children, or with `current`, it shows the whole scene. With children and no `current`
/// it shows only those, and moving it does not move them. Without a camera, the world is the screen.
///
/// Its own `rotation` turns the picture the other way. That of its ancestors does not.
#[track_caller]
pub fn camera() -> Tag<Camera> {
    Tag::new("camera", CameraState::default())
}

impl Camera {
    /// Makes it the camera of the whole scene. When it ends, the one before it is again.
    #[track_caller]
    pub fn make_current(self) {
        self.set_current(true);
    }

    /// Whether it is the camera of the whole scene.
    #[track_caller]
    pub fn is_current(self) -> bool {
        self.read(Dependency::World, |runtime, id| scene_camera(runtime) == Some(id))
    }

    #[track_caller]
    fn to_screen(self) -> Affine2 {
        self.read(Dependency::World, |runtime, id| Eye::of(runtime, id, runtime.now()).transform)
    }
}

impl Viewport {
    #[track_caller]
    fn to_screen(self) -> Affine2 {
        self.read(Dependency::World, |runtime, id| {
            Screen::at(runtime.now()).transform_of(runtime, id) * Eye::of(runtime, id, runtime.now()).transform
        })
    }
}

macro_rules! rig_methods {
    ($($handle:ident)*) => {$(
        impl $handle {
            /// Looks at a node from now on.
            #[track_caller]
            pub fn follow(self, node: impl Handle) {
                self.set_follow(Some::<Node>(node.into()));
            }

            /// Follows nothing from now on.
            #[track_caller]
            pub fn stop_following(self) {
                self.set_follow(None::<Node>);
            }

            /// Jumps to what it follows, as after a teleport.
            #[track_caller]
            pub fn snap(self) {
                self.write("snap", |runtime, id| {
                    // Once what it follows is gone, only its trail tells where it is.
                    if rig_of(runtime, id).follow.is_none_or(|node| runtime.living(node).is_some()) {
                        rig_of(runtime, id).snap();
                    }
                    Ok(())
                });
            }

            /// Shakes the picture by up to `strength` pixels, fading out over `duration` seconds.
            /// While time stands still for the camera, the picture is in place and the shake waits.
            #[track_caller]
            pub fn shake(self, duration: impl Number, strength: impl Number) {
                let amounts = (duration, strength).into_vec2();
                self.write("shake", |runtime, id| {
                    amounts.check().and(not_negative(&amounts))?;
                    let shake = &mut rig_of(runtime, id).shake;
                    shake.duration = amounts.x;
                    shake.left = amounts.x;
                    shake.strength = amounts.y;
                    Ok(())
                });
            }

            /// The place in the world that it shows at a place on screen.
            #[track_caller]
            pub fn screen_to_world(self, point: impl IntoVec2) -> Vec2 {
                self.to_screen().inverse().transform_point2(point.into_vec2())
            }

            /// The place on screen where it shows a place in the world.
            #[track_caller]
            pub fn world_to_screen(self, point: impl IntoVec2) -> Vec2 {
                self.to_screen().transform_point2(point.into_vec2())
            }
        }
    )*};
}
rig_methods!(Camera Viewport);

impl Input {
    /// Where the pointer is in the world, through the scene's camera. `None` while it is outside the picture.
    #[track_caller]
    pub fn pointer() -> Option<Vec2> {
        let game: Node = with_runtime(|runtime| runtime.handle(runtime.tree.root));
        game.read(Dependency::World, |runtime, _| {
            let on_screen = runtime.resources.get::<InputState>().pointer_in_picture(runtime.size)?;
            Some(Eye::of_scene(runtime, runtime.now()).transform.inverse().transform_point2(on_screen))
        })
    }
}

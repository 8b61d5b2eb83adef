//! The state and the props of a `<camera>`.

use glam::Vec2;
use oxel_macros::Props;

use crate::base::error::{Checked, Problem};
use crate::base::generator::Generator;
use crate::base::rect::Rect;
use crate::base::validate::{not_negative, positive};
use crate::hooks::handle::handle;
use crate::tree::node::{Life, NodeId};
use crate::tree::pose::Basis;
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::{Kind, Mount, Runtime};

/// Finding the scene's camera looks at each.
const MAX_CAMERAS: usize = 1024;

handle! {
    /// A `<camera>`.
    Camera, use_camera
}

#[derive(Props)]
#[props(handle = Camera)]
pub(crate) struct CameraState {
    /// Makes it the camera of the whole scene, or when false, keeps it from being that. Default: the
    /// first camera without children is.
    #[prop(takes = bool, set = set_current, own_getter = is_current)]
    pub current: Option<bool>,
    /// A node to look at instead of its own position. When that is destroyed the camera stays where it is.
    #[prop(getter = followed)]
    pub follow: Option<Node>,
    /// Magnifies the world: one number, or one for each axis.
    #[prop(default = Vec2::ONE, check = positive)]
    pub zoom: Vec2,
    /// Moves the picture, in pixels on screen.
    #[prop]
    pub offset: Vec2,
    /// How fast it catches up: each second it closes `1 - exp(-smoothing)` of the gap. 0 keeps up at once.
    #[prop(check = not_negative)]
    pub smoothing: f32,
    /// The part of the world that the picture stays within.
    #[prop]
    pub limit: Option<Rect>,
    /// With smoothing, where it looked after the step before the last, and after the last.
    pub trail: Option<[Vec2; 2]>,
    pub shake: Shake,
}

/// Every camera. The last that may be current is.
#[derive(Default)]
pub(crate) struct Cameras(pub Vec<NodeId>);

resource!(Cameras);

#[derive(Default)]
pub(crate) struct Shake {
    pub strength: f32,
    pub duration: f32,
    pub left: f32,
    pub offset: Vec2,
    /// Its own, so that shaking leaves the game's random numbers alone.
    random: Generator,
}

fn set_current(runtime: &mut Runtime, id: NodeId, is_current: bool) -> Checked {
    runtime.state_of::<CameraState>(id).current = Some(is_current);
    let Cameras(cameras) = runtime.resources.get_mut();
    if is_current && let Some(index) = cameras.iter().position(|&camera| camera == id) {
        cameras[index..].rotate_left(1);
    }
    Ok(())
}

impl Kind for CameraState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        let Cameras(cameras) = runtime.resources.get_mut();
        if cameras.len() == MAX_CAMERAS {
            return Err(Problem::new(format!(
                "the game has {MAX_CAMERAS} cameras already; destroy those that it does not use"
            )));
        }
        cameras.insert(if self.current == Some(true) { cameras.len() } else { 0 }, id);
        if self.current.is_none() && runtime.tree.has_children(id) {
            runtime.tree[id].basis = Basis::Camera;
            runtime.tree.mark_moved(id);
        }
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        if runtime.tree[id].life != Life::Building {
            runtime.resources.get_mut::<Cameras>().0.retain(|&camera| camera != id);
        }
    }
}

impl Shake {
    pub fn step(&mut self, delta: f32) {
        if self.left > 0.0 && delta > 0.0 {
            self.left = (self.left - delta).max(0.0);
            self.offset = (Vec2::new(self.random.unit(), self.random.unit()) * 2.0 - 1.0)
                * (self.strength * self.left / self.duration);
        }
    }
}

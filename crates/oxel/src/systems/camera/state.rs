//! The state and the props of a `<camera>`.

use oxel_macros::Props;

use super::handles::Camera;
use super::rig::Rig;
use crate::base::error::{Checked, Problem};
use crate::tree::node::{Life, NodeId};
use crate::tree::pose::Basis;
use crate::world::resources::resource;
use crate::world::runtime::{Kind, Mount, Runtime};

/// Finding the scene's camera looks at each.
const MAX_CAMERAS: usize = 1024;

#[derive(Props)]
#[props(handle = Camera)]
pub(crate) struct CameraState {
    /// Makes it the camera of the whole scene, or when false, keeps it from being that. Default: the
    /// first camera without children is.
    #[prop(takes = bool, set = set_current, own_getter = is_current)]
    pub current: Option<bool>,
    #[prop(flatten)]
    pub rig: Rig,
}

/// Every camera and viewport. The last camera that may be current is.
#[derive(Default)]
pub(crate) struct Cameras(pub Vec<NodeId>);

resource!(Cameras);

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
        Cameras::add(runtime, id, self.current == Some(true))?;
        if self.current.is_none() && runtime.tree.has_children(id) {
            runtime.tree[id].basis = Basis::Camera;
            runtime.tree.mark_moved(id);
        }
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        Cameras::remove(runtime, id);
    }
}

impl Cameras {
    pub fn add(runtime: &mut Runtime, id: NodeId, is_current: bool) -> Checked {
        let Self(cameras) = runtime.resources.get_mut();
        if cameras.len() == MAX_CAMERAS {
            let text =
                format!("the game has {MAX_CAMERAS} cameras and viewports already; destroy those that it does not use");
            return Err(Problem::new(text));
        }
        cameras.insert(if is_current { cameras.len() } else { 0 }, id);
        Ok(())
    }

    pub fn remove(runtime: &mut Runtime, id: NodeId) {
        if runtime.tree[id].life != Life::Building {
            runtime.resources.get_mut::<Self>().0.retain(|&camera| camera != id);
        }
    }
}

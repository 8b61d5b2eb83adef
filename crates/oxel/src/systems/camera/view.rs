//! What each camera shows.

use glam::{Affine2, Mat2, Vec2};

use super::state::{CameraState, Cameras};
use crate::tree::node::NodeId;
use crate::tree::pose::{Basis, Moment};
use crate::world::runtime::Runtime;

/// An edge that is this close to a whole pixel counts as on it.
const ROUNDING_SLACK: f32 = 1e-3;

/// What takes the world to the screen through the scene's camera.
pub(crate) fn scene_transform(runtime: &Runtime, moment: Moment) -> Affine2 {
    scene_camera(runtime).map_or(Affine2::IDENTITY, |camera| camera_transform(runtime, camera, moment))
}

/// What takes the world to the screen through one camera.
pub(crate) fn camera_transform(runtime: &Runtime, id: NodeId, moment: Moment) -> Affine2 {
    let Some(state) = runtime.state::<CameraState>(id) else { return Affine2::IDENTITY };
    let target = camera_target(runtime, state, id, moment).filter(|_| state.smoothing == 0.0 || state.trail.is_none());
    let trail = state.trail.map(|[earlier, last]| earlier.lerp(last, moment.progress));
    let focus = target.or(trail).unwrap_or_else(|| runtime.tree.global_at(id, moment).translation);
    // Rounded on its own, so that everything moves by the same whole pixels.
    let shift = (runtime.size.as_vec2() * 0.5 + state.offset).round()
        - nearest_pixel(within_limit(runtime, state, focus) * state.zoom);
    let is_shaking = state.shake.left > 0.0 && camera_delta(runtime, id) > 0.0;
    let shake = if is_shaking { state.shake.offset.round() } else { Vec2::ZERO };
    let shift = shift_within_limit(runtime, state, shift) + shake;
    Affine2::from_mat2_translation(Mat2::from_diagonal(state.zoom), shift)
}

/// The node that a camera moves with: the one that it follows, or else its parent.
pub(crate) fn camera_anchor(runtime: &Runtime, id: NodeId) -> Option<NodeId> {
    runtime.state::<CameraState>(id)?.follow.map(|node| node.key).or(runtime.tree[id].parent)
}

/// Lets smoothing and shaking go on for one step.
pub(crate) fn step_cameras(runtime: &mut Runtime) {
    for index in 0..runtime.resources.get::<Cameras>().0.len() {
        let id = runtime.resources.get::<Cameras>().0[index];
        let delta = camera_delta(runtime, id);
        let Some(state) = runtime.state::<CameraState>(id) else { continue };
        let target = camera_target(runtime, state, id, runtime.now());
        // A new limit or zoom may have left the trail outside, where it would move unseen.
        let last = state.trail.map(|[_, last]| within_limit(runtime, state, last)).or(target);
        let state = runtime.state_of::<CameraState>(id);
        let before = (state.trail, state.shake.left);
        if let Some(last) = last {
            let share = if state.smoothing > 0.0 { 1.0 - libm::expf(-state.smoothing * delta) } else { 1.0 };
            state.trail = Some([last, last.lerp(target.unwrap_or(last), share)]);
        }
        state.shake.step(delta);
        if (state.trail, state.shake.left) != before {
            runtime.note_change();
        }
    }
}

pub(crate) fn scene_camera(runtime: &Runtime) -> Option<NodeId> {
    let may_be_current = |&id: &NodeId| {
        let current = runtime.state::<CameraState>(id).and_then(|state| state.current);
        runtime.tree[id].pace.is_active && current.unwrap_or(runtime.tree[id].basis != Basis::Camera)
    };
    runtime.resources.get::<Cameras>().0.iter().rev().copied().find(may_be_current)
}

/// The seconds that a step lasts for a camera.
fn camera_delta(runtime: &Runtime, id: NodeId) -> f32 {
    runtime.time.frame.delta_at(runtime.tree[id].pace).unwrap_or(0.0)
}

/// Where a camera wants to look, within its limit. `None` if what it follows is gone.
fn camera_target(runtime: &Runtime, state: &CameraState, id: NodeId, moment: Moment) -> Option<Vec2> {
    let subject = state.follow.unwrap_or(runtime.handle(id));
    let subject = runtime.living(subject)?;
    let mut target = runtime.tree.global_at(subject, moment).translation;
    if let Some(anchor) = camera_anchor(runtime, id).filter(|&anchor| anchor != subject) {
        // The anchor is drawn on a whole pixel, and the camera must keep its distance from that.
        let origin = runtime.tree.global_at(anchor, moment).translation;
        target = nearest_pixel(origin * state.zoom) / state.zoom + (target - origin);
    }
    target.is_finite().then(|| within_limit(runtime, state, target))
}

fn within_limit(runtime: &Runtime, state: &CameraState, target: Vec2) -> Vec2 {
    state.limit.map_or(target, |limit| {
        let (half_view, lean) = (runtime.size.as_vec2() * 0.5 / state.zoom, state.offset / state.zoom);
        // A limit smaller than the picture is centred in it.
        let slack = (limit.size() * 0.5 - half_view).max(Vec2::ZERO);
        target.max(limit.center() + lean - slack).min(limit.center() + lean + slack)
    })
}

/// Takes back the pixel by which rounding may have shifted the picture past its limit.
fn shift_within_limit(runtime: &Runtime, state: &CameraState, shift: Vec2) -> Vec2 {
    state.limit.map_or(shift, |limit| {
        let size = runtime.size.as_vec2();
        let least = (size - limit.max * state.zoom - ROUNDING_SLACK).ceil();
        let most = (ROUNDING_SLACK - limit.min * state.zoom).floor();
        let centred = -nearest_pixel(limit.center() * state.zoom - size * 0.5);
        Vec2::select(least.cmple(most), shift.max(least).min(most), centred)
    })
}

/// Rounds as sprites are rounded.
pub(crate) fn nearest_pixel(point: Vec2) -> Vec2 {
    (point + 0.501).floor()
}

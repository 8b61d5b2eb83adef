//! What each camera and viewport shows.

use glam::{Affine2, Mat2, Vec2};
use oxel_geometry::direction_at_degrees;

use super::parallax::Parallax;
use super::rig::Rig;
use super::state::{CameraState, Cameras};
use super::viewport::ViewportState;
use crate::tree::node::NodeId;
use crate::tree::pose::{Basis, Moment};
use crate::world::runtime::Runtime;

/// An edge that is this close to a whole pixel counts as on it.
const ROUNDING_SLACK: f32 = 1e-3;

/// How a camera sees the world at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Eye {
    /// From the world to the screen.
    pub transform: Affine2,
    /// The place in the world that would be at the top left if it were not turned.
    scroll: Vec2,
    /// From there to the middle.
    half_view: Vec2,
    /// The node that it moves with by whole pixels.
    pub anchor: Option<NodeId>,
}

impl Eye {
    /// The world is the screen.
    pub const NONE: Self =
        Self { transform: Affine2::IDENTITY, scroll: Vec2::ZERO, half_view: Vec2::ZERO, anchor: None };

    /// That of the scene's camera.
    pub fn of_scene(runtime: &Runtime, moment: Moment) -> Self {
        let plain = Self { half_view: 0.5 * runtime.size.as_vec2(), ..Self::NONE };
        scene_camera(runtime).map_or(plain, |camera| Self::of(runtime, camera, moment))
    }

    /// That of a camera, or of a viewport, whose own pixels are then the screen.
    pub fn of(runtime: &Runtime, id: NodeId, moment: Moment) -> Self {
        Shot::of(runtime, id, moment).map_or(Self::NONE, |shot| shot.eye())
    }

    /// Its transform for what has some parallax.
    pub fn at_parallax(&self, Parallax { factor, from_middle }: Parallax) -> Affine2 {
        let shift = self.transform.transform_vector2(self.scroll * (1.0 - factor) + self.half_view * from_middle);
        let shift = Some(nearest_pixel(shift)).filter(|shift| shift.is_finite()).unwrap_or_default();
        Affine2 { translation: self.transform.translation + shift, ..self.transform }
    }
}

/// A camera or a viewport at one moment.
struct Shot<'a> {
    runtime: &'a Runtime,
    id: NodeId,
    moment: Moment,
    rig: &'a Rig,
    /// Of its picture.
    size: Vec2,
    /// What turns the world against the camera's own rotation.
    turn: Option<Mat2>,
}

impl<'a> Shot<'a> {
    fn of(runtime: &'a Runtime, id: NodeId, moment: Moment) -> Option<Self> {
        let Some(CameraState { rig, .. }) = runtime.state(id) else {
            let ViewportState { rig, size, .. } = runtime.state(id)?;
            return Some(Self { runtime, id, moment, rig, size: *size, turn: None });
        };
        let degrees = runtime.tree[id].pose_at(moment).rotation;
        let turn = (degrees != 0.0).then(|| direction_at_degrees(-degrees)).map(|x| Mat2::from_cols(x, x.perp()));
        Some(Self { runtime, id, moment, rig, size: runtime.size.as_vec2(), turn })
    }

    fn eye(&self) -> Eye {
        let Self { runtime, id, moment, rig, size, turn } = *self;
        let subject = self.subject().filter(|_| !rig.lags() || rig.trail.is_none());
        let trail = rig.trail.map(|[earlier, last]| earlier.lerp(last, moment.progress));
        let focus = subject.or(trail).unwrap_or_else(|| runtime.tree.global_at(id, moment).translation);
        let is_shaking = rig.shake.left > 0.0 && camera_delta(runtime, id) > 0.0;
        let shake = if is_shaking { rig.shake.offset.round() } else { Vec2::ZERO };
        let (middle, to_screen) = ((size * 0.5 + rig.offset).round(), self.to_screen());
        // Rounded on its own, so that everything moves by the same whole pixels.
        let steady = match turn {
            None => self.shift_within_limit(middle - nearest_pixel(to_screen * self.within_limit(focus))),
            Some(turn) => {
                let rounded = nearest_pixel(to_screen * focus);
                let focus = turn.transpose() * rounded / rig.zoom;
                let kept = self.within_limit(focus);
                middle - if kept == focus { rounded } else { to_screen * kept }
            }
        };
        let shift = steady + shake;
        let unturned = turn.map_or(shift, |turn| middle + turn.transpose() * (shift - middle));
        Eye {
            transform: Affine2::from_mat2_translation(to_screen, shift),
            scroll: -unturned / rig.zoom,
            half_view: 0.5 * size / rig.zoom,
            anchor: self.anchor(),
        }
    }

    /// Its zoom and its turn.
    fn to_screen(&self) -> Mat2 {
        let zoom = Mat2::from_diagonal(self.rig.zoom);
        self.turn.map_or(zoom, |turn| turn * zoom)
    }

    /// The node that it moves with: the one that it follows, or else a camera's parent.
    fn anchor(&self) -> Option<NodeId> {
        let node = &self.runtime.tree[self.id];
        self.rig.follow.map(|node| node.key).or(node.parent.filter(|_| node.basis != Basis::Viewport))
    }

    /// Where it wants to look. `None` if what it follows is gone.
    fn subject(&self) -> Option<Vec2> {
        let Self { runtime, id, moment, rig, .. } = *self;
        if let Some(viewport) = runtime.state::<ViewportState>(id).filter(|_| rig.follow.is_none()) {
            let on_screen =
                || Eye::of_scene(runtime, moment).transform.inverse().transform_point2(0.5 * runtime.size.as_vec2());
            return Some(viewport.center.unwrap_or_else(on_screen)).filter(|center| center.is_finite());
        }
        let subject = runtime.living(rig.follow.unwrap_or(runtime.handle(id)))?;
        let mut target = runtime.tree.global_at(subject, moment).translation;
        if let Some(anchor) = self.anchor().filter(|&anchor| anchor != subject) {
            // The anchor is drawn on a whole pixel, and the camera must keep its distance from that.
            let origin = runtime.tree.global_at(anchor, moment).translation;
            let on_screen = nearest_pixel(self.to_screen() * origin);
            target = self.turn.map_or(on_screen, |turn| turn.transpose() * on_screen) / rig.zoom + (target - origin);
        }
        target.is_finite().then_some(target)
    }

    fn within_limit(&self, target: Vec2) -> Vec2 {
        self.rig.limit.map_or(target, |limit| {
            let back = self.turn.map_or(Mat2::IDENTITY, |turn| turn.transpose());
            let (half_view, lean) =
                (back.abs() * self.size * 0.5 / self.rig.zoom, back * self.rig.offset / self.rig.zoom);
            // A limit smaller than the picture is centred in it.
            let slack = (limit.size() * 0.5 - half_view).max(Vec2::ZERO);
            target.max(limit.center() + lean - slack).min(limit.center() + lean + slack)
        })
    }

    /// Takes back the pixel by which rounding may have shifted the picture past its limit.
    fn shift_within_limit(&self, shift: Vec2) -> Vec2 {
        self.rig.limit.map_or(shift, |limit| {
            let least = (self.size - limit.max * self.rig.zoom - ROUNDING_SLACK).ceil();
            let most = (ROUNDING_SLACK - limit.min * self.rig.zoom).floor();
            let centred = -nearest_pixel(limit.center() * self.rig.zoom - self.size * 0.5);
            Vec2::select(least.cmple(most), shift.max(least).min(most), centred)
        })
    }
}

/// Lets following and shaking go on for one step.
pub(crate) fn step_cameras(runtime: &mut Runtime) {
    for index in 0..runtime.resources.get::<Cameras>().0.len() {
        step_camera(runtime, runtime.resources.get::<Cameras>().0[index]);
    }
}

fn step_camera(runtime: &mut Runtime, id: NodeId) -> Option<()> {
    let (delta, now) = (camera_delta(runtime, id), runtime.now());
    let (subject, size, to_screen) =
        Shot::of(runtime, id, now).map(|shot| (shot.subject(), shot.size, shot.to_screen()))?;
    let aim = subject.map(|subject| rig_of(runtime, id).aim_at(subject, size, to_screen, delta));
    let shot = Shot::of(runtime, id, now)?;
    let target = aim.as_ref().map(|aim| shot.within_limit(aim.point));
    let jumps = shot.rig.smoothing == 0.0 && aim.is_some_and(|aim| aim.has_jumped);
    // A new limit or zoom may have left the trail outside, where it would move unseen.
    let last = shot.rig.trail.filter(|_| !jumps).map(|[_, last]| shot.within_limit(last)).or(target);
    let rig = rig_of(runtime, id);
    let before = (rig.trail, rig.shake.left);
    if let Some(last) = last {
        let share = if rig.smoothing > 0.0 { 1.0 - libm::expf(-rig.smoothing * delta) } else { 1.0 };
        rig.trail = Some([last, last.lerp(target.unwrap_or(last), share)]);
    }
    rig.shake.step(delta);
    ((rig.trail, rig.shake.left) != before).then(|| runtime.note_change())
}

/// The rig of a node that is a camera or a viewport.
pub(super) fn rig_of(runtime: &mut Runtime, id: NodeId) -> &mut Rig {
    if runtime.state::<CameraState>(id).is_some() {
        &mut runtime.state_of::<CameraState>(id).rig
    } else {
        &mut runtime.state_of::<ViewportState>(id).rig
    }
}

pub(crate) fn scene_camera(runtime: &Runtime) -> Option<NodeId> {
    let may_be_current = |&id: &NodeId| {
        let is_current = |state: &CameraState| state.current.unwrap_or(runtime.tree[id].basis != Basis::Camera);
        runtime.tree[id].pace.is_active && runtime.state(id).is_some_and(is_current)
    };
    runtime.resources.get::<Cameras>().0.iter().rev().copied().find(may_be_current)
}

/// The seconds that a step lasts for a camera.
fn camera_delta(runtime: &Runtime, id: NodeId) -> f32 {
    runtime.time.frame.delta_at(runtime.tree[id].pace).unwrap_or(0.0)
}

/// Rounds as sprites are rounded.
pub(crate) fn nearest_pixel(point: Vec2) -> Vec2 {
    (point + 0.501).floor()
}

//! `<camera>`.

use glam::{Affine2, Mat2, Vec2};

use crate::error::{Checked, Problem};
use crate::markup::define::{handle, props, write_only_props};
use crate::markup::rules::{Rule, not_negative, positive};
use crate::random::Generator;
use crate::runtime::Runtime;
use crate::tree::kind::Kind;
use crate::tree::transform::{Basis, Moment};
use crate::tree::{Life, NodeId};
use crate::{Handle, IntoProp, IntoVec2, Node, Number, Rect, Tag};

/// Finding the scene's camera looks at each.
const MAX_CAMERAS: usize = 1024;

/// An edge that is this close to a whole pixel counts as on it.
const ROUNDING_SLACK: f32 = 1e-3;

handle! {
    /// A `<camera>`.
    Camera: CameraState, use_camera
}

/// `<camera>` puts its own position, or what it follows, in the middle of the screen.
///
/// With no children, or with `current`, it shows the whole scene. With children and no `current`
/// it shows only those, and moving it does not move them. Without a camera, the world is the screen.
#[track_caller]
pub fn camera() -> Tag<Camera> {
    Tag::new("camera", CameraState::default())
}

struct CameraState {
    current: Option<bool>,
    zoom: Vec2,
    offset: Vec2,
    smoothing: f32,
    limit: Option<Rect>,
    follow: Option<Node>,
    /// With smoothing, where it looked after the step before the last, and after the last.
    trail: Option<[Vec2; 2]>,
    shake: Shake,
}

#[derive(Default)]
struct Shake {
    strength: f32,
    duration: f32,
    left: f32,
    offset: Vec2,
    /// Its own, so that shaking leaves the game's random numbers alone.
    random: Generator,
}

impl Default for CameraState {
    fn default() -> Self {
        Self {
            current: None,
            zoom: Vec2::ONE,
            offset: Vec2::ZERO,
            smoothing: 0.0,
            limit: None,
            follow: None,
            trail: None,
            shake: Shake::default(),
        }
    }
}

props!(Camera: CameraState {
    /// Magnifies the world: one number, or one for each axis. Default 1.
    zoom: Vec2 where positive => set_zoom;
    /// Moves the picture, in pixels on screen. Default `[0, 0]`.
    offset: Vec2 => set_offset;
    /// How fast it catches up: each second it closes `1 - exp(-smoothing)` of the gap. 0 keeps up at once. Default 0.
    smoothing: f32 where not_negative => set_smoothing;
    /// The part of the world that the picture stays within. Default none.
    limit: Option<Rect> => set_limit;
});

write_only_props!(Camera: CameraState {
    /// A node to look at instead of its own position. When that is destroyed the camera stays where it is.
    follow: Option<Node>;
});

impl<A, B> Tag<Camera, A, B> {
    /// Makes it the camera of the whole scene, or when false, keeps it from being that. Default: the
    /// first camera without children is.
    #[track_caller]
    pub fn current<M>(self, is_current: impl IntoProp<bool, M>) -> Self {
        self.prop("current", set_current, is_current)
    }
}

impl Camera {
    /// Makes it the camera of the whole scene. When it ends, the one before it is again.
    #[track_caller]
    pub fn make_current(self) {
        self.write("make_current", |runtime, id| set_current(runtime, id, true));
    }

    /// Whether it is the camera of the whole scene.
    #[track_caller]
    pub fn is_current(self) -> bool {
        self.read(|runtime, id| runtime.scene_camera() == Some(id))
    }

    /// Looks at a node from now on.
    #[track_caller]
    pub fn follow(self, node: impl Handle) {
        self.write("follow", |runtime, id| CameraState::follow(runtime, id, Some(node.into())));
    }

    /// Looks at its own position again.
    #[track_caller]
    pub fn stop_following(self) {
        self.write("stop_following", |runtime, id| CameraState::follow(runtime, id, None));
    }

    /// Jumps to where smoothing is taking it, as after a teleport.
    #[track_caller]
    pub fn snap(self) {
        self.write("snap", |runtime, id| Ok(runtime.state_of::<CameraState>(id).trail.take()));
    }

    /// Shakes the picture by up to `strength` pixels, fading out over `duration` seconds.
    /// While time stands still for the camera, the picture is in place and the shake waits.
    #[track_caller]
    pub fn shake(self, duration: impl Number, strength: impl Number) {
        let amounts = (duration, strength).into_vec2();
        self.write("shake", |runtime, id| {
            amounts.check().and(not_negative(&amounts))?;
            let shake = &mut runtime.state_of::<CameraState>(id).shake;
            (shake.duration, shake.left, shake.strength) = (amounts.x, amounts.x, amounts.y);
            Ok(())
        });
    }

    /// The place in the world that this camera shows at a place on screen.
    #[track_caller]
    pub fn screen_to_world(self, point: impl IntoVec2) -> Vec2 {
        self.lens().inverse().transform_point2(point.into_vec2())
    }

    /// The place on screen where this camera shows a place in the world.
    #[track_caller]
    pub fn world_to_screen(self, point: impl IntoVec2) -> Vec2 {
        self.lens().transform_point2(point.into_vec2())
    }

    #[track_caller]
    fn lens(self) -> Affine2 {
        self.read(|runtime, id| runtime.lens(id, runtime.now()))
    }
}

fn set_current(runtime: &mut Runtime, id: NodeId, is_current: bool) -> Checked {
    runtime.state_of::<CameraState>(id).current = Some(is_current);
    if is_current && let Some(index) = runtime.stage.cameras.iter().position(|&camera| camera == id) {
        runtime.stage.cameras[index..].rotate_left(1);
    }
    Ok(())
}

impl Kind for CameraState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        if runtime.stage.cameras.len() == MAX_CAMERAS {
            return Err(Problem::new(format!(
                "the game has {MAX_CAMERAS} cameras already; destroy those that it does not use"
            )));
        }
        if self.current.is_none() && runtime.tree.has_children(id) {
            runtime.tree[id].basis = Basis::Lens;
            runtime.tree.mark_moved(id);
        }
        // The last that may be current is.
        let cameras = &mut runtime.stage.cameras;
        cameras.insert(if self.current == Some(true) { cameras.len() } else { 0 }, id);
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        if runtime.tree[id].life != Life::Building {
            runtime.stage.cameras.retain(|&camera| camera != id);
        }
    }
}

impl Runtime {
    pub fn scene_lens(&self, moment: Moment) -> Affine2 {
        self.scene_camera().map_or(Affine2::IDENTITY, |camera| self.lens(camera, moment))
    }

    /// What takes the world to the screen through one camera.
    pub fn lens(&self, id: NodeId, moment: Moment) -> Affine2 {
        let Some(state) = self.tree.state::<CameraState>(id) else { return Affine2::IDENTITY };
        let target = self.camera_target(state, id, moment).filter(|_| state.smoothing == 0.0 || state.trail.is_none());
        let trail = state.trail.map(|[earlier, last]| earlier.lerp(last, moment.progress));
        let focus = target.or(trail).unwrap_or_else(|| self.tree.global_at(id, moment).translation);
        // Rounded on its own, so that everything moves by the same whole pixels.
        let shift = (self.settings.size.as_vec2() * 0.5 + state.offset).round()
            - nearest_pixel(self.within_limit(state, focus) * state.zoom);
        let is_shaking = state.shake.left > 0.0 && self.camera_delta(id) > 0.0;
        let shake = if is_shaking { state.shake.offset.round() } else { Vec2::ZERO };
        let shift = self.shift_within_limit(state, shift) + shake;
        Affine2::from_mat2_translation(Mat2::from_diagonal(state.zoom), shift)
    }

    /// The node that a camera moves with: the one that it follows, or else its parent.
    pub fn camera_anchor(&self, id: NodeId) -> Option<NodeId> {
        self.tree.state::<CameraState>(id)?.follow.map(|node| node.key).or(self.tree[id].parent)
    }

    /// Lets smoothing and shaking go on for one step.
    pub fn step_cameras(&mut self) {
        for index in 0..self.stage.cameras.len() {
            let id = self.stage.cameras[index];
            let delta = self.camera_delta(id);
            let Some(state) = self.tree.state::<CameraState>(id) else { continue };
            let target = self.camera_target(state, id, self.now());
            // A new limit or zoom may have left the trail outside, where it would move unseen.
            let last = state.trail.map(|[_, last]| self.within_limit(state, last)).or(target);
            let state = self.state_of::<CameraState>(id);
            if let Some(last) = last {
                let share = if state.smoothing > 0.0 { 1.0 - libm::expf(-state.smoothing * delta) } else { 1.0 };
                state.trail = Some([last, last.lerp(target.unwrap_or(last), share)]);
            }
            state.shake.step(delta);
        }
    }

    pub fn scene_camera(&self) -> Option<NodeId> {
        let may_be_current = |&id: &NodeId| {
            let current = self.tree.state::<CameraState>(id).and_then(|state| state.current);
            self.tree[id].pace.is_active && current.unwrap_or(self.tree[id].basis != Basis::Lens)
        };
        self.stage.cameras.iter().rev().copied().find(may_be_current)
    }

    /// The seconds that a step lasts for a camera.
    fn camera_delta(&self, id: NodeId) -> f32 {
        self.stage.frame_time.delta_at(self.tree[id].pace).unwrap_or(0.0)
    }

    /// Where a camera wants to look, within its limit. `None` if what it follows is gone.
    fn camera_target(&self, state: &CameraState, id: NodeId, moment: Moment) -> Option<Vec2> {
        let subject = state.follow.unwrap_or(self.handle(id));
        let subject = self.living(subject)?;
        let mut target = self.tree.global_at(subject, moment).translation;
        if let Some(anchor) = self.camera_anchor(id).filter(|&anchor| anchor != subject) {
            // The anchor is drawn on a whole pixel, and the camera must keep its distance from that.
            let origin = self.tree.global_at(anchor, moment).translation;
            target = nearest_pixel(origin * state.zoom) / state.zoom + (target - origin);
        }
        target.is_finite().then(|| self.within_limit(state, target))
    }

    fn within_limit(&self, state: &CameraState, target: Vec2) -> Vec2 {
        state.limit.map_or(target, |limit| {
            let (half_view, lean) = (self.settings.size.as_vec2() * 0.5 / state.zoom, state.offset / state.zoom);
            // A limit smaller than the picture is centred in it.
            let slack = (limit.size() * 0.5 - half_view).max(Vec2::ZERO);
            target.max(limit.center() + lean - slack).min(limit.center() + lean + slack)
        })
    }

    /// Takes back the pixel by which rounding may have shifted the picture past its limit.
    fn shift_within_limit(&self, state: &CameraState, shift: Vec2) -> Vec2 {
        state.limit.map_or(shift, |limit| {
            let size = self.settings.size.as_vec2();
            let least = (size - limit.max * state.zoom - ROUNDING_SLACK).ceil();
            let most = (ROUNDING_SLACK - limit.min * state.zoom).floor();
            let centred = -nearest_pixel(limit.center() * state.zoom - size * 0.5);
            Vec2::select(least.cmple(most), shift.max(least).min(most), centred)
        })
    }
}

/// Rounds as sprites are rounded.
pub(crate) fn nearest_pixel(point: Vec2) -> Vec2 {
    (point + 0.501).floor()
}

impl Shake {
    fn step(&mut self, delta: f32) {
        if self.left > 0.0 && delta > 0.0 {
            self.left = (self.left - delta).max(0.0);
            self.offset = (Vec2::new(self.random.unit(), self.random.unit()) * 2.0 - 1.0)
                * (self.strength * self.left / self.duration);
        }
    }
}

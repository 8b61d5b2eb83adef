//! `<rigid-body>`.

use glam::Vec2;
use oxel_macros::Props;
use oxel_physics::{Body, BodyDef, BodyId, DEFAULT_FRICTION, Motion};
use smallvec::SmallVec;

use super::events::{
    BodyCollided, BodyEntered, BodyExited, Crushed, DetectorCollided, DetectorEntered, DetectorExited,
};
use super::handles::RigidBody;
use super::layers::Layers;
use super::moves::{physics, physics_and_tree};
use super::ownership::{claim, hand_pose_to_parent, node_to_move, release};
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Amounts, Validate, not_negative, positive, require_each};
use crate::markup::props::Derived;
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::world::runtime::{Kind, Mount, Runtime};

/// `<rigid-body>`, or `<body>`, makes colliders fall, block and push.
///
/// With no children it moves its parent, and owns the colliders beside it. With children it moves
/// itself, and owns the colliders below it.
#[track_caller]
pub fn rigid_body() -> Tag<RigidBody> {
    Tag::new("rigid-body", BodyState::default())
}

#[derive(Props)]
#[props(handle = RigidBody)]
#[event(BodyEntered, on_body_enter)]
#[event(BodyCollided, on_body_collide)]
#[event(BodyExited, on_body_exit)]
#[event(DetectorEntered, on_detector_enter)]
#[event(DetectorCollided, on_detector_collide)]
#[event(DetectorExited, on_detector_exit)]
#[event(Crushed, on_crush)]
pub(crate) struct BodyState {
    /// It never moves by itself, and nothing pushes it.
    #[prop]
    is_static: bool,
    /// It moves only by its velocity or by being moved, and pushes and carries others: a moving platform.
    #[prop]
    is_kinematic: bool,
    /// It moves and slides instead of tumbling: it stands on slopes, walks up steps, follows the
    /// ground down, rides platforms and pushes dynamic bodies, which cannot push it by themselves.
    #[prop]
    is_character: bool,
    /// Its velocity at the start, and again whenever a reactive value changes, in px/s.
    #[prop(default = Vec2::ZERO, set = set_velocity, own_getter = velocity, own_setter)]
    velocity: Derived<Vec2>,
    /// Its spin, likewise, in degrees a second, clockwise. It needs `canRotate` or `isKinematic`.
    #[prop(default = 0.0, set = set_angular_velocity, own_getter = angular_velocity, own_setter)]
    angular_velocity: Derived<f32>,
    /// Decides who gives way in a collision; 0 makes it static. Default: from `density`, or 1.
    #[prop(check = not_negative, own_getter = mass)]
    pub mass: Option<f32>,
    /// Gravity pulls it.
    #[prop(default = true)]
    use_gravity: bool,
    /// Multiplies gravity.
    #[prop(default = 1.0)]
    gravity_scale: f32,
    /// Mass per square pixel, for its colliders that have no `density`.
    #[prop(check = positive)]
    density: Option<f32>,
    /// How much it grips: 0 is ice, 1 rubber. Two frictions combine by their geometric mean. Default 0.1.
    #[prop(default = DEFAULT_FRICTION, check = not_negative)]
    friction: f32,
    /// How much speed it keeps in a bounce: 0 is none, 1 all.
    #[prop(alias = restitution, check = bounciness)]
    bounce: f32,
    /// How fast its velocity fades: at 1 it falls to 37% in a second.
    #[prop(check = not_negative)]
    linear_damping: f32,
    /// How fast its spin fades, likewise.
    #[prop(check = not_negative)]
    angular_damping: f32,
    /// Contacts, joints and torque spin it.
    #[prop]
    can_rotate: bool,
    /// It costs nothing while it rests, until something disturbs it.
    #[prop(default = true)]
    can_sleep: bool,
    /// It cannot pass through a moving body even when deflected in mid-step.
    #[prop]
    is_bullet: bool,
    /// The steepest slope that counts as ground, in degrees.
    #[prop(default = 45.0, check = slope)]
    slope_limit: f32,
    /// The highest step that a character walks up, in pixels.
    #[prop(default = 4.0, check = short)]
    step_height: f32,
    /// How far down a walking character follows the ground instead of falling, in pixels.
    #[prop(default = 4.0, check = short)]
    snap_distance: f32,
    /// How far a character moves aside to pass a corner that it clips, in pixels.
    #[prop(default = 2.0, check = short)]
    corner_slip: f32,
    /// The layers that its colliders are on, unless they say otherwise.
    #[prop(alias = collision_groups, default = Layers::DEFAULT)]
    pub layer: Layers,
    /// The layers that its colliders meet, unless they say otherwise.
    #[prop(alias = collision_filter, default = Layers::ALL)]
    pub mask: Layers,
    /// The velocity and spin while it is not in the physics world.
    parked: (Vec2, f32),
    /// The node that it moves, and the body that does that.
    attached: Option<(NodeId, BodyId)>,
}

pub(crate) fn bounciness(value: &impl Amounts) -> Checked {
    require_each(value, |amount| (0.0..=100.0).contains(&amount), "a number from 0 to 100; 1 loses no speed")
}

fn slope(degrees: &f32) -> Checked {
    require_each(degrees, |amount| (0.0..90.0).contains(&amount), "degrees from 0 up to 90")
}

fn short(length: &f32) -> Checked {
    require_each(length, |amount| (0.0..=1e4).contains(&amount), "pixels from 0 to 10000")
}

/// A body node's body, while it is in the physics world.
pub(crate) fn body_id(runtime: &Runtime, id: NodeId) -> Option<BodyId> {
    runtime.state::<BodyState>(id)?.attached.map(|(_, body)| body)
}

pub(super) fn body_of(runtime: &mut Runtime, id: NodeId) -> Option<&Body> {
    body_id(runtime, id).map(|body| physics(runtime).world.body(body))
}

/// Its own velocity, and its spin in radians.
pub(super) fn motion_of(runtime: &mut Runtime, id: NodeId) -> (Vec2, f32) {
    body_of(runtime, id)
        .map(|body| (body.velocity(), body.spin()))
        .unwrap_or_else(|| runtime.state_of::<BodyState>(id).parked)
}

pub(super) fn set_motion(runtime: &mut Runtime, id: NodeId, velocity: Vec2, spin: f32) {
    match body_id(runtime, id) {
        Some(body) => physics(runtime).world.set_velocity(body, velocity, spin),
        None => runtime.state_of::<BodyState>(id).parked = (velocity, spin),
    }
}

pub(super) fn set_velocity(runtime: &mut Runtime, id: NodeId, velocity: Vec2) -> Checked {
    let (_, spin) = motion_of(runtime, id);
    velocity.check().map(|()| set_motion(runtime, id, velocity, spin))
}

pub(super) fn set_angular_velocity(runtime: &mut Runtime, id: NodeId, degrees: f32) -> Checked {
    let (velocity, _) = motion_of(runtime, id);
    degrees.check().map(|()| set_motion(runtime, id, velocity, degrees.to_radians()))
}

impl BodyState {
    fn definition(&self, runtime: &Runtime, id: NodeId) -> Checked<BodyDef> {
        let motion = match (self.is_kinematic, self.is_character) {
            (true, true) => return Err(Problem::new("it is both `isKinematic` and `isCharacter`; choose one")),
            _ if self.is_static => Motion::Static,
            (true, false) => Motion::Kinematic,
            _ if self.mass == Some(0.0) => Motion::Static,
            (false, true) => Motion::Character,
            (false, false) => Motion::Dynamic,
        };
        Ok(BodyDef {
            key: id.to_key(),
            motion,
            is_disabled: !runtime.tree[id].pace.is_active,
            gravity_scale: if self.use_gravity { self.gravity_scale } else { 0.0 },
            slope_limit: self.slope_limit.to_radians(),
            mass: self.mass,
            density: self.density,
            friction: self.friction,
            bounce: self.bounce,
            linear_damping: self.linear_damping,
            angular_damping: self.angular_damping,
            can_rotate: self.can_rotate,
            can_sleep: self.can_sleep,
            is_bullet: self.is_bullet,
            step_height: self.step_height,
            snap_distance: self.snap_distance,
            corner_slip: self.corner_slip,
        })
    }
}

impl Kind for BodyState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, mount: &mut Mount) -> Checked {
        let moved = node_to_move(runtime, id, mount)?;
        let body = claim(runtime, moved, self.definition(runtime, id)?)?;
        let (physics, tree) = physics_and_tree(runtime);
        physics.world.set_velocity(body, self.parked.0, self.parked.1);
        // Its joints may be older, and a mount of it that failed has reset what the tree logs of it.
        physics.change_link(tree, id, |_| ());
        physics.mark_joints_at(id);
        self.attached = Some((moved, body));
        if moved != id {
            hand_pose_to_parent(runtime, id, moved, mount);
        }
        Ok(())
    }

    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        let def = self.definition(runtime, id)?;
        self.attached.inspect(|&(_, body)| physics(runtime).world.configure_body(body, def));
        Ok(())
    }

    fn dependents(&self) -> SmallVec<[NodeId; 1]> {
        self.attached.into_iter().map(|(moved, _)| moved).collect()
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        if let Some((moved, body)) = self.attached.take() {
            let physics = physics(runtime);
            self.parked = (physics.world.body(body).velocity(), physics.world.body(body).spin());
            physics.mark_joints_at(id);
            release(runtime, moved);
        }
    }
}

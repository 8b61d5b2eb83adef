//! `<rigid-body>`.

mod support;

use glam::Vec2;
use oxel_physics::{Body, BodyDef, BodyId, Motion, Shift, World};
use smallvec::SmallVec;

use crate::error::{Checked, Problem};
use crate::events::*;
use crate::markup::define::{handle, handlers, props, write_only_props};
use crate::markup::rules::{Amounts, Rule, not_negative, positive, require_each};
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::{IntoProp, IntoVec2, Layers, Number, Tag};

handle! {
    /// A `<rigid-body>`. Its velocities and forces are in world space.
    RigidBody: BodyState, use_rigid_body
}

/// `<rigid-body>`, or `<body>`, makes colliders fall, block and push.
///
/// With no children it moves its parent, and owns the colliders beside it. With children it moves
/// itself, and owns the colliders below it.
#[track_caller]
pub fn rigid_body() -> Tag<RigidBody> {
    Tag::new("rigid-body", BodyState::default())
}

pub(crate) struct BodyState {
    /// The props that the physics world takes as they are.
    def: BodyDef,
    is_static: bool,
    is_kinematic: bool,
    is_character: bool,
    use_gravity: bool,
    slope_limit: f32,
    pub layer: Layers,
    pub mask: Layers,
    /// The velocity and spin while it is not in the physics world.
    parked: (Vec2, f32),
    /// The node that it moves, and the body that does that.
    attached: Option<(NodeId, BodyId)>,
}

impl Default for BodyState {
    fn default() -> Self {
        Self {
            def: BodyDef::default(),
            is_static: false,
            is_kinematic: false,
            is_character: false,
            use_gravity: true,
            slope_limit: 45.0,
            layer: Layers::DEFAULT,
            mask: Layers::ALL,
            parked: (Vec2::ZERO, 0.0),
            attached: None,
        }
    }
}

props!(RigidBody: BodyState {
    /// It never moves by itself, and nothing pushes it. Default false.
    is_static: bool => set_static;
    /// It moves only by its velocity or by being moved, and pushes and carries others: a moving platform. Default false.
    is_kinematic: bool => set_kinematic;
    /// It moves and slides instead of tumbling: it stands on slopes, walks up steps, follows the
    /// ground down, rides platforms and pushes dynamic bodies, which cannot push it by themselves. Default false.
    is_character: bool => set_character;
    /// Gravity pulls it. Default true.
    use_gravity: bool => set_use_gravity;
    /// Multiplies gravity. Default 1.
    gravity_scale in def: f32 => set_gravity_scale;
    /// Mass per square pixel, for its colliders that have no `density`.
    density in def: Option<f32> where positive => set_density;
    /// How much it grips: 0 is ice, 1 rubber. Two frictions combine by their geometric mean. Default 0.1.
    friction in def: f32 where not_negative => set_friction;
    /// How much speed it keeps in a bounce: 0 is none, 1 all. Default 0.
    bounce | restitution in def: f32 where bounciness => set_bounce;
    /// How fast its velocity fades: at 1 it falls to 37% in a second. Default 0.
    linear_damping in def: f32 where not_negative => set_linear_damping;
    /// How fast its spin fades, likewise. Default 0.
    angular_damping in def: f32 where not_negative => set_angular_damping;
    /// Contacts, joints and torque spin it. Default false.
    can_rotate in def: bool => set_can_rotate;
    /// It costs nothing while it rests, until something disturbs it. Default true.
    can_sleep in def: bool => set_can_sleep;
    /// It cannot pass through a moving body even when deflected in mid-step. Default false.
    is_bullet in def: bool => set_bullet;
    /// The steepest slope that counts as ground, in degrees. Default 45.
    slope_limit: f32 where slope => set_slope_limit;
    /// The highest step that a character walks up, in pixels. Default 4.
    step_height in def: f32 where short => set_step_height;
    /// How far down a walking character follows the ground instead of falling, in pixels. Default 4.
    snap_distance in def: f32 where short => set_snap_distance;
    /// How far a character moves aside to pass a corner that it clips, in pixels. Default 2.
    corner_slip in def: f32 where short => set_corner_slip;
    /// The layers that its colliders are on, unless they say otherwise. Default [`Layers::DEFAULT`].
    layer | collision_groups: Layers => set_layer;
    /// The layers that its colliders meet, unless they say otherwise. Default [`Layers::ALL`].
    mask | collision_filter: Layers => set_mask;
});

write_only_props!(RigidBody: BodyState {
    /// Decides who gives way in a collision; 0 makes it static. Default: from `density`, or 1.
    mass in def: Option<f32> where not_negative => set_mass;
});

handlers!(RigidBody {
    BodyEntered => on_body_enter;
    BodyCollided => on_body_collide;
    BodyExited => on_body_exit;
    DetectorEntered => on_detector_enter;
    DetectorCollided => on_detector_collide;
    DetectorExited => on_detector_exit;
    Crushed => on_crush;
});

pub(crate) fn bounciness(value: &impl Amounts) -> Checked {
    require_each(value, |amount| (0.0..=100.0).contains(&amount), "a number from 0 to 100; 1 loses no speed")
}

fn slope(degrees: &f32) -> Checked {
    require_each(degrees, |amount| (0.0..90.0).contains(&amount), "degrees from 0 up to 90")
}

fn short(length: &f32) -> Checked {
    require_each(length, |amount| (0.0..=1e4).contains(&amount), "pixels from 0 to 10000")
}

impl<A, B> Tag<RigidBody, A, B> {
    /// Its velocity at the start, and again whenever a reactive value changes, in px/s. Default `[0, 0]`.
    #[track_caller]
    pub fn velocity<M>(self, velocity: impl IntoProp<Vec2, M>) -> Self {
        self.prop("velocity", set_velocity, velocity)
    }

    /// Its spin, likewise, in degrees a second, clockwise. It needs `canRotate` or `isKinematic`. Default 0.
    #[track_caller]
    pub fn angular_velocity<M>(self, degrees: impl IntoProp<f32, M>) -> Self {
        self.prop("angular_velocity", set_angular_velocity, degrees)
    }
}

impl RigidBody {
    /// In px/s. That of a kinematic body includes how it was moved by position in the last step.
    #[track_caller]
    pub fn velocity(self) -> Vec2 {
        self.read(|runtime, id| motion_of(runtime, id).0 + speed_by_hand(runtime, id).travel)
    }

    /// Replaces the velocity, in px/s. Above 60,000 it gets that much, and a warning.
    #[track_caller]
    pub fn set_velocity(self, velocity: impl IntoVec2) {
        self.write("set_velocity", |runtime, id| set_velocity(runtime, id, velocity.into_vec2()));
    }

    /// In degrees a second, clockwise. That of a kinematic body includes how it was turned by hand in the last step.
    #[track_caller]
    pub fn angular_velocity(self) -> f32 {
        self.read(|runtime, id| (motion_of(runtime, id).1 + speed_by_hand(runtime, id).turn).to_degrees())
    }

    /// Replaces the spin, in degrees a second. Above 21,600 a body with corners gets that much, and a warning.
    #[track_caller]
    pub fn set_angular_velocity(self, degrees: impl Number) {
        self.write("set_angular_velocity", |runtime, id| set_angular_velocity(runtime, id, degrees.to_f32()));
    }

    /// Adds to the velocity, in px/s, whatever the mass: a jump, a knock.
    #[track_caller]
    pub fn apply_impulse(self, impulse: impl IntoVec2) {
        let impulse = impulse.into_vec2();
        self.write("apply_impulse", |runtime, id| {
            let (velocity, spin) = motion_of(runtime, id);
            impulse.check().map(|()| set_motion(runtime, id, velocity + impulse, spin))
        });
    }

    /// Adds to this frame's acceleration, in px/s², whatever the mass. Call it every frame for wind or thrust.
    #[track_caller]
    pub fn apply_force(self, force: impl IntoVec2) {
        let force = force.into_vec2();
        self.push("apply_force", force.check(), |world, body| world.accelerate(body, force, 0.0));
    }

    /// Adds momentum, in mass × px/s, so a heavy body gains less speed.
    #[track_caller]
    pub fn apply_mass_impulse(self, impulse: impl IntoVec2) {
        let impulse = impulse.into_vec2();
        self.push("apply_mass_impulse", impulse.check(), |world, body| world.apply_impulse(body, impulse, None));
    }

    /// Adds momentum at a point in the world, which also spins a body that `canRotate`.
    #[track_caller]
    pub fn apply_mass_impulse_at(self, impulse: impl IntoVec2, point: impl IntoVec2) {
        let (impulse, point) = (impulse.into_vec2(), point.into_vec2());
        self.push("apply_mass_impulse_at", impulse.check().and(point.check()), |world, body| {
            world.apply_impulse(body, impulse, Some(point))
        });
    }

    /// Adds a force for this frame, in mass × px/s², so a heavy body accelerates less.
    #[track_caller]
    pub fn apply_mass_force(self, force: impl IntoVec2) {
        let force = force.into_vec2();
        self.push("apply_mass_force", force.check(), |world, body| world.apply_force(body, force, None));
    }

    /// Adds a force for this frame at a point in the world, which also spins a body that `canRotate`.
    #[track_caller]
    pub fn apply_mass_force_at(self, force: impl IntoVec2, point: impl IntoVec2) {
        let (force, point) = (force.into_vec2(), point.into_vec2());
        self.push("apply_mass_force_at", force.check().and(point.check()), |world, body| {
            world.apply_force(body, force, Some(point))
        });
    }

    /// Adds a clockwise torque for this frame, in mass × px²/s², to a body that `canRotate`.
    #[track_caller]
    pub fn apply_torque(self, torque: impl Number) {
        let torque = torque.to_f32();
        self.push("apply_torque", torque.check(), |world, body| world.accelerate(body, Vec2::ZERO, torque));
    }

    /// Lets it fall through the `oneWay` platforms that it stands on.
    #[track_caller]
    pub fn drop_through(self) {
        self.push("drop_through", Ok(()), World::drop_through);
    }

    /// Wakes it, and all that fell asleep with it. Every change does that by itself.
    #[track_caller]
    pub fn wake(self) {
        self.push("wake", Ok(()), World::wake);
    }

    /// Its `mass` prop, or what its colliders' densities give it.
    #[track_caller]
    pub fn mass(self) -> f32 {
        let mass = self.read(|runtime, id| {
            runtime.settle();
            let state = runtime.tree.state::<BodyState>(id)?;
            state.def.mass.or(state.attached.map(|(_, body)| runtime.physics.mass_of(body)))
        });
        mass.unwrap_or(1.0)
    }

    /// Whether it has come to rest and left the simulation.
    #[track_caller]
    pub fn is_asleep(self) -> bool {
        self.read(|runtime, id| body_of(runtime, id).is_some_and(Body::is_asleep))
    }

    #[track_caller]
    fn push(self, name: &'static str, arguments: Checked, push: impl FnOnce(&mut World, BodyId)) {
        self.write(name, |runtime, id| {
            arguments?;
            runtime.settle();
            let (_, body) = runtime
                .state_of::<BodyState>(id)
                .attached
                .ok_or_else(|| Problem::new("its mount is not complete; do this in `use_mount`"))?;
            push(&mut runtime.physics, body);
            Ok(())
        });
    }
}

/// A body node's body, while it is in the physics world.
pub(crate) fn body_id(runtime: &Runtime, id: NodeId) -> Option<BodyId> {
    runtime.tree.state::<BodyState>(id)?.attached.map(|(_, body)| body)
}

fn body_of(runtime: &Runtime, id: NodeId) -> Option<&Body> {
    body_id(runtime, id).map(|body| runtime.physics.body(body))
}

fn speed_by_hand(runtime: &Runtime, id: NodeId) -> Shift {
    body_of(runtime, id).filter(|body| body.def().motion == Motion::Kinematic).map_or(Shift::ZERO, Body::shift_rate)
}

/// Its own velocity, and its spin in radians.
fn motion_of(runtime: &mut Runtime, id: NodeId) -> (Vec2, f32) {
    body_of(runtime, id)
        .map(|body| (body.velocity(), body.spin()))
        .unwrap_or_else(|| runtime.state_of::<BodyState>(id).parked)
}

fn set_motion(runtime: &mut Runtime, id: NodeId, velocity: Vec2, spin: f32) {
    match body_id(runtime, id) {
        Some(body) => runtime.physics.set_velocity(body, velocity, spin),
        None => runtime.state_of::<BodyState>(id).parked = (velocity, spin),
    }
}

fn set_velocity(runtime: &mut Runtime, id: NodeId, velocity: Vec2) -> Checked {
    let (_, spin) = motion_of(runtime, id);
    velocity.check().map(|()| set_motion(runtime, id, velocity, spin))
}

fn set_angular_velocity(runtime: &mut Runtime, id: NodeId, degrees: f32) -> Checked {
    let (velocity, _) = motion_of(runtime, id);
    degrees.check().map(|()| set_motion(runtime, id, velocity, degrees.to_radians()))
}

impl BodyState {
    fn definition(&self, runtime: &Runtime, id: NodeId) -> Checked<BodyDef> {
        let motion = match (self.is_kinematic, self.is_character) {
            (true, true) => return Err(Problem::new("it is both `isKinematic` and `isCharacter`; choose one")),
            _ if self.is_static => Motion::Static,
            (true, false) => Motion::Kinematic,
            _ if self.def.mass == Some(0.0) => Motion::Static,
            (false, true) => Motion::Character,
            (false, false) => Motion::Dynamic,
        };
        Ok(BodyDef {
            key: id.to_key(),
            motion,
            is_disabled: !runtime.tree[id].pace.is_active,
            gravity_scale: if self.use_gravity { self.def.gravity_scale } else { 0.0 },
            slope_limit: self.slope_limit.to_radians(),
            ..self.def
        })
    }
}

impl Kind for BodyState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        let moved = runtime.node_to_move(id)?;
        let body = runtime.claim(id, moved, self.definition(runtime, id)?)?;
        runtime.physics.set_velocity(body, self.parked.0, self.parked.1);
        self.attached = Some((moved, body));
        if moved != id {
            runtime.hand_pose_to_parent(id, moved);
        }
        Ok(())
    }

    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        let def = self.definition(runtime, id)?;
        self.attached.inspect(|&(_, body)| runtime.physics.configure_body(body, def));
        Ok(())
    }

    fn dependents(&self) -> SmallVec<[NodeId; 1]> {
        self.attached.into_iter().map(|(moved, _)| moved).collect()
    }

    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        if let Some((moved, body)) = self.attached.take() {
            self.parked = (runtime.physics.body(body).velocity(), runtime.physics.body(body).spin());
            runtime.release(moved);
        }
    }
}

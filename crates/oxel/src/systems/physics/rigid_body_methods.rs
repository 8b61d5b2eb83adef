//! What a game does to a `<rigid-body>`, and asks of it.

use glam::Vec2;
use oxel_geometry::{IntoVec2, Number};
use oxel_physics::{Body, BodyId, Motion, Shift, World};

use super::handles::RigidBody;
use super::moves::flushed_physics;
use super::rigid_body::{BodyState, body_id, body_of, motion_of, set_angular_velocity, set_motion, set_velocity};
use crate::base::error::{Checked, Problem};
use crate::base::validate::Validate;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;
use crate::world::watches::Dependency;

impl RigidBody {
    /// In px/s. That of a kinematic body includes how it was moved by position in the last step.
    #[track_caller]
    pub fn velocity(self) -> Vec2 {
        self.read(Dependency::Own, |runtime, id| motion_of(runtime, id).0 + speed_by_hand(runtime, id).travel)
    }

    /// Replaces the velocity, in px/s. Above 60,000 it gets that much, and a warning.
    #[track_caller]
    pub fn set_velocity(self, velocity: impl IntoVec2) {
        self.write("set_velocity", |runtime, id| set_velocity(runtime, id, velocity.into_vec2()));
    }

    /// In degrees a second, clockwise. That of a kinematic body includes how it was turned by hand in the last step.
    #[track_caller]
    pub fn angular_velocity(self) -> f32 {
        self.read(Dependency::Own, |runtime, id| {
            (motion_of(runtime, id).1 + speed_by_hand(runtime, id).turn).to_degrees()
        })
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
        let mass = self.read(Dependency::World, |runtime, id| {
            let (given, body) = (runtime.state::<BodyState>(id)?.mass, body_id(runtime, id));
            given.or(body.map(|body| flushed_physics(runtime).world.mass_of(body)))
        });
        mass.unwrap_or(1.0)
    }

    /// Whether it has come to rest and left the simulation.
    #[track_caller]
    pub fn is_asleep(self) -> bool {
        self.read(Dependency::Own, |runtime, id| body_of(runtime, id).is_some_and(Body::is_asleep))
    }

    #[track_caller]
    fn push(self, name: &'static str, arguments: Checked, push: impl FnOnce(&mut World, BodyId)) {
        self.write(name, |runtime, id| {
            arguments?;
            let body = body_id(runtime, id)
                .ok_or_else(|| Problem::new("its mount is not complete; do this in `use_mount`"))?;
            push(&mut flushed_physics(runtime).world, body);
            Ok(())
        });
    }
}

fn speed_by_hand(runtime: &mut Runtime, id: NodeId) -> Shift {
    body_of(runtime, id).filter(|body| body.def().motion == Motion::Kinematic).map_or(Shift::ZERO, Body::shift_rate)
}

//! What the rest of the level knows of the player.

use oxel::prelude::*;

use crate::kit::{Health, use_health};

pub const HERO: Context<Hero> = create_context(|| panic!("the hero is provided by the level"));

/// From the middle of the player to its soles, in pixels.
pub const HALF_HEIGHT: f32 = 8.0;
/// Upwards, in px/s.
const FLINCH_SPEED: f32 = 200.0;

#[derive(Clone, Copy)]
pub struct Hero {
    pub body: RigidBody,
    pub camera: Camera,
    pub health: Health,
    pub coins: Signal<usize>,
    /// Where a fall into the water leads back to.
    pub checkpoint: Signal<Vec2>,
}

impl Hero {
    pub fn new() -> Self {
        Self {
            body: use_rigid_body(),
            camera: use_camera(),
            health: use_health(),
            coins: use_signal(0),
            checkpoint: use_signal(Vec2::ZERO),
        }
    }

    pub fn hurt(self, epitaph: &str) {
        if self.health.hurt(epitaph) {
            self.camera.shake(0.25, 5);
            self.launch(FLINCH_SPEED);
        }
    }

    /// Sends it upwards, at some px/s.
    pub fn launch(self, speed: f32) {
        self.body.set_velocity(self.body.velocity().with_y(-speed));
    }

    /// Whether it is in the air, on its way down, and its soles are not far past a height.
    pub fn is_falling_onto(self, y: f32) -> bool {
        !self.body.is_grounded() && self.body.velocity().y > 0.0 && self.body.position().y + HALF_HEIGHT / 2.0 < y
    }
}

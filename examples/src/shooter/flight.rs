//! What the ship and the three sectors share.

use oxel::prelude::*;

use super::ship::Ship;
use crate::kit::{Burst, Popup, use_round};

const BOOM: Sound = sound!("assets/shooter/boom.wav");

pub const FLIGHT: Context<Flight> = create_context(|| panic!("the level provides the flight"));

#[derive(Clone, Copy)]
pub struct Flight {
    pub ship: Ship,
    /// Holds the ship's shots.
    pub shots: Group,
    pub camera: Camera,
    pub score: Signal<u32>,
}

impl Flight {
    pub fn new() -> Self {
        Self { ship: Ship::new(), shots: use_group(), camera: use_camera(), score: use_signal(0) }
    }

    /// Uses up the first shot whose place `is_hit` accepts, and gives that place.
    pub fn catch_shot(self, is_hit: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let shot = self.shots.children().into_iter().find(|shot| is_hit(shot.position()))?;
        shot.destroy();
        Some(shot.position())
    }

    pub fn award(self, points: u32, position: Vec2, color: Color) {
        self.score.update(|score| *score += points);
        use_round().spawn(scene! { <Popup position={position} text={points.to_string()} color={color} /> });
    }

    /// A flash, sparks, noise and a shake, for something of this radius.
    pub fn explode(self, position: Vec2, radius: f32, color: Color) {
        let count = 2 * radius as usize + 12;
        use_round().spawn(scene! {
            <particles
                position={position}
                rate={0}
                burst={1}
                destroyOnEnd
                life={0.3}
                speed={0}
                particle="circle"
                size={[radius, 3.0 * radius]}
                color={[color.with_alpha(0.6), color.with_alpha(0.0)]}
                blend="add"
            />
            <Burst position={position} color={color} count={count} reach={2.5 * radius} size={3} blend="add" />
        });
        self.camera.shake(0.25, radius / 8.0);
        BOOM.play();
    }

    /// Wrecks the ship, unless it is protected.
    pub fn strike_ship(self) {
        if self.ship.is_vulnerable() {
            self.ship.wreck();
        }
    }
}

//! The script that plants and pests both carry, so that whatever hurts one need not know which it is.

use oxel::prelude::*;

use crate::kit::{Burst, use_round};

const SQUISH: Sound = sound!("assets/lane-defence/squish.wav");

pub struct Health {
    points: u32,
    /// It flashes at each loss.
    sprite: Sprite,
    /// The colour that it bursts in.
    color: Color,
}

impl Health {
    pub fn new(points: u32, sprite: Sprite, color: Color) -> Self {
        Self { points, sprite, color }
    }
}

impl Script for Health {
    fn setup(&mut self, me: Node) {
        let (sprite, color, mut last) = (self.sprite, self.color, self.points);
        use_effect(move || {
            let points = me.script::<Self>().map_or(0, |health| health.with(|health| health.points));
            if points == 0 {
                use_round()
                    .spawn(scene! { <Burst position={sprite.global_position()} color={color} count={14} size={7} /> });
                SQUISH.play();
                me.destroy();
            } else if points < last {
                tween(0.7, 0.0, 0.15, move |strength| sprite.set_flash(Color::WHITE.with_alpha(strength)));
            }
            last = points;
        });
    }
}

/// Takes some points from the nearest [`Health`] at or above a collider.
pub fn hurt(target: Collider, damage: u32) {
    if let Some(health) = target.find_script::<Health>() {
        health.update(|health| health.points = health.points.saturating_sub(damage));
    }
}

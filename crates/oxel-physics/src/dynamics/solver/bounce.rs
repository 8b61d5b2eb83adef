//! Restitution, applied once the substeps have stopped each impact.

use glam::Vec4Swizzles;

use super::bodies::Bodies;
use crate::dynamics::contact::{Contact, ContactPoint};
use crate::tuning::BOUNCE_THRESHOLD;

/// The two points of a spinning box pull against each other, so they take a few rounds to agree.
const ROUNDS: usize = 4;

/// How a point of a contact was struck.
pub(super) struct Impact {
    /// The speed of approach at the point where it stopped. Bouncing from this speed neither gains nor loses height.
    pub speed: f32,
    /// Velocities run half a substep ahead of positions. This is the speed gained in that time.
    pub lead: f32,
}

impl ContactPoint {
    /// Whether it was stopped from a speed that bounces.
    pub(super) fn is_struck(&self) -> bool {
        self.approach >= BOUNCE_THRESHOLD && self.total_impulse > 0.0
    }
}

impl Impact {
    pub fn at(point: &ContactPoint, closing_acceleration: f32, substep: f32) -> Self {
        let (lead, fallen) = (0.5 * substep * closing_acceleration, point.separation - point.final_separation);
        let speed = ((point.approach + lead).powi(2) + 2.0 * closing_acceleration * fallen).max(0.0).sqrt();
        Self { speed, lead }
    }
}

/// Bounces a contact as if it were the only one.
pub(super) fn rebound(contact: &mut Contact, bodies: &mut Bodies, substep: f32) {
    let [a, b] = contact.slots.map(|slot| bodies.gains[slot as usize]);
    let (closing_acceleration, mut added) = ((a - b).xy().dot(contact.normal) / substep, [0.0; 2]);
    for _ in 0..if contact.count > 1 { ROUNDS } else { 1 } {
        for (point, added) in contact.points().iter().zip(&mut added) {
            if point.is_struck() {
                let Impact { speed, lead } = Impact::at(point, closing_acceleration, substep);
                let missing = contact.bounce * speed + lead - bodies.relative_velocity(contact, point);
                let impulse = (bodies.mass_at(contact, point) * missing).max(-*added);
                *added += impulse;
                bodies.push_apart(contact, point, impulse);
            }
        }
    }
    for (point, added) in contact.points.iter_mut().zip(added) {
        point.total_impulse += added;
    }
}

//! Restitution, applied once the substeps have stopped each impact.

use glam::Vec4Swizzles;

use super::bodies::Bodies;
use crate::dynamics::contacts::{Contact, ContactPoint};
use crate::tuning::BOUNCE_THRESHOLD;

/// The two points of a spinning box pull against each other, so they take a few rounds to agree.
const ROUNDS: usize = 4;

/// How a point of a contact was struck.
pub(super) struct Impact {
    /// What it had gained by where it ended, so that no height is won or lost.
    pub speed: f32,
    /// Velocities run half a substep ahead of positions, which makes this much speed.
    lead: f32,
    pub closing_acceleration: f32,
}

impl Impact {
    /// `None` unless the point was stopped from a speed that bounces.
    pub fn at(contact: &Contact, point: &ContactPoint, bodies: &Bodies, substep: f32) -> Option<Self> {
        if point.approach < BOUNCE_THRESHOLD || point.total_impulse <= 0.0 {
            return None;
        }
        let [a, b] = contact.slots.map(|slot| bodies.gains[slot as usize]);
        let closing_acceleration = (a - b).xy().dot(contact.normal) / substep;
        let (lead, fallen) = (0.5 * substep * closing_acceleration, point.separation - point.final_separation);
        let speed = ((point.approach + lead).powi(2) + 2.0 * closing_acceleration * fallen).max(0.0).sqrt();
        Some(Self { speed, lead, closing_acceleration })
    }
}

/// Bounces a contact as if it were the only one.
pub(super) fn rebound(contact: &mut Contact, bodies: &mut Bodies, substep: f32) {
    let mut added = [0.0; 2];
    for _ in 0..if contact.count > 1 { ROUNDS } else { 1 } {
        for (point, added) in contact.points().iter().zip(&mut added) {
            if let Some(Impact { speed, lead, .. }) = Impact::at(contact, point, bodies, substep) {
                let missing = contact.bounce * speed + lead - bodies.parting(contact, point);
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

//! Restitution, applied once the substeps have stopped each impact.

use glam::Vec4Swizzles;

use super::bodies::{Bodies, effective_mass, speed_at};
use crate::dynamics::contacts::Contact;
use crate::tuning::BOUNCE_THRESHOLD;

/// The two points of a spinning box pull against each other, so they take a few rounds to agree.
const ROUNDS: usize = 4;

pub(super) fn rebound(contacts: &mut [Contact], bodies: &mut Bodies, substep: f32) {
    for contact in contacts.iter_mut().filter(|contact| contact.bounce > 0.0) {
        let (slots, normal) = (contact.slots.map(|slot| slot as usize), contact.normal);
        let sides = slots.map(|slot| bodies.gives[slot]);
        let closing_acceleration = (bodies.gains[slots[0]] - bodies.gains[slots[1]]).xy().dot(normal) / substep;
        // Velocities run half a substep ahead of positions.
        let lead = 0.5 * substep * closing_acceleration;
        let mut added = [0.0; 2];
        for _ in 0..if contact.count > 1 { ROUNDS } else { 1 } {
            for (point, added) in contact.points().iter().zip(&mut added) {
                if point.approach < BOUNCE_THRESHOLD || point.total_impulse <= 0.0 {
                    continue;
                }
                // The speed that it had gained by where it ended, so that no height is won or lost.
                let fallen = point.separation - point.final_separation;
                let impact = ((point.approach + lead).powi(2) + 2.0 * closing_acceleration * fallen).max(0.0).sqrt();
                let speed_at = |side: usize| speed_at(bodies.speeds[slots[side]], point.arms[side]);
                let missing = contact.bounce * impact + lead - (speed_at(1) - speed_at(0)).dot(normal);
                let impulse = (effective_mass(sides, point.arms, normal) * missing).max(-*added);
                *added += impulse;
                for (side, push) in [-normal * impulse, normal * impulse].into_iter().enumerate() {
                    bodies.speeds[slots[side]] += sides[side].response(point.arms[side], push, 0.0);
                }
            }
        }
        for (point, added) in contact.points.iter_mut().zip(added) {
            point.total_impulse += added;
        }
    }
}

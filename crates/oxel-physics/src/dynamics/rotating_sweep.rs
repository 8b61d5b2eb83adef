//! Finds contacts for parts that turn so far in one step that their corners move along arcs.
//!
//! It uses conservative advancement: time moves on by the most that cannot close the gap, until the parts touch.

use glam::Vec2;
use oxel_geometry::{Hull, Manifold, Separation, direction_at};

use super::contact::ContactManifold;
use super::contact_side::ContactSide;
use crate::tuning::SPECULATIVE_DISTANCE;

/// After so many advances the parts count as met, which errs on the side of a contact.
const MAX_ADVANCES: usize = 64;

/// The manifold where two parts first touch in this step. The solver moves every point in a straight line, so the gaps
/// are chosen to close at that same moment.
pub(super) fn time_of_impact(hulls: [&Hull; 2], sides: [&ContactSide; 2]) -> Option<ContactManifold> {
    let [a, b] = sides;
    let (start, travel) = (b.position - a.position, b.travel - a.travel);
    let arcs = a.turn.abs() * a.corner_reach + b.turn.abs() * b.corner_reach;
    let pose_at = |time: f32| {
        let parts =
            [0, 1].map(|side| hulls[side].turned_about(-sides[side].arm, direction_at(sides[side].turn * time)));
        let separation = Separation::between(&parts[0], &parts[1], start + travel * time);
        (parts, separation)
    };
    let mut time = 0.0;
    for _ in 0..MAX_ADVANCES {
        let (_, separation) = pose_at(time);
        if separation.distance < SPECULATIVE_DISTANCE {
            break;
        }
        time += separation.distance / (arcs - travel.dot(separation.normal)).max(0.0);
        if time > 1.0 {
            return None;
        }
    }

    let (([part_a, part_b], separation), offset) = (pose_at(time), start + travel * time);
    let manifold = Manifold::new(&part_a, &part_b, offset, separation)?;
    let (normal, ends) = (manifold.normal, manifold.ends());
    let arms = ends.map(|end| [end.position + a.arm, end.position - offset + b.arm]);
    let closing = |[on_a, on_b]: [Vec2; 2]| (on_a.perp() * a.turn - on_b.perp() * b.turn - travel).dot(normal).max(0.0);
    let separations = [0, 1].map(|end| ends[end].separation + closing(arms[end]) * time);
    Some(ContactManifold { normal, arms, separations, count: manifold.points().len() as u8 })
}

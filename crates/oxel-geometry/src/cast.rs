//! When a hull that moves in a straight line first meets another. A ray is a moving point.

use glam::Vec2;

use crate::separation::face_gap;
use crate::{Hull, Separation, TOUCH_TOLERANCE, direction_and_length};

/// The first touch of a cast.
#[derive(Clone, Copy, Debug)]
pub struct CastHit {
    /// How much of the way was travelled, from 0 to 1. Zero when the cast starts inside.
    pub fraction: f32,
    /// Points out of the target, towards the mover.
    pub normal: Vec2,
}

/// Moves `mover` from `offset` along `travel`, towards `target` at the origin.
///
/// A mover that only slides along the surface, or leaves it, misses. A point that runs exactly
/// along a face hits, so that a ray cannot slip between two tiles.
pub fn cast_hull(target: &Hull, mover: &Hull, offset: Vec2, travel: Vec2) -> Option<CastHit> {
    if target.radius + mover.radius > 0.0 {
        cast_round(target, mover, offset, travel)
    } else {
        cast_sharp(target, mover, offset, travel).or_else(|| match mover.vertices[..] {
            [point] => cast_through_corner(target, point + offset, travel),
            _ => None,
        })
    }
}

/// A ray that passes through a corner hits it. Rounding could otherwise let it miss both lines that meet there.
fn cast_through_corner(target: &Hull, from: Vec2, travel: Vec2) -> Option<CastHit> {
    let (direction, length) = direction_and_length(travel);
    let size = target.bounds.size().max_element();
    let corners = target.vertices.iter().zip(&target.normals).enumerate().filter_map(|(index, (&corner, &after))| {
        let to_corner = corner - from;
        let distance = direction.dot(to_corner);
        // Rounding grows with the lengths that were measured.
        let slack = 0.1 * TOUCH_TOLERANCE + 4.0 * f32::EPSILON * (distance.abs() + size);
        (direction.perp_dot(to_corner).abs() <= slack && distance > slack && distance <= length).then(|| {
            let before = target.normals[index.checked_sub(1).unwrap_or(target.normals.len() - 1)];
            let normal = if before.dot(direction) < after.dot(direction) { before } else { after };
            CastHit { fraction: distance / length, normal }
        })
    });
    earliest(corners)
}

/// The separating axis test in motion: they overlap while no axis separates them.
fn cast_sharp(target: &Hull, mover: &Hull, offset: Vec2, travel: Vec2) -> Option<CastHit> {
    let is_point = mover.vertices.len() == 1;
    let length = travel.length();
    let target_axes = (0..target.normals.len()).map(|i| (target.normals[i], face_gap(target, i, mover, offset)));
    let mover_axes = (0..mover.normals.len()).map(|i| (-mover.normals[i], face_gap(mover, i, target, -offset)));
    // A line has no faces at its ends, and a point or a parallel line brings none either.
    let end_caps = if target.vertices.len() == 2 && mover.vertices.len() <= 2 { &target.normals[..] } else { &[] };
    let end_axes = end_caps.iter().enumerate().map(|(face, normal)| {
        let axis = normal.perp();
        // Measured from the end itself, which keeps the precision of a line that is far from its origin.
        (axis, mover.min_projection(axis) + axis.dot(offset - target.face(face)[1]))
    });

    let mut entry = CastHit { fraction: f32::NEG_INFINITY, normal: Vec2::NEG_Y };
    let mut exit = f32::INFINITY;
    for (normal, gap) in target_axes.chain(mover_axes).chain(end_axes) {
        let closing = -normal.dot(travel);
        let never_enters =
            if is_point { gap - closing.max(0.0) > 0.0 } else { gap - closing.max(0.0) > -TOUCH_TOLERANCE };
        if never_enters {
            return None;
        }
        if closing > 0.0 && gap / closing > entry.fraction {
            entry = CastHit { fraction: gap / closing, normal };
        } else if closing < 0.0 {
            exit = exit.min(gap / closing);
        }
    }
    // A line has no thickness, so its entry and its exit differ only by rounding.
    if (entry.fraction - exit) * length > 0.1 * TOUCH_TOLERANCE || exit <= 0.0 {
        return None;
    }
    if entry.fraction < 0.0 {
        return Some(CastHit { fraction: 0.0, normal: Separation::between(target, mover, offset).normal });
    }
    Some(entry)
}

/// Round hulls first touch where a vertex of one core comes within reach of the other core.
fn cast_round(target: &Hull, mover: &Hull, offset: Vec2, travel: Vec2) -> Option<CastHit> {
    let start = Separation::between(target, mover, offset);
    let closing = -start.normal.dot(travel);
    if start.distance < -TOUCH_TOLERANCE {
        return Some(CastHit { fraction: 0.0, normal: start.normal });
    }
    // The gap between convex shapes never closes faster than it does at first.
    if closing < start.distance || (start.distance <= TOUCH_TOLERANCE && closing <= TOUCH_TOLERANCE) {
        return None;
    }
    if start.distance <= TOUCH_TOLERANCE {
        return Some(CastHit { fraction: 0.0, normal: start.normal });
    }
    let radius = target.radius + mover.radius;
    let forward = mover.vertices.iter().filter_map(|&vertex| cast_point(target, radius, vertex + offset, travel));
    // Cast back at a lone vertex, the target's would only find the same hits again.
    let corners = if mover.vertices.len() == 1 { &[] } else { &target.vertices[..] };
    let backward = corners.iter().filter_map(|&vertex| {
        cast_point(mover, radius, vertex - offset, -travel).map(|hit| CastHit { normal: -hit.normal, ..hit })
    });
    earliest(forward.chain(backward))
}

/// Casts a point from outside at the core of `hull`, thickened by `radius`.
fn cast_point(hull: &Hull, radius: f32, from: Vec2, travel: Vec2) -> Option<CastHit> {
    let faces = hull.normals.iter().enumerate().filter_map(|(face, &normal)| {
        let [start, end] = hull.face(face);
        let (gap, closing) = (normal.dot(from - start) - radius, -normal.dot(travel));
        let fraction = gap / closing;
        let along = (from + travel * fraction - start).dot(end - start);
        (closing > 0.0 && (0.0..=1.0).contains(&fraction) && (0.0..=start.distance_squared(end)).contains(&along))
            .then_some(CastHit { fraction, normal })
    });
    let (direction, length) = direction_and_length(travel);
    let corners = hull.vertices.iter().filter_map(|&center| {
        // Measuring from the nearest point of the line keeps long casts at small circles precise.
        let to_nearest = (center - from).dot(direction);
        let sideways = (from - center).dot(direction.perp());
        let half_chord = (radius * radius - sideways * sideways).sqrt();
        let distance = to_nearest - half_chord;
        (half_chord > 0.0 && (0.0..=length).contains(&distance)).then(|| CastHit {
            fraction: distance / length,
            normal: (direction.perp() * sideways - direction * half_chord) / radius,
        })
    });
    earliest(faces.chain(corners))
}

#[inline]
fn earliest(hits: impl Iterator<Item = CastHit>) -> Option<CastHit> {
    hits.fold(None, |first, hit| first.filter(|first| first.fraction <= hit.fraction).or(Some(hit)))
}

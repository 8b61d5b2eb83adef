//! Every pair of shapes, turned, scaled and mirrored, against parry2d.

mod samples;

use fastrand::Rng;
use glam::Vec2;
use parry2d::mass_properties::MassProperties;
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::SharedShape;
use samples::{KINDS, Sample, parry, point_within};

/// Pixels. The two libraries must agree unless shapes are this close to just touching.
const BAND: f32 = 0.02;
const CASES_PER_PAIR: usize = 300;

fn for_every_pair(seed: u64, mut check: impl FnMut(&Sample, &Sample, &mut Rng)) {
    let mut rng = Rng::with_seed(seed);
    for first in KINDS {
        for second in KINDS {
            for _ in 0..CASES_PER_PAIR {
                check(&Sample::new(first, &mut rng), &Sample::new(second, &mut rng), &mut rng);
            }
        }
    }
}

/// The least distance between any two pieces, with the second set moved; negative when they overlap.
fn signed_distance(first: &[SharedShape], second: &[SharedShape], moved: Vec2) -> f32 {
    let pose = Pose::from_translation(parry(moved));
    let distance = |a: &SharedShape, b: &SharedShape| {
        // parry finds no contact for shapes that touch exactly, as they do at the end of a cast.
        let contact = query::contact(&Pose::IDENTITY, &**a, &pose, &**b, 1e4).unwrap();
        contact.map_or_else(
            || query::distance(&Pose::IDENTITY, &**a, &pose, &**b).unwrap().distance,
            |contact| contact.dist,
        ) as f32
    };
    first.iter().flat_map(|a| second.iter().map(move |b| distance(a, b))).fold(f32::INFINITY, f32::min)
}

#[test]
fn overlaps_agree() {
    let (mut overlapping, mut apart) = (0, 0);
    for_every_pair(1, |a, b, _| {
        let distance = signed_distance(&a.pieces, &b.pieces, Vec2::ZERO);
        if distance.abs() > BAND {
            assert_eq!(a.placed().overlaps(b.placed()), distance < 0.0, "{distance} between {a:?} and {b:?}");
            *(if distance < 0.0 { &mut overlapping } else { &mut apart }) += 1;
        }
    });
    assert!(overlapping > 5000 && apart > 5000, "{overlapping} overlapping, {apart} apart");
}

#[test]
fn depths_agree_and_the_normal_is_the_way_out() {
    let mut compared = 0;
    for_every_pair(2, |a, b, _| {
        // A concave shape's depth is that of its deepest convex part, so the oracle gets those parts.
        let (parts_a, parts_b) = (a.own_parts(), b.own_parts());
        let depth = -signed_distance(&parts_a, &parts_b, Vec2::ZERO);
        if depth < BAND {
            return;
        }
        let ours = a.placed().penetration(b.placed(), 0.0).unwrap_or_else(|| panic!("none for {a:?} and {b:?}"));
        assert!((ours.depth - depth).abs() < BAND, "{ours:?} against {depth} for {a:?} and {b:?}");
        if parts_a.len() == 1 && parts_b.len() == 1 {
            let gap = signed_distance(&parts_a, &parts_b, ours.normal * (ours.depth + 1.0));
            assert!((gap - 1.0).abs() < BAND, "{ours:?} leaves {gap} for {a:?} and {b:?}");
        }
        for sample in [a, b] {
            let distance = sample.distance_to(ours.point);
            assert!(distance < ours.depth + BAND, "{ours:?} is {distance} from {sample:?}");
        }
        compared += 1;
    });
    assert!(compared > 5000, "{compared}");
}

#[test]
fn shape_casts_agree() {
    let (mut hits, mut misses) = (0, 0);
    for_every_pair(3, |target, mover, rng| {
        if signed_distance(&target.pieces, &mover.pieces, Vec2::ZERO) < BAND {
            return;
        }
        let travel = (target.position - mover.position) * 1.5 * rng.f32() + point_within(rng, 30.0);
        let cast = |a: &SharedShape, b: &SharedShape| {
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            query::cast_shapes(&Pose::IDENTITY, Vector::ZERO, &**a, &Pose::IDENTITY, parry(travel), &**b, options)
        };
        let pairs = target.pieces.iter().flat_map(|a| mover.pieces.iter().map(move |b| (a, b)));
        let theirs =
            pairs.filter_map(|(a, b)| cast(a, b).unwrap()).map(|hit| hit.time_of_impact as f32).reduce(f32::min);
        let ours = target.placed().cast(mover.placed(), travel);
        let gap_at = |moved: Vec2| signed_distance(&target.pieces, &mover.pieces, moved);
        let case = || format!("{ours:?} against {theirs:?} for {mover:?} along {travel} at {target:?}");

        if let Some(ours) = ours {
            assert!(gap_at(travel * ours.fraction).abs() < BAND, "not touching: {}", case());
            assert!(ours.normal.is_normalized() && ours.normal.dot(travel) < 0.0, "{}", case());
            assert!(
                gap_at(travel * ours.fraction + ours.normal * 0.1) > 0.0 || !mover.is_convex() || !target.is_convex()
            );
            hits += 1;
        } else {
            misses += 1;
        }
        // A touch that only parry finds, or finds sooner, must be a graze.
        let end = ours.map_or(1.0, |hit| hit.fraction);
        if let Some(start) = theirs.filter(|&start| start < end) {
            let deepest =
                (0..=20).map(|i| gap_at(travel * (start + (end - start) * i as f32 / 20.0))).fold(0.0, f32::min);
            assert!(deepest > -BAND, "passed {deepest} deep: {}", case());
        }
    });
    assert!(hits > 3000 && misses > 3000, "{hits} hits, {misses} misses");
}

#[test]
fn rays_and_points_agree() {
    let (mut hits, mut misses, mut inside) = (0, 0, 0);
    for_every_pair(4, |target, _, rng| {
        let origin = target.position + point_within(rng, 50.0);
        let travel = (target.position - origin) * 2.0 * rng.f32() + point_within(rng, 20.0);
        let cast = |sideways: f32, length: f32| {
            let ray = Ray::new(parry(origin + travel.normalize().perp() * sideways), parry(travel.normalize()));
            target
                .pieces
                .iter()
                .filter_map(|piece| piece.cast_local_ray(&ray, length.into(), true))
                .map(|at| at as f32)
                .reduce(f32::min)
        };
        let (left, right) = (cast(-BAND, travel.length() - BAND), cast(BAND, travel.length() + BAND));
        let ours = target.placed().cast_ray(origin, travel).map(|hit| hit.fraction * travel.length());
        match (left, right, cast(0.0, travel.length())) {
            (None, None, None) => {
                assert_eq!(ours, None, "from {origin} along {travel} at {target:?}");
                misses += 1;
            }
            (Some(left), Some(right), Some(theirs)) if (left - right).abs() < 0.5 => {
                assert!(
                    ours.is_some_and(|ours| (ours - theirs).abs() < BAND),
                    "{ours:?} against {theirs} at {target:?}"
                );
                hits += 1;
            }
            _ => {}
        }
        let distance = target.distance_to(origin);
        if distance == 0.0 || distance > BAND {
            assert_eq!(target.placed().contains(origin), distance == 0.0, "{origin} in {target:?}");
            inside += usize::from(distance == 0.0);
        }
    });
    assert!(hits > 5000 && misses > 5000 && inside > 500, "{hits} hits, {misses} misses, {inside} inside");
}

#[test]
fn areas_and_inertias_agree() {
    let mut rng = Rng::with_seed(5);
    for sample in KINDS.repeat(50).into_iter().map(|kind| Sample::new(kind, &mut rng)) {
        // parry weighs a capsule's caps as hemispheres, so it gets a fine polygon instead.
        let weigh = |piece: &SharedShape| match piece.as_capsule() {
            Some(capsule) => MassProperties::from_convex_polygon(1.0, &capsule.to_polyline(400)),
            None => piece.mass_properties(1.0),
        };
        let theirs: MassProperties = sample.pieces.iter().map(weigh).sum();
        if theirs.mass() == 0.0 {
            continue;
        }
        let center = Vec2::new(theirs.local_com.x as f32, theirs.local_com.y as f32) - sample.position;
        let moments = || sample.form.parts().iter().map(|part| part.moments());
        let area: f32 = moments().map(|part| part.area).sum();
        let inertia: f32 =
            moments().map(|part| part.area * (part.unit_inertia + part.centroid.distance_squared(center))).sum();
        assert!(
            (f64::from(area) / theirs.mass() - 1.0).abs() < 1e-3,
            "{area} against {} for {sample:?}",
            theirs.mass()
        );
        assert!(
            (f64::from(inertia) / theirs.principal_inertia() - 1.0).abs() < 1e-3,
            "{inertia} against {theirs:?} for {sample:?}"
        );
    }
}

//! Exact alignments, which random shapes never reach and tile maps are full of.

use fastrand::Rng;
use glam::{Mat2, Vec2, vec2};
use oxel_geometry::{Form, Shape, check_shape, contours, hit, shapes, triangulated};

fn form(shape: Shape) -> Form {
    check_shape(&shape).unwrap();
    Form::new(&shape, Vec2::ZERO, Mat2::IDENTITY)
}

#[test]
fn edges_that_only_touch_do_not_overlap() {
    let tile = form(shapes::rectangle(16, 16));
    let turned = Form::new(&shapes::rectangle(16, 16), Vec2::ZERO, Mat2::from_angle(90f32.to_radians()));
    let neighbours = [
        (tile.clone(), vec2(16.0, 3.0)),
        (turned, vec2(32.0, 0.0)),
        (form(shapes::circle(4)), vec2(20.0, 8.0)),
        (form(shapes::capsule(12, 3)), vec2(16.0, 0.0)),
        (form(shapes::line([0, 0], [0, 9])), vec2(16.0, 0.0)),
    ];
    for (neighbour, position) in neighbours {
        assert!(!tile.at(Vec2::ZERO).overlaps(neighbour.at(position)), "{neighbour:?}");
        assert!(tile.at(Vec2::ZERO).overlaps(neighbour.at(position - vec2(0.01, 0.0))), "{neighbour:?}");
    }
}

#[test]
fn shapes_on_one_spot_overlap_with_a_unit_normal() {
    for shape in [shapes::circle(4), shapes::capsule(12, 3), shapes::cuboid(2, 2)] {
        let form = form(shape);
        let contact = form.at(Vec2::ZERO).penetration(form.at(Vec2::ZERO), 0.0).unwrap();
        assert!(contact.normal.is_normalized() && contact.depth >= 4.0, "{contact:?}");
    }
}

#[test]
fn capsules_in_line_meet_tip_to_tip() {
    let capsule = form(shapes::capsule(20, 4));
    assert!(!capsule.at(Vec2::ZERO).overlaps(capsule.at(vec2(0.0, 21.0))));
    let contact = capsule.at(Vec2::ZERO).penetration(capsule.at(vec2(0.0, 19.0)), 0.0).unwrap();
    assert_eq!((contact.normal, contact.depth), (Vec2::Y, 1.0));
}

#[test]
fn a_ray_does_not_slip_through_a_seam() {
    let tile = form(shapes::rectangle(16, 16));
    assert_eq!(tile.at(Vec2::ZERO).cast_ray(vec2(16.0, -10.0), vec2(0.0, 20.0)).unwrap().fraction, 0.5);

    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let joint = vec2(rng.f32(), rng.f32()) * 20.0;
        let roof = form(shapes::polyline([vec2(-50.0, 30.0), joint, vec2(70.0, 35.0)]));
        let origin = vec2(20.0 * rng.f32(), -90.0);
        assert!(roof.at(Vec2::ZERO).cast_ray(origin, (joint - origin) * 2.0).is_some(), "{origin} to {joint}");
    }
}

#[test]
fn a_ray_in_line_with_a_line_hits_only_when_it_reaches_it() {
    let line = form(shapes::line([10, 0], [20, 0]));
    assert!(line.at(Vec2::ZERO).cast_ray(Vec2::ZERO, vec2(5.0, 0.0)).is_none());
    assert_eq!(line.at(Vec2::ZERO).cast_ray(Vec2::ZERO, vec2(20.0, 0.0)).unwrap().fraction, 0.5);
}

#[test]
fn a_cast_that_slides_along_a_surface_or_leaves_it_misses() {
    let floor = form(shapes::rectangle(100, 10));
    for mover in [form(shapes::cuboid(4, 4)), form(shapes::circle(4))] {
        let cast = |travel| floor.at(Vec2::ZERO).cast(mover.at(vec2(50.0, -4.0)), travel);
        assert!(cast(vec2(20.0, 0.0)).is_none() && cast(vec2(0.0, -5.0)).is_none());
        let hit = cast(vec2(1.0, 1.0)).unwrap();
        assert_eq!((hit.fraction, hit.normal), (0.0, Vec2::NEG_Y));
    }
}

#[test]
fn shapes_of_no_size_meet_nothing() {
    let field = form(shapes::cuboid(50, 50));
    let flattened = Form::new(&shapes::circle(9), Vec2::ZERO, Mat2::from_diagonal(vec2(0.0, 1.0)));
    let empty =
        [shapes::rectangle(0, 9), shapes::circle(0), shapes::regular_polygon(5, 0), shapes::line([1, 1], [1, 1])];
    for nothing in empty.map(form).into_iter().chain([flattened]) {
        assert!(!field.at(Vec2::ZERO).overlaps(nothing.at(Vec2::ZERO)), "{nothing:?}");
    }
}

/// Skylines on a grid are full of repeated and collinear points.
#[test]
fn any_skyline_is_cut_into_parts_that_fill_it_exactly() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let heights: Vec<f32> = (0..rng.usize(1..12)).map(|_| rng.u8(1..4).into()).collect();
        let mut points = vec![vec2(heights.len() as f32, 0.0), Vec2::ZERO];
        points.extend(heights.iter().enumerate().flat_map(|(x, &y)| [vec2(x as f32, y), vec2(x as f32 + 1.0, y)]));
        let start = rng.usize(..points.len());
        points.rotate_left(start);
        points.push(points[0]);
        let polygon = shapes::polygon(&points);
        let mesh = triangulated(&polygon).unwrap();
        assert_eq!(contours(&mesh, 0.1).len(), 1);

        for form in [form(polygon), form(mesh)] {
            let area: f32 = form.parts().iter().map(|part| part.moments().area).sum();
            assert!((area - heights.iter().sum::<f32>()).abs() < 1e-3, "{points:?}");
            let probe = vec2(rng.u8(0..12).into(), rng.u8(0..4).into()) + vec2(0.3, 0.6);
            assert_eq!(form.at(Vec2::ZERO).contains(probe), hit::point_in_path(probe, &points));
        }
    }
}

//! The pure hit tests.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, vec2};
use oxel_geometry::hit::*;

const CORNER: [Vec2; 3] = [vec2(0.0, 0.0), vec2(10.0, 0.0), vec2(10.0, 10.0)];

#[test]
fn an_arc_is_hit_near_its_radius_and_inside_its_sweep() {
    let quarter = |point: [i32; 2]| arc_hit([100, 100], 50, 0, FRAC_PI_2, point, 6);
    assert!(quarter([135, 135]) && quarter([155, 101]));
    assert!(!quarter([157, 101]) && !quarter([135, 65]) && !quarter([100, 100]));
}

#[test]
fn an_arc_may_be_given_backwards_wrap_or_go_all_round() {
    assert!(arc_hit([0, 0], 50, FRAC_PI_2, 0, [35, 35], 6));
    assert!(arc_hit([0, 0], 50, TAU - 0.5, TAU + 0.5, [50, 5], 6) && arc_hit([0, 0], 50, -0.5, 0.5, [50, -5], 6));
    assert!(!arc_hit([0, 0], 50, -0.5, 0.5, [-50, 0], 6));
    assert!(arc_hit([0, 0], 50, 0, TAU, [0, -50], 6));
}

#[test]
fn circles_that_only_touch_miss() {
    assert!(circle_hit([0, 0], 3, [3, 4], 2.1) && !circle_hit([0, 0], 3, [3, 4], 2));
}

#[test]
fn distance_to_a_path_counts_the_closing_edge_only_when_closed() {
    assert_eq!(dist_to_path([4, 4], &CORNER, false), 4.0);
    assert_eq!(dist_to_path([4, 4], &CORNER, true), 0.0);
    assert_eq!(dist_to_path([-3, -4], &CORNER, false), 5.0);
    assert_eq!(dist_to_path([0, 0], &[], false), f32::INFINITY);
    assert_eq!(dist_to_path([0, 0], &[Vec2::ZERO], false), 0.0);
}

#[test]
fn containment_is_even_odd_in_either_winding() {
    let mut notched = [vec2(0.0, 0.0), vec2(10.0, 0.0), vec2(10.0, 10.0), vec2(5.0, 2.0), vec2(0.0, 10.0)];
    for _ in 0..2 {
        assert!(point_in_polygon([1, 5], &notched) && !point_in_polygon([5, 5], &notched));
        notched.reverse();
    }
    let pentagram: Vec<Vec2> = (0..6).map(|i| Vec2::from_angle(2.0 * TAU * i as f32 / 5.0) * 10.0).collect();
    assert!(point_in_path([7, 0], &pentagram) && !point_in_path([0, 0], &pentagram));
    assert!(!point_in_path([0, 0], &[]));
}

#[test]
fn a_sweep_reports_the_earliest_wall() {
    let walls = polyline_segments(&CORNER);
    assert_eq!(walls, [Segment { a: CORNER[0], b: CORNER[1] }, Segment { a: CORNER[1], b: CORNER[2] }]);
    let hit = sweep_vs_segments([12, 6], [4, -2], &walls).unwrap();
    assert_eq!((hit.index, hit.point, hit.t), (1, vec2(10.0, 4.0), 0.25));
    assert_eq!(sweep_vs_segments([0, 5], [5, 5], &walls), None);
    assert_eq!(polyline_segments(&CORNER[..1]), []);
}

#[test]
fn segments_cross_within_both_spans() {
    assert_eq!(segment_intersection([0, 0], [10, 10], [0, 10], [10, 0]), Some(vec2(5.0, 5.0)));
    assert_eq!(segment_intersection([0, 0], [4, 4], [0, 10], [10, 0]), None);
    assert_eq!(segment_intersection([0, 0], [10, 10], [0, 10], [4, 6]), None);
    assert_eq!(segment_intersection([0, 0], [10, 0], [5, 0], [15, 0]), None);
}

#[test]
fn a_surface_bounces_scrubs_and_settles() {
    let response = SurfaceResponse { restitution: 0.5, friction: 0.25, bounce_threshold: 20.0 };
    assert_eq!(resolve_surface([40, 100], [0, -1], response), vec2(30.0, -50.0));
    assert_eq!(resolve_surface([40, 20], [0, -1], response), vec2(30.0, 0.0));
    assert_eq!(resolve_surface([40, -5], [0, -1], response), vec2(40.0, -5.0));
    assert_eq!(resolve_surface([40, 100], [0, -1], SurfaceResponse::default()), vec2(40.0, 0.0));
}

#[test]
fn friction_never_reverses_and_ignores_the_step_size() {
    let slide = |velocity: Vec2, dt: f32| surface_friction(velocity, [0, -1], 2, dt, [0, 1]);
    let stepped = (0..100).fold(vec2(100.0, 7.0), |velocity, _| slide(velocity, 0.01));
    assert!(stepped.abs_diff_eq(slide(vec2(100.0, 7.0), 1.0), 1e-3));
    assert!(stepped.abs_diff_eq(vec2(13.534, 7.0), 1e-2));
    assert!(slide(vec2(100.0, 0.0), 1e6).x >= 0.0);
}

#[test]
fn friction_fades_with_the_slope() {
    let speed_left = |slope: f32| {
        let along = Vec2::from_angle(slope);
        surface_friction(along, -along.perp(), 1, 1, [0, 980]).length()
    };
    assert!((speed_left(PI / 3.0) - (-0.5f32).exp()).abs() < 1e-5);
    assert!((speed_left(FRAC_PI_2) - 1.0).abs() < 1e-5 && (speed_left(PI) - 1.0).abs() < 1e-5);
}

#[test]
fn vertices_are_scaled_turned_then_moved() {
    assert!(transform_verts(&CORNER, [100, 50], FRAC_PI_2, 2)[1].abs_diff_eq(vec2(100.0, 70.0), 1e-4));
}

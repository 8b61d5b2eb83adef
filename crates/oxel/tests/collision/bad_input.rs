//! Bad values are refused by name, and the scene stays whole.

use super::*;

fn bad_shapes() -> Vec<(Shape, &'static str)> {
    vec![
        (shapes::circle(-4), "radius is -4"),
        (shapes::rectangle(f32::NAN, 1), "width is NaN"),
        (shapes::cuboid(1, f32::INFINITY), "height is inf"),
        (shapes::regular_polygon(2, 5), "2 sides; give at least 3"),
        (shapes::regular_polygon(usize::MAX, 5), "give at most 4096"),
        (shapes::polygon([[0, 0], [1, 1]]), "2 points; give at least 3"),
        (shapes::polygon([[0, 0], [1, 1], [2, 2]]), "on one line"),
        (shapes::polygon([[0, 0], [10, 10], [10, 0], [0, 10]]), "crosses itself"),
        (shapes::capsule(10, 6), "give a length of at least 12"),
        (shapes::polyline([[0, 0]]), "give at least 2"),
        (shapes::line([0, 0], [f32::NAN, 0.0]), "point 1 is [NaN, 0]"),
        (shapes::trimesh([[0, 0], [1, 0], [0, 1]], [[0, 1, 3]]), "names vertex 3"),
    ]
}

#[track_caller]
fn assert_refused(element: Element, words: &[&str]) {
    let mut game = game();
    let objects = game.object_count();
    let message = game
        .try_mount(scene! { <transform id="boss"><collider shape={shapes::circle(1)} />{element}</transform> })
        .unwrap_err()
        .to_string();
    assert!(words.iter().chain(&["boss", "bad_input.rs:"]).all(|word| message.contains(word)), "{message}");
    assert_eq!((game.object_count(), game.node_count()), (objects, 0));
}

#[test]
fn a_bad_shape_fails_the_mount() {
    for (shape, words) in bad_shapes() {
        assert_refused(scene! { <collider shape={shape} /> }, &["<collider>", "`shape`", words]);
    }
}

#[test]
fn what_is_wrong_only_in_its_place_fails_the_mount() {
    let mesh = || shapes::trimesh([[0, 0], [1, 0], [0, 1]], [[0, 1, 2]]);
    assert_refused(
        scene! { <group scale={[1, 2]}><collider shape={shapes::capsule(9, 2)} /></group> },
        &["non-uniform scale [1, 2]"],
    );
    assert_refused(scene! { <collider shape={mesh()} /><rigid-body /> }, &["trimesh", "moving body"]);
    assert_refused(scene! { <rigid-body isKinematic><collider shape={mesh()} /></rigid-body> }, &["trimesh"]);
    assert_refused(
        scene! { <collider shape={shapes::circle(1)} layer={Layers::bit(32)} /> },
        &["`layer`", "layer 32", "0 to 31"],
    );
    assert_refused(scene! { <detector mask={Layers::WALL | Layers::bit(99)} /> }, &["`mask`", "layer 99"]);
    assert_refused(scene! { <collider /> }, &["`shape`", "there is none"]);
    assert_refused(scene! { <rigid-body mass={-1} /> }, &["`mass`", "-1"]);
    assert_refused(scene! { <collider shape={|| shapes::circle(-1)} /> }, &["radius is -1"]);
}

#[test]
fn a_bad_write_is_refused_and_contacts_stay() {
    for (shape, words) in bad_shapes() {
        let mut game = game();
        let (collider, _other) = (square(0, 0, 8), square(0, 0, 8));
        let log = Log::of(collider);
        game.step(1);
        collider.set_shape(shape);
        game.step(1);
        assert_eq!((log.take(), collider.size()), ("enter".into(), vec2(8.0, 8.0)));
        assert!(
            matches!(&game.warnings()[..], [only] if only.contains(words) && only.contains("set_shape")),
            "{:?}",
            game.warnings()
        );
    }
}

#[test]
fn a_body_with_a_trimesh_cannot_be_made_to_move() {
    let mut game = Headless::new(320, 180);
    let body: RigidBody = spawn(scene! {
        <rigid-body isStatic><rectangle size={[8, 8]} /><collider shape={shapes::sibling_trimesh()} /></rigid-body>
    });
    body.set_static(false);
    game.step(5);
    assert!(body.is_static() && body.position() == Vec2::ZERO && game.warnings()[0].contains("trimesh"));
}

#[test]
fn a_nan_force_is_refused_with_the_node_and_the_line() {
    let mut game = game();
    let crowd = (0..50).map(
        |index| scene! { <rigid-body position={[40 + index, 64]}><collider shape={shapes::circle(4)} /></rigid-body> },
    );
    let crowd: Group = spawn(scene! { <group>{crowd}</group> });
    let chaser: RigidBody = spawn(
        scene! { <rigid-body id="chaser" position={[64, 64]}><collider shape={shapes::circle(4)} /></rigid-body> },
    );
    let line = line!() + 1;
    use_update(move |_| chaser.apply_force((vec2(64.0, 64.0) - chaser.position()).normalize()));
    game.step(60);
    assert!(crowd.children().iter().chain([&*chaser]).all(|body| body.position().is_finite()));
    let words = ["chaser", "apply_force", "NaN", &format!("bad_input.rs:{line}:")];
    assert!(
        matches!(&game.warnings()[..], [only] if words.iter().all(|word| only.contains(word))),
        "{:?}",
        game.warnings()
    );
}

#[test]
fn a_bad_query_finds_nothing_and_says_why() {
    let game = game();
    square(0, 0, 8);
    assert_eq!(CollisionSystem::cast_ray([0.0, f32::NAN], [1, 0], &QueryFilter::all()), None);
    assert!(CollisionSystem::query_shape(&shapes::circle(-1), [0, 0], 0, &QueryFilter::all()).is_empty());
    assert!(matches!(&game.warnings()[..], [ray, shape] if ray.contains("NaN") && shape.contains("radius")));
}

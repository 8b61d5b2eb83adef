//! Faults that abuse has found, each in its smallest form.

use super::*;

#[test]
fn a_scene_that_fails_to_mount_gives_way_to_the_one_before() {
    let mut game = create_game(scene! {
        <Game width={8} height={8}>
            <Scene name="good" component={|| scene! { <group /> }} />
            <Scene name="bad" component={|| scene! { <group /><collider /> }} />
        </Game>
    })
    .unwrap()
    .headless();
    use_game().change_scene("bad");
    game.step(2);
    assert_eq!((use_game().scene().as_deref(), game.node_count()), (Some("good"), 1));
    assert!(matches!(&game.warnings()[..], [warning] if warning.contains("<collider>")), "{:?}", game.warnings());
}

#[test]
fn a_component_without_nodes_ends_with_its_conditional() {
    #[component]
    fn Ticker(ticks: Signal<u32>) -> Element {
        use_update(move |_| ticks.set(ticks.get() + 1));
        Element::default()
    }
    let (mut game, is_on, ticks) = (game(), use_signal(true), use_signal(0));
    game.mount(scene! { <group>{move || is_on.get().then(|| scene! { <Ticker ticks={ticks} /> })}</group> });
    game.step(2);
    is_on.set(false);
    game.step(2);
    assert_eq!(ticks.get(), 2);
}

#[test]
fn a_kinematic_body_arrives_however_far_it_is_moved_and_sweeps_only_the_last_step() {
    let (mut game, pusher) = (game(), use_rigid_body());
    let crates = [use_rigid_body(), use_rigid_body()];
    game.mount(scene! {
        <rigid-body ref={pusher} isKinematic><collider shape={shapes::cuboid(8, 8)} /></rigid-body>
        <rigid-body ref={crates[0]} position={[500, 0]} useGravity={false}>
            <collider shape={shapes::cuboid(4, 4)} />
        </rigid-body>
        <rigid-body ref={crates[1]} position={[4900, 0]} useGravity={false}>
            <collider shape={shapes::cuboid(4, 4)} />
        </rigid-body>
    });
    game.step(2);
    pusher.set_position((5000, 0));
    game.step(1);
    assert!(pusher.position().distance(vec2(5000.0, 0.0)) < 0.01, "{}", pusher.position());
    assert_eq!((pusher.velocity(), crates[0].position()), (vec2(60_000.0, 0.0), vec2(500.0, 0.0)));
    assert!(crates[1].position().x > 4990.0 && crates[1].velocity().x <= 60_001.0, "{}", crates[1].position());
}

#[test]
fn a_body_that_the_solver_cannot_hold_stays_finite_and_recovers() {
    let (mut game, body, rod) = (game(), use_rigid_body(), use_distance_joint());
    game.mount(scene! {
        <rigid-body ref={body} canRotate><collider shape={shapes::rectangle(8, 8)} /></rigid-body>
        <hinge-joint bodyA={body} />
        <distance-joint ref={rod} bodyA={body} anchorA={-1e9} />
    });
    game.step(10);
    assert!(body.rotation().is_finite() && body.velocity().is_finite(), "{}", body.velocity());
    rod.destroy();
    body.teleport((0, 0));
    body.set_velocity((0, 0));
    body.set_angular_velocity(90);
    game.step(10);
    assert!(body.position().length() < 1.0 && body.angular_velocity() != 0.0, "{}", body.position());
}

//! The same inputs give the same state, in any build. CI also runs this with `--release`.

use super::*;

/// Changes only with a deliberate change to the simulation.
const PINNED_HASH: u64 = 12_970_248_643_567_622_219;

fn busy_run(nudge: f32) -> u64 {
    let mut game = game();
    game.mount(scene! {
        <collider isStatic shape={shapes::polyline([[-150, -200], [-120, 100], [0, 120], [120, 100], [150, -200]])} />
    });
    let shapes = [
        shapes::circle(6),
        shapes::cuboid(7, 5),
        shapes::capsule(18, 4),
        shapes::regular_polygon(5, 8),
        shapes::polygon([[0, 0], [14, 0], [5, 5], [0, 14]]),
    ];
    let drop = |(index, shape): (i32, &Shape)| {
        let position = vec2(Random::range(-90..90) + nudge, -12.0 * index as f32);
        body(scene! {
            <rigid-body canRotate bounce={0.3} position={position} rotation={Random::range(0..360)}>
                <collider shape={shape.clone()} />
            </rigid-body>
        })
    };
    let bodies: Vec<RigidBody> = (0..60).zip(shapes.iter().cycle()).map(drop).collect();
    game.mount(scene! {
        <hinge-joint position={bodies[0].position()} bodyA={bodies[0]} motorSpeed={90} />
        <spring-joint bodyA={bodies[1]} bodyB={bodies[2]} />
    });
    let walker = body(
        scene! { <rigid-body isCharacter position={[0, 90]}><collider shape={shapes::capsule(20, 5)} /></rigid-body> },
    );
    use_update(move |_| walker.set_velocity((Input::axis(Key::A, Key::D) * 80.0, walker.velocity().y)));
    game.press(Key::D);
    game.step(100);
    bodies[7].destroy();
    game.release(Key::D);
    game.step(200);
    game.state_hash()
}

#[test]
fn the_same_inputs_give_the_same_hash() {
    assert_eq!([busy_run(0.0), busy_run(0.0)], [PINNED_HASH; 2]);
    assert_ne!(busy_run(0.001), PINNED_HASH);
}

#[test]
fn so_do_joints_that_break_areas_digging_and_paths() {
    let (mut game, nav) = (game(), use_nav_grid());
    let map = solid_map(&["#        #", "#        #", "#   ##   #", "#        #", "##########", "##########"]);
    let [cart, wheel, flag, load] =
        [[30, 30], [30, 45], [30, 18], [110, 20]].map(|[x, y]| tumbler(x, y, shapes::regular_polygon(7, 6)));
    game.mount(scene! {
        <wheel-joint bodyA={wheel} bodyB={cart} motorSpeed={300} />
        <weld-joint bodyA={flag} bodyB={cart} breakForce={1500} />
        <rope-joint bodyA={load} bodyB={cart} />
        <slider-joint bodyA={load} axis={[1, 2]} limits={[-9, 30]} />
        <detector position={[80, 50]} wind={[-200, -500]}><collider shape={shapes::circle(20)} /></detector>
        <nav-grid ref={nav} bounds={region(0, 0, 160, 96)} radius={4} />
    });
    let chaser = character(136, 8, shapes::circle(4));
    use_update(move |_| chaser.set_velocity(nav.direction(chaser.position(), cart.position()) * 50.0));
    for column in 1..9 {
        game.step(25);
        map.set_cell(column, 4, ' ');
    }
    assert_eq!(game.state_hash(), 7_482_966_535_956_614_245);
}

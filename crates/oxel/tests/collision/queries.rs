//! Rays and queries.

use super::*;

const ALL: &QueryFilter = &QueryFilter::all();

#[test]
fn queries_see_spawns_and_moves_of_the_same_frame() {
    let mut game = game();
    let (checked, parent) = (use_signal(false), spawn::<Transform>(scene! { <transform /> }));
    use_update(move |_| {
        let near: Collider =
            parent.spawn(scene! { <collider shape={shapes::cuboid(5, 5)} /> }).unwrap().cast().unwrap();
        let far = square(80, 0, 10);
        parent.set_position([50, 0]);
        assert_eq!(CollisionSystem::query_point([55, 5], ALL), [near]);
        assert_eq!(CollisionSystem::query_shape(&shapes::cuboid(1, 12), [65, 0], 90, ALL), [near, far]);
        assert!(CollisionSystem::query_shape(&shapes::cuboid(1, 12), [65, 0], 0, ALL).is_empty());
        let hits = CollisionSystem::cast_ray_all([0, 1], [200, 0], ALL);
        assert_eq!(
            hits.iter().map(|hit| (hit.collider, hit.distance.round())).collect::<Vec<_>>(),
            [(near, 45.0), (far, 75.0)]
        );
        assert_eq!(CollisionSystem::cast_ray([0, 1], [200, 0], ALL), Some(hits[0]));
        let hit = CollisionSystem::cast_shape(&shapes::circle(4), [80, -59], 0, [0, 100], ALL).unwrap();
        assert_eq!((hit.collider, hit.point, hit.normal, hit.distance), (far, vec2(80.0, -5.0), vec2(0.0, -1.0), 50.0));
        far.destroy();
        assert!(CollisionSystem::query_point([80, 0], ALL).is_empty());
        checked.set(true);
    });
    game.step(1);
    assert!(checked.get());
}

#[test]
fn every_query_takes_a_filter() {
    let _game = game();
    let [sensor, wall, owned] = [use_collider(), use_collider(), use_collider()];
    let body = use_rigid_body();
    spawn::<Node>(scene! {
        <collider ref={sensor} isSensor shape={shapes::circle(9)} />
        <collider ref={wall} group="wall" layer={Layers::WALL} shape={shapes::circle(8)} />
        <transform><collider ref={owned} shape={shapes::circle(7)} /><rigid-body ref={body} /></transform>
        <collider enabled={false} shape={shapes::circle(20)} />
    });
    let all = QueryFilter::all;
    let cases = [
        (all(), vec![sensor, wall, owned]),
        (all().groups(["wall"]), vec![wall]),
        (all().mask(Layers::DEFAULT), vec![sensor, owned]),
        (all().without_sensors().without(wall), vec![owned]),
        (all().without(body), vec![sensor, wall]),
    ];
    for (filter, expected) in cases {
        assert_eq!(CollisionSystem::query_point([0, 0], &filter), expected);
        assert_eq!(CollisionSystem::query_shape(&shapes::circle(1), [0, 0], 0, &filter), expected);
        assert!(
            CollisionSystem::cast_ray_all([-50, 0], [50, 0], &filter)
                .iter()
                .map(|hit| hit.collider)
                .eq(expected.clone())
        );
        assert_eq!(CollisionSystem::cast_ray([-50, 0], [50, 0], &filter).unwrap().collider, expected[0]);
        assert_eq!(
            CollisionSystem::cast_shape(&shapes::cuboid(1, 1), [-50, 0], 0, [50, 0], &filter).unwrap().collider,
            expected[0]
        );
    }
}

#[test]
fn a_ray_from_inside_hits_at_distance_0_whatever_the_shape() {
    let notched = shapes::polygon([[-20, -20], [20, -20], [20, 20], [0, 10], [-20, 20]]);
    for shape in [
        shapes::cuboid(20, 20),
        shapes::circle(20),
        shapes::regular_polygon(5, 20),
        shapes::capsule_half_height(5, 9),
        notched,
    ] {
        let mut game = game();
        let ray = use_ray_cast();
        game.mount(scene! { <collider shape={shape} /><ray-cast ref={ray} direction={[50, 0]} /> });
        game.step(1);
        assert_eq!(
            ray.hit().map(|hit| (hit.distance, hit.point, hit.normal)),
            Some((0.0, Vec2::ZERO, vec2(-1.0, 0.0)))
        );
        ray.set_direction([0, 0]);
        game.step(1);
        assert_eq!(ray.hit(), None, "a ray of no length misses");
    }
}

#[test]
fn a_ray_turns_and_scales_with_its_node_and_skips_its_own_body() {
    let mut game = game();
    let (ray, target) = (use_ray_cast(), square(10, 60, 10));
    game.mount(scene! {
        <transform position={[10, 0]} rotation={90} scale={2}>
            <collider shape={shapes::circle(5)} />
            <rigid-body />
            <raycast ref={ray} direction={[30, 0]} />
        </transform>
    });
    game.step(1);
    let hit = ray.hit().unwrap();
    assert!(hit.collider == target && hit.normal == vec2(0.0, -1.0) && (hit.distance - 55.0).abs() < 1e-3, "{hit:?}");
    assert!(hit.point.abs_diff_eq(vec2(10.0, 55.0), 1e-3));
    ray.set_mask(Layers::ENEMY);
    game.step(1);
    assert!(!ray.is_detecting());
}

#[test]
fn a_change_of_target_is_an_exit_then_an_enter() {
    let mut game = game();
    let (ray, heard) = (use_ray_cast(), use_signal(Vec::new()));
    let hear = move |what: &'static str| {
        move |other: Collider| heard.update(|heard| heard.push(format!("{what} {}", other.id().unwrap())))
    };
    game.mount(scene! {
        <ray-cast ref={ray} direction={[100, 0]} onColliderEnter={hear("enter")} onColliderExit={hear("exit")} />
        <collider id="far" position={[80, 0]} shape={shapes::circle(4)} />
    });
    game.step(2);
    let near: Collider = spawn(scene! { <collider id="near" position={[40, 0]} shape={shapes::circle(4)} /> });
    game.step(2);
    near.destroy();
    game.step(2);
    use_event(ray, ColliderEntered, |other| other.destroy());
    game.mount(scene! { <collider id="doomed" position={[9, 0]} shape={shapes::circle(4)} /> });
    game.step(1);
    assert_eq!(
        heard.get(),
        ["enter far", "exit far", "enter near", "exit near", "enter far", "exit far", "enter doomed", "exit doomed"]
    );
    assert_eq!((ray.get_collider(), game.warnings()), (None, vec![]));
}

#[test]
fn a_rays_target_is_the_owner_however_many_colliders_it_crosses() {
    let mut game = game();
    let tiles =
        (0..3).map(|index| scene! { <collider position={[10 * index, 20]} shape={shapes::rectangle(10, 10)} /> });
    let (bridge, log) = (spawn::<RigidBody>(scene! { <rigid-body isStatic>{tiles}</rigid-body> }), Log::new());
    let ray: RayCast = spawn(scene! {
        <ray-cast
            position={[-5, 0]}
            direction={[0, 50]}
            onTargetEnter={log.note("enter")}
            onTargetExit={log.note("exit")}
        />
    });
    for expected in [Some(*bridge), Some(*bridge), Some(*bridge), None] {
        ray.translate([10, 0]);
        game.step(1);
        assert_eq!(ray.get_target(), expected);
    }
    assert_eq!(log.take(), "enter, exit");
}

#[test]
fn a_ray_from_any_side_hits_polyline_ground_at_every_joint() {
    let heights = [300.0, 312.0, 292.0, 320.0, 304.0, 284.0, 309.0];
    for (start, position) in [(0.0, [0, 0]), (50_000.0, [0, 0]), (50_000.0, [-50_000, 0]), (0.0, [50_000, 700])] {
        let _game = game();
        let points: Vec<Vec2> = (0..=100).map(|index| vec2(start + index as f32 * 32.0, heights[index % 7])).collect();
        let ground: Collider =
            spawn(scene! { <collider isStatic position={position} shape={shapes::polyline(points.clone())} /> });
        for joint in points[1..100].iter().map(|&point| ground.to_global(point)) {
            for way in [vec2(0.0, 100.0), vec2(0.0, -100.0), vec2(37.0, 90.0), vec2(-51.0, -83.0)] {
                let hit = CollisionSystem::cast_ray(joint - way, 2.0 * way, ALL);
                let is_right = hit.is_some_and(|hit| hit.point.distance(joint) < 0.05 && hit.normal.dot(way) < 0.0);
                assert!(is_right, "at {joint} along {way}: {hit:?}");
            }
        }
    }
}

#[test]
fn a_ray_that_passes_just_beyond_the_end_of_a_line_misses() {
    let _game = game();
    spawn::<Collider>(scene! { <collider isStatic shape={shapes::polyline([[3000, 0], [3032, 12]])} /> });
    let hits = [3031.99, 3032.0, 3032.01].map(|x| CollisionSystem::cast_ray([x, -100.0], [0, 200], ALL).is_some());
    assert_eq!(hits, [true, true, false]);
}

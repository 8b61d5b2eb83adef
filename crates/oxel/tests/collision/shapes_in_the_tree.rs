//! Where each shape lies, and how it follows its node.

use super::*;

fn holds(point: impl oxel::IntoVec2) -> bool {
    !CollisionSystem::query_point(point, &QueryFilter::all()).is_empty()
}

#[test]
fn each_shape_has_its_anchor() {
    let cases = [
        (shapes::rectangle(20, 10), [19.0, 9.0], [-1.0, 1.0]),
        (shapes::rectangle(20, 10).centered(), [-9.0, -4.0], [11.0, 0.0]),
        (shapes::cuboid(10, 5), [-9.0, 4.0], [0.0, 6.0]),
        (shapes::ball(10), [-7.0, 7.0], [7.2, 7.2]),
        (shapes::capsule(30, 5), [5.0, 29.5], [0.5, 0.5]),
        (shapes::horizontal_capsule(30, 5), [29.5, 5.0], [5.0, 11.0]),
        (shapes::capsule_half_height(10, 5), [0.0, -14.5], [0.0, 15.5]),
        (shapes::regular_polygon(3, 10), [9.5, 0.0], [-5.5, 0.0]),
        (shapes::polygon([[0, 0], [0, 20], [5, 5], [20, 0]]), [1.0, 15.0], [8.0, 8.0]),
        (shapes::line([0, 0], [10, 10]), [5.0, 5.0], [5.0, 6.0]),
        (shapes::polyline([[0, 0], [10, 0], [10, 10]]), [10.0, 5.0], [8.0, 2.0]),
        (shapes::trimesh([[0, 0], [10, 0], [0, 10]], [[0, 2, 1]]), [2.0, 2.0], [6.0, 6.0]),
    ];
    for (shape, inside, outside) in cases {
        let mut game = game();
        game.mount(scene! { <collider shape={shape.clone()} /> });
        assert!(holds(inside) && !holds(outside), "{shape:?}");
    }
}

#[test]
fn shape_and_offset_follow_the_composed_transform() {
    let mut game = game();
    game.mount(scene! {
        <transform position={[100, 0]} rotation={90}>
            <transform scale={[-2, 3]}>
                <collider position={[1, 0]} offset={[10, 0]} shape={shapes::rectangle(4, 2)} />
            </transform>
        </transform>
    });
    assert!(holds([99.9, -22.1]) && holds([94.1, -29.9]));
    assert!(!holds([100.1, -25.0]) && !holds([93.9, -25.0]) && !holds([97.0, -21.9]) && !holds([97.0, -30.1]));
}

#[test]
fn flipping_a_standing_player_every_step_breaks_nothing() {
    let mut game = Headless::new(320, 180);
    let (player, body, sword) = (use_transform(), use_rigid_body(), use_collider());
    game.mount(scene! {
        <collider isStatic position={[-100, 8]} shape={shapes::rectangle(200, 10)} />
        <transform ref={player}>
            <collider shape={shapes::cuboid(4, 8)} />
            <rigid-body ref={body} />
            <collider ref={sword} isSensor position={[20, 0]} shape={shapes::circle(2)} />
        </transform>
    });
    for _ in 0..60 {
        player.set_scale([1, 1]);
        player.set_scale([-1, 1]);
        game.step(1);
        assert!(body.is_grounded() && player.position().length() < 0.25);
    }
    assert_eq!(CollisionSystem::query_point([-20, 0], &QueryFilter::all()), [sword]);
    assert_eq!((player.scale(), player.rotation(), holds([20, 0])), (vec2(-1.0, 1.0), 0.0, false));
}

#[test]
fn a_round_shape_that_is_squashed_at_run_time_takes_the_larger_scale() {
    let game = game();
    spawn::<Collider>(scene! { <collider shape={shapes::circle(10)} /> }).set_scale([0.5, 2.0]);
    assert!(holds([19, 0]) && !holds([21, 0]) && game.warnings().is_empty());
}

#[test]
fn a_collider_without_a_shape_follows_its_sibling_geometry() {
    let mut game = game();
    let (drawn, plain, mesh) = (use_geometry(), use_collider(), use_collider());
    game.mount(scene! {
        <group>
            <collider ref={plain} />
            <rectangle ref={drawn} size={[20, 10]} />
            <collider ref={mesh} shape={shapes::sibling_trimesh()} />
        </group>
    });
    assert_eq!((plain.shape(), mesh.size()), (shapes::rectangle(20, 10), vec2(20.0, 10.0)));
    assert!(matches!(mesh.shape().kind(), ShapeKind::Trimesh { triangles, .. } if triangles.len() == 2));

    drawn.set_shape(shapes::circle(30));
    drawn.destroy();
    game.step(2);
    plain.set_offset([1, 0]);
    assert_eq!(CollisionSystem::query_point([-28, 0], &QueryFilter::all()), [plain, mesh]);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_collider_without_a_shape_lies_where_its_sibling_is_drawn() {
    let mut game = game();
    let (holder, drawn, plain, mesh) = (use_transform(), use_geometry(), use_collider(), use_collider());
    game.mount(scene! {
        <transform ref={holder} position={[100, 0]}>
            <collider ref={plain} />
            <rectangle ref={drawn} size={[20, 10]} position={[50, 50]} rotation={90} scale={2} />
            <collider ref={mesh} shape={shapes::sibling_trimesh()} />
        </transform>
    });
    let changes: [&dyn Fn(); 7] = [
        &|| {},
        &|| drawn.set_position([0, 200]),
        &|| drawn.set_rotation(180),
        &|| drawn.set_scale(-3),
        &|| drawn.teleport([300, 300]),
        &|| holder.set_rotation(30),
        &|| drawn.set_size([40, 10]),
    ];
    let at = |point: Vec2| CollisionSystem::query_point(point, &QueryFilter::all());
    for (index, change) in changes.into_iter().enumerate() {
        change();
        assert_eq!(at(drawn.to_global(drawn.size() - 1.0)), [plain, mesh], "{index}");
        assert!(!holds(drawn.to_global(drawn.size() + 1.0)) && !holds(holder.to_global([1, 1])), "{index}");
        game.step(1);
    }
    let inside = drawn.to_global([1, 2]);
    drawn.destroy();
    game.step(2);
    plain.set_sensor(true);
    assert_eq!(at(inside), [plain, mesh]);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_collider_that_was_given_a_place_takes_only_its_siblings_shape() {
    let in_markup = [
        || scene! { <collider position={[0, 0]} /> },
        || scene! { <collider position={|| [0, 0]} /> },
        || scene! { <collider rotation={0} /> },
        || scene! { <collider scale={1} /> },
        || scene! { <collider offset={[0, 0]} /> },
        || scene! { <collider offset={[2, 2]} /> },
    ];
    let later: [fn(Collider); 8] = [
        |collider| collider.set_position([0, 0]),
        |collider| collider.translate([2, 2]),
        |collider| collider.teleport([0, 0]),
        |collider| collider.set_global_position([0, 0]),
        |collider| collider.rotate(1),
        |collider| collider.set_scale(1),
        |collider| collider.set_offset([0, 0]),
        |collider| collider.set_shape(shapes::rectangle(10, 10)),
    ];
    let check = |index: usize, collider: Element, change: fn(Collider)| {
        let mut game = game();
        let (holder, drawn) = (use_transform(), use_geometry());
        game.mount(scene! {
            <transform ref={holder}><rectangle ref={drawn} size={10} position={[50, 50]} />{collider}</transform>
        });
        change(holder.children()[1].cast().unwrap());
        assert!(holds([5, 5]) && !holds([55, 55]), "{index}");
        drawn.set_position([80, 80]);
        drawn.set_size(12);
        assert!(holds([5, 5]) && !holds([85, 85]), "{index}");
    };
    in_markup.into_iter().enumerate().for_each(|(index, collider)| check(index, collider(), |_| {}));
    later.into_iter().enumerate().for_each(|(index, change)| check(index, scene! { <collider /> }, change));
}

#[test]
fn a_body_whose_picture_is_off_its_origin_lands_on_the_floor_that_is_drawn() {
    let mut game = Headless::new(320, 180);
    let (body, floor) = (use_node::<RigidBody>(), use_signal(100));
    game.mount(scene! {
        <group><rectangle size={[320, 20]} position={move || [0, floor.get()]} /><collider isStatic /></group>
        <rigid-body ref={body} position={[50, 20]}>
            <rectangle size={[10, 30]} position={[-5, -30]} />
            <collider />
        </rigid-body>
    });
    for height in [100, 150] {
        floor.set(height);
        game.step(120);
        assert!(body.position().distance(vec2(50.0, height as f32)) < 0.2, "{}", body.position());
    }
}

#[test]
fn a_collider_keeps_the_last_move_of_a_picture_that_is_then_given_another_parent() {
    let (mut game, picture, other) = (game(), use_geometry(), use_group());
    game.mount(scene! { <transform><rectangle ref={picture} size={4} /><collider /></transform><group ref={other} /> });
    game.step(2);
    picture.set_position([100, 0]);
    picture.set_parent(other);
    assert!(holds([102, 2]) && !holds([2, 2]));
}

#[test]
fn a_collider_follows_a_picture_that_a_body_moves() {
    let mut game = game();
    game.mount(scene! {
        <transform>
            <rectangle size={10}><rigid-body isKinematic velocity={[600, 0]} /></rectangle>
            <collider />
        </transform>
    });
    game.step(10);
    assert!(holds([105, 5]) && !holds([5, 5]));
}

#[test]
fn a_write_that_changes_no_pose_wakes_no_body() {
    let (mut game, collider, body) = (game(), use_collider(), use_rigid_body());
    game.mount(scene! {
        <rigid-body ref={body}><collider ref={collider} shape={shapes::rectangle(8, 8)} /></rigid-body>
        <collider isStatic position={[-20, 10]} shape={shapes::rectangle(60, 10)} />
    });
    game.step(120);
    collider.set_scale(1.0);
    game.step(1);
    assert!(body.is_asleep());
}

//! The families of events, and their guarantees.

use super::*;

struct Cargo(u32);

impl Script for Cargo {}

#[test]
fn trigger_events_follow_the_collider_events_on_both_sides() {
    let mut game = game();
    let log = Log::new();
    square(900, 0, 1);
    game.mount(scene! {
        <collider
            isTrigger
            shape={shapes::circle(8)}
            onCollisionEnter={log.note("a enter")}
            onCollisionStay={log.note("a stay")}
            onCollisionExit={log.note("a exit")}
            onTriggerEnter={log.note("a trigger")}
            onTriggerStay={log.note("a in")}
            onTriggerExit={log.note("a out")}
        />
    });
    let b: Collider = spawn(scene! {
        <collider
            shape={shapes::circle(8)}
            onColliderEnter={log.note("b enter")}
            onCollide={log.note("b stay")}
            onColliderExit={log.note("b exit")}
            onTriggerEnter={log.note("b trigger")}
            onTriggerStay={log.note("b in")}
            onTriggerExit={log.note("b out")}
        />
    });
    game.step(1);
    assert_eq!(log.take(), "a enter, b enter, a stay, b stay, a trigger, b trigger, a in, b in");
    game.step(1);
    assert_eq!(log.take(), "a stay, b stay, a in, b in");
    b.set_position([16, 0]);
    game.step(2);
    assert_eq!(log.take(), "a exit, b exit, a out, b out");
}

#[test]
fn solid_pairs_have_no_trigger_events() {
    let mut game = game();
    let (log, a) = (Log::new(), square(0, 0, 8));
    square(0, 0, 8);
    use_event(a, TriggerEntered, log.note("trigger"));
    game.step(1);
    use_event(a, Collided, log.note("stay"));
    game.step(2);
    assert_eq!(log.take(), "stay, stay", "a listener that comes late hears too");
}

#[test]
fn destroying_gives_one_exit_in_which_the_dead_can_still_be_read() {
    for dies_on_enter in [false, true] {
        let mut game = game();
        let (zone, seen) = (square(0, 0, 64), use_signal(Vec::new()));
        let log = Log::of(zone);
        use_event(zone, ColliderExited, move |other| {
            let cargo = other.find_script::<Cargo>().unwrap().with(|cargo| cargo.0);
            seen.update(|seen| seen.push((other.is_alive(), other.id(), other.groups(), cargo)));
        });
        let holder: Transform = spawn(scene! {
            <transform script={Cargo(7)}><collider id="crate" group="crates" shape={shapes::cuboid(8, 8)} /></transform>
        });
        if dies_on_enter {
            use_event(zone, ColliderEntered, move |_| holder.destroy());
        }
        game.step(10);
        holder.destroy();
        game.step(3);
        assert_eq!(log.take(), "enter, exit");
        assert_eq!(seen.get(), [(false, Some("crate".into()), vec!["crates".to_owned()], 7)]);
        assert_eq!(game.warnings(), [""; 0]);
    }
}

#[test]
fn every_way_of_switching_off_gives_one_exit_and_a_new_enter_after() {
    let switches: [fn(Collider, bool); 5] = [
        |zone, is_on| zone.set_enabled(is_on),
        |zone, is_on| zone.set_active(is_on),
        |zone, is_on| zone.parent().unwrap().set_active(is_on),
        |zone, is_on| zone.set_mask(if is_on { Layers::ALL } else { Layers::NONE }),
        |zone, is_on| zone.set_scale(u8::from(is_on)),
    ];
    for switch in switches {
        let mut game = game();
        let (zone, player) = (use_collider(), square(0, 0, 16));
        game.mount(scene! { <transform><collider ref={zone} isSensor shape={shapes::circle(32)} /></transform> });
        let logs = [Log::of(zone), Log::of(player)];
        game.step(10);
        use_event(player, Collided, logs[1].note("stay"));

        switch(zone, false);
        game.step(10);
        assert_eq!(logs.map(Log::take), ["enter, exit"; 2]);
        assert!(zone.overlaps().is_empty() && player.overlaps().is_empty() && !player.is_colliding());

        switch(zone, true);
        game.step(1);
        assert_eq!(logs.map(Log::take), ["enter", "enter, stay"]);
        assert_eq!((player.overlaps(), game.warnings()), (vec![zone], vec![]));
    }
}

#[test]
fn a_walk_over_ten_shapes_of_one_body_is_one_enter_and_one_exit() {
    // The narrow walker leaves one shape in the same frame in which it enters the next.
    for width in [16.0, 0.5] {
        let mut game = game();
        let shapes =
            (0..10).map(|index| scene! { <collider position={[16 * index, 0]} shape={shapes::rectangle(16, 16)} /> });
        let (log, stays) = (Log::new(), use_signal(0));
        let bridge: RigidBody = spawn(scene! {
            <rigid-body isStatic onDetectorEnter={log.note("bridge enter")} onDetectorExit={log.note("bridge exit")}>
                {shapes}
            </rigid-body>
        });
        let walker: Detector = spawn(scene! {
            <detector
                position={[-21, 4]}
                onBodyEnter={log.note("enter")}
                onBodyExit={log.note("exit")}
                onBodyInside={move |_| stays.update(|stays| *stays += 1)}
            >
                <collider shape={shapes::rectangle(width, 8)} />
            </detector>
        });
        use_update(move |delta| walker.translate((120.0 * delta, 0)));
        game.step(40);
        assert!(walker.is_detecting() && walker.bodies() == [bridge] && walker.detectors().is_empty());
        stays.set(0);
        game.step(10);
        assert_eq!(stays.get(), 10);
        game.step(70);
        assert_eq!(log.take(), "bridge enter, enter, bridge exit, exit");
    }
}

#[test]
fn a_new_shape_keeps_the_filter_and_the_contacts() {
    let mut game = game();
    let zone: Collider = spawn(
        scene! { <collider isSensor shape={shapes::cuboid(32, 32)} collidesWith="guest" mask={Layers::PLAYER} /> },
    );
    game.mount(scene! {
        <collider group="guest" layer={Layers::PLAYER} shape={shapes::circle(4)} />
        <collider shape={shapes::circle(4)} />
    });
    let log = Log::of(zone);
    game.step(1);
    for shape in [shapes::cuboid(40, 40), shapes::circle(9), shapes::regular_polygon(3, 9)] {
        zone.set_shape(shape);
        game.step(1);
    }
    assert_eq!((log.take(), zone.mask()), ("enter".into(), Layers::PLAYER));
}

#[test]
fn a_blast_that_is_switched_on_or_spawned_is_seen_at_once() {
    for is_spawned in [false, true] {
        let mut game = game();
        let (enemy, blast) = (square(110, 100, 8), use_collider());
        let log = Log::of(blast);
        let mut markup = Some(scene! {
            <collider ref={blast} isSensor enabled={is_spawned} position={[100, 100]} shape={shapes::circle(40)} />
        });
        if !is_spawned {
            game.mount(markup.take().unwrap());
        }
        game.step(5);

        markup.into_iter().for_each(|markup| _ = game.mount(markup));
        blast.set_enabled(true);
        assert_eq!(blast.overlaps(), [enemy]);
        game.step(1);
        assert_eq!(log.take(), "enter");
        blast.set_enabled(false);
        game.step(1);
        assert_eq!(log.take(), "exit");
    }
}

#[test]
fn two_bullets_on_one_enemy_make_three_coins_not_six() {
    let mut game = game();
    let (enemy, coins) = (square(0, 0, 16), spawn::<Group>(scene! { <group /> }));
    let bullets = [square(-6, 0, 2), square(6, 0, 2)].map(Log::of);
    use_event(enemy, ColliderEntered, move |_| {
        enemy.set_enabled(false);
        enemy.destroy();
        coins.spawn(
            (0..3)
                .map(|index| scene! { <collider position={[100 * index, 50]} shape={shapes::circle(2)} /> })
                .collect(),
        );
    });
    game.step(3);
    assert_eq!((coins.children().len(), bullets.map(Log::take)), (3, ["enter, exit".into(), String::new()]));
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_bullet_that_destroys_itself_hits_one_enemy_which_hears_of_it() {
    let mut game = game();
    let bullet = square(0, 0, 4);
    let enemies = [square(-5, 0, 8), square(5, 0, 8)].map(Log::of);
    use_event(bullet, ColliderEntered, move |_| bullet.destroy());
    game.step(2);
    assert_eq!(enemies.map(Log::take), ["enter, exit", ""]);
}

#[test]
fn a_swept_sensor_meets_what_it_passes_nearest_first_and_pushes_nothing() {
    for (is_swept, teleports, heard) in [(true, false, "near, far"), (false, false, ""), (true, true, "")] {
        let mut game = game();
        let order = Log::new();
        game.mount(scene! {
            <collider position={[110, 0]} shape={shapes::cuboid(1, 8)} onColliderEnter={order.note("far")} />
        });
        let near = use_collider();
        let enemy: RigidBody = spawn(scene! {
            <rigid-body position={[98, 0]}>
                <collider ref={near} shape={shapes::cuboid(8, 8)} onColliderEnter={order.note("near")} />
            </rigid-body>
        });
        let bullet: Collider = spawn(scene! { <collider isSensor swept={is_swept} shape={shapes::cuboid(2, 2)} /> });
        let log = Log::of(near);
        use_update(move |delta| {
            // It stops just past them, so the exit cannot come from its moving on.
            let next = (bullet.position() + vec2(2400.0 * delta, 0.0)).min(vec2(120.0, 0.0));
            if teleports { bullet.teleport(next) } else { bullet.set_position(next) }
        });
        game.step(6);
        assert_eq!(
            (order.take(), log.take().as_str()),
            (heard.into(), if heard.is_empty() { "" } else { "enter, exit" })
        );
        assert_eq!(enemy.position(), vec2(98.0, 0.0));
    }
}

#[test]
fn contacts_carry_point_normal_and_depth() {
    let mut game = game();
    let (ground, ball) =
        (square(0, 10, 20), spawn::<Collider>(scene! { <collider position={[3, -2]} shape={shapes::circle(4)} /> }));
    game.step(1);
    let contact = ball.contact_with(ground).unwrap();
    assert_eq!((contact.point, contact.normal, contact.depth), (vec2(3.0, 1.0), vec2(0.0, -1.0), 2.0));
    assert_eq!(Narrowphase::contact(ball, ground), Some(contact));
    let [listed] = CollisionSystem::active_contacts()[..] else { panic!("not one contact") };
    assert_eq!((listed.collider, listed.other, listed.normal), (ground, ball, vec2(0.0, 1.0)));
}

#[test]
fn a_huge_moving_sensor_finds_the_right_overlaps() {
    let mut game = game();
    let huge: Collider = spawn(scene! { <collider isSensor shape={shapes::rectangle(1_000_000, 1_000_000)} /> });
    let logs =
        [square(10, 500, 4), square(500_000, 999_000, 4), square(1_000_050, 10, 4), square(-50, 10, 4)].map(Log::of);
    use_update(move |_| huge.translate([1, 0]));
    game.step(100);
    assert_eq!(logs.map(Log::take), ["enter, exit", "enter", "enter", ""]);
}

//! When hooks run, and who owns them.

use super::*;

#[test]
fn a_frame_runs_updates_effects_collision_physics_and_late_effects() {
    let (mut game, log) = (game(), Log::default());
    let body = use_rigid_body();
    let [early, late] = [log.clone(), log.clone()];
    use_post_physics_effect(move || late.push(format!("late {}", body.velocity().y.round())));
    use_effect(move || early.push(format!("effect {}", body.velocity().y)));
    game.mount(scene! {
        <collider shape={shapes::circle(1)} onColliderEnter={log.note("collision")} />
        <rigid-body ref={body} onUpdate={log.note("update")}><collider shape={shapes::circle(1)} /></rigid-body>
    });
    game.step(1);
    assert_eq!(log.take(), "update, effect 0, collision, late 16");
}

#[test]
fn hooks_end_with_the_last_root_of_their_component() {
    #[component]
    fn Pair(log: Log, outside: Node) -> Element {
        let (first, cleanup) = (use_group(), log.note("cleanup"));
        use_update(log.note("update"));
        use_event(outside, Updated, log.note("heard"));
        use_mount(move || {
            log.push(first.is_alive());
            move || cleanup(())
        });
        scene! { <group ref={first} /><group /> }
    }
    let (mut game, log) = (game(), Log::default());
    let parent = game.mount(scene! { <group /> }).unwrap();
    let objects = game.object_count();
    parent.spawn(scene! { <Pair log={log.clone()} outside={parent} /> });
    for expected in ["true, heard, update", "cleanup"] {
        parent.children()[0].destroy();
        game.step(1);
        assert_eq!(log.take(), expected);
    }
    assert_eq!(game.object_count(), objects);
}

#[test]
fn a_component_without_nodes_lives_as_long_as_its_parent() {
    #[component]
    fn Rule(log: Log) -> Element {
        use_update(log.note("update"));
        scene! {}
    }
    let (mut game, log) = (game(), Log::default());
    let parent = game.mount(scene! { <group><Rule log={log.clone()} /></group> }).unwrap();
    game.step(1);
    parent.destroy();
    game.step(1);
    assert_eq!(log.take(), "update");
}

#[test]
fn hooks_in_a_callback_go_with_what_it_spawns() {
    #[component]
    fn Gun(flights: Signal<u32>) -> Element {
        use_update(move |_| {
            let (bullet, age) = (use_transform(), use_signal(0));
            use_update(move |_| {
                age.update(|age| *age += 1);
                if age.get() == 5 {
                    flights.update(|flights| *flights += 1);
                    bullet.destroy();
                }
            });
            use_game().spawn(scene! { <transform ref={bullet} /> });
        });
        scene! { <group /> }
    }
    let (mut game, flights) = (game(), use_signal(0));
    let objects = game.object_count();
    let gun = game.mount(scene! { <Gun flights={flights} /> }).unwrap();
    game.step(100);
    let steady = game.object_count();
    game.step(100);
    assert_eq!(game.object_count(), steady);

    gun.destroy();
    game.step(10);
    assert_eq!((flights.get(), game.object_count()), (200, objects), "bullets outlive the gun, and no more");
}

#[test]
fn getters_are_reactive_each_on_its_own() {
    let (mut game, log) = (game(), Log::default());
    let (parent, body) = (use_transform(), use_rigid_body());
    let grounded = log.clone();
    use_effect(move || grounded.push(body.is_grounded()));
    let shadow = use_transform();
    game.mount(scene! {
        <collider isStatic position={[-50, 60]} shape={shapes::rectangle(100, 9)} />
        <transform ref={parent}><rigid-body ref={body}><collider shape={shapes::circle(4)} /></rigid-body></transform>
        <transform ref={shadow} position={move || body.global_position()} />
    });
    parent.set_position([7, 0]);
    assert_eq!(shadow.position(), vec2(7.0, 0.0));
    assert!(!game.step_until(60, || shadow.position() != body.global_position()));
    assert_eq!(log.take(), "false, true");
}

#[test]
fn pause_modes_and_time_scales_decide_each_delta() {
    let mut game = game();
    let times = use_signal([0.0f32; 5]);
    let count = move |index: usize| move |delta: f32| times.update(|times| times[index] += 60.0 * delta);
    let body = use_rigid_body();
    game.mount(scene! {
        <rigid-body ref={body} onUpdate={count(0)} />
        <group gameMode={GameMode::Paused} onUpdate={count(1)} />
        <group gameMode={GameMode::Always} deltaIncrease={2}><group deltaIncrease={3} onUpdate={count(2)} /></group>
        <group gameMode={GameMode::Never} onUpdate={count(3)}>
            <group gameMode={GameMode::Playing} onUpdate={count(4)} />
        </group>
    });
    use_game().set_time_scale(0.5);
    game.step(2);
    use_game().pause();
    game.step(4);
    assert_eq!(times.get().map(f32::round), [1.0, 2.0, 18.0, 0.0, 1.0]);
    assert!((body.velocity().y - 980.0 / 60.0).abs() < 0.01);
}

#[test]
fn use_press_hears_each_press_once_while_its_component_runs() {
    #[component]
    fn Listener(log: Log) -> Element {
        use_press(Key::X, move || log.push("x"));
        scene! { <group /> }
    }
    let (mut game, log) = (game(), Log::default());
    let listener = game.mount(scene! { <Listener log={log.clone()} /> }).unwrap();
    let mut hold = |key| {
        game.press(key);
        game.step(3);
        game.release(key);
        game.step(1);
        log.take()
    };

    assert_eq!([hold(Key::X), hold(Key::Y), hold(Key::X)], ["x", "", "x"]);
    use_game().pause();
    assert_eq!(hold(Key::X), "");
    use_game().resume();
    listener.destroy();
    assert_eq!(hold(Key::X), "");
}

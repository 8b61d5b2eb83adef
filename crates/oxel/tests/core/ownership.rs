//! Who owns a hook, whose pause it follows, and how long a value can be read.

use super::*;

#[test]
fn a_shot_may_read_its_prop_after_the_turret_that_fired_it_is_destroyed() {
    #[component]
    fn Shot(speed: Prop<f32>) -> Element {
        let shot = use_transform();
        use_update(move |delta| shot.translate((speed.get() * delta, 0)));
        scene! { <transform ref={shot} /> }
    }
    #[component]
    fn Turret() -> Element {
        let power = use_signal(60.0);
        use_press(Key::X, move || _ = use_game().spawn(scene! { <Shot speed={power} /> }));
        scene! { <group /> }
    }
    let mut game = game();
    let turret = game.mount(scene! { <Turret /> }).unwrap();
    game.tap(Key::X);
    game.step(2);
    turret.destroy();
    game.step(5);
}

#[test]
fn a_wait_may_read_a_signal_that_was_made_beside_it() {
    // The manual's gun, with a fuse that burns on after the grenade has hit.
    #[component]
    fn Gun() -> Element {
        let gun = use_transform();
        use_press(Key::X, move || {
            let (grenade, has_hit) = (use_collider(), use_signal(false));
            use_event(grenade, ColliderEntered, move |_| {
                has_hit.set(true);
                grenade.destroy();
            });
            wait(0.5).on_complete(move || {
                if !has_hit.get() {
                    grenade.destroy()
                }
            });
            gun.spawn(scene! { <collider ref={grenade} shape={shapes::circle(2)} /> });
        });
        scene! { <transform ref={gun} /> }
    }
    let mut game = game();
    game.mount(scene! { <Gun /><collider shape={shapes::circle(8)} /> });
    game.tap(Key::X);
    game.step(60);
}

#[test]
fn a_hook_that_a_handler_starts_does_not_end_with_an_unrelated_spark() {
    fn poisoned_frames(has_spark: bool) -> u32 {
        let mut game = game();
        let frames = use_signal(0);
        use_press(Key::X, move || {
            use_update(move |_| frames.update(|frames| *frames += 1));
            if has_spark {
                let spark = use_game().spawn(scene! { <rectangle size={2} /> }).unwrap();
                wait(0.1).on_complete(move || spark.destroy());
            }
        });
        game.tap(Key::X);
        game.step(60);
        frames.get()
    }
    assert_eq!(poisoned_frames(true), poisoned_frames(false));
}

#[test]
fn asking_a_hook_in_each_frame_does_not_leak() {
    #[component]
    fn Player() -> Element {
        use_update(|_| _ = use_action(Key::Space).get());
        scene! { <group /> }
    }
    let mut game = game();
    game.mount(scene! { <Player /> });
    game.step(10);
    let before = game.object_count();
    game.step(600);
    assert_eq!(game.object_count(), before);
}

#[test]
fn a_knock_back_outlasts_an_effect_that_has_a_ref_of_its_own() {
    let (mut game, foe) = (game(), use_transform());
    game.mount(scene! { <transform ref={foe} /> });
    use_press(Key::X, move || {
        let mut steps = 0..60;
        use_update(move |_| {
            if steps.next().is_some() {
                foe.translate([1, 0])
            }
        });
        let effect = use_timer();
        foe.spawn(scene! { <timer ref={effect} duration={0.1} autoPlay onTimeout={move || effect.destroy()} /> });
    });
    game.tap(Key::X);
    game.step(90);
    assert_eq!(foe.position().x, 60.0);
}

#[test]
fn a_contexts_default_is_made_once_in_a_game() {
    const HEALTH: Context<Signal<i32>> = create_context(|| use_signal(3));
    let hurt = || {
        use_context(HEALTH).set(1);
        scene! { <group /> }
    };
    let show = || scene! { <text id="health" text={use_context(HEALTH)} /> };
    let scenes = scene! {
        <Game width={8} height={8}><Scene name="a" component={hurt} /><Scene name="b" component={show} /></Game>
    };
    let mut game = create_game(scenes).unwrap().headless();
    use_game().change_scene("b");
    game.step(2);
    assert_eq!(use_game().child::<Text>("health").unwrap().text(), "1");
}

#[test]
fn the_order_of_a_components_roots_does_not_decide_whether_it_runs_in_a_pause() {
    #[component]
    fn Menu(is_swapped: bool, presses: Signal<i32>) -> Element {
        use_press(Key::Escape, move || presses.update(|presses| *presses += 1));
        let (view, group) = (scene! { <view gameMode={GameMode::Always} /> }, scene! { <group /> });
        if is_swapped {
            scene! { {group}{view} }
        } else {
            scene! { {view}{group} }
        }
    }
    let mut game = game();
    let presses = [use_signal(0), use_signal(0)];
    game.mount(scene! { <Menu isSwapped={false} presses={presses[0]} /><Menu isSwapped presses={presses[1]} /> });
    use_game().pause();
    game.tap(Key::Escape);
    game.step(2);
    assert_eq!(presses.map(|presses| presses.get()), [1, 1]);
}

/// A short-lived node, with or without a ref.
fn spark(has_ref: bool) {
    let own = has_ref.then(use_group);
    let spark = use_game().spawn(scene! { <group ref={own} /> }).unwrap();
    wait(0.1).on_complete(move || spark.destroy());
}

/// What a handler's hooks do in 90 frames, of which its component lives for 60.
fn outcome_of(handler: fn(Log, Trigger, Node), sparks: fn(&dyn Fn())) -> String {
    let (mut game, log) = (game(), Log::default());
    let (ping, foe) = (create_trigger(), game.mount(scene! { <transform /> }).unwrap());
    let own_log = log.clone();
    let holder = game.mount(
        Component::new(move || {
            let log = own_log.clone();
            use_press(Key::X, move || sparks(&|| handler(log.clone(), ping, foe)));
            scene! { <group /> }
        })
        .element(),
    );
    game.tap(Key::X);
    for frame in 0..90 {
        if frame == 60 {
            log.push("end");
            holder.unwrap().destroy();
        }
        game.step(1);
        ping.emit(());
    }
    format!("{} {} {:?}", log.take(), foe.position(), game.warnings())
}

#[test]
fn a_spark_before_or_after_changes_nothing_about_any_other_hook() {
    let handlers: [fn(Log, Trigger, Node); 7] = [
        |_, _, foe| use_update(move |_| foe.translate([1, 0])),
        |log, ping, _| use_trigger(ping, move |()| log.push("ping")),
        |log, _, foe| use_event(foe, Updated, move |_| log.push("updated")),
        |log, _, _| _ = wait(0.5).on_complete(move || log.push("reloaded")),
        |_, _, foe| _ = tween(0.0, 9.0, 0.5, move |x| foe.set_position([x, 0.0])),
        |_, _, foe| {
            let time = use_time();
            use_effect(move || foe.set_position([time.get(), 0.0]));
        },
        |log, _, _| {
            let left = use_signal(20);
            use_update(move |_| {
                left.update(|left| *left -= 1);
                log.push(left.get());
            });
        },
    ];
    let sparks: [fn(&dyn Fn()); 4] = [
        |hooks| (spark(false), hooks()).1,
        |hooks| (hooks(), spark(false)).1,
        |hooks| (spark(true), hooks()).1,
        |hooks| (hooks(), spark(true)).1,
    ];
    for (index, handler) in handlers.into_iter().enumerate() {
        let alone = outcome_of(handler, |hooks| hooks());
        assert!(alone.ends_with("[]"), "{alone}");
        for (order, sparks) in sparks.into_iter().enumerate() {
            assert_eq!(outcome_of(handler, sparks), alone, "handler {index}, spark {order}");
        }
    }
}

#[test]
fn a_gun_of_any_kind_leaks_nothing() {
    #[component]
    fn Shot(hits: Signal<u32>) -> Element {
        let shot = use_group();
        wait(0.1).on_complete(move || {
            hits.update(|hits| *hits += 1);
            shot.destroy();
        });
        scene! { <group ref={shot} /> }
    }
    fn end_soon(node: Option<Node>) {
        wait(0.1).on_complete(move || node.unwrap().destroy());
    }
    let shots: [fn(); 6] = [
        || {
            let bullet = use_transform();
            use_update(move |_| bullet.translate([1, 0]));
            use_event(bullet, Destroyed, |()| {});
            use_cleanup(|| {});
            end_soon(use_game().spawn(scene! { <transform ref={bullet} /> }));
        },
        || {
            let bullet = use_game().spawn(scene! { <transform /> }).unwrap();
            use_update(move |_| bullet.translate([1, 0]));
            end_soon(Some(bullet));
        },
        || _ = use_game().spawn(scene! { <Shot hits={use_signal(0)} /> }),
        || {
            let x = use_signal(0.0);
            use_update(move |delta| x.set(x.get() + delta));
            end_soon(use_game().spawn(scene! { <transform position={move || [x.get(), 0.0]} /> }));
        },
        || {
            let time = use_time();
            end_soon(use_game().spawn(scene! { <transform rotation={time} /> }));
        },
        // It is gone before its hook has run once.
        || {
            let bullet = use_transform();
            use_update(move |_| bullet.translate([1, 0]));
            use_game().spawn(scene! { <transform ref={bullet} /> });
            bullet.destroy();
        },
    ];
    for (index, shot) in shots.into_iter().enumerate() {
        let mut game = game();
        let gun = move || {
            let ammo = use_signal(1000);
            use_update(move |_| {
                shot();
                ammo.update(|ammo| *ammo -= 1);
            });
            scene! { <group /> }
        };
        game.mount(Component::new(gun).element());
        game.step(20);
        let steady = game.object_count();
        game.step(300);
        assert_eq!((game.object_count(), game.warnings()), (steady, vec![]), "shot {index}");
    }
}

#[test]
fn a_bullet_flies_though_its_gun_ends_with_the_shot_and_follows_its_own_pause() {
    let (mut game, bullets) = (game(), use_group());
    let gun = move || {
        let gun = use_group();
        use_press(Key::X, move || {
            let bullet = use_transform();
            use_update(move |_| bullet.translate([1, 0]));
            bullets.spawn(scene! { <transform ref={bullet} gameMode={GameMode::Always} /> });
            gun.destroy();
        });
        scene! { <group ref={gun} /> }
    };
    game.mount(scene! { <group ref={bullets} />{Component::new(gun)} });
    game.tap(Key::X);
    game.step(5);
    use_game().pause();
    game.step(5);
    assert_eq!(bullets.children()[0].position().x, 9.0);
}

#[test]
fn a_signal_that_a_handler_stores_outlasts_a_spark() {
    let (mut game, items) = (game(), use_signal(Vec::new()));
    use_press(Key::X, move || {
        let health = use_signal(3);
        items.update(|items| items.push(health));
        spark(true);
    });
    game.tap(Key::X);
    game.step(60);
    assert_eq!(items.get()[0].try_get(), Some(3));
}

#[test]
fn a_signal_stays_while_it_is_read_in_each_frame_and_through_a_pause() {
    let (mut game, log) = (game(), Log::default());
    let (target, before) = (use_signal(None), game.object_count());
    let enemy = move || {
        target.set(Some(use_signal(7)));
        scene! { <group /> }
    };
    let enemy = game.mount(Component::new(enemy).element()).unwrap();
    let seen = log.clone();
    let reader = game.mount(scene! { <group onUpdate={move || seen.push(target.get().unwrap().get())} /> }).unwrap();
    game.step(1);
    enemy.destroy();
    game.step(2);
    use_game().pause();
    game.step(5);
    use_game().resume();
    game.step(1);
    assert_eq!((log.take(), target.get().unwrap().try_get()), ("7, 7, 7, 7".to_owned(), None));
    reader.destroy();
    game.step(2);
    assert_eq!(game.object_count(), before);
}

#[test]
fn waves_that_each_spawn_the_next_keep_only_the_last_few() {
    #[component]
    fn Wave(number: Prop<u32>) -> Element {
        let (wave, next) = (use_group(), use_signal(number.get() + 1));
        use_update(move |_| {
            use_game().spawn(scene! { <Wave number={next} /> });
            wave.destroy();
        });
        scene! { <group ref={wave} /> }
    }
    let mut game = game();
    game.mount(scene! { <Wave number={0_u32} /> });
    game.step(30);
    let steady = game.object_count();
    game.step(300);
    assert_eq!(game.object_count(), steady);
}

#[test]
fn a_component_goes_at_the_pace_of_its_fastest_root_that_runs() {
    #[component]
    fn Pair(slow: Group, fast: Group, frames: Signal<f32>) -> Element {
        use_update(move |delta| frames.set(60.0 * delta));
        scene! { <group ref={slow} deltaIncrease={0.5} />{|| None::<Element>}<group ref={fast} deltaIncrease={2} /> }
    }
    let mut game = game();
    let (slow, fast, frames) = (use_group(), use_group(), use_signal(0.0));
    game.mount(scene! { <Pair slow={slow} fast={fast} frames={frames} /> });
    let mut pace_after = |change: &dyn Fn()| {
        change();
        frames.set(0.0);
        game.step(1);
        (frames.get() * 10.0).round() / 10.0
    };
    assert_eq!(pace_after(&|| {}), 2.0);
    assert_eq!(pace_after(&|| fast.set_active(false)), 0.5);
    assert_eq!(pace_after(&|| slow.set_active(false)), 0.0);
    assert_eq!(pace_after(&|| fast.set_active(true)), 2.0);
    assert_eq!(pace_after(&|| fast.destroy()), 0.0);
}

#[test]
fn a_hook_that_is_made_in_every_frame_is_warned_of() {
    let hooks: [fn(); 3] = [|| _ = use_signal(0), || use_effect(|| {}), || use_event(use_game(), Focused, |()| {})];
    for hook in hooks {
        let mut game = game();
        use_update(move |_| hook());
        game.step(200);
        let warnings = game.warnings();
        assert!(
            warnings.len() == 1 && warnings[0].contains("keeps making") && warnings[0].contains(file!()),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_starting_value_that_keeps_remounting_a_conditional_child_is_warned_of() {
    for is_untracked in [false, true] {
        let (mut game, first) = (game(), use_transform());
        let start = move || if is_untracked { untrack(|| first.position()) } else { first.position() };
        game.mount(scene! {
            <transform ref={first} onUpdate={move || first.translate([1, 0])} />
            {move || scene! { <transform position={start()} /> }}
        });
        game.step(30);
        assert_eq!(game.warnings().concat().contains("inside `untrack`"), !is_untracked, "{:?}", game.warnings());
    }
}

#[test]
fn a_prop_whose_signal_has_ended_names_the_games_own_line() {
    #[component]
    fn Shot(speed: Prop<f32>) -> Element {
        scene! { <transform rotation={speed} /> }
    }
    let ended = {
        let _game = game();
        use_signal(60.0)
    };
    let mut game = game();
    let message = panic_of(|| _ = game.mount(scene! { <Shot speed={ended} /> }));
    assert_eq!(message.matches(file!()).count(), 2, "{message}");
}

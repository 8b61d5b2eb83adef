//! Handlers that spawn, as games write them: guns, pickups, menus and sparks.

use std::cell::Cell;
use std::rc::Rc;

use super::*;

#[component]
fn Spark() -> Element {
    let me = use_timer();
    scene! { <timer ref={me} duration={0.1} autoPlay onTimeout={move || me.destroy()} /> }
}

fn spark() {
    use_game().spawn(scene! { <Spark /> });
}

/// Mounts a component that runs `handler` on X.
fn gun(game: &mut Headless, handler: impl Fn() + Clone + 'static) -> Node {
    let gun = Component::new(move || {
        use_press(Key::X, handler.clone());
        scene! { <group /> }
    });
    game.mount(gun.element()).unwrap()
}

fn fire(game: &mut Headless, frames: u32) {
    game.tap(Key::X);
    game.step(frames);
}

fn growth_over_50_shots(game: &mut Headless) -> isize {
    // Enough to reach the limit of hooks that have done nothing.
    (0..20).for_each(|_| fire(game, 12));
    let before = game.object_count();
    (0..50).for_each(|_| fire(game, 12));
    game.object_count() as isize - before as isize
}

#[test]
fn a_pause_menu_that_a_handler_spawns_runs_its_update() {
    let mut game = Headless::new(8, 8);
    gun(&mut game, || {
        let menu = use_group();
        use_update(move |_| {
            if menu.is_alive() && Input::just_pressed(Key::Y) {
                menu.destroy();
                use_game().resume();
            }
        });
        use_game().spawn(scene! { <group ref={menu} gameMode={GameMode::Always} /> });
        use_game().pause();
    });
    fire(&mut game, 3);
    game.tap(Key::Y);
    game.step(3);
    assert!(!use_game().is_paused());
}

#[test]
fn a_coin_moves_though_the_enemy_that_dropped_it_went_inactive() {
    let mut game = Headless::new(8, 8);
    let dropped = use_signal(None::<Transform>);
    let enemy = gun(&mut game, move || {
        let coin = use_transform();
        use_update(move |_| coin.translate((1, 0)));
        use_game().spawn(scene! { <transform ref={coin} /> });
        dropped.set(Some(coin));
    });
    game.tap(Key::X);
    assert!(game.step_until(3, || dropped.get().is_some()));
    enemy.set_active(false);
    game.step(10);
    assert_eq!(dropped.get().unwrap().position().x, 10.0);
}

#[test]
fn a_gun_that_lists_its_bullets_leaks_nothing() {
    let run = |lists: bool| {
        let mut game = Headless::new(8, 8);
        let live = use_signal(Vec::<Transform>::new());
        gun(&mut game, move || {
            let (bullet, age) = (use_transform(), use_time());
            use_game().spawn(scene! { <transform ref={bullet} rotation={move || age.get()} /> });
            wait(0.1).on_complete(move || bullet.destroy());
            if lists {
                live.set(vec![bullet]);
            }
        });
        growth_over_50_shots(&mut game)
    };
    assert_eq!([run(false), run(true)], [0, 0]);
}

#[test]
fn a_bullets_time_goes_on_after_a_gun_that_wrote_a_string_has_ended() {
    let run = |writes: bool| {
        let mut game = Headless::new(8, 8);
        let (status, shot) = (use_signal(String::new()), use_signal(None::<Transform>));
        let turret = gun(&mut game, move || {
            let (bullet, age) = (use_transform(), use_time());
            use_game().spawn(scene! { <transform ref={bullet} position={move || [60.0 * age.get(), 0.0]} /> });
            shot.set(Some(bullet));
            if writes {
                status.set("bang".to_owned());
            }
        });
        fire(&mut game, 3);
        turret.destroy();
        game.step(30);
        shot.get().unwrap().position().x.round()
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn bullets_that_listen_to_a_trigger_leak_nothing() {
    let mut game = Headless::new(8, 8);
    let bomb = create_trigger::<()>();
    gun(&mut game, move || {
        let bullet = use_timer();
        use_trigger(bomb, move |()| bullet.destroy());
        use_game()
            .spawn(scene! { <timer ref={bullet} duration={0.1} autoPlay onTimeout={move || bullet.destroy()} /> });
    });
    assert_eq!(growth_over_50_shots(&mut game), 0);
}

#[test]
fn grenades_with_a_detonator_key_leak_nothing() {
    let mut game = Headless::new(8, 8);
    gun(&mut game, move || {
        let bullet = use_timer();
        use_press(Key::B, move || bullet.destroy());
        use_game()
            .spawn(scene! { <timer ref={bullet} duration={0.1} autoPlay onTimeout={move || bullet.destroy()} /> });
    });
    assert_eq!(growth_over_50_shots(&mut game), 0);
}

#[test]
fn a_bullet_hears_a_trigger_after_its_gun_has_ended() {
    let mut game = Headless::new(8, 8);
    let bomb = create_trigger::<()>();
    let turret = gun(&mut game, move || {
        let bullet = use_transform();
        use_trigger(bomb, move |()| bullet.destroy());
        use_game().spawn(scene! { <transform ref={bullet} /> });
    });
    fire(&mut game, 3);
    turret.destroy();
    game.step(3);
    bomb.emit(());
    assert_eq!(game.node_count(), 0);
}

#[test]
fn a_hook_on_a_child_of_what_was_spawned_ends_with_it() {
    let mut game = Headless::new(8, 8);
    gun(&mut game, move || {
        let bullet = use_game().spawn(scene! { <group><transform id="fin" /></group> }).unwrap();
        let fin: Transform = bullet.child("fin").unwrap();
        use_update(move |_| fin.rotate(1));
        wait(0.1).on_complete(move || bullet.destroy());
    });
    assert_eq!((growth_over_50_shots(&mut game), game.warnings()), (0, vec![]));
}

#[test]
fn a_hook_on_the_script_of_what_was_spawned_ends_with_it() {
    struct Enemy(i32);
    impl Script for Enemy {}
    let mut game = Headless::new(8, 8);
    let bar = use_signal(0);
    gun(&mut game, move || {
        let enemy = use_game().spawn(scene! { <transform script={Enemy(5)} /> }).unwrap();
        let script = enemy.script::<Enemy>().unwrap();
        use_update(move |_| bar.set(script.with(|enemy| enemy.0)));
        wait(0.1).on_complete(move || enemy.destroy());
    });
    fire(&mut game, 20);
}

#[test]
fn a_knock_back_outlasts_a_spark_that_follows_the_player() {
    let run = |has_spark: bool| {
        let mut game = Headless::new(8, 8);
        let player = game.mount(scene! { <transform /> }).unwrap();
        gun(&mut game, move || {
            use_update(move |_| {
                player.translate((1, 0));
                if player.position().x > 100.0 {
                    player.set_position((100, 0));
                }
            });
            if has_spark {
                let spark = use_game().spawn(scene! { <transform position={move || player.position()} /> }).unwrap();
                wait(0.1).on_complete(move || spark.destroy());
            }
        });
        fire(&mut game, 30);
        player.position().x
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn a_buffs_countdown_outlasts_a_spark() {
    let run = |has_spark: bool| {
        let mut game = Headless::new(8, 8);
        let buff = use_signal(None::<Signal<i32>>);
        game.mount(scene! { <transform rotation={move || buff.get().map_or(0, |left| left.get())} /> });
        gun(&mut game, move || {
            let left = use_signal(100);
            buff.set(Some(left));
            use_update(move |_| left.update(|left| *left -= 1));
            if has_spark {
                spark();
            }
        });
        fire(&mut game, 30);
        buff.get().unwrap().get()
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn a_delayed_hook_ends_with_its_component_spark_or_not() {
    let run = |spark: fn()| {
        let mut game = Headless::new(8, 8);
        let hits = use_signal(0);
        let enemy = gun(&mut game, move || {
            let mut wind_up = 4;
            use_update(move |_| {
                wind_up -= 1;
                if wind_up == 0 {
                    hits.set(hits.get() + 1);
                }
            });
            spark();
        });
        fire(&mut game, 2);
        enemy.destroy();
        game.step(20);
        hits.get()
    };
    assert_eq!([run(|| {}), run(spark)], [0, 0]);
}

#[test]
fn an_effects_hook_ends_before_it_runs_again_spark_or_not() {
    let run = |spark: fn()| {
        let mut game = Headless::new(8, 8);
        let (level, source, seen) = (use_signal(0), use_signal(0), Rc::new(Cell::new(0)));
        let log = seen.clone();
        use_effect(move || {
            level.get();
            let log = log.clone();
            use_effect(move || log.set(log.get() + source.get()));
            spark();
        });
        game.step(1);
        level.set(1);
        game.step(1);
        source.set(1);
        game.step(1);
        seen.get()
    };
    assert_eq!([run(|| {}), run(spark)], [1, 1]);
}

#[test]
fn a_mount_hook_in_a_handler_runs_after_a_spark() {
    let run = |spark: fn()| {
        let mut game = Headless::new(8, 8);
        let has_run = use_signal(false);
        gun(&mut game, move || {
            spark();
            use_mount(move || has_run.set(true));
        });
        fire(&mut game, 5);
        has_run.get()
    };
    assert_eq!([run(|| {}), run(spark)], [true; 2]);
}

#[test]
fn a_hook_in_a_callback_prop_belongs_to_the_component_that_wrote_it() {
    #[component]
    fn Pickup(on_take: Callback) -> Element {
        let me = use_group();
        use_press(Key::X, move || {
            on_take.call(());
            me.destroy();
        });
        scene! { <group ref={me} /> }
    }
    #[component]
    fn Level(health: Signal<i32>) -> Element {
        let regenerate = move || use_update(move |_| health.update(|health| *health += 1));
        scene! { <group><Pickup onTake={regenerate} /></group> }
    }
    let mut game = Headless::new(8, 8);
    let health = use_signal(0);
    game.mount(scene! { <Level health={health} /> });
    fire(&mut game, 11);
    assert_eq!(health.get(), 10);
}

#[test]
fn the_twelfth_wave_may_read_a_signal_of_the_first() {
    #[component]
    fn Wave(number: i32, speed: Signal<f32>) -> Element {
        let (me, left) = (use_group(), use_signal(3));
        wait(0.1).on_complete(move || {
            _ = (speed.get(), left.get());
            use_game().spawn(scene! { <Wave number={number + 1} speed={speed} /> });
            me.destroy();
        });
        scene! { <group ref={me} id={format!("{number}")} /> }
    }
    #[component]
    fn Intro() -> Element {
        let (me, speed) = (use_group(), use_signal(1.0_f32));
        wait(0.1).on_complete(move || {
            use_game().spawn(scene! { <Wave number={1} speed={speed} /> });
            me.destroy();
        });
        scene! { <group ref={me} /> }
    }
    let mut game = Headless::new(8, 8);
    game.mount(scene! { <Intro /> });
    game.step(120);
}

#[test]
fn a_signal_that_a_handler_sends_by_a_trigger_outlasts_a_spark() {
    let run = |spark: fn()| {
        let mut game = Headless::new(8, 8);
        let (given, quests) = (create_trigger::<Signal<i32>>(), use_signal(Vec::new()));
        use_trigger(given, move |quest| quests.update(|quests| quests.push(quest)));
        gun(&mut game, move || {
            given.emit(use_signal(7));
            spark();
        });
        fire(&mut game, 20);
        quests.get()[0].try_get()
    };
    assert_eq!([run(|| {}), run(spark)], [Some(7); 2]);
}

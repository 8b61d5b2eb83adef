use oxel::Task;

use super::*;

fn frame() -> u64 {
    use_game().frame_count()
}

/// Mounts a component that runs some steps.
fn run_in_component(speed: f32, steps: impl Future<Output = ()> + 'static) -> (Node, Task) {
    #[component]
    fn Owner(speed: f32, steps: std::pin::Pin<Box<dyn Future<Output = ()>>>, task: Signal<Option<Task>>) -> Element {
        task.set(Some(use_task(steps)));
        scene! { <group deltaIncrease={speed} /> }
    }
    let (steps, task): (std::pin::Pin<Box<dyn Future<Output = ()>>>, _) = (Box::pin(steps), use_signal(None));
    let node = use_game().spawn(scene! { <Owner speed={speed} steps={steps} task={task} /> }).unwrap();
    (node, task.get().unwrap())
}

#[test]
fn a_scene_reads_from_top_to_bottom() {
    let (mut game, log, keys, door) = (game(), Log::default(), use_signal(0), use_collider());
    game.mount(scene! { <collider ref={door} shape={shapes::circle(5)} /> });
    let own = log.clone();
    let task = use_task(async move {
        wait(0.5).await;
        own.push(frame());
        own.push(next_event(door, ColliderEntered).await.id().unwrap());
        until(move || keys.get() == 3).await;
        own.push(next_frame().await);
    });
    game.step(40);
    game.mount(scene! { <collider id="hero" shape={shapes::circle(5)} /> });
    game.step(5);
    assert_eq!((log.take(), task.is_done()), ("30, hero".to_owned(), false));
    keys.set(3);
    game.step(2);
    assert_eq!((log.take(), task.is_done()), ((1.0_f32 / 60.0).to_string(), true));
}

#[test]
fn spare_time_goes_from_one_wait_to_the_next_at_any_time_scale() {
    for (speed, wanted) in [(1.0, "180"), (2.0, "90"), (0.5, "360")] {
        let (mut game, log, timer) = (game(), Log::default(), use_timer());
        game.mount(scene! { <timer ref={timer} duration={0.013} deltaIncrease={speed} /> });
        let own = log.clone();
        run_in_component(speed, async move {
            for _ in 0..100 {
                wait(0.007).await;
                timer.play();
                next_event(timer, Timeout).await;
                join(wait(0.01), async { wait(0.004).await }).await;
            }
            own.push(frame());
        });
        game.step(400);
        assert_eq!((log.take(), game.warnings()), (wanted.to_owned(), vec![]));
    }
}

#[test]
fn it_waits_in_a_pause_even_for_what_goes_on() {
    let (mut game, log, timer) = (game(), Log::default(), use_timer());
    game.mount(scene! { <timer ref={timer} duration={0.1} autoPlay gameMode={GameMode::Always} /> });
    let own = log.clone();
    run_in_component(1.0, async move {
        next_event(timer, Timeout).await;
        own.push(frame());
    });
    game.step(1);
    use_game().pause();
    game.step(20);
    use_game().resume();
    game.step(1);
    assert_eq!(log.take(), "22");
}

#[test]
fn it_ends_with_its_component_and_a_cancel_stops_what_it_started() {
    for cancels in [true, false] {
        let (mut game, moved, inner) = (game(), use_signal(0.0), use_signal(None));
        let (node, task) = run_in_component(1.0, async move {
            tween(0.0, 60.0, 1, move |x| moved.set(x));
            inner.set(Some(use_task(wait(9))));
            wait(0.5).await;
            unreachable!("it has ended");
        });
        game.step(10);
        if cancels {
            task.cancel()
        } else {
            node.destroy()
        }
        assert!(task.is_done() && inner.get().unwrap().is_done());
        game.step(60);
        assert!((moved.get() - 10.0_f32).abs() < 0.01, "{}", moved.get());
    }
}

#[test]
fn what_it_has_not_awaited_or_has_spawned_plays_on() {
    let (mut game, own, spawned) = (game(), use_signal(0.0), use_signal(0.0));
    use_task(async move { _ = tween(0.0, 1.0, 0.5, move |x| own.set(x)) });
    let task = use_task(async move {
        #[component]
        fn Puff(size: Signal<f32>) -> Element {
            tween(0.0, 1.0, 0.5, move |x| size.set(x));
            scene! { <group /> }
        }
        use_game().spawn(scene! { <Puff size={spawned} /> });
        wait(9).await;
    });
    game.step(2);
    task.cancel();
    game.step(30);
    assert_eq!((own.get(), spawned.get()), (1.0, 1.0));
}

#[test]
fn a_race_skips_a_scene_and_one_press_ends_one_wait() {
    let (mut game, log, x) = (game(), Log::default(), use_signal(0.0));
    let own = log.clone();
    use_task(async move {
        let scene = async {
            tween(0.0, 600.0, 10, move |value| x.set(value));
            wait(10).await;
        };
        own.push(format!("{:?}", race(scene, next_press(Key::Enter)).await));
        next_press(Key::Enter).await;
        own.push(frame());
    });
    for _ in 0..2 {
        game.step(9);
        game.tap(Key::Enter);
        game.step(1);
    }
    assert_eq!(log.take(), "Second(()), 20");
    assert!(x.get() < 10.5_f32, "{}", x.get());
}

#[test]
fn it_never_waits_for_what_has_ended() {
    let (mut game, log, door, player) = (game(), Log::default(), use_collider(), use_animation());
    game.mount(scene! { <collider ref={door} shape={shapes::circle(5)} /><animation-player ref={player} /> });
    let (complete, stopped, done, own) = (wait(0), wait(9), use_task(async {}), log.clone());
    game.step(2);
    let task = use_task(async move {
        complete.await;
        done.await;
        player.ended().await;
        own.push(frame());
        stopped.await;
        own.push(frame());
        own.push(format!("{:?}", race(next_event(door, ColliderExited), wait(0.5)).await));
        next_event(door, ColliderEntered).await;
        unreachable!("the door is gone");
    });
    game.step(3);
    stopped.stop();
    door.destroy();
    game.step(40);
    assert_eq!((log.take(), task.is_done(), game.warnings()), ("3, 6, Second(())".to_owned(), true, vec![]));
}

#[test]
fn an_animation_a_trigger_and_another_task_can_be_awaited() {
    let (mut game, log, player, choice) = (game(), Log::default(), use_animation(), create_trigger());
    let swing = Animation::new(10, [Keyframe::new(|_| {}), Keyframe::new(|_| {})]);
    game.mount(scene! { <animation-player ref={player} animations={[("swing", swing)]} /> });
    let own = log.clone();
    use_task(async move {
        player.play("swing");
        player.ended().await;
        own.push(frame());
        let chosen = next_trigger(choice);
        use_task(async move {
            wait(0.11).await;
            choice.emit(7);
            wait(0.09).await;
        })
        .await;
        own.push(format!("{} {}", chosen.await, frame()));
    });
    game.step(40);
    assert_eq!(log.take(), "12, 7 24");
}

#[test]
fn a_signal_that_it_made_outlives_the_dialogue_that_showed_it() {
    let (mut game, log) = (game(), Log::default());
    let own = log.clone();
    use_task(async move {
        let choice = use_signal(1);
        let dialogue = use_game().spawn(scene! { <text text={choice} /> }).unwrap();
        next_frame().await;
        dialogue.destroy();
        wait(1).await;
        own.push(choice.get());
    });
    game.step(70);
    assert_eq!(log.take(), "1");
}

#[test]
fn tasks_without_end_leak_nothing() {
    let (mut game, timer) = (game(), use_timer());
    let fire = move || {
        use_task(async move { _ = race(next_event(timer, Timeout), wait(0.05)).await });
    };
    game.mount(scene! { <timer ref={timer} duration={1e6} /><group onUpdate={fire} /> });
    use_task(async {
        loop {
            let spark = use_game().spawn(scene! { <group /> }).unwrap();
            wait(0.05).await;
            spark.destroy();
        }
    });
    let counts = [(); 2].map(|()| {
        game.step(300);
        game.object_count()
    });
    assert_eq!((counts[0], game.warnings()), (counts[1], vec![]));
}

#[test]
fn whether_it_is_done_is_reactive_and_it_may_cancel_itself() {
    let (mut game, own) = (game(), use_signal(None::<Task>));
    let task = use_task(async move {
        own.get().unwrap().cancel();
        next_frame().await;
        unreachable!("it has ended");
    });
    own.set(Some(task));
    game.mount(scene! { <text text={move || task.is_done()} /> });
    game.step(1);
    assert_eq!(game.texts(), ["true"]);
    game.step(2);
}

#[test]
fn a_refused_wait_takes_a_frame() {
    let (mut game, rounds) = (game(), use_signal(0));
    use_task(async move {
        while rounds.get() < 100 {
            wait(-1).await;
            rounds.set(rounds.get() + 1);
        }
    });
    game.step(4);
    assert_eq!(rounds.get(), 3);
}

#[test]
fn a_task_that_loses_a_race_is_cancelled() {
    let (mut game, has_played_on) = (game(), use_signal(false));
    let scene = async move {
        wait(1).await;
        has_played_on.set(true);
    };
    use_task(async move { _ = race(use_task(scene), wait(0.1)).await });
    game.step(120);
    assert!(!has_played_on.get());
}

#[test]
fn one_press_ends_one_wait_across_tasks_and_two_presses_end_two() {
    let (mut game, line) = (game(), use_signal(0));
    let read = move || async move {
        next_press(Key::Space).await;
        line.set(line.get() + 1);
    };
    use_task(async move {
        use_task(read()).await;
        read().await;
        use_task(read()).await;
    });
    let both = use_task(async { _ = join(next_press(Key::A), next_press(Key::B)).await });
    game.step(2);
    [Key::A, Key::B].into_iter().for_each(|key| game.tap(key));
    for wanted in 1..=3 {
        game.tap(Key::Space);
        game.step(3);
        assert_eq!((line.get(), both.is_done()), (wanted, true));
    }
}

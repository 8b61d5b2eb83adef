//! Signals, computeds and effects.

use super::*;

#[test]
fn set_skips_an_equal_value_and_update_always_notifies() {
    let (mut game, log) = (game(), Log::default());
    let (value, seen) = (use_signal(1), log.clone());
    use_effect(move || {
        let cleanup = seen.note("cleanup");
        seen.push(value.get());
        move || cleanup(())
    });
    let changes: [fn(Signal<i32>); 4] =
        [|_| {}, |value| value.set(1), |value| value.update(|_| {}), |value| (2..5).for_each(|next| value.set(next))];
    for (change, expected) in changes.into_iter().zip(["1", "", "cleanup, 1", "cleanup, 4"]) {
        change(value);
        game.step(1);
        assert_eq!(log.take(), expected);
    }
}

#[test]
fn a_computed_never_sees_half_a_change_and_stops_equal_results() {
    let (mut game, log) = (game(), Log::default());
    let base = use_signal(1);
    let doubled = use_computed(move || 2 * base.get());
    let quadrupled = use_computed(move || 2 * doubled.get());
    let [sums, signs] = [log.clone(), log.clone()];
    let sum = use_computed(move || {
        sums.push(base.get() + quadrupled.get());
        base.get() > 0
    });
    use_effect(move || signs.push(sum.get()));
    game.step(1);
    base.set(2);
    game.step(1);
    assert_eq!(log.take(), "5, true, 10");
}

#[test]
fn an_effect_follows_only_what_its_last_run_read_and_not_its_own_writes() {
    let mut game = game();
    let (uses_a, a, runs) = (use_signal(true), use_signal(0), use_signal(0));
    use_effect(move || {
        runs.set(runs.get() + 1);
        _ = uses_a.get() && a.get() > 0;
    });
    game.step(3);
    uses_a.set(false);
    game.step(1);
    a.set(1);
    game.step(1);
    assert_eq!(runs.get(), 2);
}

#[test]
fn effects_that_feed_each_other_are_cut_short_and_named() {
    let mut game = game();
    let (a, b) = (use_signal(0), use_signal(0));
    let line = line!();
    use_effect(move || a.set(b.get() + 1));
    use_effect(move || b.set(a.get() + 1));
    game.step(2);
    let names_both =
        |warning: &str| [1, 2].iter().all(|offset| warning.contains(&format!("signals.rs:{}:", line + offset)));
    assert!(matches!(&game.warnings()[..], [only] if names_both(only)), "{:?}", game.warnings());
}

#[test]
fn inside_an_update_a_memo_gives_the_value_from_before() {
    let (mut game, log) = (game(), Log::default());
    let score = use_signal(90);
    let (label, seen) = (use_computed(move || score.get().to_string()), log.clone());
    let victim = game.mount(scene! { <group onDestroy={move |()| seen.push(score.get())} /> }).unwrap();
    let seen = log.clone();
    let scores = move |_| {
        score.update(|score| {
            *score += 10;
            victim.destroy();
            seen.push(label.get());
        })
    };
    game.mount(scene! {
        <collider shape={shapes::circle(1)} onColliderEnter={scores} />
        <collider shape={shapes::circle(1)} />
    });
    game.step(1);
    assert_eq!((log.take(), label.get()), ("90, 100".into(), "100".into()));
}

#[test]
fn touching_a_value_inside_its_own_update_names_both_places() {
    let _game = game();
    let (score, line) = (use_signal(0), line!());
    let read = move || score.get();
    let message = panic_of(|| score.update(|value| *value = read()));
    assert!([1, 2].iter().all(|offset| message.contains(&format!("signals.rs:{}:", line + offset))), "{message}");
}

#[test]
fn a_removed_items_bar_and_timer_never_run_again_and_its_cleanup_can_read() {
    let (mut game, log) = (game(), Log::default());
    let (enemies, healths) = (use_signal(vec![0, 1, 2]), use_signal(Vec::new()));
    let (seen, made_at) = (log.clone(), line!() + 2);
    let enemy = move |index: usize| {
        let health = use_signal(10);
        let (bar, cleanup, timer) = (seen.clone(), seen.clone(), seen.clone());
        healths.update(|healths| healths.push(health));
        use_effect(move || bar.push(format!("bar {index} {}", health.get())));
        use_cleanup(move || cleanup.push(format!("cleanup {}", health.get())));
        scene! {
            <rectangle size={move || [health.get(), 2]} />
            <timer autoPlay duration={11.0 / 60.0} onTimeout={move |()| timer.push(index)} />
        }
    };
    game.mount(
        scene! { <List array={enemies} itemKey={|index| *index}>{move |index| scene! { {enemy(index)} }}</List> },
    );
    game.step(1);
    assert_eq!(log.take(), "bar 0 10, bar 1 10, bar 2 10");

    let health = healths.get()[1];
    health.set(3);
    enemies.set(vec![0, 2]);
    game.step(20);
    assert_eq!((log.take(), health.try_get()), ("cleanup 3, 0, 2".into(), None));
    health.set(4);
    let (message, read_at) = (panic_of(|| _ = health.get()), line!());
    assert!([made_at, read_at].iter().all(|line| message.contains(&format!("signals.rs:{line}:"))), "{message}");
}

#[test]
fn a_computed_in_a_list_row_does_not_run_for_the_change_that_removes_the_row() {
    let mut game = Headless::new(8, 8);
    let party = use_signal(vec![("archer", 30), ("monk", 45)]);
    game.mount(scene! {
        <List array={party} itemKey={|member| member.0}>
            {move |(name, _)| {
                let health = use_computed(move || party.with(|all| all.iter().find(|one| one.0 == name).map(|one| one.1)).expect("a row has its member"));
                scene! { <text text={health} /> }
            }}
        </List>
    });
    let before = game.node_count();

    party.update(|all| all.retain(|one| one.0 != "monk"));
    game.step(1);
    assert_eq!(game.node_count(), before - 1);
}

#[test]
fn a_computed_in_a_conditional_child_does_not_run_for_the_change_that_removes_it() {
    #[component]
    fn Badge(target: Signal<Option<i32>>, log: Log) -> Element {
        let health = use_computed(move || target.get().expect("it is shown only with a target"));
        let doubled = use_computed(move || {
            log.push(2 * health.get());
            2 * health.get()
        });
        scene! { <text text={doubled} /> }
    }
    let (mut game, log) = (game(), Log::default());
    let (target, seen) = (use_signal(Some(1)), log.clone());
    let has_target = use_computed(move || target.get().is_some());
    game.mount(scene! { {move || has_target.get().then(|| scene! { <Badge target={target} log={seen.clone()} /> })} });
    for next in [Some(2), None, Some(3)] {
        target.set(next);
        game.step(1);
    }
    assert_eq!(log.take(), "2, 4, 6");
}

#[test]
fn rows_that_go_together_are_not_woken_by_each_others_cleanups_and_the_rest_keep_up() {
    let mut game = game();
    let (prices, gone) = (use_signal(vec![10, 20, 30]), use_signal(0));
    let indices = use_computed(move || (0..prices.with(Vec::len)).collect::<Vec<_>>());
    let shelf = use_transform();
    game.mount(scene! {
        <transform ref={shelf}>
            <List array={indices} itemKey={|index| *index}>
                {move |index: usize| {
                    let price = use_computed(move || prices.with(|all| all[index]));
                    use_cleanup(move || gone.update(|gone| *gone += 1));
                    scene! { <transform position={move || [price.get(), 0]} /> }
                }}
            </List>
        </transform>
    });
    prices.set(vec![15]);
    assert_eq!((gone.get(), shelf.children()[0].position().x), (2, 15.0));
}

#[test]
fn a_computed_that_waits_for_a_list_can_be_read_in_the_update_of_its_source() {
    let mut game = game();
    let (is_shown, score, bonus) = (use_signal(false), use_signal(0), use_signal(None::<Computed<i32>>));
    #[component]
    fn Prize(score: Signal<i32>, bonus: Computed<i32>) -> Element {
        score.set(5);
        score.update(|score| *score += bonus.get());
        scene! { <group /> }
    }
    game.mount(
        scene! { {move || is_shown.get().then(|| scene! { <Prize score={score} bonus={bonus.peek().unwrap()} /> })} },
    );
    bonus.update(|bonus| *bonus = Some(use_computed(move || 2 * score.get())));
    is_shown.set(true);
    assert_eq!(score.get(), 15);
}

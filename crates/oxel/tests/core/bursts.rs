//! A burst of writes runs each reader once, and nothing can tell that the readers have waited.

use super::*;

#[test]
fn a_burst_of_writes_runs_a_computed_a_prop_and_a_conditional_child_once() {
    let (mut game, log) = (game(), Log::default());
    let (items, [a, b, c]) = (use_signal(Vec::new()), [log.clone(), log.clone(), log.clone()]);
    let sum = use_computed(move || (a.push("computed"), items.with(|items| items.iter().sum::<i32>())).1);
    game.mount(scene! {
        <text text={move || (b.push("prop"), sum.get()).1} />
        {move || (c.push("child"), items.with(Vec::is_empty).then(|| scene! { <group /> })).1}
    });
    log.take();
    (1..=100).for_each(|item| items.update(|items| items.push(item)));
    game.step(1);
    assert_eq!((log.take(), sum.get()), ("computed, prop, child".to_owned(), 5050));
}

#[test]
fn the_writes_of_many_callbacks_in_one_phase_are_one_burst() {
    let (mut game, log) = (game(), Log::default());
    let (score, seen) = (use_signal(0), log.clone());
    game.mount(scene! {
        <text text={move || (seen.push(score.get()), "").1} />
        {(0..50).map(|_| scene! { <group onUpdate={move || score.set(score.get() + 1)} /> })}
    });
    game.step(2);
    assert_eq!(log.take(), "0, 50, 100");
}

#[test]
fn every_kind_of_read_sees_each_write_of_a_loop() {
    let mut game = game();
    let (x, items) = (use_signal(0), use_signal(Vec::new()));
    let (mover, inner, holder, wall) = (use_transform(), use_transform(), use_group(), use_collider());
    game.mount(scene! {
        <transform ref={mover} position={move || [x.get(), 0]}>
            <transform ref={inner} />
            <rectangle size={1} />
        </transform>
        <collider ref={wall} position={move || inner.global_position()} shape={shapes::circle(0.25)} />
        <group ref={holder}><List array={items} itemKey={|item| *item}>{|_| scene! { <group /> }}</List></group>
    });
    let doubled = use_computed(move || 2.0 * wall.position().x);
    let reads: [&mut dyn FnMut(i32) -> bool; 7] = [
        &mut |now| mover.position().x == now as f32,
        &mut |now| inner.global_position().x == now as f32,
        &mut |now| wall.position().x == now as f32,
        &mut |now| doubled.get() == 2.0 * now as f32,
        &mut |now| CollisionSystem::query_point([now, 0], &QueryFilter::all()) == [wall],
        &mut |now| holder.children().len() == now as usize,
        &mut |now| game.pixel(now as u32, 0) == [255; 4],
    ];
    for (index, read) in reads.into_iter().enumerate() {
        for _ in 0..4 {
            x.set(x.get() + 1);
            items.update(|items| items.push(items.len()));
            assert!(read(x.get()), "read {index} at {}", x.get());
        }
    }
}

#[test]
fn a_read_inside_an_update_sees_the_updates_before_it() {
    let (mut game, node) = (game(), use_transform());
    let (counts, places) = (use_signal(Vec::new()), use_signal(Vec::new()));
    let count = use_computed(move || counts.with(Vec::len));
    game.mount(scene! { <transform ref={node} rotation={count} /> });
    for _ in 0..4 {
        counts.update(|counts| counts.push(count.get()));
        places.update(|places| places.push(node.rotation()));
    }
    assert_eq!((counts.get(), places.get()), (vec![0, 1, 2, 3], vec![1.0, 2.0, 3.0, 4.0]));
}

#[test]
fn a_setter_wins_over_an_earlier_write_to_its_prop() {
    let mut game = game();
    let (turn, node, body) = (use_signal(0), use_transform(), use_rigid_body());
    game.mount(scene! { <transform ref={node}><rigid-body ref={body} isKinematic rotation={turn} /></transform> });
    for (index, target) in [*node, *body, *node].into_iter().enumerate() {
        turn.set(10 + index);
        target.set_rotation(45);
        game.step(1);
        assert!((node.rotation() - 45.0).abs() < 1e-3, "{index}");
    }
}

#[test]
fn a_row_that_an_earlier_callback_has_removed_hears_nothing_more() {
    #[component]
    fn Row(item: i32, items: Signal<Vec<i32>>, ping: Trigger, log: Log) -> Element {
        let [a, b, c] = [log.clone(), log.clone(), log];
        let remove_next = move |log: &Log, what: &str| {
            log.push(format!("{what} {item}"));
            items.update(|items| items.retain(|&other| other != item + 1));
        };
        use_trigger(ping, move |()| remove_next(&a, "ping"));
        scene! {
            <collider
                shape={shapes::circle(1)}
                position={[10 * item, 0]}
                onUpdate={move || if item == 2 || item == 3 { remove_next(&b, "update") }}
                onColliderEnter={move || if item > 3 { remove_next(&c, "enter") }}
            />
        }
    }
    let (mut game, log) = (game(), Log::default());
    let (items, ping, seen) = (use_signal(vec![0, 1]), create_trigger(), log.clone());
    game.mount(scene! {
        <collider shape={shapes::cuboid(99, 9)} />
        <List array={items} itemKey={|item| *item}>
            {move |item| scene! { <Row item={item} items={items} ping={ping} log={seen.clone()} /> }}
        </List>
    });
    ping.emit(());
    items.set(vec![2, 3, 4, 5]);
    game.step(1);
    assert_eq!(log.take(), "ping 0, update 2, enter 4");
}

#[test]
fn a_signal_that_rows_write_as_they_come_and_go_is_up_to_date() {
    #[component]
    fn Counted(count: Signal<i32>) -> Element {
        count.update(|count| *count += 1);
        use_cleanup(move || count.update(|count| *count -= 1));
        scene! { <group /> }
    }
    let mut game = game();
    let (items, count) = (use_signal(Vec::new()), use_signal(0));
    game.mount(
        scene! { <List array={items} itemKey={|item| *item}>{move |_| scene! { <Counted count={count} /> }}</List> },
    );
    for length in [1, 3, 2, 0] {
        items.set(Vec::from_iter(0..length));
        assert_eq!(count.get(), length);
    }
}

#[test]
fn a_list_ends_up_in_the_order_of_any_keys_and_keeps_the_rows_that_stay() {
    let (mut game, mut dice) = (game(), fastrand::Rng::with_seed(3));
    let (items, holder) = (use_signal(Vec::new()), use_group());
    game.mount(scene! {
        <group ref={holder}>
            <List array={items} itemKey={|item| *item}>
                {|item: u8| scene! {
                    {move || item.is_multiple_of(2).then(|| scene! { <group id={format!("{item}a")} /> })}
                    <group id={item.to_string()} />
                }}
            </List>
            <group id="after" />
        </group>
    });
    for _ in 0..300 {
        let (mut keys, before) = (items.get(), holder.children());
        match dice.u8(..4) {
            0 => dice.shuffle(&mut keys),
            1 => keys.retain(|_| dice.u8(..4) > 0),
            2 if !keys.is_empty() => keys.rotate_left(1),
            _ => (0..12)
                .filter(|key| !items.get().contains(key))
                .take(3)
                .for_each(|key| keys.insert(dice.usize(..=keys.len()), key)),
        }
        items.set(keys.clone());
        let of_row = |key: &u8| (key.is_multiple_of(2)).then(|| format!("{key}a")).into_iter().chain([key.to_string()]);
        let wanted: Vec<String> = keys.iter().flat_map(of_row).chain(["after".to_owned()]).collect();
        assert_eq!(ids(*holder), wanted);
        assert!(before.iter().all(|node| node.is_alive() == wanted.contains(&node.id().unwrap())));
    }
}

#[test]
fn a_chain_of_computeds_longer_than_the_stack_is_read_from_its_end() {
    let _game = game();
    let source = use_signal(0);
    let first = use_computed(move || source.get());
    let last = (0..50_000).fold(first, |before, _| use_computed(move || before.get() + source.get()));
    source.set(1);
    assert_eq!(last.get(), 50_001);
}

//! Many changes to what one reader follows.

use super::*;

fn list(length: usize) -> Signal<Vec<usize>> {
    let items = use_signal(Vec::from_iter(0..length));
    put(scene! { <group><List array={items} itemKey={|item| *item}>{|_| scene! { <transform /> }}</List></group> });
    items
}

/// Calls `change` for each of `count`, then runs a frame.
fn work_of_burst(game: &mut Headless, count: usize, change: impl FnMut(usize)) -> u64 {
    work_of(game, |game| {
        (0..count).for_each(change);
        game.step(1);
    })
}

#[test]
fn listeners_of_one_trigger_are_mounted() {
    #[component]
    fn Listener(bomb: Trigger) -> Element {
        use_trigger(bomb, |()| {});
        scene! { <transform /> }
    }
    assert_grows_at_most(LINEAR, 100, |count| {
        let (mut game, bomb) = (game(), create_trigger());
        work_of_burst(&mut game, count, |_| _ = put(scene! { <Listener bomb={bomb} /> }))
    });
}

#[test]
fn a_wave_is_spawned_into_a_group_whose_children_are_counted() {
    assert_grows_at_most(LINEAR, 100, |count| {
        let (mut game, group, text) = (game(), use_group(), use_text());
        put(scene! {
            <group ref={group} />
            <text ref={text} text={move || group.children().len()} />
            {move || group.children().is_empty().then(|| scene! { <text text="Won" /> })}
        });
        let work = work_of_burst(&mut game, count, |_| _ = group.spawn(scene! { <transform /> }));
        assert_eq!(text.text(), count.to_string());
        work
    });
}

#[test]
fn a_list_is_filled_by_pushes_between_other_reads() {
    assert_grows_at_most(LINEAR, 100, |count| {
        let mut game = game();
        let (items, offset, gun) = (list(0), use_signal(5), put(scene! { <transform /> }));
        let work = work_of_burst(&mut game, count, |index| {
            let item = index + offset.get() + gun.position().x as usize;
            items.update(|items| items.push(item));
        });
        assert_eq!(game.node_count(), count + 2);
        work
    });
}

#[test]
fn a_list_makes_one_pass_over_its_keys_for_a_burst() {
    let (mut game, keys) = (game(), std::rc::Rc::new(std::cell::Cell::new(0)));
    let (items, counted) = (use_signal(Vec::from_iter(0..1000)), keys.clone());
    let key_of = move |item: &usize| (counted.set(counted.get() + 1), *item).1;
    put(scene! { <group><List array={items} itemKey={key_of}>{|_| scene! { <transform /> }}</List></group> });
    keys.set(0);
    work_of_burst(&mut game, 50, |_| items.update(|items| _ = items.pop()));
    assert_eq!(keys.get(), 950);
}

#[test]
fn a_list_touches_only_the_rows_that_change() {
    let changes: [fn(&mut Vec<usize>); 4] = [
        |items| items[50] = usize::MAX,
        |items| _ = items.remove(0),
        |items| items.insert(0, usize::MAX),
        |items| items.swap(40, 60),
    ];
    for change in changes {
        assert_grows_at_most(FLAT, 100, |length| {
            let (mut game, items) = (game(), list(length));
            work_of_burst(&mut game, 1, |_| items.update(change))
        });
    }
}

#[test]
fn a_camera_follows_the_middle_of_nodes_that_each_move_themselves() {
    assert_grows_at_most(LINEAR, 50, |count| {
        work_of_frame(|_| {
            let mover = |_| {
                let node = use_transform();
                put(scene! { <transform ref={node} onUpdate={move || node.set_position(node.position() + 1.0)} /> })
            };
            let all: Vec<Node> = (0..count).map(mover).collect();
            put(scene! {
                <camera position={move || all.iter().map(|node| node.position()).sum::<Vec2>() / count as f32} />
            });
        })
    });
}

#[test]
fn each_node_follows_its_own_item_of_one_signal() {
    assert_grows_at_most(LINEAR, 50, |count| {
        work_of_frame(|_| {
            let all = use_signal(vec![0.0; count]);
            (0..count)
                .for_each(|index| _ = put(scene! { <transform rotation={move || all.with(|all| all[index])} /> }));
            use_update(move |_| (0..count).for_each(|index| all.update(|all| all[index] += 1.0)));
        })
    });
}

#[test]
fn a_cell_marks_only_the_reader_of_that_cell() {
    let work_of_changing = |cells: usize, changed: usize| {
        let (mut game, map) = (game(), use_tilemap());
        let tiles = tileset(white(), [16, 16], [('#', tile([0, 0]))]);
        put(scene! { <tilemap ref={map} tiles={tiles} map={vec!["#".repeat(cells)]} /> });
        let reader = |column| put(scene! { <group visible={move || map.cell(column, 0) == Some('#')} /> });
        let readers: Vec<Node> = (0..cells).map(reader).collect();
        let work = work_of_burst(&mut game, changed, |column| map.set_cell(column, 0, ' '));
        assert_eq!(readers.iter().filter(|reader| !reader.is_visible()).count(), changed);
        work
    };
    assert_grows_at_most(FLAT, 100, |cells| work_of_changing(cells, 1));
    assert_grows_at_most(LINEAR, 100, |cells| work_of_changing(cells, cells));
}

#[test]
fn bullets_leave_one_muzzle() {
    assert_grows_at_most(LINEAR, 200, |count| {
        let bullet = || scene! { <collider group="bullet" collidesWith="enemy" shape={shapes::circle(3)} /> };
        work_of_burst(&mut game(), count, |_| _ = put(bullet()))
    });
}

#[test]
fn mounting_a_long_list_of_rows_at_once_or_later() {
    for is_filled_later in [false, true] {
        assert_grows_at_most(LINEAR, 1000, |count| {
            work_of(&mut game(), |game| {
                let (all, last) = (Vec::from_iter(0..count), use_geometry());
                let items = use_signal(if is_filled_later { Vec::new() } else { all.clone() });
                put(scene! {
                    <scroll height={90}>
                        <List array={items} itemKey={|item: &usize| *item}>
                            {|_: usize| scene! { <row><rectangle size={30} /><button text="Buy" /></row> }}
                        </List>
                        <rectangle ref={last} size={1} />
                    </scroll>
                });
                game.step(1);
                items.set(all);
                game.step(1);
                assert_eq!(last.global_position().y, 30.0 * count as f32);
            })
        });
    }
}

//! Handles, and the beginning and end of nodes and games.

use super::*;

#[test]
fn children_start_first_and_parents_update_and_end_first() {
    let (mut game, log) = (game(), Log::default());
    let parent = game.mount(scene! {
        <group onStart={log.note("start a")} onUpdate={log.note("update a")} onDestroy={log.note("end a")}>
            <group onStart={log.note("start b")} onUpdate={log.note("update b")} onDestroy={log.note("end b")} />
        </group>
    });
    game.step(1);
    parent.unwrap().destroy();
    parent.unwrap().destroy();
    game.step(1);
    assert_eq!(log.take(), "start b, start a, update a, update b, end a, end b");
}

#[test]
fn a_node_that_destroys_itself_skips_no_sibling() {
    let (mut game, log) = (game(), Log::default());
    let (first, second) = (use_group(), use_group());
    game.mount(scene! {
        <group ref={first} onUpdate={move |_| [first, second].iter().for_each(|node| node.destroy())} />
        <group onUpdate={log.note("next")} />
        <group ref={second} onUpdate={log.note("destroyed")} />
    });
    game.step(2);
    assert_eq!(log.take(), "next, next");
}

#[test]
fn an_unbound_handle_reads_neutral_refuses_writes_and_is_read_again_on_mount() {
    let mut game = game();
    let node = use_transform();
    let position = use_computed(move || node.position());
    assert_eq!(
        (node.is_alive(), position.get(), node.scale(), game.warnings().len()),
        (false, Vec2::ZERO, Vec2::ONE, 0)
    );
    node.set_position([1, 1]);
    assert!(game.warnings()[0].contains("not mounted yet"));
    game.mount(scene! { <transform ref={node} position={[3, 4]} /> });
    assert_eq!(position.get(), vec2(3.0, 4.0));
    assert!(
        game.try_mount(scene! { <transform ref={node} /> }).unwrap_err().to_string().contains("call `use_node` inside")
    );
}

#[test]
fn a_handle_of_another_kind_is_refused_even_as_a_node() {
    let mut game = game();
    let body = use_rigid_body();
    assert!(game.try_mount(scene! { <group ref={*body} /> }).unwrap_err().to_string().contains("another kind of tag"));
    assert_eq!(body.velocity(), Vec2::ZERO);
}

#[test]
fn a_failed_mount_leaves_its_refs_free_and_none_of_its_handlers() {
    let (mut game, log) = (game(), Log::default());
    let node = use_group();
    use_event(node, Started, log.note("started"));
    let objects = game.object_count();
    let failing = scene! {
        <group ref={node} onStart={log.note("stale")} onUpdate={log.note("stale")}>
            <group onUpdate={log.note("stale")} />
            <collider />
        </group>
    };
    assert_eq!(use_game().spawn(failing), None);
    game.step(1);
    assert_eq!((game.object_count(), game.warnings().len()), (objects, 1));
    game.mount(scene! { <group ref={node} /> });
    game.step(1);
    assert_eq!(log.take(), "started");
}

#[test]
fn a_destroyed_node_is_readable_then_neutral_with_one_warning_a_line() {
    let mut game = game();
    let node = game.mount(scene! { <transform id="ghost" position={[3, 4]} /> }).unwrap();
    node.destroy();
    node.set_position([9, 9]);
    assert_eq!((node.is_alive(), node.position(), game.node_count()), (false, vec2(3.0, 4.0), 0));
    assert!(node.to_string().starts_with("<transform id=\"ghost\""));
    game.step(1);
    let successor = game.mount(scene! { <transform position={[7, 7]} /> }).unwrap();
    for _ in 0..5 {
        node.set_position([9, 9]);
        assert_eq!(node.position(), Vec2::ZERO);
    }
    assert_eq!((game.warnings().len(), successor.position()), (2, vec2(7.0, 7.0)));
}

#[test]
fn a_thread_has_one_game_and_its_handles_stay_stale_under_the_next() {
    let log = Log::default();
    let (node, signal) = {
        let mut game = game();
        assert!(panic_of(|| drop(Headless::new(1, 1))).contains("already has a game"));
        assert_eq!(std::thread::spawn(|| Headless::new(1, 1).node_count()).join().unwrap(), 0);
        let cleanup = log.note("cleanup");
        use_cleanup(move || cleanup(()));
        (
            game.mount(scene! { <transform position={[1, 1]} onDestroy={log.note("destroyed")} /> }).unwrap(),
            use_signal(1),
        )
    };
    assert_eq!((log.take(), std::rc::Rc::strong_count(&log.0)), ("destroyed, cleanup".into(), 1));
    assert_eq!(node.position(), Vec2::ZERO);

    let mut game = game();
    let (fresh, _) = (game.mount(scene! { <transform position={[5, 5]} /> }).unwrap(), use_signal(2));
    node.destroy();
    assert_eq!((fresh.is_alive(), node.position(), signal.try_get()), (true, Vec2::ZERO, None));
}

#[test]
fn after_a_panic_in_a_callback_the_thread_can_start_another_game() {
    let message = panic_of(|| {
        let mut game = game();
        let count = use_signal(0);
        use_update(move |_| count.update(|count| panic!("at {count}")));
        game.step(1);
    });
    assert_eq!(message, "at 0");
    let (mut game, count) = (game(), use_signal(0));
    let doubled = use_computed(move || 2 * count.get());
    use_update(move |_| count.update(|count| *count += 1));
    game.step(2);
    assert_eq!(doubled.get(), 4);
}

#[test]
fn transforms_compose_and_can_be_set_from_the_world() {
    let mut game = game();
    let child = use_transform();
    game.mount(scene! {
        <transform position={[10, 0]} rotation={90} scale={[2, -2]}>
            <transform ref={child} position={[5, 1]} rotation={30} />
        </transform>
    });
    assert_eq!((child.global_position(), child.global_rotation()), (vec2(12.0, 10.0), 60.0));
    child.set_global_position([0, 0]);
    child.look_at([0, -7]);
    assert_eq!(child.position(), vec2(0.0, -5.0));
    assert!(
        child.to_global([1, 0]).abs_diff_eq(vec2(0.0, -2.0), 1e-4)
            && child.to_local([0, -2]).abs_diff_eq(Vec2::X, 1e-4)
    );
}

#[test]
fn a_node_can_change_parents_but_not_go_below_itself() {
    let mut game = game();
    let [a, b, c] = [use_transform(), use_transform(), use_transform()];
    game.mount(scene! {
        <transform ref={a}><transform ref={b} position={[1, 0]} /></transform>
        <transform ref={c} position={[0, 9]} />
    });
    a.set_parent(b);
    assert!(game.warnings()[0].contains("lies below it"));
    a.set_parent(c);
    assert_eq!((b.global_position(), c.children()), (vec2(1.0, 9.0), vec![*a]));
}

#[test]
fn inactive_stops_everything_and_invisible_only_drawing() {
    let (mut game, log) = (game(), Log::default());
    let parent =
        game.mount(scene! { <group><rectangle size={[4, 4]} onUpdate={log.note("update")} /></group> }).unwrap();
    for (is_active, is_visible, heard, drawn) in
        [(true, false, "update", 0), (false, true, "", 0), (true, true, "update", 255)]
    {
        parent.set_active(is_active);
        parent.set_visible(is_visible);
        game.step(1);
        assert_eq!((log.take().as_str(), game.pixel(1, 1)[0]), (heard, drawn));
    }
}

#[test]
fn a_game_with_a_bad_setting_or_scene_is_refused_by_name() {
    let refusal = |element| create_game(element).unwrap_err().to_string();
    let level = || scene! { <group /> };
    assert!(refusal(scene! { <group /> }).contains("one `<Game>`"));
    assert!(refusal(scene! { <Game width={0} height={9} /> }).contains("`width`: it is 0"));
    assert!(
        refusal(
            scene! { <Game width={9} height={9} defaultScene="mian"><Scene name="main" component={level} /></Game> }
        )
        .contains("[\"main\"]")
    );
    assert!(
        refusal(
            scene! { <Game width={9} height={9}><Scene name="main" component={|| scene! { <collider /> }} /></Game> }
        )
        .contains("`shape`")
    );
    let twice = refusal(scene! {
        <Game width={9} height={9}><Scene name="a" component={level} /><Scene name="a" component={level} /></Game>
    });
    assert!(twice.contains("two scenes are named \"a\"") && twice.contains("lifecycle.rs:"), "{twice}");
}

#[test]
fn drawn_comes_once_for_each_picture_of_a_visible_node() {
    let (mut game, log) = (game(), Log::default());
    let parent = game.mount(scene! { <group><group onDraw={log.note("drawn")} /></group> }).unwrap();
    game.step(3);
    game.frame();
    parent.set_visible(false);
    game.frame();
    assert_eq!(log.take(), "drawn");
}

#[test]
fn only_a_real_change_of_z_index_is_announced() {
    let (mut game, log) = (game(), Log::default());
    let (z, seen) = (use_signal(1), log.clone());
    let node = game.mount(scene! { <group zIndex={z} onZIndexChange={move |z| seen.push(z)} /> }).unwrap();
    z.set(2);
    node.set_z_index(2);
    node.set_z_index(-5);
    assert_eq!(log.take(), "2, -5");
}

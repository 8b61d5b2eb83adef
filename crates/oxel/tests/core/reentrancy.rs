//! Code that changes the tree while the tree is changing.

use super::*;

#[test]
fn a_conditional_hears_a_write_made_by_its_own_content() {
    #[component]
    fn Loader(loading: Signal<bool>) -> Element {
        use_mount(move || loading.set(false));
        scene! { <group /> }
    }
    let mut game = game();
    let loading = use_signal(false);
    game.mount(scene! { <>{move || loading.get().then(|| scene! { <Loader loading={loading} /> })}</> });
    loading.set(true);
    game.step(2);
    assert_eq!((loading.get(), game.node_count()), (false, 0));
}

#[test]
fn a_list_hears_a_write_made_by_an_item_that_ends() {
    let mut game = game();
    let rocks = use_signal(vec![1]);
    game.mount(scene! {
        <List array={rocks} itemKey={|i| *i}>
            {move |i| scene! { <group onDestroy={move |_| if i == 1 { rocks.update(|r| r.extend([2, 3])) }} /> }}
        </List>
    });
    rocks.set(vec![]);
    game.step(2);
    assert_eq!((rocks.get().len(), game.node_count()), (2, 2));
}

#[test]
fn a_hidden_conditional_keeps_its_signals_for_the_rest_of_an_event() {
    let mut game = game();
    let (shown, score) = (use_signal(true), use_signal(0));
    game.mount(scene! {
        <collider shape={shapes::circle(5)} onColliderEnter={move |_| shown.set(false)} />
        {move || shown.get().then(|| {
            let worth = use_signal(5);
            scene! { <collider shape={shapes::circle(5)} onColliderEnter={move |_| score.set(worth.get())} /> }
        })}
    });
    game.step(2);
    assert_eq!(score.get(), 5);
}

#[test]
fn nothing_is_moved_into_a_mount_that_fails() {
    let mut game = game();
    let inner = use_transform();
    let ray = game.mount(scene! { <ray-cast direction={[9, 0]} /> }).unwrap();
    use_computed(move || {
        if inner.is_started() {
            ray.set_parent(inner)
        }
    });
    assert!(game.try_mount(scene! { <rigid-body><transform ref={inner} /><collider /></rigid-body> }).is_err());
    game.step(1);
    assert_eq!(ray.parent(), Some(*use_game()));
}

#[test]
fn a_failed_mount_frees_a_ref_whose_owner_has_ended() {
    #[component]
    fn Bad() -> Element {
        let signal = use_signal(0);
        use_computed(move || {
            signal.get();
            let node = use_transform();
            use_game().spawn(scene! { <transform ref={node} /> });
        });
        signal.set(1);
        scene! { <collider /> }
    }
    let mut game = game();
    game.step(2);
    let before = game.object_count();
    assert!(game.try_mount(scene! { <Bad /> }).is_err());
    game.step(3);
    assert_eq!(game.object_count(), before);
}

#[test]
fn watchers_never_see_a_failed_mount_start() {
    let mut game = game();
    let node = use_transform();
    game.mount(scene! { <group>{move || node.is_started().then(|| scene! { <transform /> })}</group> });
    let before = game.node_count();
    assert!(game.try_mount(scene! { <transform ref={node}><collider /></transform> }).is_err());
    game.step(2);
    assert_eq!((game.node_count(), node.is_alive()), (before, false));
}

#[test]
fn a_failed_mount_leaves_other_conditionals_whole() {
    #[component]
    fn Bad(count: Signal<i32>) -> Element {
        count.set(1);
        scene! { <transform rotation={f32::NAN} /> }
    }
    let mut game = game();
    let count = use_signal(0);
    let hud = game.mount(scene! { <group>{move || { count.get(); scene! { <transform /> } }}</group> }).unwrap();
    assert!(game.try_mount(scene! { <Bad count={count} /> }).is_err());
    game.step(2);
    assert_eq!(hud.children().len(), 1);
}

#[test]
fn a_bad_conditional_elsewhere_does_not_fail_a_good_mount() {
    #[component]
    fn Good(count: Signal<i32>) -> Element {
        count.set(1);
        scene! { <transform /> }
    }
    let mut game = game();
    let count = use_signal(0);
    game.mount(scene! { <group>{move || (count.get() > 0).then(|| scene! { <collider /> })}</group> });
    assert!(game.try_mount(scene! { <Good count={count} /> }).is_ok());
    assert_eq!(game.warnings().len(), 1);
}

#[test]
fn a_refused_body_does_not_move_its_parent() {
    let mut game = game();
    let parent = game.mount(scene! { <transform position={[5, 5]} /> }).unwrap();
    assert!(parent.try_spawn(scene! { <rigid-body position={[99, 99]} /><collider /> }).is_err());
    assert_eq!(parent.position(), vec2(5.0, 5.0));
}

#[test]
fn a_node_is_updated_after_its_new_parent() {
    let mut game = game();
    let log = use_signal(String::new());
    let child = game.mount(scene! { <transform onUpdate={move |_| log.update(|l| l.push('c'))} /> }).unwrap();
    let parent = game.mount(scene! { <transform onUpdate={move |_| log.update(|l| l.push('p'))} /> }).unwrap();
    child.set_parent(parent);
    game.step(1);
    assert_eq!(log.get(), "pc");
}

#[test]
fn ten_thousand_nodes_may_each_destroy_the_next() {
    let mut game = game();
    let mut last = game.mount(scene! { <group /> }).unwrap();
    for _ in 0..10000 {
        let parent = last;
        last = game.mount(scene! { <group onDestroy={move |_| parent.destroy()} /> }).unwrap();
    }
    last.destroy();
    assert_eq!(game.node_count(), 0);
}

#[test]
fn ten_thousand_nodes_may_each_spawn_the_next() {
    fn link(left: u32) -> Element {
        scene! { <group onStart={move |_| if left > 0 { use_game().spawn(link(left - 1)); }} /> }
    }
    let mut game = game();
    game.mount(link(10000));
    assert_eq!(game.node_count(), 10_001);
}

#[test]
fn a_failed_mount_ends_the_hooks_of_a_callback_that_spawned_into_it() {
    #[component]
    fn Bad(spawn: Trigger) -> Element {
        spawn.emit(());
        scene! { <collider /> }
    }
    let (mut game, spawn) = (game(), create_trigger());
    use_trigger(spawn, |()| _ = use_game().spawn(scene! { <group ref={use_group()} /> }));
    let before = game.object_count();
    assert!(game.try_mount(scene! { <Bad spawn={spawn} /> }).is_err());
    game.step(2);
    assert_eq!(game.object_count(), before);
}

//! What a list or a conditional child does between a write and the flush that follows it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::*;

#[component]
fn Slot(items: Signal<Vec<i32>>, index: usize) -> Element {
    let item = use_computed(move || items.with(|items| items[index]));
    scene! { <transform rotation={move || item.get()} /> }
}

#[test]
fn a_removed_rows_computed_does_not_run_when_the_panel_is_closed_too() {
    let mut game = Headless::new(8, 8);
    let items = use_signal(vec![1, 2, 3]);
    let panel = game.mount(scene! {
        <group>
            <List array={move || (0..items.with(Vec::len)).collect::<Vec<usize>>()} itemKey={|index: &usize| *index}>
                {move |index| scene! { <Slot items={items} index={index} /> }}
            </List>
        </group>
    });
    items.update(|items| _ = items.pop());
    panel.unwrap().destroy();
    game.step(1);
    assert_eq!(game.node_count(), 0);
}

#[test]
fn a_conditional_childs_computed_does_not_run_when_its_parent_is_destroyed_too() {
    #[component]
    fn Reticle(target: Signal<Option<i32>>) -> Element {
        let x = use_computed(move || target.get().unwrap());
        scene! { <transform rotation={move || x.get()} /> }
    }
    let mut game = Headless::new(8, 8);
    let target = use_signal(Some(1));
    let player = game.mount(scene! {
        <group>{move || target.get().is_some().then(|| scene! { <Reticle target={target} /> })}</group>
    });
    target.set(None);
    player.unwrap().destroy();
    game.step(1);
    assert_eq!(game.node_count(), 0);
}

#[test]
fn a_removed_rows_computed_does_not_run_for_an_update_in_a_cleanup() {
    #[component]
    fn Row(items: Signal<Vec<i32>>, id: i32) -> Element {
        let place = use_computed(move || items.with(|items| items.iter().position(|&item| item == id).unwrap()));
        use_cleanup(move || items.update(move |items| items.retain(|&item| item != id)));
        scene! { <transform rotation={move || place.get() as f32} /> }
    }
    let mut game = Headless::new(8, 8);
    let items = use_signal(vec![1, 2, 3]);
    game.mount(scene! {
        <List array={items} itemKey={|id| *id}>{move |id| scene! { <Row items={items} id={id} /> }}</List>
    });
    items.set(vec![]);
    game.step(1);
    assert_eq!(game.node_count(), 0);
}

#[test]
fn a_row_that_an_earlier_listener_removed_hears_no_more() {
    let mut game = Headless::new(16, 16);
    let (items, late) = (use_signal(vec![1]), use_signal(0));
    game.mount(scene! {
        <List array={items} itemKey={|id| *id}>
            {move |_| scene! {
                <collider
                    shape={shapes::circle(4)}
                    onColliderEnter={move |_| items.set(vec![])}
                    onCollide={move |_| late.update(|late| *late += 1)}
                />
            }}
        </List>
        <collider shape={shapes::circle(4)} />
    });
    game.step(3);
    assert_eq!((items.get().len(), late.get()), (0, 0));
}

#[test]
fn writes_to_three_signals_mount_a_conditional_child_once() {
    let mut game = Headless::new(8, 8);
    let (a, b, c, seen) = (use_signal(0), use_signal(0), use_signal(0), Rc::new(RefCell::new(Vec::new())));
    let log = seen.clone();
    game.mount(scene! { {move || { log.borrow_mut().push([a.get(), b.get(), c.get()]); scene! { <group /> } }} });
    game.step(1);
    a.set(1);
    b.set(1);
    c.set(1);
    game.step(1);
    assert_eq!(*seen.borrow(), [[0; 3], [1; 3]]);
}

#[test]
fn updates_that_capture_a_number_run_a_prop_once() {
    let mut game = Headless::new(8, 8);
    let (score, runs) = (use_signal(0), Rc::new(Cell::new(0)));
    let count = runs.clone();
    game.mount(scene! { <transform rotation={move || { count.set(count.get() + 1); score.get() }} /> });
    let (base, bonus, combo) = (1, 2, 3);
    score.update(|score| *score += base);
    score.update(|score| *score += bonus);
    score.update(|score| *score += combo);
    game.step(1);
    assert_eq!(runs.get() - 1, 1);
}

#[test]
fn moving_an_item_by_two_updates_keeps_its_row() {
    let mut game = Headless::new(8, 8);
    let items = use_signal(vec![1, 2, 3]);
    let list = game.mount(scene! {
        <group><List array={items} itemKey={|id| *id}>{|_| scene! { <group /> }}</List></group>
    });
    let first = list.unwrap().children()[0];
    let id = items.try_update(|items| items.remove(0)).unwrap();
    items.update(|items| items.push(id));
    assert_eq!(list.unwrap().children()[2], first);
}

#[component]
fn Counted(count: Signal<i32>) -> Element {
    use_mount(move || count.update(|count| *count += 1));
    use_cleanup(move || count.update(|count| *count -= 1));
    scene! { <group /> }
}

#[test]
fn a_computed_of_what_rows_count_sees_a_write_to_the_list() {
    let mut game = Headless::new(8, 8);
    let (items, count) = (use_signal(vec![1]), use_signal(0));
    let is_cleared = use_computed(move || count.get() == 0);
    game.mount(
        scene! { <List array={items} itemKey={|id| *id}>{move |_| scene! { <Counted count={count} /> }}</List> },
    );
    game.step(1);
    items.set(vec![]);
    assert_eq!((is_cleared.get(), count.get()), (true, 0));
}

#[test]
fn a_removed_rows_ray_gets_no_further_event() {
    let mut game = Headless::new(16, 16);
    let (is_on, late) = (use_signal(true), use_signal(0));
    game.mount(scene! {
        {move || is_on.get().then(|| scene! {
            <ray-cast
                direction={[20, 0]}
                onColliderEnter={move |_| is_on.set(false)}
                onTargetEnter={move |_| late.update(|late| *late += 1)}
            />
        })}
        <collider position={[10, 0]} shape={shapes::circle(4)} />
    });
    game.step(3);
    assert_eq!((is_on.get(), late.get()), (false, 0));
}

#[test]
fn a_button_that_a_release_removed_gets_no_click() {
    let run = |by_signal: bool| {
        let mut game = Headless::new(16, 16);
        let (is_on, late) = (use_signal(true), use_signal(0));
        game.mount(scene! {
            {move || is_on.get().then(|| {
                let me = use_clickable();
                scene! {
                    <clickable
                        ref={me}
                        size={10}
                        onPointerRelease={move |_| if by_signal { is_on.set(false) } else { me.destroy() }}
                        onClick={move |_| late.update(|late| *late += 1)}
                    />
                }
            })}
        });
        game.click((3, 3));
        game.step(3);
        late.get()
    };
    assert_eq!([run(false), run(true)], [0, 0]);
}

use oxel::prelude::*;

use crate::support::*;

fn grab(game: &mut Headless, at: [i32; 2]) {
    game.move_pointer(at);
    game.press(MouseButton::Left);
    game.step(1);
}

fn carry(game: &mut Headless, to: [i32; 2]) {
    game.move_pointer(to);
    game.step(1);
}

fn let_go(game: &mut Headless) {
    game.release(MouseButton::Left);
    game.step(1);
}

/// A card at the origin, an area for it at x = 30, and one for something else at x = 60.
fn table(game: &mut Headless) -> (Draggable, DropArea, Log) {
    let (card, slot, log) = (use_draggable(), use_drop_area(), Log::default());
    let dropped = log.show("drop");
    game.mount(scene! {
        <droparea
            ref={slot}
            position={[30, 0]}
            size={20}
            dropKey="card"
            onDragOver={log.note("over")}
            onDragLeave={log.note("leave")}
            onDrop={move |event| dropped(event.data::<u8>())}
        />
        <droparea
            position={[60, 0]}
            size={20}
            dropKey="coin"
            onDragOver={log.note("wrong")}
            onDrop={log.note("wrong")}
        />
        <draggable
            ref={card}
            size={10}
            dropKey="card"
            dropData={7u8}
            onDragStart={log.note("start")}
            onDragEnd={log.note("end")}
        />
    });
    (card, slot, log)
}

#[test]
fn it_keeps_its_grip_and_stays_where_it_is_let_go() {
    let mut game = Headless::new(80, 60);
    let (card, last) = (use_draggable(), use_signal(None));
    game.mount(scene! {
        <transform position={[10, 10]}>
            <draggable ref={card} shape={shapes::rectangle(10, 10)} onDrag={move |event| last.set(Some(event))} />
        </transform>
    });
    grab(&mut game, [12, 13]);
    carry(&mut game, [62, 43]);
    assert!(card.is_dragging());
    let event: DragEvent = last.get().unwrap();
    assert_eq!(
        [event.position, event.global_position, event.delta],
        [vec2(50.0, 30.0), vec2(60.0, 40.0), vec2(50.0, 30.0)]
    );
    assert_eq!([event.pointer_position, event.global_pointer_position], [vec2(2.0, 3.0), vec2(62.0, 43.0)]);

    let_go(&mut game);
    carry(&mut game, [0, 0]);
    assert_eq!((card.is_dragging(), card.position()), (false, vec2(50.0, 30.0)));
}

#[test]
fn axis_then_snap_then_bounds_confine_it() {
    let mut game = Headless::new(80, 60);
    let knob = use_draggable();
    game.mount(
        scene! { <draggable ref={knob} position={[0, 3]} size={10} axis="x" snap={8} bounds={bounds(0, 0, 30, 50)} /> },
    );
    grab(&mut game, [0, 3]);
    for (pointer, x) in [([11, 40], 8.0), ([13, 0], 16.0), ([70, 9], 30.0), ([-20, 9], 0.0)] {
        carry(&mut game, pointer);
        assert_eq!(knob.position(), vec2(x, 3.0));
    }
}

#[test]
fn only_an_area_with_its_key_under_the_pointer_takes_it() {
    let mut game = Headless::new(80, 60);
    let (_, slot, log) = table(&mut game);
    grab(&mut game, [1, 1]);
    // The card overlaps the area here, but the pointer does not.
    carry(&mut game, [28, 5]);
    assert!(!slot.is_drag_hovered());
    [[35, 5], [36, 5], [65, 5], [35, 5]].into_iter().for_each(|to| carry(&mut game, to));
    assert!(slot.is_drag_hovered());

    let_go(&mut game);
    assert_eq!(log.take(), ["start", "over", "leave", "over", "drop Some(7)", "leave", "end"]);
    assert!(!slot.is_drag_hovered());
}

#[test]
fn a_drag_that_is_cut_short_leaves_without_a_drop() {
    type Cut = fn(&mut Headless, Draggable);
    let cuts: [(Cut, &[&str]); 3] = [
        (|_, card| card.set_disabled(true), &["start", "over", "leave", "end"]),
        (|game, _| game.set_focus(false), &["start", "over", "leave", "end"]),
        (|_, card| card.destroy(), &["start", "over", "leave"]),
    ];
    for (cut, expected) in cuts {
        let mut game = Headless::new(80, 60);
        let (card, _, log) = table(&mut game);
        grab(&mut game, [1, 1]);
        carry(&mut game, [35, 5]);
        cut(&mut game, card);
        game.step(1);
        let_go(&mut game);
        assert_eq!(log.take(), expected);
        assert_eq!(game.warnings(), NO_WARNINGS);
    }
}

#[test]
fn a_drop_handler_may_destroy_what_was_dropped() {
    let mut game = Headless::new(80, 60);
    let (card, slot, log) = table(&mut game);
    use_event(slot, Dropped, |event| event.draggable.destroy());
    grab(&mut game, [1, 1]);
    carry(&mut game, [35, 5]);
    let_go(&mut game);
    game.step(2);
    assert!(!card.is_alive() && log.take().contains(&"drop Some(7)".to_owned()));
    assert_eq!(game.warnings(), NO_WARNINGS);
}

#[test]
fn it_stays_under_the_pointer_through_a_moving_camera() {
    let mut game = Headless::new(80, 60);
    let (camera, card, log) = (use_camera(), use_draggable(), Log::default());
    game.mount(scene! {
        <camera ref={camera} position={[100, 100]} zoom={2} />
        <droparea position={[160, 95]} size={10} dropKey="card" onDrop={log.note("drop")} />
        <draggable ref={card} position={[100, 100]} size={5} dropKey="card" />
    });
    grab(&mut game, [42, 32]);
    carry(&mut game, [62, 32]);
    assert_eq!(card.position(), vec2(110.0, 100.0));

    camera.translate([50, 0]);
    game.step(1);
    assert_eq!(card.position(), vec2(160.0, 100.0));
    let_go(&mut game);
    assert_eq!(log.take(), ["drop"]);
}

#[test]
fn it_drops_from_the_world_onto_an_area_in_a_view() {
    let mut game = Headless::new(80, 60);
    let log = Log::default();
    game.mount(scene! {
        <camera position={[100, 100]} zoom={2} />
        <draggable position={[100, 100]} size={5} dropKey="loot" />
        <view><droparea position={[10, 0]} size={10} dropKey="loot" onDrop={log.note("drop")} /></view>
    });
    grab(&mut game, [42, 32]);
    carry(&mut game, [13, 4]);
    let_go(&mut game);
    assert_eq!(log.take(), ["drop"]);
}

#[test]
fn an_area_in_a_view_hears_of_the_pointer_in_its_own_pixels() {
    let mut game = Headless::new(80, 60);
    let at = use_signal(None);
    game.mount(scene! {
        <camera position={[100, 100]} zoom={2} />
        <draggable position={[100, 100]} size={5} dropKey="loot" />
        <view>
            <droparea
                position={[10, 0]}
                size={10}
                dropKey="loot"
                onDrop={move |event| at.set(Some(event.pointer_position))}
            />
        </view>
    });
    grab(&mut game, [42, 32]);
    carry(&mut game, [13, 4]);
    let_go(&mut game);
    assert_eq!(at.get(), Some(vec2(3.0, 4.0)));
}

#[test]
fn a_long_drag_is_not_also_a_click() {
    let mut game = Headless::new(320, 180);
    let (card, clicks) = (use_draggable(), use_signal(0));
    game.mount(scene! { <draggable ref={card} size={20} onClick={move || clicks.update(|clicks| *clicks += 1)} /> });
    game.click([10, 10]);
    game.step(1);
    assert_eq!(clicks.get(), 1);
    game.press(MouseButton::Left);
    for x in 1..=20 {
        game.step(1);
        game.move_pointer([10 + 10 * x, 10]);
    }
    game.release(MouseButton::Left);
    game.step(1);
    assert_eq!((card.position(), clicks.get()), (vec2(200.0, 0.0), 1));
}

#[test]
fn a_trembling_press_is_a_click_and_a_drag_that_comes_back_is_none() {
    let mut game = Headless::new(80, 60);
    let log = Log::default();
    game.mount(scene! { <draggable size={20} onClick={log.note("click")} /> });
    for (furthest, clicks) in [([40, 10], 0), ([12, 12], 1)] {
        grab(&mut game, [10, 10]);
        carry(&mut game, furthest);
        carry(&mut game, [10, 10]);
        let_go(&mut game);
        assert_eq!(log.take().len(), clicks, "by way of {furthest:?}");
    }
}

#[test]
fn a_held_draggable_stays_under_the_pointer_while_its_parent_moves() {
    let mut game = Headless::new(320, 180);
    let (belt, parcel) = (use_transform(), use_draggable());
    game.mount(scene! {
        <transform ref={belt} position={[50, 50]} rotation={30} scale={2}>
            <draggable ref={parcel} shape={shapes::cuboid(5, 5)} />
        </transform>
    });
    game.move_pointer([50, 50]);
    game.press(MouseButton::Left);
    game.step(1);
    game.move_pointer([100, 120]);
    game.step(1);
    assert!(parcel.global_position().distance(vec2(100.0, 120.0)) < 0.01);

    use_update(move |delta| belt.translate((60.0 * delta, 0)));
    game.step(60);
    assert!(parcel.is_dragging());
    assert!(parcel.global_position().distance(vec2(100.0, 120.0)) < 1.1, "it is at {}", parcel.global_position());
}

#[test]
fn it_keeps_its_grip_while_its_parent_turns_and_grows() {
    let mut game = Headless::new(80, 60);
    let (hand, card) = (use_transform(), use_draggable());
    game.mount(scene! { <transform ref={hand}><draggable ref={card} position={20} size={10} /></transform> });
    grab(&mut game, [23, 24]);
    hand.set_rotation(70);
    hand.set_scale(2);
    game.step(1);
    assert_near(card.to_global([3, 4]).distance(vec2(23.0, 24.0)), 0.0, 1e-3);
}

#[test]
fn a_card_that_takes_cards_is_not_dropped_on_itself() {
    let taker = |from: [i32; 2], to: [i32; 2]| {
        let mut game = Headless::new(320, 180);
        let taken_by = use_signal(None);
        let card = |name: &'static str, x: i32| {
            scene! {
                <draggable position={[x, 0]} size={20} dropKey="card">
                    <droparea size={20} dropKey="card" onDrop={move || taken_by.set(Some(name))} />
                </draggable>
            }
        };
        game.mount(scene! { {card("left", 0)}{card("right", 100)} });
        game.move_pointer(from);
        game.press(MouseButton::Left);
        game.step(1);
        game.move_pointer(to);
        game.step(1);
        game.release(MouseButton::Left);
        game.step(1);
        taken_by.get()
    };
    assert_eq!(
        [taker([10, 10], [110, 10]), taker([110, 10], [10, 10]), taker([10, 10], [200, 100])],
        [Some("right"), Some("left"), None]
    );
}

#[test]
fn an_area_that_is_off_screen_or_hidden_takes_nothing() {
    let mut game = Headless::new(40, 60);
    let (card, slot, log) = table(&mut game);
    for (x, is_visible, drops) in [(45, true, false), (35, false, false), (35, true, true)] {
        slot.set_visible(is_visible);
        card.set_position([0, 0]);
        grab(&mut game, [1, 1]);
        carry(&mut game, [x, 5]);
        let_go(&mut game);
        assert_eq!(log.take().contains(&"drop Some(7)".to_owned()), drops, "at {x}, visible: {is_visible}");
    }
}

#[test]
fn one_that_is_hidden_during_its_drag_is_still_dropped() {
    let mut game = Headless::new(80, 60);
    let (card, _, log) = table(&mut game);
    grab(&mut game, [1, 1]);
    card.set_visible(false);
    carry(&mut game, [35, 5]);
    let_go(&mut game);
    assert_eq!(log.take(), ["start", "over", "drop Some(7)", "leave", "end"]);
}

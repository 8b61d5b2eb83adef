use oxel::prelude::*;

use crate::support::*;

fn button(game: &mut Headless) -> (Clickable, Log) {
    let (button, log) = (use_clickable(), Log::default());
    game.mount(scene! {
        <clickable
            ref={button}
            position={[10, 10]}
            size={[20, 10]}
            onClick={log.show("click")}
            onPointerEnter={log.note("enter")}
            onMouseExit={log.note("exit")}
            onPointerPress={log.note("press")}
            onPointerUnpress={log.note("release")}
        />
    });
    (button, log)
}

fn click(game: &mut Headless, x: i32, y: i32) {
    game.click([x, y]);
    game.step(1);
}

#[test]
fn a_click_is_a_press_and_a_release_and_gives_the_local_point() {
    let mut game = Headless::new(80, 60);
    let (button, log) = button(&mut game);
    game.move_pointer([15, 12]);
    game.press(MouseButton::Right);
    game.step(2);
    assert!(button.is_hovered() && button.is_pressed());
    assert_eq!(button.pointer_position(), Some(vec2(5.0, 2.0)));

    game.release(MouseButton::Right);
    game.move_pointer([50, 50]);
    game.step(1);
    assert_eq!(log.take(), ["enter", "press", "release", "click Vec2(5.0, 2.0)", "exit"]);
    assert!(!button.is_hovered() && !button.is_pressed());
}

#[test]
fn a_press_or_a_release_elsewhere_is_no_click() {
    let mut game = Headless::new(80, 60);
    let (_, log) = button(&mut game);
    for (down, up) in [([15, 15], [50, 50]), ([50, 50], [15, 15])] {
        game.move_pointer(down);
        game.press(MouseButton::Left);
        game.move_pointer(up);
        game.release(MouseButton::Left);
        game.step(1);
    }
    assert_eq!(log.take(), ["enter", "press", "exit", "enter", "release"]);
}

#[test]
fn over_comes_every_frame_and_move_only_with_movement() {
    let mut game = Headless::new(80, 60);
    let log = Log::default();
    game.mount(scene! { <clickable size={20} onMouseOver={log.note("over")} onPointerMove={log.note("move")} /> });
    game.move_pointer([20, 20]);
    game.step(3);
    assert_eq!(log.take(), ["move", "over", "over", "over"]);
}

#[test]
fn hover_follows_a_node_that_moves_or_is_disabled_under_a_still_pointer() {
    let mut game = Headless::new(80, 60);
    let (button, log) = button(&mut game);
    let is_hovered = use_computed(move || button.is_hovered());
    game.move_pointer([50, 50]);
    game.step(1);
    button.set_position([45, 45]);
    game.step(1);
    assert!(is_hovered.get());

    button.set_disabled(true);
    click(&mut game, 50, 50);
    assert!(!is_hovered.get());
    assert_eq!(log.take(), ["enter", "exit"]);
}

#[test]
fn only_the_topmost_enabled_one_hears() {
    let mut game = Headless::new(80, 60);
    let (raised, child, log) = (use_clickable(), use_clickable(), Log::default());
    game.mount(scene! {
        <clickable ref={raised} size={20} zIndex={1} onClick={log.note("raised")} />
        <clickable size={20} onClick={log.note("first")} />
        <clickable size={20} onClick={log.note("parent")}>
            <clickable ref={child} size={20} onClick={log.note("child")} />
        </clickable>
    });
    click(&mut game, 5, 5);
    raised.set_disabled(true);
    click(&mut game, 5, 5);
    child.set_active(false);
    click(&mut game, 5, 5);
    assert_eq!(log.take(), ["raised", "child", "parent"]);
}

#[test]
fn its_shape_turns_and_scales_with_it() {
    let mut game = Headless::new(80, 60);
    let log = Log::default();
    game.mount(scene! {
        <clickable position={10} shape={shapes::circle(5)} scale={2} onClick={log.note("disc")} />
        <clickable position={[50, 10]} size={[30, 4]} rotation={90} onClick={log.note("bar")} />
    });
    [(19, 19), (60, 12)].into_iter().for_each(|(x, y)| click(&mut game, x, y));
    assert!(log.is_empty());
    [(19, 10), (48, 35)].into_iter().for_each(|(x, y)| click(&mut game, x, y));
    assert_eq!(log.take(), ["disc", "bar"]);
}

#[test]
fn it_is_found_through_either_form_of_camera_and_in_a_view() {
    let mut game = Headless::new(80, 60);
    let log = Log::default();
    game.mount(scene! {
        <camera position={[500, 500]} zoom={2} />
        <clickable position={[500, 500]} size={5} onClick={log.show("world")} />
        <camera position={[-100, 0]} zoom={4}>
            <clickable position={[-105, 0]} size={2} onClick={log.show("inner")} />
        </camera>
        <view><clickable size={10} onClick={log.show("view")} /></view>
    });
    [(44, 36), (24, 34), (3, 4), (51, 36)].into_iter().for_each(|(x, y)| click(&mut game, x, y));
    assert_eq!(log.take(), ["world Vec2(2.0, 3.0)", "inner Vec2(1.0, 1.0)", "view Vec2(3.0, 4.0)"]);
}

#[test]
fn two_clicks_in_one_frame_land_where_they_were_made_also_in_a_pause() {
    let mut game = Headless::new(80, 60);
    let log = Log::default();
    game.mount(scene! {
        <clickable size={10} onClick={log.note("left")} />
        <clickable position={[20, 0]} size={10} onClick={log.note("right")} />
    });
    use_game().pause();
    game.click([25, 5]);
    game.click([5, 5]);
    // A second press of one button waits for the next frame, so that polling sees both.
    for expected in ["right", "left"] {
        game.step(1);
        assert_eq!(log.take(), [expected]);
    }
}

#[test]
fn one_that_destroys_itself_when_pressed_passes_no_click_to_the_one_below() {
    let mut game = Headless::new(80, 60);
    let (top, log) = (use_clickable(), Log::default());
    game.mount(scene! {
        <clickable size={10} onClick={log.note("below")} />
        <clickable ref={top} size={10} onPointerPress={move |_| top.destroy()} onClick={log.note("top")} />
    });
    click(&mut game, 5, 5);
    assert!(log.is_empty());
    click(&mut game, 5, 5);
    assert_eq!(log.take(), ["below"]);
    assert_eq!(game.warnings(), NO_WARNINGS);
}

#[test]
fn losing_the_focus_cancels_a_press() {
    let mut game = Headless::new(80, 60);
    let (button, log) = button(&mut game);
    game.move_pointer([15, 15]);
    game.press(MouseButton::Left);
    game.step(1);
    game.set_focus(false);
    game.step(1);
    assert!(!button.is_pressed());
    assert!(!log.take().iter().any(|event| event.starts_with("click")));
}

#[test]
fn a_hidden_one_lets_the_pointer_through_until_it_is_shown() {
    let mut game = Headless::new(80, 60);
    let (menu, top, log) = (use_transform(), use_clickable(), Log::default());
    game.mount(scene! {
        <clickable size={40} onClick={log.note("below")} />
        <transform ref={menu} visible={false}>
            <clickable ref={top} size={20} onClick={log.note("top")} onPointerExit={log.note("exit")} />
        </transform>
    });
    click(&mut game, 5, 5);
    menu.set_visible(true);
    click(&mut game, 5, 5);
    top.set_visible(false);
    click(&mut game, 5, 5);
    assert_eq!(log.take(), ["below", "top", "exit", "below"]);
}

use oxel::Scroll;
use oxel::prelude::*;

use crate::support::{Log, game, tap};

/// Twenty buttons of 22 pixels in a box of 90, with another below it.
fn list() -> (Headless, Log, Scroll) {
    let (mut game, log, scroll) = (game(), Log::new(), use_scroll());
    game.mount(scene! {
        <column width={100}>
            <scroll ref={scroll} height={90}>{(0..20).map(|row| log.button_with(row, row == 0))}</scroll>
            {log.button("Back")}
        </column>
    });
    (game, log, scroll)
}

#[test]
fn rows_that_slide_under_a_resting_pointer_do_not_take_the_focus() {
    let (mut game, log, scroll) = list();
    game.move_pointer([50, 50]);
    game.step(1);
    assert_eq!(log.focused.get(), "2");
    tap(&mut game, &[Key::ArrowDown; 10]);
    game.move_pointer([50, 50]);
    tap(&mut game, &[Key::Enter]);
    assert_eq!((log.clicked.get(), scroll.offset()), (vec!["12".to_owned()], 13.0 * 22.0 + 4.0 - 90.0));
}

#[test]
fn the_focus_goes_through_all_rows_before_it_leaves_and_comes_back_to_one_that_shows() {
    let (mut game, log, scroll) = list();
    tap(&mut game, &[Key::ArrowDown; 19]);
    assert_eq!((log.focused.get(), scroll.offset()), ("19".to_owned(), scroll.max_offset()));
    assert_eq!(log.path(&mut game, &[Key::ArrowDown]), "Back");
    scroll.scroll_to(0);
    assert_eq!(log.path(&mut game, &[Key::ArrowUp]), "3");
}

#[test]
fn the_wheel_scrolls_it_and_is_not_the_games() {
    let (mut game, _, scroll) = list();
    let heard = use_signal(0.0);
    use_update(move |_| heard.set(heard.get() + Input::wheel().y));
    game.move_pointer([50, 50]);
    game.scroll([0, 2]);
    game.step(1);
    assert_eq!((scroll.offset(), heard.get()), (48.0, 0.0));
    game.move_pointer([200, 50]);
    game.scroll([0, 1]);
    game.step(1);
    assert_eq!((scroll.offset(), heard.get()), (48.0, 1.0));
}

#[test]
fn a_finger_drags_it_without_a_click_and_so_does_its_bar() {
    let (mut game, log, scroll) = list();
    for y in [80, 70, 20] {
        game.touch(0, [50, y]);
        game.step(1);
    }
    game.lift(0);
    game.step(1);
    assert_eq!((scroll.offset(), log.clicked.get()), (60.0, vec![]));
    game.move_pointer([98, 45]);
    game.press(MouseButton::Left);
    game.step(1);
    assert_eq!(scroll.offset(), 0.5 * scroll.max_offset());
    game.move_pointer([150, 170]);
    game.step(1);
    assert_eq!(scroll.offset(), scroll.max_offset());
}

#[test]
fn what_is_scrolled_out_neither_shows_nor_takes_clicks() {
    let (mut game, log, _) = list();
    game.click([50, 150]);
    game.step(1);
    assert_eq!((game.pixel(10, 150), log.clicked.get()), ([0, 0, 0, 255], vec![]));
}

#[test]
fn it_stays_within_what_it_holds_and_can_fit_that() {
    let (mut game, scroll, height) = (game(), use_scroll(), use_signal(300));
    game.mount(scene! {
        <scroll ref={scroll} maxHeight={100} padding={5}><rectangle size={move || [10, height.get()]} /></scroll>
    });
    scroll.scroll_to(1000);
    assert_eq!((scroll.offset(), scroll.size().y), (210.0, 100.0));
    height.set(40);
    assert_eq!((scroll.offset(), scroll.size().y), (0.0, 50.0));
}

#[test]
fn one_with_only_words_scrolls_by_keys_and_a_row_scrolls_sideways() {
    let (mut game, credits, shelf) = (game(), use_scroll(), use_scroll());
    game.mount(scene! {
        <scroll ref={shelf} horizontal width={50}>{(0..9).map(|_| scene! { <rectangle size={20} /> })}</scroll>
        <modal>
            <scroll ref={credits} height={50}><text text={"name\n".repeat(30)} /></scroll>
            <button text="Back" />
        </modal>
    });
    tap(&mut game, &[Key::ArrowDown, Key::ArrowDown, Key::ArrowUp]);
    assert_eq!((credits.offset(), shelf.max_offset()), (24.0, 130.0));
}

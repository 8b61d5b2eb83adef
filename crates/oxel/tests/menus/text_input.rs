use oxel::TextInput;
use oxel::events::TextSubmitted;
use oxel::prelude::*;

use crate::support::{chord, count_sightings, game, tap};
use Key::{ArrowLeft, Backspace, ControlLeft, ShiftLeft};

fn field(text: &str, most: i32) -> (Headless, TextInput, Signal<String>) {
    let (mut game, field, value) = (game(), use_text_input(), use_signal(text.to_owned()));
    game.mount(scene! { <text-input ref={field} value={value} maxLength={most} autoFocus /> });
    (game, field, value)
}

fn type_in(game: &mut Headless, text: &str) {
    game.type_text(text);
    game.step(1);
}

#[test]
fn it_counts_and_deletes_whole_letters() {
    let (mut game, field, value) = field("", 3);
    type_in(&mut game, "Zoe");
    type_in(&mut game, "\u{308}y");
    assert_eq!((&*value.get(), field.caret()), ("Zoe\u{308}", 3));
    tap(&mut game, &[Backspace, ArrowLeft]);
    type_in(&mut game, "🇳🇱x");
    assert_eq!(value.get(), "Z🇳🇱o");
    tap(&mut game, &[ArrowLeft, Key::Delete]);
    assert_eq!(value.get(), "Zo");
}

#[test]
fn keys_select_and_the_clipboard_takes_and_gives() {
    let (mut game, field, value) = field("one two three", 20);
    chord(&mut game, &[ControlLeft, ShiftLeft], ArrowLeft);
    chord(&mut game, &[ControlLeft], Key::X);
    assert_eq!((value.get(), game.clipboard()), ("one two ".to_owned(), "three".to_owned()));
    tap(&mut game, &[Key::Home]);
    chord(&mut game, &[Key::SuperLeft], Key::V);
    chord(&mut game, &[ShiftLeft], Key::End);
    assert_eq!((&*value.get(), &*field.selection()), ("threeone two ", "one two "));
    chord(&mut game, &[ControlLeft], Key::A);
    game.set_clipboard("first line\r\nsecond\tline\0, and more\n");
    chord(&mut game, &[ControlLeft], Key::V);
    assert_eq!(value.get(), "first line second li");
}

#[test]
fn a_held_backspace_repeats() {
    let (mut game, _, value) = field("abcdefghij", 20);
    game.press(Backspace);
    game.step(35);
    assert_eq!(value.get(), "abcdef");
}

#[test]
fn the_pointer_places_the_caret_and_selects_and_a_click_elsewhere_gives_the_keys_back() {
    let (mut game, field, _) = field("mmmm", 9);
    let heard = count_sightings(Key::W);
    game.move_pointer([8 + 16, 10]);
    game.press(MouseButton::Left);
    game.step(1);
    assert_eq!(field.caret(), 1);
    game.move_pointer([300, 100]);
    game.release(MouseButton::Left);
    tap(&mut game, &[Key::W]);
    assert_eq!((&*field.selection(), heard.get()), ("mmm", 0));
    game.click([300, 100]);
    tap(&mut game, &[Key::W]);
    assert_eq!((field.is_focused(), heard.get()), (false, 1));
}

#[test]
fn a_click_gives_it_the_keys_that_the_game_plays_with() {
    let (mut game, value) = (game(), use_signal(String::new()));
    let heard = count_sightings(Key::W);
    let field = game.mount(scene! { <text-input value={value} /> }).unwrap();
    game.step(1);
    game.click_node(field);
    game.tap(Key::W);
    type_in(&mut game, "w");
    assert_eq!((&*value.get(), heard.get()), ("w", 0));
}

#[test]
fn alt_gr_types_and_is_no_shortcut() {
    let (mut game, field, value) = field("Gr", 9);
    let chords = count_sightings(
        Action::new().chord(Modifiers::CTRL, Key::A).chord(Modifiers::CTRL.and(Modifiers::ALT), Key::A),
    );
    [ControlLeft, Key::AltRight, Key::A].into_iter().for_each(|key| game.press(key));
    type_in(&mut game, "ą");
    assert_eq!((&*value.get(), &*field.selection(), chords.get()), ("Grą", "", 0));
}

#[test]
fn the_keys_of_an_input_method_are_its_own() {
    for is_key_first in [true, false] {
        let (mut game, value, calls) = (game(), use_signal("abc".to_owned()), use_signal(0));
        let call = move || calls.set(calls.get() + 1);
        game.mount(scene! { <modal onBack={call}><text-input value={value} maxLength={4} onSubmit={call} /></modal> });
        for (key, committed) in [(Key::Escape, ""), (Key::Enter, "猫")] {
            game.tap(Key::N);
            game.compose("neko");
            tap(&mut game, &[Backspace]);
            assert_eq!((value.get(), game.texts()), ("abc".to_owned(), vec!["abcneko".to_owned()]));
            is_key_first.then(|| game.tap(key));
            game.type_text(committed);
            (!is_key_first).then(|| game.tap(key));
            game.step(1);
        }
        assert_eq!((&*value.get(), calls.get()), ("abc猫", 0));
        tap(&mut game, &[Key::Enter, Key::Escape]);
        assert_eq!(calls.get(), 2);
    }
}

#[test]
fn a_gamepad_spells_a_name() {
    use GamepadButton::{Down, Left, Right, South, Up};
    let (mut game, field, _) = field("", 3);
    let submitted = use_signal(String::new());
    use_event(field, TextSubmitted, move |name| submitted.set(name));
    tap(&mut game, &[South, Up, Up, Right, Right, Right, Left, Up, Up, Up, Down, South]);
    assert_eq!(submitted.get(), "BC");
}

#[test]
fn a_long_text_stays_inside_it_with_the_caret_in_view() {
    let (mut game, field, _) = field("", 99);
    type_in(&mut game, &"W".repeat(40));
    let (right, accent) = (field.size().x as u32, WidgetTheme::DARK.accent.to_bytes());
    assert!((right..320).all(|x| game.pixel(x, 10) == [0, 0, 0, 255]));
    assert!((right - 10..right - 2).any(|x| game.pixel(x, 10) == accent));
}

#[test]
fn a_composition_follows_a_commit_at_once_and_is_kept_when_the_focus_goes() {
    let (mut game, input, value) = field("", 9);
    game.type_text("한");
    game.compose("그");
    game.step(1);
    assert_eq!(value.get(), "한");
    input.blur();
    assert_eq!(value.get(), "한그");
}

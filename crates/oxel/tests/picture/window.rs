//! `scaling`, `resolution`, fullscreen and the other props of `<Game>`, with `Headless` in place of a window.

use oxel::{Cursor, Resolution};

use super::*;

fn content() -> Element {
    scene! {
        <rectangle position={[10, 6]} size={[20, 9]} fillColor="#f00" />
        <sprite position={[40, 4]} texture={HERO} />
        <view><group clip={region(0, 20, 30, 5)}><rectangle size={100} fillColor="#00f" /></group></view>
        <camera position={[40, 20]} />
    }
}

fn at_resolution(resolution: Resolution) -> Headless {
    create_game(scene! { <Game width={64} height={36} resolution={resolution}>{content()}</Game> }).unwrap().headless()
}

#[test]
fn a_resolution_gives_each_game_pixel_more_and_changes_no_coordinate() {
    let run = |times: f32| {
        let (mut game, area, label) = (at_resolution(Resolution::Times(times)), use_clickable(), use_text());
        let camera: Camera = use_game().children().last().unwrap().cast().unwrap();
        game.mount(scene! {
            <clickable ref={area} position={20} size={2} />
            <text ref={label} visible={false} maxWidth={40} text="Some words" />
        });
        camera.translate([0.3, 0.4]);
        game.move_pointer([13, 19]);
        game.step(1);
        (
            pixels(&mut game),
            (use_game().size(), camera.world_to_screen([7, 7]), area.is_hovered(), label.size(), game.state_hash()),
        )
    };
    let ((small, seen), (large, seen_large)) = (run(1.0), run(3.0));
    assert!(seen == seen_large && seen.2 && seen == run(1.7).1);
    assert!((0..192 * 108).all(|index| large[index] == small[index / 192 / 3 * 64 + index % 192 / 3]));
}

#[test]
fn the_windows_resolution_is_1_until_there_is_one_and_has_a_cap() {
    let mut game = at_resolution(Resolution::Window);
    assert_eq!(game.frame().len(), 4 * 64 * 36);
    for (width, height, expected) in
        [(240, 700, [240.0, 135.0]), (32, 18, [32.0, 18.0]), (16_000, 9000, [3840.0, 2160.0])]
    {
        game.resize(width, height);
        assert_eq!((game.picture_size(), use_game().size()), (expected.into(), vec2(64.0, 36.0)));
        assert_eq!(game.frame().len() as f32, 4.0 * expected[0] * expected[1]);
    }
}

#[test]
fn a_resolution_that_is_too_large_or_unknown_is_refused() {
    assert_mentions(
        create_game(scene! { <Game width={4000} height={9} resolution={3} /> }).unwrap_err(),
        &["resolution", "3", "8192"],
    );
    assert_mentions(
        create_game(scene! { <Game width={9} height={9} resolution="screen" /> }).unwrap_err(),
        &["screen", "window"],
    );
    assert_mentions(
        create_game(scene! { <Game width={9} height={9} scaling="fill" /> }).unwrap_err(),
        &["fill", "expand"],
    );
}

fn expanding() -> Result<Game, Error> {
    let corner = Component::new(
        || scene! { <clickable position={|| use_game().size() - 4.0} size={4}><rectangle size={4} /></clickable> },
    );
    create_game(scene! { <Game width={320} height={180} scaling="expand">{corner}</Game> })
}

#[test]
fn an_expanding_game_shows_more_in_a_wider_or_a_taller_window() {
    let mut game = expanding().unwrap().headless();
    let corner: Clickable = use_game().children()[0].cast().unwrap();
    for (width, height, size) in
        [(1600, 720, vec2(400.0, 180.0)), (640, 640, vec2(320.0, 320.0)), (0, 0, vec2(320.0, 320.0))]
    {
        game.resize(width, height);
        game.move_pointer(size - 1.0);
        game.step(1);
        assert!(use_game().size() == size && ink(&mut game).max == size && corner.is_hovered(), "{width}");
    }
    game.resize(1600, 720);
    use_game().set_scaling("fit");
    game.step(1);
    assert_eq!(use_game().size(), vec2(320.0, 180.0));
}

#[test]
fn a_replay_holds_the_visible_size_and_a_gif_keeps_its_own() {
    let (path, gif) = (scratch("expanding.replay"), scratch("expanding.gif"));
    let mut game = expanding().unwrap().record(&path).unwrap().record_gif(&gif).unwrap().headless();
    game.step(2);
    game.resize(1600, 720);
    game.step(4);
    game.finish().unwrap();
    assert_eq!(image::image_dimensions(gif).unwrap(), (320, 180));

    let mut replayed = Replay::load(&path).unwrap().start(expanding).unwrap().headless();
    replayed.resize(500, 900);
    replayed.step(5);
    assert_eq!(use_game().size(), vec2(400.0, 180.0));
    replayed.step(1);
    replayed.finish().unwrap();
}

#[test]
fn holding_alt_enter_switches_fullscreen_once_and_the_game_hears_no_enter() {
    let (mut game, heard) = (Headless::new(8, 8), use_signal(0));
    use_update(move |_| {
        let is_heard = Input::pressed(Key::Enter) || Input::just_released(Key::Enter);
        heard.set(heard.get() + i32::from(is_heard));
    });
    game.press(Key::AltLeft);
    for frame in 0..120 {
        game.press(Key::Enter);
        game.step(1);
        assert!(use_game().is_fullscreen());
        if frame == 100 {
            game.release(Key::AltLeft);
        }
    }
    game.release(Key::Enter);
    game.step(2);
    assert_eq!(heard.get(), 0);

    game.tap(Key::Enter);
    game.step(1);
    assert_eq!((heard.get(), use_game().is_fullscreen()), (1, true));
    game.tap(Action::new().chord(Modifiers::ALT, Key::Enter));
    game.step(1);
    assert_eq!((heard.get(), use_game().is_fullscreen()), (1, false));
}

#[test]
fn a_game_can_keep_alt_enter_for_itself() {
    let mut game = create_game(scene! { <Game width={8} height={8} altEnter={false} /> }).unwrap().headless();
    game.press(Key::AltRight);
    game.press(Key::Enter);
    game.step(1);
    assert!(Input::pressed(Key::Enter) && !use_game().is_fullscreen());
}

#[test]
fn a_signal_hears_when_the_system_leaves_fullscreen_and_one_click_goes_back() {
    let is_on = use_signal(true);
    let markup = scene! {
        <Game width={8} height={8} fullscreen={is_on}>
            <clickable size={8} onClick={move || is_on.set(!is_on.get())} />
        </Game>
    };
    let mut game = create_game(markup).unwrap().headless();
    assert!(use_game().is_fullscreen());
    use_game().pause();
    game.set_fullscreen(false);
    game.step(1);
    assert!(!is_on.get() && !use_game().is_fullscreen());
    game.click([2, 2]);
    game.step(1);
    assert!(is_on.get() && use_game().is_fullscreen());
}

#[test]
fn the_title_the_cursor_and_the_background_follow_signals() {
    let level = use_signal(1);
    let markup = scene! {
        <Game
            width={8}
            height={8}
            title={move || format!("Level {}", level.get())}
            icon={HERO}
            cursor={move || if level.get() == 1 { "hidden" } else { "hand" }}
            background={move || [level.get() - 1, 0, 0]}
        />
    };
    let mut game = create_game(markup).unwrap().headless();
    assert_eq!(
        (use_game().title(), use_game().cursor(), game.pixel(0, 0)),
        ("Level 1".to_owned(), Cursor::HIDDEN, BLACK)
    );
    level.set(2);
    assert_eq!((use_game().title(), use_game().cursor(), game.pixel(0, 0)), ("Level 2".to_owned(), Cursor::HAND, RED));
    use_game().set_cursor(Cursor::image(HERO, [99, 0]));
    assert_one_warning(&game, &["set_cursor", "99"]);
}

#[test]
fn golden_image() {
    let mut game =
        create_game(scene! { <Game width={80} height={45} resolution={4} background="#234" /> }).unwrap().headless();
    game.mount(scene! {
        <text
            position={2}
            fontSize={4}
            maxWidth={76}
            text="Text of four pixels can be read, as each of those has sixteen."
        />
        <sprite position={[4, 22]} texture={HERO} />
        <geometry position={[30, 28]} shape={shapes::circle(6)} strokeColor="#f80" />
        <sprite position={[50, 20]} texture={HERO} rotation={25} />
    });
    assert_golden(&mut game, "resolution");
}

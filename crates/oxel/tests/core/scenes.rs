//! Transitions, values that are handed over, loading, and closing the window.

use oxel::Transition;
use oxel::events::CloseRequested;

use super::*;

/// A white shop whose exit is touched in every frame from the first on, and a red street.
fn town(transition: Transition, log: &Log) -> Headless {
    let (own, bought) = (log.clone(), log.clone());
    let shop = move || {
        use_update(|_| use_game().change_scene("street"));
        let (by_key, by_area, by_button) = (bought.note("key"), bought.note("area"), bought.note("button"));
        use_press(Key::B, move || by_key(()));
        scene! {
            <rectangle size={99} />
            <clickable size={99} onClick={by_area} />
            <button text="Buy" position={[0, 40]} autoFocus onClick={by_button} />
        }
    };
    let street = move || {
        own.push(format!("street {}", use_game().frame_count()));
        scene! { <rectangle size={99} fillColor="#f00" /> }
    };
    let markup = scene! {
        <Game width={99} height={99} transition={transition}>
            <Scene name="shop" component={shop} />
            <Scene name="street" component={street} />
        </Game>
    };
    create_game(markup).unwrap().headless()
}

#[test]
fn a_fade_does_not_start_over_and_the_old_scene_takes_no_input() {
    let log = Log::default();
    let mut game = town(fade(0.3), &log);
    game.step(2);
    game.click_text("Buy");
    game.click([5, 5]);
    [Key::B, Key::Enter].into_iter().for_each(|key| game.tap(key));
    use_game().change_scene("shop");
    let reds: Vec<u8> = (0..18)
        .map(|_| {
            game.step(1);
            game.pixel(90, 5)[0]
        })
        .collect();
    assert_eq!((log.take(), reds[7], reds[16]), ("street 10".to_owned(), 0, 255));
    assert!(reds[..8].is_sorted_by(|a, b| a > b) && reds[7..17].is_sorted_by(|a, b| a < b), "{reds:?}");
}

#[test]
fn a_transition_runs_in_a_pause_and_turns_round_where_it_is() {
    let log = Log::default();
    let mut game = town(wipe(1).color(Color::BLUE), &log);
    game.step(1);
    use_game().pause();
    use_game().set_time_scale(0);
    game.step(15);
    assert_eq!([game.pixel(40, 5), game.pixel(60, 5)], [[0, 0, 255, 255], [255; 4]]);
    game.step(21);
    assert_eq!(
        (log.take(), use_game().transition_cover(), game.pixel(5, 5)),
        ("street 31".to_owned(), 0.8, [255, 0, 0, 255])
    );
    use_game().change_scene("street");
    game.step(10);
    assert_eq!(log.take(), "street 43");
}

#[test]
fn a_value_reaches_the_next_scene_and_stays_through_a_restart() {
    let room = || scene! { <text text={format!("{:?}", use_scene_value::<u32>())} /> };
    let broken = || scene! { <timer duration={-1} /> };
    let markup = scene! {
        <Game width={8} height={8}>
            <Scene name="a" component={room} />
            <Scene name="b" component={room} />
            <Scene name="bad" component={broken} />
        </Game>
    };
    let mut game = create_game(markup).unwrap().headless();
    let changes: [fn(GameControl); 5] = [
        |game| game.change_scene_with("b", 3u32),
        |game| game.change_scene("b"),
        |game| game.change_scene_with("bad", 4u32),
        |game| game.change_scene("a"),
        |game| game.change_scene_with("a", 5),
    ];
    let shown = changes.map(|change| {
        change(use_game());
        game.step(1);
        game.texts().concat()
    });
    assert_eq!(shown, ["Some(3)", "Some(3)", "Some(3)", "None", "None"]);
    assert!(game.warnings().last().unwrap().contains("handed a `i32`, and asks for a `u32`"));
}

#[test]
fn loading_goes_on_behind_a_bar_and_past_a_file_that_fails() {
    const HERO: Texture = texture!("tests/tags/assets/hero.png");
    let (mut game, log) = (game(), Log::default());
    let loading = use_loading(Batch::new(["missing.png", "tests/tags/assets/hero.png", "notes.txt"]).with(HERO));
    let own = log.clone();
    use_task(async move { own.push(loading.await.unwrap_err()) });
    use_game().pause();
    let progress = [(); 4].map(|()| {
        game.step(1);
        loading.progress()
    });
    assert_eq!(
        (progress, loading.is_done(), HERO.is_loaded(), game.warnings().len()),
        ([0.25, 0.5, 0.75, 1.0], true, true, 2)
    );
    use_game().resume();
    game.step(1);
    assert!(log.take().contains("missing.png") && loading.error().is_some());
}

#[test]
fn the_close_button_quits_unless_the_game_keeps_the_window_open() {
    let (mut game, asks, heard) = (game(), use_signal(true), use_signal(0));
    use_event(use_game(), CloseRequested, move |()| {
        heard.set(heard.get() + 1);
        asks.get().then(|| use_game().keep_open());
    });
    game.mount(scene! { <modal pauses /> });
    for wanted in [(1, false), (2, true)] {
        game.close_window();
        game.step(1);
        assert_eq!((heard.get(), game.has_quit()), wanted);
        asks.set(false);
    }
}

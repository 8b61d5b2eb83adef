//! What makes a replay differ, and what must not.

use oxel::prelude::*;

use crate::record;

fn game_of(content: Element) -> Result<Game, Error> {
    create_game(scene! { <Game width={64} height={64}>{content}</Game> })
}

fn differs(replay: &Replay, game: impl FnOnce() -> Result<Game, Error>) -> bool {
    replay.verify(game).inspect_err(|error| assert_eq!(error.kind(), ErrorKind::ReplayDiffers)).is_err()
}

/// As a window does, and unlike `verify`.
fn step_and_draw(game: &mut Headless) {
    for _ in 0..10 {
        game.step(1);
        game.frame();
    }
}

#[test]
fn a_game_that_was_won_differs_when_it_is_now_lost() {
    let game = |needed: i32| {
        let level = move || {
            let score = use_signal(0);
            use_press(Key::Space, move || score.update(|score| *score += 1));
            use_press(Key::Enter, move || use_game().change_scene(if score.get() >= needed { "won" } else { "lost" }));
            scene! { <text text={score} /> }
        };
        game_of(scene! {
            <Scene name="level" component={level} />
            <Scene name="won" component={|| scene! { <group /> }} />
            <Scene name="lost" component={|| scene! { <group /> }} />
        })
    };
    let replay = record(game(1), "won.replay", |game| {
        for key in [Key::Space, Key::Enter] {
            game.tap(key);
            game.step(5);
        }
        assert_eq!(use_game().scene().as_deref(), Some("won"));
    });
    assert_eq!([1, 2].map(|needed| differs(&replay, || game(needed))), [false, true]);
}

#[component]
fn Score(points: u64) -> Element {
    let (score, took) = (use_signal(0), use_signal(String::new()));
    use_update(move |_| {
        score.update(|score| *score += points);
        took.set(format!("{:?}", use_game().timings()));
    });
    scene! { <text text={score} /><text id="took" text={took} /> }
}

#[test]
fn another_score_differs_and_the_timings_beside_it_do_not() {
    let game = |points: u64| game_of(scene! { <Score points={points} /> });
    let replay = record(game(1), "score.replay", step_and_draw);
    assert_eq!([1, 2].map(|points| differs(&replay, || game(points))), [false, true]);

    let _game = replay.verify(|| game(1)).unwrap();
    let shown = use_game().child::<Text>("took").unwrap().text();
    assert!(use_game().timings().draw.is_zero() && !shown.contains("draw: 0ns"), "{shown}");
}

#[test]
fn the_state_hash_covers_texts_but_never_timings() {
    let hash = |content| {
        let mut game = game_of(content).unwrap().headless();
        step_and_draw(&mut game);
        // Reading them from outside the game changes nothing.
        use_game().timings();
        game.state_hash()
    };
    assert_ne!(hash(scene! { <text text="1" /> }), hash(scene! { <text text="2" /> }));
    assert_ne!(
        hash(scene! { <text text="12" /><text text="3" /> }),
        hash(scene! { <text text="1" /><text text="23" /> })
    );
    assert_eq!(hash(scene! { <Score points={1} /> }), hash(scene! { <Score points={1} /> }));
}

#[test]
fn a_text_counts_only_while_it_shows_and_is_not_volatile() {
    for (visible, active, is_volatile, counts) in
        [(true, true, false, true), (false, true, false, false), (true, false, false, false), (true, true, true, false)]
    {
        let game = |words: &str| {
            game_of(scene! {
                <group visible={visible} active={active}><text text={words} isVolatile={is_volatile} /></group>
            })
        };
        let replay = record(game("12:00"), "clock.replay", |game| game.step(2));
        assert_eq!(differs(&replay, || game("12:01")), counts, "{visible} {active} {is_volatile}");
    }
}

#[test]
fn sparks_on_a_canvas_vary_and_leave_a_replay_alone() {
    let game = || game_of(scene! { <canvas draw={|pen: &mut Pen| pen.pixel([Random::range(0..64), 5.0])} /> });
    let replay = record(game(), "sparks.replay", |game| {
        step_and_draw(game);
        assert!(game.frame().to_vec() != game.frame());
    });
    replay.verify(game).unwrap();
}

#[test]
fn nor_do_the_numbers_and_the_words_of_on_draw_reach_it() {
    #[component]
    fn Meter() -> Element {
        let label = use_text();
        use_update(move |_| label.set_position([Random::index(9), Random::fresh_seed() as usize % 9]));
        let show = move || {
            Random::seed(Random::fresh_seed());
            label.set_text(format!("{:?} {}", use_game().timings().draw, Random::value()));
        };
        scene! { <text ref={label} text="" onDraw={show} /> }
    }
    let game = || game_of(scene! { <Meter /> });
    record(game(), "meter.replay", step_and_draw).verify(game).unwrap();
}

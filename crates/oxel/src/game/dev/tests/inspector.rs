use oxel_live::{Entry, Goal, Start};
use oxel_platform::{App, InputEvent};

use super::window::{Window, again, launch};
use crate::game::state_hash::{Coverage, state_hash};
use crate::prelude::*;

// Places in the window while the inspector is open.
const CRATE: [u32; 2] = [315, 300];
const PAUSE: [u32; 2] = [660, 15];
const STEP: [u32; 2] = [705, 15];
const SPEED: [u32; 2] = [760, 15];
const BACK: [u32; 2] = [815, 15];
const PICKING: [u32; 2] = [860, 37];
const POSITION: [u32; 2] = [930, 332];

#[component]
fn Crate() -> Element {
    let clicks = use_signal(0);
    scene! {
        <rectangle id="crate" position={[44, 26]} size={8} fillColor="#f80">
            <collider shape={shapes::rectangle(8, 8)} isStatic />
            <clickable size={8} onClick={move || clicks.set(clicks.get() + 1)} />
            <text id="clicks" position={[10, 0]} fontSize={8} text={clicks} />
        </rectangle>
    }
}

fn game() -> Result<Game, Error> {
    create_game(scene! {
        <Game width={96} height={60} seed={1}>
            <rectangle size={[96, 60]} fillColor="#234" />
            <Crate />
            <rigid-body position={[48, 10]}><geometry shape={shapes::circle(3)} /><collider /></rigid-body>
        </Game>
    })
}

fn inspect<R: Send>(play: impl FnOnce(&mut Window) -> R + Send) -> R {
    launch(Start::default(), game, |window| {
        window.hold(Key::F12, 1);
        play(window)
    })
}

fn frames_run_by(play: impl FnOnce()) -> u64 {
    let before = use_game().frame_count();
    play();
    use_game().frame_count() - before
}

#[test]
fn it_pauses_steps_slows_down_and_goes_back() {
    inspect(|window| {
        window.click(PAUSE);
        assert_eq!(frames_run_by(|| window.play(10)), 0);
        assert_eq!(frames_run_by(|| window.click(STEP)), 1);
        [SPEED, SPEED, PAUSE].into_iter().for_each(|button| window.click(button));
        assert_eq!(frames_run_by(|| window.play(40)), 10);
        window.click(BACK);
        assert_eq!(window.wishes, [Goal::Back(180)]);
        assert!(!use_game().is_paused() && use_game().time_scale() == 1.0);
    });
}

#[test]
fn a_click_picks_a_node_whose_prop_can_be_typed_and_that_outlasts_a_build() {
    let position = || use_game().child::<Geometry>("crate").unwrap().position();
    let history = inspect(|window| {
        window.play(30);
        window.click(CRATE);
        window.click(POSITION);
        (0..8).for_each(|_| window.hold(Key::Backspace, 1));
        "[10, 2.5]".chars().for_each(|letter| window.app.input(InputEvent::Text(letter)));
        window.hold(Key::Enter, 2);
        assert_eq!(position(), vec2(10.0, 2.5));
        window.stop().0
    });
    let inputs =
        history.entries.iter().filter_map(|entry| if let Entry::Input(line) = entry { Some(line) } else { None });
    assert!(
        inputs.clone().all(|line| matches!(InputEvent::parse(line), Some(InputEvent::PointerMoved(_)))),
        "{inputs:?}"
    );
    launch(again(history), game, |_| assert_eq!(position(), vec2(10.0, 2.5)));
}

#[test]
fn without_picking_a_click_reaches_the_game() {
    inspect(|window| {
        [CRATE, PICKING, CRATE].into_iter().for_each(|place| window.click(place));
        assert_eq!(use_game().child::<Text>("crate/clicks").unwrap().text(), "1");
    });
}

#[test]
fn it_is_no_part_of_the_games_state() {
    let (frames, hash) = inspect(|window| {
        window.click(CRATE);
        window.play(60);
        (use_game().frame_count(), state_hash(Coverage::SceneAndTexts))
    });
    let mut plain = game().unwrap().headless();
    plain.step(frames as u32);
    assert_eq!(plain.state_hash(), hash);
}

//! All that surrounds a level: its title, pause, win and loss, its restart and its controls.

use oxel::prelude::*;

use super::banner::Banner;
use super::round::ROUND;
use super::{Controls, ControlsBar, Phase, Round};
use crate::palette::{GOLD, LIME, RED, SKY};

const WIN: Sound = sound!("assets/kit/win.wav");
const LOSE: Sound = sound!("assets/kit/lose.wav");

const CONFIRM: Action = Action::new().key(Key::Enter).key(Key::NumpadEnter).gamepad(GamepadButton::Start);
const PAUSE: Action = Action::new().key(Key::P).gamepad(GamepadButton::Start);
const RESTART: Action = Action::new().key(Key::R);
const COMMON_CONTROLS: Controls = &[("P", "pause"), ("R", "restart"), ("Esc", "menu")];

/// Runs rounds of a `level`, which is mounted anew for each and reaches its own with [`use_round`](super::use_round).
#[component]
pub fn Cabinet(
    title: &'static str,
    /// What the title banner tells the player to do. Without one, play starts at once.
    goal: Option<&'static str>,
    controls: Controls,
    level: Component,
) -> Element {
    let (phase, stage) = (use_signal(Phase::Title), use_group());
    let round = Round { phase, remark: use_signal(String::new()), stage };
    round.enter(if goal.is_some() { Phase::Title } else { Phase::Playing });

    let attempts = use_signal(0);
    let restart = move || {
        stage.children().into_iter().for_each(Node::destroy);
        round.enter(Phase::Playing);
        attempts.update(|attempts| *attempts += 1);
    };
    let go_on =
        move || if matches!(phase.get(), Phase::Won | Phase::Lost) { restart() } else { round.enter(Phase::Playing) };
    let read_keys = move || match phase.get() {
        _ if Input::just_pressed(RESTART) => restart(),
        Phase::Playing if Input::just_pressed(PAUSE) => round.enter(Phase::Paused),
        Phase::Paused if Input::just_pressed(PAUSE) => go_on(),
        Phase::Title | Phase::Paused | Phase::Won | Phase::Lost if Input::just_pressed(CONFIRM) => go_on(),
        _ => {}
    };

    let banner = move || {
        let (heading, color, words, prompt, sound) = match phase.get() {
            Phase::Playing | Phase::Ending => return None,
            Phase::Title => (title, GOLD, goal.unwrap_or_default().to_owned(), "start", None),
            Phase::Paused => ("Paused", SKY, goal.unwrap_or_default().to_owned(), "go on", None),
            Phase::Won => ("You win!", LIME, round.remark.get(), "play again", Some(WIN)),
            Phase::Lost => ("Game over", RED, round.remark.get(), "try again", Some(LOSE)),
        };
        Some(scene! {
            <Banner heading={heading} color={color} words={words} prompt={prompt} onClick={go_on} />
            {sound.map(|sound| scene! { <audio-player sound={sound} autoPlay /> })}
        })
    };

    scene! {
        <ROUND.Provider value={round}>
            <group ref={stage} id="stage" script={round}>
                {move || attempts.with(|_| level.element())}
            </group>
        </ROUND.Provider>
        <view gameMode={GameMode::Always} onUpdate={read_keys}>
            {banner}
            <ControlsBar left={controls} right={COMMON_CONTROLS} />
        </view>
    }
}

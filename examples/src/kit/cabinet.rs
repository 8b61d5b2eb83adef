//! All that surrounds a level: its title, pause, win and loss, its restart and its controls.

use oxel::prelude::*;

use super::banner::Banner;
use super::controls::Hint;
use super::round::ROUND;
use super::{Controls, ControlsBar, MENU, OptionsButton, Phase, Round, use_high_score, use_options};
use crate::palette::{GOLD, LIME, RED, SKY};

const WIN: Sound = sound!("assets/kit/win.wav");
const LOSE: Sound = sound!("assets/kit/lose.wav");

/// Runs rounds of a `level`, which is mounted anew for each and reaches its own with [`use_round`](super::use_round).
#[component]
pub fn Cabinet(
    /// Its high score is saved under this, or else under its title.
    name: Option<&'static str>,
    title: &'static str,
    /// What the title banner tells the player to do. Without one, play starts at once.
    goal: Option<&'static str>,
    controls: Controls,
    level: Component,
) -> Element {
    let (phase, stage) = (use_signal(if goal.is_some() { Phase::Title } else { Phase::Playing }), use_group());
    let round = Round { phase, remark: use_signal(String::new()), best: use_high_score(name.unwrap_or(title)), stage };
    let (options, attempts) = (use_options(), use_signal(0));

    let restart = move || {
        stage.children().into_iter().for_each(Node::destroy);
        phase.set(Phase::Playing);
        attempts.update(|attempts| *attempts += 1);
    };
    let go_on =
        move || if matches!(phase.get(), Phase::Won | Phase::Lost) { restart() } else { phase.set(Phase::Playing) };

    let banner = move || {
        let goal = goal.unwrap_or_default().to_owned();
        let (heading, color, words, prompt, sound) = match phase.get() {
            Phase::Playing | Phase::Ending => return None,
            Phase::Title => (title, GOLD, goal, "Start", None),
            Phase::Paused => ("Paused", SKY, goal, "Go on", None),
            Phase::Won => ("You win!", LIME, round.remark.get(), "Play again", Some(WIN)),
            Phase::Lost => ("Game over", RED, round.remark.get(), "Try again", Some(LOSE)),
        };
        sound.inspect(|sound| sound.play());
        Some(scene! {
            <Banner heading={heading} color={color} words={words} best={round.best.get()}>
                <button text={prompt} autoFocus onClick={go_on} />
                <button text="Restart" visible={phase.get() == Phase::Paused} onClick={restart} />
                <OptionsButton />
                <button text="Menu" onClick={leave} />
                <Shortcuts phase={phase} onRestart={restart} />
            </Banner>
        })
    };

    scene! {
        <ROUND.Provider value={round}>
            <group ref={stage} id="stage" script={round}>
                {move || attempts.with(|_| level.element())}
            </group>
        </ROUND.Provider>
        <Shortcuts phase={phase} onRestart={restart} />
        {banner}
        <ControlsBar controls={controls}>
            <Hint keys={move || key_of(options.pause.get())} effect="pause" />
            <Hint keys={move || key_of(options.restart.get())} effect="restart" />
            <Hint keys="Esc" effect="menu" />
        </ControlsBar>
    }
}

/// A banner keeps input to itself, so both it and the level have these.
#[component]
fn Shortcuts(phase: Signal<Phase>, on_restart: Callback) -> Element {
    let options = use_options();
    use_press(options.restart, move || on_restart.call(()));
    use_press(Key::Escape, leave);
    use_press(options.pause, move || match phase.get() {
        Phase::Playing => phase.set(Phase::Paused),
        Phase::Paused => phase.set(Phase::Playing),
        _ => {}
    });
    scene! {}
}

fn leave() {
    use_game().change_scene(MENU);
}

fn key_of(action: Action) -> String {
    action.bindings().find(|binding| !binding.is_on_gamepad()).map(|key| key.to_string()).unwrap_or_default()
}

//! What the arcade remembers of its player, and the screen that changes it.

use oxel::prelude::*;

use super::{LARGE, Label, MEDIUM};
use crate::palette::{GOLD, RED};

const PAUSE: Action = Action::new().key(Key::P).gamepad(GamepadButton::Start);
const RESTART: Action = Action::new().key(Key::R);
pub(crate) const TICK: Sound = sound!("assets/kit/tick.wav");

/// The player's settings.
#[derive(Clone, Copy)]
pub struct Options {
    /// From 0 to 1.
    pub volume: Signal<f32>,
    /// Pauses a round, and goes on with it.
    pub pause: Signal<Action>,
    /// Starts a round anew.
    pub restart: Signal<Action>,
}

/// The same saved signals wherever it is called.
pub fn use_options() -> Options {
    Options {
        volume: use_saved("volume", || 1.0),
        pause: use_saved("pause", || PAUSE),
        restart: use_saved("restart", || RESTART),
    }
}

/// The saved high score of the demo of this name, or 0.
pub fn use_high_score(name: &str) -> Signal<u32> {
    use_saved(&format!("best-{name}"), || 0)
}

/// A button that opens the options.
#[component]
pub fn OptionsButton() -> Element {
    let is_open = use_signal(false);
    scene! {
        <button text="Options" onClick={move || is_open.set(true)} />
        {move || is_open.get().then(|| scene! { <OptionsScreen onClose={move || is_open.set(false)} /> })}
    }
}

#[component]
fn OptionsScreen(on_close: Callback) -> Element {
    let (options, close) = (use_options(), move || on_close.call(()));
    scene! {
        <modal onBack={close}>
            <column panel padding={16} gap={10}>
                <Label size={LARGE} align="center" color={GOLD} text="Options" />
                <grid columns={2} gap={[16, 6]} align="center">
                    <Label text="Volume" />
                    <slider value={options.volume} width={120} step={0.1} autoFocus onChange={|| TICK.play()} />
                    <Label text="Pause" />
                    <key-binding action={options.pause} width={120} />
                    <Label text="Restart" />
                    <key-binding action={options.restart} width={120} />
                </grid>
                <text
                    fontSize={MEDIUM}
                    fillColor={RED}
                    textAlign="center"
                    text="One key cannot do both."
                    visible={move || options.pause.get().conflict_with(options.restart.get()).is_some()}
                />
                <button text="Back" onClick={close} />
            </column>
        </modal>
    }
}

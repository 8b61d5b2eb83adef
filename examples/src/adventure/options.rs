//! The options, and the keys of both players.

use oxel::prelude::*;

use super::controls::{SECOND_PLAYERS, use_actions, use_second_player};
use crate::kit::{LARGE, Label, use_options};
use crate::palette::GOLD;

/// Each language's tag, and what it calls itself.
const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("de", "Deutsch")];

pub fn use_music_volume() -> Signal<f32> {
    use_saved("music", || 0.7)
}

/// The saved language, which is the system's until the player chooses one.
pub fn use_chosen_language() -> Signal<String> {
    use_saved("language", || use_language().get())
}

/// A button that opens a screen, which its player leaves by "Back" or by Escape.
#[component]
fn ScreenButton(name: &'static str, screen: Component) -> Element {
    let is_open = use_signal(false);
    let close = move || is_open.set(false);
    let open_screen = move || {
        scene! {
            <modal onBack={close}>
                <column panel padding={12} gap={6}>
                    <Label size={LARGE} align="center" color={GOLD} text={tr!(name)} />
                    {screen.element()}
                    <button text={tr!("back")} onClick={close} />
                </column>
            </modal>
        }
    };
    scene! {
        <button text={tr!(name)} onClick={move || is_open.set(true)} />
        {move || is_open.get().then(&open_screen)}
    }
}

#[component]
pub fn OptionsButton() -> Element {
    scene! { <ScreenButton name="options" screen={Options} /> }
}

#[component]
fn Options() -> Element {
    let language = use_chosen_language();
    let index = LANGUAGES.iter().position(|(tag, _)| *tag == language.get()).unwrap_or(0);
    scene! {
        <grid columns={2} gap={[16, 6]} align="center">
            <Label text={tr!("language")} />
            <select
                width={180}
                options={LANGUAGES.map(|(_, name)| name)}
                value={index}
                onChange={move |index: usize| language.set(LANGUAGES[index].0.to_owned())}
            />
            <Label text={tr!("volume")} />
            <slider width={180} step={0.1} value={use_options().volume} />
            <Label text={tr!("music")} />
            <slider width={180} step={0.1} value={use_music_volume()} />
            <Label text={tr!("second-player")} />
            <select width={180} options={SECOND_PLAYERS.map(|id| tr!(id))} value={use_second_player()} />
        </grid>
        <ScreenButton name="keys" screen={Keys} />
    }
}

#[component]
fn Keys() -> Element {
    let rows = use_actions(0).into_iter().zip(use_actions(1)).map(|((name, first), (_, second))| {
        scene! {
            <Label text={tr!(name)} />
            <key-binding width={150} padding={2} action={first} />
            <key-binding width={150} padding={2} action={second} gamepad={false} />
        }
    });
    scene! {
        <grid columns={3} gap={[10, 2]} align="center">
            <Label text="" />
            <Label align="center" text="Wren" />
            <Label align="center" text="Pip" />
            {rows}
        </grid>
    }
}

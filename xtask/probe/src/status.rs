//! Writes the input into the title, and does what some keys ask for.

use oxel::prelude::*;

#[component]
pub fn Status(verdict: String) -> Element {
    let (game, seed) = (use_game(), Random::fresh_seed());
    let (wheel, clicks, letter) = (use_signal(Vec2::ZERO), use_signal(0), use_signal('.'));
    use_press(MouseButton::Left, move || clicks.update(|clicks| *clicks += 1));
    use_press(Key::F, move || game.set_fullscreen(!game.is_fullscreen()));
    // No string has a Greek letter.
    use_press(Key::L, move || letter.set(char::from_u32(0x3a9).unwrap_or_default()));
    use_press(Key::C, || panic!("the probe was told to <b>crash</b>"));
    use_press(Key::Escape, move || game.quit());
    use_press(Key::V, || Input::rumble(0.5, 1));
    let (is_asking, name, written) = (use_signal(false), use_saved("name", String::new), use_signal("no"));
    use_press(Key::N, move || is_asking.set(true));
    let submit = move || {
        written.set(if Saves::write("best", &7).is_ok() { "yes" } else { "refused" });
        is_asking.set(false);
    };
    use_update(move |_| {
        wheel.update(|wheel| *wheel += Input::wheel());
        let keys = Key::ALL.iter().filter(|&&key| Input::pressed(key)).map(|key| format!("{key:?}"));
        let pointer = Input::pointer_on_screen().map_or("none".to_owned(), |at| format!("{:.0},{:.0}", at.x, at.y));
        let fields = [
            ("seed", seed.to_string()),
            ("frame", game.frame_count().to_string()),
            ("keys", keys.collect::<Vec<_>>().join(",")),
            ("pointer", pointer),
            ("clicks", clicks.get().to_string()),
            ("right", Input::pressed(MouseButton::Right).to_string()),
            ("wheel", wheel.get().y.to_string()),
            ("fingers", Input::touches().len().to_string()),
            ("stick", format!("{:.1}", Input::stick(GamepadAxis::LeftX))),
            ("south", Input::pressed(GamepadButton::South).to_string()),
            ("fullscreen", game.is_fullscreen().to_string()),
            ("asking", is_asking.get().to_string()),
            ("name", name.get()),
            ("written", written.get().to_owned()),
            ("saves", Saves::list().join(",")),
            ("greeting", tr!("greeting").get()),
        ];
        game.set_title(
            fields.iter().fold(format!("Probe {verdict}"), |title, (name, value)| format!("{title} {name}={value}")),
        );
    });
    scene! {
        <text position={[300, 4]} text={letter} />
        <modal visible={is_asking}><text-input value={name} width={200} onSubmit={submit} /></modal>
        {music()}
    }
}

#[cfg(feature = "play")]
fn music() -> Element {
    scene! { <audio-player sound={sound!("../../examples/assets/kit/win.wav")} looping autoPlay /> }
}

/// It stands in for the player, as each node counts in the state hash.
#[cfg(not(feature = "play"))]
fn music() -> Element {
    scene! { <group /> }
}

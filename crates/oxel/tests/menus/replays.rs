use oxel::prelude::*;

use crate::support::{chord, tap};

fn form() -> Result<Game, Error> {
    let form = || {
        let (name, volume) = (use_signal(String::new()), use_signal(0.5));
        scene! {
            <modal>
                <text-input value={name} />
                <slider value={volume} />
                <text text={move || format!("{} {}", name.get(), volume.get())} />
            </modal>
        }
    };
    create_game(scene! { <Game width={320} height={180}><Scene name="form" component={form} /></Game> })
}

#[test]
fn a_replay_holds_what_was_typed_composed_and_pasted_and_each_gamepad() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("form.replay");
    let mut game = form().unwrap().record(&path).unwrap().headless();
    game.compose("ne");
    game.step(2);
    game.type_text("Zoë \"");
    game.step(1);
    game.set_clipboard("a b\\c");
    chord(&mut game, &[Key::ControlLeft], Key::V);
    tap(&mut game, &[Key::ArrowDown]);
    game.gamepad(3).press(GamepadButton::Right);
    game.frame();
    game.step(26);
    game.gamepad(3).set_connected(false);
    game.step(30);
    let texts = game.texts();
    assert_eq!(texts[1], "Zoë \"a b\\c 0.6");
    game.finish().unwrap();
    assert_eq!(Replay::load(&path).unwrap().verify(form).unwrap().texts(), texts);
}

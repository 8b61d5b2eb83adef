//! The real program, in a real window on a virtual display. Screenshots go to `target/tmp`.
#![cfg(target_os = "linux")]

mod desktop;
mod screenshot;

use std::path::Path;
use std::process::Command;

use desktop::{Desktop, PROGRAM, Running};
use oxel::prelude::*;
use oxel_demos::{DEMOS, Demo, arcade};
use screenshot::{CONTROLS_BAR, WHOLE_SCREEN};

/// Linux has no DirectX, so wgpu finds no adapter.
const NO_GPU: (&str, &str) = ("WGPU_BACKEND", "dx12");

/// A demo's title, or the menu, as `Headless` draws it once it has settled.
fn first_screen(name: &str) -> Vec<u8> {
    let mut game = arcade(Demo::named(name), 0).unwrap().headless();
    game.step(60);
    game.frame().to_vec()
}

/// Waits for a scene, which its controls tell apart from the others.
fn arrives_at(game: &Running, name: &str) {
    let expected = first_screen(name);
    game.wait_for(name, |shot| shot.shows(&expected, CONTROLS_BAR).then_some(()));
}

/// Waits until every pixel of the window is that of the platformer's title.
fn shows_the_title(game: &Running, name: &str, size: [usize; 2]) {
    let expected = first_screen("platformer");
    game.wait_for(name, |shot| {
        ([shot.width, shot.height] == size && shot.shows(&expected, WHOLE_SCREEN)).then_some(())
    });
}

/// Gets past the platformer's title, and gives where the player stands.
fn starts(game: &Running, name: &str) -> [f32; 2] {
    shows_the_title(game, &format!("{name}-title"), [1280, 720]);
    game.key("key", "Return");
    game.wait_for(&format!("{name}-start"), |shot| shot.player())
}

fn runs_right(game: &Running, name: &str) {
    let start = starts(game, name);
    game.key("keydown", "d");
    game.wait_for(&format!("{name}-moved"), |shot| shot.player().filter(|now| now[0] > start[0] + 0.15));
    game.key("keyup", "d");
}

/// Goes back to the menu, quits from there, and gives the log.
fn leaves(game: Running) -> String {
    game.key("key", "Escape");
    arrives_at(&game, "menu");
    game.quit()
}

#[test]
fn the_player_moves_through_pixels() {
    let Some(desktop) = Desktop::start() else { return };
    let game = desktop.launch(&["platformer"], &[]);
    runs_right(&game, "pixels");
    let log = leaves(game);
    assert!(log.contains("presenting through pixels") && !log.contains("softbuffer"), "{log}");
}

#[test]
fn with_no_usable_gpu_the_player_moves_through_softbuffer() {
    let Some(desktop) = Desktop::start() else { return };
    let game = desktop.launch(&["platformer"], &[NO_GPU]);
    runs_right(&game, "softbuffer");
    let log = leaves(game);
    assert!(log.contains("presenting through softbuffer"), "{log}");
}

#[test]
fn the_menu_starts_each_demo_by_keys_and_one_by_a_click_and_escape_returns() {
    let last = DEMOS.last().unwrap().name;
    let card = {
        let _game = arcade(None, 0).unwrap().headless();
        use_game().child::<Node>(&format!("page/cards/{last}")).unwrap().to_global([40, 40])
    };
    let Some(desktop) = Desktop::start() else { return };
    let game = desktop.launch(&[], &[NO_GPU]);
    for demo in DEMOS {
        arrives_at(&game, "menu");
        if demo.name != DEMOS[0].name {
            game.key("key", "Tab");
        }
        game.key("key", "Return");
        arrives_at(&game, demo.name);
        game.key("key", "Escape");
    }
    arrives_at(&game, "menu");
    game.key("key", "Left");
    // The picture is then one and a half times its size, and 130 pixels from the top.
    game.resize([960, 800]);
    game.wait_for("menu-resized", |shot| (shot.width == 960).then_some(()));
    arrives_at(&game, "menu");
    game.click([(1.5 * card.x) as usize, 130 + (1.5 * card.y) as usize]);
    arrives_at(&game, last);
    leaves(game);
}

#[test]
fn an_option_is_saved_in_the_players_data_folder() {
    let Some(desktop) = Desktop::start() else { return };
    let game = desktop.launch(&[], &[NO_GPU]);
    arrives_at(&game, "menu");
    ["Up", "Return", "Left"].iter().for_each(|key| game.key("key", key));
    let path = desktop.file("data/oxel-arcade/saves/volume.save");
    let saved = game.wait_for("options", |_| std::fs::read_to_string(&path).ok());
    std::fs::remove_dir_all(desktop.file("data")).unwrap();
    assert!(saved.contains("\"value\": 0.9\n"), "{saved}");
    leaves(game);
}

#[test]
fn what_is_recorded_in_a_window_plays_back_headless_and_in_a_window() {
    let Some(desktop) = Desktop::start() else { return };
    _ = std::fs::remove_file(desktop.file("played.replay"));
    let game = desktop.launch(&["platformer", "--record", "played.replay"], &[NO_GPU]);
    runs_right(&game, "recorded");
    game.key("key", "space");
    game.click([333, 222]);
    leaves(game);
    let played = std::fs::read_to_string(desktop.file("played.replay")).unwrap();
    assert!(["key D down", "key Space up", "mouse Left down"].iter().all(|event| played.contains(event)));

    // A recording holds the state hash of every frame, so equal files mean equal games.
    for (option, sign) in [(Some("--headless"), "frames of the replay"), (None, "presenting through")] {
        _ = std::fs::remove_file(desktop.file("again.replay"));
        let arguments =
            Vec::from_iter(["--replay", "played.replay", "--record", "again.replay"].into_iter().chain(option));
        let log = desktop.run(&arguments, &[NO_GPU]);
        assert!(log.contains(sign), "{log}");
        assert!(std::fs::read_to_string(desktop.file("again.replay")).unwrap() == played, "{option:?}");
    }
}

#[test]
fn a_game_that_is_killed_leaves_its_recording() {
    let Some(desktop) = Desktop::start() else { return };
    _ = std::fs::remove_file(desktop.file("killed.replay"));
    let game = desktop.launch(&["platformer", "--record", "killed.replay"], &[NO_GPU]);
    runs_right(&game, "killed");
    drop(game);

    let replay = Replay::load(desktop.file("killed.replay")).unwrap();
    let _game = replay.verify(|| arcade(Demo::named("platformer"), 0)).unwrap();
    let player: RigidBody = use_game().child("stage/actors/player").unwrap();
    assert!(player.position().x > 100.0, "{}", player.position());
}

#[test]
fn the_game_plays_on_after_150_rapid_resizes() {
    for (name, environment) in [("pixels", &[][..]), ("softbuffer", &[NO_GPU])] {
        let Some(desktop) = Desktop::start() else { return };
        let game = desktop.launch(&["platformer"], environment);
        arrives_at(&game, "platformer");
        let sizes = (0..150).map(|index| [1 + index * 397 % 1300, 1 + index * 211 % 800]);
        for size in sizes.chain([[100, 50], [1, 1], [1280, 720]]) {
            game.resize(size);
        }
        runs_right(&game, &format!("resize-{name}"));
        assert_eq!(leaves(game).contains("softbuffer"), name == "softbuffer");
    }
}

#[test]
fn on_hidpi_the_picture_fills_a_window_of_any_size() {
    let hidpi = ("WINIT_X11_SCALE_FACTOR", "2");
    for (name, environment) in [("hidpi-pixels", &[hidpi][..]), ("hidpi-softbuffer", &[hidpi, NO_GPU])] {
        let Some(desktop) = Desktop::start() else { return };
        let game = desktop.launch(&["platformer"], environment);
        game.resize([1400, 800]);
        shows_the_title(&game, name, [1400, 800]);
        leaves(game);
    }
}

#[test]
fn with_no_sound_device_it_plays_on_after_one_warning() {
    let Some(desktop) = Desktop::start() else { return };
    let nowhere = concat!("unix:", env!("CARGO_TARGET_TMPDIR"), "/no-sound-server");
    let game = desktop.launch(
        &["platformer"],
        &[NO_GPU, ("ALSA_CONFIG_PATH", "/dev/null"), ("PULSE_SERVER", nowhere), ("JACK_DEFAULT_SERVER", "oxel-none")],
    );
    let ground = starts(&game, "silent");
    for _ in 0..2 {
        // A busy machine can miss a whole jump between two screenshots, so it jumps until one is seen.
        game.wait_for("silent-jump", |shot| {
            let height = ground[1] - shot.player()?[1];
            if height == 0.0 {
                ["keyup", "keydown"].into_iter().for_each(|action| game.key(action, "space"));
            }
            (height > 0.0).then_some(())
        });
        game.key("keyup", "space");
        game.wait_for("silent-landed", |shot| shot.player().filter(|now| now[1] == ground[1]));
    }
    let log = leaves(game);
    assert!(log.matches("runs silent").count() == 1 && !log.contains("ALSA lib"), "{log}");
}

#[test]
fn a_missing_library_is_named_with_its_package() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("broken-libraries");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("libxkbcommon-x11.so.0"), "not a library").unwrap();
    // The libraries are checked before any display is opened, so this one need not exist.
    let environment = [("DISPLAY", &folder.join("display")), ("LD_LIBRARY_PATH", &folder), ("TMPDIR", &folder)];
    let output = desktop::without_display(&mut Command::new(PROGRAM)).envs(environment).output().unwrap();

    let [path, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && said.contains("apt install") && said.contains("libxkbcommon-x11-0"), "{said}");
    assert!(std::fs::read(path.trim()).unwrap().starts_with(b"\x89PNG"));
}

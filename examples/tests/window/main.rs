//! The real program, in a real window on a virtual display. Screenshots go to `target/tmp`.
#![cfg(target_os = "linux")]

mod desktop;

use std::path::Path;
use std::process::Command;

use desktop::{Desktop, Running};

const PROGRAM: &str = env!("CARGO_BIN_EXE_oxel-demos");

/// Linux has no DirectX, so wgpu finds no adapter.
const NO_GPU: (&str, &str) = ("WGPU_BACKEND", "dx12");

fn runs_right(game: &Running, name: &str) {
    let start = game.wait_for(&format!("{name}-start"), |shot| shot.player());
    game.key("keydown", "d");
    game.wait_for(&format!("{name}-moved"), |shot| shot.player().filter(|now| now[0] > start[0] + 0.15));
    game.key("keyup", "d");
}

#[test]
fn the_player_moves_through_pixels() {
    let Some(desktop) = Desktop::start() else { return };
    let game = desktop.launch(PROGRAM, &[]);
    runs_right(&game, "pixels");
    let log = game.quit();
    assert!(log.contains("presenting through pixels") && !log.contains("softbuffer"), "{log}");
}

#[test]
fn with_no_usable_gpu_the_player_moves_through_softbuffer() {
    let Some(desktop) = Desktop::start() else { return };
    let game = desktop.launch(PROGRAM, &[NO_GPU]);
    runs_right(&game, "softbuffer");
    let log = game.quit();
    assert!(log.contains("presenting through softbuffer"), "{log}");
}

#[test]
fn the_game_plays_on_after_150_rapid_resizes() {
    for (name, environment) in [("pixels", &[][..]), ("softbuffer", &[NO_GPU])] {
        let Some(desktop) = Desktop::start() else { return };
        let game = desktop.launch(PROGRAM, environment);
        game.wait_for("resize-before", |shot| shot.player());
        let sizes = (0..150).map(|index| [1 + index * 397 % 1300, 1 + index * 211 % 800]);
        for size in sizes.chain([[100, 50], [1, 1], [1280, 720]]) {
            game.resize(size);
        }
        game.wait_for(&format!("resize-{name}-4x"), |shot| {
            shot.player().filter(|_| shot.shows_whole_pixels([0, 0], 4))
        });
        runs_right(&game, &format!("resize-{name}"));
        assert_eq!(game.quit().contains("softbuffer"), name == "softbuffer");
    }
}

#[test]
fn on_hidpi_the_picture_is_centred_in_whole_pixels() {
    let hidpi = ("WINIT_X11_SCALE_FACTOR", "2");
    for (name, environment) in [("hidpi-pixels", &[hidpi][..]), ("hidpi-softbuffer", &[hidpi, NO_GPU])] {
        let Some(desktop) = Desktop::start() else { return };
        let game = desktop.launch(PROGRAM, environment);
        game.resize([1400, 800]);
        game.wait_for(name, |shot| shot.player().filter(|_| shot.shows_whole_pixels([60, 40], 4)));
        game.quit();
    }
}

#[test]
fn with_no_sound_device_it_plays_on_after_one_warning() {
    let Some(desktop) = Desktop::start() else { return };
    let nowhere = concat!("unix:", env!("CARGO_TARGET_TMPDIR"), "/no-sound-server");
    let game = desktop.launch(
        PROGRAM,
        &[NO_GPU, ("ALSA_CONFIG_PATH", "/dev/null"), ("PULSE_SERVER", nowhere), ("JACK_DEFAULT_SERVER", "oxel-none")],
    );
    let ground = game.wait_for("silent-start", |shot| shot.player());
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
    let log = game.quit();
    assert!(log.matches("runs silent").count() == 1 && !log.contains("ALSA lib"), "{log}");
}

/// Runs the program where it cannot open a window, and gives what it said.
fn falls_back(name: &str, environment: &[(&str, &Path)]) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    let output = desktop::without_display(&mut Command::new(PROGRAM))
        .env("TMPDIR", &folder)
        .envs(environment.iter().copied())
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !said.contains("panicked"), "{said}");

    let picture = std::fs::read(String::from_utf8(output.stdout).unwrap().trim()).unwrap();
    assert_eq!(png::Decoder::new(std::io::Cursor::new(picture)).read_info().unwrap().info().size(), (320, 180));
    said
}

#[test]
fn with_no_display_it_says_so_and_saves_a_picture() {
    let said = falls_back("no-display", &[]);
    assert!(said.contains("no display") && said.contains("set DISPLAY"), "{said}");
}

#[test]
fn a_missing_library_is_named_with_its_package() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("broken-libraries");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("libxkbcommon-x11.so.0"), "not a library").unwrap();
    // The libraries are checked before any display is opened, so this one need not exist.
    let said = falls_back("no-library", &[("DISPLAY", &folder.join("display")), ("LD_LIBRARY_PATH", &folder)]);
    assert!(said.contains("apt install") && said.contains("libxkbcommon-x11-0"), "{said}");
}

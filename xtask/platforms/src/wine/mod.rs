//! Windows builds, under Wine.

mod desktop;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::Rgb;
use xtask_support::machine::{need_packages, need_target};
use xtask_support::process::{Outcome, Process, ensure, output, passed, until};

use self::desktop::Desktop;
use crate::adventure;
use crate::play::{Key, Seat, look_at_probe, play_arcade, play_new_game, type_into_probe};
use crate::workshop::{Game, Workshop};

pub fn check(workshop: &Workshop) -> Outcome {
    need_packages(&["wine", "wine64", "gcc-mingw-w64-x86-64-win32", "xvfb", "xdotool", "unzip"])?;
    need_target("x86_64-pc-windows-gnu")?;
    let ship = |game: Game| workshop.ship(game, "windows").map(|folder| folder.join(game.name()).with_extension("exe"));
    let (new_game, arcade, probe) = (ship(Game::New)?, ship(Game::Arcade)?, ship(Game::Probe)?);
    check_program(&arcade)?;
    let mut desktop = Desktop::start(workshop)?;

    let mut game = Process::start(&mut desktop.wine(&arcade))?;
    desktop.turn_to("Oxel arcade")?;
    play_arcade(&mut desktop, workshop, "windows")?;
    desktop.tap(Key::Escape)?;
    ensure(game.wait()?, "the arcade to quit")?;
    check_adventure(&mut desktop, workshop, &arcade)?;

    let _game = Process::start(&mut desktop.wine(&new_game))?;
    desktop.turn_to("new-game")?;
    play_new_game(&mut desktop, workshop, "windows")?;
    desktop.end_programs();

    check_probe(&mut desktop, workshop, &probe)?;
    check_start_without_assets(&mut desktop, workshop, &probe)
}

fn check_program(program: &Path) -> Outcome {
    let headers = output(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(program))?;
    ensure(headers.contains("(Windows GUI)"), "a program without a console")?;
    let icon_name: Vec<u8> = "MAINICON".encode_utf16().flat_map(u16::to_le_bytes).collect();
    ensure(fs::read(program)?.windows(icon_name.len()).any(|bytes| bytes == icon_name), "a program with an icon")?;
    let libraries = headers.lines().filter_map(|line| line.trim().strip_prefix("DLL Name: "));
    let foreign: Vec<_> =
        libraries.filter(|name| name.starts_with("lib") || name.to_lowercase().starts_with("vcruntime")).collect();
    ensure(foreign.is_empty(), format_args!("only the DLLs of Windows, and not {foreign:?}"))?;
    passed("the program has an icon, no console, and needs no DLL of a compiler's");
    Ok(())
}

fn check_adventure(desktop: &mut Desktop, workshop: &Workshop, arcade: &Path) -> Outcome {
    let _game = Process::start(&mut desktop.wine(arcade))?;
    desktop.turn_to("Oxel arcade")?;
    let users: Vec<_> = fs::read_dir(desktop.prefix.join("drive_c/users"))?.flatten().map(|user| user.path()).collect();
    let has_saved = |user: &PathBuf| user.join("AppData/Roaming/oxel-arcade/saves/adventure.save").exists();
    adventure::play(desktop, workshop, "windows", |_| users.iter().any(has_saved))?;
    desktop.end_programs();

    // The test that wins it leaves its replay.
    output(workshop.cargo(&workshop.root).args("test --workspace --test demos adventure::its_script_wins".split(' ')))?;
    let (replay, picture) = (workshop.root.join("target/tmp/adventure.replay"), "windows-adventure-won.png");
    let mut play = desktop.wine(arcade);
    output(play.arg("--replay").arg(replay).arg("--screenshot").arg(workshop.screenshots.join(picture)))?;
    passed("a replay from Linux wins Wickhollow, with the same state hash in each frame");
    Ok(())
}

/// `start` gives a program no console, as a double click does.
fn double_click(desktop: &Desktop, program: &Path) -> Outcome<Process> {
    Process::start(desktop.wine("start").args(["/wait", "/unix"]).arg(program))
}

fn check_probe(desktop: &mut Desktop, workshop: &Workshop, probe: &Path) -> Outcome {
    _ = fs::remove_file(desktop.heard());
    for user in fs::read_dir(desktop.prefix.join("drive_c/users"))?.flatten() {
        _ = fs::remove_dir_all(user.path().join("AppData/Roaming/oxel-probe"));
    }
    let _game = double_click(desktop, probe)?;
    desktop.turn_to("Probe hash")?;
    look_at_probe(desktop, workshop, "windows")?;

    until("sound", || Ok(fs::read(desktop.heard()).ok().filter(|samples| samples.iter().any(|&byte| byte != 0))))?;
    passed("sound reaches the device");

    type_into_probe(desktop)?;

    let window = desktop.window.clone();
    let place = |desktop: &Desktop| desktop.xdotool(&["getwindowgeometry", &window]);
    let before = place(desktop)?;
    desktop.xdotool(&["mousemove", "--window", &window, "200", "10", "mousedown", "1", "sleep", "0.3"])?;
    until("the window dragged", || {
        desktop.xdotool(&["mousemove_relative", "4", "2"])?;
        Ok((place(desktop)? != before).then_some(()))
    })?;
    let dragged_at = desktop.number("frame")?;
    until("a dragged game go on", || Ok((desktop.number("frame")? > dragged_at + 60).then_some(())))?;
    desktop.xdotool(&["mouseup", "1"])?;
    passed("a game runs on while its window is dragged");

    desktop.tap(Key::C)?;
    shows_message_box(desktop, workshop, "windows-crash")?;
    desktop.end_programs();
    let users = fs::read_dir(desktop.prefix.join("drive_c/users"))?.flatten();
    let data = users.map(|user| user.path().join("AppData/Local")).find(|data| data.join("oxel-probe").exists());
    workshop.check_crash_in(&data.ok_or("expected a crash in the player's data folder")?)
}

/// That is what happens when a player runs it from inside its zip.
fn check_start_without_assets(desktop: &mut Desktop, workshop: &Workshop, probe: &Path) -> Outcome {
    let alone = workshop.empty_folder("probe-alone")?.join("oxel-probe.exe");
    fs::copy(probe, &alone)?;
    let _game = double_click(desktop, &alone)?;
    shows_message_box(desktop, workshop, "windows-no-assets")?;
    passed("a game that cannot start says why");
    Ok(())
}

fn shows_message_box(desktop: &mut Desktop, workshop: &Workshop, name: &str) -> Outcome {
    desktop.turn_to("Error")?;
    // Its red sign is drawn with its words.
    let is_red = |&Rgb([red, green, blue]): &Rgb<u8>| red > 150 && green < 60 && blue < 60;
    desktop.sees(workshop, name, |picture| (picture.pixels().filter(|pixel| is_red(pixel)).count() > 100).then_some(()))
}

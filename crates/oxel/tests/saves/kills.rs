//! Another process saves without end, and is killed or runs out of room.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::*;

const FOLDER: &str = "OXEL_TEST_SAVE_FOLDER";

/// Large, so that a write takes time. A mix of two would not be all one number.
fn value(round: u32) -> Vec<u32> {
    vec![round; 3000]
}

/// Runs one of these tests again as the writer, after some lines of shell.
fn writer(test: &str, shell: &str, folder: &Path) -> Command {
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("{shell} exec \"$0\" --exact kills::{test} --nocapture")])
        .arg(std::env::current_exe().unwrap());
    command.env(FOLDER, folder).stdout(Stdio::piped());
    command
}

#[test]
fn a_kill_at_any_moment_leaves_the_old_save_or_the_new() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut game = game_in(folder.as_ref());
        let auto = use_saved("auto", || value(0));
        for round in Saves::read::<Vec<u32>>("slot").map_or(0, |old| old[0]).. {
            auto.set(value(round));
            game.step(1);
            Saves::write("slot", &value(round)).unwrap();
            println!("\nsaved {round}");
        }
    }
    let folder = tempdir().unwrap();
    for attempt in 0..40 {
        let mut child =
            writer("a_kill_at_any_moment_leaves_the_old_save_or_the_new", "", folder.path()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut rounds = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
        let first = rounds.nth(attempt % 3).expect("the writer has saved");
        std::thread::sleep(Duration::from_micros(attempt as u64 * 1700));
        child.kill().and_then(|()| child.wait()).unwrap();
        let last = rounds.last().unwrap_or(first);

        let _game = game_in(folder.path());
        let slot: Vec<u32> = Saves::read("slot").unwrap();
        assert!(slot == value(last) || slot == value(last + 1), "{} after {last}", slot[0]);
        let auto = if Saves::exists("auto") { Saves::read("auto").unwrap() } else { value(0) };
        assert_eq!(auto, value(auto[0]));
    }
    assert!(files_in(folder.path()).contains_key("auto.save") && kept_in(folder.path()).is_empty());
}

#[test]
fn a_full_disk_leaves_the_old_save() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut game = game_in(folder.as_ref());
        assert!(Saves::write("slot", &value(2)).is_err());
        assert_eq!(Saves::read("slot"), Ok(vec![1]));
        use_saved("auto", Vec::new).set(value(2));
        game.step(1);
        return assert!(game.finish().is_err());
    }
    let folder = tempdir().unwrap();
    let game = game_in(folder.path());
    Saves::write("slot", &[1]).and(Saves::write("auto", &[1])).unwrap();
    drop(game);
    let before = files_in(folder.path());
    let output =
        writer("a_full_disk_leaves_the_old_save", "trap '' XFSZ; ulimit -f 4;", folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    assert_eq!(files_in(folder.path()), before);
}

//! Keeps the reports of a game's crashes in the player's data folder.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use oxel_files::Overwrite;

use crate::app::Crash;
use crate::host;

/// How many crashes are kept. Older ones are deleted.
const MOST_KEPT: usize = 10;

/// Writes the report and the replay, and tells the player where they are.
pub fn report_crash(crash: &Crash) {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let place = match folder().and_then(|folder| write(&folder, seconds, crash)) {
        Ok(report) => format!("There is a report for its author at {}", report.display()),
        Err(cause) => format!("Its report could not be written: {cause}"),
    };
    host::alert(&format!("The game has crashed: {}\n{place}", crash.message));
}

fn folder() -> io::Result<PathBuf> {
    let data = dirs::data_local_dir().ok_or_else(|| io::Error::other("this user has no data folder"))?;
    Ok(data.join(std::env::current_exe()?.file_stem().unwrap_or_default()).join("crashes"))
}

/// Gives the path of the report.
fn write(folder: &Path, seconds: u64, crash: &Crash) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let path = |number: u64, ending: &str| folder.join(format!("crash-{number}.{ending}"));
    let number_of = |name: &str| name.strip_prefix("crash-")?.strip_suffix(".txt")?.parse::<u64>().ok();
    let mut earlier: Vec<u64> =
        fs::read_dir(folder)?.filter_map(|entry| number_of(entry.ok()?.file_name().to_str()?)).collect();
    earlier.sort_unstable();
    // It is the latest, even within one second or after the clock was set back.
    let number = earlier.last().map_or(seconds, |last| seconds.max(last.saturating_add(1)));
    oxel_files::write(&path(number, "txt"), crash.report.as_bytes(), Overwrite::Any)?;
    if let Some(replay) = &crash.replay {
        oxel_files::write(&path(number, "replay"), replay.as_bytes(), Overwrite::Any)?;
    }
    for &old in earlier.iter().rev().skip(MOST_KEPT - 1) {
        ["txt", "replay"].into_iter().for_each(|ending| _ = fs::remove_file(path(old, ending)));
    }
    Ok(path(number, "txt"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_crashes_are_kept_and_other_files_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("crash-notes.txt"), "mine").unwrap();
        for count in 0..25 {
            let crash = Crash { message: String::new(), report: count.to_string(), replay: Some(String::from("r")) };
            let report = write(folder.path(), 1000 - count, &crash).unwrap();
            assert_eq!(fs::read_to_string(report).unwrap(), count.to_string());
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2 * MOST_KEPT + 1);
        assert_eq!(fs::read_to_string(folder.path().join("crash-1015.txt")).unwrap(), "15");
        assert!(folder.path().join("crash-notes.txt").exists());
    }
}

//! Where warnings go, and how many.

use std::process::Command;

use super::*;

#[test]
fn those_that_are_dropped_are_said_to_be_once() {
    let game = game();
    for level in (0..8).chain(0..8).chain(8..20) {
        use_game().change_scene(&format!("level{level}"));
        assert!(level >= 8 || game.warnings().len() <= 8);
    }
    let warnings = game.warnings();
    assert!(warnings.len() == 9 && warnings[8].contains("dropped") && warnings[8].contains(file!()), "{warnings:?}");
}

/// A logger belongs to a whole process, so this runs itself in new ones.
#[test]
fn each_shows_once_whatever_the_logger_takes() {
    struct Logger;
    impl log::Log for Logger {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            eprintln!("logged: {}", record.args());
        }
        fn flush(&self) {}
    }
    if let Ok(level) = std::env::var("OXEL_TEST_LOG_LEVEL") {
        log::set_logger(&Logger).unwrap();
        log::set_max_level(level.parse().unwrap());
        let _game = game();
        return use_game().change_scene("nowhere");
    }
    for (level, start) in [("off", "oxel: warning: "), ("error", "oxel: warning: "), ("warn", "logged: ")] {
        let mut itself = Command::new(std::env::current_exe().unwrap());
        itself.args(["each_shows_once_whatever_the_logger_takes", "--nocapture"]).env("OXEL_TEST_LOG_LEVEL", level);
        let said = String::from_utf8(itself.output().unwrap().stderr).unwrap();
        assert!(said.starts_with(start) && said.matches("nowhere").count() == 1, "{level}: {said}");
    }
}

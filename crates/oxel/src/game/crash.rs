//! Leaves a report and a replay when a game panics.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::RefCell;
use std::env::consts::{ARCH, OS};
use std::fmt::Write;
use std::sync::{Mutex, Once, PoisonError};

use oxel_platform::Crash;

use super::random::Seeds;
use super::replay::journal::Journal;
use super::replay::recorder::Step;

/// The latest panic of any thread. It may have been caught, so it counts only once it ends the game.
static LAST_PANIC: Mutex<Option<(String, Backtrace)>> = Mutex::new(None);

thread_local! {
    /// It lies outside the runtime, which is likely to be borrowed when a game panics.
    static JOURNAL: RefCell<Option<Journal>> = const { RefCell::new(None) };
}

/// Reports a panic that drops it.
pub(crate) struct CrashWatch(());

impl CrashWatch {
    pub fn start() -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let earlier = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                earlier(panic);
                *LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some((panic.to_string(), Backtrace::force_capture()));
                // Nothing will be dropped.
                if cfg!(panic = "abort") {
                    report();
                }
            }));
        });
        Self(())
    }

    /// Takes the game as it is now for the start of the replay.
    pub fn restart_journal(&self, seeds: Seeds, reseed: Option<u64>) {
        JOURNAL.set(Some(Journal::start(seeds, reseed)));
    }

    pub fn note(&self, step: Step) {
        JOURNAL.with_borrow_mut(|journal| journal.iter_mut().for_each(|journal| journal.note(step)));
    }
}

impl Drop for CrashWatch {
    fn drop(&mut self) {
        if std::thread::panicking() {
            report();
        }
        JOURNAL.set(None);
    }
}

fn report() {
    let journal = JOURNAL.with(|journal| journal.try_borrow_mut().ok()?.take());
    let panic = LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).take();
    let Some((journal, (message, backtrace))) = journal.zip(panic) else { return };
    let (replay, version) = (journal.replay(), env!("CARGO_PKG_VERSION"));
    let mut report =
        format!("{message}\n\nIt was in frame {}, with Oxel {version} on {OS} {ARCH}.\n", journal.frames());
    if replay.is_none() {
        report += "The game had run too long for a replay.\n";
    }
    // A browser has none, and so need not download what prints one.
    if cfg!(not(target_family = "wasm")) && backtrace.status() == BacktraceStatus::Captured {
        _ = write!(report, "\n{backtrace}");
    }
    oxel_platform::report_crash(&Crash { message, report, replay });
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::JOURNAL;
    use crate::base::outside::Surroundings;
    use crate::prelude::*;

    fn game(crash_reports: bool) -> Result<Game, Error> {
        let level = || {
            let ship = use_transform();
            use_update(move |_| {
                let time = use_game().timings().update.subsec_nanos() % 7;
                ship.translate((Input::axis(Key::A, Key::D), time as f32 + Input::touches().len() as f32));
            });
            scene! { <transform id="ship" ref={ship} position={Random::range(0..9999)} /> }
        };
        create_game(scene! {
            <Game width={8} height={8} crashReports={crash_reports}><Scene name="level" component={level} /></Game>
        })
    }

    /// Plays as a window would, and gives the journal's replay and where the ship has come to.
    fn played(crash_reports: bool) -> (Option<String>, Vec2) {
        let mut game = game(crash_reports).unwrap();
        game.session.watch_for_crashes();
        game.session.begin(Surroundings::Window).unwrap();
        let mut game = game.headless();
        game.press(Key::D);
        game.step(20);
        game.touch(0, [1, 1]);
        game.step(20);
        let ship: Transform = use_game().child("ship").unwrap();
        (JOURNAL.with_borrow(|journal| journal.as_ref()?.replay()), ship.position())
    }

    #[test]
    fn the_journal_plays_back_with_a_windows_seed_and_its_timings() {
        let (replay, position) = played(true);
        let _game = Replay::from_bytes("crash", replay.unwrap().as_bytes()).unwrap().verify(|| game(true)).unwrap();
        assert_eq!(use_game().child::<Transform>("ship").unwrap().position(), position);
    }

    #[test]
    fn a_scene_that_crashes_on_a_windows_seed_has_that_in_its_replay() {
        let mounts = std::cell::Cell::new(0);
        let level = move || {
            mounts.set(mounts.get() + 1);
            assert_eq!(mounts.get(), 1);
            scene! { <group position={Random::range(0..9)} /> }
        };
        let markup = scene! { <Game width={8} height={8}><Scene name="level" component={level} /></Game> };
        let mut game = create_game(markup).unwrap();
        game.session.watch_for_crashes();
        assert!(catch_unwind(AssertUnwindSafe(|| game.session.begin(Surroundings::Window))).is_err());
        assert!(JOURNAL.with_borrow(|journal| journal.as_ref()?.replay()).unwrap().contains("\nreseed "));
    }

    #[test]
    fn a_game_can_keep_none() {
        assert_eq!(played(false).0, None);
    }
}

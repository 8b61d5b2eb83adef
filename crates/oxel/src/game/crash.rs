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

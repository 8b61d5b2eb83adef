//! Loading while the game goes on.

use std::panic::Location;
use std::pin::Pin;
use std::sync::mpsc::{Receiver, TryRecvError};

use oxel_reactive::{Signal, create_signal};

use super::batch::Batch;
use crate::base::error::Error;
use crate::base::outside::fact;
use crate::base::warnings::warn;
use crate::hooks::waiting::until;
use crate::world::runtime::{Runtime, with_runtime};
use crate::world::subscriber::Subscriber;
use crate::world::update_list::Run;
use crate::world::updates::add_updater;

/// Loads a batch while the game goes on, paused or not, until the calling component ends.
///
/// ```
/// # use oxel::prelude::*;
/// #[component]
/// fn LoadingScreen() -> Element {
///     let loading = use_loading(Batch::new(["assets/cave.tmx", "assets/cave.ogg"]));
///     use_task(async move {
///         if loading.await.is_ok() {
///             use_game().change_scene("cave");
///         }
///     });
///     scene! { <progress-bar anchor="center" value={move || loading.progress()} /> }
/// }
/// ```
///
/// A window does it on another thread. A browser and a [`Headless`](crate::Headless) load one file in each frame.
#[track_caller]
pub fn use_loading(batch: Batch) -> Loading {
    let origin = Location::caller();
    let progress = create_signal(Progress { loaded: batch.loaded(), total: batch.total(), error: None });
    let (subscriber, captured) = Subscriber::of_component();
    let mut loader = Loader { serial: with_runtime(Runtime::next_serial), batch, thread: Thread::NotStarted };
    let update = move |_| {
        let _captured = &captured;
        for outcome in loader.advance() {
            let error = outcome.err().inspect(|error| warn(origin, format!("{error} (at {origin})")));
            progress.update(|progress| {
                progress.loaded += 1;
                progress.error = progress.error.take().or(error);
            });
        }
        !loader.batch.is_done()
    };
    add_updater(None, subscriber, Run::ticking(true, update));
    Loading(progress)
}

/// How far [`use_loading`] has come. Its getters are reactive, and a [task](crate::use_task) can await it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loading(Signal<Progress>);

struct Progress {
    loaded: usize,
    total: usize,
    error: Option<Error>,
}

impl Loading {
    /// The share of its files that have had their turn, from 0 to 1.
    #[track_caller]
    pub fn progress(self) -> f32 {
        self.0.with(|&Progress { loaded, total, .. }| if total == 0 { 1.0 } else { loaded as f32 / total as f32 })
    }

    /// Whether every file has had its turn.
    #[track_caller]
    pub fn is_done(self) -> bool {
        self.0.with(|progress| progress.loaded == progress.total)
    }

    /// That of the first file that has failed. The others are loaded all the same, and each failure is warned of.
    #[track_caller]
    pub fn error(self) -> Option<Error> {
        self.0.with(|progress| progress.error.clone())
    }
}

/// Awaiting it ends when it is done, and gives its first error.
impl IntoFuture for Loading {
    type Output = Result<(), Error>;
    type IntoFuture = Pin<Box<dyn Future<Output = Self::Output>>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move {
            until(|| !self.0.is_alive() || self.is_done()).await;
            self.0.is_alive().then(|| self.error()).flatten().map_or(Ok(()), Err)
        })
    }
}

struct Loader {
    /// Tells it from other loaders in a replay.
    serial: u64,
    batch: Batch,
    thread: Thread,
}

enum Thread {
    NotStarted,
    /// It stops once this is dropped.
    #[cfg_attr(
        not(all(feature = "window", not(target_family = "wasm"))),
        expect(dead_code, reason = "only a window has one")
    )]
    Running(Receiver<Result<(), Error>>),
    Unavailable,
}

impl Loader {
    /// What has come of each file whose loading ends in this frame. How many those are is input.
    fn advance(&mut self) -> Vec<Result<(), Error>> {
        let (mut outcomes, frame) = (Vec::new(), with_runtime(|runtime| runtime.frame));
        let count = fact("loaded", &format!("{}/{frame}", self.serial), || {
            let count = self.receive(&mut outcomes).map_or(1, |()| outcomes.len());
            (count > 0).then(|| count.to_string())
        });
        outcomes.iter().for_each(|_| self.batch.skip_next());
        let count = count.and_then(|count| count.parse().ok()).unwrap_or(0);
        while outcomes.len() < count && !self.batch.is_done() {
            outcomes.push(self.batch.load_next());
        }
        outcomes
    }

    /// Takes what the thread has loaded. `None` if there is no thread.
    fn receive(&mut self, outcomes: &mut Vec<Result<(), Error>>) -> Option<()> {
        if matches!(self.thread, Thread::NotStarted) {
            self.thread = start_thread(&self.batch);
        }
        let Thread::Running(receiver) = &self.thread else { return None };
        loop {
            match receiver.try_recv() {
                Ok(outcome) => outcomes.push(outcome),
                Err(TryRecvError::Disconnected) if outcomes.is_empty() => return None,
                Err(_) => return Some(()),
            }
        }
    }
}

fn start_thread(_batch: &Batch) -> Thread {
    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    if crate::base::outside::is_in_window() && !crate::base::outside::is_repeating() {
        let (mut batch, (sender, receiver)) = (_batch.clone(), std::sync::mpsc::channel());
        let load = move || while !batch.is_done() && sender.send(batch.load_next()).is_ok() {};
        if std::thread::Builder::new().name("oxel-loading".to_owned()).spawn(load).is_ok() {
            return Thread::Running(receiver);
        }
    }
    Thread::Unavailable
}

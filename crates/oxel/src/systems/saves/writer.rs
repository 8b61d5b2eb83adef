//! Writes saves, at once or on a thread of its own.

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use oxel_platform::storage::{MAX_STORED_BYTES, Storage};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::format::file_name;

/// A value that changes in every frame is written this often, to spare the disk.
const REST: Duration = Duration::from_millis(250);

/// One that has failed is tried again this often.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Job {
    /// `None` removes the file.
    pub text: Option<String>,
    /// The file that is there is copied aside first.
    pub keeps_old: bool,
}

#[derive(Default)]
struct Queue {
    /// The latest for each key.
    waiting: FxHashMap<String, Job>,
    /// They are tried again after a while, with the next change, and at the end.
    failed: FxHashMap<String, Job>,
    /// Why, for those that have not been told of.
    failures: Vec<(String, io::Error)>,
    /// The hash of each file as it was last read or written, if it was there.
    seen: FxHashMap<String, Option<u64>>,
    /// The keys whose files were no longer so, and that have not been told of.
    clashes: Vec<String>,
    is_ending: bool,
}

struct Shared {
    storage: Arc<dyn Storage>,
    /// Whoever holds it may take a job and write, so that no old value overtakes a new one.
    turn: Mutex<()>,
    queue: Mutex<Queue>,
    has_news: Condvar,
}

/// Dropping it waits for the jobs that it has.
pub(super) struct Writer {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        let shared = Shared { storage, turn: Mutex::default(), queue: Mutex::default(), has_news: Condvar::new() };
        Self { shared: Arc::new(shared), thread: None }
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.shared.storage
    }

    pub fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        let bytes = self.shared.storage.read(&file_name(key))?;
        self.shared.queue().seen.insert(key.to_owned(), bytes.as_deref().map(xxh3_64));
        Ok(bytes)
    }

    /// If it succeeds, it takes the place of any job that waits for the same key.
    pub fn write_now(&self, key: &str, mut job: Job) -> io::Result<()> {
        let _turn = lock(&self.shared.turn);
        job.keeps_old |= self.shared.queue().keeps_old(key);
        self.shared.run(key, &job)?;
        let mut queue = self.shared.queue();
        queue.waiting.remove(key);
        queue.failed.remove(key);
        Ok(())
    }

    pub fn write_later(&mut self, key: &str, mut job: Job) {
        let mut queue = self.shared.queue();
        job.keeps_old |= queue.keeps_old(key);
        queue.waiting.insert(key.to_owned(), job);
        drop(queue);
        // A browser has no threads, and its storage does not wait for the disk.
        if cfg!(not(target_family = "wasm")) && self.thread.is_none() {
            let shared = self.shared.clone();
            self.thread = std::thread::Builder::new().name("oxel-saves".to_owned()).spawn(move || shared.serve()).ok();
        }
        if self.thread.is_some() { self.shared.has_news.notify_one() } else { self.shared.drain() }
    }

    pub fn take_failures(&self) -> Vec<(String, io::Error)> {
        std::mem::take(&mut self.shared.queue().failures)
    }

    pub fn take_clashes(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.queue().clashes)
    }

    /// Does all jobs now, and those that have failed once more.
    pub fn finish(&self) {
        let turn = lock(&self.shared.turn);
        let mut queue = self.shared.queue();
        for (key, job) in std::mem::take(&mut queue.failed) {
            queue.waiting.entry(key).or_insert(job);
        }
        queue.failures.clear();
        drop((queue, turn));
        self.shared.drain();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.shared.queue().is_ending = true;
        self.shared.has_news.notify_one();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Queue {
    fn keeps_old(&self, key: &str) -> bool {
        [&self.waiting, &self.failed].iter().any(|jobs| jobs.get(key).is_some_and(|job| job.keeps_old))
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        lock(&self.queue)
    }

    fn serve(&self) {
        loop {
            drop(
                self.has_news
                    .wait_timeout_while(self.queue(), PATIENCE, |queue| queue.waiting.is_empty() && !queue.is_ending),
            );
            let is_ending = self.queue().is_ending;
            self.drain();
            if is_ending {
                return;
            }
            drop(self.has_news.wait_timeout_while(self.queue(), REST, |queue| !queue.is_ending));
        }
    }

    /// Does the jobs that are waiting now, and those that have failed.
    fn drain(&self) {
        let _turn = lock(&self.turn);
        let mut jobs = self.queue().failed.clone();
        jobs.extend(self.queue().waiting.drain());
        for (key, job) in jobs {
            let outcome = self.run(&key, &job);
            let mut queue = self.queue();
            match outcome {
                Ok(()) => _ = queue.failed.remove(&key),
                Err(cause) => {
                    // A later job may have come meanwhile.
                    queue.waiting.entry(key.clone()).and_modify(|later| later.keeps_old |= job.keeps_old);
                    if queue.failed.insert(key.clone(), job).is_none() {
                        queue.failures.push((key, cause));
                    }
                }
            }
        }
    }

    fn run(&self, key: &str, Job { text, keeps_old }: &Job) -> io::Result<()> {
        let name = file_name(key);
        if text.as_ref().is_some_and(|text| text.len() > MAX_STORED_BYTES) {
            return Err(io::Error::other(format!("it takes more than {} MiB", MAX_STORED_BYTES >> 20)));
        }
        let seen = self.queue().seen.get(key).copied();
        if (*keeps_old || seen.is_some())
            && let Some(old) = self.storage.read(&name)?
        {
            let hash = xxh3_64(&old);
            if *keeps_old {
                // Named after its contents, it replaces no other copy.
                self.storage.write(&format!("{name}.{hash:016x}.kept"), &old)?;
            } else if seen != Some(Some(hash)) {
                // Two copies of a game may take turns without end, so these share one name.
                self.storage.write(&format!("{name}.other.kept"), &old)?;
                self.queue().clashes.push(key.to_owned());
            }
        }
        text.as_ref().map_or_else(|| self.storage.remove(&name), |text| self.storage.write(&name, text.as_bytes()))?;
        self.queue()
            .seen
            .entry(key.to_owned())
            .and_modify(|seen| *seen = text.as_ref().map(|text| xxh3_64(text.as_bytes())));
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Receiver, channel};

    use super::*;

    /// Each write waits until the test lets it go on, and fails if that says so.
    struct SlowDisk {
        gate: Mutex<Receiver<bool>>,
        written: Mutex<Vec<String>>,
    }

    impl Storage for SlowDisk {
        fn read(&self, _: &str) -> io::Result<Option<Vec<u8>>> {
            Ok(Some(b"old".to_vec()))
        }

        fn write(&self, _: &str, bytes: &[u8]) -> io::Result<()> {
            if lock(&self.gate).recv() == Ok(false) {
                return Err(io::ErrorKind::StorageFull.into());
            }
            lock(&self.written).push(String::from_utf8_lossy(bytes).into_owned());
            Ok(())
        }

        fn remove(&self, _: &str) -> io::Result<()> {
            unreachable!("no test removes")
        }

        fn names(&self) -> io::Result<Vec<String>> {
            Ok(Vec::new())
        }
    }

    fn job(text: impl ToString, keeps_old: bool) -> Job {
        Job { text: Some(text.to_string()), keeps_old }
    }

    #[test]
    fn a_drag_never_waits_for_the_disk_and_its_last_value_is_written() {
        let (gate, receiver) = channel();
        let disk = Arc::new(SlowDisk { gate: Mutex::new(receiver), written: Mutex::default() });
        let mut writer = Writer::new(disk.clone());
        (0..120).for_each(|frame| writer.write_later("volume", job(frame, false)));
        assert!(lock(&disk.written).is_empty());
        drop(gate);
        drop(writer);
        let written = lock(&disk.written);
        assert!(written.len() <= 2 && written.last().unwrap() == "119", "{written:?}");
    }

    #[test]
    fn a_failed_write_is_tried_again_by_itself() {
        let (gate, receiver) = channel();
        let disk = Arc::new(SlowDisk { gate: Mutex::new(receiver), written: Mutex::default() });
        let mut writer = Writer::new(disk.clone());
        writer.write_later("unlocks", job(1, false));
        gate.send(false).unwrap();
        drop(gate);
        let is_written = |_| {
            std::thread::sleep(REST);
            *lock(&disk.written) == ["1"]
        };
        assert!((0..400).any(is_written));
        assert_eq!(writer.take_failures().len(), 1);
    }

    #[test]
    fn an_old_file_that_could_not_be_copied_is_not_replaced_until_it_has_been() {
        let (gate, receiver) = channel();
        let disk = Arc::new(SlowDisk { gate: Mutex::new(receiver), written: Mutex::default() });
        let mut writer = Writer::new(disk.clone());
        writer.write_later("best", job(1, true));
        gate.send(false).unwrap();
        while writer.take_failures().is_empty() {
            std::thread::yield_now();
        }
        assert!(lock(&disk.written).is_empty());
        drop(gate);
        writer.write_now("best", job(2, false)).unwrap();
        writer.finish();
        assert_eq!(*lock(&disk.written), ["old", "2"]);
    }
}

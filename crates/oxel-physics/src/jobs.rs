//! Sharing a pass that only reads the world between threads.

use std::ops::Range;

use rayon::prelude::*;

/// A browser has none, and so need not download rayon.
const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// With several each, a thread that starts late does not hold up the others.
const JOBS_PER_THREAD: usize = 4;

#[derive(Clone, Copy, Default)]
pub(crate) struct Threads {
    /// Uses them even on a rayon worker, for tests.
    pub is_forced: bool,
}

impl Threads {
    /// Calls `work` with consecutive ranges that cover `0..count`, each with one of `jobs`, in order, to keep its
    /// findings in. From a count of `worthwhile` on, other threads take part.
    #[inline]
    pub fn split<J: Default + Send>(
        self,
        count: usize,
        worthwhile: usize,
        jobs: &mut Vec<J>,
        work: impl Fn(Range<usize>, &mut J) + Sync,
    ) {
        // Use no threads when called on a rayon worker. It would run other jobs while it waits, and one of them could
        // start a second game on this thread.
        let is_allowed = || self.is_forced || rayon::current_thread_index().is_none();
        let threads = if HAS_THREADS && count >= worthwhile && is_allowed() { rayon::current_num_threads() } else { 1 };
        let used = if threads > 1 { (threads * JOBS_PER_THREAD).min(32) } else { 1 };
        jobs.resize_with(jobs.len().max(used), J::default);
        if HAS_THREADS && used > 1 {
            let range = |index: usize| index * count / used..(index + 1) * count / used;
            jobs[..used].par_iter_mut().enumerate().with_max_len(1).for_each(|(index, job)| work(range(index), job));
        } else {
            work(0..count, &mut jobs[0]);
        }
    }
}

//! Finds a tween from its `Copy` handle.

use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use slotmap::{DefaultKey, SlotMap};

/// Nobody knows when the last handle has gone, so only this many stopped tweens remember how far they came.
const REMEMBERED: usize = 1024;

pub(super) struct Registry<T> {
    running: SlotMap<DefaultKey, Weak<T>>,
    /// Those that ended early, each with its progress.
    stopped: VecDeque<(DefaultKey, f32)>,
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self { running: SlotMap::new(), stopped: VecDeque::new() }
    }
}

impl<T> Registry<T> {
    pub fn add(&mut self, tween: Weak<T>) -> DefaultKey {
        self.running.insert(tween)
    }

    pub fn get(&self, key: DefaultKey) -> Option<Rc<T>> {
        self.running.get(key)?.upgrade()
    }

    pub fn remove(&mut self, key: DefaultKey, progress: f32) {
        self.running.remove(key);
        if progress < 1.0 {
            self.stopped.truncate(REMEMBERED - 1);
            self.stopped.push_front((key, progress));
        }
    }

    pub fn last_progress(&self, key: DefaultKey) -> f32 {
        self.stopped.iter().find(|(stopped, _)| *stopped == key).map_or(1.0, |&(_, progress)| progress)
    }
}

//! Brings the disk into line with a game that is being edited, which may have come back to other saves than it has.

use super::format::write_file;
use super::store::{Content, Store, Stored, game_version};
use super::writer::Job;
use crate::base::outside::is_repeating;
use crate::base::repeat::is_remembering;

impl Store {
    pub fn note_loaded(&mut self, key: &str, content: &Content, stored: Stored) {
        self.adrift.extend((is_remembering() && *content != content_of(stored)).then(|| key.to_owned()));
    }

    /// Writes what is adrift and has no file, which loses nothing.
    pub fn write_new_saves(&mut self) {
        for key in std::mem::take(&mut self.adrift) {
            if self.stored(&key).is_none() {
                self.settle(&key);
            }
        }
    }

    /// Before a save is written, so are those that are adrift, or the disk would hold a mix of two runs.
    pub fn with_adrift_settled(&mut self, key: &str, mut job: Job) -> Job {
        if is_repeating() {
            self.adrift.insert(key.to_owned());
            return job;
        }
        for other in std::mem::take(&mut self.adrift) {
            if content_of(self.stored(&other)) == self.content(&other) {
                continue;
            }
            if other == key { job.keeps_old = true } else { self.settle(&other) }
        }
        job
    }

    fn settle(&mut self, key: &str) {
        let text = match self.content(key) {
            Content::Value(value) => Some(write_file(key, game_version(), &value)),
            Content::Missing => None,
            Content::Unusable(_) => return,
        };
        if let Ok(Some(writer)) = self.writer() {
            writer.write_later(key, Job { text, keeps_old: true });
        }
    }
}

fn content_of(stored: Stored) -> Content {
    stored.map_or(Content::Missing, |read| read.map_or_else(Content::Unusable, Content::Value))
}

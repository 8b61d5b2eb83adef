//! All that has happened to a game, so that another build of it can get to the same place.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};

use crate::edit::{Edit, Site};
use crate::literal::Literal;

/// A run of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// All its chance follows from this.
    pub seed: u64,
    /// The scene that it started in, if that was not the game's first.
    pub opening: Option<SceneStart>,
    /// The literals that it started with, where those differ from the program's.
    pub first_values: Vec<Edit>,
    /// Of two to one question, the later counts.
    pub answers: Vec<Answer>,
    /// In order.
    pub entries: Vec<Entry>,
    /// The start of the scene that it has come to.
    pub scene: Option<SceneStart>,
}

/// One thing that has happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// An event, as a line of a replay.
    Input(String),
    /// The window got this size.
    Window([u32; 2]),
    /// So many ran.
    Frames(u32),
    /// A literal was changed.
    Edit(Edit),
    /// The inspector set the prop of this name.
    Set(NodeName, String, Literal),
}

/// What the game was told of a save, its language or anything else outside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The topic and the subject.
    pub question: (String, String),
    /// `None` if there was nothing to tell.
    pub answer: Option<String>,
}

/// Finds a node again in another build.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeName {
    /// What a message calls it.
    pub label: String,
    /// How many with that label come before it in the tree.
    pub index: usize,
}

/// What a scene was mounted with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SceneStart {
    /// `None` in a game without scenes.
    pub name: Option<String>,
    /// How many frames had run.
    pub frame: u32,
    /// What `change_scene_with` gave it.
    pub handed: Option<Handed>,
    /// The saves that the game knew.
    pub saves: Vec<Answer>,
}

/// A value for a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handed {
    /// As Rust calls it.
    pub type_name: String,
    /// `None` for a type of the game's own, which cannot leave its program.
    pub json: Option<String>,
}

impl History {
    /// One that has yet to begin, with chance of its own.
    pub fn afresh() -> Self {
        Self { seed: RandomState::new().hash_one(()), ..Self::default() }
    }

    /// How many have run.
    pub fn frames(&self) -> u32 {
        self.entries.iter().map(|entry| if let Entry::Frames(count) = entry { *count } else { 0 }).sum()
    }

    /// Adds what has happened since.
    pub fn extend(&mut self, entries: impl IntoIterator<Item = Entry>) {
        for entry in entries {
            match (self.entries.last_mut(), entry) {
                (Some(Entry::Frames(count)), Entry::Frames(more)) => *count += more,
                (_, entry) => self.entries.push(entry),
            }
        }
    }

    /// The same up to the end of a frame.
    pub fn until(&self, frame: u32) -> Self {
        let mut left = frame;
        let shortened = |entry: &Entry| {
            (left > 0).then(|| match *entry {
                Entry::Frames(count) => {
                    let kept = count.min(left);
                    left -= kept;
                    Entry::Frames(kept)
                }
                _ => entry.clone(),
            })
        };
        Self { entries: self.entries.iter().map_while(shortened).collect(), ..self.clone() }
    }

    /// One that begins with a scene, and with the saves that this had then.
    pub fn starting_at(&self, scene: &SceneStart) -> Self {
        let opening = Some(SceneStart { frame: 0, ..scene.clone() });
        let answers = [&self.answers[..], &scene.saves].concat();
        Self { seed: self.seed, answers, scene: opening.clone(), opening, ..Self::default() }
    }

    /// The literals that it ends with, where those have been changed.
    pub fn last_values(&self) -> HashMap<&Site, &Literal> {
        let later =
            self.entries.iter().filter_map(|entry| if let Entry::Edit(edit) = entry { Some(edit) } else { None });
        self.first_values.iter().chain(later).map(|edit| (&edit.site, &edit.value)).collect()
    }

    /// Moves its edits to the source of another build. `moved` gives each site's new place, if it still has one, and
    /// the literal that the old build had there.
    pub fn rebase(&mut self, moved: impl Fn(&Site) -> Option<Edit>) {
        let edited: Vec<Site> = self.last_values().into_keys().cloned().collect();
        let first_value = |site: &Site| {
            let earlier = self.first_values.iter().find(|edit| edit.site == *site).map(|edit| edit.value.clone());
            moved(site).map(|new| Edit { value: earlier.unwrap_or(new.value), ..new })
        };
        self.first_values = edited.iter().filter_map(first_value).collect();
        self.entries.retain_mut(|entry| match entry {
            Entry::Edit(edit) => moved(&edit.site).map(|new| edit.site = new.site).is_some(),
            _ => true,
        });
    }
}

impl SceneStart {
    /// Whether another run has come to this scene at the same time, and with the same value and saves.
    pub fn is_matched_by(&self, other: &Self) -> bool {
        let agrees = |own: &Answer| other.saves.iter().all(|theirs| theirs.question != own.question || theirs == own);
        (&self.name, self.frame, &self.handed) == (&other.name, other.frame, &other.handed)
            && (self.lost_type().is_some() || self.saves.iter().all(agrees))
    }

    /// The type of its value, if only playing up to the scene can make that again.
    pub fn lost_type(&self) -> Option<&str> {
        self.handed.as_ref().filter(|handed| handed.json.is_none()).map(|handed| &*handed.type_name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::Spot;

    fn edit(line: u32, value: i64) -> Edit {
        let (tag, prop, spot) = ("text".to_owned(), "font_size".to_owned(), Spot(line, 1));
        Edit {
            site: Site { file: "main.rs".into(), tag, tag_spot: spot, prop, prop_spot: spot },
            value: Literal::Int(value),
        }
    }

    #[test]
    fn it_can_be_cut_in_a_run_of_frames() {
        let mut history = History::default();
        history.extend([Entry::Frames(2), Entry::Frames(3), Entry::Window([1, 1]), Entry::Frames(5)]);
        assert_eq!(history.until(7).entries, [Entry::Frames(5), Entry::Window([1, 1]), Entry::Frames(2)]);
        assert_eq!(history.until(5).entries, [Entry::Frames(5)]);
        assert_eq!((history.until(0).entries, history.until(99)), (Vec::new(), history));
    }

    #[test]
    fn a_literal_keeps_its_first_value_through_two_builds() {
        let mut history = History::default();
        history.extend([Entry::Frames(9), Entry::Edit(edit(1, 20)), Entry::Edit(edit(7, 0))]);
        // The first build had 8 in line 1, and the second has 20 in line 2. Line 7 is gone.
        history.rebase(|site| (site.tag_spot.0 == 1).then(|| edit(2, 8)));
        history.rebase(|site| (site.tag_spot.0 == 2).then(|| edit(3, 20)));
        assert_eq!(history.first_values, [edit(3, 8)]);
        assert_eq!(history.entries, [Entry::Frames(9), Entry::Edit(edit(3, 20))]);
    }
}

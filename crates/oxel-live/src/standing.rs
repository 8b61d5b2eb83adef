//! Where a game stands, in terms that an edit to its markup leaves alone. A state hash would change with any new node.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// How many pixels a node may be off, and still be where it stood.
const TOLERANCE: f32 = 1.0;

/// The scene, and the places of its nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Its name.
    pub scene: Option<String>,
    /// In the order of the tree.
    pub nodes: Vec<Landmark>,
}

/// One node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    /// What a message calls it.
    pub label: String,
    /// In its parent.
    pub position: [f32; 2],
    /// Playing has brought it there, and not its markup.
    pub has_moved: bool,
}

impl Standing {
    /// The first thing that playing had brought about here, and has not in `now`.
    pub fn difference_to(&self, now: &Self) -> Option<String> {
        if self.scene != now.scene {
            let [old, new] = [self, now].map(|standing| standing.scene.as_deref().unwrap_or_default());
            return Some(format!("it was in the scene {old:?}, and is now in {new:?}"));
        }
        let mut places: HashMap<&str, Vec<[f32; 2]>> = HashMap::new();
        now.nodes.iter().for_each(|node| places.entry(&node.label).or_default().push(node.position));
        self.nodes.iter().filter(|node| node.has_moved).find_map(|Landmark { label, position: [x, y], .. }| {
            let distance = |place: &&[f32; 2]| (place[0] - x).abs().max((place[1] - y).abs());
            let nearest = places.get(&**label).into_iter().flatten().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            match nearest {
                Some(place) if distance(&place) <= TOLERANCE => None,
                Some([new_x, new_y]) => {
                    Some(format!("{label} stood at [{x:.0}, {y:.0}], and is now at [{new_x:.0}, {new_y:.0}]"))
                }
                None => Some(format!("{label} stood at [{x:.0}, {y:.0}], and is now gone")),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(nodes: &[(&str, f32, bool)]) -> Standing {
        let node = |&(label, x, has_moved): &(&str, f32, bool)| Landmark {
            label: label.to_owned(),
            position: [x, 0.0],
            has_moved,
        };
        Standing { scene: None, nodes: nodes.iter().map(node).collect() }
    }

    #[test]
    fn only_what_has_moved_must_be_where_it_was() {
        let old = standing(&[("wall", 5.0, false), ("hero", 30.0, true)]);
        let difference = |nodes| old.difference_to(&standing(nodes));
        assert_eq!(difference(&[("hero", 0.0, false), ("wall", 9.0, false), ("hero", 30.4, true)]), None);
        assert_eq!(difference(&[("hero", 0.0, false)]).unwrap(), "hero stood at [30, 0], and is now at [0, 0]");
        assert_eq!(difference(&[]).unwrap(), "hero stood at [30, 0], and is now gone");
    }
}

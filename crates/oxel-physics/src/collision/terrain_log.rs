//! Where the terrain has changed, for whoever keeps a map of it.

use oxel_geometry::Aabb;

use super::filter::Names;

/// Past this many changes that nobody has taken, the latest ones are joined into one.
const MAX_CHANGES: usize = 1024;

#[derive(Default)]
pub(crate) struct TerrainLog {
    /// The groups that count as terrain besides what is static. Nothing is noted while this is `None`.
    pub groups: Option<Names>,
    pub changes: Vec<Aabb>,
}

impl TerrainLog {
    pub fn note(&mut self, area: Aabb) {
        if self.groups.is_none() || area.is_empty() {
            return;
        }
        match self.changes.get_mut(MAX_CHANGES) {
            Some(last) => *last = last.union(area),
            None => self.changes.push(area),
        }
    }
}

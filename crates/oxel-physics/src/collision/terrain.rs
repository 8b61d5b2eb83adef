//! The terrain: what is solid and static, and the colliders of some groups besides.

use oxel_geometry::Aabb;

use crate::{ColliderDef, ColliderId, Motion, Names, World};

impl World {
    /// Whether a collider blocks and the simulation never moves it.
    pub fn is_fixed(&self, def: &ColliderDef) -> bool {
        def.is_solid() && def.body.is_none_or(|body| self.bodies[body].def.motion == Motion::Static)
    }

    /// From now on, notes where a collider changes that is [fixed](Self::is_fixed) or in one of `groups`.
    /// `None` ends that.
    pub fn watch_terrain(&mut self, groups: Option<Names>) {
        let everywhere = Aabb::at(glam::Vec2::ZERO).grown(2.0 * oxel_geometry::MAX_LENGTH);
        let mut named = Vec::new();
        if let Some(groups) = groups.as_ref().filter(|&groups| Some(groups) != self.terrain.groups.as_ref()) {
            self.for_colliders_in(everywhere, None, |id| {
                named.extend(self.details[id].def.filter.is_in(groups).then_some(id));
            });
        }
        // A plain collider moves by a shortcut that notes nothing.
        named.into_iter().for_each(|id| self.overlap_data[id].is_plain = false);
        self.terrain.groups = groups;
    }

    /// The areas in which the terrain has changed. Whoever has dealt with some removes them.
    pub fn terrain_changes(&mut self) -> &mut Vec<Aabb> {
        &mut self.terrain.changes
    }

    /// Notes a change of the terrain that no single collider stands for.
    pub fn note_terrain_change(&mut self, area: Aabb) {
        self.terrain.note(area);
    }

    /// Notes where a collider is, if it is watched, and returns whether it is.
    #[inline]
    pub(crate) fn note_if_terrain(&mut self, id: ColliderId) -> bool {
        let Some(groups) = &self.terrain.groups else { return false };
        let def = &self.details[id].def;
        let is_terrain = self.is_fixed(def) || def.filter.is_in(groups);
        if is_terrain {
            self.terrain.note(self.overlap_data[id].bounds);
        }
        is_terrain
    }
}

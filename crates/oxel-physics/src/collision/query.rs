//! Point, shape and ray queries on the world as it is now. Each takes a test of which colliders count.

use glam::Vec2;
use oxel_geometry::{Aabb, CastHit, CompactSort, Placed, TOUCH_TOLERANCE};
use rustc_hash::FxHashSet;

use crate::tuning::{RESTING_GAP, SPECULATIVE_DISTANCE};
use crate::{BodyId, ColliderDef, ColliderId, World};

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QueryHit {
    /// The collider's key.
    pub key: u64,
    /// The key of its body.
    pub body: Option<u64>,
    /// How much of the way was travelled, from 0 to 1.
    pub fraction: f32,
    /// On the collider's surface, in world space.
    pub point: Vec2,
    /// Points out of the collider.
    pub normal: Vec2,
}

impl World {
    /// The keys of the colliders that hold `point`, oldest first.
    pub fn at_point(&self, point: Vec2, counts: impl Fn(&ColliderDef) -> bool) -> Vec<u64> {
        self.find_in(Aabb::at(point).grown(TOUCH_TOLERANCE), None, |id| {
            counts(&self.details[id].def) && self.placed(id).contains(point)
        })
    }

    /// The keys of the colliders that overlap `shape`, oldest first.
    pub fn overlapping(&self, shape: Placed<'_>, counts: impl Fn(&ColliderDef) -> bool) -> Vec<u64> {
        shape.bounds().map_or_else(Vec::new, |area| {
            self.find_in(area, None, |id| counts(&self.details[id].def) && self.placed(id).overlaps(shape))
        })
    }

    /// Visits each enabled collider whose bounds may overlap an area, in no order.
    pub fn for_each_near(&self, area: Aabb, mut visit: impl FnMut(&ColliderDef, Placed<'_>)) {
        self.for_colliders_in(area, None, |id| visit(&self.details[id].def, self.placed(id)));
    }

    /// The keys of the colliders that one meets this moment, by overlap or by resting on them, oldest first.
    pub fn meeting(&self, id: ColliderId) -> Vec<u64> {
        let is_in_contact =
            |other| self.pairs.of(id).any(|(pair, partner)| partner == other && self.pairs[pair].is_in_contact);
        let meets = |other| {
            other != id
                && self.may_meet(id, other)
                && (self.placed(id).overlaps(self.placed(other)) || is_in_contact(other))
        };
        let bounds = self.overlap_data[id].bounds;
        if bounds.is_empty() { Vec::new() } else { self.find_in(bounds.grown(RESTING_GAP), Some(id), meets) }
    }

    /// The bodies that have a begun contact with this one, each once.
    pub fn bodies_touching(&self, id: BodyId, counts: impl Fn(&ColliderDef) -> bool) -> Vec<BodyId> {
        let pairs = self.bodies[id].colliders.iter().flat_map(|&collider| self.contacts(Some(collider)));
        let sides = pairs.flat_map(|pair| self.pairs[pair].colliders).filter(|&side| counts(&self.details[side].def));
        let sides = sides.filter_map(|side| self.summaries[side].body);
        let mut seen = FxHashSet::default();
        sides.filter(|&body| body != id && seen.insert(body)).collect()
    }

    /// The nearest hit of a ray. Of two equally near, the older collider wins.
    pub fn cast_ray(&self, origin: Vec2, travel: Vec2, counts: impl Fn(&ColliderDef) -> bool) -> Option<QueryHit> {
        let (id, hit) = self.nearest(Aabb::at(origin), travel, counts, |collider| collider.cast_ray(origin, travel))?;
        Some(self.query_hit(id, hit, origin + travel * hit.fraction))
    }

    /// Where a ray enters each collider on its way, nearest first.
    pub fn cast_ray_all(&self, origin: Vec2, travel: Vec2, counts: impl Fn(&ColliderDef) -> bool) -> Vec<QueryHit> {
        let mut hits = Vec::new();
        self.grid.sweep(
            Aabb::at(origin).grown(TOUCH_TOLERANCE),
            travel,
            || None,
            |id| {
                if counts(&self.details[id].def) {
                    hits.extend(self.placed(id).cast_ray(origin, travel).map(|hit| (id, hit)));
                }
                1.0
            },
        );
        hits.sort_by(|a, b| self.rank(*a).partial_cmp(&self.rank(*b)).expect("fractions are finite"));
        hits.dedup_by_key(|(id, _)| *id);
        hits.into_iter().map(|(id, hit)| self.query_hit(id, hit, origin + travel * hit.fraction)).collect()
    }

    /// The first hit of `shape` on its way along `travel`.
    pub fn cast_shape(
        &self,
        shape: Placed<'_>,
        travel: Vec2,
        counts: impl Fn(&ColliderDef) -> bool,
    ) -> Option<QueryHit> {
        let (id, hit) = self.nearest(shape.bounds()?, travel, counts, |collider| collider.cast(shape, travel))?;
        let arrived = shape.form.at(shape.position + travel * hit.fraction);
        let contact = self.placed(id).penetration(arrived, SPECULATIVE_DISTANCE);
        Some(self.query_hit(id, hit, contact.map_or(arrived.position, |contact| contact.point)))
    }

    /// Visits each collider that takes part in collision and whose bounds touch `area`.
    /// It may skip those whose filters do not meet that of `seeker`.
    pub(crate) fn for_colliders_in(&self, area: Aabb, seeker: Option<ColliderId>, mut visit: impl FnMut(ColliderId)) {
        self.grid.touching(
            area,
            || seeker.map(|id| self.filter_class(id)),
            |id| {
                if self.overlap_data[id].bounds.touches(area) {
                    visit(id);
                }
            },
        );
    }

    fn find_in(&self, area: Aabb, seeker: Option<ColliderId>, is_wanted: impl Fn(ColliderId) -> bool) -> Vec<u64> {
        let mut found = Vec::new();
        self.for_colliders_in(area, seeker, |id| {
            if is_wanted(id) {
                found.push(id);
            }
        });
        found.compact_sort_by_key(|&id| self.summaries[id].serial);
        found.into_iter().map(|id| self.summaries[id].key).collect()
    }

    #[inline]
    fn nearest(
        &self,
        mover: Aabb,
        travel: Vec2,
        counts: impl Fn(&ColliderDef) -> bool,
        cast: impl Fn(Placed<'_>) -> Option<CastHit>,
    ) -> Option<(ColliderId, CastHit)> {
        let mut best: Option<(ColliderId, CastHit)> = None;
        self.grid.sweep(
            mover.grown(TOUCH_TOLERANCE),
            travel,
            || None,
            |id| {
                if counts(&self.details[id].def)
                    && let Some(hit) = cast(self.placed(id))
                    && best.is_none_or(|best| self.rank((id, hit)) < self.rank(best))
                {
                    best = Some((id, hit));
                }
                // The slack lets an equally near collider be seen despite rounding.
                best.map_or(1.0, |(_, hit)| (hit.fraction * 1.0001).min(1.0))
            },
        );
        best
    }

    #[inline]
    fn rank(&self, (id, hit): (ColliderId, CastHit)) -> (f32, u64) {
        (hit.fraction, self.summaries[id].serial)
    }

    fn query_hit(&self, id: ColliderId, hit: CastHit, point: Vec2) -> QueryHit {
        let def = &self.details[id].def;
        QueryHit {
            key: def.key,
            body: def.body.map(|body| self.bodies[body].def.key),
            fraction: hit.fraction,
            point,
            normal: hit.normal,
        }
    }
}

//! Finds what lies in a character's way.

use glam::Vec2;
use oxel_geometry::{Aabb, Hull, Manifold, Separation, TOUCH_TOLERANCE, cast_hull, direction_and_length};

use super::move_plan::MovePlan;
use super::obstacle::{BlockPriority, Neighbour, Obstacle};
use super::walker::Walker;
use crate::dynamics::seams::Surface;
use crate::tuning::{CHARACTER_SKIN, ONE_WAY_DEPTH, SEAM_TOLERANCE};
use crate::{ColliderId, Motion, World};

/// A character passes what it would clip by less than this, and so fits a gap of exactly its size despite its skin.
pub(super) const GRAZE_DEPTH: f32 = 1.25 * CHARACTER_SKIN;

impl World {
    pub(super) fn list_neighbours(&self, plan: &MovePlan, neighbours: &mut Vec<Neighbour>) {
        neighbours.clear();
        for &visitor in &self.bodies[plan.body].colliders {
            for (pair, collider) in self.pairs.of(visitor).filter(|&(pair, _)| self.pairs[pair].is_solid) {
                let owner = self.summaries[collider].body;
                let priority = match owner.map(|id| &self.bodies[id]) {
                    None => BlockPriority::Static,
                    Some(body) if body.def.motion == Motion::Static => BlockPriority::Static,
                    _ if plan.anchor.is_some_and(|anchor| anchor.body == owner) => BlockPriority::Terrain,
                    Some(body) if body.is_movable() => BlockPriority::Movable,
                    Some(body) if body.travel != Vec2::ZERO || body.turn != 0.0 => BlockPriority::Moving,
                    _ => BlockPriority::Terrain,
                };
                // Without gravity it cannot stand on movable bodies, so they are left out. This keeps a crowd cheap.
                if plan.has_gravity || priority > BlockPriority::Movable {
                    neighbours.push(Neighbour { pair, visitor, collider, priority });
                }
            }
        }
    }
}

impl Walker<'_> {
    /// Moves along `left` as far as is free, and subtracts that move from `left`. Returns what stopped it.
    pub fn advance(&mut self, left: &mut Vec2) -> Option<Obstacle> {
        let (direction, length) = direction_and_length(*left);
        let obstacle = (length > 0.0).then(|| self.first_obstacle(direction, length)).flatten();
        let gone = direction * obstacle.map_or(length, |obstacle| obstacle.distance.min(length));
        self.result.offset += gone;
        *left -= gone;
        obstacle
    }

    pub fn first_obstacle(&mut self, direction: Vec2, length: f32) -> Option<Obstacle> {
        let travel = direction * (length + 2.0 * CHARACTER_SKIN);
        let mut first: Option<(f32, Obstacle)> = None;
        self.for_nearby_parts(travel, |neighbour, surface, hull| {
            let Some(hit) = cast_hull(hull, surface.visitor_part, surface.offset, travel) else { return };
            let closing = -hit.normal.dot(direction);
            let lead = first.map_or(f32::INFINITY, |(fraction, _)| (fraction - hit.fraction) * travel.length());
            let is_blocking = neighbour.priority >= self.min_priority || self.plan.steps.contains(&surface.collider);
            if closing < 1e-4 || lead < -TOUCH_TOLERANCE || !(is_blocking || self.may_be_ground(hit.normal)) {
                return;
            }
            let arrived = Surface { offset: surface.offset + travel * hit.fraction, ..surface };
            let sidestep = sidestep(&arrived, hull, direction.perp());
            if sidestep.length() < GRAZE_DEPTH + CHARACTER_SKIN {
                return;
            }
            let separation = Separation::between(hull, arrived.visitor_part, arrived.offset);
            let is_inside = separation.distance < -CHARACTER_SKIN
                || self.started_inside(neighbour, self.result.offset + travel * hit.fraction, hit.normal);
            if self.world.lets_through(surface.collider, Some(self.body), hit.normal, is_inside) {
                return;
            }
            let Some(point) = self.touch(&arrived, hull, separation) else { return };
            let least = if self.backs_off && !is_inside { -CHARACTER_SKIN } else { 0.0 };
            let obstacle = Obstacle {
                pair: neighbour.pair,
                collider: surface.collider,
                distance: (hit.fraction * travel.length() - CHARACTER_SKIN / closing.max(0.5)).max(least),
                point: point + self.world.colliders[surface.collider].position,
                normal: hit.normal,
                face_normal: self.flattest_face(&arrived, hull, point, hit.normal),
                sidestep,
            };
            // Two parts that share a corner are met at once, and the ledge may belong to either.
            let flatness = |obstacle: &Obstacle| obstacle.face_normal.dot(self.up);
            let is_first =
                lead > TOUCH_TOLERANCE || first.is_some_and(|(_, known)| flatness(&obstacle) > flatness(&known));
            // The solver has taken it sideways past a moving body, whose corner must not stop it again.
            let is_underfoot = || self.is_ground(obstacle.normal) || direction.dot(self.up) < -0.05;
            if is_first && (is_blocking || is_underfoot()) {
                first = Some((hit.fraction, obstacle));
            }
        });
        let end = self.result.offset + travel * first.map_or(1.0, |(fraction, _)| fraction);
        self.result.explored = self.result.explored.union(Aabb::at(end));
        first.map(|(_, obstacle)| obstacle)
    }

    /// Moves aside, if that little takes it past a corner that it clips on its way `ahead`.
    pub fn slip_past_corner(&mut self, corner: &Obstacle, ahead: Vec2) -> bool {
        let most = self.body.def.corner_slip;
        if most == 0.0 || corner.sidestep.length() > most + 2.0 * CHARACTER_SKIN {
            return false;
        }
        let mut tried = self.trial(BlockPriority::Moving);
        tried.advance(&mut { corner.sidestep });
        // Looking further ahead than aside tells a corner from the end of one tile in a slope.
        let is_free = tried.first_obstacle(ahead, 2.0 * most).is_none();
        self.result.explored = tried.result.explored;
        if is_free {
            self.result.offset = tried.result.offset;
        }
        is_free
    }

    fn may_be_ground(&self, normal: Vec2) -> bool {
        self.plan.has_gravity && normal.dot(self.up) > 0.05
    }

    /// Whether it began the step inside a body that has moved away since, and that it meets again at `offset`.
    fn started_inside(&self, neighbour: &Neighbour, offset: Vec2, normal: Vec2) -> bool {
        let retreat = self.world.body_of(neighbour.collider).map_or(0.0, |body| -body.travel.dot(normal));
        neighbour.priority < BlockPriority::Terrain && retreat > 0.0 && retreat + offset.dot(normal) > ONE_WAY_DEPTH
    }

    /// Where the character touches a part that it has arrived at, unless a neighbour covers that.
    fn touch(&self, arrived: &Surface<'_>, hull: &Hull, separation: Separation) -> Option<Vec2> {
        let manifold = Manifold::new(hull, arrived.visitor_part, arrived.offset, separation)?;
        let open = self.world.exposed(arrived, manifold, self.is_inside)?;
        (open.normal.dot(manifold.normal) >= 0.9).then(|| manifold.deepest().position)
    }

    fn flattest_face(&self, arrived: &Surface<'_>, hull: &Hull, point: Vec2, normal: Vec2) -> Vec2 {
        if !self.may_be_ground(normal) || self.is_ground(normal) {
            return normal;
        }
        let is_here = |&face: &usize| {
            hull.face(face).iter().any(|end| end.distance(point) < SEAM_TOLERANCE)
                && !self.world.is_face_covered(arrived, hull, face, point)
        };
        let faces = (0..hull.normals().len()).filter(is_here).map(|face| hull.normals()[face]);
        faces.fold(normal, |flattest, face| if face.dot(self.up) > flattest.dot(self.up) { face } else { flattest })
    }

    /// Visits each part of a neighbour that a part of the character may meet on its way along `travel`.
    pub fn for_nearby_parts(&self, travel: Vec2, mut visit: impl FnMut(&Neighbour, Surface<'_>, &Hull)) {
        let world = self.world;
        for neighbour in self.neighbours.iter().filter(|neighbour| !self.ignores(neighbour.collider)) {
            let Neighbour { visitor, collider, .. } = *neighbour;
            let swept =
                world.overlap_data[visitor].bounds.moved(self.result.offset).swept(travel).grown(CHARACTER_SKIN);
            if !swept.touches(world.overlap_data[collider].bounds) {
                continue;
            }
            let (own, target) = (world.placed(visitor), world.placed(collider));
            let offset = own.position - target.position + self.result.offset;
            let (target, own) = (target.form.at(Vec2::ZERO), own.form.at(offset));
            target.for_part_pairs(own, travel, 0.0, |(part, hull), (_, visitor_part)| {
                visit(neighbour, Surface { collider, part, visitor, visitor_part, offset }, hull);
            });
        }
    }

    fn ignores(&self, collider: ColliderId) -> bool {
        let body_of = |collider| self.world.summaries[collider].body;
        self.ignored.is_some_and(|ignored| {
            ignored == collider || (body_of(ignored).is_some() && body_of(ignored) == body_of(collider))
        })
    }
}

/// The shorter of the two moves along `axis` after which a visitor misses `hull`, by its skin.
pub(super) fn sidestep(surface: &Surface<'_>, hull: &Hull, axis: Vec2) -> Vec2 {
    let length = |side: Vec2| hull.reach(side) + surface.visitor_part.reach(-side) - side.dot(surface.offset);
    let side = if length(axis) < length(-axis) { axis } else { -axis };
    side * (length(side).max(0.0) + CHARACTER_SKIN)
}

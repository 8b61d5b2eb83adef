//! Turns solid pairs into contact constraints, and remembers the result for the next step.

use glam::Vec2;
use oxel_geometry::{Hull, Manifold, Separation, cast_hull};
use smallvec::SmallVec;

use super::seams::Surface;
use crate::tuning::{CORNER_SLIP, DEFAULT_FRICTION, FAST_TRAVEL, ONE_WAY_DEPTH, RESTING_GAP, SPECULATIVE_DISTANCE};
use crate::{Body, BodyId, ColliderId, ContactDetails, Motion, PairId, World};

/// How the bounces of two surfaces combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BounceRule {
    /// The larger wins, so a bouncy ball bounces on any ground.
    #[default]
    Max,
    /// The smaller wins, as in Fraxel's later versions.
    Min,
    /// The mean of the two.
    Average,
    /// The product of the two.
    Multiply,
}

impl BounceRule {
    fn combine(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Max => a.max(b),
            Self::Min => a.min(b),
            Self::Average => 0.5 * (a + b),
            Self::Multiply => a * b,
        }
    }
}

/// Two convex parts that the solver must keep apart in this step.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub pair: PairId,
    pub parts: [u32; 2],
    pub slots: [u32; 2],
    /// Points from the first side to the second.
    pub normal: Vec2,
    /// Where they touch, in world space.
    pub point: Vec2,
    pub friction: f32,
    pub bounce: f32,
    pub was_held: bool,
    pub points: [ContactPoint; 2],
    pub count: u8,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ContactPoint {
    /// From each side's centre of mass to the point.
    pub arms: [Vec2; 2],
    /// The gap before the step.
    pub separation: f32,
    /// Along the normal and the tangent in the last substep, to start the next step from.
    pub impulses: [f32; 2],
    /// The rest is the solver's result: the speed of approach before the step,
    pub approach: f32,
    /// the impulse along the normal over all of it,
    pub total_impulse: f32,
    /// and the gap after it.
    pub final_separation: f32,
}

impl Contact {
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..usize::from(self.count)]
    }
}

/// What the last step left of a solid pair.
#[derive(Default)]
pub(crate) struct Hold {
    patches: SmallVec<[Patch; 1]>,
    pub details: ContactDetails,
    /// The last step in which the solver held the pair.
    pub step: u64,
}

/// The impulses of one contact.
#[derive(Clone, Copy)]
struct Patch {
    parts: [u32; 2],
    normal: Vec2,
    impulses: [[f32; 2]; 2],
    count: u8,
}

impl Patch {
    /// The impulses to start a contact of `count` points from.
    fn inherited(&self, count: u8) -> [[f32; 2]; 2] {
        if count == self.count {
            return self.impulses;
        }
        let [first, second] = self.impulses;
        [[0, 1].map(|axis| (first[axis] + second[axis]) / f32::from(count)); 2]
    }
}

/// One side of a pair, as contact generation sees it.
struct Side<'a> {
    collider: ColliderId,
    body: Option<&'a Body>,
    center: Vec2,
    travel: Vec2,
    corner_travel: f32,
    friction: f32,
    bounce: f32,
}

impl World {
    /// Collects the contacts of an awake body that this pass has not seen yet, waking what they reach.
    pub(crate) fn gather_contacts(&mut self, id: BodyId, pass: u64, dt: f32) {
        let motion = self.bodies[id].def.motion;
        if motion == Motion::Character {
            return;
        }
        self.for_colliders_of(id, |world, collider| {
            let mut cursor = world.pairs.cursor(collider);
            while let Some((pair_id, other)) = cursor.next(&world.pairs) {
                let pair = &world.pairs[pair_id];
                if pair.is_solid
                    && pair.visited != pass
                    && (motion == Motion::Dynamic || world.body_of(other).is_some_and(Body::is_dynamic))
                {
                    world.pairs[pair_id].visited = pass;
                    world.gather_pair(pair_id, other, dt);
                }
            }
        });
    }

    fn gather_pair(&mut self, pair: PairId, other: ColliderId, dt: f32) {
        let mut contacts = std::mem::take(&mut self.contacts);
        let start = contacts.len();
        self.find_contacts(pair, dt, &mut contacts);
        let was_held = std::mem::take(&mut self.pairs[pair].is_held);
        if contacts.len() > start || was_held {
            self.wake_body_of(other);
            let slots = self.pairs[pair].colliders.map(|id| self.body_of(id).map_or(0, Body::slot));
            contacts[start..].iter_mut().for_each(|contact| contact.slots = slots);
        }
        if let Some(hold) = self.holds.get_mut(pair) {
            hold.patches.clear();
        }
        self.contacts = contacts;
    }

    fn side(&self, collider: ColliderId, dt: f32) -> Side<'_> {
        let (def, body) = (&self.details[collider].def, self.body_of(collider));
        Side {
            collider,
            body,
            center: body.map_or(self.colliders[collider].position, Body::center),
            travel: body.map_or(Vec2::ZERO, |body| body.travel),
            corner_travel: body.map_or(0.0, |body| body.corner_speed() * dt),
            friction: def.friction.unwrap_or(body.map_or(DEFAULT_FRICTION, |body| body.def.friction)),
            bounce: def.restitution.unwrap_or(body.map_or(0.0, |body| body.def.bounce)),
        }
    }

    fn find_contacts(&self, pair: PairId, dt: f32, contacts: &mut Vec<Contact>) {
        let was_held = self.pairs[pair].is_held;
        let [a, b] = self.pairs[pair].colliders.map(|id| self.side(id, dt));
        let (placed_a, placed_b) = (self.placed(a.collider), self.placed(b.collider));
        let (offset, travel) = (placed_b.position - placed_a.position, b.travel - a.travel);
        let corner_travel = a.corner_travel + b.corner_travel;

        let margin = SPECULATIVE_DISTANCE + corner_travel;
        placed_a.for_part_pairs(placed_b, travel, margin, |(index_a, hull_a), (index_b, hull_b)| {
            let Some((manifold, ahead)) = predict_contact(hull_a, hull_b, offset, travel, corner_travel) else {
                return;
            };
            let offset = offset + ahead;
            let surface_a =
                Surface { collider: a.collider, part: index_a, visitor: b.collider, visitor_part: hull_b, offset };
            let surface_b = Surface {
                collider: b.collider,
                part: index_b,
                visitor: a.collider,
                visitor_part: hull_a,
                offset: -offset,
            };
            let is_ahead = ahead != Vec2::ZERO;
            let Some(manifold) = self
                .exposed(&surface_a, manifold, is_ahead)
                .and_then(|manifold| self.exposed(&surface_b, manifold.flipped(-offset), is_ahead))
                .map(|manifold| manifold.flipped(offset))
            else {
                return;
            };

            let (normal, deepest) = (manifold.normal, manifold.deepest());
            let gap_before = |separation: f32| separation - normal.dot(ahead);
            let passes = |platform: &Side, visitor: &Side, normal: Vec2| {
                let is_inside = !was_held && gap_before(deepest.separation) < -ONE_WAY_DEPTH;
                self.lets_through(platform.collider, visitor.body, normal, is_inside)
            };
            if passes(&a, &b, normal) || passes(&b, &a, -normal) {
                return;
            }

            let parts = [index_a as u32, index_b as u32];
            let count = manifold.points().len() as u8;
            let patches = self.holds.get(pair).map_or(&[][..], |hold| &hold.patches);
            let known = patches.iter().find(|patch| patch.parts == parts && patch.normal.dot(normal) > 0.9);
            let impulses = known.map_or([[0.0; 2]; 2], |patch| patch.inherited(count));
            let mut points = [ContactPoint::default(); 2];
            for ((point, found), impulses) in points.iter_mut().zip(manifold.points()).zip(impulses) {
                point.arms = [
                    found.position + (placed_a.position - a.center),
                    found.position - offset + (placed_b.position - b.center),
                ];
                (point.separation, point.impulses) = (gap_before(found.separation), impulses);
            }
            let fraction = if is_ahead { ahead.length() / travel.length() } else { 0.0 };
            contacts.push(Contact {
                pair,
                parts,
                slots: [0; 2],
                normal,
                point: placed_a.position + deepest.position + a.travel * fraction,
                friction: (a.friction * b.friction).sqrt(),
                bounce: self.bounce_rule.combine(a.bounce, b.bounce),
                was_held,
                points,
                count,
            });
        });
    }

    /// Whether `platform` is one-way and does not block a visitor that it would push along `normal`.
    pub(crate) fn lets_through(
        &self,
        platform: ColliderId,
        visitor: Option<&Body>,
        normal: Vec2,
        is_inside: bool,
    ) -> bool {
        let detail = &self.details[platform];
        detail.def.is_one_way && {
            let top = -detail.form.linear().y_axis.normalize_or_zero();
            is_inside || normal.dot(top) < 0.5 || visitor.is_some_and(|body| body.drop.is_some())
        }
    }

    /// Keeps each contact's impulses, and notes which pairs and bodies the solver held.
    pub(crate) fn record_holds(&mut self) {
        let up = self.up();
        for contact in &self.contacts {
            let hold = self.holds.entry(contact.pair).expect("a live pair").or_default();
            let impulses = contact.points.map(|point| point.impulses);
            hold.patches.push(Patch { parts: contact.parts, normal: contact.normal, impulses, count: contact.count });

            let impulse: f32 = contact.points().iter().map(|point| point.total_impulse).sum();
            let gap = contact.points().iter().fold(f32::INFINITY, |gap, point| point.final_separation.min(gap));
            let rests = contact.was_held && gap < RESTING_GAP;
            if impulse <= 0.0 && !rests {
                continue;
            }
            let pair = &mut self.pairs[contact.pair];
            let speed = contact.points().iter().fold(0.0, |speed, point| point.approach.max(speed));
            let earlier = if pair.is_held { hold.details.impulse } else { 0.0 };
            if impulse >= earlier {
                hold.details =
                    ContactDetails { point: contact.point, normal: contact.normal, depth: 0.0, speed, impulse };
            }
            (hold.details.impulse, hold.step, pair.is_held) = (earlier + impulse, self.steps, true);
            for (slot, normal) in contact.slots.into_iter().zip([-contact.normal, contact.normal]) {
                if let Some(index) = slot.checked_sub(1) {
                    let body = &mut self.bodies[self.moved[index as usize]];
                    if body.is_dynamic() {
                        body.rest_against(normal, up);
                        body.is_crushed |= contact.slots.contains(&0) && gap < -0.5 * body.mass.thinnest;
                    }
                }
            }
        }
    }
}

/// The contact that two parts have, or will have within this step, and how far `b` goes before then.
fn predict_contact(a: &Hull, b: &Hull, offset: Vec2, travel: Vec2, corner_travel: f32) -> Option<(Manifold, Vec2)> {
    let mut separation = Separation::between(a, b, offset);
    let (gap, reach) = (separation.distance, travel.length());
    if gap > SPECULATIVE_DISTANCE + reach + corner_travel {
        return None;
    }
    let mut ahead = Vec2::ZERO;
    if gap > 0.0 && reach > FAST_TRAVEL {
        match cast_hull(a, b, offset, travel) {
            Some(hit) => {
                ahead = travel * hit.fraction;
                separation = Separation::between(a, b, offset + ahead);
            }
            // Spin may still close the gap; and a pair that slides without closing it is resting.
            None if gap < corner_travel || (gap < RESTING_GAP && separation.normal.dot(travel) > -gap) => {}
            None => return None,
        }
    }
    let manifold = Manifold::new(a, b, offset + ahead, separation)?;
    let slips = manifold.corner_overlap < CORNER_SLIP
        && Separation::between(a, b, offset + travel).distance > -2.0 * CORNER_SLIP;
    (!slips).then_some((manifold, ahead))
}

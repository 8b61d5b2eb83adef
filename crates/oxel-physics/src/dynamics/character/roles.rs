//! Decides, for each contact of a character, who gives way.

use glam::Vec2;
use oxel_geometry::TOUCH_TOLERANCE;

use super::contact_role::{CharacterContact, ContactRole};
use super::move_plan::{MovePlan, sideways};
use super::push_chain::transmits_push;
use crate::dynamics::contact::{Contact, ManifoldSource};
use crate::tuning::{CHARACTER_SKIN, LEAST_INTRUSION};
use crate::{ColliderId, World};

impl World {
    /// Fits the contacts of characters to their roles.
    #[inline(never)]
    pub(in crate::dynamics) fn assign_roles(&mut self) {
        if self.character_scratch.plans.is_empty() {
            return;
        }
        self.index_plans();
        self.find_push_chains();
        self.character_scratch.character_contacts.clear();
        let mut contacts = std::mem::take(&mut self.contacts);
        for plan in &mut self.character_scratch.plans {
            plan.is_in_push_chain = self.character_scratch.push_directions[plan.slot as usize] != Vec2::ZERO;
        }
        for (index, contact) in (0..).zip(&mut contacts) {
            let views = [0, 1].map(|side| {
                let plan_index = self.character_scratch.index_of(contact.slots[side])?;
                let role = self.role_of(contact, side, &self.character_scratch.plans[plan_index]);
                Some(CharacterContact { contact: index, plan_index: plan_index as u32, side: side as u8, role })
            });
            match views {
                [None, None] => continue,
                [Some(a), Some(b)] if [a.role, b.role] == [ContactRole::Body; 2] => {
                    contact.friction = 0.0;
                    contact.bounce = 0.0;
                }
                [Some(one), None] | [None, Some(one)] if one.role == ContactRole::Body => {
                    self.adjust_dynamic_contact(contact, one)
                }
                _ => views.into_iter().flatten().for_each(|view| self.adjust_surface_contact(contact, view)),
            }
            views.into_iter().flatten().for_each(|view| self.character_scratch.character_contacts.push(view));
        }
        self.contacts = contacts;
        self.resolve_crowds();
    }

    fn index_plans(&mut self) {
        let scratch = &mut self.character_scratch;
        scratch.indices.clear();
        scratch.indices.resize(self.awake.len() + 1, None);
        for (index, plan) in (0..).zip(&scratch.plans) {
            scratch.indices[plan.slot as usize] = Some(index);
        }
        for id in self.active_joints.iter().flat_map(|&joint| self.joints[joint].bodies).flatten() {
            if let Some(index) = scratch.index_of(self.bodies[id].slot()) {
                scratch.plans[index].is_jointed = true;
            }
        }
    }

    #[inline]
    fn role_of(&self, contact: &Contact, side: usize, plan: &MovePlan) -> ContactRole {
        let collider = self.pairs[contact.pair].colliders[1 - side];
        let (other, normal) = (&self.gather_scratch.sides[collider], contact.normal_from(1 - side));
        let is_stood_on = plan.anchor.is_some_and(|anchor| anchor.body == self.summaries[collider].body);
        let is_terrain = is_stood_on || (!other.is_movable && other.travel == Vec2::ZERO && other.turn == 0.0);
        let (body, part) = (|| &self.bodies[plan.body], contact.parts[1 - side] as usize);
        if plan.has_gravity && normal.dot(plan.up) >= body().ground_cosine {
            if is_terrain { ContactRole::Terrain } else { ContactRole::Platform }
        } else if plan.is_walking
            && self.is_low(plan, collider, part)
            && (is_terrain || self.is_stepped_onto(plan, collider, part, normal))
        {
            ContactRole::Step
        } else if is_terrain {
            ContactRole::Terrain
        } else if other.is_movable {
            ContactRole::Body
        } else {
            ContactRole::Pusher
        }
    }

    /// Whether the top of a part is within a character's step height.
    fn is_low(&self, plan: &MovePlan, collider: ColliderId, part: usize) -> bool {
        let placed = self.placed(collider);
        let height_over = |feet: Vec2| (placed.position - feet).dot(plan.up) + placed.form.parts()[part].reach(plan.up);
        let highest = self.bodies[plan.body].def.step_height + 0.5 * CHARACTER_SKIN;
        plan.anchor.is_some_and(|anchor| height_over(anchor.point + self.carry(anchor)) <= highest)
    }

    /// Whether a character heads into a part of a body that has a flat top. It pushes any other.
    fn is_stepped_onto(&self, plan: &MovePlan, collider: ColliderId, part: usize, normal: Vec2) -> bool {
        let is_flat = |face: &Vec2| face.dot(plan.up) >= self.bodies[plan.body].ground_cosine;
        sideways(plan.own_travel, plan.up).dot(normal) < 0.0
            && self.details[collider].form.parts()[part].normals().iter().any(is_flat)
    }

    /// Makes a contact move only the character, and keeps the character's skin clear of the surface.
    fn adjust_surface_contact(&mut self, contact: &mut Contact, view: CharacterContact) {
        let (side, plan) = (usize::from(view.side), &mut self.character_scratch.plans[view.plan_index as usize]);
        if view.role == ContactRole::Body {
            // It is the ground of the other side.
            return;
        }
        if view.role == ContactRole::Step {
            plan.steps.push(self.pairs[contact.pair].colliders[1 - side]);
            contact.yields[side] = false;
        }
        // A jointed character that stands still needs friction, or whatever hangs on it would drag it about.
        let has_friction = plan.is_jointed && plan.is_walking && sideways(plan.own_travel, plan.up) == Vec2::ZERO;
        let is_underfoot = contact.normal_from(1 - side).dot(plan.up) >= self.bodies[plan.body].ground_cosine;
        contact.friction = f32::from(has_friction && is_underfoot);
        contact.bounce = 0.0;
        contact.yields[1 - side] = false;
        let is_walked = matches!(view.role, ContactRole::Terrain | ContactRole::Step);
        for point in &mut contact.points {
            point.separation = (point.separation - CHARACTER_SKIN).max(point.separation.min(0.0));
            if is_walked {
                point.separation = point.separation.max(0.0);
                point.intrusion = 0.0;
            }
        }
        if is_walked || contact.source != ManifoldSource::Intrusion {
            contact.source = ManifoldSource::Transient;
        }
    }

    /// Decides whether a contact with a dynamic body can move the character. A character pushes what it walks into with
    /// its own mass, and acts as a wall to what comes at it.
    fn adjust_dynamic_contact(&mut self, contact: &mut Contact, view: CharacterContact) {
        let side = usize::from(view.side);
        let (ahead, push_directions) = (
            contact.normal_from(side),
            contact.slots.map(|slot| self.character_scratch.push_directions[slot as usize]),
        );
        let other_mass =
            self.body_of(self.pairs[contact.pair].colliders[1 - side]).map_or(0.0, |body| body.mass.amount);
        let oncoming = -self.travel_at(contact, 1 - side).dot(ahead);
        let plan = &mut self.character_scratch.plans[view.plan_index as usize];
        // What lies on its head rides the same lift.
        let is_on_head = plan.has_gravity && plan.feedback.support_tracker.is_ground(ahead);
        let carried_along = if is_on_head { plan.carry } else { Vec2::ZERO };
        let heading = (plan.travel + plan.yielded - carried_along).dot(ahead);
        // A body that was placed inside the character is pushed out. If that body is stuck, the character moves
        // instead.
        let is_stuck_in = || {
            let before = self.characters[plan.body].squeeze;
            !is_on_head && before > 0.0 && -contact.gap() > LEAST_INTRUSION.max(before - CHARACTER_SKIN)
        };
        contact.yields[side] = if transmits_push(push_directions[1 - side], -ahead) {
            true
        } else if transmits_push(push_directions[side], ahead) {
            false
        } else if is_stuck_in() {
            true
        } else if heading <= TOUCH_TOLERANCE {
            false
        } else if plan.mass * heading > other_mass * oncoming {
            true
        } else {
            if heading + oncoming > contact.gap() {
                plan.yielded -= ahead * heading;
                plan.feedback.stop_at(-ahead);
            }
            false
        };
        if contact.yields[side] {
            contact.friction = 0.0;
        }
    }
}

//! Decides, for each contact of a character, who gives way.

use glam::Vec2;
use oxel_geometry::TOUCH_TOLERANCE;

use super::contact_role::{Meeting, Role};
use super::move_plan::{Stride, sideways};
use super::push_chain::passes_on;
use crate::dynamics::contact::{Contact, Source};
use crate::tuning::{CHARACTER_SKIN, LEAST_INTRUSION};
use crate::{ColliderId, World};

impl World {
    /// Fits the contacts of characters to their roles.
    #[inline(never)]
    pub(in crate::dynamics) fn assign_roles(&mut self) {
        if self.strides.all.is_empty() {
            return;
        }
        self.index_strides();
        self.find_drives();
        self.strides.meetings.clear();
        let (up, mut contacts) = (self.up(), std::mem::take(&mut self.contacts));
        for stride in &mut self.strides.all {
            stride.is_driven = self.strides.drives[stride.slot as usize] != Vec2::ZERO;
        }
        for (index, contact) in (0..).zip(&mut contacts) {
            let meetings = [0, 1].map(|side| {
                let stride = self.strides.index_of(contact.slots[side])?;
                let role = self.role_of(contact, side, &self.strides.all[stride], up);
                Some(Meeting { contact: index, stride: stride as u32, side: side as u8, role })
            });
            match meetings {
                [None, None] => continue,
                [Some(a), Some(b)] if [a.role, b.role] == [Role::Body; 2] => {
                    contact.friction = 0.0;
                    contact.bounce = 0.0;
                }
                [Some(one), None] | [None, Some(one)] if one.role == Role::Body => self.meet_dynamic(contact, one, up),
                _ => meetings.into_iter().flatten().for_each(|meeting| self.meet_surface(contact, meeting, up)),
            }
            meetings.into_iter().flatten().for_each(|meeting| self.strides.meetings.push(meeting));
        }
        self.contacts = contacts;
        self.make_way(up);
    }

    fn index_strides(&mut self) {
        let strides = &mut self.strides;
        strides.indices.clear();
        strides.indices.resize(self.awake.len() + 1, None);
        for (index, stride) in (0..).zip(&strides.all) {
            strides.indices[stride.slot as usize] = Some(index);
        }
        for id in self.active_joints.iter().flat_map(|&joint| self.joints[joint].bodies).flatten() {
            if let Some(index) = strides.index_of(self.bodies[id].slot()) {
                strides.all[index].is_jointed = true;
            }
        }
    }

    #[inline]
    fn role_of(&self, contact: &Contact, side: usize, stride: &Stride, up: Vec2) -> Role {
        let collider = self.pairs[contact.pair].colliders[1 - side];
        let (other, normal) = (&self.gathering.sides[collider], contact.normal_from(1 - side));
        let is_stood_on = stride.footing.is_some_and(|footing| footing.body == self.roles[collider].body);
        let is_terrain = is_stood_on || (!other.is_movable && other.travel == Vec2::ZERO && other.turn == 0.0);
        let (body, part) = (|| &self.bodies[stride.body], contact.parts[1 - side] as usize);
        if stride.has_weight && normal.dot(up) >= body().ground_cosine {
            if is_terrain { Role::Terrain } else { Role::Platform }
        } else if stride.is_walking
            && self.is_low(stride, collider, part, up)
            && (is_terrain || self.is_stepped_onto(stride, collider, part, normal, up))
        {
            Role::Step
        } else if is_terrain {
            Role::Terrain
        } else if other.is_movable {
            Role::Body
        } else {
            Role::Pusher
        }
    }

    /// Whether the top of a part is within a character's step height.
    fn is_low(&self, stride: &Stride, collider: ColliderId, part: usize, up: Vec2) -> bool {
        let placed = self.placed(collider);
        let height_over = |feet: Vec2| (placed.position - feet).dot(up) + placed.form.parts()[part].reach(up);
        let highest = self.bodies[stride.body].def.step_height + 0.5 * CHARACTER_SKIN;
        stride.footing.is_some_and(|footing| height_over(footing.point + self.carry(footing)) <= highest)
    }

    /// Whether a character heads into a part of a body that has a flat top. It pushes any other.
    fn is_stepped_onto(&self, stride: &Stride, collider: ColliderId, part: usize, normal: Vec2, up: Vec2) -> bool {
        let is_flat = |face: &Vec2| face.dot(up) >= self.bodies[stride.body].ground_cosine;
        sideways(stride.intent, up).dot(normal) < 0.0
            && self.details[collider].form.parts()[part].normals().iter().any(is_flat)
    }

    /// The character alone gives way, and keeps its skin.
    fn meet_surface(&mut self, contact: &mut Contact, meeting: Meeting, up: Vec2) {
        let (side, stride) = (usize::from(meeting.side), &mut self.strides.all[meeting.stride as usize]);
        if meeting.role == Role::Body {
            // It is the ground of the other side.
            return;
        }
        if meeting.role == Role::Step {
            stride.steps.push(self.pairs[contact.pair].colliders[1 - side]);
            contact.yields[side] = false;
        }
        // Without a grip, whatever hangs on it would drag it about.
        let grips = stride.is_jointed && stride.is_walking && sideways(stride.intent, up) == Vec2::ZERO;
        let is_underfoot = contact.normal_from(1 - side).dot(up) >= self.bodies[stride.body].ground_cosine;
        contact.friction = f32::from(grips && is_underfoot);
        contact.bounce = 0.0;
        contact.yields[1 - side] = false;
        let is_walked = matches!(meeting.role, Role::Terrain | Role::Step);
        for point in &mut contact.points {
            point.separation = (point.separation - CHARACTER_SKIN).max(point.separation.min(0.0));
            if is_walked {
                point.separation = point.separation.max(0.0);
                point.intrusion = 0.0;
            }
        }
        if is_walked || contact.source != Source::Intrusion {
            contact.source = Source::Passing;
        }
    }

    /// A character pushes what it heads into by its mass, and is a wall to what comes at it.
    fn meet_dynamic(&mut self, contact: &mut Contact, meeting: Meeting, up: Vec2) {
        let side = usize::from(meeting.side);
        let (ahead, drives) = (contact.normal_from(side), contact.slots.map(|slot| self.strides.drives[slot as usize]));
        let other_mass =
            self.body_of(self.pairs[contact.pair].colliders[1 - side]).map_or(0.0, |body| body.mass.amount);
        let oncoming = -self.travel_at(contact, 1 - side).dot(ahead);
        let stride = &mut self.strides.all[meeting.stride as usize];
        // What lies on its head rides the same lift.
        let is_on_head = stride.has_weight && stride.felt.bearing.is_ground(ahead, up);
        let carried_along = if is_on_head { stride.carry } else { Vec2::ZERO };
        let heading = (stride.plan + stride.braced - carried_along).dot(ahead);
        // What is put into it is pushed out, unless that has nowhere to go.
        let is_stuck_in = || {
            let before = self.characters[stride.body].squeeze;
            !is_on_head && before > 0.0 && -contact.gap() > LEAST_INTRUSION.max(before - CHARACTER_SKIN)
        };
        contact.yields[side] = if passes_on(drives[1 - side], -ahead) {
            true
        } else if passes_on(drives[side], ahead) {
            false
        } else if is_stuck_in() {
            true
        } else if heading <= TOUCH_TOLERANCE {
            false
        } else if stride.mass * heading > other_mass * oncoming {
            true
        } else {
            if heading + oncoming > contact.gap() {
                stride.braced -= ahead * heading;
                stride.felt.stop_at(-ahead, up);
            }
            false
        };
        if contact.yields[side] {
            contact.friction = 0.0;
        }
    }
}

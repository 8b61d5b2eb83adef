//! What the world keeps for its characters.

use glam::Vec2;

use super::contact_role::CharacterContact;
use super::crowd_constraint::{CrowdConstraint, CrowdMember};
use super::ground_anchor::GroundAnchor;
use super::move_plan::MovePlan;
use super::obstacle::Neighbour;

/// What a character keeps from step to step.
#[derive(Clone, Copy, Default)]
pub(crate) struct CharacterState {
    pub(super) anchor: Option<GroundAnchor>,
    pub(super) is_crushed: bool,
    /// How deep it was in another movable body at the start of the last step.
    pub(super) squeeze: f32,
    /// How fast its ground took it up in the last step, or down.
    pub(super) climb: f32,
}

/// The characters of a step. The storage is kept for the next.
#[derive(Default)]
pub(crate) struct CharacterScratch {
    /// A character that stands on another comes after it.
    pub(super) plans: Vec<MovePlan>,
    /// By solver slot: the index of the character's plan in `plans`.
    pub(super) indices: Vec<Option<u32>>,
    /// By solver slot: the way that a kinematic body is pushing it, directly or through others.
    pub(super) push_directions: Vec<Vec2>,
    pub(super) character_contacts: Vec<CharacterContact>,
    pub(super) constraints: Vec<CrowdConstraint>,
    pub(super) members: Vec<CrowdMember>,
    pub(super) neighbours: Vec<Neighbour>,
    pub(super) crushes: Vec<Crush>,
}

/// A character has begun to be crushed.
#[derive(Clone, Copy, Debug)]
pub struct Crush {
    /// The key of the character's body.
    pub body: u64,
    /// The key of the collider that presses into it.
    pub by: u64,
}

impl CharacterScratch {
    pub fn clear(&mut self) {
        self.plans.clear();
    }

    pub(super) fn index_of(&self, slot: u32) -> Option<usize> {
        self.indices[slot as usize].map(|index| index as usize)
    }
}

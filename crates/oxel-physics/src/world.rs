//! The state that collision and dynamics share. Each of their modules adds its own methods.

use glam::Vec2;
use slotmap::{SecondaryMap, SlotMap};

use crate::collision::collider::{Collider, ColliderDetail};
use crate::collision::grid::Grid;
use crate::collision::pairs::Pairs;
use crate::dynamics::contacts::{Contact, Hold};
use crate::dynamics::joint::Joint;
use crate::dynamics::sleep::Islands;
use crate::dynamics::solver::Solver;
use crate::{Body, BodyId, BounceRule, ColliderId, JointId, PairId, Touch};

/// Colliders, bodies and joints, and all that is remembered about them between frames.
///
/// Methods panic when given the id of something that was removed, unless they say otherwise.
#[derive(Default)]
pub struct World {
    pub(crate) colliders: SlotMap<ColliderId, Collider>,
    pub(crate) details: SecondaryMap<ColliderId, ColliderDetail>,
    pub(crate) grid: Grid<ColliderId>,
    pub(crate) pairs: Pairs,
    /// Colliders whose broadphase box changed, and so may have new neighbours.
    pub(crate) unpaired: Vec<ColliderId>,
    /// Colliders whose pairs need a new overlap test.
    pub(crate) changed: Vec<ColliderId>,
    /// Colliders that want their lasting contacts listed each frame.
    pub(crate) stay_reporters: Vec<ColliderId>,
    pub(crate) due: Vec<PairId>,
    pub(crate) began: Vec<(f32, [u64; 2], PairId)>,
    pub(crate) ended: Vec<Touch>,
    /// Counts up, to order colliders by age and to mark what a pass has visited.
    pub(crate) clock: u64,

    pub(crate) bodies: SlotMap<BodyId, Body>,
    pub(crate) joints: SlotMap<JointId, Joint>,
    pub(crate) awake: Vec<BodyId>,
    pub(crate) moved: Vec<BodyId>,
    pub(crate) holds: SecondaryMap<PairId, Hold>,
    pub(crate) contacts: Vec<Contact>,
    pub(crate) active_joints: Vec<JointId>,
    pub(crate) solver: Solver,
    pub(crate) islands: Islands,
    pub(crate) gravity: Vec2,
    pub(crate) steps: u64,
    pub(crate) escaped: Option<u64>,

    /// How the bounces of two surfaces combine.
    pub bounce_rule: BounceRule,
}

impl World {
    /// An empty world, with `gravity` in px/s².
    pub fn new(gravity: Vec2) -> Self {
        Self { gravity, ..Self::default() }
    }

    /// In px/s².
    pub fn gravity(&self) -> Vec2 {
        self.gravity
    }

    /// Changes gravity, and wakes every body to feel it.
    pub fn set_gravity(&mut self, gravity: Vec2) {
        if gravity != self.gravity {
            self.gravity = gravity;
            for id in self.bodies.keys().collect::<Vec<_>>() {
                self.wake(id);
            }
        }
    }

    /// How many colliders, bodies, joints and candidate pairs there are, to check for leaks.
    pub fn object_count(&self) -> usize {
        self.colliders.len() + self.bodies.len() + self.joints.len() + self.pairs.len()
    }

    /// The direction against gravity; the top of the screen when there is none.
    pub(crate) fn up(&self) -> Vec2 {
        let (up, strength) = oxel_geometry::direction_and_length(-self.gravity);
        if strength > 0.0 { up } else { Vec2::NEG_Y }
    }

    pub(crate) fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }
}

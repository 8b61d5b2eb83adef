//! The state that collision and dynamics share. The modules that work on it add their own methods to [`World`].

use glam::Vec2;
use oxel_geometry::Aabb;
use rustc_hash::FxHashMap;
use slotmap::{SecondaryMap, SlotMap};

use crate::collision::cached_separation::CachedSeparation;
use crate::collision::collider::{Collider, ColliderDetail, ColliderSummary, OverlapData};
use crate::collision::filter::GroupBits;
use crate::collision::grid::Grid;
use crate::collision::pairs::Pairs;
use crate::collision::search_job::SearchJob;
use crate::collision::terrain_log::TerrainLog;
use crate::dynamics::body::Attachment;
use crate::dynamics::character::{CharacterScratch, CharacterState};
use crate::dynamics::contact::Contact;
use crate::dynamics::contact_cache::ContactCache;
use crate::dynamics::gather_scratch::GatherScratch;
use crate::dynamics::islands::Islands;
use crate::dynamics::joint::Joint;
use crate::dynamics::solver::Solver;
use crate::dynamics::support::SupportTracker;
use crate::jobs::Threads;
use crate::table::{IdPool, Table};
use crate::{Body, BodyId, BounceRule, ColliderId, JointId, PairId, Touch};

/// Colliders, bodies and joints, and all that is remembered about them between frames.
///
/// The id of something that was removed must not be used, unless a method says otherwise.
#[derive(Default)]
pub struct World {
    pub(crate) collider_ids: IdPool<ColliderId>,
    pub(crate) colliders: Table<ColliderId, Collider>,
    pub(crate) overlap_data: Table<ColliderId, OverlapData>,
    pub(crate) summaries: Table<ColliderId, ColliderSummary>,
    pub(crate) details: Table<ColliderId, ColliderDetail>,
    pub(crate) group_bits: GroupBits,
    pub(crate) grid: Grid,
    pub(crate) pairs: Pairs,
    pub(crate) cached_separations: Table<PairId, CachedSeparation>,
    pub(crate) terrain: TerrainLog,

    // An id in one of these lists may have been removed since, or come to name another collider. Neither does harm.
    /// Colliders whose broadphase box changed, and so may have new neighbours.
    pub(crate) unpaired: Vec<ColliderId>,
    /// Colliders whose pairs need a new overlap test.
    pub(crate) changed: Vec<ColliderId>,
    /// Swept colliders that have moved since the last detection.
    pub(crate) sweepers: Vec<ColliderId>,
    /// Colliders that want their lasting contacts listed each frame.
    pub(crate) stay_reporters: Vec<ColliderId>,
    pub(crate) is_stay_reporter: Table<ColliderId, bool>,
    /// Each collider's place in `unpaired`.
    pub(crate) search_turns: Table<ColliderId, u32>,
    pub(crate) search_jobs: Vec<SearchJob>,
    /// Plain colliders that have just left their broadphase boxes, each with a new one.
    pub(crate) strays: Vec<(ColliderId, Aabb)>,
    /// How many neighbours all searches for pairs have returned.
    pub(crate) candidates_visited: u64,

    pub(crate) threads: Threads,
    pub(crate) scan_jobs: Vec<Vec<PairId>>,
    pub(crate) pairs_to_test: Vec<PairId>,
    pub(crate) began: Vec<(f32, [u64; 2], PairId)>,
    /// For each pair that a sweep of the last pass has found: how far its second collider went on against its first.
    pub(crate) overshoots: FxHashMap<PairId, Vec2>,
    pub(crate) ended: Vec<Touch>,
    /// A counter that orders colliders by age and marks what a pass has visited.
    pub(crate) stamp: u64,

    pub(crate) bodies: SlotMap<BodyId, Body>,
    pub(crate) characters: SecondaryMap<BodyId, CharacterState>,
    pub(crate) character_scratch: CharacterScratch,
    pub(crate) attachments: Table<ColliderId, Attachment>,
    pub(crate) joints: SlotMap<JointId, Joint>,
    pub(crate) awake: Vec<BodyId>,
    pub(crate) moved: Vec<BodyId>,
    /// The bodies of `moved` that must wait until the others have been moved.
    pub(crate) deferred: Vec<BodyId>,
    /// Each solid pair has one.
    pub(crate) contact_caches: Table<PairId, ContactCache>,
    pub(crate) gather_scratch: GatherScratch,
    /// By solver slot.
    pub(crate) support_trackers: Vec<SupportTracker>,
    pub(crate) contacts: Vec<Contact>,
    pub(crate) active_joints: Vec<JointId>,
    /// The key and the bodies of each joint that broke in the last step.
    pub(crate) broken: Vec<(u64, [Option<BodyId>; 2])>,
    pub(crate) solver: Solver,
    pub(crate) islands: Islands,
    pub(crate) gravity: Vec2,
    pub(crate) steps: u64,
    pub(crate) escaped: Option<u64>,
    pub(crate) too_fast: Option<u64>,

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
                self.bodies[id].feel_gravity(gravity);
                self.wake(id);
            }
        }
    }

    /// How many colliders, bodies, joints and candidate pairs there are, to check for leaks.
    pub fn object_count(&self) -> usize {
        self.collider_ids.in_use() + self.bodies.len() + self.joints.len() + self.pairs.len()
    }

    /// How much work the broadphase has done since the world was made, for tests of how that grows.
    ///
    /// It counts the candidates that searches for pairs visited, and the steps taken to add and remove boxes.
    /// The count is the same on every run and every machine.
    pub fn work_count(&self) -> u64 {
        self.candidates_visited + self.grid.blocks_walked()
    }

    pub(crate) fn next_stamp(&mut self) -> u64 {
        self.stamp += 1;
        self.stamp
    }
}

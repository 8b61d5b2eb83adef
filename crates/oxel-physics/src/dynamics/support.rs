//! Which surfaces hold a body, and from which side.

use std::hint::select_unpredictable;

use glam::Vec2;

const GROUND: usize = 0;
const WALL: usize = 1;
const CEILING: usize = 2;

/// The normals of the surfaces that held a body in its last step. They point at the body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Support([Vec2; 3]);

impl Support {
    /// Beneath it, within its slope limit.
    pub fn ground(self) -> Option<Vec2> {
        self.side(GROUND)
    }

    /// Beside it.
    pub fn wall(self) -> Option<Vec2> {
        self.side(WALL)
    }

    /// Above it.
    pub fn ceiling(self) -> Option<Vec2> {
        self.side(CEILING)
    }

    pub(crate) fn set_ground(&mut self, normal: Option<Vec2>) {
        self.0[GROUND] = normal.unwrap_or_default();
    }

    fn side(self, side: usize) -> Option<Vec2> {
        Some(self.0[side]).filter(|&normal| normal != Vec2::ZERO)
    }
}

/// Collects one body's [`Support`] from a step's contacts. It is kept apart from the body so that all fit in cache.
#[derive(Clone, Copy, Default)]
pub(crate) struct SupportTracker {
    pub support: Support,
    /// Of each normal in `support`: its cosine with up.
    flatness: [f32; 3],
    up: Vec2,
    ground_cosine: f32,
    /// It touches a surface that runs, and so must not sleep, however slowly that takes it along.
    pub is_on_belt: bool,
    /// Its deepest overlap with something that cannot give way, as a gap.
    pub tightest_gap: f32,
}

impl SupportTracker {
    #[inline]
    pub fn new(up: Vec2, ground_cosine: f32) -> Self {
        Self { flatness: [f32::NEG_INFINITY; 3], up, ground_cosine, ..Self::default() }
    }

    pub fn is_ground(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.ground_cosine
    }

    /// Notes that a surface with this outward normal holds the body. Of several on one side, the flattest counts.
    #[inline]
    pub fn rest_against(&mut self, normal: Vec2) {
        let flatness = normal.dot(self.up);
        let side = usize::from(flatness < self.ground_cosine) + usize::from(flatness <= -self.ground_cosine);
        self.support.0[side] = select_unpredictable(flatness > self.flatness[side], normal, self.support.0[side]);
        self.flatness[side] = self.flatness[side].max(flatness);
    }
}

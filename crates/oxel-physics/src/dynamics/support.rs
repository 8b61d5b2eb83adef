//! Which surfaces hold a body, and from which side.

use glam::{Vec2, Vec4};

const GROUND: usize = 0;
const WALL: usize = 1;
const CEILING: usize = 2;

/// Adding one of these rules out the lanes of the other sides.
const ONLY_SIDE: [Vec4; 3] = {
    const NO: f32 = f32::NEG_INFINITY;
    [Vec4::new(0.0, NO, NO, NO), Vec4::new(NO, 0.0, NO, NO), Vec4::new(NO, NO, 0.0, NO)]
};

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
    /// The x and the y of the flattest normal so far, and its cosine with up. Each side has a lane.
    normals: [Vec4; 2],
    flatness: Vec4,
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
        Self { flatness: Vec4::NEG_INFINITY, up, ground_cosine, ..Self::default() }
    }

    pub fn is_ground(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.ground_cosine
    }

    /// Notes that a surface with this outward normal holds the body. Of several on one side, the flattest counts.
    #[inline]
    pub fn rest_against(&mut self, normal: Vec2) {
        let flatness = normal.dot(self.up);
        let side = usize::from(flatness < self.ground_cosine) + usize::from(flatness <= -self.ground_cosine);
        let is_flatter = (Vec4::splat(flatness) + ONLY_SIDE[side]).cmpgt(self.flatness);
        self.flatness = Vec4::select(is_flatter, Vec4::splat(flatness), self.flatness);
        self.normals = [0, 1].map(|axis| Vec4::select(is_flatter, Vec4::splat(normal[axis]), self.normals[axis]));
    }

    #[inline]
    pub fn support(&self) -> Support {
        Support([GROUND, WALL, CEILING].map(|side| Vec2::new(self.normals[0][side], self.normals[1][side])))
    }
}

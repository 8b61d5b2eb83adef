//! Tells whether a box can be seen in some part of the screen.

use glam::{Affine2, Mat2, Vec2};
use oxel_geometry::Aabb;

use crate::tree::node::{Bounds, TreeNode};
use crate::tree::pose::{Moment, Pose};

/// Snapping and smoothing may move what is drawn by a pixel or two.
const MARGIN: f32 = 4.0;

/// Rounding may move the edge of a large box by this share of its size.
const SLACK: f32 = 1.0001;

/// A part of the screen, as seen from the children of one node.
pub(super) struct ScreenArea {
    /// From their space to pixels from the middle of that part.
    to_screen: Affine2,
    /// How far one of their pixels along each axis reaches on screen.
    stretch: Mat2,
    half_size: Vec2,
}

impl ScreenArea {
    pub fn new(Affine2 { matrix2, translation }: Affine2, area: Aabb) -> Self {
        Self {
            to_screen: Affine2 { matrix2, translation: translation - area.center() },
            stretch: matrix2.abs() * SLACK,
            half_size: 0.5 * area.size() + MARGIN,
        }
    }

    #[inline]
    pub fn holds(&self, point: Vec2) -> bool {
        self.to_screen.transform_point2(point).abs().cmple(self.half_size).all()
    }

    /// A box that is not finite is never missed.
    #[inline]
    pub fn misses(&self, bounds: Aabb) -> bool {
        let reach = self.stretch * (0.5 * bounds.size());
        self.to_screen.transform_point2(bounds.center()).abs().cmpgt(self.half_size + reach).any()
    }

    /// Whether a node is known to cover nothing here, with all below it.
    #[inline]
    pub fn misses_node(&self, node: &TreeNode, moment: Moment) -> bool {
        match node.bounds {
            Bounds::Nothing => true,
            Bounds::Within(bounds) => self.misses(placed(bounds, node.pose_at(moment))),
            Bounds::Unknown | Bounds::Anywhere => false,
        }
    }
}

/// A box in the parent's space that holds one in a node's own.
#[inline]
pub(super) fn placed(bounds: Aabb, pose: Pose) -> Aabb {
    let (a, b) = (bounds.min * pose.scale, bounds.max * pose.scale);
    if pose.rotation == 0.0 {
        return Aabb { min: a.min(b), max: a.max(b) }.moved(pose.position);
    }
    // This holds it at any angle, and needs no sine.
    Aabb::at(pose.position).grown(a.abs().max(b.abs()).element_sum())
}

/// The part of an area that a clip, given by two corners in a node's own pixels, may leave.
pub(super) fn clipped(area: Aabb, [min, max]: [Vec2; 2], transform: Affine2) -> Aabb {
    let (center, reach) =
        (transform.transform_point2(min.midpoint(max)), transform.matrix2.abs() * (0.5 * (max - min)));
    let min = (center - reach).max(area.min).min(area.max);
    Aabb { min, max: (center + reach).min(area.max).max(min) }
}

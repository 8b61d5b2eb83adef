//! Merges a layer's boxes into few colliders.

use glam::Vec2;
use oxel_geometry::Aabb;
use rustc_hash::FxHashMap;

use crate::collider::{Collider, ColliderShape, CollisionSettings};

// Indices into a `Vec2`.
const X_AXIS: usize = 0;
const Y_AXIS: usize = 1;

/// Gathers a layer's colliders. Boxes that share a whole edge and have the same settings become
/// one: first along rows, and then downwards.
#[derive(Default)]
pub struct ColliderMerger {
    rows: MergedBoxes,
    other_shapes: Vec<Collider>,
}

/// Boxes that are merged along one axis.
#[derive(Default)]
struct MergedBoxes {
    boxes: Vec<(Aabb, CollisionSettings)>,
    /// The index of each box, by the edge where the next could join it: the right one, or the bottom one.
    by_far_edge: FxHashMap<Edge, usize>,
}

/// An edge of a box, across the axis of merging. Its coordinates are the bits of `f32`s, which can be hashed.
#[derive(PartialEq, Eq, Hash)]
struct Edge {
    settings: CollisionSettings,
    /// Where it lies on the axis of merging.
    position: u32,
    /// Where it starts and ends on the other axis.
    span: [u32; 2],
}

impl ColliderMerger {
    /// Adds a collider, and says whether it became part of an earlier one. Those of cells must come row by row from
    /// the top left.
    pub fn add(&mut self, collider: Collider) -> bool {
        if let ColliderShape::Box(bounds) = collider.shape {
            return self.rows.add(bounds, &collider.settings, X_AXIS);
        }
        self.other_shapes.push(collider);
        false
    }

    /// The boxes, and then the other shapes.
    pub fn finish(self) -> Vec<Collider> {
        // One-way rows are not merged downwards, as each row of a stack needs its own top to stand on.
        let (one_way_rows, rows): (Vec<_>, Vec<_>) =
            self.rows.boxes.into_iter().partition(|(_, settings)| settings.is_one_way);
        let mut blocks = MergedBoxes::default();
        for (bounds, settings) in rows {
            blocks.add(bounds, &settings, Y_AXIS);
        }
        let to_collider = |(bounds, settings)| Collider { shape: ColliderShape::Box(bounds), settings };
        blocks.boxes.into_iter().chain(one_way_rows).map(to_collider).chain(self.other_shapes).collect()
    }
}

impl MergedBoxes {
    /// Adds a box, and says whether it was merged into one that ends on `axis` where this one starts.
    fn add(&mut self, bounds: Aabb, settings: &CollisionSettings, axis: usize) -> bool {
        // Adding zero turns -0 into 0, so that both have the same bits.
        let bits = |coordinate: f32| (coordinate + 0.0).to_bits();
        let span = [bits(bounds.min[1 - axis]), bits(bounds.max[1 - axis])];
        let edge_at = |corner: Vec2| Edge { settings: settings.clone(), position: bits(corner[axis]), span };
        let neighbour = self.by_far_edge.remove(&edge_at(bounds.min));
        self.by_far_edge.insert(edge_at(bounds.max), neighbour.unwrap_or(self.boxes.len()));
        match neighbour {
            Some(index) => self.boxes[index].0.max = bounds.max,
            None => self.boxes.push((bounds, settings.clone())),
        }
        neighbour.is_some()
    }
}

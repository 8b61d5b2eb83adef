//! Which node collides for which part of a map, found by place at a cost that does not grow with the map.

use glam::{IVec2, Vec2};
use oxel_geometry::Aabb;
use oxel_tiled::{Collider, ColliderShape};
use rustc_hash::FxHashMap;
use slotmap::{SlotMap, new_key_type};
use smallvec::SmallVec;

use crate::tree::node::NodeId;

new_key_type! {
    struct PieceId;
}

/// The sides of a bucket. Each is the least power of two that holds that side of its pieces, so few fit into one.
type BucketSize = IVec2;

/// Boxes of joined cells and single other shapes. A node has one, or several once cells have been cut out of it.
#[derive(Default)]
pub(super) struct Pieces {
    all: SlotMap<PieceId, (Collider, NodeId)>,
    by_node: FxHashMap<NodeId, SmallVec<[PieceId; 1]>>,
    /// Each piece is in the bucket of its size that holds its top-left corner.
    buckets: FxHashMap<(BucketSize, IVec2), SmallVec<[PieceId; 2]>>,
    sizes: Vec<BucketSize>,
}

impl Pieces {
    pub fn insert(&mut self, piece: Collider, node: NodeId) {
        let (bucket, id) = (bucket_of(&piece), self.all.insert((piece, node)));
        if !self.sizes.contains(&bucket.0) {
            self.sizes.push(bucket.0);
        }
        self.buckets.entry(bucket).or_default().push(id);
        self.by_node.entry(node).or_default().push(id);
    }

    /// The node that collides for a collider of one cell.
    pub fn node_of(&self, part: &Collider) -> Option<NodeId> {
        self.holding(part).map(|id| self.all[id].1)
    }

    /// One of a node's pieces.
    pub fn first_of(&self, node: NodeId) -> Option<&Collider> {
        Some(&self.all[*self.by_node.get(&node)?.first()?].0)
    }

    /// Takes a collider of one cell out of its piece, and returns that piece's node.
    pub fn cut(&mut self, part: &Collider) -> Option<NodeId> {
        let id = self.holding(part)?;
        let (piece, node) = self.remove(id);
        self.by_node.entry(node).or_default().retain(|other| *other != id);
        if let (ColliderShape::Box(whole), ColliderShape::Box(hole)) = (piece.shape, &part.shape) {
            for rest in around(whole, *hole) {
                self.insert(Collider { shape: ColliderShape::Box(rest), settings: piece.settings.clone() }, node);
            }
        }
        Some(node)
    }

    /// Takes out all pieces of a node.
    pub fn take_of(&mut self, node: NodeId) -> Vec<Collider> {
        self.by_node.remove(&node).unwrap_or_default().into_iter().map(|id| self.remove(id).0).collect()
    }

    pub fn into_nodes(self) -> Vec<NodeId> {
        self.all.into_iter().map(|(_, (_, node))| node).collect()
    }

    fn remove(&mut self, id: PieceId) -> (Collider, NodeId) {
        let (piece, node) = self.all.remove(id).expect("only pieces that are there are listed");
        let bucket = bucket_of(&piece);
        let others = self.buckets.entry(bucket).or_default();
        others.retain(|other| *other != id);
        if others.is_empty() {
            self.buckets.remove(&bucket);
        }
        (piece, node)
    }

    fn holding(&self, part: &Collider) -> Option<PieceId> {
        let buckets = self.sizes.iter().flat_map(|&size| {
            let last = bucket_at(part.place().min, size);
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|back| (size, last.saturating_sub(back)))
        });
        buckets.filter_map(|bucket| self.buckets.get(&bucket)).flatten().copied().find(|&id| {
            let (piece, _) = &self.all[id];
            piece.settings == part.settings
                && match (&piece.shape, &part.shape) {
                    (ColliderShape::Box(whole), &ColliderShape::Box(part)) => whole.contains(part),
                    (piece, part) => piece == part,
                }
        })
    }
}

fn bucket_of(piece: &Collider) -> (BucketSize, IVec2) {
    let side = |length: f32| (length.ceil() as u32).min(1 << 30).next_power_of_two() as i32;
    let size = piece.place().size().to_array().map(side).into();
    (size, bucket_at(piece.place().min, size))
}

fn bucket_at(point: Vec2, size: BucketSize) -> IVec2 {
    (point / size.as_vec2()).floor().as_ivec2()
}

/// What is left of a box around a hole. Cells are joined along rows first, so these cuts pass through none.
fn around(whole: Aabb, hole: Aabb) -> impl Iterator<Item = Aabb> {
    let above = Aabb { max: whole.max.with_y(hole.min.y), ..whole };
    let left = Aabb { min: hole.min.with_x(whole.min.x), max: hole.max.with_x(hole.min.x) };
    let right = Aabb { min: hole.min.with_x(hole.max.x), max: hole.max.with_x(whole.max.x) };
    let below = Aabb { min: whole.min.with_y(hole.max.y), ..whole };
    [above, left, right, below].into_iter().filter(|rest| rest.size().min_element() > 0.0)
}

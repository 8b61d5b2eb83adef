//! Values that each node takes from the one above it, for many nodes in a row.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::links::Tree;
use super::node::NodeId;

/// A chain of ancestors up to this long is quicker to walk again than to remember.
pub(crate) const SHALLOW: usize = 32;

/// Remembers long chains, so that asking about every node of a deep tree takes linear time.
/// In a shallow tree it holds nothing.
pub(crate) struct AncestorCache<T> {
    /// The value above the topmost node.
    top: T,
    known: FxHashMap<NodeId, T>,
}

impl<T: Copy> AncestorCache<T> {
    pub fn new(top: T) -> Self {
        Self { top, known: FxHashMap::default() }
    }

    /// Forgets what it knows, and frees its room.
    pub fn clear(&mut self) {
        self.known = FxHashMap::default();
    }

    /// The value of the first node of `upwards`. `below` gives a node's from that of the next.
    pub fn value(&mut self, upwards: impl Iterator<Item = NodeId>, mut below: impl FnMut(T, NodeId) -> T) -> T {
        let (mut chain, mut value) = (SmallVec::<[NodeId; SHALLOW]>::new(), self.top);
        for id in upwards {
            if let Some(&known) = self.known.get(&id) {
                value = known;
                break;
            }
            chain.push(id);
        }
        let is_long = chain.spilled();
        for id in chain.into_iter().rev() {
            value = below(value, id);
            if is_long {
                self.known.insert(id, value);
            }
        }
        value
    }
}

impl Tree {
    /// Whether a node or one of its ancestors is hidden.
    pub fn is_hidden_through(&self, hidden: &mut AncestorCache<bool>, id: NodeId) -> bool {
        hidden.value(self.lineage(id), |above, up| above || self[up].is_hidden)
    }
}

//! Where nodes are on screen, through whichever camera shows each.

use glam::Affine2;

use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::descent::Descent;
use crate::tree::transform::{Basis, Moment};

/// Answers for any number of nodes at one moment, while the tree stays as it is.
pub(crate) struct Screen {
    moment: Moment,
    globals: Descent<Affine2>,
    /// The nearest view or camera with children, at or above a node.
    boundaries: Descent<Option<NodeId>>,
}

impl Screen {
    pub fn at(moment: Moment) -> Self {
        Self { moment, globals: Descent::new(Affine2::IDENTITY), boundaries: Descent::new(None) }
    }

    /// What takes a node's global transform to the screen.
    pub fn lens_of(&mut self, runtime: &Runtime, id: NodeId) -> Affine2 {
        let tree = &runtime.tree;
        // A camera does not show itself.
        let upwards = tree.lineage(id).skip(usize::from(tree[id].basis == Basis::Lens));
        match self.boundaries.value(upwards, |outer, up| if tree[up].basis.is_plain() { outer } else { Some(up) }) {
            Some(view) if tree[view].basis == Basis::Screen => Affine2::IDENTITY,
            Some(camera) => runtime.lens(camera, self.moment),
            None => runtime.scene_lens(self.moment),
        }
    }

    /// What takes a node's own pixels to the screen.
    pub fn transform_of(&mut self, runtime: &Runtime, id: NodeId) -> Affine2 {
        self.lens_of(runtime, id) * runtime.tree.global_through(&mut self.globals, id, self.moment)
    }
}

//! Where nodes are on screen, through whichever camera shows each.

use glam::{Affine2, Vec2};

use super::parallax::{Parallax, parallax_of};
use super::view::Eye;
use super::viewport::ViewportState;
use crate::tree::ancestors::AncestorCache;
use crate::tree::node::NodeId;
use crate::tree::pose::{Basis, Moment};
use crate::world::runtime::Runtime;

/// Answers for any number of nodes at one moment, while the tree stays as it is.
pub(crate) struct Screen {
    moment: Moment,
    globals: AncestorCache<Affine2>,
    /// The nearest view or camera with children, at or above a node, and the parallax from there down.
    boundaries: AncestorCache<(Option<NodeId>, Parallax)>,
}

impl Screen {
    pub fn at(moment: Moment) -> Self {
        Self {
            moment,
            globals: AncestorCache::new(Affine2::IDENTITY),
            boundaries: AncestorCache::new((None, Parallax::NONE)),
        }
    }

    /// What takes a node's global transform to the screen.
    pub fn camera_transform_of(&mut self, runtime: &Runtime, id: NodeId) -> Affine2 {
        let (eye, parallax) = self.eye_and_parallax(runtime, id);
        eye.at_parallax(parallax)
    }

    /// Likewise without parallax, as for a collider.
    pub fn world_transform_of(&mut self, runtime: &Runtime, id: NodeId) -> Affine2 {
        self.eye_and_parallax(runtime, id).0.transform
    }

    /// Whether a node is a viewport whose box holds a place on screen.
    pub fn is_in_viewport(&mut self, runtime: &Runtime, id: NodeId, on_screen: Vec2) -> bool {
        runtime.state::<ViewportState>(id).is_some_and(|viewport| {
            let point = self.own_pixels_at(runtime, id, on_screen);
            point.is_some_and(|point| point.cmpge(Vec2::ZERO).all() && point.cmplt(viewport.size).all())
        })
    }

    fn eye_and_parallax(&mut self, runtime: &Runtime, id: NodeId) -> (Eye, Parallax) {
        let tree = &runtime.tree;
        // A camera does not show itself.
        let upwards = tree.lineage(id).skip(usize::from(tree[id].basis == Basis::Camera));
        let (boundary, parallax) = self.boundaries.value(upwards, |(outer, parallax), up| match tree[up].basis {
            Basis::Screen | Basis::Camera => (Some(up), Parallax::NONE),
            Basis::Parallax => (outer, parallax.and(parallax_of(runtime, up))),
            Basis::Parent | Basis::Viewport => (outer, parallax),
        });
        let eye = boundary
            .map_or_else(|| Eye::of_scene(runtime, self.moment), |boundary| Eye::of(runtime, boundary, self.moment));
        (eye, parallax)
    }

    /// A place on screen in a node's own pixels. `None` while its scale is 0.
    pub fn own_pixels_at(&mut self, runtime: &Runtime, id: NodeId, on_screen: Vec2) -> Option<Vec2> {
        Some(self.transform_of(runtime, id).inverse().transform_point2(on_screen)).filter(|point| point.is_finite())
    }

    /// What takes a node's own pixels to the screen.
    pub fn transform_of(&mut self, runtime: &Runtime, id: NodeId) -> Affine2 {
        self.camera_transform_of(runtime, id) * runtime.tree.global_through(&mut self.globals, id, self.moment)
    }
}

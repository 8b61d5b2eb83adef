//! The `parallax` prop, which every tag has.

use glam::Vec2;
use oxel_macros::Props;
use slotmap::SecondaryMap;

use crate::base::error::Checked;
use crate::markup::props::Derived;
use crate::tree::node::NodeId;
use crate::tree::pose::Basis;
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::Runtime;
use crate::world::watches::Dependency;

#[derive(Props)]
#[props(every_tag)]
pub(crate) struct ParallaxProp {
    /// How far the node and all below it move on screen when the camera does: 0 is not at all, and 0.5 is half as far.
    /// It is one number, or one for each axis. It moves only the picture and the pointer's areas, and no collider.
    #[prop(default = Vec2::ONE, set = set_parallax, own_getter = parallax)]
    parallax: Derived<Vec2>,
}

/// The parallax of a node, or that of it and its ancestors together.
#[derive(Clone, Copy)]
pub(crate) struct Parallax {
    pub factor: Vec2,
    /// The share of the camera's move that is measured from the middle of the screen, as Tiled does, and not its corner.
    pub from_middle: Vec2,
}

impl Parallax {
    pub const NONE: Self = Self { factor: Vec2::ONE, from_middle: Vec2::ZERO };

    pub fn and(self, inner: Self) -> Self {
        Self { factor: self.factor * inner.factor, from_middle: self.from_middle + self.factor * inner.from_middle }
    }
}

/// Few nodes have one, so it is kept apart from the tree.
#[derive(Default)]
struct Factors(SecondaryMap<NodeId, Parallax>);

resource!(Factors);

impl Node {
    /// The node's own `parallax` prop.
    #[track_caller]
    pub fn parallax(self) -> Vec2 {
        self.try_read(Dependency::Own, |runtime, id| parallax_of(runtime, id).factor).unwrap_or(Vec2::ONE)
    }
}

pub(crate) fn parallax_of(runtime: &Runtime, id: NodeId) -> Parallax {
    runtime.resources.get::<Factors>().0.get(id).copied().unwrap_or(Parallax::NONE)
}

fn set_parallax(runtime: &mut Runtime, id: NodeId, factor: Vec2) -> Checked {
    store_parallax(runtime, id, Parallax { factor, ..Parallax::NONE })
}

pub(crate) fn store_parallax(runtime: &mut Runtime, id: NodeId, parallax: Parallax) -> Checked {
    runtime.resources.get_mut::<Factors>().0.insert(id, parallax);
    let basis = &mut runtime.tree[id].basis;
    if matches!(basis, Basis::Parent | Basis::Parallax) {
        *basis = if parallax.factor == Vec2::ONE { Basis::Parent } else { Basis::Parallax };
        runtime.tree.invalidate_bounds(id);
    }
    Ok(())
}

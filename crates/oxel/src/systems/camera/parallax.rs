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

/// Few nodes have one, so it is kept apart from the tree.
#[derive(Default)]
struct Factors(SecondaryMap<NodeId, Vec2>);

resource!(Factors);

impl Node {
    /// The node's own `parallax` prop.
    #[track_caller]
    pub fn parallax(self) -> Vec2 {
        self.try_read(Dependency::Own, |runtime, id| parallax_of(runtime, id)).unwrap_or(Vec2::ONE)
    }
}

pub(crate) fn parallax_of(runtime: &Runtime, id: NodeId) -> Vec2 {
    runtime.resources.get::<Factors>().0.get(id).copied().unwrap_or(Vec2::ONE)
}

fn set_parallax(runtime: &mut Runtime, id: NodeId, factor: Vec2) -> Checked {
    runtime.resources.get_mut::<Factors>().0.insert(id, factor);
    let basis = &mut runtime.tree[id].basis;
    if matches!(basis, Basis::Parent | Basis::Parallax) {
        *basis = if factor == Vec2::ONE { Basis::Parent } else { Basis::Parallax };
        runtime.tree.invalidate_bounds(id);
    }
    Ok(())
}

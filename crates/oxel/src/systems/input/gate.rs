//! Who hears the player, while a modal is open or a scene is on its way out.

use slotmap::SecondaryMap;

use crate::tree::links::Tree;
use crate::tree::node::NodeId;
use crate::world::resources::resource;
use crate::world::runtime::Runtime;
use crate::world::subscriber::CallContext;

/// It shuts at once, and opens only with the next frame. So the press that closes a modal opens no other.
#[derive(Default)]
pub(crate) struct Gate {
    /// Every modal, from when it is built, with its place among those that show. The top one has the highest.
    pub modals: SecondaryMap<NodeId, usize>,
    /// Only this node and those below it hear. It may have died in this frame.
    pub modal: Option<NodeId>,
    /// Nobody hears.
    pub is_shut: bool,
    /// This is the first frame to begin with anyone shut out.
    pub has_just_shut: bool,
    began_shut: bool,
}

resource!(Gate);

impl Gate {
    pub fn begin_frame(&mut self) {
        let is_shut = self.modal.is_some() || self.is_shut;
        self.has_just_shut = !std::mem::replace(&mut self.began_shut, is_shut) && is_shut;
    }

    pub fn admits_node(&self, tree: &Tree, id: NodeId) -> bool {
        !self.is_shut && self.modal.is_none_or(|modal| tree.is_alive(id) && tree.lineage(id).any(|up| up == modal))
    }

    /// A node and those above it, up to the first modal. That is free of their clipping and scrolling.
    pub fn lineage_in_layer(&self, tree: &Tree, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut has_ended = false;
        tree.lineage(id).take_while(move |&up| !std::mem::replace(&mut has_ended, self.modals.contains_key(up)))
    }

    pub fn is_in_modal(&self, tree: &Tree, id: NodeId) -> bool {
        !self.modals.is_empty() && tree.is_alive(id) && tree.lineage(id).any(|up| self.modals.contains_key(up))
    }

    /// A handler counts as its node, and a hook as the roots of its component.
    pub fn admits_code(&self, runtime: &Runtime, CallContext { component, node }: CallContext) -> bool {
        let is_hook = || runtime.info.get(node).is_none_or(|info| info.component != component);
        let roots = || component.and_then(|scope| runtime.owners.by_scope.get(scope)).map(|owner| &owner.roots);
        self.admits_node(&runtime.tree, node)
            || (is_hook() && roots().into_iter().flatten().any(|&root| self.admits_node(&runtime.tree, root)))
    }
}

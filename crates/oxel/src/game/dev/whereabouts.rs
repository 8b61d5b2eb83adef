//! Describes the running game in terms that another build of it understands.

use oxel_live::{Answer, Landmark, NodeName, SceneStart, Standing};

use super::handed::to_json;
use crate::game::scenes::Scenes;
use crate::tree::node::NodeId;
use crate::world::node::Node;
use crate::world::runtime::{Runtime, with_resource, with_runtime};

/// The nodes after so many are not compared.
const MAX_LANDMARKS: usize = 20_000;

pub(super) fn standing() -> Standing {
    let nodes = with_runtime(|runtime| {
        let landmark = |id: NodeId| {
            let node = &runtime.tree[id];
            let has_moved = node.moved_in > node.born_in && !node.layout.has_place;
            Landmark { label: runtime.describe(id), position: node.local.position.into(), has_moved }
        };
        nodes_of(runtime).take(MAX_LANDMARKS).map(landmark).collect()
    });
    Standing { scene: scene_name(), nodes }
}

/// That of the current scene, which has just been mounted.
pub(super) fn scene_start(frame: u32, saves: Vec<Answer>) -> SceneStart {
    let handed = with_resource(|scenes: &mut Scenes| scenes.value.as_ref().map(to_json));
    SceneStart { name: scene_name(), frame, handed, saves }
}

pub(super) fn name_of(node: Node) -> NodeName {
    with_runtime(|runtime| {
        let label = runtime.describe(node.key);
        let index = labelled(runtime, &label).take_while(|&id| id != node.key).count();
        NodeName { label, index }
    })
}

pub(super) fn node_named(name: &NodeName) -> Option<Node> {
    with_runtime(|runtime| labelled(runtime, &name.label).nth(name.index).map(|id| runtime.handle(id)))
}

fn labelled(runtime: &Runtime, label: &str) -> impl Iterator<Item = NodeId> {
    nodes_of(runtime).filter(move |&id| runtime.describe(id) == label)
}

fn nodes_of(runtime: &Runtime) -> impl Iterator<Item = NodeId> {
    runtime.tree.subtree(runtime.tree.root).filter(|&id| !runtime.info[id].is_anchor)
}

fn scene_name() -> Option<String> {
    with_resource(|scenes: &mut Scenes| scenes.current).peek()
}

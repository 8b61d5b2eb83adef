//! The props that every node has, besides its pose.

use super::Node;
use crate::error::{Checked, Problem};
use crate::events::ZIndexChanged;
use crate::hooks::events::emit;
use crate::markup::rules::{Rule, not_negative};
use crate::runtime::Runtime;
use crate::tree::inherit::Pace;
use crate::tree::{Life, NodeId};
use crate::{GameMode, IntoProp, IntoValue, Number, Tag};

impl<H, A, B> Tag<H, A, B> {
    /// A name, for [`Node::child`] and for messages. It may not be empty or hold a `/`.
    #[track_caller]
    pub fn id<M>(self, id: impl IntoValue<String, M>) -> Self {
        self.fixed_prop("id", set_id, id)
    }

    /// Siblings are drawn from the lowest to the highest, and equal ones in order. Default 0.
    #[track_caller]
    pub fn z_index<M>(self, z_index: impl IntoProp<i32, M>) -> Self {
        self.prop_then("z_index", set_z_index, announce_z_index, z_index)
    }

    /// Draws children of equal `zIndex` from the least y to the greatest, as a top-down view needs. Default false.
    #[track_caller]
    pub fn y_sort<M>(self, sorts: impl IntoProp<bool, M>) -> Self {
        self.prop("y_sort", set_y_sort, sorts)
    }

    /// When false, the node and all below it get no updates, meet nothing and are not drawn. Default true.
    #[track_caller]
    pub fn active<M>(self, is_active: impl IntoProp<bool, M>) -> Self {
        self.prop("active", set_active, is_active)
    }

    /// When false, the node and all below it are not drawn, but go on working. Default true.
    #[track_caller]
    pub fn visible<M>(self, is_visible: impl IntoProp<bool, M>) -> Self {
        self.prop("visible", set_visible, is_visible)
    }

    /// Whether the node and those below it get updates while the game plays, is paused, both or neither.
    #[track_caller]
    pub fn game_mode<M>(self, mode: impl IntoProp<GameMode, M>) -> Self {
        self.prop("game_mode", set_game_mode, mode)
    }

    /// How fast time passes for the updates, timers, animations and tweens of the node and all below
    /// it. Physics follows only the [game's time scale](crate::GameControl::set_time_scale). Default 1.
    #[track_caller]
    pub fn delta_increase<M>(self, factor: impl IntoProp<f32, M>) -> Self {
        self.prop("delta_increase", set_delta_increase, factor)
    }
}

impl Node {
    /// The node's `id` prop.
    #[track_caller]
    pub fn id(self) -> Option<String> {
        self.read(|runtime, id| runtime.tree.info[id].id.as_deref().map(str::to_owned))
    }

    /// The tag that made the node, such as `"rigid-body"`.
    #[track_caller]
    pub fn tag(self) -> &'static str {
        self.read(|runtime, id| runtime.tree.info[id].tag)
    }

    /// The node's place among its siblings in drawing.
    #[track_caller]
    pub fn z_index(self) -> i32 {
        self.read(|runtime, id| runtime.tree[id].z_index)
    }

    /// The sum of the z-indices of the node and its ancestors.
    #[track_caller]
    pub fn global_z_index(self) -> i32 {
        self.read(|runtime, id| {
            runtime.tree.lineage(id).map(|up| runtime.tree[up].z_index).fold(0, i32::saturating_add)
        })
    }

    /// Changes the node's place among its siblings in drawing.
    #[track_caller]
    pub fn set_z_index(self, z_index: i32) {
        if self.write("set_z_index", |runtime, id| set_z_index(runtime, id, z_index)) == Some(true) {
            announce_z_index(self);
        }
    }

    /// The node's own `active` prop.
    #[track_caller]
    pub fn is_active(self) -> bool {
        self.read(|runtime, id| runtime.tree.info[id].own_pace.is_active)
    }

    /// Switches the node and all below it on or off. Contacts end, with their exit events.
    #[track_caller]
    pub fn set_active(self, is_active: bool) {
        self.write("set_active", |runtime, id| set_active(runtime, id, is_active));
    }

    /// The node's own `visible` prop.
    #[track_caller]
    pub fn is_visible(self) -> bool {
        self.read(|runtime, id| !runtime.tree[id].is_hidden)
    }

    /// Shows or hides the node and all below it.
    #[track_caller]
    pub fn set_visible(self, is_visible: bool) {
        self.write("set_visible", |runtime, id| set_visible(runtime, id, is_visible));
    }

    /// The node's own `gameMode` prop.
    #[track_caller]
    pub fn game_mode(self) -> GameMode {
        self.read(|runtime, id| runtime.tree.info[id].own_pace.mode)
    }

    /// Changes when the node and those below it get updates.
    #[track_caller]
    pub fn set_game_mode(self, mode: GameMode) {
        self.write("set_game_mode", |runtime, id| set_game_mode(runtime, id, mode));
    }

    /// The node's own `deltaIncrease` prop.
    #[track_caller]
    pub fn delta_increase(self) -> f32 {
        self.try_read(|runtime, id| runtime.tree.info[id].own_pace.time_scale).unwrap_or(1.0)
    }

    /// The product of the `deltaIncrease` of the node and its ancestors.
    #[track_caller]
    pub fn global_delta_increase(self) -> f32 {
        self.try_read(|runtime, id| runtime.tree[id].pace.time_scale).unwrap_or(1.0)
    }

    /// Changes how fast time passes for the node and all below it.
    #[track_caller]
    pub fn set_delta_increase(self, factor: impl Number) {
        self.write("set_delta_increase", |runtime, id| set_delta_increase(runtime, id, factor.to_f32()));
    }
}

fn set_id(runtime: &mut Runtime, id: NodeId, name: String) -> Checked {
    if name.is_empty() || name.contains('/') {
        return Err(Problem::new(format!("it is {name:?}; give a name that is not empty and has no `/`")));
    }
    runtime.tree.info[id].id = Some(name.into());
    Ok(())
}

/// Says whether that changed a started node.
fn set_z_index(runtime: &mut Runtime, id: NodeId, z_index: i32) -> Checked<bool> {
    let node = &mut runtime.tree[id];
    Ok(std::mem::replace(&mut node.z_index, z_index) != z_index && node.life == Life::Alive)
}

fn announce_z_index(node: Node) {
    emit::<ZIndexChanged>(node.key, oxel_reactive::untrack(|| node.z_index()));
}

fn set_y_sort(runtime: &mut Runtime, id: NodeId, sorts: bool) -> Checked {
    runtime.tree[id].sorts_by_y = sorts;
    Ok(())
}

fn set_visible(runtime: &mut Runtime, id: NodeId, is_visible: bool) -> Checked {
    runtime.tree[id].is_hidden = !is_visible;
    Ok(())
}

fn set_active(runtime: &mut Runtime, id: NodeId, is_active: bool) -> Checked {
    change_pace(runtime, id, |pace| pace.is_active = is_active)
}

fn set_game_mode(runtime: &mut Runtime, id: NodeId, mode: GameMode) -> Checked {
    change_pace(runtime, id, |pace| pace.mode = mode)
}

fn set_delta_increase(runtime: &mut Runtime, id: NodeId, factor: f32) -> Checked {
    factor.check().and(not_negative(&factor))?;
    change_pace(runtime, id, |pace| pace.time_scale = factor)
}

fn change_pace(runtime: &mut Runtime, id: NodeId, change: impl FnOnce(&mut Pace)) -> Checked {
    let pace = &mut runtime.tree.info[id].own_pace;
    let old = *pace;
    change(pace);
    if *pace == old || !runtime.is_started(id) {
        return Ok(());
    }
    runtime.refresh(id).map_err(|(_, problem)| problem)
}

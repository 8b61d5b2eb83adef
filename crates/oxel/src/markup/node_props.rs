//! The props that every node has.

use glam::Vec2;
use oxel_geometry::Number;
use oxel_macros::Props;

use super::props::Derived;
use super::tag::FollowUp;
use crate::base::error::{Checked, Problem};
use crate::base::validate::not_negative;
use crate::base::value::IntoValue;
use crate::tree::node::{Life, NodeId};
use crate::tree::pace::{GameMode, Pace};
use crate::world::events::emit;
use crate::world::lifecycle::{Destroyed, Started, Updated, ZIndexChanged};
use crate::world::node::Node;
use crate::world::runtime::Runtime;
use crate::world::spatial::{set_position, set_rotation, set_scale};
use crate::world::watches::Dependency;

/// They are kept in the tree, so no field here holds anything.
#[derive(Props)]
#[props(every_tag)]
#[event(Started, on_start)]
#[event(Updated, on_update)]
#[event(ZIndexChanged, on_z_index_change)]
#[event(Destroyed, on_destroy)]
pub(crate) struct NodeProps {
    /// Where the node is in its parent, in pixels with y down. In a container, that counts from the place that it is given.
    #[prop(default = Vec2::ZERO, set = set_position, own_getter = position, own_setter)]
    position: Derived<Vec2>,
    /// How far the node is turned about its position, in degrees, clockwise.
    #[prop(default = 0.0, set = set_rotation, own_getter = rotation, own_setter)]
    rotation: Derived<f32>,
    /// Stretches the node and all below it: one number, or one for each axis. A negative one mirrors.
    #[prop(default = Vec2::ONE, set = set_scale, own_getter = scale)]
    scale: Derived<Vec2>,
    /// Siblings are drawn from the lowest to the highest, and equal ones in order.
    #[prop(default = 0, set = set_z_index, own_getter = z_index, own_setter)]
    z_index: Derived<i32>,
    /// Draws children of equal `zIndex` from the least y to the greatest, as a top-down view needs.
    #[prop(default = false, set = set_y_sort, own_getter = y_sort)]
    y_sort: Derived<bool>,
    /// When false, the node and all below it get no updates, meet nothing and are not drawn.
    #[prop(default = true, set = set_active, own_getter = is_active, own_setter)]
    active: Derived<bool>,
    /// When false, the node and all below it are not drawn and the pointer goes through them, but they go on working.
    #[prop(default = true, set = set_visible, own_getter = is_visible, own_setter)]
    visible: Derived<bool>,
    /// Whether the node and those below it get updates while the game plays, is paused, both or neither.
    #[prop(default = GameMode::Inherit, set = set_game_mode, own_getter = game_mode, own_setter)]
    game_mode: Derived<GameMode>,
    /// How fast time passes for the updates, timers, animations and tweens of the node and all below
    /// it. Physics follows only the [game's time scale](crate::GameControl::set_time_scale).
    #[prop(default = 1.0, check = not_negative, set = set_delta_increase, own_getter = delta_increase, own_setter)]
    delta_increase: Derived<f32>,
    /// A name, for [`Node::child`] and for messages. It may not be empty or hold a `/`.
    #[prop(fixed, set = set_id, own_getter = id)]
    id: Derived<String>,
}

impl Node {
    /// The node's `id` prop.
    #[track_caller]
    pub fn id(self) -> Option<String> {
        self.read(Dependency::Own, |runtime, id| runtime.info[id].id().map(str::to_owned))
    }

    /// The tag that made the node, such as `"rigid-body"`.
    #[track_caller]
    pub fn tag(self) -> &'static str {
        self.read(Dependency::Own, |runtime, id| runtime.info[id].tag)
    }

    /// The node's place among its siblings in drawing.
    #[track_caller]
    pub fn z_index(self) -> i32 {
        self.read(Dependency::Own, |runtime, id| runtime.tree[id].z_index)
    }

    /// The sum of the z-indices of the node and its ancestors.
    #[track_caller]
    pub fn global_z_index(self) -> i32 {
        self.read(Dependency::World, |runtime, id| {
            runtime.tree.lineage(id).map(|up| runtime.tree[up].z_index).fold(0, i32::saturating_add)
        })
    }

    /// The node's own `active` prop.
    #[track_caller]
    pub fn is_active(self) -> bool {
        self.read(Dependency::Own, |runtime, id| runtime.info[id].own_pace.is_active)
    }

    /// The node's own `visible` prop.
    #[track_caller]
    pub fn is_visible(self) -> bool {
        self.read(Dependency::Own, |runtime, id| !runtime.tree[id].is_hidden)
    }

    /// The node's own `gameMode` prop.
    #[track_caller]
    pub fn game_mode(self) -> GameMode {
        self.read(Dependency::Own, |runtime, id| runtime.info[id].own_pace.mode)
    }

    /// The node's own `deltaIncrease` prop.
    #[track_caller]
    pub fn delta_increase(self) -> f32 {
        self.try_read(Dependency::Own, |runtime, id| runtime.info[id].own_pace.time_scale).unwrap_or(1.0)
    }

    /// The product of the `deltaIncrease` of the node and its ancestors.
    #[track_caller]
    pub fn global_delta_increase(self) -> f32 {
        self.try_read(Dependency::Own, |runtime, id| runtime.tree[id].pace.time_scale).unwrap_or(1.0)
    }

    /// Changes how fast time passes for the node and all below it.
    #[track_caller]
    pub fn set_delta_increase(self, factor: impl Number) {
        self.set_prop("set_delta_increase", NodeProps::apply_delta_increase::<Self>, Ok(factor.to_f32()));
    }

    /// The node's `ySort` prop.
    #[track_caller]
    pub fn y_sort(self) -> bool {
        self.read(Dependency::Own, |runtime, id| runtime.tree[id].sorts_by_y)
    }

    /// Changes the node's place among its siblings in drawing, to a whole number of any type.
    #[track_caller]
    pub fn set_z_index<M>(self, z_index: impl IntoValue<i32, M>) {
        self.set_prop("set_z_index", NodeProps::apply_z_index::<Self>, z_index.into_value());
    }

    /// Switches the node and all below it on or off. Contacts end, with their exit events.
    #[track_caller]
    pub fn set_active(self, is_active: bool) {
        self.set_prop("set_active", NodeProps::apply_active::<Self>, Ok(is_active));
    }

    /// Shows or hides the node and all below it.
    #[track_caller]
    pub fn set_visible(self, is_visible: bool) {
        self.set_prop("set_visible", NodeProps::apply_visible::<Self>, Ok(is_visible));
    }

    /// Changes when the node and those below it get updates.
    #[track_caller]
    pub fn set_game_mode(self, mode: GameMode) {
        self.set_prop("set_game_mode", NodeProps::apply_game_mode::<Self>, Ok(mode));
    }
}

fn set_id(runtime: &mut Runtime, id: NodeId, name: String) -> Checked {
    if name.is_empty() || name.contains('/') {
        return Err(Problem::new(format!("it is {name:?}; give a name that is not empty and has no `/`")));
    }
    runtime.info[id].extras_mut().id = Some(name.into());
    Ok(())
}

fn set_z_index(runtime: &mut Runtime, id: NodeId, z_index: i32) -> Checked<FollowUp> {
    let node = &mut runtime.tree[id];
    let has_changed = std::mem::replace(&mut node.z_index, z_index) != z_index && node.life == Life::Alive;
    Ok(FollowUp(has_changed.then_some(announce_z_index)))
}

fn announce_z_index(node: Node) {
    emit::<ZIndexChanged>(node.key, oxel_reactive::untrack(|| node.z_index()));
}

fn set_y_sort(runtime: &mut Runtime, id: NodeId, sorts: bool) -> Checked {
    runtime.tree[id].sorts_by_y = sorts;
    Ok(())
}

fn set_visible(runtime: &mut Runtime, id: NodeId, is_visible: bool) -> Checked {
    if std::mem::replace(&mut runtime.tree[id].is_hidden, !is_visible) == is_visible {
        runtime.tree.invalidate_bounds(id);
        runtime.tree.invalidate_layout(id);
    }
    Ok(())
}

fn set_active(runtime: &mut Runtime, id: NodeId, is_active: bool) -> Checked {
    change_pace(runtime, id, |pace| pace.is_active = is_active)
}

fn set_game_mode(runtime: &mut Runtime, id: NodeId, mode: GameMode) -> Checked {
    change_pace(runtime, id, |pace| pace.mode = mode)
}

fn set_delta_increase(runtime: &mut Runtime, id: NodeId, factor: f32) -> Checked {
    change_pace(runtime, id, |pace| pace.time_scale = factor)
}

fn change_pace(runtime: &mut Runtime, id: NodeId, change: impl FnOnce(&mut Pace)) -> Checked {
    let pace = &mut runtime.info[id].own_pace;
    let old = *pace;
    change(pace);
    if *pace == old || !runtime.is_started(id) {
        return Ok(());
    }
    runtime.refresh(id).map_err(|(_, problem)| problem)
}

//! `<ray-cast>`.

use glam::Vec2;

use super::needs;
use crate::Layers;
use crate::error::Checked;
use crate::events::*;
use crate::hooks::events::emit;
use crate::markup::component::Given;
use crate::markup::define::{handle, handlers, props};
use crate::runtime::{Runtime, with_runtime};
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::{Collider, Groups, IntoValue, Node, QueryFilter, RayHit, Tag};

handle! {
    /// A `<ray-cast>`.
    RayCast: RayState, use_ray_cast
}

/// `<ray-cast>`, or `<raycast>`, finds the nearest collider along a line, every frame. It skips its own body.
#[track_caller]
pub fn ray_cast() -> Tag<RayCast, needs::direction> {
    Tag::new("ray-cast", RayState::default())
}

struct RayState {
    direction: Vec2,
    enabled: bool,
    filter: QueryFilter,
    hit: Option<RayHit>,
    /// What its events last said that it hits: the collider, and that one's owner.
    announced: [Option<NodeId>; 2],
}

impl Default for RayState {
    fn default() -> Self {
        Self { direction: Vec2::ZERO, enabled: true, filter: QueryFilter::all(), hit: None, announced: [None; 2] }
    }
}

props!(RayCast: RayState {
    /// From the node to the ray's end, in the node's own pixels, so it turns and scales with the node.
    direction: Vec2, needs (Given, B) => set_direction;
    /// When false it hits nothing. Default true.
    enabled: bool => set_enabled;
    /// The layers that it sees. Default [`Layers::ALL`].
    mask | collision_filter in filter: Layers => set_mask;
    /// It passes through sensors and detectors. Default false.
    skips_sensors in filter: bool => set_skips_sensors;
});

handlers!(RayCast {
    ColliderEntered => on_collider_enter;
    ColliderExited => on_collider_exit;
    TargetEntered => on_target_enter;
    TargetExited => on_target_exit;
});

impl<A, B> Tag<RayCast, A, B> {
    /// The groups that it sees. They are fixed at mount. Without this it sees all.
    #[track_caller]
    pub fn collides_with<M>(self, names: impl IntoValue<Groups, M>) -> Self {
        self.fixed_prop(
            "collides_with",
            |runtime, id, names| runtime.set_prop(id, |state: &mut RayState| &mut state.filter.groups, Some(names)),
            names,
        )
    }
}

impl RayCast {
    /// What it hit in the last collision pass, with the point, the normal and the distance.
    #[track_caller]
    pub fn hit(self) -> Option<RayHit> {
        self.read_state(|state: &RayState| state.hit)
    }

    /// The collider that it hit in the last collision pass.
    #[track_caller]
    pub fn get_collider(self) -> Option<Collider> {
        self.read_state(|state: &RayState| state.hit.map(|hit| hit.collider))
    }

    /// The body or detector that owns what it hit, or that collider if it has neither.
    #[track_caller]
    pub fn get_target(self) -> Option<Node> {
        self.read(|runtime, id| runtime.ray_targets(id)[1].map(|target| runtime.handle(target)))
    }

    /// Whether it hit anything in the last collision pass.
    #[track_caller]
    pub fn is_detecting(self) -> bool {
        self.read_state(|state: &RayState| state.hit.is_some())
    }

    /// The length of its `direction`.
    #[track_caller]
    pub fn length(self) -> f32 {
        self.direction().length()
    }
}

impl Kind for RayState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        runtime.stage.rays.push(id);
        Ok(())
    }
}

impl Runtime {
    /// A ray's origin and travel in the world, unless it is off.
    fn ray_line(&self, id: NodeId) -> Option<(&RayState, Vec2, Vec2)> {
        let (state, node) = (self.tree.state::<RayState>(id)?, &self.tree[id]);
        let travel = node.global.transform_vector2(state.direction);
        let is_on = state.enabled && node.pace.is_active && self.tree.is_alive(id);
        (is_on && travel.length_squared().is_normal() && node.global.is_finite()).then_some((
            state,
            node.global.translation,
            travel,
        ))
    }

    /// What a ray hits, and the owner of that.
    fn cast(&self, id: NodeId) -> Option<(RayHit, NodeId)> {
        let (state, origin, travel) = self.ray_line(id)?;
        let own_body = self.tree.info[id].owner.and_then(|owner| self.tree[self.tree.moved_by(owner)].body);
        let hit = self.physics.cast_ray(origin, travel, |def| {
            (own_body.is_none() || def.body != own_body) && state.filter.sees(self, def)
        })?;
        Some((self.ray_hit(hit, travel), NodeId::from_key(hit.body.unwrap_or(hit.key))))
    }

    /// The living collider that a ray hits, and its owner.
    fn ray_targets(&self, id: NodeId) -> [Option<NodeId>; 2] {
        let hit = self.tree.state::<RayState>(id).and_then(|state| state.hit);
        let collider = hit.map(|hit| hit.collider.key).filter(|&collider| self.tree.is_alive(collider));
        [collider, collider.map(|collider| self.tree.info[collider].owner.unwrap_or(collider))]
    }

    /// Takes a ray's events one step towards what it hits: which of the two it is about, whether
    /// that is an enter, and the node.
    fn next_ray_event(&mut self, id: NodeId) -> Option<(usize, bool, Node)> {
        let targets = self.ray_targets(id);
        let is_alive = self.tree.is_alive(id);
        let state = self.tree.state_mut::<RayState>(id).filter(|_| is_alive)?;
        if targets[0].is_none() {
            state.hit = None;
        }
        let differing = || (0..2).filter(|&which| state.announced[which] != targets[which]);
        let which = differing().find(|&which| state.announced[which].is_some()).or_else(|| differing().next())?;
        let (node, is_enter) = match state.announced[which].take() {
            Some(left) => (left, false),
            None => (*state.announced[which].insert(targets[which]?), true),
        };
        Some((which, is_enter, self.handle(node)))
    }

    /// For the debug view: each ray from its origin to where it ends, and whether that is a hit.
    pub fn ray_lines(&self) -> impl Iterator<Item = (NodeId, Vec2, Vec2, bool)> {
        self.stage.rays.iter().filter_map(|&id| {
            let (state, origin, travel) = self.ray_line(id)?;
            Some((id, origin, state.hit.map_or(origin + travel, |hit| hit.point), state.hit.is_some()))
        })
    }
}

/// Casts every ray, then tells each of a change of target: the exit, then the enter.
pub(crate) fn cast_all() {
    let first_to_tell = with_runtime(|runtime| {
        runtime.settle();
        runtime.stage.rays.retain(|&id| runtime.tree.is_alive(id));
        let mut first_to_tell = None;
        for index in 0..runtime.stage.rays.len() {
            let id = runtime.stage.rays[index];
            let (hit, owner) = runtime.cast(id).unzip();
            let is_heard = !runtime.tree.info[id].listeners.is_empty();
            let (state, targets) = (runtime.state_of::<RayState>(id), [hit.map(|hit| hit.collider.key), owner]);
            state.hit = hit;
            if !is_heard {
                state.announced = targets;
            } else if state.announced != targets {
                first_to_tell.get_or_insert(index);
            }
        }
        first_to_tell
    });
    first_to_tell.map(announce_from);
}

/// Tells the rays whose targets have been destroyed. Says whether there were any.
pub(crate) fn drop_dead_targets() -> bool {
    with_runtime(|runtime| !runtime.dead.is_empty()) && announce_from(0)
}

fn announce_from(mut index: usize) -> bool {
    let mut were_any = false;
    let next = |index: &mut usize| {
        with_runtime(|runtime| {
            while let Some(&id) = runtime.stage.rays.get(*index) {
                if let Some(event) = runtime.next_ray_event(id) {
                    return Some((id, event));
                }
                *index += 1;
            }
            None
        })
    };
    while let Some((id, (which, is_enter, node))) = next(&mut index) {
        match (which, is_enter, node.cast()) {
            (0, true, Some(collider)) => emit::<ColliderEntered>(id, collider),
            (0, false, Some(collider)) => emit::<ColliderExited>(id, collider),
            (_, true, _) => emit::<TargetEntered>(id, node),
            (_, false, _) => emit::<TargetExited>(id, node),
        }
        were_any = true;
    }
    were_any
}

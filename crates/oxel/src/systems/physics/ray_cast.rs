//! `<ray-cast>`.

use std::mem::take;

use glam::Vec2;
use oxel_macros::Props;
use oxel_physics::{BodyId, World};
use oxel_reactive::flush;

use super::collider::ColliderState;
use super::events::{ColliderEntered, ColliderExited, TargetEntered, TargetExited};
use super::handles::{Collider, RayCast};
use super::layers::Layers;
use super::moves::flushed_physics;
use super::ownership::owning_body;
use super::query::{QueryFilter, RayHit, ray_hit};
use super::state::Physics;
use crate::base::error::Checked;
use crate::base::value::Groups;
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::world::events::emit;
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::{Kind, Mount, Runtime, with_runtime};
use crate::world::watches::Dependency;

/// `<ray-cast>`, or `<raycast>`, finds the nearest collider along a line, every frame. It skips its own body.
#[track_caller]
pub fn ray_cast() -> Tag<RayCast, NeedsDirection> {
    Tag::new("ray-cast", RayState::default())
}

#[derive(Props)]
#[props(handle = RayCast)]
#[event(ColliderEntered, on_collider_enter)]
#[event(ColliderExited, on_collider_exit)]
#[event(TargetEntered, on_target_enter)]
#[event(TargetExited, on_target_exit)]
pub(crate) struct RayState {
    /// From the node to the ray's end, in the node's own pixels, so it turns and scales with the node.
    #[prop(required)]
    direction: Vec2,
    /// When false it hits nothing.
    #[prop(default = true)]
    enabled: bool,
    /// The layers that it sees.
    #[prop(alias = collision_filter, default = Layers::ALL)]
    mask: Layers,
    /// It passes through sensors and detectors.
    #[prop]
    skips_sensors: bool,
    /// The groups that it sees. Without this it sees all.
    #[prop(fixed, takes = Groups, no_getter)]
    collides_with: Option<Groups>,
    /// What those props come to.
    filter: QueryFilter,
    /// The body whose colliders it skips.
    own_body: Option<BodyId>,
    hit: Option<RayHit>,
    /// What its events last said that it hits: the collider, and that one's owner.
    announced: [Option<NodeId>; 2],
}

/// Every ray. The dead are dropped at the next cast.
#[derive(Default)]
struct Rays(Vec<NodeId>);

resource!(Rays);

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
        self.read(Dependency::Node, |runtime, id| ray_targets(runtime, id)[1].map(|target| runtime.handle(target)))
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
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        runtime.resources.get_mut::<Rays>().0.push(id);
        Ok(())
    }

    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        self.own_body = owning_body(runtime, id);
        self.filter.groups.clone_from(&self.collides_with);
        self.filter.mask = self.mask;
        self.filter.skips_sensors = self.skips_sensors;
        Ok(())
    }
}

/// A ray's origin and travel in the world, unless it is off.
fn ray_line(runtime: &Runtime, id: NodeId) -> Option<(&RayState, Vec2, Vec2)> {
    let (state, global) = (runtime.state::<RayState>(id)?, runtime.tree.global(id));
    let travel = global.transform_vector2(state.direction);
    let is_on = state.enabled && runtime.tree[id].pace.is_active && runtime.tree.is_alive(id);
    (is_on && travel.length_squared().is_normal() && global.is_finite()).then_some((state, global.translation, travel))
}

/// What a ray hits, and the owner of that.
fn cast_one(runtime: &Runtime, world: &World, id: NodeId) -> Option<(RayHit, NodeId)> {
    let (state, origin, travel) = ray_line(runtime, id)?;
    let hit = world.cast_ray(origin, travel, |def| {
        (state.own_body.is_none() || def.body != state.own_body) && state.filter.sees(runtime, def)
    })?;
    Some((ray_hit(runtime, hit, travel), NodeId::from_key(hit.body.unwrap_or(hit.key))))
}

/// The living collider that a ray hits, and its owner.
fn ray_targets(runtime: &Runtime, id: NodeId) -> [Option<NodeId>; 2] {
    let hit = runtime.state::<RayState>(id).and_then(|state| state.hit);
    let collider = hit.map(|hit| hit.collider.key).filter(|&collider| runtime.tree.is_alive(collider));
    [
        collider,
        collider
            .map(|collider| runtime.state::<ColliderState>(collider).and_then(|state| state.owner).unwrap_or(collider)),
    ]
}

/// Takes a ray's events one step towards what it hits: which of the two it is about, whether
/// that is an enter, and the node.
fn next_ray_event(runtime: &mut Runtime, id: NodeId) -> Option<(usize, bool, Node)> {
    let targets = ray_targets(runtime, id);
    let is_alive = runtime.tree.is_alive(id);
    if targets[0].is_none() && runtime.state_mut::<RayState>(id).filter(|_| is_alive)?.hit.take().is_some() {
        runtime.watches.touch(id);
    }
    let state = runtime.state_mut::<RayState>(id).filter(|_| is_alive)?;
    let differing = || (0..2).filter(|&which| state.announced[which] != targets[which]);
    let which = differing().find(|&which| state.announced[which].is_some()).or_else(|| differing().next())?;
    let (node, is_enter) = match state.announced[which].take() {
        Some(left) => (left, false),
        None => (*state.announced[which].insert(targets[which]?), true),
    };
    Some((which, is_enter, runtime.handle(node)))
}

/// For the debug view: each ray from its origin to where it ends, and whether that is a hit.
pub(crate) fn ray_lines(runtime: &Runtime) -> impl Iterator<Item = (NodeId, Vec2, Vec2, bool)> {
    runtime.resources.get::<Rays>().0.iter().filter_map(|&id| {
        let (state, origin, travel) = ray_line(runtime, id)?;
        Some((id, origin, state.hit.map_or(origin + travel, |hit| hit.point), state.hit.is_some()))
    })
}

/// Casts every ray, then tells each of a change of target: the exit, then the enter.
pub(crate) fn cast_rays() {
    let first_to_tell = with_runtime(|runtime| {
        flushed_physics(runtime);
        let Rays(mut rays) = take(runtime.resources.get_mut());
        rays.retain(|&id| runtime.tree.is_alive(id));
        let mut first_to_tell = None;
        for (index, &id) in rays.iter().enumerate() {
            let (hit, owner) = cast_one(runtime, &runtime.resources.get::<Physics>().world, id).unzip();
            let is_heard = !runtime.info[id].listeners.is_empty();
            let (state, targets) = (runtime.state_of::<RayState>(id), [hit.map(|hit| hit.collider.key), owner]);
            if !is_heard {
                state.announced = targets;
            } else if state.announced != targets {
                first_to_tell.get_or_insert(index);
            }
            if std::mem::replace(&mut state.hit, hit) != hit {
                runtime.watches.touch(id);
            }
        }
        *runtime.resources.get_mut() = Rays(rays);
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
        // The last handler may have written a signal that removes a ray or its target.
        flush();
        with_runtime(|runtime| {
            while let Some(&id) = runtime.resources.get::<Rays>().0.get(*index) {
                if let Some(event) = next_ray_event(runtime, id) {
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

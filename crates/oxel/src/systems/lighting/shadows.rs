//! Finds the colliders that stand in each light.

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::DrawList;

use crate::systems::camera::view::Eye;
use crate::systems::physics::moves::flushed_physics;
use crate::systems::physics::state::Physics;
use crate::tree::node::NodeId;
use crate::tree::pose::{Basis, Moment};
use crate::world::resources::resource;
use crate::world::runtime::Runtime;

/// How many pixels a shadow's edge may stray from a round collider.
const OUTLINE_TOLERANCE: f32 = 0.1;

/// The first light sets this, so that a game without any does not carry shadows.
#[derive(Default)]
struct Caster(Option<fn(&mut Runtime, &mut DrawList, NodeId, Moment)>);

resource!(Caster);

pub(super) fn install_shadows(runtime: &mut Runtime) {
    *runtime.resources.get_mut() = Caster(Some(cast));
}

/// Gives each light of a finished list its shadows. For those below `top`, only the colliders below that cast any.
pub(crate) fn cast_shadows(runtime: &mut Runtime, list: &mut DrawList, top: NodeId, moment: Moment) {
    if let Caster(Some(cast)) = *runtime.resources.get() {
        cast(runtime, list, top, moment);
    }
}

fn cast(runtime: &mut Runtime, list: &mut DrawList, top: NodeId, moment: Moment) {
    for light in list.lights_mut() {
        if let Some(id) = light.source().shadow_key.map(NodeId::from_key) {
            flushed_physics(runtime);
            let tree = &runtime.tree;
            let is_below_top = |id: NodeId| top == tree.root || tree.lineage(id).any(|up| up == top);
            let counts = |collider: NodeId| is_below_top(collider) == is_below_top(id);
            let to_world = if top != tree.root && is_below_top(id) {
                tree.global_at(id, moment)
            } else {
                to_world(runtime, id, moment)
            };
            light.set_casters(casters(runtime, to_world, light.source().radius, moment, counts));
        }
    }
}

fn to_world(runtime: &Runtime, id: NodeId, moment: Moment) -> Affine2 {
    let global = runtime.tree.global_at(id, moment);
    let is_on_screen = runtime.tree.lineage(id).any(|up| runtime.tree[up].basis == Basis::Screen);
    if is_on_screen { Eye::of_scene(runtime, moment).transform.inverse() * global } else { global }
}

/// The convex outlines within a light's radius, in its own pixels.
fn casters(
    runtime: &Runtime,
    to_world: Affine2,
    radius: f32,
    moment: Moment,
    counts: impl Fn(NodeId) -> bool,
) -> Vec<Vec<Vec2>> {
    let (physics, to_light) = (runtime.resources.get::<Physics>(), to_world.inverse());
    let reach = to_world.matrix2.abs() * Vec2::splat(radius);
    let (area, mut outlines) = (Aabb { min: -reach, max: reach }.moved(to_world.translation), Vec::new());
    if !to_light.is_finite() || !area.size().is_finite() {
        return outlines;
    }
    physics.world.for_each_near(area, |def, placed| {
        let id = NodeId::from_key(def.key);
        if physics.link(id).casts_shadow && counts(id) {
            // One that moves is drawn between two steps, and its shadow must be too.
            let position = placed.position
                + (runtime.tree.global_at(id, moment).translation - runtime.tree.global(id).translation);
            let in_light = |point: Vec2| to_light.transform_point2(position + point);
            placed.form.for_parts(
                |bounds| bounds.moved(placed.position).overlaps(area),
                |_, part| outlines.push(part.outline(OUTLINE_TOLERANCE).into_iter().map(in_light).collect()),
            );
        }
    });
    outlines
}

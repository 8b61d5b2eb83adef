//! Detectors that have their own gravity or wind.

use std::collections::BTreeMap;
use std::mem::take;

use oxel_physics::{BodyId, ForceField};

use super::moves::physics;
use crate::tree::node::NodeId;
use crate::world::resources::resource;
use crate::world::runtime::Runtime;

#[derive(Default)]
struct Areas {
    /// By their nodes' serials, so in the order of mounting. Those that have ended are dropped before the next step.
    fields: BTreeMap<u64, (NodeId, ForceField)>,
    /// The bodies that were in any in the last step.
    affected: Vec<BodyId>,
}

resource!(Areas);

pub(super) fn set_area(runtime: &mut Runtime, id: NodeId, field: ForceField) {
    let serial = runtime.info[id].serial;
    runtime.resources.get_mut::<Areas>().fields.insert(serial, (id, field));
    physics(runtime).apply_areas = Some(apply_areas);
}

/// Gives each body the field of the areas that it is in. One whose field stays the same may sleep.
fn apply_areas(runtime: &mut Runtime) {
    let mut areas: Areas = take(runtime.resources.get_mut());
    // A ref whose mount has failed can be bound again, to a node with another serial.
    let is_there = |serial, id| runtime.tree.is_alive(id) && runtime.info[id].serial == serial;
    areas.fields.retain(|&serial, &mut (id, field)| is_there(serial, id) && field != ForceField::default());

    let physics = physics(runtime);
    let mut felt: BTreeMap<BodyId, ForceField> =
        areas.affected.drain(..).map(|body| (body, ForceField::default())).collect();
    for &(id, field) in areas.fields.values() {
        for body in
            physics.link(id).body.into_iter().flat_map(|area| physics.world.bodies_touching(area, |def| !def.is_sensor))
        {
            let sum = felt.entry(body).or_default();
            *sum = ForceField { gravity: field.gravity.or(sum.gravity), wind: sum.wind + field.wind };
        }
    }
    for (body, field) in felt {
        physics.world.set_field(body, field);
        areas.affected.extend((field != ForceField::default()).then_some(body));
    }
    *runtime.resources.get_mut() = areas;
}

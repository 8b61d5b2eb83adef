//! Gives nodes that are mounted after an edit the new literals in place of the compiled ones.

use std::cell::RefCell;
use std::rc::Rc;

use oxel_live::{Site, Spot};

use super::element::{PropWrite, PropWrites};
use crate::base::error::{Checked, Origin};
use crate::base::warnings::warn;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

pub(crate) type Override = Rc<dyn Fn(&mut Runtime, NodeId) -> Checked>;

thread_local! {
    static OVERRIDES: RefCell<Vec<(Site, Override)>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn set_override(site: Site, write: Override) {
    OVERRIDES.with_borrow_mut(|overrides| {
        overrides.retain(|(known, _)| *known != site);
        overrides.push((site, write));
    });
}

/// The props of the tag that is written at `origin`. An edited one keeps its turn, and if it is bad, its old value.
pub(super) fn overridden(origin: Origin, mut writes: PropWrites) -> PropWrites {
    OVERRIDES.with_borrow(|overrides| {
        for (site, write) in overrides.iter().filter(|(site, _)| site.is_on_tag_at(origin)) {
            // A prop that was given `None` has no write.
            let index = writes.iter().rposition(|write| Spot::of(write.origin) == site.prop_spot);
            let (compiled, write) = (index.map(|index| writes.remove(index)), write.clone());
            let origin = compiled.as_ref().map_or(origin, |compiled| compiled.origin);
            let apply = move |runtime: &mut Runtime, id| {
                write(runtime, id).or_else(|problem| {
                    warn(origin, problem.in_markup(&runtime.describe(id), origin).to_string());
                    compiled.map_or(Ok(()), |compiled| (compiled.apply)(runtime, id))
                })
            };
            writes.insert(index.unwrap_or(writes.len()), PropWrite { origin, apply: Box::new(apply) });
        }
    });
    writes
}

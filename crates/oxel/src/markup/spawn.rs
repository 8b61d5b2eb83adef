//! Mounting below a node while the game runs.

use std::panic::Location;

use oxel_reactive::{flush_once_for, is_structure_stale, is_updating};

use super::element::Element;
use super::mount::mount;
use super::mounting::Place;
use crate::base::error::Error;
use crate::base::warnings::warn;
use crate::tree::node::NodeId;
use crate::world::contexts::Contexts;
use crate::world::node::Node;
use crate::world::runtime::Runtime;

impl Node {
    /// Mounts an element as the node's last children, at once, and returns its first root.
    ///
    /// If the element holds a bad value, nothing is mounted and a warning says why.
    #[track_caller]
    pub fn spawn(self, element: Element) -> Option<Node> {
        self.spawn_under(None, element)
    }

    /// Like [`spawn`](Self::spawn), but returns the error instead of warning of it.
    #[track_caller]
    pub fn try_spawn(self, element: Element) -> Result<Option<Node>, Error> {
        self.try_spawn_under(None, element)
    }

    #[track_caller]
    pub(crate) fn spawn_under(self, contexts: Option<Contexts>, element: Element) -> Option<Node> {
        let origin = Location::caller();
        self.try_spawn_under(contexts, element).unwrap_or_else(|error| {
            warn(origin, format!("`spawn` at {origin} was refused: {error}"));
            None
        })
    }

    #[track_caller]
    fn try_spawn_under(self, contexts: Option<Contexts>, element: Element) -> Result<Option<Node>, Error> {
        // No list can catch up during a mount, and the new components may look at what one holds.
        if is_structure_stale() && !is_updating() {
            flush_once_for(Location::caller());
        }
        let place = self.write("spawn", |runtime, parent| {
            let contexts = contexts.unwrap_or_else(|| runtime.info[parent].contexts.clone());
            Ok(Place { parent, before: None, contexts })
        });
        let Some(place) = place else { return Ok(None) };
        let roots = mount(element, place)?;
        let first = |runtime: &mut Runtime, _| {
            let is_real = |&id: &NodeId| runtime.info.get(id).is_none_or(|info| !info.is_anchor);
            roots.into_iter().find(is_real).map(|id| runtime.handle(id))
        };
        Ok(self.visit(first).flatten())
    }
}

//! The state of the mounts that are under way.

use oxel_reactive::Scope;

use crate::base::error::{Error, ErrorKind, Origin, Problem};
use crate::base::warnings::warn;
use crate::tree::node::{Life, NodeId};
use crate::world::contexts::Contexts;
use crate::world::resources::resource;
use crate::world::runtime::{with_resource, with_runtime};

/// Where an element goes.
#[derive(Clone)]
pub(crate) struct Place {
    pub parent: NodeId,
    pub before: Option<NodeId>,
    pub contexts: Contexts,
}

/// What to do once a mount has succeeded.
pub(crate) enum Start {
    Node(NodeId),
    Task(Box<dyn FnOnce()>),
}

#[derive(Default)]
pub(crate) struct Mounting {
    pub(super) depth: usize,
    /// Parents first.
    pub(super) built: Vec<NodeId>,
    pub(super) scopes: Vec<Scope>,
    /// Children first.
    pub(super) starts: Vec<Start>,
    /// From `use_mount`, until the component that called it has mounted its markup.
    pub hooks: Vec<Start>,
    /// A bad value that a reactive prop or a nested mount gave.
    pub(super) failure: Option<Error>,
}

resource!(Mounting);

impl Mounting {
    /// Runs `task` once the mount that is under way has succeeded.
    pub fn on_start(&mut self, task: impl FnOnce() + 'static) {
        self.starts.push(Start::Task(Box::new(task)));
    }
}

/// Tells of a bad value for a node: by failing its mount, or after that with a warning.
pub(crate) fn report(id: NodeId, problem: Problem, origin: Origin) {
    fail(id, with_runtime(|runtime| problem.in_markup(&runtime.describe(id), origin)), origin);
}

pub(crate) fn fail(id: NodeId, error: Error, origin: Origin) {
    if with_runtime(|runtime| runtime.tree.life(id)) == Some(Life::Building) {
        with_resource(|mounting: &mut Mounting| _ = mounting.failure.get_or_insert(error));
    } else {
        warn(origin, error.to_string());
    }
}

pub(super) fn too_deep(what: &str, limit: usize) -> Error {
    Error::new(
        ErrorKind::BadValue,
        format!("{what} are nested more than {limit} deep; check for one that holds itself without end"),
    )
}

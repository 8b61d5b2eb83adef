//! Turns an element into nodes, all of them or none.
//!
//! Nodes are first built in the tree, with their components run and their props set. Only when
//! the outermost mount is complete do they enter the engine and start. Until then a failure can
//! take everything back.

use std::any::TypeId;
use std::mem::take;

use oxel_reactive::{Scope, after_update, hold_structure, untrack};
use rustc_hash::FxHashSet;

use super::builder::build;
use super::element::Element;
use super::mounting::{Mounting, Place, Start, too_deep};
use crate::base::error::{Error, Problem};
use crate::tree::node::{Life, NodeId};
use crate::world::callbacks::note_in_call;
use crate::world::catch_up::catch_up_with;
use crate::world::events::emit;
use crate::world::lifecycle::Started;
use crate::world::owners::Roots;
use crate::world::runtime::{Mount, NodeInfo, Runtime, with_resource, with_runtime};
use crate::world::watches::NodePart;

/// How deep mounts may run inside each other, through conditional children, lists and `spawn` in
/// a component. Unlike all else, these use the stack.
const MAX_NESTED_MOUNTS: usize = 128;

/// The lists of a mount keep room for so many nodes: enough for spawns, but not for a whole level.
const KEPT_ROOM: usize = 1024;

/// How much was under way before a mount began.
#[derive(Clone, Copy)]
struct Mark {
    built: usize,
    scopes: usize,
    starts: usize,
    hooks: usize,
}

/// Mounts an element and returns its roots.
pub(crate) fn mount(element: Element, place: Place) -> Result<Roots, Error> {
    // A list or a conditional child elsewhere must wait, or it would join this mount and fail with it.
    let (roots, is_outermost) = hold_structure(|| build_all_or_nothing(element, place))?;
    note_in_call(|call| call.spawned.extend(&roots));
    if is_outermost {
        run_starts();
    }
    Ok(roots)
}

/// Mounts nodes that the engine makes for itself, and that run none of a game's code. No hook comes to belong to them.
pub(crate) fn mount_parts(element: Element, place: Place) -> Result<(), Error> {
    hold_structure(|| build_all_or_nothing(element, place)).map(drop)
}

/// Mounts an element and starts it at once, even while another mount is under way.
pub(crate) fn mount_at_once(element: Element, place: Place) -> Result<Roots, Error> {
    let outer = with_resource(|mounting: &mut Mounting| take(mounting));
    let roots = mount(element, place);
    with_resource(|mounting: &mut Mounting| *mounting = outer);
    roots
}

/// Also says whether it was the outermost mount.
fn build_all_or_nothing(element: Element, place: Place) -> Result<(Roots, bool), Error> {
    let (mark, depth, outer_failure) = with_resource(|Mounting { depth, built, scopes, starts, hooks, failure }| {
        *depth += 1;
        (
            Mark { built: built.len(), scopes: scopes.len(), starts: starts.len(), hooks: hooks.len() },
            *depth,
            failure.take(),
        )
    });
    let built = if depth <= MAX_NESTED_MOUNTS {
        untrack(|| build(element, place))
    } else {
        Err(too_deep("lists, conditional children or spawns", MAX_NESTED_MOUNTS))
    };
    let outcome = with_runtime(|runtime| {
        runtime.note_change();
        let mounting = runtime.resources.get_mut::<Mounting>();
        mounting.depth -= 1;
        let failure = std::mem::replace(&mut mounting.failure, outer_failure);
        let roots = built?;
        failure.map_or(Ok(()), Err)?;
        if depth == 1 {
            let built = take(&mut mounting.built);
            commit(runtime, built)?;
        }
        Ok((roots, depth == 1))
    });
    if outcome.is_err() {
        roll_back(mark);
    }
    outcome
}

/// Starts what has been mounted, then runs the `use_mount` hooks that belong to no component.
pub(crate) fn run_starts() {
    let starts = with_runtime(|Runtime { resources, tree, info, .. }| {
        let Mounting { starts, hooks, .. } = resources.get_mut();
        let has_start = |id: NodeId| {
            let is_heard = || info[id].listeners.iter().any(|listener| listener.event == TypeId::of::<Started>());
            tree.is_alive(id) && (is_heard() || info[id].kind.as_ref().is_some_and(|kind| kind.starter().is_some()))
        };
        starts.append(hooks);
        starts.retain(|start| !matches!(start, Start::Node(id) if !has_start(*id)));
        if starts.is_empty() {
            starts.shrink_to(KEPT_ROOM);
            return None;
        }
        Some(take(starts))
    });
    if let Some(starts) = starts {
        after_update(move || starts.into_iter().for_each(run_start));
    }
}

fn run_start(start: Start) {
    let id = match start {
        Start::Node(id) => id,
        Start::Task(task) => return task(),
    };
    catch_up_with(id);
    let starter = with_runtime(|runtime| runtime.tree.is_alive(id).then(|| runtime.info[id].kind.as_ref()?.starter()));
    if let Some(starter) = starter {
        starter.inspect(|start| untrack(|| start(id)));
        emit::<Started>(id, ());
    }
}

/// Has all that was built enter its systems.
fn commit(runtime: &mut Runtime, mut built: Vec<NodeId>) -> Result<(), Error> {
    let is_building = |id: NodeId| runtime.tree.life(id) == Some(Life::Building);
    let is_root = |&id: &NodeId| is_building(id) && runtime.tree[id].parent.is_some_and(|parent| !is_building(parent));
    let mut mount = Mount { roots: built.iter().copied().filter(is_root).collect(), undo: Vec::new() };
    if let Err((id, problem)) = enter_all(runtime, &built, &mut mount) {
        mount.undo.into_iter().rev().for_each(|undo| undo(runtime));
        runtime.resources.get_mut::<Mounting>().built = built;
        return Err(problem.in_markup(&runtime.describe(id), runtime.info[id].origin));
    }
    if built.len() > KEPT_ROOM {
        runtime.tree.moved.shrink_to(KEPT_ROOM);
    }
    built.clear();
    built.shrink_to(KEPT_ROOM);
    let mounting = runtime.resources.get_mut::<Mounting>();
    mounting.built = built;
    mounting.scopes.clear();
    mounting.scopes.shrink_to(KEPT_ROOM);
    Ok(())
}

fn enter_all(runtime: &mut Runtime, built: &[NodeId], mount: &mut Mount) -> Result<(), (NodeId, Problem)> {
    for &id in built {
        if runtime.tree.life(id) == Some(Life::Building) {
            runtime.flush_transforms();
            runtime.with_kind(id, |kind, runtime| kind.enter(runtime, id, mount)).map_err(|problem| (id, problem))?;
            runtime.tree[id].life = Life::Alive;
            runtime.watches.touch_all_parts(id);
        }
    }
    for &root in &mount.roots {
        // A root that moves its parent may have changed what its siblings belong to.
        runtime.refresh(runtime.tree.moved_by(root))?;
        runtime.watches.touch_part(runtime.tree[root].parent.unwrap_or(root), NodePart::Children);
    }
    Ok(())
}

/// Takes a node of a failed mount out again, leaving its handle free to be bound anew.
fn unbuild(runtime: &mut Runtime, id: NodeId) -> Option<NodeInfo> {
    let released = runtime.tree.moved_by(id);
    runtime.with_kind(id, |kind, runtime| kind.leave(runtime, id));
    runtime.tree.unlink(id);
    runtime.watches.touch_part(runtime.tree[id].parent.unwrap_or(id), NodePart::Children);
    if released != id && runtime.is_started(released) {
        _ = runtime.refresh(released);
    }
    if runtime.info[id].ref_type.is_none() {
        return runtime.free_node(id);
    }
    runtime.tree.unbind(id);
    runtime.watches.touch_all_parts(id);
    let mut old = take(&mut runtime.info[id]);
    runtime.info[id].ref_type = old.ref_type;
    // Inline handlers belong to the markup that failed.
    runtime.info[id].listeners = old.listeners.extract_if(.., |listener| listener.subscriber.owner.is_some()).collect();
    Some(old)
}

fn roll_back(mark: Mark) {
    let (infos, scopes, leftovers) = with_runtime(|runtime| {
        runtime.flush_transforms();
        let Mounting { built, scopes, starts, hooks, .. } = runtime.resources.get_mut();
        let (mut built, mut scopes) = (built.split_off(mark.built), scopes.split_off(mark.scopes));
        let tasks = (starts.split_off(mark.starts), hooks.split_off(mark.hooks.min(hooks.len())));
        built.retain(|&id| runtime.tree.is_alive(id));
        // Those that died meanwhile would be left with a parent that is gone.
        let going: FxHashSet<NodeId> = built.iter().copied().collect();
        for &id in &runtime.dead {
            runtime.tree[id].parent.take_if(|parent| going.contains(parent));
        }
        let infos: Vec<NodeInfo> = built.into_iter().rev().filter_map(|id| unbuild(runtime, id)).collect();
        // The hooks of a callback that spawned into this mount end with it too.
        scopes.extend(infos.iter().flat_map(|info| &info.holders).filter(|&&scope| runtime.owners.release(scope)));
        scopes.iter().for_each(|&scope| _ = runtime.owners.by_scope.remove(scope));
        (infos, scopes, (tasks, runtime.updates.take_inline_of_unbound(&runtime.tree)))
    });
    drop(leftovers);
    infos.into_iter().filter_map(|info| info.scope).chain(scopes).for_each(Scope::dispose);
}

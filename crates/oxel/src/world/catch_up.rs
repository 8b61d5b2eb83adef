//! Runs the stale readers that a node depends on, before that node is read, written or called back.
//!
//! A write to a signal only marks its readers, so that a burst of writes runs each once. Whatever could notice the
//! delay must therefore flush first. This tells when it need not, which keeps a loop over many nodes linear.

use oxel_reactive::{end_phase, flush, is_flush_due, is_updating};

use super::runtime::{Runtime, try_with_runtime, with_runtime};
use crate::tree::node::{Life, NodeId};

/// Further up than this, flushing is quicker than finding out whether it is needed.
const MAX_ANCESTORS: usize = 64;

/// A prop may follow a size that a layout gives, and so change the layout. What is left waits for the next phase.
const MAX_LAYOUT_ROUNDS: usize = 8;

/// Flushes, if that could change or end a node.
#[inline(always)]
pub(crate) fn catch_up_with(id: NodeId) {
    if is_flush_due() || is_updating() {
        flush_if_stale(id);
    }
}

#[cold]
fn flush_if_stale(id: NodeId) {
    if try_with_runtime(|runtime| may_be_stale(runtime, id)) == Some(true) {
        flush();
    }
}

fn may_be_stale(runtime: &Runtime, id: NodeId) -> bool {
    let Runtime { tree, info, .. } = runtime;
    match tree.life(id) {
        None => return false,
        // A list or a conditional child may be about to mount it.
        Some(Life::Unbound) => return true,
        Some(_) => {}
    }
    let scope_of = |id: NodeId| info.get(id)?.scope;
    let mover_of = |id: NodeId| info[id].extras.as_ref()?.moved_by_child;
    // Inside an `update` nothing can be flushed. Asking for it makes that line flush first from then on, which it
    // needs if the node has any reactive prop at all.
    let has_stale_props =
        |id| scope_of(id).is_some_and(|scope| is_updating() && !info[id].is_anchor || scope.may_be_stale());
    let mut upwards = std::iter::successors(Some(id), |&id| {
        let node = tree.get(id)?;
        if node.is_driven { info[id].region.or(node.parent) } else { node.parent }
    });
    let is_stale = |id: NodeId| {
        tree.get(id).is_some_and(|node| node.is_driven)
            && (has_stale_props(id) || mover_of(id).is_some_and(has_stale_props))
    };
    upwards.by_ref().take(MAX_ANCESTORS).any(is_stale) || upwards.next().is_some()
}

/// Runs every reader and every layout that a phase of the frame has left stale.
pub(crate) fn finish_phase() {
    flush();
    for _ in 0..MAX_LAYOUT_ROUNDS {
        if with_runtime(|runtime| runtime.tree.layout_changes.is_empty()) {
            break;
        }
        with_runtime(Runtime::flush_places);
        flush();
    }
    with_runtime(|runtime| runtime.watches.end_phase());
    end_phase();
}

//! Which widget keys and gamepads work, and which modal is on top.

use oxel_geometry::CompactSort;
use oxel_reactive::flush;

use super::menus::{Menus, OpenModal};
use super::navigation::{nearest_to, widgets_in};
use super::search::{can_take_focus, is_shown, scope, screen_area};
use super::widget::{Gesture, holds_focus, mark, offer, widget_of};
use crate::systems::input::events::{Blurred, Focused};
use crate::systems::input::gate::Gate;
use crate::systems::layout::items::is_box;
use crate::systems::layout::scroll::scroll_into_view;
use crate::tree::node::NodeId;
use crate::world::events::emit;
use crate::world::runtime::{Runtime, with_resource, with_runtime};

/// The focus, unless the scene is on its way out.
pub(super) fn usable_focus() -> Option<NodeId> {
    with_runtime(|runtime| runtime.resources.get::<Menus>().focus.filter(|_| !runtime.resources.get::<Gate>().is_shut))
}

/// Moves the focus, and tells both widgets.
pub(super) fn move_focus(to: Option<NodeId>, is_engaged: bool) {
    let from = with_runtime(|runtime| {
        let menus: &mut Menus = runtime.resources.get_mut();
        menus.is_engaged = is_engaged && to.is_some();
        let from = std::mem::replace(&mut menus.focus, to);
        if from != to {
            from.inspect(|&id| mark(runtime, id, |widget| &mut widget.is_pressed, false));
            from.inspect(|&id| mark(runtime, id, |widget| &mut widget.is_focused, false));
            to.inspect(|&id| mark(runtime, id, |widget| &mut widget.is_focused, true));
        }
        note_place(runtime);
        from
    });
    if from != to {
        for id in from.into_iter().filter(|&id| with_runtime(|runtime| runtime.tree.is_alive(id))) {
            offer(id, Gesture::Blur);
            emit::<Blurred>(id, ());
        }
        to.filter(|_| with_resource(|menus: &mut Menus| menus.focus) == to).inspect(|&id| emit::<Focused>(id, ()));
    }
}

/// Likewise for keys and for the game's own code, which show where it has gone.
pub(super) fn bring_focus(to: NodeId) {
    with_runtime(|runtime| scroll_into_view(runtime, to));
    move_focus(Some(to), true);
}

/// Outside a modal, gives the game its keys back. Says whether a widget that takes all of them has lost the focus.
pub(super) fn disengage() -> bool {
    let is_held = with_runtime(|runtime| {
        let menus: &mut Menus = runtime.resources.get_mut();
        menus.is_engaged &= !menus.open.is_empty();
        menus.focus.is_some_and(|id| holds_focus(runtime, id))
    });
    if is_held {
        move_focus(None, false);
    }
    is_held
}

pub(super) fn focus_by_code(id: NodeId, is_wanted: bool) {
    settle(false);
    if is_wanted && with_runtime(|runtime| can_take_focus(runtime, id)) {
        bring_focus(id);
    } else if !is_wanted && with_resource(|menus: &mut Menus| menus.focus) == Some(id) {
        move_focus(None, false);
    }
}

/// Who is to have the focus, and whether it is engaged.
type Claim = Option<(NodeId, bool)>;

/// Opens and closes modals, and finds the focus a widget that can have it. A modal that has closed lets the game hear
/// again only `between_frames`.
pub(super) fn settle(between_frames: bool) {
    flush();
    let (claim, current) = with_runtime(|runtime| {
        let menus: &mut Menus = runtime.resources.get_mut();
        menus.is_settling_due = false;
        let (current, chore) = (menus.focus.map(|id| (id, menus.is_engaged)), menus.chore.take());
        chore.inspect(|chore| chore(runtime));
        let claim = settle_modals(runtime, current, between_frames);
        let claim = auto_focus(runtime).map(|id| (id, true)).or(claim);
        let claim = claim.filter(|&(id, _)| can_take_focus(runtime, id)).or_else(|| heir(runtime, claim));
        (claim, current)
    });
    match claim {
        _ if claim == current && between_frames => with_runtime(note_place),
        _ if claim == current => {}
        Some((id, true)) => bring_focus(id),
        other => move_focus(other.map(|(id, _)| id), false),
    }
}

fn settle_modals(runtime: &mut Runtime, mut claim: Claim, between_frames: bool) -> Claim {
    let mut open = std::mem::take(&mut runtime.resources.get_mut::<Menus>().open);
    while let Some(index) = open.iter().rposition(|modal| !is_shown(runtime, modal.id)) {
        let closed = open.remove(index);
        *open.get_mut(index).map_or(&mut claim, |above| &mut above.opener) = closed.opener;
    }
    let menus: &Menus = runtime.resources.get();
    let is_new = |&id: &NodeId| open.iter().all(|modal| modal.id != id) && is_shown(runtime, id);
    let mut opened: Vec<NodeId> = menus.modals.keys().filter(is_new).collect();
    opened.compact_sort_by_key(|&id| runtime.info[id].serial);
    open.extend(opened.iter().map(|&id| OpenModal { id, opener: claim.take() }));

    let (top, is_held) = (open.last().map(|modal| modal.id), open.iter().any(|modal| menus.modals[modal.id]));
    let menus: &mut Menus = runtime.resources.get_mut();
    menus.has_new_widgets |= !opened.is_empty();
    let gate: &mut Gate = runtime.resources.get_mut();
    gate.modals.extend(open.iter().enumerate().map(|(place, modal)| (modal.id, place)));
    let modal = if between_frames || !opened.is_empty() { top } else { gate.modal };
    if (std::mem::replace(&mut gate.modal, modal), std::mem::replace(&mut runtime.time.is_held, is_held))
        != (modal, is_held)
    {
        runtime.watches.touch(runtime.tree.root);
    }
    runtime.resources.get_mut::<Menus>().open = open;
    claim
}

/// The first widget with `autoFocus` that has come into view. One below a modal gets the focus when that closes.
fn auto_focus(runtime: &mut Runtime) -> Option<NodeId> {
    let (mut all, mut first) = (std::mem::take(&mut runtime.resources.get_mut::<Menus>().auto_focus), None);
    all.retain_mut(|(id, was_ready)| {
        let Some(widget) = widget_of(runtime, *id).map(|widget| widget.parts().1).filter(|widget| widget.auto_focus)
        else {
            return false;
        };
        let is_ready = !widget.disabled && is_shown(runtime, *id);
        if !std::mem::replace(was_ready, is_ready) && is_ready {
            if can_take_focus(runtime, *id) {
                first = first.or(Some(*id));
            } else {
                wait_for_modal(runtime, *id);
            }
        }
        true
    });
    runtime.resources.get_mut::<Menus>().auto_focus = all;
    first
}

fn wait_for_modal(runtime: &mut Runtime, id: NodeId) {
    let Runtime { resources, tree, .. } = runtime;
    let Menus { open, .. } = resources.get_mut();
    let above = open.iter().rposition(|modal| tree.lineage(id).any(|up| up == modal.id)).map_or(0, |own| own + 1);
    open.get_mut(above).into_iter().for_each(|modal| modal.opener = Some((id, true)));
}

/// Who takes over from a widget that cannot have the focus: its nearest neighbour, or the first in a new modal.
fn heir(runtime: &mut Runtime, lost: Claim) -> Claim {
    let menus: &mut Menus = runtime.resources.get_mut();
    let (is_in_modal, has_new_widgets) = (!menus.open.is_empty(), std::mem::take(&mut menus.has_new_widgets));
    let last_place =
        menus.last_place.filter(|_| lost.is_some_and(|(id, is_engaged)| is_engaged && Some(id) == menus.focus));
    let neighbour = last_place
        .filter(|&(_, top)| runtime.tree.is_alive(top))
        .and_then(|(area, top)| nearest_to(runtime, top, area));
    let wants_any = is_in_modal && (has_new_widgets || lost.is_some());
    let first = || {
        let candidates = widgets_in(runtime, scope(runtime));
        let is_preferred = |id: &&NodeId| runtime.resources.get::<Menus>().auto_focus.iter().any(|(own, _)| own == *id);
        candidates.iter().find(is_preferred).or(candidates.first()).copied()
    };
    neighbour.or_else(|| wants_any.then(first)?).map(|id| (id, true))
}

fn note_place(runtime: &mut Runtime) {
    let place = runtime.resources.get::<Menus>().focus.filter(|&id| runtime.tree.is_alive(id)).map(|id| {
        let top = runtime.tree.lineage(id).filter(|&up| is_box(runtime, up)).last().unwrap_or(id);
        (screen_area(runtime, id), top)
    });
    runtime.resources.get_mut::<Menus>().last_place = place;
}

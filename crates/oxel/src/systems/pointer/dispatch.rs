//! Sends the pointer's events to what it is over.

use glam::Vec2;
use oxel_platform::{InputEvent, MouseButton};
use oxel_reactive::flush;

use super::clickable::ClickableState;
use super::events::{
    Clicked, PointerEntered, PointerExited, PointerMoved, PointerOver, PointerPressed, PointerReleased,
};
use super::hit_test::{is_pointable, targets_at};
use super::state::{Drag, Pointer, Targets, change_pointer, pointer_in};
use crate::systems::input::state::events_of_frame;
use crate::tree::node::NodeId;
use crate::world::catch_up::catch_up_with;
use crate::world::events::{EventKind, emit};
use crate::world::node::Node;
use crate::world::runtime::{with_resource, with_runtime};

/// Goes through this frame's events in order, so that a quick click lands where it was made.
pub(crate) fn dispatch_pointer() {
    for event in events_of_frame() {
        match event {
            InputEvent::PointerMoved(point) => {
                change_pointer(|pointer| pointer.position = Some(point).filter(|point| point.is_finite()));
                tell::<PointerMoved>(&track());
            }
            InputEvent::PointerLeft => change_pointer(|pointer| pointer.position = None),
            InputEvent::Mouse(button, true) => press(button),
            InputEvent::Mouse(button, false) => release(button),
            InputEvent::Focus(false) => {
                change_pointer(|pointer| pointer.press = None);
                current_drag().inspect(|drag| drag.end(false));
            }
            _ => {}
        }
    }
    // Things move under a pointer that does not.
    tell::<PointerOver>(&track());
}

fn current_drag() -> Option<Drag> {
    with_resource(|pointer: &mut Pointer| pointer.drag)
}

fn position() -> Option<Vec2> {
    with_resource(|pointer: &mut Pointer| pointer.position)
}

/// Brings any drag and the hover up to date, and gives what is hovered.
fn track() -> Targets {
    // An earlier handler may have written a signal that shows, moves or disables an area.
    flush();
    if let Some(drag) = current_drag() {
        match (with_runtime(|runtime| is_pointable(runtime, drag.node.key)), position()) {
            (false, _) => drag.end(false),
            (true, Some(position)) => drag.follow(position),
            (true, None) => drag.leave_window(),
        }
        flush();
    }
    let hovered: Targets = match (current_drag(), position()) {
        (Some(drag), _) => [drag.node.key].into_iter().collect(),
        (None, Some(position)) => with_runtime(|runtime| targets_at(runtime, position)),
        (None, None) => Targets::new(),
    };
    let before = change_pointer(|pointer| std::mem::replace(&mut pointer.hovered, hovered.clone()));
    for &id in before.iter().filter(|id| !hovered.contains(id)) {
        if with_runtime(|runtime| runtime.tree.is_alive(id)) {
            emit::<PointerExited>(id, ());
        }
    }
    hovered.iter().filter(|id| !before.contains(id)).for_each(|&id| emit::<PointerEntered>(id, ()));
    hovered
}

fn press(button: MouseButton) {
    let targets = track();
    let is_first = change_pointer(|pointer| {
        let is_first = pointer.press.is_none();
        if is_first {
            pointer.press = Some((button, targets.clone()));
            pointer.has_dragged = false;
        }
        is_first
    });
    tell::<PointerPressed>(&targets);
    // A draggable lets nothing through, so it can only be the lowest.
    let Some(&id) = targets.first().filter(|_| is_first && current_drag().is_none()) else { return };
    catch_up_with(id);
    let grabbed = with_runtime(|runtime| is_pointable(runtime, id).then(|| runtime.handle::<Node>(id)));
    if let Some((draggable, position)) = grabbed.and_then(Node::cast).zip(position()) {
        Drag::start(draggable, position);
    }
}

fn release(button: MouseButton) {
    let mut targets = track();
    let press = change_pointer(|pointer| pointer.press.take_if(|(first, _)| *first == button));
    tell::<PointerReleased>(&targets);
    if let Some((_, pressed)) = press {
        current_drag().inspect(|drag| drag.end(true));
        let has_dragged = with_resource(|pointer: &mut Pointer| pointer.has_dragged);
        targets.retain(|id| pressed.contains(id) && !has_dragged);
        tell::<Clicked>(&targets);
    }
}

fn tell<E: EventKind<Payload = Vec2>>(targets: &[NodeId]) {
    for &id in targets {
        catch_up_with(id);
        let point = with_runtime(|runtime| {
            let point = pointer_in(runtime, id)?;
            runtime.state_mut::<ClickableState>(id).into_iter().for_each(|state| state.last_point = point);
            Some(point)
        });
        point.into_iter().for_each(|point| emit::<E>(id, point));
    }
}

//! Finds what the pointer is over, and sends it the pointer's events.

use std::mem::take;

use glam::Vec2;
use oxel_geometry::{Contour, contours};
use oxel_platform::InputEvent;
use smallvec::SmallVec;

use super::drag::Drag;
use crate::game::screen::Screen;
use crate::hooks::events::{EventKind, emit};
use crate::runtime::{Runtime, with_runtime};
use crate::tags::geometry::CURVE_TOLERANCE;
use crate::tree::NodeId;
use crate::tree::descent::Descent;
use crate::{MouseButton, Node};

pub(crate) mod events {
    use glam::Vec2;

    crate::markup::define::events! {
        /// A button went down and up again on the same clickable, or on a draggable that was not dragged further than
        /// 4 pixels on screen. Gives the pointer in the node's pixels.
        Clicked(Vec2);
        /// The pointer has come over a clickable or a draggable. Gives `()`.
        PointerEntered(());
        /// The pointer is no longer over a clickable or a draggable. Gives `()`.
        PointerExited(());
        /// Every frame while the pointer is over a clickable or a draggable. Gives the pointer in the node's pixels.
        PointerOver(Vec2);
        /// The pointer has moved over a clickable or a draggable. Gives it in the node's pixels.
        PointerMoved(Vec2);
        /// A button went down over a clickable or a draggable. Gives the pointer in the node's pixels.
        PointerPressed(Vec2);
        /// A button went up over a clickable or a draggable. Gives the pointer in the node's pixels.
        PointerReleased(Vec2);
    }

    pub use self::{PointerEntered as MouseEntered, PointerExited as MouseExited, PointerOver as MouseOver};
}
use self::events::*;

#[derive(Default)]
pub(crate) struct Pointer {
    /// Clickables and draggables.
    pub targets: Vec<NodeId>,
    pub drop_areas: Vec<NodeId>,
    /// On screen, as of the event that is being dealt with.
    pub position: Option<Vec2>,
    pub hovered: Option<NodeId>,
    /// The button that went down first, and on what.
    pub press: Option<(MouseButton, Option<NodeId>)>,
    /// That press has dragged something, so it is no click.
    pub has_dragged: bool,
    pub drag: Option<Drag>,
}

/// Goes through this frame's events in order, so that a quick click lands where it was made.
pub(crate) fn dispatch() {
    with_runtime(|runtime| {
        let Pointer { targets, drop_areas, .. } = &mut runtime.stage.pointer;
        [targets, drop_areas].into_iter().for_each(|list| list.retain(|&id| runtime.tree.is_alive(id)));
    });
    for event in (0..).map_while(|index| with_runtime(|runtime| runtime.input.events.get(index).copied())) {
        match event {
            InputEvent::PointerMoved(point) => {
                with_runtime(|runtime| runtime.stage.pointer.position = Some(point).filter(|point| point.is_finite()));
                tell::<PointerMoved>(track());
            }
            InputEvent::PointerLeft => with_runtime(|runtime| runtime.stage.pointer.position = None),
            InputEvent::Mouse(button, true) => press(button),
            InputEvent::Mouse(button, false) => release(button),
            InputEvent::Focus(false) => {
                with_runtime(|runtime| runtime.stage.pointer.press = None);
                current_drag().inspect(|drag| drag.end(false));
            }
            _ => {}
        }
    }
    // Things move under a pointer that does not.
    tell::<PointerOver>(track());
}

fn current_drag() -> Option<Drag> {
    with_runtime(|runtime| runtime.stage.pointer.drag)
}

/// Brings any drag and the hover up to date, and gives what is hovered.
fn track() -> Option<NodeId> {
    if let Some(drag) = current_drag() {
        match with_runtime(|runtime| (runtime.is_pointable(drag.node.key), runtime.stage.pointer.position)) {
            (false, _) => drag.end(false),
            (true, Some(position)) => drag.follow(position),
            (true, None) => drag.leave_window(),
        }
    }
    let (left, hovered) = with_runtime(|runtime| {
        let targets = take(&mut runtime.stage.pointer.targets);
        let position = runtime.stage.pointer.position;
        let dragged = runtime.stage.pointer.drag.map(|drag| drag.node.key);
        let hovered = dragged.or_else(|| runtime.topmost_at(&targets, position?, |_, _| true));
        runtime.stage.pointer.targets = targets;
        (std::mem::replace(&mut runtime.stage.pointer.hovered, hovered), hovered)
    });
    if left != hovered {
        left.filter(|&id| with_runtime(|runtime| runtime.tree.is_alive(id)))
            .inspect(|&id| emit::<PointerExited>(id, ()));
        hovered.inspect(|&id| emit::<PointerEntered>(id, ()));
    }
    hovered
}

fn press(button: MouseButton) {
    let target = track();
    let is_first = with_runtime(|runtime| {
        let pointer = &mut runtime.stage.pointer;
        let is_first = pointer.press.is_none();
        if is_first {
            pointer.press = Some((button, target));
            pointer.has_dragged = false;
        }
        is_first
    });
    tell::<PointerPressed>(target);
    let grabbed = with_runtime(|runtime| {
        let id = target.filter(|&id| is_first && runtime.stage.pointer.drag.is_none() && runtime.is_pointable(id))?;
        Some((runtime.handle::<Node>(id), runtime.stage.pointer.position?))
    });
    if let Some((draggable, position)) = grabbed.and_then(|(node, position)| Some((node.cast()?, position))) {
        Drag::start(draggable, position);
    }
}

fn release(button: MouseButton) {
    let target = track();
    let press = with_runtime(|runtime| runtime.stage.pointer.press.take_if(|(first, _)| *first == button));
    tell::<PointerReleased>(target);
    if let Some((_, pressed)) = press {
        current_drag().inspect(|drag| drag.end(true));
        let is_click = target == pressed && !with_runtime(|runtime| runtime.stage.pointer.has_dragged);
        tell::<Clicked>(target.filter(|_| is_click));
    }
}

fn tell<E: EventKind<Payload = Vec2>>(target: Option<NodeId>) {
    if let Some((id, point)) = target.and_then(|id| with_runtime(|runtime| Some((id, runtime.pointer_in(id)?)))) {
        emit::<E>(id, point);
    }
}

impl Runtime {
    pub fn pointer_in_picture(&self) -> Option<Vec2> {
        self.input.pointer.filter(|&point| self.is_in_picture(point))
    }

    /// The pointer in a living node's own pixels.
    pub fn pointer_in(&self, id: NodeId) -> Option<Vec2> {
        let on_screen = self.stage.pointer.position.filter(|_| self.tree.is_alive(id))?;
        self.to_own_pixels(&mut Screen::at(self.now()), id, on_screen)
    }

    /// A place on screen in the world that a node is in.
    pub fn to_world(&self, id: NodeId, on_screen: Vec2) -> Vec2 {
        Screen::at(self.now()).lens_of(self, id).inverse().transform_point2(on_screen)
    }

    /// Of the candidates that are on show, hold a place in the picture and `count`, the one that is drawn last.
    pub fn topmost_at(
        &mut self,
        candidates: &[NodeId],
        on_screen: Vec2,
        mut counts: impl FnMut(&Self, NodeId) -> bool,
    ) -> Option<NodeId> {
        if !self.is_in_picture(on_screen) {
            return None;
        }
        let mut screen = Screen::at(self.now());
        let mut hidden = Descent::new(false);
        let is_hit = |&id: &NodeId| {
            let may_be_hit = self.is_pointable(id) && counts(self, id);
            let point = may_be_hit.then(|| self.to_own_pixels(&mut screen, id, on_screen)).flatten();
            point.zip(self.area(id)).is_some_and(|(point, area)| area.contains(point))
                && !self.is_hidden(&mut hidden, id)
        };
        let hits: SmallVec<[NodeId; 8]> = candidates.iter().copied().filter(is_hit).collect();
        self.tree.last_drawn(&hits)
    }

    /// For the debug view.
    pub fn pointer_outlines(&mut self) -> Vec<(NodeId, Contour)> {
        let mut outlines = Vec::new();
        let mut hidden = Descent::new(false);
        for id in [&self.stage.pointer.targets[..], &self.stage.pointer.drop_areas].concat() {
            if self.is_pointable(id) && !self.is_hidden(&mut hidden, id) {
                outlines.extend(
                    self.area(id)
                        .into_iter()
                        .flat_map(|area| contours(&area.shape, CURVE_TOLERANCE))
                        .map(|contour| (id, contour)),
                );
            }
        }
        outlines
    }

    fn is_in_picture(&self, point: Vec2) -> bool {
        point.cmpge(Vec2::ZERO).all() && point.cmplt(self.settings.size.as_vec2()).all()
    }

    fn to_own_pixels(&self, screen: &mut Screen, id: NodeId, on_screen: Vec2) -> Option<Vec2> {
        Some(screen.transform_of(self, id).inverse().transform_point2(on_screen)).filter(|point| point.is_finite())
    }

    fn is_hidden(&self, hidden: &mut Descent<bool>, id: NodeId) -> bool {
        hidden.value(self.tree.lineage(id), |above, up| above || self.tree[up].is_hidden)
    }

    /// Hiding does not count here: a game may hide what is dragged, and show a stand-in.
    fn is_pointable(&mut self, id: NodeId) -> bool {
        self.tree.is_alive(id) && self.tree[id].pace.is_active && self.area(id).is_some_and(|area| !area.disabled)
    }
}

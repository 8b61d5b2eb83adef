//! Finds what the pointer is over, and sends it the pointer's events.

use std::mem::take;

use glam::{Mat2, Vec2};
use oxel_geometry::{Contour, Form, contours};
use oxel_platform::InputEvent;

use crate::error::Checked;
use crate::hooks::events::{EventKind, emit};
use crate::markup::rules::Rule;
use crate::runtime::{Runtime, with_runtime};
use crate::tags::drag::Drag;
use crate::tags::geometry::{CURVE_TOLERANCE, has_outline};
use crate::tree::NodeId;
use crate::{MouseButton, Node, Shape, shapes};

pub(crate) mod events {
    use glam::Vec2;

    crate::markup::define::events! {
        /// A button went down and up again on the same clickable or draggable. Gives the pointer in the node's pixels.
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

/// The shape of a node that the pointer can be over.
pub(crate) struct Area {
    pub shape: Shape,
    pub disabled: bool,
    form: Option<Form>,
}

impl Default for Area {
    fn default() -> Self {
        Self { shape: shapes::rectangle(0, 0), disabled: false, form: None }
    }
}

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
    pub drag: Option<Drag>,
}

/// Gives a tag whose state has an `area` its `shape`, `size` and `disabled` props.
macro_rules! area_props {
    ($handle:ident: $state:ident) => {
        $crate::markup::define::props!($handle: $state {
            /// It lets the pointer through to what lies below. Default false.
            disabled in area: bool => set_disabled;
        });

        impl<A, B> $crate::Tag<$handle, A, B> {
            /// Where the pointer counts as over it, edges included.
            #[track_caller]
            pub fn shape<M>(self, shape: impl $crate::IntoProp<$crate::Shape, M>) -> $crate::Tag<$handle, $crate::markup::component::Given, B> {
                self.prop("shape", $crate::input::pointer::set_shape, shape).needing()
            }

            /// A `shape` that is a rectangle of this size.
            #[track_caller]
            pub fn size<M>(self, size: impl $crate::IntoProp<$crate::Vec2, M>) -> $crate::Tag<$handle, $crate::markup::component::Given, B> {
                let set = |runtime: &mut _, id, size: $crate::Vec2| $crate::input::pointer::set_shape(runtime, id, $crate::shapes::rectangle(size.x, size.y));
                self.prop("size", set, size).needing()
            }
        }

        impl $handle {
            /// Where the pointer counts as over it.
            #[track_caller]
            pub fn shape(self) -> $crate::Shape {
                self.read_state(|state: &$state| state.area.shape.clone())
            }

            /// Changes where the pointer counts as over it.
            #[track_caller]
            pub fn set_shape(self, shape: $crate::Shape) {
                self.write("set_shape", |runtime, id| $crate::input::pointer::set_shape(runtime, id, shape));
            }
        }
    };
}

/// Gives a tag the [`area_props`], and the pointer's events and getters.
macro_rules! pointer_props {
    ($handle:ident: $state:ident) => {
        $crate::input::pointer::area_props!($handle: $state);

        const _: () = {
            use $crate::input::pointer::events::*;

            $crate::markup::define::handlers!($handle {
                Clicked => on_click;
                PointerEntered => on_pointer_enter | on_mouse_enter;
                PointerExited => on_pointer_exit | on_mouse_exit;
                PointerOver => on_pointer_over | on_mouse_over;
                PointerMoved => on_pointer_move;
                PointerPressed => on_pointer_press;
                PointerReleased => on_pointer_release | on_pointer_unpress;
            });
        };

        impl $handle {
            /// Whether the pointer is over it, with nothing above.
            #[track_caller]
            pub fn is_hovered(self) -> bool {
                self.read(|runtime, id| runtime.stage.pointer.hovered == Some(id))
            }

            /// Whether a button went down on it and is still down.
            #[track_caller]
            pub fn is_pressed(self) -> bool {
                self.read(|runtime, id| runtime.stage.pointer.press.is_some_and(|(_, target)| target == Some(id)))
            }

            /// Where the pointer is in its own pixels, while it is hovered.
            #[track_caller]
            pub fn pointer_position(self) -> Option<$crate::Vec2> {
                self.read(|runtime, id| runtime.pointer_in(id).filter(|_| runtime.stage.pointer.hovered == Some(id)))
            }
        }
    };
}
pub(crate) use {area_props, pointer_props};

pub(crate) fn set_shape(runtime: &mut Runtime, id: NodeId, shape: Shape) -> Checked {
    shape.check().and(has_outline(&shape))?;
    let area = runtime.area(id).expect("a tag with an area");
    (area.form, area.shape) = (Some(Form::new(&shape, Vec2::ZERO, Mat2::IDENTITY)), shape);
    Ok(())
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
            (true, None) => {}
        }
    }
    let (left, hovered) = with_runtime(|runtime| {
        let targets = take(&mut runtime.stage.pointer.targets);
        let position = runtime.stage.pointer.position.filter(|&point| runtime.is_in_picture(point));
        let dragged = runtime.stage.pointer.drag.map(|drag| drag.node.key);
        let hovered = dragged.or_else(|| runtime.topmost_at(&targets, position?));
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
    let is_first =
        with_runtime(|runtime| *runtime.stage.pointer.press.get_or_insert((button, target)) == (button, target));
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
        tell::<Clicked>(target.filter(|_| target == pressed));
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
        self.to_own_pixels(id, self.stage.pointer.position.filter(|_| self.tree.is_alive(id))?)
    }

    /// A place on screen in the world that a node is in.
    pub fn to_world(&self, id: NodeId, on_screen: Vec2) -> Vec2 {
        self.lens_of(id, self.now()).inverse().transform_point2(on_screen)
    }

    /// Of the candidates whose areas hold a place on screen, the one that is drawn last.
    pub fn topmost_at(&mut self, candidates: &[NodeId], on_screen: Vec2) -> Option<NodeId> {
        let mut topmost = None;
        for &id in candidates {
            let point = self.is_pointable(id).then(|| self.to_own_pixels(id, on_screen)).flatten();
            let form = self.area(id).and_then(|area| area.form.as_ref());
            let is_hit = form.zip(point).is_some_and(|(form, point)| form.at(Vec2::ZERO).contains(point));
            if is_hit && topmost.is_none_or(|known| self.tree.is_drawn_after(id, known)) {
                topmost = Some(id);
            }
        }
        topmost
    }

    /// For the debug view.
    pub fn pointer_outlines(&mut self) -> Vec<(NodeId, Contour)> {
        let mut outlines = Vec::new();
        for id in [&self.stage.pointer.targets[..], &self.stage.pointer.drop_areas].concat() {
            if self.is_pointable(id) {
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

    fn to_own_pixels(&self, id: NodeId, on_screen: Vec2) -> Option<Vec2> {
        Some(self.screen_transform(id, self.now()).inverse().transform_point2(on_screen))
            .filter(|point| point.is_finite())
    }

    fn is_pointable(&mut self, id: NodeId) -> bool {
        self.tree.is_alive(id) && self.tree[id].pace.is_active && self.area(id).is_some_and(|area| !area.disabled)
    }

    fn area(&mut self, id: NodeId) -> Option<&mut Area> {
        self.tree.info.get_mut(id)?.kind.as_mut()?.pointer_area()
    }
}

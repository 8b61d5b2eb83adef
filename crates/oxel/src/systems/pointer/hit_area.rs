//! The shape that the pointer can be over, and what the tags that have one share.

use glam::{Mat2, Vec2};
use oxel_geometry::{Form, Shape, shapes};
use oxel_macros::Props;

use super::events::{
    Clicked, PointerEntered, PointerExited, PointerMoved, PointerOver, PointerPressed, PointerReleased,
};
use super::handles::{Clickable, Draggable, DropArea};
use super::state::{Pointer, pointer_in};
use crate::base::error::Checked;
use crate::markup::props::{Derived, HasProps};
use crate::markup::tag::FollowUp;
use crate::systems::drawing::geometry::{has_outline, outline_bounds};
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::Runtime;
use crate::world::watches::Dependency;

#[derive(Props)]
#[props(part_of(Clickable, Draggable, DropArea))]
pub(crate) struct HitArea {
    /// Where the pointer counts as over it, edges included.
    #[prop(required, default = shapes::rectangle(0, 0), check = has_outline, own_setter)]
    pub shape: Shape,
    /// A `shape` that is a rectangle of this size.
    #[prop(required, set = set_size::<H>, own_getter = size)]
    size: Derived<Vec2>,
    /// It lets the pointer through to what lies below.
    #[prop]
    pub disabled: bool,
    /// The shape as it is tested, once its node has entered.
    form: Option<Form>,
}

/// What clickables and draggables hear of the pointer.
#[derive(Props)]
#[props(part_of(Clickable, Draggable))]
#[event(Clicked, on_click)]
#[event(PointerEntered, on_pointer_enter, on_mouse_enter)]
#[event(PointerExited, on_pointer_exit, on_mouse_exit)]
#[event(PointerOver, on_pointer_over, on_mouse_over)]
#[event(PointerMoved, on_pointer_move)]
#[event(PointerPressed, on_pointer_press)]
#[event(PointerReleased, on_pointer_release, on_pointer_unpress)]
pub(crate) struct PointerHandlers;

fn set_size<H: HasProps<HitArea>>(runtime: &mut Runtime, id: NodeId, size: Vec2) -> Checked<FollowUp> {
    HitArea::apply_shape::<H>(runtime, id, shapes::rectangle(size.x, size.y))
}

impl HitArea {
    pub fn contains(&self, point: Vec2) -> bool {
        self.form.as_ref().is_some_and(|form| form.at(Vec2::ZERO).contains(point))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::Within(outline_bounds(&self.shape))
    }

    pub fn sync(&mut self, runtime: &mut Runtime) -> Checked {
        let is_new = self.form.replace(Form::new(&self.shape, Vec2::ZERO, Mat2::IDENTITY)).is_none();
        runtime.resources.get_mut::<Pointer>().area_count += usize::from(is_new);
        Ok(())
    }

    pub fn leave(&mut self, runtime: &mut Runtime) {
        runtime.resources.get_mut::<Pointer>().area_count -= usize::from(self.form.take().is_some());
    }
}

macro_rules! area_methods {
    ($($handle:ident)*) => {$(
        impl $handle {
            /// Changes where the pointer counts as over it.
            #[track_caller]
            pub fn set_shape(self, shape: Shape) {
                self.set_prop("set_shape", HitArea::apply_shape::<Self>, Ok(shape));
            }

            /// The width and height of its shape.
            #[track_caller]
            pub fn size(self) -> Vec2 {
                self.shape().size()
            }
        }
    )*};
}
area_methods!(Clickable Draggable DropArea);

macro_rules! pointer_getters {
    ($($handle:ident)*) => {$(
        impl $handle {
            /// Whether the pointer is over it, with nothing above.
            #[track_caller]
            pub fn is_hovered(self) -> bool {
                self.read(Dependency::Own, |runtime, id| runtime.resources.get::<Pointer>().hovered.contains(&id))
            }

            /// Whether a button went down on it and is still down.
            #[track_caller]
            pub fn is_pressed(self) -> bool {
                self.read(Dependency::Own, |runtime, id| {
                    runtime.resources.get::<Pointer>().press.as_ref().is_some_and(|(_, targets)| targets.contains(&id))
                })
            }

            /// Where the pointer is in its own pixels, while it is hovered.
            #[track_caller]
            pub fn pointer_position(self) -> Option<Vec2> {
                self.is_hovered().then(|| self.read(Dependency::World, |runtime, id| pointer_in(runtime, id)))?
            }
        }
    )*};
}
pointer_getters!(Clickable Draggable);

//! The shape that the pointer can be over, and the props of the tags that have one.

use glam::{Mat2, Vec2};
use oxel_geometry::Form;

use crate::error::Checked;
use crate::markup::rules::Rule;
use crate::runtime::Runtime;
use crate::tags::geometry::has_outline;
use crate::tree::NodeId;
use crate::{Shape, shapes};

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

impl Area {
    pub fn contains(&self, point: Vec2) -> bool {
        self.form.as_ref().is_some_and(|form| form.at(Vec2::ZERO).contains(point))
    }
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
                self.prop("shape", $crate::input::area::set_shape, shape).needing()
            }

            /// A `shape` that is a rectangle of this size.
            #[track_caller]
            pub fn size<M>(self, size: impl $crate::IntoProp<$crate::Vec2, M>) -> $crate::Tag<$handle, $crate::markup::component::Given, B> {
                let set = |runtime: &mut _, id, size: $crate::Vec2| $crate::input::area::set_shape(runtime, id, $crate::shapes::rectangle(size.x, size.y));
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
                self.write("set_shape", |runtime, id| $crate::input::area::set_shape(runtime, id, shape));
            }
        }
    };
}

/// Gives a tag the [`area_props`], and the pointer's events and getters.
macro_rules! pointer_props {
    ($handle:ident: $state:ident) => {
        $crate::input::area::area_props!($handle: $state);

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

impl Runtime {
    pub(super) fn area(&mut self, id: NodeId) -> Option<&mut Area> {
        self.tree.info.get_mut(id)?.kind.as_mut()?.pointer_area()
    }
}

//! The props that every container and every widget has.

use std::rc::Rc;

use glam::Vec2;
use oxel_macros::Props;
use oxel_render::{Color, Layer};

use super::handles::{Button, Checkbox, Container, KeyBinding, Modal, ProgressBar, Scroll, Select, Slider, TextInput};
use super::theme::WidgetTheme;
use super::values::{Align, Anchor, Justify, Length};
use crate::assets::texture::Texture;
use crate::base::error::Checked;
use crate::base::validate::{not_negative, require_each};
use crate::markup::props::HasProps;
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::text::style::TextStyle;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;
use crate::world::watches::Dependency;

#[derive(Props)]
#[props(part_of(Container, Scroll, Modal, Button, Slider, Checkbox, Select, ProgressBar, TextInput, KeyBinding))]
pub(crate) struct BoxProps {
    /// Pins it to the screen, whatever the camera does: `"center"`, `"top"`, `"bottom-left"` and so on. In a container
    /// it is pinned to the inside of that, and takes no room.
    #[prop]
    pub anchor: Option<Anchor>,
    /// In pixels, or a share such as `"50%"`, with its padding. Default: what it holds needs.
    #[prop]
    pub width: Option<Length>,
    /// Likewise its height.
    #[prop]
    pub height: Option<Length>,
    /// It is no narrower than this.
    #[prop]
    pub min_width: Option<Length>,
    /// It is no wider than this.
    #[prop]
    pub max_width: Option<Length>,
    /// It is no lower than this.
    #[prop]
    pub min_height: Option<Length>,
    /// It is no higher than this.
    #[prop]
    pub max_height: Option<Length>,
    /// Its share of the room that its container has to spare.
    #[prop(check = is_share)]
    pub grow: f32,
    /// Takes the place of its container's `align`.
    #[prop]
    pub align_self: Option<Align>,
    /// The room around it: one number, `[sides, top and bottom]` or `[left, top, right, bottom]`.
    #[prop]
    pub margin: Option<Borders>,
    /// Likewise the room inside its edge. Default: none, but the theme's for a widget or a panel.
    #[prop]
    pub padding: Option<Borders>,
    /// The room between its children: one number, or `[across, down]`. Default: none, but some in a widget, a panel or
    /// a modal.
    #[prop(check = not_negative)]
    pub gap: Option<Vec2>,
    /// Where its children lie across its direction: `"start"`, `"center"`, `"end"` or `"stretch"`. Default: they
    /// stretch, but are centred in a widget.
    #[prop]
    pub align: Option<Align>,
    /// Where they lie along it: `"start"`, `"center"`, `"end"`, `"between"`, `"around"` or `"evenly"`. Default: at the
    /// start, but centred in a button or a modal.
    #[prop]
    pub justify: Option<Justify>,
    /// The colour behind its children, in place of any from the theme.
    #[prop]
    pub background: Option<Color>,
    /// The colour of a line of one pixel inside its edge.
    #[prop]
    pub border_color: Option<Color>,
    /// Rounds its background, in pixels. Default: not at all, but as the theme says for a widget or a panel.
    #[prop(check = not_negative)]
    pub corner_radius: Option<f32>,
    /// A picture that is stretched behind its children, in place of a background.
    #[prop]
    pub texture: Option<Texture>,
    /// The borders of that picture which keep their size.
    #[prop]
    pub nine_slice: Option<Borders>,
    /// From 0, invisible, to 1, with all that it holds.
    #[prop(default = 1.0)]
    pub opacity: f32,
    /// The looks of it and of the widgets inside it. Default: those of the box around it, or of the game.
    #[prop(set = set_theme::<H>)]
    pub widget_theme: Option<WidgetTheme>,
    /// What the last layout has given it.
    pub size: Vec2,
    /// The x at which the last of its children ends, if it has placed any.
    pub end_of_children: Option<f32>,
    /// The theme that holds for it.
    pub theme: Rc<WidgetTheme>,
    /// The looks of its words, by which its other lengths go too.
    pub text_style: TextStyle,
    /// How many boxes are around it.
    pub depth: usize,
    pub layer: Option<Layer>,
    /// It counts among the things that the pointer can be over.
    pub is_counted: bool,
}

fn is_share(share: &f32) -> Checked {
    require_each(share, |share| (0.0..=1e6).contains(&share), "a number from 0 to 1000000")
}

fn set_theme<H: HasProps<BoxProps>>(runtime: &mut Runtime, id: NodeId, theme: Option<WidgetTheme>) -> Checked {
    H::props_mut(runtime.state_of(id)).widget_theme = theme;
    if runtime.is_started(id) { runtime.refresh(id).map_err(|(_, problem)| problem) } else { Ok(()) }
}

impl BoxProps {
    /// A length that goes by the size of its words, in whole pixels.
    pub fn ems(&self, ems: f32) -> f32 {
        (ems * self.text_style.font_size).round().max(1.0)
    }
}

macro_rules! box_methods {
    ($($handle:ident)*) => {$(
        impl $handle {
            /// The width and height that it has been laid out at, in pixels.
            #[track_caller]
            pub fn size(self) -> Vec2 {
                self.read(Dependency::Node, |runtime, id| {
                    runtime.flush_layout();
                    runtime.state(id).map_or(Vec2::ZERO, |state| <Self as HasProps<BoxProps>>::props(state).size)
                })
            }
        }
    )*};
}
box_methods!(Container Scroll Modal Button Slider Checkbox Select ProgressBar TextInput KeyBinding);

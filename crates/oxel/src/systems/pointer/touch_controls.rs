//! `<touch-stick>` and `<touch-button>`.

use std::any::Any;

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use oxel_macros::Props;
use oxel_platform::GamepadAxis::{LeftX, LeftY};
use oxel_render::{BlendMode, Color, DrawList, ShapeStyle, Stroke};

use super::handles::{TouchButton, TouchStick};
use super::state::Pointer;
use crate::base::error::Checked;
use crate::base::validate::positive;
use crate::markup::tag::Tag;
use crate::systems::input::action::Action;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{DrawContext, Kind, Runtime};

/// A thumb misses, so a control takes presses out to this many times its radius.
const REACH: f32 = 1.25;

/// The knob's radius, as a share of the stick's.
const KNOB: f32 = 0.45;

/// A thumb that is this near the middle, as a share of the radius, is at rest.
const DEAD_ZONE: f32 = 0.1;

/// `<touch-stick>` is a round stick on the screen, centred on the node. It acts as a gamepad's left stick, unless it is
/// given other actions. Put it in a `<view>`, so that it stays in place under a camera.
///
/// It can be held together with other controls, and by the mouse. The finger that holds it is not the pointer.
#[track_caller]
pub fn touch_stick() -> Tag<TouchStick> {
    Tag::new("touch-stick", TouchStickState::default())
}

/// `<touch-button>` is a round button on the screen, centred on the node, that holds an action down. Its children are
/// its label. A finger can slide from one such button to another.
#[track_caller]
pub fn touch_button() -> Tag<TouchButton, NeedsAction> {
    Tag::new("touch-button", TouchButtonState::default())
}

/// What both controls have.
#[derive(Props)]
#[props(part_of(TouchStick, TouchButton))]
pub(crate) struct Disc {
    /// Its radius, in pixels. It takes presses a quarter further out.
    #[prop(default = 20.0, check = positive)]
    pub radius: f32,
    /// The colour that it is drawn in, half clear. Give a clear one to draw it yourself.
    #[prop(default = Color::WHITE)]
    color: Color,
    /// It lets go, and lets fingers through to what lies below.
    #[prop]
    pub disabled: bool,
    /// Where a finger holds it, in its own pixels.
    pub held_at: Option<Vec2>,
    has_entered: bool,
}

#[derive(Props)]
#[props(handle = TouchStick)]
pub(crate) struct TouchStickState {
    #[prop(flatten)]
    disc: Disc,
    /// What leaning left presses, as far as it leans: a key, a button, or the first binding of an `Action`.
    #[prop(default = Action::new().stick(LeftX, -1))]
    left: Action,
    /// What leaning right presses.
    #[prop(default = Action::new().stick(LeftX, 1))]
    right: Action,
    /// What leaning up presses.
    #[prop(default = Action::new().stick(LeftY, -1))]
    up: Action,
    /// What leaning down presses.
    #[prop(default = Action::new().stick(LeftY, 1))]
    down: Action,
}

#[derive(Props)]
#[props(handle = TouchButton)]
pub(crate) struct TouchButtonState {
    #[prop(flatten)]
    disc: Disc,
    /// What it presses: a key, a button, or the first binding of an `Action`.
    #[prop(required)]
    action: Action,
}

impl TouchStick {
    /// How far it leans, with y down. That is no longer than 1.
    #[track_caller]
    pub fn lean(self) -> Vec2 {
        self.read_state(TouchStickState::lean)
    }

    /// Whether a finger holds it.
    #[track_caller]
    pub fn is_pressed(self) -> bool {
        self.read_state(|state: &TouchStickState| state.disc.held_at.is_some())
    }
}

impl TouchButton {
    /// Whether a finger holds it.
    #[track_caller]
    pub fn is_pressed(self) -> bool {
        self.read_state(|state: &TouchButtonState| state.disc.held_at.is_some())
    }
}

/// The disc of a stick or a button.
pub(super) fn disc_in(kind: &dyn Kind) -> Option<&Disc> {
    let state: &dyn Any = kind;
    (state.downcast_ref::<TouchStickState>().map(|state| &state.disc))
        .or_else(|| state.downcast_ref::<TouchButtonState>().map(|state| &state.disc))
}

/// Has a living control held at a place in its own pixels or let go, and gives each action with how far that presses it.
pub(super) fn hold(runtime: &mut Runtime, id: NodeId, at: Option<Vec2>) -> [(Action, f32); 4] {
    let (before, presses) = if runtime.state::<TouchStickState>(id).is_some() {
        let stick = runtime.state_of::<TouchStickState>(id);
        let before = std::mem::replace(&mut stick.disc.held_at, at);
        let Vec2 { x, y } = stick.lean();
        (before, [(stick.left, -x), (stick.right, x), (stick.up, -y), (stick.down, y)])
    } else {
        let button = runtime.state_of::<TouchButtonState>(id);
        (std::mem::replace(&mut button.disc.held_at, at), [1.0, 0.0, 0.0, 0.0].map(|amount| (button.action, amount)))
    };
    if before != at {
        runtime.watches.touch(id);
        runtime.note_change();
    }
    presses
}

impl TouchStickState {
    fn lean(&self) -> Vec2 {
        let lean = self.disc.held_at.unwrap_or_default() / self.disc.radius;
        let length = lean.length();
        lean.normalize_or_zero() * ((length - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
    }
}

impl Disc {
    pub fn contains(&self, point: Vec2) -> bool {
        point.length() <= REACH * self.radius
    }

    fn set_entered(&mut self, runtime: &mut Runtime, has_entered: bool) {
        let had_entered = std::mem::replace(&mut self.has_entered, has_entered);
        let pointer: &mut Pointer = runtime.resources.get_mut();
        pointer.control_count = pointer.control_count + usize::from(has_entered) - usize::from(had_entered);
    }

    fn bounds(&self) -> Bounds {
        Bounds::Within(Aabb::at(Vec2::ZERO).grown(1.5 * self.radius + 1.0))
    }

    fn draw_circle(&self, list: &mut DrawList, transform: Affine2, center: Vec2, radius: f32, is_lit: bool) {
        let faded = |share: f32| self.color.with_alpha(self.color.a * share);
        let stroke = Some(Stroke { color: faded(0.5), width: 1.0 });
        let fill = Some(faded(if is_lit { 0.5 } else { 0.15 }));
        list.circle(transform, center, radius, &ShapeStyle { fill, gradient: None, stroke, blend: BlendMode::Normal });
    }
}

impl Kind for TouchStickState {
    fn sync(&mut self, runtime: &mut Runtime, _: NodeId) -> Checked {
        self.disc.set_entered(runtime, true);
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        self.disc.set_entered(runtime, false);
    }

    fn bounds(&mut self) -> Bounds {
        self.disc.bounds()
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, _: &DrawContext) {
        let Disc { radius, held_at, .. } = self.disc;
        self.disc.draw_circle(list, transform, Vec2::ZERO, radius, false);
        let knob = held_at.unwrap_or_default().clamp_length_max(radius);
        self.disc.draw_circle(list, transform, knob, KNOB * radius, held_at.is_some());
    }
}

impl Kind for TouchButtonState {
    fn sync(&mut self, runtime: &mut Runtime, _: NodeId) -> Checked {
        self.disc.set_entered(runtime, true);
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        self.disc.set_entered(runtime, false);
    }

    fn bounds(&mut self) -> Bounds {
        self.disc.bounds()
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, _: &DrawContext) {
        self.disc.draw_circle(list, transform, Vec2::ZERO, self.disc.radius, self.disc.held_at.is_some());
    }
}

//! What covers the screen between two scenes.

use glam::{Affine2, Vec2};
use oxel_geometry::Number;
use oxel_render::{Color, DrawList, ShapeStyle};

use crate::base::error::Checked;
use crate::base::validate::{Validate, require};
use crate::world::resources::resource;
use crate::world::runtime::Runtime;

const MAX_SECONDS: f32 = 60.0;

/// How one scene gives way to the next: a [`fade`] or a [`wipe`].
///
/// It covers the screen in the first half of its time, and uncovers it in the second. The scenes change in between, and
/// until then the old one runs on without input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transition {
    seconds: f32,
    color: Color,
    is_wipe: bool,
}

/// Fades to black and back, in so many seconds of real time in all.
pub fn fade(seconds: impl Number) -> Transition {
    Transition { seconds: seconds.to_f32(), color: Color::BLACK, is_wipe: false }
}

/// Draws a black band across the screen from left to right, in so many seconds of real time in all.
pub fn wipe(seconds: impl Number) -> Transition {
    Transition { is_wipe: true, ..fade(seconds) }
}

impl Transition {
    /// The same in another colour. With a clear one, a game can draw its own by
    /// [`transition_cover`](crate::GameControl::transition_cover).
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl Validate for Transition {
    fn check(&self) -> Checked {
        require((0.0..=MAX_SECONDS).contains(&self.seconds), &self.seconds, "from 0 to 60 seconds")
            .and(self.color.check())
    }
}

/// The transition that is under way, if one is.
#[derive(Default)]
pub(super) struct Curtain(Option<Moving>);

resource!(Curtain);

struct Moving {
    transition: Transition,
    /// Of the `frames` that it takes to cover all, so many have passed.
    covered: u32,
    frames: u32,
    is_closing: bool,
}

impl Curtain {
    pub fn is_closing(&self) -> bool {
        self.0.as_ref().is_some_and(|moving| moving.is_closing)
    }

    /// From 0 to 1.
    pub fn cover(&self) -> f32 {
        self.0.as_ref().map_or(0.0, |moving| moving.covered as f32 / moving.frames as f32)
    }

    pub fn open(&mut self) {
        self.0.iter_mut().for_each(|moving| moving.is_closing = false);
    }

    pub fn draw(&self, list: &mut DrawList) {
        let Some(Moving { transition: Transition { color, is_wipe, .. }, is_closing, .. }) = self.0 else { return };
        let (size, cover) = (list.size(), self.cover());
        let (area, color) = if is_wipe {
            let left = if is_closing { 0.0 } else { 1.0 - cover };
            ([size * Vec2::new(left, 0.0), size * Vec2::new(cover, 1.0)], color)
        } else {
            ([Vec2::ZERO, size], color.with_alpha(color.a * cover))
        };
        list.rectangle(Affine2::IDENTITY, area, 0.0, &ShapeStyle::filled(color));
    }
}

/// Starts to cover the screen from where it is, unless that is under way. Says whether the scenes may change now.
pub(super) fn close_curtain(runtime: &mut Runtime, transition: Option<Transition>) -> bool {
    let frames = transition.map_or(0, |transition| runtime.time.frames_in(0.5 * transition.seconds));
    let curtain: &mut Curtain = runtime.resources.get_mut();
    if !curtain.is_closing() {
        let covered = (curtain.cover() * frames as f32).round() as u32;
        let moving = |transition| Moving { transition, covered, frames, is_closing: true };
        curtain.0 = transition.filter(|_| frames > 0).map(moving);
    }
    curtain.0.as_ref().is_none_or(|moving| moving.covered == moving.frames)
}

pub(super) fn move_curtain(runtime: &mut Runtime) {
    let Curtain(curtain) = runtime.resources.get_mut();
    let Some(moving) = curtain else { return };
    moving.covered =
        if moving.is_closing { moving.frames.min(moving.covered + 1) } else { moving.covered.saturating_sub(1) };
    curtain.take_if(|moving| moving.covered == 0);
    runtime.watches.touch(runtime.tree.root);
}

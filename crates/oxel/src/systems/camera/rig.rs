//! What cameras and viewports share: what they look at, and how they follow it.

use glam::{Mat2, Vec2};
use oxel_macros::Props;

use super::handles::{Camera, Viewport};
use crate::base::generator::Generator;
use crate::base::rect::Rect;
use crate::base::validate::{not_negative, positive};
use crate::world::node::Node;

/// Each second, looking ahead closes `1 - exp(-this)` of the gap to where it should be, so that a turn is no jolt.
const LOOK_AHEAD_RATE: f32 = 3.0;

/// It looks ahead by at most this share of the picture, so that what it follows stays in view.
const MAX_LOOK_AHEAD: f32 = 0.35;

/// What moves by more than this share of the picture in a step has jumped.
const MAX_STEP: f32 = 0.5;

#[derive(Props)]
#[props(part_of(Camera, Viewport))]
pub(crate) struct Rig {
    /// A node to look at. When that is destroyed the picture stays where it is.
    #[prop(getter = followed)]
    pub follow: Option<Node>,
    /// Magnifies the world: one number, or one for each axis.
    #[prop(default = Vec2::ONE, check = positive)]
    pub zoom: Vec2,
    /// Moves the picture, in pixels on screen.
    #[prop]
    pub offset: Vec2,
    /// How fast it catches up: each second it closes `1 - exp(-smoothing)` of the gap. 0 keeps up at once.
    #[prop(check = not_negative)]
    pub smoothing: f32,
    /// The part of the world that the picture stays within.
    #[prop]
    pub limit: Option<Rect>,
    /// The size of a box in the middle of the picture, in pixels on screen, within which what it follows moves freely.
    #[prop(check = not_negative)]
    pub dead_zone: Vec2,
    /// It looks to where what it follows will be in so many seconds: one number, or one for each axis.
    #[prop(check = not_negative)]
    pub look_ahead: Vec2,
    /// The middle of the dead zone, and how many pixels on screen it looks ahead of that.
    aim: Option<[Vec2; 2]>,
    /// Where it looked after the step before the last, and after the last.
    pub trail: Option<[Vec2; 2]>,
    pub shake: Shake,
}

impl Rig {
    /// Whether where it looks depends on earlier steps.
    pub fn lags(&self) -> bool {
        self.smoothing > 0.0 || self.dead_zone != Vec2::ZERO || self.look_ahead != Vec2::ZERO
    }

    /// Forgets the earlier steps.
    pub fn snap(&mut self) {
        self.trail = None;
        self.aim = None;
    }

    /// Moves the dead zone and the look-ahead on by a step. `size` is the picture's, and `to_screen` zooms and turns.
    pub(super) fn aim_at(&mut self, subject: Vec2, size: Vec2, to_screen: Mat2, delta: f32) -> Aim {
        let ([last, mut lead], to_world) = (self.aim.unwrap_or([subject, Vec2::ZERO]), to_screen.inverse());
        // Both are whole pixels, or the camera and its subject would each round their own way, and tremble.
        let (slack, most) = ((0.5 * self.dead_zone).floor(), (MAX_LOOK_AHEAD * size).floor());
        let offset = to_screen * (subject - last);
        let inside = offset.clamp(-slack, slack);
        let middle = if inside == offset { last } else { subject - to_world * inside };
        let has_jumped = (offset - inside).abs().cmpgt(MAX_STEP * size).any();
        if delta > 0.0 && !has_jumped {
            let wanted = (to_screen * ((middle - last) * self.look_ahead / delta)).max(-most).min(most);
            lead = Some(lead.lerp(wanted, 1.0 - libm::expf(-LOOK_AHEAD_RATE * delta)))
                .filter(|lead| lead.is_finite())
                .unwrap_or_default();
        }
        let point = middle + to_world * lead.round();
        self.aim = point.is_finite().then_some([middle, lead]);
        Aim { point: if point.is_finite() { point } else { subject }, has_jumped }
    }
}

pub(super) struct Aim {
    /// Where to look.
    pub point: Vec2,
    pub has_jumped: bool,
}

#[derive(Default)]
pub(crate) struct Shake {
    pub strength: f32,
    pub duration: f32,
    pub left: f32,
    pub offset: Vec2,
    /// Its own, so that shaking leaves the game's random numbers alone.
    random: Generator,
}

impl Shake {
    pub fn step(&mut self, delta: f32) {
        if self.left > 0.0 && delta > 0.0 {
            self.left = (self.left - delta).max(0.0);
            self.offset = (Vec2::new(self.random.unit(), self.random.unit()) * 2.0 - 1.0)
                * (self.strength * self.left / self.duration);
        }
    }
}

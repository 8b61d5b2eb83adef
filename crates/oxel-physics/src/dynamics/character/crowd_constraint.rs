//! One limit on the move of a character in a crowd.

use glam::Vec2;

use super::move_plan::Stride;

/// Something in the way of a character in a crowd.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub contact: u32,
    /// From the character to it.
    pub ahead: Vec2,
    pub room: f32,
    /// How far it lies along the way that the character is going, or towards what pushes that.
    pub lead: f32,
    pub stride: u32,
    pub by: Blocker,
    /// How many pixels it has taken off their moves.
    pub taken: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blocker {
    Terrain,
    Character(u32),
    /// A character on its head, who is lifted if there is room above.
    Rider(u32),
    /// A character that a kinematic body is pushing this way.
    Driven(u32),
    /// Any other body that pushes it, with how far that comes.
    Pusher(f32),
}

/// A character's move as the passes go on, kept apart from its stride so that all fit in cache.
#[derive(Clone, Copy)]
pub(super) struct Goer {
    pub own: Vec2,
    pub carry: Vec2,
    pub is_walking: bool,
    pub is_in_crowd: bool,
}

impl Goer {
    pub fn of(stride: &Stride) -> Self {
        Self {
            own: stride.plan + stride.braced - stride.carry,
            carry: stride.carry,
            is_walking: stride.is_walking,
            is_in_crowd: false,
        }
    }

    pub fn travel(&self) -> Vec2 {
        self.own + self.carry
    }

    fn heading(&self, ahead: Vec2) -> f32 {
        self.own.dot(ahead).max(0.0)
    }

    /// Goes `length` less far `ahead`. One that walks stays on its ground, as far as its own move can pay.
    fn hold_back(&mut self, ahead: Vec2, length: f32) {
        let heading = self.heading(ahead);
        let walked = if self.is_walking && heading > 0.0 { length.min(heading) } else { 0.0 };
        if walked > 0.0 {
            self.own *= 1.0 - walked / heading;
        }
        self.own -= ahead * (length - walked);
    }
}

impl Block {
    /// Gives how much it took off.
    #[inline]
    pub fn apply(&self, goers: &mut [Goer]) -> f32 {
        let (own, ahead) = (self.stride as usize, self.ahead);
        let reach = goers[own].travel().dot(ahead) - self.room;
        let excess = match self.by {
            Blocker::Terrain => reach,
            Blocker::Pusher(oncoming) => reach + oncoming,
            Blocker::Driven(other) => reach - goers[other as usize].travel().dot(ahead),
            Blocker::Rider(other) => reach - goers[other as usize].travel().dot(ahead).max(0.0),
            Blocker::Character(other) => {
                let other = other as usize;
                let (heading, oncoming) = (goers[own].heading(ahead), goers[other].heading(-ahead));
                let excess = (reach - goers[other].travel().dot(ahead)).min(heading + oncoming);
                if excess > 0.0 {
                    goers[own].hold_back(ahead, excess * heading / (heading + oncoming));
                    goers[other].hold_back(-ahead, excess * oncoming / (heading + oncoming));
                }
                return excess.max(0.0);
            }
        };
        if excess > 0.0 {
            goers[own].hold_back(ahead, excess);
        }
        excess.max(0.0)
    }
}

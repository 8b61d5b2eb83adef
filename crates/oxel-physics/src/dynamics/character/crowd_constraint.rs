//! One limit on the move of a character in a crowd.

use glam::Vec2;

use super::move_plan::MovePlan;

/// Something in the way of a character in a crowd.
#[derive(Clone, Copy)]
pub(super) struct CrowdConstraint {
    pub contact: u32,
    /// From the character to it.
    pub ahead: Vec2,
    pub room: f32,
    /// The sort key: the contact's position along the character's direction of travel, or towards what pushes it.
    pub lead: f32,
    pub plan_index: u32,
    pub by: Blocker,
    /// How many pixels it has taken off their moves.
    pub removed: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blocker {
    Terrain,
    Character(u32),
    /// A character on its head, who is lifted if there is room above.
    Rider(u32),
    /// A character that a kinematic body is pushing this way.
    PushChain(u32),
    /// Any other body that pushes it, with how far that comes.
    Pusher(f32),
}

/// A character's move while the crowd is resolved. It is kept apart from its plan so that all fit in cache.
#[derive(Clone, Copy)]
pub(super) struct CrowdMember {
    pub own: Vec2,
    pub carry: Vec2,
    pub is_walking: bool,
    pub is_in_crowd: bool,
}

impl CrowdMember {
    pub fn of(plan: &MovePlan) -> Self {
        Self {
            own: plan.travel + plan.yielded - plan.carry,
            carry: plan.carry,
            is_walking: plan.is_walking,
            is_in_crowd: false,
        }
    }

    pub fn travel(&self) -> Vec2 {
        self.own + self.carry
    }

    fn heading(&self, ahead: Vec2) -> f32 {
        self.own.dot(ahead).max(0.0)
    }

    /// Shortens the move by `length` along `ahead`. A walking character first scales down its own move, which keeps it
    /// on the ground.
    fn shorten_move(&mut self, ahead: Vec2, length: f32) {
        let heading = self.heading(ahead);
        let walked = if self.is_walking && heading > 0.0 { length.min(heading) } else { 0.0 };
        if walked > 0.0 {
            self.own *= 1.0 - walked / heading;
        }
        self.own -= ahead * (length - walked);
    }
}

impl CrowdConstraint {
    /// Shortens the moves that break this constraint, and returns by how many pixels.
    #[inline]
    pub fn apply(&self, members: &mut [CrowdMember]) -> f32 {
        let (own, ahead) = (self.plan_index as usize, self.ahead);
        let reach = members[own].travel().dot(ahead) - self.room;
        let excess = match self.by {
            Blocker::Terrain => reach,
            Blocker::Pusher(oncoming) => reach + oncoming,
            Blocker::PushChain(other) => reach - members[other as usize].travel().dot(ahead),
            Blocker::Rider(other) => reach - members[other as usize].travel().dot(ahead).max(0.0),
            Blocker::Character(other) => {
                let other = other as usize;
                let (heading, oncoming) = (members[own].heading(ahead), members[other].heading(-ahead));
                let excess = (reach - members[other].travel().dot(ahead)).min(heading + oncoming);
                if excess > 0.0 {
                    members[own].shorten_move(ahead, excess * heading / (heading + oncoming));
                    members[other].shorten_move(-ahead, excess * oncoming / (heading + oncoming));
                }
                return excess.max(0.0);
            }
        };
        if excess > 0.0 {
            members[own].shorten_move(ahead, excess);
        }
        excess.max(0.0)
    }
}

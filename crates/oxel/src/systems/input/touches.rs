//! The fingers on the screen.

use glam::Vec2;
use oxel_platform::InputEvent;

/// More than any screen tells apart.
pub(crate) const MAX_FINGERS: usize = 64;

/// A finger on the screen, from [`Input::touches`](crate::Input::touches).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// It tells this finger from the others for as long as it is down.
    pub id: u32,
    /// Where it is on screen, in the game's pixels. That may be outside the picture.
    pub position: Vec2,
    /// Where it came down.
    pub start: Vec2,
    /// How far it has moved in this frame.
    pub delta: Vec2,
    /// It came down in this frame.
    pub just_pressed: bool,
    /// It was lifted in this frame, and is gone in the next. One that the system takes away is just gone.
    pub just_released: bool,
}

#[derive(Default)]
pub(crate) struct Touches {
    /// In the order in which they came down.
    pub fingers: Vec<Touch>,
    /// Touch is how the player last played, or seems about to.
    pub is_in_use: bool,
}

impl Touches {
    pub(super) fn begin_frame(&mut self) {
        self.fingers.retain(|touch| !touch.just_released);
        for touch in &mut self.fingers {
            touch.delta = Vec2::ZERO;
            touch.just_pressed = false;
        }
    }

    pub(super) fn take(&mut self, event: InputEvent) {
        let down = |id| self.fingers.iter().position(|touch| touch.id == id && !touch.just_released);
        match event {
            InputEvent::Touch(id, position) => {
                match down(id).map(|index| &mut self.fingers[index]) {
                    Some(touch) => touch.delta += position - std::mem::replace(&mut touch.position, position),
                    None => self.fingers.push(Touch {
                        id,
                        position,
                        start: position,
                        delta: Vec2::ZERO,
                        just_pressed: true,
                        just_released: false,
                    }),
                }
                self.is_in_use = true;
            }
            InputEvent::TouchEnded(id) => {
                down(id).into_iter().for_each(|index| self.fingers[index].just_released = true)
            }
            InputEvent::TouchCancelled(id) => down(id).into_iter().for_each(|index| _ = self.fingers.remove(index)),
            InputEvent::Focus(false) => self.fingers.clear(),
            InputEvent::Touchscreen => self.is_in_use = true,
            InputEvent::Key(_, true) | InputEvent::Gamepad(.., true) if self.fingers.is_empty() => {
                self.is_in_use = false
            }
            _ => {}
        }
    }
}

//! The mouse and fingers, from the window's pixels to the game's.

use glam::Vec2;

use crate::{InputEvent, Viewport};

/// What a finger does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FingerPhase {
    Down,
    Moved,
    Lifted,
    Cancelled,
}

#[derive(Default)]
pub(crate) struct Pointing {
    /// In physical pixels, while it is in the window.
    mouse: Option<Vec2>,
    /// The system's number of each finger that is down, and ours. A system may give a new finger an old number at once.
    fingers: Vec<(u64, u32)>,
    next_finger: u32,
}

impl Pointing {
    /// `None` if it has left the window.
    pub fn move_mouse(&mut self, place: Option<Vec2>, viewport: Option<Viewport>) -> Option<InputEvent> {
        self.mouse = place;
        if place.is_some() { self.relocate(viewport) } else { Some(InputEvent::PointerLeft) }
    }

    /// Reports the mouse again, as a resize moves the picture under it.
    pub fn relocate(&self, viewport: Option<Viewport>) -> Option<InputEvent> {
        Some(InputEvent::PointerMoved(viewport?.to_game(self.mouse?)))
    }

    pub fn touch(
        &mut self,
        id: u64,
        phase: FingerPhase,
        place: Vec2,
        viewport: Option<Viewport>,
        send: &mut dyn FnMut(InputEvent),
    ) {
        if phase == FingerPhase::Down && self.fingers.iter().all(|&(known, _)| known != id) {
            self.fingers.push((id, self.next_finger));
            self.next_finger = self.next_finger.wrapping_add(1);
        }
        let Some(&(_, finger)) = self.fingers.iter().find(|&&(known, _)| known == id) else { return };
        if let Some(viewport) = viewport {
            send(InputEvent::Touch(finger, viewport.to_game(place)));
        }
        match phase {
            FingerPhase::Down | FingerPhase::Moved => return,
            FingerPhase::Lifted => send(InputEvent::TouchEnded(finger)),
            FingerPhase::Cancelled => send(InputEvent::TouchCancelled(finger)),
        }
        self.fingers.retain(|&(known, _)| known != id);
    }

    /// The game lets go of every finger when it loses the focus, so their later moves must not put them down again.
    pub fn forget_fingers(&mut self) {
        self.fingers.clear();
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::FingerPhase::{Cancelled, Down, Lifted, Moved};
    use super::*;
    use crate::InputEvent::{Touch, TouchCancelled, TouchEnded};

    #[test]
    fn each_finger_gets_a_number_of_its_own() {
        let viewport = Viewport::fit(uvec2(50, 50), uvec2(100, 100), crate::Scaling::Fit);
        let (mut pointing, mut sent) = (Pointing::default(), Vec::new());
        for (id, phase, x) in
            [(7, Down, 20.0), (8, Down, 90.0), (7, Lifted, 40.0), (7, Moved, 0.0), (7, Down, 2.0), (8, Cancelled, 90.0)]
        {
            pointing.touch(id, phase, vec2(x, 10.0), viewport, &mut |event| sent.push(event));
        }
        let at = |finger, x| Touch(finger, vec2(x, 5.0));
        assert_eq!(
            sent,
            [at(0, 10.0), at(1, 45.0), at(0, 20.0), TouchEnded(0), at(2, 1.0), at(1, 45.0), TouchCancelled(1)]
        );
    }
}

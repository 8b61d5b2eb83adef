//! Picks Alt+Enter out of the player's input.

use oxel_platform::{InputEvent, Key};

#[derive(Default)]
pub(super) struct FullscreenKey {
    /// Which of the Alt and Enter keys are down, each with whether the game is kept from hearing of it.
    held: Vec<(Key, bool)>,
}

pub(super) enum Verdict {
    Pass,
    /// The repeats and the release of an Enter that switched.
    Swallow,
    Switch,
}

impl FullscreenKey {
    pub fn judge(&mut self, event: InputEvent) -> Verdict {
        let is_alt = |key: Key| matches!(key, Key::AltLeft | Key::AltRight);
        let (key, is_down) = match event {
            InputEvent::Key(key, is_down) if is_alt(key) || matches!(key, Key::Enter | Key::NumpadEnter) => {
                (key, is_down)
            }
            InputEvent::Focus(false) => {
                self.held.clear();
                return Verdict::Pass;
            }
            _ => return Verdict::Pass,
        };
        let Some(index) = self.held.iter().position(|&(held, _)| held == key) else {
            let switches = is_down && !is_alt(key) && self.held.iter().any(|&(held, _)| is_alt(held));
            self.held.extend(is_down.then_some((key, switches)));
            return if switches { Verdict::Switch } else { Verdict::Pass };
        };
        let (_, is_swallowed) = if is_down { self.held[index] } else { self.held.remove(index) };
        if is_swallowed { Verdict::Swallow } else { Verdict::Pass }
    }
}

//! Makes up for the releases that a browser leaves out.

use crate::{InputEvent, Key};

#[derive(Default)]
pub(crate) struct HeldKeys(Vec<Key>);

impl HeldKeys {
    /// While Cmd is down, a Mac's browser reports the release of no key but a modifier. So the others go up with it.
    pub fn set(&mut self, key: Key, is_down: bool, send: &mut dyn FnMut(InputEvent)) {
        self.0.retain(|&held| held != key);
        if is_down {
            self.0.push(key);
        } else if matches!(key, Key::SuperLeft | Key::SuperRight) {
            self.0.extract_if(.., |&mut held| !is_modifier(held)).for_each(|held| send(InputEvent::Key(held, false)));
        }
        send(InputEvent::Key(key, is_down));
    }
}

fn is_modifier(key: Key) -> bool {
    use Key::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    matches!(key, AltLeft | AltRight | ControlLeft | ControlRight | ShiftLeft | ShiftRight | SuperLeft | SuperRight)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_is_let_go_under_cmd_is_released_with_that() {
        let (mut keys, mut sent) = (HeldKeys::default(), Vec::new());
        for (key, is_down) in [(Key::ShiftLeft, true), (Key::D, true), (Key::SuperLeft, true), (Key::SuperLeft, false)]
        {
            keys.set(key, is_down, &mut |event| sent.push(event));
        }
        assert_eq!(sent[3..], [InputEvent::Key(Key::D, false), InputEvent::Key(Key::SuperLeft, false)]);
    }
}

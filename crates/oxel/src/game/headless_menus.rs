//! Working a game's menus without a window.

use oxel_platform::InputEvent;

use super::headless::Headless;
use crate::systems::ui::clipboard::Clipboard;
use crate::systems::ui::search::{is_in_view, is_shown, middle_on_screen, nodes_with_words, scope, widget_around};
use crate::world::catch_up::finish_phase;
use crate::world::node::{Handle, Node};
use crate::world::runtime::{with_resource, with_runtime};

impl Headless {
    /// Types into the `<text-input>` that has the focus, from the next frame on. It ends any composition.
    pub fn type_text(&mut self, text: &str) {
        self.session.input(InputEvent::CompositionCleared);
        text.chars().for_each(|character| self.session.input(InputEvent::Text(character)));
    }

    /// Shows text at the caret as an input method does, until [`type_text`](Self::type_text) commits some.
    pub fn compose(&mut self, text: &str) {
        InputEvent::composition(text).for_each(|event| self.session.input(event));
    }

    /// What the game has copied. It is not the system's clipboard.
    pub fn clipboard(&self) -> String {
        with_resource(|clipboard: &mut Clipboard| clipboard.text.clone())
    }

    /// Sets what Ctrl+V pastes.
    pub fn set_clipboard(&mut self, text: &str) {
        with_resource(|clipboard: &mut Clipboard| clipboard.text = text.to_owned());
    }

    /// The words of each text and widget that is not hidden, in the order of the tree.
    pub fn texts(&self) -> Vec<String> {
        finish_phase();
        with_runtime(nodes_with_words).into_iter().map(|(_, words)| words).collect()
    }

    /// [Clicks](Self::click) the text or the widget that shows exactly these words. Of several it takes one in the top
    /// modal, then one that is a part of a widget, and then the last.
    ///
    /// # Panics
    ///
    /// If none shows them, or as [`click_node`](Self::click_node) does.
    #[track_caller]
    pub fn click_text(&mut self, text: &str) {
        finish_phase();
        let found = with_runtime(|runtime| {
            let (all, scope) = (nodes_with_words(runtime), scope(runtime));
            let rank = |&id: &_| (runtime.tree.lineage(id).any(|up| up == scope), widget_around(runtime, id).is_some());
            let best = all.into_iter().filter(|(_, words)| words == text).map(|(id, _)| id).max_by_key(rank);
            best.map(|id| runtime.handle::<Node>(id))
        });
        match found {
            Some(node) => self.click_node(node),
            None => panic!("nothing shows {text:?}; there is {:?}", self.texts()),
        }
    }

    /// [Clicks](Self::click) the middle of a node, wherever the camera shows it. What covers it gets the click.
    ///
    /// # Panics
    ///
    /// If it is not mounted, is hidden, or is off the screen or scrolled out of view.
    #[track_caller]
    pub fn click_node(&mut self, node: impl Handle) {
        finish_phase();
        let node: Node = node.into();
        let middle = with_runtime(|runtime| {
            let id = runtime.living(node).filter(|&id| is_shown(runtime, id))?;
            Some(middle_on_screen(runtime, id)).filter(|&middle| is_in_view(runtime, id, middle))
        });
        match middle {
            Some(middle) => self.click(middle),
            None => panic!("{node} cannot be clicked, as it is gone, hidden, off the screen or scrolled out of view"),
        }
    }
}

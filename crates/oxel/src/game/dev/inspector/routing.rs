//! Shares the author's input between the game and what lies over it.

use glam::Vec2;
use oxel_live::{Goal, NoticeKind};
use oxel_platform::{InputEvent, Key};

use super::overlay::Shown;
use super::view::{Control, Request, View};

#[derive(Default)]
pub(super) struct Router {
    /// For the overlay's next turn.
    pub events: Vec<InputEvent>,
    pub requests: Vec<Request>,
    /// In the overlay's pixels.
    pointer: Option<Vec2>,
    /// The releases of the presses that the game has not heard of.
    kept_back: Vec<InputEvent>,
}

impl Router {
    /// Gives what the game is to hear of an event.
    pub fn route(&mut self, event: InputEvent, view: &View, shown: Option<&Shown>) -> Option<InputEvent> {
        let heard = self.share(event, view, shown);
        match event {
            InputEvent::Key(key, true) if heard.is_none() => self.kept_back.push(InputEvent::Key(key, false)),
            InputEvent::Mouse(button, true) if heard.is_none() => self.kept_back.push(InputEvent::Mouse(button, false)),
            InputEvent::Key(_, false) | InputEvent::Mouse(_, false) => {
                return (self.kept_back.extract_if(.., |release| *release == event).count() == 0).then_some(event);
            }
            _ => {}
        }
        heard
    }

    fn share(&mut self, event: InputEvent, view: &View, shown: Option<&Shown>) -> Option<InputEvent> {
        if let InputEvent::Key(key, true) = event
            && let Some(control) = control_of(key, view)
        {
            self.requests.push(Request::Control(control));
            return None;
        }
        let Some(shown) = shown else { return Some(event) };
        let in_game = |point: Vec2| (point - shown.game_area.min) / shown.game_area.size() * view.game_size;
        let over_game = self.pointer.filter(|&point| shown.free_area.contains(point));
        match event {
            InputEvent::PointerMoved(point) => {
                self.pointer = Some(point);
                self.events.push(event);
                Some(InputEvent::PointerMoved(in_game(point)))
            }
            InputEvent::Touch(finger, point) => Some(InputEvent::Touch(finger, in_game(point))),
            InputEvent::Mouse(..) | InputEvent::Wheel(_) => {
                self.events.push(event);
                let picks = view.desk.is_inspecting && view.is_picking && matches!(event, InputEvent::Mouse(_, true));
                self.requests.extend(over_game.filter(|_| picks).map(in_game).map(Request::PickAt));
                over_game.filter(|_| !picks).map(|_| event)
            }
            InputEvent::Key(_, false) | InputEvent::PointerLeft => {
                self.events.push(event);
                Some(event)
            }
            InputEvent::Key(..) | InputEvent::Text(_) | InputEvent::Composing(_) | InputEvent::CompositionCleared
                if shown.text_entry.is_some() && view.desk.is_inspecting =>
            {
                self.events.push(event);
                None
            }
            _ => Some(event),
        }
    }
}

/// But for F12, a key is the game's unless something on the screen offers it.
fn control_of(key: Key, view: &View) -> Option<Control> {
    let kind = view.notice.as_ref().map(|notice| notice.kind);
    let offers_way = view.desk.is_inspecting || kind == Some(NoticeKind::Astray);
    match key {
        Key::F12 => Some(Control::Inspect),
        Key::F4 if kind.is_some_and(|kind| kind != NoticeKind::Progress) => Some(Control::Dismiss),
        Key::F5 if offers_way => Some(Control::Go(Goal::SceneStart)),
        Key::F6 if offers_way => Some(Control::Go(Goal::Afresh)),
        _ => None,
    }
}

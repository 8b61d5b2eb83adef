//! `<text-input>`.

use std::any::Any;

use glam::Vec2;
use oxel_macros::Props;
use oxel_platform::Key;

use super::clipboard::{copy, paste};
use super::editor::{Editor, byte_of_letter, count_letters};
use super::events::{TextEdited, TextSubmitted};
use super::install::menu_tag;
use super::keys::Command;
use super::output::Output;
use super::widget::{Gesture, Keystroke, Reply, Widget, WidgetProps, offer, widget_parts};
use crate::base::error::{Checked, Origin};
use crate::base::validate::require;
use crate::markup::tag::Tag;
use crate::systems::input::binding::{Button, Modifiers};
use crate::systems::layout::boxes::BoxProps;
use crate::systems::layout::handles::TextInput;
use crate::systems::layout::items::Flow;
use crate::systems::layout::paint::{Backing, Painter};
use crate::systems::text::label::Label;
use crate::systems::text::words::{Words, follow_words};
use crate::world::events::emit;

const MAX_LENGTH: i32 = 10_000;

/// The caret shows for so many seconds, and then hides for as many.
const BLINK: f32 = 0.5;

/// What a gamepad goes through with up and down.
const GAMEPAD_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.!? ";

/// `<text-input>` takes one line of text while it has the focus, and keeps the keyboard from the game meanwhile.
///
/// On a gamepad, South starts and ends spelling: up and down change the last letter, right adds one and left deletes it.
#[track_caller]
pub fn text_input() -> Tag<TextInput> {
    menu_tag("text-input", TextInputState::default())
}

#[derive(Props)]
#[props(handle = TextInput)]
#[event(TextEdited, on_change)]
#[event(TextSubmitted, on_submit)]
pub(crate) struct TextInputState {
    /// Its text. The player's input also writes to a `Signal<String>`.
    #[prop(binds = bind)]
    value: String,
    /// What it shows, dimmed, while it is empty.
    #[prop(follows = follow_words, no_getter)]
    placeholder: Words,
    /// The player can enter no more letters than this. An accent counts with its letter.
    #[prop(default = 10000, check = is_length)]
    max_length: i32,
    #[prop(flatten)]
    widget: WidgetProps,
    #[prop(flatten)]
    props: BoxProps,
    editor: Editor,
    /// What an input method shows at the caret. It is no part of the value yet.
    composition: String,
    /// An input method has been at work in this frame, so its keys are not ours.
    has_composed: bool,
    is_spelling: bool,
    /// The seconds since the caret has moved.
    rest: f32,
    /// How far the text is moved to the left, to keep the caret in view.
    shift: f32,
    label: Label,
    output: Output<String>,
}

fn is_length(length: &i32) -> Checked {
    require((0..=MAX_LENGTH).contains(length), length, "a number from 0 to 10000")
}

#[track_caller]
fn bind<A, B>(tag: Tag<TextInput, A, B>, given: &dyn Any) -> Tag<TextInput, A, B> {
    Output::of(given).keep_in(tag, |state| &mut state.output)
}

impl TextInput {
    /// The part of its text that is selected.
    #[track_caller]
    pub fn selection(self) -> String {
        self.read_state(|state: &TextInputState| state.selection())
    }

    /// How many letters stand before the caret.
    #[track_caller]
    pub fn caret(self) -> usize {
        self.read_state(|state: &TextInputState| count_letters(&state.editor.text()[..state.editor.caret()]))
    }
}

impl TextInputState {
    fn selection(&self) -> String {
        self.editor.selected().to_owned()
    }

    fn is_empty(&self) -> bool {
        self.value.is_empty() && self.composition.is_empty()
    }

    /// Along the label.
    fn caret_x(&mut self) -> f32 {
        let letters = count_letters(&self.editor.text()[..self.editor.caret()]) + count_letters(&self.composition);
        if self.is_empty() { 0.0 } else { x_before(&self.label.letter_edges(), letters) }
    }

    /// The `shift` that has the caret in view.
    fn shift_for_caret(&mut self) -> f32 {
        let width = self.widget.inside(&self.props)[1].x - 1.0;
        let (caret, most) = (self.caret_x(), (self.label.size().x - width).max(0.0));
        if self.widget.is_focused { self.shift.min(caret).max(caret - width).min(most) } else { 0.0 }
    }

    fn point_at(&mut self, point: Vec2, selects: bool) -> Reply {
        let x = point.x - self.widget.inside(&self.props)[0].x + self.shift;
        let edges = self.label.letter_edges();
        let distance = |&letters: &usize| (x_before(&edges, letters) - x).abs();
        let letters = (0..=edges.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        self.edit(|editor| editor.move_to(byte_of_letter(editor.text(), letters), selects))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Editor)) -> Reply {
        change(&mut self.editor);
        self.rest = 0.0;
        if self.editor.text() == self.value {
            return Reply::Used;
        }
        self.value = self.editor.text().to_owned();
        self.output.reply::<TextEdited>(self.value.clone(), self.value.clone())
    }

    fn submit(&self) -> Reply {
        let value = self.value.clone();
        Reply::tell(|id| emit::<TextSubmitted>(id, value))
    }

    fn strike(&mut self, key: Key, Keystroke { press, is_shortcut, is_repeat, .. }: Keystroke) -> Reply {
        let (selects, by_words) =
            (press.modifiers.has(Modifiers::SHIFT), is_shortcut || press.modifiers == Modifiers::ALT);
        let (selection, selected) = (self.editor.selection(), self.selection());
        match key {
            _ if self.has_composed => Reply::Used,
            Key::Escape | Key::Tab | Key::ArrowUp | Key::ArrowDown => Reply::Ignored,
            _ if (Key::F1 as u8..=Key::F12 as u8).contains(&(key as u8)) => Reply::Ignored,
            Key::Enter | Key::NumpadEnter => self.submit(),
            Key::ArrowLeft if !selects && !selection.is_empty() => {
                self.edit(|editor| editor.move_to(selection.start, false))
            }
            Key::ArrowRight if !selects && !selection.is_empty() => {
                self.edit(|editor| editor.move_to(selection.end, false))
            }
            Key::ArrowLeft | Key::ArrowRight => {
                self.edit(|editor| editor.move_to(editor.next_stop(key == Key::ArrowRight, by_words), selects))
            }
            Key::Home => self.edit(|editor| editor.move_to(0, selects)),
            Key::End => self.edit(|editor| editor.move_to(editor.text().len(), selects)),
            Key::Backspace | Key::Delete => self.edit(|editor| editor.delete(key == Key::Delete, by_words)),
            _ if !is_shortcut || is_repeat => Reply::Used,
            // Keys go by their place, and a French keyboard has its A at the Q.
            Key::A | Key::Q => self.edit(Editor::select_all),
            Key::C | Key::X if !selected.is_empty() => Reply::tell(move |id| {
                copy(selected);
                if key == Key::X {
                    offer(id, Gesture::Typed(""));
                }
            }),
            Key::V => Reply::tell(|id| _ = paste().inspect(|text| _ = offer(id, Gesture::Typed(text)))),
            _ => Reply::Used,
        }
    }

    fn spell(&mut self, command: Option<Command>) -> Reply {
        let most = self.max_length as usize;
        match command {
            Some(Command::Confirm) if !self.is_spelling => {
                self.is_spelling = true;
                self.edit(|editor| editor.move_to(editor.text().len(), false))
            }
            _ if !self.is_spelling => Reply::Ignored,
            Some(command @ (Command::Confirm | Command::Back)) => {
                self.is_spelling = false;
                if command == Command::Confirm { self.submit() } else { Reply::Used }
            }
            Some(Command::Move(Vec2 { x: -1.0, .. })) => self.edit(|editor| editor.delete(false, false)),
            Some(Command::Move(Vec2 { x: 1.0, .. })) => self.edit(|editor| editor.insert(&GAMEPAD_LETTERS[..1], most)),
            Some(Command::Move(Vec2 { y, .. })) => self.edit(|editor| {
                let last = editor.text().chars().next_back().and_then(|last| GAMEPAD_LETTERS.find(last));
                let next =
                    last.map_or(0, |last| (last as i32 - y as i32).rem_euclid(GAMEPAD_LETTERS.len() as i32) as usize);
                editor.delete(false, false);
                editor.insert(&GAMEPAD_LETTERS[next..=next], most);
            }),
            Some(Command::Tab(_)) | None => Reply::Used,
        }
    }
}

/// Where a caret stands after so many letters.
fn x_before(edges: &[[f32; 2]], letters: usize) -> f32 {
    let after_last = letters.checked_sub(1).and_then(|last| edges.get(last).or(edges.last())).map(|edges| edges[1]);
    after_last.or(edges.first().map(|edges| edges[0])).unwrap_or(0.0)
}

impl Widget for TextInputState {
    widget_parts!();

    fn refresh(&mut self, origin: Origin) -> Checked {
        self.editor.set_text(&self.value);
        let (before, after) = self.value.split_at(self.editor.caret());
        let shown = if self.is_empty() {
            self.placeholder.as_str().to_owned()
        } else {
            [before, &self.composition, after].concat()
        };
        self.label.set_words(&shown.replace(['\r', '\n'], " "));
        self.label.set_style(self.props.text_style, origin)
    }

    fn shape(&mut self, flow: Flow) -> Flow {
        Flow { content: Vec2::new(self.props.ems(7.0), self.props.text_style.font_size.ceil()), ..flow }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        let shift = self.shift_for_caret();
        let (theme, color, line) = (*self.props.theme, self.props.text_style.fill_color, self.label.size().y);
        let backing = Backing {
            fill: Some(theme.track),
            border: Some(theme.border),
            texture: None,
            corner_radius: theme.corner_radius,
        };
        self.widget.paint_backing(painter, &self.props, backing);
        let [corner, room] = self.widget.inside(&self.props);
        let start = (corner + Vec2::new(-shift, 0.5 * (room.y - line))).round();
        let letters = |bytes: usize| count_letters(&self.value[..bytes]);
        let (caret, selection) = (letters(self.editor.caret()), self.editor.selection());
        let marked = match count_letters(&self.composition) {
            0 if self.is_spelling => caret.saturating_sub(1)..caret,
            0 => letters(selection.start)..letters(selection.end),
            composed => caret..caret + composed,
        };
        let caret_x = self.caret_x();
        painter.clipped([corner.with_y(0.0), Vec2::new(room.x, self.props.size.y)], |painter| {
            let edges = self.label.letter_edges();
            for [from, to] in edges
                .get(marked)
                .filter(|_| self.widget.is_focused)
                .into_iter()
                .flatten()
                .map(|edges| edges.map(f32::round))
            {
                let area = [start + Vec2::new(from.min(to), 0.0), Vec2::new((to - from).abs(), line)];
                painter.fill(area, 0.0, theme.accent.with_alpha(0.4));
            }
            let alpha = if self.is_empty() { 0.45 } else { 1.0 };
            painter.label(&mut self.label, start, color.with_alpha(alpha * color.a));
            if self.widget.is_focused && self.rest % (2.0 * BLINK) < BLINK {
                painter.fill([start + Vec2::new(caret_x.round(), 0.0), Vec2::new(1.0, line)], 0.0, theme.accent);
            }
        });
    }

    fn hear(&mut self, gesture: Gesture<'_>) -> Reply {
        match gesture {
            Gesture::Key(keystroke) => match keystroke.press.source.button {
                Button::Key(key) if !keystroke.press.source.is_on_screen => {
                    self.is_spelling = false;
                    self.strike(key, keystroke)
                }
                Button::Mouse(_) => Reply::Ignored,
                _ => self.spell(Command::of(keystroke.press)),
            },
            Gesture::Typed(text) => {
                let most = self.max_length as usize;
                self.composition.clear();
                self.edit(|editor| editor.insert(text, most))
            }
            Gesture::Composing(text) => {
                self.has_composed |= !text.is_empty();
                self.composition = text.replace(char::is_control, "");
                Reply::Used
            }
            Gesture::PointerDown(point) => self.point_at(point, false),
            Gesture::PointerDrag(point) => self.point_at(point, true),
            Gesture::Frame(seconds) => {
                self.shift = self.shift_for_caret();
                self.has_composed = !self.composition.is_empty();
                self.rest += seconds;
                Reply::Ignored
            }
            Gesture::Blur => {
                // A phone composes whole words, which its player takes for typed.
                let (composition, most) = (std::mem::take(&mut self.composition), self.max_length as usize);
                self.is_spelling = false;
                self.shift = 0.0;
                self.edit(|editor| {
                    if !composition.is_empty() {
                        editor.insert(&composition, most);
                    }
                    editor.move_to(editor.caret(), false);
                })
            }
            Gesture::Confirm | Gesture::Step(_) | Gesture::Click(_) => Reply::Ignored,
        }
    }

    fn words(&self) -> Option<&str> {
        Some(self.label.words())
    }

    #[cfg(feature = "window")]
    fn text_entry(&mut self) -> Option<oxel_platform::TextEntry> {
        let [corner, room] = self.widget.inside(&self.props);
        let caret = corner + Vec2::new(self.caret_x() - self.shift, room.y);
        Some(oxel_platform::TextEntry { caret, selection: self.selection() })
    }

    fn is_dragged(&self) -> bool {
        true
    }

    fn holds_focus(&self) -> bool {
        true
    }
}

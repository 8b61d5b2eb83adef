//! What the inspector's components share.

use glam::{Vec2, vec2};
use oxel_reactive::{Computed, Signal};
use oxel_render::Color;

use super::view::{Control, Request, View};
use crate::base::rect::Rect;
use crate::game::control::use_game;
use crate::hooks::state::{use_computed, use_signal};
use crate::systems::layout::theme::WidgetTheme;
use crate::systems::text::style::TextStyle;

/// It grows with the window, so that it is as easy to read on a dense screen.
pub(super) const SIZE: Vec2 = vec2(960.0, 600.0);
pub(super) const PANEL_WIDTH: f32 = 330.0;

pub(super) const FONT_SIZE: f32 = 11.0;
pub(super) const DIM: Color = Color::hex(0x9aa3c0);
pub(super) const MARK: Color = Color::hex(0x4dd8ff);
pub(super) const ALARM: Color = Color::hex(0xff6b6b);

pub(super) const THEME: WidgetTheme = {
    let mut theme = WidgetTheme::DARK;
    theme.text = Some(TextStyle::new(FONT_SIZE, Color::WHITE));
    theme.padding = Some(vec2(5.0, 2.0));
    theme
};

#[derive(Clone, Copy)]
pub(super) struct Model {
    pub view: Signal<View>,
    pub game_picture: Signal<Vec<u8>>,
    pub requests: Signal<Vec<Request>>,
    pub game_area: Computed<Rect>,
    /// How far down the notice reaches.
    pub notice_height: Signal<f32>,
}

impl Model {
    pub fn new() -> Self {
        let view = use_signal(View::default());
        let game_area = use_computed(move || {
            let (size, is_inspecting) = view.with(|view| (view.game_size.max(Vec2::ONE), view.desk.is_inspecting));
            let room = use_game().size() - vec2(if is_inspecting { PANEL_WIDTH } else { 0.0 }, 0.0);
            let size = size * (room / size).min_element();
            Rect { min: 0.5 * (room - size), max: 0.5 * (room + size) }
        });
        Self {
            view,
            game_picture: use_signal(Vec::new()),
            requests: use_signal(Vec::new()),
            game_area,
            notice_height: use_signal(0.0),
        }
    }

    /// A part of the view, whose readers run only when that part changes.
    pub fn part<T: PartialEq + 'static>(self, read: impl Fn(&View) -> T + 'static) -> Computed<T> {
        use_computed(move || self.view.with(&read))
    }

    pub fn ask(self, request: Request) {
        self.requests.update(|requests| requests.push(request));
    }

    pub fn control(self, control: Control) {
        self.ask(Request::Control(control));
    }

    pub fn free_area(self) -> Rect {
        let Rect { min, max } = self.game_area.get();
        Rect { min: min.with_y(min.y.max(self.notice_height.get())), max }
    }
}

//! The looks of widgets and panels.

use std::rc::Rc;

use glam::Vec2;
use oxel_render::Color;

use crate::assets::texture::Texture;
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, not_negative};
use crate::markup::optional::Plain;
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::text::style::TextStyle;
use crate::world::resources::resource;
use crate::world::runtime::Runtime;

/// The looks of widgets and panels: for the `widgetTheme` of the game, or of a box and all inside it.
///
/// Start from [`WidgetTheme::DARK`] and set any fields.
///
/// ```
/// # use oxel::prelude::*;
/// const FOREST: WidgetTheme = {
///     let mut theme = WidgetTheme::DARK;
///     theme.accent = Color::hex(0x8fd14f);
///     theme.corner_radius = 0.0;
///     theme
/// };
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WidgetTheme {
    /// The looks of a widget's words. `None` takes the game's `theme`.
    pub text: Option<TextStyle>,
    /// The background of a widget.
    pub fill: Color,
    /// That of one which has the focus or the pointer.
    pub focused_fill: Color,
    /// The ring around the focus, a tick, a caret, and the full part of a slider or a bar.
    pub accent: Color,
    /// The empty part of a slider or a bar, and the inside of a checkbox or a field.
    pub track: Color,
    /// The background of a container that has `panel`.
    pub panel: Color,
    /// The edge of a panel or a field, and a scroll bar.
    pub border: Color,
    /// What a modal lays over the screen.
    pub backdrop: Color,
    /// The words of a key binding that is in conflict.
    pub warning: Color,
    /// In pixels.
    pub corner_radius: f32,
    /// The room around a widget's words, in pixels. `None` goes by their size.
    pub padding: Option<Vec2>,
    /// A picture in place of `fill`.
    pub texture: Option<Texture>,
    /// A picture in place of `focused_fill` and the ring.
    pub focused_texture: Option<Texture>,
    /// A picture in place of `panel` and its edge.
    pub panel_texture: Option<Texture>,
    /// So many pixels at each side of those pictures keep their size.
    pub nine_slice: f32,
}

impl WidgetTheme {
    /// Slate blue and gold, for light words.
    pub const DARK: Self = Self {
        text: None,
        fill: Color::hex(0x343b58),
        focused_fill: Color::hex(0x4a5480),
        accent: Color::hex(0xffd447),
        track: Color::hex(0x12151f),
        panel: Color::hex(0x1f2437),
        border: Color::hex(0x606a94),
        backdrop: Color::rgba(0.02, 0.03, 0.06, 0.7),
        warning: Color::hex(0xff7a6b),
        corner_radius: 3.0,
        padding: None,
        texture: None,
        focused_texture: None,
        panel_texture: None,
        nine_slice: 4.0,
    };
}

impl Default for WidgetTheme {
    fn default() -> Self {
        Self::DARK
    }
}

impl Plain for WidgetTheme {}

impl Validate for WidgetTheme {
    fn check(&self) -> Checked {
        let Self { fill, focused_fill, accent, track, panel, border, backdrop, warning, .. } = *self;
        [fill, focused_fill, accent, track, panel, border, backdrop, warning].iter().try_for_each(Color::check)?;
        for lengths in [Vec2::new(self.corner_radius, self.nine_slice), self.padding.unwrap_or_default()] {
            lengths.check().and(not_negative(&lengths))?;
        }
        let borders = Borders::around(Vec2::splat(self.nine_slice));
        let mut images = [self.texture, self.focused_texture, self.panel_texture].into_iter().flatten();
        images.try_for_each(|image| check_slices(image, borders)).and(self.text.check())
    }
}

pub(super) fn check_slices(texture: Texture, borders: Borders) -> Checked {
    let size = texture.image().map_err(Problem::new)?.size();
    if borders.fit_in(size.as_vec2()) {
        return Ok(());
    }
    Err(Problem::new(format!("its nine slices leave no middle in a picture of {size} pixels; give narrower borders")))
}

/// The game's `widgetTheme`.
#[derive(Default)]
pub(super) struct GameTheme(pub Rc<WidgetTheme>);

resource!(GameTheme);

pub(crate) fn set_game_theme(runtime: &mut Runtime, theme: WidgetTheme) -> Checked {
    *runtime.resources.get_mut() = GameTheme(Rc::new(theme));
    let tops: Vec<_> = runtime.tree.children(runtime.tree.root).collect();
    tops.into_iter().try_for_each(|top| runtime.refresh(top).map_err(|(_, problem)| problem))
}

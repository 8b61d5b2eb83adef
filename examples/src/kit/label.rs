//! Text in the arcade's pixel font, which is sharp at multiples of ten pixels.

use oxel::Words;
use oxel::prelude::*;

use crate::palette::{DUSK, GOLD, INK, NIGHT, PAPER, RED, SLATE};

/// The font size of hints.
pub const SMALL: f32 = 10.0;
/// The font size of scores.
pub const MEDIUM: f32 = 20.0;
/// The font size of headings.
pub const LARGE: f32 = 40.0;

/// What every `<text>` of the arcade starts from.
pub const THEME: TextStyle = {
    let mut theme = TextStyle::new(SMALL, PAPER);
    theme.font_family = font!("assets/kit/pixel.ttf");
    theme
};

/// The looks of the arcade's buttons and panels.
pub const WIDGETS: WidgetTheme = {
    let (mut theme, mut text) = (WidgetTheme::DARK, THEME);
    text.font_size = MEDIUM;
    theme.text = Some(text);
    (theme.fill, theme.focused_fill, theme.accent, theme.warning) = (DUSK, SLATE, GOLD, RED);
    (theme.panel, theme.border, theme.track, theme.backdrop) = (INK, SLATE, NIGHT, NIGHT.with_alpha(0.45));
    theme.corner_radius = 0.0;
    theme
};

/// Text with a dark outline, so that it can be read on any background.
#[component]
pub fn Label(
    text: Prop<Words>,
    #[prop(default)] position: Prop<Vec2>,
    #[prop(default = MEDIUM)] size: f32,
    #[prop(default = PAPER)] color: Prop<Color>,
    #[prop(default)] align: TextAlign,
    #[prop(default = "label")] id: String,
) -> Element {
    scene! {
        <text
            id={id}
            text={text}
            position={position}
            fontSize={size}
            textAlign={align}
            fillColor={color}
            outlineColor={NIGHT}
            outlineWidth={size / SMALL}
        />
    }
}

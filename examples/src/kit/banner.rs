//! A band across the screen, which pauses the level and keeps all input from it.

use oxel::prelude::*;

use super::{FIELD, LARGE, Label, MEDIUM, SCREEN};
use crate::palette::{INK, MIST};

#[component]
pub fn Banner(
    heading: &'static str,
    color: Color,
    /// One or two lines.
    words: String,
    /// The high score, or 0 if there is none yet.
    best: u32,
    /// The buttons.
    children: Element,
) -> Element {
    let slide = use_signal(-40.0);
    tween(slide.get(), 0.0, 0.3, move |x| slide.set(x)).easing(easing::ease_back_out).real_time();

    scene! {
        <modal pauses padding={[0.0, 0.0, 0.0, SCREEN.y - FIELD.y]}>
            <column width={FIELD.x} padding={[0, 2]} background={color}>
                <column padding={10} gap={8} align="center" background={INK}>
                    <Label position={move || [slide.get(), 0]} size={LARGE} color={color} text={heading} />
                    <text fontSize={MEDIUM} textAlign="center" visible={!words.is_empty()} text={words} />
                    <text visible={best > 0} fillColor={MIST} text={format!("High score: {best}")} />
                    <row gap={8}>{children}</row>
                </column>
            </column>
        </modal>
    }
}

//! A band across the screen, which dims the level and keeps the pointer from it.

use oxel::prelude::*;

use super::{FIELD, LARGE, Label, MEDIUM};
use crate::palette::{INK, MIST, NIGHT};

const BAND: Vec2 = vec2(FIELD.x, 150.0);

#[component]
pub fn Banner(
    heading: &'static str,
    color: Color,
    /// One or two lines.
    words: String,
    /// What Enter or a click does.
    prompt: &'static str,
    on_click: Callback,
) -> Element {
    let slide = use_signal(-40.0);
    tween(slide.get(), 0.0, 0.3, move |x| slide.set(x)).easing(easing::ease_back_out);
    let words_top = if words.contains('\n') { -12 } else { 0 };

    scene! {
        <clickable size={FIELD} onClick={on_click}>
            <rectangle size={FIELD} fillColor={NIGHT.with_alpha(0.45)} />
            <group position={FIELD / 2.0}>
                <rectangle position={-BAND / 2.0 - vec2(0.0, 2.0)} size={BAND + vec2(0.0, 4.0)} fillColor={color} />
                <rectangle position={-BAND / 2.0} size={BAND} fillColor={INK} />
                <Label position={move || [slide.get(), -64]} size={LARGE} align="center" color={color} text={heading} />
                <text position={[0, words_top]} fontSize={MEDIUM} textAlign="center" text={words} />
                <text position={[0, 52]} textAlign="center" fillColor={MIST}
                    text={format!("Press Enter or click to {prompt}")} />
            </group>
        </clickable>
    }
}

//! The strip at the foot of the screen that says which key does what.

use oxel::prelude::*;

use super::{FIELD, SCREEN};
use crate::palette::{DUSK, INK, MIST, NIGHT};

/// Keys, each with what it does: `&[("A D", "run"), ("Space", "jump")]`.
pub type Controls = &'static [(&'static str, &'static str)];

const MARGIN: f32 = 6.0;
const GAP: f32 = 10.0;
const KEY_PADDING: f32 = 3.0;

/// Shows some controls from the left, and some at the right.
#[component]
pub fn ControlsBar(left: Controls, #[prop(default)] right: Controls) -> Element {
    scene! {
        <rectangle position={[0, FIELD.y]} size={[SCREEN.x, SCREEN.y - FIELD.y]} fillColor={NIGHT}>
            <rectangle size={[SCREEN.x, 1]} fillColor={INK} />
            <Hints controls={left} x={MARGIN} />
            <Hints controls={right} x={SCREEN.x - MARGIN} endsThere />
        </rectangle>
    }
}

#[component]
fn Hints(controls: Controls, x: f32, #[prop(default)] ends_there: bool) -> Element {
    // A text's size is reactive, so each hint can follow the end of the one before.
    let mut end = use_computed(|| 0.0);
    let mut hints = Vec::new();
    for &(keys, effect) in controls {
        let (start, key, words) = (end, use_text(), use_text());
        let cap_width = move || key.size().x + 2.0 * KEY_PADDING - 1.0;
        end = use_computed(move || start.get() + words.position().x + words.size().x + GAP);
        hints.push(scene! {
            <rectangle position={move || [start.get(), 0]} size={move || [cap_width(), 12]} fillColor={DUSK}>
                <text ref={key} position={[KEY_PADDING, 1]} text={keys} />
                <text ref={words} position={move || [cap_width() + 4.0, 1]} text={effect} fillColor={MIST} />
            </rectangle>
        });
    }
    let left = move || if ends_there { x + GAP - end.get() } else { x };
    scene! { <group position={move || [left(), 4]}>{hints}</group> }
}

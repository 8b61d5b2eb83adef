//! The strip at the foot of the screen that says which key does what.

use oxel::Words;
use oxel::prelude::*;

use super::{FIELD, SCREEN};
use crate::palette::{DUSK, MIST, NIGHT};

/// Keys, each with what it does: `&[("A D", "run"), ("Space", "jump")]`.
pub type Controls = &'static [(&'static str, &'static str)];

const ABOVE_MODALS: i32 = 1001;

/// Shows some controls from the left, and its children at the right.
#[component]
pub fn ControlsBar(controls: Controls, children: Element) -> Element {
    let hints = controls.iter().map(|&(keys, effect)| scene! { <Hint keys={keys} effect={effect} /> });
    scene! {
        <row
            anchor="bottom"
            width="100%"
            height={SCREEN.y - FIELD.y}
            padding={[6, 0]}
            gap={10}
            align="center"
            background={NIGHT}
            zIndex={ABOVE_MODALS}
        >
            {hints}
            <row grow={1} gap={10} justify="end">{children}</row>
        </row>
    }
}

/// A key's cap, and what it does.
#[component]
pub fn Hint(keys: Prop<Words>, effect: &'static str) -> Element {
    scene! {
        <row gap={4} align="center">
            <row padding={[3, 1, 2, 1]} background={DUSK}><text text={keys} /></row>
            <text text={effect} fillColor={MIST} />
        </row>
    }
}

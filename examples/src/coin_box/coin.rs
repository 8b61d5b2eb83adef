//! What can be dragged: coins, and buttons, which no box takes.

use oxel::prelude::*;

use crate::kit::{FIELD, MEDIUM};
use crate::palette::{INK, NIGHT};

/// A face for each of [`VALUES`], then a button.
const SHEET: Sheet = Sheet::new(texture!("assets/coin-box/coins.png"), 6, 1);
const LIFT: Sound = sound!("assets/kit/tick.wav");

pub const VALUES: [u32; 5] = [1, 2, 5, 10, 20];
/// A box takes only what has this key.
pub const DROP_KEY: &str = "coin";
const RADIUS: f32 = 22.0;

/// What a box learns of the coin that is dropped on it.
#[derive(Clone, Copy)]
pub struct Coin {
    pub value: u32,
    node: Draggable,
    /// Where it first lay.
    home: Vec2,
}

impl Coin {
    /// Turns it edge-on and lets it fall into a slot.
    pub fn sink(self, slot: Vec2) {
        let Self { node, .. } = self;
        let above = slot - vec2(0.0, 26.0);
        node.set_disabled(true);
        sequence([
            tween(node.position(), above, 0.1, move |at| node.set_position(at)),
            tween(0.0, 1.0, 0.14, move |t| {
                node.set_position(above.lerp(slot, t));
                node.set_scale([1.0 - 0.3 * t, 1.0 - t]);
            }),
        ]);
    }

    /// Sends it back to the table.
    pub fn toss(self) {
        let Self { node, home, .. } = self;
        node.set_disabled(true);
        let start = node.position();
        tween(0.0, 1.0, 0.45, move |t| {
            node.set_position(start.lerp(home, t));
            node.set_scale(1);
        })
        .easing(easing::ease_out_bounce)
        .on_complete(move || node.set_disabled(false));
    }
}

#[component]
pub fn LooseCoin(value: u32, position: Vec2) -> Element {
    let node = use_draggable();
    scene! {
        <draggable
            ref={node}
            position={position}
            shape={shapes::circle(RADIUS)}
            bounds={reach()}
            dropKey={DROP_KEY}
            dropData={Coin { value, node, home: position }}
        >
            <Lifted by={node}><Face value={value} /></Lifted>
        </draggable>
    }
}

#[component]
pub fn Button(position: Vec2) -> Element {
    let node = use_draggable();
    scene! {
        <draggable ref={node} position={position} shape={shapes::circle(RADIUS)} bounds={reach()}>
            <Lifted by={node}><sprite sheet={SHEET} frame={5} scale={2} centered /></Lifted>
        </draggable>
    }
}

#[component]
pub fn Face(value: u32) -> Element {
    let frame = VALUES.iter().take_while(|&&lower| lower < value).count() as u32;
    scene! {
        <sprite sheet={SHEET} frame={frame} scale={2} centered />
        <text position={[1, -9]} fontSize={MEDIUM} textAlign="center" fillColor={INK} text={value} />
    }
}

/// Raises its children off their shadow, a little under the pointer and more in a drag.
#[component]
fn Lifted(by: Draggable, children: Element) -> Element {
    let height = use_transition(0.1, move || if by.is_dragging() { 8.0 } else { 2.0 * f32::from(by.is_hovered()) });
    use_event(by, DragStarted, move |_| {
        by.set_z_index(1);
        LIFT.play();
    });
    use_event(by, DragEnded, move |_| by.set_z_index(0));

    scene! {
        <geometry position={[0, 5]} shape={shapes::circle(18)} fillColor={NIGHT.with_alpha(0.3)} />
        <group position={move || [0, -height.get()]}>{children}</group>
    }
}

/// Where things can be dragged to.
fn reach() -> Rect {
    bounds(RADIUS, 2.0 * RADIUS, FIELD.x - RADIUS, FIELD.y - RADIUS)
}

//! Sparks and words that come and go by themselves.
//!
//! Spawn them with [`Round::spawn`](super::Round::spawn).

use oxel::BlendMode;
use oxel::prelude::*;

use super::{Label, SMALL};

/// Sparks that fly apart and shrink.
#[component]
pub fn Burst(
    position: Vec2,
    color: Color,
    #[prop(default = 10)] count: usize,
    /// How far the fastest gets, in pixels.
    #[prop(default = 24)]
    reach: f32,
    /// The side of a spark at first, in pixels.
    #[prop(default = 4)]
    size: f32,
    #[prop(default)] blend: BlendMode,
) -> Element {
    const DRAG: f32 = 6.0;
    scene! {
        <particles
            position={position}
            zIndex={50}
            rate={0}
            burst={count}
            destroyOnEnd
            life={0.3..0.5}
            drag={DRAG}
            speed={0.3 * reach * DRAG..reach * DRAG}
            size={[size, 0.5]}
            color={color}
            blend={blend}
        />
    }
}

/// A few words that rise and fade, such as the points just scored.
#[component]
pub fn Popup(
    position: Vec2,
    text: String,
    color: Color,
    #[prop(default = SMALL)] size: f32,
    #[prop(default = 0.9)] seconds: f32,
) -> Element {
    let (popup, progress) = (use_group(), use_signal(0.0));
    tween(0.0, 1.0, seconds, move |t| progress.set(t)).on_complete(move || popup.destroy());

    scene! {
        <group
            ref={popup}
            position={position}
            zIndex={60}
            opacity={move || 1.0 - easing::ease_in_cubic(progress.get())}
        >
            <Label
                text={text}
                size={size}
                align="center"
                color={color}
                position={move || [0, -size - 18.0 * easing::ease_out_cubic(progress.get())]}
            />
        </group>
    }
}

//! Glowing lines on a starry sky.

use oxel::prelude::*;

use crate::kit::FIELD;
use crate::palette::{DUSK, MIST, NIGHT, SLATE};

/// The outline of a shape, with a halo. Its dark inside hides the stars.
#[component]
pub fn Neon(
    shape: Shape,
    color: Prop<Color>,
    #[prop(default)] position: Vec2,
    #[prop(default)] rotation: Prop<f32>,
) -> Element {
    scene! {
        <geometry position={position} rotation={rotation} shape={shape.clone()} fillColor={NIGHT}
            strokeColor={move || color.get().with_alpha(0.18)} strokeWidth={5}>
            <geometry shape={shape} fillColor={Color::TRANSPARENT} strokeColor={color} strokeWidth={1.5} />
        </geometry>
    }
}

#[component]
pub fn Stars() -> Element {
    let star = |color| (vec2(Random::value(), Random::value()) * FIELD, color);
    let stars: Vec<_> = [DUSK, DUSK, SLATE, SLATE, MIST].into_iter().cycle().take(140).map(star).collect();
    scene! { <canvas draw={move |pen| stars.iter().for_each(|&(position, color)| pen.color(color).pixel(position))} /> }
}

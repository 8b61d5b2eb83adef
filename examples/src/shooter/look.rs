//! Glowing lines.

use oxel::prelude::*;

use crate::palette::NIGHT;

/// The outline of a shape, with a halo. Its inside has a trace of the same colour, and hides the stars.
#[component]
pub fn Neon(
    shape: Shape,
    color: Prop<Color>,
    #[prop(default)] position: Vec2,
    #[prop(default)] rotation: Prop<f32>,
) -> Element {
    scene! {
        <geometry position={position} rotation={rotation} shape={shape.clone()}
            fillColor={move || NIGHT.lerp(color.get(), 0.14)}
            strokeColor={move || color.get().with_alpha(0.2)} strokeWidth={5}>
            <geometry shape={shape} fillColor={None} strokeColor={color} strokeWidth={1.5} />
        </geometry>
    }
}

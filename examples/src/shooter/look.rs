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
    let glow = |width: f32, strength: f32| {
        scene! {
            <geometry
                shape={shape.clone()}
                fillColor={None}
                strokeWidth={width}
                blend="add"
                strokeColor={move || color.get().with_alpha(strength)}
            />
        }
    };
    scene! {
        <geometry
            position={position}
            rotation={rotation}
            shape={shape.clone()}
            fillColor={move || NIGHT.lerp(color.get(), 0.14)}
        >
            {glow(6.0, 0.18)}
            {glow(3.5, 0.3)}
            <geometry shape={shape.clone()} fillColor={None} strokeColor={color} strokeWidth={1.5} />
        </geometry>
    }
}

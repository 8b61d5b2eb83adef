//! Hills and clouds, which slide by slower than the ground.

use oxel::prelude::*;

#[component]
pub fn Backdrop(camera: Camera) -> Element {
    let at_depth = move |share: f32| move || vec2(camera.world_to_screen([0, 0]).x * share / 2.0, 0.0).round();
    let clouds = [(30, 38), (150, 26), (255, 52), (350, 32)].map(|position| {
        scene! {
            <geometry position={position} shape={shapes::horizontal_capsule(46, 6)} fillColor="#f2fbff">
                <geometry position={[17, 2]} shape={shapes::circle(8)} fillColor="#f2fbff" />
                <geometry position={[29, 3]} shape={shapes::circle(6)} fillColor="#f2fbff" />
            </geometry>
        }
    });
    let hills = |count: usize, pitch: usize, top: usize, color: &'static str| {
        (0..count).map(move |index| {
            let radius = pitch * (7 + index * 5 % 3) / 10;
            scene! { <geometry position={[index * pitch, top + radius + index * 7 % 4 * 6]} shape={shapes::circle(radius)} fillColor={color} /> }
        })
    };

    scene! {
        <view scale={2}>
            <group position={at_depth(0.1)}>{clouds}</group>
            <group position={at_depth(0.2)}>{hills(5, 120, 84, "#7bc0d8")}</group>
            <group position={at_depth(0.4)}>{hills(8, 80, 116, "#63aeae")}</group>
        </view>
    }
}

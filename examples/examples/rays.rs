//! Rays find the first collider in their way. Here a fan of them lights a room from the pointer.

use oxel::prelude::*;

const RAYS: usize = 720;
/// In pixels.
const REACH: f32 = 220.0;

#[component]
fn Pillar(position: Vec2, shape: Shape) -> Element {
    scene! { <group position={position}><geometry shape={shape} fillColor="#746c94" /><collider /></group> }
}

#[component]
fn Main() -> Element {
    let light = |pen: &mut Pen| {
        let lamp = Input::pointer().unwrap_or(vec2(240.0, 135.0));
        let ends = (0..RAYS).map(|index| {
            let ray = Vec2::from_angle(index as f32 / RAYS as f32 * std::f32::consts::TAU) * REACH;
            CollisionSystem::cast_ray(lamp, ray, &QueryFilter::all()).map_or(lamp + ray, |hit| hit.point)
        });
        pen.color("#ffd44760").fill_polygon(ends);
        pen.color("#fff6e0").fill_circle(lamp, 5);
    };

    scene! {
        <canvas draw={light} />
        <Pillar position={[130, 90]} shape={shapes::circle(22)} />
        <Pillar position={[340, 100]} shape={shapes::cuboid(16, 30)} />
        <Pillar position={[210, 205]} shape={shapes::regular_polygon(3, 26)} />
        <text position={[12, 12]} text="Move the pointer" />
    }
}

/// The game, for a window or for a test.
pub fn game() -> Result<Game, Error> {
    create_game(scene! { <Game width={480} height={270} title="Rays" background="#171326"><Main /></Game> })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

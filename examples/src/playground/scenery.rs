//! All that stands still, in the shapes that are meant for that.

use oxel::prelude::*;

use crate::kit::FIELD;
use crate::palette::{DUSK, INK, NIGHT, SLATE};

pub const FLOOR: f32 = FIELD.y - 8.0;
/// The tops of the two posts.
pub const BRIDGE: [Vec2; 2] = [vec2(24.0, 236.0), vec2(204.0, 236.0)];
/// Where the other contraptions hang.
pub const PADDLE: Vec2 = vec2(330.0, 200.0);
pub const SPRING: Vec2 = vec2(410.0, 110.0);
pub const CRANE: Vec2 = vec2(500.0, 130.0);
const BOWL: Vec2 = vec2(244.0, 128.0);

/// So thick that nothing is squeezed through.
const WALL: f32 = 200.0;
const GRID: f32 = 32.0;

#[component]
pub fn Scenery() -> Element {
    let walls = [
        bounds(-WALL, FLOOR, FIELD.x + WALL, FLOOR + WALL),
        bounds(-WALL, -WALL, FIELD.x + WALL, 0),
        bounds(-WALL, 0, 0, FLOOR),
        bounds(FIELD.x, 0, FIELD.x + WALL, FLOOR),
        bounds(0, BRIDGE[0].y, BRIDGE[0].x, FLOOR),
        region(BRIDGE[1].x, BRIDGE[1].y, 14, 14),
    ];
    let bowl = (0..=10).map(|step| Vec2::from_angle((20.0 + 14.0 * step as f32).to_radians()) * 46.0);
    let hill = shapes::trimesh([[0, 0], [0, -44], [40, -30], [70, -10], [130, 0]], [[0, 1, 2], [0, 2, 3], [0, 3, 4]]);

    scene! {
        <canvas draw={draw_grid} />
        <canvas draw={draw_supports} />
        {walls.map(|wall| scene! {
            <Fixture position={wall.min} shape={shapes::rectangle(wall.size().x, wall.size().y)} />
        })}
        <Fixture position={[BRIDGE[0].x, FLOOR]} shape={hill} />
        <Fixture position={BOWL} shape={shapes::polyline(bowl)} />
        <Fixture position={[0, 140]} shape={shapes::line([0, 0], [110, 30])} />
    }
}

#[component]
fn Fixture(position: Vec2, shape: Shape) -> Element {
    scene! {
        <group position={position}>
            <geometry shape={shape} fillColor={DUSK} strokeColor={SLATE} strokeWidth={2} />
            <collider isStatic friction={0.6} />
        </group>
    }
}

fn draw_grid(pen: &mut Pen) {
    pen.color(NIGHT.lerp(INK, 0.6));
    for offset in (1..(FIELD.x / GRID) as u32).map(|line| line as f32 * GRID) {
        pen.fill_rectangle([offset, 0.0], [1.0, FIELD.y]);
        pen.fill_rectangle([0.0, offset], [FIELD.x, 1.0]);
    }
}

/// They stand at the back, so bodies pass in front of them.
fn draw_supports(pen: &mut Pen) {
    pen.color(INK).width(6);
    for anchor in [PADDLE, SPRING, CRANE] {
        pen.line(anchor.with_y(0.0), anchor);
    }
    let post = BRIDGE[1] + 7.0;
    pen.line(post, post.with_y(FLOOR));
    pen.width(2).path([BOWL + vec2(-43.0, 16.0), BOWL.with_y(40.0), BOWL + vec2(43.0, 16.0)]);
    pen.line(BOWL.with_y(0.0), BOWL.with_y(40.0));
}

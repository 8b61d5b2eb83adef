//! Loose bodies.

use oxel::prelude::*;

use crate::kit::FIELD;
use crate::palette::{AZURE, GOLD, GREEN, LIME, NIGHT, ORANGE, PAPER, PINK, RED, SKY, VIOLET};

const KNOCK: Sound = sound!("assets/playground/knock.wav");

/// How many different toys there are.
pub const KINDS: usize = 7;
pub const GRAINS: usize = 1000;
/// Mass for each square pixel, so that large things push small ones aside.
pub const DENSITY: f32 = 0.01;

const COLORS: [Color; KINDS] = [RED, AZURE, GREEN, VIOLET, ORANGE, GOLD, PINK];
/// A knock at this speed, in px/s, is as loud as any gets. One at a quarter of it is silent.
const HARD_KNOCK: f32 = 400.0;

fn shape(kind: usize) -> Shape {
    let star =
        (0..10).map(|corner| Vec2::from_angle((36.0 * corner as f32 - 90.0).to_radians()) * [17.0, 8.0][corner % 2]);
    match kind % KINDS {
        0 => shapes::circle(12),
        1 => shapes::cuboid(12, 12),
        2 => shapes::capsule(34, 8).centered(),
        3 => shapes::regular_polygon(6, 15),
        4 => shapes::polygon([[-14, -13], [-4, -13], [-4, 3], [14, 3], [14, 13], [-14, 13]]),
        5 => shapes::polygon(star),
        _ => shapes::regular_polygon(3, 15),
    }
}

/// A toy's looks. Its collider takes the shape from here.
pub fn picture(kind: usize) -> Element {
    let color = COLORS[kind % KINDS];
    scene! { <geometry shape={shape(kind)} fillColor={color} strokeColor={color.lerp(PAPER, 0.6)} strokeWidth={1.5} /> }
}

/// One of the [`KINDS`] of toy, counting round.
#[component]
pub fn Toy(position: Vec2, kind: usize) -> Element {
    scene! {
        <rigid-body position={position} canRotate density={DENSITY} friction={0.5} bounce={0.25}>
            {picture(kind)}
            <Knocker />
        </rigid-body>
    }
}

/// A collider, in the shape of the geometry beside it, that sounds as hard as it is hit.
#[component]
pub fn Knocker() -> Element {
    let (collider, knock) = (use_collider(), use_audio());
    use_event(collider, Impact, move |contact| {
        if contact.speed > HARD_KNOCK / 4.0 && !knock.is_playing() {
            knock.set_volume((contact.speed / HARD_KNOCK).min(1.0));
            knock.play();
        }
    });
    scene! {
        <collider ref={collider} />
        <audio-player ref={knock} sound={KNOCK} playbackRate={Random::range(0.7..1.4)} />
    }
}

#[component]
pub fn Pyramid(foot: Vec2) -> Element {
    const ROWS: usize = 7;
    const SIDE: f32 = 16.0;
    let brick = move |row: usize, column: usize| {
        let offset = vec2(column as f32 - (ROWS - 1 - row) as f32 / 2.0, -0.5 - row as f32) * vec2(SIDE + 1.0, SIDE);
        scene! {
            <rigid-body position={foot + offset} canRotate density={DENSITY} friction={0.6}>
                <geometry
                    shape={shapes::rectangle(SIDE, SIDE).centered()}
                    fillColor={ORANGE.lerp(GOLD, row as f32 / ROWS as f32)}
                    strokeColor={NIGHT}
                />
                <Knocker />
            </rigid-body>
        }
    };
    (0..ROWS).flat_map(|row| (0..ROWS - row).map(move |column| brick(row, column))).collect()
}

/// [`GRAINS`] small bodies, in a sheet below the ceiling.
#[component]
pub fn Grains() -> Element {
    const COLUMNS: usize = 100;
    const RAINBOW: [Color; 8] = [RED, ORANGE, GOLD, LIME, GREEN, SKY, AZURE, VIOLET];
    let pitch = FIELD.x / COLUMNS as f32;
    let grain = |index: usize| {
        let (column, row) = (index % COLUMNS, index / COLUMNS);
        let shape = if (column + row) % 3 == 0 { shapes::cuboid(2.2, 2.2) } else { shapes::circle(2.6) };
        scene! {
            <rigid-body
                position={(vec2(column as f32, row as f32) + 0.5) * pitch}
                velocity={Random::direction() * 25.0}
                canRotate
                density={DENSITY}
                friction={0.3}
            >
                <geometry shape={shape} fillColor={RAINBOW[column * RAINBOW.len() / COLUMNS]} />
                <collider />
            </rigid-body>
        }
    };
    (0..GRAINS).map(grain).collect()
}

//! A whole game at 1920×1080, as a budget for a frame, and the plain copy of a picture that it is measured in.

use std::hint::black_box;
use std::time::Duration;

use oxel::prelude::*;
use oxel::{FrameTimings, NavGrid};
use workloads::sprites::{SIDE, disc};
use workloads::worker::{Contender, Phases, Work};

const SCREEN: [u32; 2] = [1920, 1080];

/// The map's columns and rows.
const CELLS: [usize; 2] = [80, 48];
const CELL: usize = 32;
const WORLD: Vec2 = vec2((CELLS[0] * CELL) as f32, (CELLS[1] * CELL) as f32);

fn texture([width, height]: [usize; 2], pixel: impl Fn(usize, usize) -> [u8; 4]) -> Texture {
    let pixels: Vec<[u8; 4]> = (0..width * height).map(|index| pixel(index % width, index / width)).collect();
    Texture::from_rgba(width as u32, height as u32, pixels.as_flattened()).expect("a whole image")
}

/// Each layer covers the picture. The first is opaque, and the others are hills under a clear sky.
#[component]
fn Backdrop(layer: usize) -> Element {
    let art = texture([512, 512], |x, y| {
        let skyline = 110.0 * layer as f32 + 40.0 * (x as f32 / 512.0 * std::f32::consts::TAU * layer as f32).sin();
        [40 * layer as u8, 90 + (y / 8) as u8, 200 - 40 * layer as u8, if y as f32 >= skyline { 255 } else { 0 }]
    });
    scene! { <sprite texture={art} displaySize={WORLD} repeat parallax={0.2 + 0.2 * layer as f32} /> }
}

/// Walls, and a floor through whose gaps the backdrop shows.
fn cell(column: usize, row: usize) -> char {
    if (column % 10 == 5 && row % 12 > 6) || (row % 12 == 3 && column % 10 < 4) {
        '#'
    } else if (column / 8 + row / 8).is_multiple_of(3) {
        ' '
    } else {
        '.'
    }
}

#[component]
fn Ground() -> Element {
    let art =
        texture(
            [2 * CELL, CELL],
            |x, y| if x < CELL { [150, 90, 4 * y as u8, 255] } else { [60, 100 + x as u8, 60, 255] },
        );
    let tiles = tileset(art, [CELL, CELL], [('#', tile([0, 0])), ('.', tile([CELL, 0]))]);
    let rows: Vec<String> = (0..CELLS[1]).map(|row| (0..CELLS[0]).map(|column| cell(column, row)).collect()).collect();
    scene! { <tilemap tiles={tiles} map={rows} solid="#" group="wall" /> }
}

#[component]
fn Chaser(start: Vec2, sheet: Sheet, nav: NavGrid, goal: Transform) -> Element {
    let (body, sprite) = (use_rigid_body(), use_sprite());
    let walk = Animation::new(10, keyframes_from_sheet(sprite, sheet, 0..=3)).looping();
    use_update(move |_| body.set_velocity(60.0 * nav.direction(body.position(), goal.position())));
    scene! {
        <rigid-body ref={body} position={start} useGravity={false}>
            <sprite ref={sprite} centered />
            <animation-player animations={[("walk", walk)]} currentAnim="walk" />
            <collider shape={shapes::circle(8)} group="chaser" collidesWith={["wall", "chaser"]} />
        </rigid-body>
    }
}

#[component]
fn Crowd(goal: Transform) -> Element {
    let (nav, disc) = (use_nav_grid(), disc());
    let art = texture([4 * SIDE, SIDE], |x, y| disc[(y + x / SIDE) % SIDE * SIDE + x % SIDE]);
    let sheet = Sheet::new(art, 4, 1);
    let cells = (0..CELLS[0] * CELLS[1]).map(|index| (index % CELLS[0], index / CELLS[0]));
    let free = cells.filter(|&(column, row)| cell(column, row) != '#' && column % 5 != 0 && row % 3 != 0);
    let chaser = |(column, row): (usize, usize)| {
        let start = (vec2(column as f32, row as f32) + 0.5) * CELL as f32;
        scene! { <Chaser start={start} sheet={sheet} nav={nav} goal={goal} /> }
    };
    let chasers: Vec<Element> = free.take(2000).map(chaser).collect();
    assert_eq!(chasers.len(), 2000);
    scene! {
        <nav-grid ref={nav} bounds={region(0, 0, WORLD.x, WORLD.y)} cellSize={CELL} radius={9} />
        <group ySort>{chasers}</group>
    }
}

/// The lights and the particles go with the goal, which the camera follows, and so stay in the picture.
#[component]
fn World() -> Element {
    let (time, goal) = (use_time(), use_transform());
    let light = |index: u32| {
        let position = vec2(480.0 * (index % 4) as f32 - 720.0, 270.0 * (index / 4) as f32 - 405.0);
        scene! { <light position={position} radius={300} color="#ffd9a0" shadows /> }
    };
    scene! {
        {(0..4).map(|layer| scene! { <Backdrop layer={layer} /> })}
        <Ground />
        <Crowd goal={goal} />
        <transform ref={goal} position={move || [1100.0 + 120.0 * (time.get() % 4.0 - 2.0).abs(), 784.0]}>
            {(0..16).map(light)}
            <particles
                rate={2500}
                life={2}
                shape={shapes::cuboid(800, 400)}
                speed={10..60}
                particle="circle"
                size={[8, 2]}
                color={["#fd6", "#f40", "#4000"]}
                blend="add"
            />
        </transform>
        <camera follow={goal} />
        <lighting ambient="#404058" />
        <view>
            <text position={24} fontSize={32} text={move || format!("Time {:.2}", time.get())} />
            <progress-bar position={[24, 72]} width={400} height={24} value={move || time.get() % 1.0} />
        </view>
    }
}

struct Timed {
    game: Headless,
    frames: Vec<FrameTimings>,
}

impl Contender for Timed {
    fn frame(&mut self) {
        self.game.step(1);
        black_box(self.game.frame());
        self.frames.push(use_game().timings());
    }

    /// Medians, which a slow spell of the machine leaves alone.
    fn work(&mut self) -> Work {
        let mut median = |phase: fn(&FrameTimings) -> Duration| {
            self.frames.sort_by_key(phase);
            1e3 * phase(&self.frames[self.frames.len() / 2]).as_secs_f64()
        };
        Work::Phases(Phases {
            update: median(|frame| frame.update),
            collision: median(|frame| frame.collision),
            physics: median(|frame| frame.physics),
            draw: median(|frame| frame.draw),
        })
    }
}

pub fn game() -> Box<dyn Contender> {
    let mut game = Headless::new(SCREEN[0], SCREEN[1]);
    game.mount(scene! { <World /> });
    // By then all the particles are out.
    game.step(120);
    Box::new(Timed { game, frames: Vec::new() })
}

struct Copying([Vec<u32>; 2]);

impl Contender for Copying {
    fn frame(&mut self) {
        let [from, to] = black_box(&mut self.0);
        to.copy_from_slice(from);
    }

    fn work(&mut self) -> Work {
        Work::Image(Vec::new())
    }
}

pub fn picture_copy() -> Box<dyn Contender> {
    Box::new(Copying([1, 2].map(|pixel| vec![pixel; (SCREEN[0] * SCREEN[1]) as usize])))
}

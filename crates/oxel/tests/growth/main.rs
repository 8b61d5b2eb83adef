//! Ten times the work costs about ten times as much, and what is idle or out of view costs nothing.

mod changes;
mod idle;
mod maps;
mod off_screen;
#[path = "../support/work.rs"]
mod work;

use oxel::prelude::*;

use self::work::{assert_grows_at_most, work_of};

const LINEAR: f64 = 11.0;
const FLAT: f64 = 1.0;

fn game() -> Headless {
    let game = Headless::new(320, 180);
    PhysicsSystem::set_gravity([0, 0]);
    game
}

fn put(element: Element) -> Node {
    use_game().try_spawn(element).unwrap().unwrap()
}

fn spot(index: usize) -> Vec2 {
    vec2((index % 50) as f32, (index / 50) as f32) * 40.0
}

fn ball(position: Vec2) -> RigidBody {
    put(scene! { <rigid-body position={position}><collider shape={shapes::circle(8)} /></rigid-body> }).cast().unwrap()
}

fn white() -> Texture {
    Texture::from_rgba(16, 16, &[255; 16 * 16 * 4]).unwrap()
}

/// The work of one frame of a scene that has had time to come to rest.
fn work_of_frame(set_up: impl FnOnce(&mut Headless)) -> u64 {
    let mut game = game();
    set_up(&mut game);
    game.step(40);
    work_of(&mut game, |game| game.step(1))
}

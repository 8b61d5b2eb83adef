//! Physics that a game can trust, all with default settings.

mod areas;
mod bodies;
mod bouncing;
mod breaking;
mod changes;
mod character;
mod conveyors;
mod corners;
mod crowds;
mod crushing;
mod determinism;
mod fast;
mod joints;
#[path = "../support/length.rs"]
mod length;
mod mixes;
mod paths;
mod platforms;
mod pushing;
mod resting;
mod riding;
mod seams;
mod spinning;
mod tiles;
mod vehicles;

use oxel::prelude::*;

fn game() -> Headless {
    Headless::new(320, 180)
}

fn game_at(frame_rate: u32) -> Headless {
    create_game(scene! { <Game width={320} height={180} frameRate={frame_rate}><group /></Game> }).unwrap().headless()
}

fn weightless_game() -> Headless {
    let game = game();
    PhysicsSystem::set_gravity([0, 0]);
    game
}

/// Mounts markup whose first root is a body.
#[track_caller]
fn body(element: Element) -> RigidBody {
    use_game().try_spawn(element).unwrap().unwrap().cast().unwrap()
}

/// A static rectangle, from its top-left corner.
fn block(x: impl oxel::Number, y: impl oxel::Number, width: impl oxel::Number, height: impl oxel::Number) -> Collider {
    let area = region(x, y, width, height);
    let element =
        scene! { <collider isStatic position={area.min} shape={shapes::rectangle(area.size().x, area.size().y)} /> };
    use_game().spawn(element).unwrap().cast().unwrap()
}

/// Wide ground with its top at `y`.
fn floor(y: i32) -> Collider {
    block(-5000, y, 10_000, 50)
}

/// A body that is a square, by its middle.
fn square(x: impl oxel::Number, y: impl oxel::Number, side: i32) -> RigidBody {
    body(scene! {
        <rigid-body position={(x, y)}><collider shape={shapes::rectangle(side, side).centered()} /></rigid-body>
    })
}

fn ball(x: impl oxel::Number, y: impl oxel::Number, radius: i32) -> RigidBody {
    body(scene! { <rigid-body position={(x, y)}><collider shape={shapes::circle(radius)} /></rigid-body> })
}

fn character(x: impl oxel::Number, y: impl oxel::Number, shape: Shape) -> RigidBody {
    body(scene! { <rigid-body isCharacter position={(x, y)}><collider shape={shape} /></rigid-body> })
}

/// A character 12 wide and 24 high, with its feet just above `ground`.
fn hero(x: impl oxel::Number, ground: impl oxel::Number) -> RigidBody {
    character(x, ground.to_f32() - 12.1, shapes::cuboid(6, 12))
}

fn kinematic(x: impl oxel::Number, y: impl oxel::Number, shape: Shape) -> RigidBody {
    body(scene! { <rigid-body isKinematic friction={0.6} position={(x, y)}><collider shape={shape} /></rigid-body> })
}

/// A body that grips and can turn.
fn tumbler(x: impl oxel::Number, y: impl oxel::Number, shape: Shape) -> RigidBody {
    body(scene! { <rigid-body canRotate friction={0.6} position={(x, y)}><collider shape={shape} /></rigid-body> })
}

fn walk(game: &mut Headless, body: RigidBody, speed: impl oxel::Number, frames: u32) {
    for _ in 0..frames {
        body.set_velocity((speed, body.velocity().y));
        game.step(1);
    }
}

/// The most that `measure` gives after any of so many frames.
fn most(game: &mut Headless, frames: u32, measure: impl Fn() -> f32) -> f32 {
    let after_a_frame = |_| {
        game.step(1);
        measure()
    };
    (0..frames).map(after_a_frame).fold(f32::NEG_INFINITY, f32::max)
}

fn collider_of(body: RigidBody) -> Collider {
    body.children()[0].cast().unwrap()
}

/// Counts a collider's enters and exits.
fn tally(collider: Collider) -> Signal<(u32, u32)> {
    let counts = use_signal((0, 0));
    use_event(collider, ColliderEntered, move |_| counts.update(|counts| counts.0 += 1));
    use_event(collider, ColliderExited, move |_| counts.update(|counts| counts.1 += 1));
    counts
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// Tiles of 16 pixels, for `#`, `=` and `~`.
fn tiles() -> Tileset {
    let white = Texture::from_rgba(16, 16, &[255; 16 * 16 * 4]).unwrap();
    tileset(white, [16, 16], ['#', '=', '~'].map(|character| (character, tile([0, 0]))))
}

/// A map at the origin, all of whose tiles block.
fn solid_map(rows: &[impl AsRef<str>]) -> Tilemap {
    let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
    use_game().spawn(scene! { <tilemap tiles={tiles()} map={rows} solid /> }).unwrap().cast().unwrap()
}

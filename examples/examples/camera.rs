//! A camera follows the player through a world larger than the screen, while a `<view>` stays in place.

use oxel::prelude::*;

const WORLD: Vec2 = vec2(1200.0, 800.0);

#[component]
fn Main() -> Element {
    let (player, camera) = (use_geometry(), use_camera());
    let zoom = use_transition(0.3, || if Input::pressed(Key::Z) { 2.0 } else { 1.0 });
    use_press(Key::Space, move || camera.shake(0.4, 8));
    use_update(move |delta| {
        let step = Input::vector(Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown) * 240.0 * delta;
        player.set_position((player.position() + step).clamp(Vec2::ZERO, WORLD));
    });

    let bushes = (0..120).map(|_| {
        let position = vec2(Random::value(), Random::value()) * WORLD;
        scene! { <geometry position={position} shape={shapes::circle(Random::range(6..20))} fillColor="#235549" /> }
    });
    scene! {
        <rectangle size={WORLD} fillColor="#348553" />
        {bushes}
        <geometry ref={player} id="player" position={WORLD / 2.0} shape={shapes::circle(9)} fillColor="#ffd447" />
        <camera ref={camera} follow={player} zoom={zoom} smoothing={6} limit={region(0, 0, WORLD.x, WORLD.y)} />
        <view>
            <text position={[12, 12]} outlineColor="#171326" text="Arrows move, Z zooms, Space shakes" />
        </view>
    }
}

/// The game, for a window or for a test.
pub fn game() -> Result<Game, Error> {
    create_game(scene! { <Game width={480} height={270} title="Camera" background="#171326"><Main /></Game> })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

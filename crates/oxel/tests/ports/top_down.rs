//! The `top-down` template of Fraxel's alpha: a circle without gravity among overlapping walls.

use oxel::prelude::*;

use crate::template::{self, BACKDROP, Backdrop, assert_shows_banner};
use crate::{assert_near, assert_no_warnings, current_scene, find};

const LEFT: Action = Action::new().key(Key::A);
const RIGHT: Action = Action::new().key(Key::D);
const UP: Action = Action::new().key(Key::W);
const DOWN: Action = Action::new().key(Key::S);

#[component]
fn Player() -> Element {
    let body = use_rigid_body();
    use_update(move |_| body.set_velocity(Input::vector(LEFT, RIGHT, UP, DOWN) * 170.0));
    scene! {
        <body id="player" ref={body} position={[100, 100]} useGravity={false} friction={0}>
            <geometry shape={shapes::circle(16)} fillColor={[0, 0, 1]} />
            <collider shape={shapes::circle(16)} />
        </body>
    }
}

#[component]
fn Wall(area: Rect) -> Element {
    scene! {
        <body isStatic position={area.min}>
            <rectangle size={area.size()} fillColor="#888" />
            <collider />
        </body>
    }
}

#[component]
fn Level() -> Element {
    // The top is two walls that overlap, and every corner is shared.
    let walls = [
        bounds(0, 0, 320, 20),
        bounds(280, 0, 800, 20),
        bounds(0, 430, 800, 450),
        bounds(0, 0, 20, 450),
        bounds(780, 0, 800, 450),
    ];
    scene! {
        <group id="level">
            <Backdrop />
            {walls.map(|area| scene! { <Wall area={area} /> })}
            <detector position={[740, 390]} onBodyEnter={|body| {
                if body.id().as_deref() == Some("player") {
                    use_game().change_scene("win");
                }
            }}>
                <collider shape={shapes::rectangle(50, 50)} />
            </detector>
            <Player />
        </group>
    }
}

#[test]
fn the_player_floats_and_moves_at_170_in_any_direction() {
    let mut game = template::start(|| scene! { <Level /> });
    let player: RigidBody = find("level/player");
    game.step(60);
    assert_eq!(player.position(), vec2(100.0, 100.0));
    assert_eq!((game.pixel(88, 100), game.pixel(86, 86)), ([0, 0, 255, 255], BACKDROP));

    game.press(RIGHT);
    game.step(60);
    assert_near(player.position().x, 270.0, 0.05);
    game.press(DOWN);
    game.step(60);
    assert_near(player.position().distance(vec2(270.0, 100.0)), 170.0, 0.1);
    assert_no_warnings(&game);
}

#[test]
fn the_player_slides_over_a_seam_into_a_corner_and_on_to_the_exit() {
    let mut game = template::start(|| scene! { <Level /> });
    let player: RigidBody = find("level/player");
    game.press(UP);
    game.press(RIGHT);
    game.step(40);

    while player.position().x < 400.0 {
        let before = player.position().x;
        game.step(1);
        assert_near(player.position().x - before, 170.0 / 60.0 / 2f32.sqrt(), 0.02);
        assert_near(player.position().y, 36.0, 0.25);
    }
    game.step(240);
    assert_near(player.position().distance(vec2(764.0, 36.0)), 0.0, 0.35);

    game.release(UP);
    game.press(DOWN);
    assert!(game.step_until(240, || current_scene() == "win"));
    assert_shows_banner(&mut game, "You win!");
    assert_no_warnings(&game);
}

//! The `platformer` template of Fraxel's alpha, with its tag names and its layers.

use oxel::prelude::*;

use crate::template::{self, BACKDROP, Backdrop, START, assert_shows_banner};
use crate::{assert_near, assert_no_warnings, current_scene, find};

const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft);
const RIGHT: Action = Action::new().key(Key::D).key(Key::ArrowRight);
const JUMP: Action = Action::new().key(Key::Space);

const PLAYER: Layers = Layers::bit(1);
const GROUND: Layers = Layers::bit(2);
const GOAL: Layers = Layers::bit(3);

#[component]
fn Player() -> Element {
    let (body, feet) = (use_rigid_body(), use_ray_cast());
    let run = use_action_axis(LEFT, RIGHT);

    use_effect(move || body.set_velocity((run.get() * 150.0, body.velocity().y)));
    use_effect(move || {
        if Input::just_pressed(JUMP) && feet.is_detecting() {
            body.apply_impulse([0, -500]);
        }
    });

    scene! {
        <body id="player" ref={body} position={[100, 300]} layer={PLAYER} mask={GROUND | GOAL}>
            <geometry shape={shapes::rectangle(32, 32)} fillColor="#f00" />
            <collider shape={shapes::rectangle(32, 32)} />
            <raycast id="feet" ref={feet} position={[16, 30]} direction={[0, 4]} mask={GROUND} />
        </body>
    }
}

#[component]
fn Boundary() -> Element {
    scene! {
        <body id="boundary" isStatic layer={GROUND} mask={PLAYER}>
            <collider position={[0, 420]} shape={shapes::rectangle(800, 30)} />
            <collider position={[0, -30]} shape={shapes::rectangle(800, 30)} />
            <collider position={[-30, 0]} shape={shapes::rectangle(30, 450)} />
            <collider position={[800, 0]} shape={shapes::rectangle(30, 450)} />
        </body>
    }
}

#[component]
fn Level() -> Element {
    let game = use_game();
    scene! {
        <group id="level">
            <Backdrop />
            <Boundary />
            {/* With friction, running against its side would brake a jump. */}
            <body id="ledge" isStatic friction={0} position={[300, 340]} layer={GROUND} mask={PLAYER}>
                <geometry shape={shapes::rectangle(200, 80)} fillColor="#0f0" />
                <collider shape={shapes::rectangle(200, 80)} />
            </body>
            <detector position={[460, 324]} layer={GOAL} mask={PLAYER} onBodyEnter={move |_| game.change_scene("win")}>
                <collider shape={shapes::circle(12)} />
            </detector>
            <Player />
        </group>
    }
}

fn landed() -> (Headless, RigidBody) {
    let mut game = template::start(|| scene! { <Level /> });
    game.step(60);
    (game, find("level/player"))
}

#[test]
fn the_player_lands_and_runs_at_150_until_a_wall() {
    let (mut game, player) = landed();
    assert_near(player.position().y, 388.0, 0.25);
    assert_eq!(find::<RayCast>("level/player/feet").get_target(), Some(find("level/boundary")));
    assert_eq!((game.pixel(116, 400), game.pixel(116, 380)), ([255, 0, 0, 255], BACKDROP));

    game.press(Key::ArrowLeft);
    game.step(30);
    assert_near(player.position().x, 25.0, 1.5);
    game.step(60);
    assert_near(player.position().x, 0.0, 0.25);
    assert_near(player.position().y, 388.0, 0.25);
    assert_no_warnings(&game);
}

#[test]
fn a_held_key_jumps_once_and_a_press_in_the_air_does_nothing() {
    let (mut game, player) = landed();
    game.press(JUMP);
    game.step(15);
    game.release(JUMP);
    game.step(1);
    game.press(JUMP);
    assert!(game.step_until(60, || player.velocity().y >= 0.0));
    // 500² / (2 × 980), give or take half a step at the speed of the jump.
    assert_near(388.0 - player.position().y, 127.5, 4.2);

    game.step(45);
    for _ in 0..30 {
        game.step(1);
        assert_near(player.position().y, 388.0, 0.25);
    }
    assert_no_warnings(&game);
}

#[test]
fn the_goal_changes_the_scene_from_inside_its_handler() {
    let (mut game, player) = landed();
    game.press(RIGHT);
    game.step(120);
    assert_near(player.position().x, 268.0, 0.25);

    game.tap(JUMP);
    assert!(game.step_until(180, || current_scene() == "win"));
    assert!(!player.is_alive());
    assert_shows_banner(&mut game, "You win!");

    // One press must not fall through the title into the level.
    game.press(START);
    game.step(10);
    assert_shows_banner(&mut game, "Press Enter");
    assert!(CollisionSystem::active_contacts().is_empty());
    assert_no_warnings(&game);
}

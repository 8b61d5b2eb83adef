//! The first example of each version's README.

use oxel::prelude::*;

use crate::art::{ART, NUT, shade};
use crate::{assert_near, assert_no_warnings, click, find};

#[component]
fn Button() -> Element {
    let clickable = use_node::<Clickable>();
    let clicks = use_signal(0);
    let is_hovered = use_condition(clickable, MouseEntered, MouseExited);
    use_event(clickable, Clicked, move |_| clicks.update(|clicks| *clicks += 1));

    scene! {
        <sprite
            textureId={ART.nut.texture()}
            position={move || [10 + 40 * clicks.get(), 10]}
            flipX={move || clicks.get() % 2 == 1}
            brightness={move || if is_hovered.get() { 1.5 } else { 1.0 }}
        >
            <clickable ref={clickable} size={[32, 16]} />
        </sprite>
    }
}

#[test]
fn a_sprite_follows_its_closures_when_hovered_and_clicked() {
    let mut game = Headless::new(192, 112);
    game.mount(scene! { <Button /> });
    assert_eq!(game.pixel(12, 12), shade(NUT, 0));

    game.move_pointer([12, 12]);
    game.step(1);
    assert_eq!(game.pixel(12, 12), [240, 150, 0, 255]);

    click(&mut game, [12, 12]);
    assert_eq!(game.pixel(12, 12), [0, 0, 0, 255]);
    assert_eq!((game.pixel(52, 12), game.pixel(80, 12)), (shade(NUT, 1), shade(NUT, 0)));
    assert_no_warnings(&game);
}

const LEFT: Action = Action::new().key(Key::ArrowLeft);
const RIGHT: Action = Action::new().key(Key::ArrowRight);

#[component]
fn Player(runs: Signal<u32>) -> Element {
    let body = use_rigid_body();
    let direction = use_action_axis(LEFT, RIGHT);

    use_effect(move || {
        runs.update(|runs| *runs += 1);
        body.set_velocity((direction.get() * 120.0, body.velocity().y));
    });

    scene! {
        <body id="player" ref={body} position={[100, 0]}>
            <sprite textureId={ART.nut.texture()} source={region(0, 0, 16, 16)} />
            <collider shape={shapes::rectangle(16, 16)} />
        </body>
    }
}

#[test]
fn a_body_is_a_scene_and_its_effect_reads_and_writes_its_velocity() {
    let runs = use_signal(0);
    let mut game = create_game(scene! {
        <Game width={320} height={240} defaultScene="main">
            <Scene name="main" component={move || scene! { <Player runs={runs} /> }} />
        </Game>
    })
    .unwrap()
    .headless();
    let player: RigidBody = find("player");

    game.press(RIGHT);
    game.step(30);

    assert_eq!(runs.get(), 30, "gravity runs it once a frame, and its own write never does");
    assert_near(player.velocity().y, 490.0, 0.1);
    assert_near(player.position().x, 160.0, 0.05);
    assert_eq!(game.pixel(168, 132), shade(NUT, 0));
    assert_no_warnings(&game);
}

#[test]
fn a_scene_may_have_two_roots() {
    let level = || {
        scene! {
            <Player runs={use_signal(0)} />
            <body isStatic position={[0, 100]}><collider shape={shapes::rectangle(320, 16)} /></body>
        }
    };
    let mut game =
        create_game(scene! { <Game width={320} height={240}><Scene name="main" component={level} /></Game> })
            .unwrap()
            .headless();
    let player: RigidBody = find("player");
    game.step(120);
    assert_near(player.position().y, 84.0, 0.25);

    game.press(LEFT);
    game.step(30);
    assert_near(player.position().x, 40.0, 1.5);
    assert_no_warnings(&game);
}

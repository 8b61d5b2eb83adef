// On Windows, a release build opens no console.
#![cfg_attr(not(any(debug_assertions, test)), windows_subsystem = "windows")]

use oxel::prelude::*;

const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft).stick(GamepadAxis::LeftX, -1);
const RIGHT: Action = Action::new().key(Key::D).key(Key::ArrowRight).stick(GamepadAxis::LeftX, 1);
const JUMP: Action = Action::new().key(Key::Space).key(Key::ArrowUp).gamepad(GamepadButton::South);

const COINS: [[i32; 2]; 3] = [[110, 150], [170, 105], [250, 150]];

#[component]
fn Player() -> Element {
    let body = use_rigid_body();
    use_update(move |_| {
        body.set_velocity((Input::axis(LEFT, RIGHT) * 120.0, body.velocity().y));
        if Input::just_pressed(JUMP) && body.is_grounded() {
            body.apply_impulse([0, -330]);
        }
    });
    scene! {
        <rigid-body ref={body} isCharacter position={[30, 144]}>
            <rectangle size={[12, 16]} fillColor="#ff8a3d" />
            <collider group="player" />
        </rigid-body>
    }
}

#[component]
fn Block(position: Vec2, size: Vec2) -> Element {
    scene! { <group position={position}><rectangle size={size} fillColor="#5cb85a" /><collider isStatic /></group> }
}

#[component]
fn Coin(position: Vec2, on_take: Callback) -> Element {
    let coin = use_transform();
    let take = move || {
        on_take.call(());
        coin.destroy();
    };
    scene! {
        <transform ref={coin} position={position}>
            <geometry shape={shapes::circle(5)} fillColor="#ffd447" />
            <collider collidesWith="player" onColliderEnter={take} />
        </transform>
    }
}

#[component]
fn Level() -> Element {
    let left = use_signal(COINS.len());
    let status = move || match left.get() {
        0 => "You win! Jump to play again".to_owned(),
        left => format!("Coins left: {left}"),
    };
    use_press(JUMP, move || {
        if left.get() == 0 {
            use_game().change_scene("level");
        }
    });
    scene! {
        <Block position={[0, 160]} size={[320, 20]} />
        <Block position={[-8, 0]} size={[8, 180]} />
        <Block position={[320, 0]} size={[8, 180]} />
        <Block position={[146, 120]} size={[48, 8]} />
        <Player />
        {COINS.map(|at| scene! { <Coin position={at} onTake={move || left.set(left.get() - 1)} /> })}
        <text id="status" position={[8, 6]} text={status} />
        <text position={[8, 165]} fontSize={10} fillColor="#14301a" text="Arrows run, Space jumps" />
        <view visible={Input::is_touch_in_use}>
            <touch-stick position={[32, 112]} />
            <touch-button position={[288, 112]} action={JUMP} />
        </view>
    }
}

fn game() -> Result<Game, Error> {
    create_game(scene! {
        <Game title={env!("CARGO_PKG_NAME")} width={320} height={180} background="#222a44">
            <Scene name="level" component={Level} />
        </Game>
    })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

#[test]
fn running_and_jumping_takes_every_coin() -> Result<(), Error> {
    let mut game = game()?.headless();
    let status: Text = use_game().child("status").expect("the level has a status");

    game.press(RIGHT);
    game.step(42);
    assert_eq!(status.text(), "Coins left: 2");
    game.tap(JUMP);
    game.step(60);
    game.release(RIGHT);
    game.step(20);
    game.press(LEFT);
    game.step(30);

    assert!(status.text().starts_with("You win"), "{}", status.text());
    assert!(game.warnings().is_empty(), "{:?}", game.warnings());
    Ok(())
}

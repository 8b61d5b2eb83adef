// On Windows, a release build opens no console.
#![cfg_attr(not(any(debug_assertions, test)), windows_subsystem = "windows")]

use oxel::prelude::*;

const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft).stick(GamepadAxis::LeftX, -1);
const RIGHT: Action = Action::new().key(Key::D).key(Key::ArrowRight).stick(GamepadAxis::LeftX, 1);
const JUMP: Action = Action::new().key(Key::Space).key(Key::ArrowUp).gamepad(GamepadButton::South);
const PAUSE: Action = Action::new().key(Key::Escape).gamepad(GamepadButton::Start);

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
fn Title() -> Element {
    let best = use_saved("best", || 0).get();
    scene! {
        <column anchor="center" gap={6}>
            <text fontSize={24} textAlign="center" text="Coin run" />
            <text textAlign="center" text={format!("Best score: {best}")} />
            <button text="Play" autoFocus onClick={|| use_game().change_scene("level")} />
        </column>
    }
}

#[component]
fn Level() -> Element {
    let (left, is_paused, time) = (use_signal(COINS.len()), use_signal(false), use_time());
    let (best, score) = (use_saved("best", || 0), use_signal(0));
    use_press(PAUSE, move || is_paused.set(true));
    let go_on = move || is_paused.set(false);
    let take_coin = move || {
        left.set(left.get() - 1);
        // The sooner, the more points.
        score.set(score.get() + (100 - time.get() as i32 * 5).max(10));
        best.set(best.get().max(score.get()));
    };
    scene! {
        <Block position={[0, 160]} size={[320, 20]} />
        <Block position={[-8, 0]} size={[8, 180]} />
        <Block position={[320, 0]} size={[8, 180]} />
        <Block position={[146, 120]} size={[48, 8]} />
        <Player />
        {COINS.map(|at| scene! { <Coin position={at} onTake={take_coin} /> })}
        <text position={[8, 6]} text={move || format!("Score: {}", score.get())} />
        <text position={[8, 165]} fontSize={10} fillColor="#14301a" text="Arrows run, Space jumps, Esc pauses" />
        <view visible={Input::is_touch_in_use}>
            <touch-stick position={[32, 112]} />
            <touch-button position={[288, 112]} action={JUMP} />
            <button anchor="top-right" margin={4} text="Pause" onClick={move || is_paused.set(true)} />
        </view>
        <modal visible={is_paused} pauses onBack={go_on}>
            <button text="Go on" onClick={go_on} />
            <button text="Give up" onClick={|| use_game().change_scene("title")} />
        </modal>
        <modal visible={move || left.get() == 0} pauses>
            <text textAlign="center" text="You win!" />
            <button text="Back to the title" onClick={|| use_game().change_scene("title")} />
        </modal>
    }
}

fn game() -> Result<Game, Error> {
    create_game(scene! {
        // Players' saves are found by `saveName`, so keep it once the game is out.
        <Game title={env!("CARGO_PKG_NAME")} saveName="oxel-template" width={320} height={180} background="#222a44">
            <Scene name="title" component={Title} />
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
    game.click_text("Play");
    game.step(1);

    game.press(RIGHT);
    game.step(42);
    game.tap(JUMP);
    game.step(60);
    game.release(RIGHT);
    game.step(20);
    game.press(LEFT);
    game.step(30);

    game.click_text("Back to the title");
    game.step(1);
    assert_eq!(game.texts(), ["Coin run", "Best score: 290", "Play"]);
    assert!(game.warnings().is_empty(), "{:?}", game.warnings());
    Ok(())
}

//! What the platformer, top-down and coin-box templates share: three scenes, a backdrop and centred text.

use oxel::prelude::*;

use crate::{assert_near, current_scene, inked};

pub const START: Action = Action::new().key(Key::Enter);
pub const BACKDROP: [u8; 4] = [0x10, 0x20, 0x30, 255];

#[component]
pub fn Backdrop() -> Element {
    scene! {
        <view>
            <geometry shape={shapes::rectangle(800, 450)} fillColor={Color::from_bytes(BACKDROP)} />
        </view>
    }
}

#[component]
fn Banner(text: String, next: String) -> Element {
    use_effect(move || {
        if Input::just_pressed(START) {
            use_game().change_scene(&next);
        }
    });
    scene! {
        <group id="banner">
            <Backdrop />
            <text
                id="title"
                position={[400, 200]}
                text={text}
                fontSize={32}
                fontWeight="bold"
                textAlign="center"
                fillColor="#fff"
            />
        </group>
    }
}

/// A template's game, played from its title into its level.
pub fn start(level: fn() -> Element) -> Headless {
    let mut game = create_game(scene! {
        <Game width={800} height={450} defaultScene="main">
            <Scene name="main" component={|| scene! { <Banner text="Press Enter" next="game" /> }} />
            <Scene name="game" component={level} />
            <Scene name="win" component={|| scene! { <Banner text="You win!" next="main" /> }} />
        </Game>
    })
    .unwrap()
    .headless();
    assert_shows_banner(&mut game, "Press Enter");
    game.tap(START);
    game.step(1);
    assert_eq!(current_scene(), "game");
    game
}

#[track_caller]
pub fn assert_shows_banner(game: &mut Headless, text: &str) {
    assert_eq!(crate::find::<Text>("banner/title").text(), text);
    assert_eq!(game.pixel(0, 0), BACKDROP);
    let letters = inked(game, region(200, 180, 400, 80)).expect("the text is drawn over the backdrop");
    assert_near(letters.center().x, 400.0, 3.0);
    assert!(letters.min.y >= 200.0, "y is the top of the text: {letters:?}");
}

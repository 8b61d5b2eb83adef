//! An embedded sprite sheet, with animations that are chosen by name.

use oxel::prelude::*;

/// Six frames in one row. The path starts at `Cargo.toml`.
const SHEET: Sheet = Sheet::new(texture!("assets/lane-defence/pests.png"), 6, 1);

#[component]
fn Main() -> Element {
    let (beetle, direction) = (use_sprite(), use_action_axis(Key::ArrowLeft, Key::ArrowRight));
    use_update(move |delta| {
        if direction.get() != 0.0 {
            beetle.translate((140.0 * direction.get() * delta, 0));
            // It is drawn facing left.
            beetle.set_flip_x(direction.get() > 0.0);
        }
    });

    let animations = [
        ("stand", Animation::new(1, keyframes_from_sheet(beetle, SHEET, 2..=2))),
        ("walk", Animation::new(10, keyframes_from_sheet(beetle, SHEET, 2..=3)).looping()),
    ];
    scene! {
        <rectangle position={[0, 190]} size={[480, 80]} fillColor="#348553" />
        <rectangle size={[480, 190]} fillColor="#3f5bb5" />
        <sprite ref={beetle} id="beetle" position={[240, 150]} scale={6} centered>
            <animation-player
                animations={animations}
                currentAnim={use_when(move || direction.get() == 0.0, "stand", "walk")}
            />
        </sprite>
        <text position={[12, 12]} text="Walk with ← and →" />
    }
}

/// The game, for a window or for a test.
pub fn game() -> Result<Game, Error> {
    create_game(scene! { <Game width={480} height={270} title="Sprites" background="#171326"><Main /></Game> })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

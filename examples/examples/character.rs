//! A character that runs and jumps: up a slope, and through a ledge that holds it from above only.

use oxel::prelude::*;

/// In px/s.
const RUN_SPEED: f32 = 150.0;
const JUMP_SPEED: f32 = 400.0;

#[component]
fn Main() -> Element {
    let hero = use_rigid_body();
    use_update(move |_| {
        hero.set_velocity((Input::axis(Key::ArrowLeft, Key::ArrowRight) * RUN_SPEED, hero.velocity().y));
        if Input::just_pressed(Key::Space) && hero.is_grounded() {
            hero.apply_impulse((0, -JUMP_SPEED));
        }
    });

    let ground =
        [[-20, 0], [8, 0], [8, 230], [260, 230], [380, 170], [472, 170], [472, 0], [500, 0], [500, 290], [-20, 290]];
    scene! {
        <group>
            <geometry shape={shapes::polygon(ground)} fillColor="#348553" />
            <collider isStatic />
        </group>
        <group position={[80, 170]}>
            <rectangle size={[100, 6]} fillColor="#c99563" />
            <collider isStatic oneWay />
        </group>
        <rigid-body ref={hero} id="hero" position={[120, 200]} isCharacter>
            <geometry shape={shapes::capsule(30, 9)} fillColor="#ffd447" />
            <collider />
        </rigid-body>
        <text position={[20, 12]} text="Run with ← and →, jump with Space" />
    }
}

/// The game, for a window or for a test.
pub fn game() -> Result<Game, Error> {
    create_game(scene! { <Game width={480} height={270} title="Character" background="#171326"><Main /></Game> })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

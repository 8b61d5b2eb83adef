//! The game that holds the menu and every demo, each as a scene.

use oxel::prelude::*;

use crate::kit::{SCREEN, THEME};
use crate::{DEMOS, Demo, palette};

const MENU: &str = "menu";
const BACK: Action = Action::new().key(Key::Escape);

/// The arcade, starting in a demo or else at the menu. The same `seed` and input give the same game.
pub fn arcade(start: Option<&Demo>, seed: u64) -> Result<Game, Error> {
    let demos = DEMOS.iter().map(|demo| {
        scene! { <Scene name={demo.name} component={move || scene! { <Visit demo={demo} /> }} /> }
    });
    create_game(scene! {
        <Game width={SCREEN.x} height={SCREEN.y} title="Oxel arcade" background={palette::NIGHT} theme={THEME}
            seed={seed} debugKey={Key::F3} defaultScene={start.map_or(MENU, |demo| demo.name)}>
            <Scene name={MENU} component={Menu} />
            {demos}
        </Game>
    })
}

#[component]
fn Menu() -> Element {
    let game = use_game();
    use_update(move |_| {
        if Input::just_pressed(Key::Enter) {
            game.change_scene(DEMOS[0].name);
        }
        if Input::just_pressed(BACK) {
            game.quit();
        }
    });
    scene! { <text position={[20, 20]} text="Press Enter" /> }
}

/// A demo with a way back to the menu. Nodes end with their scene; this puts back the settings that do not.
#[component]
fn Visit(demo: &'static Demo) -> Element {
    let (game, gravity) = (use_game(), PhysicsSystem::gravity());
    use_update(move |_| {
        if Input::just_pressed(BACK) {
            game.change_scene(MENU);
        }
    });
    use_cleanup(move || {
        PhysicsSystem::set_gravity(gravity);
        game.set_time_scale(1);
        game.resume();
    });

    // Updates follow the first node, so this one lets Escape work in a pause.
    scene! {
        <group gameMode={GameMode::Always} />
        {(demo.scene)()}
    }
}

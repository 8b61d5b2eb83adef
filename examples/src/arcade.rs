//! The game that holds the menu and every demo, each as a scene.

use oxel::prelude::*;

use crate::kit::{MENU, SCREEN, THEME, WIDGETS, use_options};
use crate::menu::Menu;
use crate::{DEMOS, Demo, adventure, palette};

const ICON: Texture = texture!("assets/maze/watcher.png");

/// The arcade, starting in a demo or else at the menu. The same `seed` and input give the same game.
pub fn arcade(start: Option<&Demo>, seed: u64) -> Result<Game, Error> {
    create_game(scene! {
        <Game
            width={SCREEN.x}
            height={SCREEN.y}
            title="Oxel arcade"
            icon={ICON}
            background={palette::NIGHT}
            theme={THEME}
            widgetTheme={WIDGETS}
            translations={adventure::STRINGS}
            saveName="oxel-arcade"
            seed={seed}
            debugKey={Key::F3}
            defaultScene={start.map_or(MENU, |demo| demo.name)}
        >
            <Scenes />
        </Game>
    })
}

#[component]
fn Scenes() -> Element {
    let options = use_options();
    use_effect(move || Mixer::set_volume("master", options.volume.get()));
    // It is kept above the scenes, so the menu comes back with the last demo chosen.
    let chosen = use_signal(0);
    let demos = DEMOS.iter().enumerate().map(|(index, demo)| {
        let visit = move || {
            chosen.set(index);
            scene! { <Visit demo={demo} /> }
        };
        scene! { <Scene name={demo.name} component={visit} /> }
    });
    scene! {
        <Scene name={MENU} component={move || scene! { <Menu chosen={chosen} /> }} />
        {demos}
        <adventure::Backstage />
    }
}

/// A demo. Nodes end with their scene; this puts back the settings that do not.
#[component]
fn Visit(demo: &'static Demo) -> Element {
    let gravity = PhysicsSystem::gravity();
    use_cleanup(move || {
        PhysicsSystem::set_gravity(gravity);
        use_game().set_time_scale(1);
    });
    (demo.scene)()
}

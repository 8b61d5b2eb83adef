//! One scene shows at a time, and all that it made ends with it. What should last is kept above the scenes.

use oxel::prelude::*;

const VISITS: Context<Signal<u32>> = create_context(|| panic!("the house provides the count"));

#[component]
fn Room(name: &'static str, color: Color, next: &'static str) -> Element {
    let (game, visits, time) = (use_game(), use_context(VISITS), use_time());
    visits.update(|visits| *visits += 1);
    use_press(Key::Space, move || game.change_scene(next));

    scene! {
        <rectangle size={[480, 270]} fillColor={color} />
        <text position={[240, 70]} fontSize={40} textAlign="center" text={name} />
        <text
            id="log"
            position={[240, 140]}
            textAlign="center"
            text={move || format!("Visit {}, for {:.0} s", visits.get(), time.get().floor())}
        />
        <text position={[240, 230]} textAlign="center" text={format!("Space leads to the {next}")} />
    }
}

#[component]
fn House() -> Element {
    scene! {
        <VISITS.Provider value={use_signal(0)}>
            <Scene name="hall" component={|| scene! { <Room name="The hall" color="#3f5bb5" next="garden" /> }} />
            <Scene name="garden" component={|| scene! { <Room name="The garden" color="#348553" next="hall" /> }} />
        </VISITS.Provider>
    }
}

/// The game, for a window or for a test.
pub fn game() -> Result<Game, Error> {
    create_game(scene! { <Game width={480} height={270} title="Scenes"><House /></Game> })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

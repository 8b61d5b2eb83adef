//! A component runs once. What should change later is a signal, and props follow it.

use oxel::prelude::*;

#[component]
fn Main() -> Element {
    let clicks = use_signal(0);
    let is_even = use_computed(move || clicks.get() % 2 == 0);

    scene! {
        <clickable position={[240, 120]} shape={shapes::circle(50)} onClick={move || clicks.set(clicks.get() + 1)}>
            <geometry shape={shapes::circle(50)} fillColor={use_when(is_even, "#3f5bb5", "#942c4b")} />
            <text id="count" position={[0, -20]} fontSize={40} textAlign="center" text={clicks} />
        </clickable>
        {/* A closure among the children mounts anew when a signal that it read changes. */}
        {move || {
            let hint = if clicks.get() == 0 { "Click the button" } else { "Again!" };
            scene! { <text position={[240, 200]} textAlign="center" text={hint} /> }
        }}
    }
}

/// The game, for a window or for a test.
pub fn game() -> Result<Game, Error> {
    create_game(scene! { <Game width={480} height={270} title="Signals" background="#171326"><Main /></Game> })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

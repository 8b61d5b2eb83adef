//! A tag of your own. Values go down to it as props, and news comes back up through a callback.

use oxel::prelude::*;

#[component]
fn Switch(
    position: Vec2,
    /// A `Prop` stays up to date.
    is_on: Prop<bool>,
    #[prop(default = "#5cb85a")] color: Color,
    on_flip: Callback,
    children: Element,
) -> Element {
    let slide = use_transition(0.15, move || f32::from(is_on.get()));
    scene! {
        <clickable position={position} size={[56, 28]} onClick={on_flip}>
            <geometry
                shape={shapes::horizontal_capsule(56, 14)}
                fillColor={move || Color::hex(0x463c63).lerp(color, slide.get())}
            />
            <geometry position={move || [14.0 + 28.0 * slide.get(), 14]} shape={shapes::circle(11)} />
            <group position={[68, 6]}>{children}</group>
        </clickable>
    }
}

#[component]
fn Main() -> Element {
    let (is_lit, is_large) = (use_signal(true), use_signal(false));
    scene! {
        <Switch position={[60, 96]} isOn={is_lit} color="#f59a3c" onFlip={move || is_lit.set(!is_lit.get())}>
            <text text="Lit" />
        </Switch>
        <Switch position={[60, 146]} isOn={is_large} onFlip={move || is_large.set(!is_large.get())}>
            <text text="Large" />
        </Switch>
        <geometry
            id="lamp"
            position={[340, 135]}
            shape={shapes::circle(36)}
            scale={use_when(is_large, 2, 1)}
            fillColor={use_when(is_lit, "#ffd447", "#463c63")}
        />
    }
}

/// The game, for a window or for a test.
pub fn game() -> Result<Game, Error> {
    create_game(scene! { <Game width={480} height={270} title="Components" background="#171326"><Main /></Game> })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

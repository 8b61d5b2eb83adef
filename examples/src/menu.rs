//! The menu: a card for each demo, chosen by keys or by the pointer.

use oxel::prelude::*;

use crate::kit::{Controls, ControlsBar, FIELD, LARGE, Label, MEDIUM, wave};
use crate::palette::{AZURE, DUSK, GOLD, GREEN, INK, MIST, NIGHT, PAPER, RED};
use crate::{DEMOS, Demo};

const TICK: Sound = sound!("assets/kit/tick.wav");

const CONTROLS: Controls = &[("← ↑ → ↓", "choose"), ("Enter", "play"), ("Click", "play")];
const QUIT: Controls = &[("Esc", "quit")];
const START: Action = Action::new().key(Key::Enter).key(Key::NumpadEnter).key(Key::Space).gamepad(GamepadButton::South);
/// Each with how many cards on it moves the choice, going round at the end.
const MOVES: [(Action, usize); 4] = [
    (Action::new().key(Key::ArrowRight).key(Key::D).gamepad(GamepadButton::Right), 1),
    (Action::new().key(Key::ArrowLeft).key(Key::A).gamepad(GamepadButton::Left), DEMOS.len() - 1),
    (Action::new().key(Key::ArrowDown).key(Key::S).gamepad(GamepadButton::Down), COLUMNS),
    (Action::new().key(Key::ArrowUp).key(Key::W).gamepad(GamepadButton::Up), DEMOS.len() - COLUMNS),
];

const COLUMNS: usize = 3;
const COVER: Vec2 = vec2(176.0, 72.0);
const CARD: Vec2 = vec2(184.0, 106.0);
const FIRST_CARD: Vec2 = vec2(28.0, 72.0);
const CARD_PITCH: Vec2 = vec2(200.0, 120.0);

#[component]
pub fn Menu(chosen: Signal<usize>) -> Element {
    let (game, tick) = (use_game(), use_audio());
    let choose = move |index| {
        if index != chosen.get() {
            chosen.set(index);
            tick.play();
        }
    };

    for (action, step) in MOVES {
        use_press(action, move || choose((chosen.get() + step) % DEMOS.len()));
    }
    use_press(START, move || game.change_scene(DEMOS[chosen.get()].name));
    use_press(Key::Escape, move || game.quit());

    let cards = DEMOS.iter().enumerate().map(|(index, demo)| {
        let cell = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        scene! {
            <Card demo={demo} position={FIRST_CARD + cell * CARD_PITCH} isChosen={move || chosen.get() == index}
                onHover={move || choose(index)} onClick={move || game.change_scene(demo.name)} />
        }
    });

    scene! {
        <Drifters />
        <Logo />
        <group id="cards">{cards}</group>
        <Label id="blurb" position={[FIELD.x / 2.0, 311]} align="center" text={move || DEMOS[chosen.get()].blurb} />
        <ControlsBar left={CONTROLS} right={QUIT} />
        <audio-player ref={tick} sound={TICK} />
    }
}

#[component]
fn Card(demo: &'static Demo, position: Vec2, is_chosen: Prop<bool>, on_hover: Callback, on_click: Callback) -> Element {
    let lift = use_transition(0.12, move || f32::from(is_chosen.get()));
    let border = (CARD.x - COVER.x) / 2.0;

    scene! {
        <clickable id={demo.name} position={position} size={CARD} onPointerMove={on_hover} onClick={on_click}>
            <rectangle position={move || [0, -4.0 * lift.get()]} size={CARD}
                fillColor={move || DUSK.lerp(GOLD, lift.get())}>
                <rectangle position={border} size={COVER} fillColor={NIGHT} />
                <group position={COVER / 2.0 + border}>{(demo.cover)()}</group>
                <text position={[CARD.x / 2.0, 82]} fontSize={MEDIUM} textAlign="center" text={demo.title}
                    fillColor={use_when(is_chosen, NIGHT, PAPER)} />
            </rectangle>
        </clickable>
    }
}

#[component]
fn Logo() -> Element {
    let time = use_time();
    let letters =
        [('O', 0.0, RED), ('X', 28.0, GOLD), ('E', 56.0, GREEN), ('L', 84.0, AZURE)].map(|(letter, x, color)| {
            let bob = move || 2.0 * wave(0.5 * time.get() - x / 190.0);
            scene! { <Label position={move || [x, bob().round()]} size={LARGE} color={color} text={letter} /> }
        });
    scene! {
        <group position={[FIRST_CARD.x + 4.0, 16]}>
            {letters}
            <Label position={[118, 16]} text="arcade" />
            <text position={[576, 24]} textAlign="end" fillColor={MIST} text="A declarative 2D game runtime for Rust" />
        </group>
    }
}

/// Dim shapes that float up behind the cards.
#[component]
fn Drifters() -> Element {
    const MARGIN: f32 = 30.0;
    (0..24)
        .map(|index| {
            let (shape, radius) = (use_geometry(), Random::range(8..26));
            let float = move |delta: f32| {
                let Vec2 { x, y } = shape.position();
                shape.teleport((x, (y - 0.6 * radius * delta + MARGIN).rem_euclid(FIELD.y + 2.0 * MARGIN) - MARGIN));
                shape.rotate((radius - 17.0) * 4.0 * delta);
            };
            scene! {
                <geometry ref={shape} position={[index as f32 * FIELD.x / 23.0, Random::range(0.0..FIELD.y)]}
                    shape={shapes::regular_polygon(3 + index % 4, radius)} fillColor={INK} onUpdate={float} />
            }
        })
        .collect()
}

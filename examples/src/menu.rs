//! The menu: a card for each demo, and the options.

use oxel::Button;
use oxel::prelude::*;

use crate::kit::{
    Controls, ControlsBar, FIELD, Hint, LARGE, Label, MEDIUM, OptionsButton, SMALL, TICK, use_high_score, wave,
};
use crate::palette::{AZURE, DUSK, GOLD, GREEN, INK, NIGHT, PAPER, RED};
use crate::{DEMOS, Demo};

const CONTROLS: Controls = &[("← ↑ → ↓", "choose"), ("Enter", "play"), ("Click", "play")];
const COVER: Vec2 = vec2(136.0, 72.0);
/// The last card takes the room of two.
const WIDE_COVER: Vec2 = vec2(292.0, 72.0);

#[component]
pub fn Menu(chosen: Signal<usize>) -> Element {
    use_press(Key::Escape, || use_game().quit());
    let cards = DEMOS.iter().enumerate().map(|(index, demo)| {
        let choose = move || {
            if index != chosen.get() {
                chosen.set(index);
                TICK.play();
            }
        };
        let size = if index + 1 == DEMOS.len() { WIDE_COVER } else { COVER };
        scene! { <Card demo={demo} size={size} isFirstChoice={chosen.get() == index} onChoose={choose} /> }
    });

    scene! {
        <Drifters />
        <column id="page" anchor="top" margin={[0, 16]} gap={14}>
            <row align="center" justify="between"><Logo /><OptionsButton /></row>
            <row id="cards" wrap width={612} gap={[12, 14]}>{cards}</row>
            <Label id="blurb" align="center" text={move || DEMOS[chosen.get()].blurb} />
        </column>
        <ControlsBar controls={CONTROLS}><Hint keys="Esc" effect="quit" /></ControlsBar>
    }
}

#[component]
fn Card(demo: &'static Demo, size: Vec2, is_first_choice: bool, on_choose: Callback) -> Element {
    let (card, best) = (use_node::<Button>(), use_high_score(demo.name));
    let lift = use_transition(0.12, move || f32::from(card.is_focused()));

    scene! {
        <button
            ref={card}
            id={demo.name}
            bare
            padding={0}
            autoFocus={is_first_choice}
            onFocus={on_choose}
            onClick={move || use_game().change_scene(demo.name)}
        >
            <column
                position={move || [0, -4.0 * lift.get()]}
                padding={4}
                gap={6}
                background={move || DUSK.lerp(GOLD, lift.get())}
            >
                <rectangle size={size} fillColor={NIGHT}>
                    <group position={size / 2.0} clip={Rect { min: -size / 2.0, max: size / 2.0 }}>
                        {(demo.cover)()}
                    </group>
                    <Label
                        position={[size.x - 3.0, 2]}
                        size={SMALL}
                        align="end"
                        color={GOLD}
                        text={move || if best.get() > 0 { format!("Best {}", best.get()) } else { String::new() }}
                    />
                </rectangle>
                <text
                    fontSize={MEDIUM}
                    textAlign="center"
                    text={demo.title}
                    fillColor={move || if card.is_focused() { NIGHT } else { PAPER }}
                />
            </column>
        </button>
    }
}

#[component]
fn Logo() -> Element {
    let time = use_time();
    let letters =
        [('O', RED), ('X', GOLD), ('E', GREEN), ('L', AZURE)].into_iter().zip(0..).map(|((letter, color), index)| {
            let bob = move || 2.0 * wave(0.5 * time.get() - 0.15 * index as f32);
            scene! { <Label position={move || [0, bob().round()]} size={LARGE} color={color} text={letter} /> }
        });
    scene! { <row gap={4} align="end">{letters}<Label position={[4, -4]} text="arcade" /></row> }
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
                <geometry
                    ref={shape}
                    position={[index as f32 * FIELD.x / 23.0, Random::range(0.0..FIELD.y)]}
                    shape={shapes::regular_polygon(3 + index % 4, radius)}
                    fillColor={INK}
                    onUpdate={float}
                />
            }
        })
        .collect()
}

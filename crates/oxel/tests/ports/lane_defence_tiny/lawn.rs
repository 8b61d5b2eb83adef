//! The level: five rows, the grid that plants in them, the seed packets and the sun counter.

use std::collections::{HashMap, HashSet};

use oxel::prelude::*;

use super::entities::{Peashooter, Walker, WallNut};
use crate::art::ART;

pub const ORIGIN: Vec2 = vec2(24.0, 24.0);
pub const LAWN_WIDTH: f32 = 9.0 * 16.0;
/// The rows that zombies come in, one a second.
const WAVE: [usize; 2] = [1, 3];

pub const ROW: Context<RowContext> = create_context(|| panic!("this belongs in a <Row>"));
const BOARD: Context<Board> = create_context(|| panic!("this belongs in the <Lawn>"));

#[derive(Clone, Copy)]
pub struct RowContext {
    pub index: usize,
    pub projectiles: Spawner,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layer {
    Plants,
    Zombies,
}

#[derive(Clone, Copy)]
struct Board {
    sun: Signal<i32>,
    selected: Signal<Option<Seed>>,
    /// Filled from below, by each row.
    spawners: Signal<HashMap<(usize, Layer), Spawner>>,
}

impl Board {
    fn spawn(self, row: usize, layer: Layer, element: Element) {
        self.spawners.with(|spawners| spawners[&(row, layer)]).spawn(element);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Seed {
    Peashooter,
    WallNut,
}

struct Species {
    cost: i32,
    plant: fn(Vec2, Callback) -> Element,
}

const SPECIES: [Species; 2] = [
    Species {
        cost: 100,
        plant: |spot, gone| scene! { <Peashooter position={spot} onDestroy={move |()| gone.call(())} /> },
    },
    Species {
        cost: 50,
        plant: |spot, gone| scene! { <WallNut position={spot} onDestroy={move |()| gone.call(())} /> },
    },
];

#[component]
pub fn Lawn() -> Element {
    let board = Board { sun: use_signal(215), selected: use_signal(None), spawners: use_signal(HashMap::new()) };
    let mut wave = WAVE.into_iter();
    let send_zombie = move |()| {
        if let Some(row) = wave.next() {
            board.spawn(
                row,
                Layer::Zombies,
                scene! { <Walker onDestroy={move |()| board.sun.update(|sun| *sun += 25)} /> },
            );
        }
    };
    scene! {
        <BOARD.Provider value={board}>
            <transform id="lawn" position={ORIGIN}>
                {(0..5).map(|index| scene! { <Row index={index} /> })}
                <Grid />
            </transform>
            <Packet seed={Seed::Peashooter} />
            <Packet seed={Seed::WallNut} />
            <Digits position={[2, 2]} value={board.sun} />
            <timer duration={1} autoPlay loop onTimeout={send_zombie} />
        </BOARD.Provider>
    }
}

#[component]
fn Row(index: usize) -> Element {
    let projectiles = use_node::<Transform>();
    let grass = (0..9).map(move |column| {
        let margin = (column + index) % 2 * 16;
        scene! {
            <sprite
                position={[column * 16, 0]}
                textureId={ART.grass.texture()}
                margin={[margin, 0]}
                sourceSize={[16, 16]}
            />
        }
    });
    scene! {
        <transform id={format!("row-{index}")} position={[0, index * 16]}>
            {grass}
            <ROW.Provider value={RowContext { index, projectiles: use_spawn(projectiles) }}>
                <Lanes />
                <transform id="projectiles" ref={projectiles} />
            </ROW.Provider>
        </transform>
    }
}

/// It has two roots, and registers a spawner for each with the board above.
#[component]
fn Lanes() -> Element {
    let (board, row) = (use_context(BOARD), use_context(ROW).index);
    let (plants, zombies) = (use_node::<Transform>(), use_node::<Transform>());
    let spawners = [((row, Layer::Plants), use_spawn(plants)), ((row, Layer::Zombies), use_spawn(zombies))];
    board.spawners.update(|all| all.extend(spawners));
    scene! {
        <transform id="plants" ref={plants} />
        <transform id="zombies" ref={zombies} />
    }
}

/// One clickable over all rows, and so in none of them.
#[component]
fn Grid() -> Element {
    let board = use_context(BOARD);
    let taken = use_signal(HashSet::new());
    let plant = move |point: Vec2| {
        // A clickable's far edges count as inside it.
        let cell = (point / 16.0).min(vec2(8.0, 4.0)).as_uvec2();
        let Some(seed) = board.selected.get().filter(|_| !taken.with(|taken| taken.contains(&cell))) else { return };
        let species = &SPECIES[seed as usize];
        taken.update(|taken| _ = taken.insert(cell));
        board.selected.set(None);
        board.sun.update(|sun| *sun -= species.cost);
        let free_cell = Callback::new(move |()| taken.update(|taken| _ = taken.remove(&cell)));
        board.spawn(cell.y as usize, Layer::Plants, (species.plant)(vec2(cell.x as f32 * 16.0, 0.0), free_cell));
    };
    scene! { <clickable size={[LAWN_WIDTH, 80]} onClick={plant} /> }
}

#[component]
fn Packet(seed: Seed) -> Element {
    let (board, index) = (use_context(BOARD), seed as usize);
    let is_too_dear = use_computed(move || board.sun.get() < SPECIES[index].cost);
    scene! {
        <sprite
            position={[40 + index * 20, 2]}
            textureId={ART.packets.texture()}
            margin={[index * 16, 0]}
            sourceSize={[16, 16]}
            grayscale={move || f32::from(is_too_dear.get())}
            modulate={move || if board.selected.get() == Some(seed) { [1.0, 0.0, 0.0, 1.0] } else { [1.0; 4] }}
        >
            <clickable size={[16, 16]} disabled={is_too_dear} onClick={move |_| board.selected.set(Some(seed))} />
        </sprite>
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Glyph {
    digit: u32,
    x: u32,
    width: u32,
}

/// A number in a bitmap font whose 1 is narrower than the rest.
#[component]
fn Digits(position: Vec2, value: Prop<i32>) -> Element {
    let glyphs = move || {
        let place = |x: &mut u32, character: char| {
            let digit = character.to_digit(10)?;
            let glyph = Glyph { digit, x: *x, width: if digit == 1 { 2 } else { 4 } };
            *x += glyph.width + 1;
            Some(glyph)
        };
        value.get().to_string().chars().scan(0, place).collect::<Vec<_>>()
    };
    scene! {
        <transform position={position}>
            <List array={glyphs} itemKey={|glyph| *glyph}>
                {|Glyph { digit, x, width }| scene! {
                    <sprite
                        position={[x, 0]}
                        textureId={ART.digits.texture()}
                        margin={[digit * 4, 0]}
                        sourceSize={[width, 5]}
                    />
                }}
            </List>
        </transform>
    }
}

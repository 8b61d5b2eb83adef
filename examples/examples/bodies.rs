//! Rigid bodies that are spawned while the game runs, and destroyed when they have fallen out of it.

use oxel::prelude::*;

const COLORS: [&str; 4] = ["#e4434b", "#ffd447", "#5cb85a", "#4f9de0"];

#[component]
fn Rock(position: Vec2) -> Element {
    let (rock, kind) = (use_rigid_body(), Random::index(COLORS.len()));
    use_update(move |_| {
        if rock.position().y > 300.0 {
            rock.destroy();
        }
    });
    scene! {
        <rigid-body ref={rock} position={position} canRotate friction={0.6} bounce={0.2}>
            <geometry shape={shapes::regular_polygon(3 + kind, Random::range(12..20))} fillColor={COLORS[kind]} />
            <collider />
        </rigid-body>
    }
}

#[component]
fn Main() -> Element {
    let rocks = use_group();
    let drop_rock = move |point: Vec2| {
        rocks.spawn(scene! { <Rock position={point} /> });
    };
    scene! {
        <group position={[90, 230]}>
            <rectangle size={[300, 16]} fillColor="#746c94" />
            <collider isStatic friction={0.6} />
        </group>
        <group ref={rocks} id="rocks" />
        <clickable size={[480, 270]} onPointerPress={drop_rock} />
        <text
            position={[12, 12]}
            text={move || format!("Click to drop a rock. There are {}.", rocks.children().len())}
        />
    }
}

/// The game, for a window or for a test.
pub fn game() -> Result<Game, Error> {
    create_game(scene! { <Game width={480} height={270} title="Bodies" background="#171326"><Main /></Game> })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

//! The ground and the coins, from one map.

use oxel::prelude::*;

const TILES: Texture = texture!("assets/platformer/tiles.png");
const COIN: Sheet = Sheet::new(texture!("assets/platformer/coin.png"), 4, 1);
const CELL: f32 = 16.0;

/// `#` is grass, `%` earth, `=` a plank, `"` flowers, `o` a coin and `P` the player.
const MAP: [&str; 12] = [
    r#"                                                "#,
    r#"                                                "#,
    r#"                                                "#,
    r#"                                                "#,
    r#"                                  o o           "#,
    r#"                   o o           =====          "#,
    r#"             o    =====                      o  "#,
    r#"            "                o "            ""  "#,
    r#"           ####            ######          #####"#,
    r#"  P " o o  %%%% "      "   %%%%%%  "    o  %%%%%"#,
    r#"###########%%%%#########  #%%%%%%####  ####%%%%%"#,
    r#"%%%%%%%%%%%%%%%%%%%%%%%%  %%%%%%%%%%%  %%%%%%%%%"#,
];

/// The part of the world that the level fills.
pub fn extent() -> Rect {
    region(0, 0, MAP[0].len() as f32 * CELL, MAP.len() as f32 * CELL)
}

/// The middle of each cell that holds `wanted`.
pub fn places_of(wanted: char) -> impl Iterator<Item = Vec2> {
    MAP.iter().enumerate().flat_map(move |(row, cells)| {
        cells.match_indices(wanted).map(move |(column, _)| (vec2(column as f32, row as f32) + 0.5) * CELL)
    })
}

pub fn start() -> Vec2 {
    places_of('P').next().expect("the map has a player")
}

#[component]
pub fn Terrain() -> Element {
    let tiles = tileset(
        TILES,
        [16, 16],
        [('#', tile([0, 0])), ('%', tile([16, 0])), ('=', tile([32, 0])), ('"', tile([48, 0]))],
    );
    let blocks = places_of('#').chain(places_of('%')).map(|position| {
        scene! { <collider isStatic position={position} shape={shapes::cuboid(8, 8)} /> }
    });
    let planks = places_of('=').map(|position| {
        scene! { <collider isStatic oneWay position={position} offset={[-8, -8]} shape={shapes::rectangle(16, 4)} /> }
    });
    let fences =
        [0.0, extent().max.x].map(|x| scene! { <collider isStatic shape={shapes::line((x, -500), (x, 500))} /> });

    scene! {
        <tilemap tiles={tiles} map={MAP.map(|row| row.replace(['o', 'P'], " "))} />
        <group>{blocks}{planks}{fences}</group>
    }
}

#[component]
pub fn Coin(position: Vec2, on_collect: Callback) -> Element {
    let (coin, sprite) = (use_collider(), use_sprite());
    let spin = Animation::new(8, keyframes_from_sheet(sprite, COIN, ..)).looping();

    use_event(coin, TriggerEntered, move |_| {
        on_collect.call(());
        coin.set_enabled(false);
        tween(0.0, 1.0, 0.3, move |t| {
            sprite.set_position((0, -14.0 * t));
            sprite.set_opacity(1.0 - t);
        })
        .easing(easing::ease_out_quad)
        .on_complete(move || coin.destroy());
    });

    scene! {
        <collider ref={coin} isSensor position={position} shape={shapes::circle(6)} collidesWith={["player"]}>
            <sprite ref={sprite} centered />
            <animation-player animations={[("spin", spin)]} currentAnim="spin" />
        </collider>
    }
}

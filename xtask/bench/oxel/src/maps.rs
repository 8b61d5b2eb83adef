//! Chasing through a map, and digging in one. They have no peer.

use oxel::NavGrid;
use oxel::prelude::*;
use workloads::worker::Contender;

use crate::idle::Unmatched;

/// A game with a square map of 16 px cells, and a grid over it.
fn on_a_map(side: usize, is_wall: impl Fn(usize, usize) -> bool) -> (Headless, Tilemap, NavGrid) {
    let (mut game, map, nav) = (Headless::new(320, 180), use_tilemap(), use_nav_grid());
    let tiles =
        tileset(Texture::from_rgba(16, 16, &[255; 1024]).expect("a whole image"), [16, 16], [('#', tile([0, 0]))]);
    let row = |row| (0..side).map(|column| if is_wall(column, row) { '#' } else { ' ' }).collect();
    game.mount(scene! {
        <tilemap ref={map} tiles={tiles} map={(0..side).map(row).collect::<Vec<String>>()} solid group="wall" />
        <nav-grid ref={nav} bounds={region(0, 0, 16 * side, 16 * side)} cellSize={16} radius={5} />
    });
    (game, map, nav)
}

/// 2,000 bodies in a map of 100 by 100 cells with walls go after a hero, who runs to and fro at 120 px/s.
pub fn chasers(follow_paths: bool) -> Box<dyn Contender> {
    let (mut game, map, nav) =
        on_a_map(100, |column, row| (column % 10 == 5 && row % 20 > 8) || (row % 10 == 5 && column % 10 < 4));
    let time = use_time();
    let hero = use_computed(move || vec2(800.0 + 120.0 * (time.get() % 4.0 - 2.0).abs(), 712.0));
    let chaser = |index: usize| {
        let body = use_rigid_body();
        let steer = move |_| {
            let (from, to) = (body.position(), hero.get());
            body.set_velocity(
                60.0 * if follow_paths { nav.direction(from, to) } else { (to - from).normalize_or_zero() },
            );
        };
        scene! {
            <rigid-body ref={body} position={map.cell_center(index % 50 * 2, index / 50 * 2 + 10)} useGravity={false} onUpdate={steer}>
                <collider shape={shapes::circle(4)} group="chaser" collidesWith={["wall", "chaser"]} />
            </rigid-body>
        }
    };
    game.mount((0..2000).map(chaser).collect::<Element>());
    game.step(1);
    Box::new(Unmatched { game, is_drawn: false })
}

/// In each frame one cell of solid rock is dug or filled again.
pub fn digging(side: usize) -> Box<dyn Contender> {
    let (mut game, map, _) = on_a_map(side, |_, _| true);
    use_update(move |_| {
        let [column, row] = [(); 2].map(|()| Random::range(0..100) + (side - 100) as f32 / 2.0);
        map.set_cell(column, row, if map.cell(column, row) == Some('#') { ' ' } else { '#' });
    });
    game.step(1);
    Box::new(Unmatched { game, is_drawn: false })
}

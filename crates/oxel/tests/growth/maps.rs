//! Digging, and chasing.

use oxel::NavGrid;

use super::*;

/// A square of solid cells.
fn rock(side: usize) -> Tilemap {
    let tiles = tileset(white(), [16, 16], [('#', tile([0, 0]))]);
    put(scene! { <tilemap tiles={tiles} map={vec!["#".repeat(side); side]} solid /> }).cast().unwrap()
}

fn grid(side: usize) -> NavGrid {
    put(scene! { <nav-grid bounds={region(0, 0, 16 * side, 16 * side)} cellSize={16} radius={5} /> }).cast().unwrap()
}

#[test]
fn digging_costs_the_same_in_any_map_however_much_is_dug_already() {
    assert_grows_at_most(1.5, 20, |side| {
        let (mut game, map) = (game(), rock(side));
        (0..side * side).step_by(7).for_each(|index| map.set_cell(index % side, index / side, ' '));
        game.step(2);
        work_of(&mut game, |game| {
            (0..10).for_each(|column| map.set_cell(column, 10, ' '));
            game.step(1);
        })
    });
}

#[test]
fn a_grid_looks_again_only_at_what_was_dug() {
    assert_grows_at_most(FLAT, 20, |side| {
        let (mut game, map, nav) = (game(), rock(side), grid(side));
        game.step(1);
        let before = nav.work_count();
        map.set_cell(10, 10, ' ');
        game.step(1);
        nav.work_count() - before
    });
}

#[test]
fn chasers_of_one_goal_share_a_search() {
    assert_grows_at_most(1.2, 200, |count| {
        let (mut game, nav) = (game(), grid(128));
        put(scene! { <collider isStatic position={[0, 1700]} shape={shapes::rectangle(1900, 16)} /> });
        game.step(1);
        let before = nav.work_count();
        assert!((0..count).all(|index| nav.direction(spot(index) + 20.0, [20, 1900]).is_normalized()));
        nav.work_count() - before
    });
}

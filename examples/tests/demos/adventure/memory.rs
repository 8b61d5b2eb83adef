//! Playing on and on. `OXEL_SOAK` asks for an hour.

use allocation_counter::measure;

use super::*;

#[test]
fn stays_flat_from_one_game_to_the_next() {
    // Only one thread's allocations are counted, and on a rayon worker Oxel shares out no work.
    let growths = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(growth_in_each_game);
    assert!(growths[growths.len() / 2..].iter().sum::<i64>().abs() < 4096, "{growths:?}");
}

/// In bytes of the heap.
fn growth_in_each_game() -> Vec<i64> {
    let is_long = std::env::var_os("OXEL_SOAK").is_some();
    let mut game = start("adventure", 0);
    // Each game is the same, so that buffers stop growing: all of it, or in short up to the second room's foes.
    let mut play = || {
        Random::seed(1);
        Saves::remove("adventure").unwrap();
        game.step(20 - use_game().frame_count() as u32 % 20);
        click(&mut game, "New game");
        let mut bot = (DEMO.bot)();
        while !has_ended() && (is_long || room() != "marsh") {
            bot.play(&mut game, 10);
            game.frame();
        }
        // A transition that is under way would ignore the change.
        game.step(30);
        use_game().change_scene("adventure");
        game.step(120);
        (game.node_count(), game.object_count())
    };
    let mut counts = play();
    let mut growths = Vec::with_capacity(32);
    // What one game takes the next may give back, so each half has whole pairs.
    while growths.is_empty() || !growths.len().is_multiple_of(4) || (is_long && use_game().frame_count() < 3600 * 60) {
        let before = counts;
        growths.push(measure(|| counts = play()).bytes_current);
        assert_eq!(counts, before);
    }
    println!("In {} frames, game by game, the heap grew by {growths:?} bytes.", use_game().frame_count());
    growths
}

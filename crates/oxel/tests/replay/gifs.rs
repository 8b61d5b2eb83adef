use std::path::Path;
use std::time::Duration;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use oxel::prelude::*;

use crate::{empty, scratch};

fn decode(path: &Path) -> Vec<image::Frame> {
    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap()
}

fn length(pictures: &[image::Frame]) -> Duration {
    pictures.iter().map(|picture| Duration::from(picture.delay())).sum()
}

#[test]
fn a_gif_shows_the_games_pictures_for_as_long_as_it_ran() {
    let path = scratch("square.gif");
    let x = || use_game().frame_count().min(29) as f32;
    let game = create_game(scene! {
        <Game width={40} height={20} background="#123456">
            <rectangle position={move || [x(), 5]} size={[4, 4]} fillColor="#ff8800" />
        </Game>
    });
    let mut game = game.unwrap().record_gif(&path).unwrap().headless();
    game.step(120);
    let last = game.frame().to_vec();
    // No `finish`: dropping the game must close the file too.
    drop(game);

    let pictures = decode(&path);
    assert_eq!(pictures.len(), 15, "every second frame, until the square stops");
    assert_eq!(length(&pictures).as_millis(), 2000);
    assert_eq!(*pictures[14].buffer().as_raw(), last);
}

#[test]
fn it_is_whole_after_every_frame_as_ctrl_c_needs() {
    let path = scratch("open.gif");
    let mut game = empty().unwrap().record_gif(&path).unwrap().headless();
    let time = use_time();
    game.mount(scene! { <rectangle size={4} position={move || [time.get() * 20.0, 0.0]} /> });
    for frames in 1..=60 {
        game.step(1);
        let seconds = length(&decode(&path)).as_secs_f64();
        assert!((seconds - f64::from(frames) / 60.0).abs() < 0.006, "{seconds} s after {frames} frames");
        assert!(std::fs::read(&path).unwrap().ends_with(b";"));
    }
}

#[test]
fn a_standstill_longer_than_one_delay_keeps_its_length() {
    let path = scratch("still.gif");
    let game = create_game(scene! { <Game width={2} height={2} frameRate={10} /> });
    game.unwrap().record_gif(&path).unwrap().headless().step(7000);
    assert_eq!(length(&decode(&path)), Duration::from_secs(700));
}

#[test]
fn a_game_that_is_finished_before_its_first_frame_leaves_one_picture() {
    let path = scratch("none.gif");
    empty().unwrap().record_gif(&path).unwrap().headless().finish().unwrap();
    assert_eq!(decode(&path).len(), 1);
}

use std::time::Duration;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use oxel::prelude::*;

use crate::scratch;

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

    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    let pictures = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(pictures.len(), 15, "every second frame, until the square stops");
    assert_eq!(pictures.iter().map(|picture| Duration::from(picture.delay())).sum::<Duration>().as_millis(), 2000);
    assert_eq!(*pictures[14].buffer().as_raw(), last);
}

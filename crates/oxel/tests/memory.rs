//! How much memory assets and menus take, and that they give it back.

use allocation_counter::measure;
use oxel::prelude::*;

#[test]
fn a_scene_that_makes_a_texture_can_restart_for_ever() {
    static FIRST: std::sync::OnceLock<Texture> = std::sync::OnceLock::new();
    let level = || {
        let texture = Texture::from_rgba(1024, 1024, &[0, 200, 0, 255].repeat(1 << 20)).unwrap();
        FIRST.get_or_init(|| texture);
        scene! { <sprite texture={texture} /> }
    };
    let game = create_game(scene! { <Game width={8} height={8}><Scene name="level" component={level} /></Game> });
    let mut game = game.unwrap().headless();
    let restarts = measure(|| {
        for _ in 0..100 {
            use_game().change_scene("level");
            game.step(1);
        }
    });
    assert!(restarts.bytes_total > 400 << 20, "the scene did not restart");
    assert!(restarts.bytes_current < 100_000, "{} bytes are kept", restarts.bytes_current);

    drop(game);
    let mut game = Headless::new(8, 8);
    game.mount(scene! { <sprite texture={*FIRST.get().unwrap()} /> });
    assert_eq!(game.pixel(4, 4), [0, 200, 0, 255]);
}

#[test]
fn a_texture_is_freed_when_the_last_of_its_copies_is_unloaded() {
    let make = || Texture::from_rgba(512, 512, &vec![77; 1 << 20]).unwrap();
    let [first, second] = [make(), make()];
    assert_eq!(measure(|| first.unload()).bytes_current, 0);
    assert_eq!(second.size(), vec2(512.0, 512.0));
    assert!(measure(|| second.unload()).bytes_current <= -(1 << 20));
}

#[test]
fn a_container_forgets_the_children_that_are_destroyed() {
    let mut game = Headless::new(8, 8);
    let menu = game.mount(scene! { <column /> }).unwrap();
    let mut fill_and_empty = |words: &str| {
        menu.spawn(scene! { {(0..50).map(|_| scene! { <text text={words} /> })} });
        game.step(1);
        menu.children().into_iter().for_each(|child| child.destroy());
        game.step(1);
    };
    fill_and_empty("1");
    let kept = measure(|| fill_and_empty(&"1".repeat(2000))).bytes_current;
    assert!(kept < 20_000, "{kept} bytes are kept");
}

#[cfg(feature = "audio")]
mod sound {
    use super::*;

    /// Silent frames of MP3, each of 1152 samples at 48 kHz.
    fn silent_mp3(seconds: usize) -> Vec<u8> {
        let mut frame = [0; 96];
        frame[..4].copy_from_slice(&[0xff, 0xfb, 0x14, 0xc0]);
        frame.repeat(seconds * 48_000 / 1152)
    }

    #[test]
    fn decoding_takes_little_more_than_the_samples() {
        let [mp3, ogg] =
            ["gapless.mp3", "tone.ogg"].map(|name| std::fs::read(format!("tests/tags/assets/{name}")).unwrap());
        for (bytes, rate) in [(silent_mp3(6), 48_000.0), (mp3.repeat(25), 44_100.0), (ogg.repeat(25), 44_100.0)] {
            // The first run builds the decoder's tables, and the difference of the others leaves out its buffers.
            let [_, short, long] = [1, 2, 3].map(|count| {
                let (bytes, mut seconds) = (bytes.repeat(count), 0.0);
                let most = measure(|| seconds = Sound::from_bytes("music", &bytes).unwrap().duration()).bytes_max;
                (most as f32, seconds * rate)
            });
            let bytes_a_sample = (long.0 - short.0) / (long.1 - short.1);
            assert!((7.9..8.8).contains(&bytes_a_sample), "{bytes_a_sample} bytes a sample");
        }
    }

    #[test]
    fn an_hour_of_music_takes_under_two_megabytes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hour.mp3");
        std::fs::write(&path, silent_mp3(3600)).unwrap();
        let (mut game, player) = (Headless::new(8, 8), use_audio());
        let playing = measure(|| {
            game.mount(scene! { <audio-player ref={player} sound={load_sound(&path).unwrap()} autoPlay /> });
            for start in [0, 3000] {
                player.play_from(start);
                (0..300).for_each(|_| drop(game.step_and_listen(1)));
            }
        });
        assert!(player.time().round() == 3005.0 && playing.bytes_max < 2 << 20, "it took {} bytes", playing.bytes_max);
    }

    #[test]
    fn a_two_hour_mp3_is_refused_before_it_is_decoded() {
        let bytes = silent_mp3(7200);
        let refusal = measure(|| {
            let error = Sound::from_bytes("mix.mp3", &bytes).unwrap_err().to_string();
            assert!(["mix.mp3", "93 minutes", "split it"].iter().all(|part| error.contains(part)), "{error}");
        });
        assert!(refusal.bytes_max < 1 << 20, "it took {} bytes", refusal.bytes_max);
    }

    #[test]
    fn playing_does_not_allocate() {
        let mut game = Headless::new(8, 8);
        let tone = load_sound("tests/tags/assets/tone.wav").unwrap();
        game.mount(scene! { {(0..200).map(|_| scene! { <audio-player sound={tone} loop autoPlay /> })} });
        game.step_and_listen(3);
        assert_eq!(measure(|| game.step(20)).count_total, 0);
    }
}

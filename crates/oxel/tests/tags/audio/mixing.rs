//! Many sounds at once.

use super::*;

#[test]
fn a_129th_sound_is_heard_in_place_of_the_quietest() {
    let mut game = Headless::new(8, 8);
    let steady = sound_of(1.0, |_| 0.5);
    game.mount(scene! { {(0..128).map(|_| scene! { <audio-player sound={steady} volume={0} loop autoPlay /> })} });
    game.step_and_listen(2);
    game.mount(scene! { <audio-player sound={steady} autoPlay /> });
    assert_near(peak(&game.step_and_listen(30)), 0.5, 1e-3);
}

#[test]
fn a_sound_that_was_crowded_out_comes_back_in_its_place() {
    let mut game = Headless::new(8, 8);
    game.mount(scene! { <audio-player sound={ramp()} volume={0.1} autoPlay /> });
    game.step_and_listen(10);
    // Half of the crowd cancels the other half, so that only the ramp could be heard.
    let sounds = [0.5, -0.5].map(|level| sound_of(0.25, |_| level));
    game.mount(scene! { {(0..128).map(|index| scene! { <audio-player sound={sounds[index % 2]} autoPlay /> })} });
    assert_near(peak(&settled(&mut game)), 0.0, 1e-4);
    game.step_and_listen(15);
    assert_near(level(&mut game), 0.05, 1e-3);
}

#[test]
fn of_equally_loud_sounds_the_latest_are_heard_and_all_end() {
    let mut game = Headless::new(8, 8);
    let log = Log::default();
    game.step_and_listen(1);
    for level in [-0.5, 0.5] {
        let sound = sound_of(0.1, |_| level);
        let player =
            |_| scene! { <audio-player sound={sound} volume={1.0 / 128.0} autoPlay onEnded={log.note("end")} /> };
        game.mount(scene! { {(0..1000).map(player)} });
    }
    assert_near(level(&mut game), 0.5, 1e-3);
    game.step(5);
    assert_eq!(log.take().len(), 2000);
}

#[test]
fn loud_sounds_together_are_turned_down_and_keep_their_shape() {
    for count in [2, 4, 100] {
        let mut game = Headless::new(8, 8);
        let hum = hum();
        game.mount(scene! { {(0..count).map(|_| scene! { <audio-player sound={hum} autoPlay /> })} });
        let heard = game.step_and_listen(36);
        let flat = heard.iter().filter(|[left, _]| left.abs() >= 0.9999).count();
        assert!(flat < heard.len() / 20, "{flat} of {} samples are at full scale", heard.len());
        // Clipping would add the third harmonic.
        assert_near(amplitude(&heard[9600..], 0, 75.0), 1.0, 0.02);
        assert_near(amplitude(&heard[9600..], 0, 225.0), 0.0, 0.01);
    }
}

#[test]
fn music_comes_back_to_its_volume_after_a_bang() {
    let mut game = Headless::new(8, 8);
    game.mount(scene! {
        <audio-player sound={sound_of(1.0, |_| 0.5)} loop autoPlay />
        <audio-player sound={WAV} volume={8} autoPlay />
    });
    game.step_and_listen(6);
    assert!(level(&mut game) < 0.2);
    let recovery = game.step_and_listen(30);
    assert!(largest_jump(&recovery) < 1e-3);
    assert_near(level(&mut game), 0.5, 1e-3);
}

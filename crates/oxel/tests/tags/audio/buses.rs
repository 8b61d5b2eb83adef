//! Sounds without a node, buses, pan and position.

use super::*;

#[test]
fn a_sound_without_a_node_plays_once_through_a_pause_and_a_change_of_scene() {
    let markup = scene! { <Game width={8} height={8}><Scene name="a" component={Element::default} /></Game> };
    let mut game = create_game(markup).unwrap().headless();
    steady(0.1, 0.2).play();
    steady(0.05, 0.2).play();
    use_game().change_scene("a");
    use_game().pause();
    assert_eq!([2, 3, 2].map(|frames| level_after(&mut game, frames)), [[40; 2], [20; 2], [0; 2]]);
}

#[test]
fn a_bus_and_the_master_multiply_all_that_plays_on_them() {
    let mut game = Headless::new(8, 8);
    game.mount(scene! {
        <audio-player sound={steady(1.0, 0.4)} bus="music" autoPlay />
        <text text={|| Mixer::volume("music")} />
    });
    steady(1.0, 0.2).play();
    steady(1.0, 0.2).once().volume(0.5).bus("voices").play();
    let heard = [("music", 0.5), ("effects", 0.0), ("master", 2.0), ("voices", f32::NAN)].map(|(bus, volume)| {
        Mixer::set_volume(bus, volume);
        level_after(&mut game, 2)[0]
    });
    assert_eq!((heard, game.texts()), ([50, 30, 60, 60], vec!["0.5".to_owned()]));
    assert_one_warning(&game, &["set_volume", "NaN", "from 0 to 16"]);
}

#[test]
fn pan_turns_the_far_side_down() {
    let (mut game, player) = (Headless::new(8, 8), use_audio());
    game.mount(scene! { <audio-player ref={player} sound={steady(1.0, 0.5)} pan={-1} autoPlay /> });
    assert_eq!(level_after(&mut game, 1), [50, 0]);
    player.stop();
    steady(1.0, 0.5).once().pan(0.5).playback_rate(2).play();
    assert_eq!([28, 4].map(|frames| level_after(&mut game, frames)), [[25, 50], [0, 0]]);
}

#[test]
fn a_place_is_heard_from_the_middle_of_the_camera() {
    let (mut game, player, camera) = (Headless::new(200, 100), use_audio(), use_camera());
    game.mount(scene! {
        <camera ref={camera} position={1000} zoom={2} />
        <group position={1000}>
            <audio-player ref={player} sound={steady(9.0, 0.5)} positional range={100} autoPlay />
        </group>
    });
    let heard = [[0, 0], [0, 50], [50, 0], [-100, 0]].map(|offset| {
        player.set_position(offset);
        level_after(&mut game, 2)
    });
    assert_eq!(heard, [[50, 50], [25, 25], [5, 25], [0, 0]]);
    steady(1.0, 0.5).once().at([950, 1000]).play();
    assert_eq!(level_after(&mut game, 2), [25, 5]);
}

#[test]
fn samples_are_checked() {
    let mut game = Headless::new(8, 8);
    assert_mentions(Sound::from_samples(0, &[0.0]).unwrap_err(), &["0 Hz"]);
    assert_mentions(Sound::from_samples(8000, &[0.0; 0]).unwrap_err(), &["no samples"]);
    let odd = Sound::from_samples(8000, &[[f32::NAN, 0.5]; 8000]).unwrap();
    odd.play();
    odd.once().playback_rate(0).play();
    assert_eq!((odd.duration(), level_after(&mut game, 1)), (1.0, [0, 50]));
    assert_one_warning(&game, &["playback_rate", "more than 0"]);
}

//! One player: its props, its methods, pauses and destruction.

use super::*;

#[test]
fn it_is_silent_until_played_and_ends_once() {
    let mut game = Headless::new(8, 8);
    let (player, log) = player(&mut game, false);
    assert_eq!((loudness(&game.step_and_listen(5)), player.is_playing()), (0.0, false));

    player.play();
    assert_near(loudness(&game.step_and_listen(5)), 0.5, 0.01);
    assert!(log.is_empty() && player.is_playing());
    assert_near(loudness(&game.step_and_listen(1)), 0.5, 0.01);
    assert_eq!((loudness(&settled(&mut game)), player.is_playing()), (0.0, false));
    assert_eq!(log.take(), ["end"]);
}

#[test]
fn it_ends_in_the_same_frame_when_nothing_listens() {
    let mut game = Headless::new(8, 8);
    let (player, log) = player(&mut game, false);
    player.play();
    game.step(5);
    assert!(log.is_empty());
    game.step(1);
    assert_eq!(log.take(), ["end"]);
}

#[test]
fn a_loop_has_no_gap_and_ends_once_it_is_let_go() {
    let mut game = Headless::new(8, 8);
    let (player, log) = player(&mut game, true);
    player.play();
    assert_near(amplitude(&game.step_and_listen(33), 0, 440.0), 0.5, 0.005);
    assert!(log.is_empty());

    player.set_looping(false);
    assert_near(loudness(&game.step_and_listen(3)), 0.5, 0.01);
    assert_eq!((loudness(&settled(&mut game)), log.take()), (0.0, vec!["end".to_owned()]));
}

#[test]
fn volume_and_rate_change_while_it_plays() {
    let mut game = Headless::new(8, 8);
    let (player, _) = player(&mut game, true);
    player.set_volume(0.5);
    player.play();
    assert_near(amplitude(&settled(&mut game), 0, 440.0), 0.25, 0.01);
    player.set_playback_rate(2);
    assert_near(amplitude(&settled(&mut game), 0, 880.0), 0.25, 0.01);
    player.set_volume(0);
    assert_eq!(loudness(&settled(&mut game)), 0.0);
    player.set_volume(1);
    assert_near(loudness(&settled(&mut game)), 0.5, 0.01);
}

#[test]
fn pause_goes_on_from_its_place_and_stop_from_the_start() {
    let mut game = Headless::new(8, 8);
    let (player, _) = player(&mut game, false);
    let mut frames_heard = |start: &dyn Fn()| {
        player.play();
        game.step_and_listen(2);
        player.pause();
        assert_eq!(loudness(&settled(&mut game)), 0.0);
        start();
        game.step_and_listen(9).chunks(800).filter(|frame| loudness(frame) > 0.25).count()
    };
    assert_eq!(frames_heard(&|| player.play()), 4);
    assert_eq!(frames_heard(&|| (player.stop(), player.play()).1), 6);
    assert_eq!(frames_heard(&|| player.play_from(0.05)), 3);
    assert_eq!(frames_heard(&|| player.play_from(99)), 0);
}

#[test]
fn players_mix_and_only_those_that_run_in_a_pause_go_on() {
    let mut game = Headless::new(8, 8);
    game.mount(scene! {
        <audio sound={WAV} volume={0.5} autoPlay loop />
        <audio sound={WAV} volume={0.5} autoPlay loop playbackRate={3} gameMode={GameMode::Always} />
    });
    for (is_paused, low) in [(false, 0.25), (true, 0.0), (false, 0.25)] {
        use_game().set_paused(is_paused);
        let heard = settled(&mut game);
        assert_near(amplitude(&heard, 0, 440.0), low, 0.01);
        assert_near(amplitude(&heard, 0, 1320.0), 0.25, 0.01);
    }
}

#[test]
fn a_sound_ends_with_its_node_unless_it_persists() {
    for (persists, frames_before, expected) in [(false, 1, 0.0), (true, 1, 0.5), (true, 0, 0.5)] {
        let mut game = Headless::new(8, 8);
        let (player, _) = player(&mut game, true);
        game.step_and_listen(1);
        player.set_persist_until_end(persists);
        player.play();
        game.step_and_listen(frames_before);
        player.destroy();
        assert_near(loudness(&settled(&mut game)), expected, 0.01);
        game.step_and_listen(2);
        assert_eq!(loudness(&settled(&mut game)), 0.0);
    }
}

#[test]
fn playing_again_in_every_frame_uses_up_no_voices() {
    let mut game = Headless::new(8, 8);
    let (player, _) = player(&mut game, false);
    for _ in 0..300 {
        player.play();
        game.step_and_listen(1);
    }
    player.play();
    assert_near(loudness(&settled(&mut game)), 0.5, 0.01);
}

#[test]
fn another_sound_stops_the_player() {
    let mut game = Headless::new(8, 8);
    let (player, _) = player(&mut game, true);
    player.play();
    game.step_and_listen(1);
    player.set_sound(OGG);
    assert_eq!((loudness(&settled(&mut game)), player.is_playing()), (0.0, false));
}

#[test]
fn no_way_to_interrupt_a_sound_and_go_on_clicks() {
    type Hold = fn(AudioPlayer, bool);
    let ways: [(&str, Hold); 6] = [
        ("the game's pause", |_, is_held| use_game().set_paused(is_held)),
        ("pause", |player, is_held| if is_held { player.pause() } else { player.play() }),
        ("play_from", |player, is_held| player.play_from(if is_held { 0.41 } else { 0.11 })),
        ("active", |player, is_held| player.set_active(!is_held)),
        ("volume", |player, is_held| player.set_volume(f32::from(!is_held))),
        ("playbackRate", |player, is_held| player.set_playback_rate(f32::from(!is_held))),
    ];
    for (way, hold) in ways {
        let mut game = Headless::new(8, 8);
        let player = use_audio();
        game.mount(scene! { <audio-player ref={player} sound={hum()} autoPlay /> });
        let mut heard = game.step_and_listen(5);
        for is_held in [true, false] {
            hold(player, is_held);
            heard.extend(game.step_and_listen(6));
        }
        assert!(largest_jump(&heard) < 0.02, "with {way} it jumps by {}", largest_jump(&heard));
        assert_near(peak(&heard[heard.len() - 800..]), 0.8, 0.01);
    }
}

#[test]
fn a_sound_keeps_its_attack() {
    let mut game = Headless::new(8, 8);
    game.mount(scene! { <audio-player sound={sound_of(0.1, |_| 0.5)} autoPlay /> });
    assert_near(game.step_and_listen(1)[0][0], 0.5, 1e-3);
}

#[test]
fn at_a_rate_of_zero_it_waits_in_silence() {
    let mut game = Headless::new(8, 8);
    let player = use_audio();
    game.mount(scene! { <audio-player ref={player} sound={ramp()} autoPlay /> });
    game.step_and_listen(29);
    player.set_playback_rate(0);
    assert_eq!((peak(&settled(&mut game)), player.is_playing()), (0.0, true));
    player.set_playback_rate(1);
    assert_near(level(&mut game), 0.5, 1e-3);

    player.set_persist_until_end(true);
    player.set_playback_rate(0);
    player.destroy();
    assert_eq!(peak(&settled(&mut game)), 0.0);
}

#[test]
fn a_sound_that_persists_waits_in_a_pause() {
    for is_destroyed_in_the_pause in [false, true] {
        let mut game = Headless::new(8, 8);
        let player = use_audio();
        game.mount(scene! { <audio-player ref={player} sound={ramp()} autoPlay persistUntilEnd /> });
        game.step_and_listen(28);
        if !is_destroyed_in_the_pause {
            player.destroy();
        }
        game.step_and_listen(1);
        use_game().pause();
        if is_destroyed_in_the_pause {
            player.destroy();
        }
        game.step_and_listen(1);
        assert_eq!(peak(&game.step_and_listen(90)), 0.0);
        use_game().resume();
        assert_near(level(&mut game), 0.5, 1e-3);
    }
}

#[test]
fn the_click_that_closes_a_pause_menu_is_heard_to_its_end() {
    let mut game = Headless::new(8, 8);
    let click = use_audio();
    use_game().pause();
    let menu = game.mount(scene! {
        <view gameMode={GameMode::Paused}><audio-player ref={click} sound={WAV} persistUntilEnd /></view>
    });
    click.play();
    menu.unwrap().destroy();
    use_game().resume();
    assert_near(loudness(&game.step_and_listen(6)), 0.5, 0.01);
    use_game().pause();
    assert_eq!(peak(&game.step_and_listen(6)), 0.0);
}

#[test]
fn a_sound_that_persists_outlives_its_scene_without_a_jump() {
    let level = || scene! { <audio-player sound={hum()} autoPlay persistUntilEnd /> };
    let game = create_game(scene! {
        <Game width={8} height={8}>
            <Scene name="level" component={level} />
            <Scene name="end" component={|| scene! { <group /> }} />
        </Game>
    });
    let mut game = game.unwrap().headless();
    let mut heard = game.step_and_listen(5);
    use_game().change_scene("end");
    heard.extend(game.step_and_listen(55));
    assert_near(amplitude(&heard, 0, 75.0), 0.8, 0.002);
    assert!(largest_jump(&heard) < 0.01);
}

#[test]
fn a_sound_that_ended_unheard_is_not_heard_later() {
    for (listens_first, persists) in [(true, false), (true, true), (false, false), (false, true)] {
        let mut game = Headless::new(8, 8);
        if listens_first {
            game.step_and_listen(10);
        }
        let player = game.mount(scene! { <audio-player sound={WAV} autoPlay persistUntilEnd /> });
        if persists {
            player.unwrap().destroy();
        }
        game.step(60);
        assert_eq!(peak(&game.step_and_listen(10)), 0.0);
    }
}

#[test]
fn a_loop_can_be_played_from_any_time() {
    let mut game = Headless::new(8, 8);
    let player = use_audio();
    game.mount(scene! { <audio-player ref={player} sound={ramp()} loop /> });
    for (from, place) in [(0.25, 0.25), (7.5, 0.5), (1e17, 0.0)] {
        player.play_from(from);
        assert_near(level(&mut game), place + 1.0 / 60.0, 1e-3);
        assert_near(player.time(), place + 1.0 / 60.0, 1e-6);
    }
}

use oxel::prelude::*;

use crate::support::*;

/// Keyframes that do nothing and last two frames each.
fn clip(keyframes: usize) -> Animation {
    Animation::new(30, vec![Keyframe::new(|_| {}); keyframes])
}

fn logged(game: &mut Headless) -> (AnimationPlayer, Log) {
    let (player, log) = (use_animation(), Log::default());
    game.mount(scene! {
        <animation-player
            ref={player}
            animations={[("walk", clip(2).looping()), ("jump", clip(2))]}
            onAnimationChange={log.show("change")}
            onAnimationIndexChange={log.show("index")}
            onAnimationStop={log.show("stop")}
            onAnimationEnd={log.show("end")}
        />
    });
    (player, log)
}

/// What a sprite of one pixel shows in each of twelve frames.
fn film(animation: impl FnOnce(Sprite, Sheet) -> Animation) -> String {
    let mut game = Headless::new(1, 1);
    let sprite = use_sprite();
    let animation = animation(sprite, Sheet::new(art(&["RG", "BW"]), 2, 2));
    game.mount(scene! { <sprite ref={sprite}><animator animations={[("a", animation)]} currentAnim="a" /></sprite> });
    let shoot = |_| (letters(&mut game).concat(), game.step(1)).0;
    let film = (0..12).map(shoot).collect();
    assert_eq!(game.warnings(), NO_WARNINGS);
    film
}

#[test]
fn a_sheet_plays_row_by_row_and_the_last_frame_stays() {
    assert_eq!(film(|sprite, sheet| Animation::new(30, keyframes_from_sheet(sprite, sheet, ..))), "RRGGBBWWWWWW");
}

#[test]
fn a_range_of_a_sheet_loops() {
    assert_eq!(
        film(|sprite, sheet| Animation::new(20, keyframes_from_sheet(sprite, sheet, 1..=2)).looping()),
        "GGGBBBGGGBBB"
    );
}

#[test]
fn a_duration_is_that_of_the_whole_sheet() {
    assert_eq!(film(|sprite, sheet| animation_from_sheet(sprite, sheet, .., 0.2)), "RRRGGGBBBWWW");
    assert_eq!(film(|sprite, sheet| animation_from_sheet(sprite, sheet, 2.., 0.2).looping()), "BBBWWWBBBWWW");
}

#[test]
fn events_tell_the_whole_story_in_order() {
    let mut game = Headless::new(8, 8);
    let (player, log) = logged(&mut game);
    player.play("walk");
    game.step(4);
    assert_eq!(log.take(), ["change (walk, None)", "index 0", "index 1", "index 0"]);

    player.play("jump");
    game.step(20);
    assert_eq!(log.take(), ["stop walk", "change (jump, Some(walk))", "index 0", "index 1", "stop jump", "end jump"]);
    assert_eq!((player.current_anim(), player.has_ended(), player.frame_index()), (None, true, 1));
}

#[test]
fn playing_the_current_one_changes_nothing_but_play_from_does() {
    let mut game = Headless::new(8, 8);
    let (player, log) = logged(&mut game);
    player.play_from("walk", 1);
    log.take();
    player.play("walk");
    assert!(log.is_empty() && player.frame_index() == 1);

    player.play_from("walk", 0);
    player.stop();
    game.step(10);
    assert_eq!(log.take(), ["stop walk", "change (walk, Some(walk))", "index 0", "stop walk"]);
}

#[test]
fn a_queued_one_starts_at_an_end_or_a_wrap() {
    let mut game = Headless::new(8, 8);
    let (player, _) = logged(&mut game);
    player.play("walk");
    for (now, next) in [("walk", "jump"), ("jump", "walk")] {
        player.set_next(next);
        game.step(3);
        assert_eq!(player.current_anim().unwrap(), now);
        game.step(1);
        assert_eq!(player.current_anim().unwrap(), next);
    }
}

#[test]
fn destroy_on_end_waits_for_what_is_queued() {
    let mut game = Headless::new(8, 8);
    let player = use_animation();
    game.mount(scene! {
        <animator ref={player} animations={[("a", clip(1)), ("b", clip(1))]} currentAnim="a" destroyOnEnd>
            <sprite />
        </animator>
    });
    player.set_next("b");
    game.step(3);
    assert!(player.is_alive());
    game.step(3);
    assert_eq!((game.node_count(), game.warnings().len()), (0, 0));
}

#[test]
fn current_anim_follows_a_signal() {
    let mut game = Headless::new(8, 8);
    let (player, name) = (use_animation(), use_signal(Some("a".to_owned())));
    game.mount(scene! { <animator ref={player} currentAnim={name} animations={[("a", clip(9)), ("b", clip(9))]} /> });
    assert_eq!(player.current_anim().unwrap(), "a");
    name.set(Some("b".to_owned()));
    assert_eq!(player.current_anim().unwrap(), "b");
    name.set(None);
    assert_eq!(player.current_anim(), None);
}

#[test]
fn a_keyframe_gets_its_fraction_up_to_the_very_end() {
    let mut game = Headless::new(8, 8);
    let (door, glow) = (use_transform(), use_signal(0.0));
    let open = Keyframe::all([
        Keyframe::new(move |share| door.set_position((40.0 * share, 0))),
        Keyframe::new(move |share| glow.set(share)),
    ]);
    game.mount(scene! {
        <transform ref={door}>
            <animator animations={[("open", Animation::new(1, [open]))]} currentAnim="open" />
        </transform>
    });
    game.step(15);
    assert_near(door.position().x, 10.0, 1e-3);
    game.step(60);
    assert_eq!((door.position().x, glow.get()), (40.0, 1.0));
}

#[test]
fn a_fast_animation_skips_no_keyframe_and_waits_in_a_pause() {
    let mut game = Headless::new(8, 8);
    let (player, log) = logged(&mut game);
    player.add("fast", Animation::new(180, vec![Keyframe::new(|_| {}); 9]));
    player.play("fast");
    log.take();
    game.step(1);
    use_game().pause();
    game.step(9);
    assert_eq!(log.take(), ["index 1", "index 2", "index 3"]);
}

#[test]
fn handlers_may_play_or_destroy() {
    let mut game = Headless::new(8, 8);
    let (player, _) = logged(&mut game);
    use_event(player, AnimationEnded, move |_| player.play("walk"));
    player.play("jump");
    game.step(4);
    assert_eq!(player.current_anim().unwrap(), "walk");

    use_event(player, AnimationIndexChanged, move |_| player.destroy());
    game.step(9);
    assert!(!player.is_alive());
    assert_eq!(game.warnings(), NO_WARNINGS);
}

#[test]
fn mistakes_name_what_there_is() {
    let mut game = Headless::new(8, 8);
    let unknown = game.try_mount(scene! { <animator animations={[("walk", clip(1))]} currentAnim="wlak" /> });
    assert_mentions(unknown.unwrap_err(), &["wlak", "walk"]);
    assert_mentions(game.try_mount(scene! { <animator animations={[("a", clip(0))]} /> }).unwrap_err(), &["keyframes"]);

    let (player, _) = logged(&mut game);
    player.play("walk");
    player.play("fly");
    assert_one_warning(&game, &["fly", "jump"]);
    assert_eq!(player.current_anim().unwrap(), "walk");
}

#[test]
fn the_first_keyframe_shows_whoever_starts_it() {
    #[component]
    fn Gun(trigger: fn(AnimationPlayer)) -> Element {
        let (sprite, player) = (use_sprite(), use_animation());
        let flash = Animation::new(60, keyframes_from_sheet(sprite, Sheet::new(art(&["RGBW"]), 4, 1), ..));
        trigger(player);
        scene! { <sprite ref={sprite}><animation-player ref={player} animations={[("flash", flash)]} /></sprite> }
    }
    let triggers: [fn(AnimationPlayer); 3] = [
        |player| use_press(Key::X, move || player.play("flash")),
        |player| {
            use_effect(move || {
                if Input::just_pressed(Key::X) {
                    player.play("flash");
                }
            });
        },
        |player| _ = wait(4.0 / 60.0).on_complete(move || player.play("flash")),
    ];
    for trigger in triggers {
        let mut game = Headless::new(1, 1);
        game.mount(scene! { <Gun trigger={trigger} /> });
        game.step(3);
        game.tap(Key::X);
        let shoot = |_| {
            game.step(1);
            letters(&mut game).concat()
        };
        assert_eq!((0..4).map(shoot).collect::<String>(), "RGBW");
    }
}

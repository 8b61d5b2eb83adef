use std::time::Duration;

use oxel::prelude::*;

use crate::support::*;

const MIDDLE: Vec2 = vec2(40.0, 30.0);

fn game() -> Headless {
    Headless::new(80, 60)
}

fn place_of(game: &mut Headless, color: [u8; 4]) -> Rect {
    extent(game, |pixel| pixel == color)
}

#[test]
fn a_camera_without_children_shows_the_whole_scene() {
    let mut game = game();
    let camera = use_camera();
    game.mount(scene! { <rectangle position={[105, 200]} size={4} /><camera ref={camera} position={[100, 200]} /> });
    assert_eq!(ink(&mut game), region(45, 30, 4, 4));

    camera.set_zoom([2, 3]);
    assert_eq!(ink(&mut game), region(50, 30, 8, 12));
    camera.set_offset([-10, 5]);
    assert_eq!(ink(&mut game), region(40, 35, 8, 12));
    assert!(camera.is_current());
}

#[test]
fn a_camera_with_children_shows_only_those() {
    let mut game = game();
    let (camera, inside) = (use_camera(), use_geometry());
    game.mount(scene! {
        <camera ref={camera} position={[100, 0]} zoom={2}>
            <rectangle ref={inside} position={[105, 0]} size={4} fillColor="#f00" />
        </camera>
        <rectangle position={[1, 2]} size={4} fillColor="#0f0" />
    });
    assert_eq!(place_of(&mut game, RED), region(50, 30, 8, 8));
    assert_eq!(place_of(&mut game, GREEN), region(1, 2, 4, 4));
    assert_eq!((inside.global_position(), camera.is_current()), (vec2(105.0, 0.0), false));

    camera.follow(inside);
    inside.set_position([-300, 70]);
    assert_eq!(place_of(&mut game, RED), region(40, 30, 8, 8));
    camera.stop_following();
    assert_eq!(camera.screen_to_world(MIDDLE), vec2(100.0, 0.0));
}

#[test]
fn the_innermost_camera_shows_a_node_wherever_the_outer_one_is() {
    let mut game = game();
    let (inner, dot) = (use_camera(), use_geometry());
    game.mount(scene! {
        <transform position={[7, 0]}>
            <camera position={[300, 0]}>
                <camera ref={inner} position={[10, 0]}><rectangle ref={dot} position={[15, 0]} size={1} /></camera>
            </camera>
        </transform>
    });
    assert_eq!(ink(&mut game).min, vec2(45.0, 30.0));
    assert_eq!(inner.world_to_screen(dot.global_position()), vec2(45.0, 30.0));
}

#[test]
fn a_camera_rides_on_its_parent_without_turning() {
    let mut game = game();
    let player = use_transform();
    game.mount(scene! {
        <transform ref={player} rotation={40} scale={2}><camera current /></transform>
        <rectangle position={[20, 0]} size={4} />
    });
    player.set_position([15, -5]);
    assert_eq!(ink(&mut game), region(45, 35, 4, 4));
}

#[test]
fn it_follows_a_node_mounted_after_it_and_stays_when_that_is_destroyed() {
    for frames in [0, 3] {
        let mut game = game();
        let (camera, player) = (use_camera(), use_transform());
        game.mount(scene! { <camera ref={camera} follow={player} /><transform ref={player} position={[300, 20]} /> });
        assert_eq!(camera.screen_to_world(MIDDLE), vec2(300.0, 20.0));

        game.step(1 + frames);
        player.destroy();
        game.step(5);
        assert_eq!(camera.screen_to_world(MIDDLE), vec2(300.0, 20.0));
        assert_eq!(game.warnings(), NO_WARNINGS);
    }
}

#[test]
fn a_camera_whose_subject_is_not_there_yet_looks_at_its_own_position() {
    let mut game = game();
    let (camera, player) = (use_camera(), use_transform());
    game.mount(scene! { <camera ref={camera} position={[70, 80]} follow={player} /> });
    game.step(2);
    assert_eq!(camera.screen_to_world(MIDDLE), vec2(70.0, 80.0));
}

#[test]
fn the_camera_made_current_last_shows_until_it_ends() {
    let mut game = game();
    let (first, second, never) = (use_camera(), use_camera(), use_camera());
    game.mount(scene! {
        <camera ref={never} current={false} />
        <camera ref={first} position={[10, 0]} />
        <camera ref={second} position={[20, 0]} />
        <rectangle size={1} />
    });
    assert_eq!((ink(&mut game).min.x, first.is_current(), never.is_current()), (30.0, true, false));
    second.make_current();
    assert_eq!(ink(&mut game).min.x, 20.0);
    second.destroy();
    assert_eq!(ink(&mut game).min.x, 30.0);
    first.set_active(false);
    assert_eq!(ink(&mut game).min.x, 0.0);
}

#[test]
fn smoothing_closes_the_gap_exponentially_and_waits_in_a_pause() {
    let mut game = game();
    let camera = use_camera();
    game.mount(scene! { <camera ref={camera} position={[500, 0]} smoothing={2} /> });
    let looks_at = move || camera.screen_to_world(MIDDLE).x;
    game.step(1);
    assert_eq!(looks_at(), 500.0);

    camera.set_position([1500, 0]);
    game.step(30);
    assert_near(looks_at(), 1500.0 - 1000.0 * (-1.0f32).exp(), 0.5);

    let before = looks_at();
    use_game().pause();
    game.step(30);
    assert_eq!(looks_at(), before);
    camera.snap();
    assert_eq!(looks_at(), 1500.0);
}

#[test]
fn a_limit_holds_the_edges_of_the_picture() {
    let mut game = game();
    let camera = use_camera();
    game.mount(scene! { <camera ref={camera} limit={bounds(0, 0, 200, 100)} /> });
    for (zoom, offset) in [(1, [0, 0]), (2, [0, 0]), (2, [10, -6])] {
        camera.set_zoom(zoom);
        camera.set_offset(offset);
        camera.set_position([-999, -999]);
        assert_eq!(camera.screen_to_world([0, 0]), Vec2::ZERO);
        camera.set_position([999, 999]);
        assert_eq!(camera.screen_to_world([80, 60]), vec2(200.0, 100.0));
    }
}

#[test]
fn a_limit_holds_while_a_smoothed_camera_zooms_out() {
    let mut game = game();
    let camera = use_camera();
    game.mount(scene! { <camera ref={camera} limit={bounds(0, 0, 200, 100)} smoothing={2} zoom={4} /> });
    game.step(2);
    camera.set_zoom(1);
    for _ in 0..3 {
        assert_eq!(camera.screen_to_world([0, 0]), Vec2::ZERO);
        game.step(1);
    }
}

#[test]
fn a_limit_smaller_than_the_picture_is_centred() {
    let mut game = game();
    game.mount(scene! { <camera position={[-70, 400]} limit={bounds(0, 0, 20, 10)} /><rectangle size={[20, 10]} /> });
    assert_eq!(ink(&mut game), region(30, 25, 20, 10));
}

#[test]
fn a_shake_stays_within_its_fading_strength_and_ends_at_rest() {
    let mut game = game();
    let camera = use_camera();
    game.mount(scene! { <camera ref={camera} /><rectangle size={1} /> });
    camera.shake(0.5, 10);
    let mut reach = region(0, 0, 0, 0);
    for frame in 1..=30 {
        game.step(1);
        let offset = ink(&mut game).min - MIDDLE;
        assert!(offset.abs().max_element() <= 10.0 * (1.0 - frame as f32 / 30.0) + 0.5, "{offset} in frame {frame}");
        reach = Rect { min: reach.min.min(offset), max: reach.max.max(offset) };
    }
    assert!(reach.min.max_element() <= -3.0 && reach.max.min_element() >= 3.0, "{reach:?}");
    game.step(2);
    assert_eq!((ink(&mut game).min, camera.position()), (MIDDLE, Vec2::ZERO));
}

#[test]
fn conversions_agree_with_the_picture_and_the_pointer() {
    let mut game = game();
    let camera = use_camera();
    game.mount(scene! {
        <camera ref={camera} position={[100, 50]} zoom={2} offset={[6, -4]} />
        <rectangle position={[90, 55]} size={2} />
    });
    game.move_pointer([26, 36]);
    game.step(1);

    assert_eq!(ink(&mut game).min, vec2(26.0, 36.0));
    assert_eq!(camera.world_to_screen([90, 55]), vec2(26.0, 36.0));
    assert_eq!(camera.screen_to_world([26, 36]), vec2(90.0, 55.0));
    assert_eq!(Input::pointer(), Some(vec2(90.0, 55.0)));
}

#[test]
fn a_conversion_is_reactive() {
    let mut game = game();
    let (camera, player) = (use_camera(), use_transform());
    game.mount(scene! { <transform ref={player} /><camera ref={camera} follow={player} /> });
    let marker = use_computed(move || camera.world_to_screen([0, 0]));
    assert_eq!(marker.get(), MIDDLE);
    player.set_position([10, 0]);
    game.step(1);
    assert_eq!(marker.get(), vec2(30.0, 30.0));
}

#[test]
fn a_zoom_of_zero_is_refused() {
    let mut game = game();
    let camera = use_camera();
    game.mount(scene! { <camera ref={camera} zoom={2} /> });
    camera.set_zoom(0);
    assert_one_warning(&game, &["zoom"]);
    assert_eq!(camera.zoom(), vec2(2.0, 2.0));
}

#[test]
fn camera_jitter() {
    for zoom in [1.0, 1.3, 2.0] {
        let mut game = game();
        let (camera, player) = (use_camera(), use_sprite());
        game.mount(scene! {
            <camera ref={camera} zoom={zoom} />
            <sprite texture={art(&["RR", "RR"])} />
            <sprite texture={art(&["GG", "GG"])} position={[10.3, 0]} />
        });
        let gap = |game: &mut Headless| place_of(game, GREEN).min.x - place_of(game, RED).min.x;
        let first = gap(&mut game);
        for frame in 0..150 {
            camera.translate([0.1, 0.0]);
            game.step(1);
            assert_eq!(gap(&mut game), first, "frame {frame} at zoom {zoom}");
        }

        game.mount(scene! {
            <sprite
                ref={player}
                texture={art(&["BB", "BB"])}
                onUpdate={move |delta| player.translate([37.0 * delta, 0.0])}
            />
        });
        camera.follow(player);
        for frame in 0..600 {
            game.step(1);
            assert_eq!(place_of(&mut game, BLUE).min, MIDDLE, "frame {frame} at zoom {zoom}");
        }
        // A window draws between steps.
        for picture in 0..600 {
            game.advance(Duration::from_secs(1) / 144);
            assert_eq!(place_of(&mut game, BLUE).min, MIDDLE, "picture {picture} at zoom {zoom}");
        }
    }
}

#[test]
fn all_parts_of_a_followed_player_hold_still() {
    for (zoom, start) in [(1.0, 0.0), (1.3, 0.0), (1.0, 20_000.0), (3.0, 20_000.0)] {
        let mut game = game();
        let player = use_transform();
        game.mount(scene! {
            <transform
                ref={player}
                position={start}
                onUpdate={move |delta| player.translate([37.0 * delta, 11.0 * delta])}
            >
                <sprite texture={art(&["RGB", "BRG", "GBR"])} centered />
                <rectangle position={[-4.3, -6]} size={[9, 2]} />
                <camera position={[0, -4.3]} zoom={zoom} />
            </transform>
        });
        let first = letters(&mut game);
        for frame in 0..200 {
            game.step(1);
            assert!(letters(&mut game) == first, "frame {frame} at zoom {zoom} from {start}");
        }
    }
}

#[test]
fn a_smoothed_camera_sets_off_at_once_in_a_new_limit() {
    let mut game = Headless::new(320, 180);
    let (camera, hero) = (use_camera(), use_transform());
    game.mount(scene! {
        <transform ref={hero} position={[160, 90]} />
        <camera ref={camera} follow={hero} smoothing={3} limit={bounds(0, 0, 640, 180)} />
    });
    game.step(10);
    // Through a door into a room far away, 100 px right of the furthest left that the camera can be there.
    hero.teleport([2260, 90]);
    camera.set_limit(bounds(2000, 0, 2640, 180));
    let middle = || camera.screen_to_world([160, 90]).x;
    game.step(1);
    let first = middle();
    assert!(first >= 2160.0);
    let mut frozen = 0;
    while middle() == first && frozen < 600 {
        game.step(1);
        frozen += 1;
    }
    assert!(frozen <= 2, "it stood at {first} for {frozen} frames before it set off");
}

#[test]
fn no_pixel_beyond_a_limit_shows_at_any_size_or_zoom() {
    for (width, height) in [(40, 25), (41, 24), (39, 27)] {
        let mut game = Headless::new(width, height);
        let camera = use_camera();
        game.mount(scene! {
            <rectangle position={[-7, 135]} size={[101, 75]} />
            <camera ref={camera} limit={bounds(-7, 135, 94, 210)} />
        });
        for zoom in [0.75, 1.0, 1.25, 1.5, 2.0, 3.3] {
            for corner in [[-999, -999], [999, 999]] {
                camera.set_zoom(zoom);
                camera.set_position(corner);
                let is_covered = game.frame().iter().all(|&level| level == 255);
                assert!(is_covered, "{width} by {height}, zoom {zoom}, towards {corner:?}");
            }
        }
    }
}

#[test]
fn a_shake_waits_with_the_picture_in_place_while_time_stands_still() {
    let halts: [fn(bool); 2] =
        [|halts| use_game().set_paused(halts), |halts| use_game().set_time_scale(if halts { 0 } else { 1 })];
    for halt in halts {
        let mut game = game();
        let camera = use_camera();
        game.mount(scene! { <camera ref={camera} /><rectangle size={1} /> });
        camera.shake(0.5, 20);
        game.step(2);
        assert_ne!(ink(&mut game).min, MIDDLE);

        halt(true);
        game.step(60);
        assert_eq!((ink(&mut game).min, camera.screen_to_world(MIDDLE)), (MIDDLE, Vec2::ZERO));
        halt(false);
        game.step(1);
        assert_ne!(ink(&mut game).min, MIDDLE);
    }
}

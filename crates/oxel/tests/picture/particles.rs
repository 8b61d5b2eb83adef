//! `<particles>`.

use std::time::Duration;

use super::*;

#[test]
fn they_show_with_no_prop_and_are_no_nodes() {
    let mut game = Headless::new(320, 180);
    game.mount(scene! { <particles position={90} /> });
    game.step(30);
    assert!(ink_area(&pixels(&mut game)) > 40.0 && game.node_count() == 1);
}

#[test]
fn a_rate_that_keeps_changing_loses_nothing() {
    let (mut game, sparks) = (Headless::new(320, 180), use_particles());
    game.mount(scene! { <particles ref={sparks} life={20..30} rate={|| 5 + 2 * (use_game().frame_count() % 2)} /> });
    game.step(600);
    assert_near(sparks.count() as f32, 60.0, 1.0);
}

#[test]
fn each_ends_within_the_range_of_its_life_and_the_count_is_followed() {
    let (mut game, sparks) = (Headless::new(320, 180), use_particles());
    game.mount(scene! { <particles ref={sparks} rate={0} life={0.5..1.5} /> });
    let count = use_computed(move || sparks.count());
    game.step(5);
    sparks.burst(1000);
    let counts = [29, 31, 31].map(|frames| {
        game.step(frames);
        count.get()
    });
    assert!(counts[0] == 1000 && (450..550).contains(&counts[1]) && counts[2] == 0, "{counts:?}");
}

#[test]
fn they_follow_the_pause_and_the_time_scale() {
    let (mut game, sparks) = (Headless::new(320, 180), use_particles());
    game.mount(scene! { <particles ref={sparks} position={90} rate={60} life={99} deltaIncrease={0.5} /> });
    use_game().set_time_scale(4);
    game.step(30);
    assert_near(sparks.count() as f32, 60.0, 1.0);
    use_game().pause();
    game.step(1);
    let still = pixels(&mut game);
    game.advance(Duration::from_millis(58));
    assert!(pixels(&mut game) == still);
}

/// Where one particle is after a second.
fn flown(markup: impl FnOnce() -> Element) -> Vec2 {
    let mut game = Headless::new(320, 180);
    game.mount(markup());
    game.step(60);
    ink(&mut game).center()
}

#[test]
fn speed_direction_gravity_and_drag_move_them() {
    let one = |gravity: f32, drag: f32, degrees: f32| {
        flown(|| {
            scene! {
                <particles
                    position={[20, 20]}
                    rotation={degrees}
                    rate={0}
                    burst={1}
                    life={9}
                    speed={100}
                    direction={0}
                    gravity={[0.0, gravity]}
                    drag={drag}
                />
            }
        })
    };
    assert_eq!([one(0.0, 0.0, 0.0), one(0.0, 0.0, 90.0)], [vec2(120.0, 20.0), vec2(20.0, 120.0)]);
    assert!(one(200.0, 0.0, 0.0).abs_diff_eq(vec2(120.0, 120.0), 2.0));
    assert_near(one(0.0, 2.0, 0.0).x, 20.0 + 50.0 * (1.0 - f32::exp(-2.0)), 1.5);
}

#[test]
fn they_stay_in_the_world_or_move_with_their_node() {
    for (is_local, x) in [(false, 150.0), (true, 190.0)] {
        let (mut game, sparks, camera) = (Headless::new(320, 180), use_particles(), use_camera());
        game.mount(scene! {
            <particles ref={sparks} rate={0} burst={1} speed={0} local={is_local} />
            <camera ref={camera} follow={sparks} />
        });
        game.step(1);
        camera.stop_following();
        camera.set_position([10, 0]);
        sparks.translate([40, 0]);
        game.step(1);
        assert_eq!(ink(&mut game).center().x, x);
        sparks.set_local(!is_local);
        assert_eq!(ink(&mut game).center().x, x, "a change of space moves none");
    }
}

#[test]
fn a_trail_has_no_gaps_and_a_jump_leaves_none() {
    let (mut game, sparks) = (Headless::new(320, 180), use_particles());
    game.mount(scene! { <particles ref={sparks} position={[10, 10]} rate={1200} speed={0} /> });
    for _ in 0..5 {
        game.step(1);
        sparks.translate([20, 0]);
    }
    sparks.teleport([100, 170]);
    game.step(1);
    assert!((10..90).all(|x| game.pixel(x, 10) == WHITE));
    assert!(pixels(&mut game)[320 * 12..320 * 168].iter().all(|&pixel| pixel == BLACK));
}

#[test]
fn they_start_evenly_inside_their_shape() {
    for shape in [shapes::rectangle(60, 20).centered(), shapes::circle(25), shapes::line([-40, 0], [40, 0])] {
        let filled =
            picture(|| scene! { <particles position={[80, 45]} shape={shape.clone()} burst={60_000} size={1} /> });
        let drawn = picture(|| scene! { <geometry position={[80, 45]} shape={shape.clone()} /> });
        assert!(filled.iter().zip(&drawn).all(|(filled, drawn)| *drawn != WHITE || *filled == WHITE), "{shape:?}");
        assert!(ink_area(&filled) < 1.1 * ink_area(&drawn) && ink_area(&filled) >= 80.0, "{shape:?}");
    }
}

#[test]
fn size_colour_and_frames_change_over_their_life() {
    let mut game = Headless::new(80, 40);
    game.mount(scene! {
        <particles position={20} rate={0} burst={1} speed={0} size={[20, 0]} color={["#f00", "#0f0", "#00f"]} />
        <particles position={[60, 20]} rate={0} burst={1} speed={0} size={4} sheet={Sheet::new(art(&["WRB"]), 3, 1)} />
    });
    assert_eq!((extent(&mut game, |pixel| pixel == RED).size().x, game.pixel(60, 20)), (20.0, WHITE));
    game.step(30);
    assert_eq!((extent(&mut game, |pixel| pixel == GREEN).size().x, game.pixel(60, 20)), (10.0, RED));
}

#[test]
fn a_window_draws_them_between_two_steps() {
    let mut game = Headless::new(320, 180);
    game.mount(scene! { <particles position={20} rate={0} burst={1} speed={600} direction={0} /> });
    game.advance(Duration::from_secs_f64(2.5 / 60.0));
    assert_eq!(ink(&mut game).center().x, 35.0);
}

#[test]
fn they_look_the_same_on_each_run_and_never_reach_the_state() {
    let run = |rate: i32| {
        let mut game = Headless::new(320, 180);
        game.mount(scene! { <particles position={90} rate={rate} life={0.1..0.9} /> });
        game.step(40);
        (pixels(&mut game), game.state_hash(), Random::range(0..1_000_000))
    };
    let (first, again, other) = (run(50), run(50), run(500));
    assert!(first == again && first.0 != other.0 && (first.1, first.2) == (other.1, other.2));
}

#[test]
fn a_burst_can_destroy_its_node_when_it_is_over() {
    let mut game = Headless::new(8, 8);
    let objects = game.object_count();
    let sparks = game.mount(scene! { <particles rate={0} burst={2} life={0.1..0.49} destroyOnEnd /> }).unwrap();
    game.step(29);
    assert!(sparks.is_alive());
    game.step(1);
    assert!(!sparks.is_alive());
    game.step(2);
    assert_eq!(game.object_count(), objects);
}

#[test]
fn too_many_are_cut_short_with_a_warning() {
    let (mut game, sparks) = (Headless::new(8, 8), use_particles());
    game.mount(scene! { <particles ref={sparks} rate={0} /> });
    sparks.burst(usize::MAX);
    assert_eq!(sparks.count(), 200_000);
    assert_one_warning(&game, &["200000", "rate"]);
    sparks.clear();
    assert_eq!(sparks.count(), 0);
    drop(game);
    assert_refused(scene! { <particles life={-1..1} /> }, &["life", "-1"]);
}

#[test]
fn a_fade_to_transparent_keeps_its_colour() {
    let mut game = Headless::new(16, 16);
    game.mount(scene! {
        <rectangle size={16} fillColor="#00f" />
        <particles position={8} rate={0} burst={1} speed={0} size={8} color={[Color::WHITE, Color::TRANSPARENT]} />
    });
    game.step(30);
    assert!(difference(&[game.pixel(8, 8)], &[[128, 128, 255, 255]]) <= 1);
}

#[test]
fn each_draws_its_own_size_factor() {
    let (mut game, dots) = (Headless::new(40, 40), use_particles());
    game.mount(scene! { <particles ref={dots} position={20} rate={0} speed={0} size={10} sizeFactor={1..3} /> });
    let width = |_| {
        dots.clear();
        dots.burst(1);
        extent(&mut game, |pixel| pixel == WHITE).size().x
    };
    let widths: Vec<f32> = (0..30).map(width).collect();
    assert!(widths.iter().all(|width| (10.0..=30.0).contains(width)), "{widths:?}");
    assert!(widths.iter().any(|&width| width < 15.0) && widths.iter().any(|&width| width > 25.0), "{widths:?}");
}

#[test]
fn those_of_a_mirrored_node_stay_upright() {
    let art = Texture::from_rgba(1, 2, [RED, BLUE].as_flattened()).unwrap();
    let mut game = Headless::new(64, 64);
    game.mount(
        scene! { <particles position={32} scale={[-1, 1]} texture={art} size={8} rate={0} burst={1} speed={0} /> },
    );
    assert_eq!([game.pixel(32, 27), game.pixel(32, 37)], [RED, BLUE]);
}

#[test]
fn they_fly_into_view_from_a_node_that_was_idle_off_screen() {
    let (mut game, jet) = (Headless::new(64, 64), use_particles());
    game.mount(scene! {
        <group>
            <particles ref={jet} position={[-90, 32]} rate={0} speed={240} direction={0} size={8} />
            {(0..50).map(|index| scene! { <particles position={[-90, index]} rate={0} /> })}
        </group>
    });
    for _ in 0..40 {
        game.step(1);
        assert_eq!(game.pixel(30, 32), BLACK);
    }
    jet.burst(1);
    for _ in 0..30 {
        game.step(1);
        game.frame();
    }
    assert_eq!(game.pixel(30, 32), WHITE);
}

#[test]
fn golden_image() {
    let mut game = Headless::new(320, 180);
    game.mount(scene! {
        <particles
            position={[50, 150]}
            rate={150}
            direction={-105..-75}
            speed={150..210}
            gravity={[0, 260]}
            life={1.4}
            color={["#cff", "#26f"]}
        />
        <particles
            position={[130, 160]}
            shape={shapes::circle(8)}
            rate={70}
            direction={-100..-80}
            speed={40..80}
            life={0.6..1.2}
            texture={glow()}
            size={[26, 8]}
            color={["#fff", "#f40", "#4000"]}
            blend="add"
        />
        <particles
            position={[200, 0]}
            shape={shapes::line([-25, 0], [25, 0])}
            rate={20}
            direction={90}
            speed={60..110}
            life={2}
            texture={HERO}
            spin={-180..180}
        />
        <particles
            position={[275, 90]}
            rate={25}
            particle="circle"
            size={[2, 12]}
            color={["#8f8", "#0a40"]}
            drag={1}
            life={1.5}
        />
    });
    game.step(90);
    assert_golden(&mut game, "particles");
}

//! What handles and small values tell, besides their props.

use oxel::{Fonts, Lerp, Picture, Spread};

use super::*;

#[test]
fn colours_layers_and_ranges_are_plain_values() {
    assert_eq!(Color::parse("#f008").map(Color::to_bytes), Some([255, 0, 0, 136]));
    assert_eq!((Color::parse("red"), Color::RED.with_alpha(0.5)), (None, Color::rgba(1.0, 0.0, 0.0, 0.5)));

    let both = Layers::PLAYER.with(Layers::ENEMY);
    assert_eq!((both.bits(), Layers::from_bits(6), both.without(Layers::PLAYER)), (6, both, Layers::ENEMY));
    assert!(both.contains(Layers::ENEMY) && !Layers::ENEMY.contains(both));

    assert_eq!([Spread::new(2.0, 5.0).min(), Spread::new(2.0, 5.0).max(), Lerp::lerp(2.0, 4.0, 0.25)], [2.0, 5.0, 2.5]);
    assert_eq!(shapes::rectangle(4, 6).centered().origin(), vec2(-2.0, -3.0));
}

#[test]
fn a_computed_and_a_script_are_read_in_every_way_until_they_are_gone() {
    #[derive(Clone, Debug, PartialEq)]
    struct Health(i32);
    impl Script for Health {}

    let mut game = game();
    let (number, runs) = (use_signal(1), use_signal(0));
    let double = use_computed(move || number.get() * 2);
    use_effect(move || runs.set(runs.peek() + double.peek()));
    game.step(1);
    number.set(2);
    game.step(1);
    assert_eq!(
        (runs.get(), double.with(|double| double + 1), double.try_get(), number.is_alive()),
        (2, 5, Some(4), true)
    );

    let node = game.mount(scene! { <transform script={Health(3)} /> }).unwrap();
    let script = node.script::<Health>().unwrap();
    let hurt = |health: &mut Health| std::mem::replace(&mut health.0, 2);
    assert_eq!(
        (script.try_update(hurt), script.get(), script.try_with(|health| health.0)),
        (Some(3), Health(2), Some(2))
    );
    node.destroy();
    game.step(3);
    assert_eq!((script.try_update(hurt), script.try_with(|health| health.0)), (None, None));
}

#[test]
fn assets_tell_their_names_and_whether_they_are_loaded() {
    const FONT: Font = font!("tests/picture/fonts/cjk.ttf");
    const FALLBACKS: Fonts = Fonts::new(&[FONT]);
    FONT.load().unwrap();
    assert!(FONT.is_loaded() && FONT.name().ends_with("cjk.ttf") && FALLBACKS != Fonts::NONE);

    let map = tiled_map!("tests/levels/maps/cave.tmx");
    assert_eq!([map.is_loaded(), map.load().is_ok(), map.is_loaded()], [false, true, true]);

    let world = TiledWorld::from_bytes("empty.world", br#"{"maps": []}"#).unwrap();
    assert_eq!(
        (world.load().is_ok(), world.is_loaded(), world.name(), world.maps().len()),
        (true, true, "empty.world", 0)
    );
}

#[cfg(feature = "audio")]
#[test]
fn so_does_a_sound_which_also_plays_in_an_audio_tag() {
    let tone = sound!("tests/tags/assets/tone.wav");
    assert_eq!([tone.is_loaded(), tone.load().is_ok(), tone.is_loaded()], [false, true, true]);
    assert!(tone.name().ends_with("tone.wav"));
    let mut game = game();
    assert!(
        game.mount(scene! { <audio sound={tone} autoPlay /> }).unwrap().cast::<AudioPlayer>().unwrap().is_playing()
    );
}

#[test]
fn bodies_rays_and_joints_tell_how_they_stand() {
    let mut game = game();
    let (body, sensor, area, ray) = (use_rigid_body(), use_collider(), use_detector(), use_ray_cast());
    game.mount(scene! {
        <body ref={body} useGravity={false}><collider shape={shapes::circle(2)} /></body>
        <detector ref={area} position={50}><collider ref={sensor} shape={shapes::circle(2)} /></detector>
        <ray-cast ref={ray} direction={[3, 4]} />
    });
    assert_eq!((sensor.detector(), ray.length()), (Some(area), 5.0));
    assert!(game.step_until(60, || body.is_asleep()));
    body.wake();
    assert!(!body.is_asleep());
    PhysicsSystem::set_bounce_rule(BounceRule::Min);
    assert_eq!(PhysicsSystem::bounce_rule(), BounceRule::Min);

    let (rod, hinge, slider, wheel) = (use_distance_joint(), use_hinge_joint(), use_slider_joint(), use_wheel_joint());
    let bodies = [(); 4].map(|()| use_rigid_body());
    game.mount(scene! {
        {bodies.map(|body| scene! { <rigid-body ref={body} position={[0, 9]}><group /></rigid-body> })}
        <distance-joint ref={rod} bodyA={bodies[0]} breakForce={500} />
        <hinge-joint ref={hinge} bodyA={bodies[1]} breakForce={500} />
        <slider-joint ref={slider} bodyA={bodies[2]} axis={[1, 0]} breakForce={500} />
        <wheel-joint ref={wheel} bodyA={bodies[3]} axis={[1, 0]} breakForce={500} />
    });
    let broken = || [rod.is_broken(), hinge.is_broken(), slider.is_broken(), wheel.is_broken()];
    assert_eq!(broken(), [false; 4]);
    game.step(30);
    assert_eq!(broken(), [true; 4]);
}

#[test]
fn areas_take_a_new_shape_and_tell_of_the_pointer() {
    let mut game = game();
    let (button, card, slot, pad) = (use_clickable(), use_draggable(), use_drop_area(), use_touch_button());
    game.mount(scene! {
        <clickable ref={button} size={1} />
        <draggable ref={card} position={[100, 0]} size={1} dropKey="card" dropData={1} />
        <droparea ref={slot} position={[100, 0]} size={1} dropKey="card" />
        <touch-button ref={pad} position={[250, 100]} action={Key::A} />
    });
    let wide = || shapes::rectangle(40, 40);
    button.set_shape(wide());
    card.set_shape(wide());
    slot.set_shape(wide());
    card.set_drop_data("ace");
    for point in [[20, 30], [110, 5]] {
        game.move_pointer(point);
        game.step(1);
    }
    assert_eq!((button.pointer_position(), button.last_pointer_position()), (None, vec2(20.0, 30.0)));
    assert_eq!((card.is_hovered(), card.is_pressed(), card.pointer_position()), (true, false, Some(vec2(10.0, 5.0))));

    game.press(MouseButton::Left);
    game.step(1);
    game.move_pointer([130, 30]);
    game.touch(0, [250, 100]);
    game.step(1);
    assert!(card.is_pressed() && slot.is_drag_hovered() && pad.is_pressed());
    assert_eq!((card.drop_data(), card.drop_data::<i32>()), (Some("ace"), None));
}

#[test]
fn a_viewport_follows_shakes_and_lets_go() {
    let mut game = game();
    let (viewport, hero) = (use_viewport(), use_transform());
    game.mount(
        scene! { <transform ref={hero} /><view><viewport ref={viewport} size={40} center={0} smoothing={1} /></view> },
    );
    game.step(1);
    viewport.follow(hero);
    hero.set_position([500, 0]);
    viewport.snap();
    game.step(1);
    let on_screen = || viewport.world_to_screen([500, 0]);
    assert_eq!(on_screen(), vec2(20.0, 20.0));

    viewport.shake(0.5, 8);
    assert!(game.step_until(20, || on_screen() != vec2(20.0, 20.0)));
    game.step(60);
    assert_eq!(on_screen(), vec2(20.0, 20.0));

    viewport.stop_following();
    viewport.snap();
    game.step(1);
    assert_eq!(on_screen(), vec2(520.0, 20.0));
}

#[test]
fn a_timer_and_a_player_tell_how_they_stand() {
    let mut game = game();
    let (timer, player) = (use_timer(), Players::join(Device::Gamepad(0)));
    game.mount(scene! { <timer ref={timer} duration={0.1} autoPlay /> });
    game.press(Key::D);
    game.press(GamepadButton::Left);
    assert!(!timer.has_timed_out() && game.step_until(7, || timer.has_timed_out()));
    assert_eq!([player.strength(Key::D), player.axis(GamepadButton::Left, GamepadButton::Right)], [0.0, -1.0]);
}

#[test]
fn a_pen_fills_shapes_and_draws_parts_and_a_pass_knows_its_picture() {
    let stripes = Texture::from_rgba(2, 1, &[255, 0, 0, 255, 0, 0, 255, 255]).unwrap();
    let draw = move |pen: &mut Pen| {
        pen.sprite_part(stripes, region(1, 0, 1, 1), [0, 0]);
        pen.color(Color::GREEN).blend("add").fill_shape(&shapes::rectangle(2, 1), [0, 0]);
    };
    let seen = Log::default();
    let log = seen.clone();
    let pass = move |picture: &mut Picture| {
        log.push(format!("{} {} {}", picture.width(), picture.height(), picture.resolution()))
    };
    let game =
        scene! { <Game width={4} height={3} resolution={2}><canvas draw={draw} /><post-process pass={pass} /></Game> };
    let mut game = create_game(game).unwrap().headless();
    let pixels = game.frame().as_chunks::<4>().0;
    assert_eq!([0, 2, 4].map(|x| pixels[x]), [[0, 255, 255, 255], [0, 255, 0, 255], [0, 0, 0, 255]]);
    assert_eq!(seen.take(), "8 6 2");
}

#[test]
fn a_game_outlines_its_areas_until_their_scene_is_ended() {
    let level = || scene! { <clickable position={2} size={9} /> };
    let game = scene! { <Game width={16} height={16} showClickables><Scene name="level" component={level} /></Game> };
    let mut game = create_game(game).unwrap().headless();
    let is_blank = |game: &mut Headless| game.frame().chunks(4).all(|pixel| pixel == [0, 0, 0, 255]);
    assert!(!is_blank(&mut game));
    use_game().end_scene();
    game.step(1);
    assert!(is_blank(&mut game) && use_game().scene().is_none());
}

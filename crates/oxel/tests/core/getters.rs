//! Every kind of getter is followed, though none is asked in every frame.

use std::fmt::Debug;

use super::*;

#[test]
fn a_computed_of_a_camera_sees_a_move_at_once() {
    let mut game = Headless::new(64, 64);
    let camera = use_camera();
    game.mount(scene! { <camera ref={camera} /> });
    let parent = game.mount(scene! { <group><group /></group> }).unwrap();
    let child = parent.children()[0];
    let other = use_camera();
    game.mount(scene! { <camera ref={other} current={false} /> });
    let player = game.mount(scene! { <transform /> }).unwrap();
    camera.follow(player);
    game.step(2);
    let origin = use_computed(move || camera.world_to_screen((0, 0)));
    let z = use_computed(move || child.global_z_index());
    let is_current = use_computed(move || camera.is_current());
    player.set_position((10, 0));
    parent.set_z_index(4);
    other.make_current();
    assert_eq!(
        (origin.get(), z.get(), is_current.get()),
        (camera.world_to_screen((0, 0)), child.global_z_index(), camera.is_current())
    );
}

#[test]
fn an_effect_on_is_current_sees_a_change_back() {
    let mut game = Headless::new(64, 64);
    let (first, second) = (use_camera(), use_camera());
    game.mount(scene! { <camera ref={first} /><camera ref={second} current={false} /> });
    let (is_on, seen) = (use_signal(true), use_signal(false));
    use_effect(move || seen.set(is_on.get() && first.is_current()));
    game.step(3);
    is_on.set(false);
    game.step(3);
    second.set_current(true);
    game.step(3);
    is_on.set(true);
    game.step(3);
    second.set_current(false);
    game.step(3);
    assert_eq!((seen.get(), first.is_current()), (true, true));
}

/// Describes a difference, if there is one.
type Check = Box<dyn Fn() -> Option<String>>;

/// Computeds beside the getters that they follow, to compare after each frame.
#[derive(Default)]
struct Mirrors {
    checks: Vec<(&'static str, Check)>,
    faults: Vec<String>,
}

impl Mirrors {
    fn add<T: PartialEq + Clone + Debug + 'static>(
        &mut self,
        name: &'static str,
        get: impl Fn() -> T + Copy + 'static,
    ) {
        let mirror = use_computed(get);
        let check = move || {
            let (seen, real) = (mirror.get(), get());
            (seen != real).then(|| format!("{seen:?} but is {real:?}"))
        };
        self.checks.push((name, Box::new(check)));
    }

    fn step(&mut self, game: &mut Headless, stage: &str, frames: u32) {
        let mut wrong = std::collections::BTreeMap::new();
        for _ in 0..frames {
            game.step(1);
            for (name, check) in &self.checks {
                if let Some(text) = check() {
                    wrong.entry(*name).or_insert((0, text)).0 += 1;
                }
            }
        }
        let describe = |(name, (count, text))| format!("{stage}: {name} in {count} of {frames} frames: {text}");
        self.faults.extend(wrong.into_iter().map(describe));
    }
}

macro_rules! mirrors {
    ($($getter:expr),* $(,)?) => {{
        let mut mirrors = Mirrors::default();
        $(mirrors.add(stringify!($getter), move || $getter);)*
        mirrors
    }};
}

#[test]
fn the_pointers_place_in_a_clickable_is_followed() {
    let mut game = Headless::new(64, 64);
    let area = use_clickable();
    game.mount(scene! { <clickable ref={area} size={40} /> });
    let mut all = mirrors!(area.pointer_position(), area.is_hovered(), area.is_pressed(), Input::pointer());
    for x in [5, 10, 15, 50] {
        game.move_pointer((x, 5));
        all.step(&mut game, "move", 3);
    }
    assert!(all.faults.is_empty(), "{:#?}", all.faults);
}

#[test]
fn a_bodys_getters_are_followed() {
    let mut faults = Vec::new();
    for is_character in [false, true] {
        let mut game = Headless::new(64, 64);
        let (body, feet, floor, zone, ray) =
            (use_rigid_body(), use_collider(), use_collider(), use_detector(), use_ray_cast());
        game.mount(scene! {
            <collider ref={floor} position={[0, 20]} shape={shapes::cuboid(100, 4)} />
            <rigid-body ref={body} isCharacter={is_character}>
                <collider ref={feet} shape={shapes::cuboid(4, 4)} />
            </rigid-body>
            <detector ref={zone} position={[0, 10]}><collider shape={shapes::cuboid(10, 4)} /></detector>
            <ray-cast ref={ray} position={[-30, 12]} direction={[60, 0]} />
            <rigid-body position={[0, 20]} mass={0}><collider shape={shapes::cuboid(50, 4)} /></rigid-body>
        });
        let mut all = mirrors!(
            body.velocity(),
            body.position(),
            body.is_grounded(),
            body.ground(),
            body.is_asleep(),
            body.mass(),
            body.ground_normal(),
            feet.is_colliding(),
            feet.overlaps(),
            feet.contacts(),
            feet.global_position(),
            zone.bodies(),
            zone.is_detecting(),
            ray.hit(),
            ray.get_target(),
        );
        all.step(&mut game, "fall", 200);
        let ground = body.ground();
        floor.destroy();
        all.step(&mut game, "one floor gone", 100);
        use_game().pause();
        all.step(&mut game, "pause", 2);
        ground.inspect(|ground| ground.destroy());
        all.step(&mut game, "ground gone in pause", 3);
        use_game().resume();
        all.step(&mut game, "resume", 30);
        faults.extend(all.faults.iter().map(|fault| format!("character {is_character}, {fault}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_velocity_of_a_platform_that_is_moved_by_hand_is_followed() {
    let mut game = Headless::new(64, 64);
    let platform = use_rigid_body();
    game.mount(
        scene! { <rigid-body ref={platform} isKinematic><collider shape={shapes::cuboid(9, 2)} /></rigid-body> },
    );
    let mut left = 0;
    use_update(move |_| {
        left += 1;
        if (3..8).contains(&left) {
            platform.translate((1, 0));
        }
    });
    let mut all = mirrors!(platform.velocity(), platform.position(), platform.is_asleep());
    all.step(&mut game, "move and stop", 60);
    assert!(all.faults.is_empty(), "{:#?}", all.faults);
}

#[test]
fn a_character_against_a_wall_is_followed() {
    let mut game = Headless::new(64, 64);
    let (hero, wall) = (use_rigid_body(), use_rigid_body());
    game.mount(scene! {
        <rigid-body position={[0, 8.1]} mass={0}><collider shape={shapes::cuboid(100, 4)} /></rigid-body>
        <rigid-body ref={wall} position={[12, -10]} mass={0}><collider shape={shapes::cuboid(2, 20)} /></rigid-body>
        <rigid-body ref={hero} isCharacter><collider shape={shapes::cuboid(4, 4)} /></rigid-body>
    });
    let speed = use_signal(60);
    use_update(move |_| {
        if speed.get() != 0 {
            hero.set_velocity((speed.get(), hero.velocity().y));
        }
    });
    let mut all = mirrors!(hero.velocity(), hero.is_on_wall(), hero.wall(), hero.is_grounded(), hero.is_asleep());
    all.step(&mut game, "push", 60);
    speed.set(0);
    all.step(&mut game, "rest", 100);
    wall.teleport((50, -10));
    all.step(&mut game, "wall moved", 20);
    assert!(all.faults.is_empty(), "{:#?}", all.faults);
}

#[test]
fn timers_cameras_and_the_game_are_followed() {
    let mut game = Headless::new(64, 64);
    let (timer, camera, control) = (use_timer(), use_camera(), use_game());
    let a = game.mount(scene! { <group><timer ref={timer} duration={0.2} autoPlay looping /></group> }).unwrap();
    let b = game.mount(scene! { <group position={[30, 0]} zIndex={2} /> }).unwrap();
    game.mount(scene! { <camera ref={camera} smoothing={5} /> });
    let mut all = mirrors!(
        timer.time(),
        timer.progress(),
        timer.parent(),
        timer.global_z_index(),
        timer.global_delta_increase(),
        a.children(),
        b.children(),
        camera.world_to_screen((0, 0)),
        control.frame_count(),
        control.is_paused(),
        control.time_scale(),
        Input::just_pressed(Key::X),
        Input::pointer(),
        control.has_focus(),
    );
    game.move_pointer((3, 3));
    camera.follow(b);
    camera.shake(0.3, 4);
    all.step(&mut game, "start", 5);
    control.pause();
    game.tap(Key::X);
    all.step(&mut game, "pause", 5);
    control.resume();
    control.set_time_scale(0);
    all.step(&mut game, "scale 0", 5);
    control.set_time_scale(3);
    b.set_delta_increase(2);
    timer.set_parent(b);
    game.set_focus(false);
    all.step(&mut game, "moved", 30);
    assert!(all.faults.is_empty(), "{:#?}", all.faults);
}

#[test]
fn a_picture_shows_a_marker_that_follows_the_camera_after_a_move() {
    let mut game = Headless::new(64, 64);
    let (camera, marker) = (use_camera(), use_transform());
    let player = game.mount(scene! { <transform /> }).unwrap();
    game.mount(
        scene! { <camera ref={camera} /><transform ref={marker} position={move || camera.world_to_screen((0, 0))} /> },
    );
    camera.follow(player);
    game.step(2);
    player.set_position((10, 0));
    game.frame();
    assert_eq!(marker.position(), camera.world_to_screen((0, 0)));
}

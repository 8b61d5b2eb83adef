//! NaN, infinity, zero and huge values in every numeric prop and setter.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const FINITE: [f32; 14] = [0.0, 1e-42, 1e-20, 1e-6, -1.0, 1.0, 80.0, 1e4, 1e6, -1e6, 1e9, -1e9, 1e18, f32::MAX];

/// One node of each tag, touching each other under the pointer.
#[derive(Clone, Copy)]
struct Kit {
    top: Transform,
    body: RigidBody,
    walker: RigidBody,
    lift: RigidBody,
    collider: Collider,
    ray: RayCast,
    rod: DistanceJoint,
    hinge: HingeJoint,
    sprite: Sprite,
    text: Text,
    shape: Geometry,
    tiles: Tilemap,
    camera: Camera,
    timer: Timer,
    handle: Draggable,
    #[cfg(feature = "audio")]
    player: AudioPlayer,
}

#[cfg(feature = "audio")]
const TONE: Sound = sound!("tests/tags/assets/tone.wav");

fn tiles(size: f32) -> Tileset {
    tileset(HERO, (size, size), [('#', tile((0, 0)))])
}

impl Kit {
    fn mount(game: &mut Headless) -> Self {
        let kit = Self {
            top: use_node(),
            body: use_node(),
            walker: use_node(),
            lift: use_node(),
            collider: use_node(),
            ray: use_node(),
            rod: use_node(),
            hinge: use_node(),
            sprite: use_node(),
            text: use_node(),
            shape: use_node(),
            tiles: use_node(),
            camera: use_node(),
            timer: use_node(),
            handle: use_node(),
            #[cfg(feature = "audio")]
            player: use_node(),
        };
        game.mount(scene! {
            <transform ref={kit.top}>
                <rigid-body ref={kit.lift} isKinematic position={[-20, 8]}><collider shape={shapes::rectangle(60, 8)} /></rigid-body>
                <rigid-body ref={kit.body} canRotate><collider ref={kit.collider} swept shape={shapes::rectangle(8, 8)} /></rigid-body>
                <rigid-body ref={kit.walker} isCharacter position={[7, -2]} velocity={[-30, 0]}><collider shape={shapes::capsule(10, 3)} /></rigid-body>
                <distance-joint ref={kit.rod} bodyA={kit.body} position={[0, -9]} />
                <hinge-joint ref={kit.hinge} bodyA={kit.body} />
                <ray-cast ref={kit.ray} direction={[9, 9]} />
                <sprite ref={kit.sprite} texture={HERO} />
                <text ref={kit.text} text="Ab c" outlineColor="#000" />
                <geometry ref={kit.shape} shape={shapes::capsule(9, 3)} strokeColor="#f00" />
                <rectangle size={5} strokeColor="#0f0" />
                <tilemap ref={kit.tiles} tiles={tiles(2.0)} map={["##", "##"]} />
                <canvas draw={|pen| pen.circle((0, 0), 5)} />
                <timer ref={kit.timer} duration={1} looping autoPlay />
                <draggable ref={kit.handle} size={9} />
            </transform>
            <camera ref={kit.camera} />
        });
        #[cfg(feature = "audio")]
        kit.top.spawn(scene! { <audio-player ref={kit.player} sound={TONE} looping autoPlay /> });
        use_game().set_debug_view(true);
        game.move_pointer((34, 26));
        game.press(MouseButton::Left);
        game.step(1);
        kit
    }

    fn play(self, game: &mut Headless) {
        game.move_pointer((36, 27));
        #[cfg(feature = "audio")]
        assert!(game.step_and_listen(3).as_flattened().iter().all(|sample| sample.is_finite()), "a sample");
        #[cfg(not(feature = "audio"))]
        game.step(3);
        game.frame();
        for node in self.top.children() {
            assert!(node.position().is_finite() && node.rotation().is_finite(), "{node} is nowhere");
            if let Some(body) = node.cast::<RigidBody>() {
                assert!(body.velocity().is_finite() && body.angular_velocity().is_finite(), "{body} has no speed");
            }
        }
    }
}

/// A use of a number. It says whether the engine took that without complaint.
type Use = (&'static str, fn(&Headless, Kit, f32) -> bool);

fn number(value: f32) -> f32 {
    value
}
fn both(value: f32) -> Vec2 {
    Vec2::splat(value)
}
fn only_x(value: f32) -> Vec2 {
    vec2(value, 1.0)
}
fn red(value: f32) -> Color {
    Color::rgb(value, 0.0, 0.0)
}
fn area(value: f32) -> Rect {
    region(0, 0, value, value)
}
fn place(value: f32) -> Rect {
    region(value, value, 4, 4)
}
fn range(value: f32) -> [f32; 2] {
    [-value, value]
}
fn disc(value: f32) -> Shape {
    shapes::circle(value)
}
fn pill(value: f32) -> Shape {
    shapes::capsule(value, value / 4.0)
}
fn slab(value: f32) -> Shape {
    shapes::rectangle(value, 2)
}
fn stroke(value: f32) -> Shape {
    shapes::line((0, 0), (value, 1))
}
fn dart(value: f32) -> Shape {
    shapes::polygon([[0.0, 0.0], [value, 0.0], [1.0, 1.0], [0.0, value]])
}
fn hexagon(value: f32) -> Shape {
    shapes::regular_polygon(6, value)
}
fn zigzag(value: f32) -> Shape {
    shapes::polyline([[0.0, 0.0], [value, 3.0], [0.0, value]])
}

/// `[tag and its other props] { prop(what makes its value), .. }`
macro_rules! props {
    ($kit:ident: $($tag:tt { $($prop:ident($make:ident)),* })*) => {
        [$($((concat!(stringify!($tag), " ", stringify!($prop), " ", stringify!($make)), |_, $kit, value| {
            $kit.top.try_spawn(props!(@tag $tag $prop $make(value))).is_ok()
        }),)*)*]
    };
    (@tag [$name:ident $($rest:tt)*] $prop:ident $value:expr) => {
        scene! { <$name $($rest)* $prop={$value}><collider shape={shapes::cuboid(4, 4)} /><rectangle size={4} /></$name> }
    };
}

/// `handle { setter(what makes each argument), .. }`
macro_rules! setters {
    ($($node:ident { $($setter:ident($($make:ident),*)),* })*) => {
        [$($((concat!(stringify!($node), ".", stringify!($setter($($make),*))), |game, kit, value| {
            let known = game.warnings().len();
            kit.$node.$setter($($make(value)),*);
            game.warnings().len() == known
        }),)*)*]
    };
}

const PROPS: &[Use] = &props! { kit:
    [transform] { position(both), rotation(number), scale(both), scale(only_x), delta_increase(number) }
    [rigid_body can_rotate] {
        position(both), rotation(number), scale(both), velocity(both), angular_velocity(number), mass(number),
        density(number), gravity_scale(number), friction(number), bounce(number), linear_damping(number),
        angular_damping(number)
    }
    [rigid_body is_character] { velocity(both), slope_limit(number), step_height(number), snap_distance(number), corner_slip(number) }
    [collider is_static] { shape(disc), shape(pill), shape(slab), shape(stroke), shape(dart), shape(hexagon), shape(zigzag) }
    [collider is_static shape={disc(4.0)}] { offset(both), friction(number), restitution(number), density(number) }
    [ray_cast] { direction(both) }
    [distance_joint body_a={kit.body}] { length(number), frequency(number), damping_ratio(number), anchor_a(both), anchor_b(both) }
    [hinge_joint body_a={kit.body}] { limits(range), motor_speed(number), motor_torque(number) }
    [sprite texture={HERO}] {
        margin(both), source_size(both), display_size(both), source(area), source(place), brightness(number),
        grayscale(number), contrast(number), saturate(number), hue_rotate(number), invert(number), opacity(number),
        modulate(red)
    }
    [text text="A b" outline_color="#000"] { font_size(number), line_height(number), outline_width(number), max_width(number), fill_color(red) }
    [geometry stroke_color="#f00"] { shape(disc), shape(pill), shape(stroke), shape(dart), shape(zigzag), size(both) }
    [rectangle size={5}] { stroke_width(number), fill_color(red), stroke_color(red) }
    [tilemap map={["##"]}] { tiles(tiles) }
    [tilemap map={["##"]} tiles={tiles(2.0)}] { display_size(both), opacity(number) }
    [camera] { zoom(both), offset(both), smoothing(number), limit(area), limit(place) }
    [timer auto_play looping] { duration(number) }
    [clickable] { size(both), shape(disc) }
    [draggable size={9}] { snap(both), bounds(area) }
    [animation_player current_anim="a"] { animations(animations) }
};

fn animations(fps: f32) -> [(&'static str, Animation); 1] {
    [("a", Animation::new(fps, [Keyframe::new(|_| {}), Keyframe::new(|_| {})]).looping())]
}

const SETTERS: &[Use] = &setters! {
    top {
        set_position(both), translate(only_x), teleport(both), set_rotation(number), rotate(number), set_scale(both),
        set_scale(only_x), set_global_position(both), set_global_rotation(number), look_at(both),
        set_delta_increase(number)
    }
    body {
        set_position(both), set_scale(both), set_velocity(both), set_angular_velocity(number), apply_impulse(both),
        apply_force(both), apply_mass_impulse(both), apply_mass_impulse_at(both, only_x), apply_mass_force(both),
        apply_mass_force_at(both, only_x), apply_torque(number), set_mass(number), set_density(number),
        set_gravity_scale(number), set_friction(number), set_bounce(number), set_linear_damping(number),
        set_angular_damping(number)
    }
    walker {
        set_position(both), set_scale(both), set_velocity(both), apply_force(both), set_mass(number),
        set_gravity_scale(number), set_slope_limit(number), set_step_height(number), set_snap_distance(number),
        set_corner_slip(number)
    }
    lift { set_position(both), set_rotation(number), set_scale(both), set_velocity(both), set_angular_velocity(number) }
    collider {
        set_position(both), set_scale(only_x), set_offset(both), set_friction(number), set_restitution(number),
        set_density(number), set_shape(disc), set_shape(pill), set_shape(slab), set_shape(stroke), set_shape(dart),
        set_shape(hexagon)
    }
    ray { set_direction(both), set_scale(both) }
    rod { set_position(both), set_length(number), set_frequency(number), set_damping_ratio(number) }
    hinge { set_position(both), set_limits(range), set_motor_speed(number), set_motor_torque(number) }
    sprite {
        set_position(both), set_scale(both), set_scale(only_x), set_rotation(number), set_margin(both),
        set_source_size(both), set_display_size(both), set_source(area), set_source(place), set_brightness(number),
        set_grayscale(number), set_contrast(number), set_saturate(number), set_hue_rotate(number), set_invert(number),
        set_opacity(number), set_modulate(red)
    }
    text {
        set_position(both), set_scale(both), set_scale(only_x), set_rotation(number), set_font_size(number),
        set_line_height(number), set_outline_width(number), set_max_width(number), set_fill_color(red)
    }
    shape {
        set_position(both), set_scale(both), set_scale(only_x), set_rotation(number), set_stroke_width(number),
        set_size(both), set_shape(disc), set_shape(dart), set_shape(zigzag), set_fill_color(red)
    }
    tiles { set_position(both), set_scale(both), set_rotation(number), set_display_size(both) }
    camera { set_position(both), set_zoom(both), set_offset(both), set_smoothing(number), set_limit(area), shake(number, number) }
    timer { set_duration(number), play_from(number) }
    handle { set_scale(both), set_snap(both), set_bounds(area), set_bounds(place), set_shape(disc) }
};

#[cfg(feature = "audio")]
const OF_SOUND: &[Use] = &setters! { player { set_volume(number), set_playback_rate(number), play_from(number) } };
#[cfg(not(feature = "audio"))]
const OF_SOUND: &[Use] = &[];

fn is_quiet(game: &Headless, act: impl FnOnce()) -> bool {
    let known = game.warnings().len();
    act();
    game.warnings().len() == known
}

const OF_THE_GAME: &[Use] = &[
    ("set_gravity", |game, _, value| is_quiet(game, || PhysicsSystem::set_gravity(both(value)))),
    ("set_time_scale", |game, _, value| is_quiet(game, || use_game().set_time_scale(value))),
    ("tween", |game, kit, value| {
        is_quiet(game, || _ = tween(0.0, 9.0, value, move |turn| kit.sprite.set_rotation(turn)))
    }),
];

fn uses() -> Vec<Use> {
    [PROPS, SETTERS, OF_SOUND, OF_THE_GAME].concat()
}

/// Plays each case in a game of its own, and names the first few that fail, each cut down to what it needs to.
fn play_all(cases: impl Iterator<Item = Vec<(Use, f32)>>) {
    let fails = |case: &Vec<(Use, f32)>| {
        let play = || {
            let mut game = game();
            let kit = Kit::mount(&mut game);
            for &((name, apply), value) in case {
                assert!(!apply(&game, kit, value) || value.is_finite(), "{name} takes {value}");
                kit.play(&mut game);
            }
        };
        catch_unwind(AssertUnwindSafe(play)).is_err()
    };
    let shortest = |mut case: Vec<(Use, f32)>| {
        for index in (0..case.len()).rev() {
            let shorter = [&case[..index], &case[index + 1..]].concat();
            if fails(&shorter) {
                case = shorter;
            }
        }
        case
    };
    let name = |case: Vec<(Use, f32)>| case.iter().map(|((name, _), value)| format!("{name} = {value:e}; ")).collect();
    let failed: Vec<String> = cases.filter(fails).take(8).map(shortest).map(name).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn what_is_not_finite_is_refused_everywhere() {
    play_all(uses().into_iter().flat_map(|one| NOT_FINITE.map(|value| vec![(one, value)])));
}

#[test]
fn every_use_takes_some_number_and_survives_all() {
    for (name, apply) in uses() {
        let mut game = game();
        let kit = Kit::mount(&mut game);
        assert!([1.0, 80.0].into_iter().any(|value| apply(&game, kit, value)), "{name} takes nothing");
    }
    play_all(uses().into_iter().flat_map(|one| FINITE.map(|value| vec![(one, value)])));
}

#[test]
fn extremes_together_leave_all_finite() {
    let (mut dice, uses) = (fastrand::Rng::with_seed(seed()), uses());
    let mut case = || (0..12).map(|_| (uses[dice.usize(..uses.len())], dice.choice(FINITE).unwrap())).collect();
    play_all((0..rounds(100, 3000)).map(|_| case()));
}

#[test]
fn pens_queries_and_input_take_any_number() {
    for value in FINITE.into_iter().chain(NOT_FINITE) {
        let mut game = game();
        let kit = Kit::mount(&mut game);
        let draw = move |pen: &mut Pen| {
            for width in [1.0, value] {
                pen.width(width).line((0, 0), both(value));
                pen.arc((0, 0), value, 0, 1);
                pen.arc((0, 0), 5, -value, value);
                pen.circle(both(value), value);
                pen.fill_circle((0, 0), value);
                pen.fill_polygon([both(0.0), only_x(value), both(value)]);
                pen.rectangle(both(-value), both(value));
                pen.shape(&pill(value), (0, 0));
                pen.pixel(both(value));
            }
        };
        game.mount(scene! { <canvas draw={draw} /><view zIndex={1}><rectangle size={1} fillColor="#00f" /></view> });
        let all = QueryFilter::all();
        for (from, way) in [(both(value), Vec2::ONE), (Vec2::ZERO, both(value)), (both(-value), both(value))] {
            let hits = CollisionSystem::cast_ray_all(from, way, &all)
                .into_iter()
                .chain(CollisionSystem::cast_shape(&disc(2.0), from, 0, way, &all))
                .chain(CollisionSystem::cast_shape(&slab(value), (0, 0), value, way, &all));
            hits.for_each(|hit| assert!(hit.point.is_finite() && hit.distance.is_finite(), "{value}: {hit:?}"));
        }
        let found = CollisionSystem::query_shape(&disc(value), both(value), value, &all);
        assert!(value.is_finite() || (found.is_empty() && CollisionSystem::query_point(both(value), &all).is_empty()));
        use_game().set_debug_view(false);
        game.click(both(value));
        game.scroll(both(value));
        game.move_stick(GamepadAxis::LeftX, value);
        game.step(1);
        assert!(Input::wheel().is_finite() && Input::stick(GamepadAxis::LeftX).abs() <= 1.0, "{value}");
        assert_eq!(game.pixel(0, 0), [0, 0, 255, 255]);
        use_game().set_debug_view(true);
        kit.play(&mut game);
    }
}

#[test]
fn what_is_far_away_draws_nothing_and_what_is_scaled_by_a_million_fills_the_screen() {
    let white = Texture::from_rgba(2, 2, &[255; 16]).unwrap();
    let things: [(&str, &dyn Fn() -> Element); 5] = [
        ("sprite", &|| scene! { <sprite texture={white} centered /> }),
        ("rectangle", &|| scene! { <rectangle position={[-2, -2]} size={4} /> }),
        ("circle", &|| scene! { <geometry shape={disc(3.0)} /> }),
        ("polygon", &|| scene! { <geometry shape={hexagon(3.0)} /> }),
        ("text", &|| scene! { <text position={[-4, -8]} fontSize={16} text="█" fillColor="#fff" /> }),
    ];
    for ((name, thing), degrees) in things.into_iter().flat_map(|thing| [(thing, 0), (thing, 30)]) {
        let mut game = game();
        let empty = game.frame().to_vec();
        let node = game.mount(scene! { <transform rotation={degrees}>{thing()}</transform> }).unwrap();
        for far in [vec2(1e5, 0.0), vec2(0.0, -1e7), vec2(-1e9, 1e9)] {
            node.teleport(far);
            assert!(game.frame() == empty, "the {name} shows from {far}");
        }
        node.teleport((32, 24));
        node.set_scale(1e6);
        assert!(game.frame().iter().all(|&channel| channel == 255), "the {name} at {degrees} degrees leaves gaps");
    }
}

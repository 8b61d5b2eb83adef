//! NaN, infinity, zero and huge values in every prop of the table that holds a number, and in methods.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use oxel::__private::{props_of_every_tag, tag_table};
use oxel::OverLife;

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
    /// A group, a viewport, particles, a light, lighting, a span, and an on-screen stick and button.
    looks: [Node; 8],
    /// One of each container and widget.
    menu: [Node; 10],
    #[cfg(feature = "audio")]
    player: AudioPlayer,
}

#[cfg(feature = "audio")]
const TONE: Sound = sound!("tests/tags/assets/tone.wav");

fn tiles(size: f32) -> Tileset {
    tileset(HERO, (size, size), [('#', tile((0, 0)))])
}

fn small_theme(size: f32) -> WidgetTheme {
    let mut theme = WidgetTheme::DARK;
    theme.text = Some(TextStyle::new(3.0, Color::WHITE));
    theme.padding = Some(both(size));
    theme.corner_radius = size;
    theme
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
            looks: std::array::from_fn(|_| use_node()),
            menu: std::array::from_fn(|_| use_node()),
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
                <text ref={kit.text} text="Ab c" outlineColor="#000"><span ref={kit.looks[5]}>"fi"</span></text>
                <group ref={kit.looks[0]} rotation={10} opacity={0.5}><rectangle size={9} cornerRadius={2} /></group>
                <viewport ref={kit.looks[1]} size={9} />
                <particles ref={kit.looks[2]} burst={3} />
                <light ref={kit.looks[3]} position={[3, -9]} radius={20} shadows />
                <collider isStatic position={[0, -20]} shape={shapes::circle(3)} />
                <lighting ref={kit.looks[4]} />
                <geometry ref={kit.shape} shape={shapes::capsule(9, 3)} strokeColor="#f00" />
                <rectangle size={5} strokeColor="#0f0" />
                <tilemap ref={kit.tiles} tiles={tiles(2.0)} map={["##", "##"]} />
                <canvas draw={|pen| pen.circle((0, 0), 5)} />
                <timer ref={kit.timer} duration={1} looping autoPlay />
                <touch-stick ref={kit.looks[6]} position={[-20, 0]} radius={5} />
                <touch-button ref={kit.looks[7]} position={[0, 15]} radius={5} action={Key::A} />
                <modal ref={kit.menu[0]} visible={false} />
                <scroll ref={kit.menu[1]} height={9} position={[-30, -20]} widgetTheme={small_theme(3.0)}>
                    <grid ref={kit.menu[2]} columns={2}>
                        <slider ref={kit.menu[3]} autoFocus /><checkbox ref={kit.menu[4]} /><progress-bar ref={kit.menu[5]} />
                        <select ref={kit.menu[6]} options={["a"]} /><text-input ref={kit.menu[7]} value="a" />
                        <key-binding ref={kit.menu[8]} action={Key::A} /><button ref={kit.menu[9]}><text text="a b" /></button>
                    </grid>
                </scroll>
                <draggable ref={kit.handle} size={9} />
            </transform>
            <camera ref={kit.camera} />
        });
        #[cfg(feature = "audio")]
        kit.top.spawn(scene! { <audio-player ref={kit.player} sound={TONE} looping autoPlay /> });
        use_game().set_debug_view(true);
        game.move_pointer((34, 26));
        game.press(MouseButton::Left);
        game.touch(0, (14, 25));
        game.touch(1, (32, 39));
        game.step(1);
        kit
    }

    fn nodes(self) -> Vec<Node> {
        let Self {
            top,
            body,
            walker,
            lift,
            collider,
            ray,
            rod,
            hinge,
            sprite,
            text,
            shape,
            tiles,
            camera,
            timer,
            handle,
            ..
        } = self;
        let nodes = [
            *top, *body, *walker, *lift, *collider, *ray, *rod, *hinge, *sprite, *text, *shape, *tiles, *camera,
            *timer, *handle,
        ];
        #[cfg(feature = "audio")]
        let nodes = [&nodes[..], &[*self.player]].concat();
        [&nodes[..], &self.looks, &self.menu].concat()
    }

    fn play(self, game: &mut Headless) {
        game.move_pointer((36, 27));
        [Key::ArrowRight, Key::ArrowDown].into_iter().for_each(|key| game.tap(key));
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
type Use = (String, Rc<dyn Fn(&Headless, Kit, f32) -> bool>);
type Method = (&'static str, fn(&Headless, Kit, f32) -> bool);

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

/// `handle { method(what makes each argument), .. }`
macro_rules! methods {
    ($($node:ident { $($method:ident($($make:ident),*)),* })*) => {
        [$($((concat!(stringify!($node), ".", stringify!($method($($make),*))), |game, kit, value| {
            let known = game.warnings().len();
            kit.$node.$method($($make(value)),*);
            game.warnings().len() == known
        }),)*)*]
    };
}

fn converted<T, M>(value: impl oxel::IntoValue<T, M>) -> T {
    value.into_value().unwrap()
}

fn animations(fps: f32) -> Vec<(String, Animation)> {
    vec![("a".to_owned(), Animation::new(fps, [Keyframe::new(|_| {}), Keyframe::new(|_| {})]).looping())]
}

/// The methods that take numbers and are no prop's setter.
const METHODS: &[Method] = &methods! {
    top {
        translate(only_x), teleport(both), rotate(number), set_global_position(both), set_global_rotation(number),
        look_at(both), set_position(both), set_rotation(number), set_delta_increase(number)
    }
    body {
        set_velocity(both), set_angular_velocity(number), apply_impulse(both), apply_force(both),
        apply_mass_impulse(both), apply_mass_impulse_at(both, only_x), apply_mass_force(both),
        apply_mass_force_at(both, only_x), apply_torque(number)
    }
    walker { apply_force(both) }
    camera { shake(number, number) }
    timer { play_from(number) }
};

#[cfg(feature = "audio")]
const OF_SOUND: &[Method] = &methods! { player { play_from(number) } };
#[cfg(not(feature = "audio"))]
const OF_SOUND: &[Method] = &[];

fn is_quiet(game: &Headless, act: impl FnOnce()) -> bool {
    let known = game.warnings().len();
    act();
    game.warnings().len() == known
}

const OF_THE_GAME: &[Method] = &[
    ("set_gravity", |game, _, value| is_quiet(game, || PhysicsSystem::set_gravity(both(value)))),
    ("set_time_scale", |game, _, value| is_quiet(game, || use_game().set_time_scale(value))),
    ("freeze", |game, _, value| is_quiet(game, || use_game().freeze(value))),
    ("rumble", |game, _, value| is_quiet(game, || Input::rumble(value, value))),
    ("transition", |game, _, value| is_quiet(game, || use_game().set_transition(fade(value)))),
    ("tween", |game, kit, value| {
        is_quiet(game, || _ = tween(0.0, 9.0, value, move |turn| kit.sprite.set_rotation(turn)))
    }),
];

type Make = fn(f32) -> Box<dyn Any>;

/// The ways to put a number into a value of a prop's type.
fn makers(type_name: &str) -> Vec<Make> {
    macro_rules! each {
        ($wrap:expr; $($make:expr),*) => { vec![$(|value| Box::new($wrap($make(value)))),*] };
    }
    use std::convert::identity;
    match type_name {
        "f32" => each![identity; number],
        "Option<f32>" => each![Some; number],
        "Vec2" => each![identity; both, only_x],
        "Option<Vec2>" => each![Some; both],
        "Color" => each![identity; red],
        "Option<Color>" => each![Some; red],
        "Rect" => each![identity; area, place],
        "Option<Rect>" => each![Some; area, place],
        "Option<[f32; 2]>" => each![Some; range],
        "Shape" => each![identity; disc, pill, stroke, dart, zigzag],
        "Option<Shape>" => each![Some; disc, pill, slab, stroke, dart, hexagon, zigzag],
        "Tileset" => each![identity; tiles],
        "Spread" => each![identity; |value| oxel::Spread::new(0.0, value)],
        "OverLife<Color>" => each![identity; |value| converted::<OverLife<Color>, _>([red(value), Color::WHITE])],
        "Option<OverLife<f32>>" => each![Some; |value| converted::<OverLife<f32>, _>([value, 1.0])],
        "Option<Borders>" => each![Some; converted::<oxel::Borders, _>],
        "Option<Gradient>" => each![Some;
            |value| linear_gradient([0, 0], only_x(value), ["#f00", "#00f"]),
            |value| radial_gradient([1, 1], value, ["#f00", "#00f"])
        ],
        "Option<Length>" => each![Some; oxel::Length::Pixels, oxel::Length::Percent],
        "Option<WidgetTheme>" => each![Some; small_theme],
        "TextStyle" => each![identity; |size| TextStyle::new(size, Color::WHITE)],
        "Vec<(String, Animation)>" => each![identity; animations],
        "bool"
        | "i32"
        | "String"
        | "Option<String>"
        | "Words"
        | "Choices"
        | "Option<i32>"
        | "Option<Anchor>"
        | "Option<Align>"
        | "Option<Justify>"
        | "Rows"
        | "Groups"
        | "Layers"
        | "Option<Layers>"
        | "GameMode"
        | "Action"
        | "Font"
        | "Option<Font>"
        | "Fonts"
        | "Option<FontWeight>"
        | "Option<bool>"
        | "Option<Sheet>"
        | "BlendMode"
        | "ParticleShape"
        | "fn(&mut Picture)"
        | "FontWeight"
        | "TextAlign"
        | "Option<Axis>"
        | "Option<Texture>"
        | "Option<Sound>"
        | "Option<Node>"
        | "RigidBody"
        | "Option<RigidBody>"
        | "Option<Rc<dyn Any>>"
        | "fn(&mut Pen)" => vec![],
        _ => panic!("say here how a `{type_name}` is made from a number, or that it holds none"),
    }
}

/// Markup of a tag with all that it needs. Those that behave in several ways have several.
fn tags_of(handle: &str) -> Vec<fn(Kit) -> Element> {
    macro_rules! each {
        ($kit:pat => $([$name:ident $($props:tt)*]),*) => {
            vec![$(|$kit| scene! { <$name $($props)*><collider shape={shapes::cuboid(4, 4)} /><rectangle size={4} /></$name> }),*]
        };
    }
    match handle {
        "Node" => each![_ => [transform], [rigid_body can_rotate]],
        "RigidBody" => each![_ => [rigid_body can_rotate], [rigid_body is_character]],
        "Collider" => each![_ => [collider is_static shape={disc(4.0)}]],
        "RayCast" => each![_ => [ray_cast direction={1}]],
        "DistanceJoint" => each![kit => [distance_joint body_a={kit.body}]],
        "HingeJoint" => each![kit => [hinge_joint body_a={kit.body}]],
        "Sprite" => each![_ => [sprite texture={HERO}], [sprite texture={HERO} repeat smooth nine_slice={(1, 0)}]],
        "Text" => each![_ => [text text="A b" outline_color="#000"]],
        "Geometry" => each![_ => [rectangle size={5} stroke_color="#f00"]],
        "Tilemap" => each![_ => [tilemap map={["##"]} tiles={tiles(2.0)}]],
        "Group" => each![_ => [group], [group rotation={10}]],
        "View" => each![_ => [view]],
        "Viewport" => each![kit => [viewport size={9} follow={kit.body}]],
        "Particles" => {
            each![_ => [particles burst={3}], [particles burst={3} particle="circle"], [particles burst={3} texture={HERO}]]
        }
        "Light" => each![_ => [light shadows position={-9}]],
        "Lighting" => each![_ => [lighting]],
        // It can stand only in a text, as the kit's own does.
        "Span" => vec![],
        "Camera" => each![_ => [camera]],
        "Timer" => each![_ => [timer duration={1} auto_play looping]],
        "Clickable" => each![_ => [clickable size={9}]],
        "Draggable" => each![_ => [draggable size={9}]],
        "TouchStick" => each![_ => [touch_stick]],
        "TouchButton" => each![_ => [touch_button action={Key::A}]],
        "DropArea" => each![_ => [droparea size={9} drop_key="a"]],
        "AnimationPlayer" => each![_ => [animation_player current_anim="a"]],
        "Container" => each![_ => [row], [grid columns={2}]],
        "Scroll" => each![_ => [scroll height={3}]],
        "Modal" => each![_ => [modal]],
        "Button" => each![_ => [button text="A"]],
        "Slider" => each![_ => [slider]],
        "Checkbox" => each![_ => [checkbox]],
        "Select" => each![_ => [select options={["A", "B"]}]],
        "ProgressBar" => each![_ => [progress_bar]],
        "TextInput" => each![_ => [text_input value="A"]],
        "KeyBinding" => each![_ => [key_binding action={Action::new().key(Key::A)}]],
        #[cfg(feature = "audio")]
        "AudioPlayer" => each![_ => [audio_player sound={TONE} auto_play]],
        _ => panic!("say here how the tag of a `{handle}` is written"),
    }
}

/// Each prop of the table in markup, its setter on each node of the kit that has it, and the methods.
fn uses() -> Vec<Use> {
    let methods = [METHODS, OF_SOUND, OF_THE_GAME].concat().into_iter();
    let mut uses: Vec<Use> = methods.map(|(name, call)| (name.to_owned(), Rc::new(call) as _)).collect();
    let mut game = game();
    let nodes = Kit::mount(&mut game).nodes();
    for tag in tag_table().into_iter().chain([props_of_every_tag()]) {
        for prop in tag.props.into_iter().map(Rc::new) {
            for (way, make) in makers(prop.type_name).into_iter().enumerate() {
                let name = format!("{} of {}, way {way},", prop.names[0], tag.handle);
                for (index, markup) in tags_of(tag.handle).into_iter().enumerate() {
                    let prop = prop.clone();
                    let give = move |_: &Headless, kit: Kit, value| {
                        kit.top.try_spawn(prop.give(markup(kit), make(value))).is_ok()
                    };
                    uses.push((format!("{name} in markup {index}"), Rc::new(give)));
                }
                for (index, node) in nodes.iter().enumerate().filter(|(_, node)| prop.fits(**node)) {
                    let prop = prop.clone();
                    let set = move |game: &Headless, kit: Kit, value| {
                        is_quiet(game, || prop.set(kit.nodes()[index], make(value)))
                    };
                    uses.push((format!("{name} on {node}"), Rc::new(set)));
                }
            }
        }
    }
    uses
}

/// Plays each case in a game of its own, and names the first few that fail, each cut down to what it needs to.
fn play_all(cases: impl Iterator<Item = Vec<(Use, f32)>>) {
    let fails = |case: &Vec<(Use, f32)>| {
        let play = || {
            let mut game = game();
            let kit = Kit::mount(&mut game);
            for &((ref name, ref apply), value) in case {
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
    play_all(uses().into_iter().flat_map(|one| NOT_FINITE.map(|value| vec![(one.clone(), value)])));
}

#[test]
fn every_use_takes_some_number_and_survives_all() {
    for (name, apply) in uses() {
        let mut game = game();
        let kit = Kit::mount(&mut game);
        assert!([1.0, 80.0].into_iter().any(|value| apply(&game, kit, value)), "{name} takes nothing");
    }
    play_all(uses().into_iter().flat_map(|one| FINITE.map(|value| vec![(one.clone(), value)])));
}

#[test]
fn extremes_together_leave_all_finite() {
    let (mut dice, uses) = (fastrand::Rng::with_seed(seed()), uses());
    let mut case = || (0..12).map(|_| (uses[dice.usize(..uses.len())].clone(), dice.choice(FINITE).unwrap())).collect();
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

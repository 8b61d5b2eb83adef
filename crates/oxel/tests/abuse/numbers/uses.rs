//! Every way in which a game can hand the engine a number.

use std::any::Any;
use std::rc::Rc;

use oxel::__private::{props_of_every_tag, tag_table};
use oxel::{OverLife, Scroll};

use super::kit::*;
use crate::*;

/// A use of a number. It says whether the engine took that without complaint.
pub type Use = (String, Rc<dyn Fn(&Headless, Kit, f32) -> bool>);
type Method = (&'static str, fn(&Headless, Kit, f32) -> bool);

fn number(value: f32) -> f32 {
    value
}
pub fn both(value: f32) -> Vec2 {
    Vec2::splat(value)
}
pub fn only_x(value: f32) -> Vec2 {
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
pub fn disc(value: f32) -> Shape {
    shapes::circle(value)
}
pub fn pill(value: f32) -> Shape {
    shapes::capsule(value, value / 4.0)
}
pub fn slab(value: f32) -> Shape {
    shapes::rectangle(value, 2)
}
fn stroke(value: f32) -> Shape {
    shapes::line((0, 0), (value, 1))
}
fn dart(value: f32) -> Shape {
    shapes::polygon([[0.0, 0.0], [value, 0.0], [1.0, 1.0], [0.0, value]])
}
pub fn hexagon(value: f32) -> Shape {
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
    ("resolution", |game, _, value| is_quiet(game, || use_game().set_resolution(value))),
    #[cfg(feature = "audio")]
    ("bus", |game, _, value| is_quiet(game, || Mixer::set_volume("effects", value))),
    #[cfg(feature = "audio")]
    ("once", |game, _, value| {
        is_quiet(game, || TONE.once().volume(value).pan(value).playback_rate(value).at(both(value)).play())
    }),
    ("scroll_to", |game, kit, value| is_quiet(game, || kit.menu[1].cast::<Scroll>().unwrap().scroll_to(value))),
    ("wait", |game, _, value| is_quiet(game, || _ = use_task(wait(value)))),
    ("transition", |game, _, value| is_quiet(game, || use_game().set_transition(fade(value)))),
    ("path", |game, kit, value| is_quiet(game, || _ = kit.nav().path(both(value), [1, 1]))),
    ("direction", |game, kit, value| {
        is_quiet(game, || assert!(kit.nav().direction(only_x(value), [9, 9]).is_finite()))
    }),
    ("set_cell", |game, kit, value| is_quiet(game, || kit.tiles.set_cell(value, 0, ' '))),
    ("tween", |game, kit, value| {
        is_quiet(game, || _ = tween(0.0, 9.0, value, move |turn| kit.sprite.set_rotation(turn)))
    }),
];

type Make = fn(f32) -> Box<dyn Any>;

/// The ways to put a number into a value of a prop's type.
pub fn makers(type_name: &str) -> Vec<Make> {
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
        "Option<Pivot>" => each![Some; |value| converted::<oxel::Pivot, _>(both(value))],
        "Vec<(String, f32)>" => each![identity; |cost| vec![("mud".to_owned(), cost)]],
        "bool"
        | "TileChoice"
        | "Option<Groups>"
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
        "RopeJoint" => each![kit => [rope_joint body_a={kit.body}]],
        "WeldJoint" => each![kit => [weld_joint body_a={kit.body}]],
        "SliderJoint" => each![kit => [slider_joint body_a={kit.body}]],
        "WheelJoint" => each![kit => [wheel_joint body_a={kit.body}]],
        "Detector" => each![_ => [detector]],
        "NavGrid" => each![_ => [nav_grid bounds={area(20.0)}]],
        "Sprite" => each![_ => [sprite texture={HERO}], [sprite texture={HERO} repeat smooth nine_slice={(1, 0)}]],
        "Text" => each![_ => [text text="A b" outline_color="#000"]],
        "Geometry" => each![_ => [rectangle size={5} stroke_color="#f00"]],
        "Tilemap" => each![_ => [tilemap map={["##"]} tiles={tiles(2.0)} solid]],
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
pub fn uses() -> Vec<Use> {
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

//! Markup for each tag, and values for each type of prop.

use std::any::Any;
use std::rc::Rc;

use crate::markup::table::PropInfo;
use crate::*;

const HERO: Texture = texture!("tests/tags/assets/hero.png");

fn body() -> RigidBody {
    use_game().spawn(scene! { <rigid-body><group /></rigid-body> }).unwrap().cast().unwrap()
}

fn tiles() -> Tileset {
    tileset(HERO, [1, 1], [('#', tile([0, 0]))])
}

/// One tag with only what it needs, by the name of its handle.
pub fn markup_of(handle: &str) -> Element {
    match handle {
        "Node" | "Transform" => scene! { <transform /> },
        "Group" => scene! { <group /> },
        "View" => scene! { <view /> },
        "Camera" => scene! { <camera /> },
        "Viewport" => scene! { <viewport size={1} /> },
        "Geometry" => scene! { <rectangle size={1} /> },
        "Sprite" => scene! { <sprite /> },
        "Tilemap" => scene! { <tilemap tiles={tiles()} map={[" "]} /> },
        "Text" => scene! { <text text="" /> },
        "Span" => scene! { <span /> },
        "Canvas" => scene! { <canvas draw={|_| {}} /> },
        "Particles" => scene! { <particles /> },
        "Light" => scene! { <light /> },
        "Lighting" => scene! { <lighting /> },
        "PostProcess" => scene! { <post-process pass={|_| {}} /> },
        "Collider" => scene! { <collider shape={shapes::circle(1)} /> },
        "Detector" => scene! { <detector /> },
        "RayCast" => scene! { <ray-cast direction={1} /> },
        "RigidBody" => scene! { <rigid-body canRotate={false}><group /></rigid-body> },
        "DistanceJoint" => scene! { <distance-joint bodyA={body()} /> },
        "RopeJoint" => scene! { <rope-joint bodyA={body()} /> },
        "HingeJoint" => scene! { <hinge-joint bodyA={body()} /> },
        "WeldJoint" => scene! { <weld-joint bodyA={body()} /> },
        "SliderJoint" => scene! { <slider-joint bodyA={body()} /> },
        "WheelJoint" => scene! { <wheel-joint bodyA={body()} /> },
        "NavGrid" => scene! { <nav-grid bounds={region(0, 0, 9, 9)} /> },
        "Clickable" => scene! { <clickable size={1} /> },
        "Draggable" => scene! { <draggable size={1} /> },
        "DropArea" => scene! { <droparea size={1} dropKey="key" /> },
        "TouchStick" => scene! { <touch-stick /> },
        "TouchButton" => scene! { <touch-button action={Key::A} /> },
        "Container" => scene! { <row /> },
        "Scroll" => scene! { <scroll /> },
        "Modal" => scene! { <modal /> },
        "Button" => scene! { <button /> },
        "Slider" => scene! { <slider /> },
        "Checkbox" => scene! { <checkbox /> },
        "Select" => scene! { <select options={["a", "b", "c"]} /> },
        "ProgressBar" => scene! { <progress-bar /> },
        "TextInput" => scene! { <text-input /> },
        "KeyBinding" => scene! { <key-binding action={Key::A} /> },
        #[cfg(feature = "audio")]
        "AudioPlayer" => scene! { <audio-player sound={None} /> },
        "AnimationPlayer" => scene! { <animation-player animations={[("a", still())]} /> },
        "Timer" => scene! { <timer duration={1} /> },
        _ => panic!("say here how the tag of a `{handle}` is written"),
    }
}

fn still() -> Animation {
    Animation::new(1, [Keyframe::new(|_| {})])
}

/// Values of a prop's type, of which at least one is not its default.
pub fn samples_of(prop: &PropInfo) -> Vec<fn() -> Box<dyn Any>> {
    let (inner, is_optional) = match prop.type_name.strip_prefix("Option<") {
        Some(rest) => (&rest[..rest.len() - 1], true),
        None => (prop.type_name, false),
    };
    macro_rules! samples {
        ($($type:ty: $($value:expr),+;)*) => {$(
            if inner.replace(' ', "") == stringify!($type).replace(' ', "") {
                return match is_optional {
                    false => vec![$(|| Box::<$type>::new(IntoValue::<$type, _>::into_value($value).unwrap())),+],
                    true => vec![$(|| Box::new(Some(IntoValue::<$type, _>::into_value($value).unwrap()))),+],
                };
            }
        )*};
    }
    samples! {
        bool: true, false;
        i32: 2;
        f32: 0.75;
        [f32; 2]: [-1.0, 1.0];
        String: "a";
        Vec2: [3, 4];
        Rect: region(0, 0, 2, 3);
        Color: "#f80";
        Shape: shapes::rectangle(3, 4);
        Layers: Layers::ENEMY;
        Groups: "a";
        GameMode: GameMode::Always;
        Node: *use_game();
        RigidBody: body();
        Action: Key::B;
        Axis: Axis::Vertical;
        Rc<dyn Any>: Rc::new(1) as Rc<dyn Any>;
        Vec<(String, f32)>: [("mud", 2)];
        Vec<(String, Animation)>: [("b", still())];
        Texture: HERO;
        Sheet: Sheet::new(HERO, 1, 1);
        Pivot: [1, 1];
        Borders: 1;
        BlendMode: "add";
        Gradient: linear_gradient([0, 0], [1, 1], ["#f00", "#00f"]);
        Tileset: tiles();
        Rows: ["#"];
        TileChoice: "#";
        Words: "a";
        Choices: ["x", "y"];
        TextStyle: TextStyle::new(9.0, Color::RED);
        Font: Font::MONO;
        Fonts: [Font::MONO];
        FontWeight: "bold";
        TextAlign: "end";
        Spread: 2..3;
        OverLife<f32>: [1, 2];
        OverLife<Color>: ["#f00", "#00f"];
        ParticleShape: "circle";
        Anchor: "top";
        Length: "50%";
        Align: "end";
        Justify: "end";
        WidgetTheme: WidgetTheme::DARK;
    }
    #[cfg(feature = "audio")]
    samples! { Sound: sound!("tests/tags/assets/tone.wav"); }
    assert!(prop.builders.is_empty(), "give a `{}` here", prop.type_name);
    Vec::new()
}

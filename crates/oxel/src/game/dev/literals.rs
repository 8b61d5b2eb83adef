//! Turns a literal into the value of a prop, by the conversions that compiled markup uses, and a value into words.

use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::sync::LazyLock;

use glam::Vec2;
use oxel_geometry::{Shape, ShapeKind};
use oxel_live::Literal;
use oxel_platform::Scaling;
use oxel_render::{BlendMode, Color, TextAlign};
use rustc_hash::FxHashMap;

use super::forms;
use crate::assets::font::Font;
use crate::base::error::Checked;
use crate::base::rect::Rect;
use crate::base::value::{Groups, IntoValue};
use crate::game::display::{Cursor, Resolution};
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::drawing::slices::Pivot;
use crate::systems::layout::values::{Align, Anchor, Justify, Length};
use crate::systems::particles::values::{OverLife, ParticleShape, Spread};
use crate::systems::physics::layers::Layers;
use crate::systems::text::style::FontWeight;
use crate::systems::text::words::{Choices, Words};
use crate::systems::tiles::solid::TileChoice;
use crate::systems::tiles::tilemap::Rows;
use oxel_geometry::Axis;

/// `None` if only the compiler can tell what a literal means for this type.
type Read<T> = Option<Checked<T>>;

/// A type that literals can give.
trait FromLiteral: Sized + 'static {
    fn read(literal: &Literal) -> Read<Self>;
    /// As markup would write it, where that is short.
    fn show(&self) -> String;
}

struct ValueType {
    read: fn(&Literal) -> Read<Box<dyn Any>>,
    show: fn(&dyn Any) -> Option<String>,
}

/// `Type: the forms of literal that it takes => what shows it;`
macro_rules! value_types {
    ($($type:ty: $($form:ident),+ => $show:expr;)*) => {
        $(impl FromLiteral for $type {
            fn read(literal: &Literal) -> Read<Self> {
                None$(.or_else(|| forms::$form(literal).map(IntoValue::<Self, _>::into_value)))+
            }

            fn show(&self) -> String {
                $show(self)
            }
        })*

        static TYPES: LazyLock<FxHashMap<TypeId, ValueType>> =
            LazyLock::new(|| [$(value_type::<$type>(), value_type::<Option<$type>>()),*].into_iter().collect());
    };
}

value_types! {
    bool: flag => debug;
    f32: number => f32::to_string;
    i32: number => debug;
    [f32; 2]: pair => debug;
    String: text => debug;
    Words: words => |words: &Words| debug(&words.get());
    Choices: texts => debug;
    Rows: texts => debug;
    Vec2: number, pair => |point: &Vec2| format!("[{}, {}]", point.x, point.y);
    Color: text, triple, quadruple, hex_color => show_color;
    Rect: quadruple, rect => |Rect { min, max }: &Rect| format!("bounds({}, {}, {}, {})", min.x, min.y, max.x, max.y);
    Shape: shape => show_shape;
    Font: text => |font: &Font| font.name().to_owned();
    FontWeight: text, whole => keyword;
    Length: number, text => show_length;
    Borders: number, pair, quadruple => debug;
    Pivot: text, pair => debug;
    Layers: text, whole => debug;
    Groups: text, texts => debug;
    Option<Axis>: text => debug;
    TileChoice: flag, text => debug;
    Spread: number, range => debug;
    OverLife<f32>: number, numbers => debug;
    OverLife<Color>: text, colors => debug;
    Resolution: number, text => debug;
    Cursor: text => debug;
    Align: text => keyword;
    Anchor: text => keyword;
    BlendMode: text => keyword;
    Justify: text => keyword;
    ParticleShape: text => keyword;
    Scaling: text => keyword;
    TextAlign: text => keyword;
}

impl<T: FromLiteral> FromLiteral for Option<T> {
    fn read(literal: &Literal) -> Read<Self> {
        if *literal == Literal::None { Some(Ok(None)) } else { T::read(literal).map(|value| value.map(Some)) }
    }

    fn show(&self) -> String {
        self.as_ref().map_or_else(|| "None".to_owned(), T::show)
    }
}

pub(super) fn read(value_type: TypeId, literal: &Literal) -> Read<Box<dyn Any>> {
    (TYPES.get(&value_type)?.read)(literal)
}

pub(super) fn takes_literals(value_type: TypeId) -> bool {
    TYPES.contains_key(&value_type)
}

/// `None` for a type that no literal gives.
pub(super) fn show(value: &dyn Any) -> Option<String> {
    (TYPES.get(&value.type_id())?.show)(value)
}

fn value_type<T: FromLiteral>() -> (TypeId, ValueType) {
    let read = |literal: &Literal| T::read(literal).map(|value| value.map(|value| Box::new(value) as Box<dyn Any>));
    (TypeId::of::<T>(), ValueType { read, show: |value| value.downcast_ref().map(T::show) })
}

fn debug(value: &impl Debug) -> String {
    format!("{value:?}")
}

/// `TopLeft` is `"top-left"`.
fn keyword(value: &impl Debug) -> String {
    let hyphenated = |letter: char| letter.is_uppercase().then_some('-').into_iter().chain(letter.to_lowercase());
    debug(&debug(value).chars().flat_map(hyphenated).skip(1).collect::<String>())
}

fn show_color(color: &Color) -> String {
    let [red, green, blue, alpha] = color.to_bytes();
    let alpha = if alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") };
    format!("\"#{red:02x}{green:02x}{blue:02x}{alpha}\"")
}

fn show_length(length: &Length) -> String {
    match length {
        Length::Pixels(pixels) => pixels.to_string(),
        Length::Percent(share) => format!("\"{share}%\""),
    }
}

fn show_shape(shape: &Shape) -> String {
    let centered = if shape.origin() == Vec2::ZERO { "" } else { ".centered()" };
    match shape.kind() {
        ShapeKind::Rectangle { size, .. } => format!("shapes::rectangle({}, {}){centered}", size.x, size.y),
        ShapeKind::Circle { radius, .. } => format!("shapes::circle({radius})"),
        other => debug(other),
    }
}

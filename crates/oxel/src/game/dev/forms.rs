//! The Rust value that each form of literal stands for. Each gives `None` for any other form.

use std::ops::Range;

use glam::Vec2;
use oxel_geometry::{Shape, shapes};
use oxel_live::Literal;
use oxel_render::Color;

use crate::base::rect::{Rect, bounds, region};

pub(super) fn flag(literal: &Literal) -> Option<bool> {
    if let Literal::Bool(flag) = *literal { Some(flag) } else { None }
}

pub(super) fn number(literal: &Literal) -> Option<f64> {
    literal.number()
}

pub(super) fn whole(literal: &Literal) -> Option<i32> {
    if let Literal::Int(number) = *literal { number.try_into().ok() } else { None }
}

pub(super) fn text(literal: &Literal) -> Option<&str> {
    if let Literal::Text(text) = literal { Some(text) } else { None }
}

/// What `Display` makes of a string or a number.
pub(super) fn words(literal: &Literal) -> Option<String> {
    text(literal).map(str::to_owned).or_else(|| Some(number(literal)?.to_string()))
}

pub(super) fn texts(literal: &Literal) -> Option<Vec<&str>> {
    members(literal)?.iter().map(text).collect()
}

pub(super) fn numbers(literal: &Literal) -> Option<Vec<f32>> {
    members(literal)?.iter().map(|member| Some(member.number()? as f32)).collect()
}

pub(super) fn colors(literal: &Literal) -> Option<Vec<Color>> {
    members(literal)?.iter().map(|member| Color::parse(text(member)?)).collect()
}

pub(super) fn pair(literal: &Literal) -> Option<(f64, f64)> {
    array(members(literal).or_else(|| arguments(literal, "vec2"))?).map(Into::into)
}

pub(super) fn triple(literal: &Literal) -> Option<(f64, f64, f64)> {
    array(members(literal)?).map(Into::into)
}

pub(super) fn quadruple(literal: &Literal) -> Option<(f64, f64, f64, f64)> {
    array(members(literal)?).map(Into::into)
}

pub(super) fn range(literal: &Literal) -> Option<Range<f64>> {
    if let Literal::Range(ends) = literal { array(&**ends).map(|[start, end]| start..end) } else { None }
}

pub(super) fn hex_color(literal: &Literal) -> Option<Color> {
    let [Literal::Int(digits)] = *arguments(literal, "Color::hex")? else { return None };
    digits.try_into().ok().map(Color::hex)
}

pub(super) fn rect(literal: &Literal) -> Option<Rect> {
    let numbers = |name| array(arguments(literal, name)?);
    let by_size = numbers("region").map(|[x, y, width, height]| region(x, y, width, height));
    by_size.or_else(|| numbers("bounds").map(|[left, top, right, bottom]| bounds(left, top, right, bottom)))
}

pub(super) fn shape(literal: &Literal) -> Option<Shape> {
    let Literal::Call(name, arguments) = literal else { return None };
    let point = |literal| pair(literal).map(|(x, y)| Vec2::new(x as f32, y as f32));
    let points = |list| members(list)?.iter().map(point).collect::<Option<Vec<_>>>();
    Some(match (&**name, &arguments[..]) {
        (".centered", [inner]) => shape(inner)?.centered(),
        ("shapes::circle" | "shapes::ball", [radius]) => shapes::circle(radius.number()?),
        ("shapes::rectangle", [a, b]) => shapes::rectangle(a.number()?, b.number()?),
        ("shapes::cuboid", [a, b]) => shapes::cuboid(a.number()?, b.number()?),
        ("shapes::capsule", [a, b]) => shapes::capsule(a.number()?, b.number()?),
        ("shapes::horizontal_capsule", [a, b]) => shapes::horizontal_capsule(a.number()?, b.number()?),
        ("shapes::capsule_half_height", [a, b]) => shapes::capsule_half_height(a.number()?, b.number()?),
        ("shapes::regular_polygon", [sides, radius]) => {
            shapes::regular_polygon(whole(sides)?.try_into().ok()?, radius.number()?)
        }
        ("shapes::line", [a, b]) => shapes::line(point(a)?, point(b)?),
        ("shapes::polygon", [list]) => shapes::polygon(points(list)?),
        ("shapes::polyline", [list]) => shapes::polyline(points(list)?),
        _ => return None,
    })
}

fn members(literal: &Literal) -> Option<&[Literal]> {
    if let Literal::List(members) = literal { Some(members) } else { None }
}

fn arguments<'a>(literal: &'a Literal, function: &str) -> Option<&'a [Literal]> {
    let Literal::Call(name, arguments) = literal else { return None };
    (name == function).then_some(arguments)
}

fn array<const N: usize>(members: &[Literal]) -> Option<[f64; N]> {
    members.iter().map(Literal::number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

//! Reads what objects on a layer and in a tile's collision editor share: a template, a place and a shape.

use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use oxel_documents::Element;

use super::attributes::{Attributes, parse_number};
use super::reader::{Reader, Template};
use crate::budget::MAX_POLYGON_POINTS;
use crate::outline::{Figure, Outline};
use crate::properties::PropertySet;

const SHAPES: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

/// An `<object>`, with its template behind it.
pub(super) struct Instance<'a> {
    pub own: &'a Element,
    pub template: Option<Rc<Template>>,
}

impl Attributes for Instance<'_> {
    fn text(&self, name: &str) -> Option<&str> {
        self.own.text(name).or_else(|| self.inherited()?.text(name))
    }

    fn error(&self, cause: impl Display) -> String {
        self.own.error(cause)
    }

    fn bad_attribute(&self, name: &str, wanted: &str) -> String {
        match self.template.as_ref().zip(self.inherited()).filter(|_| self.own.text(name).is_none()) {
            Some((template, object)) => {
                format!("in \"{}\", {}", template.path.display(), object.bad_attribute(name, wanted))
            }
            None => self.own.bad_attribute(name, wanted),
        }
    }

    fn class(&self) -> Option<&str> {
        self.own.class().or_else(|| self.inherited()?.class())
    }
}

impl<'a> Instance<'a> {
    pub fn new(reader: &mut Reader<'_>, own: &'a Element, file: &Path) -> Result<Self, String> {
        let instance = Self { own, template: reader.template_of(own, file)? };
        // Each use reads and copies what its template has.
        let bytes_of = |element: &Element| {
            element.attributes.iter().map(|(_, value)| value.len()).sum::<usize>() + element.text.len() + 1
        };
        let inherited = instance.inherited().into_iter().flat_map(|object| object.children.iter().chain([object]));
        let unused = instance.template.as_ref().map_or(0, |template| template.root.children.len());
        reader.budget.text_bytes.spend((inherited.map(bytes_of).sum::<usize>() + unused) as u64)?;
        Ok(instance)
    }

    fn inherited(&self) -> Option<&Element> {
        self.template.as_ref()?.root.child("object")
    }

    pub fn inherited_properties(&self) -> Vec<Arc<PropertySet>> {
        Vec::from_iter(self.template.as_ref().map(|template| template.properties.clone()))
    }

    /// The element that says which shape it has. A rectangle has none.
    pub fn shape(&self) -> Option<&Element> {
        let objects = [self.own].into_iter().chain(self.inherited());
        objects.flat_map(|object| &object.children).find(|child| SHAPES.contains(&&*child.name))
    }

    pub fn size(&self) -> Result<Vec2, String> {
        self.pair(["width", "height"], Vec2::ZERO)
    }

    /// Turns it about its position, and moves it to where `projection` puts that.
    pub fn placement(&self, projection: Affine2) -> Result<Affine2, String> {
        let position = projection.transform_point2(self.own.pair(["x", "y"], Vec2::ZERO)?);
        Ok(Affine2::from_angle_translation(self.number("rotation", 0.0)?.to_radians(), position))
    }

    /// The outline of an object that is no tile.
    pub fn outline(&self, projection: Affine2) -> Result<Outline, String> {
        let (size, placement) = (self.size()?, self.placement(projection)?);
        let figure = match self.shape().map(|shape| (&*shape.name, shape)) {
            // Only where a text is depends on the map's orientation.
            Some(("text", _)) => return Ok(Outline::new(Figure::Box(size), glam::Mat2::IDENTITY, placement)),
            Some(("ellipse", _)) => Figure::Ellipse(size),
            Some(("capsule", _)) => Figure::Capsule(size),
            Some(("polygon", shape)) if shape.text("points").is_some() => Figure::Polygon(points(shape)?),
            Some(("polyline", shape)) if shape.text("points").is_some() => Figure::Polyline(points(shape)?),
            Some(_) => Figure::Box(Vec2::ZERO),
            None => Figure::Box(size),
        };
        Ok(Outline::new(figure, projection.matrix2, placement))
    }
}

fn points(shape: &Element) -> Result<Vec<Vec2>, String> {
    let pairs = shape.get("points").unwrap_or_default().split_whitespace();
    if shape.name == "polygon" && pairs.clone().count() > MAX_POLYGON_POINTS {
        return Err(shape
            .error(format_args!("a polygon has more than {MAX_POLYGON_POINTS} points; split it, or use a polyline")));
    }
    let point =
        |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(parse_number(x)?, parse_number(y)?)));
    let points: Option<Vec<Vec2>> = pairs.map(point).collect();
    points
        .filter(|points| !points.is_empty())
        .ok_or_else(|| shape.bad_attribute("points", "pairs such as 1.5,2 within ±1e7"))
}

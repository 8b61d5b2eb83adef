//! The objects of a map's object layers.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;
use oxel_geometry::Shape;
use oxel_macros::scene;
use oxel_render::TextAlign;
use oxel_tiled::Object;

use super::draw::{ANIMATION_CLOCK, AnimationClock, TilePainter, TilePicture};
use super::properties::{MapProperty, found_or_warn};
use crate::hooks::context::use_context;
use crate::markup::element::Element;
use crate::markup::tag::Tag;
use crate::systems::text::handles::use_text;
use crate::world::node::Node;

/// Something placed on an object layer of a [`TiledMap`](crate::TiledMap). Cloning is cheap.
///
/// Places are in the map's pixels, with the offsets of its layers added.
#[derive(Clone)]
pub struct MapObject(pub(super) Arc<Object>);

impl MapObject {
    /// The number that Tiled gave it, which no other object of its map has.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its class, which older versions of Tiled call its type, or else its tile's. It may be empty.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.0.layer
    }

    /// Its X and Y in Tiled: a shape's top-left corner, a tile's bottom-left one, or a polygon's first point. On an
    /// isometric or oblique map, it is where those lie in the picture.
    pub fn position(&self) -> Vec2 {
        self.0.position
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.0.center()
    }

    /// Its width and height before it is turned. A point's are zero.
    pub fn size(&self) -> Vec2 {
        self.0.size()
    }

    /// How far it is turned, in degrees, clockwise.
    pub fn rotation(&self) -> f32 {
        self.0.rotation
    }

    /// Its outline, for a node at its [`center`](Self::center) with its [`rotation`](Self::rotation).
    /// An ellipse or a capsule is a polygon of 24 sides, unless it is a circle.
    pub fn shape(&self) -> Shape {
        self.0.shape()
    }

    /// The points of a polygon or a polyline, as for a path to follow. Other objects have none.
    pub fn points(&self) -> Vec<Vec2> {
        self.0.points()
    }

    /// The words of a text object.
    pub fn text(&self) -> Option<&str> {
        self.0.text.as_ref().map(|text| &*text.words)
    }

    /// Whether it and its layers are shown in Tiled.
    pub fn is_visible(&self) -> bool {
        self.0.is_visible
    }

    /// A custom property: its own, or else its template's, or else its tile's, or else the default of its class in
    /// Tiled's project file. Dots lead into classes and lists, as in `"loot.0.count"`.
    ///
    /// One of another type than `T` gives `None` and a warning.
    #[track_caller]
    pub fn property<T: MapProperty>(&self, name: &str) -> Option<T> {
        let owner = format_args!("object {} of the layer \"{}\"", self.id(), self.layer());
        found_or_warn(self.0.properties.get(name), owner)
    }

    /// Its tile or its text, with its middle at the origin and not turned. It is empty for other
    /// objects, and is animated only below a [`TiledLevel`](crate::TiledLevel).
    pub fn picture(&self) -> Element {
        let object = self.clone();
        if self.0.tile.is_none() && self.0.text.is_none() {
            return Element::default();
        }
        Element::deferred(None, move || Ok(object.picture_at(Vec2::ZERO, &use_context(ANIMATION_CLOCK))))
    }

    pub(super) fn picture_at(&self, middle: Vec2, clock: &AnimationClock) -> Element {
        let Object { tile, text, tint, blend, .. } = &*self.0;
        if let Some(tile) = tile.clone() {
            let picture = TilePicture { tile, painter: TilePainter::new(clock, *tint, *blend) };
            return Tag::<Node>::new("map-picture", picture).position(middle).into_element();
        }
        let Some(text) = text else { return Element::default() };
        let (label, size, alignment) = (use_text(), self.size(), text.alignment);
        let position = move || middle + size * (alignment - 0.5) - Vec2::Y * label.size().y * alignment.y;
        let align = [TextAlign::Start, TextAlign::Center, TextAlign::End][(2.0 * alignment.x) as usize];
        scene! {
            <text
                ref={label}
                text={text.words.clone()}
                fontSize={text.size}
                textAlign={align}
                fontWeight={if text.is_bold { "bold" } else { "normal" }}
                maxWidth={text.wraps.then_some(size.x)}
                fillColor={text.color.with_alpha(text.color.a * tint.a)}
                position={position}
            />
        }
    }
}

impl fmt::Debug for MapObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("MapObject");
        fields.field("id", &self.id()).field("class", &self.class()).field("name", &self.name());
        fields.field("position", &self.position()).finish_non_exhaustive()
    }
}

//! Reads the objects of object layers.

use std::path::Path;
use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};
use oxel_documents::Element;
use oxel_render::Color;

use super::attributes::Attributes;
use super::layer_reader::{LayerReader, LayerSettings};
use super::shapes::Instance;
use super::tilesets::{GID_MASK, Tilesets};
use crate::grid::Orientation;
use crate::object::{Object, ObjectText};
use crate::outline::{Figure, Outline};
use crate::tile::{FlippedTile, PlacedTile};

impl LayerReader<'_> {
    pub fn read_objects(&mut self, layer: &Element, settings: &LayerSettings) -> Result<Vec<Arc<Object>>, String> {
        let read = |element: &Element| {
            let at_object = |cause| format!("at object {}, {cause}", element.get("id").unwrap_or("0"));
            self.read_object(element, settings).map(Arc::new).map_err(at_object)
        };
        layer.all("object").map(read).collect()
    }

    fn read_object(&mut self, element: &Element, settings: &LayerSettings) -> Result<Object, String> {
        let instance = Instance::new(&mut self.reader, element, Path::new(""))?;
        let is_visible = settings.look.is_visible && instance.flag("visible", true)?;
        let projection = Affine2::from_translation(settings.offset) * self.grid.projection();
        let placement = instance.placement(projection)?;
        let (tile, outline) = match self.tile_of(&instance, is_visible, settings)? {
            Some(tile) => self.fit_tile(tile, instance.size()?, placement),
            None => (None, instance.outline(projection)?),
        };

        let data = tile.as_ref().map(|placed| &placed.source.tile.data);
        let class = instance.class().map(Arc::from).or(data.map(|data| data.class.clone())).unwrap_or_default();
        let mut inherited = instance.inherited_properties();
        let own_properties = self.reader.properties(element, Path::new(""), &inherited, "")?;
        inherited.extend(data.and_then(|data| data.own_properties.clone()));
        let tint = settings.look.tint;
        let object = Object {
            id: element.id("id")?.unwrap_or(0),
            name: instance.text("name").unwrap_or_default().to_owned(),
            layer: settings.name.clone(),
            position: placement.translation,
            rotation: instance.number("rotation", 0.0)?,
            is_visible,
            text: instance.shape().filter(|shape| shape.name == "text").map(read_text).transpose()?,
            tint: tint.with_alpha(tint.a * instance.number("opacity", 1.0)?.clamp(0.0, 1.0)),
            blend: settings.look.blend,
            properties: self.reader.properties(element, Path::new(""), &inherited, &class)?,
            class,
            tile,
            outline,
        };
        // An object with a class is for the game to build, colliders and all.
        if object.class.is_empty() && object.text.is_none() && settings.may_collide() {
            let collision = settings.collision.overridden_by(&own_properties)?;
            let colliders = match &object.tile {
                Some(PlacedTile { source, transform }) => {
                    let transform = object.outline.transform * *transform;
                    let whole = Outline::new(Figure::Box(source.tile.size), Mat2::IDENTITY, transform);
                    collision.tile_colliders(&source.tile, transform, &whole, &mut self.reader.budget)?
                }
                None => Vec::from_iter(collision.outline_collider(&object.outline, Affine2::IDENTITY)?),
            };
            colliders.into_iter().try_for_each(|collider| self.add_collider(collider))?;
        }
        Ok(object)
    }

    /// A template numbers its tile by its own tileset.
    fn tile_of(
        &mut self,
        instance: &Instance<'_>,
        is_shown: bool,
        settings: &LayerSettings,
    ) -> Result<Option<FlippedTile>, String> {
        let Some(cell) = instance.id("gid")?.filter(|cell| cell & GID_MASK != 0) else { return Ok(None) };
        let found = match instance.template.as_ref().filter(|_| instance.own.text("gid").is_none()) {
            Some(template) => {
                if !self.template_tilesets.contains_key(&template.path) {
                    let tilesets = Tilesets::read(&mut self.reader, &template.root, &template.path)?;
                    self.template_tilesets.insert(template.path.clone(), tilesets);
                }
                self.template_tilesets[&template.path].tile(cell)
            }
            None => self.tilesets.tile(cell),
        };
        self.use_tile(found, is_shown, settings)
    }

    /// A tile object's picture and its box. A negative `size` mirrors it.
    fn fit_tile(&self, tile: FlippedTile, size: Vec2, placement: Affine2) -> (Option<PlacedTile>, Outline) {
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), tile.tile.size, size);
        let is_isometric = matches!(self.grid.orientation, Orientation::Isometric { .. });
        let alignment = tile.tile.fitting.alignment.unwrap_or(Vec2::new(if is_isometric { 0.5 } else { 0.0 }, 1.0));
        let corner = placement * Affine2::from_translation(-size * alignment);
        let placed = tile.placed(size * Vec2::new(-0.5, 0.5), size, self.grid.is_hexagonal());
        (Some(placed), Outline::new(Figure::Box(size), Mat2::IDENTITY, corner))
    }
}

fn read_text(text: &Element) -> Result<ObjectText, String> {
    let across = text.one_of("halign", &[("left", 0.0), ("justify", 0.0), ("center", 0.5), ("right", 1.0)])?;
    let down = text.one_of("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?;
    Ok(ObjectText {
        words: text.text.clone(),
        size: text.number("pixelsize", 16.0)?.clamp(0.0, 1e5),
        color: text.color("color")?.unwrap_or(Color::BLACK),
        is_bold: text.flag("bold", false)?,
        wraps: text.flag("wrap", false)?,
        alignment: Vec2::new(across.unwrap_or(0.0), down.unwrap_or(0.0)),
    })
}

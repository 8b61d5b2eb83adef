//! Reads layers and groups.

use std::mem::take;
use std::path::Path;

use glam::{BVec2, Vec2};
use oxel_documents::Element;
use oxel_render::{BlendMode, Color};

use super::attributes::Attributes;
use super::layer_reader::{LayerReader, LayerSettings};
use crate::map::{Layer, LayerContent, Look};

const KINDS: [&str; 4] = ["layer", "imagelayer", "objectgroup", "group"];

impl LayerReader<'_> {
    /// Adds the layers in a map or a group that has the settings `outer`.
    pub fn add_layers(
        &mut self,
        parent: &Element,
        outer: &LayerSettings,
        layers: &mut Vec<Layer>,
    ) -> Result<(), String> {
        for element in parent.children.iter().filter(|child| KINDS.contains(&&*child.name)) {
            self.reader.budget.layers.spend(1)?;
            let in_layer = |cause| format!("in the layer \"{}\", {cause}", element.get("name").unwrap_or_default());
            self.add_layer(element, outer, layers).map_err(in_layer)?;
        }
        Ok(())
    }

    fn add_layer(&mut self, element: &Element, outer: &LayerSettings, layers: &mut Vec<Layer>) -> Result<(), String> {
        let settings = self.settings_of(element, outer)?;
        let content = match &*element.name {
            "group" => return self.add_layers(element, &settings, layers),
            "layer" => LayerContent::Tiles(self.read_tile_layer(element, &settings)?),
            "imagelayer" => self.read_image_layer(element, &settings)?,
            _ => LayerContent::Objects {
                objects: self.read_objects(element, &settings)?,
                sorts_by_y: element.get("draworder") != Some("index"),
            },
        };
        if settings.collision.is_solid() && !settings.may_collide() && element.name != "imagelayer" {
            self.reader.warn(format!(
                "the layer \"{}\" is solid, but with a parallax of {} it cannot collide; set its Parallax Factor to 1, or its `solid` to false",
                settings.name, settings.look.parallax
            ));
        }
        layers.push(Layer {
            name: settings.name,
            look: settings.look,
            content,
            colliders: take(&mut self.colliders).finish(),
        });
        Ok(())
    }

    fn settings_of(&self, layer: &Element, outer: &LayerSettings) -> Result<LayerSettings, String> {
        let (around, own) = (outer.look.tint, layer.color("tintcolor")?.unwrap_or(Color::WHITE));
        let opacity = layer.number("opacity", 1.0)?.clamp(0.0, 1.0);
        let look = Look {
            is_visible: outer.look.is_visible && layer.flag("visible", true)?,
            parallax: outer.look.parallax * layer.pair(["parallaxx", "parallaxy"], Vec2::ONE)?,
            tint: Color::rgba(around.r * own.r, around.g * own.g, around.b * own.b, around.a * own.a * opacity),
            // Tiled does not pass that of a group on.
            blend: layer.one_of("mode", &BlendMode::NAMES)?.unwrap_or_default(),
            ..outer.look
        };
        let properties = self.reader.properties(layer, Path::new(""), &[], layer.class().unwrap_or_default())?;
        Ok(LayerSettings {
            name: layer.get("name").unwrap_or_default().into(),
            offset: outer.offset + layer.pair(["offsetx", "offsety"], Vec2::ZERO)?,
            look,
            collision: outer.collision.overridden_by(&properties)?,
        })
    }

    fn read_image_layer(&mut self, layer: &Element, settings: &LayerSettings) -> Result<LayerContent, String> {
        let image = self.reader.image_of(layer, Path::new(""))?;
        image.iter().for_each(|image| self.reader.use_image(image, settings.look.is_visible));
        // Before Tiled 0.15, these were its offset.
        let has_offset = layer.pair(["offsetx", "offsety"], Vec2::ZERO)? != Vec2::ZERO;
        let old_offset = if has_offset { Vec2::ZERO } else { layer.pair(["x", "y"], Vec2::ZERO)? };
        let repeats = BVec2::new(layer.flag("repeatx", false)?, layer.flag("repeaty", false)?);
        Ok(LayerContent::Image { image, position: settings.offset + old_offset, repeats })
    }
}

//! Compares two readings of a map that has been edited.

use std::mem::discriminant;

use crate::map::{Layer, LayerContent, Map};
use crate::object::Object;

impl Map {
    /// Whether the two differ only in what their layers hold, and in how that is coloured.
    pub fn is_laid_out_like(&self, other: &Self) -> bool {
        let outline = |layer: &Layer| {
            let sorts_by_y = matches!(layer.content, LayerContent::Objects { sorts_by_y: true, .. });
            let look = layer.look;
            (
                layer.name.clone(),
                discriminant(&layer.content),
                sorts_by_y,
                look.is_visible,
                look.parallax,
                look.parallax_origin,
            )
        };
        let whole = |map: &Self| (map.bounds, map.grid.tile_size, map.background, map.properties.sets.clone());
        whole(self) == whole(other) && self.layers.iter().map(outline).eq(other.layers.iter().map(outline))
    }
}

impl Object {
    /// Whether a game is told the same of the two.
    pub fn is_like(&self, other: &Self) -> bool {
        let names = |object: &Self| {
            (object.name.clone(), object.class.clone(), object.layer.clone(), object.properties.sets.clone())
        };
        let place = |object: &Self| (object.position, object.rotation, object.size(), object.points());
        let looks = |object: &Self| {
            let tile = object.tile.as_ref().map(|placed| (placed.source.tile.id, placed.source.flips));
            (object.is_visible, object.tint, tile, object.text.as_ref().map(|text| text.words.clone()))
        };
        self.id == other.id && names(self) == names(other) && place(self) == place(other) && looks(self) == looks(other)
    }
}

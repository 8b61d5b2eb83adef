//! What in a map collides, as its collision shapes and custom properties say.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use oxel_geometry::{Shape, check_shape};
use tiled::Properties;

use crate::budget::{Budget, MAX_GROUP_BYTES};
use crate::outline::Outline;
use crate::properties::find_property;
use crate::tile::Tile;

/// A static collider.
#[derive(Clone)]
pub struct Collider {
    /// Where the origin of its shape is, in the map's pixels.
    pub position: Vec2,
    /// Already turned, flipped and scaled.
    pub shape: Shape,
    /// How it collides.
    pub settings: CollisionSettings,
}

/// The custom properties `solid`, `oneWay`, `sensor` and `group`.
///
/// They are inherited from map to group, layer, tile and shape, and each of those may override them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct CollisionSettings {
    /// `None` as long as nothing has set it.
    solid: Option<bool>,
    /// Whether it blocks only from above.
    pub is_one_way: bool,
    /// Whether it reports and never blocks.
    pub is_sensor: bool,
    /// Its collision group, if the map names one.
    pub group: Option<Arc<str>>,
}

impl CollisionSettings {
    pub(crate) fn overridden_by(&self, properties: &Properties) -> Result<Self, String> {
        let flag = |name| find_property::<bool>([properties], name);
        let group = find_property::<String>([properties], "group")?;
        if group.as_ref().is_some_and(|name| name.len() > MAX_GROUP_BYTES) {
            return Err(format!("the property `group` is longer than {MAX_GROUP_BYTES} bytes; give it one name"));
        }
        Ok(Self {
            // `solid = false` cannot be overridden, so that a background layer can use tiles that are solid elsewhere.
            solid: if self.solid == Some(false) { self.solid } else { flag("solid")?.or(self.solid) },
            is_one_way: flag("oneWay")?.unwrap_or(self.is_one_way),
            is_sensor: flag("sensor")?.unwrap_or(self.is_sensor),
            group: group.map(Into::into).or_else(|| self.group.clone()),
        })
    }

    /// `oneWay` and `sensor` each imply `solid`, unless that is set.
    fn is_solid(&self) -> bool {
        self.solid.unwrap_or(self.is_one_way || self.is_sensor)
    }

    /// The collider of an outline that `transform` has moved, unless the outline is empty or not solid.
    pub(crate) fn outline_collider(self, outline: &Outline, transform: Affine2) -> Result<Option<Collider>, String> {
        if !self.is_solid() || outline.is_empty() {
            return Ok(None);
        }
        let transform = transform * outline.transform;
        let shape = outline.shape(transform.matrix2);
        check_shape(&shape).map_err(|cause| format!("a shape cannot collide, as {cause}"))?;
        // Boxes merge only if their settings are equal, and it must not matter whether `solid` was set or implied.
        let settings = Self { solid: None, ..self };
        Ok(Some(Collider { position: transform.translation, shape, settings }))
    }

    /// The colliders of a tile that `transform` has moved: its collision shapes, or else its whole box if it is solid.
    pub(crate) fn tile_colliders(
        &self,
        tile: &Tile,
        transform: Affine2,
        budget: &mut Budget,
    ) -> Result<Vec<Collider>, String> {
        let tile_settings = self.overridden_by(&tile.properties)?;
        if tile.collision_shapes.is_empty() {
            let whole_tile = Outline::of_box(tile.size, Affine2::IDENTITY);
            return Ok(Vec::from_iter(tile_settings.outline_collider(&whole_tile, transform)?));
        }
        let mut colliders = Vec::new();
        for (outline, properties) in &tile.collision_shapes {
            budget.collider_points.spend(outline.points().len().max(1) as u64)?;
            let mut settings = tile_settings.overridden_by(properties)?;
            // A shape from the collision editor is solid unless a property says otherwise.
            settings.solid.get_or_insert(true);
            colliders.extend(settings.outline_collider(outline, transform)?);
        }
        Ok(colliders)
    }
}

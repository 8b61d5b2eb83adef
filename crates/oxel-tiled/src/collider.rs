//! What in a map collides, as its collision shapes and custom properties say.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use oxel_geometry::{Aabb, Shape, ShapeKind, check_shape};

use crate::budget::{Budget, MAX_GROUP_BYTES};
use crate::outline::Outline;
use crate::properties::Properties;
use crate::tile::Tile;

/// A static collider.
#[derive(Clone, PartialEq)]
pub struct Collider {
    /// In the map's pixels.
    pub shape: ColliderShape,
    /// How it collides.
    pub settings: CollisionSettings,
}

/// The shape of a [`Collider`], already turned, flipped and scaled.
#[derive(Clone, PartialEq)]
pub enum ColliderShape {
    /// An upright box, which can be joined with others.
    Box(Aabb),
    /// Any other shape, with the middle of its outline.
    Other(Vec2, Shape),
}

impl Collider {
    /// The same somewhere else.
    #[must_use]
    pub fn moved(&self, offset: Vec2) -> Self {
        let shape = match &self.shape {
            ColliderShape::Box(bounds) => ColliderShape::Box(bounds.moved(offset)),
            ColliderShape::Other(middle, shape) => ColliderShape::Other(middle + offset, shape.clone()),
        };
        Self { shape, settings: self.settings.clone() }
    }

    /// Its box, or the middle of any other shape.
    pub fn place(&self) -> Aabb {
        match self.shape {
            ColliderShape::Box(bounds) => bounds,
            ColliderShape::Other(middle, _) => Aabb::at(middle),
        }
    }

    pub(crate) fn corner_count(&self) -> u64 {
        match &self.shape {
            ColliderShape::Other(_, shape)
                if let ShapeKind::Polygon { points, .. } | ShapeKind::Polyline { points, .. } = shape.kind() =>
            {
                points.len() as u64
            }
            _ => 4,
        }
    }
}

/// The custom properties `solid`, `oneWay`, `sensor`, `castsShadow` and `group`.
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
    /// Whether it casts a shadow, if the map says.
    pub casts_shadow: Option<bool>,
    /// Its collision group, if the map names one.
    pub group: Option<Arc<str>>,
}

impl CollisionSettings {
    /// Those of a collider that comes from no map.
    pub fn new(group: Option<Arc<str>>, is_one_way: bool, is_sensor: bool) -> Self {
        Self { solid: None, is_one_way, is_sensor, casts_shadow: None, group }
    }

    pub(crate) fn overridden_by(&self, properties: &Properties) -> Result<Self, String> {
        if properties.is_empty() {
            return Ok(self.clone());
        }
        let flag = |name| properties.setting::<bool>(name);
        let group = properties.setting::<String>("group")?;
        if group.as_ref().is_some_and(|name| name.len() > MAX_GROUP_BYTES) {
            return Err(format!("the property `group` is longer than {MAX_GROUP_BYTES} bytes; give it one name"));
        }
        Ok(Self {
            // `solid = false` cannot be overridden, so that a background layer can use tiles that are solid elsewhere.
            solid: if self.solid == Some(false) { self.solid } else { flag("solid")?.or(self.solid) },
            is_one_way: flag("oneWay")?.unwrap_or(self.is_one_way),
            is_sensor: flag("sensor")?.unwrap_or(self.is_sensor),
            casts_shadow: flag("castsShadow")?.or(self.casts_shadow),
            group: group.filter(|name| !name.is_empty()).map(Into::into).or_else(|| self.group.clone()),
        })
    }

    /// `oneWay` and `sensor` each imply `solid`, unless that is set.
    pub(crate) fn is_solid(&self) -> bool {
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
        let shape = match *shape.kind() {
            ShapeKind::Rectangle { size, .. } => {
                ColliderShape::Box(Aabb { min: -0.5 * size, max: 0.5 * size }.moved(transform.translation))
            }
            _ => ColliderShape::Other(transform.translation, shape),
        };
        Ok(Some(Collider { shape, settings }))
    }

    /// The colliders of a tile that `transform` has moved: its collision shapes, or else `whole` if it is solid.
    pub(crate) fn tile_colliders(
        &self,
        tile: &Tile,
        transform: Affine2,
        whole: &Outline,
        budget: &mut Budget,
    ) -> Result<Vec<Collider>, String> {
        let tile_settings = self.overridden_by(&tile.data.properties)?;
        if tile.data.collision_shapes.is_empty() {
            return Ok(Vec::from_iter(tile_settings.outline_collider(whole, Affine2::IDENTITY)?));
        }
        let mut colliders = Vec::new();
        for (outline, properties) in &tile.data.collision_shapes {
            budget.collider_points.spend(outline.points().len().max(1) as u64)?;
            let mut settings = tile_settings.overridden_by(properties)?;
            // A shape from the collision editor is solid unless a property says otherwise.
            settings.solid.get_or_insert(true);
            colliders.extend(settings.outline_collider(outline, transform)?);
        }
        Ok(colliders)
    }
}

//! What in a map collides, joined into few colliders.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use oxel_geometry::check_shape;
use rustc_hash::FxHashMap;
use tiled::Properties;

use super::budget::{Budget, MAX_GROUP_BYTES};
use super::outline::Outline;
use super::tiles::Tile;
use super::{MapProperty, Refusable, properties};
use crate::{Rect, Shape, ShapeKind, shapes};

/// One collider.
#[derive(Clone)]
pub(super) struct Solid {
    pub position: Vec2,
    pub shape: Shape,
    pub surface: Surface,
}

/// What the custom properties say of collision. Each of map, group, layer, tile and shape refines it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Surface {
    solid: Option<bool>,
    pub is_one_way: bool,
    pub is_sensor: bool,
    pub group: Option<Arc<str>>,
}

impl Surface {
    pub fn refined(&self, by: &Properties) -> Refusable<Self> {
        fn get<T: MapProperty>(set: &Properties, name: &str) -> Refusable<Option<T>> {
            set.get(name).map(|value| properties::read(name, value)).transpose()
        }
        let group: Option<String> = get(by, "group")?;
        if group.as_ref().is_some_and(|name| name.len() > MAX_GROUP_BYTES) {
            return Err(format!("the property `group` is longer than {MAX_GROUP_BYTES} bytes; give it one name"));
        }
        Ok(Self {
            // A layer of scenery stays that, whatever tiles it borrows.
            solid: if self.solid == Some(false) { self.solid } else { get(by, "solid")?.or(self.solid) },
            is_one_way: get(by, "oneWay")?.unwrap_or(self.is_one_way),
            is_sensor: get(by, "sensor")?.unwrap_or(self.is_sensor),
            group: group.map(Into::into).or_else(|| self.group.clone()),
        })
    }

    /// Whether what has no collision shapes of its own collides as a whole.
    fn fills(&self) -> bool {
        self.solid.unwrap_or(self.is_one_way || self.is_sensor)
    }

    /// The collider of an object's own outline, if it has one. `to` leads to the map's pixels.
    pub fn of_outline(self, outline: &Outline, to: Affine2) -> Refusable<Option<Solid>> {
        if !self.fills() || outline.is_empty() {
            return Ok(None);
        }
        let place = to * outline.place;
        let shape = outline.shape(place.matrix2);
        check_shape(&shape).map_err(|cause| format!("a shape cannot collide, as {cause}"))?;
        // So that two of them are equal if they act alike.
        Ok(Some(Solid { position: place.translation, shape, surface: Self { solid: None, ..self } }))
    }

    /// The colliders of a tile that `placement` puts somewhere.
    pub fn of_tile(&self, tile: &Tile, placement: Affine2, budget: &mut Budget) -> Refusable<Vec<Solid>> {
        let surface = self.refined(&tile.properties)?;
        if tile.shapes.is_empty() {
            return Ok(Vec::from_iter(surface.of_outline(&Outline::of_box(tile.size, Affine2::IDENTITY), placement)?));
        }
        let mut solids = Vec::new();
        for (outline, properties) in &tile.shapes {
            budget.collider_points.spend(outline.points().len().max(1) as u64)?;
            let surface = surface.refined(properties)?;
            solids.extend(Self { solid: surface.solid.or(Some(true)), ..surface }.of_outline(outline, placement)?);
        }
        Ok(solids)
    }
}

/// A surface, the two sides of a box along one axis, and one side along the other.
type Edge = (Surface, [u32; 3]);

/// Gathers a layer's colliders. Boxes that lie flush and act alike become one: first along rows, then downwards.
#[derive(Default)]
pub(super) struct Joiner {
    rows: Boxes,
    others: Vec<Solid>,
}

#[derive(Default)]
struct Boxes {
    all: Vec<(Rect, Surface)>,
    /// Each box by its far edge.
    ends: FxHashMap<Edge, usize>,
}

impl Joiner {
    /// Adds a collider, moved by `offset`. Those of cells must come row by row from the top left.
    pub fn add(&mut self, solid: &Solid, offset: Vec2, budget: &mut Budget) -> Refusable {
        budget.tile_shapes.spend(1)?;
        let position = solid.position + offset;
        let corners = match solid.shape.kind() {
            &ShapeKind::Rectangle { size, .. } => {
                let rect = Rect { min: position - size * 0.5, max: position + size * 0.5 };
                return budget.collider_points.spend(if self.rows.join(rect, &solid.surface, 0) { 0 } else { 4 });
            }
            ShapeKind::Polygon { points, .. } | ShapeKind::Polyline { points, .. } => points.len(),
            _ => 4,
        };
        self.others.push(Solid { position, ..solid.clone() });
        budget.collider_points.spend(corners as u64)
    }

    pub fn finish(self) -> Vec<Solid> {
        // Each of a stack of one-way boxes has a top to stand on.
        let (ledges, rows): (Vec<_>, Vec<_>) = self.rows.all.into_iter().partition(|(_, surface)| surface.is_one_way);
        let mut blocks = Boxes::default();
        for (rect, surface) in rows {
            blocks.join(rect, &surface, 1);
        }
        let collider = |(rect, surface): (Rect, Surface)| Solid {
            position: rect.min,
            shape: shapes::rectangle(rect.size().x, rect.size().y),
            surface,
        };
        blocks.all.into_iter().chain(ledges).map(collider).chain(self.others).collect()
    }
}

impl Boxes {
    /// Adds a box, and says whether that only made one longer along `axis`.
    fn join(&mut self, rect: Rect, surface: &Surface, axis: usize) -> bool {
        // Adding zero makes -0 and 0 alike.
        let edge = |at: Vec2| {
            (surface.clone(), [rect.min[1 - axis], rect.max[1 - axis], at[axis]].map(|side| (side + 0.0).to_bits()))
        };
        let before = self.ends.remove(&edge(rect.min));
        self.ends.insert(edge(rect.max), before.unwrap_or(self.all.len()));
        match before {
            Some(index) => self.all[index].0.max = rect.max,
            None => self.all.push((rect, surface.clone())),
        }
        before.is_some()
    }
}

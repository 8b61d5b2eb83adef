//! Reads a whole map.

use std::path::Path;

use glam::{IVec2, UVec2, Vec2};
use oxel_documents::Element;
use oxel_geometry::Aabb;
use oxel_render::{BlendMode, Color};

use super::attributes::Attributes;
use super::layer_reader::{LayerReader, LayerSettings};
use super::reader::{Folder, Reader};
use super::tilesets::Tilesets;
use crate::collider::CollisionSettings;
use crate::grid::{Grid, Orientation, Stagger};
use crate::map::{Look, Map};

/// Reads the bytes of a map in XML or JSON, and from its `folder` the tilesets, templates and images that it names.
///
/// The error says why the map cannot be used. It does not name the map, which is left to the caller.
pub fn read_map(bytes: &[u8], folder: &dyn Folder) -> Result<Map, String> {
    let mut reader = Reader::new(folder)?;
    let map = reader.parse(bytes, "map")?;
    let (grid, is_infinite) = (read_grid(&map)?, map.flag("infinite", false)?);
    let properties = reader.properties(&map, Path::new(""), &[], map.class().unwrap_or_default())?;
    let look = Look {
        is_visible: true,
        parallax: Vec2::ONE,
        parallax_origin: map.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
        tint: Color::WHITE,
        blend: BlendMode::Normal,
    };
    let collision = CollisionSettings::default().overridden_by(&properties)?;
    let tilesets = Tilesets::read(&mut reader, &map, Path::new(""))?;
    let (template_tilesets, colliders, anchors) = Default::default();
    let mut layer_reader = LayerReader { reader, grid, is_infinite, tilesets, template_tilesets, colliders, anchors };
    let mut layers = Vec::new();
    layer_reader.add_layers(
        &map,
        &LayerSettings { name: "".into(), offset: Vec2::ZERO, look, collision },
        &mut layers,
    )?;

    let LayerReader { reader, tilesets, anchors, .. } = layer_reader;
    let anchors = if is_infinite { anchors } else { finite_anchors(&map, &grid)? };
    let cell = Aabb::around(&grid.outline());
    let bounds = Aabb { min: anchors.min + cell.min, max: anchors.max + cell.max };
    Ok(Map {
        bounds: if anchors.is_empty() { Aabb::at(Vec2::ZERO) } else { bounds },
        grid,
        background: map.color("backgroundcolor")?,
        layers,
        properties,
        warnings: reader.finish()?,
        tilesets: tilesets.0.into_values().collect(),
    })
}

/// The box around the anchors of all cells of a finite map. Those that reach furthest are in or beside its corners.
fn finite_anchors(map: &Element, grid: &Grid) -> Result<Aabb, String> {
    let (columns, rows) = (map.integer("width")?, map.integer("height")?);
    let ends = |count: i32| [0, 1, count - 2, count - 1].into_iter().filter(move |index| (0..count).contains(index));
    let cells = ends(rows).flat_map(|row| ends(columns).map(move |column| IVec2::new(column, row)));
    Ok(Aabb::around(&cells.map(|cell| grid.anchor(cell)).collect::<Vec<_>>()))
}

fn read_grid(map: &Element) -> Result<Grid, String> {
    let tile_size = UVec2::new(map.at_least("tilewidth", 1)?, map.at_least("tileheight", 1)?).as_vec2();
    let orders = [("right-down", [1, 1]), ("right-up", [1, -1]), ("left-down", [-1, 1]), ("left-up", [-1, -1])];
    let direction = map.one_of("renderorder", &orders)?.map_or(IVec2::ONE, IVec2::from);
    let stagger = |is_hexagonal, side| {
        let (is_by_column, shifts_even) =
            (map.get("staggeraxis") == Some("x"), map.get("staggerindex") == Some("even"));
        Orientation::Staggered(Stagger { is_by_column, shifts_even, side, is_hexagonal })
    };
    let orientation = match map.get("orientation") {
        Some("orthogonal") => Orientation::Orthogonal { skew: Vec2::ZERO, direction },
        Some("oblique") => Orientation::Orthogonal { skew: map.pair(["skewx", "skewy"], Vec2::ZERO)?, direction },
        Some("isometric") => {
            Orientation::Isometric { origin: (0.5 * map.integer("height")? as f32 * tile_size.x).trunc() }
        }
        Some("staggered") => stagger(false, 0.0),
        Some("hexagonal") => stagger(true, map.at_least("hexsidelength", 0)? as f32),
        _ => return Err(map.bad_attribute("orientation", "orthogonal, isometric, staggered, hexagonal or oblique")),
    };
    let grid = Grid { tile_size, orientation };
    if grid.projection().matrix2.determinant().abs() < 1e-6 {
        return Err(map.bad_attribute("skewx", "a skew that leaves its cells an area"));
    }
    Ok(grid)
}

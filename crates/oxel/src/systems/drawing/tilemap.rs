//! `<tilemap>`.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, IVec2, Vec2};
use oxel_geometry::{Aabb, IntoVec2};
use oxel_macros::Props;
use oxel_render::{Crop, DrawList};

use super::filters::FilterProps;
use super::handles::Tilemap;
use crate::assets::texture::{Image, Texture};
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, positive};
use crate::base::value::{IntoValue, Wrapped, conversions};
use crate::markup::optional::Plain;
use crate::markup::props::Derived;
use crate::markup::tag::Tag;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{DrawContext, Footprint, Kind, Mount, Runtime};
use crate::world::watches::{Dependency, NodePart};

/// The character of a cell with no tile.
const EMPTY: char = ' ';

/// `<tilemap>` draws a grid of tiles from rows of characters, with its top-left corner at the
/// node. Only the cells on screen cost time. It has no colliders.
///
/// ```
/// # use oxel::prelude::*;
/// # let ground = Texture::from_rgba(32, 16, &[255; 32 * 16 * 4]).unwrap();
/// let tiles = tileset(ground, [16, 16], [('#', tile([0, 0])), ('=', tile([16, 0]))]);
/// # Headless::new(320, 180).mount(
/// scene! { <tilemap tiles={tiles} map={["  ==  ", "######"]} /> }
/// # );
/// ```
#[track_caller]
pub fn tilemap() -> Tag<Tilemap, NeedsTiles, NeedsMap> {
    Tag::new("tilemap", TilemapState::default())
}

/// Where one tile's picture is. Make one with [`tile`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    offset: Vec2,
    texture: Option<Texture>,
}

/// The tile whose top-left corner is at `offset` in its set's texture, in pixels.
pub fn tile(offset: impl IntoVec2) -> Tile {
    Tile { offset: offset.into_vec2(), texture: None }
}

impl Tile {
    /// The same place in another texture than its set's.
    #[must_use]
    pub fn of(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }
}

/// Which tile each character of a map stands for. Make one with [`tileset`].
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    texture: Texture,
    tile_size: Vec2,
    tiles: BTreeMap<char, Tile>,
}

/// Tiles of `tile_size` pixels from a texture, each for a character. A space is always empty.
pub fn tileset(texture: Texture, tile_size: impl IntoVec2, tiles: impl IntoIterator<Item = (char, Tile)>) -> Tileset {
    Tileset { texture, tile_size: tile_size.into_vec2(), tiles: tiles.into_iter().collect() }
}

/// The rows of a `<tilemap>`, top first. Markup takes an array, a slice or a `Vec` of strings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows(Vec<String>);

#[diagnostic::do_not_recommend]
impl<V: IntoValue<Vec<String>, M>, M> IntoValue<Rows, Wrapped<M>> for V {
    fn into_value(self) -> Checked<Rows> {
        IntoValue::<Vec<String>, M>::into_value(self).map(Rows)
    }
}

conversions!(Rows {
    [] &[&str], |rows| Rows(rows.iter().map(|&row| row.to_owned()).collect());
    [] Vec<&str>, |rows| Rows(rows.into_iter().map(str::to_owned).collect());
});

impl Plain for Tileset {}
impl Plain for Rows {}
impl Validate for Tileset {}
impl Validate for Rows {}

#[derive(Props)]
#[props(handle = Tilemap)]
pub(crate) struct TilemapState {
    /// Which tile each character stands for.
    #[prop(required, set = set_tiles)]
    tiles: Derived<Tileset>,
    /// The rows, top first and all of one length. Each character is a tile of the set, or a space.
    #[prop(required_second, set = set_map, own_setter)]
    map: Derived<Rows>,
    /// The size to draw one cell at, in pixels. Default: that of a tile.
    #[prop(check = positive)]
    display_size: Option<Vec2>,
    /// Blends its pixels into each other when it is scaled or turned. Default: the game's `smooth`.
    #[prop]
    smooth: Option<bool>,
    #[prop(flatten)]
    filters: FilterProps,
    tile_size: Vec2,
    art: BTreeMap<char, (Arc<Image>, Crop)>,
    columns: usize,
    cells: Vec<char>,
}

impl Tilemap {
    /// Replaces all rows.
    #[track_caller]
    pub fn set_map(self, rows: impl IntoIterator<Item: Into<String>>) {
        let rows = Rows(rows.into_iter().map(Into::into).collect());
        self.write("set_map", |runtime, id| set_map(runtime, id, rows));
    }

    /// The character of one cell, or `None` outside the map.
    #[track_caller]
    pub fn cell(self, column: usize, row: usize) -> Option<char> {
        let ask = move |runtime: &mut Runtime, id| {
            let state = runtime.state::<TilemapState>(id)?;
            state.index(column, row).map(|index| state.cells[index])
        };
        self.ask(Dependency::Part(cell_part(column, row)), 0, ask).value().flatten()
    }

    /// Changes one cell.
    #[track_caller]
    pub fn set_cell(self, column: usize, row: usize, character: char) {
        self.write("set_cell", |runtime, id| {
            runtime.watches.touch_part(id, cell_part(column, row));
            let state = runtime.state_of::<TilemapState>(id);
            let outside = || {
                Problem::new(format!(
                    "column {column} of row {row} is outside its {} columns and {} rows",
                    state.columns,
                    state.rows()
                ))
            };
            let index = state.index(column, row).ok_or_else(outside)?;
            check_cell(&state.art, character, column, row).map(|()| state.cells[index] = character)
        });
    }

    /// Its width and height, in pixels.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read_state(TilemapState::size)
    }
}

/// Each cell is watched by itself. No map has a side that is too long for this.
fn cell_part(column: usize, row: usize) -> NodePart {
    let [column, row] = [column, row].map(|index| u32::try_from(index).unwrap_or(u32::MAX));
    NodePart::Item(u64::from(column) << 32 | u64::from(row))
}

fn set_tiles(runtime: &mut Runtime, id: NodeId, set: Tileset) -> Checked {
    set.tile_size.check().and(positive(&set.tile_size))?;
    let load = |(&character, tile): (&char, &Tile)| {
        tile.offset.check()?;
        let crop =
            Crop { origin: tile.offset.round().as_ivec2(), size: set.tile_size.round().as_ivec2(), ..Crop::default() };
        let image = tile.texture.unwrap_or(set.texture).image().map_err(Problem::new)?;
        if crop.origin.min_element() < 0 || crop.origin.cmpge(image.size().as_ivec2()).any() {
            return Err(Problem::new(format!(
                "tile {character:?} at {} is outside its texture of {}; give its top-left corner in pixels",
                tile.offset,
                image.size()
            )));
        }
        Ok((character, (image, crop)))
    };
    let art = set.tiles.iter().map(load).collect::<Checked<_>>()?;
    let is_started = runtime.is_started(id);
    let state = runtime.state_of::<TilemapState>(id);
    if is_started {
        check_cells(&art, &state.cells, state.columns)?;
    }
    state.art = art;
    state.tile_size = set.tile_size;
    Ok(())
}

fn set_map(runtime: &mut Runtime, id: NodeId, Rows(rows): Rows) -> Checked {
    let columns = rows.first().map_or(0, |row| row.chars().count());
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.chars().count() != columns) {
        return Err(Problem::new(format!(
            "row {index} has {} characters and row 0 has {columns}; pad it with spaces",
            row.chars().count()
        )));
    }
    let cells: Vec<char> = rows.iter().flat_map(|row| row.chars()).collect();
    let is_started = runtime.is_started(id);
    let state = runtime.state_of::<TilemapState>(id);
    if is_started {
        check_cells(&state.art, &cells, columns)?;
    }
    state.cells = cells;
    state.columns = columns;
    runtime.watches.touch_all_parts(id);
    Ok(())
}

fn check_cells<T>(art: &BTreeMap<char, T>, cells: &[char], columns: usize) -> Checked {
    cells.iter().enumerate().try_for_each(|(index, &cell)| check_cell(art, cell, index % columns, index / columns))
}

fn check_cell<T>(art: &BTreeMap<char, T>, cell: char, column: usize, row: usize) -> Checked {
    if cell == EMPTY || art.contains_key(&cell) {
        return Ok(());
    }
    Err(Problem::new(format!("column {column} of row {row} is {cell:?}; give a space or one of {:?}", art.keys())))
}

impl TilemapState {
    fn rows(&self) -> usize {
        self.cells.len().checked_div(self.columns).unwrap_or(0)
    }

    fn index(&self, column: usize, row: usize) -> Option<usize> {
        (column < self.columns && row < self.rows()).then(|| row * self.columns + column)
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows() as f32) * self.cell_size()
    }

    fn cell_size(&self) -> Vec2 {
        self.display_size.unwrap_or(self.tile_size)
    }
}

/// The cells of a grid that may be on screen, as column and row.
fn visible_cells(
    [min, max]: [Vec2; 2],
    transform: Affine2,
    cell_size: Vec2,
    first: IVec2,
    end: IVec2,
) -> impl Iterator<Item = IVec2> {
    let to_cells = (transform * Affine2::from_scale(cell_size)).inverse();
    let corners = [min, max.with_x(min.x), max.with_y(min.y), max].map(|corner| to_cells.transform_point2(corner));
    let area = Aabb::around(&corners);
    let (first, end) = if to_cells.is_finite() {
        ((area.min - 1.0).as_ivec2().max(first), (area.max + 2.0).as_ivec2().min(end))
    } else {
        (first, first)
    };
    (first.y..end.y).flat_map(move |row| (first.x..end.x).map(move |column| IVec2::new(column, row)))
}

impl Kind for TilemapState {
    fn footprint(&self) -> Footprint {
        Footprint::Fixed(Aabb { min: Vec2::ZERO, max: self.size() })
    }

    fn enter(&mut self, _: &mut Runtime, _: NodeId, _: &mut Mount) -> Checked {
        check_cells(&self.art, &self.cells, self.columns).map_err(|problem| problem.of("map"))
    }

    fn bounds(&mut self) -> Bounds {
        Bounds::Within(Aabb { min: Vec2::ZERO, max: self.size() })
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, _: &DrawContext) {
        let (size, paint) = (self.cell_size(), self.filters.paint().smooth(self.smooth).unless_plain());
        for cell in visible_cells(
            list.visible_part(),
            transform,
            size,
            IVec2::ZERO,
            IVec2::new(self.columns as i32, self.rows() as i32),
        ) {
            if let Some((image, crop)) = self.art.get(&self.cells[cell.y as usize * self.columns + cell.x as usize]) {
                let transform = transform * Affine2::from_translation(cell.as_vec2() * size);
                image.with(|bitmap| list.sprite(transform, bitmap, *crop, size, paint.as_ref()));
            }
        }
    }
}

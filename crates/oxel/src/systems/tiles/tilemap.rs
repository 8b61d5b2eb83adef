//! `<tilemap>`.

use std::collections::BTreeMap;

use glam::{Affine2, IVec2, Vec2};
use oxel_geometry::{Aabb, IntoVec2, Number};
use oxel_macros::Props;
use oxel_render::DrawList;
use oxel_tiled::{Collider, ColliderMerger};

use super::cell_colliders::{change_colliders, forget_colliders, replace_colliders, transformed};
use super::cells::{cell_of, cell_part};
use super::solid::{EMPTY, Solidity, TileChoice};
use super::tileset::{TileArt, Tileset};
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, positive};
use crate::base::value::{Groups, IntoValue, Wrapped, conversions};
use crate::markup::optional::Plain;
use crate::markup::props::Derived;
use crate::markup::tag::{FollowUp, Tag};
use crate::systems::drawing::filters::FilterProps;
use crate::systems::drawing::handles::Tilemap;
use crate::tree::node::{Bounds, NodeId};
use crate::world::node::Node;
use crate::world::runtime::{DrawContext, Footprint, Kind, Mount, Runtime, with_runtime};
use crate::world::watches::Dependency;

/// New rows that differ in more cells than this are another level, whose colliders are all made anew.
const MAX_EDITS: usize = 4096;

/// `<tilemap>` draws a grid of tiles from rows of characters, with its top-left corner at the
/// node. Only the cells on screen cost time. Its `solid` tiles get static colliders, which are its children.
///
/// ```
/// # use oxel::prelude::*;
/// # let ground = Texture::from_rgba(32, 16, &[255; 32 * 16 * 4]).unwrap();
/// let tiles = tileset(ground, [16, 16], [('#', tile([0, 0])), ('=', tile([16, 0]))]);
/// # Headless::new(320, 180).mount(
/// scene! { <tilemap tiles={tiles} map={["  ==  ", "######"]} solid="#" oneWay="=" /> }
/// # );
/// ```
#[track_caller]
pub fn tilemap() -> Tag<Tilemap, NeedsTiles, NeedsMap> {
    // This runs once the props that never change are set. Each of the others follows itself up.
    Tag::new("tilemap", TilemapState::default()).attach(update_colliders)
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

impl Plain for Rows {}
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
    #[prop(check = positive, set = set_display_size)]
    display_size: Option<Vec2>,
    /// The tiles that block: all, some as in `"#%"`, or some with their groups as in `{[("#", "wall"), ("~", "water")]}`.
    #[prop(set = set_solid)]
    solid: TileChoice,
    /// The tiles that block only what comes down on their tops, given like `solid`.
    #[prop(set = set_one_way)]
    one_way: TileChoice,
    /// The tiles that report what they touch and never block, given like `solid`.
    #[prop(set = set_sensor)]
    sensor: TileChoice,
    /// The groups of the colliders that are given none of their own.
    #[prop(fixed, takes = Groups, no_getter)]
    group: Option<Groups>,
    /// Blends its pixels into each other when it is scaled or turned. Default: the game's `smooth`.
    #[prop]
    smooth: Option<bool>,
    #[prop(flatten)]
    filters: FilterProps,
    tile_size: Vec2,
    art: BTreeMap<char, TileArt>,
    cells: Cells,
    /// What its colliders were made from, if it has any.
    collided: Option<Box<(Solidity, Cells)>>,
}

#[derive(Clone, Default)]
struct Cells {
    /// Its columns and rows.
    count: IVec2,
    characters: Vec<char>,
}

impl Cells {
    fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.min_element() >= 0 && cell.cmplt(self.count).all();
        is_inside.then(|| cell.y as usize * self.count.x as usize + cell.x as usize)
    }

    fn get(&self, cell: IVec2) -> Option<char> {
        self.index(cell).map(|index| self.characters[index])
    }

    /// Row by row, those that there are from `first` up to `end`.
    fn between(&self, first: IVec2, end: IVec2) -> impl Iterator<Item = (IVec2, char)> {
        let (first, end) = (first.max(IVec2::ZERO), end.min(self.count));
        let cells = (first.y..end.y).flat_map(move |row| (first.x..end.x).map(move |column| IVec2::new(column, row)));
        cells.filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    fn all(&self) -> impl Iterator<Item = (IVec2, char)> {
        self.between(IVec2::ZERO, self.count)
    }
}

impl Tilemap {
    /// Replaces all rows. If they are of the same size, only the colliders of the cells that differ change.
    #[track_caller]
    pub fn set_map(self, rows: impl IntoIterator<Item: Into<String>>) {
        self.set_prop("set_map", set_map, Ok(Rows(rows.into_iter().map(Into::into).collect())));
    }

    /// The character of one cell, or `None` outside the map.
    #[track_caller]
    pub fn cell(self, column: impl Number, row: impl Number) -> Option<char> {
        self.character_at(cell_of(column, row))
    }

    #[track_caller]
    fn character_at(self, cell: IVec2) -> Option<char> {
        let ask = move |runtime: &mut Runtime, id| runtime.state::<TilemapState>(id)?.cells.get(cell);
        self.ask(Dependency::Part(cell_part(cell)), 0, ask).value().flatten()
    }

    /// Changes one cell: its picture, its collider and the paths past it, at once. A space empties it.
    #[track_caller]
    pub fn set_cell(self, column: impl Number, row: impl Number, character: char) {
        let cell = cell_of(column, row);
        let change = self.write("set_cell", |runtime, id| {
            runtime.watches.touch_part(id, cell_part(cell));
            let state = runtime.state_of::<TilemapState>(id);
            let outside = || {
                let IVec2 { x: columns, y: rows } = state.cells.count;
                Problem::new(format!(
                    "column {} of row {} is outside its {columns} columns and {rows} rows",
                    cell.x, cell.y
                ))
            };
            let index = state.cells.index(cell).ok_or_else(outside)?;
            check_cell(&state.art, (cell, character))?;
            state.cells.characters[index] = character;
            Ok(state.collided.as_deref_mut().and_then(|(solidity, cells)| {
                let index = cells.index(cell)?;
                let before = std::mem::replace(&mut cells.characters[index], character);
                Some([before, character].map(|character| solidity.collider(cell, character)))
            }))
        });
        if let Some([removed, added]) = change.flatten() {
            change_colliders(self.key, removed.as_slice(), Vec::from_iter(added));
        }
    }

    /// The column and the row of the cell at a point of the world, which may be outside the map.
    #[track_caller]
    pub fn cell_at(self, point: impl IntoVec2) -> (i32, i32) {
        let place = self.to_local(point) / self.read_state(TilemapState::cell_size);
        cell_of(place.x, place.y).into()
    }

    /// The middle of a cell, in the world.
    #[track_caller]
    pub fn cell_center(self, column: impl Number, row: impl Number) -> Vec2 {
        self.to_global((cell_of(column, row).as_vec2() + 0.5) * self.read_state(TilemapState::cell_size))
    }

    /// Its width and height, in pixels.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read_state(TilemapState::size)
    }
}

/// Makes a change that may alter its colliders.
fn change(runtime: &mut Runtime, id: NodeId, change: impl FnOnce(&mut TilemapState)) -> Checked<FollowUp> {
    change(runtime.state_of(id));
    Ok(FollowUp(Some(update_colliders)))
}

fn set_display_size(runtime: &mut Runtime, id: NodeId, size: Option<Vec2>) -> Checked<FollowUp> {
    change(runtime, id, |state| state.display_size = size)
}

fn set_solid(runtime: &mut Runtime, id: NodeId, tiles: TileChoice) -> Checked<FollowUp> {
    change(runtime, id, |state| state.solid = tiles)
}

fn set_one_way(runtime: &mut Runtime, id: NodeId, tiles: TileChoice) -> Checked<FollowUp> {
    change(runtime, id, |state| state.one_way = tiles)
}

fn set_sensor(runtime: &mut Runtime, id: NodeId, tiles: TileChoice) -> Checked<FollowUp> {
    change(runtime, id, |state| state.sensor = tiles)
}

fn set_tiles(runtime: &mut Runtime, id: NodeId, set: Tileset) -> Checked<FollowUp> {
    let art = set.load()?;
    if runtime.is_started(id) {
        check_cells(&art, &runtime.state_of::<TilemapState>(id).cells)?;
    }
    change(runtime, id, |state| {
        state.art = art;
        state.tile_size = set.tile_size;
    })
}

fn set_map(runtime: &mut Runtime, id: NodeId, Rows(rows): Rows) -> Checked<FollowUp> {
    let columns = rows.first().map_or(0, |row| row.chars().count());
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.chars().count() != columns) {
        return Err(Problem::new(format!(
            "row {index} has {} characters and row 0 has {columns}; pad it with spaces",
            row.chars().count()
        )));
    }
    let count = IVec2::new(columns as i32, if columns == 0 { 0 } else { rows.len() as i32 });
    let cells = Cells { count, characters: rows.iter().flat_map(|row| row.chars()).collect() };
    if runtime.is_started(id) {
        check_cells(&runtime.state_of::<TilemapState>(id).art, &cells)?;
    }
    runtime.watches.touch_all_parts(id);
    change(runtime, id, |state| state.cells = cells)
}

fn check_cells(art: &BTreeMap<char, TileArt>, cells: &Cells) -> Checked {
    cells.all().try_for_each(|cell| check_cell(art, cell))
}

fn check_cell(art: &BTreeMap<char, TileArt>, (cell, character): (IVec2, char)) -> Checked {
    if character == EMPTY || art.contains_key(&character) {
        return Ok(());
    }
    let IVec2 { x: column, y: row } = cell;
    Err(Problem::new(format!("column {column} of row {row} is {character:?}; give a space or one of {:?}", art.keys())))
}

/// What brings a map's colliders up to date with its props.
enum ColliderUpdate {
    Edit { removed: Vec<Collider>, added: Vec<Collider> },
    Replace(Option<Groups>, Vec<Collider>),
}

fn update_colliders(node: Node) {
    let update = |runtime: &mut Runtime| {
        let id = runtime.living(node)?;
        runtime.state_mut::<TilemapState>(id)?.collider_update()
    };
    match with_runtime(update) {
        Some(ColliderUpdate::Edit { removed, added }) => change_colliders(node.key, &removed, added),
        Some(ColliderUpdate::Replace(groups, colliders)) => replace_colliders(node.key, node.key, groups, colliders),
        None => {}
    }
}

impl TilemapState {
    fn size(&self) -> Vec2 {
        self.cells.count.as_vec2() * self.cell_size()
    }

    fn cell_size(&self) -> Vec2 {
        self.display_size.unwrap_or(self.tile_size)
    }

    /// The cells that may reach into an area of its own pixels.
    fn cells_near(&self, area: Aabb) -> impl Iterator<Item = (IVec2, char)> {
        let [first, last] = [area.min, area.max].map(|corner| corner / self.cell_size());
        self.cells.between((first - 1.0).as_ivec2(), (last + 2.0).as_ivec2())
    }

    pub(super) fn colliders_near(&self, area: Aabb) -> Vec<(IVec2, Collider)> {
        let Some((solidity, _)) = self.collided.as_deref() else { return Vec::new() };
        self.cells_near(area)
            .filter_map(|(cell, character)| Some((cell, solidity.collider(cell, character)?)))
            .collect()
    }

    fn collider_update(&mut self) -> Option<ColliderUpdate> {
        let Self { solid, one_way, sensor, group, cells, .. } = &*self;
        let [solid, one_way, sensor] = [solid, one_way, sensor].map(TileChoice::clone);
        let solidity = Solidity { solid, one_way, sensor, groups: group.clone(), cell_size: self.cell_size() };
        // Until its `tiles` are set, its cells have no size.
        let now = (solidity.has_any() && solidity.cell_size != Vec2::ZERO).then(|| Box::new((solidity, cells.clone())));
        let before = std::mem::replace(&mut self.collided, now);
        let Some((solidity, cells)) = self.collided.as_deref() else {
            return before.map(|_| ColliderUpdate::Replace(None, Vec::new()));
        };
        if let Some((_, old)) = before.as_deref().filter(|(rules, old)| rules == solidity && old.count == cells.count) {
            let differing = old.all().zip(&cells.characters).filter(|((_, old), new)| old != *new);
            let edits =
                differing.map(|((cell, old), &new)| [old, new].map(|character| solidity.collider(cell, character)));
            let edits: Vec<_> = edits.filter(|[old, new]| old != new).take(MAX_EDITS + 1).collect();
            if edits.len() <= MAX_EDITS {
                let [removed, added] = [0, 1].map(|side| edits.iter().filter_map(|edit| edit[side].clone()).collect());
                return Some(ColliderUpdate::Edit { removed, added });
            }
        }
        let mut merger = ColliderMerger::default();
        cells
            .all()
            .filter_map(|(cell, character)| solidity.collider(cell, character))
            .for_each(|part| _ = merger.add(part));
        Some(ColliderUpdate::Replace(solidity.groups.clone(), merger.finish()))
    }
}

impl Kind for TilemapState {
    fn footprint(&self) -> Footprint {
        Footprint::Fixed(Aabb { min: Vec2::ZERO, max: self.size() })
    }

    fn enter(&mut self, _: &mut Runtime, _: NodeId, _: &mut Mount) -> Checked {
        check_cells(&self.art, &self.cells).map_err(|problem| problem.of("map"))
    }

    #[cfg(feature = "dev")]
    fn sync(&mut self, _: &mut Runtime, _: NodeId) -> Checked {
        self.art.values_mut().for_each(|art| art.loaded.follow_edit());
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        forget_colliders(runtime, id);
    }

    fn bounds(&mut self) -> Bounds {
        Bounds::Within(Aabb { min: Vec2::ZERO, max: self.size() })
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, _: &DrawContext) {
        let (size, paint) = (self.cell_size(), self.filters.paint().smooth(self.smooth).unless_plain());
        let [min, max] = list.visible_part();
        if !transform.inverse().is_finite() {
            return;
        }
        for (cell, character) in self.cells_near(transformed(Aabb { min, max }, transform.inverse())) {
            if let Some(art) = self.art.get(&character) {
                let crop = art.crop(character, |step| self.cells.get(cell + step));
                let transform = transform * Affine2::from_translation(cell.as_vec2() * size);
                art.loaded.image.with(|bitmap| list.sprite(transform, bitmap, crop, size, paint.as_ref()));
            }
        }
    }
}

//! Which picture each character of a `<tilemap>` stands for.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use oxel_geometry::IntoVec2;
use oxel_render::Crop;

use crate::assets::texture::{LoadedTexture, Texture};
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, positive};
use crate::markup::optional::Plain;

/// Where one tile's picture is. Make one with [`tile`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    offset: Vec2,
    texture: Option<Texture>,
    rule: Option<Rule>,
    /// The characters besides its own that count as the same to its rule.
    joins: &'static str,
}

/// Picks a picture, as a column and a row from the tile's own.
#[derive(Clone, Copy, Debug)]
struct Rule(fn(Neighbors) -> [u32; 2]);

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}

/// Which of the eight cells around a tile it joins. It joins all that are outside the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is named after its cell")]
pub struct Neighbors {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
    pub up_left: bool,
    pub up_right: bool,
    pub down_left: bool,
    pub down_right: bool,
}

/// The tile whose top-left corner is at `offset` in its set's texture, in pixels.
pub fn tile(offset: impl IntoVec2) -> Tile {
    Tile { offset: offset.into_vec2(), texture: None, rule: None, joins: "" }
}

impl Tile {
    /// The same place in another texture than its set's.
    #[must_use]
    pub fn of(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Picks its picture by its four neighbours, from 4 by 4 tiles that start at its own.
    ///
    /// The first 3 by 3 are the corners, the sides and the middle of a patch. The last column is a pillar from top to
    /// bottom, the last row is a ledge from left to right, and the last tile stands alone.
    #[must_use]
    pub fn auto(self) -> Self {
        self.auto_with(|Neighbors { up, down, left, right, .. }| {
            [(left, right), (up, down)].map(|sides| match sides {
                (false, true) => 0,
                (true, true) => 1,
                (true, false) => 2,
                (false, false) => 3,
            })
        })
    }

    /// Picks its picture by a rule of your own, which gives a column and a row of tiles from its own.
    #[must_use]
    pub fn auto_with(self, rule: fn(Neighbors) -> [u32; 2]) -> Self {
        Self { rule: Some(Rule(rule)), ..self }
    }

    /// Has its rule count these characters as neighbours too, as a wall does a door in it.
    #[must_use]
    pub fn joining(self, characters: &'static str) -> Self {
        Self { joins: characters, ..self }
    }
}

/// Which tile each character of a map stands for. Make one with [`tileset`].
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    texture: Texture,
    pub(super) tile_size: Vec2,
    tiles: BTreeMap<char, (Tile, Variants)>,
}

/// Tiles of `tile_size` pixels from a texture, each for a character. A space is always empty.
pub fn tileset(texture: Texture, tile_size: impl IntoVec2, tiles: impl IntoIterator<Item = (char, Tile)>) -> Tileset {
    let tiles = tiles.into_iter().map(|(character, tile)| (character, (tile, Variants::of(&tile)))).collect();
    Tileset { texture, tile_size: tile_size.into_vec2(), tiles }
}

impl Plain for Tileset {}
impl Validate for Tileset {}

/// The cells around one, in the order of the bits of a mask.
const AROUND: [[i32; 2]; 8] = [[0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [1, -1], [-1, 1], [1, 1]];

/// A tile, ready to be drawn.
pub(super) struct TileArt {
    pub loaded: LoadedTexture,
    /// One, or with a rule one for each mask of neighbours.
    crops: Vec<Crop>,
    joins: &'static str,
}

impl TileArt {
    /// What a cell with the character `own` shows. `beside` gives the character so many cells away, if there is one.
    pub fn crop(&self, own: char, beside: impl Fn(IVec2) -> Option<char>) -> Crop {
        if let [only] = self.crops[..] {
            return only;
        }
        let joins = |step: [i32; 2]| beside(step.into()).is_none_or(|other| other == own || self.joins.contains(other));
        self.crops[AROUND.into_iter().rfold(0, |mask, step| mask << 1 | usize::from(joins(step)))]
    }
}

/// What a tile's rule gives for each mask. It is a game's code, so it is asked at once and not while drawing.
#[derive(Clone, Debug, PartialEq)]
struct Variants(Vec<[u32; 2]>);

impl Tileset {
    pub(super) fn load(&self) -> Checked<BTreeMap<char, TileArt>> {
        self.tile_size.check().and(positive(&self.tile_size))?;
        self.tiles
            .iter()
            .map(|(&character, (tile, variants))| Ok((character, self.art_of(character, tile, variants)?)))
            .collect()
    }

    fn art_of(&self, character: char, tile: &Tile, Variants(variants): &Variants) -> Checked<TileArt> {
        tile.offset.check()?;
        let loaded = LoadedTexture::new(tile.texture.unwrap_or(self.texture)).map_err(Problem::new)?;
        let image = &loaded.image;
        let crop = |&[column, row]: &[u32; 2]| {
            let offset = tile.offset + Vec2::new(column as f32, row as f32) * self.tile_size;
            let origin = offset.round().as_ivec2();
            if origin.min_element() < 0 || origin.cmpge(image.size().as_ivec2()).any() {
                return Err(Problem::new(format!(
                    "tile {character:?} at {offset} is outside its texture of {}; give its top-left corner in pixels",
                    image.size()
                )));
            }
            Ok(Crop { origin, size: self.tile_size.round().as_ivec2(), ..Crop::default() })
        };
        Ok(TileArt { crops: variants.iter().map(crop).collect::<Checked<_>>()?, loaded, joins: tile.joins })
    }
}

impl Variants {
    fn of(tile: &Tile) -> Self {
        let Some(Rule(rule)) = tile.rule else { return Self(vec![[0, 0]]) };
        let pick = |mask: u8| {
            let [up, down, left, right, up_left, up_right, down_left, down_right] =
                std::array::from_fn(|bit| mask >> bit & 1 == 1);
            rule(Neighbors { up, down, left, right, up_left, up_right, down_left, down_right })
        };
        Self((0..=u8::MAX).map(pick).collect())
    }
}

//! Which cells of a `<tilemap>` collide, and how.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use oxel_geometry::Aabb;
use oxel_tiled::{Collider, ColliderShape, CollisionSettings};

use crate::base::error::Checked;
use crate::base::validate::Validate;
use crate::base::value::{Groups, IntoValue, Wrapped, conversions};
use crate::markup::optional::Plain;

/// The character of a cell with no tile.
pub(super) const EMPTY: char = ' ';

/// Some of the tiles of a `<tilemap>`.
///
/// Markup takes `true` for all, their characters as in `"#%"`, or those with a collision group for each lot:
/// `[("#%", "wall"), ("~", "water")]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileChoice {
    has_all: bool,
    lots: Vec<(String, Option<Arc<str>>)>,
}

conversions!(TileChoice {
    [] bool, |has_all| TileChoice { has_all, lots: Vec::new() };
    [] String, |characters| TileChoice { has_all: false, lots: vec![(characters, None)] };
    [] &str, |characters| characters.to_owned().into_value()?;
});

conversions!((String, String) { [] (&str, &str), |(first, second)| (first.to_owned(), second.to_owned()); });

#[diagnostic::do_not_recommend]
impl<V: IntoValue<Vec<(String, String)>, M>, M> IntoValue<TileChoice, Wrapped<M>> for V {
    fn into_value(self) -> Checked<TileChoice> {
        let lots = IntoValue::<Vec<(String, String)>, M>::into_value(self)?.into_iter();
        Ok(TileChoice {
            has_all: false,
            lots: lots.map(|(characters, group)| (characters, Some(group.into()))).collect(),
        })
    }
}

impl Plain for TileChoice {}
impl Validate for TileChoice {}

impl TileChoice {
    /// The group that it gives a character, which may be none, if it has that character.
    fn find(&self, character: char) -> Option<Option<&Arc<str>>> {
        let lot = self.lots.iter().find(|(characters, _)| characters.contains(character));
        lot.map(|(_, group)| group.as_ref()).or((self.has_all && character != EMPTY).then_some(None))
    }
}

/// All that the colliders of a map depend on, besides its characters.
#[derive(Clone, PartialEq)]
pub(super) struct Solidity {
    pub solid: TileChoice,
    pub one_way: TileChoice,
    pub sensor: TileChoice,
    pub groups: Option<Groups>,
    pub cell_size: Vec2,
}

impl Solidity {
    pub fn has_any(&self) -> bool {
        [&self.solid, &self.one_way, &self.sensor].into_iter().any(|choice| *choice != TileChoice::default())
    }

    pub fn collider(&self, cell: IVec2, character: char) -> Option<Collider> {
        let found = [&self.one_way, &self.sensor, &self.solid].map(|choice| choice.find(character));
        found.iter().any(Option::is_some).then(|| {
            let group = found.into_iter().flatten().flatten().next().cloned();
            let [min, max] = [cell, cell + 1].map(|corner| corner.as_vec2() * self.cell_size);
            let settings = CollisionSettings::new(group, found[0].is_some(), found[1].is_some());
            Collider { shape: ColliderShape::Box(Aabb { min, max }), settings }
        })
    }
}

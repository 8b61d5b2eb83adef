//! The slices of a sheet: pivots, hit boxes and nine-slices.

use glam::Vec2;
use oxel_atlas::SliceKey;

use super::nine_slice::Borders;
use crate::assets::sheet::{Sheet, to_rect};
use crate::base::error::{Checked, Problem};
use crate::base::rect::Rect;
use crate::base::validate::Validate;
use crate::base::value::{IntoValue, Wrapped, conversions};

/// A rectangle with a name, as Aseprite's slice tool draws one. [`Sheet::slice`] gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Where it is in its frame.
    pub bounds: Rect,
    /// Where it is in the sheet's texture: the `source` of a sprite that shows only the slice.
    pub source: Rect,
    /// Its pivot in its frame, or if it has none its middle.
    pub pivot: Vec2,
    /// For a sprite's `nineSlice`, if it is a nine-slice.
    pub borders: Option<Borders>,
}

/// The point of a sprite's picture that is at its node. Markup takes a point, or the name of a slice.
#[derive(Clone, Debug, PartialEq)]
pub struct Pivot(Box<PivotSource>);

#[derive(Clone, Debug, PartialEq)]
enum PivotSource {
    Point(Vec2),
    Slice(String),
}

#[diagnostic::do_not_recommend]
impl<V: IntoValue<Vec2, M>, M> IntoValue<Pivot, Wrapped<M>> for V {
    fn into_value(self) -> Checked<Pivot> {
        IntoValue::<Vec2, M>::into_value(self).map(|point| Pivot(Box::new(PivotSource::Point(point))))
    }
}

conversions!(Pivot {
    [] String, |name| Pivot(Box::new(PivotSource::Slice(name)));
    [] &str, |name| Pivot(Box::new(PivotSource::Slice(name.to_owned())));
});

impl Validate for Pivot {
    fn check(&self) -> Checked {
        if let PivotSource::Point(point) = *self.0 { point.check() } else { Ok(()) }
    }
}

impl Pivot {
    /// Where it is in a frame of a sheet. A slice has no place until there is a sheet.
    pub(super) fn point(&self, shown: Option<(Sheet, u32)>) -> Checked<Option<Vec2>> {
        match (&*self.0, shown) {
            (&PivotSource::Point(point), _) => Ok(Some(point)),
            (PivotSource::Slice(name), Some((sheet, frame))) => {
                // In a frame where the slice is hidden, the sprite must not jump.
                let key = sheet.with_slice(name, |slice| slice.at(frame).or(slice.keys.first()).copied())?;
                Ok(key.as_ref().map(pivot_of))
            }
            (PivotSource::Slice(_), None) => Ok(None),
        }
    }
}

impl Sheet {
    /// A slice as it is in one frame. `None` if there is none of that name, or it is hidden there.
    pub fn slice(self, name: &str, frame: impl TryInto<u32>) -> Option<Slice> {
        self.find_slice(name, frame.try_into().ok()?).ok()?
    }

    /// The error is for a name that no slice has.
    pub(super) fn find_slice(self, name: &str, frame: u32) -> Checked<Option<Slice>> {
        let key = self.with_slice(name, |slice| slice.at(frame).copied())?.filter(|_| frame < self.frame_count());
        Ok(key.map(|key| {
            let (bounds, whole) = (to_rect(key.bounds), self.frame(frame));
            let in_texture = |point: Vec2| (whole.min + point).clamp(whole.min, whole.max);
            Slice {
                bounds,
                source: Rect { min: in_texture(bounds.min), max: in_texture(bounds.max) },
                pivot: pivot_of(&key),
                borders: key.center.map(to_rect).map(|center| Borders {
                    near: center.min.max(Vec2::ZERO),
                    far: (bounds.size() - center.max).max(Vec2::ZERO),
                }),
            }
        }))
    }

    fn with_slice<T>(self, name: &str, read: impl FnOnce(&oxel_atlas::Slice) -> T) -> Checked<T> {
        self.read_atlas(|atlas| atlas.slices.iter().find(|slice| slice.name == name).map(read)).ok_or_else(|| {
            let names =
                self.read_atlas(|atlas| Some(Vec::from_iter(atlas.slices.iter().map(|slice| &*slice.name)).join(", ")));
            Problem::new(format!("its sheet has no slice \"{name}\"; give one of [{}]", names.unwrap_or_default()))
        })
    }
}

fn pivot_of(key: &SliceKey) -> Vec2 {
    let bounds = to_rect(key.bounds);
    key.pivot.map_or(bounds.center(), |pivot| bounds.min + pivot.as_vec2())
}

//! Stretching a picture while its borders keep their size.

use glam::{Affine2, IVec2, Vec2};
use oxel_geometry::Number;
use oxel_render::Crop;

use crate::base::error::Checked;
use crate::base::validate::{Validate, not_negative};
use crate::base::value::{FromNumber, IntoValue, conversions};

/// Four widths around a box, in pixels: the borders of a picture, a padding or a margin.
///
/// Markup takes one number for all, `[sides, top and bottom]`, or `[left, top, right, bottom]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Borders {
    pub(crate) near: Vec2,
    pub(crate) far: Vec2,
}

#[diagnostic::do_not_recommend]
impl<N: Number> IntoValue<Borders, FromNumber> for N {
    fn into_value(self) -> Checked<Borders> {
        let width = Vec2::splat(self.to_f32());
        Ok(Borders { near: width, far: width })
    }
}

conversions!(Borders {
    [X: Number, Y: Number] (X, Y), |(x, y)| {
        let widths = Vec2::new(x.to_f32(), y.to_f32());
        Borders { near: widths, far: widths }
    };
    [L: Number, T: Number, R: Number, B: Number] (L, T, R, B), |(left, top, right, bottom)| {
        Borders { near: Vec2::new(left.to_f32(), top.to_f32()), far: Vec2::new(right.to_f32(), bottom.to_f32()) }
    };
    [N: Number] [N; 2], |[x, y]| (x, y).into_value()?;
    [N: Number] [N; 4], |[left, top, right, bottom]| (left, top, right, bottom).into_value()?;
});

impl Validate for Borders {
    fn check(&self) -> Checked {
        [self.near, self.far].iter().try_for_each(|widths| widths.check().and(not_negative(widths)))
    }
}

impl Borders {
    pub(crate) const ZERO: Self = Self::around(Vec2::ZERO);

    pub(crate) const fn around(widths: Vec2) -> Self {
        Self { near: widths, far: widths }
    }

    pub(crate) fn sum(self) -> Vec2 {
        self.near + self.far
    }

    /// Whether they leave a middle in a picture of some size.
    pub(crate) fn fit_in(self, size: Vec2) -> bool {
        (self.near.round() + self.far.round()).cmplt(size).all()
    }

    /// The nine parts of a crop that is drawn at `size`, each with its own transform and size.
    pub(crate) fn slices(
        self,
        transform: Affine2,
        crop: Crop,
        size: Vec2,
    ) -> impl Iterator<Item = (Affine2, Crop, Vec2)> {
        let (near, far) = (self.near.round(), self.far.round());
        // In less room than the borders need, they shrink.
        let shrink = (size / (near + far)).min(Vec2::ONE);
        let sources = [IVec2::ZERO, near.as_ivec2(), crop.size.saturating_sub(far.as_ivec2()), crop.size];
        let targets = [Vec2::ZERO, near * shrink, size - far * shrink, size];
        (0..9).map(move |index| {
            let (column, row) = (index % 3, index / 3);
            let source = |step: usize| IVec2::new(sources[column + step].x, sources[row + step].y);
            let [start, end] = [0, 1].map(|step| Vec2::new(targets[column + step].x, targets[row + step].y));
            let corner = Vec2::select(glam::BVec2::new(crop.flip_x, crop.flip_y), size - end, start);
            let part = Crop {
                origin: crop.origin.saturating_add(source(0)),
                size: source(1).saturating_sub(source(0)),
                ..crop
            };
            (transform * Affine2::from_translation(corner), part, end - start)
        })
    }
}

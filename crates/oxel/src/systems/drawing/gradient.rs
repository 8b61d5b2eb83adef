//! Gradients, for the inside of a shape.

use glam::Vec2;
use oxel_geometry::{IntoVec2, Number};
use oxel_render::{Color, Ramp};

use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, require};
use crate::base::value::IntoValue;

/// Colours that change across a shape, in its own pixels. Make one with [`linear_gradient`] or [`radial_gradient`].
///
/// Beyond its ends the first and the last colour go on. A bad value in it is refused where it is used.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    start: Vec2,
    end: Vec2,
    is_radial: bool,
    /// Each colour with how far along it lies, or what is wrong with them.
    stops: Result<Vec<(f32, Color)>, String>,
}

/// Colours that are evenly spaced from one point to another: `linear_gradient([0, 0], [0, 40], ["#124", "#f80"])`.
pub fn linear_gradient<M>(from: impl IntoVec2, to: impl IntoVec2, colors: impl IntoValue<Vec<Color>, M>) -> Gradient {
    let spaced = |colors: Vec<Color>| {
        let last = colors.len().saturating_sub(1).max(1) as f32;
        colors.into_iter().enumerate().map(|(index, color)| (index as f32 / last, color)).collect()
    };
    let stops = colors.into_value().map(spaced).map_err(Problem::into_text);
    Gradient { start: from.into_vec2(), end: to.into_vec2(), is_radial: false, stops }
}

/// Colours that are evenly spaced from a centre out to a radius.
pub fn radial_gradient<M>(
    center: impl IntoVec2,
    radius: impl Number,
    colors: impl IntoValue<Vec<Color>, M>,
) -> Gradient {
    let center = center.into_vec2();
    Gradient { is_radial: true, ..linear_gradient(center, center + Vec2::X * radius.to_f32(), colors) }
}

impl Gradient {
    /// The same with each colour at its own share of the way, from 0 to 1 and in order: `.stops([0.0, 0.8, 1.0])`.
    #[must_use]
    pub fn stops(self, shares: impl IntoIterator<Item: Number>) -> Self {
        let shares: Vec<f32> = shares.into_iter().map(Number::to_f32).collect();
        let placed = |stops: Vec<(f32, Color)>| {
            if shares.len() != stops.len() {
                return Err(format!("it has {} stops and {} colours; give one for each", shares.len(), stops.len()));
            }
            Ok(shares.into_iter().zip(stops).map(|(share, (_, color))| (share, color)).collect())
        };
        Self { stops: self.stops.and_then(placed), ..self }
    }

    pub(super) fn ramp(&self) -> Ramp {
        let stops = self.stops.as_deref().unwrap_or_default();
        if self.is_radial {
            Ramp::radial(self.start, self.start.distance(self.end), stops)
        } else {
            Ramp::linear(self.start, self.end, stops)
        }
    }
}

impl Validate for Gradient {
    fn check(&self) -> Checked {
        let stops = self.stops.as_ref().map_err(Problem::new)?;
        let shares: Vec<f32> = stops.iter().map(|&(share, _)| share).collect();
        let are_in_order = shares.is_sorted() && shares.iter().all(|share| (0.0..=1.0).contains(share));
        self.start.check().and(self.end.check())?;
        require(self.start != self.end, &"of no length", "two different points, or a radius of more than 0")?;
        require(!stops.is_empty(), &"without colours", "at least one")?;
        require(are_in_order, &format_args!("with the stops {shares:?}"), "numbers from 0 to 1, in order")?;
        stops.iter().try_for_each(|(_, color)| color.check())
    }
}

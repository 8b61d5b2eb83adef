//! The values that the props of joints take.

use glam::Vec2;

use crate::base::error::Checked;
use crate::base::validate::{Amounts, Validate, require, require_each};

const MAX_DISTANCE: f32 = 1e7;

pub(super) fn distance(value: &impl Amounts) -> Checked {
    require_each(value, |amount| (0.0..=MAX_DISTANCE).contains(&amount), "a number from 0 to 1e7")
}

pub(super) fn frequency(hertz: &impl Amounts) -> Checked {
    require_each(hertz, |amount| (1e-3..=1e4).contains(&amount), "hertz from 0.001 to 10000")
}

pub(super) fn direction(axis: &Vec2) -> Checked {
    require(axis.try_normalize().is_some(), axis, "a direction, such as [1, 0]")
}

pub(super) fn angle_limits(limits: &Option<[f32; 2]>) -> Checked {
    limits_within(limits, 178.0, "the lesser first, both within ±178 degrees")
}

pub(super) fn travel_limits(limits: &Option<[f32; 2]>) -> Checked {
    limits_within(limits, MAX_DISTANCE, "the lesser first, both within ±1e7 pixels")
}

fn limits_within(limits: &Option<[f32; 2]>, reach: f32, wanted: &str) -> Checked {
    let Some([least, most]) = *limits else { return Ok(()) };
    require(-reach <= least && least <= most && most <= reach, &format_args!("[{least}, {most}]"), wanted)
}

impl Validate for [f32; 2] {}

//! Lays frames out in one bitmap.

use glam::IVec2;
use oxel_render::{Bitmap, MAX_IMAGE_SIDE};

use crate::atlas::Region;

/// A clear bitmap, and a region of it for each of `sizes`. The frames stand in rows, the tallest first.
pub(crate) fn pack(sizes: &[IVec2]) -> Result<(Bitmap, Vec<Region>), String> {
    let too_large = || {
        let count = sizes.len();
        format!(
            "its {count} frames do not fit whole into {MAX_IMAGE_SIDE}×{MAX_IMAGE_SIDE} pixels; split it into several"
        )
    };
    let area: f64 = sizes.iter().map(|size| size.as_dvec2().element_product()).sum();
    let side = MAX_IMAGE_SIDE as i32;
    // About square wastes least, but only the full width has room for the most.
    let widths = [(area.sqrt().ceil() as i32).min(side), side];
    let (size, regions) = widths.into_iter().find_map(|width| in_rows(sizes, width)).ok_or_else(too_large)?;
    Ok((Bitmap::blank(size.x as u32, size.y as u32).map_err(|_| too_large())?, regions))
}

fn in_rows(sizes: &[IVec2], width: i32) -> Option<(IVec2, Vec<Region>)> {
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| -sizes[index].y);
    let (mut regions, mut next, mut extent) = (vec![Region::default(); sizes.len()], IVec2::ZERO, IVec2::ONE);
    for index in order {
        let size = sizes[index];
        if next.x > 0 && next.x + size.x > width {
            next = IVec2::new(0, extent.y);
        }
        regions[index] = Region { origin: next, size };
        extent = Some(extent.max(next + size)).filter(|extent| extent.max_element() <= MAX_IMAGE_SIDE as i32)?;
        next.x += size.x;
    }
    Some((extent, regions))
}

/// Each place within a size, row by row.
pub(crate) fn places(size: IVec2) -> impl Iterator<Item = IVec2> {
    let rows = if size.x > 0 { size.y } else { 0 };
    (0..rows).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

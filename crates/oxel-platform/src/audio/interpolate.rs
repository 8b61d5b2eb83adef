//! Reads a sound between its samples.

use kira::Frame;

/// The sound at a position that counts samples and may lie between two. A loop's ends are each other's neighbours.
#[inline]
pub(super) fn sample_at(frames: &[Frame], position: f64, is_looping: bool) -> Frame {
    let index = position as usize;
    let [previous, current, next, after_next] = match frames.get(index.wrapping_sub(1)..index + 3) {
        Some(&[previous, current, next, after_next]) => [previous, current, next, after_next],
        _ => [-1, 0, 1, 2].map(|offset| {
            let index = index as isize + offset;
            let length = frames.len() as isize;
            frames[if is_looping { index.rem_euclid(length) } else { index.clamp(0, length - 1) } as usize]
        }),
    };
    kira::interpolate_frame(previous, current, next, after_next, (position - index as f64) as f32)
}

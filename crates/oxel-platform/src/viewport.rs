//! Where the frame lies in a window of another size.

use glam::{UVec2, Vec2};

/// A frame centred in a window with its aspect kept. It grows by whole factors, so that every
/// pixel is the same size, and shrinks by any.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    frame: UVec2,
    window: UVec2,
    scale: f32,
    corner: Vec2,
}

impl Viewport {
    /// Fits a frame in a window, given in physical pixels. `None` if the window has no area.
    pub fn fit(frame: UVec2, window: UVec2) -> Option<Self> {
        let most = (window.as_vec2() / frame.as_vec2()).min_element();
        let scale = if most >= 1.0 { most.floor() } else { most };
        let corner = ((window.as_vec2() - frame.as_vec2() * scale) * 0.5).floor().max(Vec2::ZERO);
        (scale > 0.0).then_some(Self { frame, window, scale, corner })
    }

    /// The size of the window.
    pub fn window(&self) -> UVec2 {
        self.window
    }

    /// Whether the window is smaller than the frame.
    pub fn is_shrunk(&self) -> bool {
        self.scale < 1.0
    }

    /// A place in the window as a place in the frame, which may lie outside it.
    pub fn to_frame(&self, physical: Vec2) -> Vec2 {
        (physical - self.corner) / self.scale
    }

    /// Scales a frame of RGBA bytes into a window of `0x00RRGGBB` pixels, with black bars.
    pub fn blit(&self, frame: &[u8], window: &mut [u32]) {
        let source_of = |axis: usize, at: usize| {
            let place = (at as f32 + 0.5 - self.corner[axis]) / self.scale;
            (0.0..self.frame[axis] as f32).contains(&place).then_some(place as usize)
        };
        let (width, pixels) = (self.window.x as usize, frame.as_chunks().0);
        for y in 0..self.window.y as usize {
            let (start, source_y) = (y * width, source_of(1, y));
            if y > 0 && source_y == source_of(1, y - 1) {
                window.copy_within(start - width..start, start);
                continue;
            }
            for (x, target) in window[start..start + width].iter_mut().enumerate() {
                let source = source_y.zip(source_of(0, x)).map(|(y, x)| pixels[y * self.frame.x as usize + x]);
                *target = source.map_or(0, |[r, g, b, _]| u32::from_be_bytes([0, r, g, b]));
            }
        }
    }
}

//! Where the picture lies in a window of another size.

use glam::{UVec2, Vec2};

/// With [`Scaling::Expand`] a game shows at most so many times its own width or height, and so many pixels.
const MAX_EXPANSION: u32 = 4;
pub(crate) const MAX_SIDE: u32 = 8192;

/// A new window fills at most this share of the monitor.
const MONITOR_SHARE: f32 = 0.9;
/// Within that it may fill this share, or so many logical pixels if that is more.
const COMFORTABLE_SHARE: f32 = 0.7;
const COMFORTABLE_SIZE: Vec2 = Vec2::new(1280.0, 800.0);

/// How a game's picture fits its window. Markup also takes the names in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scaling {
    /// As large as it can be with its aspect kept. Its pixels look equally large at any factor.
    #[default]
    Fit,
    /// Likewise, but it grows only by whole factors.
    Whole,
    /// It fills the window, so that a wider or a taller one shows more of the game.
    Expand,
}

impl Scaling {
    /// How many of its own pixels a game of some size shows in a window.
    #[doc(hidden)]
    pub fn visible_size(self, size: UVec2, window: UVec2) -> UVec2 {
        if self != Self::Expand || window.min_element() == 0 {
            return size;
        }
        let scale = (window.as_vec2() / size.as_vec2()).min_element();
        (window.as_vec2() / scale - 1e-2)
            .ceil()
            .as_uvec2()
            .clamp(size, (size * MAX_EXPANSION).min(UVec2::splat(MAX_SIDE)))
    }
}

/// A game's pixels, as RGBA bytes.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    /// Row by row.
    pub bytes: &'a [u8],
    /// Its width and height.
    pub size: UVec2,
    /// How many of them one pixel of the game has along each axis.
    pub resolution: f32,
    /// They are blended into each other as they are scaled, and not only at their edges.
    pub is_smooth: bool,
}

/// A game centred in a window, with its aspect kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    window: UVec2,
    scale: f32,
    corner: Vec2,
}

/// A column or a row of the window: the two of the picture that it lies between, and the second one's share of 256.
type Taps = Option<(usize, usize, u32)>;

impl Viewport {
    /// Fits a game's visible size in a window, given in physical pixels. `None` if the window has no area.
    pub fn fit(size: UVec2, window: UVec2, scaling: Scaling) -> Option<Self> {
        let ratios = window.as_vec2() / size.as_vec2();
        let (least, most) = (ratios.min_element(), ratios.max_element());
        let scale = match scaling {
            Scaling::Whole if least >= 1.0 => least.floor(),
            // Less than one of the game's pixels is cut off, in place of a thin bar.
            Scaling::Expand if (size.as_vec2() - window.as_vec2() / most).max_element() <= 1.0 => most,
            _ => least,
        };
        let corner = ((window.as_vec2() - size.as_vec2() * scale) * 0.5).floor().max(Vec2::ZERO);
        (least > 0.0).then_some(Self { window, scale, corner })
    }

    /// The size of the window.
    pub fn window(&self) -> UVec2 {
        self.window
    }

    /// How many pixels of the window one of the game has along each axis.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Where the game's top-left corner is in the window.
    pub fn corner(&self) -> Vec2 {
        self.corner
    }

    /// A place in the window as a place in the game, which may lie outside that.
    pub fn to_game(&self, physical: Vec2) -> Vec2 {
        (physical - self.corner) / self.scale
    }

    /// How many pixels of the window one of a picture has, and how many times narrower than that the blend between two is.
    ///
    /// Unless the picture is smooth, that blend is one pixel of the window wide. So all pixels look equally large.
    pub fn sampling(&self, picture: &Picture<'_>) -> [f32; 2] {
        let scale = self.scale / picture.resolution;
        [scale, if picture.is_smooth { 1.0 } else { scale.max(1.0) }]
    }

    /// Scales a picture into a window of `0x00RRGGBB` pixels, with black bars. `present.wgsl` does the same on a GPU.
    pub fn blit(&self, picture: &Picture<'_>, window: &mut [u32]) {
        let [columns, rows] = [0, 1].map(|axis| self.taps(picture, axis));
        let (width, pixels) = (columns.len(), picture.bytes.as_chunks().0);
        let sample = |y: usize, (left, right, share): (usize, usize, u32)| {
            let [left, right] = [left, right].map(|x| u32::from_be_bytes(pixels[y * picture.size.x as usize + x]) >> 8);
            mixed(left, right, share)
        };
        for (y, &row) in rows.iter().enumerate() {
            let start = y * width;
            if y > 0 && row == rows[y - 1] {
                window.copy_within(start - width..start, start);
                continue;
            }
            for (target, &column) in window[start..start + width].iter_mut().zip(&columns) {
                *target = match row.zip(column) {
                    Some(((top, _, 0), column)) => sample(top, column),
                    Some(((top, bottom, share), column)) => mixed(sample(top, column), sample(bottom, column), share),
                    None => 0,
                };
            }
        }
    }

    fn taps(&self, picture: &Picture<'_>, axis: usize) -> Vec<Taps> {
        let ([scale, sharpness], length) = (self.sampling(picture), picture.size[axis] as f32);
        let taps = |at: u32| {
            let place = (at as f32 + 0.5 - self.corner[axis]) / scale;
            let before = (place - 0.5).floor();
            let share = (((place - before - 1.0) * sharpness + 0.5).clamp(0.0, 1.0) * 256.0 + 0.5) as u32;
            let [first, second] = [before, before + 1.0].map(|index| index.clamp(0.0, length - 1.0) as usize);
            (0.0..length).contains(&place).then_some(match share {
                0 => (first, first, 0),
                256 => (second, second, 0),
                _ => (first, second, share),
            })
        };
        (0..self.window[axis]).map(taps).collect()
    }
}

fn mixed(from: u32, to: u32, share: u32) -> u32 {
    let channels = |mask: u32| (((from & mask) * (256 - share) + (to & mask) * share) >> 8) & mask;
    channels(0x00ff_00ff) | channels(0x0000_ff00)
}

/// The size for a game's new window: the largest whole multiple that sits comfortably on a monitor, if any does.
/// `monitor` is its size in physical pixels, and how many of those a logical one has.
pub fn first_window_size(game: UVec2, monitor: Option<(UVec2, f32)>) -> UVec2 {
    let (comfortable, most) = monitor.map_or((COMFORTABLE_SIZE, Vec2::INFINITY), |(size, density)| {
        ((size.as_vec2() * COMFORTABLE_SHARE).max(COMFORTABLE_SIZE * density), size.as_vec2() * MONITOR_SHARE)
    });
    let fitting = |room: Vec2| (room / game.as_vec2()).min_element();
    let scale = fitting(comfortable.min(most)).floor().max(1.0).min(fitting(most));
    (game.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
}

//! Occlusion culling for sprites that are drawn texel for pixel: backdrops, tiles and most characters.
//!
//! Each column of a band is one word, with a bit for each row, and images have the same for their opaque and their clear
//! pixels. So going through the sprites front to back costs a few operations a column. It finds the rows of each that
//! need no drawing, and those that can be copied instead of blended.

use std::ops::Range;

use glam::{IVec2, UVec2};

/// A bit for each row of a band, the top one lowest.
pub(crate) type Rows = u64;

/// A sprite is judged in upright strips of this width.
pub(crate) const STRIP_WIDTH: usize = 64;

/// Culling is worth its extra pass once such sprites cover a band this many times.
pub(crate) const MIN_COVER: usize = 1;

/// What shows of one strip of a sprite.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub blended: Rows,
    pub copied: Rows,
}

/// Where an image is opaque, and where it is not clear.
#[derive(Clone, Debug)]
pub(crate) struct Silhouette {
    width: usize,
    /// A word for each column of the first rows, then of the next, and last a line of zeros.
    opaque: Vec<Rows>,
    inked: Vec<Rows>,
}

impl Silhouette {
    pub fn of(size: UVec2, pixels: &[u32]) -> Self {
        let (width, height, bits) = (size.x as usize, size.y as usize, Rows::BITS as usize);
        let [mut opaque, mut inked] = [(); 2].map(|()| vec![0; (height.div_ceil(bits) + 1) * width]);
        for (y, row) in pixels.chunks(width).take(height).enumerate() {
            let words = opaque[y / bits * width..].iter_mut().zip(&mut inked[y / bits * width..]);
            for (&pixel, (opaque, inked)) in row.iter().zip(words) {
                *opaque |= Rows::from(pixel >= 0xff00_0000) << (y % bits);
                *inked |= Rows::from(pixel != 0) << (y % bits);
            }
        }
        Self { width, opaque, inked }
    }

    /// Of `opaque` or `inked`: for so many columns from a texel on, the rows from that one down.
    #[inline(always)]
    fn columns<'a>(&self, words: &'a [Rows], from: IVec2, count: usize) -> impl Iterator<Item = Rows> + use<'a> {
        let (line, skipped) = (from.y as u32 / Rows::BITS, from.y as u32 % Rows::BITS);
        let words = &words[line as usize * self.width + from.x as usize..];
        let both = words[..count].iter().zip(&words[self.width..][..count]);
        both.map(move |(upper, lower)| upper >> skipped | lower << 1 << (Rows::BITS - 1 - skipped))
    }
}

#[derive(Default)]
pub(crate) struct Cover {
    /// For each column of the band, where a sprite in front is opaque. It is empty while nothing is culled.
    opaque: Vec<Rows>,
    /// Those of the sprites that are still to be drawn, the next one last.
    strips: Vec<Strip>,
}

impl Cover {
    /// Starts on a band of so many columns, or with none, turns culling off.
    pub fn reset(&mut self, columns: usize) {
        self.opaque.clear();
        self.opaque.resize(columns, 0);
    }

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        !self.opaque.is_empty()
    }

    /// Whether nothing shows through, in a band of so many rows.
    pub fn hides_all(&self, rows: u32) -> bool {
        self.is_on() && self.opaque.iter().all(|&column| column == first_rows(rows))
    }

    /// Adds a sprite behind those that were added before. It takes some columns and rows of the band, and shows
    /// `corner` at its top left.
    #[inline(always)]
    pub fn add(&mut self, image: &Silhouette, corner: IVec2, columns: Range<usize>, rows: Range<u32>, hides: bool) {
        let own_rows = first_rows(rows.end - rows.start);
        let hiding_rows = if hides { own_rows } else { 0 };
        for (index, covers) in self.opaque[columns].chunks_mut(STRIP_WIDTH).enumerate().rev() {
            let (mut showing, mut solid) = (0, own_rows);
            let from = corner + IVec2::X * (index * STRIP_WIDTH) as i32;
            let (opaque, inked) =
                (image.columns(&image.opaque, from, covers.len()), image.columns(&image.inked, from, covers.len()));
            for (cover, (opaque, inked)) in covers.iter_mut().zip(opaque.zip(inked)) {
                showing |= inked & !(*cover >> rows.start);
                solid &= opaque;
                *cover |= (opaque & hiding_rows) << rows.start;
            }
            self.strips.push(Strip { blended: showing & own_rows & !solid, copied: showing & solid });
        }
    }

    /// The next strip from the left of the hindmost sprite that is left. Its rows count from the top of that.
    #[inline(always)]
    pub fn take_strip(&mut self) -> Strip {
        self.strips.pop().expect("each sprite that is drawn has been added")
    }
}

/// So many rows from the top, at least one.
#[inline(always)]
pub(crate) fn first_rows(count: u32) -> Rows {
    Rows::MAX >> (Rows::BITS - count)
}

/// The numbers of some rows, from the top.
#[inline(always)]
pub(crate) fn each_row(mut rows: Rows) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = (rows != 0).then_some(rows.trailing_zeros() as usize)?;
        rows &= rows - 1;
        Some(row)
    })
}

//! Keeps the glyphs that have been drawn, so that a text which changes costs little more than one which does not.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{IVec2, Mat2, Vec2};
use rustc_hash::FxHashMap;
use swash::{CacheKey, GlyphId};

use super::glyph_image::{GlyphImage, GlyphPose};
use super::typeface::Face;

/// A glyph's size and place are rounded to so many steps in a pixel. The eye sees no finer ones.
const STEPS: i32 = 4;

/// The cache is emptied when it holds more pixels than this.
const MAX_PIXELS: usize = 4 << 20;

/// What an entry takes besides its pixels, as a number of those.
const ENTRY_PIXELS: usize = 48;

thread_local! {
    static CACHE: RefCell<GlyphCache> = RefCell::default();
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    font: CacheKey,
    weight: u16,
    glyph: GlyphId,
    /// In steps.
    em: i32,
    offset: IVec2,
    turn: Option<[u32; 4]>,
}

#[derive(Default)]
pub(super) struct GlyphCache {
    images: FxHashMap<Key, Option<Rc<GlyphImage>>>,
    pixels: usize,
}

impl GlyphCache {
    /// Uses this thread's.
    pub fn with<R>(use_cache: impl FnOnce(&mut Self) -> R) -> R {
        CACHE.with_borrow_mut(use_cache)
    }

    /// A glyph whose origin is `at`, and where its top-left pixel then is. `None` if nothing shows.
    pub fn get(
        &mut self,
        face: &Face,
        glyph: GlyphId,
        em: f32,
        at: Vec2,
        turn: Option<Mat2>,
    ) -> Option<(Rc<GlyphImage>, IVec2)> {
        let (em, at) =
            ((em * STEPS as f32 + 0.5) as i32, (at * STEPS as f32 + Vec2::splat(0.5).copysign(at)).as_ivec2());
        if em < STEPS / 2 {
            return None;
        }
        if self.pixels > MAX_PIXELS {
            *self = Self::default();
        }
        let (pixel, offset) = (at.div_euclid(IVec2::splat(STEPS)), at.rem_euclid(IVec2::splat(STEPS)));
        let turn_bits = turn.map(|turn| turn.to_cols_array().map(f32::to_bits));
        let key = Key { font: face.typeface.font().key, weight: face.weight, glyph, em, offset, turn: turn_bits };
        let image = self.images.entry(key).or_insert_with(|| {
            let pose = GlyphPose { em: em as f32 / STEPS as f32, offset: offset.as_vec2() / STEPS as f32, turn };
            let image = GlyphImage::new(face, glyph, pose);
            self.pixels += ENTRY_PIXELS + image.as_ref().map_or(0, |image| image.bitmap.pixels.len());
            image.map(Rc::new)
        });
        image.as_ref().map(|image| (image.clone(), pixel.saturating_add(image.corner)))
    }
}

//! What to draw, in order, with everything off screen already left out.

use std::sync::Arc;

use glam::{Affine2, DVec2, IVec2, Vec2};

use crate::blend::LANES;
use crate::color::premultiply;
use crate::command::Command;
use crate::layer::{LayerEnd, Parallelogram};
use crate::lighting::Lighting;
use crate::pixel_rect::{PixelRect, is_upright, snapped};
use crate::sprite::{SpriteCommand, SpriteSources};
use crate::{Bitmap, Color, Crop, Layer, LightSource, Paint, PlacedLight, Ramp};

/// Each layer inside another sets a copy of its area aside. One deeper than this only clips, to an upright box.
pub const MAX_LAYER_DEPTH: usize = 64;

/// The drawing of one frame, back to front. Transforms lead to frame pixels.
///
/// Upright rectangles and images snap to whole pixels, so they stay sharp and leave no seams.
#[derive(Default)]
pub struct DrawList {
    size: IVec2,
    /// `None` leaves what is there.
    pub(crate) background: Option<u32>,
    pub(crate) commands: Vec<(PixelRect, Command)>,
    pub(crate) sources: SpriteSources,
    pub(crate) gradients: Vec<Ramp>,
    /// Each with its view.
    pub(crate) lights: Vec<(usize, PlacedLight)>,
    /// Images are sampled smoothly, unless their paint says otherwise.
    pub is_smooth: bool,
    /// Lights and lighting belong together if they were added while this was the same.
    pub view: usize,
    /// A layer was deeper than [`MAX_LAYER_DEPTH`].
    pub is_too_deep: bool,
    has_lighting: bool,
    /// Nothing is drawn outside this.
    pub(crate) scissor: PixelRect,
    open: Vec<OpenLayer>,
    /// How many of those do more than narrow the scissor, and what the contents of the innermost such one cover.
    depth: usize,
    covered: PixelRect,
}

struct OpenLayer {
    outer_scissor: PixelRect,
    outer_covered: PixelRect,
    /// Where it begins among the commands, and how it ends.
    commands: Option<(usize, LayerEnd)>,
}

impl DrawList {
    /// Starts a frame anew, keeping the storage. Without a `background` it is drawn over what is there.
    pub fn reset(&mut self, width: u32, height: u32, background: Option<Color>) {
        self.size = IVec2::new(width as i32, height as i32);
        self.background = background.map(|color| premultiply(color.to_bytes()) | 0xff00_0000);
        self.scissor = PixelRect { min: IVec2::ZERO, max: self.size };
        self.commands.clear();
        self.sources.bitmaps.clear();
        self.sources.paints.clear();
        self.gradients.clear();
        self.lights.clear();
        self.open.clear();
        self.depth = 0;
        self.view = 0;
        self.is_too_deep = false;
        self.has_lighting = false;
    }

    /// The size of the frame.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// The top-left and bottom-right corners of the part of the frame that is not clipped away.
    pub fn visible_part(&self) -> [Vec2; 2] {
        if self.scissor.is_empty() { [Vec2::ZERO; 2] } else { [self.scissor.min.as_vec2(), self.scissor.max.as_vec2()] }
    }

    /// Part of an image, stretched from the origin to `size`. Sampling never reads outside `crop`.
    #[inline]
    pub fn sprite(&mut self, transform: Affine2, bitmap: &Arc<Bitmap>, crop: Crop, size: Vec2, paint: Option<&Paint>) {
        if let Some((min, max, sprite)) = SpriteCommand::new(transform, Some(bitmap.size()), crop, size) {
            self.push_sprite(PixelRect::between(min, max), sprite, bitmap, paint);
        }
    }

    /// Part of an image, repeated at its own size from the origin to `size`, and shifted by `offset`.
    pub fn repeated_sprite(
        &mut self,
        transform: Affine2,
        bitmap: &Arc<Bitmap>,
        crop: Crop,
        [offset, size]: [Vec2; 2],
        paint: Option<&Paint>,
    ) {
        let whole = PixelRect { min: IVec2::ZERO, max: bitmap.size().as_ivec2() };
        let tile = PixelRect { min: crop.origin, max: crop.origin.saturating_add(crop.size) }.within(whole);
        if tile.is_empty() {
            return;
        }
        let origin = (-offset).round().rem_euclid((tile.max - tile.min).as_vec2()).as_ivec2();
        let crop = Crop { origin, size: size.round().as_ivec2(), ..crop };
        if let Some(corner) = crop.corner_if_unscaled(transform, size)
            && (tile.max - tile.min).min_element() >= LANES as i32
        {
            // Blending each copy as it stands is several times as fast as looking up each texel.
            let area = PixelRect::between(corner, corner + crop.size.as_dvec2()).within(self.scissor);
            for (part, shift) in copies(tile, area, origin.as_dvec2() - corner) {
                self.push_sprite(part, SpriteCommand::shifted(shift), bitmap, paint);
            }
        } else if let Some((min, max, sprite)) = SpriteCommand::new(transform, None, crop, size) {
            let mut paint = paint.cloned().unwrap_or_default();
            paint.tile = Some(tile);
            self.push_sprite(PixelRect::between(min, max), sprite, bitmap, Some(&paint));
        }
    }

    /// Has all that is added until [`end_layer`](Self::end_layer) drawn as one. `transform` is that of the clip.
    pub fn begin_layer(&mut self, transform: Affine2, layer: &Layer) {
        let (outer_scissor, outer_covered, mut mask) = (self.scissor, self.covered, None);
        if let Some([min, max]) = layer.clip {
            let (transform, size) = (transform * Affine2::from_translation(min), max - min);
            let area = if is_upright(transform) {
                let (min, max) = snapped(transform, size);
                PixelRect::between(min, max)
            } else {
                mask = Some(Parallelogram::new(transform, size));
                PixelRect::around(transform, size)
            };
            self.scissor = if mask == Some(None) { PixelRect::EMPTY } else { self.scissor.within(area) };
        }
        let opacity = (layer.opacity.clamp(0.0, 1.0) * 255.0 + 0.5) as u32;
        if opacity == 0 {
            self.scissor = PixelRect::EMPTY;
        }
        let is_needed = (opacity < 255 || mask.is_some() || layer.paint.is_some()) && !self.scissor.is_empty();
        self.is_too_deep |= is_needed && self.depth == MAX_LAYER_DEPTH;
        let commands = (is_needed && self.depth < MAX_LAYER_DEPTH).then(|| {
            self.commands.push((PixelRect::EMPTY, Command::BeginLayer { is_isolated: layer.paint.is_some() }));
            self.depth += 1;
            self.covered = PixelRect::EMPTY;
            (self.commands.len() - 1, LayerEnd { opacity, mask: mask.flatten(), paint: layer.paint.clone() })
        });
        self.open.push(OpenLayer { outer_scissor, outer_covered, commands });
    }

    /// Ends the layer that began last.
    pub fn end_layer(&mut self) {
        let Some(OpenLayer { outer_scissor, outer_covered, commands }) = self.open.pop() else { return };
        self.scissor = outer_scissor;
        let Some((begin, end)) = commands else { return };
        let area = std::mem::replace(&mut self.covered, outer_covered);
        self.depth -= 1;
        if area.is_empty() {
            return self.commands.truncate(begin);
        }
        self.commands[begin].0 = area;
        self.push(area, Command::EndLayer(Box::new(end)));
    }

    /// A light, for any [`lighting`](Self::lighting) of the same view, before or after it. It fades with its layers.
    pub fn light(&mut self, transform: Affine2, mut source: LightSource) {
        let layers = self.open.iter().filter_map(|layer| layer.commands.as_ref());
        source.color.a *= layers.map(|(_, end)| end.opacity as f32 / 255.0).product::<f32>();
        self.lights.extend(PlacedLight::new(transform, source, self.scissor).map(|light| (self.view, light)));
    }

    /// Multiplies all that has been drawn by `ambient` plus the lights.
    pub fn lighting(&mut self, ambient: Color) {
        let ambient = premultiply(Color::WHITE.lerp(ambient, ambient.a).with_alpha(1.0).to_bytes());
        self.has_lighting = true;
        self.push(self.scissor, Command::Lighting(Lighting::new(ambient, self.view)));
    }

    /// The lights that will show.
    pub fn lights_mut(&mut self) -> impl Iterator<Item = &mut PlacedLight> {
        self.lights.iter_mut().map(|(_, light)| light).filter(|_| self.has_lighting)
    }

    /// Adds a command, as far as its area is not clipped away.
    #[inline(always)]
    pub(crate) fn push(&mut self, area: PixelRect, command: Command) {
        let area = area.within(self.scissor);
        if !area.is_empty() {
            if self.depth > 0 {
                self.covered = self.covered.union(area);
            }
            self.commands.push((area, command));
        }
    }

    #[inline(always)]
    fn push_sprite(&mut self, area: PixelRect, mut sprite: SpriteCommand, bitmap: &Arc<Bitmap>, paint: Option<&Paint>) {
        if area.within(self.scissor).is_empty() {
            return;
        }
        if !self.sources.bitmaps.last().is_some_and(|last| Arc::ptr_eq(last, bitmap)) {
            self.sources.bitmaps.push(bitmap.clone());
        }
        sprite.bitmap = self.sources.bitmaps.len() as u32 - 1;
        sprite.is_smooth = paint.and_then(|paint| paint.is_smooth).unwrap_or(self.is_smooth);
        sprite.is_in_layer = self.depth > 0;
        if let Some(paint) = paint {
            sprite.paint = Some(self.sources.paints.len() as u32);
            self.sources.paints.push(paint.clone());
        }
        self.push(area, Command::Sprite(sprite));
    }
}

/// The part of an area that each copy of a tile covers, and the shift from that to the image. Adding `phase` to a
/// pixel gives its place in the endless pattern.
fn copies(tile: PixelRect, area: PixelRect, phase: DVec2) -> impl Iterator<Item = (PixelRect, IVec2)> {
    let (size, area) = (tile.max - tile.min, if area.is_empty() { PixelRect::default() } else { area });
    let first = area.min - (area.min.as_dvec2() + phase).rem_euclid(size.as_dvec2()).as_ivec2();
    let row = move |y| (first.x..area.max.x).step_by(size.x as usize).map(move |x| IVec2::new(x, y));
    let corners = (first.y..area.max.y).step_by(size.y as usize).flat_map(row);
    corners.map(move |min| (PixelRect { min, max: min + size }.within(area), tile.min - min))
}

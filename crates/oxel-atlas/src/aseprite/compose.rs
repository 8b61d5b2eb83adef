//! Puts a frame together from the cels of its visible layers.

use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use glam::IVec2;

use super::blend::blend;
use super::cels::{CelReader, Picture};
use super::file::{DAMAGED, Pixel, SpriteFile, SpriteFrame};
use crate::packing::places;

/// Flags of the header.
const HAS_LAYER_OPACITY: u32 = 1;
const COMPOSES_GROUPS: u32 = 2;
/// The flag of a layer that is only there to draw from. The parser's constant for it has other bits too.
const REFERENCE: u16 = 64;

const MAX_DEPTH: usize = 32;
/// The most pixels of one cel or tileset, and of those of all frames.
const MAX_CEL_PIXELS: f64 = (1 << 26) as f64;
const MAX_PIXELS: f64 = (1 << 30) as f64;

pub(super) struct Composer<'a> {
    file: &'a SpriteFile<'a>,
    /// For each layer that shows: the groups around it that are put together on their own, the outermost first.
    groups: Vec<Option<Vec<usize>>>,
    palette: [Pixel; 256],
}

/// A cel, with the groups around it that are still to be opened.
type NestedCel<'a> = (&'a CelChunk<'a>, &'a [usize]);

impl<'a> Composer<'a> {
    /// Fails if the work would be too much.
    pub fn new(file: &'a SpriteFile<'a>) -> Result<Self, String> {
        let (mut groups, mut open) = (Vec::<Option<Vec<usize>>>::new(), Vec::new());
        for (index, layer) in file.layers.iter().enumerate() {
            open.truncate(layer.child_level.into());
            if open.len() > MAX_DEPTH {
                return Err(format!("its groups lie more than {MAX_DEPTH} deep in each other; flatten some"));
            }
            let is_visible = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE == 0;
            let shows = is_visible && open.last().is_none_or(|&group: &usize| groups[group].is_some());
            groups
                .push(shows.then(|| if file.header.flags & COMPOSES_GROUPS == 0 { Vec::new() } else { open.clone() }));
            open.extend((layer.layer_type == LayerType::Group).then_some(index));
        }
        let composer = Self { file, groups, palette: [[0, 0, 0, 255]; 256] };
        composer.check_work().map(|()| composer)
    }

    fn check_work(&self) -> Result<(), String> {
        let (canvas, mut total) = (self.file.size().as_dvec2().element_product(), 0.0);
        for frame in &self.file.frames {
            let mut last_groups: &[usize] = &[];
            for (cel, groups) in self.shown_cels(frame) {
                let sizes = self.reader(cel).sizes(self.file.content_of(cel).ok_or(DAMAGED)?);
                let areas = sizes.map(|size| size.element_product());
                if areas.iter().any(|&area| area > MAX_CEL_PIXELS) || sizes[0].max_element() > MAX_CEL_PIXELS {
                    return Err(format!("a cel or a tileset has more than {MAX_CEL_PIXELS} pixels; crop it"));
                }
                let shared = groups.iter().zip(std::mem::replace(&mut last_groups, groups)).take_while(|(a, b)| a == b);
                total += areas[0] + areas[1] + canvas * (groups.len() - shared.count()) as f64;
            }
        }
        if total > MAX_PIXELS {
            return Err(format!(
                "its visible cels have more than {MAX_PIXELS} pixels in all; merge layers, or split it"
            ));
        }
        Ok(())
    }

    /// Frames must come in order, as each may change the palette.
    pub fn compose(&mut self, frame: &'a SpriteFrame<'a>) -> Result<Vec<Pixel>, String> {
        frame.colors.iter().for_each(|&(index, color)| self.palette[usize::from(index)] = color);
        self.flatten(&self.shown_cels(frame)).map(|picture| picture.pixels)
    }

    /// From the back to the front. A cel's z-index moves it by so many layers, but not out of such a group.
    fn shown_cels<'b>(&'b self, frame: &'b SpriteFrame<'b>) -> Vec<NestedCel<'b>> {
        let nested = |cel: &'b CelChunk<'b>| Some((cel, self.groups.get(usize::from(cel.layer_index))?.as_deref()?));
        let mut cels: Vec<_> = frame.cels.iter().filter_map(nested).collect();
        cels.sort_by_cached_key(|(cel, groups)| {
            let own = (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index, None);
            groups.iter().map(|&group| (group as i32, 0, Some(group))).chain([own]).collect::<Vec<_>>()
        });
        cels
    }

    fn flatten(&self, cels: &[NestedCel<'_>]) -> Result<Picture, String> {
        let size = self.file.size();
        let mut canvas = Picture { size, pixels: vec![[0; 4]; size.element_product() as usize] };
        for run in cels.chunk_by(|(_, a), (_, b)| !a.is_empty() && a.first() == b.first()) {
            match run[0] {
                (cel, []) => {
                    let picture = self.reader(cel).read(self.file.content_of(cel).ok_or(DAMAGED)?)?;
                    let origin = IVec2::new(cel.x.into(), cel.y.into());
                    self.paint(&mut canvas, &picture, origin, cel.layer_index.into(), cel.opacity);
                }
                (_, &[group, ..]) => {
                    let inside: Vec<_> = run.iter().map(|&(cel, groups)| (cel, &groups[1..])).collect();
                    self.paint(&mut canvas, &self.flatten(&inside)?, IVec2::ZERO, group, u8::MAX);
                }
            }
        }
        Ok(canvas)
    }

    fn reader(&self, cel: &CelChunk<'_>) -> CelReader<'_> {
        CelReader { file: self.file, layer: &self.file.layers[usize::from(cel.layer_index)], palette: &self.palette }
    }

    /// Lays a picture of some layer on the canvas, with its corner at `origin`.
    fn paint(&self, canvas: &mut Picture, picture: &Picture, origin: IVec2, layer: usize, opacity: u8) {
        let layer = &self.file.layers[layer];
        let of_layer = if self.file.header.flags & HAS_LAYER_OPACITY == 0 { u8::MAX } else { layer.opacity };
        let opacity = f32::from(opacity) * f32::from(of_layer) / (255.0 * 255.0);
        let (first, end) = (origin.max(IVec2::ZERO), (origin + picture.size).min(canvas.size));
        for place in places(end - first).map(|place| first + place) {
            let above = picture.pixels[((place.y - origin.y) * picture.size.x + place.x - origin.x) as usize];
            let below = &mut canvas.pixels[(place.y * canvas.size.x + place.x) as usize];
            *below = blend(*below, above, layer.blend_mode, opacity);
        }
    }
}

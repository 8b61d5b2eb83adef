//! Draws particles.

use glam::{Affine2, IVec2, Vec2};
use oxel_atlas::Region;
use oxel_render::{Color, Crop, DrawList, Paint, ShapeStyle};

use super::state::{EmitterState, Particle};
use super::values::ParticleShape;
use crate::assets::sheet::Sheet;
use crate::assets::texture::LoadedTexture;
use crate::systems::drawing::geometry::magnification;
use crate::tree::pose::{Moment, Pose};

/// The width of a particle with neither a texture nor a `size`.
const PLAIN_SIZE: f32 = 2.0;

impl EmitterState {
    /// `space` leads from where they are kept to the frame.
    pub(super) fn draw_particles(&self, list: &mut DrawList, space: Affine2, moment: Moment) {
        let Some(LoadedTexture { image, .. }) = &self.loaded else {
            return self.for_each_shown(
                list,
                space,
                moment,
                Vec2::splat(PLAIN_SIZE),
                |list, transform, size, color, _| {
                    let style = ShapeStyle { blend: self.blend, ..ShapeStyle::filled(color) };
                    match self.particle {
                        ParticleShape::Square => list.rectangle(transform, [-0.5 * size, size], 0.0, &style),
                        ParticleShape::Circle => list.circle(transform, Vec2::ZERO, 0.5 * size.x, &style),
                    }
                },
            );
        };
        let listed = image.atlas().filter(|_| self.sheet.is_some_and(|sheet| sheet.grid().is_none()));
        let grid = self.sheet.and_then(Sheet::grid).map_or(IVec2::ONE, |grid| grid.as_ivec2());
        let grid = grid.clamp(IVec2::ONE, image.size().as_ivec2());
        let (frame_size, frames) = match listed {
            Some(atlas) => (atlas.frames[0].region.size, atlas.frames.len() as i32),
            None => (image.size().as_ivec2() / grid, grid.element_product()),
        };
        image.with(|bitmap| {
            self.for_each_shown(list, space, moment, frame_size.as_vec2(), |list, mut transform, size, color, age| {
                let frame = ((age * frames as f32) as i32).min(frames - 1);
                let region = match listed {
                    Some(atlas) => atlas.frames[frame.max(0) as usize].region,
                    None if frame == 0 => Region { origin: IVec2::ZERO, size: frame_size },
                    None => {
                        Region { origin: IVec2::new(frame % grid.x, frame / grid.x) * frame_size, size: frame_size }
                    }
                };
                transform.translation = transform.transform_point2(-0.5 * size);
                let paint = Paint::tinted(color).blended(self.blend).unless_plain();
                list.sprite(
                    transform,
                    bitmap,
                    Crop { origin: region.origin, size: region.size, ..Crop::default() },
                    size,
                    paint.as_ref(),
                );
            });
        });
    }

    /// Gives `draw` each particle's transform, size, colour and age, unless all are off screen.
    #[inline]
    fn for_each_shown(
        &self,
        list: &mut DrawList,
        space: Affine2,
        moment: Moment,
        own_size: Vec2,
        draw: impl Fn(&mut DrawList, Affine2, Vec2, Color, f32),
    ) {
        let Some((area, most_scale)) = self.extent else { return };
        let aspect = own_size / own_size.x;
        let widest = self.size.as_ref().map_or(own_size.x, |sizes| sizes.0.iter().copied().fold(0.0, f32::max));
        let ([min, max], margin) = (list.visible_part(), widest * most_scale * aspect.length() * magnification(space));
        // The picture's own size is more than a particle that can be seen moves in a step.
        let reach = space.matrix2.abs() * (0.5 * area.size()) + margin + (max - min);
        if (space.transform_point2(area.center()) - min.midpoint(max)).abs().cmpgt(reach).any() {
            return;
        }
        let (frame, delta) = self.last_step;
        let lag = if frame == moment.frame { delta * (1.0 - moment.progress) } else { 0.0 };
        for &Particle { position, velocity, age, ageing, angle, spin, scale } in &self.particles {
            // One that started in this step has no earlier place.
            let lag = lag.min(age / ageing);
            let pose = Pose { position: position - velocity * lag, rotation: angle - spin * lag, scale: Vec2::ONE };
            let width = self.size.as_ref().map_or(own_size.x, |sizes| sizes.at(age));
            draw(list, pose.under(space), aspect * (width * scale), self.color.at(age), age);
        }
    }
}

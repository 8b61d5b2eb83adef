//! What boxes draw themselves with.

use glam::{Affine2, Vec2};
use oxel_render::{Color, Crop, DrawList, Layer, ShapeStyle};

use super::boxes::BoxProps;
use crate::assets::texture::Texture;
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::text::label::Label;

/// It takes a box's own pixels.
pub(crate) struct Painter<'a> {
    pub list: &'a mut DrawList,
    pub transform: Affine2,
}

/// A top-left corner and a size.
pub(crate) type Area = [Vec2; 2];

/// What a box has behind it where its props say nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Backing {
    pub fill: Option<Color>,
    pub border: Option<Color>,
    pub texture: Option<Texture>,
    pub corner_radius: f32,
}

impl Backing {
    pub fn panel(props: &BoxProps) -> Self {
        let theme = &props.theme;
        Self {
            fill: Some(theme.panel),
            border: theme.panel_texture.is_none().then_some(theme.border),
            texture: theme.panel_texture,
            corner_radius: theme.corner_radius,
        }
    }
}

impl Painter<'_> {
    pub fn background(&mut self, props: &BoxProps, backing: Backing) {
        let (area, radius) = ([Vec2::ZERO, props.size], props.corner_radius.unwrap_or(backing.corner_radius));
        let of_theme = backing.texture.filter(|_| props.background.is_none());
        let of_theme = of_theme.map(|image| (image, Borders::around(Vec2::splat(props.theme.nine_slice))));
        match props.texture.map(|image| (image, props.nine_slice.unwrap_or(Borders::ZERO))).or(of_theme) {
            Some((image, borders)) => self.image(image, borders, props.size),
            None => props.background.or(backing.fill).into_iter().for_each(|color| self.fill(area, radius, color)),
        }
        props.border_color.or(backing.border).into_iter().for_each(|color| self.ring(area, radius, color));
    }

    pub fn fill(&mut self, area: Area, radius: f32, color: Color) {
        if area[1].min_element() > 0.0 {
            self.list.rectangle(
                self.transform,
                area,
                radius.min(0.5 * area[1].min_element()),
                &ShapeStyle::filled(color),
            );
        }
    }

    /// A line of one pixel inside the edge.
    pub fn ring(&mut self, [corner, size]: Area, radius: f32, color: Color) {
        if size.min_element() > 1.0 {
            let radius = (radius.min(0.5 * size.min_element()) - 0.5).max(0.0);
            self.list.rectangle(self.transform, [corner + 0.5, size - 1.0], radius, &ShapeStyle::stroked(color, 1.0));
        }
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.list.path(self.transform, [(points, false)], &ShapeStyle::stroked(color, width));
    }

    pub fn label(&mut self, label: &mut Label, corner: Vec2, color: Color) {
        label.draw(self.list, self.transform * Affine2::from_translation(corner.round()), color);
    }

    pub fn clipped(&mut self, [corner, size]: Area, paint: impl FnOnce(&mut Self)) {
        self.list
            .begin_layer(self.transform, &Layer { clip: Some([corner, corner + size]), opacity: 1.0, paint: None });
        paint(self);
        self.list.end_layer();
    }

    fn image(&mut self, texture: Texture, borders: Borders, size: Vec2) {
        let Ok(image) = texture.image() else { return };
        let whole = Crop { size: image.size().as_ivec2(), ..Crop::default() };
        for (transform, crop, size) in borders.slices(self.transform, whole, size) {
            image.with(|bitmap| self.list.sprite(transform, bitmap, crop, size, None));
        }
    }
}

//! `<sprite>`.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use oxel_macros::Props;
use oxel_render::{Bitmap, Crop, DrawList, Paint};

use super::filters::FilterProps;
use super::handles::Sprite;
use crate::assets::texture::Texture;
use crate::base::error::{Checked, Problem};
use crate::base::rect::Rect;
use crate::base::validate::not_negative;
use crate::markup::props::Derived;
use crate::markup::tag::Tag;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{Kind, Runtime};

/// `<sprite>` draws a texture, or part of one, with its top-left corner at the node.
#[track_caller]
pub fn sprite() -> Tag<Sprite> {
    Tag::new("sprite", SpriteState::default())
}

#[derive(Props)]
#[props(handle = Sprite)]
pub(crate) struct SpriteState {
    /// What to draw.
    #[prop(alias = texture_id)]
    texture: Option<Texture>,
    /// The part of the texture to draw, in place of `margin` and `sourceSize`. An empty one draws nothing.
    #[prop(set = set_source, own_getter = source, own_setter)]
    source: Derived<Rect>,
    /// The top-left corner of the part of the texture to draw, in whole pixels.
    #[prop]
    margin: Vec2,
    /// The size of the part of the texture to draw; 0 stands for the whole texture's.
    #[prop(check = not_negative, set = set_source_size)]
    source_size: Vec2,
    /// The size to draw it at, in pixels. Default: that of the part.
    #[prop(check = not_negative)]
    display_size: Option<Vec2>,
    /// Mirrors it in place, left to right. Its children stay as they are.
    #[prop]
    flip_x: bool,
    /// Mirrors it in place, top to bottom.
    #[prop]
    flip_y: bool,
    /// Puts its middle at the node, so that it turns about that.
    #[prop]
    centered: bool,
    #[prop(flatten)]
    filters: FilterProps,
    /// `source` gave the size, so a side of 0 is empty and does not stand for the whole texture's.
    is_size_exact: bool,
    /// The texture's pixels, which the sprite keeps even if the texture is unloaded.
    loaded: Option<(Texture, Arc<Bitmap>)>,
    paint: Option<Box<Paint>>,
}

impl Sprite {
    /// The part of the texture that it draws.
    #[track_caller]
    pub fn source(self) -> Rect {
        self.read_state(|state: &SpriteState| Rect { min: state.margin, max: state.margin + state.part_size() })
    }

    /// Changes the part of the texture that it draws.
    #[track_caller]
    pub fn set_source(self, region: Rect) {
        self.set_prop("set_source", SpriteState::apply_source::<Self>, Ok(region));
    }

    /// The size that it is drawn at, before scaling.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read_state(|state: &SpriteState| state.display_size.unwrap_or(state.part_size()))
    }
}

fn set_source(runtime: &mut Runtime, id: NodeId, region: Rect) -> Checked {
    let state = runtime.state_of::<SpriteState>(id);
    state.margin = region.min;
    state.source_size = region.size();
    state.is_size_exact = true;
    Ok(())
}

fn set_source_size(runtime: &mut Runtime, id: NodeId, size: Vec2) -> Checked {
    let state = runtime.state_of::<SpriteState>(id);
    state.source_size = size;
    state.is_size_exact = false;
    runtime.sync(id)
}

impl SpriteState {
    #[inline]
    fn part_size(&self) -> Vec2 {
        if self.is_size_exact {
            return self.source_size;
        }
        let whole = self.loaded.as_ref().map_or(Vec2::ZERO, |(_, bitmap)| bitmap.size().as_vec2());
        Vec2::select(self.source_size.cmpeq(Vec2::ZERO), whole, self.source_size)
    }
}

impl Kind for SpriteState {
    fn sync(&mut self, _: &mut Runtime, _: NodeId) -> Checked {
        if self.texture != self.loaded.as_ref().map(|(texture, _)| *texture) {
            let load = |texture: Texture| texture.bitmap().map(|bitmap| (texture, bitmap));
            self.loaded = self.texture.map(load).transpose().map_err(|error| Problem::new(error).of("texture"))?;
        }
        match (self.filters.paint(), &mut self.paint) {
            (Some(paint), Some(kept)) => **kept = paint,
            (paint, kept) => *kept = paint.map(Box::new),
        }
        Ok(())
    }

    fn bounds(&mut self) -> Bounds {
        let size = self.display_size.unwrap_or(self.part_size());
        Bounds::Within(Aabb { min: Vec2::ZERO, max: size }.moved(if self.centered { size * -0.5 } else { Vec2::ZERO }))
    }

    #[inline]
    fn draw(&mut self, list: &mut DrawList, mut transform: Affine2) {
        let Some((_, bitmap)) = &self.loaded else { return };
        let (part, whole) = (self.part_size(), |pixels: Vec2| (pixels + Vec2::splat(0.5).copysign(pixels)).as_ivec2());
        let crop = Crop { origin: whole(self.margin), size: whole(part), flip_x: self.flip_x, flip_y: self.flip_y };
        let size = self.display_size.unwrap_or(part);
        if self.centered {
            transform.translation = transform.transform_point2(size * -0.5);
        }
        list.sprite(transform, bitmap, crop, size, self.paint.as_deref());
    }
}

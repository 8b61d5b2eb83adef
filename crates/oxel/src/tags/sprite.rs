//! `<sprite>`.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use oxel_render::{Bitmap, Crop, DrawList, Filters, Paint};

use super::filters::filter_props;
use crate::error::{Checked, Problem};
use crate::markup::define::{handle, props};
use crate::markup::rules::{Rule, not_negative};
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::{IntoProp, IntoValue, Rect, Tag, Texture};

handle! {
    /// A `<sprite>`.
    Sprite: SpriteState, use_sprite
}

/// `<sprite>` draws a texture, or part of one, with its top-left corner at the node.
#[track_caller]
pub fn sprite() -> Tag<Sprite> {
    Tag::new("sprite", SpriteState::default())
}

#[derive(Default)]
struct SpriteState {
    texture: Option<Texture>,
    margin: Vec2,
    source_size: Vec2,
    /// `source` gave that size, so a side of 0 is empty and does not stand for the whole texture's.
    is_size_exact: bool,
    display_size: Option<Vec2>,
    flip_x: bool,
    flip_y: bool,
    centered: bool,
    filters: Filters,
    /// The texture's pixels, which the sprite keeps even if the texture is unloaded.
    loaded: Option<(Texture, Arc<Bitmap>)>,
    paint: Option<Box<Paint>>,
}

props!(Sprite: SpriteState {
    /// What to draw. Default none.
    texture | texture_id: Option<Texture> => set_texture;
    /// The top-left corner of the part of the texture to draw, in whole pixels. Default `[0, 0]`.
    margin: Vec2 => set_margin;
    /// The size to draw it at, in pixels. Default: that of the part.
    display_size: Option<Vec2> where not_negative => set_display_size;
    /// Mirrors it in place, left to right. Its children stay as they are. Default false.
    flip_x: bool => set_flip_x;
    /// Mirrors it in place, top to bottom. Default false.
    flip_y: bool => set_flip_y;
    /// Puts its middle at the node, so that it turns about that. Default false.
    centered: bool => set_centered;
});

filter_props!(Sprite: SpriteState);

impl<A, B> Tag<Sprite, A, B> {
    /// The size of the part of the texture to draw; 0 stands for the whole texture's. Default 0.
    #[track_caller]
    pub fn source_size<M>(self, value: impl IntoProp<Vec2, M>) -> Self {
        self.prop("source_size", set_source_size, value)
    }

    /// The part of the texture to draw, in place of `margin` and `sourceSize`. An empty one draws nothing.
    #[track_caller]
    pub fn source<M>(self, region: impl IntoProp<Rect, M>) -> Self {
        self.prop("source", set_source, region)
    }
}

impl Sprite {
    /// The size of the part of the texture to draw, as it was given.
    #[track_caller]
    pub fn source_size(self) -> Vec2 {
        self.read_state(|state: &SpriteState| state.source_size)
    }

    /// Changes the `source_size` prop. A bad value is refused with a warning.
    #[track_caller]
    pub fn set_source_size<M>(self, value: impl IntoValue<Vec2, M>) {
        self.write("set_source_size", |runtime, id| set_source_size(runtime, id, value.into_value()?));
    }

    /// The part of the texture that it draws.
    #[track_caller]
    pub fn source(self) -> Rect {
        self.read_state(|state: &SpriteState| Rect { min: state.margin, max: state.margin + state.part_size() })
    }

    /// Changes the part of the texture that it draws.
    #[track_caller]
    pub fn set_source(self, region: Rect) {
        self.write("set_source", |runtime, id| set_source(runtime, id, region));
    }

    /// The size that it is drawn at, before scaling.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read_state(|state: &SpriteState| state.display_size.unwrap_or(state.part_size()))
    }
}

fn set_source(runtime: &mut Runtime, id: NodeId, region: Rect) -> Checked {
    region.check()?;
    let state = runtime.state_of::<SpriteState>(id);
    state.margin = region.min;
    state.source_size = region.size();
    state.is_size_exact = true;
    Ok(())
}

fn set_source_size(runtime: &mut Runtime, id: NodeId, size: Vec2) -> Checked {
    not_negative(&size).and(size.check())?;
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
        match (Paint::filtered(&self.filters), &mut self.paint) {
            (Some(paint), Some(kept)) => **kept = paint,
            (paint, kept) => *kept = paint.map(Box::new),
        }
        Ok(())
    }

    fn reach(&self) -> f32 {
        self.display_size.unwrap_or(self.part_size()).length()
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

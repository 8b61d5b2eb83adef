//! `<sprite>`.

use std::panic::Location;

use glam::{Affine2, BVec2, Vec2};
use oxel_geometry::{Aabb, Shape, shapes};
use oxel_macros::Props;
use oxel_render::{Crop, DrawList, Paint};

use super::filters::FilterProps;
use super::handles::Sprite;
use super::nine_slice::Borders;
use super::slices::{Pivot, Slice};
use crate::assets::sheet::Sheet;
use crate::assets::texture::{Image, LoadedTexture, Texture};
use crate::base::error::{Checked, Problem};
use crate::base::rect::Rect;
use crate::base::validate::{not_negative, require};
use crate::markup::props::Derived;
use crate::markup::tag::Tag;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{DrawContext, Footprint, Kind, Runtime};

/// `<sprite>` draws a texture, or part of one, with its top-left corner at the node.
#[track_caller]
pub fn sprite() -> Tag<Sprite> {
    Tag::new("sprite", SpriteState::default())
}

#[derive(Props)]
#[props(handle = Sprite)]
pub(crate) struct SpriteState {
    /// What to draw.
    #[prop(alias = texture_id, set = set_texture)]
    texture: Option<Texture>,
    /// A sheet to draw a `frame` of, in place of `texture` and `source`.
    #[prop]
    sheet: Option<Sheet>,
    /// Which frame of the `sheet` to draw, from 0. Past the last it starts over.
    #[prop(default = 0)]
    frame: i32,
    /// The part of the texture to draw, in place of `margin` and `sourceSize`. An empty one draws nothing.
    #[prop(set = set_source, own_getter = source, own_setter)]
    source: Derived<Rect>,
    /// The top-left corner of the part of the texture to draw, in whole pixels.
    #[prop]
    margin: Vec2,
    /// The size of the part of the texture to draw. With both at 0 it is the whole texture, and with one, nothing.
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
    /// The point of the picture that is at the node, in place of `centered`: in its pixels, or the name of a slice of
    /// its `sheet`. It is mirrored with the picture.
    #[prop]
    pivot: Option<Pivot>,
    /// The borders that keep their size while the rest is stretched to `displaySize`: for a panel.
    #[prop]
    nine_slice: Option<Borders>,
    /// Fills `displaySize` with copies, and does not stretch. With `nineSlice`, the sides and the middle are repeated.
    #[prop]
    repeat: bool,
    /// Shifts those copies, in pixels: for a backdrop that scrolls.
    #[prop]
    repeat_offset: Vec2,
    /// Blends its pixels into each other when it is scaled or turned. Default: the game's `smooth`.
    #[prop]
    smooth: Option<bool>,
    #[prop(flatten)]
    filters: FilterProps,
    /// Where the `pivot` is in the part of the texture.
    pivot_point: Vec2,
    /// `source` gave the size, so 0 by 0 is empty and does not stand for the whole texture.
    is_size_exact: bool,
    loaded: Option<LoadedTexture>,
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

    /// The rectangle of a slice in the frame of its `sheet` that it shows, as it is drawn: for the `shape` of a
    /// collider below it. In a frame without that slice the shape has no size, and so meets nothing.
    #[track_caller]
    pub fn hit_box(self, slice: &str) -> Shape {
        let (shown, to_node) = self.read_state(|state: &SpriteState| (state.shown_frame(), state.picture_transform()));
        let found = shown.map_or(Ok(None), |(sheet, frame)| sheet.find_slice(slice, frame));
        let found = found.map_err(|problem| self.refuse(problem.of("hit_box"), Location::caller()));
        match found.ok().flatten().filter(|_| to_node.matrix2.determinant().is_normal()) {
            Some(Slice { bounds: Rect { min, max }, .. }) => {
                shapes::polygon(Aabb { min, max }.corners().map(|corner| to_node.transform_point2(corner)))
            }
            None => shapes::rectangle(0, 0),
        }
    }
}

fn set_texture(runtime: &mut Runtime, id: NodeId, texture: Option<Texture>) -> Checked {
    let state = runtime.state_of::<SpriteState>(id);
    let sheet = state.sheet.take_if(|sheet| Some(sheet.texture()) != texture);
    runtime.store_prop(id, |state: &mut SpriteState| &mut state.texture, texture).inspect_err(|_| {
        runtime.state_of::<SpriteState>(id).sheet = sheet;
    })
}

fn set_source(runtime: &mut Runtime, id: NodeId, region: Rect) -> Checked {
    let state = runtime.state_of::<SpriteState>(id);
    state.sheet = None;
    state.show(region);
    Ok(())
}

fn set_source_size(runtime: &mut Runtime, id: NodeId, size: Vec2) -> Checked {
    let state = runtime.state_of::<SpriteState>(id);
    state.source_size = size;
    state.is_size_exact = false;
    runtime.sync(id)
}

impl SpriteState {
    fn show(&mut self, region: Rect) {
        self.margin = region.min;
        self.source_size = region.size();
        self.is_size_exact = true;
    }

    fn show_frame(&mut self, sheet: Sheet) -> Checked {
        sheet.texture().load().map_err(|error| Problem::new(error).of("sheet"))?;
        let count = sheet.frame_count();
        require(count > 0, &"without frames", "at least one column and one row")
            .map_err(|problem| problem.of("sheet"))?;
        self.texture = Some(sheet.texture());
        self.show(sheet.frame(self.frame.rem_euclid(count as i32) as u32));
        Ok(())
    }

    fn shown_frame(&self) -> Option<(Sheet, u32)> {
        let sheet = self.sheet?;
        Some((sheet, self.frame.checked_rem_euclid(sheet.frame_count() as i32)? as u32))
    }

    /// From the pixels of the part of the texture to its own.
    fn picture_transform(&self) -> Affine2 {
        let (area, flips) = (self.area(), BVec2::new(self.flip_x, self.flip_y));
        let scale = area.size() / self.part_size().max(Vec2::splat(f32::MIN_POSITIVE));
        Affine2::from_translation(Vec2::select(flips, area.max, area.min))
            * Affine2::from_scale(Vec2::select(flips, -scale, scale))
    }

    /// Where the top-left corner of its picture is, when that is drawn at `size`.
    #[inline]
    fn corner(&self, size: Vec2) -> Vec2 {
        if self.pivot.is_none() {
            return if self.centered { size * -0.5 } else { Vec2::ZERO };
        }
        let pivot = self.pivot_point * (size / self.part_size().max(Vec2::ONE));
        Vec2::select(BVec2::new(self.flip_x, self.flip_y), pivot - size, -pivot)
    }

    #[inline(never)]
    fn draw_in_parts(&self, list: &mut DrawList, transform: Affine2, image: &Image, crop: Crop, size: Vec2) {
        let mut draw = |(transform, crop, size): (Affine2, Crop, Vec2), offset| {
            image.with(|bitmap| match self.repeat {
                true => list.repeated_sprite(transform, bitmap, crop, [offset, size], self.paint.as_deref()),
                false => list.sprite(transform, bitmap, crop, size, self.paint.as_deref()),
            });
        };
        match self.nine_slice {
            Some(borders) => borders.slices(transform, crop, size).for_each(|slice| draw(slice, Vec2::ZERO)),
            None => draw((transform, crop, size), self.repeat_offset),
        }
    }

    fn area(&self) -> Aabb {
        let size = self.display_size.unwrap_or(self.part_size());
        Aabb { min: Vec2::ZERO, max: size }.moved(self.corner(size))
    }

    #[inline(always)]
    fn part_size(&self) -> Vec2 {
        if self.is_size_exact {
            return self.source_size;
        }
        let whole = self.loaded.as_ref().map_or(Vec2::ZERO, |loaded| loaded.image.size().as_vec2());
        if self.source_size == Vec2::ZERO { whole } else { self.source_size }
    }
}

impl Kind for SpriteState {
    fn sync(&mut self, _: &mut Runtime, _: NodeId) -> Checked {
        self.sheet.map_or(Ok(()), |sheet| self.show_frame(sheet))?;
        LoadedTexture::follow(&mut self.loaded, self.texture).map_err(|error| Problem::new(error).of("texture"))?;
        if let Some(pivot) = &self.pivot {
            let point = pivot.point(self.shown_frame()).map_err(|problem| problem.of("pivot"))?;
            self.pivot_point = point.unwrap_or(self.pivot_point);
        }
        if self.nine_slice.is_some_and(|borders| self.loaded.is_some() && !borders.fit_in(self.part_size())) {
            let text =
                format!("it leaves no middle in a picture of {} pixels; give narrower borders", self.part_size());
            return Err(Problem::new(text).of("nine_slice"));
        }
        match (self.filters.paint().smooth(self.smooth).unless_plain(), &mut self.paint) {
            (Some(paint), Some(kept)) => **kept = paint,
            (paint, kept) => *kept = paint.map(Box::new),
        }
        Ok(())
    }

    fn bounds(&mut self) -> Bounds {
        Bounds::Within(self.area())
    }

    fn footprint(&self) -> Footprint {
        Footprint::Fixed(self.area())
    }

    #[inline]
    fn draw(&mut self, list: &mut DrawList, mut transform: Affine2, _: &DrawContext) {
        let Some(LoadedTexture { image, .. }) = &self.loaded else { return };
        let (part, whole) = (self.part_size(), |pixels: Vec2| (pixels + Vec2::splat(0.5).copysign(pixels)).as_ivec2());
        let crop = Crop { origin: whole(self.margin), size: whole(part), flip_x: self.flip_x, flip_y: self.flip_y };
        let size = self.display_size.unwrap_or(part);
        if self.centered || self.pivot.is_some() {
            transform.translation = transform.transform_point2(self.corner(size));
        }
        if self.repeat || self.nine_slice.is_some() {
            return self.draw_in_parts(list, transform, image, crop, size);
        }
        image.with(|bitmap| list.sprite(transform, bitmap, crop, size, self.paint.as_deref()));
    }
}

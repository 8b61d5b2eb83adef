//! Draws a map's layers and tile objects. Only what is on screen costs time.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, BVec2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::{BlendMode, Color, Crop, DrawList, Paint};
use oxel_tiled::{Image, Look, PlacedTile};

use super::cell_colliders::transformed;
use crate::hooks::context::{Context, create_context};
use crate::tree::node::Bounds;
use crate::world::runtime::{DrawContext, Kind};

/// The seconds that a level has run, which all its animated tiles go by.
pub(super) type AnimationClock = Rc<Cell<f64>>;

/// Passes a level's clock to the pictures of the objects that the game spawns in it.
pub(super) const ANIMATION_CLOCK: Context<AnimationClock> = create_context(AnimationClock::default);

/// Draws tiles in the colours of one layer.
pub(super) struct TilePainter {
    clock: AnimationClock,
    paint: Option<Paint>,
}

impl TilePainter {
    pub fn new(clock: &AnimationClock, tint: Color, blend: BlendMode) -> Self {
        Self { clock: clock.clone(), paint: paint_of(tint, blend) }
    }

    /// Draws a tile that is placed from `anchor`.
    pub fn draw(&self, list: &mut DrawList, to_screen: Affine2, placed: &PlacedTile, anchor: Vec2) {
        let tile = &placed.source.tile;
        let (image, crop) = tile.frame_at(self.clock.get());
        if let Ok(bitmap) = image.bitmap() {
            let transform = to_screen * (Affine2::from_translation(anchor) * placed.transform);
            list.sprite(transform, bitmap, crop, tile.size, self.paint.as_ref());
        }
    }
}

fn paint_of(tint: Color, blend: BlendMode) -> Option<Paint> {
    Paint::tinted(tint).blended(blend).unless_plain()
}

/// What takes a layer's pixels to the screen once its parallax has moved it, and the part of it that is in view.
pub(super) fn view_of(
    look: &Look,
    list: &DrawList,
    to_screen: Affine2,
    context: &DrawContext,
) -> Option<(Affine2, Aabb)> {
    let view_center = to_screen.inverse().transform_point2(context.center);
    let to_screen = to_screen * Affine2::from_translation((view_center - look.parallax_origin) * (1.0 - look.parallax));
    let [min, max] = list.visible_part();
    to_screen.inverse().is_finite().then(|| (to_screen, transformed(Aabb { min, max }, to_screen.inverse())))
}

/// The state of a node that shows the tile of an object.
pub(super) struct TilePicture {
    pub tile: PlacedTile,
    pub painter: TilePainter,
}

impl Kind for TilePicture {
    fn bounds(&mut self) -> Bounds {
        Bounds::Within(self.tile.bounds())
    }

    fn draw(&mut self, list: &mut DrawList, to_screen: Affine2, _: &DrawContext) {
        self.painter.draw(list, to_screen, &self.tile, Vec2::ZERO);
    }
}

/// The state of a node that shows an image layer.
pub(super) struct ImagePicture {
    pub image: Arc<Image>,
    pub position: Vec2,
    pub repeats: BVec2,
    pub look: Look,
}

impl Kind for ImagePicture {
    fn bounds(&mut self) -> Bounds {
        Bounds::Anywhere
    }

    fn draw(&mut self, list: &mut DrawList, to_screen: Affine2, context: &DrawContext) {
        let (Some((to_screen, view)), Ok(bitmap)) =
            (view_of(&self.look, list, to_screen, context), self.image.bitmap())
        else {
            return;
        };
        let (size, view, paint) =
            (bitmap.size().as_vec2(), view.moved(-self.position), paint_of(self.look.tint, self.look.blend));
        let crop = Crop { size: bitmap.size().as_ivec2(), ..Crop::default() };
        let first = Vec2::select(self.repeats, (view.min / size).floor(), Vec2::ZERO);
        let count = Vec2::select(self.repeats, (view.max / size).ceil() - first, Vec2::ONE);
        // Zoomed far out, countless copies would each be smaller than a pixel, so their number is capped.
        let count = count.min(Vec2::splat(2.0 * list.size().max_element())).as_uvec2();
        for row in 0..count.y {
            for column in 0..count.x {
                let corner = self.position + (first + Vec2::new(column as f32, row as f32)) * size;
                list.sprite(to_screen * Affine2::from_translation(corner), bitmap, crop, size, paint.as_ref());
            }
        }
    }
}

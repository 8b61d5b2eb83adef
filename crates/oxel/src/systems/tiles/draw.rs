//! Draws a map's layers and tile objects. Only what is on screen costs time.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, BVec2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::{Bitmap, Color, Crop, DrawList, Paint};
use oxel_tiled::{Picture, PictureContent, PlacedTile};

use crate::hooks::context::{Context, create_context};
use crate::markup::tag::Tag;
use crate::tree::node::Bounds;
use crate::world::node::Node;
use crate::world::runtime::{DrawContext, Kind};

/// The seconds that a level has run, which all its animated tiles go by.
pub(super) type AnimationClock = Rc<Cell<f64>>;

/// Passes a level's clock to the pictures of the objects that the game spawns in it.
pub(super) const ANIMATION_CLOCK: Context<AnimationClock> = create_context(AnimationClock::default);

/// A node that draws `picture`.
pub(super) fn picture_tag(picture: &Arc<Picture>, clock: &AnimationClock) -> Tag<Node> {
    let paint = (picture.tint != Color::WHITE).then(|| Paint::tinted(picture.tint));
    Tag::new("map-picture", MapPicture { picture: picture.clone(), clock: clock.clone(), paint })
}

struct MapPicture {
    picture: Arc<Picture>,
    clock: AnimationClock,
    paint: Option<Paint>,
}

impl Kind for MapPicture {
    fn bounds(&mut self) -> Bounds {
        match &self.picture.content {
            PictureContent::Tile(PlacedTile { tile, transform }) if self.picture.parallax == Vec2::ONE => {
                Bounds::Within(Aabb::around(&corners(tile.size, *transform)).moved(self.picture.offset))
            }
            // A layer finds its visible part by itself.
            _ => Bounds::Anywhere,
        }
    }

    fn draw(&mut self, list: &mut DrawList, to_screen: Affine2, context: &DrawContext) {
        let Picture { content, offset, parallax, parallax_origin, .. } = &*self.picture;
        let view_center = to_screen.inverse().transform_point2(context.center);
        let to_screen =
            to_screen * Affine2::from_translation(offset + (view_center - parallax_origin) * (1.0 - parallax));
        if !to_screen.inverse().is_finite() {
            return;
        }
        let [min, max] = list.visible_part();
        let view = Aabb::around(&corners(max - min, to_screen.inverse() * Affine2::from_translation(min)));
        let mut draw_tile = |PlacedTile { tile, transform }: &PlacedTile, corner: Vec2| {
            let frame = tile.frame_at(self.clock.get());
            let transform = to_screen * (Affine2::from_translation(corner) * *transform);
            list.sprite(transform, &frame.bitmap, frame.crop, tile.size, self.paint.as_ref());
        };
        match content {
            PictureContent::Tile(tile) => draw_tile(tile, Vec2::ZERO),
            PictureContent::Grid(grid) => grid.for_each_visible(view, draw_tile),
            PictureContent::Image { bitmap, repeats } => self.draw_image_layer(list, to_screen, view, bitmap, *repeats),
        }
    }
}

impl MapPicture {
    fn draw_image_layer(
        &self,
        list: &mut DrawList,
        to_screen: Affine2,
        view: Aabb,
        bitmap: &Arc<Bitmap>,
        repeats: BVec2,
    ) {
        let size = bitmap.size().as_vec2();
        let crop = Crop { size: bitmap.size().as_ivec2(), ..Crop::default() };
        let first = Vec2::select(repeats, (view.min / size).floor(), Vec2::ZERO);
        let count = Vec2::select(repeats, (view.max / size).ceil() - first, Vec2::ONE);
        // Zoomed far out, countless copies would each be smaller than a pixel, so their number is capped.
        let count = count.min(Vec2::splat(2.0 * list.size().max_element())).as_uvec2();
        for row in 0..count.y {
            for column in 0..count.x {
                let corner = (first + Vec2::new(column as f32, row as f32)) * size;
                list.sprite(to_screen * Affine2::from_translation(corner), bitmap, crop, size, self.paint.as_ref());
            }
        }
    }
}

fn corners(size: Vec2, transform: Affine2) -> [Vec2; 4] {
    [Vec2::ZERO, size.with_x(0.0), size.with_y(0.0), size].map(|corner| transform.transform_point2(corner))
}

//! Draws a map's layers and tile objects. Only what is on screen costs time.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::{Bitmap, Crop, DrawList, Paint};

use super::tiles::Tile;
use crate::tree::kind::Kind;
use crate::{Color, Element, Node, Tag};

/// The seconds that a level has run, which its animated tiles all go by.
pub(super) type Clock = Rc<Cell<f64>>;

/// What one node shows.
pub(super) struct Picture {
    pub content: Content,
    pub offset: Vec2,
    /// 1 moves with the map, and 0 stays on the screen.
    pub parallax: Vec2,
    /// With the middle of the screen here, parallax moves nothing.
    pub parallax_origin: Vec2,
    /// With the opacity as its alpha.
    pub tint: Color,
}

pub(super) enum Content {
    Tile(Stamp),
    Grid(Grid),
    Image { bitmap: Arc<Bitmap>, repeats: BVec2 },
}

/// A tile, flipped and placed.
pub(super) struct Stamp {
    pub tile: Arc<Tile>,
    pub placement: Affine2,
}

pub(super) struct Grid {
    cell_size: Vec2,
    /// Each placed from the top-left corner of its cell.
    stamps: Vec<Stamp>,
    /// How far they reach from there.
    reach: Aabb,
    /// 1 or -1 on each axis: the way that drawing goes.
    direction: IVec2,
    /// Row and column, each times `direction`, and the stamp. Sorted, which is the order of drawing.
    cells: Vec<([i32; 2], u32)>,
}

impl Picture {
    pub fn of_tile(stamp: Stamp, tint: Color) -> Self {
        Self {
            content: Content::Tile(stamp),
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            tint,
        }
    }

    pub fn node(self: &Arc<Self>, clock: &Clock) -> Tag<Node> {
        let paint = (self.tint != Color::WHITE).then(|| Paint::tinted(self.tint));
        Tag::new("map-picture", Shown { picture: self.clone(), clock: clock.clone(), paint })
    }

    pub fn element(self: &Arc<Self>, clock: &Clock) -> Element {
        self.node(clock).into_element()
    }
}

impl Grid {
    /// From cells as column and row, each with the index of its stamp.
    pub fn new(cell_size: Vec2, direction: IVec2, stamps: Vec<Stamp>, cells: Vec<(IVec2, u32)>) -> Self {
        let corners = stamps.iter().flat_map(|stamp| corners(stamp.tile.size, stamp.placement));
        let reach = Aabb::around(&corners.chain([Vec2::ZERO]).collect::<Vec<_>>());
        let mut cells: Vec<_> =
            cells.into_iter().map(|(cell, stamp)| ([cell.y * direction.y, cell.x * direction.x], stamp)).collect();
        cells.sort_unstable();
        Self { cell_size, stamps, reach, direction, cells }
    }

    /// Visits the stamps that may show in `view`, each with the corner of its cell.
    fn for_visible(&self, view: Aabb, mut visit: impl FnMut(&Stamp, Vec2)) {
        let [a, b] = [view.min - self.reach.max, view.max - self.reach.min]
            .map(|corner| corner / self.cell_size * self.direction.as_vec2());
        let (first, last) = (a.min(b).floor().as_ivec2(), a.max(b).ceil().as_ivec2());
        let mut rest = &self.cells[..];
        let mut next = [first.y, first.x];
        loop {
            rest = &rest[rest.partition_point(|&(place, _)| place < next)..];
            let Some(&([row, _], _)) = rest.first().filter(|([row, _], _)| *row <= last.y) else { return };
            if row > next[0] {
                next = [row, first.x];
                continue;
            }
            for &([_, column], stamp) in rest.iter().take_while(|&&(place, _)| place <= [row, last.x]) {
                visit(
                    &self.stamps[stamp as usize],
                    (IVec2::new(column, row) * self.direction).as_vec2() * self.cell_size,
                );
            }
            next = [row + 1, first.x];
        }
    }
}

struct Shown {
    picture: Arc<Picture>,
    clock: Clock,
    paint: Option<Paint>,
}

impl Kind for Shown {
    fn draw(&mut self, list: &mut DrawList, to_screen: Affine2) {
        let Picture { content, offset, parallax, parallax_origin, .. } = &*self.picture;
        let middle = to_screen.inverse().transform_point2(list.size() * 0.5);
        let to_screen = to_screen * Affine2::from_translation(offset + (middle - parallax_origin) * (1.0 - parallax));
        if !to_screen.inverse().is_finite() {
            return;
        }
        let view = Aabb::around(&corners(list.size(), to_screen.inverse()));
        let mut put = |Stamp { tile, placement }: &Stamp, at: Vec2| {
            let (bitmap, crop) = tile.frame_at(self.clock.get());
            let transform = to_screen * (Affine2::from_translation(at) * *placement);
            list.sprite(transform, bitmap, *crop, tile.size, self.paint.as_ref());
        };
        match content {
            Content::Tile(stamp) => put(stamp, Vec2::ZERO),
            Content::Grid(grid) => grid.for_visible(view, put),
            Content::Image { bitmap, repeats } => self.repeat(list, to_screen, view, bitmap, *repeats),
        }
    }
}

impl Shown {
    fn repeat(&self, list: &mut DrawList, to_screen: Affine2, view: Aabb, bitmap: &Arc<Bitmap>, repeats: BVec2) {
        let (size, crop) = (bitmap.size().as_vec2(), Crop { size: bitmap.size().as_ivec2(), ..Crop::default() });
        let first = Vec2::select(repeats, (view.min / size).floor(), Vec2::ZERO);
        let count = Vec2::select(repeats, (view.max / size).ceil() - first, Vec2::ONE);
        // Zoomed far out, there would be no end of copies that are each smaller than a pixel.
        let count = count.min(Vec2::splat(2.0 * list.size().max_element())).as_uvec2();
        for row in 0..count.y {
            for column in 0..count.x {
                let at = (first + Vec2::new(column as f32, row as f32)) * size;
                list.sprite(to_screen * Affine2::from_translation(at), bitmap, crop, size, self.paint.as_ref());
            }
        }
    }
}

fn corners(size: Vec2, transform: Affine2) -> [Vec2; 4] {
    [Vec2::ZERO, size.with_x(0.0), size.with_y(0.0), size].map(|corner| transform.transform_point2(corner))
}

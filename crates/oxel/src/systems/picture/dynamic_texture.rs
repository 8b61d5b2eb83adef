//! Textures that a game draws into while it runs.

use std::ops::Deref;
use std::panic::Location;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{Affine2, UVec2, Vec2};
use oxel_geometry::Aabb;
use oxel_reactive::flush;
use oxel_render::{Bitmap, Color, DrawList};

use super::compose::{Smoothing, compose};
use crate::assets::slot::Pool;
use crate::assets::texture::{Image, Texture};
use crate::base::error::{Checked, Origin, Problem};
use crate::base::rect::Rect;
use crate::base::validate::{Validate, require};
use crate::base::value::{IntoValue, conversions};
use crate::base::warnings::warn;
use crate::hooks::state::use_cleanup;
use crate::markup::element::Element;
use crate::markup::mount::mount_at_once;
use crate::markup::mounting::Place;
use crate::systems::camera::view::Eye;
use crate::systems::drawing::callbacks::for_shown;
use crate::systems::drawing::canvas::{Canvases, repaint};
use crate::systems::drawing::containers::view;
use crate::systems::drawing::pen::Pen;
use crate::systems::drawing::walk::Sight;
use crate::tree::node::NodeId;
use crate::tree::pose::Basis;
use crate::world::call_context::current_context;
use crate::world::destroy::destroy;
use crate::world::runtime::{Runtime, try_with_runtime, with_runtime};

static SLOTS: Pool<Image> = Pool::new();

/// A texture whose pixels can be changed, from [`use_texture`]. Whatever shows it shows each change.
///
/// Any prop that takes a [`Texture`] takes it, and `*` gives that. What lies outside it is left out, and a bad value is
/// refused with a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DynamicTexture(Texture);

/// A clear texture that ends with the calling component. Each side is from 1 to 8192 pixels.
///
/// ```
/// # use oxel::prelude::*;
/// # let mut game = Headless::new(320, 180);
/// let sign = use_texture(64, 16);
/// sign.fill("#532");
/// sign.draw_markup(scene! { <text position={[4, 2]} fontSize={12} text="Inn" /> });
/// sign.draw(|pen| pen.color("#fc0").rectangle([0, 0], [64, 16]));
/// game.mount(scene! { <sprite texture={sign} rotation={10} /> });
/// ```
#[track_caller]
pub fn use_texture(width: u32, height: u32) -> DynamicTexture {
    let origin = Location::caller();
    let bitmap = Bitmap::blank(width, height).or_else(|error| {
        refuse(Problem::new(error).of("use_texture"), origin);
        Bitmap::blank(1, 1)
    });
    let slot =
        SLOTS.take("use_texture", Image::Dynamic(Mutex::new(Arc::new(bitmap.expect("one pixel is a good size")))));
    use_cleanup(move || SLOTS.give_back(slot));
    DynamicTexture(Texture(slot))
}

impl DynamicTexture {
    /// Red, green, blue and alpha of one pixel, or `None` outside it.
    pub fn pixel(self, x: u32, y: u32) -> Option<[u8; 4]> {
        self.image().ok()?.with(|bitmap| bitmap.pixel(UVec2::new(x, y)))
    }

    /// Red, green, blue and alpha of each pixel, row by row from the top left.
    pub fn to_rgba(self) -> Vec<u8> {
        self.image().map(|image| image.with(|bitmap| bitmap.to_rgba())).unwrap_or_default()
    }

    /// Replaces one pixel. A transparent colour makes a hole.
    #[track_caller]
    pub fn set_pixel<M>(self, x: u32, y: u32, color: impl IntoValue<Color, M>) {
        self.change("set_pixel", |bitmap| bytes_of(color).map(|pixel| bitmap.set_pixel(UVec2::new(x, y), pixel)));
    }

    /// Replaces the pixels of an area with red, green, blue and alpha bytes, row by row.
    #[track_caller]
    pub fn set_pixels(self, area: Rect, bytes: &[u8]) {
        self.change("set_pixels", |bitmap| {
            area.check()?;
            let (corner, size) = (area.min.round().as_ivec2(), area.size().round().as_uvec2());
            let expected = 4 * u64::from(size.x) * u64::from(size.y);
            let wanted = format!("4 for each pixel of the area, {expected} in all");
            require(bytes.len() as u64 == expected, &format_args!("{} bytes", bytes.len()), &wanted)?;
            for (y, row) in (corner.y..).zip(bytes.as_chunks().0.chunks(size.x.max(1) as usize)) {
                (corner.x..).zip(row).for_each(|(x, &pixel)| bitmap.set_pixel(UVec2::new(x as u32, y as u32), pixel));
            }
            Ok(())
        });
    }

    /// Replaces every pixel with a colour.
    #[track_caller]
    pub fn fill<M>(self, color: impl IntoValue<Color, M>) {
        self.change("fill", |bitmap| bytes_of(color).map(|pixel| bitmap.fill(pixel)));
    }

    /// Makes every pixel transparent.
    #[track_caller]
    pub fn clear(self) {
        self.fill(Color::TRANSPARENT);
    }

    /// Draws over it with a [`Pen`], at once.
    #[track_caller]
    pub fn draw(self, draw: impl FnOnce(&mut Pen)) {
        self.draw_list("draw", Ok(self.pen_list(draw)));
    }

    /// Clears all that a [`Pen`] covers, as strongly as its colour's alpha says: for a hole, or to lift a fog.
    #[track_caller]
    pub fn erase(self, draw: impl FnOnce(&mut Pen)) {
        let list = self.pen_list(draw);
        self.change("erase", |bitmap| {
            bitmap.erase(&list);
            Ok(())
        });
    }

    /// Draws some markup over it, at once, as that looks when it has just been mounted. The markup then ends.
    #[track_caller]
    pub fn draw_markup(self, element: Element) {
        let mut list = self.empty_list();
        let place = with_runtime(|runtime| Place {
            parent: runtime.tree.root,
            before: None,
            contexts: runtime.contexts_at(current_context()),
        });
        // As a view, it is left out of any viewport that it holds.
        let drawn = mount_at_once(view().children(element).into_element(), place).map(|roots| {
            flush();
            for &top in &roots {
                repaint_for(top);
                with_runtime(|runtime| {
                    let (area, moment) = (Aabb { min: Vec2::ZERO, max: list.size() }, runtime.now());
                    let sight = Sight {
                        top,
                        eye: Eye::NONE,
                        lens: Affine2::IDENTITY,
                        area,
                        center: area.center(),
                        moment,
                        viewport: None,
                    };
                    compose(runtime, &mut list, &sight, Color::BLACK);
                });
                destroy(top);
            }
        });
        self.draw_list("draw_markup", drawn.map(|()| list).map_err(Problem::new));
    }

    fn pen_list(self, draw: impl FnOnce(&mut Pen)) -> DrawList {
        let (mut pen, mut list) = (Pen::default(), self.empty_list());
        draw(&mut pen);
        pen.draw(&mut list, Affine2::IDENTITY);
        list
    }

    fn empty_list(self) -> DrawList {
        let (mut list, size) = (DrawList::default(), self.size().as_uvec2());
        list.reset(size.x, size.y, None);
        list.is_smooth = try_with_runtime(|runtime| runtime.resources.get::<Smoothing>().0).unwrap_or_default();
        list
    }

    #[track_caller]
    fn draw_list(self, name: &'static str, list: Checked<DrawList>) {
        self.change(name, |bitmap| list.map(|list| bitmap.draw(&list)));
    }

    #[track_caller]
    fn change(self, name: &'static str, change: impl FnOnce(&mut Bitmap) -> Checked) {
        let changed = self.image().map_err(Problem::new).and_then(|image| match &*image {
            Image::Dynamic(bitmap) => change(Arc::make_mut(&mut bitmap.lock().unwrap_or_else(PoisonError::into_inner))),
            Image::Fixed(..) => unreachable!("only `use_texture` makes this handle"),
        });
        match changed {
            Ok(()) => _ = try_with_runtime(|runtime| runtime.is_drawn = false),
            Err(problem) => refuse(problem.of(name), Location::caller()),
        }
    }
}

/// Repaints the canvases below a node, and if a viewport is there, those of the world.
fn repaint_for(top: NodeId) {
    let (nodes, shows_world) = with_runtime(|Runtime { tree, .. }| {
        let nodes: Vec<NodeId> = if tree.is_alive(top) { tree.subtree(top).collect() } else { Vec::new() };
        let shows_world = nodes.iter().any(|&id| tree[id].basis == Basis::Viewport);
        (nodes, shows_world)
    });
    if shows_world {
        for_shown(|runtime| &mut runtime.resources.get_mut::<Canvases>().0, repaint);
    } else {
        nodes.into_iter().for_each(repaint);
    }
}

impl Deref for DynamicTexture {
    type Target = Texture;

    fn deref(&self) -> &Texture {
        &self.0
    }
}

conversions!(Texture { [] DynamicTexture, |texture| texture.0; });

fn bytes_of<M>(color: impl IntoValue<Color, M>) -> Checked<[u8; 4]> {
    color.into_value().and_then(|color: Color| color.check().map(|()| color.to_bytes()))
}

fn refuse(problem: Problem, origin: Origin) {
    warn(origin, problem.refusal("a texture", origin));
}

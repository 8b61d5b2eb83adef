//! `<rectangle>` and `<geometry>`.

use glam::{Affine2, Vec2};
use oxel_geometry::{Aabb, Contour, Shape, ShapeKind, contours, furthest_reach, shapes};
use oxel_macros::Props;
use oxel_render::{BlendMode, Color, DrawList, Ramp, ShapeStyle, Stroke};
use smallvec::SmallVec;

use super::gradient::Gradient;
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, not_negative};
use crate::hooks::handle::handle;
use crate::markup::props::Derived;
use crate::markup::tag::Tag;
use crate::tree::links::Tree;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{DrawContext, Footprint, Kind, Runtime};

/// How many pixels on screen a drawn curve may stray from the true one.
pub(crate) const CURVE_TOLERANCE: f32 = 0.05;

handle! {
    /// A `<geometry>` or a `<rectangle>`.
    Geometry, use_geometry
}

/// A `<rectangle>`, which is a `<geometry>` whose shape is given by a size.
pub type Rectangle = Geometry;

/// `<rectangle>` draws a box with its top-left corner at the node.
#[track_caller]
pub fn rectangle() -> Tag<Geometry, NeedsSize> {
    Tag::new("rectangle", GeometryState::default())
}

/// `<geometry>` draws any [`Shape`].
#[track_caller]
pub fn geometry() -> Tag<Geometry, NeedsShape> {
    Tag::new("geometry", GeometryState::default())
}

#[derive(Props)]
#[props(handle = Geometry)]
pub(crate) struct GeometryState {
    /// Its outline.
    #[prop(required, default = shapes::rectangle(0, 0), check = has_outline, set = set_shape, own_setter)]
    pub shape: Shape,
    /// A `shape` that is a rectangle of this width and height, in pixels.
    #[prop(required, set = set_size, own_getter = size)]
    size: Derived<Vec2>,
    /// The colour of its inside, or `None` for only an outline. A line is drawn in this unless it has a `strokeColor`.
    #[prop(default = Some(Color::WHITE))]
    fill_color: Option<Color>,
    /// The colour of its outline, which straddles the edge and covers the fill.
    #[prop]
    stroke_color: Option<Color>,
    /// The width of its outline, in pixels.
    #[prop(default = 1.0, check = not_negative)]
    stroke_width: f32,
    /// Fills it in place of `fillColor`.
    #[prop(takes = Option<Gradient>, set = set_gradient, own_getter = gradient)]
    gradient: Option<Box<(Gradient, Ramp)>>,
    /// Rounds the corners of a rectangle, in pixels. A collider that takes its shape keeps them square.
    #[prop(check = not_negative)]
    corner_radius: f32,
    /// How it combines with what lies behind it: `"normal"`, `"add"`, `"multiply"` or `"screen"`.
    #[prop(default = BlendMode::Normal)]
    blend: BlendMode,
    /// The nodes that take their shape from it, and some that have died.
    followers: SmallVec<[NodeId; 1]>,
    /// The shape as last drawn, and for which scale.
    outline: Option<(f32, Vec<Contour>)>,
}

impl Geometry {
    /// Gives it another outline.
    #[track_caller]
    pub fn set_shape(self, shape: Shape) {
        self.set_prop("set_shape", GeometryState::apply_shape::<Self>, Ok(shape));
    }

    /// Its `gradient` prop.
    #[track_caller]
    pub fn gradient(self) -> Option<Gradient> {
        self.read_state(|state: &GeometryState| state.gradient.as_ref().map(|gradient| gradient.0.clone()))
    }

    /// The width and height of its shape, in pixels.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read_state(|state: &GeometryState| state.shape.size())
    }
}

/// Refuses the one shape that has no outline of its own.
pub(crate) fn has_outline(shape: &Shape) -> Checked {
    if *shape.kind() == ShapeKind::SiblingTrimesh {
        Err(Problem::new("only a collider takes `sibling_trimesh`; give the shape itself"))
    } else {
        Ok(())
    }
}

fn set_shape(runtime: &mut Runtime, id: NodeId, shape: Shape) -> Checked {
    runtime.state_of::<GeometryState>(id).outline = None;
    runtime.store_prop(id, |state: &mut GeometryState| &mut state.shape, shape)
}

fn set_gradient(runtime: &mut Runtime, id: NodeId, gradient: Option<Gradient>) -> Checked {
    let with_ramp = |gradient: Gradient| Box::new((gradient.clone(), gradient.ramp()));
    runtime.state_of::<GeometryState>(id).gradient = gradient.map(with_ramp);
    Ok(())
}

fn set_size(runtime: &mut Runtime, id: NodeId, size: Vec2) -> Checked {
    let shape = shapes::rectangle(size.x, size.y);
    shape.check().and_then(|()| set_shape(runtime, id, shape))
}

/// A box that holds a shape.
pub(crate) fn outline_bounds(shape: &Shape) -> Aabb {
    Aabb::at(Vec2::ZERO).grown(furthest_reach(shape))
}

/// The room that a shape takes in a container.
pub(crate) fn footprint_of(shape: &Shape) -> Footprint {
    Footprint::Fixed(match *shape.kind() {
        ShapeKind::Rectangle { .. } | ShapeKind::Capsule { .. } => {
            Aabb { min: Vec2::ZERO, max: shape.size() }.moved(shape.origin())
        }
        ShapeKind::Circle { radius, .. } => Aabb::at(shape.origin()).grown(radius),
        _ => {
            let boxes = contours(shape, CURVE_TOLERANCE).into_iter().map(|contour| Aabb::around(&contour.points));
            boxes.reduce(Aabb::union).unwrap_or(Aabb::at(Vec2::ZERO))
        }
    })
}

/// The most that a transform stretches any length.
pub(crate) fn magnification(transform: Affine2) -> f32 {
    transform.matrix2.x_axis.length_squared().max(transform.matrix2.y_axis.length_squared()).sqrt()
}

impl GeometryState {
    /// Has a node synced whenever its shape changes.
    pub fn add_follower(&mut self, follower: NodeId, tree: &Tree) {
        tree.push_and_prune(&mut self.followers, follower);
    }
}

impl Kind for GeometryState {
    fn dependents(&self) -> SmallVec<[NodeId; 1]> {
        self.followers.clone()
    }

    fn footprint(&self) -> Footprint {
        footprint_of(&self.shape)
    }

    fn bounds(&mut self) -> Bounds {
        // A sharp corner of the stroke sticks out by up to twice its width.
        Bounds::Within(outline_bounds(&self.shape).grown(2.0 * self.stroke_width))
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, _: &DrawContext) {
        let stroke = |color: Option<Color>| color.map(|color| Stroke { color, width: self.stroke_width });
        let gradient = self.gradient.as_ref().map(|gradient| &gradient.1);
        let style =
            ShapeStyle { fill: self.fill_color, gradient, stroke: stroke(self.stroke_color), blend: self.blend };
        let (corner, size, radius) = match *self.shape.kind() {
            ShapeKind::Rectangle { size, .. } => {
                return list.rectangle(transform, [self.shape.origin(), size], self.corner_radius, &style);
            }
            ShapeKind::Circle { radius, .. } => (self.shape.origin() - radius, Vec2::splat(2.0 * radius), radius),
            ShapeKind::Capsule { radius, .. } => (self.shape.origin(), self.shape.size(), radius),
            _ => Default::default(),
        };
        if radius > 0.0 && list.try_small_box(transform, [corner, size], radius, &style) {
            return;
        }
        // In powers of two, so that a zoom seldom cuts the curves anew.
        let scale = (magnification(transform).clamp(1.0, 1e6) as u32).next_power_of_two() as f32;
        self.outline.take_if(|(known, _)| *known != scale);
        let (_, outline) = self.outline.get_or_insert_with(|| (scale, contours(&self.shape, CURVE_TOLERANCE / scale)));
        let is_line = outline.iter().all(|contour| !contour.is_closed);
        let stroke = stroke(self.stroke_color.or(self.fill_color.filter(|_| is_line)));
        let contours = outline.iter().map(|contour| (&contour.points[..], contour.is_closed));
        list.path(transform, contours, &ShapeStyle { stroke, ..style });
    }
}

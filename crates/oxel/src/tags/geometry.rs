//! `<rectangle>` and `<geometry>`.

use glam::{Affine2, Vec2};
use oxel_geometry::{Contour, contours, furthest_reach};
use oxel_render::{DrawList, Stroke};
use smallvec::SmallVec;

use super::needs;
use crate::error::{Checked, Problem};
use crate::markup::component::Given;
use crate::markup::define::{handle, props};
use crate::markup::rules::not_negative;
use crate::runtime::Runtime;
use crate::tree::kind::Kind;
use crate::tree::{NodeId, Tree};
use crate::{Color, IntoProp, IntoValue, Shape, ShapeKind, Tag, shapes};

/// How many pixels on screen a drawn curve may stray from the true one.
pub(crate) const CURVE_TOLERANCE: f32 = 0.05;

handle! {
    /// A `<geometry>` or a `<rectangle>`.
    Geometry: GeometryState, use_geometry
}

/// A `<rectangle>`, which is a `<geometry>` whose shape is given by a size.
pub type Rectangle = Geometry;

/// `<rectangle>` draws a box with its top-left corner at the node.
#[track_caller]
pub fn rectangle() -> Tag<Geometry, needs::size> {
    Tag::new("rectangle", GeometryState::default())
}

/// `<geometry>` draws any [`Shape`].
#[track_caller]
pub fn geometry() -> Tag<Geometry, needs::shape> {
    Tag::new("geometry", GeometryState::default())
}

pub(crate) struct GeometryState {
    pub shape: Shape,
    fill_color: Option<Color>,
    stroke_color: Option<Color>,
    stroke_width: f32,
    /// The colliders that take their shape from it, and some that have died.
    followers: SmallVec<[NodeId; 1]>,
    /// The shape as last drawn, and for which scale.
    outline: Option<(f32, Vec<Contour>)>,
}

impl Default for GeometryState {
    fn default() -> Self {
        Self {
            shape: shapes::rectangle(0, 0),
            fill_color: Some(Color::WHITE),
            stroke_color: None,
            stroke_width: 1.0,
            followers: SmallVec::new(),
            outline: None,
        }
    }
}

props!(Geometry: GeometryState {
    /// The colour of its inside, or `None` for only an outline. A line is drawn in this unless it has a `strokeColor`. Default white.
    fill_color: Option<Color> => set_fill_color;
    /// The colour of its outline, which straddles the edge and covers the fill. Default none.
    stroke_color: Option<Color> => set_stroke_color;
    /// The width of its outline, in pixels. Default 1.
    stroke_width: f32 where not_negative => set_stroke_width;
});

impl<A, B> Tag<Geometry, A, B> {
    /// Its outline.
    #[track_caller]
    pub fn shape<M>(self, shape: impl IntoProp<Shape, M>) -> Tag<Geometry, Given, B> {
        self.prop("shape", set_shape, shape).needing()
    }

    /// Its width and height, in pixels.
    #[track_caller]
    pub fn size<M>(self, size: impl IntoProp<Vec2, M>) -> Tag<Geometry, Given, B> {
        self.prop("size", set_size, size).needing()
    }
}

impl Geometry {
    /// Its outline.
    #[track_caller]
    pub fn shape(self) -> Shape {
        self.read_state(|state: &GeometryState| state.shape.clone())
    }

    /// Gives it another outline.
    #[track_caller]
    pub fn set_shape(self, shape: Shape) {
        self.write("set_shape", |runtime, id| set_shape(runtime, id, shape));
    }

    /// The width and height of its shape, in pixels.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.read_state(|state: &GeometryState| state.shape.size())
    }

    /// Makes it a rectangle of this size.
    #[track_caller]
    pub fn set_size<M>(self, size: impl IntoValue<Vec2, M>) {
        self.write("set_size", |runtime, id| set_size(runtime, id, size.into_value()?));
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
    has_outline(&shape)?;
    runtime.state_of::<GeometryState>(id).outline = None;
    runtime.set_prop(id, |state: &mut GeometryState| &mut state.shape, shape)
}

fn set_size(runtime: &mut Runtime, id: NodeId, size: Vec2) -> Checked {
    set_shape(runtime, id, shapes::rectangle(size.x, size.y))
}

/// The most that a transform stretches any length.
pub(crate) fn magnification(transform: Affine2) -> f32 {
    transform.matrix2.x_axis.length_squared().max(transform.matrix2.y_axis.length_squared()).sqrt()
}

impl GeometryState {
    /// Has a collider follow its shape from now on.
    pub fn lead(&mut self, collider: NodeId, tree: &Tree) {
        if self.followers.len() == self.followers.capacity() {
            self.followers.retain(|follower| tree.is_alive(*follower));
            self.followers.reserve(self.followers.len());
        }
        self.followers.push(collider);
    }
}

impl Kind for GeometryState {
    fn dependents(&self) -> SmallVec<[NodeId; 1]> {
        self.followers.clone()
    }

    fn reach(&self) -> f32 {
        // A sharp corner of the stroke sticks out by up to twice its width.
        furthest_reach(&self.shape) + 2.0 * self.stroke_width
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2) {
        let stroke = |color: Option<Color>| color.map(|color| Stroke { color, width: self.stroke_width });
        if let ShapeKind::Rectangle { size, .. } = *self.shape.kind() {
            let transform = transform * Affine2::from_translation(self.shape.origin());
            return list.rectangle(transform, size, self.fill_color, stroke(self.stroke_color));
        }
        // In powers of two, so that a zoom seldom cuts the curves anew.
        let scale = (magnification(transform).clamp(1.0, 1e6) as u32).next_power_of_two() as f32;
        self.outline.take_if(|(known, _)| *known != scale);
        let (_, outline) = self.outline.get_or_insert_with(|| (scale, contours(&self.shape, CURVE_TOLERANCE / scale)));
        let is_line = outline.iter().all(|contour| !contour.is_closed);
        let stroke = stroke(self.stroke_color.or(self.fill_color.filter(|_| is_line)));
        list.path(
            transform,
            outline.iter().map(|contour| (&contour.points[..], contour.is_closed)),
            self.fill_color,
            stroke,
        );
    }
}

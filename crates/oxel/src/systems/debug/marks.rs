//! The lines by which the debug view shows colliders, contacts, rays and paths.

use glam::{Affine2, Vec2};
use oxel_physics::{ColliderDef, Motion, World};
use oxel_render::{Color, DrawList, ShapeStyle};

use crate::systems::navigation::frame::{GridLine, nav_lines};
use crate::systems::physics::contacts::contacts_of;
use crate::systems::physics::ray_cast::ray_lines;
use crate::systems::physics::state::Physics;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

const STATIC: Color = Color::hex(0x4dff6a);
const DYNAMIC: Color = Color::hex(0xff5fd2);
const ASLEEP: Color = Color::hex(0x8a93b8);
const SENSOR: Color = Color::hex(0xffe14d);
const RAY: Color = Color::hex(0x4dd8ff);
const WALKABLE: Color = Color::hex(0xa58bff);
const PATH: Color = Color::WHITE;
const CONTACT: Color = Color::hex(0xff4040);

/// In pixels on screen.
const NORMAL_LENGTH: f32 = 8.0;

/// Something in the world that belongs to a node.
pub(super) struct Mark {
    pub node: NodeId,
    /// At least one.
    pub points: Vec<Vec2>,
    figure: Figure,
    color: Color,
}

enum Figure {
    Outline,
    Line,
    /// From the one point, as long at any zoom.
    Normal(Vec2),
}

impl Mark {
    pub fn draw(&self, list: &mut DrawList, lens: Affine2, to_screen: Affine2) {
        if let Figure::Normal(normal) = self.figure {
            let point = to_screen.transform_point2(self.points[0]);
            let way = to_screen.transform_vector2(normal).normalize_or_zero() * NORMAL_LENGTH;
            line(list, lens, &[point, point + way], false, self.color);
        } else {
            line(list, lens * to_screen, &self.points, matches!(self.figure, Figure::Outline), self.color);
        }
    }
}

/// The outline of each collider, and then each contact.
pub(super) fn collider_marks(runtime: &mut Runtime) -> Vec<Mark> {
    let (physics, mut marks) = (runtime.resources.get::<Physics>(), Vec::new());
    for node in runtime.tree.subtree(runtime.tree.root) {
        let Some(collider) = physics.link(node).collider else { continue };
        let (def, placed) = (physics.world.collider_def(collider), physics.world.placed(collider));
        marks.extend(placed.form.parts().iter().filter(|_| !def.is_disabled).map(|part| Mark {
            node,
            points: part.outline(0.1).into_iter().map(|point| placed.position + point).collect(),
            figure: Figure::Outline,
            color: color_of(&physics.world, def),
        }));
    }
    marks.extend(contacts_of(runtime, None).into_iter().map(|contact| Mark {
        node: contact.collider.key,
        points: vec![contact.point],
        figure: Figure::Normal(contact.normal),
        color: CONTACT,
    }));
    marks
}

pub(super) fn ray_marks(runtime: &Runtime) -> impl Iterator<Item = Mark> {
    ray_lines(runtime).map(|(node, from, to, has_hit)| Mark {
        node,
        points: vec![from, to],
        figure: Figure::Line,
        color: if has_hit { CONTACT } else { RAY },
    })
}

pub(super) fn nav_marks(runtime: &Runtime) -> impl Iterator<Item = Mark> {
    nav_lines(runtime).into_iter().map(|GridLine { grid, points, is_path }| Mark {
        node: grid,
        points,
        figure: Figure::Line,
        color: if is_path { PATH } else { WALKABLE },
    })
}

fn color_of(world: &World, def: &ColliderDef) -> Color {
    match def.body.map(|body| world.body(body)) {
        _ if !def.is_solid() => SENSOR,
        Some(body) if body.is_asleep() => ASLEEP,
        Some(body) if body.def().motion != Motion::Static => DYNAMIC,
        _ => STATIC,
    }
}

/// A line one pixel wide at any zoom, through the middles of pixels so that it is sharp.
pub(super) fn line(list: &mut DrawList, transform: Affine2, points: &[Vec2], is_closed: bool, color: Color) {
    let points: Vec<Vec2> = points.iter().map(|&point| transform.transform_point2(point) + 0.5).collect();
    list.path(Affine2::IDENTITY, [(&points[..], is_closed)], &ShapeStyle::stroked(color, 1.0));
}

//! Makes parts that lie flush act as one surface.
//!
//! A box sliding over tiles rests a hair inside them, and so meets the side of the next one. That
//! side is covered by the tile before it, so the contact is dropped. The same rule smooths
//! polylines, meshes and the cuts inside concave polygons.

use glam::Vec2;
use oxel_geometry::{Aabb, Hull, Manifold, Separation};

use crate::tuning::{SEAM_PROBE, SEAM_TOLERANCE};
use crate::{Body, ColliderId, Motion, World};

/// One part of a collider, and the part of another that touches it.
pub(crate) struct Surface<'a> {
    pub collider: ColliderId,
    pub part: usize,
    pub visitor: ColliderId,
    pub visitor_part: &'a Hull,
    /// Where the visitor is, from the collider.
    pub offset: Vec2,
}

impl World {
    /// Returns the manifold, in the frame of the surface, unless a neighbour covers it. If it is covered and the
    /// visitor is inside the part, returns a manifold for the nearest uncovered face.
    ///
    /// `may_be_inside` means that the visitor may be inside a neighbour, or may have passed through one.
    #[inline]
    pub(crate) fn exposed(&self, surface: &Surface<'_>, manifold: Manifold, may_be_inside: bool) -> Option<Manifold> {
        if self.is_seamless(surface.collider) {
            return Some(manifold);
        }
        let hull = &self.details[surface.collider].form.parts()[surface.part];
        let depth = -manifold.deepest().separation;
        // A line may be all that bounds a level. A neighbour on it must not hide it from a visitor inside that
        // neighbour.
        let is_line = hull.vertices().len() == 2 && hull.radius() == 0.0;
        if !self.is_covered(surface, hull, &manifold, !is_line && (may_be_inside || depth > SEAM_PROBE)) {
            return Some(manifold);
        }
        if depth <= 0.0 {
            return None;
        }
        let (center, radius) = surface.visitor_part.inner_circle();
        if let Some(face) = self.exit_face_if_buried(surface, hull, depth) {
            let way_out = Separation::along_face(hull, face, surface.visitor_part, surface.offset);
            return Manifold::new(hull, surface.visitor_part, surface.offset, way_out);
        }
        // A face much further off than the covered one is on the far side, unless the visitor is sunk in.
        let furthest = if depth > 0.5 * radius { f32::INFINITY } else { depth + 2.0 * SEAM_PROBE };
        let way_out = (0..hull.normals().len())
            .map(|face| (face, Separation::along_face(hull, face, surface.visitor_part, surface.offset)))
            .filter(|&(face, way)| {
                -way.distance < furthest && !self.is_face_covered(surface, hull, face, center + surface.offset)
            })
            .max_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
        Manifold::new(hull, surface.visitor_part, surface.offset, way_out.1)
    }

    /// Whether a collider is one part that moves by itself, and so has no neighbours.
    #[inline]
    pub(super) fn is_seamless(&self, collider: ColliderId) -> bool {
        let is_alone = |body: &Body| body.is_movable() && body.colliders.len() == 1;
        self.details[collider].form.parts().len() == 1 && self.body_of(collider).is_some_and(is_alone)
    }

    fn is_covered(&self, surface: &Surface<'_>, hull: &Hull, manifold: &Manifold, may_be_deep: bool) -> bool {
        let normal = manifold.normal;
        if let Some(face) = hull.normals().iter().position(|own| own.dot(normal) > 0.99999) {
            let touch = manifold.deepest().position;
            // A visitor that is outside all neighbours can only reach the very end of a covered face.
            let is_near = |end: Vec2| (end - touch).perp_dot(normal).abs() < 2.0 * SEAM_PROBE;
            return (may_be_deep || hull.face(face).into_iter().any(is_near))
                && self.is_face_covered(surface, hull, face, touch);
        }
        // A corner is covered if a neighbour that shares it reaches further along the normal.
        let deepest = manifold.deepest();
        let corner = deepest.position - normal * (0.5 * deepest.separation);
        self.any_neighbour_at(surface, corner, |neighbour, corner| {
            neighbour.reach(normal) > normal.dot(corner) + 0.5 * SEAM_TOLERANCE
        })
    }

    /// Whether neighbours lie just outside a face, on both sides of the point nearest to `near`.
    pub(crate) fn is_face_covered(&self, surface: &Surface<'_>, hull: &Hull, face: usize, near: Vec2) -> bool {
        let [start, end] = hull.face(face);
        let (along, length) = (end - start).normalize_and_length();
        let outside = start + hull.normals()[face] * (hull.radius() + SEAM_PROBE);
        let at = along.dot(near - start);
        // A neighbour that slopes away from the shared corner leaves the very end open.
        let inset = SEAM_PROBE.min(0.5 * length);
        [at - SEAM_PROBE, at + SEAM_PROBE]
            .into_iter()
            .all(|at| self.any_neighbour_at(surface, outside + along * at.clamp(inset, length - inset), |_, _| true))
    }

    /// Whether a neighbour holds `point` and passes `test`. The point is given in the surface's
    /// frame, and passed on in the neighbour's.
    fn any_neighbour_at(&self, surface: &Surface<'_>, point: Vec2, test: impl Fn(&Hull, Vec2) -> bool) -> bool {
        let mut found = false;
        self.for_connected_parts(surface, Aabb::at(point).grown(SEAM_TOLERANCE), |part, offset, is_own| {
            found =
                found || (!is_own && part.distance_to(point + offset) <= SEAM_TOLERANCE && test(part, point + offset));
        });
        found
    }

    /// Whether a kinematic collider and another that is fixed make one surface to a visitor, as a lift
    /// at its floor does. A press that has gone into the visitor must not hide the floor from it.
    #[inline(never)]
    fn lies_flush(&self, surface: &Surface<'_>, neighbour: ColliderId) -> bool {
        let is = |collider, motion| self.body_of(collider).map_or(Motion::Static, |body| body.def.motion) == motion;
        let is_sunk_in = |collider: ColliderId| {
            let at = surface.offset + (self.colliders[surface.collider].position - self.colliders[collider].position);
            let mut is_sunk = false;
            self.details[collider].form.for_parts(
                |bounds| bounds.touches(surface.visitor_part.bounds().moved(at)),
                |_, part| is_sunk |= Separation::between(part, surface.visitor_part, at).distance < -SEAM_PROBE,
            );
            is_sunk
        };
        // A character's skin already carries it over such a seam, so static surfaces are never hidden from it.
        let guards_level = is(surface.collider, Motion::Static) && is(surface.visitor, Motion::Character);
        !guards_level && !is_sunk_in(neighbour) && !is_sunk_in(surface.collider)
    }

    /// Visits the parts in `area` that move with the surface and block its visitor. Each comes with
    /// the offset from the surface's frame to its own, and with whether it is the surface itself.
    #[inline]
    pub(super) fn for_connected_parts(
        &self,
        surface: &Surface<'_>,
        area: Aabb,
        mut visit: impl FnMut(&Hull, Vec2, bool),
    ) {
        let own = &self.details[surface.collider].def;
        let origin = self.colliders[surface.collider].position;
        let motion_of = |id| self.body_of(id).map_or(Motion::Static, |body| body.def.motion);
        self.for_colliders_in(area.moved(origin), Some(surface.visitor), |id| {
            let def = &self.details[id].def;
            let is_one_piece = || match [id, surface.collider].map(motion_of) {
                [Motion::Static, Motion::Static] => true,
                _ if def.body == own.body => true,
                [Motion::Static | Motion::Kinematic, Motion::Static | Motion::Kinematic] => {
                    self.lies_flush(surface, id)
                }
                _ => false,
            };
            let is_neighbour = id == surface.collider
                || (id != surface.visitor
                    && def.is_solid()
                    && (own.is_one_way || !def.is_one_way)
                    && is_one_piece()
                    && self.may_meet(id, surface.visitor));
            if is_neighbour {
                let offset = origin - self.colliders[id].position;
                self.details[id].form.for_parts(
                    |bounds| bounds.touches(area.moved(offset)),
                    |index, part| visit(part, offset, id == surface.collider && index == surface.part),
                );
            }
        });
    }
}

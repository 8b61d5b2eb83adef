//! Tests between whole forms, part against nearby part.

use glam::Vec2;

use crate::{Aabb, CastHit, Form, Hull, Manifold, Separation, TOUCH_TOLERANCE, cast_hull, direction_and_length};

/// A form at a position.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// The shape, turned and scaled.
    pub form: &'a Form,
    /// Where the form's origin is.
    pub position: Vec2,
}

/// Where two forms meet.
#[derive(Clone, Copy, Debug)]
pub struct Penetration {
    /// Midway between the surfaces, in world space.
    pub point: Vec2,
    /// Points from the first form to the second.
    pub normal: Vec2,
    /// How far they overlap along `normal`; negative for a gap.
    pub depth: f32,
}

impl Form {
    /// The form with its origin at `position`.
    #[inline]
    pub fn at(&self, position: Vec2) -> Placed<'_> {
        Placed { form: self, position }
    }
}

impl<'a> Placed<'a> {
    /// The box around the form in world space, or `None` if the form has no size.
    #[inline]
    pub fn bounds(self) -> Option<Aabb> {
        self.form.bounds().map(|bounds| bounds.moved(self.position))
    }

    /// Whether `point` is inside the form or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        let point = point - self.position;
        let mut found = false;
        self.form.for_parts(
            |bounds| bounds.touches(Aabb::at(point).grown(TOUCH_TOLERANCE)),
            |_, part| found |= part.distance_to(point) <= TOUCH_TOLERANCE,
        );
        found
    }

    /// Whether the forms overlap. Edges that only touch do not.
    pub fn overlaps(self, other: Placed<'_>) -> bool {
        let (Some(bounds), Some(other_bounds)) = (self.bounds(), other.bounds()) else { return false };
        self.form
            .primitive()
            .overlap(bounds, other.form.primitive(), other_bounds)
            .unwrap_or_else(|| self.overlaps_in_parts(other))
    }

    /// The same as [`overlaps`](Self::overlaps), for a caller that has tried the cheap test already.
    #[inline]
    pub fn overlaps_in_parts(self, other: Placed<'_>) -> bool {
        let offset = other.position - self.position;
        let mut found = false;
        self.for_part_pairs(other, Vec2::ZERO, 0.0, |(_, a), (_, b)| {
            found = found || Separation::up_to(a, b, offset, 0.0).distance < -TOUCH_TOLERANCE;
        });
        found
    }

    /// The deepest contact of any two parts that lie within `margin` of each other.
    pub fn penetration(self, other: Placed<'_>, margin: f32) -> Option<Penetration> {
        let offset = other.position - self.position;
        let mut deepest: Option<Penetration> = None;
        self.for_part_pairs(other, Vec2::ZERO, margin, |(_, a), (_, b)| {
            let separation = Separation::between(a, b, offset);
            let depth = -separation.distance;
            if depth > deepest.map_or(-margin, |deepest| deepest.depth)
                && let Some(manifold) = Manifold::new(a, b, offset, separation)
            {
                let point = manifold.deepest().position + self.position;
                deepest = Some(Penetration { point, normal: separation.normal, depth });
            }
        });
        deepest
    }

    /// The first touch of `mover` on this form, on its way along `travel`.
    pub fn cast(self, mover: Placed<'_>, travel: Vec2) -> Option<CastHit> {
        let offset = mover.position - self.position;
        let mut first = None;
        self.for_part_pairs(mover, travel, 0.0, |(_, target), (_, mover)| {
            keep_earlier(&mut first, cast_hull(target, mover, offset, travel));
        });
        first
    }

    /// The first touch of a ray. From inside it hits at once, with a normal against its direction.
    pub fn cast_ray(self, origin: Vec2, travel: Vec2) -> Option<CastHit> {
        let (direction, length) = direction_and_length(travel);
        if length == 0.0 {
            return None;
        }
        let offset = origin - self.position;
        let point = Hull::circle(Vec2::ZERO, 0.0);
        let mut first = None;
        self.form.for_parts(
            |bounds| bounds.is_in_path(Aabb::at(offset), travel),
            |_, part| keep_earlier(&mut first, cast_hull(part, &point, offset, travel)),
        );
        first.map(|hit| if hit.fraction == 0.0 { CastHit { normal: -direction, ..hit } } else { hit })
    }

    /// Visits each part of this form with each part of `other`, and their indices, that may come
    /// within `margin` of it as `other` moves along `travel`.
    #[inline]
    pub fn for_part_pairs<'b>(
        self,
        other: Placed<'b>,
        travel: Vec2,
        margin: f32,
        mut visit: impl FnMut((usize, &'a Hull), (usize, &'b Hull)),
    ) {
        if let ([own], [others]) = (self.form.parts(), other.form.parts()) {
            return visit((0, own), (0, others));
        }
        let Some(whole) = self.form.bounds() else { return };
        let offset = other.position - self.position;
        let reach = |bounds: Aabb| bounds.moved(offset).grown(margin);
        other.form.for_parts(
            |bounds| whole.touches(reach(bounds).swept(travel)),
            |other_index, other_part| {
                self.form.for_parts(
                    |bounds| bounds.is_in_path(reach(other_part.bounds), travel),
                    |index, part| visit((index, part), (other_index, other_part)),
                );
            },
        );
    }
}

fn keep_earlier(first: &mut Option<CastHit>, next: Option<CastHit>) {
    if next.is_some_and(|next| first.is_none_or(|first| next.fraction < first.fraction)) {
        *first = next;
    }
}

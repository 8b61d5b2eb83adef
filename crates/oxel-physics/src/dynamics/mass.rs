//! Works out a body's mass properties from its colliders.

use glam::Vec2;
use oxel_geometry::{Hull, unrotate};

use super::mass_properties::MassProperties;
use crate::{Body, BodyId, ColliderId, World};

/// Lighter and heavier bodies are taken as these, so that products of masses stay finite.
const MASS_RANGE: (f32, f32) = (1e-6, 1e12);

impl World {
    /// The mass that a body was given, or that its colliders' densities give it.
    pub fn mass_of(&self, id: BodyId) -> f32 {
        let body = &self.bodies[id];
        if body.is_mass_stale { self.compute_mass(body).amount } else { body.mass.amount }
    }

    #[inline]
    pub(crate) fn refresh_mass(&mut self, id: BodyId) {
        if self.bodies[id].is_mass_stale {
            let mass = self.compute_mass(&self.bodies[id]);
            let body = &mut self.bodies[id];
            body.mass = mass;
            body.is_mass_stale = false;
        }
    }

    fn compute_mass(&self, body: &Body) -> MassProperties {
        let solids = || body.colliders.iter().copied().filter(|&id| self.details[id].def.is_solid());
        let density_of = |id: ColliderId| self.details[id].def.density.or(body.def.density);
        let has_density = solids().any(|id| density_of(id).is_some());
        // Each part with its offset from the body and its density. Without any, mass is spread evenly.
        let parts = || {
            solids().flat_map(move |id| {
                let density = if has_density { density_of(id).unwrap_or(0.0) } else { 1.0 };
                let offset = self.colliders[id].position - body.position;
                self.details[id].form.parts().iter().map(move |part: &Hull| (part, offset, density))
            })
        };
        let weighed = || {
            parts().map(|(part, offset, density)| {
                let moments = part.moments();
                (density * moments.area, moments.centroid + offset, moments.unit_inertia)
            })
        };

        let total: f32 = weighed().map(|(mass, ..)| mass).sum();
        let is_weighable = total.is_normal();
        let amount = body.def.mass.unwrap_or(if has_density && is_weighable { total } else { 1.0 });
        let amount = amount.clamp(MASS_RANGE.0, MASS_RANGE.1);
        let thinnest = parts().map(|(part, ..)| part.inner_circle().1).fold(f32::INFINITY, f32::min);
        let center: Vec2 = weighed().map(|(mass, centroid, _)| centroid * (mass / total)).sum();
        if !is_weighable || !center.is_finite() {
            return MassProperties { amount, thinnest, ..MassProperties::default() };
        }
        let unit_inertia: f32 = weighed()
            .map(|(mass, centroid, unit_inertia)| (unit_inertia + centroid.distance_squared(center)) * (mass / total))
            .sum();
        let inertia = amount * unit_inertia;
        // A kinematic body turns about its origin.
        let pivot = if body.is_dynamic() { center } else { Vec2::ZERO };
        let reach_of = |part: &Hull, offset: Vec2| {
            part.vertices().iter().map(|&vertex| (vertex + offset).distance(pivot)).fold(0.0, f32::max)
        };
        MassProperties {
            amount,
            inverse_inertia: if body.def.can_rotate && body.is_dynamic() && inertia > 1e-9 {
                1.0 / inertia
            } else {
                0.0
            },
            center: unrotate(body.rotation, pivot),
            corner_reach: parts().map(|(part, offset, _)| reach_of(part, offset)).fold(0.0, f32::max),
            outer_radius: parts().map(|(part, offset, _)| reach_of(part, offset) + part.radius()).fold(0.0, f32::max),
            thinnest,
        }
    }
}

//! Area, centroid and second moment, from which bodies get their mass and inertia.

use std::f32::consts::PI;

use glam::Vec2;

use crate::Hull;

/// How a hull's area is distributed.
#[derive(Clone, Copy, Debug)]
pub struct AreaMoments {
    /// In square pixels.
    pub area: f32,
    /// The centre of the area.
    pub centroid: Vec2,
    /// The mean squared distance of the area from its centroid: inertia per unit of mass.
    pub unit_inertia: f32,
}

impl Hull {
    /// The hull's area, centroid and inertia. A line counts as a rod one pixel thick.
    pub fn moments(&self) -> AreaMoments {
        let radius = self.radius;
        match self.vertices[..] {
            [center] => {
                AreaMoments { area: PI * radius * radius, centroid: center, unit_inertia: 0.5 * radius * radius }
            }
            [a, b] if radius == 0.0 => {
                AreaMoments { area: a.distance(b), centroid: a.midpoint(b), unit_inertia: a.distance_squared(b) / 12.0 }
            }
            [a, b] => capsule_moments(a, b, radius),
            _ => polygon_moments(&self.vertices),
        }
    }
}

fn capsule_moments(a: Vec2, b: Vec2, radius: f32) -> AreaMoments {
    let length = a.distance(b);
    let (box_area, caps_area) = (2.0 * radius * length, PI * radius * radius);
    let box_inertia = (length * length + 4.0 * radius * radius) / 12.0;
    // Each half disc has its centroid 4r/3π beyond the end of the box.
    let caps_inertia = 0.5 * radius * radius + 0.25 * length * length + length * 4.0 * radius / (3.0 * PI);
    let area = box_area + caps_area;
    AreaMoments {
        area,
        centroid: a.midpoint(b),
        unit_inertia: (box_area * box_inertia + caps_area * caps_inertia) / area,
    }
}

fn polygon_moments(vertices: &[Vec2]) -> AreaMoments {
    let apex = vertices[0];
    let (mut area, mut first_moment, mut second_moment) = (0.0, Vec2::ZERO, 0.0);
    for edge in vertices[1..].windows(2) {
        let (u, v) = (edge[0] - apex, edge[1] - apex);
        let triangle = 0.5 * u.perp_dot(v);
        area += triangle;
        first_moment += triangle * (u + v) / 3.0;
        second_moment += triangle * (u.dot(u) + u.dot(v) + v.dot(v)) / 6.0;
    }
    if area <= 0.0 {
        return AreaMoments { area: 0.0, centroid: apex, unit_inertia: 0.0 };
    }
    let centroid = first_moment / area;
    AreaMoments { area, centroid: apex + centroid, unit_inertia: second_moment / area - centroid.length_squared() }
}

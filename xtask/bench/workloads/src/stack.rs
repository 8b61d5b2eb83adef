//! Bodies that fall on each other and never sleep, and one measure of how well an engine keeps them apart.

use fastrand::Rng;

use crate::worker::Work;
use crate::{Outline, Vec2, unit_square};

pub const GRAVITY: f32 = 980.0;

/// A body's position and angle.
pub type Pose = (Vec2, f32);

/// Every body has a mass of 1.
#[derive(Clone)]
pub struct Stack {
    pub bodies: Vec<(Outline, Vec2)>,
    pub joints: Vec<Joint>,
    /// Each wall's centre and half size. The floor is at y = 0.
    pub walls: Vec<(Vec2, Vec2)>,
    pub friction: f32,
    pub can_spin: bool,
    pub(crate) flaw: Flaw,
}

#[derive(Clone, Copy)]
pub(crate) enum Flaw {
    /// The deepest overlap of any two bodies.
    Penetration,
    /// How far the top body has sunk.
    Sag,
    /// How far the worst joint has come apart.
    JointGap,
}

#[derive(Clone, Copy)]
pub struct Joint {
    pub kind: JointKind,
    /// The index of the part, and of what it hangs on.
    pub bodies: [usize; 2],
    /// Where they are joined at first.
    pub pin: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub enum JointKind {
    Hinge,
    Wheel,
}

impl Joint {
    /// Its pin, from the middle of each body.
    pub fn anchors(&self, stack: &Stack) -> [Vec2; 2] {
        self.bodies.map(|body| self.pin - stack.bodies[body].1)
    }

    /// How far it has come apart. A wheel may move along its spring.
    fn gap(&self, stack: &Stack, poses: &[Pose]) -> f32 {
        let (anchors, poses) = (self.anchors(stack), self.bodies.map(|body| poses[body]));
        let [part, base] = [0, 1].map(|end| poses[end].0 + Vec2::from_angle(poses[end].1).rotate(anchors[end]));
        match self.kind {
            JointKind::Hinge => part.distance(base),
            JointKind::Wheel => (part - base).dot(Vec2::from_angle(poses[1].1)).abs(),
        }
    }
}

impl Stack {
    pub(crate) fn pile(rng: &mut Rng, can_spin: bool) -> Self {
        let body = |index: usize| {
            let (column, row) = (index % 100, index / 100);
            let place = Vec2::new(10.0 * column as f32 - 495.0, -10.0 * row as f32 - 6.0);
            (Outline::alternating(column + row), place + unit_square(rng) - 0.5)
        };
        let side = |x: f32| (Vec2::new(x, -500.0), Vec2::new(50.0, 600.0));
        Self {
            bodies: (0..5_000).map(body).collect(),
            joints: Vec::new(),
            walls: vec![(Vec2::new(0.0, 50.0), Vec2::new(510.0, 50.0)), side(-560.0), side(560.0)],
            friction: 0.3,
            can_spin,
            flaw: Flaw::Penetration,
        }
    }

    pub(crate) fn pyramid() -> Self {
        let row = |row: usize| {
            (0..40 - row).map(move |column| {
                let place = Vec2::new(column as f32 + 0.5 * row as f32 - 19.5, -(row as f32) - 0.5);
                (Outline::Box { half: Vec2::splat(8.0) }, place * 16.0)
            })
        };
        Self {
            bodies: (0..40).flat_map(row).collect(),
            joints: Vec::new(),
            walls: vec![(Vec2::new(0.0, 50.0), Vec2::new(1000.0, 50.0))],
            friction: 0.6,
            can_spin: true,
            flaw: Flaw::Sag,
        }
    }

    /// The mean flaw of the next thirty frames. `next_frame` runs one, and gives the poses after it.
    pub fn judge(&self, mut next_frame: impl FnMut() -> Vec<Pose>) -> Work {
        let frames: Vec<Vec<Pose>> = (0..30).map(|_| next_frame()).collect();
        let flaw = |poses: &Vec<Pose>| match self.flaw {
            Flaw::Penetration => self.deepest_overlap(poses),
            Flaw::Sag => poses[poses.len() - 1].0.y - self.bodies[poses.len() - 1].1.y,
            Flaw::JointGap => self.joints.iter().map(|joint| joint.gap(self, poses)).fold(0.0, f32::max),
        };
        let flaw = frames.iter().map(flaw).sum::<f32>() / 30.0;
        if self.joints.is_empty() {
            return Work::Flaw(flaw);
        }
        let ways = frames[29].iter().zip(&self.bodies).map(|(pose, body)| pose.0 - body.1);
        Work::Joints { gap: flaw, travel: (ways.sum::<Vec2>() / self.bodies.len() as f32).length() }
    }

    fn deepest_overlap(&self, poses: &[Pose]) -> f32 {
        let mut bodies: Vec<Body> =
            self.bodies.iter().zip(poses).map(|(body, &pose)| Body::new(body.0, pose)).collect();
        bodies.sort_by(|a, b| a.center.x.total_cmp(&b.center.x));
        let reach = 2.0 * bodies.iter().map(|body| body.half.length() + body.radius).fold(0.0, f32::max);
        let overlaps = bodies.iter().enumerate().flat_map(|(index, a)| {
            let beside = bodies[index + 1..].iter().take_while(move |b| b.center.x - a.center.x < reach);
            beside.filter(move |b| (b.center.y - a.center.y).abs() < reach).map(move |b| a.overlap(b))
        });
        overlaps.fold(0.0, f32::max)
    }
}

/// A box, or with no size but a radius, a circle.
struct Body {
    center: Vec2,
    axes: [Vec2; 2],
    half: Vec2,
    radius: f32,
}

impl Body {
    fn new(outline: Outline, (center, angle): Pose) -> Self {
        let (half, radius) = match outline {
            Outline::Circle { radius } => (Vec2::ZERO, radius),
            Outline::Box { half } => (half, 0.0),
        };
        Self { center, axes: [Vec2::from_angle(angle), Vec2::from_angle(angle).perp()], half, radius }
    }

    /// The least overlap along any axis that could separate the two.
    fn overlap(&self, other: &Self) -> f32 {
        let between_nearest = [self.towards(other.center), other.towards(self.center)];
        let axes = self.axes.into_iter().chain(other.axes).chain(between_nearest);
        axes.map(|axis| self.extent(axis) + other.extent(axis) - axis.dot(other.center - self.center).abs())
            .fold(f32::INFINITY, f32::min)
    }

    fn extent(&self, axis: Vec2) -> f32 {
        self.radius + Vec2::from(self.axes.map(|own| own.dot(axis).abs())).dot(self.half)
    }

    /// The direction to a point from the nearest of the box.
    fn towards(&self, point: Vec2) -> Vec2 {
        let local = Vec2::from(self.axes.map(|axis| axis.dot(point - self.center)));
        self.axes[0].rotate((local - local.clamp(-self.half, self.half)).normalize_or(Vec2::X))
    }
}

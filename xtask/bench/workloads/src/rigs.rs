//! Bodies that are held together by joints.

use crate::stack::{Flaw, Joint, JointKind, Stack};
use crate::{Outline, Vec2};

/// In Hz, as a share of the critical damping, and in pixels to each side.
pub const SPRING_FREQUENCY: f32 = 6.0;
pub const SPRING_DAMPING: f32 = 0.7;
pub const SPRING_TRAVEL: f32 = 5.0;
/// In radians a second, and in mass × px²/s².
pub const MOTOR_SPEED: f32 = 12.0;
pub const MOTOR_TORQUE: f32 = 2e4;
/// How far a hinge bends each way.
pub const BEND: f32 = 0.8;

impl Stack {
    /// 300 cars drive in file over bumps.
    pub(crate) fn cars() -> Self {
        let bumps = (0..320).map(|index| (Vec2::new(100.0 * index as f32 + 50.0, 0.0), Vec2::splat(2.0)));
        let mut stack = Self::rig(bumps.chain([(Vec2::new(16e3, 50.0), Vec2::new(17e3, 50.0))]).collect());
        // Centred on the origin, since an `f32` is coarse far from it.
        stack.walls.iter_mut().for_each(|wall| wall.0.x -= 16e3);
        for x in (0..300).map(|index| 100.0 * index as f32 - 16e3) {
            let chassis = stack.add(Outline::Box { half: Vec2::new(24.0, 5.0) }, Vec2::new(x, -20.0));
            for pin in [-18.0, 18.0].map(|axle| Vec2::new(x + axle, -8.0)) {
                let wheel = stack.add(Outline::Circle { radius: 8.0 }, pin);
                stack.joints.push(Joint { kind: JointKind::Wheel, bodies: [wheel, chassis], pin });
            }
        }
        stack
    }

    /// 100 dolls of ten parts fall into a heap.
    pub(crate) fn rag_dolls() -> Self {
        let side = |x: f32| (Vec2::new(x, -500.0), Vec2::new(50.0, 600.0));
        let mut stack = Self::rig(vec![(Vec2::new(0.0, 50.0), Vec2::new(400.0, 50.0)), side(-430.0), side(430.0)]);
        for (column, row) in (0..100).map(|index| ((index % 10) as f32, (index / 10) as f32)) {
            stack.add_doll(Vec2::new(70.0 * column + 7.0 * (row % 3.0) - 322.0, -70.0 * row - 50.0));
        }
        stack
    }

    fn add_doll(&mut self, middle: Vec2) {
        let torso = self.add(Outline::Box { half: Vec2::new(6.0, 10.0) }, middle);
        let mut attach = |base, pin: Vec2, outline, reach: Vec2| {
            let part = self.add(outline, pin + reach);
            self.joints.push(Joint { kind: JointKind::Hinge, bodies: [part, base], pin });
            part
        };
        attach(torso, middle - Vec2::Y * 10.0, Outline::Circle { radius: 5.0 }, Vec2::Y * -5.0);
        for (start, reach) in
            [[6.0, -7.0, 6.0, 0.0], [-6.0, -7.0, -6.0, 0.0], [3.5, 10.0, 0.0, 7.0], [-3.5, 10.0, 0.0, 7.0]]
                .map(|[x, y, right, down]| (middle + Vec2::new(x, y), Vec2::new(right, down)))
        {
            let limb = Outline::Box { half: reach.abs().max(Vec2::splat(2.5)) };
            let upper = attach(torso, start, limb, reach);
            attach(upper, start + 2.0 * reach, limb, reach);
        }
    }

    fn rig(walls: Vec<(Vec2, Vec2)>) -> Self {
        Self { bodies: Vec::new(), joints: Vec::new(), walls, friction: 0.6, can_spin: true, flaw: Flaw::JointGap }
    }

    fn add(&mut self, outline: Outline, position: Vec2) -> usize {
        self.bodies.push((outline, position));
        self.bodies.len() - 1
    }
}

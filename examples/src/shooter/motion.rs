//! Moving through a space whose edges join.

use oxel::prelude::*;

use crate::kit::FIELD;

/// Keeps its node moving at a velocity, in px/s.
pub struct Drift {
    pub velocity: Vec2,
    /// How far it goes past an edge before it comes in at the other.
    pub margin: f32,
}

impl Script for Drift {
    fn setup(&mut self, me: Node) {
        let Self { velocity, margin } = *self;
        use_update(move |delta| fly(me, velocity * delta, margin));
    }
}

/// Moves a node, and brings it in at the other side once it is `margin` pixels off the field.
pub fn fly(node: Node, step: Vec2, margin: f32) {
    let position = node.position() + step;
    if bounds(-margin, -margin, FIELD.x + margin, FIELD.y + margin).contains(position) {
        node.set_position(position);
    } else {
        // A plain move would be drawn as a dash across the screen.
        node.teleport((position + margin).rem_euclid(FIELD + 2.0 * margin) - margin);
    }
}

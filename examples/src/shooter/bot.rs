//! A pilot that shoots at the nearest hazard from where it stands, and lands by steering its speed.

use oxel::prelude::*;

use super::landing::{GRAVITY, PEAKS};
use super::motion::Drift;
use super::ship::{FIRE, LEFT, RIGHT, SHOT_LIFETIME, SHOT_SPEED, Ship, THRUST};
use crate::Bot;
use crate::kit::Round;

/// A spark that is farther than this can wait, in pixels.
const SPARK_ALARM: f32 = 170.0;

/// Where to point, and what to do once pointing there.
struct Plan {
    heading: Vec2,
    fires: bool,
    thrusts: bool,
}

pub fn new() -> Bot {
    Bot::in_round(|game, round| {
        let Some(ship) = round.child::<Node>("ship").and_then(Node::script::<Ship>).map(ScriptRef::get) else { return };
        let plan = match round.child::<Node>("pad") {
            Some(pad) => land(ship, pad.position()),
            None => fight(ship, round),
        };
        let error = ship.heading().angle_to(plan.heading).to_degrees();
        let keys = [
            (LEFT, error < -2.0),
            (RIGHT, error > 2.0),
            (FIRE, plan.fires && error.abs() < 6.0),
            (THRUST, plan.thrusts && error.abs() < 25.0),
        ];
        for (action, is_down) in keys {
            if is_down { game.press(action) } else { game.release(action) }
        }
    })
}

fn fight(ship: Ship, round: Round) -> Plan {
    let offset = |node: Node| node.position() - ship.node.position();
    let fortress = round.child::<Node>("fortress");
    let hazards = round.child::<Node>("hazards").map(Node::children).unwrap_or_default();
    let nearest = hazards.into_iter().min_by(|&a, &b| offset(a).length().total_cmp(&offset(b).length()));
    let Some(target) =
        nearest.filter(|&hazard| fortress.is_none() || offset(hazard).length() < SPARK_ALARM).or(fortress)
    else {
        return Plan { heading: ship.heading(), fires: false, thrusts: false };
    };

    let velocity = target.script::<Drift>().map_or(Vec2::ZERO, |drift| drift.with(|drift| drift.velocity));
    let flight_time = offset(target).length() / SHOT_SPEED;
    Plan { heading: offset(target) + velocity * flight_time, fires: flight_time < SHOT_LIFETIME, thrusts: false }
}

fn land(ship: Ship, pad: Vec2) -> Plan {
    let (position, to_pad) = (ship.node.position(), pad - ship.node.position());
    let descent =
        if to_pad.x.abs() < 16.0 { (0.4 * to_pad.y).clamp(16.0, 45.0) } else { 0.5 * (PEAKS - 40.0 - position.y) };
    let wanted_velocity = vec2((0.6 * to_pad.x).clamp(-70.0, 70.0), descent);
    let push = 2.0 * (wanted_velocity - ship.velocity.get()) - GRAVITY * Vec2::Y;
    let lean = if to_pad.y < 40.0 { 0.2 } else { 0.9 };
    Plan { heading: vec2((push.x / GRAVITY).clamp(-lean, lean), -1.0), fires: false, thrusts: push.y < -GRAVITY }
}

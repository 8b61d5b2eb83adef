//! The player's ship and its shots.

use oxel::prelude::*;

use super::flight::FLIGHT;
use super::look::Neon;
use super::motion::{Drift, fly};
use crate::kit::{FIELD, use_round};
use crate::palette::{GOLD, ORANGE, RED, SKY};

const LASER: Sound = sound!("assets/shooter/laser.wav");
const ENGINE: Sound = sound!("assets/shooter/engine.wav");

pub const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft).stick(GamepadAxis::LeftX, -1);
pub const RIGHT: Action = Action::new().key(Key::D).key(Key::ArrowRight).stick(GamepadAxis::LeftX, 1);
pub const THRUST: Action = Action::new().key(Key::W).key(Key::ArrowUp).gamepad(GamepadButton::East);
pub const FIRE: Action = Action::new().key(Key::Space).gamepad(GamepadButton::South);

/// For hits, the ship is a circle of this many pixels.
pub const RADIUS: f32 = 7.0;
/// In px/s.
pub const SHOT_SPEED: f32 = 360.0;
/// In px/s².
const ACCELERATION: f32 = 170.0;
/// In degrees a second.
const TURN_RATE: f32 = 230.0;
/// The share of its speed that it loses each second, which makes it easier to steer than a real one.
const DRAG: f32 = 0.4;

const SECONDS_PER_SHOT: f32 = 0.2;
pub const SHOT_LIFETIME: f32 = 0.95;
const RESPAWN_SECONDS: f32 = 1.2;
const GRACE_SECONDS: f32 = 2.5;

/// It points along +x.
pub fn hull() -> Shape {
    shapes::polygon([[11, 0], [-7, 7], [-4, 0], [-7, -7]])
}

/// The state of the [`Fighter`], for the sectors to test and to push.
#[derive(Clone, Copy)]
pub struct Ship {
    pub node: Transform,
    pub velocity: Signal<Vec2>,
    pub lives: Signal<u32>,
    /// Where a new ship starts.
    home: Signal<Vec2>,
    /// While this runs, nothing but the ground harms it.
    grace: Timer,
}

impl Script for Ship {}

impl Ship {
    pub fn new() -> Self {
        Self {
            node: use_transform(),
            velocity: use_signal(Vec2::ZERO),
            lives: use_signal(3),
            home: use_signal(FIELD / 2.0),
            grace: use_timer(),
        }
    }

    /// The unit vector that it points along.
    pub fn heading(self) -> Vec2 {
        Vec2::from_angle(self.node.rotation().to_radians())
    }

    pub fn is_vulnerable(self) -> bool {
        self.node.is_active() && !self.grace.is_playing()
    }

    /// Puts it at a place, upright and at rest, and has later ships start there too.
    pub fn launch_from(self, home: Vec2) {
        self.home.set(home);
        self.velocity.set(Vec2::ZERO);
        self.node.teleport(home);
        self.node.set_rotation(-90);
        self.node.set_active(true);
        self.grace.play_from(0);
    }

    /// Costs a life. The next ship comes after a moment.
    pub fn wreck(self) {
        use_context(FLIGHT).explode(self.node.position(), 30.0, SKY);
        self.node.set_active(false);
        self.lives.update(|lives| *lives -= 1);
        if self.lives.get() == 0 {
            use_round().lose("Your last ship is lost.");
        }
    }
}

#[component]
pub fn Fighter() -> Element {
    let (round, flight) = (use_round(), use_context(FLIGHT));
    let (ship, reload, respawn) = (flight.ship, use_timer(), use_timer());
    let is_burning = use_computed(move || Input::pressed(THRUST) && ship.node.is_active() && round.is_playing());

    let steer = move |delta: f32| {
        if !round.is_playing() {
            return;
        }
        ship.node.rotate(Input::axis(LEFT, RIGHT) * TURN_RATE * delta);
        let push = ship.heading() * ACCELERATION * f32::from(is_burning.get());
        ship.velocity.update(|velocity| *velocity += (push - *velocity * DRAG) * delta);
        fly(*ship.node, ship.velocity.get() * delta, RADIUS);

        if Input::pressed(FIRE) && !reload.is_playing() {
            reload.play();
            flight.shots.spawn(scene! { <Shot position={ship.node.to_global([11, 0])} heading={ship.heading()} /> });
            LASER.play();
        }
    };
    use_effect(move || if !ship.node.is_active() && ship.lives.get() > 0 { respawn.play() } else { respawn.stop() });

    scene! {
        <transform ref={ship.node} id="ship" script={ship} position={FIELD / 2.0} rotation={-90} onUpdate={steer}>
            <Flame isBurning={is_burning} />
            <Neon shape={hull()} color={SKY} />
            <geometry
                shape={shapes::circle(15)}
                fillColor={None}
                visible={move || ship.grace.is_playing()}
                strokeColor={move || SKY.with_alpha(0.8 - 0.7 * ship.grace.progress())}
            />
            <timer ref={reload} duration={SECONDS_PER_SHOT} />
            <timer ref={ship.grace} duration={GRACE_SECONDS} autoPlay />
        </transform>
        <timer ref={respawn} duration={RESPAWN_SECONDS} onTimeout={move || ship.launch_from(ship.home.get())} />
    }
}

#[component]
fn Flame(is_burning: Prop<bool>) -> Element {
    let roar = || scene! { <audio-player sound={ENGINE} autoPlay loop volume={0.5} /> };
    scene! {
        <particles
            position={[-5, 0]}
            rate={move || if is_burning.get() { 160 } else { 0 }}
            life={0.15..0.4}
            speed={70..130}
            direction={168..192}
            particle="circle"
            size={[5, 1]}
            blend="add"
            color={[GOLD, ORANGE, RED.with_alpha(0.0)]}
        />
        {move || is_burning.get().then(roar)}
    }
}

#[component]
fn Shot(position: Vec2, heading: Vec2) -> Element {
    let shot = use_transform();
    wait(SHOT_LIFETIME).on_complete(move || shot.destroy());
    scene! {
        <transform ref={shot} position={position} script={Drift { velocity: heading * SHOT_SPEED, margin: 0.0 }}>
            <Neon shape={shapes::line(-6.0 * heading, Vec2::ZERO)} color={GOLD} />
        </transform>
    }
}

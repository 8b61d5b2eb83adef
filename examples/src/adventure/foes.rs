//! The creatures. Each kind is a task that says what it does, from top to bottom.

use oxel::prelude::*;

use super::assets::{FOES, HIT, SPIT, THINGS, thing};
use super::loot::drop_loot;
use super::room::{Room, use_room};
use crate::kit::{Burst, wave};
use crate::palette::{PAPER, PINK, VIOLET};

const KNOCK_BACK: f32 = 190.0;

/// In the order of their pictures.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Slime,
    Moth,
    Husk,
    Toadstool,
}

#[component]
pub fn Foe(kind: Kind, position: Vec2) -> Element {
    let (room, body) = (use_room(), use_rigid_body());
    let mind = Mind { room, body, drive: use_signal(Vec2::ZERO), pose: use_signal(0), glow: use_signal(0.0) };
    let (health, knock) = (use_signal([2, 1, 4, 3][kind as usize]), use_signal(Vec2::ZERO));

    room.foes.update(|foes| *foes += 1);
    use_task(mind.live_as(kind));
    use_update(move |_| body.set_velocity(if knock.get() == Vec2::ZERO { mind.drive.get() } else { knock.get() }));

    let suffer = move |sword: Collider| {
        let here = body.position();
        health.update(|health| *health -= 1);
        land_blow(room, here, mind.glow);
        if health.get() == 0 {
            room.spawn(scene! { <Burst position={here} color={VIOLET} count={20} /> });
            drop_loot(room, here, 0.9);
            room.foes.update(|foes| *foes -= 1);
            body.destroy();
        } else if kind != Kind::Toadstool {
            let away = Vec2::from_angle(sword.global_rotation().to_radians());
            tween(away * KNOCK_BACK, Vec2::ZERO, 0.3, move |push| knock.set(push));
        }
    };

    scene! {
        <rigid-body ref={body} isCharacter useGravity={false} position={position}>
            <collider group="foe" collidesWith={["wall", "water", "foe"]} shape={shapes::circle(5)} />
            <collider
                isSensor
                group="harm"
                collidesWith="sword"
                oneSided
                shape={shapes::circle(5)}
                onColliderEnter={suffer}
            />
            <sprite
                position={[-8, -11]}
                sheet={FOES}
                frame={move || 2 * kind as usize + mind.pose.get()}
                flash={move || PAPER.with_alpha(mind.glow.get())}
            />
            <light radius={22} color="#605878" />
        </rigid-body>
    }
}

/// What makes a hit felt: a flash, a stop, a shake, sparks and a sound.
pub fn land_blow(room: Room, position: Vec2, glow: Signal<f32>) {
    tween(1.0, 0.0, 0.2, move |strength| glow.set(strength));
    use_game().freeze(0.06);
    room.camera.shake(0.12, 3);
    room.spawn(scene! { <Burst position={position} color={PAPER} size={2} reach={30} /> });
    HIT.play();
}

#[derive(Clone, Copy)]
struct Mind {
    room: Room,
    body: RigidBody,
    /// The velocity that it wants.
    drive: Signal<Vec2>,
    /// Which of its two frames shows.
    pose: Signal<usize>,
    glow: Signal<f32>,
}

impl Mind {
    async fn live_as(self, kind: Kind) {
        until(move || self.sees_hero()).await;
        wait(Random::range(0.2..0.6)).await;
        loop {
            match kind {
                Kind::Slime => self.hop().await,
                Kind::Moth => self.flutter().await,
                Kind::Husk => self.stalk().await,
                Kind::Toadstool => self.spit().await,
            }
        }
    }

    async fn hop(self) {
        self.pose.set(1);
        self.chase(0.4, 62.0, 0.0).await;
        self.pose.set(0);
        wait(0.4).await;
    }

    async fn flutter(self) {
        let swerve = Random::range(-60.0..60.0);
        for pose in [0, 1, 0, 1] {
            self.pose.set(pose);
            self.chase(0.08, 48.0, swerve).await;
        }
    }

    /// It walks up, glows as a warning, and lunges.
    async fn stalk(self) {
        self.pose.set(1 - self.pose.get());
        self.chase(0.2, 34.0, 0.0).await;
        if self.to_hero().length() < 44.0 && self.sees_hero() {
            let aim = self.to_hero().normalize_or_zero();
            tween(0.0, 0.7, 0.5, move |strength| self.glow.set(strength)).await;
            self.glow.set(0.0);
            tween(aim * 220.0, Vec2::ZERO, 0.45, move |velocity| self.drive.set(velocity)).await;
            wait(0.5).await;
        }
    }

    async fn spit(self) {
        until(move || self.sees_hero()).await;
        self.pose.set(1);
        wait(0.5).await;
        let velocity = self.to_hero().normalize_or(Vec2::Y) * 80.0;
        self.room.spawn(scene! { <Spore position={self.body.position()} velocity={velocity} /> });
        SPIT.play();
        self.pose.set(0);
        wait(1.6).await;
    }

    /// Goes round all obstacles towards the nearest hero, but off its course by `swerve` degrees.
    async fn chase(self, mut seconds: f32, speed: f32, swerve: f32) {
        while seconds > 0.0 {
            let here = self.body.position();
            let course = self.room.paths.direction(here, self.room.nearest_hero(here));
            self.drive.set(Vec2::from_angle(swerve.to_radians()).rotate(course) * speed);
            seconds -= next_frame().await;
        }
        self.drive.set(Vec2::ZERO);
    }

    fn to_hero(self) -> Vec2 {
        self.room.nearest_hero(self.body.position()) - self.body.position()
    }

    fn sees_hero(self) -> bool {
        let (gap, walls) = (self.to_hero(), QueryFilter::all().groups(["wall"]));
        let is_in_sight = || CollisionSystem::cast_ray(self.body.position(), gap, &walls).is_none();
        self.room.is_fight_on.get() || (gap.length() < 100.0 && is_in_sight())
    }
}

/// It flies straight on, until a wall or a sword stops it.
#[component]
pub fn Spore(position: Vec2, velocity: Vec2) -> Element {
    let (room, spore, time) = (use_room(), use_collider(), use_time());
    let burst = move || {
        room.spawn(scene! { <Burst position={spore.position()} color={PINK} count={6} size={2} reach={12} /> });
        spore.destroy();
    };
    scene! {
        <collider
            ref={spore}
            group={["harm", "spore"]}
            collidesWith={["wall", "sword"]}
            oneSided
            position={position}
            shape={shapes::circle(2)}
            onUpdate={move |delta| spore.translate(velocity * delta)}
            onColliderEnter={burst}
        >
            <sprite centered sheet={THINGS} frame={thing::SPORE} />
            <light radius={move || 20.0 + 4.0 * wave(4.0 * time.get())} color={PINK} />
            <timer duration={5} autoPlay onTimeout={burst} />
        </collider>
    }
}

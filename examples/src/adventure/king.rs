//! The Moth King. No sword reaches him in the air, but he dives at any brazier that is lit.

use oxel::prelude::*;

use super::assets::{BATTLE, MOTH_KING, ROAR, SMASH, SPIT};
use super::dialogue::{Talk, converse};
use super::foes::{Foe, Kind, Spore, land_blow};
use super::places::Place;
use super::room::{Room, use_room};
use crate::kit::{Burst, wave};
use crate::palette::{GOLD, NIGHT, PAPER};

/// How many blows he takes each time that he is down, and how often he must be.
const BLOWS: u32 = 6;
const ROUNDS: u32 = 4;
const HOVER: f32 = 24.0;

#[component]
pub fn MothKing(position: Vec2) -> Element {
    let (room, time) = (use_room(), use_time());
    let king = King {
        room,
        perch: position + vec2(0.0, 16.0),
        node: use_transform(),
        height: use_signal(HOVER),
        health: use_signal(BLOWS * ROUNDS),
        glow: use_signal(0.0),
        act: use_signal(Act::Flying),
    };
    use_task(king.fight());
    use_effect(move || {
        room.boss.set(room.is_fight_on.get().then(|| king.health.get() as f32 / (BLOWS * ROUNDS) as f32))
    });

    let is = move |act| move || king.act.get() == act;
    let suffer = move || {
        king.health.update(|health| *health = health.saturating_sub(1));
        land_blow(room, king.node.position(), king.glow);
    };
    let bob = move || if is(Act::Down)() { 0.0 } else { 2.0 * wave(time.get()) };
    scene! {
        <transform
            ref={king.node}
            id="king"
            zIndex={move || if is(Act::Down)() { -1 } else { 1 }}
            position={king.perch}
        >
            <geometry position={[0, 6]} scale={[1, 0.4]} shape={shapes::circle(14)} fillColor={NIGHT.with_alpha(0.5)} />
            <sprite
                position={move || [0, bob() - 6.0 - king.height.get()]}
                centered
                sheet={MOTH_KING}
                frame={move || if is(Act::Down)() { 1 } else { (7.0 * time.get()) as usize }}
                flash={move || PAPER.with_alpha(king.glow.get())}
            >
                <light radius={70} color="#c8a8e0" />
                <particles
                    rate={14}
                    shape={shapes::cuboid(24, 6)}
                    speed={0..6}
                    gravity={[0, 30]}
                    size={[2, 0]}
                    color={GOLD}
                />
            </sprite>
            <collider group="harm" enabled={is(Act::Swooping)} shape={shapes::circle(13)} />
            <collider id="wings" group="wings" enabled={is(Act::Down)} shape={shapes::circle(20)} />
            <collider
                collidesWith="sword"
                enabled={is(Act::Down)}
                shape={shapes::circle(16)}
                onColliderEnter={suffer}
            />
        </transform>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Flying,
    Swooping,
    Down,
}

#[derive(Clone, Copy)]
struct King {
    room: Room,
    perch: Vec2,
    /// His shadow on the floor.
    node: Transform,
    height: Signal<f32>,
    health: Signal<u32>,
    glow: Signal<f32>,
    act: Signal<Act>,
}

impl King {
    async fn fight(self) {
        let room = self.room;
        until(move || room.nearest_hero(self.perch).distance(self.perch) < 64.0).await;
        room.spawn(converse(async |talk: Talk| talk.say("king-challenge").await));
        room.is_fight_on.set(true);
        room.quest.music.set(Some(BATTLE));
        ROAR.play();

        while self.health.get() > 0 {
            let rage = ROUNDS - self.health.get().div_ceil(BLOWS);
            self.fly(self.perch + vec2(Random::range(-50.0..50.0), 0.0), HOVER, 0.9).await;
            for volley in 0..2 + rage / 2 {
                self.scatter(3 + rage + volley % 2).await;
            }
            if rage > 0 {
                self.swoop().await;
            }
            if rage > 1 && room.foes.get() < 2 {
                room.spawn(scene! { <Foe kind={Kind::Moth} position={self.node.position()} /> });
            }
            let flames = QueryFilter::all().groups(["flame"]);
            if let Some(flame) = CollisionSystem::query_shape(&shapes::circle(400), self.perch, 0, &flames).first() {
                self.fall_for(flame.global_position()).await;
            }
        }

        self.act.set(Act::Down);
        room.quest.music.set(None);
        room.spawn(converse(async move |talk: Talk| {
            let is_kind = talk.ask("king-beaten", &["share", "banish"]).await == "share";
            talk.say(if is_kind { "king-shared" } else { "king-banished" }).await;
            room.quest.mark_done(if is_kind { "flame-shared" } else { "flame-kept" });
            room.quest.travel(Place::default());
        }));
    }

    async fn fly(self, to: Vec2, height: f32, seconds: f32) {
        let glide = tween(self.node.position(), to, seconds, move |at| self.node.set_position(at));
        let rise = tween(self.height.get(), height, seconds, move |height| self.height.set(height));
        join(glide.easing(easing::ease_in_out_quad), rise).await;
    }

    async fn warn(self, seconds: f32) {
        tween(0.0, 0.6, seconds, move |strength| self.glow.set(strength)).await;
        self.glow.set(0.0);
    }

    /// A fan of spores, at the nearest hero.
    async fn scatter(self, count: u32) {
        self.warn(0.4).await;
        let here = self.node.position();
        let aim = (self.room.nearest_hero(here) - here).normalize_or(Vec2::Y);
        for index in 0..count {
            let turn = Vec2::from_angle(0.45 * (index as f32 - (count - 1) as f32 / 2.0));
            self.room.spawn(scene! { <Spore position={here} velocity={turn.rotate(aim) * 70.0} /> });
        }
        SPIT.play();
        wait(0.7).await;
    }

    /// He strikes where a hero stood when he roared.
    async fn swoop(self) {
        let target = self.room.nearest_hero(self.node.position());
        ROAR.play();
        join(self.warn(0.7), self.fly(self.node.position(), 4.0, 0.7)).await;
        self.act.set(Act::Swooping);
        self.fly(target, 4.0, 0.6).await;
        self.act.set(Act::Flying);
        self.fly(self.perch, HOVER, 0.7).await;
    }

    /// He puts out a flame, and lies there dazed.
    async fn fall_for(self, flame: Vec2) {
        self.fly(flame + vec2(0.0, 14.0), 0.0, 0.8).await;
        self.act.set(Act::Down);
        self.room.camera.shake(0.4, 8);
        self.room.spawn(scene! { <Burst position={flame} color={GOLD} count={50} reach={60} /> });
        SMASH.play();
        let enough = (self.health.get() - 1) / BLOWS * BLOWS;
        race(wait(4), until(move || self.health.get() <= enough)).await;
        self.act.set(Act::Flying);
    }
}

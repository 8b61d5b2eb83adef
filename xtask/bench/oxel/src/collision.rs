//! Colliders that only report, and rays.

use std::cell::Cell;
use std::collections::VecDeque;

use oxel::prelude::*;
use workloads::mixed::{Figure, Link, Mixed, Rig};
use workloads::swarm::{Churn, Rays, Swarm};
use workloads::worker::{Contender, Work};
use workloads::{Mover, Outline};

use crate::shape_of;

thread_local! {
    static ENTERS: Cell<u64> = const { Cell::new(0) };
    static EXITS: Cell<u64> = const { Cell::new(0) };
}

// Both sides hear of a pair, so each counts a half.
fn count_enter(_: Collider) {
    ENTERS.set(ENTERS.get() + 1);
}

/// One that was destroyed does not hear, and so the other counts for both.
fn count_exit(other: Collider) {
    EXITS.set(EXITS.get() + if other.is_alive() { 1 } else { 2 });
}

struct Counted(Headless);

impl Contender for Counted {
    fn frame(&mut self) {
        self.0.step(1);
    }

    fn work(&mut self) -> Work {
        Work::Events { enters: ENTERS.get() / 2, exits: EXITS.get() / 2 }
    }
}

fn counted(markup: impl FnOnce() -> Element) -> Box<dyn Contender> {
    let mut game = Headless::new(320, 180);
    game.mount(markup());
    Box::new(Counted(game))
}

fn standing((outline, position): (Outline, Vec2)) -> Element {
    scene! { <collider position={position} shape={shape_of(outline)} onColliderEnter={count_enter} onColliderExit={count_exit} /> }
}

#[component]
fn Moving(outline: Outline, mover: Mover, area: Vec2) -> Element {
    let (collider, mut moving) = (use_collider(), mover);
    use_update(move |_| collider.set_position(moving.advance(area)));
    scene! {
        <collider ref={collider} position={mover.position} shape={shape_of(outline)}
            onColliderEnter={count_enter} onColliderExit={count_exit} />
    }
}

pub fn swarm(Swarm { area, movers, still }: Swarm) -> Box<dyn Contender> {
    let moving = |(outline, mover)| scene! { <Moving outline={outline} mover={mover} area={area} /> };
    counted(|| scene! { {movers.into_iter().map(moving)} {still.into_iter().map(standing)} })
}

pub fn churn(mut churn: Churn) -> Box<dyn Contender> {
    counted(|| {
        let (field, area, still) = (use_node::<Node>(), churn.area, std::mem::take(&mut churn.still));
        let mut waves = VecDeque::<Vec<(Node, Mover)>>::new();
        use_update(move |_| {
            if waves.len() == Churn::LIFETIME {
                waves.pop_front().into_iter().flatten().for_each(|(node, _)| node.destroy());
            }
            waves.iter_mut().flatten().for_each(|(node, mover)| node.set_position(mover.advance(area)));
            let spawn = |mover: Mover| Some((field.spawn(standing((Churn::OUTLINE, mover.position)))?, mover));
            waves.push_back(churn.wave().filter_map(spawn).collect());
        });
        scene! { <group ref={field}>{still.into_iter().map(standing)}</group> }
    })
}

#[component]
fn Nested(rig: Rig) -> Element {
    let (first, mut moving) = (use_collider(), rig.clone());
    let Link { offset, angle, .. } = rig.links[0];
    use_update(move |_| {
        let (position, turn) = moving.advance();
        first.set_position(position + Vec2::from_angle(turn).rotate(offset));
        first.set_rotation((turn + angle).to_degrees());
    });
    let name = |group: usize| format!("group {group}");
    rig.links.iter().enumerate().rev().fold(Element::default(), |below, (depth, link)| {
        let shape = match &link.figure {
            Figure::Polygon(corners) => shapes::polygon(corners.clone()),
            Figure::Capsule { length, radius } => shapes::capsule(*length, *radius).centered(),
        };
        scene! {
            <collider ref={(depth == 0).then_some(first)} position={link.offset} rotation={link.angle.to_degrees()} shape={shape}
                group={name(link.group)} collidesWith={link.seeks().map(name)}
                onColliderEnter={count_enter} onColliderExit={count_exit}>
                {below}
            </collider>
        }
    })
}

pub fn mixed(mixed: Mixed) -> Box<dyn Contender> {
    counted(|| mixed.rigs.into_iter().map(|rig| scene! { <Nested rig={rig} /> }).collect())
}

struct Looking {
    game: Headless,
    rays: Vec<RayCast>,
    count: u64,
    distance: f64,
}

impl Contender for Looking {
    fn frame(&mut self) {
        self.game.step(1);
        for hit in self.rays.iter().filter_map(|ray| ray.hit()) {
            (self.count, self.distance) = (self.count + 1, self.distance + f64::from(hit.distance));
        }
    }

    fn work(&mut self) -> Work {
        Work::Hits { count: self.count, distance: self.distance }
    }
}

pub fn rays(Rays { still, rays }: Rays) -> Box<dyn Contender> {
    let mut game = Headless::new(320, 180);
    game.mount(still.into_iter().map(standing).collect());
    let turning = |(position, angle): (Vec2, f32)| {
        let ray = use_ray_cast();
        game.mount(scene! {
            <ray-cast ref={ray} position={position} rotation={angle.to_degrees()} direction={[Rays::LENGTH, 0]}
                onUpdate={move |_| ray.rotate(Rays::TURN.to_degrees())} />
        });
        ray
    };
    let rays = rays.into_iter().map(turning).collect();
    Box::new(Looking { game, rays, count: 0, distance: 0.0 })
}

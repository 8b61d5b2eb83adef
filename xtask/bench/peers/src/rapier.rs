//! Collision detection alone in Rapier, with parentless sensors, which is its fastest way to report overlaps.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rapier2d::prelude::*;
use workloads::mixed::{Figure, Link, Mixed};
use workloads::swarm::{Churn, Rays, Swarm};
use workloads::worker::{Contender, Work};
use workloads::{Mover, Outline, Vec2};

#[derive(Default)]
struct Sensors {
    pipeline: CollisionPipeline,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    soft_bodies: SoftBodySet,
    colliders: ColliderSet,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    enters: AtomicU64,
    exits: AtomicU64,
}

impl EventHandler for Counts {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        // In Oxel no one is left to hear of two that were destroyed together.
        if event.removed() && !colliders.contains(event.collider1()) && !colliders.contains(event.collider2()) {
            return;
        }
        let count = if event.started() { &self.enters } else { &self.exits };
        count.store(count.load(Relaxed) + 1, Relaxed);
    }

    fn handle_contact_force_event(&self, _: Real, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: Real) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

impl Sensors {
    fn among(still: &[(Outline, Vec2)]) -> Self {
        let mut sensors = Self::default();
        still.iter().for_each(|&(outline, position)| _ = sensors.add_at(outline, position));
        sensors
    }

    fn add_at(&mut self, outline: Outline, position: Vec2) -> ColliderHandle {
        let builder = match outline {
            Outline::Circle { radius } => ColliderBuilder::ball(radius),
            Outline::Box { half } => ColliderBuilder::cuboid(half.x, half.y),
        };
        self.add(builder.translation(vector(position)))
    }

    fn add(&mut self, builder: ColliderBuilder) -> ColliderHandle {
        let reporting = builder.active_collision_types(ActiveCollisionTypes::all());
        self.colliders.insert(reporting.sensor(true).active_events(ActiveEvents::COLLISION_EVENTS))
    }

    fn advance(&mut self, (handle, mover): &mut (ColliderHandle, Mover), area: Vec2) {
        self.colliders[*handle].set_translation(vector(mover.advance(area)));
    }

    fn detect(&mut self) {
        let Self { pipeline, islands, broad_phase, narrow_phase, bodies, colliders, counts, .. } = self;
        pipeline.step(0.0, islands, broad_phase, narrow_phase, bodies, colliders, &(), counts);
    }
}

/// Sensors, and the game code that runs before each detection.
struct Counted<F>(Sensors, F);

impl<F: FnMut(&mut Sensors)> Contender for Counted<F> {
    fn frame(&mut self) {
        self.1(&mut self.0);
        self.0.detect();
    }

    fn work(&mut self) -> Work {
        Work::Events { enters: self.0.counts.enters.load(Relaxed), exits: self.0.counts.exits.load(Relaxed) }
    }
}

pub fn swarm(Swarm { area, movers, still }: Swarm) -> Box<dyn Contender> {
    let mut sensors = Sensors::among(&still);
    let mut movers: Vec<_> =
        movers.into_iter().map(|(outline, mover)| (sensors.add_at(outline, mover.position), mover)).collect();
    Box::new(Counted(sensors, move |sensors: &mut Sensors| {
        movers.iter_mut().for_each(|mover| sensors.advance(mover, area));
    }))
}

pub fn churn(mut churn: Churn) -> Box<dyn Contender> {
    let mut waves = VecDeque::<Vec<(ColliderHandle, Mover)>>::new();
    Box::new(Counted(Sensors::among(&churn.still), move |sensors: &mut Sensors| {
        if waves.len() == Churn::LIFETIME {
            for (handle, _) in waves.pop_front().into_iter().flatten() {
                sensors.colliders.remove(
                    handle,
                    &mut sensors.islands,
                    &mut sensors.bodies,
                    &mut sensors.soft_bodies,
                    false,
                );
            }
        }
        waves.iter_mut().flatten().for_each(|mover| sensors.advance(mover, churn.area));
        waves.push_back(churn.wave().map(|mover| (sensors.add_at(Churn::OUTLINE, mover.position), mover)).collect());
    }))
}

pub fn mixed(mixed: Mixed) -> Box<dyn Contender> {
    let mut sensors = Sensors::default();
    // Each link's pose in its rig is worked out once, which a tree of nodes cannot do.
    let mut add_rig = |links: &[Link; 4]| {
        let mut pose = Pose::IDENTITY;
        links.each_ref().map(|link| {
            pose *= Pose::new(vector(link.offset), link.angle);
            (sensors.add(builder_of(link)), pose)
        })
    };
    let mut rigs: Vec<_> = mixed.rigs.into_iter().map(|rig| (add_rig(&rig.links), rig)).collect();
    Box::new(Counted(sensors, move |sensors: &mut Sensors| {
        for (links, rig) in &mut rigs {
            let (position, angle) = rig.advance();
            let pose = Pose::new(vector(position), angle);
            links.iter().for_each(|&(handle, local)| sensors.colliders[handle].set_position(pose * local));
        }
    }))
}

fn builder_of(link: &Link) -> ColliderBuilder {
    let builder = match &link.figure {
        Figure::Polygon(corners) => {
            ColliderBuilder::convex_polyline(corners.iter().copied().map(vector).collect()).expect("a convex outline")
        }
        Figure::Capsule { length, radius } => ColliderBuilder::capsule_y(0.5 * length - radius, *radius),
    };
    let bit = |group: usize| Group::from_bits_retain(1 << group);
    let seeks = link.seeks().into_iter().map(bit).collect();
    builder.collision_groups(InteractionGroups::new(bit(link.group), seeks, InteractionTestMode::Or))
}

struct Looking {
    sensors: Sensors,
    rays: Vec<(Vec2, f32)>,
    count: u64,
    distance: f64,
}

impl Contender for Looking {
    fn frame(&mut self) {
        let Sensors { broad_phase, narrow_phase, bodies, colliders, .. } = &self.sensors;
        let queries =
            broad_phase.as_query_pipeline(narrow_phase.query_dispatcher(), bodies, colliders, QueryFilter::new());
        for (origin, angle) in &mut self.rays {
            *angle += Rays::TURN;
            let ray = Ray::new(vector(*origin), Vector::from_angle(*angle));
            if let Some((_, distance)) = queries.cast_ray(&ray, Rays::LENGTH, true) {
                (self.count, self.distance) = (self.count + 1, self.distance + f64::from(distance));
            }
        }
    }

    fn work(&mut self) -> Work {
        Work::Hits { count: self.count, distance: self.distance }
    }
}

pub fn rays(Rays { still, rays }: Rays) -> Box<dyn Contender> {
    let mut sensors = Sensors::among(&still);
    // Its tree gets better with each pass. As nothing moves, none is run while it is timed.
    (0..100).for_each(|_| sensors.detect());
    Box::new(Looking { sensors, rays, count: 0, distance: 0.0 })
}

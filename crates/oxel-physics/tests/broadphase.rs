//! The broadphase and the queries on top of it, against testing every collider.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::{Affine2, Mat2, Vec2, vec2};
use oxel_geometry::{Form, shapes};
use oxel_physics::{ColliderDef, ColliderId, Movement, World};

/// Clusters at the origin, at negative coordinates and far away.
const CENTERS: [Vec2; 4] =
    [vec2(0.0, 0.0), vec2(-3000.0, -700.0), vec2(900_000.0, -2_000_000.0), vec2(-40_000.0, 64_000.0)];

fn near(rng: &mut Rng, center: Vec2, reach: f32) -> Vec2 {
    center + (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}

fn somewhere(rng: &mut Rng) -> Vec2 {
    let center = CENTERS[rng.usize(..CENTERS.len())];
    near(rng, center, 400.0)
}

/// Mostly a few to a hundred pixels across, but from a hundredth of one to millions.
fn any_form(rng: &mut Rng) -> Form {
    let size = if rng.u8(..25) == 0 { 10f32.powf(8.5 * rng.f32() - 2.0) } else { 2.0 + 60.0 * rng.f32().powi(3) };
    let shape = match rng.u8(..4) {
        0 => shapes::circle(size),
        1 => shapes::rectangle(size, size * rng.f32()),
        2 => shapes::line([0, 0], near(rng, Vec2::ZERO, 4.0 * size)),
        _ => shapes::regular_polygon(5, size),
    };
    Form::new(&shape, Vec2::ZERO, Mat2::IDENTITY)
}

struct Scene {
    world: World,
    colliders: Vec<(u64, ColliderId)>,
    touching: BTreeSet<[u64; 2]>,
    next_key: u64,
}

impl Scene {
    fn add(&mut self, rng: &mut Rng) {
        let id = self.world.add_collider(
            ColliderDef { key: self.next_key, ..ColliderDef::default() },
            any_form(rng),
            somewhere(rng),
        );
        self.colliders.push((self.next_key, id));
        self.next_key += 1;
    }

    fn change(&mut self, rng: &mut Rng) {
        let index = rng.usize(..self.colliders.len());
        let (id, position) = (self.colliders[index].1, self.world.placed(self.colliders[index].1).position);
        match rng.u8(..12) {
            0 => self.add(rng),
            1 => self.world.remove_collider(self.colliders.remove(index).1),
            2 => self.world.set_form(id, any_form(rng)),
            3 => self.world.place_collider(id, Affine2::from_translation(somewhere(rng)), Movement::Teleport),
            4 => self.world.place_collider(
                id,
                Affine2::from_scale_angle_translation(Vec2::splat(2.0 * rng.f32()), rng.f32(), position),
                Movement::Travel,
            ),
            5 | 6 => self.world.translate_colliders([(id, near(rng, position, 12.0))]),
            7 => self.world.translate_colliders([30.0, 30.0, 12.0].map(|reach| (id, near(rng, position, reach)))),
            _ => self.world.place_collider(id, Affine2::from_translation(near(rng, position, 12.0)), Movement::Travel),
        }
    }

    /// Follows the world's events alone.
    fn detect(&mut self) {
        let (mut began, mut ended) = (Vec::new(), Vec::new());
        self.world.detect(&mut began);
        self.world.take_ended(&mut ended);
        assert!(ended.iter().all(|touch| self.touching.remove(&touch.colliders)));
        assert!(began.iter().all(|&pair| self.touching.insert(self.world.begin(pair).unwrap().colliders)));
    }

    fn check_contacts(&self) {
        let pairs = self
            .colliders
            .iter()
            .enumerate()
            .flat_map(|(index, a)| self.colliders[index + 1..].iter().map(move |b| (a, b)));
        let overlapping = pairs.filter(|(a, b)| self.world.placed(a.1).overlaps(self.world.placed(b.1)));
        assert_eq!(self.touching, overlapping.map(|(a, b)| [a.0, b.0]).collect());
    }

    /// Gives how many things the queries found.
    fn check_queries(&self, rng: &mut Rng) -> usize {
        let (origin, form) = (somewhere(rng), any_form(rng));
        let travel = match rng.u8(..8) {
            0 => somewhere(rng) - origin,
            1 => vec2(0.0, -300.0),
            2 => vec2(300.0, 0.0),
            _ => near(rng, Vec2::ZERO, 300.0),
        };
        let placed = || self.colliders.iter().map(|&(key, id)| (key, self.world.placed(id)));
        let at_point: Vec<u64> =
            placed().filter(|(_, collider)| collider.contains(origin)).map(|(key, _)| key).collect();
        assert_eq!(self.world.at_point(origin, |_| true), at_point);
        let in_shape: Vec<u64> =
            placed().filter(|(_, collider)| collider.overlaps(form.at(origin))).map(|(key, _)| key).collect();
        assert_eq!(self.world.overlapping(form.at(origin), |_| true), in_shape);

        let mut on_ray: Vec<(f32, u64)> =
            placed().filter_map(|(key, collider)| Some((collider.cast_ray(origin, travel)?.fraction, key))).collect();
        on_ray.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let all: Vec<(f32, u64)> =
            self.world.cast_ray_all(origin, travel, |_| true).iter().map(|hit| (hit.fraction, hit.key)).collect();
        assert_eq!(all, on_ray);
        let is_odd = |key: u64| key % 2 == 1;
        let nearest = self.world.cast_ray(origin, travel, |def| is_odd(def.key)).map(|hit| (hit.fraction, hit.key));
        assert_eq!(nearest, on_ray.iter().copied().find(|&(_, key)| is_odd(key)));

        let in_path = placed()
            .filter_map(|(_, collider)| collider.cast(form.at(origin), travel))
            .map(|hit| hit.fraction)
            .reduce(f32::min);
        assert_eq!(self.world.cast_shape(form.at(origin), travel, |_| true).map(|hit| hit.fraction), in_path);
        at_point.len() + in_shape.len() + on_ray.len()
    }
}

#[test]
fn contacts_and_queries_are_those_of_brute_force() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let mut scene =
            Scene { world: World::default(), colliders: Vec::new(), touching: BTreeSet::new(), next_key: 0 };
        (0..500).for_each(|_| scene.add(&mut rng));
        let mut found = 0;
        for _ in 0..12 {
            (0..300).for_each(|_| scene.change(&mut rng));
            found += (0..40).map(|_| scene.check_queries(&mut rng)).sum::<usize>();
            scene.detect();
            scene.check_contacts();
        }
        assert!(scene.touching.len() > 100 && found > 500, "{} contacts, {found} found", scene.touching.len());

        scene.colliders.drain(..).for_each(|(_, id)| scene.world.remove_collider(id));
        scene.detect();
        assert!(scene.touching.is_empty() && scene.world.object_count() == 0);
    }
}

/// Small steps are where a remembered gap or overlap stands in for the exact test.
#[test]
fn contacts_of_slowly_turning_and_growing_shapes_are_those_of_brute_force() {
    let mut rng = Rng::with_seed(7);
    let mut scene = Scene { world: World::default(), colliders: Vec::new(), touching: BTreeSet::new(), next_key: 0 };
    let mut ways = Vec::new();
    for key in 0..120 {
        let size = 5.0 + 30.0 * rng.f32();
        let shapes = [shapes::capsule(3.0 * size, 0.3 * size), shapes::regular_polygon(3, size), shapes::circle(size)];
        let form = Form::new(&shapes[rng.usize(..3)], near(&mut rng, Vec2::ZERO, 10.0), Mat2::IDENTITY);
        // Solid pairs are also renumbered now and then.
        let def = ColliderDef { key, is_static: key % 4 > 0, ..ColliderDef::default() };
        scene.colliders.push((key, scene.world.add_collider(def, form, Vec2::ZERO)));
        ways.push([200.0, 1.0, 0.05].map(|reach| near(&mut rng, Vec2::ZERO, reach)));
    }
    let mut changes = 0;
    for time in (0..150).map(|frame| frame as f32) {
        for (&(key, id), &[start, velocity, rates]) in scene.colliders.iter().zip(&ways) {
            let scale = if key % 3 == 0 { 1.0 + 0.5 * (rates.y * time).sin() } else { 1.0 };
            let pose =
                Affine2::from_scale_angle_translation(Vec2::splat(scale), rates.x * time, start + velocity * time);
            scene.world.place_collider(id, pose, Movement::Travel);
        }
        let before = scene.touching.clone();
        scene.detect();
        scene.check_contacts();
        changes += before.difference(&scene.touching).count();
    }
    assert!(changes > 300, "{changes}");
}

//! Random rooms of slopes, slabs, lifts, pistons, crates and characters, at random time scales.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::*;

/// From the middle of a room to its right wall and to its floor. A line divides it into two halves.
const HALF: Vec2 = vec2(200.0, 100.0);

struct Room {
    game: Headless,
    rng: Rng,
    level: Vec<Collider>,
    /// Each with its velocity, and whether it is moved by hand.
    machines: Vec<(RigidBody, Vec2, bool)>,
    characters: Vec<RigidBody>,
    crates: Vec<RigidBody>,
}

impl Room {
    fn new(seed: u64) -> Self {
        let (game, rng) = (game(), Rng::with_seed(seed));
        let mut room = Self { game, rng, level: vec![], machines: vec![], characters: vec![], crates: vec![] };
        room.build_level();
        for _ in 0..4 {
            let (shape, at) = (shapes::cuboid(room.any(2..=30), room.any(2..=30)), room.any_place());
            let machine = kinematic(at.x, at.y, shape);
            collider_of(machine).set_one_way(room.rng.u8(..4) == 0);
            let speed = room.any(20..=300);
            let direction = room.rng.choice([Vec2::X, Vec2::Y, vec2(0.6, -0.8)]).unwrap();
            room.machines.push((machine, direction * speed, room.rng.bool()));
        }
        for index in 0..12 {
            room.add_body(index % 2 == 0);
        }
        room
    }

    fn any(&mut self, range: RangeInclusive<i32>) -> f32 {
        self.rng.i32(range) as f32 + 0.5 * self.rng.f32()
    }

    fn any_place(&mut self) -> Vec2 {
        vec2(self.any(-180..=180), self.any(-80..=80))
    }

    fn build_level(&mut self) {
        let corners =
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|corner| HALF * Vec2::from(corner));
        let mut shapes = vec![shapes::polyline(corners), shapes::polyline([[0.0, -HALF.y], [0.0, HALF.y]])];
        for _ in 0..3 {
            let (x, width, height) = (self.any(-190..=130), self.any(20..=60), self.any(3..=50));
            shapes.push(shapes::polygon([
                [x, HALF.y],
                [x + self.rng.f32() * width, HALF.y - height],
                [x + width, HALF.y],
            ]));
        }
        for shape in shapes {
            self.level.push(self.game.mount(scene! { <collider isStatic shape={shape} /> }).unwrap().cast().unwrap());
        }
        for _ in 0..3 {
            let at = self.any_place();
            self.level.extend([0.0, 12.0, 24.0].map(|along| block(at.x + along, at.y, 12, 12)));
            let at = self.any_place();
            block(at.x, at.y, self.any(20..=60), 3).set_one_way(true);
        }
    }

    fn add_body(&mut self, is_character: bool) {
        let (width, height) = (self.any(3..=8), self.any(3..=10));
        let shapes = [
            shapes::cuboid(width, height),
            shapes::circle(width),
            shapes::capsule_half_height(height, width),
            shapes::regular_polygon(5, width + 2.0),
        ];
        let body = tumbler(0, 0, self.rng.choice(shapes).unwrap());
        body.set_character(is_character);
        body.set_mass(self.rng.choice([0.2, 1.0, 5.0]).unwrap());
        body.set_angular_damping(1);
        let is_free = |at: Vec2| {
            body.teleport(at);
            CollisionSystem::query_shape(&shapes::circle(20), at, 0, &QueryFilter::all()) == [collider_of(body)]
        };
        assert!((0..1000).map(|_| self.any_place()).any(is_free));
        if is_character { self.characters.push(body) } else { self.crates.push(body) }
    }

    fn bodies(&self) -> impl Iterator<Item = RigidBody> {
        self.characters.iter().chain(&self.crates).copied()
    }

    fn step_at_some_time_scale(&mut self) {
        if self.rng.u8(..30) == 0 {
            use_game().set_time_scale(self.rng.choice([0.0, 0.1, 0.5, 1.0, 1.0, 1.0, 3.0, 16.0]).unwrap());
        }
        self.game.step(1);
    }

    /// One frame of machines that go to and fro, and of characters that run and jump.
    fn play(&mut self) {
        for (machine, velocity, is_by_hand) in &mut self.machines {
            let is_leaving = (machine.position() * velocity.signum() - HALF).max_element() > 0.0
                && machine.position().dot(*velocity) > 0.0;
            if is_leaving || self.rng.u8(..100) == 0 {
                *velocity = -*velocity;
            }
            if *is_by_hand {
                machine.translate(*velocity * use_game().time_scale() / 60.0)
            } else {
                machine.set_velocity(*velocity)
            }
        }
        self.machines[0].0.set_angular_velocity(45);
        for character in self.characters.clone() {
            match self.rng.u8(..60) {
                0..5 => character.set_velocity((self.any(-300..=300), character.velocity().y)),
                5..7 if character.is_grounded() => character.apply_impulse([0, -400]),
                7 => character.drop_through(),
                _ => {}
            }
        }
        self.step_at_some_time_scale();
    }

    /// As the height in pixels that it would lift all of them by. Spin is left out, as it starts at none.
    fn energy(&self) -> f32 {
        let of = |body: RigidBody| body.mass() * (0.5 * body.velocity().length_squared() / 980.0 - body.position().y);
        self.bodies().map(of).sum::<f32>() / self.bodies().map(RigidBody::mass).sum::<f32>()
    }
}

fn seeds(quick: usize, long: usize) -> impl Iterator<Item = u64> {
    (0..length::rounds(quick, long) as u64).map(|round| (length::seed() << 20) + round)
}

#[test]
fn nothing_passes_through_the_level_and_no_character_is_inside_it() {
    let mut crushes = 0;
    for seed in seeds(40, 1000) {
        let mut room = Room::new(seed);
        let halves: Vec<f32> = room.bodies().map(|body| body.position().x.signum()).collect();
        for frame in 0..400 {
            room.play();
            for (at, &half) in room.bodies().map(|body| body.position()).zip(&halves) {
                assert!(
                    at.abs().cmplt(HALF).all() && at.x.signum() == half,
                    "seed {seed}, frame {frame}: through, at {at}"
                );
            }
            for &character in &room.characters {
                for contact in room.level.iter().filter_map(|&part| Narrowphase::contact(collider_of(character), part))
                {
                    assert!(contact.depth < 0.1, "seed {seed}, frame {frame}: {contact:?}");
                }
                crushes += usize::from(character.is_crushed());
            }
        }
        assert_eq!(room.game.warnings(), [""; 0], "seed {seed}");
    }
    assert!(crushes > 100, "the rooms are too gentle to prove anything");
}

#[test]
fn nothing_gains_energy_from_rest() {
    for seed in seeds(40, 1000) {
        let mut room = Room::new(seed);
        // From where they were dropped, and then from where they came to lie.
        for _ in 0..2 {
            for body in room.bodies() {
                body.set_velocity([0, 0]);
                body.set_angular_velocity(0);
            }
            let start = room.energy();
            for frame in 0..200 {
                room.step_at_some_time_scale();
                // Contacts are springs, and give back the fraction of a pixel that they were pressed by.
                assert!(room.energy() < start + 0.5, "seed {seed}, frame {frame}: {} px more", room.energy() - start);
            }
            use_game().set_time_scale(1);
            room.game.step(200);
        }
    }
}

#[test]
fn a_room_plays_the_same_twice() {
    let outcome = |seed| {
        let mut room = Room::new(seed);
        (0..300).for_each(|_| room.play());
        room.game.state_hash()
    };
    for seed in seeds(10, 200) {
        assert_eq!(outcome(seed), outcome(seed), "seed {seed}");
    }
    assert_ne!(outcome(1), outcome(2));
}

//! What the collision pages of Fraxel's and tiny-engine's manuals show, in Rust.

use std::f32::consts::PI;

use super::*;

struct Zombie {
    health: i32,
}

impl Script for Zombie {}

impl Zombie {
    fn apply_damage(&mut self, damage: i32) {
        self.health -= damage;
    }
}

fn zombie_at(game: &mut Headless, x: i32, y: i32) -> Node {
    let markup = scene! {
        <transform position={[x, y]} script={Zombie { health: 100 }}>
            <collider shape={shapes::rectangle(16, 16)} group={["enemy", "ground"]} collidesWith={[]} />
        </transform>
    };
    game.mount(markup).unwrap()
}

fn health(zombie: Node) -> i32 {
    zombie.script::<Zombie>().unwrap().with(|zombie| zombie.health)
}

#[test]
fn shapes_are_told_apart_by_their_kind() {
    fn area(shape: &Shape) -> f32 {
        match shape.kind() {
            ShapeKind::Rectangle { size, .. } => size.x * size.y,
            ShapeKind::Circle { radius, .. } => PI * radius * radius,
            _ => 0.0,
        }
    }
    assert_eq!((area(&shapes::rectangle(32, 48)), area(&shapes::circle(16))), (1536.0, PI * 256.0));
}

#[test]
fn groups_decide_which_pairs_are_processed() {
    let mut game = game();
    game.mount(scene! {
        <collider id="player" shape={shapes::rectangle(24, 32)} group={["player"]} collidesWith={["enemy", "hazard"]} />
        <collider id="enemy" shape={shapes::rectangle(24, 32)} group={["enemy"]} collidesWith={["projectile"]} />
        <collider id="pea" shape={shapes::circle(16)} group={["projectile"]} collidesWith={["zombie"]} />
        <collider id="wall" shape={shapes::rectangle(16, 16)} group={["wall", "obstacle"]} collidesWith={[]} />
    });
    game.step(1);
    let names = |contact: &Contact| [contact.collider, contact.other].map(|side| side.id().unwrap());
    assert_eq!(
        CollisionSystem::active_contacts().iter().map(names).collect::<Vec<_>>(),
        [["player", "enemy"], ["enemy", "pea"]]
    );
}

#[test]
fn a_collider_has_three_events() {
    #[component]
    fn Projectile(log: Log) -> Element {
        let collider = use_node::<Collider>();
        use_event(collider, ColliderEntered, |other| {
            other.find_script::<Zombie>().unwrap().update(|zombie| zombie.apply_damage(20))
        });
        use_event(collider, Collided, log.note("collided"));
        use_event(collider, ColliderExited, log.note("exited"));
        scene! { <collider ref={collider} shape={shapes::circle(4)} group={["projectile"]} collidesWith={["enemy"]} /> }
    }
    let (mut game, log) = (game(), Log::default());
    let zombie = zombie_at(&mut game, 0, 0);
    game.mount(scene! { <Projectile log={log.clone()} /> });
    game.step(2);
    zombie.translate([4, 0]);
    game.step(2);
    assert_eq!((health(zombie), log.take()), (80, "collided, collided, exited".into()));
}

#[test]
fn a_projectile_destroys_itself_on_its_first_hit() {
    #[component]
    fn Projectile() -> Element {
        let collider = use_node::<Collider>();
        use_event(collider, ColliderEntered, move |enemy| {
            enemy.parent().unwrap().script::<Zombie>().unwrap().update(|zombie| zombie.apply_damage(20));
            collider.destroy();
        });
        scene! { <collider ref={collider} shape={shapes::circle(4)} group={["projectile"]} collidesWith={["enemy"]} /> }
    }
    let mut game = game();
    let zombies = [zombie_at(&mut game, 0, 0), zombie_at(&mut game, 1, 1)];
    let projectile = game.mount(scene! { <Projectile /> }).unwrap();
    game.step(5);
    assert_eq!((zombies.map(health), projectile.is_alive()), ([80, 100], false));
}

#[test]
fn a_ray_reports_the_nearest_collider_of_its_groups() {
    #[component]
    fn Sensor(direction: Vec2, group: String, log: Log) -> Element {
        let ray = use_node::<RayCast>();
        use_event(ray, ColliderEntered, log.note("hit"));
        use_event(ray, ColliderExited, log.note("cleared"));
        scene! { <ray-cast ref={ray} direction={direction} collidesWith={[group]} /> }
    }
    for (direction, group) in [(vec2(0.0, 64.0), "ground"), (vec2(100.0, 0.0), "enemy")] {
        let (mut game, log) = (game(), Log::default());
        game.mount(scene! { <collider shape={shapes::circle(9)} group={["other"]} /> });
        let ray: RayCast = game
            .mount(scene! { <Sensor direction={direction} group={group} log={log.clone()} /> })
            .unwrap()
            .cast()
            .unwrap();
        let zombie = zombie_at(&mut game, -8, -8);
        zombie.translate(direction);
        game.step(2);
        assert_eq!(ray.get_collider().unwrap().parent(), Some(zombie));
        zombie.translate(direction.normalize() * 9.0);
        game.step(2);
        assert_eq!((ray.get_collider(), log.take()), (None, "hit, cleared".into()));
    }
}

#[test]
fn the_narrowphase_tests_all_four_pairs_by_hand() {
    let mut game = game();
    let (rectangle, circle) = (shapes::cuboid(5, 5), shapes::circle(5));
    // The furthest whole step along the diagonal at which each pair overlaps.
    for (a, b, reach) in
        [(&rectangle, &rectangle, 9), (&circle, &circle, 7), (&rectangle, &circle, 8), (&circle, &rectangle, 8)]
    {
        let (player, enemy) = (use_collider(), use_collider());
        game.mount(scene! {
            <collider ref={player} shape={a.clone()} />
            <collider ref={enemy} shape={b.clone()} position={reach} />
        });
        assert!(Narrowphase::detect(player, enemy));
        enemy.translate([1, 1]);
        assert!(!Narrowphase::detect(player, enemy));
    }
}

#[test]
fn gravity_can_be_read_and_replaced() {
    let mut game = game();
    let body: RigidBody = game.mount(scene! { <rigid-body /> }).unwrap().cast().unwrap();
    assert_eq!(PhysicsSystem::gravity(), vec2(0.0, 980.0));
    PhysicsSystem::set_gravity([0, 200]);
    game.step(30);
    PhysicsSystem::set_gravity([0, 0]);
    game.step(30);
    assert!((body.velocity().y - 100.0).abs() < 0.01);
}

#[test]
fn a_player_jumps_and_is_blown_along() {
    #[component]
    fn Player(texture: Texture) -> Element {
        let body = use_node::<RigidBody>();
        let jump = move || body.apply_impulse([0, -400]);
        let apply_wind = move || body.apply_force([50, 0]);
        use_update(move |_| if Input::just_pressed(Key::Space) { jump() } else { apply_wind() });
        scene! {
            <transform>
                <sprite textureId={texture} />
                <collider shape={shapes::rectangle(24, 32)} group={["player"]} collidesWith={["ground"]} />
                <rigid-body id="body" ref={body} mass={1} bounce={0.2} />
            </transform>
        }
    }
    let mut game = game();
    let texture = Texture::from_rgba(1, 1, &[255; 4]).unwrap();
    let body: RigidBody = game.mount(scene! { <Player texture={texture} /> }).unwrap().child("body").unwrap();
    game.tap(Key::Space);
    game.step(31);
    assert!(body.velocity().abs_diff_eq(vec2(25.0, -400.0 + 980.0 * 31.0 / 60.0), 0.05), "{}", body.velocity());
}

#[test]
fn a_body_has_its_documented_props_and_defaults() {
    let mut game = game();
    let (plain, set, fixed) = (use_rigid_body(), use_rigid_body(), use_rigid_body());
    game.mount(scene! {
        <rigid-body ref={plain} />
        <rigid-body ref={set} mass={2} friction={0.3} bounce={0.6} isStatic={false} useGravity={false} />
        <rigid-body ref={fixed} isStatic />
    });
    let props = |body: RigidBody| {
        (body.mass(), body.friction(), body.bounce(), body.is_static(), body.use_gravity(), body.is_grounded())
    };
    assert_eq!((props(plain), plain.velocity()), ((1.0, 0.1, 0.0, false, true, false), Vec2::ZERO));
    assert_eq!(props(set), (2.0, 0.3, 0.6, false, false, false));

    set.apply_impulse([5, 5]);
    set.set_velocity([60, 0]);
    fixed.apply_impulse([0, -400]);
    game.step(60);
    assert!(set.position().abs_diff_eq(vec2(60.0, 0.0), 0.01));
    assert_eq!((fixed.position(), fixed.velocity()), (Vec2::ZERO, Vec2::ZERO));
}

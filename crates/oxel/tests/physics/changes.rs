//! A game that changes things under the simulation.

use super::*;

fn cube() -> Element {
    scene! { <collider shape={shapes::cuboid(8, 8)} /> }
}

/// A body asleep on a rod, after the hook that it hangs from.
fn hanging() -> (Headless, RigidBody, RigidBody) {
    let mut game = game();
    let hook = body(scene! { <rigid-body isStatic>{cube()}</rigid-body> });
    let subject = body(scene! { <rigid-body position={[0, 50]}>{cube()}</rigid-body> });
    game.mount(scene! { <distance-joint bodyA={subject} bodyB={hook} /> });
    assert!(game.step_until(200, || subject.is_asleep()));
    (game, hook, subject)
}

#[test]
fn forces_do_not_pile_up_while_time_stands_still() {
    let mut game = game();
    let subject = body(scene! { <rigid-body useGravity={false}>{cube()}</rigid-body> });
    use_update(move |_| subject.apply_force([600, 0]));
    use_game().set_time_scale(0);
    game.step(120);
    use_game().set_time_scale(1);
    game.step(1);
    assert!(subject.velocity().x < 11.0, "{}", subject.velocity());
}

#[test]
fn a_character_that_moves_with_its_ground_is_not_carried_twice() {
    let mut game = game();
    let subject = use_rigid_body();
    let ship = game
        .mount(scene! {
            <group>
                <collider isStatic position={[-500, 100]} shape={shapes::rectangle(1000, 10)} />
                <rigid-body ref={subject} isCharacter position={[0, 80]}>{cube()}</rigid-body>
            </group>
        })
        .unwrap();
    game.step(30);
    for _ in 0..30 {
        ship.translate([1, 0]);
        game.step(1);
    }
    assert!(subject.position().x.abs() < 1.0, "{}", subject.position());
}

#[test]
fn a_teleported_platform_leaves_its_rider_behind() {
    let mut game = game();
    let platform = body(scene! {
        <rigid-body isKinematic position={[0, 100]}>
            <collider shape={shapes::rectangle(60, 10).centered()} />
        </rigid-body>
    });
    let subject = body(scene! { <rigid-body isCharacter position={[0, 80]}>{cube()}</rigid-body> });
    game.step(30);
    platform.teleport([0, 140]);
    game.step(1);
    assert!(subject.position().y < 95.0, "{}", subject.position());
}

#[test]
fn a_character_is_not_crushed_through_the_floor() {
    let mut game = game();
    use_game().spawn(scene! { <collider isStatic position={[-100, 100]} shape={shapes::rectangle(200, 8)} /> });
    body(scene! {
        <rigid-body isKinematic velocity={[0, 60]} position={[0, 40]}>
            <collider shape={shapes::rectangle(200, 40).centered()} />
        </rigid-body>
    });
    let subject = body(scene! { <rigid-body isCharacter position={[0, 90]}>{cube()}</rigid-body> });
    game.step(120);
    assert!(subject.position().y < 110.0, "{}", subject.position());
}

#[test]
fn a_hinge_keeps_its_limits_when_reactivated() {
    let mut game = game();
    let hinge = use_node::<HingeJoint>();
    let subject = use_rigid_body();
    let all = game
        .mount(scene! {
            <group>
                <rigid-body ref={subject} canRotate position={[30, 0]}>{cube()}</rigid-body>
                <hinge-joint ref={hinge} bodyA={subject} limits={[-20, 20]} />
            </group>
        })
        .unwrap();
    game.step(60);
    all.set_active(false);
    game.step(1);
    all.set_active(true);
    game.step(60);
    assert!(subject.rotation().abs() < 23.0, "{}", subject.rotation());
}

#[test]
fn a_trimesh_that_may_not_join_a_body_stays_in_its_place() {
    let mut game = game();
    let subject = body(scene! { <rigid-body>{cube()}</rigid-body> });
    let mesh = scene! { <rectangle size={[9, 9]} /><collider shape={shapes::sibling_trimesh()} /> };
    let parent = game.mount(scene! { <group><group>{mesh}</group><group /></group> }).unwrap();
    let before = parent.children();
    before[0].set_parent(subject);
    assert_eq!(game.warnings().len(), 1);
    assert_eq!(parent.children(), before);
}

#[test]
fn a_collider_follows_a_body_that_turns_in_a_stretched_parent() {
    let mut game = game();
    let subject = use_rigid_body();
    game.mount(scene! {
        <group scale={[2, 1]}>
            <rigid-body ref={subject} isKinematic angularVelocity={90}>
                <collider position={[20, 0]} shape={shapes::cuboid(3, 3)} />
            </rigid-body>
        </group>
    });
    game.step(60);
    let child = subject.children()[0];
    assert_eq!(CollisionSystem::query_point(child.global_position(), &QueryFilter::all()).len(), 1);
}

#[test]
fn a_sleeper_wakes_when_its_joints_other_end_moves() {
    let (mut game, hook, subject) = hanging();
    hook.set_position([0, -100]);
    game.step(60);
    assert!(subject.position().y < 0.0, "{}", subject.position());
}

#[test]
fn a_sleeper_wakes_when_its_joints_other_end_is_deactivated() {
    let (mut game, hook, subject) = hanging();
    hook.set_active(false);
    game.step(60);
    assert!(subject.position().y > 60.0, "{}", subject.position());
}

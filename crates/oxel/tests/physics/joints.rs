//! Rods, springs and hinges.

use std::f32::consts::TAU;

use oxel::{RopeJoint, SliderJoint};

use super::*;

/// The mean seconds between the upward zero crossings of `measure`.
fn period(game: &mut Headless, measure: impl Fn() -> f32) -> f32 {
    let mut crossings = Vec::new();
    for frame in 0..900 {
        let before = measure();
        game.step(1);
        if before < 0.0 && measure() >= 0.0 {
            crossings.push((frame as f32 + before / (before - measure())) / 60.0);
        }
    }
    (crossings[4] - crossings[0]) / 4.0
}

/// A bar 40 long and 4 high, with its left end at the origin.
fn bar() -> RigidBody {
    body(scene! { <rigid-body canRotate position={[20, 0]}><collider shape={shapes::cuboid(20, 2)} /></rigid-body> })
}

#[test]
fn a_pendulum_has_the_textbook_period() {
    for is_hinged in [false, true] {
        let mut game = game();
        let start = Vec2::from_angle(80f32.to_radians()) * 100.0;
        let bob = ball(start.x, start.y, 3);
        bob.set_can_rotate(is_hinged);
        game.mount(if is_hinged {
            scene! { <hinge-joint bodyA={bob} /> }
        } else {
            scene! { <distance-joint bodyA={bob} /> }
        });
        let expected = TAU * (100.0f32 / 980.0).sqrt();
        assert_near(period(&mut game, || bob.position().x), expected, 0.02 * expected);
        assert_near(bob.position().length(), 100.0, 0.1);
    }
}

#[test]
fn a_spring_swings_at_its_frequency_whatever_the_mass() {
    for mass in [1, 50] {
        let mut game = weightless_game();
        let weight = ball(70, 0, 3);
        weight.set_mass(mass);
        game.mount(scene! { <spring-joint bodyA={weight} length={50} frequency={1.5} dampingRatio={0} /> });
        assert_near(period(&mut game, || weight.position().x - 50.0), 1.0 / 1.5, 0.01);
    }
}

#[test]
fn a_hinge_holds_its_limits_under_load() {
    for (gravity, limit) in [(980, 30.0), (-980, -20.0)] {
        let mut game = game();
        PhysicsSystem::set_gravity([0, gravity]);
        let (bar, hinge) = (bar(), use_node::<HingeJoint>());
        game.mount(scene! { <hinge-joint ref={hinge} bodyA={bar} limits={[-20, 30]} /> });
        use_update(move |_| bar.apply_mass_force_at([0, 10 * gravity], bar.to_global([20, 0])));
        assert!(!game.step_until(180, || !(-22.0..32.0).contains(&hinge.angle())), "{}", hinge.angle());
        assert_near(bar.rotation(), limit, 2.0);
        assert!(bar.to_global([-20, 0]).length() < 0.25);
    }
}

#[test]
fn a_motor_reaches_its_speed_unless_it_is_too_weak() {
    let mut game = game();
    let (bar, hinge) = (bar(), use_node::<HingeJoint>());
    game.mount(scene! { <hinge-joint ref={hinge} bodyA={bar} motorSpeed={-120} /> });
    game.step(10);
    assert!(!game.step_until(300, || (bar.angular_velocity() + 120.0).abs() > 1.2), "{}", bar.angular_velocity());

    // Holding it level would take 980 × 20.
    hinge.set_motor_torque(980 * 10);
    game.step(600);
    assert!(!game.step_until(300, || bar.rotation() < 0.0));
}

#[test]
fn a_20_link_chain_stretches_under_2_percent() {
    let mut game = game();
    let link = |index: i32| {
        body(scene! {
            <rigid-body canRotate position={[10 * index + 5, 0]}>
                <collider shape={shapes::cuboid(5, 1)} />
            </rigid-body>
        })
    };
    let links: Vec<RigidBody> = (0..20).map(link).collect();
    for (index, &link) in links.iter().enumerate() {
        game.mount(scene! {
            <hinge-joint
                position={[10 * index, 0]}
                bodyA={link}
                bodyB={index.checked_sub(1).map(|before| links[before])}
            />
        });
    }
    let stretch = || {
        links.windows(2).map(|pair| pair[0].to_global([5, 0]).distance(pair[1].to_global([-5, 0]))).sum::<f32>()
            + links[0].to_global([-5, 0]).length()
    };
    let worst = (0..600)
        .map(|_| {
            game.step(1);
            stretch()
        })
        .fold(0.0, f32::max);
    assert!(worst < 0.02 * 200.0, "{worst}");
    assert!(links[19].position().y > 20.0);
}

#[test]
fn a_joint_follows_its_node_and_ends_with_either_side() {
    let mut game = game();
    let (upper, lower, rod) = (use_rigid_body(), use_rigid_body(), use_node::<DistanceJoint>());
    game.mount(scene! { <distance-joint ref={rod} bodyA={upper} /><distance-joint bodyA={lower} bodyB={upper} /> });
    game.mount(scene! { <rigid-body ref={upper} position={[0, 30]} /><rigid-body ref={lower} position={[0, 50]} /> });
    assert!(game.step_until(120, || lower.is_asleep()));
    rod.set_position([0, -10]);
    game.step(60);
    assert_near(lower.position().y, 40.0, 0.1);
    assert!(rod.ends().unwrap()[0].abs_diff_eq(vec2(0.0, 20.0), 0.1));

    upper.destroy();
    game.step(30);
    assert!(lower.position().y > 150.0 && rod.ends().is_none());
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_hinge_limit_holds_against_a_shove_and_a_motor() {
    for (limit, spin, is_motor) in
        [(178, 600, false), (178, -2400, false), (45, 90, true), (178, 600, true), (10, -5000, true)]
    {
        let mut game = weightless_game();
        let (door, hinge) = (bar(), use_hinge_joint());
        game.mount(scene! { <hinge-joint ref={hinge} bodyA={door} limits={[-limit, limit]} /> });
        game.step(1);
        if is_motor {
            hinge.set_motor_speed(spin);
        } else {
            door.set_angular_velocity(spin);
            door.set_velocity((0, 20.0 * (spin as f32).to_radians()));
        }
        assert_near(most(&mut game, 180, || hinge.angle().abs()), limit as f32, 0.5);
        assert_near(hinge.angle(), (limit * i32::signum(spin)) as f32, 0.5);
        assert!(door.to_global([-20, 0]).length() < 0.1);
    }
}

#[test]
fn an_anchor_is_mirrored_and_scaled_with_its_body() {
    for scale in [[-1, 1], [2, 1]] {
        let mut game = game();
        floor(0);
        let (hero, lantern, flag, cord) = (hero(0, 0), ball(15, -10, 2), ball(-15, -20, 2), use_distance_joint());
        lantern.set_linear_damping(3);
        game.mount(scene! {
            <distance-joint ref={cord} bodyA={lantern} bodyB={hero} anchorB={[15, -10]} />
            <hinge-joint position={flag.position()} bodyA={flag} bodyB={hero} />
        });
        game.step(60);
        hero.set_scale(scale);
        game.step(240);
        assert!(cord.ends().unwrap()[1].distance(hero.to_global([15, -10])) < 0.1);
        assert!(flag.position().distance(hero.to_global([-15.0, -7.9])) < 0.1, "{}", flag.position());
    }
}

#[test]
fn an_anchor_turns_with_a_locked_body_whose_parent_spins() {
    let (mut game, cord) = (game(), use_distance_joint());
    PhysicsSystem::set_gravity([0, 0]);
    let (hub, rider, lantern) = (use_rigid_body(), use_rigid_body(), ball(60, 0, 2));
    game.mount(scene! {
        <rigid-body ref={hub} canRotate angularVelocity={90} position={[0, -100]}>
            <collider shape={shapes::circle(5)} />
            <rigid-body ref={rider} position={[0, 100]}><collider shape={shapes::circle(5)} /></rigid-body>
        </rigid-body>
        <distance-joint ref={cord} bodyA={lantern} bodyB={rider} anchorB={[20, 0]} />
    });
    game.step(60);
    assert_near(hub.rotation(), 90.0, 2.0);
    // It is attached anew before each step, and so lags by one.
    assert!(cord.ends().unwrap()[1].distance(rider.to_global([20, 0])) < 1.0);
}

#[test]
fn a_rope_lets_its_ends_come_nearer_and_stops_them_at_its_length() {
    let (mut game, rope) = (game(), use_node::<RopeJoint>());
    let weight = ball(0, 20, 3);
    game.mount(scene! { <rope-joint ref={rope} bodyA={weight} length={100} /> });
    game.step(12);
    assert_near(weight.velocity().y, 196.0, 1.0);
    assert_near(most(&mut game, 120, || weight.position().y), 100.0, 1.0);
    assert_eq!(rope.ends(), Some([weight.position(), Vec2::ZERO]));
    rope.set_length(50);
    game.step(120);
    assert_near(weight.position().y, 50.0, 0.5);
}

#[test]
fn a_welded_bar_stays_level_and_two_welded_bodies_spin_as_one() {
    let mut game = game();
    let (arm, load) = (bar(), tumbler(44, 0, shapes::cuboid(4, 4)));
    let post = game.mount(scene! { <weld-joint bodyA={arm} /><weld-joint bodyA={load} bodyB={arm} /> }).unwrap();
    game.step(120);
    assert!(load.position().distance(vec2(44.0, 0.0)) < 0.5 && arm.rotation().abs() < 1.0, "{}", load.position());
    post.destroy();
    load.apply_impulse([0, 300]);
    game.step(40);
    assert!(arm.rotation().abs() > 20.0 && (arm.rotation() - load.rotation()).abs() < 1.0);
    assert!(arm.to_local(load.position()).distance(vec2(24.0, 0.0)) < 0.2);
}

#[test]
fn a_slider_keeps_to_its_line_and_its_limits_and_its_motor_lifts() {
    let (mut game, slider) = (game(), use_node::<SliderJoint>());
    let piston = tumbler(10, 10, shapes::cuboid(8, 4));
    game.mount(scene! { <slider-joint ref={slider} bodyA={piston} axis={[3, 4]} limits={[-20, 50]} /> });
    piston.set_angular_velocity(500);
    game.step(90);
    assert!(
        piston.position().distance(vec2(40.0, 50.0)) < 0.5 && piston.rotation().abs() < 0.5,
        "{}",
        piston.position()
    );
    slider.set_motor_speed(-30);
    game.step(60);
    assert_near(slider.translation(), 20.0, 1.0);
    game.step(120);
    assert_near(slider.translation(), -20.0, 0.5);
    slider.set_motor_force(0.5 * piston.mass() * 980.0);
    game.step(90);
    assert_near(slider.translation(), 50.0, 0.5);
}

#[test]
fn a_rod_whose_ends_start_on_one_spot_still_gets_its_length() {
    let mut game = weightless_game();
    let bob = ball(0, 0, 3);
    game.mount(scene! { <distance-joint bodyA={bob} length={30} /> });
    game.step(60);
    assert_near(bob.position().length(), 30.0, 0.5);
}

/// The furthest that the tip of a row of boxes gets from its place, and its speed at the end.
fn sag_of_beam(count: i32, spacing: i32, join: fn(RigidBody, Option<RigidBody>) -> Element) -> (f32, f32) {
    let mut game = game();
    let boxes: Vec<RigidBody> = (0..count).map(|index| tumbler(spacing * index, 0, shapes::cuboid(8, 8))).collect();
    for (index, &link) in boxes.iter().enumerate() {
        game.mount(join(link, index.checked_sub(1).map(|before| boxes[before])));
    }
    let (tip, start) = (boxes[boxes.len() - 1], boxes[boxes.len() - 1].position());
    (most(&mut game, 600, || tip.position().distance(start)), tip.velocity().length())
}

#[test]
fn a_beam_of_boxes_that_cannot_turn_against_each_other_comes_to_rest() {
    let joins: [fn(RigidBody, Option<RigidBody>) -> Element; 6] = [
        |link, base| scene! { <weld-joint bodyA={link} bodyB={base} /> },
        |link, base| {
            if base.is_some() {
                scene! { <weld-joint bodyA={link} bodyB={base} /> }
            } else {
                scene! { <slider-joint bodyA={link} /> }
            }
        },
        |link, base| {
            scene! {
                <hinge-joint position={link.position() - vec2(8.0, 0.0)} bodyA={link} bodyB={base} limits={[0, 0]} />
            }
        },
        |link, base| {
            scene! {
                <hinge-joint position={link.position() - vec2(8.0, 0.0)} bodyA={link} bodyB={base} motorSpeed={0} />
            }
        },
        |link, base| scene! { <wheel-joint bodyA={link} bodyB={base} motorSpeed={0} limits={[0, 0]} /> },
        |link, base| scene! { <slider-joint bodyA={link} bodyB={base} axis={[0, 1]} limits={[0, 0]} /> },
    ];
    for (kind, join) in joins.into_iter().enumerate() {
        for (count, spacing) in
            [(2, 16), (2, 30), (2, 60), (2, 150), (3, 16), (3, 30), (3, 60), (3, 100), (4, 16), (6, 16)]
        {
            let (sag, speed) = sag_of_beam(count, spacing, join);
            assert!(
                sag < 0.1 * (count * spacing) as f32 && speed == 0.0,
                "kind {kind}, {count} boxes {spacing} apart: {sag}, {speed}"
            );
        }
    }
}

#[test]
fn a_weld_and_a_slider_turn_with_their_node_and_stay_upright_when_it_is_mirrored() {
    for is_weld in [true, false] {
        let (mut game, load) = (weightless_game(), tumbler(0, 30, shapes::cuboid(5, 5)));
        let joint = if is_weld {
            scene! { <weld-joint bodyA={load} /> }
        } else {
            scene! { <slider-joint bodyA={load} limits={[0, 0]} /> }
        };
        let joint = game.mount(joint).unwrap();
        game.step(1);
        joint.set_scale([-1, 1]);
        assert!(most(&mut game, 10, || load.rotation().abs()) < 0.1);
        for degrees in 1..=90 {
            joint.set_rotation(degrees);
            game.step(1);
        }
        game.step(5);
        assert!(
            load.position().distance(vec2(-30.0, 0.0)) < 0.5 && (load.rotation() - 90.0).abs() < 1.0,
            "{}",
            load.rotation()
        );
    }
}

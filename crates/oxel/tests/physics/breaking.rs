//! Joints that break.

use oxel::{RopeJoint, WeldJoint};

use super::*;

type Holder = fn(RigidBody, f32, Signal<u32>) -> Element;

/// Each kind of joint, holding a body to the world against a pull downwards.
fn holders() -> [Holder; 7] {
    macro_rules! each {
        ($([$name:ident $($props:tt)*]),*) => {
            [$(|body, force, count| scene! {
                <$name bodyA={body} breakForce={force} onBreak={move || count.set(count.get() + 1)} $($props)* />
            }),*]
        };
    }
    each![[distance_joint], [spring_joint damping_ratio={1}], [rope_joint], [hinge_joint], [weld_joint], [slider_joint], [wheel_joint]]
}

#[test]
fn each_joint_holds_a_little_less_than_its_break_force_and_no_more() {
    for (index, holder) in holders().into_iter().enumerate() {
        let (mut game, breaks) = (weightless_game(), use_signal(0));
        let weight = ball(0, 30, 3);
        weight.set_mass(2);
        game.mount(holder(weight, 2000.0, breaks));
        // The pull grows slowly, so that nothing swings.
        for pull in (0..1100).step_by(2) {
            PhysicsSystem::set_gravity([0, pull]);
            game.step(1);
            assert!(pull > 950 || breaks.get() == 0, "joint {index} broke under {pull}");
        }
        game.step(60);
        assert!(breaks.get() == 1 && weight.position().y > 300.0 && game.warnings().is_empty(), "joint {index}");
    }
}

#[test]
fn boxes_that_are_welded_into_each_other_stay_so_and_part_gently() {
    let (mut game, weld, breaks) = (weightless_game(), use_node::<WeldJoint>(), use_signal(0));
    let (crate_body, arrow) = (square(0, 0, 16), square(10, 0, 16));
    game.step(1);
    let places = || [crate_body.position(), arrow.position()];
    [crate_body, arrow].into_iter().for_each(|body| body.set_velocity([0, 0]));
    let before = places();
    game.mount(scene! {
        <weld-joint
            ref={weld}
            bodyA={arrow}
            bodyB={crate_body}
            breakForce={100}
            onBreak={move || breaks.set(breaks.get() + 1)}
        />
    });
    game.step(60);
    assert!(
        places().iter().zip(before).all(|(now, then)| now.distance(then) < 0.01) && !weld.is_broken(),
        "{:?}",
        places()
    );

    for _ in 0..2 {
        arrow.apply_mass_force([110, 0]);
        crate_body.apply_mass_force([-110, 0]);
        game.step(1);
    }
    let parting = most(&mut game, 60, || arrow.velocity().x - crate_body.velocity().x);
    assert!(weld.is_broken() && breaks.get() == 1 && parting <= 90.0 + 8.0, "{parting}");
    assert!(arrow.position().x - crate_body.position().x > 15.5);
}

#[test]
fn a_broken_joint_stays_broken_and_its_handler_may_destroy_it() {
    let (mut game, rope, second) = (game(), use_node::<RopeJoint>(), use_node::<RopeJoint>());
    let weight = ball(0, 30, 3);
    game.mount(scene! {
        <rope-joint ref={rope} bodyA={weight} breakForce={1} />
        <rope-joint ref={second} bodyA={weight} length={40} breakForce={1} onBreak={move || second.destroy()} />
    });
    game.step(30);
    rope.set_break_force(None);
    rope.set_length(20);
    game.step(30);
    assert!(rope.is_broken() && rope.ends().is_none() && !second.is_alive() && weight.position().y > 300.0);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_joint_breaks_under_the_same_weight_at_any_rate_and_time_scale() {
    for (rate, scale) in [(30, 1.0), (144, 1.0), (60, 0.1), (60, 3.0)] {
        let mut game = game_at(rate);
        use_game().set_time_scale(scale);
        let joints = [0.8, 1.5].map(|share| {
            let (weight, joint) = (ball(100.0 * share, 0, 3), use_node::<WeldJoint>());
            game.mount(scene! { <weld-joint ref={joint} bodyA={weight} breakForce={share * 980.0 * weight.mass()} /> });
            joint
        });
        game.step(120);
        assert_eq!(joints.map(WeldJoint::is_broken), [true, false], "at {rate} Hz and {scale}");
    }
}

#[test]
fn it_is_still_broken_once_its_load_has_ended_and_one_that_has_ended_hears_nothing() {
    let (mut game, joints, heard) = (game(), [(); 2].map(|()| use_node::<WeldJoint>()), use_signal(0));
    let loads = [0, 20].map(|x| ball(x, 0, 3));
    let end_the_other = move || {
        heard.set(heard.get() + 1);
        joints[1].destroy();
    };
    for (joint, load) in joints.into_iter().zip(loads) {
        game.mount(scene! { <weld-joint ref={joint} bodyA={load} breakForce={10} onBreak={end_the_other} /> });
    }
    let is_broken = use_computed(move || joints[0].is_broken());
    assert!(!is_broken.get());
    game.step(5);
    loads[0].destroy();
    game.step(2);
    assert_eq!((is_broken.get(), heard.get()), (true, 1));
}

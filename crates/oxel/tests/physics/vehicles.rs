//! Cars on wheel joints.

use oxel::WheelJoint;

use super::*;

struct Car {
    chassis: RigidBody,
    wheels: [RigidBody; 2],
    axles: [WheelJoint; 2],
}

/// On ground at y = 0, with wheels of radius 8.
fn car(game: &mut Headless) -> Car {
    let chassis = tumbler(0, -20, shapes::cuboid(24, 5));
    let (wheels, axles) = ([-18, 18].map(|x| tumbler(x, -8, shapes::circle(8))), [(); 2].map(|()| use_node()));
    for (wheel, axle) in wheels.into_iter().zip(axles) {
        game.mount(scene! { <wheel-joint ref={axle} bodyA={wheel} bodyB={chassis} limits={[-6, 6]} /> });
    }
    Car { chassis, wheels, axles }
}

#[test]
fn a_car_sags_by_the_law_of_its_springs_and_sleeps() {
    let mut game = game();
    floor(0);
    let car = car(&mut game);
    game.step(240);
    // Each spring is as stiff as makes its wheel and the chassis swing against each other six times a second.
    let (chassis, wheel) = (car.chassis.mass(), car.wheels[0].mass());
    let sag = 0.5 * chassis * 980.0 / (wheel * (6.0 * std::f32::consts::TAU).powi(2));
    car.axles
        .into_iter()
        .for_each(|axle| assert!((sag..4.0 * sag).contains(&-axle.translation()), "{}", axle.translation()));
    assert!(car.chassis.is_asleep() && car.chassis.rotation().abs() < 0.5);
}

#[test]
fn a_car_drives_at_the_speed_of_its_tyres_rolls_on_and_brakes() {
    let mut game = game();
    floor(0);
    let car = car(&mut game);
    game.step(240);
    let mut speed_after = |motor: Option<f32>| {
        car.axles.into_iter().for_each(|axle| axle.set_motor_speed(motor));
        game.step(90);
        assert!(car.chassis.rotation().abs() < 5.0);
        car.chassis.velocity().x
    };
    let tyres = 8.0 * 720.0_f32.to_radians();
    assert_near(speed_after(Some(720.0)), tyres, 2.0);
    assert_near(speed_after(None), tyres, 5.0);
    assert_near(speed_after(Some(0.0)), 0.0, 1.0);
    assert_near(speed_after(Some(-720.0)), -tyres, 2.0);
}

#[test]
fn the_wheels_stay_on_their_rails_after_a_long_fall() {
    let mut game = game();
    floor(400);
    let car = car(&mut game);
    car.chassis.set_angular_velocity(20);
    let off_rail = || {
        car.wheels
            .map(|wheel| (car.chassis.to_local(wheel.position()).x.abs() - 18.0).abs())
            .into_iter()
            .fold(0.0, f32::max)
    };
    assert!(most(&mut game, 240, off_rail) < 3.0 && off_rail() < 0.2, "{}", off_rail());
    assert!(car.axles.iter().all(|axle| axle.translation().abs() <= 6.1));
}

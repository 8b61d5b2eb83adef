//! Thousands of colliders on one spot.

use std::cell::Cell;
use std::rc::Rc;

use super::*;

/// Mounts a crowd, destroys it, and gives how many enters and exits it and a probe in its middle heard.
fn events_of(count: usize, looks_for: &'static str) -> [usize; 2] {
    let heard = Rc::new([Cell::new(0), Cell::new(0)]);
    leaves_nothing(|game, holder| {
        let collider = |group: &str, looks_for: &str| {
            let [enters, exits] = [0, 1].map(|index| {
                let heard = heard.clone();
                move |_: Collider| heard[index].set(heard[index].get() + 1)
            });
            scene! {
                <collider
                    shape={shapes::circle(4)}
                    group={group}
                    collidesWith={looks_for}
                    onColliderEnter={enters}
                    onColliderExit={exits}
                />
            }
        };
        let members = (0..count).map(|_| collider("crowd", looks_for));
        let crowd = holder.spawn(scene! { <group>{members}</group> }).unwrap();
        holder.spawn(collider("probe", "crowd"));
        game.step(2);
        crowd.translate((1, 0));
        game.step(1);
        assert_eq!(CollisionSystem::query_point((1, 0), &QueryFilter::all()).len(), count + 1);
        crowd.destroy();
        game.step(1);
    });
    [heard[0].get(), heard[1].get()]
}

#[test]
fn five_thousand_on_one_spot_are_each_met_once() {
    assert_eq!(events_of(5000, "probe"), [10_000, 5000]);
}

#[test]
fn all_on_one_spot_meet_each_other_once() {
    let count = rounds(400, 5000);
    assert_eq!(events_of(count, "crowd"), [count * (count + 1), count]);
}

#[test]
fn bodies_on_one_spot_stay_finite_and_near() {
    leaves_nothing(|game, holder| {
        let body = |index| {
            let shape = if index % 2 == 0 { shapes::circle(4) } else { shapes::cuboid(4, 4) };
            scene! { <rigid-body canRotate useGravity={false}><collider shape={shape} /></rigid-body> }
        };
        let count = rounds(150, 1000);
        holder.spawn((0..count).map(body).collect());
        game.step(10);
        let furthest = holder.children().into_iter().map(|body| body.position().length()).max_by(f32::total_cmp);
        let end_of_a_row = 4.0 * count as f32;
        assert!(furthest.is_some_and(|distance| distance > 0.0 && distance < end_of_a_row), "{furthest:?}");
    });
}

//! What does nothing costs nothing, also while a hero walks about with the camera on him.

use super::*;

#[track_caller]
fn costs_nothing(most: f64, add: impl Fn(usize)) {
    assert_grows_at_most(most, 100, |count| {
        work_of_frame(|game| {
            let hero = ball(vec2(0.0, -100.0));
            hero.set_velocity([10, 0]);
            put(scene! { <camera follow={*hero} /> });
            game.move_pointer([5, 5]);
            (0..count).for_each(&add);
        })
    });
}

#[test]
fn watches() {
    costs_nothing(FLAT, |_| {
        let node = put(scene! { <transform /> });
        put(scene! { <rectangle size={2} position={move || node.global_position()} /> });
    });
}

#[test]
fn watches_of_sleeping_bodies_stopped_timers_and_keys() {
    costs_nothing(FLAT, |index| {
        let (body, timer) = (ball(spot(index)), use_timer());
        put(scene! { <timer ref={timer} duration={1} /> });
        put(scene! { <group visible={move || body.is_grounded() || timer.is_playing() || Input::pressed(Key::X)} /> });
    });
}

#[test]
fn timers_that_have_not_begun_or_have_ended() {
    costs_nothing(FLAT, |index| _ = put(scene! { <timer duration={0.1} autoPlay={index % 2 == 0} /> }));
}

#[test]
fn animation_players_that_have_ended() {
    costs_nothing(FLAT, |_| {
        let animations = [("once", Animation::new(30, [Keyframe::new(|_| {})]))];
        put(scene! { <animation-player animations={animations} currentAnim="once" /> });
    });
}

#[test]
fn joints_of_sleeping_bodies() {
    costs_nothing(FLAT, |index| _ = put(scene! { <hinge-joint position={spot(index)} bodyA={ball(spot(index))} /> }));
}

#[test]
fn clickables() {
    // A few more levels of the index are searched.
    costs_nothing(1.2, |index| _ = put(scene! { <clickable size={8} position={spot(index)} /> }));
}

#[test]
fn a_menu_in_which_nothing_changes() {
    assert_grows_at_most(FLAT, 100, |count| {
        work_of_frame(|game| {
            let rows = (0..count)
                .map(|index| scene! { <row><text text={index} /><button text="Buy" autoFocus={index == 0} /></row> });
            put(scene! { <modal><scroll height={90}>{rows}</scroll></modal> });
            game.move_pointer([160, 90]);
        })
    });
}

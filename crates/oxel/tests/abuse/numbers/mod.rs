//! NaN, infinity, zero and huge values in every prop of the table that holds a number, and in methods.

mod kit;
pub mod uses;

use std::panic::{AssertUnwindSafe, catch_unwind};

use self::kit::Kit;
use self::uses::*;
use super::*;

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const FINITE: [f32; 14] = [0.0, 1e-42, 1e-20, 1e-6, -1.0, 1.0, 80.0, 1e4, 1e6, -1e6, 1e9, -1e9, 1e18, f32::MAX];

/// Plays each case in a game of its own, and names the first few that fail, each cut down to what it needs to.
fn play_all(cases: impl Iterator<Item = Vec<(Use, f32)>>) {
    let fails = |case: &Vec<(Use, f32)>| {
        let play = || {
            let mut game = game();
            let kit = Kit::mount(&mut game);
            for &((ref name, ref apply), value) in case {
                assert!(!apply(&game, kit, value) || value.is_finite(), "{name} takes {value}");
                kit.play(&mut game);
            }
        };
        catch_unwind(AssertUnwindSafe(play)).is_err()
    };
    let shortest = |mut case: Vec<(Use, f32)>| {
        for index in (0..case.len()).rev() {
            let shorter = [&case[..index], &case[index + 1..]].concat();
            if fails(&shorter) {
                case = shorter;
            }
        }
        case
    };
    let name = |case: Vec<(Use, f32)>| case.iter().map(|((name, _), value)| format!("{name} = {value:e}; ")).collect();
    let failed: Vec<String> = cases.filter(fails).take(8).map(shortest).map(name).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn what_is_not_finite_is_refused_everywhere() {
    play_all(uses().into_iter().flat_map(|one| NOT_FINITE.map(|value| vec![(one.clone(), value)])));
}

#[test]
fn every_use_takes_some_number_and_survives_all() {
    for (name, apply) in uses() {
        let mut game = game();
        let kit = Kit::mount(&mut game);
        assert!([1.0, 80.0].into_iter().any(|value| apply(&game, kit, value)), "{name} takes nothing");
    }
    play_all(uses().into_iter().flat_map(|one| FINITE.map(|value| vec![(one.clone(), value)])));
}

#[test]
fn extremes_together_leave_all_finite() {
    let (mut dice, uses) = (fastrand::Rng::with_seed(seed()), uses());
    let mut case = || (0..12).map(|_| (uses[dice.usize(..uses.len())].clone(), dice.choice(FINITE).unwrap())).collect();
    play_all((0..rounds(100, 3000)).map(|_| case()));
}

#[test]
fn pens_queries_and_input_take_any_number() {
    for value in FINITE.into_iter().chain(NOT_FINITE) {
        let mut game = game();
        let kit = Kit::mount(&mut game);
        let draw = move |pen: &mut Pen| {
            for width in [1.0, value] {
                pen.width(width).line((0, 0), both(value));
                pen.arc((0, 0), value, 0, 1);
                pen.arc((0, 0), 5, -value, value);
                pen.circle(both(value), value);
                pen.fill_circle((0, 0), value);
                pen.fill_polygon([both(0.0), only_x(value), both(value)]);
                pen.rectangle(both(-value), both(value));
                pen.shape(&pill(value), (0, 0));
                pen.pixel(both(value));
            }
        };
        game.mount(scene! { <canvas draw={draw} /><view zIndex={1}><rectangle size={1} fillColor="#00f" /></view> });
        let all = QueryFilter::all();
        for (from, way) in [(both(value), Vec2::ONE), (Vec2::ZERO, both(value)), (both(-value), both(value))] {
            let hits = CollisionSystem::cast_ray_all(from, way, &all)
                .into_iter()
                .chain(CollisionSystem::cast_shape(&disc(2.0), from, 0, way, &all))
                .chain(CollisionSystem::cast_shape(&slab(value), (0, 0), value, way, &all));
            hits.for_each(|hit| assert!(hit.point.is_finite() && hit.distance.is_finite(), "{value}: {hit:?}"));
        }
        let found = CollisionSystem::query_shape(&disc(value), both(value), value, &all);
        assert!(value.is_finite() || (found.is_empty() && CollisionSystem::query_point(both(value), &all).is_empty()));
        use_game().set_debug_view(false);
        game.click(both(value));
        game.scroll(both(value));
        game.move_stick(GamepadAxis::LeftX, value);
        game.step(1);
        assert!(Input::wheel().is_finite() && Input::stick(GamepadAxis::LeftX).abs() <= 1.0, "{value}");
        assert_eq!(game.pixel(0, 0), [0, 0, 255, 255]);
        use_game().set_debug_view(true);
        kit.play(&mut game);
    }
}

#[test]
fn what_is_far_away_draws_nothing_and_what_is_scaled_by_a_million_fills_the_screen() {
    let white = Texture::from_rgba(2, 2, &[255; 16]).unwrap();
    let things: [(&str, &dyn Fn() -> Element); 5] = [
        ("sprite", &|| scene! { <sprite texture={white} centered /> }),
        ("rectangle", &|| scene! { <rectangle position={[-2, -2]} size={4} /> }),
        ("circle", &|| scene! { <geometry shape={disc(3.0)} /> }),
        ("polygon", &|| scene! { <geometry shape={hexagon(3.0)} /> }),
        ("text", &|| scene! { <text position={[-4, -8]} fontSize={16} text="█" fillColor="#fff" /> }),
    ];
    for ((name, thing), degrees) in things.into_iter().flat_map(|thing| [(thing, 0), (thing, 30)]) {
        let mut game = game();
        let empty = game.frame().to_vec();
        let node = game.mount(scene! { <transform rotation={degrees}>{thing()}</transform> }).unwrap();
        for far in [vec2(1e5, 0.0), vec2(0.0, -1e7), vec2(-1e9, 1e9)] {
            node.teleport(far);
            assert!(game.frame() == empty, "the {name} shows from {far}");
        }
        node.teleport((32, 24));
        node.set_scale(1e6);
        assert!(game.frame().iter().all(|&channel| channel == 255), "the {name} at {degrees} degrees leaves gaps");
    }
}

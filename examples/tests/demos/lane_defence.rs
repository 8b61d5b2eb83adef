//! Lane defence, played by input alone.

use oxel::prelude::*;
use oxel_demos::kit::Phase;
use oxel_demos::lane_defence::DEMO;

use crate::{begin, children, descendants, hit, round, start, text};

const SUNFLOWER: Key = Key::Digit1;
const SPITTER: Key = Key::Digit2;
const PUMPKIN: Key = Key::Digit3;
const SNOWDROP: Key = Key::Digit4;
const CHILLI: Key = Key::Digit5;

fn sun() -> u32 {
    text("shelf/sun").parse().unwrap()
}

fn bed(lane: usize, column: usize) -> Node {
    round().child(&format!("lane-{lane}/plot-{column}/bed")).unwrap()
}

fn pests(lane: usize) -> Vec<Node> {
    children(&format!("lane-{lane}/pests"))
}

fn pips() -> Vec<Node> {
    descendants(use_game().into()).into_iter().filter(|node| node.id().as_deref() == Some("pip")).collect()
}

/// Picks a card and clicks a plot. Says whether a plant grew.
fn plant(game: &mut Headless, card: Key, lane: usize, column: usize) -> bool {
    let before = bed(lane, column).children().len();
    hit(game, card);
    game.click(bed(lane, column).global_position());
    game.step(1);
    bed(lane, column).children().len() > before
}

/// The lane of the first pest, and that pest.
fn await_pest(game: &mut Headless) -> (usize, Node) {
    let first = || (0..5).find_map(|lane| Some((lane, *pests(lane).first()?)));
    assert!(game.step_until(1800, || first().is_some()));
    first().unwrap()
}

#[test]
fn a_good_gardener_wins_all_five_waves_and_can_play_again() {
    for seed in 0..2 {
        let mut game = start(DEMO.name, seed);
        assert!((DEMO.bot)().play_until(&mut game, 12_000, || round().phase() == Phase::Won), "seed {seed}");
        assert_eq!(text("waves/number"), "Wave 5 / 5");
        assert!((0..5).all(|lane| pests(lane).is_empty()));

        hit(&mut game, Key::Enter);
        assert_eq!((round().phase(), sun(), text("waves/number").as_str()), (Phase::Playing, 150, "Wave 1 / 5"));
        assert!(bed(0, 0).children().is_empty());
        assert_eq!(game.warnings(), [""; 0]);
    }
}

#[test]
fn an_empty_garden_is_lost_and_a_click_tries_again() {
    let mut game = begin(DEMO.name, 0);
    assert!(game.step_until(6000, || round().phase() == Phase::Lost));
    assert!((0..5).any(|lane| !pests(lane).is_empty()));

    game.click_text("Try again");
    game.step(2);
    assert!(round().is_playing() && (0..5).all(|lane| pests(lane).is_empty()));
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_card_needs_its_price_a_free_plot_and_its_cooldown() {
    let mut game = begin(DEMO.name, 0);
    assert!(plant(&mut game, SUNFLOWER, 4, 8));
    assert_eq!(sun(), 100);

    assert!(!plant(&mut game, SUNFLOWER, 3, 8), "it is cooling down");
    assert!(!plant(&mut game, SNOWDROP, 3, 8), "it costs 150");
    assert!(!plant(&mut game, PUMPKIN, 4, 8), "the plot is taken");
    assert_eq!(sun(), 100);

    game.step(240);
    assert!(plant(&mut game, SUNFLOWER, 3, 8));
    assert_eq!(sun(), 50);
}

#[test]
fn a_card_can_be_picked_and_put_back_by_the_pointer() {
    let mut game = begin(DEMO.name, 0);
    let (card, plot) =
        (round().child::<Node>("shelf/card-1").unwrap().global_position() + 20.0, bed(2, 2).global_position());
    for (clicks, left) in [(&[card, card, plot][..], 150), (&[card, plot], 50)] {
        for &point in clicks {
            game.click(point);
            game.step(1);
        }
        assert_eq!(sun(), left);
    }
}

#[test]
fn a_sun_pays_once_if_it_is_clicked_and_fades_if_not() {
    let mut game = begin(DEMO.name, 0);
    let landed = || children("suns").into_iter().find(|sun| sun.position().y > 80.0);
    assert!(game.step_until(600, || landed().is_some()));
    let clicked = landed().unwrap();
    for _ in 0..3 {
        game.click(clicked.position());
        game.step(1);
    }
    assert!(game.step_until(60, || !clicked.is_alive()));
    assert_eq!(sun(), 175);

    assert!(game.step_until(600, || landed().is_some()));
    let missed = landed().unwrap();
    assert!(game.step_until(660, || !missed.is_alive()));
    assert_eq!(sun(), 175);
}

#[test]
fn a_spitter_fires_only_at_a_pest_ahead_in_its_own_lane() {
    for (lanes_off, kills) in [(0, true), (1, false)] {
        let mut game = begin(DEMO.name, 0);
        let (lane, pest) = await_pest(&mut game);
        assert!(plant(&mut game, SPITTER, (lane + lanes_off) % 5, 0));
        // The next pest comes six seconds after this one.
        assert_eq!(game.step_until(300, || !pips().is_empty()), kills);
        assert_eq!(game.step_until(700, || !pest.is_alive()), kills);
    }
}

#[test]
fn a_pest_stops_to_eat_a_plant_and_then_crawls_on() {
    let mut game = begin(DEMO.name, 0);
    let (lane, pest) = await_pest(&mut game);
    assert!(plant(&mut game, PUMPKIN, lane, 8));
    let pumpkin = bed(lane, 8).children()[0];
    game.step(600);
    let stop = pest.position().x;

    assert!(game.step_until(1500, || !pumpkin.is_alive()));
    assert!(pest.position().x == stop && stop > bed(lane, 8).global_position().x);
    game.step(60);
    assert!(pest.position().x < stop - 10.0);
}

#[test]
fn a_snowdrop_halves_the_pace_of_what_it_hits() {
    let mut game = begin(DEMO.name, 0);
    let (lane, pest) = await_pest(&mut game);
    let way_in_a_second = |game: &mut Headless| {
        let from = pest.position().x;
        game.step(60);
        from - pest.position().x
    };
    let unhindered = way_in_a_second(&mut game);
    assert!(plant(&mut game, SNOWDROP, lane, 7));
    game.step(180);
    assert!((way_in_a_second(&mut game) / unhindered - 0.5).abs() < 0.02);
}

#[test]
fn a_chilli_burns_its_own_lane_and_itself() {
    let mut game = begin(DEMO.name, 0);
    let (lane, first) = await_pest(&mut game);
    game.step(500);
    let others: Vec<Node> = (0..5).filter(|&other| other != lane).flat_map(pests).collect();

    assert!(plant(&mut game, CHILLI, lane, 0));
    game.step(60);
    assert!(!first.is_alive() && bed(lane, 0).children().is_empty());
    assert!(!others.is_empty() && others.iter().all(|pest| pest.is_alive()));
}

//! The `coin-box` template of Fraxel's alpha: drag three coins into a box.

use std::collections::HashSet;

use oxel::prelude::*;

use crate::template::{self, BACKDROP, Backdrop, assert_shows_banner};
use crate::{assert_no_warnings, click, find};

const COINS: [[i32; 2]; 3] = [[100, 100], [100, 200], [100, 300]];
const IN_THE_BOX: [i32; 2] = [600, 200];

#[component]
fn Coin(index: usize, position: Vec2) -> Element {
    let coin = use_draggable();
    let color = use_when(move || coin.is_dragging(), "#ffff00", "#ffcc00");
    scene! {
        <draggable
            id={format!("coin-{index}")}
            ref={coin}
            position={position}
            zIndex={10}
            shape={shapes::circle(20)}
            bounds={bounds(20, 20, 780, 430)}
            dropKey="coin"
            dropData={index}
        >
            <geometry shape={shapes::circle(20)} fillColor={color} />
        </draggable>
    }
}

#[component]
fn CoinBox(count: Signal<usize>) -> Element {
    let (area, color) = (use_drop_area(), use_signal("#840"));
    let mut collected = HashSet::new();

    use_event(area, Dropped, move |event| {
        collected.extend(event.data::<usize>());
        event.draggable.set_active(false);
        count.set(collected.len());
    });

    scene! {
        <droparea
            ref={area}
            position={[540, 140]}
            shape={shapes::rectangle(120, 120)}
            dropKey="coin"
            onDragOver={move |_| color.set("#c84")}
            onDragLeave={move |_| color.set("#840")}
        >
            <geometry shape={shapes::rectangle(120, 120)} fillColor={color} />
        </droparea>
    }
}

#[component]
fn Level() -> Element {
    let (game, count) = (use_game(), use_signal(0));
    use_effect(move || {
        if count.get() == COINS.len() {
            game.change_scene("win");
        }
    });
    scene! {
        <group id="level">
            <Backdrop />
            {COINS.into_iter().enumerate().map(|(index, spot)| scene! { <Coin index={index} position={spot} /> })}
            <CoinBox count={count} />
            <text id="count" position={[400, 10]} textAlign="center" text={move || format!("{} / 3", count.get())} />
            <clickable position={[750, 50]} shape={shapes::circle(30)} onClick={move |_| game.change_scene("game")} />
        </group>
    }
}

fn carry(game: &mut Headless, from: [i32; 2], to: [i32; 2]) {
    game.move_pointer(from);
    game.press(MouseButton::Left);
    game.step(1);
    game.move_pointer(to);
    game.step(1);
}

fn drag(game: &mut Headless, from: [i32; 2], to: [i32; 2]) {
    carry(game, from, to);
    game.release(MouseButton::Left);
    game.step(1);
}

fn count() -> String {
    find::<Text>("level/count").text()
}

#[test]
fn a_coin_keeps_its_grip_its_bounds_and_its_round_shape() {
    let mut game = template::start(|| scene! { <Level /> });
    let coin: Draggable = find("level/coin-0");

    drag(&mut game, [117, 117], [300, 300]);
    assert_eq!(coin.position(), vec2(100.0, 100.0), "the corner of its box is not the coin");
    drag(&mut game, [110, 95], [310, 95]);
    assert_eq!(coin.position(), vec2(300.0, 100.0));
    drag(&mut game, [300, 100], [2, 448]);
    assert_eq!(coin.position(), vec2(20.0, 430.0));
    assert_eq!((game.pixel(20, 430), game.pixel(100, 100)), ([0xff, 0xcc, 0, 255], BACKDROP));
    assert_eq!(count(), "0 / 3");
    assert_no_warnings(&game);
}

#[test]
fn three_coins_in_the_box_win() {
    let mut game = template::start(|| scene! { <Level /> });
    carry(&mut game, COINS[0], IN_THE_BOX);
    assert_eq!(game.pixel(600, 200), [255, 255, 0, 255], "its zIndex lifts the coin over the later box");
    assert_eq!(game.pixel(545, 145), [0xcc, 0x88, 0x44, 255]);

    game.release(MouseButton::Left);
    game.step(1);
    assert_eq!(game.pixel(600, 200), [0x88, 0x44, 0, 255]);
    assert_eq!(count(), "1 / 3");

    drag(&mut game, IN_THE_BOX, [300, 300]);
    assert_eq!(find::<Draggable>("level/coin-0").position(), vec2(600.0, 200.0), "an inactive coin stays");

    drag(&mut game, COINS[1], IN_THE_BOX);
    assert_eq!(count(), "2 / 3");
    drag(&mut game, COINS[2], IN_THE_BOX);
    assert_shows_banner(&mut game, "You win!");
    assert_no_warnings(&game);
}

#[test]
fn the_round_button_starts_over() {
    let mut game = template::start(|| scene! { <Level /> });
    drag(&mut game, COINS[1], IN_THE_BOX);

    click(&mut game, [775, 75]);
    assert_eq!(count(), "1 / 3");
    click(&mut game, [725, 50]);
    assert_eq!(count(), "0 / 3");
    assert_eq!(game.pixel(100, 200), [0xff, 0xcc, 0, 255]);
    drag(&mut game, COINS[1], IN_THE_BOX);
    assert_eq!(count(), "1 / 3");
    assert_no_warnings(&game);
}

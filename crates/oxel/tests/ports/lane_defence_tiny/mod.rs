//! The lane-defence demo of tiny-engine.

mod entities;
mod lawn;

use oxel::prelude::*;

use self::entities::{Entity, Plant, Zombie};
use self::lawn::{Lawn, ORIGIN};
use crate::art::{DIGIT, GRASS, NUT, PACKET, PEA, PLANT, ZOMBIE, shade};
use crate::{assert_near, assert_no_warnings, click, current_scene, find};

const PEASHOOTER: [i32; 2] = [48, 10];
const WALL_NUT: [i32; 2] = [68, 10];

#[component]
fn Menu() -> Element {
    scene! { <clickable size={[192, 112]} onClick={|_| use_game().change_scene("lawn")} /> }
}

fn start() -> Headless {
    let mut game = create_game(scene! {
        <Game width={192} height={112} defaultScene="menu">
            <Scene name="menu" component={Menu} />
            <Scene name="lawn" component={Lawn} />
            <Scene name="lost" component={Menu} />
        </Game>
    })
    .unwrap()
    .headless();
    assert_eq!(game.node_count(), 1, "a scene is not built before it is entered");
    click(&mut game, [96, 56]);
    game
}

fn middle(column: u32, row: u32) -> Vec2 {
    ORIGIN + vec2(column as f32, row as f32) * 16.0 + 8.0
}

fn pixel_at(game: &mut Headless, point: Vec2) -> [u8; 4] {
    game.pixel(point.x as u32, point.y as u32)
}

fn plant(game: &mut Headless, packet: [i32; 2], column: u32, row: u32) {
    click(game, packet);
    click(game, middle(column, row));
}

fn all(row: u32, layer: &str) -> Vec<Node> {
    find::<Node>(&format!("lawn/row-{row}/{layer}")).children()
}

fn health(node: Node) -> i32 {
    node.script::<Entity>().unwrap().with(|entity| entity.health)
}

/// The sun counter, read off the screen: the digit in each column of pixels.
fn counter(game: &mut Headless) -> String {
    let column = |x| (0..10).find(|&digit| game.pixel(x, 4) == shade(DIGIT, digit));
    let columns = (2..22).map(column).map(|digit| digit.map_or(" ".to_owned(), |digit| digit.to_string()));
    columns.collect::<String>().trim_end().to_owned()
}

#[test]
fn planting_costs_sun_and_greys_what_is_too_dear() {
    let mut game = start();
    assert_eq!(counter(&mut game), "2222 11 5555");
    assert_eq!([0, 1].map(|column| pixel_at(&mut game, middle(column, 0))), [shade(GRASS, 0), shade(GRASS, 1)]);
    assert_eq!(game.pixel(68, 10), shade(PACKET, 1));

    click(&mut game, PEASHOOTER);
    assert_eq!(game.pixel(48, 10), [PACKET[0], 0, 0, 255]);
    click(&mut game, middle(2, 0));
    assert_eq!(counter(&mut game), "11 11 5555");
    assert_eq!(pixel_at(&mut game, middle(2, 0)), shade(PLANT, 0));
    assert_eq!(pixel_at(&mut game, middle(2, 0) + 6.0), [10, 60, 0, 255], "only the outer sprite is darkened");

    plant(&mut game, WALL_NUT, 2, 0);
    assert_eq!(all(0, "plants").len(), 1, "the cell is taken");
    click(&mut game, middle(3, 0));
    assert_eq!(counter(&mut game), "6666 5555");
    let [red, green, blue, _] = game.pixel(48, 10);
    assert!(red == green && green == blue && red > 0);

    plant(&mut game, PEASHOOTER, 4, 0);
    assert_eq!(all(0, "plants").len(), 2, "a disabled packet selects nothing");
    assert_no_warnings(&game);
}

#[test]
fn a_plant_has_the_contexts_of_its_row_and_not_those_of_the_clicker() {
    let mut game = start();
    plant(&mut game, PEASHOOTER, 2, 4);
    plant(&mut game, WALL_NUT, 5, 2);

    for row in [4, 2] {
        let plant = all(row, "plants")[0];
        assert_eq!(plant.child::<Collider>("hitbox").unwrap().groups(), [format!("plant-{row}")]);
        assert!(plant.script::<Plant>().is_some() && plant.script::<Zombie>().is_none());
    }
    assert_eq!(all(4, "plants")[0].child::<RayCast>("sight").unwrap().direction(), vec2(104.0, 0.0));
    assert_no_warnings(&game);
}

#[test]
fn a_peashooter_kills_the_zombie_of_its_own_row() {
    let mut game = start();
    plant(&mut game, PEASHOOTER, 0, 1);
    plant(&mut game, PEASHOOTER, 0, 2);
    game.step(50);
    assert!(all(1, "projectiles").is_empty(), "there is nothing to shoot at yet");

    assert!(game.step_until(120, || !all(1, "projectiles").is_empty()));
    let (zombie, pea) = (all(1, "zombies")[0], all(1, "projectiles")[0]);
    assert_eq!(pixel_at(&mut game, middle(0, 1)), shade(PLANT, 6));
    assert_eq!(pixel_at(&mut game, pea.global_position() + 2.0), shade(PEA, 0));

    assert!(game.step_until(120, || !pea.is_alive()));
    assert_eq!(health(zombie), 40);
    let splat: Node = find("lawn/row-1/projectiles/splat");
    assert_eq!(pixel_at(&mut game, splat.children()[0].global_position() + 2.0), shade(PEA, 1));
    game.step(13);
    assert!(!splat.is_alive());

    assert!(game.step_until(120, || !zombie.is_alive()));
    assert_eq!(counter(&mut game), "4444 0000", "its onDestroy pays 25");
    game.step(120);
    assert!((0..5).all(|row| all(row, "projectiles").is_empty()));
    assert_eq!(health(all(3, "zombies")[0]), 60);
    assert_no_warnings(&game);
}

#[test]
fn a_zombie_eats_a_wall_nut_which_frees_its_cell() {
    let mut game = start();
    plant(&mut game, WALL_NUT, 7, 1);
    game.step(60);
    let (nut, zombie) = (all(1, "plants")[0], all(1, "zombies")[0]);
    let meal = zombie.script::<Zombie>().unwrap().with(|zombie| zombie.meal);

    assert!(game.step_until(120, || meal.get().is_some()));
    assert_eq!(meal.get().unwrap().node(), nut);
    assert_eq!(pixel_at(&mut game, middle(8, 1)), shade(ZOMBIE, 4));
    assert_eq!(pixel_at(&mut game, middle(7, 1)), shade(NUT, 0));
    game.step(65);
    assert_eq!((health(nut), pixel_at(&mut game, middle(7, 1))), (40, shade(NUT, 1)));
    assert_near(zombie.position().x, 128.0, 0.2);

    assert!(game.step_until(65, || !nut.is_alive()));
    game.step(60);
    assert_eq!(meal.get(), None);
    assert_near(zombie.position().x, 118.0, 0.4);
    plant(&mut game, WALL_NUT, 7, 1);
    assert_eq!(all(1, "plants").len(), 1);
    assert_no_warnings(&game);
}

#[test]
fn losing_and_playing_again_leaves_nothing_behind() {
    let mut game = start();
    let lose = |game: &mut Headless| {
        assert_eq!(counter(game), "2222 11 5555");
        plant(game, PEASHOOTER, 0, 1);
        plant(game, WALL_NUT, 4, 3);
        assert!(game.step_until(1500, || current_scene() == "lost"));
        game.step(2);
        assert_eq!(game.node_count(), 1);
        game.object_count()
    };
    let after_one_game = lose(&mut game);
    click(&mut game, [96, 56]);
    assert_eq!(lose(&mut game), after_one_game);
    assert_no_warnings(&game);
}

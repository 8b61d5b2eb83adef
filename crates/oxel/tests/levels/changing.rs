//! Changing the cells of a mounted level.

use oxel::prelude::*;
use oxel::{MapCell, TileLayer};

use crate::*;

const ROCK: &str = "Rocher é";

fn rock() -> TileLayer {
    use_game().child(&format!("{ROCK}/tiles")).unwrap()
}

#[test]
fn a_cell_changes_its_picture_and_its_collider_at_once() {
    let mut game = mounted(6, 4, CAVE);
    let (first, floor) = (rock().cell(0, 0).unwrap(), rock().cell(1, 1));
    let is_gone = use_computed(|| rock().cell(1, 1).is_none());
    assert!(!is_gone.get() && floor == CAVE.tile("tiles", 1) && (first.tileset(), first.id()) == ("tiles", 0));
    rock().set_cell(1, 1, None);
    rock().set_cell(1, 0, floor);
    rock().set_cell(0, 0, first.clone().flipped_x());
    rock().set_cell(2, 1, first.flipped_y());
    assert_eq!(letters(&mut game), ["GRWWRG", "WBWWBW", "WW..BW", "WW..RG"]);
    assert_eq!([(3, 1), (1, 3), (3, 3), (5, 3), (7, 3)].map(|(x, y)| at(x as f32, y as f32).len()), [1, 1, 0, 0, 1]);
    assert!(is_gone.get() && game.warnings().is_empty());
}

#[test]
fn a_tile_is_found_by_its_class_and_a_wrong_name_is_named() {
    let mut game = Headless::new(8, 8);
    let gem = CAVE.tile_of_class("Gem").unwrap();
    assert_eq!((gem.id(), gem.class(), gem.property("worth")), (2, "Gem", Some(5)));
    assert_eq!([CAVE.tile_of_class("Coin"), CAVE.tile("rocks", 0), CAVE.tile("tiles", 4)], [None, None, None]);
    let warnings = game.warnings();
    assert!(["Coin", "rocks", "tile 4"].iter().zip(&warnings).all(|(name, it)| it.contains(name)), "{warnings:?}");

    let error =
        game.try_mount(scene! { <TiledLevel map={CAVE} layers={[("ground", use_tile_layer())]} /> }).unwrap_err();
    assert!(error.to_string().contains("\"ground\"") && error.to_string().contains(ROCK), "{error}");
}

#[test]
fn a_restart_and_another_game_have_the_map_as_it_was() {
    let is_whole = |game: &mut Headless| letters(game)[3] == "WWWWWWWW" && at(3.0, 3.0).len() == 1;
    let turn = std::sync::Barrier::new(2);
    std::thread::scope(|scope| {
        let other = scope.spawn(|| {
            let mut game = mounted(8, 4, CAVE);
            turn.wait();
            turn.wait();
            is_whole(&mut game)
        });
        let level = || scene! { <TiledLevel map={CAVE} /> };
        let game = scene! { <Game width={8} height={4}><Scene name="cave" component={level} /></Game> };
        let mut game = create_game(game).unwrap().headless();
        game.step(1);
        turn.wait();
        let hit = CollisionSystem::cast_ray([3, 0], [0, 4], &QueryFilter::all());
        hit.and_then(|hit| hit.cell()).into_iter().for_each(MapCell::clear);
        let was_dug = letters(&mut game)[3] == "WW..WWWW" && at(3.0, 3.0).is_empty();
        turn.wait();
        use_game().change_scene("cave");
        game.step(1);
        assert!(was_dug && is_whole(&mut game) && other.join().unwrap());
    });
}

#[test]
fn a_ray_names_the_cell_of_a_slope_and_of_a_joined_box() {
    let slope =
        r#"<tile id="1"><objectgroup><object y="2"><polygon points="0,0 2,-2 2,0"/></object></objectgroup></tile>"#;
    let ground = layer(r#"name="ground" offsetx="100""#, &flag("solid", true), &[&[1, 1, 2 | FLIP_X, 1]]);
    let _game = mounted(
        8,
        8,
        load(r#"tilewidth="16" tileheight="16""#, &[&set_xml(r#"tilerendersize="grid""#, slope), &ground]),
    );
    let below = |x: i32| CollisionSystem::cast_ray([x, -9], [0, 40], &QueryFilter::all())?.cell();
    assert_eq!([101, 115, 117, 146, 149].map(|x| below(x).unwrap().column), [0, 0, 1, 2, 3]);
    let cell = below(140).unwrap();
    assert_eq!((cell.center(), cell.tile().map(|tile| tile.id()), cell.character()), (vec2(140.0, 8.0), Some(1), None));
    cell.clear();
    assert_eq!((below(140), cell.tile()), (None, None));
}

#[test]
fn a_hidden_layer_changes_its_colliders_and_stays_hidden() {
    let walls = layer(r#"name="walls" visible="0""#, &flag("solid", true), &[&[1, 0]]);
    let (mut game, layer) = (Headless::new(4, 1), use_tile_layer());
    game.mount(
        scene! { <TiledLevel map={load("", &[&set_xml("", ""), &walls])} layers={[("walls", layer)]} group="wall" /> },
    );
    layer.set_cell(1, 0, layer.cell(0, 0));
    assert!(at(3.0, 1.0)[0].is_in("wall") && letters(&mut game) == ["...."]);
}

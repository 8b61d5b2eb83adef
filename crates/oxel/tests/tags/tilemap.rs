use oxel::prelude::*;

use crate::support::*;

fn tiles() -> Tileset {
    tileset(art(&["RGBB"]), [2, 1], [('a', tile([0, 0])), ('é', tile([2, 0])), ('w', tile([0, 0]).of(art(&["WW"])))])
}

#[test]
fn each_character_is_a_tile_and_a_space_is_empty() {
    assert_eq!(
        drawn(7, 2, scene! { <tilemap position={[1, 0]} tiles={tiles()} map={["a é", "éwa"]} /> }),
        [".RG..BB", ".BBWWRG"]
    );
    assert_eq!(drawn(2, 1, scene! { <tilemap tiles={tiles()} map={[]} /> }), [".."]);
}

#[test]
fn display_size_is_that_of_one_cell_and_filters_apply() {
    let map = scene! { <tilemap map={["aw"]} tiles={tiles()} displaySize={[4, 2]} modulate="#0f0" /> };
    assert_eq!(drawn(9, 2, map), ["..GGGGGG.", "..GGGGGG."]);
}

#[test]
fn cells_can_be_read_and_changed() {
    let mut game = Headless::new(4, 1);
    let map = use_node::<Tilemap>();
    game.mount(scene! { <tilemap ref={map} tiles={tiles()} map={["a "]} /> });
    let second = use_computed(move || map.cell(1, 0));
    assert_eq!((second.get(), map.cell(2, 0), map.size()), (Some(' '), None, vec2(4.0, 1.0)));

    map.set_cell(1, 0, 'w');
    assert_eq!(letters(&mut game), ["RGWW"]);
    assert_eq!(second.get(), Some('w'));
    map.set_map(["é"]);
    assert_eq!(letters(&mut game), ["BB.."]);
}

#[test]
fn a_map_follows_a_signal() {
    let mut game = Headless::new(4, 1);
    let rows = use_signal(vec!["a ".to_owned()]);
    game.mount(scene! { <tilemap tiles={tiles()} map={rows} /> });
    rows.set(vec!["wé".to_owned()]);
    assert_eq!(letters(&mut game), ["WWBB"]);
}

#[test]
fn a_bad_map_is_refused_with_its_row_and_column() {
    let mut game = Headless::new(4, 1);
    let unknown = game.try_mount(scene! { <tilemap tiles={tiles()} map={["aa", "a?"]} /> }).unwrap_err();
    assert_mentions(unknown, &["column 1 of row 1", "'?'"]);
    assert_mentions(game.try_mount(scene! { <tilemap tiles={tiles()} map={["aa", "a"]} /> }).unwrap_err(), &["row 1"]);

    let map = use_node::<Tilemap>();
    game.mount(scene! { <tilemap ref={map} tiles={tiles()} map={["aa"]} /> });
    map.set_cell(0, 0, '?');
    assert_one_warning(&game, &["'?'"]);
    assert_eq!(letters(&mut game), ["RGRG"]);
}

#[test]
fn a_tile_outside_its_texture_is_refused() {
    let mut game = Headless::new(4, 1);
    let tiles = tileset(art(&["RGBB"]), [2, 1], [('x', tile([4, 0]))]);
    assert_mentions(game.try_mount(scene! { <tilemap tiles={tiles} map={["x"]} /> }).unwrap_err(), &["'x'", "outside"]);
}

#[test]
fn the_far_end_of_a_large_map_draws() {
    let rows = vec![format!("{}é", "a".repeat(999)); 1000];
    assert_eq!(
        drawn(5, 2, scene! { <tilemap position={[-1996, -999]} tiles={tiles()} map={rows} /> }),
        ["RGBB.", "....."]
    );
}

/// A green tile of 16 pixels with red all round it.
fn crowded_atlas() -> Texture {
    let color = |index: u32| if [index % 48, index / 48].iter().all(|at| (16..32).contains(at)) { GREEN } else { RED };
    Texture::from_rgba(48, 48, &(0..48 * 48).flat_map(color).collect::<Vec<_>>()).unwrap()
}

/// Pans over a floor that reaches 80 pixels from `middle` each way.
fn assert_all_green(name: &str, middle: f32, floor: Element) {
    let mut game = Headless::new(64, 48);
    let camera = use_camera();
    game.mount(scene! {
        <view><rectangle size={[64, 48]} fillColor="#f0f" /></view>
        <transform position={middle}>{floor}</transform>
        <camera ref={camera} />
    });
    for zoom in [1.0, 1.3, 4.0] {
        camera.set_zoom(zoom);
        for step in 0..128 {
            camera.set_position(middle + vec2(0.125, -0.125) * step as f32);
            let stray = game.frame().as_chunks().0.iter().position(|&pixel| pixel != GREEN);
            assert_eq!(stray, None, "{name} around {middle} at zoom {zoom}, step {step}");
        }
    }
}

#[test]
fn tile_seams_and_atlas_bleed() {
    let atlas = crowded_atlas();
    let map = |scale: [i32; 2], rotation: i32| {
        let (tiles, rows) = (tileset(atlas, [16, 16], [('#', tile([16, 16]))]), vec!["#".repeat(10); 10]);
        scene! {
            <transform scale={scale} rotation={rotation}>
                <tilemap position={-80} tiles={tiles} map={rows} />
            </transform>
        }
    };
    let sprite = |index: i32| {
        let position = [index % 10 * 16 - 80, index / 10 * 16 - 80];
        scene! {
            <sprite
                texture={atlas}
                source={region(16, 16, 16, 16)}
                position={position}
                flipX={index % 2 == 0}
                flipY={index % 3 == 0}
            />
        }
    };
    for middle in [0.0, 0.5, 5000.0] {
        assert_all_green("a map", middle, map([1, 1], 0));
        assert_all_green("a mirrored map", middle, map([-1, -1], 0));
        assert_all_green("a map on its side", middle, map([1, 1], 90));
        assert_all_green("a slanted map", middle, map([1, 1], 30));
        assert_all_green("sprites", middle, (0..100).map(sprite).collect());
    }
}

#[test]
fn golden_image() {
    let mut game = Headless::new(120, 48);
    let ground = art(&["GGGGRRRW", "GBGBRRRW", "BBBBWWWW", "BBBBRWRR"]);
    let tiles = tileset(ground, [4, 4], [('=', tile([0, 0])), ('#', tile([4, 0])), ('o', tile([2, 0]).of(HERO))]);
    let rows = ["   ## ", "o    #", "==== #", "######"];
    game.mount(scene! {
        <tilemap position={[4, 4]} tiles={tiles.clone()} map={rows} />
        <tilemap position={[4, 26]} tiles={tiles.clone()} map={rows} grayscale={1} />
        <tilemap position={[32, 8]} tiles={tiles.clone()} map={rows} displaySize={8} />
        <tilemap position={[94, 10]} tiles={tiles} map={rows} rotation={20} />
    });
    assert_golden(&mut game, "tilemap");
}

/// Sixteen tiles of one pixel, whose red tells their column and whose green their row.
fn patch() -> Texture {
    let pixels: Vec<u8> = (0..16).flat_map(|index| [index % 4, index / 4, 255, 255]).collect();
    Texture::from_rgba(4, 4, &pixels).unwrap()
}

/// The column and the row in [`patch`] that each cell of a row shows.
fn picks(game: &mut Headless, row: u32) -> String {
    let pick = |[column, row, blue, _]: [u8; 4]| if blue == 0 { "..".to_owned() } else { format!("{column}{row}") };
    (0..use_game().size().x as u32).map(|column| pick(game.pixel(column, row))).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_auto_tile_follows_its_neighbours_as_they_change() {
    let (mut game, map) = (Headless::new(7, 5), use_tilemap());
    let tiles = tileset(patch(), [1, 1], [('#', tile([0, 0]).auto())]);
    game.mount(
        scene! { <tilemap ref={map} tiles={tiles} map={["       ", " ### # ", " ###   ", " ### ##", "       "]} /> },
    );
    let rows = [1, 2, 3].map(|row| picks(&mut game, row));
    assert_eq!(rows, [".. 00 10 20 .. 33 ..", ".. 01 11 21 .. .. ..", ".. 02 12 22 .. 03 13"]);
    map.set_cell(2, 2, ' ');
    assert_eq!([1, 2].map(|row| picks(&mut game, row)), [".. 00 13 20 .. 33 ..", ".. 31 .. 31 .. .. .."]);
}

#[test]
fn a_rule_of_the_game_sees_corners_and_the_tiles_that_it_joins() {
    let mut game = Headless::new(3, 3);
    let wall = tile([0, 0]).auto_with(|around| [u32::from(around.down_right), u32::from(around.left)]).joining("D");
    let tiles = tileset(patch(), [1, 1], [('#', wall), ('D', tile([3, 3])), ('x', tile([3, 3]))]);
    game.mount(scene! { <tilemap tiles={tiles} map={["D# ", "x##", "   "]} /> });
    assert_eq!([0, 1].map(|row| picks(&mut game, row)), ["33 11 ..", "33 00 11"]);

    let outside = tileset(patch(), [1, 1], [('#', tile([1, 0]).auto())]);
    assert_mentions(
        game.try_mount(scene! { <tilemap tiles={outside} map={["#"]} /> }).unwrap_err(),
        &["'#'", "outside"],
    );
}

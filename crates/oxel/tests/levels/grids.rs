//! Maps whose cells are no squares. Each is infinite, and has the cells from (-3, -3) to (2, 2).

use oxel::prelude::*;

use crate::*;

/// Each with the picture that Tiled's `tmxrasterizer` draws of it.
fn maps() -> Vec<(TiledMap, image::RgbaImage)> {
    let staggered = ["hexagonal", "staggered"]
        .map(|kind| ["x-even", "x-odd", "y-even", "y-odd"].map(|way| format!("{kind}-{way}")));
    let load = |name: String| {
        let path = Path::new("tests/levels/maps/grids").join(name);
        (
            load_tiled_map(path.with_extension("tmx")).unwrap(),
            image::open(path.with_extension("png")).unwrap().into_rgba8(),
        )
    };
    staggered.concat().into_iter().chain(["isometric".to_owned()]).map(load).collect()
}

fn cells() -> impl Iterator<Item = (i32, i32)> {
    (-3..3).flat_map(|row| (-3..3).map(move |column| (column, row)))
}

#[test]
fn the_picture_and_the_bounds_are_tiled_s() {
    for (map, picture) in maps() {
        assert_eq!(map.bounds().size(), vec2(picture.width() as f32, picture.height() as f32), "{}", map.name());
        let mut game = Headless::new(picture.width(), picture.height());
        game.mount(scene! { <transform position={-map.bounds().min}><TiledLevel map={map} /></transform> });
        let on_black = picture.pixels().flat_map(|pixel| if pixel[3] == 0 { [0, 0, 0, 255] } else { pixel.0 });
        assert!(game.frame().iter().copied().eq(on_black), "{}", map.name());
    }
}

#[test]
fn a_cell_s_middle_lies_in_that_cell_and_on_its_tile() {
    for (map, _) in maps() {
        let (mut game, ground) = (Headless::new(200, 200), use_tile_layer());
        game.mount(
            scene! { <transform position={100}><TiledLevel map={map} layers={[("ground", ground)]} /></transform> },
        );
        let tile = ground.cell(0, 0);
        cells().for_each(|(column, row)| ground.set_cell(column, row, None));
        for (column, row) in cells() {
            let (in_map, middle) = (map.cell_center(column, row), ground.cell_center(column, row));
            assert_eq!([map.cell_at(in_map), ground.cell_at(middle)], [(column, row); 2], "{}", map.name());
            assert_eq!(middle, in_map + 100.0);
            let mut is_drawn = || game.pixel(middle.x as u32, middle.y as u32) != [0, 0, 0, 255];
            ground.set_cell(column, row, tile.clone());
            assert!(is_drawn());
            ground.set_cell(column, row, None);
            assert!(!is_drawn(), "{} at ({column}, {row})", map.name());
        }
    }
}

#[test]
fn a_point_collides_just_where_its_cell_has_a_tile() {
    let mut dice = fastrand::Rng::with_seed(5);
    for (map, _) in maps() {
        let (mut game, ground) = (Headless::new(8, 8), use_tile_layer());
        game.mount(scene! { <TiledLevel map={map} layers={[("ground", ground)]} /> });
        cells().filter(|_| dice.bool()).for_each(|(column, row)| ground.set_cell(column, row, None));
        for _ in 0..500 {
            let point = map.bounds().min - 5.0 + vec2(dice.f32(), dice.f32()) * (map.bounds().size() + 10.0);
            let (column, row) = map.cell_at(point);
            if [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .iter()
                .all(|step| map.cell_at(point + 0.2 * step) == (column, row))
            {
                let has_tile = ground.cell(column, row).is_some();
                assert_eq!(at(point.x, point.y).len(), usize::from(has_tile), "{} at {point}", map.name());
            }
        }
    }
}

#[test]
fn row_minus_one_counts_as_odd() {
    let map = load_tiled_map("tests/levels/maps/grids/hexagonal-y-odd.tmx").unwrap();
    assert_eq!([-2, -1, 0, 1].map(|row| map.cell_center(0, row).x), [6.0, 12.0, 6.0, 12.0]);
}

#[test]
fn objects_and_tiles_of_an_isometric_or_oblique_map_lie_where_tiled_shows_them() {
    let square =
        format!(r#"<objectgroup>{}<object x="8" y="0" width="8" height="8"/></objectgroup>"#, flag("solid", true));
    let with = |orientation| {
        try_load(map_xml(r#"tilewidth="16" tileheight="8" skewx="4""#, &square).replace("orthogonal", orientation))
    };
    let (isometric, oblique) = (with("isometric").unwrap(), with("oblique").unwrap());
    assert_eq!((isometric.objects()[0].center(), isometric.cell_center(1, 0)), (vec2(24.0, 8.0), vec2(24.0, 8.0)));
    assert_eq!((oblique.objects()[0].center(), oblique.cell_center(0, 1)), (vec2(14.0, 4.0), vec2(14.0, 12.0)));
    let _game = mounted(8, 8, isometric);
    assert_eq!([at(30.0, 8.0).len(), at(30.0, 5.0).len()], [1, 0]);
}

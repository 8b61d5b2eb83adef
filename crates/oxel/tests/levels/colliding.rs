use oxel::prelude::*;

use crate::*;

/// Tiles of 16 pixels: 1 has no shapes, 2 is a slope that rises to the right, 3 a one-way plank, 4 a thorn.
fn terrain(layers: &[&str]) -> TiledMap {
    let shapes = |id, object: &str| format!(r#"<tile id="{id}"><objectgroup>{object}</objectgroup></tile>"#);
    let thorn = r#"<properties><property name="sensor" type="bool" value="true"/><property name="group" value="thorn"/></properties>"#;
    let tiles = [
        shapes(1, r#"<object x="0" y="2"><polygon points="0,0 2,-2 2,0"/></object>"#),
        shapes(2, &format!(r#"<object width="2" height="0.5">{}</object>"#, flag("oneWay", true))),
        shapes(3, &format!(r#"<object width="2" height="2">{thorn}<ellipse/></object>"#)),
    ];
    let set = set_xml(r#"tilerendersize="grid""#, &tiles.concat());
    load(r#"tilewidth="16" tileheight="16""#, &[&set, &layers.concat()])
}

fn solid(rows: &[&[u32]]) -> String {
    layer(r#"name="ground""#, &flag("solid", true), rows)
}

fn colliders() -> Vec<Collider> {
    use_game().children().into_iter().flat_map(Node::children).filter_map(Node::cast).collect()
}

#[test]
fn joined_boxes_cover_just_the_filled_cells_once() {
    let mut dice = fastrand::Rng::with_seed(3);
    let rows: Vec<Vec<u32>> =
        (0..20).map(|_| (0..20).map(|_| u32::from(dice.u8(..4) > 0) * (1 | dice.u32(..8) << 29)).collect()).collect();
    let _game = mounted(8, 8, terrain(&[&solid(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>())]));
    for (row, column) in (0..20).flat_map(|row| (0..20).map(move |column| (row, column))) {
        let found = at(column as f32 * 16.0 + 8.0, row as f32 * 16.0 + 8.0).len();
        assert_eq!(found, usize::from(rows[row][column] != 0), "column {column} of row {row}");
    }
}

#[test]
fn a_block_of_tiles_is_one_collider_and_each_row_of_planks_another() {
    let _game = mounted(8, 8, terrain(&[&solid(&[&[3; 40], &[3; 40], &[1; 40], &[1; 40], &[1; 40]])]));
    let found: Vec<_> = colliders().iter().map(|it| (it.position().y, it.size(), it.one_way())).collect();
    assert_eq!(
        found,
        [(32.0, vec2(640.0, 48.0), false), (0.0, vec2(640.0, 4.0), true), (16.0, vec2(640.0, 4.0), true)]
    );
}

#[test]
fn a_box_slides_over_uneven_joins_without_catching() {
    // Two layers, so that the floor is many colliders however they are joined.
    let (even, odd) = ([1, 0].repeat(20), [0, 1].repeat(20));
    let mut game = mounted(8, 8, terrain(&[&solid(&[&even]), &solid(&[&odd])]));
    let body = use_rigid_body();
    game.mount(scene! {
        <rigid-body ref={body} position={[0, -14]} velocity={[200, 0]} friction={0}>
            <collider shape={shapes::rectangle(14, 14)} />
        </rigid-body>
    });
    for _ in 0..150 {
        game.step(1);
        assert!((body.velocity().x - 200.0).abs() < 0.5 && (body.position().y + 14.0).abs() < 0.5);
    }
}

#[test]
fn a_character_walks_over_a_hill_of_slopes_and_stays_on_it() {
    let (up, down) = (2, 2 | FLIP_X);
    let hill = solid(&[&[0, 0, 0, up, 1, down, 0, 0, 0], &[0, 0, up, 1, 1, 1, down, 0, 0], &[1; 9]]);
    let mut game = mounted(8, 8, terrain(&[&hill]));
    let body = use_rigid_body();
    game.mount(scene! {
        <rigid-body ref={body} isCharacter slopeLimit={50} position={[8, 24]}>
            <collider shape={shapes::cuboid(4, 8)} />
        </rigid-body>
    });
    game.step(5);
    let mut highest = f32::MAX;
    for _ in 0..120 {
        body.set_velocity((60, body.velocity().y));
        game.step(1);
        assert!(body.is_grounded(), "at {}", body.position());
        highest = highest.min(body.position().y);
    }
    assert!((highest + 8.0).abs() < 0.5 && body.position().distance(vec2(128.0, 24.0)) < 2.0, "{}", body.position());
}

#[test]
fn shapes_flip_with_their_tile() {
    // Each with the corner of its cell that is filled.
    for (flips, corner) in [(0, [14, 14]), (FLIP_X, [2, 14]), (FLIP_Y, [14, 2]), (SWAP | FLIP_X | FLIP_Y, [2, 2])] {
        let _game = mounted(8, 8, terrain(&[&layer("", "", &[&[2 | flips]])]));
        let [x, y] = corner.map(|side| side as f32);
        assert_eq!([at(x, y).len(), at(16.0 - x, 16.0 - y).len()], [1, 0], "{flips:x}");
    }
}

#[test]
fn properties_say_what_collides() {
    let count = |attributes, properties: &str| {
        let _game = mounted(8, 8, terrain(&[&layer(attributes, properties, &[&[1, 2]])]));
        colliders().len()
    };
    assert_eq!(count("", ""), 1);
    assert_eq!(count(r#"visible="0""#, &flag("solid", true)), 2);
    assert_eq!(count("", &flag("oneWay", true)), 2);
    assert_eq!([count("", &flag("Solid", true)), count("", &flag("oneway", true))], [2, 2]);
    assert_eq!(count("", &flag("solid", false)), 0);
    assert_eq!(count(r#"parallaxx="0.5""#, ""), 0);
}

#[test]
fn groups_come_from_the_tile_or_else_the_level() {
    let mut game = Headless::new(8, 8);
    game.mount(scene! { <TiledLevel map={terrain(&[&solid(&[&[1, 4]])])} group="ground" /> });
    let found: Vec<_> = colliders().iter().map(|it| (it.groups().concat(), it.is_sensor(), it.size().x)).collect();
    assert_eq!(found, [("ground".to_owned(), false, 16.0), ("thorn".to_owned(), true, 16.0)]);
    assert_eq!([at(24.0, 8.0).len(), at(17.0, 1.0).len()], [1, 0]);
}

#[test]
fn the_shapes_of_a_solid_object_layer_collide() {
    let objects = r#"<object x="10" y="0" width="20" height="4" rotation="90"/><object x="50" width="40" height="10"><ellipse/></object>
        <object x="100" width="40" height="10"><capsule/></object><object type="Door" x="200" width="9" height="9"/><object x="3"><point/></object>"#;
    let group = format!(r#"<objectgroup offsety="100">{}{objects}</objectgroup>"#, flag("solid", true));
    let _game = mounted(8, 8, terrain(&[&group]));
    assert_eq!(colliders().len(), 3);
    let hits =
        [(8, 118), (12, 102), (70, 101), (56, 101), (106, 101), (100, 100)].map(|(x, y)| at(x as f32, y as f32).len());
    assert_eq!(hits, [1, 0, 1, 0, 1, 0]);
}

#[test]
fn a_layer_that_casts_no_shadow_still_blocks() {
    let light_behind = |property: &str| {
        let properties =
            format!(r#"<properties><property name="solid" type="bool" value="true"/>{property}</properties>"#);
        let mut game = mounted(64, 16, terrain(&[&layer("", &properties, &[&[0, 1, 0, 0]])]));
        game.mount(scene! {
            <rectangle size={[64, 16]} />
            <light position={8} radius={200} shadows />
            <lighting ambient="#000" />
        });
        (at(24.0, 8.0).len(), game.pixel(50, 8)[0] > 0)
    };
    assert_eq!(
        [light_behind(""), light_behind(r#"<property name="castsShadow" type="bool" value="false"/>"#)],
        [(1, false), (1, true)]
    );
}

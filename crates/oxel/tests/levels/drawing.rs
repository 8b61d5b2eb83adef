use oxel::prelude::*;

use crate::*;

#[test]
fn all_eight_flips() {
    let flips = [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y].map(|flips| flips + 1);
    let map = load("", &[&set_xml("", ""), &layer("", "", &[&flips, &flips.map(|cell| cell | SWAP)])]);
    assert_eq!(drawn(8, 4, map), ["RGGRBWWB", "BWWBRGGR", "RBBRGWWG", "GWWGRBBR"]);
}

#[test]
fn flipped_tiles_leave_no_seams_and_do_not_bleed() {
    let row: Vec<u32> = (0..64).map(|index| index << 29 | 2).collect();
    let rows: Vec<&[u32]> = (0..40).map(|index| &row[index % 7..][..48]).collect();
    let map = load("", &[&set_xml("", ""), &layer("", "", &rows)]);
    let mut game = Headless::new(48, 32);
    let camera = use_camera();
    game.mount(scene! { <TiledLevel map={map} /><camera ref={camera} /> });
    for (zoom, step) in [1.0, 1.3, 2.5, 4.0].into_iter().flat_map(|zoom| (0..16).map(move |step| (zoom, step))) {
        camera.set_zoom(zoom);
        camera.teleport(Vec2::splat(40.0 + step as f32 * 0.125));
        assert_eq!(letters(&mut game).concat(), "W".repeat(48 * 32), "at zoom {zoom}, step {step}");
    }
}

#[test]
fn animated_tiles_keep_their_times_and_wait_in_a_pause() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>"#;
    let mut game = mounted(1, 1, load("", &[&set_xml("", frames), &layer("", "", &[&[1]])]));
    let mut film = |frames| -> String { (0..frames).map(|_| (letters(&mut game).concat(), game.step(1)).0).collect() };
    assert_eq!(film(14), "WWWWWWBBBWWWWW");
    use_game().pause();
    assert_eq!(film(9), "WWWWWWWWW");
}

#[test]
fn an_infinite_map_reaches_into_negative_places_and_far_off() {
    let chunk = |x: i32, y: i32, cells| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">{cells}</chunk>"#);
    let chunks = [chunk(-1, -1, "2,3"), chunk(0, 0, "1,0"), chunk(1_000_000, 0, "0,2")].concat();
    let map = load(
        r#"infinite="1""#,
        &[&set_xml("", ""), &format!(r#"<layer width="4" height="2"><data encoding="csv">{chunks}</data></layer>"#)],
    );
    assert_eq!(map.bounds(), bounds(-2, -2, 2_000_004, 2));
    let mut game = mounted(4, 4, map);
    let camera = game.mount(scene! { <camera /> }).unwrap();
    assert_eq!(letters(&mut game), ["WWBB", "WWBB", "..RG", "..BW"]);
    camera.teleport([2_000_002, 0]);
    assert_eq!(letters(&mut game), ["....", "....", "..WW", "..WW"]);
}

#[test]
fn margin_spacing_and_a_second_tileset() {
    let dots =
        format!(r#"<tileset firstgid="5" tilewidth="1" tileheight="1" margin="1" spacing="2">{IMAGE}</tileset>"#);
    let map = load("", &[&set_xml("", ""), &dots, &layer("", "", &[&[5, 6, 3]])]);
    assert_eq!(drawn(6, 2, map), ["....BB", "W.B.BB"]);
}

#[test]
fn large_tiles_stand_on_their_cell_and_overlap_in_the_render_order() {
    let content = [&*set_xml("", ""), &layer("", "", &[&[0, 0], &[2, 3], &[0, 0], &[1, 0]])];
    let in_order =
        |order| drawn(3, 3, load(&format!(r#"tilewidth="1" tileheight="1" renderorder="{order}""#), &content));
    assert_eq!(in_order("right-down"), ["WBB", "WBB", "RG."]);
    assert_eq!(in_order("left-up"), ["WWB", "WWB", "RG."]);
}

#[test]
fn tile_offset_render_size_and_image_collections() {
    let shifted = load("", &[&set_xml("", r#"<tileoffset x="1" y="1"/>"#), &layer("", "", &[&[1]])]);
    assert_eq!(drawn(3, 3, shifted), ["...", ".RG", ".BW"]);

    let stretched = |fill| {
        let set = set_xml(&format!(r#"tilerendersize="grid" fillmode="{fill}""#), "");
        drawn(4, 2, load(r#"tilewidth="4" tileheight="2""#, &[&set, &layer("", "", &[&[1]])]))
    };
    assert_eq!(stretched("stretch"), ["RRGG", "BBWW"]);
    assert_eq!(stretched("preserve-aspect-fit"), [".RG.", ".BW."]);

    let tiles = format!(r#"<tile id="7" x="1" y="0" width="4" height="1">{IMAGE}</tile><tile id="9">{IMAGE}</tile>"#);
    let collection = format!(r#"<tileset firstgid="1" tilewidth="8" tileheight="2" columns="0">{tiles}</tileset>"#);
    let map = load("", &[&collection, &layer("", "", &[&[10, 0], &[0, 8], &[8 | SWAP, 0]])]);
    assert_eq!(drawn(6, 6, map), ["RGWWBB", "BWWWBB", "G.....", "W.GWWB", "W.....", "B....."]);
}

#[test]
fn groups_pass_on_offset_visibility_tint_and_opacity() {
    let white = layer(r#"offsetx="1" opacity="0.5""#, "", &[&[2]]);
    let in_group = |attributes| load("", &[&set_xml("", ""), &format!("<group {attributes}>{white}</group>")]);
    let mut game = mounted(4, 1, in_group(r##"offsetx="1" tintcolor="#ff0000""##));
    assert_eq!([game.pixel(1, 0), game.pixel(3, 0)], [[0, 0, 0, 255], [128, 0, 0, 255]]);
    drop(game);
    assert_eq!(drawn(4, 1, in_group(r#"visible="0""#)), ["...."]);
}

#[test]
fn an_image_layer_repeats_and_has_parallax() {
    let map = load("", &[&format!(r#"<imagelayer repeatx="1" parallaxx="0.5">{IMAGE}</imagelayer>"#)]);
    let mut game = mounted(12, 2, map);
    let camera = game.mount(scene! { <camera position={[0, 1]} /> }).unwrap();
    assert_eq!(letters(&mut game)[0], "WWBB..RGWWBB");
    camera.teleport([4, 1]);
    assert_eq!(letters(&mut game)[0], "BB..RGWWBB..");
}

#[test]
fn tile_objects_are_aligned_stretched_turned_and_sorted() {
    let with = |set, layer, objects| {
        drawn(4, 2, load("", &[&set_xml(set, ""), &format!("<objectgroup {layer}>{objects}</objectgroup>")]))
    };
    assert_eq!(with("", "", r#"<object gid="2147483649" x="0" y="2" width="4" height="2"/>"#), ["GGRR", "WWBB"]);
    assert_eq!(with("", "", r#"<object gid="1" x="1" y="0" rotation="90"/>"#), [".BR.", ".WG."]);
    assert_eq!(with(r#"objectalignment="center""#, "", r#"<object gid="1" x="3" y="1"/>"#), ["..RG", "..BW"]);
    let overlapping =
        r#"<object gid="2" x="0" y="3"/><object gid="3" x="1" y="2"/><object gid="1" y="2" visible="0"/>"#;
    assert_eq!(with("", "", overlapping), [".BB.", "WWB."]);
    assert_eq!(with("", r#"draworder="index""#, overlapping), [".BB.", "WBB."]);
}

#[test]
fn the_bit_that_turns_a_hexagon_means_nothing_on_squares() {
    assert_eq!(drawn(2, 1, load("", &[&set_xml("", ""), &layer("", "", &[&[1 | 1 << 28]])])), ["RG"]);
}

#[test]
fn a_frame_of_no_time_holds() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="0"/></animation></tile>"#;
    let mut game = mounted(1, 1, load("", &[&set_xml("", frames), &layer("", "", &[&[1]])]));
    assert_eq!([1, 32, 1000].map(|frames| (game.step(frames), letters(&mut game)).1).concat(), ["W", "B", "B"]);
}

#[test]
fn a_transparent_colour_is_clear_only_where_it_is_asked_for() {
    let keyed = IMAGE.replace("/>", r#" trans="00ff00"/>"#);
    let layers = format!(r#"<imagelayer offsety="1">{IMAGE}</imagelayer><imagelayer>{keyed}</imagelayer>"#);
    assert_eq!(drawn(2, 3, load("", &[&layers])), ["R.", "BW", "BW"]);
    assert_eq!(
        drawn(2, 1, load("", &[&format!("<imagelayer>{IMAGE}</imagelayer><imagelayer>{keyed}</imagelayer>")])),
        ["RG"]
    );
}

#[test]
fn an_old_image_layer_is_at_its_x_and_y() {
    assert_eq!(drawn(3, 2, load("", &[&format!(r#"<imagelayer x="1" y="1">{IMAGE}</imagelayer>"#)])), ["...", ".RG"]);
}

#[test]
fn a_negative_size_mirrors_a_tile_object() {
    let object = r#"<objectgroup><object gid="1" x="3" y="2" width="-2" height="2"/></objectgroup>"#;
    assert_eq!(drawn(4, 2, load("", &[&set_xml("", ""), object])), [".GR.", ".WB."]);
}

#[test]
fn objects_and_what_they_spawn_have_the_parallax_of_a_tile_layer() {
    let objects = r#"<object gid="1" y="2"/><object type="Lamp" x="2"/>"#;
    let group = format!(r#"<objectgroup parallaxx="0.5">{objects}</objectgroup>"#);
    let map =
        load(r#"parallaxoriginx="4""#, &[&set_xml("", ""), &layer(r#"parallaxx="0.5""#, "", &[&[0], &[1]]), &group]);
    let mut game = Headless::new(12, 4);
    let lamp = |object: MapObject| scene! { <rectangle position={object.position()} size={1} fillColor="#00f" /> };
    game.mount(scene! { <transform position={[2, 0]}><TiledLevel map={map} spawn={lamp} /></transform> });
    let camera = game.mount(scene! { <camera /> }).unwrap();
    for (x, expected) in [(6, ["..RGB.......", "..RG........"]), (-2, ["......RGB...", "......RG...."])] {
        camera.teleport([x, 2]);
        assert_eq!([0, 2].map(|row| letters(&mut game).remove(row)), expected, "from {x}");
    }
}

#[test]
fn a_layer_blends_by_the_formulas_of_its_mode() {
    let tinted = |attributes: &str| layer(attributes, "", &[&[2]]);
    // Each channel is 0.2, 0.6 and 0.8 below, and 0.6, 0.2 and 0.6 above.
    let expected = [
        ("normal", [153, 51, 153]),
        ("add", [204, 204, 255]),
        ("multiply", [31, 31, 122]),
        ("screen", [173, 173, 235]),
        ("overlay", [61, 92, 214]),
        ("darken", [51, 51, 153]),
        ("lighten", [153, 153, 204]),
        ("color-dodge", [128, 191, 255]),
        ("color-burn", [0, 0, 170]),
        ("hard-light", [92, 61, 214]),
        ("soft-light", [64, 116, 209]),
        ("difference", [102, 102, 51]),
        ("exclusion", [143, 143, 112]),
    ];
    for (mode, color) in expected {
        let layers = [tinted(r##"tintcolor="#3399cc""##), tinted(&format!(r##"tintcolor="#993399" mode="{mode}""##))];
        let pixel = mounted(1, 1, load("", &[&set_xml("", ""), &layers.concat()])).pixel(0, 0);
        assert!(pixel.into_iter().zip(color).all(|(found, wanted)| found.abs_diff(wanted) <= 1), "{mode}: {pixel:?}");
    }
}

#[test]
fn a_text_object_is_drawn_in_its_box() {
    let ink = |attributes: &str| {
        let text = format!(r##"<text color="#ff0000" pixelsize="12" {attributes}>HH HH</text>"##);
        let object =
            format!(r#"<objectgroup><object x="40" y="10" width="30" height="60">{text}</object></objectgroup>"#);
        let mut game = mounted(120, 80, load("", &[&object]));
        let red =
            game.frame().as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[0] > 100 && pixel[1] == 0);
        let places: Vec<Vec2> = red.map(|(index, _)| vec2((index % 120) as f32, (index / 120) as f32)).collect();
        [Vec2::min, Vec2::max].map(|pick| places.iter().copied().reduce(pick).unwrap())
    };
    let [[first, last], [_, wrapped], [_, far]] = ["", r#"wrap="1""#, r#"halign="right" valign="bottom""#].map(ink);
    assert!(first.distance(vec2(41.0, 12.0)) < 3.0 && last.x > 70.0 && last.y < 24.0, "{first} to {last}");
    assert!(wrapped.x < 70.0 && wrapped.y > 30.0, "{wrapped}");
    assert!(far.distance(vec2(68.0, 66.0)) < 3.0, "{far}");
}

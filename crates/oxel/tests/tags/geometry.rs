use std::f32::consts::PI;

use oxel::prelude::*;

use crate::support::*;

/// Where a white shape at (20, 20) lies, and how many pixels' worth it covers.
fn measure(shape: Shape) -> (Rect, f32) {
    let mut game = Headless::new(64, 64);
    game.mount(scene! { <geometry position={[20, 20]} shape={shape} /> });
    (ink(&mut game), game.frame().iter().step_by(4).map(|&red| f32::from(red) / 255.0).sum())
}

#[test]
fn a_rectangle_is_white_and_lands_on_whole_pixels() {
    assert_eq!(drawn(4, 3, scene! { <rectangle position={[1, 1]} size={[2, 1]} /> }), ["....", ".WW.", "...."]);
    assert_eq!(drawn(4, 1, scene! { <rectangle position={[0.6, 0.2]} size={[2, 1]} /> }), [".WW."]);
}

#[test]
fn every_spelling_of_a_colour_works() {
    let row = scene! {
        <rectangle size={1} fillColor="#f00" />
        <rectangle size={1} position={[1, 0]} fillColor="#00ff00ff" />
        <rectangle size={1} position={[2, 0]} fillColor={[0, 0, 1]} />
        <rectangle size={1} position={[3, 0]} fillColor={[1, 1.0, 1, 1]} />
        <rectangle size={1} position={[4, 0]} fillColor={Color::hex(0xff0000)} />
        <rectangle size={1} position={[5, 0]} fillColor="#fff0" />
    };
    assert_eq!(drawn(6, 1, row), ["RGBWR."]);
}

#[test]
fn a_clear_fill_blends_with_what_is_below() {
    let mut game = Headless::new(1, 1);
    game.mount(scene! { <rectangle size={1} fillColor="#00f" /><rectangle size={1} fillColor={[1, 0, 0, 0.25]} /> });
    assert_eq!(game.pixel(0, 0), [64, 0, 191, 255]);
}

#[test]
fn a_stroke_straddles_the_edge_and_covers_the_fill() {
    let framed =
        scene! { <rectangle position={2} size={[4, 3]} fillColor="#00f" strokeColor="#f00" strokeWidth={2} /> };
    assert_eq!(
        drawn(8, 7, framed),
        ["........", ".RRRRRR.", ".RRRRRR.", ".RRBBRR.", ".RRRRRR.", ".RRRRRR.", "........"]
    );
    let hollow = scene! { <rectangle size={3} fillColor={None} strokeColor="#0f0" /> };
    assert_eq!(drawn(4, 3, hollow), ["GGG.", "G.G.", "GGG."]);
}

#[test]
fn each_shape_has_its_anchor_and_its_area() {
    let cases = [
        (shapes::circle(10), region(10, 10, 20, 20), 100.0 * PI),
        (shapes::cuboid(4, 2), region(16, 18, 8, 4), 32.0),
        (shapes::rectangle(8, 4).centered(), region(16, 18, 8, 4), 32.0),
        (shapes::capsule(30, 5), region(20, 20, 10, 30), 200.0 + 25.0 * PI),
        (shapes::horizontal_capsule(30, 5), region(20, 20, 30, 10), 200.0 + 25.0 * PI),
        (shapes::regular_polygon(4, 10), region(10, 10, 20, 20), 200.0),
        (shapes::polygon([[0, 0], [20, 0], [20, 10], [10, 10], [10, 20], [0, 20]]), region(20, 20, 20, 20), 300.0),
        (shapes::trimesh([[0, 0], [9, 0], [9, 9], [0, 9]], [[0, 1, 2], [0, 3, 2]]), region(20, 20, 9, 9), 81.0),
        (shapes::line([0.0, 0.5], [20.0, 0.5]), region(20, 20, 20, 1), 20.0),
    ];
    for (shape, place, area) in cases {
        let found = measure(shape.clone());
        assert_eq!(found.0, place, "{shape:?}");
        assert!((found.1 - area).abs() <= 0.02 * area, "{shape:?} covers {}", found.1);
    }
}

#[test]
fn a_shape_across_many_rows_has_no_seam() {
    let mut game = Headless::new(200, 200);
    game.mount(scene! { <geometry position={100} shape={shapes::circle(98)} strokeColor="#f00" strokeWidth={2} /> });
    assert!((5..195).all(|y| game.pixel(100, y) == WHITE));
}

#[test]
fn setters_change_the_shape() {
    let mut game = Headless::new(32, 32);
    let shape = use_geometry();
    game.mount(scene! { <geometry ref={shape} position={16} shape={shapes::circle(4)} /> });
    assert_eq!(ink(&mut game), region(12, 12, 8, 8));

    shape.set_shape(shapes::circle(8));
    assert_eq!((ink(&mut game), shape.size()), (region(8, 8, 16, 16), vec2(16.0, 16.0)));
    shape.set_size([3, 2]);
    assert_eq!(ink(&mut game), region(16, 16, 3, 2));
}

#[test]
fn bad_values_are_refused_by_name() {
    let mut game = Headless::new(8, 8);
    assert_mentions(game.try_mount(scene! { <rectangle size={[-2, 2]} /> }).unwrap_err(), &["size", "-2"]);
    assert_mentions(
        game.try_mount(scene! { <rectangle size={2} fillColor="red" /> }).unwrap_err(),
        &["fillColor", "red"],
    );
    assert_eq!(game.node_count(), 0);
}

#[test]
fn golden_image() {
    let mut game = Headless::new(160, 80);
    game.mount(scene! {
        <rectangle position={[6, 8]} size={[24, 20]} fillColor="#48f" />
        <rectangle position={[38, 8]} size={[24, 20]} fillColor="#48f" strokeColor="#fff" strokeWidth={2} />
        <rectangle position={[70, 8]} size={[24, 20]} fillColor={None} strokeColor="#fc0" />
        <rectangle position={[84, 16]} size={[24, 20]} fillColor="#f008" />
        <rectangle position={[130, 4]} size={[24, 18]} rotation={30} fillColor="#4c6" strokeColor="#fff" />
        <geometry position={[18, 58]} shape={shapes::circle(12)} fillColor="#f80" strokeColor="#fff" strokeWidth={2} />
        <geometry position={[38, 44]} shape={shapes::capsule(28, 7)} fillColor="#c6f" />
        <geometry position={[72, 58]} shape={shapes::regular_polygon(5, 13)} fillColor="#4cc" />
        <geometry position={[92, 46]} shape={shapes::polygon([[0, 0], [24, 12], [0, 24], [8, 12]])} fillColor="#fe4" />
        <geometry
            position={[124, 48]}
            shape={shapes::polyline([[0, 20], [10, 0], [20, 20], [30, 0]])}
            strokeWidth={2}
        />
    });
    assert_golden(&mut game, "geometry");
}

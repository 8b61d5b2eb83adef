use oxel::prelude::*;

use crate::support::*;

#[test]
fn pixels_and_rectangles_are_in_the_nodes_own_pixels() {
    let canvas = scene! {
        <canvas position={[1, 0]} draw={|pen| {
            pen.pixel([0, 0]);
            pen.color("#f00").fill_rectangle([1, 0], [1, 3]);
            pen.color([0, 0, 1]).rectangle([2, 0], [3, 3]);
            pen.color("#0f0").pixel([0.9, 2.9]);
        }} />
    };
    assert_eq!(drawn(6, 3, canvas), [".WRBBB", "..RB.B", ".GRBBB"]);
    assert_eq!(drawn(5, 1, scene! { <canvas scale={2} draw={|pen| pen.pixel([1, 0])} /> }), ["..WW."]);
}

#[test]
fn a_line_straddles_its_points() {
    assert_eq!(
        drawn(5, 4, scene! { <canvas draw={|pen| pen.width(2).line([1, 2], [4, 2])} /> }),
        [".....", ".WWW.", ".WWW.", "....."]
    );
    assert_eq!(drawn(3, 2, scene! { <canvas draw={|pen| pen.line([1.5, 0.0], [1.5, 2.0])} /> }), [".W.", ".W."]);
}

#[test]
fn a_thin_line_is_whole_from_edge_to_edge() {
    let upright = drawn(1, 200, scene! { <canvas draw={|pen| pen.line([0.5, -9.0], [0.5, 300.0])} /> });
    assert_eq!(upright.concat(), "W".repeat(200));

    let mut game = Headless::new(3, 3);
    game.mount(scene! { <canvas draw={|pen| pen.width(0.1).line([0.0, 1.5], [3.0, 1.5])} /> });
    assert!(within_a_level(&game.pixel(1, 1), &[26, 26, 26, 255]));
}

#[test]
fn a_path_is_open_and_a_polygon_closed() {
    const CORNERS: [[i32; 2]; 4] = [[1, 1], [7, 1], [7, 7], [1, 7]];
    let middle_row = |canvas| drawn(8, 8, canvas).remove(4);
    assert_eq!(middle_row(scene! { <canvas draw={|pen| pen.width(2).path(CORNERS)} /> }), "......WW");
    assert_eq!(middle_row(scene! { <canvas draw={|pen| pen.width(2).polygon(CORNERS)} /> }), "WW....WW");
    assert_eq!(middle_row(scene! { <canvas draw={|pen| pen.fill_polygon(CORNERS)} /> }), ".WWWWWW.");
}

#[test]
fn an_arc_runs_clockwise_from_the_right() {
    let mut game = Headless::new(40, 40);
    game.mount(scene! { <canvas draw={|pen| pen.width(2).arc([20, 20], 10, 0, 90)} /> });
    let found = ink(&mut game);
    assert!(found.min.abs_diff_eq(vec2(20.0, 20.0), 1.0) && found.max.abs_diff_eq(vec2(31.0, 31.0), 1.0), "{found:?}");
}

#[test]
fn each_picture_starts_blank_with_a_fresh_pen() {
    let mut game = Headless::new(3, 1);
    let x = use_signal(0);
    game.mount(scene! {
        <canvas draw={move |pen| {
            pen.pixel([x.get(), 0]);
            pen.color("#f00");
        }} />
    });
    assert_eq!(letters(&mut game), ["W.."]);
    x.set(2);
    assert_eq!(letters(&mut game), ["..W"]);
}

#[test]
fn it_is_asked_only_for_pictures_that_show_it() {
    let mut game = Headless::new(1, 1);
    let (canvas, calls) = (use_node::<Canvas>(), use_signal(0));
    game.mount(scene! { <canvas ref={canvas} draw={move |_| calls.set(calls.get() + 1)} /> });
    game.step(5);
    game.frame();
    canvas.set_visible(false);
    game.frame();
    assert_eq!(calls.get(), 1);
}

#[test]
fn its_callback_may_destroy_it() {
    let mut game = Headless::new(1, 1);
    let canvas = use_node::<Canvas>();
    game.mount(scene! { <canvas ref={canvas} draw={move |pen| { pen.pixel([0, 0]); canvas.destroy() }} /> });
    assert_eq!(letters(&mut game), ["."]);
    game.step(2);
    assert_eq!(game.node_count(), 0);
}

#[test]
fn bad_marks_do_not_spoil_the_rest() {
    let mut game = Headless::new(3, 2);
    game.mount(scene! {
        <canvas draw={|pen| {
            pen.line([f32::NAN, 0.0], [2, 2]);
            pen.fill_rectangle([f32::NAN, 0.0], [2, 2]);
            pen.fill_rectangle([0, 0], [f32::NAN, 2.0]);
            pen.fill_rectangle([2, 0], [f32::NAN, 2.0]);
            pen.path([[0, 0]; 0]);
            pen.color("#0f0").color("green").pixel([1, 1]);
        }} />
    });
    assert_eq!(letters(&mut game), ["...", ".G."]);
    assert_one_warning(&game, &["green"]);
}

#[test]
fn golden_image() {
    let mut game = Headless::new(128, 64);
    game.mount(scene! {
        <canvas position={[4, 4]} draw={|pen| {
            pen.line([0, 0], [24, 20]);
            pen.color("#fc0").width(2).path((0..=30).map(|step| (30 + step, 10.0 - 9.0 * (step as f32 / 4.0).sin())));
            pen.color("#4cf").polygon([[68, 20], [78, 0], [88, 20]]);
            pen.color("#f55").fill_polygon([[96, 0], [118, 0], [107, 22]]);
            pen.color("#fff").width(1).circle([11, 42], 10);
            pen.color("#5d7").fill_circle([38, 42], 10);
            pen.color("#c8f").width(3).arc([64, 42], 10, 0, 270);
            pen.color("#888").fill_rectangle([82, 34], [14, 16]);
            pen.color("#fff").width(1).rectangle([80, 32], [18, 20]);
            (0..16).for_each(|index| pen.pixel([104 + index % 4 * 4, 35 + index / 4 * 4]));
        }} />
    });
    assert_golden(&mut game, "canvas");
}

//! Textures that are made at run time, and passes over the finished picture.

use oxel::{DynamicTexture, Picture};

use super::*;

#[test]
fn each_change_shows_in_all_that_use_the_texture() {
    let mut game = Headless::new(6, 1);
    let texture = use_texture(2, 1);
    game.mount(scene! {
        <sprite texture={texture} />
        <tilemap position={[2, 0]} tiles={tileset(*texture, [2, 1], [('#', tile([0, 0]))])} map={["#"]} />
        <canvas draw={move |pen| pen.sprite(texture, [4, 0])} />
    });
    assert_eq!(letters(&mut game), ["......"]);
    texture.set_pixel(1, 0, "#f00");
    assert_eq!(letters(&mut game), [".R.R.R"]);
    texture.set_pixels(region(-1, 0, 2, 1), &[GREEN, BLUE].concat());
    assert_eq!((letters(&mut game), texture.to_rgba()), (vec!["BRBRBR".to_owned()], [BLUE, RED].concat()));
    texture.clear();
    assert_eq!(
        (letters(&mut game), texture.pixel(0, 0), texture.pixel(2, 0)),
        (vec!["......".to_owned()], Some([0; 4]), None)
    );
}

#[test]
fn a_change_between_pictures_copies_no_pixels() {
    let mut game = Headless::new(8, 8);
    let texture = use_texture(1024, 1024);
    game.mount(scene! { <sprite texture={texture} /> });
    game.frame();
    assert_eq!(allocation_counter::measure(|| texture.set_pixel(0, 0, "#f00")).bytes_total, 0);
    assert_eq!(game.pixel(0, 0), RED);
}

#[test]
fn it_ends_with_its_component_and_leaves_nothing() {
    let mut game = Headless::new(8, 8);
    let made = use_signal(None::<DynamicTexture>);
    let owner = Component::new(move || {
        let texture = use_texture(256, 256);
        texture.fill("#f00");
        made.set(Some(texture));
        scene! { <sprite texture={texture} /> }
    });
    let mut round = || {
        let node = game.mount(owner.element()).unwrap();
        assert_eq!(game.pixel(0, 0), RED);
        node.destroy();
        game.step(2);
    };
    (0..5).for_each(|_| round());
    let kept = allocation_counter::measure(|| (0..200).for_each(|_| round())).bytes_current;
    assert!(kept < 2000, "{kept}");

    let (ended, next) = (made.get().unwrap(), use_texture(1, 1));
    ended.fill("#00f");
    assert_one_warning(&game, &["fill", "has ended"]);
    assert_eq!(next.pixel(0, 0), Some([0; 4]));
    assert_mentions(game.try_mount(scene! { <sprite texture={ended} /> }).unwrap_err(), &["has ended"]);
}

fn figure() -> Element {
    scene! {
        <sprite position={4} texture={HERO} scale={3} />
        <group opacity={0.5}><geometry position={30} shape={shapes::circle(14)} fillColor="#0af" /></group>
        {|| scene! { <text position={[50, 10]}>"A " <span color="#f00">"sign"</span></text> }}
        <canvas draw={|pen| pen.line([50, 40], [120, 60])} />
    }
}

#[test]
fn markup_looks_the_same_through_a_texture_also_from_a_components_body() {
    let baked = Component::new(|| {
        let texture = use_texture(160, 90);
        texture.draw_markup(figure());
        assert_ne!(texture.pixel(30, 30), Some([0; 4]));
        scene! { <sprite texture={texture} /> }
    });
    assert!(difference(&picture(|| scene! { <group>{baked.element()}</group> }), &picture(figure)) <= 2);
}

#[test]
fn markup_that_is_drawn_leaves_no_node_and_ignores_the_camera() {
    let mut game = Headless::new(8, 8);
    game.mount(scene! { <camera position={500} zoom={3} /> });
    let (texture, objects) = (use_texture(4, 4), game.object_count());
    texture.draw_markup(scene! { <rectangle size={1} fillColor="#f00" /><collider /> });
    game.step(2);
    assert_eq!((texture.pixel(0, 0), texture.pixel(1, 1), game.node_count()), (Some(RED), Some([0; 4]), 1));
    assert_eq!(game.object_count(), objects);
}

#[test]
fn a_texture_can_be_drawn_into_itself() {
    let _game = Headless::new(8, 8);
    let texture = use_texture(3, 1);
    texture.set_pixel(0, 0, "#f00");
    texture.draw(|pen| pen.sprite(texture, [1, 0]));
    assert_eq!(texture.to_rgba(), [RED, RED, [0; 4]].concat());
}

#[test]
fn bad_values_are_refused_and_change_nothing() {
    let game = Headless::new(8, 8);
    let texture = use_texture(0, 9000);
    texture.set_pixels(region(0, 0, 1, 1), &[1, 2, 3]);
    texture.draw_markup(scene! { <rectangle size={1} /><rectangle size={-1} /> });
    let [size, bytes, markup] = &game.warnings()[..] else { panic!("{:?}", game.warnings()) };
    assert_mentions(size, &["0×9000", "8192", file!()]);
    assert_mentions(bytes, &["3 bytes", "4 in all"]);
    assert_mentions(markup, &["draw_markup", "size"]);
    assert_eq!((texture.to_rgba(), game.node_count()), (vec![0; 4], 0));
}

fn invert(picture: &mut Picture) {
    picture.pixels_mut().iter_mut().for_each(|pixel| *pixel = pixel.map(|channel| !channel));
}

#[test]
fn passes_run_once_on_each_picture_in_order_while_they_are_on_show() {
    let mut game = Headless::new(2, 2);
    let first = game.mount(scene! { <post-process pass={invert} /> }).unwrap();
    game.mount(scene! { <post-process pass={|picture| picture.rows_mut().next().unwrap()[1] = RED} /> });
    assert_eq!([letters(&mut game), letters(&mut game)], [["WR", "WW"]; 2]);
    first.set_visible(false);
    assert_eq!(letters(&mut game), [".R", ".."]);
}

#[test]
fn a_pass_that_takes_random_numbers_leaves_the_game_alone() {
    let [seen, unseen] = [true, false].map(|is_drawn| {
        let mut game = Headless::new(2, 2);
        game.mount(
            scene! { <post-process pass={|picture| picture.pixels_mut()[0][0] = Random::range(0..255) as u8} /> },
        );
        is_drawn.then(|| game.frame().len());
        game.state_hash()
    });
    assert_eq!(seen, unseen);
}

#[test]
fn erasing_clears_as_strongly_as_the_pens_alpha() {
    let (_game, fog) = (Headless::new(8, 8), use_texture(40, 20));
    fog.fill("#00f");
    fog.erase(|pen| {
        pen.fill_circle([0, 10], 8);
        pen.color("#f008").fill_rectangle([20, 0], [5, 20]);
    });
    assert_eq!([2, 15, 22].map(|x| fog.pixel(x, 10).unwrap()), [[0; 4], BLUE, [0, 0, 255, 0x77]]);
}

#[test]
fn a_viewport_in_drawn_markup_shows_the_world_as_it_is_now_and_not_that_markup() {
    let (mut game, photo) = (Headless::new(320, 180), use_texture(64, 64));
    game.mount(scene! { <canvas draw={|pen| pen.color("#f00").fill_rectangle([-20, -20], [8, 8])} /> });
    photo.draw_markup(scene! { <viewport size={64} center={0} /><rectangle size={8} /> });
    assert_eq!([4, 16, 36].map(|at| photo.pixel(at, at).unwrap()), [WHITE, RED, BLACK]);
}

#[test]
fn drawn_markup_has_its_own_shadows_and_none_from_the_world() {
    let wall = |y: i32| scene! { <collider position={[20, y]} shape={shapes::rectangle(4, 32)} isStatic /> };
    let (mut game, photo) = (Headless::new(320, 180), use_texture(64, 64));
    game.mount(scene! { {wall(0)}<camera position={[900, 0]} /> });
    photo.draw_markup(
        scene! { <rectangle size={64} />{wall(32)}<light position={[4, 32]} shadows /><lighting ambient="#000" /> },
    );
    assert_eq!([20, 44].map(|y| photo.pixel(40, y).unwrap()[0] > 100), [true, false]);
}

#[test]
fn drawn_markup_is_smooth_in_a_smooth_game() {
    let mut game = create_game(scene! { <Game width={32} height={32} smooth /> }).unwrap().headless();
    let (art, board) = (Texture::from_rgba(2, 1, [BLACK, WHITE].as_flattened()).unwrap(), use_texture(32, 32));
    board.draw_markup(scene! { <sprite texture={art} displaySize={32} /> });
    game.mount(scene! { <sprite texture={art} displaySize={32} /> });
    assert_eq!(board.pixel(14, 5), Some(game.pixel(14, 5)));
}

#[test]
fn golden_image() {
    let mut game = grey_game();
    let (sign, ground) = (use_texture(124, 64), use_texture(60, 30));
    sign.fill("#321");
    sign.draw_markup(figure());
    sign.draw(|pen| pen.color("#fc0").width(2).rectangle([0, 0], [124, 64]));
    ground.draw(|pen| pen.color("#4a4").fill_polygon([[0, 30], [0, 12], [20, 3], [45, 14], [60, 6], [60, 30]]));
    (0..100).for_each(|index| ground.set_pixel(15 + index % 10, 4 + index / 10, Color::TRANSPARENT));
    let scanlines = |picture: &mut Picture| {
        picture.rows_mut().skip(90).step_by(2).flatten().for_each(|pixel| *pixel = pixel.map(|channel| channel / 2));
    };
    game.mount(scene! {
        <sprite position={8} texture={sign} />
        <sprite position={[170, 10]} texture={sign} rotation={15} smooth />
        <sprite position={[8, 90]} texture={ground} scale={3} />
        <post-process pass={scanlines} />
    });
    assert_golden(&mut game, "textures");
}

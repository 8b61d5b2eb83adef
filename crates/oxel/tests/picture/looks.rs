//! Sprites' and shapes' looks.

use super::*;

#[test]
fn smooth_sampling_blends_texels_and_stays_inside_the_crop() {
    let mut game = Headless::new(16, 2);
    game.mount(scene! { <sprite texture={art(&["G.WG"])} source={region(1, 0, 2, 1)} displaySize={[16, 2]} smooth /> });
    let row: Vec<u8> = (0..16).map(|x| game.pixel(x, 0)[0]).collect();
    assert_eq!(row, [0, 0, 0, 0, 16, 48, 80, 112, 143, 175, 207, 239, 255, 255, 255, 255]);
    assert!(pixels(&mut game).iter().all(|pixel| pixel[0] == pixel[1]));
}

#[test]
fn a_smooth_game_smooths_each_sprite_that_does_not_say_otherwise() {
    let mut game = create_game(scene! { <Game width={8} height={2} smooth /> }).unwrap().headless();
    game.mount(scene! {
        <sprite texture={art(&[".W"])} displaySize={[8, 1]} />
        <sprite position={[0, 1]} texture={art(&[".W"])} displaySize={[8, 1]} smooth={false} />
    });
    assert_eq!(letters(&mut game), ["..????WW", "....WWWW"]);
}

#[test]
fn a_flash_keeps_the_outline_and_is_not_tinted() {
    let sprite = |flash| scene! { <sprite texture={art(&["B R"])} tint="#f00" flash={flash} /> };
    assert_eq!(drawn(3, 1, sprite("#fff")), ["W.W"]);
    assert_eq!(drawn(3, 1, sprite("#fff0")), ["..R"]);
    assert_eq!(picture(|| sprite("#00ff0080"))[2], [127, 128, 0, 255]);
}

#[test]
fn nine_slice_keeps_the_corners_and_stretches_or_repeats_the_rest() {
    let panel = |repeat, flip| {
        let texture = art(&["RGBW", "GWBG", "BGGR"]);
        drawn(
            8,
            4,
            scene! { <sprite texture={texture} nineSlice={1} displaySize={[8, 4]} repeat={repeat} flipX={flip} /> },
        )
    };
    assert_eq!(panel(false, false), ["RGGGBBBW", "GWWWBBBG", "GWWWBBBG", "BGGGGGGR"]);
    assert_eq!(panel(true, false), ["RGBGBGBW", "GWBWBWBG", "GWBWBWBG", "BGGGGGGR"]);
    assert_eq!(panel(false, true)[0], "WBBBGGGR");
    assert_eq!(
        drawn(3, 1, scene! { <sprite texture={art(&["RRGBB"])} nineSlice={[2, 0]} displaySize={[2, 1]} /> }),
        ["RB."]
    );
    assert_refused(scene! { <sprite texture={art(&["RG"])} nineSlice={[1, 0, 1, 0]} /> }, &["nineSlice", "no middle"]);
}

#[test]
fn nine_slice_leaves_no_seam_at_any_scale_or_angle() {
    for (scale, degrees) in [(1.37, 0), (2.5, 0), (1.0, 33), (1.9, 90)] {
        let mut game = Headless::new(100, 100);
        game.mount(scene! {
            <sprite
                position={50.3}
                scale={scale}
                rotation={degrees}
                centered
                texture={art(&["WWWWW"; 5])}
                nineSlice={2}
                displaySize={[31, 27]}
            />
        });
        assert!((40..60).all(|x| (40..60).all(|y| game.pixel(x, y) == WHITE)), "{scale} {degrees}");
    }
}

#[test]
fn a_repeating_sprite_fills_its_size_and_scrolls() {
    let row = |offset: i32| {
        drawn(
            9,
            1,
            scene! {
                <sprite
                    texture={art(&["WRGBW"])}
                    source={region(1, 0, 3, 1)}
                    repeat
                    repeatOffset={[offset, 0]}
                    displaySize={[8, 1]}
                />
            },
        )
    };
    assert_eq!([row(0), row(1), row(-3_000_001)], [["RGBRGBRG."], ["BRGBRGBR."], ["GBRGBRGB."]]);
    let far = scene! { <sprite position={[-99_999, 0]} texture={art(&["RGB"])} repeat displaySize={[1e6, 1]} /> };
    assert_eq!(drawn(4, 1, far), ["RGBR"]);
}

#[test]
fn a_sprite_shows_a_frame_of_a_sheet() {
    let (mut game, sprite, frame) = (Headless::new(2, 1), use_sprite(), use_signal(0));
    game.mount(scene! { <sprite ref={sprite} frame={frame} sheet={Sheet::new(art(&["RG", "BW"]), 2, 2)} /> });
    for (index, expected) in [(0, "R."), (2, "B."), (5, "G."), (-1, "W.")] {
        frame.set(index);
        assert_eq!(letters(&mut game), [expected]);
    }
    sprite.set_source(region(0, 0, 2, 1));
    sprite.set_opacity(1);
    assert_eq!(letters(&mut game), ["RG"], "a later source takes the sheet's place");
}

#[test]
fn a_gradient_runs_in_the_shapes_own_pixels() {
    let mut game = Headless::new(120, 120);
    let gradient = linear_gradient([-50, 0], [50, 0], ["#f00", "#0f0", "#00f"]).stops([0.0, 0.2, 1.0]);
    let node = game
        .mount(scene! { <geometry position={60} shape={shapes::rectangle(110, 20).centered()} gradient={gradient} /> });
    assert_eq!([game.pixel(6, 60), game.pixel(113, 60)], [RED, BLUE]);
    assert!(game.pixel(30, 60)[1] > 245);
    node.unwrap().set_rotation(90);
    assert_eq!([game.pixel(60, 6), game.pixel(60, 113)], [RED, BLUE]);
}

#[test]
fn a_fade_to_transparent_does_not_pass_through_grey() {
    let gradient = radial_gradient([0, 0], 40, ["#fff", "#0000"]);
    let pixels = picture(
        || scene! { <rectangle size={200} /><geometry position={45} shape={shapes::circle(60)} gradient={gradient} /> },
    );
    assert!(pixels.iter().all(|pixel| pixel[0] >= 254));
}

#[test]
fn a_bad_gradient_is_refused() {
    let filled = |gradient| scene! { <rectangle size={9} gradient={gradient} /> };
    assert_refused(filled(linear_gradient([0, 0], [1, 0], ["red"])), &["gradient", "red", "#rgb"]);
    assert_refused(filled(linear_gradient([0, 0], [0, 0], ["#fff"])), &["no length"]);
    assert_refused(filled(linear_gradient([0, 0], [1, 0], ["#fff", "#000"]).stops([1, 0])), &["in order"]);
    assert_refused(filled(radial_gradient([0, 0], 5, ["#fff", "#000"]).stops([0])), &["1 stops", "2 colours"]);
}

#[test]
fn rounded_corners_cut_off_their_area_and_the_sides_stay_sharp() {
    for (size, radius) in [(vec2(30.0, 20.0), 6.0), (vec2(140.0, 70.0), 20.0), (vec2(20.0, 20.0), 99.0)] {
        let pixels = picture(|| scene! { <rectangle position={[5.3, 4.8]} size={size} cornerRadius={radius} /> });
        let radius = f32::min(radius, 0.5 * size.y);
        assert_near(ink_area(&pixels), size.element_product() - (4.0 - std::f32::consts::PI) * radius * radius, 6.0);
        let middle = 160 * (5 + size.y as usize / 2);
        assert!(pixels[middle + 4] == BLACK && pixels[middle + 5][0] > 250, "{size}");
    }
    let outlined = picture(
        || scene! { <rectangle position={5} size={30} cornerRadius={4} fillColor={None} strokeColor="#fff" /> },
    );
    assert_eq!(outlined[160 * 20 + 4..][..3], [BLACK, WHITE, BLACK]);
}

#[test]
fn a_circle_has_its_area_at_any_size_and_place() {
    for (radius, x) in [0.3, 1.0, 2.5, 4.0, 17.0, 40.0].into_iter().flat_map(|radius| [(radius, 50.0), (radius, 50.37)])
    {
        let area = ink_area(&picture(|| scene! { <geometry position={[x, 45.0]} shape={shapes::circle(radius)} /> }));
        assert_near(area, std::f32::consts::PI * radius * radius, 0.4 + 0.05 * radius);
    }
}

#[test]
fn the_border_of_a_smooth_repeating_panel_does_not_show_at_its_seams() {
    let texel = |index: usize| if [index % 12, index / 12].iter().all(|at| (2..10).contains(at)) { BLUE } else { RED };
    let art = Texture::from_rgba(12, 12, &(0..144).flat_map(texel).collect::<Vec<_>>()).unwrap();
    let pixels =
        picture(|| scene! { <sprite texture={art} smooth nineSlice={4} repeat displaySize={[40, 24]} scale={3} /> });
    assert!((8..64).all(|y| pixels[160 * y..][8..112].iter().all(|&pixel| pixel == BLUE)));
    assert!(pixels[..120].iter().all(|&pixel| pixel == RED));
}

#[test]
fn golden_image() {
    let mut game = grey_game();
    let panel = art(&[" WWWW ", "WRBBRW", "WB..BW", "WB.GBW", "WRBBRW", " WWWW "]);
    let sky = linear_gradient([0, 0], [0, 40], ["#125", "#c58", "#fc6"]);
    game.mount(scene! {
        <sprite position={8} texture={HERO} scale={4} />
        <sprite position={[52, 8]} texture={HERO} scale={4} smooth />
        <sprite position={[96, 8]} texture={HERO} scale={4} flash="#fff" />
        <sprite position={[140, 8]} texture={HERO} scale={4} flash="#f008" />
        <sprite position={[190, 8]} sheet={Sheet::new(HERO, 2, 2)} frame={1} scale={6} />
        <sprite position={[8, 64]} texture={panel} nineSlice={2} displaySize={[30, 18]} scale={2} />
        <sprite position={[76, 64]} texture={panel} nineSlice={2} repeat displaySize={[30, 18]} scale={2} />
        <sprite position={[150, 60]} texture={HERO} repeat repeatOffset={3} displaySize={[70, 36]} rotation={8} />
        <rectangle position={[8, 120]} size={[60, 40]} gradient={sky.clone()} />
        <rectangle position={[76, 120]} size={[60, 40]} gradient={sky.clone()} cornerRadius={10} strokeColor="#fff" />
        <geometry
            position={[166, 140]}
            shape={shapes::circle(22)}
            gradient={radial_gradient([-7, -7], 30, ["#fff", "#28f", "#012"])}
        />
        <geometry position={[216, 130]} shape={shapes::regular_polygon(5, 22)} gradient={sky} />
        <rectangle
            position={[250, 20]}
            size={[56, 110]}
            rotation={5}
            cornerRadius={14}
            fillColor="#284"
            strokeColor="#cfc"
            strokeWidth={3}
        />
    });
    assert_golden(&mut game, "looks");
}

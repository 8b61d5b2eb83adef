use oxel::prelude::*;

use crate::support::*;

fn quad() -> Texture {
    art(&["RG", "BW"])
}

#[test]
fn its_top_left_corner_is_at_the_node_unless_centered() {
    assert_eq!(drawn(4, 3, scene! { <sprite texture={quad()} position={[1, 1]} /> }), ["....", ".RG.", ".BW."]);
    assert_eq!(
        drawn(4, 3, scene! { <sprite textureId={quad()} position={[1, 1]} centered /> }),
        ["RG..", "BW..", "...."]
    );
}

#[test]
fn both_spellings_of_a_crop_draw_the_same_part() {
    let sheet = art(&["RRRR", "RGBR", "RRRR"]);
    assert_eq!(drawn(3, 2, scene! { <sprite texture={sheet} margin={[1, 1]} sourceSize={[2, 1]} /> }), ["GB.", "..."]);
    assert_eq!(drawn(3, 2, scene! { <sprite texture={sheet} source={region(1, 1, 2, 1)} /> }), ["GB.", "..."]);
}

#[test]
fn a_crop_is_clear_where_it_leaves_the_texture() {
    assert_eq!(drawn(4, 1, scene! { <sprite texture={quad()} source={region(-1, 0, 4, 1)} /> }), [".RG."]);
    assert_eq!(drawn(4, 1, scene! { <sprite texture={quad()} source={region(1, 0, 2, 1)} flipX /> }), [".G.."]);
    assert_eq!(drawn(2, 1, scene! { <sprite texture={quad()} source={region(9, 9, 2, 1)} /> }), [".."]);
}

#[test]
fn flips_mirror_in_place_and_spare_children() {
    assert_eq!(drawn(2, 2, scene! { <sprite texture={quad()} flipX /> }), ["GR", "WB"]);
    assert_eq!(drawn(2, 2, scene! { <sprite texture={quad()} flipY /> }), ["BW", "RG"]);
    let parent = scene! { <sprite texture={quad()} flipX flipY><sprite texture={quad()} position={[2, 0]} /></sprite> };
    assert_eq!(drawn(4, 2, parent), ["WBRG", "GRBW"]);
}

#[test]
fn display_size_stretches_without_blurring() {
    assert_eq!(drawn(7, 2, scene! { <sprite texture={quad()} displaySize={[6, 2]} /> }), ["RRRGGG.", "BBBWWW."]);
    assert_eq!(drawn(2, 1, scene! { <sprite texture={quad()} displaySize={0} /> }), [".."]);
}

#[test]
fn it_turns_clockwise_and_mirrors_with_a_negative_scale() {
    assert_eq!(drawn(2, 2, scene! { <sprite texture={quad()} position={[2, 0]} rotation={90} /> }), ["BR", "WG"]);
    assert_eq!(drawn(2, 2, scene! { <sprite texture={quad()} position={[2, 2]} rotation={180} /> }), ["WB", "GR"]);
    assert_eq!(drawn(2, 2, scene! { <sprite texture={quad()} position={[2, 0]} scale={[-1, 1]} /> }), ["GR", "WB"]);
}

#[test]
fn a_quarter_turn_at_half_a_pixel_keeps_every_pixel_once() {
    let turned = scene! { <sprite texture={quad()} position={[2.5, 0.5]} rotation={90} /> };
    assert_eq!(drawn(4, 4, turned), ["....", ".BR.", ".WG.", "...."]);
}

#[test]
fn signals_and_setters_redraw_it() {
    let mut game = Headless::new(4, 1);
    let (sprite, is_flipped) = (use_sprite(), use_signal(false));
    game.mount(scene! { <sprite ref={sprite} texture={quad()} flipX={is_flipped} /> });
    assert_eq!(letters(&mut game), ["RG.."]);

    is_flipped.set(true);
    assert_eq!(letters(&mut game), ["GR.."]);
    sprite.set_texture(art(&["BWW"]));
    assert_eq!((letters(&mut game), sprite.size()), (vec!["WWB.".to_owned()], vec2(3.0, 1.0)));
    sprite.set_texture(None);
    assert_eq!(letters(&mut game), ["...."]);
}

#[test]
fn bad_sizes_and_filters_are_refused() {
    let mut game = Headless::new(2, 1);
    let refusal = game.try_mount(scene! { <sprite texture={quad()} displaySize={[-1, 2]} /> }).unwrap_err();
    assert_mentions(refusal, &["sprite", "displaySize", "-1"]);

    let sprite = use_sprite();
    game.mount(scene! { <sprite ref={sprite} texture={quad()} /> });
    sprite.set_opacity(f32::NAN);
    assert_one_warning(&game, &["opacity", "NaN"]);
    assert_eq!(letters(&mut game), ["RG"]);
}

#[test]
fn filters_give_the_values_of_css() {
    let texture = Texture::from_rgba(1, 1, &[200, 100, 50, 255]).unwrap();
    // Worked out from the matrices of the Filter Effects specification.
    let cases = [
        (scene! { <sprite texture={texture} brightness={0.5} /> }, [100, 50, 25]),
        (scene! { <sprite texture={texture} brightness={2} /> }, [255, 200, 100]),
        (scene! { <sprite texture={texture} grayscale={1} /> }, [118, 118, 118]),
        (scene! { <sprite texture={texture} grayscale={0.5} /> }, [159, 109, 84]),
        (scene! { <sprite texture={texture} contrast={0.5} /> }, [164, 114, 89]),
        (scene! { <sprite texture={texture} contrast={2} /> }, [255, 73, 0]),
        (scene! { <sprite texture={texture} saturate={0} /> }, [118, 118, 118]),
        (scene! { <sprite texture={texture} saturate={1.5} /> }, [241, 91, 16]),
        (scene! { <sprite texture={texture} hueRotate={90} /> }, [50, 146, 35]),
        (scene! { <sprite texture={texture} hueRotate={180} /> }, [35, 135, 185]),
        (scene! { <sprite texture={texture} invert={1} /> }, [55, 155, 205]),
        (scene! { <sprite texture={texture} invert={0.25} /> }, [164, 114, 89]),
        (scene! { <sprite texture={texture} opacity={0.5} /> }, [100, 50, 25]),
        (scene! { <sprite texture={texture} modulate={[1, 0.5, 0]} /> }, [200, 50, 0]),
        (scene! { <sprite texture={texture} tint={[0, 0, 1, 0.5]} /> }, [100, 50, 50]),
        // Brightness clamps before the inversion, and the tint comes last, however they are written.
        (scene! { <sprite texture={texture} tint={[1, 1, 0]} invert={1} brightness={2} /> }, [0, 55, 0]),
    ];
    for (index, (sprite, expected)) in cases.into_iter().enumerate() {
        let mut game = Headless::new(1, 1);
        game.mount(sprite);
        let found = game.pixel(0, 0);
        assert!(within_a_level(&found[..3], &expected), "case {index}: found {found:?}, expected {expected:?}");
    }
}

#[test]
fn filters_leave_clear_pixels_and_children_alone() {
    let filtered = scene! {
        <rectangle size={[3, 1]} fillColor="#00f" />
        <sprite texture={art(&[" ."])} invert={1} modulate="#f00">
            <sprite texture={art(&["G"])} position={[2, 0]} />
        </sprite>
    };
    assert_eq!(drawn(3, 1, filtered), ["BRG"]);
}

#[test]
fn a_half_clear_pixel_is_filtered_and_then_blended() {
    let mut game = Headless::new(1, 1);
    let texture = Texture::from_rgba(1, 1, &[255, 0, 0, 128]).unwrap();
    game.mount(scene! { <rectangle size={1} fillColor="#f00" /><sprite texture={texture} invert={1} /> });
    assert!(within_a_level(&game.pixel(0, 0), &[127, 128, 128, 255]));
}

#[test]
fn golden_image() {
    let mut game = Headless::new(160, 60);
    game.mount(scene! {
        <rectangle size={[160, 60]} fillColor="#667" />
        <transform position={[2, 6]} scale={2}>
            <sprite texture={HERO} />
            <sprite texture={HERO} position={[10, 0]} flipX />
            <sprite texture={HERO} position={[20, 0]} flipY />
            <sprite texture={HERO} position={[30, 0]} source={region(0, 0, 8, 4)} />
            <sprite texture={HERO} position={[40, 0]} displaySize={[16, 8]} />
            <sprite texture={HERO} position={[68, 4]} rotation={30} centered />
            <sprite texture={HERO} position={[0, 15]} brightness={0.5} />
            <sprite texture={HERO} position={[10, 15]} grayscale={1} />
            <sprite texture={HERO} position={[20, 15]} contrast={0.4} />
            <sprite texture={HERO} position={[30, 15]} saturate={3} />
            <sprite texture={HERO} position={[40, 15]} hueRotate={120} />
            <sprite texture={HERO} position={[50, 15]} invert={1} />
            <sprite texture={HERO} position={[60, 15]} opacity={0.4} />
            <sprite texture={HERO} position={[70, 15]} modulate="#f44" />
        </transform>
    });
    assert_golden(&mut game, "sprite");
}

#[test]
fn a_source_without_width_or_height_draws_nothing() {
    for source in [region(0, 0, 2, 0), region(0, 0, 0, 2), region(0, 0, 0, 0)] {
        assert_eq!(drawn(2, 2, scene! { <sprite texture={quad()} source={source} /> }), ["..", ".."]);
        assert_eq!(drawn(2, 2, scene! { <sprite texture={quad()} source={source} displaySize={2} /> }), ["..", ".."]);
    }
}

#[test]
fn a_bar_that_is_cropped_to_nothing_fills_again() {
    let mut game = Headless::new(2, 1);
    let (bar, health) = (use_sprite(), use_signal(1));
    game.mount(scene! { <sprite ref={bar} texture={quad()} source={move || region(0, 0, health.get(), 1)} /> });
    for (width, shown) in [(0, ".."), (2, "RG"), (0, "..")] {
        health.set(width);
        game.step(1);
        assert_eq!((letters(&mut game).concat(), bar.size().x), (shown.to_owned(), width as f32));
    }
    // Only a `sourceSize` that is zero both ways stands for the whole texture.
    bar.set_source_size([0, 1]);
    assert_eq!(letters(&mut game), [".."]);
    bar.set_source_size([0, 0]);
    assert_eq!(letters(&mut game), ["RG"]);
}

use oxel::prelude::*;

use crate::support::*;

/// The advance of every letter of DejaVu Sans Mono, in ems.
const MONO: f32 = 1233.0 / 2048.0;

/// A game whose text is black, to go on white rectangles.
fn in_black_ink(width: u32, height: u32) -> Headless {
    let theme = TextStyle::new(16.0, Color::BLACK);
    create_game(scene! { <Game width={width} height={height} theme={theme} /> }).unwrap().headless()
}

fn picture(element: Element) -> Vec<u8> {
    let mut game = in_black_ink(120, 80);
    game.mount(scene! { <rectangle size={[120, 80]} />{element} });
    assert_eq!(game.warnings(), NO_WARNINGS);
    game.frame().to_vec()
}

fn mono(words: &'static str, max_width: Option<f32>) -> Vec<u8> {
    picture(scene! { <text text={words} font="monospace" fontSize={10} maxWidth={max_width} /> })
}

#[test]
fn it_is_white_and_sixteen_pixels_with_its_top_at_the_node() {
    let mut game = Headless::new(80, 40);
    let label = use_text();
    game.mount(scene! { <text ref={label} position={[10, 10]} text="Hg" /> });

    let found = extent(&mut game, |pixel| pixel != BLACK);
    assert!(bounds(10, 10, 12, 12).contains(found.min) && bounds(30, 24, 33, 27).contains(found.max), "{found:?}");
    assert_eq!(label.size().y, 16.0);
    assert!(game.frame().as_chunks().0.contains(&WHITE));
}

#[test]
fn each_line_starts_is_centred_or_ends_at_the_node() {
    for (align, share) in [("start", 0.0), ("center", 0.5), ("end", 1.0)] {
        for words in ["H", "HHHH", "\nHH"] {
            let mut game = Headless::new(120, 40);
            game.mount(scene! { <text position={[60, 0]} text={words} textAlign={align} color="#fff" /> });
            let found = ink(&mut game);
            assert_near(found.min.x + share * found.size().x, 60.0, if align == "center" { 1.0 } else { 2.0 });
        }
    }
}

#[test]
fn lines_are_a_line_height_apart() {
    let apart = picture(scene! { <text text="one" /><text text="three" position={[0, 48]} /> });
    assert!(picture(scene! { <text text="one\n\nthree" lineHeight={1.5} /> }) == apart);
    assert!(picture(scene! { <text text="one\r\n\r\nthree" lineHeight={1.5} /> }) == apart);
}

#[test]
fn its_size_is_that_of_its_lines() {
    let mut game = Headless::new(8, 8);
    let label = use_text();
    game.mount(scene! { <text ref={label} text="ab\nabcde\nc" font="monospace" fontSize={10} /> });
    assert!(label.size().abs_diff_eq(vec2(50.0 * MONO, 34.0), 0.01), "{}", label.size());

    label.set_text("");
    assert_eq!(label.size(), Vec2::ZERO);
}

#[test]
fn it_wraps_at_spaces_and_cuts_only_a_word_that_is_too_long() {
    let eight_letters = Some(85.0 * MONO);
    assert!(mono("the cat sat on a mat", eight_letters) == mono("the cat\nsat on a\nmat", None));
    assert!(mono("a abcdefghijk", eight_letters) == mono("a\nabcdefgh\nijk", None));
    assert!(mono("abcdefgh   ij", eight_letters) == mono("abcdefgh\nij", None));
    assert!(mono("abc", Some(0.0)) == mono("a\nb\nc", None));
}

#[test]
fn indentation_does_not_wrap_into_an_empty_line() {
    assert!(mono("  abcdefghij", Some(85.0 * MONO)) == mono("  abcdef\nghij", None));
}

#[test]
fn spaces_at_the_end_do_not_push_it_past_its_width() {
    let mut game = Headless::new(8, 8);
    let label = use_text();
    game.mount(scene! { <text ref={label} text="abcd      " font="monospace" fontSize={10} maxWidth={30} /> });
    assert!(label.size().x <= 30.0 && label.size().y == 10.0, "{}", label.size());
}

#[test]
fn unicode_letters_have_glyphs_of_their_own() {
    let show = |words: &'static str| picture(scene! { <text text={words} /> });
    // The last is in no built-in font, and shows as a box.
    let pictures = ["", "n", "ñ", "¿", "Ω", "Ж", "→", "♥", "€", "漢"].map(show);
    for (index, first) in pictures.iter().enumerate() {
        assert!(!pictures[index + 1..].contains(first), "letter {index} looks like a later one");
    }
}

#[test]
fn a_combining_accent_stays_on_its_letter() {
    assert!(mono("e\u{301}e\u{301}", Some(15.0 * MONO)) == mono("é\né", None));
}

#[test]
fn small_letters_stay_distinct_and_have_solid_rows() {
    for size in [7, 8, 9, 10] {
        let show = |letter: char| picture(scene! { <text text={letter} fontSize={size} /> });
        let pictures: Vec<_> = "0123456789aceos".chars().map(show).collect();
        assert!(pictures.iter().enumerate().all(|(index, first)| !pictures[index + 1..].contains(first)));
        let darkest = show('E').into_iter().min().unwrap();
        assert!(darkest < 64, "at {size} pixels the darkest is {darkest}");
    }
}

#[test]
fn it_stays_sharp_when_scaled() {
    assert!(
        picture(scene! { <text text="Big" fontSize={10} scale={4} /> })
            == picture(scene! { <text text="Big" fontSize={40} /> })
    );
}

#[test]
fn it_turns_about_its_node() {
    let mut game = Headless::new(120, 120);
    let label = use_text();
    // The disc is the only ink, so its middle can be found at any angle.
    game.mount(scene! { <text ref={label} position={60} text="      ●" color="#fff" /> });
    let middle = ink(&mut game).center() - 60.0;
    for (degrees, mirror) in [(30.0, 1.0), (90.0, 1.0), (200.0, 1.0), (30.0, -1.0), (0.0, 1.0f32)] {
        label.set_rotation(degrees);
        label.set_scale([mirror, 1.0]);
        let expected = 60.0 + Vec2::from_angle(f32::to_radians(degrees)).rotate(middle * vec2(mirror, 1.0));
        let found = ink(&mut game).center();
        assert!(found.abs_diff_eq(expected, 1.0), "{found} for {expected} at {degrees} degrees");
    }
}

#[test]
fn a_loaded_font_draws_as_its_file_says() {
    let serif = load_font(file("serif.ttf", dejavu::serif::regular())).unwrap();
    let show = |font: Font, weight: &'static str| {
        picture(scene! { <text text="Serif" fontFamily={font} fontWeight={weight} /> })
    };
    let lightness = |picture: Vec<u8>| picture.into_iter().map(u32::from).sum::<u32>();

    assert!(show(serif, "normal") == show(Font::SERIF, "normal"));
    assert!(show(serif, "normal") != show(Font::SANS, "normal"));
    for font in [serif, Font::SANS] {
        assert!(lightness(show(font, "bold")) < lightness(show(font, "normal")));
    }
}

#[test]
fn a_text_keeps_a_font_that_is_unloaded_before_it_is_first_drawn() {
    let font = Font::from_bytes("mono", dejavu::sans_mono::regular()).unwrap();
    let mut game = Headless::new(40, 20);
    let label = use_text();
    game.mount(scene! { <text ref={label} text="a" font={font} fontSize={10} /> });

    font.unload();
    label.set_text("abc");

    assert_near(label.size().x, 30.0 * MONO, 0.01);
    assert_eq!(game.warnings(), NO_WARNINGS);
}

#[test]
fn it_follows_a_signal_of_anything_that_displays() {
    let expected = picture(scene! { <text text="42" /> });
    let mut game = in_black_ink(120, 80);
    let (label, score) = (use_text(), use_signal(7));
    game.mount(scene! { <rectangle size={[120, 80]} /><text ref={label} text={score} /> });
    assert!(game.frame() != expected);

    score.set(42);
    assert_eq!(label.text(), "42");
    assert!(game.frame() == expected);
}

#[test]
fn props_override_the_theme() {
    let mut theme = TextStyle::default();
    (theme.fill_color, theme.font_size) = (Color::WHITE, 9.0);
    let game = create_game(scene! { <Game width={40} height={20} theme={theme} /> });
    let mut game = game.unwrap().headless();
    let (plain, large) = (use_text(), use_text());
    game.mount(scene! { <text ref={plain} text="a" /><text ref={large} text="a" fontSize={20} /> });

    assert_eq!((plain.font_size(), plain.fill_color()), (9.0, Color::WHITE));
    assert_eq!((large.font_size(), large.fill_color()), (20.0, Color::WHITE));
}

#[test]
fn sizes_at_both_extremes_draw() {
    let blank = picture(scene! {});
    assert!(picture(scene! { <text text="H" fontSize={0} /><text text="H" scale={0} /> }) == blank);
    // The picture lies inside the letter's left stem.
    let stem = picture(scene! { <text text="H" fontSize={5000} position={[-700, -2000]} /> });
    assert!(stem.as_chunks().0.iter().all(|&pixel: &[u8; 4]| pixel == BLACK));
}

#[test]
fn an_unknown_keyword_is_refused_with_the_choices() {
    let mut game = Headless::new(8, 8);
    assert_mentions(game.try_mount(scene! { <text text="" textAlign="middle" /> }).unwrap_err(), &["middle", "center"]);
    assert_mentions(game.try_mount(scene! { <text text="" fontFamily="Arial" /> }).unwrap_err(), &["Arial", "serif"]);
}

#[test]
fn golden_image() {
    let mut game = in_black_ink(200, 130);
    game.mount(scene! {
        <rectangle size={[200, 130]} fillColor="#eee" />
        <text position={[4, 2]} text="Sans" />
        <text position={[46, 2]} text="Bold" fontWeight="bold" />
        <text position={[92, 2]} text="Serif" font="serif" fillColor="#a00" />
        <text position={[136, 2]} text="Mono" font="monospace" fontWeight="bold" />
        <text position={[4, 22]} text="¿Año? Ωμέγα Жук → ♥ e\u{301}" fontSize={13} />
        <rectangle position={[0, 40]} size={[200, 34]} fillColor="#124" />
        <text position={[4, 42]} text="7 px: the quick brown fox 0123456789" fontSize={7} color="#fff" />
        <text position={[4, 51]} text="8 px: the quick brown fox 0123456789" fontSize={8} color="#fff" />
        <text position={[4, 61]} text="10 px: the quick brown fox 012345" fontSize={10} color="#fff" />
        <rectangle position={[4, 78]} size={[70, 48]} fillColor="#cde">
            <text
                position={[35, 0]}
                text="Words wrap and each line is centred"
                fontSize={10}
                maxWidth={70}
                textAlign="center"
            />
        </rectangle>
        <text position={[130, 78]} text="ends\nat the\nnode" fontSize={10} textAlign="end" />
        <text position={[148, 80]} text="Turned" fontSize={14} rotation={30} />
    });
    assert_golden(&mut game, "text");
}

#[test]
fn an_outline_reaches_its_width_past_the_letters_at_any_zoom_and_follows_changes() {
    let mut game = Headless::new(200, 140);
    let label = use_text();
    game.mount(scene! { <text ref={label} position={[40, 30]} text="H" fontSize={30} /> });

    for (words, width, zoom) in
        [("H", 1.0, 1.0), ("H", 4.0, 1.0), ("HEH", 4.0, 1.0), ("HEH", 4.0, 2.0), ("HEH", 0.0, 2.0)]
    {
        label.set_text(words);
        label.set_scale(zoom);
        label.set_outline_width(width);
        label.set_outline_color(Some(Color::hex(0xff0000)));
        let outlined = extent(&mut game, |pixel| pixel != BLACK);
        label.set_outline_color(None);
        let plain = extent(&mut game, |pixel| pixel != BLACK);

        assert_eq!([plain.min - outlined.min, outlined.max - plain.max], [Vec2::splat(width * zoom); 2], "{words}");
    }
}

#[test]
fn an_outline_leaves_no_seam_and_does_not_show_through_the_letters() {
    let mut game = Headless::new(80, 80);
    let label = use_text();
    game.mount(scene! { <text ref={label} position={[10, 10]} text="O" fontSize={60} /> });
    let plain: Vec<[u8; 4]> = game.frame().as_chunks().0.to_vec();

    label.set_outline_color(Some(Color::hex(0xff0000)));
    label.set_outline_width(3);
    let mut touched = plain.iter().zip(game.frame().as_chunks::<4>().0).filter(|(plain, _)| **plain != BLACK);
    assert!(touched.all(|(_, outlined)| outlined[0] >= 254), "the background shows between letter and outline");

    label.set_fill_color(Color::TRANSPARENT);
    let inside: Vec<_> =
        plain.iter().zip(game.frame().as_chunks::<4>().0).filter(|(plain, _)| **plain == WHITE).collect();
    assert!(inside.len() > 100 && inside.iter().all(|(_, hollow)| **hollow == BLACK));
}

#[test]
fn a_huge_outline_is_cut_short_and_a_negative_one_refused() {
    let mut game = Headless::new(600, 20);
    game.mount(scene! { <text text="I" outlineColor="#f00" outlineWidth={100_000} /> });
    assert_eq!([game.pixel(250, 8), game.pixel(270, 8)], [[255, 0, 0, 255], BLACK]);

    let error = game.try_mount(scene! { <text text="I" outlineWidth={-2} /> }).unwrap_err().to_string();
    assert!(error.contains("outline") && error.contains("-2"), "{error}");
}

#[test]
fn a_letter_that_the_font_lacks_is_warned_of_once() {
    let mut game = Headless::new(320, 18);
    let label = use_text();
    game.mount(scene! { <text ref={label} text="a\tb\r\nñ e\u{301}\u{200d} ♥\u{fe0f}" /> });
    game.frame();
    assert_eq!(game.warnings(), NO_WARNINGS);
    for score in 0..3 {
        label.set_text(format!("{score} ゲーム"));
        game.frame();
    }
    let [warning] = &game.warnings()[..] else { panic!("{:?}", game.warnings()) };
    assert!(["'ゲ'", "U+30B2", "fontFamily", file!()].iter().all(|part| warning.contains(part)), "{warning}");
}

/// The pictures of a text that moves by each offset in turn, in lines 20 pixels apart.
fn scrolled(words: String, align: &'static str, scale: f32, offsets: impl Iterator<Item = Vec2>) -> Vec<Vec<u8>> {
    let mut game = Headless::new(160, 60);
    let label = use_text();
    game.mount(scene! {
        <text ref={label} text={words} textAlign={align} lineHeight={1.25} scale={scale} outlineColor="#f00" />
    });
    let picture = |offset| {
        label.teleport(offset);
        game.frame().to_vec()
    };
    offsets.map(picture).collect()
}

#[test]
fn long_credits_are_as_sharp_as_short_ones_wherever_they_have_scrolled() {
    for (align, x, scale) in [("start", 0.0, 1.0), ("center", 80.0, 1.0), ("end", 160.0, 2.0)] {
        let credits = |lines: usize, skipped: f32| {
            let offsets = (0..40).map(|step| vec2(x, -scale * (20.0 * skipped + 7.0 * step as f32)));
            scrolled("Thank you for playing\n".repeat(lines), align, scale, offsets)
        };
        let short = credits(30, 1.0);
        assert!(short[39].as_chunks().0.contains(&WHITE));
        assert!(credits(700, 1.0) == short && credits(700, 650.0) == short, "{align}");
    }
}

#[test]
fn so_is_a_long_line() {
    let ticker = |times| {
        let offsets = (0..40).map(|step| vec2(-11.0 * step as f32, 20.0));
        scrolled("Breaking news. ".repeat(times), "start", 1.0, offsets)
    };
    assert!(ticker(200) == ticker(8));
}

#[test]
fn and_a_long_text_that_is_turned() {
    let turned = |lines| picture(scene! { <text text={"Credits\n".repeat(lines)} position={[60, 0]} rotation={30} /> });
    assert!(turned(700) == turned(20));
}

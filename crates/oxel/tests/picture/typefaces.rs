//! Fallback, variable, bitmap and colour fonts. The files are tiny ones that were made for these tests.

use super::*;

/// A red heart, a yellow face, and green boxes for the digits.
pub const EMOJI: Font = font!("tests/picture/fonts/emoji.ttf");
/// 工 and 。, each an em wide.
pub const CJK: Font = font!("tests/picture/fonts/cjk.ttf");
/// Each of these three has only an I.
const VARIABLE: Font = font!("tests/picture/fonts/variable-default-thin.ttf");
const BITMAP: Font = font!("tests/picture/fonts/bitmap-only.ttf");
const LAYERED: Font = font!("tests/picture/fonts/colour-colr.ttf");
/// 🚩 as a PNG of 32 pixels, blue above and a half-transparent green below.
const COLOR_BITMAP: Font = font!("tests/picture/fonts/colour-sbix.ttf");

fn is_red(pixel: [u8; 4]) -> bool {
    pixel[0] > 240 && pixel[1] < 10
}

#[test]
fn each_letter_comes_from_the_first_font_that_has_it() {
    let with_fallbacks =
        picture(|| scene! { <text font={VARIABLE} fallbackFonts={[CJK, "serif", "monospace"]} text="a" /> });
    assert_near(ink_area(&with_fallbacks), ink_area(&picture(|| scene! { <text font="serif" text="a" /> })), 0.01);

    let mut game = Headless::new(80, 40);
    game.mount(scene! { <text fallbackFonts={CJK} text="工ゲ" /> });
    game.frame();
    assert_one_warning(&game, &["'ゲ'", "fallbackFonts"]);
}

#[test]
fn digits_after_an_emoji_come_from_the_main_font_on_its_baseline() {
    let digits = |words: &'static str| {
        let mut game = Headless::new(120, 60);
        game.mount(scene! { <text fontSize={20} fallbackFonts={EMOJI} text={words} /> });
        let (pixels, area) = (pixels(&mut game), extent(&mut game, |pixel| pixel[2] > 0));
        assert!(pixels.iter().all(|pixel| pixel[1] == pixel[2]), "a digit is green");
        (pixels.into_iter().any(is_red), area.min.y, area.size())
    };
    let (after_heart, alone) = (digits("\u{2764}\u{fe0f}25"), digits("25"));
    assert_eq!((after_heart, alone.0), ((true, alone.1, alone.2), false));
    assert!(!digits("\u{2764}").0, "without the selector it is text");
}

#[test]
fn a_variable_font_is_drawn_at_the_weight_that_is_asked_for() {
    let area = |weight: FontWeight| {
        ink_area(&picture(|| scene! { <text font={VARIABLE} fontSize={40} fontWeight={weight} text="III" /> }))
    };
    assert_near(area(FontWeight::Normal), 446.0, 12.0);
    assert!(
        [FontWeight::Number(100), FontWeight::Normal, FontWeight::Number(550), FontWeight::Bold]
            .map(area)
            .is_sorted_by(|a, b| a < b)
    );
    assert_refused(scene! { <text text="" fontWeight={0} /> }, &["fontWeight", "1 to 1000"]);
}

#[test]
fn a_bitmap_font_is_sharp_at_multiples_of_its_size() {
    let [own, triple] = [8, 24].map(|size| picture(|| scene! { <text font={BITMAP} fontSize={size} text="III" /> }));
    assert!(ink_area(&own) > 10.0 && ink_area(&triple) == 9.0 * ink_area(&own));
    assert!(triple.iter().all(|&pixel| pixel == BLACK || pixel == WHITE));
    let turned =
        picture(|| scene! { <text position={[40, 10]} rotation={40} font={BITMAP} fontSize={24} text="III" /> });
    assert_near(ink_area(&turned) / ink_area(&triple), 1.0, 0.03);
}

#[test]
fn a_colour_glyph_keeps_its_colours_and_fades_with_its_text() {
    let bars =
        |color: &'static str| picture(|| scene! { <text font={LAYERED} fontSize={40} color={color} text="III" /> });
    let row = &bars("#00f")[20 * 160..][..160];
    assert_eq!(row.split(|&pixel| !is_red(pixel)).filter(|bar| !bar.is_empty()).count(), 3);
    assert_near(ink_area(&bars("#ffffff80")) / ink_area(&bars("#fff")), 0.5, 0.01);

    for size in [16, 32, 64] {
        let flag =
            picture(|| scene! { <text position={[4, 20]} fallbackFonts={COLOR_BITMAP} fontSize={size} text="🚩" /> });
        assert_eq!(
            [BLUE, [0, 128, 0, 255]].map(|color| flag.iter().filter(|&&pixel| pixel == color).count()),
            [size * size / 2; 2]
        );
    }
}

#[test]
fn a_font_whose_glyphs_would_be_blank_is_refused() {
    let font: Font = font!("tests/picture/fonts/colour-colr-v1.ttf");
    assert_refused(scene! { <text text="" fallbackFonts={font} /> }, &["fallbackFonts", "COLRv1", "CBDT"]);
}

#[test]
fn a_text_looks_the_same_whatever_was_drawn_before_it() {
    let label = || picture(|| scene! { <text position={3} fontSize={13} text="Score 1234" /> });
    let fresh = std::thread::spawn(label).join().unwrap();
    for size in 100..160 {
        picture(|| scene! { <text fontSize={size as f32 / 10.0} fontWeight={4 * size + 1} text="4321 Score" /> });
    }
    assert!(label() == fresh);
}

#[test]
fn a_variation_selector_after_a_letter_draws_nothing() {
    let drawn = |words: &'static str| picture(|| scene! { <text fallbackFonts={CJK} text={words} /> });
    assert!(drawn("工\u{e0100}。\u{fe00}1\u{fe0e}") == drawn("工。1"));
}

#[test]
fn a_number_alone_looks_as_it_does_among_other_letters() {
    for font in [Font::SANS, Font::SERIF, Font::MONO, EMOJI] {
        let drawn = |words: &'static str| picture(|| scene! { <text font={font} fontSize={13.3} text={words} /> });
        assert!(drawn("9071146253810") == drawn("9071146253810\u{200b}"), "{font:?}");
    }
}

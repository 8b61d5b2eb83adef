//! Right-to-left and joined scripts, and Unicode's rules for breaking lines.

use super::*;
use crate::typefaces::{CJK, EMOJI};

fn span_of(game: &mut Headless, color: [u8; 4]) -> Rect {
    extent(game, |pixel| pixel != BLACK && (0..3).all(|channel| (pixel[channel] > 0) == (color[channel] > 0)))
}

#[test]
fn hebrew_wraps_in_the_order_of_reading_and_each_line_runs_from_the_right() {
    let mut game = Headless::new(320, 180);
    game.mount(scene! {
        <text position={10} maxWidth={130}>
            <span color="#f00">"ברוכים"</span>
            " "
            <span color="#ff0">"הבאים אל"</span>
            " "
            <span color="#0f0">"Oxel"</span>
            " "
            <span color="#0ff">"היום"</span>
            <span color="#00f">"!"</span>
        </text>
    });
    let [first, second, latin, last, mark] =
        [RED, [255, 255, 0, 255], GREEN, [0, 255, 255, 255], BLUE].map(|color| span_of(&mut game, color));
    assert!(first.min.x > second.max.x && first.max.y < latin.min.y + 2.0 && second.max.y < latin.min.y + 2.0);
    assert!(latin.min.x > last.max.x && last.min.x > mark.max.x);
    assert_near(first.max.x, 140.0, 2.0);
    assert_near(latin.max.x, 140.0, 2.0);
}

#[test]
fn brackets_are_mirrored_and_numbers_keep_their_order() {
    // An override shows the letters as they are written here.
    assert!(picture(|| scene! { <text text="א (12) ב" /> }) == picture(|| scene! { <text text="\u{202d}ב (12) א" /> }));
}

#[test]
fn arabic_letters_join_also_across_a_change_of_colour() {
    let pieces = |markup: fn() -> Element| {
        let pixels = picture(markup);
        let columns: Vec<bool> = (0..160).map(|x| (0..90).any(|y| pixels[y * 160 + x] != BLACK)).collect();
        columns.split(|has_ink| !has_ink).filter(|piece| !piece.is_empty()).count()
    };
    assert_eq!(pieces(|| scene! { <text fontSize={30} text="محمد" /> }), 1);
    assert_eq!(pieces(|| scene! { <text fontSize={30}>"مح" <span color="#f00">"مد"</span></text> }), 1);
    assert_eq!(pieces(|| scene! { <text fontSize={30} text="م\u{200c}ح\u{200c}م\u{200c}د" /> }), 4);
}

#[test]
fn lines_break_where_unicode_allows() {
    let lines = |words: &'static str, width: Option<i32>| {
        picture(|| {
            scene! {
                <text
                    text={words}
                    font="monospace"
                    fallbackFonts={CJK}
                    fontSize={10}
                    maxWidth={width.map(|width| width as f32)}
                />
            }
        })
    };
    // Between any two ideographs, but never before a full stop.
    assert!(lines("工工工工。工", Some(41)) == lines("工工工\n工。工", None));
    assert!(lines("ab well-known", Some(61)) == lines("ab well-\nknown", None));
    assert!(lines("ab 10\u{a0}km", Some(43)) == lines("ab\n10\u{a0}km", None));
}

#[test]
fn golden_image() {
    let mut game = grey_game();
    game.mount(scene! {
        <text position={[6, 4]} maxWidth={300} outlineColor="#000">
            "The "
            <span fillColor="#f66">"guards"</span>
            " took "
            <span fontWeight="bold" fontSize={22} color="#fd4">"12"</span>
            " "
            <span font="serif">"coins."</span>
        </text>
        <text position={[6, 34]} text="An office, revealed" reveal={6} />
        <text position={[120, 34]} text="An office, revealed" reveal={13} />
        <text position={[6, 58]} maxWidth={140} text="שָׁלוֹם, ברוכים הבאים אל Oxel (גרסה 2)!" />
        <text position={[166, 58]} maxWidth={148} text="مَرْحَبًا بالعالم، هذه لعبة Oxel رقم 12." />
        <text position={[6, 124]} fontSize={20} fallbackFonts={[EMOJI, CJK]} text="❤\u{fe0f}25 ❤ 😀 工工。" />
        <text position={[220, 120]} fontSize={20} rotation={20} fallbackFonts={EMOJI} text="Hi 😀" />
    });
    assert_golden(&mut game, "scripts");
}

//! `<span>` and `reveal`.

use super::*;

#[test]
fn a_span_changes_the_colour_of_its_words_and_moves_none() {
    let plain = picture(|| scene! { <text maxWidth={120} text="The AVA guards took it." /> });
    let spanned = picture(
        || scene! { <text maxWidth={120}>"The AV" <span fillColor="#f00">"A guards"</span> " took it."</text> },
    );
    let reds = |pixels: &[[u8; 4]]| pixels.iter().map(|pixel| [pixel[0], 0, 0, 0]).collect::<Vec<_>>();
    assert!(difference(&reds(&plain), &reds(&spanned)) < 16 && spanned.contains(&RED) && spanned.contains(&WHITE));
}

#[test]
fn words_are_never_parsed() {
    let (mut game, label) = (Headless::new(8, 8), use_text());
    game.mount(scene! { <text ref={label} text="<span>">{"<b>{x}</b>"} "&amp;"</text> });
    assert_eq!(label.text(), "<span><b>{x}</b>&amp;");
}

#[test]
fn values_signals_conditions_lists_and_components_give_words() {
    #[component]
    fn Name(name: &'static str) -> Element {
        scene! { <span fontWeight="bold">{name}</span> }
    }
    let (mut game, label) = (Headless::new(160, 90), use_text());
    let (gold, items) = (use_signal(3), use_signal(vec!["a", "b"]));
    game.mount(scene! {
        <text ref={label}>
            <Name name="Ada" />
            " has "
            {gold}
            {move || if gold.get() == 1 { " coin" } else { " coins" }}
            {move || (gold.get() > 1).then(|| scene! { <span>"!"</span> })}
            <List array={items} itemKey={|item| *item}>{|item| scene! { <span text={item} /> }}</List>
        </text>
    });
    let seen = use_computed(move || (label.text(), label.size().x));
    let (before, width) = seen.get();
    game.frame();
    gold.set(1);
    items.set(vec!["b", "a"]);
    assert_eq!((before, seen.get().0), ("Ada has 3 coins!ab".to_owned(), "Ada has 1 coinba".to_owned()));
    assert!(seen.get().1 < width);
    let found = pixels(&mut game);
    drop(game);
    assert!(found == picture(|| scene! { <text><span fontWeight="bold">"Ada"</span> " has 1 coin" "b" "a"</text> }));
}

#[test]
fn other_children_of_a_text_are_still_nodes_below_it() {
    let child = scene! { <rectangle position={30} size={2} fillColor="#f00" /> };
    assert_eq!(picture(|| scene! { <text text="a">{child}</text> })[30 * 160 + 30], RED);
}

#[test]
fn spans_nest_and_the_largest_sets_the_height_of_its_line() {
    let (mut game, label, inner) = (Headless::new(160, 90), use_text(), use_span());
    game.mount(scene! {
        <text ref={label} fontSize={10}>
            "H"
            <span fontSize={30} color="#f00"><span ref={inner}>"H"</span></span>
            "\nH"
        </text>
    });
    assert_eq!(label.size().y, 46.0);
    let large = extent(&mut game, |pixel| pixel == RED);
    assert_near(large.size().y, 22.0, 1.0);
    assert!(
        game.pixel(1, large.max.y as u32 - 1) != BLACK && game.pixel(1, large.max.y as u32) == BLACK,
        "one baseline"
    );
    inner.set_visible(false);
    assert_eq!((label.size().y, label.text()), (22.0, "H\nH".to_owned()));
}

#[test]
fn the_state_hash_covers_spans_unless_their_text_is_volatile() {
    let hash = |words: &'static str, is_volatile: bool| {
        let mut game = Headless::new(8, 8);
        game.mount(scene! { <text isVolatile={is_volatile}><span>{words}</span></text> });
        game.state_hash()
    };
    assert!(hash("a", false) != hash("b", false) && hash("a", true) == hash("b", true));
}

#[test]
fn a_span_outside_a_text_is_refused() {
    assert_refused(scene! { <group><span>"a"</span></group> }, &["<span>", "in no `<text>`"]);
}

#[test]
fn reveal_adds_one_letter_at_a_time_and_moves_no_pixel() {
    for (words, count) in [("office", 6), ("ne\u{301}e", 3), ("שלום", 4), ("سلام", 4)] {
        let (mut game, label) = (Headless::new(160, 90), use_text());
        game.mount(scene! { <text ref={label} position={[80, 10]} textAlign="center" fontSize={30} text={words} /> });
        assert_eq!(label.letter_count(), count);
        let (whole, mut last) = (pixels(&mut game), vec![BLACK; 160 * 90]);
        for letters in 0..=count {
            label.set_reveal(letters);
            let now = pixels(&mut game);
            assert!(
                last.iter().zip(&now).zip(&whole).all(|((last, now), whole)| last[0] <= now[0] && now[0] <= whole[0])
            );
            assert_eq!((now == whole, now == last), (letters == count, letters == 0), "{letters} of {words}");
            last = now;
        }
    }
    assert!(picture(|| scene! { <text text="ne\u{301}e" reveal={2} /> }) == picture(|| scene! { <text text="né" /> }));
}

#[test]
fn a_word_that_will_wrap_is_revealed_on_its_own_line() {
    let partial = picture(|| scene! { <text maxWidth={70} reveal={7.9}>"The " <span>"guardians"</span></text> });
    assert!(partial == picture(|| scene! { <text text="The\ngua" /> }));
}

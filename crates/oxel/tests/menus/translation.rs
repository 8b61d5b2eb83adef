use oxel::prelude::*;

use crate::support::tap;

const STRINGS: Translations =
    translations! { "en" => "tests/menus/strings/en.ftl", "pl" => "tests/menus/strings/pl.ftl" };

fn game_with(strings: Translations) -> Result<Headless, Error> {
    create_game(scene! { <Game width={320} height={180} translations={strings} /> }).map(Game::headless)
}

#[test]
fn strings_in_props_follow_the_language_and_the_menu_stays_as_it_is() {
    let (mut game, coins) = (game_with(STRINGS).unwrap(), use_signal(1));
    game.mount(scene! {
        {move || scene! {
            <column>
                <button text={tr!("play")} autoFocus />
                <select options={[tr!("play"), "Oxel"]} />
                <text text={move || tr!("coins", count = coins.get())} />
                <text>{tr!("greeting", name = tr!("play"))}</text>
            </column>
        }}
    });
    tap(&mut game, &[Key::ArrowDown]);
    assert_eq!(game.texts(), ["Play", "Play", "One coin", "Hello, Play!"]);
    use_language().set("pl".to_owned());
    coins.set(22);
    assert_eq!(game.texts(), ["Graj", "Graj", "22 monety", "Cześć, Graj!"]);
    tap(&mut game, &[Key::ArrowRight]);
    assert_eq!((&*game.texts()[1], game.warnings()), ("Oxel", vec![]));
}

#[test]
fn each_language_has_its_own_plurals_and_an_argument_stays_text() {
    let _game = game_with(STRINGS).unwrap();
    assert_eq!(
        [tr!("coins", count = 0), tr!("coins", count = 0.1_f32), tr!("play.hint")].map(|words| words.get()),
        ["0 coins", "0.1 coins", "Starts the game"]
    );
    use_language().set("pl-PL".to_owned());
    assert_eq!(
        [1, 3, 5, 112].map(|count| tr!("coins", count = count).get()),
        ["Jedna moneta", "3 monety", "5 monet", "112 monet"]
    );
    assert_eq!(tr!("greeting", name = "{ play }").get(), "Cześć, { play }!");
    for count in [f64::NAN, f64::INFINITY, 1e300, -1e-300] {
        assert!(tr!("coins", count = count).get().ends_with("monet"));
    }
}

#[test]
fn what_is_missing_falls_back_with_a_warning() {
    let game = game_with(STRINGS).unwrap();
    use_language().set("pl".to_owned());
    assert_eq!(
        [tr!("only-english"), tr!("nowhere"), tr!("greeting")].map(|words| words.get()),
        ["Credits", "nowhere", "Cześć, {$name}!"]
    );
    let warnings = game.warnings();
    let wanted = ["\"pl\" has no string \"only-english\", so that of \"en\"", "its id shows", "$name"];
    assert!(
        warnings.len() == 3 && warnings.iter().zip(wanted).all(|(warning, part)| warning.contains(part)),
        "{warnings:?}"
    );
}

#[test]
fn a_file_as_editors_save_it_reads_the_same() {
    let text = "# Ein Kommentar\nplay = Spiel\n    läuft\n";
    let utf16: Vec<u8> = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let others =
        [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.trim_end().to_owned()];
    for bytes in others.map(String::into_bytes).into_iter().chain([utf16]) {
        let _game = game_with(STRINGS.with("de", "de.ftl", &bytes)).unwrap();
        use_language().set("de".to_owned());
        assert_eq!(tr!("play").get(), "Spiel\nläuft");
    }
}

#[test]
fn a_bad_file_or_tag_is_named() {
    let cases: [(&str, &[u8], &str); 3] = [
        ("de", b"play = Spielen\nquit Beenden\n", "\"de.ftl\" cannot be used: line 2, \"quit Beenden\""),
        ("de", b"play = L\xe4uft", "not in UTF-8"),
        ("German!", b"", "\"German!\" is no language"),
    ];
    for (tag, bytes, wanted) in cases {
        let error = game_with(STRINGS.with(tag, "de.ftl", bytes)).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_setter_takes_a_string_in_the_language_of_the_moment() {
    let mut game = game_with(STRINGS).unwrap();
    let (button, select, text, span) = (use_button(), use_select(), use_text(), use_span());
    game.mount(scene! {
        <button ref={button} />
        <select ref={select} options={["a"]} />
        <text ref={text}><span ref={span} /></text>
    });
    use_language().set("pl".to_owned());
    button.set_text(tr!("play"));
    select.set_options([tr!("play")]);
    text.set_text(tr!("play"));
    span.set_text(tr!("coins", count = 22));
    assert_eq!(game.texts(), ["Graj", "Graj", "Graj22 monety"]);
}

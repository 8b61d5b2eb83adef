//! The debug view.

use super::*;

const BLACK: [u8; 4] = [0, 0, 0, 255];

fn exhibits() -> Element {
    scene! {
        <collider isStatic position={[10, 150]} shape={shapes::polyline([[0, -30], [40, 0], [300, 0]])} />
        <collider
            isSensor
            position={[20, 20]}
            shape={shapes::polygon([[0, 0], [60, 0], [60, 50], [30, 20], [0, 50]])}
        />
        <rigid-body position={[100, 130]}><collider shape={shapes::rectangle(20, 20)} /></rigid-body>
        <rigid-body position={[160, 110]} canSleep={false}><collider shape={shapes::capsule(40, 10)} /></rigid-body>
        <ray-cast position={[240, 40]} direction={[0, 130]} />
        <ray-cast position={[260, 40]} direction={[40, 0]} />
    }
}

fn is_shown(game: &mut Headless) -> bool {
    game.step(1);
    game.pixel(200, 150) != BLACK
}

#[test]
fn p_shows_wireframes_by_kind_with_rays_normals_and_timings() {
    let mut game = Headless::new(320, 180);
    use_game().set_debug_key(Key::P);
    game.mount(exhibits());
    game.step(90);
    assert!(game.frame().as_chunks().0.iter().all(|pixel| *pixel == BLACK));

    game.tap(Key::P);
    game.step(1);
    game.save_png(concat!(env!("CARGO_TARGET_TMPDIR"), "/debug-view.png")).unwrap();
    let places = [(200, 150), (50, 20), (100, 140), (160, 130), (280, 40), (240, 100)];
    let colors: Vec<[u8; 4]> = places.iter().map(|&(x, y)| game.pixel(x, y)).collect();
    assert!(
        colors.iter().enumerate().all(|(index, color)| *color != BLACK && !colors[..index].contains(color)),
        "{colors:?}"
    );
    assert_eq!(game.pixel(110, 154), game.pixel(240, 100), "a contact's normal is drawn like a hit");
    assert!((0..200).any(|x| game.pixel(x, 175) != BLACK), "the timings");

    game.tap(Key::P);
    assert!(!is_shown(&mut game));
}

#[test]
fn its_key_can_be_changed_or_removed_and_gives_way_to_the_game() {
    let start = |key: Option<Key>| {
        create_game(scene! { <Game width={320} height={180} debugKey={key}>{exhibits()}</Game> }).unwrap().headless()
    };
    for (key, pressed, is_claimed, expected) in [
        (Some(Key::F3), Key::F3, false, true),
        (Some(Key::F3), Key::P, false, false),
        (None, Key::P, false, false),
        (Some(Key::P), Key::P, true, false),
    ] {
        let mut game = start(key);
        use_update(move |_| use_game().set_paused(is_claimed && Input::pressed(Key::P)));
        game.tap(pressed);
        assert_eq!(is_shown(&mut game), expected, "{key:?} {pressed:?}");
    }
}

#[test]
fn colliders_and_rays_can_each_be_shown_for_good() {
    for colliders in [true, false] {
        let markup = scene! {
            <Game width={320} height={180} showColliders={colliders} showRayCasts={!colliders}>{exhibits()}</Game>
        };
        let mut game = create_game(markup).unwrap().headless();
        assert_eq!((is_shown(&mut game), game.pixel(280, 40) == BLACK), (colliders, colliders));
    }
}

#[test]
fn only_a_debug_build_has_a_key_for_it_unasked() {
    let mut game = Headless::new(320, 180);
    game.mount(exhibits());
    game.tap(Key::P);
    assert_eq!(is_shown(&mut game), cfg!(debug_assertions));
}

fn shown_after_presses<const N: usize>(game: &mut Headless) -> [bool; N] {
    [(); N].map(|()| {
        game.tap(Key::P);
        is_shown(game)
    })
}

#[test]
fn the_key_that_showed_it_hides_it_though_the_game_has_taken_that_since() {
    let mut game = Headless::new(320, 180);
    use_game().set_debug_key(Key::P);
    game.mount(exhibits());
    assert_eq!(shown_after_presses(&mut game), [true]);
    use_press(Key::P, || {});
    assert_eq!(shown_after_presses(&mut game), [false; 3]);
}

#[test]
fn a_game_can_show_it_by_that_key_itself() {
    let mut game = Headless::new(320, 180);
    use_game().set_debug_key(Key::P);
    game.mount(exhibits());
    use_press(Key::P, || use_game().set_debug_view(true));
    assert_eq!(shown_after_presses(&mut game), [true; 2]);
}

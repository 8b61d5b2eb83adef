use oxel::prelude::*;

use crate::support::{game, tap};

#[test]
fn unstyled_widgets_look_as_they_did() {
    let mut game = Headless::new(480, 270);
    game.mount(scene! {
        <column anchor="left" margin={8} panel width={230}>
            <text text="Options" textAlign="center" fontSize={20} />
            <row justify="between" align="center"><text text="Music" /><slider value={0.7} autoFocus /></row>
            <checkbox text="Fullscreen" value />
            <checkbox text="Rumble" />
            <select options={["Easy", "Hard"]} />
            <text-input placeholder="Your name" />
            <row justify="between" align="center"><text text="Jump" /><key-binding action={Key::Space} /></row>
            <row gap={4}><button text="Back" grow={1} /><button text="Save" disabled grow={1} /></row>
        </column>
        <column anchor="right" margin={8} gap={6} width={200}>
            <progress-bar value={0.4} />
            <scroll height={90} panel>{(1..9).map(|slot| scene! { <button text={format!("Slot {slot}")} /> })}</scroll>
            <grid columns={3} gap={3}>
                {["#e44", "#4c4", "#48f"].map(|color| scene! {
                    <button><geometry shape={shapes::circle(8)} fillColor={color} /></button>
                })}
            </grid>
            <button text="Potion"><rectangle size={10} fillColor="#e4e" /></button>
            <text-input value="Zoë" fontSize={10} />
        </column>
    });
    crate::pictures::assert_golden(&mut game, "widgets");
}

#[test]
fn a_theme_reaches_all_inside_it_and_can_change() {
    let colored = |fill| {
        let mut theme = WidgetTheme::DARK;
        theme.fill = fill;
        theme
    };
    let theme = use_signal(colored(Color::RED));
    let markup = scene! {
        <Game width={99} height={99} widgetTheme={theme}>
            <button width={20} height={20} />
            <row position={[40, 0]} widgetTheme={colored(Color::BLUE)}>
                <group><button width={20} height={20} /></group>
            </row>
        </Game>
    };
    let mut game = create_game(markup).unwrap().headless();
    assert_eq!([game.pixel(10, 10), game.pixel(50, 10)], [Color::RED, Color::BLUE].map(Color::to_bytes));
    theme.set(colored(Color::GREEN));
    assert_eq!([game.pixel(10, 10), game.pixel(50, 10)], [Color::GREEN, Color::BLUE].map(Color::to_bytes));
}

#[test]
fn a_nine_slice_keeps_its_borders_and_a_theme_shows_the_focus_by_another() {
    let framed = |border: [u8; 4]| {
        let pixels = (0..9).flat_map(|index| if index == 4 { [0, 0, 255, 255] } else { border });
        Texture::from_rgba(3, 3, &pixels.collect::<Vec<_>>()).unwrap()
    };
    let (mut game, mut theme, [red, green]) =
        (game(), WidgetTheme::DARK, [Color::RED, Color::GREEN].map(Color::to_bytes));
    theme.texture = Some(framed(red));
    theme.focused_texture = Some(framed(green));
    theme.nine_slice = 1.0;
    game.mount(scene! {
        <column texture={framed(red)} nineSlice={1} padding={10} widgetTheme={theme}>
            <button width={50} height={20} />
        </column>
    });
    assert_eq!(
        [(0, 20), (1, 20), (69, 39), (10, 20)].map(|(x, y)| game.pixel(x, y)),
        [red, [0, 0, 255, 255], red, red]
    );
    tap(&mut game, &[Key::Tab]);
    assert_eq!(game.pixel(10, 20), green);
}

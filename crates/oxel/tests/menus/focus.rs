use oxel::prelude::*;

use crate::support::{Log, chord, count_sightings, game, tap};
use Key::{ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Tab};

#[test]
fn it_moves_by_position_in_a_grid_and_stops_at_the_edges() {
    let (mut game, log) = (game(), Log::new());
    game.mount(scene! { <grid columns={3} gap={2}>{(1..=8).map(|cell| log.button_with(cell, cell == 1))}</grid> });
    assert_eq!(log.focused.get(), "1");
    assert_eq!(log.path(&mut game, &[Left, Right, Down, Right, Right, Down, Left, Up, Up, Up]), "1 2 5 6 6 8 7 4 1 1");
}

#[test]
fn up_and_down_visit_each_row_and_keep_to_their_column() {
    let (mut game, log) = (game(), Log::new());
    game.mount(scene! {
        <row gap={10}>
            <column width={200} align="start">
                {log.button_with("a", true)}
                <row width={200} justify="end">{log.button("b")}</row>
                {log.button("c")}
            </column>
            <column padding={[0, 11]}>{log.button("x")}{log.button("y")}</column>
        </row>
    });
    assert_eq!(log.path(&mut game, &[Down, Down, Up, Right, Down, Tab]), "b c b x y a");
    chord(&mut game, &[Key::ShiftLeft], Tab);
    assert_eq!(log.focused.get(), "y");
}

#[test]
fn it_skips_what_is_hidden_inactive_disabled_or_not_focusable() {
    let (mut game, log) = (game(), Log::new());
    game.mount(scene! {
        <column>
            {log.button_with("first", true)}
            <group visible={false}>{log.button("hidden")}</group>
            <group active={false}>{log.button("inactive")}</group>
            <button disabled />
            <button focusable={false} />
            {log.button("last")}
        </column>
    });
    assert_eq!(log.path(&mut game, &[Down, Tab, Tab]), "last first last");
}

#[test]
fn a_held_direction_repeats_in_real_time() {
    let (mut game, log) = (game(), Log::new());
    game.mount(scene! { <column>{(0..40).map(|row| log.button_with(row, row == 0))}</column> });
    use_game().set_time_scale(0);
    game.press(GamepadButton::Down);
    game.step(24);
    assert_eq!(log.focused.get(), "1");
    game.step(21);
    assert_eq!(log.focused.get(), "6");
    game.release(GamepadButton::Down);
    game.step(60);
    assert_eq!(log.focused.get(), "6");
}

#[test]
fn when_its_widget_goes_it_passes_to_a_neighbour_but_not_to_another_menu() {
    let (mut game, log, items) = (game(), Log::new(), use_signal(vec![1, 2, 3]));
    game.mount(scene! {
        <row anchor="top-right">{log.button("hud")}</row>
        <column>
            <List array={items} itemKey={|item: &i32| *item}>{move |item: i32| log.button_with(item, item == 3)}</List>
        </column>
    });
    game.step(1);
    items.set(vec![1, 2]);
    game.step(1);
    assert_eq!(log.focused.get(), "2");
    items.set(Vec::new());
    tap(&mut game, &[Key::Enter]);
    assert!(log.clicked.get().is_empty());
}

#[test]
fn a_page_that_comes_into_view_takes_it() {
    let (mut game, log, page) = (game(), Log::new(), use_signal(0));
    game.mount(scene! {
        {(0..2).map(|own| scene! { <column visible={move || page.get() == own}>{log.button_with(own, true)}</column> })}
    });
    for wanted in [1, 0] {
        page.set(wanted);
        game.step(1);
        assert_eq!(log.focused.get(), wanted.to_string());
    }
}

#[test]
fn a_button_over_the_game_does_not_take_the_keys_that_the_game_plays_with() {
    let (mut game, log) = (game(), Log::new());
    let heard = count_sightings(Action::new().key(Key::Space).key(Down));
    game.mount(log.button("Pause"));
    game.step(1);
    tap(&mut game, &[Down]);
    game.click_text("Pause");
    tap(&mut game, &[Key::Space, Down]);
    assert_eq!((log.clicked.get().len(), heard.get()), (1, 3));
}

#[test]
fn a_menu_without_auto_focus_starts_with_a_key_that_the_scene_does_not_use() {
    let log = Log::new();
    let level = || scene! { <group onUpdate={|| _ = Input::pressed(Down)} /> };
    let title = move || scene! { <column>{log.button("Play")}{log.button("Quit")}</column> };
    let markup = scene! {
        <Game width={320} height={180}>
            <Scene name="level" component={level} />
            <Scene name="title" component={title} />
        </Game>
    };
    let mut game = create_game(markup).unwrap().headless();
    game.step(2);
    use_game().change_scene("title");
    assert_eq!(log.path(&mut game, &[Down, Down]), "Play Quit");
}

#[test]
fn code_can_give_it_and_take_it() {
    let (mut game, first, second, blurs) = (game(), use_button(), use_slider(), use_signal(0));
    game.mount(
        scene! { <button ref={first} autoFocus onBlur={move || blurs.set(blurs.get() + 1)} /><slider ref={second} /> },
    );
    second.focus();
    assert_eq!((first.is_focused(), second.is_focused(), blurs.get()), (false, true, 1));
    second.blur();
    game.step(2);
    assert!(!first.is_focused() && !second.is_focused());
}

#[test]
fn alt_enter_presses_no_button() {
    let (mut game, log) = (game(), Log::new());
    game.mount(log.button_with("Quit", true));
    chord(&mut game, &[Key::AltLeft], Key::Enter);
    assert!(use_game().is_fullscreen() && log.clicked.get().is_empty());
}

#[test]
fn a_button_over_the_game_leaves_it_its_stick_and_its_actions_in_every_scene() {
    #[component]
    fn Level() -> Element {
        let (keys, stick) = (use_action_axis(Key::ArrowLeft, Key::ArrowRight), use_signal(0.0));
        use_update(move |_| stick.set(Input::stick(GamepadAxis::LeftX)));
        scene! { <text text={keys} /><text text={stick} /><button text="Map" /> }
    }
    let markup = scene! { <Game width={320} height={180}><Scene name="a" component={Level} /></Game> };
    let mut game = create_game(markup).unwrap().headless();
    game.step(1);
    use_game().change_scene("a");
    game.step(2);
    game.press(Key::ArrowRight);
    game.move_stick(GamepadAxis::LeftX, 1);
    game.step(1);
    assert_eq!(game.texts(), ["1", "1", "Map"]);
}

#[test]
fn escape_a_click_on_the_world_or_a_click_after_typing_give_the_game_its_keys_back() {
    let ways: [fn(&mut Headless); 4] = [
        |game| tap(game, &[Key::Tab, Key::Escape]),
        |game| tap(game, &[Key::Tab, Key::Tab, Key::Escape]),
        |game| {
            tap(game, &[Key::Tab]);
            game.click([300, 170]);
        },
        |game| {
            tap(game, &[Key::Tab, Key::Tab]);
            game.click_text("Send");
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let (mut game, jumps) = (game(), use_signal(0));
        use_press(Key::Space, move || jumps.set(jumps.get() + 1));
        game.mount(scene! { <row><button text="Send" /><text-input /></row> });
        game.step(1);
        way(&mut game);
        game.step(1);
        tap(&mut game, &[Key::Space]);
        assert_eq!(jumps.get(), 1, "way {index}");
    }
}

use oxel::Scroll;
use oxel::prelude::*;

use crate::support::{Log, count_sightings, game, tap};

#[component]
fn Pause(is_open: Signal<bool>, log: Log) -> Element {
    use_press(Key::Escape, move || is_open.set(true));
    scene! {
        {move || is_open.get().then(|| scene! {
            <modal pauses onBack={move || is_open.set(false)}>
                <button text="Go on" onClick={move || is_open.set(false)} />
                {log.button("Quit")}
            </modal>
        })}
    }
}

#[test]
fn one_key_opens_and_closes_a_pause_menu_and_is_never_heard_twice() {
    let (mut game, is_open) = (game(), use_signal(false));
    game.mount(scene! { <Pause isOpen={is_open} log={Log::new()} /> });
    for wanted in [true, false, true, false] {
        game.press(Key::Escape);
        game.step(40);
        game.release(Key::Escape);
        game.step(1);
        assert_eq!((is_open.get(), use_game().is_paused()), (wanted, wanted));
    }
}

#[test]
fn the_press_that_resumes_is_no_jump_and_no_shot() {
    for control in [Action::new().key(Key::Space), Action::new().mouse(MouseButton::Left)] {
        let (mut game, is_open, below) = (game(), use_signal(true), use_signal(false));
        let heard = count_sightings(control);
        game.mount(scene! {
            <clickable size={320} onClick={move || below.set(true)} />
            <Pause isOpen={is_open} log={Log::new()} />
        });
        game.move_pointer([160, 78]);
        game.tap(control);
        game.step(3);
        assert_eq!((is_open.get(), heard.get(), below.get()), (false, 0, false));
    }
}

#[test]
fn only_what_is_inside_hears_input_and_the_pointer() {
    #[component]
    fn Bag(is_open: Signal<bool>) -> Element {
        use_press(Key::I, move || is_open.set(false));
        scene! { <modal><text text={move || Input::pressed(Key::X)} /></modal> }
    }
    let (mut game, is_open, log) = (game(), use_signal(false), Log::new());
    let outside = use_action(Key::X);
    game.mount(scene! {
        {move || is_open.get().then(|| scene! { <Bag isOpen={is_open} /> })}
        <group zIndex={5000} onUpdate={move || if Input::just_pressed(Key::I) { is_open.set(true) }}>
            {log.button("Above")}
        </group>
    });
    tap(&mut game, &[Key::I]);
    game.press(Key::X);
    game.click([5, 5]);
    game.step(2);
    assert_eq!(
        (game.texts(), outside.get(), log.clicked.get()),
        (vec!["true".to_owned(), "Above".to_owned()], false, vec![])
    );
    tap(&mut game, &[Key::I, Key::Y]);
    assert!(!is_open.get() && outside.get());
}

#[test]
fn what_was_held_is_released_once_for_the_game() {
    let (mut game, is_open, releases) = (game(), use_signal(false), use_signal(0));
    use_update(move |_| releases.set(releases.get() + u32::from(Input::just_released(Key::D))));
    game.mount(scene! { <modal visible={is_open} /> });
    game.press(Key::D);
    game.step(2);
    is_open.set(true);
    game.step(5);
    game.release(Key::D);
    game.step(2);
    assert_eq!(releases.get(), 1);
}

#[test]
fn each_of_a_stack_gives_the_focus_back() {
    let (mut game, log, depth) = (game(), Log::new(), use_signal(0));
    let layer = move |own: i32| {
        let is_open = use_computed(move || depth.get() >= own);
        move || {
            is_open.get().then(|| {
                scene! {
                    <modal onBack={move || depth.set(own - 1)}>
                        {log.button(format!("{own}a"))}
                        {log.button(format!("{own}b"))}
                    </modal>
                }
            })
        }
    };
    game.mount(scene! { <column>{log.button_with("0a", true)}{log.button("0b")}</column>{layer(1)}{layer(2)} });
    for own in 1..=2 {
        tap(&mut game, &[Key::ArrowDown]);
        depth.set(own);
        game.step(1);
        assert_eq!(log.focused.get(), format!("{own}a"));
    }
    assert_eq!(log.path(&mut game, &[Key::ArrowUp, Key::Tab, Key::Tab, Key::Escape, Key::Escape]), "2a 2b 2a 1b 0b");
}

#[test]
fn its_pause_ends_with_it_and_leaves_the_games_own_alone() {
    let level =
        || scene! { <modal pauses><button text="Leave" onClick={|| use_game().change_scene("title")} /></modal> };
    let markup = scene! {
        <Game width={320} height={180}>
            <Scene name="level" component={level} />
            <Scene name="title" component={Element::default} />
        </Game>
    };
    let mut game = create_game(markup).unwrap().headless();
    use_game().resume();
    assert!(use_game().is_paused());
    tap(&mut game, &[Key::Enter]);
    assert!(!use_game().is_paused());
    use_game().pause();
    game.mount(scene! { <modal pauses /> }).unwrap().destroy();
    game.step(1);
    assert!(use_game().is_paused());
}

#[test]
fn what_is_inside_runs_while_it_pauses_the_rest() {
    let (mut game, inside, outside) = (game(), use_timer(), use_timer());
    game.mount(scene! {
        <timer ref={outside} duration={9} autoPlay />
        <modal pauses><timer ref={inside} duration={9} autoPlay /></modal>
    });
    game.step(30);
    assert_eq!((inside.time(), outside.time()), (0.5, 0.0));
}

#[test]
fn one_that_fails_to_mount_shuts_nobody_out() {
    let (mut game, log) = (game(), Log::new());
    let heard = count_sightings(Key::A);
    game.try_mount(scene! { <modal pauses><slider step={-1} /></modal> }).unwrap_err();
    tap(&mut game, &[Key::A]);
    game.mount(log.button_with("Next", true));
    assert_eq!((heard.get(), use_game().is_paused(), log.focused.get()), (1, false, "Next".to_owned()));
}

#[test]
fn it_is_on_top_and_free_of_the_list_that_holds_it_but_below_a_cursor() {
    let (mut game, log, list) = (game(), Log::new(), use_node::<Scroll>());
    game.mount(scene! {
        <scroll ref={list} width={20} height={20}>
            <modal background="#f00">{log.button("Delete")}</modal>
            <rectangle size={[8, 200]} />
        </scroll>
        <rectangle size={320} fillColor="#0f0" zIndex={7} />
        <rectangle size={2} fillColor="#00f" zIndex={1001} />
    });
    game.step(1);
    assert_eq!((game.pixel(1, 1), game.pixel(300, 170)), ([0, 0, 255, 255], [255, 0, 0, 255]));
    game.click_text("Delete");
    game.scroll([0, 1]);
    game.step(1);
    assert_eq!((log.clicked.get(), list.offset()), (vec!["Delete".to_owned()], 0.0));
}

#[test]
fn the_last_to_open_is_drawn_on_top() {
    let (mut game, is_open) = (game(), use_signal(false));
    game.mount(scene! { <modal visible={is_open} background="#f00" /><modal background="#0f0" /> });
    game.step(1);
    is_open.set(true);
    game.step(1);
    assert_eq!(game.pixel(1, 1), [255, 0, 0, 255]);
}

#[test]
fn mounting_a_hidden_one_takes_no_press() {
    let (mut game, presses) = (game(), use_signal(0));
    use_update(|_| _ = use_game().spawn(scene! { <modal visible={false} /> }));
    use_press(Key::X, move || presses.set(presses.get() + 1));
    tap(&mut game, &[Key::X, Key::X]);
    assert_eq!(presses.get(), 2);
}

#[test]
fn props_and_actions_inside_it_hear_whenever_it_shows() {
    #[component]
    fn Held() -> Element {
        scene! { <text text={use_action(Key::X)} /> }
    }
    let (mut game, is_open) = (game(), use_signal(false));
    game.mount(scene! {
        <text text={use_action(Key::X)} />
        <modal visible={is_open}><text text={|| Input::pressed(Key::X)} /><Held /></modal>
    });
    tap(&mut game, &[Key::X]);
    is_open.set(true);
    game.step(2);
    game.press(Key::X);
    game.step(1);
    assert_eq!(game.texts(), ["false", "true", "true"]);
}

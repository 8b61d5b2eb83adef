//! The spellings of docs/fraxel-names.md that no sample needs.

use oxel::prelude::*;

use crate::{assert_no_warnings, click, find};

#[test]
fn a_list_gets_its_index_from_enumerate_and_has_no_wrapper() {
    let mut game = Headless::new(64, 64);
    let (row, names) = (use_transform(), use_signal(vec!["a", "b"]));
    game.mount(scene! {
        <transform ref={row}>
            <List
                array={move || names.get().into_iter().enumerate().collect::<Vec<_>>()}
                itemKey={|&(_, name)| name}
                empty={|| scene! { <group id="none" /> }}
            >
                {|(index, name)| scene! { <transform id={name} position={[index * 10, 0]} /> }}
            </List>
        </transform>
    });
    let placed = || row.children().into_iter().map(|node| format!("{}@{}", node.id().unwrap(), node.position().x));
    assert_eq!(placed().collect::<Vec<_>>(), ["a@0", "b@10"]);

    names.set(vec!["b", "a", "c"]);
    assert_eq!(placed().collect::<Vec<_>>(), ["b@10", "a@0", "c@20"], "kept items move, and do not run again");
    names.set(Vec::new());
    assert_eq!(placed().collect::<Vec<_>>(), ["none@0"]);
    assert_no_warnings(&game);
}

#[test]
fn a_trigger_is_disconnected_by_the_effect_that_connected_it() {
    let mut game = Headless::new(64, 64);
    let (scored, is_listening, score) = (create_trigger::<i32>(), use_signal(true), use_signal(0));
    use_effect(move || {
        if is_listening.get() {
            use_trigger(scored, move |points| score.update(|score| *score += points));
        }
    });
    for (listens, total) in [(true, 5), (false, 5), (true, 10)] {
        is_listening.set(listens);
        game.step(1);
        scored.emit(5);
        assert_eq!(score.get(), total);
    }
    assert_no_warnings(&game);
}

#[component]
fn Arm(children: Element) -> Element {
    let hand = use_child::<Rectangle>("elbow/hand");
    use_mount(move || hand.get().unwrap().set_size([3, 4]));
    scene! { <transform id="arm"><group id="elbow">{children}</group></transform> }
}

#[test]
fn use_child_finds_a_node_that_came_as_a_child() {
    let mut game = Headless::new(64, 64);
    game.mount(scene! { <Arm><rectangle id="hand" size={1} /></Arm> });
    assert_eq!(find::<Rectangle>("arm/elbow/hand").size(), vec2(3.0, 4.0));
    assert_no_warnings(&game);
}

const DEPTH: Context<i32> = create_context(|| 0);

#[component]
fn Inner(on_click: Callback<i32>) -> Element {
    scene! { <clickable size={64} onClick={move |_| on_click.call(use_context(DEPTH))} /> }
}

#[component]
fn Outer(seen: Signal<Option<[i32; 2]>>) -> Element {
    scene! {
        <DEPTH.Provider value={2}>
            <Inner onClick={move |inner| seen.set(Some([use_context(DEPTH), inner]))} />
        </DEPTH.Provider>
    }
}

#[test]
fn the_nearest_provider_wins_and_a_callback_prop_has_the_contexts_of_its_writer() {
    let mut game = Headless::new(64, 64);
    let seen = use_signal(None);
    game.mount(scene! { <DEPTH.Provider value={1}><Outer seen={seen} /></DEPTH.Provider> });
    click(&mut game, [8, 8]);
    assert_eq!(seen.get(), Some([1, 2]));
    assert_no_warnings(&game);
}

#[test]
fn a_plain_key_ignores_modifiers_and_a_chord_wants_exactly_its_own() {
    const BARE: Action = Action::new().chord(Modifiers::NONE, Key::S);
    const SAVE: Action = Action::new().chord(Modifiers::CTRL, Key::S);
    let mut game = Headless::new(64, 64);
    let down = || [Input::pressed(Key::S), Input::pressed(BARE), Input::pressed(SAVE)];

    game.press(SAVE);
    game.step(1);
    assert_eq!(down(), [true, false, true]);
    game.release(Key::ControlLeft);
    game.release(Key::S);
    game.step(1);
    assert!(Input::just_released(SAVE) && down() == [false; 3]);
    game.press(Key::S);
    game.step(1);
    assert_eq!(down(), [true, true, false]);
    assert_no_warnings(&game);
}

#[test]
fn the_current_scene_goes_straight_from_one_name_to_the_next() {
    let mut game = create_game(scene! {
        <Game width={64} height={64}>
            <Scene name="a" component={Element::default} />
            <Scene name="b" component={Element::default} />
        </Game>
    })
    .unwrap()
    .headless();
    let (name, names) = (use_computed(|| use_game().scene()), use_signal(Vec::new()));
    use_computed(move || names.update(|names| names.push(name.get())));

    use_game().change_scene("b");
    game.step(1);

    assert_eq!(names.get(), ["a", "b"].map(|name| Some(name.to_owned())));
    assert_no_warnings(&game);
}

#[test]
fn a_blur_pauses_and_only_the_modes_that_ask_for_it_go_on() {
    let mut game = create_game(scene! { <Game width={64} height={64} pauseOnBlur /> }).unwrap().headless();
    let (is_paused, is_blurred) = (use_paused(), use_condition(use_game(), Blurred, Focused));
    let updated = use_signal(Vec::new());
    let modes = [GameMode::Inherit, GameMode::Playing, GameMode::Paused, GameMode::Always, GameMode::Never];
    game.mount(scene! {
        {modes.map(|mode| scene! {
            <group gameMode={mode} onUpdate={move |_| updated.update(|all| all.push(mode))} />
        })}
    });

    game.set_focus(false);
    game.step(1);
    assert!(is_paused.get() && is_blurred.get());
    assert_eq!(updated.get(), [GameMode::Paused, GameMode::Always]);

    updated.set(Vec::new());
    game.set_focus(true);
    game.step(1);
    assert!(!is_paused.get() && !is_blurred.get());
    assert_eq!(updated.get(), [GameMode::Inherit, GameMode::Playing, GameMode::Always]);
    assert_no_warnings(&game);
}

#[test]
fn drop_data_follows_a_signal() {
    let mut game = Headless::new(64, 64);
    let (worth, paid) = (use_signal(1), use_signal(None));
    game.mount(scene! {
        <droparea size={64} dropKey="coin" onDrop={move |event| paid.set(event.data::<i32>())} />
        <draggable size={8} dropKey="coin" dropData={worth} />
    });
    worth.set(7);
    click(&mut game, [4, 4]);
    assert_eq!(paid.get(), Some(7));
    assert_no_warnings(&game);
}

#[test]
fn two_static_bodies_hear_of_each_other_once_however_many_colliders_meet() {
    let mut game = Headless::new(64, 64);
    let (other, met) = (use_rigid_body(), use_signal(Vec::new()));
    let colliders =
        || [0, 4].map(|x| scene! { <collider position={[x, 0]} shape={shapes::horizontal_capsule(16, 4)} /> });
    game.mount(scene! {
        <body isStatic mask={!Layers::ENEMY} onBodyEnter={move |body| met.update(|met| met.push(body))}>
            {colliders()}
        </body>
        <body isStatic ref={other}>{colliders()}</body>
        <body isStatic layer={Layers::ENEMY}>{colliders()}</body>
    });
    game.step(3);
    assert_eq!(met.get(), [other]);
    assert_no_warnings(&game);
}

#[test]
fn a_camera_shows_its_children_or_the_scene_and_a_view_ignores_it() {
    const RED: [u8; 4] = [255, 0, 0, 255];
    let mut game = Headless::new(64, 64);
    let (camera, target) = (use_camera(), use_node::<Rectangle>());
    game.mount(scene! {
        <camera ref={camera} zoom={2}>
            <rectangle ref={target} position={[500, 500]} size={4} fillColor="#f00" />
        </camera>
        <rectangle size={4} fillColor="#f00" />
        <view><rectangle position={[60, 0]} size={4} fillColor="#f00" /></view>
    });
    let shown = |game: &mut Headless| [(39, 39), (1, 1), (61, 1)].map(|(x, y)| game.pixel(x, y) == RED);

    camera.follow(target);
    game.step(1);
    assert_eq!(shown(&mut game), [true, true, true]);
    camera.make_current();
    game.step(1);
    assert_eq!(shown(&mut game), [true, false, true]);
    assert_eq!(camera.screen_to_world([32, 32]), vec2(500.0, 500.0));
    assert_no_warnings(&game);
}

//! What TypeScript lets a game write, and any Oxel game may too.

use oxel::prelude::*;

use crate::{assert_no_warnings, click, find};

#[test]
fn an_option_is_a_prop_a_handler_or_a_script() {
    struct Health;
    impl Script for Health {}

    #[component]
    fn Button(id: String, at: Option<Vec2>, on_pick: Option<Callback>, is_mortal: bool) -> Element {
        scene! { <clickable id={id} position={at} size={8} onClick={on_pick} script={is_mortal.then_some(Health)} /> }
    }

    let mut game = Headless::new(64, 64);
    let picks = use_signal(0);
    game.mount(scene! {
        <Button id="bare" isMortal={false} />
        <Button id="full" at={[20, 20]} onPick={move || picks.update(|picks| *picks += 1)} isMortal />
        <sprite id="none" opacity={None} />
    });
    click(&mut game, [4, 4]);
    click(&mut game, [24, 24]);

    assert_eq!(picks.get(), 1);
    assert_eq!(find::<Node>("bare").position(), Vec2::ZERO);
    assert_eq!(["bare", "full"].map(|id| find::<Node>(id).script::<Health>().is_some()), [false, true]);
    assert_eq!(find::<Sprite>("none").opacity(), 1.0);
    assert_no_warnings(&game);
}

#[test]
fn none_for_a_prop_without_a_default_is_refused() {
    let error = Headless::new(8, 8).try_mount(scene! { <timer duration={None::<f32>} /> }).unwrap_err().to_string();
    assert!(error.contains("`duration`") && error.contains("give a value"), "{error}");
}

#[test]
fn a_function_prop_may_change_what_it_captured_and_be_passed_on() {
    #[component]
    fn Inner(next: Callback<i32, i32>, _unused: bool) -> Element {
        scene! { <text id="sums" text={format!("{} {}", next.call(1), next.call(2))} /> }
    }

    #[component]
    fn Outer(next: Callback<i32, i32>) -> Element {
        scene! { <Inner next={next} unused /> }
    }

    let mut game = Headless::new(8, 8);
    let mut sum = 0;
    game.mount(scene! { <Outer next={move |more| { sum += more; sum }} /> });
    assert_eq!(find::<Text>("sums").text(), "1 3");
}

#[test]
fn a_variable_whose_type_is_known_only_later_is_any_prop() {
    #[component]
    fn Mark(at: Vec2) -> Element {
        scene! { <transform id="mark" position={at} /> }
    }

    let mut game = Headless::new(8, 8);
    let mark = |at, on_click| scene! { <Mark at={at} /><clickable size={8} onClick={on_click} /> };
    game.mount(mark(vec2(1.0, 2.0), Callback::new(|()| {})));
    assert_eq!(find::<Node>("mark").position(), vec2(1.0, 2.0));
}

#[test]
fn a_function_prop_that_calls_itself_runs_again_when_it_has_ended() {
    #[component]
    fn Keeper(on_count: Callback<i32>, keep: Signal<Option<Callback<i32>>>) -> Element {
        keep.set(Some(on_count));
        scene! { <transform /> }
    }

    let mut game = Headless::new(8, 8);
    let (kept, order) = (use_signal(None::<Callback<i32>>), use_signal(Vec::new()));
    game.mount(scene! {
        <Keeper keep={kept} onCount={move |count: i32| {
            if count > 0 {
                kept.get().unwrap().call(count - 1);
            }
            order.update(|order| order.push(count));
        }} />
    });
    kept.get().unwrap().call(2);
    assert_eq!(order.get(), [2, 1, 0]);
}

#[test]
fn any_number_will_do() {
    const JUMP: f32 = -500.0;

    #[component]
    fn Hero() -> Element {
        let body = use_rigid_body();
        use_mount(move || body.apply_impulse([0, JUMP]));
        scene! { <body id="hero" ref={body} zIndex={10.0}><collider shape={shapes::circle(2)} /></body> }
    }

    let mut game = Headless::new(8, 8);
    game.mount(scene! { <Hero /> });
    assert_eq!((find::<RigidBody>("hero").velocity().y, find::<Node>("hero").z_index()), (JUMP, 10));
    assert_eq!(Color::from([1, 0, 0]), Color::RED);

    let error = game.try_mount(scene! { <transform zIndex={1.5} /> }).unwrap_err().to_string();
    assert!(error.contains("1.5"), "{error}");
}

#[test]
fn a_signal_that_cannot_be_compared_is_set_and_always_tells() {
    struct Opaque(i32);

    let mut game = Headless::new(8, 8);
    let (value, seen) = (use_signal(Opaque(1)), use_signal(Vec::new()));
    use_effect(move || seen.update(|seen| seen.push(value.with(|value| value.0))));
    for next in [1, 2] {
        game.step(1);
        value.set(Opaque(next));
    }
    game.step(1);
    assert_eq!(seen.get(), [1, 1, 2]);
}

#[test]
fn a_stored_tween_is_used_as_often_as_wanted() {
    let mut game = Headless::new(8, 8);
    let rise = tween(0.0, 1.0, 1.0, |_: f32| {});
    use_press(Key::P, move || rise.pause());
    use_press(Key::S, move || rise.stop());
    game.step(30);
    game.press(Key::P);
    game.step(10);
    game.press(Key::S);
    game.step(10);
    assert!(!rise.is_playing() && (0.49..0.53).contains(&rise.progress()), "{}", rise.progress());
}

#[test]
fn a_list_tells_each_row_its_index() {
    let mut game = Headless::new(8, 8);
    game.mount(scene! {
        <List array={vec!["a", "b"]} itemKey={|name| *name}>
            {|name, index| scene! { <transform id={name} position={[0, index * 16]} /> }}
        </List>
    });
    assert_eq!(["a", "b"].map(|id| find::<Node>(id).position().y), [0.0, 16.0]);
}

#[test]
fn a_sprite_whose_source_has_shrunk_to_no_height_draws_nothing() {
    let mut game = Headless::new(8, 8);
    let (white, height) = (Texture::from_rgba(4, 4, &[255; 64]).unwrap(), use_signal(1));
    game.mount(scene! { <sprite texture={white} sourceSize={move || [4, height.get()]} /> });
    assert_eq!(game.pixel(0, 0), [255; 4]);
    height.set(0);
    assert_eq!(game.pixel(0, 0), [0, 0, 0, 255]);
}

#[test]
fn a_late_timer_times_out_that_many_frames_later() {
    let mut game = Headless::new(8, 8);
    let frames = use_signal(Vec::new());
    let note = move || frames.update(|frames| frames.push(use_game().frame_count()));
    game.mount(scene! {
        <timer duration={0.1} autoPlay onTimeout={note} />
        <timer duration={0.1} autoPlay onTimeout={note} lateBy={2} />
    });
    game.step(30);
    assert!(matches!(frames.get()[..], [first, late] if late == first + 2), "{:?}", frames.get());
}

#[test]
fn a_one_sided_collider_hears_only_of_what_it_looks_for() {
    let mut game = Headless::new(8, 8);
    let heard = use_signal(Vec::new());
    let hear = move |who: &'static str| move |_| heard.update(|heard| heard.push(who));
    game.mount(scene! {
        <collider shape={shapes::circle(4)} group="pea" collidesWith="zombie" oneSided onColliderEnter={hear("pea")} />
        <collider
            shape={shapes::circle(4)}
            group="zombie"
            collidesWith="plant"
            oneSided
            onColliderEnter={hear("zombie")}
        />
    });
    game.step(2);
    assert_eq!(heard.get(), ["pea"]);
}

#[test]
fn a_click_goes_down_to_the_first_clickable_that_keeps_it() {
    let mut game = Headless::new(8, 8);
    let heard = use_signal(Vec::new());
    let hear = move |layer: i32| move |_| heard.update(|heard| heard.push(layer));
    game.mount(scene! {
        <clickable size={8} onClick={hear(0)} />
        <clickable size={8} onClick={hear(1)} />
        <clickable size={8} onClick={hear(2)} passThrough />
    });
    click(&mut game, [4, 4]);
    assert_eq!(heard.get(), [1, 2]);
}

//! The members of Fraxel's own types, in `oxel::fraxel`.

use oxel::fraxel::*;

#[test]
fn a_vector_changes_in_place_or_gives_a_copy() {
    let start = Vector2::new(4.0, 2.0);
    let changed = |change: fn(&mut Vector2) -> Vector2| {
        let mut vector = start;
        assert_eq!(change(&mut vector), vector);
        vector
    };
    let rows = [
        (changed(|vector| vector.add([1, 2])), start.to_added([1, 2]), [5.0, 4.0]),
        (changed(|vector| vector.subtract(1)), start.to_subtracted(1), [3.0, 1.0]),
        (changed(|vector| vector.multiply([2, 3])), start.to_multiplied([2, 3]), [8.0, 6.0]),
        (changed(|vector| vector.divide([2, 0])), start.to_divided([2, 0]), [2.0, 0.0]),
        (changed(|vector| vector.lerp(0, 0.25)), start.to_lerped(0, 0.25), [3.0, 1.5]),
        (changed(|vector| vector.rotate(90)), start.to_rotated(90), [-2.0, 4.0]),
        (changed(Vector2::normalize), start.to_normalized(), [0.8_f64.sqrt(), 0.2_f64.sqrt()]),
        (
            changed(|vector| vector.apply(|value, axis| if axis == "x" { 0.0 } else { value })),
            start.with_x(0.0),
            [0.0, 2.0],
        ),
        (start.min(vector2(3)), start.max(vector2(3)).with_x(3.0).with_y(2.0), [3.0, 2.0]),
    ];
    for (index, (a, b, [x, y])) in rows.into_iter().enumerate() {
        assert!(
            a.equals(b) && (a.along("x") - x).abs() + (a.along("y") - y).abs() < 1e-9,
            "row {index} is {a:?} and {b:?}"
        );
    }
    assert!(start.max(vector2(3)).equals([4, 3]) && !start.equals(4));
}

#[test]
fn shapes_and_styles_have_fraxels_fields() {
    let (lying, ball) = (capsule(20, 4, "horizontal"), shapes::circle(3));
    assert_eq!(
        (lying.type_name(), lying.direction(), lying.length(), lying.radius()),
        ("capsule", "horizontal", 20.0, 4.0)
    );
    assert!(ball.type_name() == "circle" && ball.radius() == 3.0 && ball.length().is_nan());

    assert_eq!(
        ["'Courier New', monospace", "Georgia, serif", "Arial"].map(font_family),
        [Font::MONO, Font::SERIF, Font::SANS]
    );
    let style = text_style(Color::RED, 9, Font::MONO, FontWeight::Bold, TextAlign::End);
    assert_eq!((style.fill_color, style.font_size, style.font_family), (Color::RED, 9.0, Font::MONO));
    assert_eq!((style.font_weight, style.text_align), (FontWeight::Bold, TextAlign::End));
}

#[test]
fn the_pointer_tells_of_a_move_a_press_and_a_release() {
    let mut game = Headless::new(64, 64);
    let (heard, states) = (Array::new(), Array::new());
    for (trigger, name) in [
        (Pointer::on_pointer_move(), "move"),
        (Pointer::on_pointer_press(), "press"),
        (Pointer::on_pointer_unpress(), "unpress"),
    ] {
        let heard = heard.clone();
        use_trigger(trigger, move |at| heard.push(format!("{name} {}", at.x)));
    }
    let seen = states.clone();
    use_update(move |_| {
        seen.push([
            Pointer::pointer_moved(),
            Pointer::just_pointer_pressed(),
            Pointer::is_pointer_pressed(),
            Pointer::just_pointer_unpressed(),
        ]);
    });
    game.move_pointer([5, 6]);
    game.step(1);
    game.press(MouseButton::Left);
    game.step(2);
    game.release(MouseButton::Left);
    game.step(1);

    assert_eq!(heard.join(", "), "move 5, press 5, unpress 5");
    assert!(Pointer::pointer_position().equals([5, 6]));
    let states = Vec::from_iter(states.iter().map(|state| state.map(u8::from)));
    assert_eq!(states, [[1, 0, 0, 0], [0, 1, 1, 0], [0, 0, 1, 0], [0, 0, 0, 1]]);
}

#[test]
fn setters_set_and_a_listener_hears_of_each_frames_change() {
    let mut game = Headless::new(8, 8);
    let (number, heard) = (use_signal(1.0), use_signal(Vec::new()));
    number.sub(move |number| heard.update(|heard| heard.push(number)));
    game.step(1);
    number.set_with(|number| number + 1.0);
    game.step(1);
    Setter::of(number).set(5.0);
    Setter::of(number).update(|number| number * 2.0);
    game.step(1);
    Setter::new(move |value: f64| number.set(-value)).set(3.0);
    game.step(2);
    assert_eq!(heard.get(), [2.0, 10.0, -3.0]);
}

#[test]
fn tweens_are_held_chained_and_started_over() {
    let mut game = Headless::new(8, 8);
    let (value, ends) = (use_signal(0.0), use_signal(0));
    let first = TweenController::start(0, 8, 1, move |now| value.set(now)).easing(|time: f64| time * time);
    let second = TweenController::start(0, 1, 1, |_| {}).on_complete(move || ends.set(ends.get() + 1));
    let both = || [first.clone(), second.clone()];
    TweenController::sequence(both());
    game.step(31);
    assert!((value.get() - 2.0).abs() < 0.01 && (first.progress() - 0.5).abs() < 0.02, "{}", value.get());
    assert_eq!(both().map(|tween| tween.is_playing()), [true, false]);

    first.pause();
    game.step(200);
    assert_eq!(ends.get(), 0);
    first.resume();
    game.step(100);
    assert_eq!((value.get(), ends.get()), (8.0, 1));

    both().iter().for_each(TweenController::stop);
    assert_eq!(first.progress(), 0.0);
    TweenController::parallel(both());
    game.step(65);
    assert_eq!(ends.get(), 2);
}

#[test]
fn markup_is_kept_as_a_value_and_an_animation_frame_comes_once() {
    let mut game = Headless::new(8, 8);
    let (once, often) =
        (Markup::once(scene! { <text text="a" /> }), Markup::repeatable(|| scene! { <text text="b" /> }));
    game.mount(scene! { {[&once, &often, &often].map(Markup::element)} });
    assert_eq!(game.texts(), ["a", "b", "b"]);

    let times = use_signal(Vec::new());
    request_animation_frame(move |time| times.update(|times| times.push(time == now())));
    game.step(3);
    assert_eq!(times.get(), [true]);
}

use oxel_live::{Edit, Order, Start};

use super::window::{Window, edit, launch};
use crate::game::dev::edits::is_settable;
use crate::game::dev::literals::takes_literals;
use crate::prelude::*;
use crate::tag_table::{props_of_every_tag, tag_table};

fn label() -> Element {
    scene! { <text id="label" fontSize={8} fillColor="#fff" maxWidth={None} text="Hi" /> }
}

fn game() -> Result<Game, Error> {
    create_game(scene! {
        <Game width={96} height={60} background="#000">
            {label()}
            <transform id="ball" position={[48, 30]}>
                <geometry shape={shapes::circle(2)} fillColor="#00f" />
                <collider id="hit" group="ball" />
            </transform>
        </Game>
    })
}

fn change(written: &str, prop: &str, value: &str) -> Edit {
    edit((file!(), include_str!("literals.rs")), written, prop, value)
}

fn send(window: &mut Window, written: &str, prop: &str, value: &str) {
    window.order(Order::Edit(vec![change(written, prop, value)]));
}

/// Of the label that was there from the start, and of a new one.
fn labels() -> [Text; 2] {
    [use_game().child("label").unwrap(), use_game().spawn(label()).unwrap().cast().unwrap()]
}

#[test]
fn an_edit_and_its_undoing_reach_present_and_later_nodes() {
    launch(Start::default(), game, |window| {
        for size in [100.0, 8.0] {
            send(window, "fontSize", "font_size", &size.to_string());
            assert_eq!(labels().map(Text::font_size), [size; 2]);
        }
        send(window, "maxWidth", "max_width", "40");
        send(window, "text=", "text", "7");
        assert_eq!(
            labels().map(|label| (label.max_width(), label.text())),
            [(); 2].map(|()| (Some(40.0), "7".to_owned()))
        );
        assert!(!window.needs_build);
    });
}

#[test]
fn a_shape_and_the_games_background_show_at_once_and_a_collider_follows() {
    launch(Start::default(), game, |window| {
        assert_eq!([window.pixel([580, 300]), window.pixel([900, 500])], [[0; 3]; 2]);
        send(window, "shape=", "shape", "shapes::rectangle(30, 4).centered()");
        send(window, "background", "background", "[0, 1, 0]");
        assert_eq!([window.pixel([580, 300]), window.pixel([900, 500])], [[0, 0, 255], [0, 255, 0]]);
        assert_eq!(use_game().child::<Collider>("ball/hit").unwrap().shape().size(), vec2(30.0, 4.0));
    });
}

#[test]
fn a_bad_value_is_told_of_and_the_last_good_one_stays() {
    launch(Start::default(), game, |window| {
        send(window, "fillColor", "fill_color", "\"#0f0\"");
        send(window, "fillColor", "fill_color", "\"#0f\"");
        assert!(window.shows_mistake() && !window.needs_build);
        assert_eq!(labels().map(Text::fill_color), [Color::GREEN; 2]);
        send(window, "fillColor", "fill_color", "Color::hex(0x0000ff)");
        assert!(!window.shows_mistake());
    });
}

#[test]
fn what_only_a_build_can_do_changes_nothing() {
    for other in [
        change("group", "group", "\"wall\""),
        change("width", "width", "9"),
        change("maxWidth", "max_width", "\"wide\""),
    ] {
        launch(Start::default(), game, |window| {
            window.order(Order::Edit(vec![change("fontSize", "font_size", "9"), other]));
            assert!(window.needs_build);
            assert_eq!(labels().map(Text::font_size), [8.0; 2]);
        });
    }
}

#[test]
fn only_types_that_no_literal_gives_are_left_out() {
    let props = tag_table().into_iter().chain([props_of_every_tag()]).flat_map(|tag| tag.props);
    let left_out =
        props.filter(|prop| is_settable(prop) && !takes_literals(prop.value_type)).map(|prop| prop.type_name);
    let left_out = Vec::from_iter(std::collections::BTreeSet::from_iter(left_out)).join(" ");
    let expected = "Action Fonts GameMode Option<Gradient> Option<Node> Option<Sheet> Option<Sound> Option<Texture> \
        Option<WidgetTheme> TextStyle Tileset Vec<(String, Animation)> Vec<(String, f32)>";
    assert_eq!(left_out, expected);
}

use oxel::prelude::*;
use oxel::{Button, Container};

use crate::support::game;

const HERO: Texture = texture!("tests/tags/assets/hero.png");

/// Where each child of a node is, through any groups.
fn places(node: impl Into<Node>) -> Vec<[f32; 2]> {
    let of =
        |child: Node| if child.tag() == "group" { places(child) } else { vec![child.global_position().to_array()] };
    node.into().children().into_iter().flat_map(of).collect()
}

#[component]
fn Brick(#[prop(default = 10)] side: f32) -> Element {
    scene! { <rectangle size={side} /> }
}

#[test]
fn children_start_at_the_top_left_inside_the_padding() {
    let (mut game, column, row) = (game(), use_container(), use_container());
    game.mount(scene! {
        <column ref={column} position={[100, 50]} padding={[3, 4]} gap={6}>
            <Brick />
            <row ref={row} gap={2}><Brick side={20} /><Brick /></row>
            <Brick />
        </column>
    });
    assert_eq!(places(column), [[103.0, 54.0], [103.0, 70.0], [103.0, 96.0]]);
    assert_eq!(places(row), [[103.0, 70.0], [125.0, 70.0]]);
    assert_eq!((column.size(), column.position()), (vec2(38.0, 60.0), vec2(100.0, 50.0)));
}

#[test]
fn justify_and_align_mean_what_they_do_in_flexbox() {
    let cases = [
        ("start", "start", [[0.0, 0.0], [10.0, 0.0]]),
        ("center", "center", [[40.0, 15.0], [50.0, 15.0]]),
        ("end", "end", [[80.0, 30.0], [90.0, 30.0]]),
        ("between", "stretch", [[0.0, 0.0], [90.0, 0.0]]),
        ("around", "start", [[20.0, 0.0], [70.0, 0.0]]),
        ("evenly", "start", [[27.0, 0.0], [63.0, 0.0]]),
    ];
    for (justify, align, wanted) in cases {
        let mut game = game();
        let row = game
            .mount(scene! { <row width={100} height={40} justify={justify} align={align}><Brick /><Brick /></row> })
            .map(places);
        assert_eq!(row.unwrap(), wanted, "{justify} {align}");
    }
}

#[test]
fn boxes_stretch_grow_wrap_and_take_shares() {
    let (mut game, [fixed, one, three, half]) = (game(), [(); 4].map(|()| use_container()));
    let wrapped = use_container();
    game.mount(scene! {
        <column width={200}>
            <row height={20}><row ref={fixed} width={40} /><row ref={one} grow={1} /><row ref={three} grow={3} /></row>
            <row ref={half} width="50%" height={5} margin={[7, 0]} />
            <row ref={wrapped} width={25} wrap gap={[1, 2]}><Brick /><Brick /><Brick /></row>
        </column>
    });
    assert_eq!([fixed, one, three].map(|row| row.size().to_array()), [[40.0, 20.0], [40.0, 20.0], [120.0, 20.0]]);
    assert_eq!((half.size(), half.global_position()), (vec2(100.0, 5.0), vec2(7.0, 20.0)));
    assert_eq!(places(wrapped), [[0.0, 25.0], [11.0, 25.0], [0.0, 37.0]]);
}

#[test]
fn a_grid_has_columns_and_rows_that_fit_their_cells() {
    let (mut game, grid, wide) = (game(), use_container(), use_container());
    game.mount(scene! {
        <grid ref={grid} columns={2} gap={2} padding={1}><Brick /><Brick side={20} /><Brick side={14} /></grid>
        <grid ref={wide} columns={3} width={90} align="center"><Brick /><Brick /><Brick side={50} /></grid>
    });
    assert_eq!((places(grid), grid.size()), (vec![[1.0, 1.0], [17.0, 1.0], [1.0, 23.0]], vec2(38.0, 38.0)));
    assert_eq!(places(wide), [[5.0, 20.0], [25.0, 20.0], [40.0, 0.0]]);
}

#[test]
fn lists_conditions_and_groups_are_looked_through_and_hidden_children_take_no_room() {
    let mut game = game();
    let (sides, has_extra, shows) = (use_signal(vec![10, 20]), use_signal(false), use_signal(true));
    let column = game.mount(scene! {
        <column>
            {move || has_extra.get().then(|| scene! { <Brick side={5} /> })}
            <List array={sides} itemKey={|side: &i32| *side}>{|side: i32| scene! { <Brick side={side} /> }}</List>
            <group visible={shows}><Brick /><group><Brick /></group></group>
            <Brick />
        </column>
    });
    let tops = || places(column.unwrap()).iter().map(|place| place[1]).collect::<Vec<_>>();
    assert_eq!(tops(), [0.0, 10.0, 30.0, 40.0, 50.0]);
    has_extra.set(true);
    sides.set(vec![20, 7, 10]);
    assert_eq!(tops(), [0.0, 5.0, 25.0, 32.0, 42.0, 52.0, 62.0]);
    shows.set(false);
    assert_eq!(tops()[6], 42.0);
}

#[test]
fn a_position_shifts_a_child_from_its_place_and_no_other() {
    let (mut game, child, side) = (game(), use_geometry(), use_signal(10));
    let column = game.mount(scene! {
        <column><rectangle size={side} /><rectangle ref={child} size={10} position={[0.1, 2]} /><Brick /></column>
    });
    assert_eq!(places(column.unwrap())[1..], [[0.1, 12.0], [0.0, 20.0]]);
    side.set(30);
    assert_eq!((child.global_position(), child.position()), (vec2(0.1, 32.0), vec2(0.1, 2.0)));
    child.set_position(child.position() + vec2(0.0, 1.0));
    child.translate([0, 1]);
    assert_eq!(child.global_position().y, 34.0);
    child.set_global_position([50, 50]);
    assert_eq!(child.position(), vec2(50.0, 20.0));
    child.set_parent(use_game());
    assert_eq!((child.global_position(), places(column.unwrap())[1]), (vec2(50.0, 20.0), [0.0, 30.0]));
}

#[test]
fn shapes_and_pictures_are_placed_by_what_they_cover() {
    let mut game = game();
    let row = game
        .mount(scene! {
            <row>
                <geometry shape={shapes::circle(5)} />
                <sprite texture={HERO} displaySize={[8, 6]} centered />
                <timer duration={1} />
                <Brick />
            </row>
        })
        .map(places);
    assert_eq!(row.unwrap(), [[5.0, 5.0], [14.0, 3.0], [0.0, 0.0], [18.0, 0.0]]);
}

#[test]
fn an_anchor_holds_under_a_camera_and_follows_an_expanding_screen() {
    let anchored = || {
        scene! {
            <camera position={[900, 900]} zoom={3} />
            <row id="hud" anchor="bottom-right" margin={4} width={20} height={10} background="#f00">
                <row id="badge" anchor="top-right" width={2} height={2} background="#00f" />
            </row>
        }
    };
    let markup =
        scene! { <Game width={320} height={180} scaling="expand"><Scene name="a" component={anchored} /></Game> };
    let mut game = create_game(markup).unwrap().headless();
    assert_eq!(
        [game.pixel(296, 175), game.pixel(315, 166), game.pixel(316, 175)],
        [[255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255]]
    );
    game.resize(800, 360);
    assert_eq!([game.pixel(376, 175), game.pixel(395, 166)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn words_wrap_to_their_container_and_push_down_what_follows() {
    let (mut game, text, after, words) = (game(), use_text(), use_geometry(), use_signal("Hi"));
    let span = use_span();
    game.mount(scene! {
        <column width={80}>
            <text ref={text} fontSize={10}>{words} <span ref={span} /></text>
            <rectangle ref={after} size={4} />
        </column>
    });
    assert_eq!(after.global_position().y, 10.0);
    words.set("The guards took it all");
    assert_eq!((after.global_position().y, text.size().y), (22.0, 22.0));
    span.set_text(" and went away again");
    assert!(text.size().x <= 80.0 && after.global_position().y == 46.0, "{}", text.size());
}

#[test]
fn a_row_squeezes_words_but_cuts_none_and_an_anchored_box_stays_on_the_screen() {
    let (mut game, long, dialogue) = (game(), use_text(), use_container());
    game.mount(scene! {
        <row width={30}><text ref={long} fontSize={10} text="Unbreakable words" /><Brick /></row>
        <column ref={dialogue} anchor="bottom" margin={10}><text text={"many words ".repeat(20)} /></column>
    });
    assert_eq!(long.size().y, 22.0);
    assert_eq!((dialogue.size().x, dialogue.global_position().y + dialogue.size().y), (300.0, 170.0));
}

#[test]
fn rounding_a_box_never_wraps_its_last_word() {
    let (mut game, text, size) = (game(), use_text(), use_signal(10.0));
    game.mount(scene! {
        <column anchor="center" align="center" padding={0.3}>
            <row justify="center"><text ref={text} text="Load game" fontSize={size} textAlign="center" /></row>
        </column>
    });
    for tenths in 100..=200 {
        size.set(tenths as f32 / 10.0);
        assert_eq!(text.size().y, size.get());
        assert!((text.global_position().x - 160.0).abs() <= 1.0);
    }
}

#[test]
fn a_prop_follows_a_size_and_a_place_within_the_frame() {
    let (mut game, row, last, side) = (game(), use_container(), use_geometry(), use_signal(10));
    let (frame, marker) = (use_geometry(), use_transform());
    game.mount(scene! {
        <row ref={row}><rectangle size={side} /><rectangle ref={last} size={1} /></row>
        <rectangle ref={frame} size={move || row.size()} />
        <transform ref={marker} position={move || last.global_position()} />
    });
    side.set(25);
    game.step(1);
    assert_eq!((frame.size(), marker.position()), (vec2(26.0, 25.0), vec2(25.0, 0.0)));
}

#[test]
fn bad_values_are_named() {
    let mut game = game();
    let deep = (0..70).fold(Element::default(), |inner, _| scene! { <row>{inner}</row> });
    let cases = [
        (scene! { <row width="wide" /> }, "`width`: it is \"wide\""),
        (scene! { <row anchor="middle" /> }, "\"top-left\""),
        (scene! { <grid columns={0} /> }, "from 1 to 10000"),
        (scene! { <row texture={HERO} nineSlice={500} /> }, "narrower borders"),
        (deep, "64 containers"),
    ];
    for (markup, wanted) in cases {
        let error = game.try_mount(markup).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
    game.step(1);
    assert_eq!(game.node_count(), 0);
}

#[test]
fn a_list_squeezes_no_button_and_a_cell_can_align_itself_and_stop_stretching() {
    let mut game = game();
    let (button, aligned, capped) = (use_node::<Button>(), use_node::<Container>(), use_node::<Container>());
    game.mount(scene! {
        <scroll height={60}>
            <button ref={button} text="Sword" padding={0}><rectangle size={48} /></button>
            <button text="Shield" padding={0}><rectangle size={48} /></button>
        </scroll>
        <grid columns={3}>
            <rectangle size={40} />
            <row ref={aligned} alignSelf="end"><Brick /></row>
            <row ref={capped} maxHeight={25} />
        </grid>
    });
    assert_eq!((button.size().y, aligned.global_position().y, capped.size().y), (48.0, 30.0, 25.0));
}

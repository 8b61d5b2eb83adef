//! Each row of the table tells the truth about its prop.

use std::any::Any;

use oxel::__private::{PropInfo, props_of_every_tag, tag_table};
use oxel::prelude::*;

const HERO: Texture = texture!("tests/tags/assets/hero.png");

/// One node of each tag, with only its required props.
fn nodes(game: &mut Headless) -> Vec<Node> {
    let (body, span) = (use_rigid_body(), use_span());
    game.mount(scene! {
        <transform />
        <group />
        <view />
        <camera />
        <rectangle size={1} />
        <sprite />
        <text text="" />
        <canvas draw={|_| {}} />
        <tilemap tiles={tileset(HERO, [1, 1], [])} map={[" "]} />
        <detector />
        <ray-cast direction={1} />
        <rigid-body ref={body}><group /></rigid-body>
        <collider shape={shapes::circle(1)} />
        <rope-joint bodyA={body} />
        <weld-joint bodyA={body} />
        <slider-joint bodyA={body} />
        <wheel-joint bodyA={body} />
        <nav-grid bounds={region(0, 0, 9, 9)} />
        <distance-joint bodyA={body} />
        <hinge-joint bodyA={body} />
        <clickable size={1} />
        <draggable size={1} />
        <droparea size={1} dropKey="a" />
        <animation-player />
        <timer duration={1} />
        <touch-stick />
        <touch-button action={Key::A} />
        <row />
        <scroll />
        <modal />
        <button />
        <slider />
        <checkbox />
        <select options={["a"]} />
        <progress-bar />
        <text-input />
        <key-binding action={Key::A} />
        <viewport size={1} />
        <particles />
        <light />
        <lighting />
        <post-process pass={|_| {}} />
        <text><span ref={span} /></text>
    });
    #[cfg(feature = "audio")]
    game.mount(scene! { <audio-player sound={None} /> });
    [use_game().children(), vec![*span]].concat()
}

fn props() -> impl Iterator<Item = PropInfo> {
    tag_table().into_iter().chain([props_of_every_tag()]).flat_map(|tag| tag.props)
}

/// A value in words, if it is of a plain type.
fn shown(value: &dyn Any) -> Option<String> {
    macro_rules! first_of {
        ($($type:ty),*) => { None$(.or_else(|| value.downcast_ref::<$type>().map(|value| format!("{value:?}"))))* };
    }
    first_of!(bool, i32, f32, Vec2, Color, Layers, GameMode, Option<f32>, Option<Vec2>, Option<Color>, Option<Rect>)
}

#[test]
fn each_default_is_what_the_getter_gives() {
    let mut game = Headless::new(8, 8);
    let (nodes, mut compared) = (nodes(&mut game), 0);
    for prop in props() {
        let node = *nodes.iter().find(|&&node| prop.fits(node)).expect(prop.names[0]);
        let default = prop.default.and_then(|default| shown(&*(default.value)()));
        let value = prop.getter.and_then(|getter| shown(&*(getter.get)(node)?));
        // `mass` gives what the body weighs, and not whether its prop was given.
        if let Some((default, value)) = default.zip(value).filter(|_| prop.names[0] != "mass") {
            assert_eq!(value, default, "{} of {node}", prop.names[0]);
            compared += 1;
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn each_prop_that_can_change_has_a_setter_whose_value_its_getter_gives() {
    let mut set = 0;
    for prop in props() {
        assert_eq!(prop.setter.is_none(), prop.is_fixed, "{}", prop.names[0]);
        let mut game = Headless::new(8, 8);
        let node = nodes(&mut game).into_iter().find(|&node| prop.fits(node)).unwrap();
        let Some(getter) = &prop.getter else { continue };
        let value: Box<dyn Any> = match prop.type_name {
            "bool" => Box::new(!(getter.get)(node).unwrap().downcast_ref::<bool>().unwrap()),
            "f32" => Box::new(0.75_f32),
            "Vec2" => Box::new(vec2(3.0, 4.0)),
            _ => continue,
        };
        let wanted = shown(&*value);
        prop.set(node, value);
        assert_eq!(
            (shown(&*(getter.get)(node).unwrap()), game.warnings()),
            (wanted, vec![]),
            "{} of {node}",
            prop.names[0]
        );
        set += 1;
    }
    assert!(set > 80, "{set}");
}

#[test]
fn a_value_of_another_type_or_for_another_tag_is_refused() {
    let mut game = Headless::new(8, 8);
    let (zoom, nodes) = (props().find(|prop| prop.names == ["zoom"]).unwrap(), nodes(&mut game));
    zoom.set(nodes[3], Box::new("large"));
    zoom.set(nodes[0], Box::new(Vec2::ONE));
    let warnings = game.warnings();
    assert!(warnings[0].contains("Vec2`") && warnings[1].contains("no such prop"), "{warnings:?}");
}

#[test]
fn y_sort_can_be_switched_on_later() {
    let mut game = Headless::new(2, 2);
    let group = game.mount(scene! {
        <group><rectangle position={[0, 1]} size={2} fillColor="#f00" /><rectangle size={2} fillColor="#00f" /></group>
    });
    assert_eq!(game.pixel(0, 1), [0, 0, 255, 255]);
    group.unwrap().set_y_sort(true);
    assert_eq!(game.pixel(0, 1), [255, 0, 0, 255]);
}

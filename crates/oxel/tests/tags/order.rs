//! What covers what, and `<view>`.

use oxel::prelude::*;

use crate::support::*;

#[test]
fn later_siblings_and_children_cover() {
    let row = scene! {
        <rectangle size={[3, 1]} fillColor="#f00"><rectangle size={[2, 1]} zIndex={-5} fillColor="#0f0" /></rectangle>
        <rectangle size={1} fillColor="#00f" />
    };
    assert_eq!(drawn(3, 1, row), ["BGR"]);
}

#[test]
fn z_index_sorts_siblings_only() {
    let row = scene! {
        <rectangle size={1} zIndex={1} fillColor="#f00" />
        <group><rectangle size={[2, 1]} zIndex={99} fillColor="#0f0" /></group>
        <rectangle size={[3, 1]} zIndex={-1} fillColor="#00f" />
    };
    assert_eq!(drawn(3, 1, row), ["RGB"]);
}

#[test]
fn a_new_z_index_shows_at_once_and_equal_ones_keep_their_order() {
    let mut game = Headless::new(1, 1);
    let z = use_signal(0);
    game.mount(scene! { <rectangle size={1} zIndex={z} fillColor="#f00" /><rectangle size={1} fillColor="#0f0" /> });
    for (value, top) in [(1, RED), (0, GREEN), (2, RED), (-1, GREEN)] {
        z.set(value);
        assert_eq!(game.pixel(0, 0), top);
    }
}

#[test]
fn z_index_sorts_across_components_and_conditional_children() {
    #[component]
    fn Bar(width: f32, z: i32, color: Color) -> Element {
        scene! { <rectangle size={[width, 1]} zIndex={z} fillColor={color} /> }
    }
    let row = scene! {
        {|| scene! { <Bar width={1} z={3} color="#f00" /> }}
        <Bar width={2} z={2} color="#0f0" />
        {|| scene! { <Bar width={3} z={1} color="#00f" /> }}
    };
    assert_eq!(drawn(3, 1, row), ["RGB"]);
}

#[test]
fn y_sort_draws_the_lower_in_front_within_a_z_index() {
    let mut game = Headless::new(1, 4);
    let walker = use_geometry();
    game.mount(scene! {
        <group ySort>
            <rectangle ref={walker} position={[0, 2]} size={[1, 2]} fillColor="#f00" />
            <rectangle position={[0, 1]} size={[1, 2]} fillColor="#0f0" />
        </group>
    });
    assert_eq!(letters(&mut game).concat(), ".GRR");
    walker.set_position([0, 0]);
    assert_eq!(letters(&mut game).concat(), "RGG.");
    walker.set_z_index(1);
    assert_eq!(letters(&mut game).concat(), "RRG.");
}

#[test]
fn what_is_hidden_inactive_or_destroyed_is_not_drawn() {
    let mut game = Headless::new(4, 1);
    let last = use_geometry();
    game.mount(scene! {
        <group visible={false}><rectangle size={1} /></group>
        <group active={false}><rectangle position={[1, 0]} size={1} /></group>
        <rectangle position={[2, 0]} size={1} gameMode={GameMode::Never} />
        <rectangle ref={last} position={[3, 0]} size={1} />
    });
    assert_eq!(letters(&mut game), ["..WW"]);
    last.destroy();
    assert_eq!(letters(&mut game), ["..W."]);
}

#[test]
fn a_view_drops_the_camera_and_its_ancestors_but_keeps_its_place_in_the_order() {
    let row = scene! {
        <camera position={[500, 500]} zoom={2} />
        <transform position={[70, 9]} rotation={45} scale={3}>
            <view position={[1, 0]}><rectangle size={[3, 2]} fillColor="#f00" /></view>
        </transform>
        <rectangle position={500} size={1} fillColor="#0f0" />
    };
    assert_eq!(drawn(6, 2, row), [".RRR..", ".RRGG."]);
}

#[test]
fn golden_image() {
    let mut game = Headless::new(96, 64);
    game.mount(scene! {
        <view><rectangle size={[96, 64]} fillColor="#345" /></view>
        <camera position={[210, 107]} zoom={3} />
        <group position={[200, 100]} ySort>
            <sprite texture={HERO} position={[6, 7]} />
            <sprite texture={HERO} position={[2, 4]} hueRotate={120} />
            <sprite texture={HERO} position={[10, 3]} hueRotate={240} />
            <view zIndex={1}>
                <rectangle size={[96, 13]} fillColor="#000a" />
                <text position={[3, 2]} text="Score 120" fontSize={9} color="#fff" />
            </view>
        </group>
    });
    assert_golden(&mut game, "view");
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

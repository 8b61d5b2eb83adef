//! Groups and layers.

use super::*;

fn meet(a: Element, b: Element) -> bool {
    let mut game = game();
    game.mount([a, b].into_iter().collect());
    game.step(1);
    !CollisionSystem::active_contacts().is_empty()
}

macro_rules! ball {
    ($($props:tt)*) => { scene! { <collider shape={shapes::circle(4)} $($props)* /> } };
}

#[test]
fn one_side_naming_a_group_of_the_other_is_enough() {
    assert!(meet(ball!(collidesWith = { ["b", "x"] }), ball!(group={["y", "b"]} collidesWith={[]})));
    assert!(meet(ball!(group = "a"), ball!(collidesWith = "a")));
    assert!(!meet(ball!(group="a" collidesWith="c"), ball!(group="b" collidesWith="c")));
    assert!(!meet(ball!(group = "a"), ball!(group = "a")));
}

#[test]
fn a_collider_with_neither_prop_meets_all_without_collides_with() {
    assert!(meet(ball!(), ball!()) && meet(ball!(), ball!(group = "a")) && meet(ball!(group = { [] }), ball!()));
    assert!(!meet(ball!(), ball!(collidesWith = { [] })) && !meet(ball!(), ball!(collidesWith = "a")));
}

#[test]
fn there_may_be_any_number_of_groups() {
    let names = |range: std::ops::Range<i32>| {
        range.map(|index| format!("a rather long name for group {index}")).collect::<Vec<_>>()
    };
    assert!(meet(ball!(group = { names(0..200) }), ball!(collidesWith = { names(199..400) })));
    assert!(!meet(ball!(group = { names(0..200) }), ball!(collidesWith = { names(200..400) })));
}

#[test]
fn either_mask_can_veto_and_groups_must_pass_too() {
    let top = Layers::bit(31);
    assert!(meet(ball!(layer={Layers::PLAYER} mask={top}), ball!(layer = { top | Layers::WALL })));
    assert!(!meet(ball!(layer={Layers::PLAYER} mask={top}), ball!(layer={top} mask={!Layers::PLAYER})));
    assert!(meet(ball!(layer={0x8000_0000} mask={0xffff_ffff}), ball!(mask = { top })));
    assert!(!meet(ball!(mask={Layers::ENEMY} collidesWith="b"), ball!(group = "b")));
    assert!(!meet(ball!(mask={top} collidesWith="c"), ball!(layer={top} group="b")));
    assert!(meet(
        ball!(collisionGroups={0b01} collisionFilter={0b10}),
        ball!(collisionGroups={0b10} collisionFilter={0b01})
    ));
    assert!(!meet(
        ball!(collisionGroups={0b01} collisionFilter={0b10}),
        ball!(collisionGroups={0b10} collisionFilter={0b10})
    ));
}

#[test]
fn layers_on_an_owner_reach_its_colliders_also_at_run_time() {
    let mut game = game();
    let (plain, own) = (use_collider(), use_collider());
    let body: RigidBody = spawn(scene! {
        <rigid-body isStatic layer={Layers::WALL}>
            {ball!(ref={plain})}
            {ball!(ref={own} layer={Layers::PICKUP})}
        </rigid-body>
    });
    let detector: Detector = spawn(scene! { <detector mask={Layers::WALL}>{ball!()}{ball!()}</detector> });
    game.step(1);
    assert_eq!((plain.layer(), own.layer()), (Layers::WALL, Layers::PICKUP));
    assert_eq!((plain.overlaps().len(), own.overlaps().len()), (2, 0), "colliders of one owner never meet");
    assert_eq!((plain.body(), detector.bodies()), (Some(body), vec![body]));

    body.set_layer(Layers::ENEMY);
    game.step(1);
    assert!(!detector.is_detecting());
    detector.set_mask(Layers::ALL);
    game.step(1);
    assert_eq!(CollisionSystem::active_contacts().len(), 4);
}

#[test]
fn layers_have_names_both_ways() {
    let game = game();
    let names: Vec<String> = (0..9).filter_map(|index| Layers::bit(index).name()).collect();
    assert_eq!(
        names,
        ["Default", "Player", "Enemy", "PlayerBullet", "EnemyBullet", "Wall", "Pickup", "Trigger", "Layer 8"]
    );
    assert_eq!(
        (Layers::named("EnemyBullet"), Layers::named("Layer 31"), Layers::named("Water")),
        (Some(Layers::ENEMY_BULLET), Some(Layers::bit(31)), None)
    );

    Layers::bit(9).set_name("Water");
    assert_eq!(Layers::named("Water").and_then(Layers::index), Some(9));
    assert_eq!(spawn::<Collider>(ball!(layer = "Water")).layer(), Layers::bit(9));
    assert_eq!(format!("{:?}", Layers::bit(9) | Layers::WALL), "Layers(Wall | Water)");
    Layers::bit(10).set_name("Water");
    assert!(game.warnings()[0].contains("another layer is named \"Water\""));
    drop(game);
    assert_eq!(Layers::named("Water"), None, "names end with their game");
}

//! Fights, trials and treasure.

use super::*;

const ARMED: &[(Item, u32)] = &[(Item::Sword, 1), (Item::Lantern, 1)];

fn in_group(group: &str) -> Vec<Collider> {
    CollisionSystem::query_shape(&shapes::circle(1e3), [0, 0], 0, &QueryFilter::all().groups([group]))
}

fn is_blocked(gate: &str) -> bool {
    !CollisionSystem::query_point(actor(gate).position(), &QueryFilter::all().groups(["wall"])).is_empty()
}

#[test]
fn each_exit_has_an_entrance_and_each_room_a_name_in_both_languages() {
    let mut game = game_at("village", "start", &[]);
    let (mut waiting, mut seen) = (vec![Place::default()], Vec::new());
    while let Some(place) = waiting.pop() {
        let (map, _) = place.find().unwrap_or_else(|| panic!("{place:?} is not there"));
        let exits = map.objects().into_iter().filter(|object| object.class() == "Exit");
        waiting.extend(exits.map(|exit| Place::new(exit.name(), &place.room)).filter(|next| !seen.contains(next)));
        seen.push(place);
    }
    assert_eq!(seen.iter().map(|place| &place.room).collect::<std::collections::BTreeSet<_>>().len(), 9);

    let ids = |file: &str| Vec::from_iter(file.lines().filter_map(|line| Some(line.split_once(" = ")?.0.to_owned())));
    let [english, german] =
        [include_str!("../../../assets/adventure/en.ftl"), include_str!("../../../assets/adventure/de.ftl")];
    assert_eq!(ids(english), ids(german));
    assert!(seen.iter().all(|place| ids(english).contains(&place.room)));
    // The font has every letter.
    let letters: String = german.chars().filter(|letter| letter.is_alphabetic()).collect();
    game.mount(scene! { <text text={letters} /> });
    game.frame();
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_hit_stops_time_for_a_moment_and_throws_sparks() {
    let mut game = game_at("meadow", "village", ARMED);
    let (slime, time, foes) = (in_group("foe")[0].parent().unwrap(), use_time(), in_group("foe").len());
    slime.teleport(actor("wren").position() + vec2(0.0, 16.0));
    hit(&mut game, Key::X);
    game.step(1);
    let sparks = use_game().child::<Node>("effects").unwrap().children();
    assert!(sparks.iter().any(|node| node.cast::<oxel::Particles>().is_some_and(|sparks| sparks.count() > 0)));
    let before = time.get();
    game.step(2);
    assert_eq!(time.get(), before);

    game.step(30);
    slime.teleport(actor("wren").position() + vec2(0.0, 16.0));
    hit(&mut game, Key::X);
    game.step(5);
    assert_eq!((in_group("foe").len(), slime.is_alive()), (foes - 1, false));
}

#[test]
fn a_foe_goes_round_a_pool_and_a_hero_who_falls_wakes_at_the_shrine_with_the_bag() {
    let mut game = game_at("hall", "shrine", ARMED);
    let mut foes = in_group("foe").into_iter().map(|foe| foe.parent().unwrap());
    let chaser = foes.next().unwrap();
    foes.for_each(Node::destroy);
    chaser.teleport([208, 150]);
    actor("wren").teleport([208, 202]);
    assert!(game.step_until(600, || use_quest().health.get() == 3), "it is at {}", chaser.position());

    assert!(game.step_until(3000, || use_quest().health.get() == 0));
    game.step(10);
    click(&mut game, "Wake at the shrine");
    assert_eq!((room().as_str(), use_quest().health.get(), use_quest().has(Item::Sword)), ("hall", 4, true));
    assert!(actor("wren").position().distance(actor("shrine").position()) < 24.0 && !use_game().is_paused());
}

#[test]
fn a_dash_needs_the_boots_and_nothing_hurts_during_it() {
    let dash = |items| {
        let mut game = game_at("village", "start", items);
        let start = actor("wren").position();
        hit(&mut game, Key::C);
        game.mount(scene! { <collider group="harm" position={start + vec2(0.0, 12.0)} shape={shapes::circle(9)} /> });
        game.step(20);
        (actor("wren").position().y - start.y > 30.0, use_quest().health.get())
    };
    assert_eq!([dash(&[]), dash(&[(Item::Boots, 1)])], [(false, 3), (true, 4)]);
}

#[test]
fn a_gate_takes_one_key_and_stays_open() {
    let mut game = game_at("hall", "shrine", &[(Item::Key, 1)]);
    use_actor(&mut game, "outer-gate");
    use_actor(&mut game, "inner-gate");
    assert_eq!([is_blocked("outer-gate"), is_blocked("inner-gate"), shows(&game, "It is locked")], [false, true, true]);
    use_game().change_scene("adventure-room");
    game.step(30);
    assert_eq!((is_blocked("outer-gate"), use_quest().count(Item::Key)), (false, 0));
}

#[test]
fn the_chapel_opens_only_if_all_four_braziers_burn_at_once() {
    let mut game = game_at("chapel", "hall", ARMED);
    in_group("foe").into_iter().for_each(|foe| foe.parent().unwrap().destroy());
    use_actor(&mut game, "brazier-1");
    game.step(17 * 60);
    ["brazier-2", "brazier-3", "brazier-4"].into_iter().for_each(|brazier| use_actor(&mut game, brazier));
    assert!(is_blocked("gate"));
    use_actor(&mut game, "brazier-1");
    game.step(17 * 60);
    assert_eq!((is_blocked("gate"), in_group("flame").len()), (false, 5));
}

#[test]
fn the_king_can_be_hit_only_when_a_flame_has_brought_him_down() {
    let mut game = game_at("lair", "vault", &[(Item::Sword, 1), (Item::Lantern, 1), (Item::Heart, 16)]);
    actor("wren").teleport(actor("king").position() + vec2(0.0, -12.0));
    game.step(200);
    hit(&mut game, Key::Enter);
    let bar = || crate::descendants(*use_game()).into_iter().find_map(Node::cast::<oxel::ProgressBar>).unwrap().value();
    let swing = |game: &mut Headless| {
        actor("wren").teleport(actor("king").position() + vec2(0.0, -12.0));
        game.step(1);
        hit(game, Key::X);
        game.step(20);
    };
    (0..10).for_each(|_| swing(&mut game));
    assert_eq!((bar(), is_blocked("trap")), (1.0, true));

    use_actor(&mut game, "brazier-3");
    assert!(game.step_until(600, || !in_group("wings").is_empty()));
    swing(&mut game);
    assert!(bar() < 1.0 && in_group("flame").is_empty());
}

//! The methods of JavaScript's arrays, maps, strings and `Math`. Each expected value is what JavaScript gives.

use oxel::fraxel::*;

fn numbers() -> Array<f64> {
    Array::generate(4.0, |index| index + 1.0)
}

#[test]
fn an_array_changes_in_place() {
    let array = Array::new();
    array.push(2.0);
    array.unshift(1.0);
    array.extend([3.0, 4.0]);
    array.set(4.0, 5.0);
    assert_eq!((array.length(), array.at(1.0), array.pop()), (5.0, 2.0, Some(5.0)));
    assert_eq!([array.splice(-3.0, 2.0, [9.0]).join(","), array.join(",")], ["2,3", "1,9,4"]);
    assert_eq!(array.reverse().join(","), "4,9,1");
    assert_eq!(array.sort_by(|a, b| b - a).join(","), "9,4,1");
    assert!(array.fill(0.0) == array && array.join(",") == "0,0,0");
}

#[test]
fn an_array_gives_new_ones() {
    let made = [
        numbers().slice(1.0, -1.0),
        numbers().concat([7.0]),
        numbers().map(|number| number * 2.0),
        numbers().filter(|number| number > 2.0),
        numbers().flat_map(|number| Array::from([number, 0.0])),
        numbers().indexed().map(|(number, index)| number * index),
    ];
    let expected = ["2,3", "1,2,3,4,7", "2,4,6,8", "3,4", "1,0,2,0,3,0,4,0", "0,2,6,12"];
    assert_eq!(made.map(|array| array.join(",")), expected);
}

#[test]
fn an_array_is_searched_and_walked() {
    let (array, is_large) = (numbers(), |number| number > 2.0);
    assert_eq!((array.find(is_large), array.find_index(is_large), array.find_index(|_| false)), (Some(3.0), 2.0, -1.0));
    assert_eq!(
        [array.some(is_large), array.every(is_large), array.includes(4), array.includes(5)],
        [true, false, true, false]
    );
    assert_eq!(
        [array.index_of(2), array.index_of(9), array.reduce(10.0, |sum, number| sum + number)],
        [1.0, -1.0, 20.0]
    );

    let mut seen = Vec::new();
    array.for_each_indexed(|(number, index)| seen.push(number - index));
    assert_eq!(seen, [1.0; 4]);
    let growing = array.iter().inspect(|&number| _ = (number == 1.0).then(|| array.push(5.0)));
    assert_eq!(Vec::from_iter(growing), Vec::from_iter(count(1.0, 5.5)));
}

#[test]
fn maps_and_sets_hold_each_key_once() {
    let map: Map<String, f64> = Map::new();
    [("b", 1.0), ("a", 2.0), ("b", 3.0)].into_iter().for_each(|(key, value)| map.set(key, value));
    assert_eq!((map.size(), map.get("b"), map.get("c"), map.has("a")), (2.0, Some(3.0), None, true));
    assert_eq!(Vec::from_iter(map.iter()), [("b".to_owned(), 3.0), ("a".to_owned(), 2.0)]);
    assert_eq!(map.entries().at(1.0), ("a".to_owned(), 2.0));
    map.clear();
    assert!(!map.has("a"));

    let set: Set<f64> = Set::new();
    [3, 1, 3, 2].into_iter().for_each(|number| set.add(number));
    assert_eq!([set.delete(1), set.delete(1), set.has(1), set.has(2)], [true, false, false, true]);
    assert_eq!((set.values().join(","), set.iter().sum::<f64>()), ("3,2".to_owned(), 5.0));
    set.clear();
    assert_eq!(set.size(), 0.0);
}

#[test]
fn a_string_counts_in_utf_16() {
    let text = "é🎮a,a";
    assert_eq!([text.length(), text.index_of("a"), text.last_index_of("a"), text.index_of("z")], [6.0, 3.0, 5.0, -1.0]);
    assert_eq!([text.char_code_at(0.0), text.char_code_at(1.0)], [233.0, 55356.0]);
    assert_eq!([text.letter(3.0), text.letter(6.0)], [Some("a".to_owned()), None]);
    assert_eq!([text.letters().join("|"), text.split_by(",").join("|")], ["é|🎮|a|,|a", "é🎮a|a"]);
    assert_eq!([text.substring(3.0, 1.0), text.slice(-3.0, -1.0), "ab".repeated(2.0)], ["🎮", "a,", "abab"]);
    assert_eq!(["7".pad_start(4.0, "ab"), "7".pad_end(3.0, "."), "long".pad_end(2.0, ".")], ["aba7", "7..", "long"]);
}

#[test]
fn math_and_bits() {
    let pairs = [
        (Math::abs(-2.0), 2.0),
        (Math::acos(0.0), Math::PI / 2.0),
        (Math::asin(0.5), Math::PI / 6.0),
        (Math::atan(1.0), Math::PI / 4.0),
        (Math::atan2(1.0, -1.0), Math::PI * 0.75),
        (Math::cbrt(-27.0), -3.0),
        (Math::ceil(-1.5), -1.0),
        (Math::floor(-1.5), -2.0),
        (Math::trunc(-1.7), -1.0),
        (Math::cos(Math::PI / 3.0), 0.5),
        (Math::sin(Math::PI / 6.0), 0.5),
        (Math::tan(Math::PI / 4.0), 1.0),
        (Math::tanh(Math::log(3.0)), 0.8),
        (Math::exp(1.0), std::f64::consts::E),
        (Math::hypot(3.0, 4.0), 5.0),
        (Math::imul(4_294_967_295.0, 5.0), -5.0),
        (Math::log10(1000.0), 3.0),
        (Math::log2(8.0), 3.0),
        (Math::min(1.0, -1.0), -1.0),
        (Math::pow(2.0, -2.0), 0.25),
        (Math::sign(-7.0), -1.0),
        (Math::sqrt(2.25), 1.5),
        (Bits::of(-1.9).into(), -1.0),
        (Bits::and(6.0, 3.0), 2.0),
        (Bits::xor(6.0, 3.0), 5.0),
        (Bits::not(6.0), -7.0),
        (Bits::shift_left(1.0, 31.0), -2_147_483_648.0),
        (Bits::shift_right(-8.0, 33.0), -4.0),
    ];
    for (index, (found, expected)) in pairs.into_iter().enumerate() {
        assert!((found - expected).abs() < 1e-12, "row {index} is {found}");
    }

    let _game = Headless::new(8, 8);
    let expected = f64::from(Random::value());
    Random::seed(0);
    assert_eq!(Math::random(), expected);
}

#[test]
fn values_convert_as_in_javascript() {
    assert_eq!([0.0, 2.0].map(|number| number.truthy().unwrap_or(9.0)), [9.0, 2.0]);
    assert_eq!([Some(1.0).to_text(), None::<f64>.to_text()], ["1", "undefined"]);
    assert!(Some(2.0).defined() == 2.0 && None::<f64>.defined().is_nan());

    let _game = Headless::new(8, 8);
    assert_ne!(symbol("id"), symbol("id"));
}

#[test]
fn a_variable_is_shared_by_its_clones() {
    for variable in [Var::new(1.0), Var::unset(), use_ref(1.0)] {
        let same = variable.clone();
        same.set(2.0);
        assert_eq!(variable.get(), 2.0);
    }
}

class! {
    struct Entity: Object {
        health: f64,
    }
}

class! {
    struct Zombie: Entity {}
}

#[test]
fn an_object_is_of_its_class_and_its_bases_and_finds_its_node() {
    let mut game = Headless::new(8, 8);
    let (zombie, limb) = (Zombie::blank(), use_group());
    zombie.on_mount(|zombie: &Zombie| zombie.health.set(zombie.me::<Transform>().position().x.into()));
    let node = game
        .mount(scene! { <transform position={6} script={zombie.clone()}><group ref={limb} /></transform> })
        .unwrap();

    let entity = limb.parent_script::<Entity>().unwrap();
    assert!(entity.is::<Zombie>() && !Entity::blank().is::<Zombie>());
    assert!(
        entity.health.get() == 6.0 && entity.cast() == Some(zombie.clone()) && entity.identity() == zombie.identity()
    );
    assert_eq!((node.script_as(), limb.script_as::<Zombie>()), (Some(zombie), None));
    assert_eq!((limb.parent_node(), node.parent_node()), (Some(node), None));
    assert!(limb.get_global_position().equals(6));
}

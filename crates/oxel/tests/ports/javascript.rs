//! JavaScript's meanings, in `oxel::fraxel`.

use oxel::fraxel::*;

#[test]
fn numbers_print_as_in_javascript() {
    let numbers = [3.0, -0.0, 0.1 + 0.2, 1e21, 1e20, 1e-7, f64::NAN, f64::NEG_INFINITY];
    let printed = Array::from(numbers).join(" ");
    assert_eq!(printed, "3 0 0.30000000000000004 1e+21 100000000000000000000 1e-7 NaN -Infinity");
    assert_eq!(
        [Math::to_fixed(2.5, 0.0), Math::to_fixed(1.005, 2.0), Math::to_radix(255.0, 16.0)],
        ["3", "1.00", "ff"]
    );
    let rounded = [3.14259, 0.0, 99.99, 123_456.0, 0.000_123_44].map(|number| Math::to_precision(number, 3.0));
    assert_eq!(rounded, ["3.14", "0.00", "100", "1.23e+5", "0.000123"]);
}

#[test]
fn numbers_round_parse_and_shift_as_in_javascript() {
    assert_eq!([-2.5, 2.5, 0.499_999_999_999_999_94].map(Math::round), [-2.0, 3.0, 0.0]);
    assert!(Math::max(1.0, f64::NAN).is_nan() && Math::parse("3px").is_nan());
    assert_eq!([Math::parse(" "), Math::parse_float("3.5px"), Math::parse_int("-12.9", 10.0)], [0.0, 3.5, -12.0]);
    assert_eq!([Bits::or(4_294_967_297.5, 0.0), Bits::shift_right_unsigned(-1.0, 0.0)], [1.0, 4_294_967_295.0]);
}

#[test]
fn zero_nan_and_empty_text_are_false() {
    assert_eq!([0.0, f64::NAN, -1.0].map(|number| number.is_truthy()), [false, false, true]);
    assert_eq!(["", "0"].map(|text| text.to_owned().is_truthy()), [false, true]);
}

#[test]
fn an_array_is_shared_and_may_change_while_it_is_walked() {
    let numbers = Array::from([10.0, 9.0, 1.0]);
    let same = numbers.clone();
    assert!(same == numbers && numbers.copied() != numbers);

    let mut seen = Vec::new();
    numbers.for_each(|number| {
        seen.push(number);
        same.shift();
    });
    assert_eq!((seen, numbers.join(",")), (vec![10.0, 1.0], "1".to_owned()));
    assert_eq!(Array::from([10.0, 9.0, 1.0]).sort().join(","), "1,10,9");
    assert_eq!(numbers.copied().set_length(3.0).join("-"), "1--");
    assert_eq!((numbers.get(-1.0), numbers.get(0.5), numbers.get_relative(-1.0)), (None, None, Some(1.0)));
}

#[test]
fn a_map_keeps_the_order_of_insertion() {
    let map = Map::<String, f64>::new();
    for (key, value) in [("b", 1.0), ("a", 2.0), ("c", 3.0), ("b", 4.0)] {
        map.clone().set(key, value);
    }
    map.delete("a");
    map.set("a", 5.0);
    assert_eq!((map.keys().join(""), map.values().join("")), ("bca".to_owned(), "435".to_owned()));

    for key in ["10", "02", "9"] {
        map.set(key, 0.0);
    }
    assert_eq!(map.as_object().keys().join(" "), "9 10 b c a 02");
}

#[test]
fn each_game_has_globals_of_its_own() {
    const LIVES: Global<f64> = Global::new(|| 3.0);
    for _ in 0..2 {
        let _game = Headless::new(8, 8);
        LIVES.set(LIVES.get() - 1.0);
        assert_eq!(LIVES.get(), 2.0);
    }
}

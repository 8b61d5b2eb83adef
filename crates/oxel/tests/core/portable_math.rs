//! The portable functions.

use super::*;

#[test]
fn each_agrees_with_the_systems_to_a_few_digits() {
    for x in (1..100).map(|step| step as f32 / 100.0) {
        let pairs = [
            (math::sin(x), x.sin()),
            (math::cos(x), x.cos()),
            (math::tan(x), x.tan()),
            (math::asin(x), x.asin()),
            (math::acos(x), x.acos()),
            (math::atan2(x, -2), x.atan2(-2.0)),
            (math::exp(x), x.exp()),
            (math::ln(x), x.ln()),
            (math::pow(3, x), 3.0_f32.powf(x)),
        ];
        assert!(pairs.iter().all(|(ours, systems)| (ours - systems).abs() < 1e-5), "{x}: {pairs:?}");
    }
}

#[test]
fn each_gives_the_same_bits_on_every_system() {
    // For each of these, glibc 2.36 gives the next number up or down.
    let results = [
        (math::sin(0.095), 0x3dc2_4479),
        (math::cos(0.821), 0x3f2e_761c),
        (math::tan(0.068), 0x3d8b_7aa3),
        (math::asin(0.025), 0x3ccc_d243),
        (math::acos(0.172), 0x3fb2_ef98),
        (math::atan2(0.248, 2), 0x3dfc_a98b),
        (math::exp(0.115), 0x3f8f_998c),
        (math::ln(0.057), 0xc037_5750),
        (math::pow(3, 0.079), 0x3f8b_9b02),
    ];
    assert_eq!(results.map(|(result, _)| result.to_bits()), results.map(|(_, bits)| bits));
}

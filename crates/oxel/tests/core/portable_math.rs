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

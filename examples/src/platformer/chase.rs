//! The camera.

use oxel::prelude::*;

use super::hero::Hero;

/// Follows the hero but not its jumps, so that the place where it will land stays in view.
#[component]
pub fn Chase(hero: Hero, limit: Rect) -> Element {
    let mut level = 0.0_f32;
    let focus = use_computed(move || {
        let Vec2 { x, y } = hero.body.position();
        level = if hero.body.is_grounded() { y } else { level.max(y) };
        vec2(x, level)
    });
    scene! { <camera ref={hero.camera} position={focus} zoom={2} offset={[-50, 16]} smoothing={5} limit={limit} /> }
}

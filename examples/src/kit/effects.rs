//! Sounds, sparks and words that come and go by themselves.
//!
//! Spawn the components with [`Round::spawn`](super::Round::spawn).

use oxel::prelude::*;

use super::{Label, SMALL, use_round};

/// Plays a sound once, even if the caller is destroyed meanwhile. It ends with the level.
pub fn play(sound: Sound) {
    let player = use_audio();
    use_round()
        .spawn(scene! { <audio-player ref={player} sound={sound} autoPlay onEnded={move || player.destroy()} /> });
}

/// Sparks that fly apart and shrink.
#[component]
pub fn Burst(
    position: Vec2,
    color: Color,
    #[prop(default = 10)] count: usize,
    /// How far the fastest gets, in pixels.
    #[prop(default = 24)]
    reach: f32,
    /// The side of a spark at first, in pixels.
    #[prop(default = 4)]
    size: f32,
) -> Element {
    let (burst, progress) = (use_node::<Canvas>(), use_signal(0.0));
    let ends: Vec<Vec2> = (0..count).map(|_| Random::direction() * reach * Random::range(0.3..1.0)).collect();
    tween(0.0, 1.0, 0.45, move |t| progress.set(t)).on_complete(move || burst.destroy());

    let draw = move |pen: &mut Pen| {
        let (flown, side) = (easing::ease_out_cubic(progress.get()), (size * (1.0 - progress.get())).ceil());
        for &end in &ends {
            pen.color(color).fill_rectangle(end * flown - side / 2.0, Vec2::splat(side));
        }
    };
    scene! { <canvas ref={burst} position={position} zIndex={50} draw={draw} /> }
}

/// A few words that rise and fade, such as the points just scored.
#[component]
pub fn Popup(
    position: Vec2,
    text: String,
    color: Color,
    #[prop(default = SMALL)] size: f32,
    #[prop(default = 0.9)] seconds: f32,
) -> Element {
    let (popup, progress) = (use_group(), use_signal(0.0));
    tween(0.0, 1.0, seconds, move |t| progress.set(t)).on_complete(move || popup.destroy());

    scene! {
        <group ref={popup} position={position} zIndex={60}>
            <Label text={text} size={size} align="center"
                position={move || [0, -size - 18.0 * easing::ease_out_cubic(progress.get())]}
                color={move || color.with_alpha(1.0 - easing::ease_in_cubic(progress.get()))} />
        </group>
    }
}

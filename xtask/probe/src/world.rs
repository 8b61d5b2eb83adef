//! A little of everything whose result could differ from platform to platform.

use oxel::prelude::*;

#[component]
pub fn World(swatch: Texture) -> Element {
    let (hero, label) = (use_rigid_body(), use_text());
    use_update(move |_| {
        hero.set_velocity((Input::stick(GamepadAxis::LeftX) * 120.0, hero.velocity().y));
        if Input::just_pressed(Key::Space) && hero.is_grounded() {
            hero.apply_impulse([0, -300]);
        }
    });
    let walls = [([0, 170], [320, 10]), ([-10, -400], [10, 580]), ([320, -400], [10, 580])].map(|(position, size)| {
        scene! { <group position={position}><rectangle size={size} fillColor="#5cb85a" /><collider isStatic /></group> }
    });
    let pile = (0..120).map(|index| {
        let shape = if index % 4 == 0 { shapes::circle(4) } else { shapes::regular_polygon(2 + index % 4, 6) };
        scene! {
            <rigid-body
                position={[Random::range(70..250), Random::range(-300..100)]}
                rotation={Random::range(0..360)}
                canRotate
                bounce={0.3}
            >
                <geometry shape={shape} fillColor="#4f9de0" />
                <collider />
            </rigid-body>
        }
    });
    scene! {
        {walls}
        {pile}
        <rigid-body ref={hero} isCharacter position={[20, 100]}>
            <rectangle size={[12, 16]} fillColor="#ff8a3d" />
            <collider />
            <particles rate={30} />
            <light radius={90} shadows />
        </rigid-body>
        <lighting ambient="#bbb" />
        <text ref={label} position={[4, 4]} fontSize={11} text="Office Zoë Привет" />
        <text position={[4, 18]} fontSize={11} fontFamily="serif" text="Serif" />
        <sprite position={move || label.size()} texture={swatch} />
        <touch-stick position={[40, 140]} />
        <touch-button position={[280, 140]} action={Key::Space} />
    }
}

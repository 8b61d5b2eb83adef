//! A frame that spawns nothing allocates nothing. Drawing curves and turned rectangles does, in tiny-skia.

use oxel::prelude::*;

#[test]
fn a_steady_frame_does_not_allocate() {
    let mut game = Headless::new(320, 180);
    let (enters, spin) = (use_signal(0u32), use_signal(0.0));
    let texture = Texture::from_rgba(2, 2, &[200; 16]).unwrap();
    let circling = (0..200).map(|index| {
        let (collider, center) = (use_collider(), vec2(Random::range(0..320), Random::range(0..180)));
        use_event(collider, ColliderEntered, move |_| enters.update(|enters| *enters += 1));
        use_event(collider, Collided, |_| {});
        use_update(move |_| collider.set_position(center + Vec2::from_angle(spin.peek() + index as f32) * 20.0));
        scene! {
            <collider ref={collider} group="swarm" collidesWith="swarm" shape={shapes::circle(4)}>
                <sprite texture={texture} zIndex={index % 3} />
            </collider>
        }
    });
    let stack = (0..20).map(|index| {
        scene! {
            <rigid-body canRotate canSleep={false} position={[index % 4 * 30, 160 - index / 4 * 10]}>
                <sprite texture={texture} displaySize={10} />
                <collider shape={shapes::rectangle(10, 10)} />
            </rigid-body>
        }
    });
    game.mount(scene! {
        {circling}
        {stack}
        <collider isStatic position={[-50, 170]} shape={shapes::rectangle(400, 10)} />
        <rigid-body isCharacter position={[200, 150]}>
            <collider shape={shapes::capsule(16, 4)} />
            <camera smoothing={4} />
        </rigid-body>
        <ray-cast position={[160, 90]} direction={[100, 0]} rotation={move || spin.get().to_degrees()} />
        <text text="Still" />
        <rectangle size={[10, 10]} strokeColor="#f00" />
    });
    use_update(move |delta| spin.set(spin.get() + 3.0 * delta));

    let mut play = |frames| {
        for _ in 0..frames {
            game.step(1);
            game.frame();
        }
    };
    play(600);
    let before = enters.get();
    assert_eq!(allocation_counter::measure(|| play(200)).count_total, 0);
    assert!(enters.get() > before + 200);
}

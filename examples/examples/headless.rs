//! A game without a window, stepped by hand: give input, run frames, then look at the nodes or the pixels.

use oxel::prelude::*;

/// Drops a ball, says when it comes to rest, and saves a picture of its path.
pub fn main() -> Result<(), Error> {
    let mut game = Headless::new(480, 270);
    let (ball, trail) = (use_rigid_body(), use_group());
    use_press(Key::Space, move || ball.apply_impulse([190, -250]));
    game.try_mount(scene! {
        <group position={[0, 250]}>
            <rectangle size={[480, 20]} fillColor="#348553" />
            <collider isStatic />
        </group>
        <collider isStatic position={[480, 0]} shape={shapes::rectangle(20, 270)} />
        <group ref={trail} />
        <rigid-body ref={ball} position={[30, 80]} bounce={0.7}>
            <geometry shape={shapes::circle(10)} fillColor="#e4434b" />
            <collider />
        </rigid-body>
    })?;

    game.tap(Key::Space);
    let has_stopped = game.step_until(600, || {
        trail.spawn(scene! { <geometry position={ball.position()} shape={shapes::circle(1.5)} /> });
        ball.is_asleep()
    });
    assert!(has_stopped, "the ball is still moving, at {}", ball.position());

    let path = std::env::temp_dir().join("oxel-headless.png");
    game.save_png(&path)?;
    println!("The ball came to rest after {} frames. Its path is in {}", use_game().frame_count(), path.display());
    Ok(())
}

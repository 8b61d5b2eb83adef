//! Colliders report when they begin and cease to touch, and groups decide who meets whom.

use oxel::prelude::*;

#[component]
fn Target(position: Vec2, shape: Shape, group: &'static str) -> Element {
    let collider = use_collider();
    let is_touched = use_condition(collider, ColliderEntered, ColliderExited);
    scene! {
        <group position={position}>
            <geometry shape={shape} fillColor={use_when(is_touched, "#ffd447", "#463c63")} />
            {/* Without a shape, it takes that of the geometry beside it. */}
            <collider ref={collider} group={group} />
            <text position={[0, 56]} textAlign="center" text={group} />
        </group>
    }
}

#[component]
fn Main() -> Element {
    let probe = use_collider();
    use_update(move |_| probe.set_position(Input::pointer().unwrap_or(probe.position())));

    let arch =
        shapes::polygon([[-40, 40], [-40, -40], [40, -40], [40, 40], [20, 40], [20, -10], [-20, -10], [-20, 40]]);
    scene! {
        <Target position={[100, 130]} shape={shapes::circle(40)} group="solid" />
        <Target position={[240, 130]} shape={arch} group="solid" />
        <Target position={[380, 130]} shape={shapes::regular_polygon(5, 42)} group="ghost" />
        <collider ref={probe} position={[240, 235]} shape={shapes::circle(10)} collidesWith="solid">
            <geometry shape={shapes::circle(10)} fillColor="#e4434b" />
        </collider>
        <text position={[12, 12]} text="Move the pointer. It meets only what is solid." />
    }
}

/// The game, for a window or for a test.
pub fn game() -> Result<Game, Error> {
    create_game(scene! { <Game width={480} height={270} title="Collision" background="#171326"><Main /></Game> })
}

fn main() -> Result<(), Error> {
    game()?.play()
}

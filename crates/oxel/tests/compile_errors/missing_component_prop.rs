use oxel::prelude::*;

#[component]
fn Enemy(position: Vec2, max_health: i32) -> Element {
    scene! { <text position={position} text={max_health} /> }
}

fn main() {
    let _ = scene! { <Enemy position={[8, 8]} /> };
}

use oxel::prelude::*;

#[component]
fn Enemy(#[prop(default = 3)] max_health: i32) -> Element {
    scene! { <text text={max_health} /> }
}

fn main() {
    let _ = scene! { <rectangle size={[8, 8]} fillColr="#fff" /> };
    let _ = scene! { <Enemy maxHelth={5} /> };
}

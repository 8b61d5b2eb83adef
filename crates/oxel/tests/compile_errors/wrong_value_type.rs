use oxel::prelude::*;

#[component]
fn Enemy(health: i32) -> Element {
    scene! { <text text={health} /> }
}

fn main() {
    let name = use_signal("Ada");
    let _ = scene! { <transform rotation="left" /> };
    let _ = scene! { <transform position={[1, 2, 3]} /> };
    let _ = scene! { <transform visible={name} /> };
    let _ = scene! { <transform rotation={move || name.get()} /> };
    let _ = scene! { <Enemy health="full" /> };
    let _ = scene! { <text text={vec![1, 2]} /> };
    let _ = scene! { <transform>{42}</transform> };
}

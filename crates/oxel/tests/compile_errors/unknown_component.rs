use oxel::prelude::*;

#[component]
fn Enemy() -> Element {
    scene! { <transform /> }
}

fn main() {
    let _ = scene! { <Enemi /> };
}

use oxel::prelude::*;

fn main() {
    let body = use_node::<RigidBody>();
    let _ = scene! { <sprite ref={body} /> };
}

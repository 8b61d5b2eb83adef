use oxel::prelude::*;

fn main() {
    let player = use_node::<Transform>();
    let _ = scene! { <sprite position={player.} /> };
    let _ = scene! { <sprite position= /> };
    let _ = scene! { <sprite position=[1, 2] /> };
    let _ = scene! { <sprite posi };
    let _ = scene! { <text text="">Hello</text> };
}

use oxel::prelude::*;

fn main() {
    let _ = scene! { <rectangle fillColor="#fff" /> };
    let _ = scene! { <tilemap map={["##"]} /> };
}

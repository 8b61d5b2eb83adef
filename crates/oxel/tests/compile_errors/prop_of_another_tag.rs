use oxel::prelude::*;

fn main() {
    let _ = scene! { <sprite fillColor="#fff" /> };
}

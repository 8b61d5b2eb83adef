use oxel::prelude::*;

fn main() {
    let _ = scene! { <transform><sprite /></group> };
    let _ = scene! { <transform><sprite></transform> };
    let _ = scene! { <sprite /></sprite> };
}

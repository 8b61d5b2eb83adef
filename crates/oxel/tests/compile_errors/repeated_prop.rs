use oxel::prelude::*;

fn main() {
    let _ = scene! { <rectangle size={[8, 8]} size={[4, 4]} /> };
    let _ = scene! { <sprite flipX flip_x={false} /> };
}

use oxel::prelude::*;

fn main() {
    let sprite = use_node::<Sprite>();
    use_event(sprite, Timeout, |_| {});
    let _ = scene! { <sprite onTimeout={|_| {}} /> };
}

use oxel::prelude::*;

fn main() {
    let _ = scene! {
        <transform>
            <sprit />
            <rigid-bodi />
        </transform>
    };
}

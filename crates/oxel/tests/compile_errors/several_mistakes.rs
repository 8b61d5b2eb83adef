use oxel::prelude::*;

fn main() {
    let _ = scene! {
        <transform position={[0, 0]} position={[1, 1]}>
            <sprit />
            <timer />
            <sprite opacity="half" />
            <text text="Hi" fontSise={8} />
        </group>
    };
}

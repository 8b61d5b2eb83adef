use oxel::prelude::*;

use crate::support::*;

/// Writes its markup out ten times over for each `x`, into one `scene!`.
macro_rules! repeated {
    ([] $($markup:tt)*) => { scene! { $($markup)* } };
    ([x $($more:tt)*] $($markup:tt)*) => {
        repeated!([$($more)*]
            $($markup)* $($markup)* $($markup)* $($markup)* $($markup)*
            $($markup)* $($markup)* $($markup)* $($markup)* $($markup)*
        )
    };
}

#[component]
fn Dot(x: f32) -> Element {
    scene! { <rectangle position={[x, 0]} size={1} fillColor="#0f0" /> }
}

#[test]
fn a_scene_of_500_elements_compiles_and_mounts() {
    let mut game = Headless::new(100, 1);
    let mut columns = 0..;
    game.mount(repeated!([x x]
        <transform position={[columns.next().unwrap(), 0]}>
            <rectangle size={[1, 1]} fillColor={[1, 0, 0]} />
            <Dot x={0} />
        </transform>
        <timer duration={1} />
        <sprite flipX />
    ));
    assert_eq!(game.node_count(), 500);
    assert_eq!(letters(&mut game), ["G".repeat(100)]);
}

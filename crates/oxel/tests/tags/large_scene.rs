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

#[test]
fn games_with_much_to_draw_run_side_by_side_under_rayon() {
    use rayon::prelude::*;

    let last_pixel = |red: u8| {
        let mut game = Headless::new(1024, 1024);
        let texture = Texture::from_rgba(1, 1, &[red, 0, 0, 255]).unwrap();
        game.mount(scene! { {(0..4).map(|_| scene! { <sprite texture={texture} displaySize={1024} /> })} });
        game.pixel(1023, 1023)[0]
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    let reds: Vec<u8> = pool.install(|| (0..100).into_par_iter().with_max_len(1).map(last_pixel).collect());
    assert_eq!(reds, Vec::from_iter(0..100));
}

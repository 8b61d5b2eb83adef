//! `<light>` and `<lighting>`.

use super::*;

/// A white floor in the dark, with `world` on it.
fn dark_room(world: impl FnOnce() -> Element) -> Headless {
    let mut game = Headless::new(320, 180);
    game.mount(scene! { <rectangle position={-2000} size={4000} />{world()}<lighting ambient="#000" /> });
    game
}

fn light_at(game: &mut Headless, x: u32, y: u32) -> u8 {
    game.pixel(x, y)[0]
}

fn wall(x: i32, y: i32) -> Element {
    scene! { <collider isStatic position={[x, y]} shape={shapes::rectangle(16, 16)} /> }
}

#[test]
fn lighting_multiplies_what_is_before_it_by_the_ambient_plus_all_lights() {
    let mut game = Headless::new(320, 180);
    game.mount(scene! {
        <light position={[50.5, 50.5]} radius={40} color="#400" />
        <rectangle size={[320, 180]} fillColor="#ff8" />
        <lighting ambient="#202020" />
        <rectangle size={4} />
        <light position={[50.5, 50.5]} radius={40} color="#404" />
    });
    assert_eq!(
        [game.pixel(50, 50), game.pixel(91, 50), game.pixel(1, 1)],
        [[168, 32, 53, 255], [32, 32, 17, 255], WHITE]
    );
    let row: Vec<u8> = (50..91).map(|x| light_at(&mut game, x, 50)).collect();
    assert!(row.is_sorted_by(|a, b| a >= b) && row[39] <= 33, "{row:?}");
}

#[test]
fn a_light_alone_or_one_that_is_hidden_changes_nothing() {
    assert!(picture(|| scene! { <light position={40} shadows /> }).iter().all(|&pixel| pixel == BLACK));
    assert_eq!(
        light_at(&mut dark_room(|| scene! { <group visible={false}><light position={40} /></group> }), 40, 40),
        0
    );
}

#[test]
fn a_cone_points_along_its_node() {
    let mut game = dark_room(|| scene! { <transform position={90} rotation={90}><light cone={60} /></transform> });
    assert!(light_at(&mut game, 90, 120) > 200 && light_at(&mut game, 98, 120) > 200);
    assert_eq!([(110, 120), (120, 90), (90, 60)].map(|(x, y)| light_at(&mut game, x, y)), [0; 3]);
}

#[test]
fn a_heros_torch_lights_the_wall_and_not_the_floor_behind_it() {
    for is_static in [false, true] {
        let mut game = dark_room(|| {
            scene! {
                <transform position={[100, 90]}>
                    <collider isStatic={is_static} shape={shapes::circle(6)} />
                    <light radius={120} shadows />
                </transform>
                {wall(140, 82)}
            }
        });
        assert!(
            [(120, 90), (141, 90), (150, 90), (100, 150), (40, 90)]
                .iter()
                .all(|&(x, y)| light_at(&mut game, x, y) > 100)
        );
        assert!((157..220).all(|x| light_at(&mut game, x, 90) == 0));
        // The shadow spreads from the wall's near corners.
        assert!(light_at(&mut game, 180, 104) == 0 && light_at(&mut game, 180, 108) > 50);
    }
}

#[test]
fn a_wall_of_tiles_is_lit_evenly_and_lets_no_light_through() {
    let mut game = dark_room(
        || scene! { <light position={[60, 60]} radius={400} shadows />{(0..20).map(|index| wall(16 * index, 100))} },
    );
    assert!((0..250).all(|x| (100..114).all(|y| light_at(&mut game, x, y) > 100)));
    assert!((0..320).all(|x| (117..180).all(|y| light_at(&mut game, x, y) == 0)));
}

#[test]
fn a_light_in_a_closed_room_stays_in_it_in_every_direction() {
    let ring =
        (0..=7).map(|index| Vec2::from_angle(index as f32 / 7.0 * std::f32::consts::TAU) * 30.0).collect::<Vec<_>>();
    let mut game = dark_room(|| {
        scene! {
            <transform position={90}><collider isStatic shape={shapes::polyline(ring)} /><light shadows /></transform>
        }
    });
    let lit = ink(&mut game);
    assert!(
        lit.size().min_element() > 54.0 && bounds(59, 59, 121, 121).contains(lit.min) && lit.max.max_element() <= 121.0,
        "{lit:?}"
    );
}

#[test]
fn only_what_is_solid_and_still_casts_a_shadow_unless_it_says_otherwise() {
    let casts = |element: fn(Shape) -> Element| {
        let caster = || {
            scene! {
                <light position={[100, 90]} shadows />
                <transform position={[130, 90]}>{element(shapes::circle(8))}</transform>
            }
        };
        light_at(&mut dark_room(caster), 150, 90) == 0
    };
    assert!(casts(|shape| scene! { <collider isStatic shape={shape} /> }));
    assert!(casts(|shape| scene! { <rigid-body mass={0}><collider shape={shape} /></rigid-body> }));
    assert!(casts(|shape| scene! { <rigid-body><collider castsShadow shape={shape} /></rigid-body> }));
    assert!(!casts(|shape| scene! { <rigid-body><collider shape={shape} /></rigid-body> }));
    assert!(!casts(|shape| scene! { <collider isStatic castsShadow={false} shape={shape} /> }));
    assert!(!casts(|shape| scene! { <collider isStatic isSensor shape={shape} /> }));
    assert!(!casts(|shape| scene! { <collider isStatic castsShadow enabled={false} shape={shape} /> }));
}

#[test]
fn shadows_follow_a_door_a_camera_and_a_viewport_and_leave_the_state_alone() {
    let mut game =
        dark_room(|| scene! { <light position={[1000, 1000]} shadows /><camera position={1000} zoom={2} /> });
    let door = game.mount(scene! { {wall(1020, 992)} }).unwrap();
    game.mount(scene! { <view><viewport size={[100, 40]} center={[1030, 1000]} /></view> });
    let hash = game.state_hash();
    assert_eq!([light_at(&mut game, 250, 90), light_at(&mut game, 65, 20)], [0, 0]);
    assert!(light_at(&mut game, 20, 20) > 250 && hash == game.state_hash());
    door.destroy();
    assert!(light_at(&mut game, 250, 90) > 100 && light_at(&mut game, 65, 20) > 100);
}

#[test]
fn a_strong_light_keeps_its_hue_and_fades_with_its_group() {
    let (mut game, torch) = (Headless::new(160, 90), use_group());
    game.mount(scene! {
        <rectangle size={[160, 90]} />
        <group ref={torch}><light position={[80, 45]} color="#ff8040" intensity={4} /></group>
        <lighting ambient="#000" />
    });
    assert_eq!(game.pixel(100, 45), [255, 128, 64, 255]);
    torch.set_opacity(0.25);
    assert_eq!(game.pixel(100, 45), [64, 32, 16, 255]);
}

#[test]
fn a_torch_on_the_face_of_a_wall_lights_only_its_own_side() {
    for x in [72, 75] {
        let tile =
            |index: i32| scene! { <collider isStatic position={[12 * index, 40]} shape={shapes::rectangle(12, 8)} /> };
        let pixels = picture(|| {
            scene! {
                <rectangle size={[160, 90]} />
                {(0..14).map(tile)}
                <light position={[x, 48]} radius={60} shadows />
                <lighting ambient="#000" />
            }
        });
        assert!(pixels[..160 * 39].iter().all(|&pixel| pixel == BLACK), "{x}");
        assert!(pixels[160 * 55..][50..100].iter().all(|pixel| pixel[0] > 100), "{x}");
    }
}

#[test]
fn golden_image() {
    let mut game = Headless::new(320, 180);
    let block = |x: i32, y: i32| {
        scene! {
            <group position={[x, y]}>
                <rectangle size={16} fillColor="#b97" strokeColor="#654" />
                <collider isStatic />
            </group>
        }
    };
    game.mount(scene! {
        <sprite texture={art(&["W ", " W"])} repeat displaySize={[40, 23]} scale={8} opacity={0.15} zIndex={-1} />
        <rectangle size={[320, 180]} fillColor="#aab" zIndex={-2} />
        {(0..6).map(|index| block(32 + 16 * index, 128))}
        {block(120, 60)}
        {block(40, 30)}
        <group position={[240, 90]}><geometry shape={shapes::circle(9)} fillColor="#6a8" /><collider isStatic /></group>
        <light position={[84, 80]} radius={120} color="#ffd9a0" shadows />
        <light position={[290, 20]} radius={190} color="#8bf" intensity={1.5} cone={50} rotation={125} shadows />
        <light position={[290, 150]} radius={36} color="#f33" />
        <lighting ambient="#202030" />
        <text position={[4, 164]} fontSize={12} text="After the lighting" />
    });
    assert_golden(&mut game, "lights");
}

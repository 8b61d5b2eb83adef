//! A camera's rotation, dead zone and look-ahead; parallax; viewports.

use super::*;

fn middle_of(game: &mut Headless, color: [u8; 4]) -> Vec2 {
    extent(game, |pixel| pixel == color).center()
}

fn marker(position: impl oxel::IntoVec2, color: &'static str) -> Element {
    scene! { <rectangle position={position.into_vec2() - 3.0} size={6} fillColor={color} /> }
}

#[test]
fn a_turned_camera_turns_the_picture_and_the_pointer_the_other_way() {
    let (mut game, camera, area) = (grey_game(), use_camera(), use_clickable());
    game.mount(scene! {
        {marker([540, 500], "#f00")}
        <clickable ref={area} position={[535, 495]} size={10} />
        <camera ref={camera} position={500} rotation={90} zoom={2} />
    });
    assert_eq!((middle_of(&mut game, RED), camera.world_to_screen([540, 500])), (vec2(160.0, 10.0), vec2(160.0, 10.0)));
    game.move_pointer([160, 10]);
    game.step(1);
    assert!(area.is_hovered() && Input::pointer().unwrap().abs_diff_eq(vec2(540.0, 500.0), 1e-3));
}

#[test]
fn a_camera_does_not_turn_with_its_parent() {
    let mut game = grey_game();
    game.mount(scene! { {marker([40, 0], "#f00")}<transform rotation={90}><camera /></transform> });
    assert_eq!(middle_of(&mut game, RED), vec2(200.0, 90.0));
}

#[test]
fn a_turned_camera_keeps_its_corners_within_its_limit() {
    let (mut game, camera) = (grey_game(), use_camera());
    game.mount(scene! { <camera ref={camera} rotation={30} limit={bounds(0, 0, 1000, 1000)} /> });
    let corners = [[0, 0], [320, 0], [0, 180], [320, 180]].map(|corner| camera.screen_to_world(corner));
    assert!(corners.into_iter().reduce(Vec2::min).unwrap().abs_diff_eq(Vec2::ZERO, 0.01), "{corners:?}");
}

/// Moves a hero by some pixels in each frame, and gives its x on screen afterwards.
fn walk(game: &mut Headless, hero: Transform, camera: Camera, step: f32, frames: u32) -> f32 {
    for _ in 0..frames {
        hero.translate((step, 0));
        game.step(1);
    }
    camera.world_to_screen(hero.position()).x
}

#[test]
fn the_camera_stands_still_until_the_hero_leaves_its_dead_zone() {
    let (mut game, hero, camera) = (grey_game(), use_transform(), use_camera());
    game.mount(scene! { <transform ref={hero} /><camera ref={camera} follow={hero} zoom={2} deadZone={[80, 40]} /> });
    game.step(1);
    assert_eq!(walk(&mut game, hero, camera, 1.0, 15), 190.0);
    assert_eq!(walk(&mut game, hero, camera, 1.0, 100), 200.0);
    assert_eq!(walk(&mut game, hero, camera, -1.0, 30), 140.0);
    camera.snap();
    assert_eq!(camera.world_to_screen(hero.position()).x, 160.0);
}

#[test]
fn looking_ahead_eases_in_and_out_waits_in_a_pause_and_keeps_the_hero_in_view() {
    let (mut game, hero, camera) = (grey_game(), use_transform(), use_camera());
    game.mount(scene! { <transform ref={hero} /><camera ref={camera} follow={hero} lookAhead={0.5} /> });
    assert_near(walk(&mut game, hero, camera, 2.0, 2), 157.0, 3.0);
    assert_near(walk(&mut game, hero, camera, 2.0, 200), 100.0, 1.0);
    use_game().pause();
    assert_near(walk(&mut game, hero, camera, 0.0, 100), 100.0, 1.0);
    use_game().resume();
    assert_near(walk(&mut game, hero, camera, 0.0, 200), 160.0, 1.0);
    assert_near(walk(&mut game, hero, camera, -100.0, 200), 272.0, 1.0);
}

#[test]
fn parallax_scales_how_far_a_node_and_its_pointer_area_move_and_nests() {
    let (mut game, camera, area) = (grey_game(), use_camera(), use_clickable());
    game.mount(scene! {
        <group parallax={0}>{marker([200, 20], "#f00")}</group>
        <group parallax={[0.5, 1]}>
            {marker([200, 60], "#0f0")}
            <clickable ref={area} position={[195, 95]} size={10} parallax={0.5}>{marker([5, 5], "#00f")}</clickable>
        </group>
        <camera ref={camera} position={[160, 90]} />
    });
    let places = |game: &mut Headless| [RED, GREEN, BLUE].map(|color| middle_of(game, color));
    assert_eq!(places(&mut game), [vec2(200.0, 20.0), vec2(200.0, 60.0), vec2(200.0, 100.0)]);
    camera.translate([100, 20]);
    assert_eq!(places(&mut game), [vec2(200.0, 20.0), vec2(150.0, 40.0), vec2(175.0, 90.0)]);
    game.move_pointer([175, 90]);
    game.step(1);
    assert!(area.is_hovered() && area.global_position() == vec2(195.0, 95.0));
}

#[test]
fn a_far_backdrop_is_not_skipped_as_off_screen() {
    let (mut game, camera, backdrop) = (grey_game(), use_camera(), use_group());
    game.mount(scene! {
        <group><group ref={backdrop}>{marker([20, 20], "#f00")}</group></group>
        <camera ref={camera} position={[160, 90]} />
    });
    assert_eq!(game.pixel(20, 20), RED);
    camera.translate([5000, 0]);
    assert_eq!(game.pixel(20, 20), GREY);
    backdrop.set_parallax(0);
    assert_eq!(game.pixel(20, 20), RED);
}

#[test]
fn each_viewport_has_its_own_parallax() {
    let (mut game, first, second) = (grey_game(), use_transform(), use_transform());
    game.mount(scene! {
        <group parallax={0.5}>{marker([0, 0], "#f00")}{marker([520, 0], "#0f0")}</group>
        <transform ref={first} />
        <transform ref={second} position={[1000, 0]} />
        <view>
            <viewport size={[160, 180]} follow={first} />
            <viewport position={[160, 0]} size={[160, 180]} follow={second} />
        </view>
    });
    let before = [RED, GREEN].map(|color| middle_of(&mut game, color).x);
    second.translate([100, 0]);
    game.step(1);
    assert_eq!([RED, GREEN].map(|color| middle_of(&mut game, color).x), [before[0], before[1] - 50.0]);
    assert!(before[0] < 160.0 && before[1] > 160.0);
}

#[test]
fn a_viewport_shows_the_world_and_no_view_within_its_own_box() {
    let (mut game, map) = (grey_game(), use_viewport());
    game.mount(scene! {
        <rectangle position={[1000, 1000]} size={[200, 5000]} fillColor="#f00" />
        <view>
            <viewport ref={map} position={[200, 20]} size={[80, 60]} center={1000} zoom={0.1} background="#00f">
                {marker([10, 10], "#fff")}
            </viewport>
            {marker([50, 50], "#0f0")}
        </view>
    });
    assert_eq!(extent(&mut game, |pixel| pixel == RED), bounds(240, 50, 260, 80));
    assert_eq!(extent(&mut game, |pixel| pixel == BLUE), region(200, 20, 80, 60));
    assert_eq!((middle_of(&mut game, GREEN), middle_of(&mut game, WHITE)), (vec2(50.0, 50.0), vec2(210.0, 30.0)));
    assert!(map.screen_to_world([250, 50]).abs_diff_eq(vec2(1100.0, 1000.0), 0.01));
}

#[test]
fn a_viewport_changes_nothing_outside_itself_in_a_large_world() {
    let show = |has_viewport: bool| {
        let (mut game, camera) = (grey_game(), use_camera());
        game.mount(scene! {
            {(0..2000).map(|index| marker([index % 50 * 20, index / 50 * 20], "#f00"))}
            <camera ref={camera} />
            {has_viewport.then(|| scene! { <view><viewport size={[320, 20]} zoom={0.3} smoothing={4} /></view> })}
        });
        let picture = |_| {
            camera.translate([11, 7]);
            game.step(1);
            game.frame()[4 * 320 * 20..].to_vec()
        };
        (0..60).map(picture).collect::<Vec<_>>()
    };
    assert!(show(true) == show(false));
}

/// Where the left edge of a red hero is drawn in some frames, once it has walked for a while behind a camera.
fn left_edges(camera: impl FnOnce(Transform) -> Element) -> Vec<f32> {
    let (mut game, hero) = (Headless::new(160, 90), use_transform());
    game.mount(scene! { <transform ref={hero}><rectangle size={8} fillColor="#f00" /></transform>{camera(hero)} });
    use_update(move |_| hero.translate([1.3, 0.0]));
    game.step(300);
    let left_edge = |_| {
        game.step(1);
        extent(&mut game, |pixel| pixel == RED).min.x
    };
    let mut edges: Vec<f32> = (0..20).map(left_edge).collect();
    edges.dedup();
    edges
}

#[test]
fn a_hero_at_a_steady_pace_holds_still_on_screen() {
    assert_eq!(left_edges(|hero| scene! { <camera follow={hero} deadZone={41} /> }), [100.0]);
    assert_eq!(left_edges(|hero| scene! { <camera follow={hero} lookAhead={0.47} /> }), [43.0]);
    assert_eq!(left_edges(|hero| scene! { <camera follow={hero} rotation={180} /> }), [72.0]);
    assert_eq!(left_edges(|hero| scene! { <camera follow={hero} rotation={25} /> }).len(), 1);
}

#[test]
fn the_dead_zone_and_the_look_ahead_of_a_turned_camera_are_in_screen_pixels() {
    for (dead_zone, look_ahead, y) in [(vec2(200.0, 20.0), 0.0, 80.0), (Vec2::ZERO, 0.5, 90.0 + 63.0)] {
        let (mut game, hero, camera) = (Headless::new(320, 180), use_transform(), use_camera());
        game.mount(scene! {
            <transform ref={hero} onUpdate={move || hero.translate([4, 0])} />
            <camera ref={camera} follow={hero} rotation={90} deadZone={dead_zone} lookAhead={look_ahead} />
        });
        game.step(240);
        assert_near(camera.world_to_screen(hero.position()).y, y, 0.01);
    }
}

#[test]
fn a_hero_that_jumps_far_is_in_each_picture() {
    let (mut game, hero) = (Headless::new(160, 90), use_transform());
    game.mount(scene! {
        <transform ref={hero}><rectangle size={8} fillColor="#f00" /></transform>
        <camera follow={hero} deadZone={40} lookAhead={0.3} />
        <timer duration={0.1} autoPlay onTimeout={move || hero.teleport([2000, 0])} />
    });
    for _ in 0..60 {
        game.advance(std::time::Duration::from_millis(7));
        let left = extent(&mut game, |pixel| pixel == RED).min.x;
        assert_eq!(left, if hero.position().x == 0.0 { 80.0 } else { 100.0 });
    }
}

#[test]
fn a_snap_stays_where_a_destroyed_hero_was() {
    let (mut game, hero, camera) = (Headless::new(320, 180), use_transform(), use_camera());
    game.mount(scene! { <transform ref={hero} position={500} /><camera ref={camera} follow={hero} smoothing={3} /> });
    game.step(2);
    hero.destroy();
    camera.snap();
    assert_eq!(camera.screen_to_world([160, 90]), vec2(500.0, 500.0));
}

#[test]
fn what_has_no_parallax_holds_still_while_a_turned_camera_moves_and_shakes() {
    let (mut game, camera) = (Headless::new(160, 90), use_camera());
    game.mount(scene! {
        <rectangle parallax={0} position={[70, 30]} size={20} />
        <camera ref={camera} rotation={5} onUpdate={move || camera.translate([0.37, 0.0])} />
    });
    let first = pixels(&mut game);
    camera.shake(1, 10);
    for _ in 0..20 {
        game.step(1);
        assert!(difference(&first, &pixels(&mut game)) <= 1);
    }
}

#[test]
fn a_group_around_the_world_and_a_viewport_applies_once() {
    for (opacity, brightness) in [(0.5, 1.0), (1.0, 0.5)] {
        let pixels = picture(|| {
            scene! {
                <group opacity={opacity} brightness={brightness}>
                    <rectangle size={[160, 90]} />
                    <view><viewport size={40} /></view>
                </group>
            }
        });
        assert!(pixels.iter().all(|pixel| pixel[0] == 128));
    }
}

#[test]
fn a_viewport_keeps_the_pointer_from_what_it_covers_but_not_from_an_area_around_it() {
    let (mut game, covered, around) = (Headless::new(320, 180), use_clickable(), use_clickable());
    game.mount(scene! {
        <clickable ref={covered} size={[320, 180]} />
        <view>
            <viewport size={40} center={5000} />
            <clickable ref={around} position={[100, 0]} size={40}><viewport size={40} /></clickable>
        </view>
    });
    for (x, hovered) in [(20, [false, false]), (70, [true, false]), (120, [false, true])] {
        game.move_pointer([x, 20]);
        game.step(1);
        assert_eq!([covered.is_hovered(), around.is_hovered()], hovered, "{x}");
    }
}

#[test]
fn the_debug_view_shows_a_collider_where_it_is_met() {
    let corner_under = |camera: fn() -> Element| {
        let mut game = create_game(scene! { <Game width={320} height={180} showColliders /> }).unwrap().headless();
        game.mount(
            scene! { <collider parallax={0.5} position={40} shape={shapes::rectangle(20, 20)} isStatic />{camera()} },
        );
        extent(&mut game, |pixel| pixel[1] > 100).min
    };
    assert_eq!(corner_under(|| scene! { <camera position={[170, 90]} /> }), vec2(30.0, 40.0));
    assert_eq!(corner_under(|| scene! { <view><viewport size={[320, 180]} center={0} /></view> }), vec2(200.0, 130.0));
}

#[test]
fn golden_image() {
    let (mut game, left, right) = (grey_game(), use_sprite(), use_sprite());
    let pillars = (0..12)
        .map(|index| scene! { <rectangle position={[index * 40 - 80, -30]} size={[14, 60]} fillColor="#557" /> });
    game.mount(scene! {
        <group parallax={[0.5, 1]}>{pillars}</group>
        <sprite position={[-200, 30]} texture={art(&["GGB", "B.."])} repeat displaySize={[200, 10]} scale={4} />
        <sprite ref={left} texture={HERO} scale={3} />
        <sprite ref={right} position={[290, 0]} texture={HERO} scale={3} hueRotate={140} />
        <camera follow={left} rotation={-12} offset={[-80, 0]} />
        <view>
            <viewport position={[160, 0]} size={[160, 180]} follow={right} zoom={1.5} background="#223" />
            <viewport position={[110, 6]} size={[100, 30]} center={[150, 20]} zoom={0.25} background="#000">
                <rectangle size={[100, 30]} fillColor={None} strokeColor="#fff" />
            </viewport>
        </view>
    });
    assert_golden(&mut game, "cameras");
}

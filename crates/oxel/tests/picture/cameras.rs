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
        {marker([540, 500], "#f00")}<clickable ref={area} position={[535, 495]} size={10} />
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
    assert_near(walk(&mut game, hero, camera, -500.0, 200), 272.0, 1.0);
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
    game.mount(scene! { <group><group ref={backdrop}>{marker([20, 20], "#f00")}</group></group><camera ref={camera} position={[160, 90]} /> });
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
        <transform ref={first} /><transform ref={second} position={[1000, 0]} />
        <view><viewport size={[160, 180]} follow={first} /><viewport position={[160, 0]} size={[160, 180]} follow={second} /></view>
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
            <viewport ref={map} position={[200, 20]} size={[80, 60]} center={1000} zoom={0.1} background="#00f">{marker([10, 10], "#fff")}</viewport>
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
            {(0..2000).map(|index| marker([index % 50 * 20, index / 50 * 20], "#f00"))}<camera ref={camera} />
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

#[test]
fn golden_image() {
    let (mut game, left, right) = (grey_game(), use_sprite(), use_sprite());
    let pillars = (0..12)
        .map(|index| scene! { <rectangle position={[index * 40 - 80, -30]} size={[14, 60]} fillColor="#557" /> });
    game.mount(scene! {
        <group parallax={[0.5, 1]}>{pillars}</group>
        <sprite position={[-200, 30]} texture={art(&["GGB", "B.."])} repeat displaySize={[200, 10]} scale={4} />
        <sprite ref={left} texture={HERO} scale={3} /><sprite ref={right} position={[290, 0]} texture={HERO} scale={3} hueRotate={140} />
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

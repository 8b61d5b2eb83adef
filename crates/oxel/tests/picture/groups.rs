//! A group's `opacity`, filters, `blend` and `clip`.

use super::*;

fn two_boxes() -> Element {
    scene! { <rectangle size={20} fillColor="#f00" /><rectangle position={10} size={20} fillColor="#00f" /> }
}

#[test]
fn a_group_fades_as_one_picture() {
    let mut game = Headless::new(40, 40);
    let group = use_group();
    game.mount(scene! { <group ref={group} opacity={0.5}>{two_boxes()}</group> });
    assert_eq!([game.pixel(5, 5), game.pixel(15, 15), game.pixel(35, 35)], [[128, 0, 0, 255], [0, 0, 128, 255], BLACK]);

    group.set_opacity(0);
    assert!(pixels(&mut game).iter().all(|&pixel| pixel == BLACK));
    group.set_opacity(1);
    assert_eq!(game.pixel(15, 15), BLUE);
}

#[test]
fn nested_opacities_multiply() {
    let faded = picture(|| scene! { <group opacity={0.5}><view opacity={0.5}>{two_boxes()}</view></group> });
    assert!(difference(&faded, &picture(|| scene! { <group opacity={0.25}>{two_boxes()}</group> })) <= 1);
}

#[test]
fn a_glow_in_a_fading_group_never_darkens_and_does_not_jump() {
    for grayscale in [0.0, 0.5] {
        let (mut game, group) = (grey_game(), use_group());
        game.mount(scene! { <group ref={group} grayscale={grayscale}><sprite texture={glow()} blend="add" /></group> });
        let mut last = pixels(&mut game);
        assert!(last[16 * 320 + 16][0] > 240);
        for percent in (0..100).rev() {
            group.set_opacity(percent as f32 / 100.0);
            let now = pixels(&mut game);
            assert!(
                now.as_flattened().iter().all(|&channel| channel >= 64) && difference(&now, &last) <= 4,
                "{percent}"
            );
            last = now;
        }
        assert!(last.iter().all(|&pixel| pixel == GREY));
    }
}

#[test]
fn a_groups_filters_and_blend_match_a_sprites_and_leave_the_backdrop_alone() {
    let backdrop = || scene! { <rectangle size={[160, 90]} fillColor="#38c" /> };
    for blend in ["normal", "add", "multiply", "screen"] {
        let of_sprite = picture(
            || scene! { {backdrop()}<sprite texture={HERO} scale={4} hueRotate={90} flash="#fff4" blend={blend} /> },
        );
        let of_group = picture(|| {
            scene! {
                {backdrop()}
                <group hueRotate={90} flash="#fff4" blend={blend}><sprite texture={HERO} scale={4} /></group>
            }
        });
        assert!(difference(&of_sprite, &of_group) <= 1 && of_group != picture(backdrop), "{blend}");
    }
}

#[test]
fn a_shadow_in_a_filtered_group_still_darkens_the_backdrop() {
    let mut game = grey_game();
    game.mount(scene! { <group grayscale={1}><rectangle size={9} fillColor="#808080" blend="multiply" /></group> });
    assert_eq!(game.pixel(4, 4), [32, 32, 32, 255]);
}

fn everything() -> Element {
    scene! {
        <geometry position={[80, 45]} shape={shapes::circle(70)} fillColor="#226" strokeColor="#f0f" />
        <geometry position={[40, 30]} shape={shapes::circle(12)} />
        <geometry position={[70, 20]} shape={shapes::regular_polygon(5, 30)} fillColor="#0a0" />
        <sprite position={[80, 40]} texture={HERO} scale={5} rotation={20} />
        <text position={[10, 50]} text="Clipped words" />
        <particles position={[35, 60]} burst={200} shape={shapes::circle(20)} />
    }
}

#[test]
fn a_clip_cuts_everything_at_its_edges_and_changes_nothing_within() {
    let whole = picture(|| scene! { <group>{everything()}</group> });
    let clipped = picture(|| scene! { <group clip={bounds(35, 25, 100, 62)}>{everything()}</group> });
    let inside = |index: usize| (35..100).contains(&(index % 160)) && (25..62).contains(&(index / 160));
    let expected: Vec<_> = (0..whole.len()).map(|index| if inside(index) { whole[index] } else { BLACK }).collect();
    assert!((0..whole.len()).all(|index| inside(index) || clipped[index] == BLACK));
    // A path's edge is sampled a little differently once it is cut.
    let differing = expected.iter().zip(&clipped).filter(|(a, b)| difference(&[**a], &[**b]) > 2).count();
    assert!(differing < 25, "{differing}");
}

#[test]
fn clips_nest_turn_and_clip_the_pointer() {
    let (mut game, area) = (Headless::new(100, 100), use_clickable());
    game.mount(scene! {
        <group clip={region(0, 0, 100, 50)}>
            <group position={50} rotation={45} clip={region(-20, -20, 40, 40)}>
                <clickable ref={area} position={-100} size={200}><rectangle size={200} /></clickable>
            </group>
        </group>
    });
    // A clip takes or leaves whole pixels, and 57 of them lie on this one's edge.
    assert_near(ink_area(&pixels(&mut game)), 800.0, 8.0);
    for (x, y, is_inside) in [(50, 30, true), (30, 48, true), (32, 32, false), (50, 60, false), (90, 10, false)] {
        game.move_pointer((x, y));
        game.step(1);
        assert_eq!((game.pixel(x, y) == WHITE, area.is_hovered()), (is_inside, is_inside), "{x}, {y}");
    }
}

#[test]
fn a_click_on_what_is_clipped_away_goes_to_what_lies_below() {
    let (mut game, log) = (Headless::new(100, 100), Log::default());
    game.mount(scene! {
        <clickable size={100} onClick={log.note("below")} />
        <group clip={region(0, 0, 50, 50)}><clickable size={100} onClick={log.note("row")} /></group>
    });
    for x in [49, 50] {
        game.click((x, 10));
        game.step(1);
    }
    assert_eq!(log.take(), ["row", "below"]);
}

#[test]
fn layers_nested_too_deep_are_warned_of_and_still_drawn() {
    let mut game = Headless::new(40, 40);
    game.mount((0..1000).fold(two_boxes(), |inner, _| scene! { <group opacity={0.995}>{inner}</group> }));
    assert!(game.pixel(5, 5)[0] > 150);
    assert_one_warning(&game, &["64 deep"]);
}

#[test]
fn a_glow_in_a_group_that_flashes_flashes_too() {
    let glow = |flash: &'static str| {
        picture(|| scene! { <group flash={flash}><rectangle size={9} fillColor="#840" blend="add" /></group> })[0]
    };
    assert_eq!([glow("#fff0"), glow("#fff")], [[0x88, 0x44, 0, 255], [0x88, 0x88, 0x88, 255]]);
}

#[test]
fn golden_image() {
    let mut game = grey_game();
    let figure = || {
        scene! {
            <sprite texture={HERO} scale={3} />
            <geometry position={[24, 24]} shape={shapes::circle(12)} fillColor="#4af" />
        }
    };
    let modes = (0..).zip(["normal", "add", "multiply", "screen"]).map(|(index, blend)| {
        scene! {
            <sprite position={[8 + 40 * index, 124]} texture={glow()} blend={blend} />
            <text position={[8 + 40 * index, 162]} fontSize={9} text={blend} />
        }
    });
    game.mount(scene! {
        <rectangle position={[0, 20]} size={[320, 12]} fillColor="#ccc" />
        <rectangle position={[0, 136]} size={[170, 12]} fillColor="#48c" />
        <group position={[8, 8]}>{figure()}</group>
        <group position={[58, 8]} opacity={0.5}>{figure()}</group>
        <group position={[108, 8]} grayscale={1}>{figure()}</group>
        <group position={[158, 8]} flash="#fffc">{figure()}</group>
        <group position={[208, 8]} blend="add">{figure()}</group>
        <group position={[258, 8]} clip={region(6, 6, 24, 24)}>{figure()}</group>
        <group position={[220, 60]} rotation={20} clip={region(0, 0, 90, 80)}>
            <rectangle size={200} fillColor="#133" />
            <group position={[-30, -10]} rotation={-20} clip={region(0, 40, 200, 60)}>
                <group position={[0, 20]}>{everything()}</group>
            </group>
        </group>
        {modes}
    });
    assert_golden(&mut game, "groups");
}

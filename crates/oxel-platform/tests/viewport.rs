//! Fitting the frame in the window.

use glam::{UVec2, uvec2, vec2};
use oxel_platform::{Picture, Scaling, Viewport, first_window_size};

const FRAME: UVec2 = uvec2(320, 180);

fn shown(window: UVec2) -> Option<Vec<u32>> {
    let frame: Vec<u8> =
        (0..FRAME.y).flat_map(|y| (0..FRAME.x).flat_map(move |x| [x as u8, y as u8, 7, 255])).collect();
    let mut pixels = vec![u32::MAX; window.element_product() as usize];
    let picture = Picture { bytes: &frame, size: FRAME, resolution: 1.0, is_smooth: false };
    Viewport::fit(FRAME, window, Scaling::Fit)?.blit(&picture, &mut pixels);
    Some(pixels)
}

#[test]
fn minimising_or_shrinking_does_not_crash() {
    assert_eq!(shown(uvec2(0, 0)), None);
    assert_eq!(shown(uvec2(100, 0)), None);
    assert_eq!(shown(uvec2(1, 1)).unwrap().len(), 1);

    let small = shown(uvec2(100, 50)).unwrap();
    let columns = small[..100].iter().filter(|&&pixel| pixel != 0).count();
    assert_eq!(columns, 89, "320 × 50/180 columns keep the aspect");

    for (index, pixel) in (0..).zip(shown(uvec2(1280, 720)).unwrap()) {
        assert_eq!(pixel.to_be_bytes(), [0, (index % 1280 / 4) as u8, (index / 1280 / 4) as u8, 7]);
    }
}

#[test]
fn the_pointer_is_right_on_hidpi() {
    let viewport = Viewport::fit(FRAME, uvec2(700, 400) * 2, Scaling::Whole).unwrap();
    assert_eq!(viewport.to_game(vec2(60.0, 40.0)), vec2(0.0, 0.0));
    assert_eq!(viewport.to_game(vec2(700.0, 400.0)), vec2(160.0, 90.0));
    assert!(viewport.to_game(vec2(30.0, 400.0)).x < 0.0);
}

#[test]
fn each_scaling_puts_the_pointer_where_the_picture_is() {
    let (game, window) = (uvec2(640, 360), uvec2(1200, 700));
    for (scaling, size, corner, scale) in [
        (Scaling::Fit, game, vec2(0.0, 12.0), 1.875),
        (Scaling::Whole, game, vec2(280.0, 170.0), 1.0),
        (Scaling::Expand, uvec2(640, 374), vec2(0.0, 0.0), 1.875),
    ] {
        assert_eq!(scaling.visible_size(game, window), size);
        let viewport = Viewport::fit(size, window, scaling).unwrap();
        assert_eq!(viewport.to_game(corner + vec2(96.0, 48.0) * scale), vec2(96.0, 48.0), "{scaling:?}");
    }
}

#[test]
fn expanding_leaves_no_bars_until_the_window_is_absurdly_long() {
    for window in (0..300).map(|step| uvec2(400 + 7 * step, 900 - step)) {
        let size = Scaling::Expand.visible_size(FRAME, window);
        let viewport = Viewport::fit(size, window, Scaling::Expand).unwrap();
        let cut_off = size.as_vec2() - viewport.to_game(window.as_vec2());
        assert!(cut_off.min_element() > -0.02 && cut_off.max_element() <= 1.0, "{window}: {cut_off}");
    }
    assert_eq!(Scaling::Expand.visible_size(FRAME, uvec2(5000, 1)), uvec2(1280, 180));
}

/// The brightness of each column of a window that shows white and black stripes of one pixel.
fn stripes(scale: f32, is_smooth: bool) -> Vec<f32> {
    let (size, window) = (uvec2(40, 4), (vec2(40.0, 4.0) * scale).as_uvec2());
    let bytes: Vec<u8> = (0..160).flat_map(|index| [if index % 2 == 1 { 255 } else { 0 }; 4]).collect();
    let mut pixels = vec![0; window.element_product() as usize];
    Viewport::fit(size, window, Scaling::Fit)
        .unwrap()
        .blit(&Picture { bytes: &bytes, size, resolution: 1.0, is_smooth }, &mut pixels);
    pixels[..window.x as usize].iter().map(|&pixel| f32::from(pixel as u8) / 255.0).collect()
}

#[test]
fn pixels_are_equally_wide_and_keep_their_colours_at_any_scale() {
    for scale in [2.25, 2.5, 3.75] {
        let columns = stripes(scale, false);
        let whites: Vec<&[f32]> = columns.split(|&column| column == 0.0).filter(|stripe| !stripe.is_empty()).collect();
        assert_eq!(whites.len(), 20);
        for white in whites {
            assert!((white.iter().sum::<f32>() - scale).abs() < 0.02 && white.contains(&1.0), "{scale}: {white:?}");
        }
    }
}

#[test]
fn smooth_scaling_blends_across_whole_pixels() {
    assert!(stripes(4.0, false).iter().all(|&column| column == 0.0 || column == 1.0));
    assert!(stripes(4.0, true)[2..150].iter().all(|&column| column > 0.1 && column < 0.9));
}

#[test]
fn a_new_window_suits_its_monitor() {
    let on = |game, width, height, density| first_window_size(game, Some((uvec2(width, height), density)));
    assert_eq!(on(FRAME, 1920, 1080, 1.0), uvec2(1280, 720));
    assert_eq!(on(FRAME, 3840, 2160, 1.0), uvec2(2560, 1440));
    assert_eq!(on(FRAME, 2880, 1800, 2.0), uvec2(2560, 1440));
    assert_eq!(on(FRAME, 1024, 600, 1.0), uvec2(640, 360));
    assert_eq!(on(uvec2(1920, 1080), 1280, 720, 1.0), uvec2(1152, 648), "a game that is too large is shrunk");
    assert_eq!(first_window_size(FRAME, None), uvec2(1280, 720));
}

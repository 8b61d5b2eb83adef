//! Fitting the frame in the window.

use glam::{UVec2, uvec2, vec2};
use oxel_platform::Viewport;

const FRAME: UVec2 = uvec2(320, 180);

fn shown(window: UVec2) -> Option<Vec<u32>> {
    let frame: Vec<u8> =
        (0..FRAME.y).flat_map(|y| (0..FRAME.x).flat_map(move |x| [x as u8, y as u8, 7, 255])).collect();
    let mut pixels = vec![u32::MAX; window.element_product() as usize];
    Viewport::fit(FRAME, window)?.blit(&frame, &mut pixels);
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
    let viewport = Viewport::fit(FRAME, uvec2(700, 400) * 2).unwrap();
    assert_eq!(viewport.to_frame(vec2(60.0, 40.0)), vec2(0.0, 0.0));
    assert_eq!(viewport.to_frame(vec2(700.0, 400.0)), vec2(160.0, 90.0));
    assert!(viewport.to_frame(vec2(30.0, 400.0)).x < 0.0);
}

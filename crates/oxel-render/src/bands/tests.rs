//! The vector paths against plain arithmetic and against each other.

use std::sync::Arc;

use fastrand::Rng;
use glam::{Affine2, IVec2, Vec2, vec2};

use super::*;
use crate::{Bitmap, Color, Crop, Filters, Paint, Stroke};

const SIZE: u32 = 150;

fn noise(rng: &mut Rng, width: u32, height: u32) -> Arc<Bitmap> {
    // Half of the pixels are opaque, in runs.
    let byte = |index: u32| if index % 4 == 3 && index % 160 < 80 { 255 } else { rng.u8(..) };
    let bytes: Vec<u8> = (0..4 * width * height).map(byte).collect();
    Arc::new(Bitmap::from_rgba(width, height, &bytes).unwrap())
}

fn busy_list(count: usize) -> DrawList {
    let mut rng = Rng::with_seed(1);
    let bitmap = noise(&mut rng, 37, 29);
    let mut list = DrawList::default();
    list.reset(SIZE, SIZE, Color::hex(0x204060));
    for index in 0..count {
        let mut random = || rng.f32();
        let place = vec2(random(), random()) * 190.0 - 30.0;
        let transform = match index % 3 {
            0 => Affine2::from_translation(place),
            kind => Affine2::from_scale_angle_translation(
                vec2(random(), random()) * 6.0 - 3.0,
                (kind - 1) as f32 * random() * 6.3,
                place,
            ),
        };
        let color = Color::rgba(random(), random(), random(), random());
        let filters =
            Filters { contrast: 2.0 * random(), hue_rotate: 360.0 * random(), opacity: random(), ..Filters::default() };
        let crop = Crop {
            origin: IVec2::new(-2, 3),
            size: IVec2::new(35, 30),
            flip_x: index % 7 == 0,
            flip_y: index % 11 == 0,
        };
        let paint = Paint::filtered(&filters).filter(|_| index % 2 == 0);
        list.sprite(transform, &bitmap, crop, vec2(35.0, 30.0), paint.as_ref());
        if index % 10 == 0 {
            list.rectangle(transform, vec2(21.0, 9.0), Some(color), Some(Stroke { color, width: 2.0 }));
        }
    }
    list
}

fn drawn(list: &DrawList, level: Level) -> Vec<u32> {
    let mut frame = Frame::new(SIZE, SIZE);
    frame.draw_with(list, level, true);
    frame.pixels
}

#[test]
fn every_instruction_set_draws_what_the_scalar_code_does() {
    let lists = [busy_list(200), busy_list(1200)];
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse2().map(Level::Sse2), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    for list in &lists {
        let scalar = drawn(list, Level::fallback());
        for &level in &levels {
            assert!(drawn(list, level) == scalar, "{level:?}");
        }
    }
}

#[test]
fn the_number_of_threads_changes_no_pixel() {
    let list = busy_list(4000);
    let covered: i32 = list.commands.iter().map(|(area, _)| (area.max - area.min).element_product()).sum();
    assert!(covered as usize > PARALLEL_PIXELS);
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| drawn(&list, Level::new()))
    });
    assert!(one == three);
}

#[test]
fn blending_is_source_over_exactly_rounded() {
    let bitmap = noise(&mut Rng::with_seed(2), SIZE, SIZE);
    let mut list = DrawList::default();
    list.reset(SIZE, SIZE, Color::hex(0x0b80ff));
    let crop = Crop { size: IVec2::splat(SIZE as i32), ..Crop::default() };
    list.sprite(Affine2::IDENTITY, &bitmap, crop, Vec2::splat(SIZE as f32), None);

    for (result, source) in drawn(&list, Level::new()).into_iter().zip(&bitmap.pixels) {
        let (source, under) = (source.to_le_bytes(), list.background.to_le_bytes());
        let clear = 1.0 - f64::from(source[3]) / 255.0;
        assert_eq!(result.to_le_bytes(), [0, 1, 2, 3].map(|i| source[i] + (f64::from(under[i]) * clear).round() as u8));
    }
}

#[test]
fn a_turned_sprite_samples_the_texel_under_each_pixel_centre() {
    let bytes: Vec<u8> = (0..20).flat_map(|y| (0..30).flat_map(move |x| [x, y, 1, 255])).collect();
    let bitmap = Arc::new(Bitmap::from_rgba(30, 20, &bytes).unwrap());
    let transform = Affine2::from_scale_angle_translation(vec2(-2.5, 3.0), 0.7, vec2(110.3, 70.1));
    let mut list = DrawList::default();
    list.reset(SIZE, SIZE, Color::BLACK);
    list.sprite(transform, &bitmap, Crop { size: IVec2::new(30, 20), ..Crop::default() }, vec2(30.0, 20.0), None);

    let mut inside = 0;
    for (index, pixel) in (0..).zip(drawn(&list, Level::new())) {
        let texel = transform.inverse().transform_point2(vec2((index % SIZE) as f32, (index / SIZE) as f32) + 0.5);
        if (texel - texel.round()).abs().min_element() > 1e-3 {
            let is_inside = texel.min_element() > 0.0 && texel.x < 30.0 && texel.y < 20.0;
            let expected = if is_inside { [texel.x as u8, texel.y as u8, 1, 255] } else { [0, 0, 0, 255] };
            assert_eq!(pixel.to_le_bytes(), expected, "at {texel}");
            inside += usize::from(is_inside);
        }
    }
    assert!(inside > 4000, "{inside}");
}

#[test]
fn rows_longer_than_a_batch_come_out_whole() {
    const WIDTH: u32 = 2501;
    let bytes: Vec<u8> = (0..3 * WIDTH).flat_map(|index| [index as u8, (index >> 8) as u8, 7, 255]).collect();
    let bitmap = Arc::new(Bitmap::from_rgba(WIDTH, 3, &bytes).unwrap());
    let size = IVec2::new(WIDTH as i32, 3);
    // A flip takes the way of turned sprites, and a paint that of filtered ones.
    for (flip_x, paint) in [(true, None), (false, Some(Paint::tinted(Color::WHITE)))] {
        let (mut list, mut frame) = (DrawList::default(), Frame::new(WIDTH, 3));
        list.reset(WIDTH, 3, Color::BLACK);
        list.sprite(
            Affine2::IDENTITY,
            &bitmap,
            Crop { size, flip_x, ..Crop::default() },
            size.as_vec2(),
            paint.as_ref(),
        );
        frame.draw(&list);
        let mut expected = bitmap.pixels[..3 * WIDTH as usize].to_vec();
        expected.chunks_mut(WIDTH as usize).filter(|_| flip_x).for_each(<[u32]>::reverse);
        assert!(frame.pixels == expected, "flipped: {flip_x}");
    }
}

#[test]
fn leaving_out_hidden_parts_changes_no_pixel() {
    let mut list = busy_list(1200);
    let passes_and_pixels = |list: &DrawList| {
        let mut frame = Frame::new(SIZE, SIZE);
        frame.draw(list);
        (frame.jobs.iter().filter(|job| job.scratch.occlusion.pass == Pass::DrawVisible).count(), frame.pixels)
    };
    let (culled_bands, trimmed) = passes_and_pixels(&list);
    Arc::get_mut(&mut list.sources.bitmaps[0]).unwrap().is_occluder = false;
    let (culled_bands_without, whole) = passes_and_pixels(&list);
    assert!(culled_bands > 0 && culled_bands_without == 0, "{culled_bands}, {culled_bands_without}");
    assert!(trimmed == whole);
}

//! The vector paths against plain arithmetic and against each other.

use std::sync::Arc;

use fastrand::Rng;
use glam::{Affine2, IVec2, Vec2, vec2};

use super::*;
use crate::{Bitmap, BlendMode, Color, Crop, Filters, Layer, LightSource, Paint, Ramp, ShapeStyle, Stroke};

const SIZE: u32 = 150;
const MODES: [BlendMode; 4] = [BlendMode::Normal, BlendMode::Add, BlendMode::Multiply, BlendMode::Screen];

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
    list.reset(SIZE, SIZE, Some(Color::hex(0x204060)));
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
        let paint = Some(Paint::filtered(&filters)).filter(|_| index % 2 == 0);
        list.sprite(transform, &bitmap, crop, vec2(35.0, 30.0), paint.as_ref());
        if index % 10 == 0 {
            let style = ShapeStyle { stroke: Some(Stroke { color, width: 2.0 }), ..ShapeStyle::filled(color) };
            list.rectangle(transform, [Vec2::ZERO, vec2(21.0, 9.0)], 0.0, &style);
        }
    }
    list
}

/// Sprites in every blend mode and with every kind of sampling, among shapes, lights and layers of each kind.
fn list_of_everything(count: usize) -> DrawList {
    let mut rng = Rng::with_seed(3);
    let (bitmap, mut list) = (noise(&mut rng, 37, 29), DrawList::default());
    let gradient = Ramp::radial(Vec2::ZERO, 30.0, &[(0.0, Color::WHITE), (1.0, Color::rgba(1.0, 0.0, 0.5, 0.2))]);
    list.reset(SIZE, SIZE, Some(Color::hex(0x204060)));
    for index in 0..count {
        let (place, scale) = (vec2(rng.f32(), rng.f32()) * 190.0 - 30.0, 1.0 + 2.0 * rng.f32());
        let angle = if index % 3 == 0 { 0.0 } else { 6.3 * rng.f32() };
        let transform = Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, place);
        let (color, size) = (Color::rgba(rng.f32(), rng.f32(), rng.f32(), rng.f32()), vec2(37.0, 29.0));
        let blend = if rng.bool() { BlendMode::Normal } else { MODES[rng.usize(..4)] };
        let paint = Paint::default().blended(blend).smooth(Some(rng.u8(..4) == 0));
        let crop = Crop { size: IVec2::new(37, 29), ..Crop::default() };
        let style = ShapeStyle { gradient: rng.bool().then_some(&gradient), blend, ..ShapeStyle::filled(color) };
        match index % 40 {
            5 => {
                let filtered = Paint::filtered(&Filters { grayscale: 0.5, flash: color, ..Filters::default() });
                let (clip, paint) = (rng.bool().then_some([-size, size]), rng.bool().then(|| filtered.blended(blend)));
                list.begin_layer(transform, &Layer { clip, opacity: (2.0 * rng.f32()).min(1.0), paint });
            }
            12 => list.end_layer(),
            8 | 20 => list.rectangle(transform, [Vec2::ZERO, size], f32::from(rng.u8(..2)) * 6.0, &style),
            9 | 21 => list.circle(transform, Vec2::ZERO, 7.0, &style),
            22 => list.repeated_sprite(transform, &bitmap, crop, [place, 2.0 * size], Some(&paint)),
            23 => list
                .light(transform, LightSource { radius: 20.0, color, intensity: 1.5, cone: 200.0, shadow_key: None }),
            _ => list.sprite(transform, &bitmap, crop, size, Some(&paint)),
        }
    }
    list.lighting(Color::hex(0x8090a0));
    list.lights_mut().for_each(|light| light.set_casters(vec![vec![vec2(4.0, -2.0), vec2(6.0, 0.0), vec2(4.0, 3.0)]]));
    list
}

fn drawn(list: &DrawList, level: Level) -> Vec<u32> {
    let mut pixels = vec![0; list.size().element_product() as usize];
    Bands::default().draw_with(&mut pixels, list, level, true);
    pixels
}

#[test]
fn every_instruction_set_draws_what_the_scalar_code_does() {
    let lists = [busy_list(200), busy_list(1200), list_of_everything(200), list_of_everything(2000)];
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
fn each_blend_mode_is_its_formula_exactly_rounded() {
    let bitmap = noise(&mut Rng::with_seed(2), SIZE, SIZE);
    for mode in MODES {
        let (mut list, paint) = (DrawList::default(), Paint::default().blended(mode).unless_plain());
        list.reset(SIZE, SIZE, Some(Color::hex(0x0b80ff)));
        let crop = Crop { size: IVec2::splat(SIZE as i32), ..Crop::default() };
        list.sprite(Affine2::IDENTITY, &bitmap, crop, Vec2::splat(SIZE as f32), paint.as_ref());

        for (result, source) in drawn(&list, Level::new()).into_iter().zip(&bitmap.pixels) {
            let source = source.to_le_bytes().map(f64::from);
            let channel = |source: f64, alpha: f64, under: f64| match mode {
                BlendMode::Normal => source + under * (1.0 - alpha / 255.0),
                BlendMode::Add => source + under,
                BlendMode::Multiply => under * (1.0 - (alpha - source) / 255.0),
                BlendMode::Screen => source + under * (1.0 - source / 255.0),
                _ => unreachable!("the levels' tests hold the other modes to Tiled's"),
            };
            let [r, g, b] = [(0, 11.0), (1, 128.0), (2, 255.0)]
                .map(|(i, under)| channel(source[i], source[3], under).round() as u8);
            assert_eq!(result.to_le_bytes(), [r, g, b, 255], "{mode:?} of {source:?}");
        }
    }
}

#[test]
fn the_frame_stays_opaque() {
    assert!(drawn(&list_of_everything(400), Level::new()).iter().all(|pixel| pixel >> 24 == 0xff));
}

#[test]
fn a_small_shape_looks_as_its_path_does() {
    for (size, radius, angle, width) in
        [(9.0, 4.5, 0.0, 0.0), (20.0, 0.0, 0.4, 0.0), (30.0, 7.0, 1.0, 3.0), (16.0, 0.0, 2.0, 1.0)]
    {
        let stroke = (width > 0.0).then_some(Stroke { color: Color::hex(0xff0000), width });
        let style = ShapeStyle { stroke, ..ShapeStyle::filled(Color::WHITE) };
        let [small, path] = [0.0, 2e-3].map(|skew| {
            // A skew too slight to see takes the way of paths.
            let skewed = Affine2::from_cols(Vec2::X, vec2(skew, 1.0), Vec2::ZERO);
            let (mut list, turned) =
                (DrawList::default(), Affine2::from_angle_translation(angle + 1e-4, vec2(70.3, 60.6)));
            list.reset(SIZE, SIZE, Some(Color::BLACK));
            list.rectangle(turned * skewed, [Vec2::ZERO, Vec2::splat(size)], radius, &style);
            assert_eq!(matches!(list.commands[0].1, Command::Box(..)), skew == 0.0);
            drawn(&list, Level::new()).into_iter().map(|pixel| f32::from(pixel as u8)).collect::<Vec<_>>()
        });
        let worst = small.iter().zip(&path).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        let ink = small.iter().sum::<f32>() / path.iter().sum::<f32>();
        assert!(worst < 80.0 && (ink - 1.0).abs() < 0.03, "{size} {radius}: {worst}, {ink}");
    }
}

#[test]
fn a_turned_sprite_samples_the_texel_under_each_pixel_centre() {
    let bytes: Vec<u8> = (0..20).flat_map(|y| (0..30).flat_map(move |x| [x, y, 1, 255])).collect();
    let bitmap = Arc::new(Bitmap::from_rgba(30, 20, &bytes).unwrap());
    let transform = Affine2::from_scale_angle_translation(vec2(-2.5, 3.0), 0.7, vec2(110.3, 70.1));
    let mut list = DrawList::default();
    list.reset(SIZE, SIZE, Some(Color::BLACK));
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
fn a_repeated_sprite_is_its_tile_again_and_again() {
    let bytes: Vec<u8> = (0..40).flat_map(|y| (0..50).flat_map(move |x| [x, y, 1, 255])).collect();
    let bitmap = Arc::new(Bitmap::from_rgba(50, 40, &bytes).unwrap());
    // The first is drawn copy by copy, and the second, which is narrower than a vector, texel by texel.
    for size in [IVec2::new(37, 21), IVec2::new(9, 21)] {
        let (origin, corner, offset, extent) =
            (IVec2::new(5, 3), IVec2::new(-70, 12), IVec2::new(8, -3), IVec2::new(200, 90));
        let mut list = DrawList::default();
        list.reset(SIZE, SIZE, Some(Color::BLACK));
        let (transform, crop) = (Affine2::from_translation(corner.as_vec2()), Crop { origin, size, ..Crop::default() });
        list.repeated_sprite(transform, &bitmap, crop, [offset.as_vec2(), extent.as_vec2()], None);
        assert_eq!(list.commands.len() > 1, size.x > 16);
        for (index, pixel) in (0..).zip(drawn(&list, Level::new())) {
            let place = IVec2::new(index % SIZE as i32, index / SIZE as i32) - corner;
            let texel = origin + (place - offset).rem_euclid(size);
            let is_inside = place.y >= 0 && place.cmplt(extent).all();
            let expected = if is_inside { [texel.x as u8, texel.y as u8, 1, 255] } else { [0, 0, 0, 255] };
            assert_eq!(pixel.to_le_bytes(), expected, "at {place}");
        }
    }
}

#[test]
fn rows_longer_than_a_batch_come_out_whole() {
    const WIDTH: u32 = 2501;
    let bytes: Vec<u8> = (0..3 * WIDTH).flat_map(|index| [index as u8, (index >> 8) as u8, 7, 255]).collect();
    let bitmap = Arc::new(Bitmap::from_rgba(WIDTH, 3, &bytes).unwrap());
    let size = IVec2::new(WIDTH as i32, 3);
    // A flip takes the way of turned sprites, and a paint that of filtered ones.
    for (flip_x, paint) in [(true, None), (false, Some(Paint::tinted(Color::WHITE)))] {
        let mut list = DrawList::default();
        list.reset(WIDTH, 3, Some(Color::BLACK));
        list.sprite(
            Affine2::IDENTITY,
            &bitmap,
            Crop { size, flip_x, ..Crop::default() },
            size.as_vec2(),
            paint.as_ref(),
        );
        let mut expected = bitmap.pixels[..3 * WIDTH as usize].to_vec();
        expected.chunks_mut(WIDTH as usize).filter(|_| flip_x).for_each(<[u32]>::reverse);
        assert!(drawn(&list, Level::new()) == expected, "flipped: {flip_x}");
    }
}

#[test]
fn leaving_out_hidden_parts_changes_no_pixel() {
    for mut list in [busy_list(1200), list_of_everything(2000)] {
        let passes_and_pixels = |list: &DrawList| {
            let (mut bands, mut pixels) = (Bands::default(), vec![0; (SIZE * SIZE) as usize]);
            bands.draw(&mut pixels, list);
            (bands.jobs.iter().filter(|job| job.scratch.occlusion.pass == Pass::DrawVisible).count(), pixels)
        };
        let (culled_bands, trimmed) = passes_and_pixels(&list);
        Arc::get_mut(&mut list.sources.bitmaps[0]).unwrap().is_occluder = false;
        let (culled_bands_without, whole) = passes_and_pixels(&list);
        assert!(culled_bands > 0 && culled_bands_without == 0, "{culled_bands}, {culled_bands_without}");
        assert!(trimmed == whole);
    }
}

#[test]
fn leaving_out_covered_rows_changes_no_pixel() {
    let mut rng = Rng::with_seed(5);
    // Opaque at the top and clear at the bottom. It is wider than a strip, and higher than a band.
    let alpha = |y: u32, rng: &mut Rng| [255, 255, rng.u8(..), 0][(y / 25) as usize];
    let bytes: Vec<u8> = (0..140 * 100).flat_map(|index| [rng.u8(..), 9, 99, alpha(index / 140, &mut rng)]).collect();
    let (image, faded) =
        (Bitmap::from_rgba(140, 100, &bytes).unwrap(), Layer { clip: None, opacity: 0.5, paint: None });
    let draw = |image: &Bitmap, count: usize| {
        let (mut rng, image, mut list) = (Rng::with_seed(6), Arc::new(image.clone()), list_of_everything(40));
        for index in 0..count {
            let origin = IVec2::new(rng.i32(-5..70), rng.i32(-5..60));
            let crop = Crop { origin, size: IVec2::new(rng.i32(1..140), rng.i32(1..100)), ..Crop::default() };
            let place = Affine2::from_translation(vec2(rng.f32(), rng.f32()) * 200.0 - 50.0);
            match index % 10 {
                3 => list.begin_layer(place, &faded),
                5 => list.end_layer(),
                _ => list.sprite(place, &image, crop, crop.size.as_vec2(), None),
            }
        }
        let (mut bands, mut pixels) = (Bands::default(), vec![0x1234_5678; (SIZE * SIZE) as usize]);
        bands.draw(&mut pixels, &list);
        (pixels, bands.jobs[0].scratch.cover.is_on(), bands.jobs[0].scratch.cover.hides_all(64))
    };
    let mut without = image.clone();
    without.silhouette = None;
    for (count, is_all_hidden) in [(60, false), (3000, true)] {
        let (pixels, is_on, hides_all) = draw(&image, count);
        assert_eq!((is_on, hides_all), (true, is_all_hidden));
        assert!(pixels == draw(&without, count).0, "{count}");
    }
}

#[test]
fn a_changed_image_hides_only_what_it_does_now() {
    let (size, mut image) = (IVec2::splat(SIZE as i32), Bitmap::from_rgba(SIZE, SIZE, &[255; 4 * 150 * 150]).unwrap());
    assert!(image.silhouette().is_some());
    image.set_pixel(glam::UVec2::ZERO, [0; 4]);
    let (mut list, image) = (DrawList::default(), Arc::new(image));
    list.reset(SIZE, SIZE, Some(Color::hex(0x0000ff)));
    (0..3).for_each(|_| list.sprite(Affine2::IDENTITY, &image, Crop { size, ..Crop::default() }, size.as_vec2(), None));
    assert_eq!(drawn(&list, Level::new())[..2], [0xffff_0000, 0xffff_ffff]);
}

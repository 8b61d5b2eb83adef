use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use oxel::prelude::*;
use png::{BitDepth, ColorType};

use crate::support::*;

const HERO_BYTES: &[u8] = include_bytes!("assets/hero.png");

/// The pixels of a texture over blue, so that its alpha shows.
fn pixels(texture: Texture) -> Vec<u8> {
    let size = texture.size();
    let mut game = Headless::new(size.x as u32, size.y as u32);
    game.mount(scene! { <rectangle size={size} fillColor="#00f" /><sprite texture={texture} /> });
    game.frame().to_vec()
}

fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn embedded_loaded_and_decoded_textures_are_the_same_picture() {
    let (loaded, decoded) =
        (load_texture("tests/tags/assets/hero.png").unwrap(), Texture::from_bytes("hero", HERO_BYTES).unwrap());
    assert_eq!((HERO.size(), HERO.name()), (vec2(8.0, 8.0), "tests/tags/assets/hero.png"));
    assert_eq!(pixels(HERO)[4..12], [BLUE, [255, 204, 102, 255]].concat());
    assert!(pixels(loaded) == pixels(HERO) && pixels(decoded) == pixels(HERO));
}

#[test]
fn a_file_is_read_once_however_its_path_is_spelled_and_on_any_thread() {
    let path = file("cached.png", HERO_BYTES);
    let first = load_texture(&path).unwrap();
    std::fs::write(&path, "no longer an image").unwrap();
    assert_eq!(load_texture(scratch("../tags/cached.png")).unwrap(), first);
    assert_eq!(std::thread::spawn(move || load_texture(path).unwrap()).join().unwrap(), first);
}

#[test]
fn an_unloaded_file_stays_on_its_sprite_and_is_read_anew_for_the_next() {
    let plain = |color| encoded(&RgbImage::from_pixel(1, 1, image::Rgb(color)), ImageFormat::Png);
    let texture = load_texture(file("unloaded.png", plain([255, 0, 0]))).unwrap();
    let mut game = Headless::new(2, 1);
    game.mount(scene! { <sprite texture={texture} /> });

    texture.unload();
    file("unloaded.png", plain([0, 255, 0]));
    assert_eq!((letters(&mut game).concat(), texture.is_loaded()), ("R.".to_owned(), false));
    game.mount(scene! { <sprite texture={texture} position={[1, 0]} /> });
    assert_eq!((letters(&mut game).concat(), texture.is_loaded()), ("RG".to_owned(), true));
}

#[test]
fn a_texture_that_cannot_be_decoded_fails_a_mount_and_is_refused_by_a_setter() {
    const NOT_AN_IMAGE: Texture = texture!("tests/tags/assets/tone.wav");
    let mut game = Headless::new(1, 1);
    assert_mentions(
        game.try_mount(scene! { <sprite texture={NOT_AN_IMAGE} /> }).unwrap_err(),
        &["tone.wav", "not a PNG"],
    );

    let (sprite, gone) = (use_sprite(), art(&["G"]));
    game.mount(scene! { <sprite ref={sprite} texture={art(&["R"])} /> });
    gone.unload();
    sprite.set_texture(gone);
    assert_one_warning(&game, &["unloaded"]);
    assert_eq!(letters(&mut game), ["R"]);
}

#[test]
fn a_batch_reports_progress_and_fills_the_cache() {
    let paths = [file("batch.png", HERO_BYTES), file("batch.TTF", dejavu::sans_mono::regular())];
    let mut progress = Vec::new();
    load_batch(&paths, |loaded, total| progress.push((loaded, total))).unwrap();
    assert_eq!(progress, [(1, 2), (2, 2)]);

    paths.iter().for_each(|path| std::fs::write(path, "").unwrap());
    assert!(load_texture(&paths[0]).is_ok() && load_font(&paths[1]).is_ok());
}

#[test]
fn a_batch_names_each_file_that_fails_and_can_go_on() {
    let paths = [scratch("absent.png"), file("notes.txt", "hello"), file("last.png", HERO_BYTES)];
    assert_mentions(load_batch(&paths, |_, _| panic!("nothing has loaded")).unwrap_err(), &["absent.png"]);

    let mut batch = Batch::new(&paths);
    assert_mentions(batch.load_next().unwrap_err(), &["absent.png"]);
    assert_mentions(batch.load_next().unwrap_err(), &["notes.txt", ".png"]);
    assert_eq!((batch.loaded(), batch.total(), batch.is_done()), (2, 3, false));
    assert!(batch.load_next().is_ok() && batch.is_done());
}

#[test]
fn jpeg_and_gif_load() {
    let image = RgbImage::from_fn(32, 16, |x, _| image::Rgb(if x < 16 { [200, 40, 40] } else { [40, 200, 40] }));
    for (name, format, tolerance) in [("photo.jpg", ImageFormat::Jpeg, 4), ("flat.gif", ImageFormat::Gif, 0)] {
        let found = pixels(load_texture(file(name, encoded(&image, format))).unwrap());
        for x in [4, 28] {
            let mut channels = found[4 * x as usize..].iter().zip(image.get_pixel(x, 0).0);
            assert!(channels.all(|(found, expected)| found.abs_diff(expected) <= tolerance), "{name}");
        }
    }
}

#[test]
fn missing_and_broken_files_are_errors_that_name_the_path_and_the_cause() {
    let missing = load_texture("no/such/hero.png").unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::File);
    assert_mentions(missing, &["no/such/hero.png", "check the path"]);
    assert_mentions(load_texture("tests/tags/assets").unwrap_err(), &["tests/tags/assets", "not a file"]);
    assert_mentions(load_texture(file("empty.png", "")).unwrap_err(), &["empty.png", "not a PNG"]);
    assert_mentions(load_font(file("half.ttf", &dejavu::sans::regular()[..2000])).unwrap_err(), &["half.ttf", "font"]);
    assert_mentions(Texture::from_rgba(2, 2, &[0; 4]).unwrap_err(), &["4 bytes", "16"]);
}

#[test]
fn a_file_that_is_cut_short_is_damaged_in_every_format() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = RgbImage::from_fn(48, 48, |_, _| image::Rgb([random.u8(..) & 0xc0, random.u8(..) & 0xc0, 0]));
    for (name, format) in [("cut.png", ImageFormat::Png), ("cut.gif", ImageFormat::Gif), ("cut.jpg", ImageFormat::Jpeg)]
    {
        let bytes = encoded(&noise, format);
        let outcome = load_texture(file(name, &bytes[..bytes.len() * 3 / 4]));
        assert_mentions(outcome.expect_err(name), &[name, "damaged"]);
    }
}

#[test]
fn a_file_that_was_broken_loads_once_it_is_mended() {
    assert!(load_texture(file("mended.png", "broken")).is_err());
    assert!(load_texture(file("mended.png", HERO_BYTES)).is_ok());
}

/// A PNG whose rows, each already led by its filter byte, are stored as they are.
fn png_of(size: [u32; 2], color: ColorType, depth: BitDepth, is_interlaced: bool, rows: &[u8]) -> Vec<u8> {
    let mut info = png::Info::with_size(size[0], size[1]);
    (info.color_type, info.bit_depth, info.interlaced) = (color, depth, is_interlaced);
    if color == ColorType::Indexed {
        info.palette = Some((0..16).flat_map(|level| [level * 17; 3]).collect());
        info.trns = Some(vec![0].into());
    }
    let (low, high) = rows.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % 65521;
        (low, (high + low) % 65521)
    });
    let length = rows.len() as u16;
    let zlib =
        [&[0x78, 1, 1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), rows, &(high << 16 | low).to_be_bytes()];

    let mut bytes = Vec::new();
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &zlib.concat()).unwrap();
    drop(writer);
    bytes
}

#[test]
fn an_oversized_image_is_refused_by_its_header() {
    // These hold no pixels, so decoding them would give another error.
    for (width, height) in [(8193, 1), (60_000, 60_000)] {
        let path = file("huge.png", png_of([width, height], ColorType::Rgba, BitDepth::Eight, false, &[]));
        assert_mentions(load_texture(path).unwrap_err(), &["huge.png", &format!("{width}×{height}"), "8192"]);
    }
    let widest = encoded(&RgbImage::new(8192, 1), ImageFormat::Png);
    assert_eq!(Texture::from_bytes("widest", &widest).unwrap().size(), vec2(8192.0, 1.0));
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let path = scratch("oversized.png");
    std::fs::File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    let refusal = load_texture(&path);
    std::fs::remove_file(path).unwrap();
    assert_mentions(refusal.unwrap_err(), &["oversized.png", "256 MiB"]);
}

#[test]
fn png_variants() {
    // Sixteen greys, of which the darkest is clear where the format has alpha.
    let level = |x: usize, y: usize| ((x + 3 * y) % 16) as u8;
    let alpha = |level: u8| if level == 0 { 0 } else { 255 };
    let rgba = |level: u8| vec![level * 17, level * 17, level * 17, alpha(level)];
    let pass = |[left, top, across, down]: [usize; 4], pack: &dyn Fn(&[u8]) -> Vec<u8>| -> Vec<u8> {
        let row = |y| [vec![0], pack(&(left..13).step_by(across).map(|x| level(x, y)).collect::<Vec<_>>())].concat();
        (top..7).step_by(down).flat_map(row).collect()
    };
    let each = |passes: &[[usize; 4]], pixel: &dyn Fn(u8) -> Vec<u8>| -> Vec<u8> {
        passes.iter().flat_map(|&grid| pass(grid, &|row| row.iter().copied().flat_map(pixel).collect())).collect()
    };
    let whole = [[0, 0, 1, 1]];
    let adam7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
    let doubled = |level| rgba(level).into_iter().flat_map(|byte| [byte; 2]).collect();
    let nibbles = pass(whole[0], &|row| row.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect());
    let variants = [
        ("rgba8", ColorType::Rgba, BitDepth::Eight, each(&whole, &rgba)),
        ("rgba16", ColorType::Rgba, BitDepth::Sixteen, each(&whole, &doubled)),
        ("grey", ColorType::Grayscale, BitDepth::Eight, each(&whole, &|level| vec![level * 17])),
        (
            "grey-alpha",
            ColorType::GrayscaleAlpha,
            BitDepth::Eight,
            each(&whole, &|level| vec![level * 17, alpha(level)]),
        ),
        ("indexed", ColorType::Indexed, BitDepth::Four, nibbles),
        ("interlaced", ColorType::Rgba, BitDepth::Eight, each(&adam7, &rgba)),
    ];

    for (name, color, depth, rows) in variants {
        let bytes = png_of([13, 7], color, depth, name == "interlaced", &rows);
        let seen = |index: usize| match level(index % 13, index / 13) {
            0 if name != "grey" => BLUE,
            level => [level * 17, level * 17, level * 17, 255],
        };
        let texture = load_texture(file(&format!("{name}.png"), &bytes)).unwrap();
        assert_eq!(pixels(texture), (0..13 * 7).flat_map(seen).collect::<Vec<_>>(), "{name}");

        let truncated = file(&format!("{name}-truncated.png"), &bytes[..bytes.len() - 40]);
        assert_mentions(load_texture(&truncated).unwrap_err(), &[truncated.to_str().unwrap(), "damaged"]);
    }
}

#[test]
fn a_photo_is_turned_upright() {
    let photo = include_bytes!("assets/exif-rotate-90.jpg");
    let upright = image::load_from_memory(photo).unwrap().rotate90().into_rgba8();
    let texture = Texture::from_bytes("photo", photo).unwrap();
    assert_eq!(texture.size(), vec2(16.0, 32.0));
    assert!(pixels(texture) == *upright);
}

#[test]
fn an_image_format_that_is_not_supported_is_named() {
    let refusal = |bytes: &[u8]| Texture::from_bytes("photo", bytes).unwrap_err();
    assert_mentions(refusal(include_bytes!("assets/arithmetic.jpg")), &["photo", "arithmetic-coded JPEG", "baseline"]);
    assert_mentions(refusal(b"RIFF\x24\0\0\0WEBPVP8 "), &[".webp", "not a PNG"]);

    let baseline = encoded(&RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame = baseline.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    for (marker, bits, name) in [(0xc1, 12, "12-bit"), (0xc3, 8, "lossless"), (0xc5, 8, "hierarchical")] {
        let mut bytes = baseline.clone();
        bytes[frame + 1] = marker;
        bytes[frame + 4] = bits;
        assert_mentions(refusal(&bytes), &[name, "JPEG"]);
    }
}

#[test]
fn the_same_bytes_in_another_shape_are_another_texture() {
    assert_eq!(drawn(2, 2, scene! { <sprite texture={art(&["RG"])} /> }), ["RG", ".."]);
    assert_eq!(drawn(2, 2, scene! { <sprite texture={art(&["R", "G"])} /> }), ["R.", "G."]);
}

#[test]
fn a_file_beside_the_program_is_found_from_any_working_directory() {
    let beside = tempfile::tempdir_in(std::env::current_exe().unwrap().parent().unwrap()).unwrap();
    std::fs::copy("tests/tags/assets/hero.png", beside.path().join("hero.png")).unwrap();
    let path = std::path::Path::new(beside.path().file_name().unwrap()).join("hero.png");
    assert!(!path.exists());
    assert_eq!(load_texture(&path).unwrap().size(), HERO.size());
    assert_eq!(load_bytes(&path).unwrap(), load_bytes("tests/tags/assets/hero.png").unwrap());
    assert_mentions(load_bytes("no/such.json").unwrap_err(), &["no/such.json", "check the path"]);
}

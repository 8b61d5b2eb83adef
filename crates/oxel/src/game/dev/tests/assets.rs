use std::fs;
use std::path::Path;
use std::time::Duration;

use oxel_live::{Goal, Start};

use super::aseprite_file::{self, Layer, RGBA, cel};
use super::window::{Window, launch};
use crate::Button;
use crate::prelude::*;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

fn empty_game() -> Result<Game, Error> {
    create_game(scene! { <Game width={96} height={60} /> })
}

/// Saves by renaming, as editors do, and waits for the game to look twice.
fn save(window: &mut Window, path: &Path, bytes: impl AsRef<[u8]>) {
    let draft = path.with_extension("draft");
    // Unlike an author, a test can save twice within one tick of the file system's clock.
    let later = path.metadata().and_then(|old| old.modified()).unwrap() + Duration::from_secs(1);
    fs::write(&draft, bytes).unwrap();
    fs::File::options().write(true).open(&draft).and_then(|file| file.set_modified(later)).unwrap();
    fs::rename(draft, path).unwrap();
    window.play(20);
}

/// A row of squares of 8 pixels.
fn png(colors: &[[u8; 3]]) -> Vec<u8> {
    let picture = image::RgbImage::from_fn(8 * colors.len() as u32, 8, |x, _| image::Rgb(colors[x as usize / 8]));
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The colours in the middles of the first squares of the window's third row.
fn squares<const N: usize>(window: &mut Window) -> [[u8; 3]; N] {
    std::array::from_fn(|index| window.pixel([80 * index as u32 + 40, 200]))
}

#[test]
fn a_texture_shows_anew_wherever_it_is_used_and_half_a_file_does_no_harm() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tile.png");
    fs::write(&file, png(&[RED])).unwrap();
    launch(Start::default(), empty_game, |window| {
        let texture = load_texture(&file).unwrap();
        use_game().spawn(scene! {
            <sprite position={[0, 16]} texture={texture} />
            <tilemap position={[8, 16]} tiles={tileset(texture, [8, 8], [('#', tile([0, 0]))])} map={["#"]} />
            <row position={[16, 16]} width={8} height={8} texture={texture} />
            <particles position={[28, 20]} texture={texture} size={8} speed={0} life={9} />
        });
        window.play(10);
        assert_eq!(squares(window), [RED; 4]);
        save(window, &file, &png(&[GREEN])[..40]);
        assert!(window.shows_mistake());
        assert_eq!(squares(window), [RED; 4]);
        save(window, &file, png(&[GREEN]));
        assert!(!window.shows_mistake() && window.wishes.is_empty());
        assert_eq!(squares(window), [GREEN; 4]);
    });
}

#[test]
fn a_font_lays_texts_spans_and_widgets_out_anew() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("font.ttf");
    fs::write(&file, dejavu::sans::regular()).unwrap();
    launch(Start::default(), empty_game, |window| {
        let (font, text, spanned, button) = (load_font(&file).unwrap(), use_text(), use_text(), use_node::<Button>());
        let (mut style, mut theme) = (TextStyle::default(), WidgetTheme::DARK);
        style.font_family = font;
        theme.text = Some(style);
        use_game().spawn(scene! {
            <text ref={text} font={font} text="iiii" />
            <text ref={spanned}><span font={font}>"iiii"</span></text>
            <button ref={button} widgetTheme={theme} padding={0} text="iiii" />
        });
        let widths = || [text.size().x, spanned.size().x, button.size().x];
        assert!(widths().iter().all(|&width| width < 22.0), "{:?}", widths());
        save(window, &file, dejavu::sans_mono::regular());
        assert!(widths().iter().all(|&width| width > 36.0), "{:?}", widths());
    });
}

#[test]
#[cfg(feature = "audio")]
fn music_goes_on_from_the_same_time() {
    use crate::systems::audio::output::AudioOutput;
    use crate::world::runtime::with_resource;

    let wav = |level: i16| {
        let header =
            b"RIFF\x24\x77\x01\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\x77\x01\0\x02\0\x10\0data\0\x77\x01\0";
        [&header[..], &level.to_le_bytes().repeat(48_000)].concat()
    };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("music.wav");
    fs::write(&file, wav(8192)).unwrap();
    launch(Start::default(), empty_game, |window| {
        with_resource(|output: &mut AudioOutput| {
            output.wants_device = false;
            output.listen();
        });
        let (player, level) =
            (use_audio(), || with_resource(|output: &mut AudioOutput| output.captured().last().unwrap()[0]));
        use_game().spawn(scene! { <audio-player ref={player} sound={load_sound(&file).unwrap()} autoPlay /> });
        window.play(10);
        let before = level();
        save(window, &file, wav(-8192));
        assert!(before > 0.1 && (level() + before).abs() < 1e-3, "{before} {}", level());
        assert!((player.time() - 0.5).abs() < 1e-3, "{}", player.time());
    });
}

#[test]
fn an_atlas_shows_its_new_frames_and_asks_for_a_replay_only_for_new_times() {
    let atlas = |x: u32, millis: u32| {
        let frame =
            format!(r#"{{"filename": "a", "frame": {{"x": {x}, "y": 0, "w": 8, "h": 8}}, "duration": {millis}}}"#);
        format!(r#"{{"frames": [{frame}], "meta": {{"image": "art.png"}}}}"#)
    };
    let folder = tempfile::tempdir().unwrap();
    let [file, art] = ["art.json", "art.png"].map(|name| folder.path().join(name));
    fs::write(&file, atlas(0, 100)).and(fs::write(&art, png(&[RED, GREEN]))).unwrap();
    launch(Start::default(), empty_game, |window| {
        use_game().spawn(scene! { <sprite position={[0, 16]} sheet={load_atlas(&file).unwrap()} /> });
        save(window, &file, atlas(8, 100));
        assert_eq!(squares(window), [GREEN]);
        save(window, &art, png(&[RED, BLUE]));
        assert_eq!((squares(window), window.wishes.len()), ([BLUE], 0));
        save(window, &file, atlas(8, 50));
        assert_eq!(window.wishes, [Goal::Stood]);
    });
}

#[test]
fn an_aseprite_file_shows_anew_in_the_frame_that_a_sprite_has_reached() {
    let aseprite = |colors: [[u8; 3]; 2]| {
        let [first, second] = colors.map(|[r, g, b]| cel(0, [0, 0], [8, 8], &[r, g, b, 255].repeat(64)));
        aseprite_file::file([8, 8], RGBA, &[(100, vec![Layer::PLAIN.chunk(), first]), (100, vec![second])])
    };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hero.aseprite");
    fs::write(&file, aseprite([RED, GREEN])).unwrap();
    launch(Start::default(), empty_game, |window| {
        let sprite = use_sprite();
        use_game().spawn(scene! { <sprite ref={sprite} position={[0, 16]} sheet={load_aseprite(&file).unwrap()} /> });
        sprite.set_frame(1_u32);
        window.play(1);
        assert_eq!(squares(window), [GREEN]);
        save(window, &file, aseprite([RED, BLUE]));
        assert_eq!((squares(window), window.wishes.len()), ([BLUE], 0));
    });
}

fn map(cells: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
         <tileset firstgid="1" name="art" tilewidth="8" tileheight="8" tilecount="2" columns="2">
          <image source="art.png" width="16" height="8"/>
         </tileset>
         <layer name="ground" width="3" height="1">
          <properties><property name="solid" type="bool" value="true"/></properties>
          <data encoding="csv">{cells}</data>
         </layer>
         <objectgroup name="things"><object id="1" type="Hero" gid="1" x="24" y="8" width="8" height="8"/>{objects}</objectgroup>
        </map>"#
    )
}

#[test]
fn a_map_shows_anew_and_what_the_game_has_made_of_it_stays() {
    let folder = tempfile::tempdir().unwrap();
    let [file, art] = ["level.tmx", "art.png"].map(|name| folder.path().join(name));
    let bats = |x: u32| format!(r#"<object id="2" type="Bat" x="{x}" y="0"/><object id="3" type="Coin" x="1" y="1"/>"#);
    fs::write(&file, map("1,1,0", &bats(5))).and(fs::write(&art, png(&[RED, GREEN]))).unwrap();
    launch(Start::default(), empty_game, |window| {
        let (level, ground) = (load_tiled_map(&file).unwrap(), use_tile_layer());
        let spawn = |object: MapObject| {
            scene! {
                <transform id={object.class()} position={object.center()}>{object.picture()}</transform>
            }
        };
        use_game().spawn(scene! {
            <group id="level" position={[0, 16]}>
                <TiledLevel map={level} spawn={spawn} layers={[("ground", ground)]} />
            </group>
        });
        let thing = |class: &str| use_game().child::<Transform>(&format!("level/things/{class}"));
        let is_solid = |x: i32| !CollisionSystem::query_point([x, 20], &QueryFilter::default()).is_empty();
        let hero = thing("Hero").unwrap();
        thing("Coin").unwrap().destroy();
        hero.translate([8, 0]);
        ground.set_cell(0, 0, None);

        save(window, &file, map("1,0,2", &bats(9)));
        assert_eq!(squares(window), [[0; 3], [0; 3], GREEN, [0; 3], RED]);
        assert_eq!([4, 12, 20].map(is_solid), [false, false, true]);
        assert_eq!((thing("Hero"), thing("Coin"), thing("Bat").unwrap().position().x), (Some(hero), None, 9.0));

        save(window, &art, png(&[BLUE, RED]));
        assert_eq!(squares(window), [[0; 3], [0; 3], RED, [0; 3], BLUE]);
        save(window, &file, map("1,0,2", ""));
        assert_eq!((thing("Bat"), window.wishes.len()), (None, 0));

        save(window, &file, map("1,0,2", "").replace("things", "others"));
        assert_eq!(window.wishes, [Goal::Stood]);
    });
}

#[test]
fn a_file_that_the_game_has_read_for_itself_asks_for_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("waves.txt");
    fs::write(&file, "1").unwrap();
    launch(Start::default(), empty_game, |window| {
        load_bytes(&file).unwrap();
        window.play(20);
        assert_eq!(window.wishes, []);
        save(window, &file, "22");
        assert_eq!(window.wishes, [Goal::Stood]);
    });
}

#[test]
fn a_file_that_a_replay_writes_asks_for_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.txt");
    let game = || {
        fs::write(&file, "1").unwrap();
        fs::write(&file, [&load_bytes(&file)?[..], b"2"].concat()).unwrap();
        empty_game()
    };
    launch(Start::default(), game, |window| {
        window.play(20);
        assert_eq!(window.wishes, []);
    });
}

//! Starts a new game under `cargo oxel dev`, plays it, edits it, and looks. It prints times, but asserts none.

mod author;

use std::fs;
use std::io::Cursor;
use std::process::Command;

use image::{ImageFormat, Rgb, RgbImage};
use xtask_support::process::{Outcome, ensure, output, passed, pause, until};

use self::author::{Author, Extent, extent_of, tool};
use crate::game::NewGame;

const HERO: u32 = 0xff8a3d;
const NEW_HERO: u32 = 0x12e0d0;
const BUTTON: u32 = 0x4a5480;
const TYPED_HERO: u32 = 0xe01070;

/// The line of the inspector's tree that is picked.
const PICKED: u32 = 0x204b5e;

// Places in the window while the inspector is open.
const BACK: [u32; 2] = [815, 13];
const FILL_COLOR: [u32; 2] = [900, 339];

/// What a notice makes of the game's background.
const MISTAKE: u32 = 0x54161f;
const ASTRAY: u32 = 0x4a3910;

/// An embedded picture and map, one that is loaded, and a line on which bytes, letters and columns all differ.
const MORE_MARKUP: &str = r##"<Player /><sprite position={[40, 60]} texture={texture!("assets/flag.png")} />
        <sprite position={[60, 60]} texture={load_texture("assets/sign.png").unwrap()} />
        <group position={[80, 60]}><TiledLevel map={tiled_map!("assets/room.tmx")} /></group>
        <group position={[200, 30]}><text text="Größe ♥" fontSize={8} fillColor="#f0f" /><text fontSize={6} text=r"one
  two
three" /></group>"##;

const MORE_CODE: &str = r#"let visits = use_saved("visits", || 0);
    visits.set(visits.peek() + 1);
    use_press(Key::Q, || use_game().quit());
    use_press(PAUSE,"#;

const ROOM: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="art" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="art.png"/></tileset>
 <layer name="ground" width="1" height="1"><data encoding="csv">0</data></layer>
</map>"#;

pub fn check(game: &NewGame) -> Outcome {
    prepare(game)?;
    let mut author = Author::start(game, |log| {
        until("the game to fail", || Ok(fs::read_to_string(log)?.contains("cannot come back").then_some(())))?;
        pause(500);
        game.save("assets/late.png", png(0x808080)?)
    })?;
    passed("a game that lacks a picture starts once that is there");
    author.sees_color("title", BUTTON)?;
    author.place_window()?;
    author.hold("Return", "0.1")?;
    let (start, _) = author.sees_color("level", HERO)?;
    author.hold("d", "0.4")?;

    let stood = change_literals(&author)?;
    ensure(stood[0][0] > start[0][0] + 50, "the hero to have run")?;
    change_assets(&author)?;
    make_mistakes(&author)?;
    change_code(&mut author, stood)?;
    change_rules(&mut author, start)?;
    inspect(&mut author)?;

    // The game ends in the middle of a build, and must not open again.
    game.edit("Points: {}", "Coins: {}")?;
    let (source, screenshots) = (game.source()?, author.screenshots.clone());
    pause(300);
    author.close()?;
    ensure(game.source()? == source, "the source to be as it was saved")?;
    println!("\nAll passed. The screenshots are in {}.", screenshots.display());
    Ok(())
}

fn prepare(game: &NewGame) -> Outcome {
    output(tool(game)?.args(["fmt", "--check"]))?;
    game.edit("<Player />", MORE_MARKUP)?;
    game.edit("use_press(PAUSE,", MORE_CODE)?;
    game.edit("    game()?.play()", "    load_texture(\"assets/late.png\")?;\n    game()?.play()")?;
    game.save("src/main.rs", game.source()?.replace('\n', "\r\n"))?;
    ["assets/flag.png", "assets/sign.png", "assets/art.png"]
        .iter()
        .try_for_each(|name| game.save(name, png(0x808080)?))?;
    game.save("assets/room.tmx", ROOM)?;

    ensure(!tool(game)?.args(["fmt", "--check"]).output()?.status.success(), "`fmt --check` to fail")?;
    output(tool(game)?.arg("fmt")).and(output(tool(game)?.args(["fmt", "--check"])))?;
    let source = game.source()?;
    ensure(
        source.contains("r\"one\r\n  two\r\nthree\"") && !source.replace("\r\n", "").contains('\n'),
        "the same bytes",
    )?;
    passed("`fmt` keeps strings and line ends");
    Ok(())
}

/// Gives where the hero stands.
fn change_literals(author: &Author<'_>) -> Outcome<Extent> {
    author.in_place(|| {
        let (stood, _) = author.sees_color("played", HERO)?;
        author.game.edit("#ff8a3d", "#12e0d0")?;
        let (stands, seconds) = author.sees_color("literal", NEW_HERO)?;
        ensure(stands == stood, "the hero to stay")?;
        passed(format_args!("a colour shows after {seconds:.2} s"));

        let height = |picture: &RgbImage| extent_of(picture, 0xff00ff).map_or(0, |[min, max]| max[1] - min[1]);
        author.game.edit("fontSize={8}", "fontSize={40}")?;
        author.sees("larger", |picture| (height(picture) > 60).then_some(()))?;
        author.game.edit("fontSize={40}", "fontSize={8}")?;
        author.sees("undone", |picture| (height(picture) < 30).then_some(()))?;
        passed("a size behind other letters than ASCII changes, and changes back");

        let source = author.game.source()?;
        for width in [13, 14, 15, 16, 17, 12] {
            fs::write(author.game.source_file(), &source.as_bytes()[..100])?;
            pause(10);
            fs::write(author.game.source_file(), source.replace("[12, 16]", &format!("[{width}, 16]")))?;
        }
        pause(1000);
        ensure(author.sees_color("burst", NEW_HERO)?.0 == stood, "the hero to stay")?;
        passed("a burst of saves does no harm");
        Ok(stood)
    })
}

fn change_assets(author: &Author<'_>) -> Outcome {
    author.in_place(|| {
        author.game.save("assets/room.tmx", ROOM.replace(">0<", ">1<"))?;
        for (name, color) in [("flag", 0xc01010), ("sign", 0x10c010), ("art", 0x1010c0)] {
            author.game.save(&format!("assets/{name}.png"), png(color)?)?;
            passed(format_args!("{name}.png shows after {:.2} s", author.sees_color(name, color)?.1));
        }
        Ok(())
    })
}

fn make_mistakes(author: &Author<'_>) -> Outcome {
    let source = author.game.source()?;
    author.game.edit("<Player />", "<Playr />")?;
    author.sees_color("compile-error", MISTAKE)?;
    let (ground, _) = author.sees_color("on-the-ground", NEW_HERO)?;
    author.hold("space", "0.05")?;
    author.sees("going-on", |picture| extent_of(picture, NEW_HERO).filter(|&now| now != ground))?;
    fs::write(author.game.source_file(), &source.as_bytes()[..source.len() / 2])?;
    until("a build of half a file", || Ok((author.count_in_log("does not compile")? == 2).then_some(())))?;
    author.in_place(|| {
        author.game.save("src/main.rs", &source)?;
        author.sees("mended", |picture| extent_of(picture, MISTAKE).is_none().then_some(()))
    })?;
    passed("a compile error shows over a game that goes on, and mending it needs no build");
    Ok(())
}

fn change_code(author: &mut Author<'_>, stood: Extent) -> Outcome {
    println!("Playing for a minute.");
    (0..30).try_for_each(|_| author.hold("space", "0.1").map(|()| pause(1600)))?;
    let (saves, builds) = (saves(author)?, author.builds()?);
    author.game.edit("Score: {}", "Points: {}")?;
    let seconds = author.sees_new_window()?;
    ensure(author.sees_color("rebuilt", NEW_HERO)?.0 == stood, "the hero in the same place on the screen")?;
    passed(format_args!("after a minute of play, a rebuilt game is back in {seconds:.2} s"));

    for _ in 0..20 {
        output(
            Command::new("grep")
                .args(["-r", "-c", "oxel", "src", "assets", "Cargo.toml"])
                .current_dir(&author.game.folder),
        )?;
        pause(500);
    }
    ensure(author.builds()? == builds + 1 && author.count_in_log("elsewhere")? == 0, "one build, and no warning")?;
    ensure(self::saves(author)? == saves, "no save to be written again")?;
    passed("reading is no edit, and no save is written twice");
    Ok(())
}

fn change_rules(author: &mut Author<'_>, start: Extent) -> Outcome {
    let saves = saves(author)?;
    author.game.edit("* 120.0", "* 40.0")?;
    author.sees_new_window()?;
    author.sees_color("elsewhere", ASTRAY)?;
    author.hold("F5", "0.1")?;
    author.sees_new_window()?;
    ensure(author.sees_color("scene-start", NEW_HERO)?.0 == start, "the hero at the start of the scene")?;
    passed("a game that ends up elsewhere says so, and F5 goes to the start of its scene");

    let source = author.game.source()?;
    let before = "use_update(move |_| {";
    for (name, code) in
        [("panic", "assert!(use_game().frame_count() < 9, \"too late\");"), ("hang", "std::thread::park();")]
    {
        author.game.edit(before, &format!("{before} {code}"))?;
        author.sees_color(name, ASTRAY)?;
        author.game.save("src/main.rs", &source)?;
        author.sees("undone", |picture| extent_of(picture, ASTRAY).is_none().then_some(()))?;
    }
    ensure(
        author.count_in_log("takes over 10 s")? == 1 && self::saves(author)? == saves,
        "a limit, and the same saves",
    )?;
    passed("a build that panics or hangs leaves the game running, and says so");

    // The title now leads nowhere, so playing cannot get to the level.
    author.game.edit("<button text=\"Play\" autoFocus", "<button text=\"Play\" disabled={1 < 2} autoFocus")?;
    author.sees_new_window()?;
    author.sees_color("other-scene", ASTRAY)?;
    author.hold("F5", "0.1")?;
    author.sees_new_window()?;
    ensure(
        author.sees_color("jumped", NEW_HERO)?.0 == start && self::saves(author)? == saves,
        "the level, and the same saves",
    )?;
    passed("F5 also reaches a scene that playing no longer does");
    author.game.save("src/main.rs", &source)?;
    author.sees_new_window().map(drop)
}

fn inspect(author: &mut Author<'_>) -> Outcome {
    author.hold("F12", "0.1")?;
    let (before, _) = author.sees_color("inspector", NEW_HERO)?;
    author.click([before[0][0] - 120 + 8, before[0][1] - 80 + 8])?;
    author.sees_color("picked", PICKED)?;
    author.click(FILL_COLOR)?;
    author.screen.xdotool(&["key", "ctrl+a", "type", "#e01070"])?;
    author.hold("Return", "0.1")?;
    author.sees_color("typed", TYPED_HERO)?;
    pause(3000);
    author.hold("d", "0.7")?;
    ensure(author.sees_color("ran", TYPED_HERO)?.0[0][0] > before[1][0], "the hero to have run")?;
    author.click(BACK)?;
    author.sees_new_window()?;
    let (after, _) = author.sees_color("back", TYPED_HERO)?;
    ensure(after == before, "the hero where it was three seconds ago")?;
    passed("the inspector picks a node, changes a prop, goes back, and stays open");

    author.hold("F6", "0.1")?;
    author.sees_new_window()?;
    author.hold("F12", "0.1")?;
    author.sees("afresh", |picture| extent_of(picture, TYPED_HERO).is_none().then_some(()))?;
    author.hold("Return", "0.1")?;
    author.sees_color("second-visit", NEW_HERO)?;
    until("the second visit", || Ok(saves(author)?.contains("\"value\": 2").then_some(())))?;
    passed("F6 starts afresh, and the game saves again");
    Ok(())
}

/// Each file with when it was written.
fn saves(author: &Author<'_>) -> Outcome<String> {
    output(Command::new("find").arg(&author.data).args(["-type", "f", "-printf", "%p %T@ ", "-exec", "cat", "{}", ";"]))
}

fn png(color: u32) -> Outcome<Vec<u8>> {
    let ([_, red, green, blue], mut bytes) = (color.to_be_bytes(), Cursor::new(Vec::new()));
    RgbImage::from_pixel(8, 8, Rgb([red, green, blue])).write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

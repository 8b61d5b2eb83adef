//! Asks a real rust-analyzer about markup, whole and half typed.

mod client;
mod install;

use serde_json::Value;
use xtask_support::process::{Outcome, ensure, passed};

use self::client::Client;
use crate::game::NewGame;

/// The line of the new game's player that each question stands in for.
const LINE: &str = r#"<collider group="player" />"#;

/// Markup with the caret as `$`, and what must be on offer there, as it would be inserted.
const COMPLETIONS: &[(&str, &[&str])] = &[
    ("<spr$ />", &["sprite", "rectangle"]),
    ("<spr$", &["sprite"]),
    ("<$", &["sprite", "rigid_body"]),
    ("<rig$", &["rigid_body"]),
    ("<touch-$", &["button", "stick"]),
    ("<rigid-b$", &["body"]),
    ("<Coi$", &["Coin"]),
    ("<sprite fl$ />", &["flipX", "position"]),
    ("<sprite flipX pos$", &["position"]),
    ("<sprite $ />", &["flipX", "zIndex"]),
    ("<sprite $", &["flipX"]),
    ("<text fontS$={8} text=\"a\" />", &["fontSize"]),
    ("<ray-cast collidesW$ />", &["collidesWith"]),
    ("<group><spr$ <collider /></group>", &["sprite"]),
    ("<row gap={4}><button onCl$</row>", &["onClick"]),
    ("<Coin position={body.velocity()} onT$ />", &["onTake"]),
    ("<Coin position={bo$} onTake={|| {}} />", &["body"]),
    ("<group>{COINS.map(|at| scene! { <sprite fl$ /> })}</group>", &["flipX"]),
    ("<Coin on$", &["onTake"]),
    ("<sprite position={bo$} />", &["body"]),
    ("<sprite position={body.$} />", &["velocity()$0"]),
    ("<sprite position={move || body.vel$}", &["velocity()$0"]),
    ("<geometry shape={shapes::$} />", &["circle(${1:radius})$0"]),
    ("<button onClick={move || body.$} />", &["destroy()$0"]),
    ("<sprite position={$} />", &["body"]),
    ("<group>{COI$}", &["COINS"]),
];

/// Likewise, with words that the hover must hold.
const HOVERS: &[(&str, &str)] = &[
    ("<sprite fli$pX />", "Mirrors it in place"),
    ("<sprite disp$laySize={[1, 2]}", "The size to draw it at"),
    ("<text fontS$ize= text=\"a\" />", "The height of an em"),
    ("<button onCl$ick={|| {}} />", "Clicked"),
    ("<spr$ite />", "draws a texture"),
    ("<ray-c$ast />", "<ray-cast>"),
    ("<Scene na$me=\"a\" />", "No two may have the same"),
    ("<sprite position={bo$dy.velocity()}", "RigidBody"),
];

/// Likewise, with words of the line that it must lead to.
const DEFINITIONS: &[(&str, &str)] = &[
    ("<spr$ite />", "pub fn sprite"),
    ("<ray$-cast", "pub fn ray_cast"),
    ("<sprite fli$pX />", "flip_x: bool"),
    ("<Co$in position={[1, 2]} />", "fn Coin("),
    ("<Coin onT$ake={|| {}}", "on_take: Callback"),
    ("<group></gro$up>", "pub fn group"),
    ("<sprite position={bo$dy.velocity()}", "let body ="),
];

pub fn check(game: &NewGame) -> Outcome {
    let (source, mut failures) = (game.source()?, 0);
    ensure(source.contains(LINE), "the new game's player")?;
    let mut client = Client::start(install::analyzer(game)?, &game.folder, &game.source_file())?;
    let mut ask = |method, markup| client.ask_at(method, &source.replace(LINE, markup));
    let mut judge = |what: &str, markup: &str, holds: bool, answer: String| {
        if holds {
            passed(format_args!("{what} in {markup}"));
        } else {
            println!("FAILED: {what} in {markup} gives {answer:.400}");
            failures += 1;
        }
    };
    for &(markup, wanted) in COMPLETIONS {
        let offers = offers(&ask("completion", markup)?);
        judge(
            "completion",
            markup,
            wanted.iter().all(|word| offers.iter().any(|offer| offer == word)),
            offers.join(" "),
        );
    }
    for &(markup, wanted) in HOVERS {
        let hover = ask("hover", markup)?["contents"]["value"].as_str().unwrap_or_default().to_owned();
        judge("hover", markup, hover.contains(wanted), hover);
    }
    for &(markup, wanted) in DEFINITIONS {
        let lines = lines_at(&ask("definition", markup)?);
        judge("definition", markup, lines.contains(wanted), lines);
    }
    ensure(failures == 0, format_args!("no failure, and not {failures}"))
}

/// What each completion would insert.
fn offers(answer: &Value) -> Vec<String> {
    let items = answer["items"].as_array().into_iter().flatten();
    items.filter_map(|item| item["textEdit"]["newText"].as_str()).map(str::to_owned).collect()
}

/// The lines that some locations start in. The open file has the same ones as on the disk.
fn lines_at(answer: &Value) -> String {
    let line = |location: &Value| {
        let text = std::fs::read_to_string(location["uri"].as_str()?.strip_prefix("file://")?).ok()?;
        text.lines().nth(location["range"]["start"]["line"].as_u64()? as usize).map(str::to_owned)
    };
    answer.as_array().into_iter().flatten().filter_map(line).collect()
}

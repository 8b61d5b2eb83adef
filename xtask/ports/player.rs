//! Plays a port by a script, and prints what the game prints. `cargo xtask ports` puts this into each port.
//!
//! A script has one command a line: `size W H`, `step FRAMES`, `press KEY`, `release KEY`, `move X Y`, `down`, `up`,
//! `picture NAME`, `texts` to print what all texts say, and `places` to print where all colliders are.

use std::path::PathBuf;

use oxel::fraxel::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [script, pictures] = &paths[..] else { return Err("give a script, and a folder for its pictures".into()) };
    let mut game = port::game()?.headless();
    let key = |name| key_action(if name == "Space" { " " } else { name });
    for line in std::fs::read_to_string(script)?.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["#", ..] => {}
            ["size", width, height] => {
                use_game().set_resolution(width.parse::<f32>()? / use_game().size().x);
                game.resize(width.parse()?, height.parse()?);
            }
            ["step", frames] => game.step(frames.parse()?),
            ["press", name] => game.press(key(name)),
            ["release", name] => game.release(key(name)),
            ["move", x, y] => game.move_pointer((x.parse::<f32>()?, y.parse::<f32>()?)),
            ["down"] => game.press(MouseButton::Left),
            ["up"] => game.release(MouseButton::Left),
            ["picture", name] => game.save_png(pictures.join(format!("{name}.png")))?,
            ["texts"] => {
                let mut texts: Vec<String> = all::<Text>(*use_game()).into_iter().map(Text::text).collect();
                texts.sort();
                println!("texts: {}", texts.join(" | "));
            }
            ["places"] => {
                let places = all::<Collider>(*use_game()).into_iter().map(|collider| collider.global_position());
                println!("places: {}", places.map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect::<Vec<_>>().join(" "));
            }
            _ => return Err(format!("{line:?} is no command").into()),
        }
    }
    match &game.warnings()[..] {
        [] => Ok(()),
        warnings => Err(format!("the game gave warnings: {warnings:#?}").into()),
    }
}

/// The active nodes of one kind, in the order of the tree.
fn all<H: Handle>(node: Node) -> Vec<H> {
    let below = node.children().into_iter().filter(|child| child.is_active()).flat_map(all);
    node.cast().into_iter().chain(below).collect()
}

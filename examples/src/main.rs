//! Plays the platformer in a window, or where there can be none, plays it by script and saves a picture.

use std::process::ExitCode;

use oxel::prelude::*;
use oxel_demos::{arcade, platformer};

fn main() -> ExitCode {
    // `RUST_LOG=oxel=info` also tells how frames reach the window.
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("oxel=warn"));
    let outcome = match arcade(Some(&platformer::DEMO), 0).and_then(Game::play) {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            eprintln!("No window: {error}.");
            play_headless()
        }
        outcome => outcome,
    };
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn play_headless() -> Result<(), Error> {
    let mut game = arcade(Some(&platformer::DEMO), 0)?.headless();
    (platformer::DEMO.bot)().play(&mut game, platformer::DEMO.poster_frame);
    let path = std::env::temp_dir().join("oxel-platformer.png");
    game.save_png(&path)?;
    eprintln!("Played a scripted run without one. Its last frame is:");
    println!("{}", path.display());
    Ok(())
}

//! `cargo oxel ship`: builds a game, and gathers all that its players need.

mod assets;
mod bundle;
mod compile;
mod dist;
mod flags;
mod game;
mod icon;
mod licences;
mod linux;
mod macos;
pub mod options;
mod package;
mod serve;
mod sources;
mod stale;
mod toolchain;
mod web;
mod windows;

use self::game::Game;
use self::options::{Options, Platform};
use self::package::GamePackage;
use crate::report::{Outcome, megabytes, status};

/// Gives what to tell the author.
pub fn run(options: &Options) -> Outcome<String> {
    let package = GamePackage::find(options)?;
    let dist = dist::Dist::open(&package.folder, options.platform)?;
    Game::check_settings(&package)?;
    toolchain::check(options, &package)?;
    let server = options.serves.then(|| serve::listen(options.port)).transpose()?;

    let build = compile::compile(options, &package)?;
    status("Packing", &package.program);
    let game = Game::gather(options.platform, &package, build)?;
    let bundle = match options.platform {
        Platform::Web => web::bundle(game),
        Platform::Linux => linux::bundle(game),
        Platform::Windows => windows::bundle(game),
        Platform::MacOs => macos::bundle(game),
    }?;
    let (zip, size) = dist.write(&bundle, &package.program)?;

    let summary =
        format!("Shipped to {} and {} ({}). {}", dist.folder.display(), zip.display(), megabytes(size), bundle.advice);
    let Some(server) = server else { return Ok(summary) };
    println!("{summary}");
    serve::serve(&server, &bundle);
    Err("the server has stopped; run the command again".into())
}

//! A game for Linux.

use object::Endianness;
use object::elf::{FileHeader32, FileHeader64};
use object::read::elf::FileHeader;

use super::bundle::Bundle;
use super::game::Game;
use super::licences;
use crate::report::Outcome;

pub fn bundle(game: Game) -> Outcome<Bundle> {
    let Game { name, title, version, .. } = &game;
    let glibc =
        needed_glibc::<FileHeader64<_>>(&game.program).or_else(|| needed_glibc::<FileHeader32<_>>(&game.program));
    let needs = glibc
        .map_or("It needs no glibc.".to_owned(), |(major, minor)| format!("It needs glibc {major}.{minor} or later."));
    let readme = format!("{title} {version}\n\nRun ./{name} to play, on X11 or Wayland. {needs}\n");
    let advice = format!("{needs} To reach older systems, ship it from one.");
    let mut bundle = Bundle { zip_folder: format!("{name}/"), advice, ..Bundle::default() };
    bundle.add("README.txt", readme)?;
    bundle.add(format!("{name}.png"), game.icon.png(256)?)?;
    bundle.add(licences::FILE_NAME, game.licences)?;
    bundle.add_program(game.name, game.program)?;
    bundle.add_all("", game.assets)?;
    Ok(bundle)
}

/// The latest version that any of a program's symbols asks for.
fn needed_glibc<Elf: FileHeader<Endian = Endianness>>(program: &[u8]) -> Option<(u32, u32)> {
    let header = Elf::parse(program).ok()?;
    let endian = header.endian().ok()?;
    let sections = header.sections(endian, program).ok()?;
    let (libraries, names) = sections.gnu_verneed(endian, program).ok()??;
    let names = sections.strings(endian, program, names).ok()?;
    let versions = libraries.flatten().flat_map(|(_, versions)| versions.flatten());
    let numbers = |name: &[u8]| {
        let mut parts = str::from_utf8(name).ok()?.strip_prefix("GLIBC_")?.split('.');
        Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
    };
    versions.filter_map(|version| numbers(version.name(endian, names).ok()?)).max()
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;

    #[test]
    fn it_says_which_glibc_it_needs() {
        let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        let bundle = bundle(Game::sample("Hop", program)).unwrap();
        let readme = String::from_utf8_lossy(&bundle.files["README.txt"]);
        let minor: u32 = readme.split_once("glibc 2.").unwrap().1.split(' ').next().unwrap().parse().unwrap();
        // Rust itself needs 2.17, and versions do not sort as text: 2.9 would win there.
        assert!(minor >= 17, "{readme}");
        assert_eq!(
            Vec::from_iter(bundle.files.keys()),
            ["LICENSES.txt", "README.txt", "assets/a.png", "hop", "hop.png"]
        );
    }
}

//! The small game that `cargo oxel new` and `cargo xtask new` make.
//!
//! This crate is internal to Oxel and changes without notice: use `cargo-oxel`.

use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use toml_writer::{ToTomlValue, TomlStringBuilder};

/// The icon of a game that has none of its own, as a PNG.
pub const ICON: &[u8] = include_bytes!("../template/assets/icon.png");

const MANIFEST: &str = include_str!("../template/Cargo.toml.in");
const MAIN: &str = include_str!("../template/src/main.rs");
const RUSTFMT: &str = include_str!("../template/rustfmt.toml");
const BUILD_SCRIPT: &str = include_str!("../template/build.rs");

/// Names that cargo refuses for a program, that would hide the engine or Rust's own crates, or that are keywords.
const TAKEN_NAMES: &str = "build deps examples incremental oxel alloc core std test abstract as async await become box \
    break const continue crate do dyn else enum extern false final fn for gen if impl in let loop macro match mod move \
    mut override priv pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// Where a game gets Oxel from.
#[derive(Debug, PartialEq)]
pub enum Source {
    /// The registry, at this version.
    Registry(String),
    /// A git repository.
    Git {
        /// Its address.
        url: String,
        /// The commit.
        rev: String,
    },
    /// A checkout in this folder.
    Checkout(PathBuf),
}

/// How `cargo oxel` runs in the game's folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    /// It is installed.
    Installed,
    /// Through an alias, if the source is a checkout.
    FromCheckout,
}

/// Each file's path and contents.
pub type Files = Vec<(String, Vec<u8>)>;

/// Refuses a folder that holds anything, so that no work is done in vain.
pub fn check_empty(folder: &Path) -> Result<(), String> {
    let is_filled = std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    if is_filled { Err(not_empty(folder)) } else { Ok(()) }
}

fn not_empty(folder: &Path) -> String {
    format!("{folder:?} is not empty, and was left as it is; name a new or empty folder")
}

/// Writes a game's crate into a new or empty folder. `own_files` gets the name of its package.
pub fn write_crate(
    folder: &Path,
    source: &Source,
    tool: Tool,
    own_files: impl FnOnce(&str) -> Files,
) -> Result<(), String> {
    let files = |full_path: &Path| {
        let name = package_name(&full_path.file_name().unwrap_or_default().to_string_lossy());
        let manifest = MANIFEST.replace("{name}", &name).replace("{source}", &source.dependency());
        let mut files = own_files(&name);
        let mut add = |path: &str, text: &str| files.push((path.to_owned(), text.into()));
        add("Cargo.toml", &manifest);
        add(".gitignore", "/dist\n/target\n");
        if let (Source::Checkout(root), Tool::FromCheckout) = (source, tool) {
            add(".cargo/config.toml", &format!("[alias]\noxel = {}\n", alias(root, full_path)));
        }
        // Cargo would build again each time if the folder that this watches were missing.
        let has_assets = files.iter().any(|(path, _)| path.starts_with("assets/"));
        files.extend(has_assets.then(|| ("build.rs".to_owned(), BUILD_SCRIPT.into())));
        files
    };
    oxel_files::create_folder(folder, files).map_err(|cause| match cause.kind() {
        ErrorKind::DirectoryNotEmpty => not_empty(folder),
        _ => format!("{folder:?} cannot be made: {cause}; check the path, and that you may write there"),
    })
}

/// Writes a game into a new or empty folder, and gives what to tell its author.
pub fn write(folder: &Path, source: &Source, tool: Tool) -> Result<String, String> {
    let files = |name: &str| {
        // Many games are called "game", and their players' saves must not mix.
        let save_name = format!("{name}-{:08x}", RandomState::new().hash_one(()) as u32);
        let main = MAIN.replace("oxel-template", &save_name);
        let files = [("src/main.rs", main.as_bytes()), ("assets/icon.png", ICON), ("rustfmt.toml", RUSTFMT.as_bytes())];
        files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).into()
    };
    write_crate(folder, source, tool, files)?;
    Ok(format!(
        "Made a game in {}. In that folder, `cargo run` plays it, `cargo oxel dev` also follows your edits, \
         `cargo test` tests it, and `cargo oxel ship web --serve` puts it in a browser.",
        folder.display()
    ))
}

impl Source {
    /// As TOML.
    fn dependency(&self) -> String {
        match self {
            Self::Registry(version) => quoted(version),
            Self::Git { url, rev } => format!("{{ git = {}, rev = {} }}", quoted(url), quoted(rev)),
            Self::Checkout(root) => format!("{{ path = {} }}", quoted(&root.join("crates/oxel").to_string_lossy())),
        }
    }
}

/// What runs the tool of a checkout from a game's folder, as TOML.
///
/// Cargo cannot join a list with the same alias from a folder above, such as the checkout's own. So it is a string
/// wherever it can be, and a string is split at its spaces.
fn alias(checkout: &Path, game: &Path) -> String {
    let has_spaces = |path: &Path| path.to_string_lossy().contains(char::is_whitespace);
    let root = match game.strip_prefix(checkout) {
        Ok(below) if has_spaces(checkout) => below.iter().map(|_| "..").collect(),
        _ => checkout.to_owned(),
    };
    let manifest = root.join("crates/cargo-oxel/Cargo.toml");
    let words = ["run", "--manifest-path", &manifest.to_string_lossy(), "--"];
    if has_spaces(&manifest) { format!("[{}]", words.map(quoted).join(", ")) } else { quoted(&words.join(" ")) }
}

/// As a TOML string.
fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

fn package_name(folder: &str) -> String {
    let words = folder.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    let is_usable = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && !TAKEN_NAMES.split(' ').any(|taken| taken == name);
    if is_usable { name } else { format!("game-{name}").trim_end_matches('-').to_owned() }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn any_folder_gives_a_name_that_cargo_takes() {
        let names = ["My Game (2)", "2048", "oxel", "ゲーム", "a__b"].map(package_name);
        assert_eq!(names, ["my-game-2", "game-2048", "game-oxel", "game", "a-b"]);
    }

    #[test]
    fn two_games_of_one_name_have_their_own_saves() {
        let save_names = [(); 2].map(|()| {
            let folder = tempfile::tempdir().unwrap();
            write(&folder.path().join("game"), &Source::Registry("1".to_owned()), Tool::Installed).unwrap();
            let main = fs::read_to_string(folder.path().join("game/src/main.rs")).unwrap();
            main.split("saveName=\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
        });
        assert!(save_names[0].starts_with("game-") && save_names[0] != save_names[1], "{save_names:?}");
    }

    #[test]
    fn any_path_survives_in_toml() {
        assert_eq!(quoted(r#"C:\new "x""#), r#""C:\\new \"x\"""#);
        assert_eq!(quoted("two\nlines\u{7f}"), r#""two\nlines\u007F""#);
    }

    #[test]
    #[cfg(unix)]
    fn the_alias_is_a_list_only_where_the_checkouts_own_is_out_of_sight() {
        let alias = |checkout, game| alias(Path::new(checkout), Path::new(game));
        assert_eq!(alias("/o", "/o/game"), r#""run --manifest-path /o/crates/cargo-oxel/Cargo.toml --""#);
        assert_eq!(alias("/o x", "/o x/a/b"), r#""run --manifest-path ../../crates/cargo-oxel/Cargo.toml --""#);
        assert_eq!(alias("/o x", "/game"), r#"["run", "--manifest-path", "/o x/crates/cargo-oxel/Cargo.toml", "--"]"#);
    }

    #[test]
    fn a_folder_with_files_is_left_alone_by_whatever_path() {
        let folder = tempfile::tempdir().unwrap();
        write(&folder.path().join("mine"), &Source::Registry("1".to_owned()), Tool::Installed).unwrap();
        for (path, reason) in [("mine", "is not empty"), ("mine/src/..", "is not empty"), ("typo/../mine", "typo")] {
            let error =
                write(&folder.path().join(path), &Source::Registry("2".to_owned()), Tool::Installed).unwrap_err();
            let manifest = fs::read_to_string(folder.path().join("mine/Cargo.toml")).unwrap();
            assert!(error.contains(reason), "{error}");
            assert!(manifest.contains("name = \"mine\"") && manifest.contains("oxel = \"1\""), "{manifest}");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

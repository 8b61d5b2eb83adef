//! Makes a small game to start from.

use std::io::ErrorKind;
use std::path::Path;

use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::Outcome;

const MANIFEST: &str = include_str!("../template/Cargo.toml.in");
const MAIN: &str = include_str!("../template/src/main.rs");

/// Names that cargo refuses for a program, or that would hide the engine.
const TAKEN_NAMES: [&str; 5] = ["build", "deps", "examples", "incremental", "oxel"];

pub fn run(root: &Path, folder: &Path) -> Outcome {
    write(folder, &format!("{{ path = {} }}", quoted(&root.join("crates/oxel").to_string_lossy())))?;
    println!("Made a game in {}. In that folder, `cargo run` plays it and `cargo test` tests it.", folder.display());
    Ok(())
}

/// Writes a game into a new or empty folder. `source` is its dependency on Oxel, in TOML.
pub fn write(folder: &Path, source: &str) -> Outcome {
    let files = |full_path: &Path| {
        let name = package_name(&full_path.file_name().unwrap_or_default().to_string_lossy());
        vec![
            ("Cargo.toml", MANIFEST.replace("{name}", &name).replace("{source}", source)),
            ("src/main.rs", MAIN.to_owned()),
            (".gitignore", "/target\n".to_owned()),
        ]
    };
    oxel_files::create_folder(folder, files).map_err(|cause| match cause.kind() {
        ErrorKind::DirectoryNotEmpty => {
            format!("{folder:?} is not empty, and was left as it is; name a new or empty folder").into()
        }
        _ => format!("{folder:?} cannot be made: {cause}; check the path, and that you may write there").into(),
    })
}

/// As a TOML string.
pub fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

fn package_name(folder: &str) -> String {
    let words = folder.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    let is_usable = name.starts_with(|letter: char| letter.is_ascii_alphabetic()) && !TAKEN_NAMES.contains(&&*name);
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
    fn any_path_survives_in_toml() {
        assert_eq!(quoted(r#"C:\new "x""#), r#""C:\\new \"x\"""#);
        assert_eq!(quoted("two\nlines\u{7f}"), r#""two\nlines\u007F""#);
    }

    #[test]
    fn a_folder_with_files_is_left_alone_by_whatever_path() {
        let folder = tempfile::tempdir().unwrap();
        write(&folder.path().join("mine"), "\"1\"").unwrap();
        for (path, reason) in [("mine", "is not empty"), ("mine/src/..", "is not empty"), ("typo/../mine", "typo")] {
            let error = write(&folder.path().join(path), "\"2\"").unwrap_err().to_string();
            let manifest = fs::read_to_string(folder.path().join("mine/Cargo.toml")).unwrap();
            assert!(error.contains(reason), "{error}");
            assert!(manifest.contains("name = \"mine\"") && manifest.contains("oxel = \"1\""), "{manifest}");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

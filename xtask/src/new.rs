//! Makes a small game to start from.

use std::fs;
use std::path::Path;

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
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!("{folder:?} is not empty, and was left as it is; name a new or empty folder").into());
    }
    let write_all = || {
        fs::create_dir_all(folder.join("src"))?;
        let name = package_name(&folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy());
        fs::write(folder.join("Cargo.toml"), MANIFEST.replace("{name}", &name).replace("{source}", source))?;
        fs::write(folder.join("src/main.rs"), MAIN)?;
        fs::write(folder.join(".gitignore"), "/target\n")
    };
    write_all()
        .map_err(|cause| format!("{folder:?} cannot be made: {cause}; name a folder that you may write to").into())
}

/// As a TOML string.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn package_name(folder: &str) -> String {
    let words = folder.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    let is_usable = name.starts_with(|letter: char| letter.is_ascii_alphabetic()) && !TAKEN_NAMES.contains(&&*name);
    if is_usable { name } else { format!("game-{name}").trim_end_matches('-').to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_name_that_cargo_takes() {
        let names = ["My Game (2)", "2048", "oxel", "ゲーム", "a__b"].map(package_name);
        assert_eq!(names, ["my-game-2", "game-2048", "game-oxel", "game", "a-b"]);
    }

    #[test]
    fn a_windows_path_survives_in_toml() {
        assert_eq!(quoted(r#"C:\new "x""#), r#""C:\\new \"x\"""#);
    }

    #[test]
    fn a_folder_with_files_is_left_alone() {
        let folder = std::env::temp_dir().join(format!("oxel-new-{}", std::process::id()));
        write(&folder, "\"1\"").unwrap();
        let error = write(&folder, "\"2\"").unwrap_err().to_string();
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        fs::remove_dir_all(&folder).unwrap();
        assert!(error.contains("is not empty") && manifest.contains("oxel = \"1\""), "{error}\n{manifest}");
    }
}

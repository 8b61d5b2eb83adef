//! The files that a game loads at run time.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use oxel_documents::{Document, Json, files_in, is_project_file};
use walkdir::{DirEntry, WalkDir};

use super::sources::Findings;
use crate::report::{Outcome, status};

const USUAL_FOLDER: &str = "assets";
const SETTING: &str = "`assets` under `[package.metadata.oxel]` in Cargo.toml";

/// Each by its path from the game's folder, with `/` between the parts.
pub type Assets = BTreeMap<String, PathBuf>;

/// The files and folders to ship when the manifest names none: the usual one, and each file that is loaded by name.
pub fn usual_roots(folder: &Path, findings: &Findings) -> Outcome<Vec<String>> {
    let mut roots = Vec::from_iter(folder.join(USUAL_FOLDER).is_dir().then(|| USUAL_FOLDER.to_owned()));
    for path in findings.loaded.iter().chain(findings.paths.iter().filter(|_| findings.loads_files)) {
        let (known, is_pattern) = match path.split_once('{') {
            Some((start, _)) => (start.rsplit_once('/').map_or("", |(folder, _)| folder), true),
            None => (&**path, false),
        };
        let known = known.trim_start_matches("./");
        let exists = if known.is_empty() { is_pattern && has_match(folder, path) } else { folder.join(known).exists() };
        if !exists && !is_pattern && findings.loaded.contains(path) {
            status(
                "Warning",
                format_args!("the game loads {path:?}, which is not in {folder:?}, so players will lack it"),
            );
        }
        if !exists || Path::new(known).starts_with(USUAL_FOLDER) {
            continue;
        }
        // A pattern names any number of files.
        if names_other_files(&folder.join(known)) || folder.join(known).is_dir() || !is_within(known) {
            return Err(format!(
                "the game loads {path:?}, and not all that this needs would be shipped; move that into \
                 {USUAL_FOLDER}/, or list every folder that the game loads from as {SETTING}"
            )
            .into());
        }
        roots.push(known.to_owned());
    }
    Ok(roots)
}

/// Whether a file is a map, a world or an atlas. A map or an atlas that is called `.json` is told by what it holds.
fn names_other_files(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    if ["tmx", "tmj", "world"].iter().any(|known| ending.eq_ignore_ascii_case(known)) {
        return true;
    }
    let json = std::fs::read(path).ok().and_then(|bytes| Document::parse_json(&bytes).ok());
    json.is_some_and(|json| *json.get("tilesets") != Json::Null || json.get("meta").get("image").text().is_some())
}

/// Tiled's project files above some shipped ones. A map takes the defaults of its classes from the nearest.
pub fn projects_above(folder: &Path, assets: &Assets) -> Assets {
    let folders: BTreeSet<&Path> = assets.keys().flat_map(|name| Path::new(name).ancestors().skip(1)).collect();
    let files =
        folders.into_iter().flat_map(|own| files_in(&folder.join(own)).into_iter().map(move |name| (own, name)));
    let projects = files.filter(|(_, name)| is_project_file(name));
    let paths = projects.map(|(own, name)| folder.join(own).join(name)).filter(|path| !path.is_symlink());
    paths.filter_map(|path| Some((name_in(folder, &path).ok()?, path))).collect()
}

/// Whether a pattern such as `level{n}.tmx` may name a file in a folder.
fn has_match(folder: &Path, pattern: &str) -> bool {
    let (start, end) = (pattern.split('{').next().unwrap_or_default(), pattern.rsplit('}').next().unwrap_or_default());
    let fits = |name: &str| !end.is_empty() && name.starts_with(start.trim_start_matches("./")) && name.ends_with(end);
    folder.read_dir().into_iter().flatten().flatten().any(|entry| fits(&entry.file_name().to_string_lossy()))
}

/// All that lies in `roots`, but for hidden files.
pub fn list(folder: &Path, roots: &[String]) -> Outcome<Assets> {
    let mut assets = Assets::new();
    let places = roots.iter().map(|root| folder.join(root)).chain([folder.to_owned()]);
    let allowed: Vec<PathBuf> = places.flat_map(|place| place.canonicalize()).collect();
    for root in roots {
        if !is_within(root) {
            return Err(format!(
                "{root:?} in {SETTING} is not inside the game's folder; give a path such as \"levels\""
            )
            .into());
        }
        let unreadable = |cause: &dyn std::fmt::Display| {
            format!("the assets in {root:?} cannot be read: {cause}; mend that, or {SETTING}")
        };
        let is_hidden = |entry: &DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in
            WalkDir::new(folder.join(root)).follow_links(true).into_iter().filter_entry(|entry| !is_hidden(entry))
        {
            let entry = entry.map_err(|cause| unreadable(&cause))?;
            let (name, real) = (name_in(folder, entry.path())?, entry.path().canonicalize()?);
            if !allowed.iter().any(|place| real.starts_with(place)) {
                return Err(format!(
                    "{name} is a link to {real:?}, outside the game's folder; copy that in, or add {name:?} to {SETTING}"
                )
                .into());
            }
            assets.extend(entry.file_type().is_file().then_some((name, real)));
        }
    }
    Ok(assets)
}

/// Whether a path leads below the game's folder, and not to what is built there.
fn is_within(path: &str) -> bool {
    let mut parts = Path::new(path).components().filter(|&part| part != Component::CurDir);
    matches!(parts.next(), Some(Component::Normal(first)) if first != "dist" && first != "target")
        && parts.all(|part| matches!(part, Component::Normal(_)))
}

fn name_in(folder: &Path, path: &Path) -> Outcome<String> {
    let parts: Option<Vec<&str>> = path.strip_prefix(folder)?.iter().map(|part| part.to_str()).collect();
    let name = parts.filter(|parts| parts.iter().all(|part| !part.contains(['\\', '\n', '\r'])));
    Ok(name.ok_or_else(|| format!("the name of {path:?} cannot be shipped; give it one of plain text"))?.join("/"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn game_with(files: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for file in files.iter().map(|file| folder.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "x").unwrap();
        }
        folder
    }

    fn shipped(folder: &Path, source: &str) -> Result<Vec<String>, String> {
        let mut findings = Findings::default();
        findings.add_source(source);
        let assets = usual_roots(folder, &findings).and_then(|roots| list(folder, &roots));
        assets.map(|assets| assets.into_keys().collect()).map_err(|error| error.to_string())
    }

    #[test]
    fn the_usual_folder_and_what_is_named_are_shipped_and_nothing_else() {
        let game =
            game_with(&["assets/a b/é.png", "assets/.env", "assets/.git/config", "art/hero.png", "art/draft.png"]);
        let source = r#"load_texture("./art/hero.png"); load_bytes(format!("assets/{name}")); load_font("gone.ttf")"#;
        assert_eq!(shipped(game.path(), source).unwrap(), ["art/hero.png", "assets/a b/é.png"]);
    }

    #[test]
    fn what_players_would_miss_is_refused() {
        let game = game_with(&["game/levels/1.tmx", "game/land.world", "game/room1.png", "shared.png"]);
        fs::write(game.path().join("game/items.json"), r#"{"meta": {"image": "room1.png"}}"#).unwrap();
        for call in [
            r#"load_tiled_world("land.world")"#,
            r#"load_atlas("items.json")"#,
            r#"load_tiled_map("levels/1.tmx")"#,
            r#"const LEVELS: [&str; 1] = ["levels/1.tmx"]; load_tiled_map(LEVELS[0])"#,
            r#"load_texture(format!("room{n}.png"))"#,
            r#"load_bytes(format!("levels/{n}.tmx"))"#,
            r#"load_texture("../shared.png")"#,
        ] {
            let error = shipped(&game.path().join("game"), call).unwrap_err();
            assert!(error.contains("[package.metadata.oxel]"), "{error}");
        }
    }

    #[test]
    fn tiled_s_project_goes_with_the_files_below_it() {
        let game =
            game_with(&["assets/rooms/1.tmx", "hop.tiled-project", "hop.tiled-session", "old/old.tiled-project"]);
        let assets = list(game.path(), &["assets".to_owned()]).unwrap();
        assert_eq!(Vec::from_iter(projects_above(game.path(), &assets).into_keys()), ["hop.tiled-project"]);
    }

    #[test]
    fn the_manifest_cannot_name_what_lies_outside() {
        let game = game_with(&["dist/a", "b"]);
        for root in ["..", "/etc", "b/../..", ".", "", "dist", "missing"] {
            assert!(list(game.path(), &[root.to_owned()]).is_err(), "{root}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_link_out_of_the_game_is_followed_only_if_it_is_named() {
        let root = game_with(&["game/assets/a.png", "private/key"]);
        let game = root.path().join("game");
        std::os::unix::fs::symlink("../../private", game.join("assets/more")).unwrap();
        assert!(shipped(&game, "").unwrap_err().contains("assets/more is a link"));
        let named = list(&game, &["assets".to_owned(), "assets/more".to_owned()]).unwrap();
        assert_eq!(Vec::from_iter(named.into_keys()), ["assets/a.png", "assets/more/key"]);
    }
}

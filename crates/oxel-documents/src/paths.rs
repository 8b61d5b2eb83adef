//! The paths by which files name each other.

use std::path::{Component, Path, PathBuf};

/// Whether a name is that of Tiled's project file, which holds its custom classes. A hidden file is none.
pub fn is_project_file(name: &str) -> bool {
    name.ends_with(".tiled-project") && !name.starts_with('.')
}

/// The path of a file that the one at `own` calls `name`. Windows may have written that with backslashes.
pub fn path_beside(own: &Path, name: &str) -> PathBuf {
    shortest(&own.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/")))
}

/// The same path without any `.` or `folder/..`.
pub fn shortest(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (parts.last(), part) {
            (_, Component::CurDir) => {}
            (Some(Component::Normal(_)), Component::ParentDir) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.into_iter().collect()
}

/// The sorted names of the files in a folder on the disk. One that cannot be read has none.
pub fn files_in(folder: &Path) -> Vec<String> {
    let files = folder.read_dir().into_iter().flatten().flatten().filter(|entry| entry.path().is_file());
    let mut names: Vec<String> = files.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_unstable();
    names
}

/// The project file that belongs to a map, as a path from the map's folder: the nearest one, up to the folder of the
/// game's `Cargo.toml`. `list` gives the sorted names of the files in a folder.
pub fn project_above(map: &Path, list: impl Fn(&Path) -> Vec<String>) -> Option<PathBuf> {
    let mut way_up = PathBuf::new();
    for folder in map.ancestors().skip(1) {
        let names = list(folder);
        let project = names.iter().find(|name| is_project_file(name));
        if project.is_some() || folder.ends_with("..") || names.iter().any(|name| name == "Cargo.toml") {
            return project.map(|name| way_up.join(name));
        }
        way_up.push("..");
    }
    None
}

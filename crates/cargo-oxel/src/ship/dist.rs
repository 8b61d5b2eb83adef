//! Writes a bundle into `dist/`, and nowhere else.
//!
//! Authors keep files of their own there, such as a `.git` for a static host. So each platform has a list of the files
//! that were shipped last, and only those are replaced or deleted.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use oxel_files::Overwrite;

use super::bundle::Bundle;
use super::options::Platform;
use crate::report::Outcome;

const LIST_HEAD: &str = "oxel-shipped 1";

pub struct Dist {
    root: PathBuf,
    platform: &'static str,
    pub folder: PathBuf,
}

impl Dist {
    pub fn open(game: &Path, platform: Platform) -> Outcome<Self> {
        let (root, platform) = (game.join("dist"), platform.name());
        let dist = Self { folder: root.join(platform), root, platform };
        dist.path(platform)?;
        Ok(dist)
    }

    /// Gives the path and the size of the zip.
    pub fn write(&self, bundle: &Bundle, game_name: &str) -> Outcome<(PathBuf, usize)> {
        let (zip_name, zip) = (format!("{game_name}-{}.zip", self.platform), bundle.zip()?);
        let in_dist = |path: &str| format!("{}/{path}", self.platform);
        let new: BTreeSet<String> = bundle.files.keys().map(|path| in_dist(path)).chain([zip_name.clone()]).collect();
        let old = self.read_list()?;
        // Where the case of a name does not count, a file that was renamed is in its own way until it is deleted.
        let old_in_any_case: BTreeSet<String> = old.iter().map(|name| name.to_lowercase()).collect();
        self.check_free(new.iter().filter(|name| !old_in_any_case.contains(&name.to_lowercase())))?;
        for name in &old - &new {
            let path = self.path(&name)?;
            _ = fs::remove_file(&path);
            _ = path.ancestors().skip(1).take_while(|&folder| folder != self.root).try_for_each(fs::remove_dir);
        }
        self.check_free(new.difference(&old))?;
        // Whenever this is cut short, all that is there is on the list.
        self.write_list(new)?;
        for (path, contents) in &bundle.files {
            self.write_file(&in_dist(path), contents, bundle.mode(path))?;
        }
        self.write_file(&zip_name, &zip, 0o644)?;
        Ok((self.root.join(zip_name), zip.len()))
    }

    fn check_free<'a>(&self, names: impl Iterator<Item = &'a String>) -> Outcome {
        for name in names {
            let path = self.path(name)?;
            if path.exists() {
                return Err(
                    format!("{path:?} is in the way, and `ship` did not write it; move it away or delete it").into()
                );
            }
        }
        Ok(())
    }

    fn list_name(&self) -> String {
        format!(".{}-files", self.platform)
    }

    fn read_list(&self) -> Outcome<BTreeSet<String>> {
        let list = fs::read_to_string(self.path(&self.list_name())?).unwrap_or_default();
        let is_inside = |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        Ok(list
            .strip_prefix(LIST_HEAD)
            .unwrap_or_default()
            .lines()
            .skip(1)
            .filter(is_inside)
            .map(String::from)
            .collect())
    }

    fn write_list(&self, names: BTreeSet<String>) -> Outcome {
        let list = names.into_iter().fold(format!("{LIST_HEAD}\n"), |list, name| list + &name + "\n");
        self.write_file(&self.list_name(), list.as_bytes(), 0o644)
    }

    fn write_file(&self, name: &str, contents: &[u8], mode: u32) -> Outcome {
        let path = self.path(name)?;
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
            // A program that is running cannot be opened for writing, but it can be unlinked.
            if mode & 0o100 != 0 {
                _ = fs::remove_file(&path);
            }
            oxel_files::write(&path, contents, Overwrite::Any)?;
            set_mode(&path, mode)
        };
        write().map_err(|cause| {
            format!("{path:?} cannot be written: {cause}; check that there is room, and that the game is not running")
                .into()
        })
    }

    /// The full path of something in `dist/`, unless a link on the way would lead out.
    fn path(&self, name: &str) -> Outcome<PathBuf> {
        let path = self.root.join(name);
        match path.ancestors().take_while(|above| above.starts_with(&self.root)).find(|above| above.is_symlink()) {
            Some(link) => {
                Err(format!("{link:?} is a link, and `ship` writes only into dist/ itself; remove the link").into())
            }
            None => Ok(path),
        }
    }
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ship(game: &Path, files: &[&str]) -> Result<(), String> {
        let mut bundle = Bundle::default();
        files.iter().for_each(|&name| bundle.add(name, "shipped").unwrap());
        Dist::open(game, Platform::Web)
            .and_then(|dist| dist.write(&bundle, "hop"))
            .map(drop)
            .map_err(|error| error.to_string())
    }

    fn files_in(folder: &Path) -> Vec<String> {
        let entries = walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
        entries.map(|entry| entry.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/")).collect()
    }

    #[test]
    fn shipping_again_removes_the_old_version_and_keeps_the_authors_files() {
        let game = tempfile::tempdir().unwrap();
        ship(game.path(), &["index.html", "old/a.js"]).unwrap();
        fs::write(game.path().join("dist/web/CNAME"), "mine").unwrap();
        ship(game.path(), &["index.html", "new.js"]).unwrap();
        let expected = [".web-files", "hop-web.zip", "web", "web/CNAME", "web/index.html", "web/new.js"];
        assert_eq!(files_in(&game.path().join("dist")), expected);

        assert!(ship(game.path(), &["CNAME"]).unwrap_err().contains("is in the way"));
        assert_eq!(fs::read(game.path().join("dist/web/CNAME")).unwrap(), b"mine");
    }

    #[test]
    fn a_list_of_version_1_is_read_and_cannot_reach_outside() {
        let game = tempfile::tempdir().unwrap();
        fs::create_dir_all(game.path().join("dist/web")).unwrap();
        ["main.rs", "dist/web/old.js"].iter().for_each(|name| fs::write(game.path().join(name), "x").unwrap());
        fs::write(game.path().join("dist/.web-files"), "oxel-shipped 1\r\n../main.rs\r\nweb/old.js\r\n").unwrap();
        ship(game.path(), &["a"]).unwrap();
        assert!(game.path().join("main.rs").exists() && !game.path().join("dist/web/old.js").exists());
    }

    #[test]
    #[cfg(unix)]
    fn no_link_is_written_through() {
        for link in ["dist", "dist/web", "dist/web/scripts", "dist/hop-web.zip"] {
            let (game, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
            let link = game.path().join(link);
            fs::create_dir_all(link.parent().unwrap()).unwrap();
            std::os::unix::fs::symlink(elsewhere.path(), link).unwrap();
            assert!(ship(game.path(), &["scripts/a.js"]).unwrap_err().contains("is a link"));
            assert_eq!(files_in(elsewhere.path()), [""; 0]);
        }
    }
}

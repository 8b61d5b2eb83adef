//! Writing files and folders, by what is on the disk afterwards.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use oxel_files::{OutputFile, Overwrite, create_folder, write};
use tempfile::tempdir;

const ONLY_OLD: Overwrite = Overwrite::Only(|start| start.starts_with(b"old"));

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_old_file_stays_until_the_new_one_is_published_and_no_draft_is_left() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "old").unwrap();
    for (is_published, expected) in [(false, "old"), (true, "new and more")] {
        let mut file = OutputFile::create(&path, ONLY_OLD).unwrap();
        file.write_at(0, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        if is_published {
            file.publish().unwrap();
        }
        file.write_at(3, b" and more").unwrap();
        file.close().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        assert_eq!(names(folder.path()), ["a"]);
    }
}

#[test]
fn another_kind_of_file_is_refused_unless_it_is_empty() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "").unwrap();
    write(&path, b"notes", ONLY_OLD).unwrap();
    assert_eq!(write(&path, b"new", ONLY_OLD).unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(fs::read(&path).unwrap(), b"notes");
    assert!(write(folder.path(), b"new", Overwrite::Any).is_err());
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_private_file_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempdir().unwrap();
    let [link, target, circle] = ["link", "target", "circle"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    write(&link, b"old", ONLY_OLD).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    write(&link, b"new", ONLY_OLD).unwrap();
    assert!(link.is_symlink() && fs::read(&target).unwrap() == b"new");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o600);

    symlink("circle", &circle).unwrap();
    assert!(write(&circle, b"new", Overwrite::Any).is_err());
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_to_and_not_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    let read = std::thread::scope(|scope| {
        scope.spawn(|| write(&path, b"new", ONLY_OLD).unwrap());
        fs::read(&path).unwrap()
    });
    assert!(read == b"new" && !path.is_file());
}

#[test]
fn a_folder_is_made_or_filled_whole_or_not_at_all() {
    let folder = tempdir().unwrap();
    let files = |_: &Path| vec![("a", "1".to_owned()), ("src/b", "2".to_owned())];
    fs::create_dir(folder.path().join("empty")).unwrap();
    for name in ["empty", "new/inner"] {
        let path = folder.path().join(name);
        create_folder(&path, files).unwrap();
        assert_eq!(names(&path), ["a", "src"]);
        assert_eq!(fs::read(path.join("src/b")).unwrap(), b"2");
        assert_eq!(create_folder(&path, files).unwrap_err().kind(), ErrorKind::DirectoryNotEmpty);
    }
    let clashing = |_: &Path| vec![("a", String::new()), ("a/b", String::new())];
    assert!(create_folder(&folder.path().join("broken"), clashing).is_err());
    assert_eq!(names(folder.path()), ["empty", "new"]);
}

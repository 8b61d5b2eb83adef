//! The real program with no display, by its arguments, its output and the files that it writes.

use std::path::{Path, PathBuf};
use std::process::Command;

use oxel::Replay;
use oxel_demos::DEMOS;

const PROGRAM: &str = env!("CARGO_BIN_EXE_oxel-demos");

/// An empty folder, which is the program's working directory and its temporary one.
struct Folder(PathBuf);

struct Said {
    out: String,
    err: String,
}

impl Folder {
    fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name);
        _ = std::fs::remove_dir_all(&path);
        std::fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> Said {
        self.run_by(Command::new(PROGRAM), arguments, code)
    }

    #[track_caller]
    fn run_by(&self, mut command: Command, arguments: &str, code: i32) -> Said {
        command.args(arguments.split_whitespace()).current_dir(&self.0).env("TMPDIR", &self.0);
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "RUST_LOG"] {
            command.env_remove(name);
        }
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "`{arguments}` said: {err}");
        Said { out, err }
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.join(name)).unwrap()
    }

    #[track_caller]
    fn picture(&self, name: &str) -> Vec<u8> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap();
        assert_eq!(reader.info().size(), (640, 360));
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    }
}

impl Said {
    #[track_caller]
    fn hash(&self) -> &str {
        self.err.split_once("state hash ").expect("a headless run tells its hash").1
    }
}

#[test]
fn list_names_each_demo_on_a_line() {
    let names: Vec<&str> = DEMOS.iter().map(|demo| demo.name).collect();
    assert_eq!(Folder::new("list").run("--list", 0).out.lines().collect::<Vec<_>>(), names);
}

#[test]
fn help_explains_every_option() {
    let help = Folder::new("help").run("--help", 0).out;
    for option in
        ["list", "headless", "frames N", "seed N", "screenshot FILE", "record FILE", "replay FILE", "gif FILE", "force"]
    {
        assert!(help.contains(&format!("\n  --{option}  ")), "{option}");
    }
}

#[test]
fn each_demo_is_pictured_filmed_recorded_and_played_back() {
    let folder = Folder::new("each");
    for name in DEMOS.iter().map(|demo| demo.name) {
        let live = folder
            .run(&format!("{name} --headless --frames 150 --seed 7 --screenshot live.png --record run --force"), 0);
        assert_eq!(live.out, "live.png\n");
        assert_eq!(live.err.lines().count(), 1, "{name} warned: {}", live.err);
        assert_eq!(Replay::load(folder.0.join("run")).unwrap().frames(), 150);

        // The replay knows its demo and its seed.
        let again = folder.run("--replay run --headless", 0);
        assert_eq!(again.hash(), live.hash(), "{name}");

        let start = folder.run("--replay=run --frames=4 --screenshot=start.png --gif=start.gif", 0);
        assert_ne!(start.hash(), live.hash(), "{name}");
        assert!(folder.picture("start.png") != folder.picture("live.png"), "{name} stands still");
        let film = folder.read("start.gif");
        assert!(film.starts_with(b"GIF89a\x80\x02\x68\x01") && film.ends_with(b";"), "{name}");
    }
}

#[test]
fn a_headless_run_repeats_unless_its_seed_changes() {
    let folder = Folder::new("seed");
    let [first, second, seeded] = ["", "", "--seed 1"].map(|seed| folder.run(&format!("--frames 3 {seed}"), 0));
    assert!(first.err.contains("3 frames of the menu") && first.out.is_empty(), "{}", first.err);
    assert_eq!(first.hash(), second.hash());
    assert_ne!(first.hash(), seeded.hash());
}

/// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_plays_by_script_and_saves_a_picture() {
    let folder = Folder::new("no-display");
    let scripted = folder.run("--record run", 0);
    assert!(["no display", "set DISPLAY", "a scripted run"].iter().all(|part| scripted.err.contains(part)));
    assert!(scripted.out.ends_with("oxel-platformer.png\n"), "{}", scripted.out);
    let picture = folder.picture(scripted.out.trim());

    std::fs::remove_file(scripted.out.trim()).unwrap();
    let replayed = folder.run("--replay run", 0);
    assert_eq!(replayed.hash(), scripted.hash());
    assert!(folder.picture(replayed.out.trim()) == picture);
}

#[test]
fn a_bad_argument_is_named_with_its_remedy() {
    let folder = Folder::new("bad-arguments");
    let cases = [
        ("pong", "there is no demo \"pong\"; give one of platformer"),
        ("platformer extra", "unexpected argument \"extra\"; --help"),
        ("--fast", "invalid option '--fast'; --help"),
        ("--headless=yes", "'--headless': \"yes\""),
        ("--frames", "--frames is \"\"; give a whole number"),
        ("--frames -1", "--frames is \"-1\"; give a whole number from 0 to 4294967295"),
        ("--seed 1.5", "--seed is \"1.5\""),
        ("--gif", "--gif has no file"),
        ("--record --headless", "--record has no file"),
        ("--replay a --seed 1", "leave out --seed"),
        ("--replay a --record ./a", "two options name the file \"./a\""),
    ];
    for (arguments, message) in cases {
        let said = folder.run(arguments, 2);
        assert!(said.err.contains(message) && said.out.is_empty(), "`{arguments}` said: {}", said.err);
    }
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let folder = Folder::new("bad-files");
    folder.run("--frames 5 --record menu --screenshot picture", 0);
    let whole = folder.read("menu");
    std::fs::write(folder.0.join("half"), &whole[..whole.len() / 2]).unwrap();
    let cases = [
        ("--replay missing", "\"missing\" cannot be used"),
        ("--replay half", "cut short"),
        ("--replay picture", "it is no replay"),
        ("--replay menu platformer", "first differs at frame 0 of 5: it starts in the scene \"menu\""),
        ("--record nowhere/a", "\"nowhere/a\" cannot be written"),
        ("--gif nowhere/b", "\"nowhere/b\" cannot be written"),
        ("--screenshot nowhere/c", "\"nowhere/c\" cannot be written"),
    ];
    for (arguments, message) in cases {
        let said = folder.run(&format!("--frames 5 {arguments}"), 1);
        assert!(said.err.contains(message) && said.out.is_empty(), "`{arguments}` said: {}", said.err);
    }
}

#[test]
fn a_slip_replaces_no_file_without_force() {
    let folder = Folder::new("slips");
    folder.run("--frames 5 --record replay --gif gif --screenshot screenshot", 0);
    std::fs::write(folder.0.join("notes"), "my notes").unwrap();
    for option in ["record", "gif", "screenshot"] {
        for name in ["replay", "gif", "screenshot", "notes"] {
            let (old, arguments) = (folder.read(name), format!("--frames 1 --{option} {name}"));
            if option != name {
                let said = folder.run(&arguments, 2);
                assert!(said.err.contains("--force") && folder.read(name) == old, "`{arguments}` said: {}", said.err);
            }
            folder.run(&format!("{arguments} {}", if option == name { "" } else { "--force" }), 0);
            assert!(folder.read(name) != old, "{arguments}");
            std::fs::write(folder.0.join(name), old).unwrap();
        }
    }
}

#[test]
fn a_run_that_fails_at_once_leaves_even_a_forced_file() {
    let folder = Folder::new("fails-at-once");
    folder.run("--frames 5 --record old", 0);
    let old = folder.read("old");
    for options in ["--record old --gif nowhere/a", "--gif old --record nowhere/a", "--screenshot old --replay none"] {
        folder.run(&format!("--frames 5 --force {options}"), 1);
        assert!(folder.read("old") == old, "{options}");
    }
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
}

/// A limit on the size of files stands in for the disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_or_a_new_one_that_opens() {
    let with_room = |blocks: u32| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\""), PROGRAM]);
        shell
    };
    let folder = Folder::new("full-disk");
    for option in ["record", "gif", "screenshot"] {
        folder.run(&format!("--frames 5 --{option} {option}"), 0);
        let old = folder.read(option);
        let room = u32::from(option != "record");
        let said = folder.run_by(with_room(room), &format!("--frames 9 --force --{option} {option}"), 1);
        assert!(said.err.contains("has room") && folder.read(option) == old, "{}", said.err);
    }
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 3);

    folder.run_by(with_room(2), "--frames 200 --record part", 1);
    assert!((1..200).contains(&Replay::load(folder.0.join("part")).unwrap().frames()));
    folder.run("--replay part --headless", 0);
}

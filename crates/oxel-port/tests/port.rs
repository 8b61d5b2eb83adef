//! What the porter writes and reports. `cargo xtask ports` goes on to build the ports of `games`, and to play them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use oxel_port::Report;
use oxel_template::{Source, Tool};
use tempfile::TempDir;
use walkdir::WalkDir;

const MAIN: &str = "import { createGame, GameRoot, SceneRoot } from 'fraxel'
import { Level } from './level'

createGame(
  <GameRoot width={64} height={64} defaultScene=\"level\"><SceneRoot name=\"level\" component={Level} /></GameRoot>,
  document.querySelector('#app')!,
).play()
";
const LEVEL: &str = "// Grüße.\nexport function Level() {\n  return <text text={`one\ntwo`} />\n}\n";

/// A project in `game`, with room beside it.
struct Project(TempDir);

#[derive(Debug)]
struct Port {
    report: Report,
    files: BTreeMap<String, Vec<u8>>,
}

impl Project {
    fn with_level(level: impl AsRef<[u8]>) -> Self {
        Self(tempfile::tempdir().unwrap()).with("game/src/main.tsx", MAIN).with("game/src/level.tsx", level)
    }

    fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn port(&self) -> Result<Port, String> {
        port(&self.path("game"), &self.path("port"))
    }
}

impl Port {
    fn text(&self, path: &str) -> &str {
        str::from_utf8(&self.files[path]).unwrap()
    }

    fn places_of_problems(&self) -> Vec<(&str, usize)> {
        self.report.problems.iter().map(|problem| (&*problem.file, problem.line)).collect()
    }

    fn holds(&self, words: &str) -> bool {
        self.files.values().any(|contents| String::from_utf8_lossy(contents).contains(words))
    }
}

fn port(from: &Path, to: &Path) -> Result<Port, String> {
    let report = oxel_port::port(from, to, &Source::Registry("1".to_owned()), Tool::Installed)?;
    Ok(Port { report, files: files_in(to) })
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    paths.map(|path| (name(&path), fs::read(path).unwrap())).collect()
}

fn game(name: &str) -> Port {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/games");
    port(&games.join(name), &tempfile::tempdir().unwrap().path().join(name)).unwrap()
}

/// The value of each string literal in some Rust, and each of its other words but those of comments.
fn strings_and_words(tokens: proc_macro2::TokenStream) -> (Vec<String>, Vec<String>) {
    let (mut strings, mut words) = (Vec::new(), Vec::new());
    for token in tokens {
        match token {
            proc_macro2::TokenTree::Group(group) => {
                let inside = strings_and_words(group.stream());
                strings.extend(inside.0);
                words.extend(inside.1);
            }
            proc_macro2::TokenTree::Literal(literal) if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) => {
                strings.push(text.value());
            }
            other => words.push(other.to_string()),
        }
    }
    (strings, words)
}

#[test]
fn each_game_is_translated_whole() {
    let games = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/games")).unwrap();
    for name in games.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        let port = game(&name);
        assert_eq!(port.report.problems, [], "in {name}");
        assert!(!port.holds("compile_error!") && port.text("src/lib.rs").contains("pub fn game()"), "in {name}");
        for path in port.files.keys().filter(|path| path.ends_with(".rs")) {
            syn::parse_file(port.text(path)).unwrap_or_else(|error| panic!("{name}/{path}: {error}"));
        }
    }
}

#[test]
fn a_port_keeps_the_files_names_comments_and_markup() {
    let port = game("snake");
    let modules = ["src/lib.rs", "src/main.rs", "src/rules/food.rs", "src/rules/grid.rs", "src/scenes/field.rs"];
    assert!(modules.iter().all(|path| port.files.contains_key(*path)), "{:?}", port.files.keys());
    for kept in [
        "/// A place on the field, counted in cells.",
        "// The remainder of a negative number is negative",
        "pub enum Heading {",
        "pub fn name_of(cell: Cell) -> String {",
        "<geometry shape={shapes::rectangle(size.x, size.y)} fillColor=\"#123\" />",
        "name = \"snake\"",
        "snake::game()?.play()",
    ] {
        assert!(port.holds(kept), "{kept:?} is missing");
    }
}

#[test]
fn assets_are_copied_and_embedded() {
    let port = game("alpha-api");
    assert_eq!(port.files["assets/art/sheet.png"], include_bytes!("games/alpha-api/public/art/sheet.png"));
    assert!(port.holds("texture!(\"assets/icon.png\")") && port.holds("sound!(\"assets/art/beep.wav\")"));
}

#[test]
fn the_background_is_what_showed_behind_the_canvas() {
    let game = |project: Project| project.port().unwrap().text("src/lib.rs").to_owned();
    let with_page = || Project::with_level(LEVEL).with("game/index.html", "<div id=\"app\"></div>");
    let styled = with_page().with("game/src/style.css", "body { background: red }\n#app canvas { background: navy; }");
    assert!(game(styled).contains("background=\"#000080\""));
    assert!(game(with_page()).contains("background=\"#ffffff\""));
    assert!(!game(Project::with_level(LEVEL)).contains("background"));
}

#[test]
fn what_is_not_translated_stays_in_place_and_the_rest_goes_on() {
    let level = "import { loadTexture } from 'fraxel'
const HERO = await loadTexture('/hero.png')
export function Level() {
  localStorage.setItem('best', '3')
  const half = 7 / 2
  console.log(/a+/.test('aa'))
  return <sprite textureId={HERO} position={[half, 0]} wobble={2} />
}";
    let port = Project::with_level(level).port().unwrap();
    assert_eq!(port.places_of_problems(), [2, 4, 6, 7].map(|line| ("src/level.tsx", line)));
    let rust = port.text("src/level.rs");
    assert_eq!(rust.matches("compile_error!").count(), 4, "{rust}");
    for kept in ["/hero.png", "localStorage", "/a+/", "wobble", "use_saved", "let half = 7.0 / 2.0;", "<sprite"] {
        assert!(rust.contains(kept), "{kept:?} is missing from {rust}");
    }
}

#[test]
fn a_file_with_a_mistake_is_named_by_line_and_kept() {
    let project = Project::with_level(LEVEL).with("game/src/draft.ts", "let before\nconst = 2\nlet after\n");
    let port = project.port().unwrap();
    assert_eq!(port.places_of_problems(), [("src/draft.ts", 2)]);
    let rust = port.text("src/draft.rs");
    assert!(
        rust.starts_with("// let before\n// const = 2\ncompile_error!") && rust.ends_with("// let after\n"),
        "{rust}"
    );
    assert!(port.text("src/level.rs").contains("pub fn Level()"));
}

#[test]
fn strings_and_comments_stay_text() {
    let level = r##"/* */ // */ escaped_a(); /* "
/** ends
 * ``` */
export function Level() {
  console.log('{escaped_b} }{')
  fetch('*/ "); escaped_c(); (" /*\n escaped_d()')
  return <text id='"#; escaped_e(); \' text={'"} escaped_f={\\' + "\u202e\0"} />
}"##;
    let title = "<title>\"); escaped_g(); (&quot;</title>";
    let port = Project::with_level(level).with("game/index.html", title).port().unwrap();
    let rust = [port.text("src/lib.rs"), port.text("src/level.rs")].concat();
    let (strings, words) = strings_and_words(rust.parse().unwrap());
    assert!(!words.iter().any(|word| word.contains("escaped")), "{rust}");
    for text in ["\"); escaped_g(); (\"", "\"#; escaped_e(); \\", "{{escaped_b}} }}{{"] {
        assert!(strings.iter().any(|string| string == text), "{text:?} is missing from {rust}");
    }
}

#[test]
fn a_file_ports_the_same_however_it_was_saved() {
    let clean = Project::with_level(LEVEL).port().unwrap();
    let utf_16: Vec<u8> = format!("\u{feff}{LEVEL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{LEVEL}").into_bytes(), LEVEL.replace('\n', "\r\n").into_bytes(), utf_16] {
        assert_eq!(Project::with_level(saved).port().unwrap().text("src/level.rs"), clean.text("src/level.rs"));
    }
    let error = Project::with_level(b"// Gr\xfc\xdfe.").port().unwrap_err();
    assert_eq!(error, "src/level.tsx is not UTF-8; save it as that");
}

#[test]
fn nothing_outside_the_project_is_read() {
    let level = "import { loadTexture } from 'fraxel'
import { WORD } from '../../outside/words'
const FAR = await loadTexture('../../outside/far.png')
export const Level = () => <sprite id={WORD} textureId={FAR} />";
    let project = Project::with_level(level)
        .with("outside/words.ts", "export const WORD = 'private'")
        .with("outside/far.png", "private");
    #[cfg(unix)]
    for (link, target) in [("linked.ts", "outside/words.ts"), ("linked.png", "outside/far.png"), ("folder", "outside")]
    {
        std::os::unix::fs::symlink(project.path(target), project.path("game/src").join(link)).unwrap();
    }
    let port = project.port().unwrap();
    assert!(!port.holds("private"));
    assert_eq!(port.places_of_problems(), [("src/level.tsx", 3), ("src/level.tsx", 4)]);
}

#[test]
fn a_refusal_leaves_both_folders_as_they_were() {
    let filled = Project::with_level(LEVEL).with("port/notes.txt", "mine");
    let no_game = Project::with_level(LEVEL).with("game/src/main.tsx", "export {}");
    let too_long = Project::with_level(" ".repeat(3 << 20));
    for (project, words) in [(filled, "is not empty"), (no_game, "`createGame`"), (too_long, "the most is 2097152")] {
        let before = files_in(project.0.path());
        let error = project.port().unwrap_err();
        assert!(error.contains(words), "{error}");
        assert_eq!(files_in(project.0.path()), before);
    }
}

#[test]
fn code_that_is_nested_without_end_is_reported() {
    for (open, close) in [("[", "]"), ("-(", ")"), ("<view>", "</view>"), ("() => ", ""), ("", " + 1")] {
        let deep = format!("export const deep = {}1{}\n{LEVEL}", open.repeat(5000), close.repeat(5000));
        let port = Project::with_level(deep).port().unwrap();
        assert_eq!(port.places_of_problems().first(), Some(&("src/level.tsx", 1)), "for {open}{close}");
        assert!(port.text("src/level.rs").contains("pub fn Level()"));
    }
}

//! A picture that follows a sample in the manual is what that program shows after two seconds.

use std::fs;
use std::path::Path;

use super::shrink::shrink;
use crate::Outcome;
use crate::command::{self, cargo};

const MANIFEST: &str = r#"
[package]
name = "samples"
edition = "2024"

[dependencies]
oxel = { path = "../../crates/oxel", default-features = false }

[workspace]
"#;

/// Takes the place of `play` in each sample.
const PHOTOGRAPHER: &str = r#"
trait Photograph {
    fn photograph(self, path: &str) -> Result<(), oxel::Error>;
}

impl Photograph for oxel::Game {
    fn photograph(self, path: &str) -> Result<(), oxel::Error> {
        let mut game = self.headless();
        game.step(120);
        game.save_png(path)?;
        assert_eq!(game.warnings(), [""; 0], "{path}");
        Ok(())
    }
}
"#;

pub fn photograph(root: &Path) -> Outcome {
    let (mut source, mut calls, mut pictures) = (PHOTOGRAPHER.to_owned(), String::new(), Vec::new());
    for entry in fs::read_dir(root.join("docs"))? {
        let page = fs::read_to_string(entry?.path()).unwrap_or_default();
        for (program, picture) in pictured_programs(&page) {
            let (path, module) = (root.join("docs").join(picture), format!("sample_{}", pictures.len()));
            let program = program
                .replace("\"assets/", "\"../../examples/assets/")
                .replace("fn main()", "pub fn main()")
                .replace(".play()", &format!(".photograph({path:?})"));
            source += &format!("mod {module} {{\nuse crate::Photograph;\n{program}\n}}\n");
            calls += &format!("{module}::main().unwrap();");
            pictures.push(path);
        }
    }
    let folder = root.join("target/gallery");
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("src/main.rs"), format!("{source}fn main() {{ {calls} }}"))?;
    fs::write(folder.join("Cargo.toml"), MANIFEST)?;
    fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    command::run(cargo(&folder, "run --quiet").env("CARGO_TARGET_DIR", root.join("target")))?;
    pictures.iter().try_for_each(|path| shrink(path))
}

/// Each sample that a picture follows, with the path of that.
fn pictured_programs(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```rust,no_run\n").skip(1).filter_map(|rest| {
        let (program, after) = rest.split_once("\n```")?;
        let (_, link) = after.trim_start().strip_prefix("![")?.split_once("](")?;
        Some((program, link.split_once(')')?.0))
    })
}

//! Gets rustdoc's JSON for Oxel's crates from a stable toolchain.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use public_api::{Builder, PublicApi};
use rustdoc_types::{Crate, FORMAT_VERSION, Item, ItemEnum, Visibility};
use serde_json::Value;

use crate::Outcome;
use crate::command::{cargo, run};

/// Names the real rustdoc while this program stands in for it.
const REAL_RUSTDOC: &str = "OXEL_REAL_RUSTDOC";

pub struct Docs {
    pub json: Crate,
    pub api: PublicApi,
}

/// By crate name, such as `oxel_render`.
pub type Crates = BTreeMap<String, Docs>;

pub fn document(root: &Path) -> Outcome<Crates> {
    // The packages and features of the `doc` in `cargo xtask ci`, so that no dependency is checked twice.
    let mut doc = cargo(root, "doc --workspace --lib --no-deps --all-features");
    doc.env(REAL_RUSTDOC, env::var_os("RUSTDOC").unwrap_or("rustdoc".into()))
        .env("RUSTDOC", env::current_exe()?)
        // Without private items, rustdoc drops the impls that say what a prop takes and what an event gives.
        .env("RUSTDOCFLAGS", "-Zunstable-options --output-format json --document-private-items --cap-lints allow")
        .env_remove("CARGO_ENCODED_RUSTDOCFLAGS");
    run(&mut doc, "the crates could not be documented; with all features, Linux needs libudev-dev")?;
    let metadata: Value =
        serde_json::from_slice(&cargo(root, "metadata --no-deps --format-version 1").output()?.stdout)?;
    let target = PathBuf::from(metadata["target_directory"].as_str().ok_or("cargo names no target directory")?);
    let mut crates = Crates::new();
    for entry in fs::read_dir(root.join("crates"))? {
        let folder = entry?.path();
        if folder.join("src/lib.rs").exists() {
            let name = folder.file_name().unwrap_or_default().to_string_lossy().replace('-', "_");
            let file = target.join(format!("doc/{name}.json"));
            crates.insert(name, read(&file).map_err(|cause| format!("{}: {cause}", file.display()))?);
        }
    }
    Ok(crates)
}

/// Runs rustdoc, if cargo has called this program in its place.
///
/// Only rustdoc may see `RUSTC_BOOTSTRAP`: build scripts watch it, so given to cargo it rebuilds most dependencies.
pub fn stand_in() -> Option<Outcome> {
    let mut rustdoc = Command::new(env::var_os(REAL_RUSTDOC)?);
    Some(run(rustdoc.args(env::args_os().skip(1)).env("RUSTC_BOOTSTRAP", "1"), "rustdoc failed"))
}

fn read(file: &Path) -> Outcome<Docs> {
    let mut json = parse(&fs::read_to_string(file)?)?;
    drop_private_items(&mut json);
    // `public-api` reads only files.
    let file = file.with_extension("public.json");
    fs::write(&file, serde_json::to_vec(&json)?)?;
    let api = Builder::from_rustdoc_json(file).omit_blanket_impls(true).omit_auto_trait_impls(true).build()?;
    Ok(Docs { json, api })
}

fn drop_private_items(json: &mut Crate) {
    let is_private = |item: &&Item| matches!(item.visibility, Visibility::Crate | Visibility::Restricted { .. });
    let private: HashSet<_> = json.index.values().filter(is_private).map(|item| item.id).collect();
    json.index.retain(|id, item| match &mut item.inner {
        // A glob may export what a private module holds.
        ItemEnum::Module(module) => {
            module.items.retain(|member| !private.contains(member));
            true
        }
        _ => !private.contains(id),
    });
}

fn parse(text: &str) -> Outcome<Crate> {
    let json: Value = serde_json::from_str(text)?;
    let format = &json["format_version"];
    if *format != FORMAT_VERSION {
        let rust = env!("CARGO_PKG_RUST_VERSION");
        return Err(format!(
            "this toolchain's rustdoc writes JSON of format {format}, and only format {FORMAT_VERSION} can be read. \
             Use Rust {rust}, or in xtask/api/Cargo.toml take the `public-api` and `rustdoc-types` for format {format}"
        )
        .into());
    }
    Ok(serde_json::from_value(json)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_format_is_named() {
        let error = parse(r#"{"format_version": 999}"#).unwrap_err().to_string();
        assert!(error.contains("writes JSON of format 999") && error.contains("xtask/api/Cargo.toml"), "{error}");
    }
}

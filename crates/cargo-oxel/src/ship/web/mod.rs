//! A game for the browser.
//!
//! Each file but the page is named after its contents, so that no cache can mix two versions.

mod fonts;
mod likeness;
mod reorder;

use std::collections::BTreeMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

use super::bundle::Bundle;
use super::game::Game;
use super::licences;
use crate::report::{Outcome, megabytes};

const PAGE: &str = include_str!("page.html");
const PAGE_SCRIPT: &str = include_str!("page.js");

/// A program that a browser can run.
struct Code {
    wasm: Vec<u8>,
    script: String,
    /// What that imports, by its path below `snippets/`.
    snippets: BTreeMap<String, Vec<u8>>,
}

pub fn bundle(mut game: Game) -> Outcome<Bundle> {
    let code = bind(std::mem::take(&mut game.program))
        .map_err(|cause| format!("the game's wasm cannot be made ready for a browser: {cause}"))?;
    assemble(game, code)
}

fn bind(program: Vec<u8>) -> Outcome<Code> {
    let mut bindgen = Bindgen::new();
    bindgen.input_bytes("game", program).web(true)?.remove_producers_section(true);
    let mut output = bindgen.generate_output()?;
    let modules = output.local_modules().iter().map(|(path, text)| (path.clone(), text.clone().into_bytes()));
    let inline = output.snippets().iter().flat_map(|(folder, texts)| {
        texts
            .iter()
            .enumerate()
            .map(move |(index, text)| (format!("{folder}/inline{index}.js"), text.clone().into_bytes()))
    });
    Ok(Code {
        snippets: modules.chain(inline).collect(),
        script: output.js().to_owned(),
        wasm: reorder::for_compression(&output.wasm_mut().emit_wasm())?,
    })
}

fn assemble(game: Game, Code { wasm, script, snippets }: Code) -> Outcome<Bundle> {
    let mut bundle = Bundle::default();
    let all_scripts: Vec<u8> = snippets.values().flatten().copied().chain(script.bytes()).collect();
    let script_folder = named_after("scripts", &all_scripts, "/");
    bundle.add_all(&format!("{script_folder}snippets/"), snippets)?;

    // One file holds all others, as itch.io takes at most a thousand. No path of a game's own starts with a slash.
    let mut files = game.assets;
    for &font in &game.fonts {
        files.insert(format!("/fonts/{}", fonts::key(font)), fonts::trimmed(font, &game.letters)?);
    }
    let sizes: Vec<_> = files.iter().map(|(path, contents)| json!([path, contents.len()])).collect();
    let data = files.into_values().collect::<Vec<_>>().concat();

    let script_stem = format!("{script_folder}game");
    let mut add = |stem: &str, ending, contents: Vec<u8>| {
        let (url, size) = (named_after(stem, &contents, ending), contents.len());
        bundle.add(&url, contents).map(|()| json!({ "url": url, "size": size }))
    };
    let icon = add("icon", ".png", game.icon.png(64)?)?;
    let (script, wasm, data) =
        (add(&script_stem, ".js", script.into())?, add("game", ".wasm", wasm)?, add("data", ".bin", data)?);
    let manifest = json!({ "name": game.name, "script": script, "wasm": wasm, "data": data, "files": sizes });
    bundle.add("index.html", page(&game.title, icon["url"].as_str().unwrap_or_default(), &manifest))?;
    bundle.add(licences::FILE_NAME, game.licences)?;

    let download = bundle.files.values().map(|contents| gzipped_size(contents)).sum::<Outcome<usize>>()?;
    bundle.advice = format!("A static host or itch.io takes either as it is. It is {} gzipped.", megabytes(download));
    Ok(bundle)
}

fn named_after(stem: &str, contents: &[u8], ending: &str) -> String {
    format!("{stem}-{:016x}{ending}", xxhash_rust::xxh3::xxh3_64(contents))
}

/// It is filled in one pass, so that nothing in a title or a path is taken for a gap.
fn page(title: &str, icon: &str, manifest: &serde_json::Value) -> String {
    let fill = |(index, piece): (usize, &str)| match (index % 2, piece) {
        (1, "title") => quick_xml::escape::escape(title).into_owned(),
        (1, "icon") => icon.to_owned(),
        (1, "manifest") => manifest.to_string().replace('<', "\\u003c"),
        (1, "script") => PAGE_SCRIPT.to_owned(),
        _ => piece.to_owned(),
    };
    PAGE.split("@@").enumerate().map(fill).collect()
}

fn gzipped_size(contents: &[u8]) -> Outcome<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(contents)?;
    Ok(encoder.finish()?.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shipped(game: Game, wasm: &str, snippet: &str) -> BTreeMap<String, Vec<u8>> {
        let (script, snippets) = ("import './snippets/a.js'".to_owned(), [("a.js".to_owned(), snippet.into())].into());
        assemble(game, Code { wasm: wasm.into(), script, snippets }).unwrap().files
    }

    #[test]
    fn two_versions_share_a_name_only_for_the_same_contents() {
        let old = shipped(Game::sample("Hop", Vec::new()), "old", "old");
        let mut game = Game::sample("Hop", Vec::new());
        game.assets.values_mut().for_each(|contents| contents.reverse());
        let new = shipped(game, "new", "new");
        let changed = old.iter().filter(|&(name, contents)| new.get(name).is_some_and(|other| other != contents));
        assert_eq!(Vec::from_iter(changed.map(|(name, _)| name)), ["index.html"]);
    }

    #[test]
    fn a_title_and_a_path_stay_text() {
        let mut game = Game::sample("</title><script>@@script@@ & \"", Vec::new());
        game.assets.insert("assets/</script><!--.png".to_owned(), Vec::new());
        let page = String::from_utf8(shipped(game, "", "").remove("index.html").unwrap()).unwrap();
        assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;@@script@@ &amp; &quot;</title>"), "{page}");
        assert_eq!(page.matches("</script>").count(), PAGE.matches("</script>").count());
        assert!(!page.contains("<!--"));
    }
}

//! Small crates that prove that each rule can fail, and that it lets pass what it should.

const PAGE: &str = "\
| `game` | Another table |

## Layers

| Module | Holds |
| --- | --- |
| `tree` | Uses no `world` |
| `world` | |
| `systems/input` | |
| `systems/camera` | |

## Next
";

fn check(files: &[(&str, &str)], page: Option<&str>) -> Vec<String> {
    crate::violations(&files.iter().map(|(file, text)| (file.to_string(), text.to_string())).collect(), page)
}

/// Asserts that there is one violation for each text, and that it holds that text.
#[track_caller]
fn expect(found: Vec<String>, texts: &[&str]) {
    let fits = found.len() == texts.len() && found.iter().zip(texts).all(|(found, text)| found.contains(text));
    assert!(fits, "expected {texts:#?}, found {found:#?}");
}

/// A crate in which `b.rs` uses `a.rs`, which also holds `code`.
fn with_a(code: &str) -> Vec<String> {
    let lib = "extern crate self as me; mod a; mod b; mod front; pub use front::*; pub use glam::Vec2;";
    let front = "pub use crate::b::{B as Renamed, b}; pub use crate::b::inner::*;";
    let b = "use crate::a::A; pub struct B; pub fn b() {} pub enum Side { Left } handle!(Handle: State);
             pub mod inner { events! { Started(f32); } }
             macro_rules! local { () => {} } pub(crate) use local;
             #[macro_export] macro_rules! exported { () => {} }";
    check(&[("lib.rs", lib), ("front.rs", front), ("a.rs", &format!("pub struct A; {code}")), ("b.rs", b)], None)
}

/// A layered crate, with some files replaced or added.
fn layered(files: &[(&str, &str)]) -> Vec<String> {
    let sound = [
        ("lib.rs", "mod events; mod systems; mod tree; mod world; pub use systems::camera::Camera;"),
        ("events.rs", "use crate::Camera; pub struct Started;"),
        ("tree/mod.rs", "pub struct Tree; impl Tree {}"),
        ("world/mod.rs", "use crate::tree::Tree; pub struct Runtime; impl Runtime {}"),
        ("systems/mod.rs", "pub mod camera; pub mod input;"),
        ("systems/input/mod.rs", "impl Default for crate::world::Runtime {} fn f(_: impl Fn(Runtime)) {}"),
        ("systems/camera.rs", "pub struct Camera;"),
    ];
    check(&[&sound, files].concat(), Some(PAGE))
}

#[test]
fn every_way_to_name_an_item_closes_a_circle() {
    for code in [
        "use crate::b::B;",
        "pub use super::b::{self as other, B as _};",
        "use crate::Renamed;",
        "use crate::Started;",
        "use crate::b::Handle;",
        "use crate::b::Side::*;",
        "use crate::b::local;",
        "pub use crate::front::*;",
        "use crate::*; fn f(_: Renamed) {}",
        "use crate::b::{self}; fn f(_: b::B) {}",
        "fn f() { use crate::b::{B, Side}; }",
        "fn f() { crate::b() }",
        "fn f() { 0..crate::b::B::LAST }",
        "fn f(_: me::Renamed) {}",
        "fn f() { crate::exported!() }",
        "fn f() { vec![self::super::b::B::new()] }",
        "mod inner { struct C(super::super::b::B); }",
        "macro_rules! m { () => { $crate::b::B } }",
        "#[cfg(not(test))] mod real { use crate::b::B; }",
    ] {
        let found = with_a(code);
        assert!(matches!(&found[..], [one] if one.contains("a.rs -> b.rs -> a.rs")), "{code}: {found:#?}");
    }
}

#[test]
fn what_is_no_import_closes_none() {
    for code in [
        "/// [`crate::b::B`]\nfn f() { \"crate::b::B\"; }",
        "#[cfg(test)] mod tests { use crate::b::B; }",
        "#[cfg(all(test, unix))] mod tests;",
        "#[macro_export] macro_rules! m { () => { $crate::b::B } }",
        "use crate::Vec2;",
        "use crate::*; fn f(a: A, _: f32) { a.b() }",
        "use crate::*; struct Renamed; fn f(_: Renamed) {}",
        "pub(in crate::b) fn f() {}",
    ] {
        assert_eq!(with_a(code), [""; 0], "{code}");
    }
}

#[test]
fn each_circle_is_shown_at_its_shortest() {
    let files = [
        ("lib.rs", "mod a; mod b; mod c; mod d;"),
        ("a.rs", "pub struct A(crate::b::B, crate::c::C);"),
        ("b.rs", "pub struct B(crate::c::C);"),
        ("c.rs", "\npub struct C(crate::a::A);"),
        ("d/mod.rs", "mod e; struct D(e::E);"),
        ("d/e.rs", "use super::*; pub struct E(D);"),
    ];
    let first =
        "a.rs -> c.rs -> a.rs:\n    a.rs:1 uses `crate::c::C` of c.rs\n    c.rs:2 uses `crate::a::A` of a.rs\n  Move";
    expect(check(&files, None), &[first, "d/e.rs -> d/mod.rs -> d/e.rs", "take in b.rs"]);
}

#[test]
fn what_cannot_be_followed_fails() {
    expect(with_a("use crate::Nothing;"), &["a.rs:1 uses `crate::Nothing`, which leads nowhere"]);
    expect(with_a("mod lost;"), &["put it in a/lost.rs"]);
    expect(check(&[("main.rs", "fn")], None), &["main.rs does not parse"]);
}

#[test]
fn a_layer_uses_only_those_before_it() {
    expect(layered(&[]), &[]);
    expect(
        layered(&[("systems/input/mod.rs", "use crate::Camera;\nuse crate::events::Started;")]),
        &[
            "systems/input/mod.rs:1 uses `crate::Camera` of systems/camera.rs, but `systems/input` may not use `systems/camera`",
            "systems/input/mod.rs:2 uses `crate::events::Started` of events.rs, but `systems/input` may not use what the facade",
        ],
    );
}

#[test]
fn the_table_lists_every_folder() {
    let systems = ("systems/mod.rs", "pub mod camera; mod ui; struct Loose;");
    expect(
        layered(&[systems, ("systems/ui/mod.rs", "")]),
        &["`systems/mod.rs` is no layer", "`systems/ui` is no layer; add it"],
    );
    expect(layered(&[("lib.rs", "mod game;"), ("game/mod.rs", "")]), &["`game` is no layer; add it"]);
    expect(check(&[("lib.rs", "")], Some("# Architecture")), &["is missing"]);
}

#[test]
fn the_runtime_and_the_tree_get_methods_only_at_home() {
    let world = ("world/mod.rs", "pub struct Runtime; impl crate::tree::Tree {}");
    let camera =
        ("systems/camera.rs", "pub struct Camera; macro_rules! m { () => { impl $crate::world::Runtime {} } }");
    expect(layered(&[world, camera]), &["systems/camera.rs:1 has `impl Runtime`", "world/mod.rs:1 has `impl Tree`"]);
}

use std::fs;
use std::path::Path;

use super::file::laid_out;
use super::style::Style;

const NARROW: Style = Style { max_width: 50, tab_spaces: 4, hard_tabs: false };

/// Checks that a second run changes nothing, and that CRLF gives the same.
#[track_caller]
fn lays_out(messy: &str, tidy: &str) {
    assert_eq!(laid_out(messy, NARROW), tidy);
    assert_eq!(laid_out(tidy, NARROW), tidy);
    if messy.contains('\n') {
        assert_eq!(laid_out(&messy.replace('\n', "\r\n"), NARROW), tidy.replace('\n', "\r\n"));
    }
}

#[track_caller]
fn keeps(text: &str) {
    lays_out(text, text);
}

#[test]
fn spaces_are_put_right() {
    lays_out("scene!{< a  b = { 1 } c=-2  d/> < e ></ e >}", "scene!{ <a b={1} c=-2 d /><e></e> }");
    lays_out(r#"scene!(<text>"a"<span>"b"</span></text>)"#, r#"scene!(<text>"a" <span>"b"</span></text>)"#);
    lays_out(
        "scene! { <>\n<ui :: Bar/><A.Provider/></> }",
        "scene! {\n    <>\n        <ui::Bar />\n        <A.Provider />\n    </>\n}",
    );
}

#[test]
fn a_skip_covers_all_of_its_statement() {
    keeps("#[rustfmt::skip] let a = if b { 1 } else { scene! {<a/>} };");
    keeps("#[rustfmt::skip::macros(vec, scene)] fn a() { scene! {<a/>} }");
}

#[test]
fn a_sentence_stays_on_its_line_while_it_fits() {
    keeps("scene! {\n    <text>\n        \"a\" <span>\"b\"</span> {c}\n    </text>\n}");
    keeps("scene! {\n    <text>\n        \"a\"\n        \"b\" // Why.\n    </text>\n}");
}

#[test]
fn what_is_too_long_is_broken_from_the_outside_in() {
    lays_out(
        "f(scene! { <group><sprite texture={HERO} position={[100, 200]} centered /><a /></group> });",
        "f(scene! {
    <group>
        <sprite
            texture={HERO}
            position={[100, 200]}
            centered
        />
        <a />
    </group>
});",
    );
    lays_out("scene! {\n  <a\n b={1}\n c\n/>\n}", "scene! {\n    <a b={1} c />\n}");
}

#[test]
fn comments_and_one_empty_line_stay() {
    lays_out(
        "scene! {\n\n// One\n<a // Two\n b /* 3 /* } */ */ c/>   // Four\n\n\n  {/* Five */}\n<d>\n// Six\n</d>\n\n}",
        "scene! {
    // One
    <a // Two
        b /* 3 /* } */ */
        c
    /> // Four

    {/* Five */}
    <d>
        // Six
    </d>
}",
    );
    keeps("scene! { < /* odd */ a   b /* place */ = {1} /> }");
}

#[test]
fn code_moves_as_a_whole_and_strings_keep_their_bytes() {
    lays_out(
        "scene! {\n<a b=\"Größe ♥\" c={move || {\n    go(r\"1\n  2\n\"); // Go\n\n    scene! {<d/>}\n}}/>\n}",
        "scene! {\n    <a b=\"Größe ♥\" c={move || {\n        go(r\"1\n  2\n\"); // Go\n\n        scene! { <d /> }\n    }} />\n}",
    );
}

#[test]
fn inner_markup_is_broken_where_the_outer_is_not_enough() {
    lays_out(
        "scene! { <List>{|at| scene! { <Coin position={at} onTake={take} /> }}</List> }",
        "scene! {
    <List>
        {|at| scene! {
            <Coin position={at} onTake={take} />
        }}
    </List>
}",
    );
}

#[test]
fn mistakes_strings_and_skipped_items_are_left_alone() {
    keeps("scene! { <a   b={1}>  }");
    keeps("scene! { <a   b={1 /> }");
    keeps("const A: &str = \"scene! { <a   /> }\"; // scene! { <a   /> }");
    lays_out(
        "#[rustfmt::skip] fn a() { scene! {<a/>} }\nfn b() { scene! {<a/>} }",
        "#[rustfmt::skip] fn a() { scene! {<a/>} }\nfn b() { scene! { <a /> } }",
    );
}

#[test]
fn tabs_and_a_byte_order_mark_stay() {
    let tidy = laid_out("\u{feff}\tscene! {\n<a>\n<b/></a>}", Style { hard_tabs: true, ..NARROW });
    assert_eq!(tidy, "\u{feff}\tscene! {\n\t\t<a>\n\t\t\t<b />\n\t\t</a>\n\t}");
}

/// `cargo oxel fmt --check` sees only what is a module.
#[test]
fn the_manual_and_the_template_are_laid_out() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages =
        fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path()).chain([root.join("README.md")]);
    let mut samples = vec![fs::read_to_string(root.join("crates/oxel-template/template/src/main.rs")).unwrap()];
    for page in pages.filter_map(|page| fs::read_to_string(page).ok()) {
        let blocks = page.split("```rust").skip(1).filter_map(|rest| rest.split_once('\n')?.1.split("```").next());
        samples.extend(blocks.map(str::to_owned));
    }
    assert!(samples.len() > 50);
    let changed =
        |sample: &String| Some(laid_out(sample, Style { max_width: 120, ..NARROW })).filter(|tidy| tidy != sample);
    let tidy = Vec::from_iter(samples.iter().filter_map(changed));
    assert!(tidy.is_empty(), "these should be:\n{}", tidy.join("-----\n"));
}

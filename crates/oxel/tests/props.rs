//! Writes the tables of docs/tags.md. `OXEL_BLESS=1` puts them in the page.
#![cfg(feature = "audio")]

use std::fmt::Write;

use oxel::__private::{PropInfo, TagInfo, props_of_every_tag, tag_table};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tags.md");
const HEAD: &str = "\n| Prop | Type | Default | Meaning | Getter and setter |\n| --- | --- | --- | --- | --- |\n";
const START: &str = "<!-- From here on, `OXEL_BLESS=1 cargo test --package oxel --test props` writes this page. -->\n";

/// The props that two handles have in common are listed once, under a title, before the first of them.
const GROUPS: [(&str, [&str; 2]); 2] =
    [("Every container and widget", ["Container", "Button"]), ("Every widget that takes input", ["Button", "Slider"])];

/// "`first` (`second`, `third`)".
fn with_second_names(names: &[&str], quote: fn(&str) -> String) -> String {
    let others: Vec<String> = names[1..].iter().map(|name| quote(name)).collect();
    if others.is_empty() { quote(names[0]) } else { format!("{} ({})", quote(names[0]), others.join(", ")) }
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

/// A doc comment without rustdoc's links, which lead nowhere in the manual.
fn plain(doc: &str) -> String {
    let mut text = doc.replace("[`", "`").replace("`]", "`");
    while let Some(end) = text.find("](crate::") {
        text.replace_range(end..=end + text[end..].find(')').unwrap(), "");
        text.remove(text[..end].rfind('[').unwrap());
    }
    text
}

fn row(prop: &PropInfo) -> String {
    let name = with_second_names(prop.names, code);
    let default = match &prop.default {
        _ if prop.is_required => "required".to_owned(),
        Some(default) => code(default.text),
        None => String::new(),
    };
    let methods: Vec<String> = prop.getter.iter().map(|getter| getter.name).chain(prop.setter).map(code).collect();
    let fixed = if prop.is_fixed { " It takes no signal." } else { "" };
    format!("| {name} | `{}` | {default} | {}{fixed} | {} |\n", prop.type_name, plain(prop.doc), methods.join(", "))
}

/// The call that makes a handle, from the list of the public API.
fn hook_of(handle: &str) -> String {
    let hook = |line: &'static str| line.trim().strip_prefix("pub fn ")?.strip_suffix(&format!(" -> {handle}"));
    let mut hooks = include_str!("../public-api.txt").lines().filter_map(hook);
    hooks.find(|hook| hook.starts_with("use_")).map_or_else(|| format!("use_node::<{handle}>()"), String::from)
}

fn section(page: &mut String, title: &str, tag: &TagInfo) {
    writeln!(page, "\n## {title}\n\nThe handle is `{}`, from `{}`.", tag.handle, hook_of(tag.handle)).unwrap();
    if !tag.props.is_empty() {
        *page += HEAD;
        page.extend(tag.props.iter().map(row));
    }
    if !tag.handlers.is_empty() {
        *page += "\n| Handler | Event |\n| --- | --- |\n";
        for handler in &tag.handlers {
            writeln!(page, "| {} | `{}` |", with_second_names(handler.names, code), handler.event).unwrap();
        }
    }
}

/// Writes the rows that two handles share and that are not `known` yet, and gives them.
fn shared_section(page: &mut String, title: &str, handles: [&str; 2], known: &[String]) -> Vec<String> {
    let rows_of = |handle| {
        tag_table().iter().filter(|tag| tag.handle == handle).flat_map(|tag| tag.props.iter().map(row)).collect()
    };
    let [mut rows, others]: [Vec<String>; 2] = handles.map(rows_of);
    rows.retain(|row| others.contains(row) && !known.contains(row));
    write!(page, "\n## {title}\n{HEAD}{}", rows.concat()).unwrap();
    rows
}

#[test]
fn the_page_of_tags_shows_the_table() {
    let found = std::fs::read_to_string(PAGE).unwrap();
    let mut page = found.split_once(START).expect("the page's marker").0.to_owned() + START;
    section(&mut page, "Every tag", &props_of_every_tag());
    let mut shared = Vec::new();
    for mut tag in tag_table() {
        for (title, handles) in GROUPS.into_iter().filter(|(_, [first, _])| *first == tag.handle) {
            shared.extend(shared_section(&mut page, title, handles, &shared));
        }
        if tag.props.iter().any(|prop| prop.names == ["grow"]) {
            tag.props.retain(|prop| !shared.contains(&row(prop)));
        }
        let names = tag.names.iter().map(|names| with_second_names(names, |name| format!("`<{name}>`")));
        section(&mut page, &names.collect::<Vec<_>>().join(" and "), &tag);
    }
    if std::env::var_os("OXEL_BLESS").is_some() {
        return std::fs::write(PAGE, page).unwrap();
    }
    assert!(found == page, "docs/tags.md is out of date; run this test with OXEL_BLESS=1");
}

//! Rust's spelling of names, strings, numbers and comments. Whatever the source holds, each stays what it is.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Words that cannot be raw identifiers, and names of the standard prelude that a port relies on.
const RESERVED: &[&str] = &[
    "self",
    "Self",
    "super",
    "crate",
    "std",
    "oxel",
    "f64",
    "f32",
    "bool",
    "str",
    "Option",
    "Some",
    "None",
    "String",
    "Default",
    "Clone",
    "Copy",
    "PartialEq",
    "Fn",
];

pub(crate) fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

fn usable(name: String, fallback: &str) -> String {
    match name {
        _ if !name.starts_with(char::is_alphabetic) => format!("{fallback}{name}"),
        _ if RESERVED.contains(&&*name) => name + "_",
        _ if is_keyword(&name) => format!("r#{name}"),
        _ => name,
    }
}

pub(crate) fn snake(name: &str) -> String {
    usable(name.to_snake_case(), "n")
}

pub(crate) fn shouty(name: &str) -> String {
    usable(name.to_shouty_snake_case(), "N")
}

pub(crate) fn camel(name: &str) -> String {
    let is_camel = name.starts_with(char::is_uppercase)
        && name.chars().all(char::is_alphanumeric)
        && name.contains(char::is_lowercase);
    usable(if is_camel { name.to_owned() } else { name.to_upper_camel_case() }, "N")
}

/// A name without the `r#` that it may have.
pub(crate) fn bare(name: &str) -> &str {
    name.strip_prefix("r#").unwrap_or(name)
}

/// `name`, or else the first of `name2`, `name3` and so on that is free.
pub(crate) fn unique(name: &str, mut is_taken: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{}{number}", bare(name)));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

pub(crate) fn is_identifier(code: &str) -> bool {
    let name = bare(code);
    name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

pub(crate) fn string(text: &str) -> String {
    format!("{text:?}")
}

/// A text as the inside of a string that `format!` prints as it is.
pub(crate) fn format_text(text: &str) -> String {
    let quoted = string(&text.replace('{', "{{").replace('}', "}}"));
    quoted[1..quoted.len() - 1].to_owned()
}

pub(crate) fn number(number: f64) -> String {
    if number.is_infinite() { "f64::INFINITY".to_owned() } else { format!("{number:?}") }
}

/// One line of comment. Letters that would end the line or turn its direction, which rustc refuses, are escaped.
pub(crate) fn comment(words: &str) -> String {
    let is_unsafe = |letter: char| {
        (letter.is_control() && letter != '\t') || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let safe = words.chars().map(|it| if is_unsafe(it) { it.escape_default().to_string() } else { it.to_string() });
    format!("// {}", safe.collect::<String>()).trim_end().to_owned()
}

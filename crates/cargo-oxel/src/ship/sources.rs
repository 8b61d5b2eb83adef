//! What a game's source says that it needs. Markup is no Rust that a parser knows, so this goes by tokens.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Lit;

use super::package::BuiltInFont;

const LOADERS: &[&str] = &[
    "load_texture",
    "load_aseprite",
    "load_atlas",
    "load_font",
    "load_sound",
    "load_tiled_map",
    "load_tiled_world",
    "load_bytes",
    "load_batch",
    "Batch",
];

/// A path in these is not read at run time.
const NOT_LOADERS: &[&str] = &[
    "texture",
    "aseprite",
    "atlas",
    "translations",
    "sound",
    "font",
    "tiled_map",
    "tiled_world",
    "include_bytes",
    "save_png",
    "record",
    "record_gif",
];

const ASSET_ENDINGS: &[&str] =
    &["ase", "aseprite", "gif", "jpeg", "jpg", "mp3", "ogg", "otf", "png", "tmj", "tmx", "ttf", "wav", "world"];

/// What the strings in some brackets are handed to.
#[derive(Clone, Copy, PartialEq)]
enum Call {
    Loader,
    NotLoader,
    Other,
}

#[derive(Default)]
pub struct Findings {
    /// Those of its strings and chars.
    pub letters: BTreeSet<char>,
    pub fonts: BTreeSet<BuiltInFont>,
    pub loads_files: bool,
    /// It may also read some through `std::fs`.
    pub opens_files: bool,
    /// The strings in the calls that load them.
    pub loaded: BTreeSet<String>,
    /// Other strings that look like the path of an asset, and may reach such a call.
    pub paths: BTreeSet<String>,
    /// Those of each `<Game>`.
    titles: BTreeSet<String>,
    icons: BTreeSet<Icon>,
    /// The path of each constant that is a `texture!`.
    textures: BTreeMap<String, String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Icon {
    Path(String),
    Constant(String),
}

impl Findings {
    /// Takes in a file of Rust.
    pub fn add_source(&mut self, source: &str) {
        match source.parse() {
            Ok(tokens) => self.scan(tokens, Call::Other),
            Err(_) => self.add_text(source),
        }
    }

    /// Takes in a file that a game may show words from.
    pub fn add_text(&mut self, text: &str) {
        self.letters.extend(text.chars());
        // JSON is often written with nothing but ASCII.
        let escaped = |rest: &str| char::from_u32(u32::from_str_radix(rest.get(..4)?, 16).ok()?);
        self.letters.extend(text.split("\\u").skip(1).filter_map(escaped));
        // And so is XML.
        let referenced = |rest: &str| {
            let number = rest.split_once(';')?.0;
            char::from_u32(number.strip_prefix('x').map_or(number.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?)
        };
        self.letters.extend(text.split("&#").skip(1).filter_map(referenced));
    }

    /// The `title` of its `<Game>`, if that is written out and there is just one.
    pub fn title(&self) -> Option<&str> {
        self.titles.first().filter(|_| self.titles.len() == 1).map(String::as_str)
    }

    /// Likewise the path of its `icon`.
    pub fn icon(&self) -> Option<&str> {
        match self.icons.first().filter(|_| self.icons.len() == 1)? {
            Icon::Path(path) => Some(path),
            Icon::Constant(name) => self.textures.get(name).map(String::as_str),
        }
    }

    fn scan(&mut self, tokens: TokenStream, call: Call) {
        let tokens = without_tests(tokens);
        let words: Vec<String> = tokens.iter().map(word).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        // A doc comment is a string too.
        if let ["doc", "=", _] = words[..] {
            return;
        }
        let mut is_in_game_tag = false;
        for (index, token) in tokens.iter().enumerate() {
            match (&words[..index], token) {
                ([.., "<", "Game"], _) => is_in_game_tag = true,
                ([.., ">"], _) => is_in_game_tag = false,
                _ => {}
            }
            match words[..index] {
                [.., "title", "="] if is_in_game_tag => self.titles.extend(only_string(token)),
                [.., "icon", "="] if is_in_game_tag => self.icons.extend(icon_in(token)),
                [.., name, ":", "Texture", "=", "texture", "!"] => {
                    self.textures.extend(only_string(token).map(|path| (name.to_owned(), path)));
                }
                _ => {}
            }
            match token {
                TokenTree::Group(group) => self.scan(group.stream(), call_after(&words[..index]).unwrap_or(call)),
                TokenTree::Ident(_) => self.note_name(words[index]),
                TokenTree::Literal(literal) => match Lit::new(literal.clone()) {
                    Lit::Str(text) => self.note_string(text.value(), call),
                    Lit::Char(letter) => _ = self.letters.insert(letter.value()),
                    _ => {}
                },
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn note_name(&mut self, name: &str) {
        self.loads_files |= LOADERS.contains(&name);
        self.opens_files |= matches!(name, "fs" | "File");
        self.fonts.extend(match name {
            "SERIF" => Some(BuiltInFont::Serif),
            "MONO" => Some(BuiltInFont::Monospace),
            "fontWeight" | "font_weight" | "set_font_weight" | "FontWeight" => Some(BuiltInFont::Bold),
            _ => None,
        });
    }

    fn note_string(&mut self, text: String, call: Call) {
        self.letters.extend(text.chars());
        self.fonts.extend(match &*text {
            "serif" => Some(BuiltInFont::Serif),
            "monospace" => Some(BuiltInFont::Monospace),
            _ => None,
        });
        let is_asset =
            text.rsplit_once('.').is_some_and(|(_, ending)| ASSET_ENDINGS.contains(&&*ending.to_lowercase()));
        // A replay whose path is not in the source is the player's own.
        self.loads_files |= call == Call::Loader || (call == Call::Other && text.ends_with(".replay"));
        match call {
            Call::Loader => _ = self.loaded.insert(text),
            Call::Other if is_asset => _ = self.paths.insert(text),
            Call::Other | Call::NotLoader => {}
        }
    }
}

fn call_after(words: &[&str]) -> Option<Call> {
    match *words {
        [.., "Replay", ":", ":", "load"] => Some(Call::Loader),
        [.., name] | [.., name, ":", ":", "new"] if LOADERS.contains(&name) => Some(Call::Loader),
        [.., name] | [.., name, "!"] if NOT_LOADERS.contains(&name) => Some(Call::NotLoader),
        _ => None,
    }
}

/// Leaves out each item that is marked as for tests.
fn without_tests(tokens: TokenStream) -> Vec<TokenTree> {
    let mut is_in_test = false;
    let is_kept = |token: &TokenTree| {
        let was_in_test = is_in_test;
        is_in_test = match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
                is_in_test || matches!(&*group.stream().to_string().replace(' ', ""), "test" | "cfg(test)")
            }
            TokenTree::Group(group) => is_in_test && group.delimiter() != Delimiter::Brace,
            _ => is_in_test && word(token) != ";",
        };
        !was_in_test
    };
    tokens.into_iter().filter(is_kept).collect()
}

/// The text of a name or a mark, and nothing for any other token.
fn word(token: &TokenTree) -> String {
    match token {
        TokenTree::Ident(_) | TokenTree::Punct(_) => token.to_string(),
        TokenTree::Group(_) | TokenTree::Literal(_) => String::new(),
    }
}

/// The string that a token is, or that is all which its brackets hold.
fn only_string(token: &TokenTree) -> Option<String> {
    let tokens = if let TokenTree::Group(group) = token { group.stream() } else { token.clone().into() };
    syn::parse2::<syn::LitStr>(tokens).ok().map(|text| text.value())
}

fn icon_in(value: &TokenTree) -> Option<Icon> {
    let TokenTree::Group(braces) = value else { return None };
    match &braces.stream().into_iter().collect::<Vec<_>>()[..] {
        [.., TokenTree::Ident(name)] => Some(Icon::Constant(name.to_string())),
        [.., TokenTree::Ident(name), _, path] if name == "texture" => only_string(path).map(Icon::Path),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn findings(source: &str) -> Findings {
        let mut findings = Findings::default();
        findings.add_source(source);
        findings
    }

    #[test]
    fn strings_count_with_their_escapes_and_comments_do_not() {
        let mut found = findings("/// Ж in \"serif\"\nfn f() { /* Ω */ g(\"\\u{5d0}\", '♞', Font::MONO) }");
        found.add_text(r#"{"a": "\u03a9"} &#x628; &#1377;"#);
        assert!(
            ['א', '♞', 'Ω', 'ب', 'ա'].iter().all(|letter| found.letters.contains(letter))
                && !found.letters.contains(&'Ж')
        );
        assert_eq!(found.fonts, [BuiltInFont::Monospace].into());
    }

    #[test]
    fn the_title_and_the_icon_are_those_of_the_game_tag() {
        let tag = r#"scene! { <Game width={a > b} title="A \"B\"" icon={art::ICON}><Card title="No" icon={OTHER} /></Game> }"#;
        let found = findings(&format!("const ICON: Texture = texture!(\"art/i.png\"); {tag}"));
        assert_eq!((found.title(), found.icon()), (Some("A \"B\""), Some("art/i.png")));
        let found = findings(r#"<Game title={env!("X")} icon={texture!("j.png")} />"#);
        assert_eq!((found.title(), found.icon()), (None, Some("j.png")));
    }

    #[test]
    fn tests_do_not_count() {
        let found = findings(r#"#[test] fn a() { load_bytes("x") } #[cfg(test)] mod b; fn c() { Replay::load("y") }"#);
        assert_eq!(Vec::from_iter(found.loaded), ["y"]);
    }

    #[test]
    fn only_what_is_loaded_counts_as_loaded() {
        assert!(!findings(r#"texture!("a.png"); Replay::load(argument); game.record("last.replay")"#).loads_files);
        let found = findings(r#"load_sound(format!("s/{n}.ogg")); Batch::new(["b.png"]); texture!("a.png")"#);
        assert_eq!(Vec::from_iter(found.loaded), ["b.png", "s/{n}.ogg"]);
    }
}

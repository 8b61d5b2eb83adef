//! Tells the literals of a source file that a running game can take from the code that needs a build.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;

use oxel_live::{Edit, Literal, Site, Spot};
use oxel_markup::{Child, NameKind, Tag, holds_words};
use proc_macro2::{Span, TokenStream, TokenTree};
use similar::{Algorithm, DiffOp, capture_diff_slices};
use unicode_width::UnicodeWidthChar;

use crate::source::{for_each_token, line_before, scene_macros, with_tokens};

pub struct Outline {
    /// Each token, with an empty one in place of each literal.
    code: Vec<String>,
    /// In the order of the source.
    pub literals: Vec<Edit>,
}

struct Finder<'a> {
    file: &'a Path,
    text: &'a str,
    /// By the byte at which each starts, with that at which it ends.
    found: BTreeMap<usize, (usize, Edit)>,
}

impl Outline {
    /// `file` is what the compiler calls it. `None` if it is not made of tokens.
    pub fn read(file: &Path, text: &str) -> Option<Self> {
        with_tokens(text, |tokens| {
            let mut finder = Finder { file, text, found: BTreeMap::new() };
            for found in scene_macros(tokens.clone()).into_iter().filter(|found| !found.is_in_rules) {
                finder.children(&oxel_markup::parse(found.body.stream()).0, false);
            }
            let mut code = Vec::new();
            for_each_token(tokens, &mut |token, bytes| match finder.found.range(..=bytes.start).next_back() {
                Some((&start, _)) if start == bytes.start => {
                    // Its `=` is joint before a minus, and otherwise alone.
                    code.pop_if(|mark: &mut String| mark.starts_with('='));
                    code.push(String::new());
                }
                Some((_, &(end, _))) if bytes.end <= end => {}
                _ => code.push(spelling(token, &text[bytes])),
            });
            Self { code, literals: finder.found.into_values().map(|(_, edit)| edit).collect() }
        })
    }

    /// Its sites with the values that they have in a later text. `None` if more than those differ.
    pub fn with_values_of(&self, later: Self) -> Option<Vec<Edit>> {
        let pairs = self.literals.iter().zip(later.literals);
        (self.code == later.code).then(|| pairs.map(|(own, later)| Edit { site: own.site.clone(), ..later }).collect())
    }

    /// Where its sites are in a later text, with their values here. `shown` are the values that have replaced those.
    pub fn sites_in(&self, later: &Self, shown: &HashMap<&Site, &Literal>) -> Vec<(Site, Edit)> {
        let key = |site: &Site, value: &Literal| format!("{} {} {value:?}", site.tag, site.prop);
        let old = self.literals.iter().map(|own| key(&own.site, shown.get(&own.site).unwrap_or(&&own.value)));
        let new = later.literals.iter().map(|theirs| key(&theirs.site, &theirs.value));
        let kept = capture_diff_slices(Algorithm::Myers, &Vec::from_iter(old), &Vec::from_iter(new))
            .into_iter()
            .filter(|step| matches!(step, DiffOp::Equal { .. }))
            .flat_map(|step| self.literals[step.old_range()].iter().zip(&later.literals[step.new_range()]));
        kept.map(|(own, theirs)| (own.site.clone(), Edit { site: theirs.site.clone(), value: own.value.clone() }))
            .collect()
    }
}

impl Finder<'_> {
    fn children(&mut self, children: &[Child], are_words: bool) {
        for child in children {
            match child {
                Child::Tag(tag) => self.tag(tag),
                // Words become the `text` of a `<span>`.
                Child::Expression(words, span) if are_words => self.add(("span", *span), ("text", *span), words),
                Child::Expression(..) => {}
            }
        }
    }

    fn tag(&mut self, Tag { name, props, children, .. }: &Tag) {
        if matches!(name.kind, NameKind::BuiltIn(_)) || name.text == "Game" {
            for (method, value) in props.iter().filter_map(|prop| Some((prop.method.as_ref()?, &prop.value))) {
                // A bare prop has its value from its name.
                if bytes_of(value).is_some_and(|value| value.start > method.span().byte_range().start) {
                    self.add(
                        (&name.text, name.span),
                        (method.to_string().trim_start_matches("r#"), method.span()),
                        value,
                    );
                }
            }
        }
        self.children(children, holds_words(&name.text));
    }

    fn add(&mut self, (tag, tag_span): (&str, Span), (prop, prop_span): (&str, Span), value: &TokenStream) {
        let Some(bytes) = bytes_of(value) else { return };
        // The compiler reads each line end as a line feed, also in a raw string.
        let Some(value) = Literal::read(&self.text[bytes.clone()].replace("\r\n", "\n")) else { return };
        let (tag_spot, prop_spot) = (self.spot(tag_span), self.spot(prop_span));
        let site = Site { file: self.file.to_owned(), tag: tag.to_owned(), tag_spot, prop: prop.to_owned(), prop_spot };
        self.found.insert(bytes.start, (bytes.end, Edit { site, value }));
    }

    /// The compiler counts columns as it would print the line.
    fn spot(&self, span: Span) -> Spot {
        let width = |letter: char| if letter == '\t' { 4 } else { letter.width().unwrap_or(1) };
        let columns: usize = line_before(self.text, span.byte_range().start).chars().map(width).sum();
        Spot(span.start().line as u32, columns as u32 + 1)
    }
}

fn bytes_of(tokens: &TokenStream) -> Option<Range<usize>> {
    tokens.clone().into_iter().map(|token| token.span().byte_range()).reduce(|first, last| first.start..last.end)
}

/// `&&` is not `& &`.
fn spelling(token: &TokenTree, source: &str) -> String {
    if let TokenTree::Punct(mark) = token {
        format!("{mark}{:?}", mark.spacing())
    } else {
        source.replace("\r\n", "\n")
    }
}

#[cfg(test)]
mod tests {
    use oxel::prelude::{Headless, scene};

    use super::*;

    fn outline(text: &str) -> Outline {
        Outline::read(Path::new("main.rs"), text).unwrap()
    }

    /// The props that differ, or `None` if it takes a build.
    fn changes(old: &str, from: &str, to: &str) -> Option<Vec<String>> {
        assert!(old.contains(from));
        let (own, later) = (outline(old), outline(&old.replace(from, to)));
        let values = own.with_values_of(later)?.into_iter().filter(|edit| !own.literals.contains(edit));
        Some(values.map(|edit| format!("{} {:?}", edit.site.prop, edit.value)).collect())
    }

    const SOURCE: &str = r#"
        fn level() -> Element {
            let speed = 3;
            scene! {
                <Game title="Hop">
                    <Coin position={[1, 2]} />
                    <geometry shape={shapes::circle(5)} zIndex=-4 ySort rotation={speed * 7} />
                    {rows.map(|_| scene! { <text fontSize={8}>"Hello"</text> })}
                </Game>
            }
        }
        macro_rules! label { () => { scene! { <text text="Again" /> } } }
    "#;

    #[test]
    fn literals_on_built_in_tags_need_no_build() {
        assert_eq!(changes(SOURCE, "{8}", "{ 10.5 } // Larger\n").unwrap(), ["font_size Float(10.5)"]);
        assert_eq!(changes(SOURCE, "-4", "4").unwrap(), ["z_index Int(4)"]);
        assert_eq!(changes(SOURCE, "Hop", "Skip").unwrap(), [r#"title Text("Skip")"#]);
        assert_eq!(changes(SOURCE, "Hello", "Bye").unwrap(), [r#"text Text("Bye")"#]);
        assert_eq!(changes(SOURCE, "(5)", "(6)").unwrap(), [r#"shape Call("shapes::circle", [Int(6)])"#]);
        assert!(changes(SOURCE, "\n", "\r\n").unwrap().is_empty());
    }

    #[test]
    fn all_else_does() {
        let edits = [("= 3", "= 4"), ("[1, 2]", "[1, 3]"), ("* 7", "* 8"), ("{8}", "{speed}"), ("ySort", "visible")];
        for (from, to) in edits.into_iter().chain([("Again", "Once"), ("fontSize", "maxWidth")]) {
            assert_eq!(changes(SOURCE, from, to), None, "{to}");
        }
    }

    #[test]
    fn a_raw_string_has_no_carriage_returns() {
        let literals = outline("scene! { <text text=r\"a\r\nb\" /> }").literals;
        assert_eq!(literals[0].value, Literal::Text("a\nb".to_owned()));
    }

    #[test]
    fn a_site_is_found_again_after_other_edits() {
        let (old, size) = (outline(SOURCE), Literal::Int(20));
        let site = &old.literals.iter().find(|edit| edit.site.prop == "font_size").unwrap().site;
        let later = outline(&SOURCE.replace("{8}", "{20}").replace("<Coin", "<text fontSize={8} />\n\n<Coin"));
        let moved = HashMap::<_, _>::from_iter(old.sites_in(&later, &[(site, &size)].into()));
        assert_eq!((moved[site].site.prop_spot.0, &moved[site].value), (site.prop_spot.0 + 2, &Literal::Int(8)));
    }

    #[test]
    #[rustfmt::skip]
    fn a_site_is_where_the_compiler_puts_it() {
        let markup = scene! {	<text text="Größe ♥ 日本 é" lineHeight={-1} /> };
        let error = Headless::new(8, 8).try_mount(markup).unwrap_err().to_string();
        for text in [include_str!("outline.rs").to_owned(), include_str!("outline.rs").replace('\n', "\r\n")] {
            let Spot(line, column) = outline(&text).literals.pop().unwrap().site.prop_spot;
            assert!(error.ends_with(&format!("outline.rs:{line}:{column})")), "{error} is not at {line}:{column}");
        }
    }
}

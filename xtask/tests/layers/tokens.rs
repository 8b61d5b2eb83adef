//! Finds paths in tokens, so that macros' arguments and bodies count like any other code.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::UseTree;

#[derive(Clone)]
pub struct Path {
    pub segments: Vec<String>,
    pub line: usize,
}

/// One leaf of a `use`.
pub struct Use {
    pub path: Path,
    /// `*` for a glob.
    pub name: String,
    pub is_public: bool,
}

#[derive(Default)]
pub struct Found {
    pub uses: Vec<Use>,
    /// Every other path, even of one segment, and whether it calls a macro.
    pub mentions: Vec<(Path, bool)>,
    /// The types of `impl` blocks with no trait.
    pub impls: Vec<Path>,
}

impl Found {
    pub fn scan(&mut self, stream: TokenStream) {
        // `$crate` is as good as `crate`.
        let mut tokens: Vec<_> = stream.into_iter().collect();
        while let Some(dollar) = tokens.windows(2).position(|pair| is(&pair[0], "$") && is(&pair[1], "crate")) {
            tokens.remove(dollar);
        }
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let follows = |text| at > 0 && is(&tokens[at - 1], text);
            let is_member = follows(".") && !(at > 1 && is(&tokens[at - 2], "."));
            let is_tail = at > 1 && is_separator(&tokens[at - 2..]);
            at += match token {
                // `pub(in path)` imports nothing.
                TokenTree::Group(group) if !follows("pub") => {
                    self.scan(group.stream());
                    1
                }
                TokenTree::Ident(word) if word == "use" => self.scan_use(&tokens[at..]).unwrap_or(1),
                TokenTree::Ident(_) if !(is_member || is_tail || follows("$") || follows("fn")) => {
                    self.scan_path(&tokens[at..], follows("impl"))
                }
                _ => 1,
            };
        }
    }

    /// Gives the number of tokens read.
    fn scan_use(&mut self, tokens: &[TokenTree]) -> Option<usize> {
        let length = tokens.iter().position(|token| is(token, ";"))? + 1;
        let item: syn::ItemUse = syn::parse2(tokens[..length].iter().cloned().collect()).ok()?;
        self.add_use(&item.tree, Vec::new(), false);
        Some(length)
    }

    /// Gives the number of tokens read.
    fn scan_path(&mut self, tokens: &[TokenTree], is_after_impl: bool) -> usize {
        let mut path = Path { segments: vec![tokens[0].to_string()], line: tokens[0].span().start().line };
        let mut rest = &tokens[1..];
        while let [_, _, TokenTree::Ident(segment), after @ ..] = rest
            && is_separator(rest)
        {
            path.segments.push(segment.to_string());
            rest = after;
        }
        if is_after_impl && matches!(rest, [TokenTree::Group(body), ..] if body.delimiter() == Delimiter::Brace) {
            self.impls.push(path.clone());
        }
        self.mentions.push((path, matches!(rest, [bang, TokenTree::Group(_), ..] if is(bang, "!"))));
        tokens.len() - rest.len()
    }

    pub fn add_use(&mut self, tree: &UseTree, mut segments: Vec<String>, is_public: bool) {
        let (last, name, span) = match tree {
            UseTree::Path(path) => {
                segments.push(path.ident.to_string());
                return self.add_use(&path.tree, segments, is_public);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(tree, segments.clone(), is_public));
            }
            UseTree::Name(name) => (Some(&name.ident), None, name.ident.span()),
            UseTree::Rename(rename) => (Some(&rename.ident), Some(rename.rename.to_string()), rename.ident.span()),
            UseTree::Glob(glob) => (None, Some("*".to_owned()), glob.star_token.spans[0]),
        };
        segments.extend(last.map(ToString::to_string));
        let name = name.or_else(|| segments.iter().rfind(|segment| *segment != "self").cloned()).unwrap_or_default();
        self.uses.push(Use { path: Path { segments, line: span.start().line }, name, is_public });
    }
}

/// The names that a macro's call may define: those at its top level that do not stand where a type does.
pub fn names_in_call(stream: TokenStream) -> Vec<String> {
    names_after(
        stream,
        &|before| !before.is_some_and(|token| [":", "<", "&"].iter().any(|text| is(token, text))),
        false,
    )
}

/// The names that a macro's body defines by itself.
pub fn names_in_body(stream: TokenStream) -> Vec<String> {
    let keywords = ["struct", "enum", "trait", "static"];
    names_after(stream, &|before| before.is_some_and(|token| keywords.iter().any(|text| is(token, text))), true)
}

fn names_after(stream: TokenStream, fits: &dyn Fn(Option<&TokenTree>) -> bool, is_deep: bool) -> Vec<String> {
    let (mut names, mut before) = (Vec::new(), None);
    for token in stream {
        match &token {
            TokenTree::Ident(name) if fits(before.as_ref()) => names.push(name.to_string()),
            TokenTree::Group(group) if is_deep => names.extend(names_after(group.stream(), fits, true)),
            _ => {}
        }
        before = Some(token);
    }
    names
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

/// Whether they start with `::`.
fn is_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is(second, ":"))
}

//! Laying out markup, which rustfmt leaves alone. The expressions in it are given to rustfmt by themselves.

use super::rustfmt::Rustfmt;
use super::words::{blanked, indented, is_balanced};

/// About what is left of a line inside a `scene!` in a function.
const WIDTH: usize = 110;
/// No string or comment can hold this, as both escape it.
const MARK: &str = "scene!(\u{1}";
const PIECE: &str = "fn piece() {\n";

/// One without a name is a fragment.
#[derive(Clone, Default)]
pub(crate) struct Tag {
    pub name: String,
    pub props: Vec<Prop>,
    pub children: Vec<Child>,
}

#[derive(Clone)]
pub(crate) struct Prop {
    pub name: String,
    /// `None` for `true`.
    pub code: Option<String>,
    /// It is a string, which needs no braces.
    pub is_literal: bool,
    pub comments: Vec<String>,
}

#[derive(Clone)]
pub(crate) enum Child {
    Tag(Tag),
    Code(String),
    /// Lines of comment, of which an empty one is a gap.
    Comment(Vec<String>),
}

impl From<Tag> for Child {
    fn from(tag: Tag) -> Self {
        Self::Tag(tag)
    }
}

impl Prop {
    pub fn new(name: &str, code: &str) -> Self {
        Self {
            name: name.to_owned(),
            code: (code != "true").then(|| code.to_owned()),
            is_literal: false,
            comments: Vec::new(),
        }
    }
}

/// What stands in code for the markup of this index.
pub(crate) fn placeholder(index: usize) -> String {
    format!("{MARK}{index})")
}

pub(crate) struct Layout<'a> {
    pub markup: &'a [Tag],
    pub rustfmt: &'a Rustfmt,
}

impl Layout<'_> {
    /// The code, indented, with its markup in place of the placeholders. `used` is how far in it will stand.
    pub fn expand(&self, code: &str, used: usize) -> String {
        let expand_line = |line: &str| {
            let (indent, mut parts) = (line.len() - line.trim_start().len(), line.split(MARK));
            parts.next().unwrap_or_default().to_owned()
                + &parts.map(|part| self.expand_first(part, indent, used)).collect::<String>()
        };
        indented(code).split_inclusive('\n').map(expand_line).collect()
    }

    /// Some code that starts with a placeholder's index.
    fn expand_first(&self, code: &str, indent: usize, used: usize) -> String {
        let (index, rest) = code.split_once(')').unwrap_or_default();
        let Some(tag) = index.parse().ok().and_then(|index: usize| self.markup.get(index)) else {
            return code.to_owned();
        };
        let used = used + indent;
        let lines = if tag.name.is_empty() { self.children(&tag.children, used) } else { self.tag(tag, used) };
        match &lines[..] {
            [only] if only.len() + used < WIDTH - 12 && !only.contains("//") => format!("scene! {{ {only} }}{rest}"),
            _ => {
                let all = deeper(lines)
                    .chain(["}".to_owned()])
                    .map(|line| format!("\n{}{line}", " ".repeat(if line.is_empty() { 0 } else { indent })));
                format!("scene! {{{}{rest}", all.collect::<String>())
            }
        }
    }

    fn tag(&self, tag: &Tag, used: usize) -> Vec<String> {
        let props: Vec<Vec<String>> = tag.props.iter().map(|prop| self.prop(prop, used + 4)).collect();
        let (end, children) = (
            if tag.children.is_empty() && !tag.name.is_empty() { "/>" } else { ">" },
            self.children(&tag.children, used + 4),
        );
        let words =
            [format!("<{}", tag.name)].into_iter().chain(props.iter().flatten().cloned()).collect::<Vec<_>>().join(" ");
        let fits = props.iter().all(|lines| lines.len() == 1) && words.len() + used + 3 <= WIDTH;
        let mut lines = match fits {
            true => vec![format!("{words}{}{end}", if end == ">" { "" } else { " " })],
            false => {
                [format!("<{}", tag.name)].into_iter().chain(deeper(props.concat())).chain([end.to_owned()]).collect()
            }
        };
        if end == ">" {
            lines.extend(deeper(children).chain([format!("</{}>", tag.name)]));
        }
        lines
    }

    fn prop(&self, prop: &Prop, used: usize) -> Vec<String> {
        let own = match &prop.code {
            None => vec![prop.name.clone()],
            Some(text) if prop.is_literal => vec![format!("{}={text}", prop.name)],
            Some(code) => self.braced(&format!("{}=", prop.name), code, used),
        };
        [prop.comments.clone(), own].concat()
    }

    fn children(&self, children: &[Child], used: usize) -> Vec<String> {
        let comment = |line: &String| match line.strip_prefix("//") {
            Some(words) if !words.contains("/*") && !words.contains("*/") => format!("{{/*{words} */}}"),
            _ => line.clone(),
        };
        let lines = children.iter().flat_map(|child| match child {
            Child::Tag(tag) => self.tag(tag, used),
            Child::Code(code) => self.braced("", code, used),
            Child::Comment(lines) => lines.iter().map(comment).collect(),
        });
        lines.skip_while(String::is_empty).collect()
    }

    /// Braces in markup may hold statements, so a block needs no second pair.
    fn braced(&self, before: &str, code: &str, used: usize) -> Vec<String> {
        let inner =
            code.strip_prefix("{\n").and_then(|inner| inner.strip_suffix("\n}")).filter(|inner| is_balanced(inner));
        let code = self.expand(inner.unwrap_or(code), used);
        let width = WIDTH.saturating_sub(used).max(60);
        let formatted = (code.contains('\n') || before.len() + code.len() + 2 > width)
            .then(|| self.rustfmt.format(&format!("{PIECE}{code}\n}}"), width + 2));
        let body =
            formatted.flatten().and_then(|piece| Some(piece.strip_prefix(PIECE)?.strip_suffix("\n}\n")?.to_owned()));
        let mut lines: Vec<String> = match &body {
            Some(body) => body.lines().map(|line| line.strip_prefix("    ").unwrap_or(line).to_owned()).collect(),
            None => code.lines().map(str::to_owned).collect(),
        };
        let is_one = lines.iter().skip(1).all(|line| line.is_empty() || line.starts_with([' ', '}', ')', ']']))
            && lines.last().is_some_and(|last| !last.starts_with(' ') || lines.len() == 1);
        if !is_one
            || lines.first().is_none_or(|first| first.starts_with("//"))
            || lines
                .last()
                .is_some_and(|last| blanked(last).trim_end().len() < last.len() && !last.ends_with(['"', '\'']))
        {
            return [format!("{before}{{")].into_iter().chain(deeper(lines)).chain(["}".to_owned()]).collect();
        }
        lines[0].insert_str(0, &format!("{before}{{"));
        lines.last_mut().into_iter().for_each(|last| last.push('}'));
        lines
    }
}

fn deeper(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| if line.is_empty() { line } else { format!("    {line}") })
}

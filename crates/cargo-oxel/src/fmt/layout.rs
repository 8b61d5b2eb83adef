//! Lays out the markup of one `scene!`.
//!
//! Children that stand on one line stay there while they fit, and otherwise each gets its own. Props do likewise, and
//! come back to one line when they fit again. The Rust in braces only moves as a whole.

use std::ops::Range;

use oxel_markup::{Child, Prop, Tag, holds_words};
use proc_macro2::{Delimiter, Group, TokenTree};

use super::style::Style;
use super::trivia::Trivia;
use crate::source::{bytes_of, for_each_token, is_crlf, line_before};

pub struct Layout<'a> {
    text: &'a str,
    style: Style,
    line_end: &'static str,
    /// Of the literals, whose lines must not move.
    literals: Vec<Range<usize>>,
    /// That of the last line that was started.
    indent: usize,
    /// It starts with what stands before the macro on its line.
    out: String,
}

impl<'a> Layout<'a> {
    /// The new text of a macro's body, with its brackets. `None` if the markup has a mistake.
    pub fn of(text: &'a str, body: &Group, style: Style) -> Option<String> {
        let (children, errors) = oxel_markup::parse(body.stream());
        if !errors.is_empty() {
            return None;
        }
        let (bytes, mut literals) = (body.span().byte_range(), Vec::new());
        for_each_token(body.stream(), &mut |token, bytes| {
            literals.extend(matches!(token, TokenTree::Literal(_)).then_some(bytes));
        });
        let before = line_before(text, bytes.start);
        let line_end = if is_crlf(text) { "\r\n" } else { "\n" };
        let mut layout =
            Self { text, style, line_end, literals, indent: style.indent_of(before), out: before.to_owned() };
        layout.body(&children, bytes, body.delimiter());
        Some(layout.out.split_off(before.len()))
    }

    fn body(&mut self, children: &[Child], bytes: Range<usize>, delimiter: Delimiter) {
        let inside = bytes.start + 1..bytes.end - 1;
        let [open, close] = [bytes.start..inside.start, inside.end..bytes.end].map(|bracket| &self.text[bracket]);
        if let Some(flat) = self.flat_children(children, inside.clone(), "") {
            let pad = if delimiter == Delimiter::Brace && !flat.is_empty() { " " } else { "" };
            let flat = [open, pad, &flat, pad, close].concat();
            // Such as the `);` of a call around it.
            let tail = self.text[bytes.end..].split(|letter| !")]},;?".contains(letter)).next().unwrap_or_default();
            if self.fits(&[&flat, tail].concat()) {
                return self.out += &flat;
            }
        }
        self.out += open;
        self.block(children, inside, bytes_of_child, Self::child);
        self.out += close;
    }

    fn child(&mut self, child: &Child) {
        match child {
            Child::Expression(..) => self.out += &self.moved(bytes_of_child(child)),
            Child::Tag(tag) => match self.flat_tag(tag).filter(|flat| self.fits(flat)) {
                Some(flat) => self.out += &flat,
                None => self.broken_tag(tag),
            },
        }
    }

    fn broken_tag(&mut self, tag: &Tag) {
        let (name, end) = (&tag.name.text, if tag.closing.is_some() { ">" } else { " />" });
        let line = self.props_in_a_row(tag).map(|props| format!("<{name}{props}{end}"));
        let fits = |line: &String| tag.props.is_empty() || self.fits(line.lines().next().unwrap_or_default());
        if let Some(line) = line.filter(fits) {
            self.out += &line;
        } else {
            self.out += &format!("<{name}");
            self.block(&tag.props, gap_of_props(self.text, tag), bytes_of_prop, |layout, prop| {
                layout.out += &layout.prop_text(prop)
            });
            self.out += end.trim_start();
        }
        if let Some(inside) = gap_of_children(tag) {
            if let Some(sentence) = self.sentence(tag, inside.clone()) {
                let outer = self.indent;
                self.start_line(outer + self.style.tab_spaces, false);
                self.out += &sentence;
                self.start_line(outer, false);
            } else if !self.text[inside.clone()].trim().is_empty() {
                self.block(&tag.children, inside, bytes_of_child, Self::child);
            }
            self.out += &format!("</{name}>");
        }
    }

    /// The words and spans of a text, if they stand on one line and fit on one of their own.
    fn sentence(&self, tag: &Tag, inside: Range<usize>) -> Option<String> {
        let source = &self.text[inside.clone()];
        let start = inside.end - source.trim_start().len();
        let has_words = holds_words(&tag.name.text) && !tag.children.is_empty();
        let flat = has_words.then(|| self.flat_children(&tag.children, start..start + source.trim().len(), " "))??;
        (self.indent + self.style.tab_spaces + self.style.width(&flat) <= self.style.max_width).then_some(flat)
    }

    /// Gives each part a line, one level further in, and then starts a line for what closes them.
    fn block<T>(&mut self, parts: &[T], gap: Range<usize>, bytes: fn(&T) -> Range<usize>, write: fn(&mut Self, &T)) {
        let (outer, mut at, start) = (self.indent, gap.start, self.out.len());
        let inner = outer + self.style.tab_spaces;
        for part in parts.iter().map(Some).chain([None]) {
            let next = part.map_or(gap.end..gap.end, bytes);
            let trivia = Trivia::read(self.text, at..next.start);
            for comment in trivia.comments {
                if comment.line_ends == 0 {
                    self.out.push(' ');
                } else {
                    self.start_line(inner, comment.line_ends > 1 && self.out.len() > start);
                }
                self.out += &self.moved(comment.bytes);
            }
            if let Some(part) = part {
                self.start_line(inner, trivia.line_ends > 1 && self.out.len() > start);
                write(self, part);
            }
            at = next.end;
        }
        self.start_line(outer, false);
    }

    /// All of a tag on one line, unless something in it asks for more.
    fn flat_tag(&self, tag: &Tag) -> Option<String> {
        let (name, props) = (&tag.name.text, self.props_in_a_row(tag)?);
        let flat = match gap_of_children(tag) {
            Some(inside) => {
                let children = self.flat_children(&tag.children, inside, if holds_words(name) { " " } else { "" })?;
                format!("<{name}{props}>{children}</{name}>")
            }
            None => format!("<{name}{props} />"),
        };
        (!flat.contains('\n')).then_some(flat)
    }

    /// Each after a space, unless a comment stands among them. Only the last may go on over more lines.
    fn props_in_a_row(&self, tag: &Tag) -> Option<String> {
        let mut gaps = self.gaps(&tag.props, gap_of_props(self.text, tag), bytes_of_prop);
        let props = Vec::from_iter(tag.props.iter().map(|prop| format!(" {}", self.prop_text(prop))));
        let is_plain =
            gaps.all(|gap| gap.trim().is_empty()) && !props.iter().rev().skip(1).any(|prop| prop.contains('\n'));
        is_plain.then(|| props.concat())
    }

    fn flat_children(&self, children: &[Child], inside: Range<usize>, separator: &str) -> Option<String> {
        let is_plain = |gap: &str| gap.trim().is_empty() && (children.is_empty() || !gap.contains('\n'));
        let flat = |child: &Child| match child {
            Child::Tag(tag) => self.flat_tag(tag),
            Child::Expression(..) => Some(self.moved(bytes_of_child(child))).filter(|code| !code.contains('\n')),
        };
        self.gaps(children, inside, bytes_of_child).all(is_plain).then_some(())?;
        Some(children.iter().map(flat).collect::<Option<Vec<_>>>()?.join(separator))
    }

    /// What stands before, between and after some parts.
    fn gaps<T>(&self, parts: &[T], all: Range<usize>, bytes: fn(&T) -> Range<usize>) -> impl Iterator<Item = &'a str> {
        let starts = [all.start].into_iter().chain(parts.iter().map(move |part| bytes(part).end));
        let ends = parts.iter().map(move |part| bytes(part).start).chain([all.end]);
        starts.zip(ends).map(|(start, end)| &self.text[start..end])
    }

    fn prop_text(&self, prop: &Prop) -> String {
        let bytes = bytes_of_prop(prop);
        let (name, value) = self.text[bytes.clone()].split_once('=').unwrap_or((&self.text[bytes.clone()], ""));
        let (name, value) = (name.split_whitespace().collect::<String>(), value.trim_start());
        if value.is_empty() { name } else { format!("{name}={}", self.moved(bytes.end - value.len()..bytes.end)) }
    }

    /// Some source as it is, but with its later lines as far from the current one as they were from its first.
    fn moved(&self, bytes: Range<usize>) -> String {
        let source = &self.text[bytes.clone()];
        if let Some(inside) = source.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'))
            && !inside.contains('\n')
        {
            return format!("{{{}}}", inside.trim());
        }
        let (from, to) = (self.style.indent_of(line_before(self.text, bytes.start)), self.indent);
        let (mut moved, mut at) = (String::new(), bytes.start);
        for line in source.split_inclusive('\n') {
            if at == bytes.start
                || line.trim().is_empty()
                || self.literals.iter().any(|literal| literal.start < at && at < literal.end)
            {
                moved += line;
            } else {
                moved += &self.style.indentation((self.style.indent_of(line) + to).saturating_sub(from));
                moved += line.trim_start_matches([' ', '\t']);
            }
            at += line.len();
        }
        moved
    }

    fn start_line(&mut self, indent: usize, leaves_one_empty: bool) {
        self.out += &self.line_end.repeat(1 + usize::from(leaves_one_empty));
        self.out += &self.style.indentation(indent);
        self.indent = indent;
    }

    fn fits(&self, more: &str) -> bool {
        self.style.width(line_before(&self.out, self.out.len())) + self.style.width(more) <= self.style.max_width
    }
}

fn bytes_of_child(child: &Child) -> Range<usize> {
    match child {
        Child::Tag(tag) => {
            bytes_of(tag.opening).start..bytes_of(tag.closing.as_ref().map_or(tag.opening, |closing| closing.1)).end
        }
        Child::Expression(_, span) => span.byte_range(),
    }
}

fn bytes_of_prop(prop: &Prop) -> Range<usize> {
    bytes_of(prop.extent)
}

/// From the end of a tag's name to its `>` or `/>`.
fn gap_of_props(text: &str, tag: &Tag) -> Range<usize> {
    let end = tag.opening.last.byte_range().start;
    let end = if tag.closing.is_some() { end } else { text[..end].trim_end().len() - 1 };
    tag.name.end.byte_range().end..end
}

fn gap_of_children(tag: &Tag) -> Option<Range<usize>> {
    Some(bytes_of(tag.opening).end..bytes_of(tag.closing.as_ref()?.1).start)
}

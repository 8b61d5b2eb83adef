//! Giving each comment to the statement, field or prop that it stands by.

use oxc_span::{GetSpan, Span};

use super::ast::Comments;
use super::lowerer::Lowerer;
use crate::rust::comment;

impl Lowerer<'_> {
    /// Lowers a node, and gives the comments above it, beside it, and those in it that no part of it has taken.
    pub fn commented<T>(&mut self, node: &impl GetSpan, lower: impl FnOnce(&mut Self) -> T) -> (T, Comments) {
        let span = node.span();
        let mut comments = self.comments_before(span.start);
        let lowered = lower(self);
        while let Some(inner) = self.comments.pop_front_if(|inner| inner.start < span.end) {
            comments.before.extend(self.lines_of(inner).iter().map(|line| comment(line)));
        }
        let source = self.source;
        let is_beside = |next: &mut Span| {
            source[span.end as usize..next.start as usize].chars().all(|letter| " \t,;".contains(letter))
                && !next.source_text(source).contains('\n')
        };
        comments.after = self.comments.pop_front_if(is_beside).map(|beside| self.lines_of(beside).concat());
        (lowered, comments)
    }

    pub fn comments_before(&mut self, position: u32) -> Comments {
        let mut comments = Comments::default();
        while let Some(span) = self.comments.pop_front_if(|span| span.start < position) {
            comments.before.extend(self.follows_gap(span.start).then(String::new));
            let is_last = self.comments.front().is_none_or(|next| next.start >= position);
            if is_last && span.source_text(self.source).starts_with("/**") && !self.follows_gap(position) {
                comments.doc = self.lines_of(span);
            } else {
                comments.before.extend(self.lines_of(span).iter().map(|line| comment(line)));
            }
        }
        comments.before.extend(self.follows_gap(position).then(String::new));
        comments
    }

    /// The comments before the end of a block, as lines.
    pub fn last_comments(&mut self, end: u32) -> Vec<String> {
        let Comments { mut before, doc, .. } = self.comments_before(end);
        before.extend(doc.iter().map(|line| comment(line)));
        before.pop_if(|line| line.is_empty());
        before
    }

    pub fn follows_gap(&self, position: u32) -> bool {
        let before = &self.source[..position as usize];
        before[before.trim_end().len()..].matches('\n').count() > 1
    }

    fn lines_of(&self, span: Span) -> Vec<String> {
        let text = span.source_text(self.source);
        let unindented = |line: &str| line.strip_prefix(' ').unwrap_or(line).trim_end().to_owned();
        let Some(block) = text.strip_prefix("/*") else { return vec![unindented(&text[2..])] };
        let block = block.trim_end_matches('/').trim_matches('*').trim();
        block.lines().map(|line| unindented(line.trim_start().trim_start_matches('*'))).collect()
    }
}

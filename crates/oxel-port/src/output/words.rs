//! The identifiers and brackets of code that the translator has written, outside its strings and comments.

use std::ops::Range;

pub(crate) struct Word<'a> {
    /// With its `r#`.
    pub range: Range<usize>,
    pub text: &'a str,
    pub is_raw: bool,
    /// It is no member, no later part of a path, and no name that is being declared.
    pub is_free: bool,
    after: &'a str,
}

impl Word<'_> {
    /// Whether it names a type, a function, a module or a macro.
    pub fn is_item(&self) -> bool {
        self.is_free
            && (self.text.starts_with(char::is_uppercase)
                || ["(", "::", "!", "]"].iter().any(|next| self.after.starts_with(next)) && !self.is_index())
    }

    fn is_index(&self) -> bool {
        self.after.starts_with(']') && self.text != "component" || self.after.starts_with("!=")
    }

    pub fn is_macro(&self) -> bool {
        self.after.starts_with(['!', ']'])
    }
}

/// The code with a space for each byte of a string, a character or a comment.
pub(crate) fn blanked(code: &str) -> String {
    let (mut blank, mut rest) = (String::with_capacity(code.len()), code);
    while let Some(first) = rest.chars().next() {
        let quoted = |quote: char| {
            let mut is_escaped = false;
            let ends = |letter: char| {
                let was_escaped = is_escaped;
                is_escaped = !was_escaped && letter == '\\';
                !was_escaped && letter == quote
            };
            rest[1..].find(ends).map(|end| end + 2)
        };
        let is_character = rest[first.len_utf8()..].starts_with('\\') || rest.chars().nth(2) == Some('\'');
        let hidden = match first {
            '"' => quoted('"'),
            '\'' if is_character => quoted('\''),
            '/' if rest.starts_with("//") => Some(rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => rest.find("*/").map(|end| end + 2),
            _ => None,
        };
        let (taken, after) = rest.split_at(hidden.unwrap_or(first.len_utf8()));
        blank += &if hidden.is_some() { " ".repeat(taken.len()) } else { taken.to_owned() };
        rest = after;
    }
    blank
}

pub(crate) fn words(code: &str) -> Vec<Word<'_>> {
    let (blank, mut words, mut from) = (blanked(code), Vec::new(), 0);
    let is_part = |letter: char| letter.is_alphanumeric() || letter == '_';
    while let Some(start) = blank[from..].find(is_part).map(|at| from + at) {
        let is_raw = blank[start..].starts_with("r#");
        let name = start + if is_raw { 2 } else { 0 };
        from = blank[name..].find(|letter| !is_part(letter)).map_or(blank.len(), |length| name + length);
        let before = blank[..start].trim_end();
        let is_member = before.ends_with('.') && !before.ends_with("..");
        let is_free = !is_member
            && !before.ends_with("::")
            && !blank[..start].ends_with(['$', '\''])
            && !blank[..start].ends_with("fn ")
            || is_raw && !is_member;
        words.push(Word { range: start..from, text: &code[name..from], is_raw, is_free, after: &code[from..] });
    }
    words
}

/// Indents each line by the brackets around it. rustfmt leaves a statement as it is if one of its lines cannot fit.
pub(crate) fn indented(code: &str) -> String {
    let (blank, mut open, mut start) = (blanked(code), Vec::new(), 0);
    let mut lines = String::new();
    for (number, line) in code.split_inclusive('\n').enumerate() {
        let brackets = &blank[start..start + line.len()];
        let closing = brackets.trim_start().chars().take_while(|letter| ")]}".contains(*letter)).count();
        let mut outer: Vec<usize> = open[..open.len().saturating_sub(closing)].to_vec();
        outer.retain(|&opened| closing == 0 || Some(&opened) != open.last());
        outer.dedup();
        lines += &if line.trim().is_empty() { "\n".to_owned() } else { "    ".repeat(outer.len()) + line.trim_start() };
        for letter in brackets.chars() {
            match letter {
                '(' | '[' | '{' => open.push(number),
                ')' | ']' | '}' => _ = open.pop(),
                _ => {}
            }
        }
        start += line.len();
    }
    lines
}

/// Whether no bracket closes that was opened before the code.
pub(crate) fn is_balanced(code: &str) -> bool {
    let step = |depth: usize, letter| {
        if ")]}".contains(letter) { depth.checked_sub(1) } else { Some(depth + usize::from("([{".contains(letter))) }
    };
    blanked(code).chars().try_fold(0, step).is_some()
}

//! The settings that markup takes from rustfmt.

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy)]
pub struct Style {
    pub max_width: usize,
    /// The columns of one level of indentation.
    pub tab_spaces: usize,
    pub hard_tabs: bool,
}

impl Style {
    /// How many columns a line takes.
    pub fn width(self, line: &str) -> usize {
        line.split('\t').map(|piece| piece.width() + self.tab_spaces).sum::<usize>() - self.tab_spaces
    }

    /// How many columns a line is indented by.
    pub fn indent_of(self, line: &str) -> usize {
        self.width(&line[..line.len() - line.trim_start_matches([' ', '\t']).len()])
    }

    pub fn indentation(self, columns: usize) -> String {
        let tabs = if self.hard_tabs { columns / self.tab_spaces.max(1) } else { 0 };
        "\t".repeat(tabs) + &" ".repeat(columns - tabs * self.tab_spaces)
    }
}

//! What reads a game's source.

use std::path::Path;

use oxel_live::Literal;

use crate::tool::dev::outline::Outline;
use crate::tool::fmt::file::laid_out;
use crate::tool::fmt::style::Style;
use crate::tool::source::with_tokens;

/// The parser of `scene!`, and what `cargo oxel fmt` and `cargo oxel dev` make of its result.
pub fn source(markup: &str) {
    with_tokens(markup, |tokens| drop(oxel_markup::parse(tokens)));
    let file = format!("fn f() {{\n    scene! {{ {markup} }}\n}}\n");
    let tidy = laid_out(&file, Style { max_width: 40, tab_spaces: 4, hard_tabs: false });
    assert_eq!(tidy.split_whitespace().collect::<String>(), file.split_whitespace().collect::<String>());
    if let [Some(before), Some(after)] = [file, tidy].map(|text| Outline::read(Path::new("main.rs"), &text)) {
        before.with_values_of(after);
    }
}

/// What is typed into the inspector, and the name of a key.
pub fn literal(text: &str) {
    Literal::read(text);
    if let Ok(binding) = text.parse::<oxel::Binding>() {
        assert_eq!(binding.to_string().parse().ok(), Some(binding));
    }
}

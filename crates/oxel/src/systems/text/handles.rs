//! The handles of the tags that show words.

use crate::hooks::handle::handle;

handle! {
    /// A `<text>`.
    Text, use_text
}

handle! {
    /// A `<span>`.
    Span, use_span
}

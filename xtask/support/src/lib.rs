//! What the checks that run real programs share.
#![expect(missing_docs, reason = "only the other tasks use it")]

pub mod machine;
pub mod process;
pub mod screen;

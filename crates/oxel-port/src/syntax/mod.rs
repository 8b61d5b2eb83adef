//! TSX as a small tree of our own. Oxc parses it and resolves its names; this keeps only what a port needs.

pub(crate) mod ast;
mod building;
mod classes;
mod comments;
mod declarations;
mod expressions;
mod jsx;
mod lowerer;
pub(crate) mod parse;
mod statements;
mod types;

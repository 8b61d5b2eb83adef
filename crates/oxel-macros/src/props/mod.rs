//! `#[derive(Props)]`.

mod generate;
mod parse;

pub(crate) use self::generate::expand;

//! The command line: what it asks for, and carrying that out.

mod request;
mod run;

pub use self::request::{HELP, Request};

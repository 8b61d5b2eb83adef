//! Makes the manual's pictures.

mod demos;
mod samples;
mod shrink;

use std::path::Path;

use crate::Outcome;

pub fn write_all(root: &Path) -> Outcome {
    samples::photograph(root)?;
    demos::photograph(root)
}

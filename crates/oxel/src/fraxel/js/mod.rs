//! JavaScript's meanings, where Rust's differ. Each container here is a reference: a clone shares its contents.

pub(super) mod array;
pub(super) mod class;
pub(super) mod convert;
pub(super) mod func;
pub(super) mod map;
pub(super) mod math;
pub(super) mod string;
pub(super) mod var;

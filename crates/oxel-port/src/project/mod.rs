//! Reading a project: its files, its modules and their names, and its page.

pub(crate) mod files;
pub(crate) mod page;
pub(crate) mod program;

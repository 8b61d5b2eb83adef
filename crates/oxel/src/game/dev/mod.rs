//! What `cargo oxel dev` adds to a game: it follows edits, keeps its history, and has an inspector.

pub(super) mod editing;
mod edits;
mod forms;
mod handed;
mod inspector;
pub(super) mod link;
mod literals;
pub(super) mod opening;
mod run;
#[cfg(test)]
mod tests;
mod whereabouts;

const _: () = assert!(
    option_env!("OXEL_SHIPPED").is_none(),
    "Oxel's feature `dev` must not reach players; take it out of Cargo.toml, as `cargo oxel dev` turns it on by itself"
);

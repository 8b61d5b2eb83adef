//! What `cargo oxel dev` and a running game say to each other. None of it is stored, so both must be of one version.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.

mod channel;
mod edit;
mod history;
mod literal;
mod messages;
mod standing;
mod watch;

pub use channel::{ADDRESS_VARIABLE, Listener, connect, receive_all, send};
pub use edit::{Edit, Site, Spot};
pub use history::{Answer, Entry, Handed, History, NodeName, SceneStart};
pub use literal::Literal;
pub use messages::{Desk, Goal, Notice, NoticeKind, Order, Report, Start};
pub use standing::{Landmark, Standing};
pub use watch::{LOOK_INTERVAL, Stamp, Watch};

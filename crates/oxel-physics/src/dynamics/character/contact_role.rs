//! A contact as one character sees it.

/// What the other side of a contact is to a character.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ContactRole {
    /// It stands still, or is the body that the character stands on. The walk deals with it exactly.
    Terrain,
    /// It is low enough to step on, and is left to the walk alone.
    Step,
    /// It moves and is flat enough to land on. A character puts no weight on it.
    Platform,
    /// A kinematic body that moves.
    Pusher,
    /// A dynamic body or another character.
    Body,
}

/// A contact as a character sees it.
#[derive(Clone, Copy)]
pub(super) struct CharacterContact {
    pub contact: u32,
    pub plan_index: u32,
    /// The character's side of the contact.
    pub side: u8,
    pub role: ContactRole,
}

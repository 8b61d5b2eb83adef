//! The handles of the tags that share props.

use crate::hooks::handle::handle;

handle! {
    /// A `<sprite>`.
    Sprite, use_sprite
}

handle! {
    /// A `<tilemap>`.
    Tilemap, use_tilemap
}

handle! {
    /// A `<text>`.
    Text, use_text
}

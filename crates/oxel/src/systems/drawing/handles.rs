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
    /// A `<group>`.
    Group, use_group
}

handle! {
    /// A `<view>`.
    View, use_view
}

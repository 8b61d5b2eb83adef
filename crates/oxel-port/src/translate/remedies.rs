//! What to write in place of the browser's and the engine's parts that are not ported.

pub(super) const SHOWN: &str =
    "a string or a number is kept as its text, so this cannot tell; write an enum that holds either";

pub(super) fn for_global(name: &str) -> String {
    let remedy = match name {
        "localStorage" | "sessionStorage" | "indexedDB" => "keep the value with `use_saved` or `Saves`",
        "JSON" => "use the `serde_json` crate",
        "fetch" => "read the file with `load_bytes`, or embed it with `include_str!`",
        "structuredClone" => "copy each field, and each array with `copied`",
        "OffscreenCanvas" | "OffscreenTexture" | "Image" | "ImageData" => {
            "draw into `use_texture(width, height)` with a `Pen`"
        }
        "Audio" | "AudioContext" | "getAudioContext" | "getSound" => "play a `sound!` with an `<audio-player>`",
        "addEventListener" | "removeEventListener" | "navigator" | "Key" => {
            "ask `Input` in `use_update`, or call `use_press`"
        }
        "alert" | "confirm" | "prompt" => "show a `<text>` and a `<clickable>`",
        "getNode" | "Transform" | "Sprite" | "Node" | "Node2D" => "write the node as markup, and `spawn` that",
        "RegExp" => "use the `regex` crate",
        "queueMicrotask" => "call `set_timeout` with no delay",
        _ => "see the table of names, or write it in Rust",
    };
    format!("`{name}` is not ported; {remedy}")
}

pub(super) fn for_page(name: &str) -> String {
    let remedy = match name {
        "addEventListener" | "removeEventListener" => "ask `Input` in `use_update`, or call `use_press`",
        "innerWidth" | "innerHeight" => "give `<Game>` a size and a `scaling`, and read `use_size()`",
        "title" => "call `use_game().set_title`",
        "localStorage" => "keep the value with `use_saved` or `Saves`",
        _ => "show it with the game's own tags, or leave it out",
    };
    format!("a port has no web page, and so no `{name}`; {remedy}")
}

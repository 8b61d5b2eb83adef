//! Finds the tilesets, templates and images of a Tiled map, to embed them with it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quick_xml::events::Event;
use quote::quote;
use syn::{Error, LitStr, Result};

/// An array of each file's name and bytes, the map first. Names start at the crate's folder.
pub fn expand(input: TokenStream) -> Result<TokenStream> {
    let literal: LitStr = syn::parse2(input)?;
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let (mut waiting, mut seen, mut entries) = (vec![PathBuf::from(literal.value())], BTreeSet::new(), Vec::new());
    while let Some(name) = waiting.pop() {
        let unreadable = |cause| {
            let message =
                format!("\"{}\" cannot be read: {cause}; check the path, which starts at Cargo.toml", name.display());
            Error::new(literal.span(), message)
        };
        let full = root.join(&name);
        if seen.insert(full.canonicalize().map_err(unreadable)?) {
            let folder = name.parent().unwrap_or(Path::new(""));
            let bytes = std::fs::read(&full).map_err(unreadable)?;
            waiting.extend(files_named_in(&bytes).iter().map(|named| folder.join(named)));
            let (name, full) = (name.to_string_lossy(), full.to_string_lossy());
            entries.push(quote!((#name, ::core::include_bytes!(#full))));
        }
    }
    Ok(quote!([#(#entries),*]))
}

/// An image names none. What is wrong with a broken file is told when the map is loaded.
fn files_named_in(bytes: &[u8]) -> Vec<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let (mut reader, mut names) = (quick_xml::Reader::from_str(&text), Vec::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => {
                let attribute = match element.local_name().as_ref() {
                    b"tileset" | b"image" => "source",
                    b"object" => "template",
                    _ => continue,
                };
                let value = element.try_get_attribute(attribute).ok().flatten();
                let name = value.and_then(|value| Some(value.unescape_value().ok()?.replace('\\', "/")));
                names.extend(name.filter(|name| !name.is_empty()));
            }
            Ok(Event::Eof) | Err(_) => return names,
            Ok(_) => {}
        }
    }
}

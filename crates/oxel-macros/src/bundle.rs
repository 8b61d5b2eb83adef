//! Finds all that a map, a world or an atlas needs, to embed that with it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use oxel_documents::{
    Document, Json, Reference, files_in, path_beside, project_above, references, shortest, world_entries,
};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, LitStr, Result};

/// An array of each file's name and bytes, the given one first. Names start at the crate's folder.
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
        if seen.insert(shortest(&name)) {
            let full = root.join(&name);
            // An image names nothing, and what is wrong with a broken file is told when it is loaded.
            if let Ok(document) = Document::parse(&std::fs::read(&full).map_err(unreadable)?) {
                waiting.extend(needed_by(&document, &name, &root));
            }
            // The game may run on another system than it is built on.
            let (name, full) = (name.to_string_lossy().replace('\\', "/"), full.to_string_lossy());
            entries.push(quote!((#name, ::core::include_bytes!(#full))));
        }
    }
    Ok(quote!([#(#entries),*]))
}

fn needed_by(document: &Document, name: &Path, root: &Path) -> Vec<PathBuf> {
    let list = |folder: &Path| files_in(&root.join(folder));
    let folder = name.parent().unwrap_or(Path::new(""));
    let (is_map, is_atlas, maps) = match document {
        Document::Xml(top) => (top.name == "map", false, Vec::new()),
        Document::Json(top) => {
            let has = |key| *top.get(key) != Json::Null;
            (has("layers"), has("frames"), world_entries(top, &list(folder)).unwrap_or_default())
        }
    };
    let named = references(document).into_iter().filter_map(|reference| match reference {
        Reference::Document(other) => Some(path_beside(name, &other)),
        // Only loading a map tells whether anything shows an image that is missing.
        Reference::Image(image) => Some(path_beside(name, &image)).filter(|path| is_atlas || root.join(path).is_file()),
    });
    let project =
        is_map.then(|| project_above(&shortest(name), list)).flatten().map(|path| shortest(&folder.join(path)));
    named.chain(project).chain(maps.iter().map(|map| path_beside(name, &map.file))).collect()
}

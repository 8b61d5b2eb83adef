//! Props are declared in snake_case. Their setters are in camelCase, so that errors and editors spell them as markup does.

use proc_macro2::Ident;
use syn::ext::IdentExt;

/// An underscore stays where no capital can stand for it, as in `_unused` and `layer_2`.
pub(crate) fn camel_case(prop: &Ident) -> String {
    let name = prop.unraw().to_string();
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| {
        if name.ends_with(char::is_alphanumeric) && word.starts_with(|letter: char| letter.is_ascii_lowercase()) {
            name + &word[..1].to_uppercase() + &word[1..]
        } else {
            name + "_" + word
        }
    })
}

pub(crate) fn setter(prop: &Ident) -> Ident {
    let name = camel_case(prop);
    // A keyword stays raw.
    if prop.unraw() == name { prop.clone() } else { Ident::new(&name, prop.span()) }
}

//! Reads the functions out of the list of the public API.

use std::collections::BTreeSet;

/// Their paths, such as `oxel::Pen::line`.
pub fn functions(list: &str) -> BTreeSet<String> {
    let (mut item, mut found) = ("", BTreeSet::new());
    for line in list.lines() {
        if !line.starts_with(' ') {
            let mut paths = line.split(", ");
            // A tag's longest name is its own, and the others are Fraxel's.
            let path =
                if line.starts_with("oxel::tags::") { paths.max_by_key(|path| path.len()) } else { paths.next() };
            item = path.unwrap_or_default();
        } else if let Some((_, signature)) = line.split_once(" fn ") {
            // The list shows a trait's method under each type that has it, so the item is what owns it.
            found.insert(match without_generics(signature).split('(').next().and_then(|path| path.rsplit_once("::")) {
                Some((_, method)) => format!("{item}::{method}"),
                None => item.to_owned(),
            });
        }
    }
    found
}

/// Leaves out what is between angle brackets, but for the type of `<impl Type>` and the trait of `<T as Trait>`.
pub fn without_generics(line: &str) -> String {
    let (mut text, mut outer) = (String::new(), Vec::new());
    for letter in line.replace("->", "").chars() {
        match letter {
            '<' => outer.push(std::mem::take(&mut text)),
            '>' => {
                let inner = std::mem::replace(&mut text, outer.pop().unwrap_or_default());
                let starts_path = !text.ends_with(|last: char| last == ':' || last.is_alphanumeric());
                match (inner.strip_prefix("impl "), inner.split_once(" as ")) {
                    (Some(owner), _) if !owner.contains([' ', ',']) && text.ends_with("::") => text += owner,
                    (_, Some((_, owner))) if starts_path => text += owner,
                    _ => text.truncate(text.trim_end_matches(':').len()),
                }
            }
            _ => text.push(letter),
        }
    }
    outer.concat() + &text
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{LIST, root};

    #[test]
    fn the_manual_names_every_one() {
        let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
        let pages = docs.filter(|path| path.is_file()).chain([root().join("README.md")]);
        let pages: Vec<_> = pages.map(|path| fs::read_to_string(path).unwrap()).collect();
        // What stands between backticks, or in a sample.
        let code = pages.iter().flat_map(|page| page.split('`').skip(1).step_by(2));
        let named: BTreeSet<_> =
            code.flat_map(|code| code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')).collect();

        let mut missing = functions(&fs::read_to_string(root().join(LIST)).unwrap());
        assert!(missing.contains("oxel::Pen::line"));
        // Markup calls the methods of tags, and `provider` as `<CONTEXT.Provider>`. The dialect's are JavaScript's.
        missing.retain(|path| !path.contains("Tag::") && !path.ends_with("::provider"));
        missing.retain(|path| !path.starts_with("oxel::tags::") && !path.starts_with("oxel::fraxel"));
        missing.retain(|path| !named.contains(path.rsplit("::").next().unwrap()));
        assert!(missing.is_empty(), "{missing:#?}");
    }
}

//! The source files of a port: each module with its imports, formatted.

use std::collections::{BTreeMap, BTreeSet};

use super::markup::{Layout, Tag};
use super::rustfmt::Rustfmt;
use super::words::words;
use crate::report::Remark;
use crate::rust::{bare, is_keyword};

/// The methods of the dialect's traits.
const TRAIT_METHODS: &str = "add_child char_code_at connect defined direction disconnect get_global_position index_of is_truthy \
    last_index_of letter letters pad_end pad_start parent_node parent_script radius remove_child repeated script_as set_with \
    split_by sub substring to_text truthy type_name with_loop";

/// All that the translator gives.
pub(crate) struct Draft {
    pub modules: Vec<ModuleDraft>,
    pub markup: Vec<Tag>,
    pub engine_words: BTreeSet<String>,
    /// Files that were written into the source, by their paths in the port.
    pub decoded: BTreeMap<String, Vec<u8>>,
    pub problems: Vec<Remark>,
    pub notes: Vec<Remark>,
}

#[derive(Clone, Default)]
pub(crate) struct ModuleDraft {
    pub path: Vec<String>,
    /// The module and the name of each item that it may use.
    pub imports: Vec<(Vec<String>, String)>,
    pub code: String,
}

pub(crate) struct RustFile {
    pub path: String,
    pub text: String,
    /// rustfmt did not finish.
    pub is_too_tangled: bool,
}

impl Draft {
    pub fn files(&self, rustfmt: &Rustfmt) -> Vec<RustFile> {
        let mut modules: BTreeMap<Vec<String>, ModuleDraft> =
            self.modules.iter().map(|module| (module.path.clone(), module.clone())).collect();
        for folder in
            self.modules.iter().flat_map(|module| (0..module.path.len()).map(|depth| module.path[..depth].to_vec()))
        {
            modules.entry(folder.clone()).or_insert_with(|| ModuleDraft { path: folder, ..ModuleDraft::default() });
        }
        let file = |module: &ModuleDraft| {
            let children: Vec<&String> = modules
                .keys()
                .filter_map(|path| path.split_last())
                .filter(|(_, parent)| *parent == module.path)
                .map(|(name, _)| name)
                .collect();
            let folder: String = module.path.iter().map(|part| format!("/{}", bare(part))).collect();
            let path = match () {
                () if module.path.is_empty() => "src/lib.rs".to_owned(),
                () if children.is_empty() => format!("src{folder}.rs"),
                () => format!("src{folder}/mod.rs"),
            };
            let text = self.text(module, &children, rustfmt);
            RustFile { path, text: rustfmt.format(&text, 120).unwrap_or(text), is_too_tangled: rustfmt.gave_up() }
        };
        modules.values().map(file).collect()
    }

    fn text(&self, module: &ModuleDraft, children: &[&String], rustfmt: &Rustfmt) -> String {
        let code = Layout { markup: &self.markup, rustfmt }.expand(&module.code, 0);
        let code = self.told_apart(&code, children);
        let all = words(&code);
        let own = |name: &str| {
            module.imports.iter().any(|(_, own)| own == name) || children.iter().any(|child| *child == name)
        };
        let mut head = String::new();
        for child in children {
            head += if module.path.last() == Some(child) {
                "#[expect(clippy::module_inception)] // As in the original.\n"
            } else {
                ""
            };
            head += &format!("pub mod {child};\n");
        }
        head += "\n";
        let is_engine = |word: &super::words::Word| {
            !word.is_raw && word.is_item() && self.engine_words.contains(word.text) && !own(word.text)
        };
        if all.iter().any(|word| {
            is_engine(word) || (!word.is_free && TRAIT_METHODS.split_whitespace().any(|it| it == word.text))
        }) {
            head += "use oxel::fraxel::*;\n\n";
        } else if all.iter().any(|word| !word.is_free && ["length", "slice"].contains(&word.text)) {
            head += "#[allow(unused_imports)] // Strings need it, and arrays do not.\nuse oxel::fraxel::JsString;\n\n";
        }
        let mut imports = BTreeMap::<_, Vec<&str>>::new();
        for (from, name) in
            module.imports.iter().filter(|(_, name)| all.iter().any(|word| word.is_free && word.text == bare(name)))
        {
            imports.entry(from).or_default().push(name);
        }
        for (from, names) in imports {
            head += &format!(
                "use crate::{}{{{}}};\n",
                from.iter().map(|part| format!("{part}::")).collect::<String>(),
                names.join(", ")
            );
        }
        let code = all.iter().rev().filter(|word| word.is_raw && !is_keyword(word.text)).fold(
            code.clone(),
            |mut code, word| {
                code.replace_range(word.range.clone(), word.text);
                code
            },
        );
        format!("{head}\n{code}")
    }

    /// Where the game hides a name of the engine's by one of its own, the engine's gets its whole path.
    fn told_apart(&self, code: &str, children: &[&String]) -> String {
        let all = words(code);
        let hidden: BTreeSet<&str> = all
            .iter()
            .filter(|word| word.is_raw)
            .map(|word| word.text)
            .chain(children.iter().map(|child| child.as_str()))
            .collect();
        let is_hidden = |word: &&super::words::Word| {
            !word.is_raw
                && word.is_item()
                && !word.is_macro()
                && hidden.contains(word.text)
                && self.engine_words.contains(word.text)
        };
        all.iter().rev().filter(is_hidden).fold(code.to_owned(), |mut code, word| {
            code.insert_str(word.range.start, "oxel::fraxel::");
            code
        })
    }
}

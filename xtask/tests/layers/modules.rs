//! Reads a crate into its modules, each with what it defines and what it names.

use std::collections::BTreeMap;

use quote::ToTokens;
use syn::{Attribute, Item, Visibility};

use crate::tokens::{self, Found};

/// The text of each file, by its path from `src`.
pub type Sources = BTreeMap<String, String>;

pub const ROOT: usize = 0;

/// What a name stands for. One name may stand for several, such as a module and a function.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Module(usize),
    /// An item that this module defines.
    Item(usize),
    /// A macro that this module defines.
    Macro(usize),
    /// Something of another crate.
    Foreign,
}

pub struct Definition {
    pub name: String,
    pub target: Target,
    pub is_public: bool,
}

#[derive(Default)]
pub struct Module {
    pub file: String,
    pub parent: Option<usize>,
    pub definitions: Vec<Definition>,
    /// What its macros may define. They are not expanded, so these are guesses.
    pub generated: Vec<String>,
    pub calls_macros: bool,
    /// Whether it holds more than modules and imports.
    pub has_code: bool,
    pub found: Found,
}

#[derive(Default)]
pub struct Crate {
    pub modules: Vec<Module>,
    /// The name that `extern crate self as` gives it.
    pub own_name: Option<String>,
}

impl Crate {
    pub fn parse(sources: &Sources, root: &str, errors: &mut Vec<String>) -> Self {
        let mut reader = Reader { sources, errors, krate: Self::default() };
        let items = reader.items(root);
        reader.module(root, &root[..root.rfind('/').map_or(0, |slash| slash + 1)], None, &items);
        reader.krate
    }

    /// A module, and then each that holds it.
    pub fn ancestors(&self, module: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(module), |inner| self.modules[*inner].parent)
    }
}

struct Reader<'a> {
    sources: &'a Sources,
    errors: &'a mut Vec<String>,
    krate: Crate,
}

impl Reader<'_> {
    fn items(&mut self, file: &str) -> Vec<Item> {
        let parsed = syn::parse_file(&self.sources[file]);
        parsed
            .map_err(|cause| self.errors.push(format!("{file} does not parse: {cause}")))
            .map_or(Vec::new(), |file| file.items)
    }

    /// `folder` holds the files of its children.
    fn module(&mut self, file: &str, folder: &str, parent: Option<usize>, items: &[Item]) -> usize {
        let id = self.krate.modules.len();
        self.krate.modules.push(Module { file: file.to_owned(), parent, ..Module::default() });
        for item in items {
            match item {
                Item::Mod(child) if child.attrs.iter().any(is_for_tests) => {}
                Item::Mod(child) => self.child(id, folder, child),
                Item::Use(import) => {
                    self.krate.modules[id].found.add_use(&import.tree, Vec::new(), is_public(&import.vis))
                }
                Item::ExternCrate(other) if other.ident == "self" => {
                    self.krate.own_name = other.rename.as_ref().map(|(_, name)| name.to_string());
                }
                _ => self.code(id, item),
            }
        }
        id
    }

    fn child(&mut self, parent: usize, folder: &str, child: &syn::ItemMod) {
        let (file, stem) = (self.krate.modules[parent].file.clone(), format!("{folder}{}", child.ident));
        let own_file = [".rs", "/mod.rs"]
            .map(|end| format!("{stem}{end}"))
            .into_iter()
            .find(|file| self.sources.contains_key(file));
        let (file, items) = match (&child.content, own_file) {
            (Some((_, items)), _) => (file, items),
            (None, Some(file)) => (file.clone(), &self.items(&file)),
            (None, None) => return self.errors.push(format!("{file} declares a module; put it in {stem}.rs")),
        };
        let id = self.module(&file, &format!("{stem}/"), Some(parent), items);
        self.define(parent, &child.ident, Target::Module(id), is_public(&child.vis));
    }

    fn code(&mut self, id: usize, item: &Item) {
        let module = &mut self.krate.modules[id];
        module.has_code = true;
        match item {
            Item::Macro(syn::ItemMacro { ident: Some(name), attrs, mac, .. }) => {
                if attrs.iter().any(|attribute| attribute.path().is_ident("macro_export")) {
                    // Its body is a game's code.
                    return self.define(ROOT, name, Target::Macro(id), true);
                }
                module.generated.extend(tokens::names_in_body(mac.tokens.clone()));
                self.define(id, name, Target::Macro(id), false);
            }
            Item::Macro(call) => {
                module.calls_macros = true;
                module.generated.extend(tokens::names_in_call(call.mac.tokens.clone()));
            }
            Item::Const(syn::ItemConst { ident, vis, .. })
            | Item::Enum(syn::ItemEnum { ident, vis, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, vis, .. })
            | Item::Static(syn::ItemStatic { ident, vis, .. })
            | Item::Struct(syn::ItemStruct { ident, vis, .. })
            | Item::Trait(syn::ItemTrait { ident, vis, .. })
            | Item::Type(syn::ItemType { ident, vis, .. })
            | Item::Union(syn::ItemUnion { ident, vis, .. }) => {
                self.define(id, ident, Target::Item(id), is_public(vis))
            }
            Item::ForeignMod(block) => {
                for item in &block.items {
                    if let syn::ForeignItem::Fn(syn::ForeignItemFn { sig, vis, .. }) = item {
                        self.define(id, &sig.ident, Target::Item(id), is_public(vis));
                    }
                }
            }
            _ => {}
        }
        self.krate.modules[id].found.scan(item.to_token_stream());
    }

    fn define(&mut self, module: usize, name: &syn::Ident, target: Target, is_public: bool) {
        self.krate.modules[module].definitions.push(Definition { name: name.to_string(), target, is_public });
    }
}

fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

fn is_for_tests(attribute: &Attribute) -> bool {
    let text = attribute.meta.to_token_stream().to_string().replace(' ', "");
    text == "cfg(test)" || text.starts_with("cfg(all(test,")
}

//! All modules of a game, and what their imports lead to.

use std::collections::{BTreeMap, BTreeSet};

use super::files::Files;
use super::page::Page;
use crate::api::{self, Api, Version};
use crate::paths::beside;
use crate::rust::{bare, snake, unique};
use crate::syntax::ast::{Export, Import, Module, ModuleId, Name, Site, Stmt, TABLE};
use crate::syntax::parse::parse;

/// The module that finds a file by a path that is not fixed.
pub(crate) const EMBEDDED: &str = "embedded";

const EXTENSIONS: [&str; 6] = ["ts", "tsx", "js", "jsx", "mts", "mjs"];

pub(crate) struct Program {
    pub files: Vec<SourceFile>,
    pub api: Api,
    pub version: Version,
    /// The module that calls `createGame`.
    pub entry: ModuleId,
    /// The modules that the entry runs, each after those that it imports.
    pub running: Vec<ModuleId>,
    pub page: Page,
    /// The path of each in the project, and in the port.
    pub assets: BTreeMap<String, String>,
}

pub(crate) struct SourceFile {
    pub path: String,
    pub text: String,
    pub module: Module,
    /// Its path in the crate, which is empty for the entry.
    pub rust_path: Vec<String>,
    /// The module of each path that it imports from.
    links: BTreeMap<Name, ModuleId>,
}

/// What a name stands for.
#[derive(Clone, PartialEq)]
pub(crate) enum Target {
    Symbol(Site),
    Engine(Name),
    Module(ModuleId),
    /// With what to do about it.
    Missing(String),
}

impl Program {
    pub fn read(files: &Files) -> Result<Self, String> {
        let is_source = |path: &&str| {
            let is_other = [".d.", ".test.", ".spec.", ".config."].iter().any(|kind| path.contains(kind));
            path.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension)) && !is_other
        };
        let has_src = files.all().filter(is_source).any(|path| path.starts_with("src/"));
        let wanted = files
            .all()
            .filter(is_source)
            .filter(|path| !path.starts_with("public/") && (!has_src || path.starts_with("src/")));
        let mut paths: Vec<&str> = std::iter::once("").chain(wanted).collect();
        let mut sources = vec![SourceFile::new(TABLE, "table.ts", api::SOURCE.to_owned())];
        while let Some(&path) = paths.get(sources.len()) {
            let mut source = SourceFile::new(sources.len(), path, files.text(path)?);
            for (import, _) in &source.module.dependencies {
                let Some(found) = find_module(files, path, import) else { continue };
                paths.extend((!paths.contains(&found)).then_some(found));
                source.links.extend(paths.iter().position(|&path| path == found).map(|id| (import.clone(), id)));
            }
            sources.push(source);
        }
        let entry = find_entry(&sources)?;
        name_modules(&mut sources, entry);
        let version = version(&sources);
        let mut running = Vec::new();
        visit(&sources, entry, &mut BTreeSet::new(), &mut running);
        let api = Api::new(&sources[TABLE].module, version);
        Ok(Self { files: sources, api, version, entry, running, page: Page::read(files), assets: files.assets() })
    }

    pub fn module(&self, site: Site) -> &Module {
        &self.files[site.module].module
    }

    pub fn source(&self, site: Site) -> &str {
        &self.files[site.module].text[site.start as usize..site.end as usize]
    }

    /// The statement at the top of a module in which something stands.
    pub fn statement_around(&self, site: Site) -> Option<&Stmt> {
        self.module(site).statements.iter().find(|statement| statement.site.contains(site))
    }

    pub fn target(&self, symbol: Site) -> Target {
        self.follow(symbol, &mut Vec::new())
    }

    pub fn imported(&self, from: ModuleId, import: &Import) -> Target {
        self.import(from, import, &mut Vec::new())
    }

    pub fn exported(&self, module: ModuleId, name: &Name) -> Target {
        self.export(module, name, &mut Vec::new())
    }

    fn follow(&self, symbol: Site, seen: &mut Vec<(ModuleId, Name)>) -> Target {
        let import = self.module(symbol).imports.get(&symbol);
        import.map_or(Target::Symbol(symbol), |import| self.import(symbol.module, import, seen))
    }

    fn import(&self, from: ModuleId, Import { path, name }: &Import, seen: &mut Vec<(ModuleId, Name)>) -> Target {
        let module = if is_engine(path) { Some(&TABLE) } else { self.files[from].links.get(path) };
        match (module, name) {
            (Some(&module), None) => Target::Module(module),
            (Some(&module), Some(name)) => self.export(module, name, seen),
            (None, _) if path.starts_with(['.', '/']) => {
                Target::Missing(format!("{path:?} is no module in the project's folder; move it there, and port again"))
            }
            (None, _) => Target::Missing(format!("the package {path:?} is not ported; use a crate that does the same")),
        }
    }

    fn export(&self, module: ModuleId, name: &Name, seen: &mut Vec<(ModuleId, Name)>) -> Target {
        let file = &self.files[module];
        let missing = || Target::Missing(format!("{} exports no `{name}`; mend the import, and port again", file.path));
        if module == TABLE {
            return Target::Engine(name.clone());
        } else if seen.contains(&(module, name.clone())) {
            return missing();
        }
        seen.push((module, name.clone()));
        match file.module.exports.get(name) {
            Some(Export::Local(symbol)) => self.follow(*symbol, seen),
            Some(Export::From(import)) => self.import(module, import, seen),
            None => {
                let mut paths = file.module.reexported.clone();
                paths.sort_by_key(|path| is_engine(path));
                let mut found =
                    paths.into_iter().map(|path| self.import(module, &Import { path, name: Some(name.clone()) }, seen));
                found.find(|target| !matches!(target, Target::Missing(_))).unwrap_or_else(missing)
            }
        }
    }
}

impl SourceFile {
    fn new(id: ModuleId, path: &str, mut text: String) -> Self {
        if path.ends_with(".json") {
            text.insert_str(0, "export default ");
        }
        let module = parse(id, path, &text);
        Self { path: path.to_owned(), text, module, rust_path: Vec::new(), links: BTreeMap::new() }
    }

    fn imports_from_engine(&self, name: &str) -> bool {
        self.module.imports.values().any(|import| is_engine(&import.path) && import.name.as_deref() == Some(name))
    }
}

fn is_engine(path: &str) -> bool {
    matches!(path.split('/').next(), Some("fraxel" | "tiny-engine"))
}

/// As bundlers do: the extension may be left out or be `.js`, a folder has an index, and `@/` is `src/`.
fn find_module<'a>(files: &'a Files, from: &str, import: &str) -> Option<&'a str> {
    let path = match import.strip_prefix("@/").or(import.strip_prefix("~/")) {
        Some(below) => beside("src/", below)?,
        None => beside(from, import).filter(|_| import.starts_with(['.', '/']))?,
    };
    let stem =
        path.rsplit_once('.').filter(|(_, extension)| EXTENSIONS.contains(extension)).map_or(&*path, |(stem, _)| stem);
    let in_place = EXTENSIONS.iter().chain(&["d.ts"]).map(|extension| format!("{stem}.{extension}"));
    let index = EXTENSIONS.iter().map(|extension| format!("{path}/index.{extension}"));
    let json = path.ends_with(".json").then(|| path.clone());
    in_place.chain(index).chain(json).find_map(|path| files.find(path.trim_start_matches('/')))
}

fn find_entry(sources: &[SourceFile]) -> Result<ModuleId, String> {
    // By its text, so that one with a mistake in it is found too.
    let starts = |source: &SourceFile| source.text.contains("createGame(") || source.imports_from_engine("createGame");
    let rank = |source: &SourceFile| {
        (!source.imports_from_engine("createGame"), source.path.matches('/').count(), !source.path.contains("main."))
    };
    let entry = (TABLE + 1..sources.len()).filter(|&id| starts(&sources[id])).min_by_key(|&id| rank(&sources[id]));
    entry.ok_or_else(|| "no file calls `createGame`; name the folder of a Fraxel or tiny-engine game".to_owned())
}

fn version(sources: &[SourceFile]) -> Version {
    let mut paths = sources.iter().flat_map(|source| &source.module.dependencies);
    if paths.any(|(path, _)| path.starts_with("tiny-engine")) {
        Version::TinyEngine
    } else if sources.iter().any(|source| source.imports_from_engine("Scene"))
        && !sources.iter().any(|source| source.imports_from_engine("GameRoot"))
    {
        Version::Early
    } else {
        Version::Alpha
    }
}

fn visit(sources: &[SourceFile], id: ModuleId, seen: &mut BTreeSet<ModuleId>, order: &mut Vec<ModuleId>) {
    if seen.insert(id) {
        let run = sources[id].module.dependencies.iter().filter(|(_, runs)| *runs);
        run.filter_map(|(path, _)| sources[id].links.get(path)).for_each(|&next| visit(sources, next, seen, order));
        order.push(id);
    }
}

fn name_modules(sources: &mut [SourceFile], entry: ModuleId) {
    let mut taken = BTreeSet::from([Vec::new(), vec![EMBEDDED.to_owned()]]);
    for (_, source) in sources.iter_mut().enumerate().filter(|&(id, _)| id != TABLE && id != entry) {
        let path = source.path.strip_prefix("src/").unwrap_or(&source.path);
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        // The file of a module must have an ASCII name.
        let ascii = |part: &str| snake(&part.replace(|letter: char| !letter.is_ascii(), ""));
        let mut parts: Vec<String> = stem.strip_suffix("/index").unwrap_or(stem).split('/').map(ascii).collect();
        // Cargo has its own use for these.
        match bare(&parts[0]) {
            "lib" => parts[0] = "library".to_owned(),
            "main" | "bin" => parts[0] += "_",
            _ => {}
        }
        parts.iter_mut().filter(|part| *part == "r#mod").for_each(|part| *part = "mod_".to_owned());
        let last = parts.pop().unwrap_or_default();
        let last = unique(&last, |last| taken.contains(&[&parts[..], &[last.to_owned()]].concat()));
        parts.push(last);
        taken.insert(parts.clone());
        source.rust_path = parts;
    }
}

//! Follows each path, through re-exports and globs, to the file that defines its item.

use std::collections::BTreeSet;
use std::fmt;
use std::mem::discriminant;

use crate::modules::{Crate, ROOT, Target};
use crate::tokens::Path;

/// A file's use of an item that another file defines.
pub struct Import<'a> {
    pub from: &'a str,
    pub line: usize,
    pub path: String,
    pub to: &'a str,
}

impl fmt::Display for Import<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{} uses `{}` of {}", self.from, self.line, self.path, self.to)
    }
}

pub fn imports<'a>(krate: &'a Crate, errors: &mut Vec<String>) -> Vec<Import<'a>> {
    let mut resolver = Resolver::new(krate);
    let (mut imports, mut seen) = (Vec::new(), BTreeSet::new());
    for (id, module) in krate.modules.iter().enumerate() {
        let from = module.file.as_str();
        for (path, targets) in resolver.all_in(id) {
            let (line, path) = (path.line, path.segments.join("::"));
            if targets.is_empty() {
                errors
                    .push(format!("{from}:{line} uses `{path}`, which leads nowhere; name the module that defines it"));
            }
            for target in targets {
                let (Target::Item(home) | Target::Macro(home)) = target else { continue };
                let to = krate.modules[home].file.as_str();
                if to != from && seen.insert((from, path.clone(), to)) {
                    imports.push(Import { from, line, path: path.clone(), to });
                }
            }
        }
    }
    imports
}

struct Resolver<'a> {
    krate: &'a Crate,
    /// For each module, those that it imports with `*`, and whether it exports them again.
    globs: Vec<Vec<(usize, bool)>>,
    /// The `use`s being followed, by module and place, since `use self::a::a` leads through its own name.
    following: Vec<(usize, usize)>,
}

impl<'a> Resolver<'a> {
    fn new(krate: &'a Crate) -> Self {
        let mut resolver = Self { krate, globs: vec![Vec::new(); krate.modules.len()], following: Vec::new() };
        // A glob's path may lead through another glob.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (id, module) in krate.modules.iter().enumerate() {
                for glob in module.found.uses.iter().filter(|import| import.name == "*") {
                    if let Some(source) = module_among(&resolver.path(id, &glob.path.segments))
                        && !resolver.globs[id].contains(&(source, glob.is_public))
                    {
                        resolver.globs[id].push((source, glob.is_public));
                        has_grown = true;
                    }
                }
            }
        }
        resolver
    }

    /// Each path in a module, with what it leads to.
    fn all_in(&mut self, id: usize) -> Vec<(&'a Path, Vec<Target>)> {
        let found = &self.krate.modules[id].found;
        let mut all = Vec::new();
        for import in &found.uses {
            let mut targets = self.path(id, &import.path.segments);
            if let Some(source) = module_among(&targets).filter(|_| import.name == "*") {
                // A private glob counts by the names that are then mentioned.
                targets = vec![Target::Module(source)];
                targets.extend(import.is_public.then(|| self.exports(source, &mut vec![id])).into_iter().flatten());
            }
            all.push((&import.path, targets));
        }
        for (path, is_macro) in &found.mentions {
            let first = &path.segments[..1];
            let is_imported = found.uses.iter().any(|import| import.name == first[0]);
            if is_imported && (path.segments.len() == 1 || module_among(&self.path(id, first)).is_none()) {
                continue;
            }
            let mut targets = self.path(id, &path.segments);
            if *is_macro && targets == [Target::Foreign] && path.segments.len() == 1 {
                // A macro is also in scope in the modules below its own.
                targets.extend(self.krate.ancestors(id).flat_map(|outer| self.defined(outer, &first[0], id)));
            }
            let is_lost = targets.is_empty();
            targets.retain(|target| matches!(target, Target::Macro(_)) == *is_macro);
            if is_lost || !targets.is_empty() {
                all.push((path, targets));
            }
        }
        all
    }

    /// All that `*` takes from a module.
    fn exports(&mut self, id: usize, visited: &mut Vec<usize>) -> Vec<Target> {
        if visited.contains(&id) {
            return Vec::new();
        }
        visited.push(id);
        let module = &self.krate.modules[id];
        let mut targets = Vec::from_iter(module.has_code.then_some(Target::Item(id)));
        for import in module.found.uses.iter().filter(|import| import.is_public) {
            let found = self.path(id, &import.path.segments);
            match module_among(&found) {
                Some(source) if import.name == "*" => targets.extend(self.exports(source, visited)),
                _ => targets.extend(found),
            }
        }
        targets
    }

    /// Where a path in the module `user` leads. It ends at the first item, so `Type::method` is its type.
    fn path(&mut self, user: usize, segments: &[String]) -> Vec<Target> {
        let mut targets = vec![Target::Module(user)];
        for (place, segment) in segments.iter().enumerate() {
            let Some(id) = module_among(&targets) else { break };
            let module = &self.krate.modules[id];
            targets = match segment.as_str() {
                "crate" => vec![Target::Module(ROOT)],
                "self" => vec![Target::Module(id)],
                "super" => Vec::from_iter(module.parent.map(Target::Module)),
                name => {
                    let mut found = self.name(id, name, user, false, &mut Vec::new());
                    let is_last = place + 1 == segments.len();
                    // Before `::`, a lowercase name is a module or a crate, and never the function of that name.
                    if !is_last && name.starts_with(char::is_lowercase) {
                        found.retain(|target| matches!(target, Target::Module(_) | Target::Foreign));
                    } else if found.is_empty() {
                        found = self.name(id, name, user, true, &mut Vec::new());
                    }
                    match found.is_empty() {
                        false => found,
                        true if place == 0 && self.krate.own_name.as_ref() == Some(segment) => {
                            vec![Target::Module(ROOT)]
                        }
                        true if place == 0 => vec![Target::Foreign],
                        true => Vec::from_iter(module.calls_macros.then_some(Target::Item(id))),
                    }
                }
            };
        }
        targets
    }

    /// What a name stands for in a module, as `user` sees it. `guess` adds what macros may define.
    fn name(&mut self, id: usize, name: &str, user: usize, guess: bool, visited: &mut Vec<usize>) -> Vec<Target> {
        if visited.contains(&id) {
            return Vec::new();
        }
        visited.push(id);
        let (module, sees_all) = (&self.krate.modules[id], self.is_inside(user, id));
        let mut targets = self.defined(id, name, user);
        let mut is_imported = false;
        for (place, import) in module.found.uses.iter().enumerate().filter(|(_, import)| import.name == name) {
            is_imported = true;
            if (import.is_public || sees_all) && !self.following.contains(&(id, place)) {
                self.following.push((id, place));
                targets.extend(self.path(id, &import.path.segments));
                self.following.pop();
            }
        }
        let shadowing: Vec<_> = targets.iter().map(discriminant).collect();
        for (source, is_public) in self.globs[id].clone() {
            if (is_public || sees_all) && !targets.contains(&Target::Foreign) {
                let found = self.name(source, name, id, guess, visited);
                targets.extend(found.into_iter().filter(|target| !shadowing.contains(&discriminant(target))));
            }
        }
        if guess && targets.is_empty() && !is_imported && module.generated.iter().any(|generated| generated == name) {
            targets.push(Target::Item(id));
        }
        targets
    }

    fn defined(&self, id: usize, name: &str, user: usize) -> Vec<Target> {
        let named = self.krate.modules[id].definitions.iter().filter(|definition| definition.name == name);
        named.filter(|definition| definition.is_public || self.is_inside(user, id)).map(|found| found.target).collect()
    }

    fn is_inside(&self, inner: usize, outer: usize) -> bool {
        self.krate.ancestors(inner).any(|module| module == outer)
    }
}

fn module_among(targets: &[Target]) -> Option<usize> {
    targets.iter().find_map(|target| if let Target::Module(id) = target { Some(*id) } else { None })
}

//! The names and definitions of structs.

use super::facts::Mark;
use super::rust_types::generics;
use super::state::{Field, Helper, Outcome, Shape, Translator, commented};
use super::ty::Ty;
use super::value::Value;
use crate::rust::{self, unique};
use crate::syntax::ast::{Label, Site};

impl Translator<'_> {
    pub fn label(&self, site: Site) -> Label {
        match self.shapes.get(&site) {
            Some(Shape::Declared(written)) => written.label.clone(),
            Some(Shape::Literal(label)) => label.clone(),
            None => Label::default(),
        }
    }

    /// Mentioning a struct is what gets it defined.
    pub fn struct_name(&mut self, site: Site) -> String {
        let name = self.output.structs.get(&site).cloned().unwrap_or_else(|| self.new_struct_name(&self.label(site)));
        if self.peeking.is_none() {
            self.output.structs.insert(site, name.clone());
        }
        self.import(site.module, &name)
    }

    fn new_struct_name(&self, label: &Label) -> String {
        if let Some(name) = label.declaration.and_then(|symbol| self.names.type_names.get(&symbol)) {
            return name.clone();
        }
        let is_taken = |name: &str| {
            let mut own = self.names.type_names.values().chain(self.output.structs.values());
            self.names.engine_words.contains(name)
                || own.any(|other| other == name)
                || self.names.value_names.values().any(|other| other == name)
        };
        let words =
            label.name.strip_prefix("use").filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(&label.name);
        let name = rust::camel(if words.is_empty() { "Data" } else { words });
        let name = if label.is_item { singular(&name) } else { name };
        if is_taken(&name) { unique(&format!("{name}Data"), is_taken) } else { name }
    }

    pub fn struct_item(&mut self, site: Site) -> String {
        let (name, params) = (self.struct_name(site), self.struct_generics(site));
        let ty = Ty::Struct(site, params.iter().cloned().map(Ty::Param).collect());
        let (fields, has_identity) = (self.fields(&ty), self.is(Mark::Compared, site));
        let mut lines = String::new();
        for field in &fields {
            // Else it would have no size.
            if self.holds(&field.ty, site, &mut Vec::new()) {
                self.mark(Mark::Assigned, field.site);
            }
            let written = if self.is_cell(field) { self.cell_type(&field.ty) } else { self.rust_type(&field.ty) };
            lines += &commented(&field.comments, &format!("pub {}: {written},", field.rust), true);
        }
        let (bounded, plain) = (generics(&params, true), generics(&params, false));
        let (derives, mut after) = match () {
            () if has_identity => {
                lines += "pub identity: Identity,\n";
                let method = "fn eq(&self, other: &Self) -> bool { self.identity == other.identity }";
                ("Clone, Debug", format!("\n\nimpl{bounded} PartialEq for {name}{plain} {{ {method} }}"))
            }
            () if self.is_copy(&ty) => ("Clone, Copy, Debug, PartialEq", String::new()),
            () => ("Clone, Debug, PartialEq", String::new()),
        };
        let methods = self.accessors(site, &ty).unwrap_or_else(|problem| self.refusal(site, problem) + ";");
        if !methods.is_empty() {
            after += &format!("\n\nimpl{bounded} {name}{plain} {{\n{methods}}}");
        }
        format!("#[derive({derives})]\npub struct {name}{bounded} {{\n{lines}}}{after}")
    }

    /// The methods for `object[key]`.
    fn accessors(&mut self, site: Site, ty: &Ty) -> Outcome<String> {
        let mut methods = String::new();
        if ![Helper::Get, Helper::Set].iter().any(|&helper| self.output.helpers.contains(&(site, helper))) {
            return Ok(methods);
        }
        let (common, fields) = self.keyed_fields(ty);
        let other = "_ => panic!(\"{key:?} is no field of this type\"),";
        let missing = if fields.len() < self.fields(ty).len() { other } else { "_ => None," };
        let arm = |field: &Field, code: String| format!("{} => {code},\n", rust::string(&field.name));
        if self.output.helpers.contains(&(site, Helper::Get)) {
            let (this, found) =
                (Value { needs_clone: true, ..Value::new("self", ty.clone()) }, common.clone().optional());
            let mut arms = String::new();
            for field in &fields {
                let value = self.read_field(&this, field);
                arms += &arm(field, self.coerce(value, &found, site)?.owned());
            }
            let found = self.rust_type(&found);
            methods += &format!("pub fn get(&self, key: &str) -> {found} {{\nmatch key {{\n{arms}{missing}\n}}\n}}\n");
        }
        if self.output.helpers.contains(&(site, Helper::Set)) {
            let mut arms = String::new();
            for field in &fields {
                let value = self.coerce(Value::new("value", common.clone()), &field.ty, site)?;
                arms += &arm(field, format!("self.{}.set({})", field.rust, value.owned()));
            }
            let common = self.rust_type(&common);
            methods +=
                &format!("\npub fn set(&self, key: &str, value: {common}) {{\nmatch key {{\n{arms}{other}\n}}\n}}\n");
        }
        Ok(methods)
    }
}

fn singular(name: &str) -> String {
    let endings =
        [("ies", "y"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("sses", "ss"), ("ss", "ssItem"), ("s", "")];
    let changed =
        endings.iter().find_map(|(plural, singular)| Some(format!("{}{singular}", name.strip_suffix(plural)?)));
    changed.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("{name}Item"))
}

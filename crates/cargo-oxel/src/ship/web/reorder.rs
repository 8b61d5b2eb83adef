//! Puts the functions of a wasm module in an order that compresses well, and drops their names.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionBody, FunctionSectionReader, KnownCustom, Name, Operator, Parser,
    Payload, TypeRef,
};

use super::likeness::alike_together;
use crate::report::Outcome;

struct Reorder {
    /// Imported functions come first, and stay there.
    imported: u32,
    /// The old index of each of the module's own functions in the new order, and the other way round.
    old_indices: Vec<u32>,
    new_indices: HashMap<u32, u32>,
}

pub fn for_compression(wasm: &[u8]) -> Outcome<Vec<u8>> {
    let (mut imported, mut bodies, mut names) = (0, Vec::new(), HashMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                imported =
                    imports.into_imports().flatten().filter(|import| matches!(import.ty, TypeRef::Func(_))).count()
                        as u32;
            }
            Payload::CodeSectionEntry(body) => bodies.push(body),
            Payload::CustomSection(section) => names.extend(function_names(&section)),
            _ => {}
        }
    }
    // Copies of one generic function have like names.
    let mut by_name = Vec::from_iter((imported..).zip(&bodies));
    by_name.sort_by_key(|(index, _)| names.get(index));
    let codes = Vec::from_iter(by_name.iter().map(|(_, body)| body.as_bytes()));
    let mut old_indices = Vec::from_iter(alike_together(&codes).into_iter().map(|place| by_name[place].0));
    let most_called = most_called(&bodies, imported)?;
    old_indices.sort_by_key(|index| !most_called.contains(index));
    let new_indices = old_indices.iter().copied().zip(imported..).collect();
    let mut module = Module::new();
    Reorder { imported, old_indices, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// As many of the module's own functions as can have an index of one byte.
fn most_called(bodies: &[FunctionBody<'_>], imported: u32) -> Outcome<Vec<u32>> {
    let mut calls = vec![0; imported as usize + bodies.len()];
    for body in bodies {
        for operator in body.get_operators_reader()? {
            if let Operator::Call { function_index } = operator? {
                calls[function_index as usize] += 1;
            }
        }
    }
    let mut own = Vec::from_iter(imported..calls.len() as u32);
    own.sort_by_key(|&index| Reverse(calls[index as usize]));
    own.truncate(128_usize.saturating_sub(imported as usize));
    Ok(own)
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Vec<(u32, &'a str)> {
    let KnownCustom::Name(parts) = section.as_known() else { return Vec::new() };
    let maps = parts.flatten().filter_map(|part| if let Name::Function(map) = part { Some(map) } else { None });
    maps.flatten().flatten().map(|naming| (naming.index, naming.name)).collect()
}

impl Reorder {
    fn in_new_order<T: Clone>(&self, items: impl IntoIterator<Item = wasmparser::Result<T>>) -> Result<Vec<T>, Error> {
        let items = items.into_iter().collect::<Result<Vec<T>, _>>()?;
        Ok(self.old_indices.iter().map(|old| items[(old - self.imported) as usize].clone()).collect())
    }
}

impl Reencode for Reorder {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices.get(&old).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        types: &mut FunctionSection,
        old: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        self.in_new_order(old)?.into_iter().for_each(|index| _ = types.function(index));
        Ok(())
    }

    fn parse_code_section(&mut self, code: &mut CodeSection, old: CodeSectionReader<'_>) -> Result<(), Error> {
        self.in_new_order(old)?.into_iter().try_for_each(|body| self.parse_function_body(code, body))
    }

    fn parse_custom_section(&mut self, module: &mut Module, section: CustomSectionReader<'_>) -> Result<(), Error> {
        if section.name() != "name" {
            module.section(&self.custom_section(section)?);
        }
        Ok(())
    }
}

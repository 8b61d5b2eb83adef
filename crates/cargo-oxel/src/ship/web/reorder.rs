//! Puts the functions of a wasm module in the order of their names, and drops the names.
//!
//! Copies of one generic function then lie side by side, where gzip can see how alike they are.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, TypeRef,
};

use crate::report::Outcome;

struct Reorder {
    /// Imported functions come first, and stay there.
    imported: u32,
    /// The old index of each of the module's own functions in the new order, and the other way round.
    old_indices: Vec<u32>,
    new_indices: HashMap<u32, u32>,
}

pub fn by_name(wasm: &[u8]) -> Outcome<Vec<u8>> {
    let (mut imported, mut own, mut names) = (0, 0, HashMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                imported =
                    imports.into_imports().flatten().filter(|import| matches!(import.ty, TypeRef::Func(_))).count()
                        as u32;
            }
            Payload::FunctionSection(functions) => own = functions.count(),
            Payload::CustomSection(section) => names.extend(function_names(&section)),
            _ => {}
        }
    }
    let mut old_indices = Vec::from_iter(imported..imported + own);
    old_indices.sort_by_key(|index| names.get(index));
    let new_indices = old_indices.iter().copied().zip(imported..).collect();
    let mut module = Module::new();
    Reorder { imported, old_indices, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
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

//! From text to a module.

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;

use super::ast::{Label, Module, ModuleId, Site, Stmt, StmtKind};
use super::lowerer::Lowerer;
use crate::paths::stem_and_extension;

/// A file that does not parse gives a module whose one statement says why, at the line of the mistake.
pub(crate) fn parse(id: ModuleId, path: &str, source: &str) -> Module {
    let allocator = Allocator::default();
    let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
    let (stem, extension) = stem_and_extension(path);
    let source_type = if extension.ends_with("ts") { SourceType::ts() } else { SourceType::tsx() }.with_module(true);
    let parsed = Parser::new(&allocator, source, source_type).with_options(options).parse();
    if let Some(error) = parsed.diagnostics.iter().next() {
        let at = error.labels.iter().next().map_or(0, |label| label.offset() as usize);
        let start = source[..source.floor_char_boundary(at)].rfind('\n').map_or(0, |newline| newline + 1);
        let end = start + source[start..].find('\n').unwrap_or(source.len() - start);
        let message = format!("this file is not valid TypeScript ({}); mend it, and port again", error.message);
        let site = Site { module: id, start: start as u32, end: end as u32, part: 0 };
        return Module {
            statements: vec![Stmt::new(site, StmtKind::Unsupported(message.into()))],
            ..Module::default()
        };
    }
    let semantic = SemanticBuilder::new().build(&parsed.program).semantic;
    let mut lowerer = Lowerer {
        source,
        id,
        scoping: semantic.scoping(),
        comments: parsed.program.comments.iter().map(|comment| comment.span).collect(),
        module: Module::default(),
        path,
        stem,
        this: None,
        label: Label::default(),
        depth: 0,
        unconstrained: Vec::new(),
    };
    let statements = lowerer.block(&parsed.program.body, source.len() as u32);
    lowerer.module.references.sort_unstable();
    lowerer.module.markup.sort_unstable();
    Module { statements, ..lowerer.module }
}

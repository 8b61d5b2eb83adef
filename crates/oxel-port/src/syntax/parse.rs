//! From text to a module.

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;

use super::ast::{Comments, Label, Module, ModuleId, Site, Stmt, StmtKind};
use super::lowerer::Lowerer;
use crate::paths::stem_and_extension;
use crate::rust::comment;

/// A file that does not parse gives a module that says why, at the line of the mistake.
pub(crate) fn parse(id: ModuleId, path: &str, source: &str) -> Module {
    let allocator = Allocator::default();
    let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
    let (stem, extension) = stem_and_extension(path);
    let source_type = if extension.ends_with("ts") { SourceType::ts() } else { SourceType::tsx() }.with_module(true);
    let parsed = Parser::new(&allocator, source, source_type).with_options(options).parse();
    if let Some(error) = parsed.diagnostics.iter().next() {
        let at = error.labels.iter().next().map_or(0, |label| label.offset() as usize);
        let message = format!("this file is not valid TypeScript ({}); mend it, and port again", error.message);
        return invalid(id, source, source.floor_char_boundary(at), &message);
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
        object_name: None,
        label: Label::default(),
        depth: 0,
        is_too_deep: false,
        unconstrained: Vec::new(),
    };
    let statements = lowerer.block(&parsed.program.body, source.len() as u32);
    lowerer.module.references.sort_unstable();
    lowerer.module.markup.sort_unstable();
    Module { statements, ..lowerer.module }
}

/// The line of the mistake is refused, and all others stay around it as comments.
fn invalid(id: ModuleId, source: &str, mistake: usize, message: &str) -> Module {
    let start = source[..mistake].rfind('\n').map_or(0, |newline| newline + 1);
    let end = start + source[start..].find('\n').unwrap_or(source.len() - start);
    let site = Site { module: id, start: start as u32, end: end as u32, part: 0 };
    let below = |text: &str, kind| Stmt {
        comments: Comments { before: text.lines().map(comment).collect(), ..Comments::default() },
        ..Stmt::new(site, kind)
    };
    let refusal = below(&source[..start], StmtKind::Unsupported(message.into()));
    let rest = below(source[end..].trim_start_matches('\n'), StmtKind::Empty);
    Module { statements: vec![refusal, rest], ..Module::default() }
}

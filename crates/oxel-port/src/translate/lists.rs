//! `<List>`.

use super::facts::Habit;
use super::state::{Outcome, Translator, problem};
use super::ty::{STRING, Ty};
use crate::api::Version;
use crate::output::markup as written;
use crate::syntax::ast::{Child, Element, Expr, ExprKind, Function, Stmt, StmtKind};

impl Translator<'_> {
    pub fn list_tag(&mut self, expr: &Expr, element: &Element) -> Outcome<written::Child> {
        let (props, children) = self.props_and_children(element)?;
        let find = |name| props.iter().find(|prop| prop.name() == Some(name));
        let row = children.iter().find_map(|child| if let Child::Value(row) = child { Some(row) } else { None });
        let (Some(array), Some(key), Some(row)) = (find("array"), find("itemKey"), row) else {
            return problem(expr.site, "a list needs `array`, `itemKey` and a function as its child; give each");
        };
        let found = self.natural_type(&array.value);
        let is_followed = array.value.as_function().is_some() || self.call_signature(&found).is_some();
        let items = if is_followed { array.value.call([]) } else { array.value.clone() };
        // tiny-engine makes every row anew at each change, and a game may count on that.
        if is_followed && self.program.version == Version::TinyEngine {
            let rows = items.member("map").call([row.clone()]).arrow(&[]);
            return Ok(self.children(&[Child::Value(rows)]).swap_remove(0));
        }
        let peeked = self.peek(&items);
        let item = self.quietly(|this| this.items(peeked, array.value.site))?.ty.argument(0);
        let item = if item == Ty::Unknown { self.expression(&items, &Ty::Unknown)?.ty.argument(0) } else { item };
        let takes_index = |function: &Expr| function.as_function().is_some_and(|it| it.params.len() > 1);
        // The key sees only an item, so then each item carries its index.
        let is_indexed = takes_index(&key.value);

        let array = self.prop("array", array, |this| {
            let ty = Ty::array(item.clone());
            match (is_followed, is_indexed) {
                (_, true) => {
                    let indexed = items.member("indexed").call([]);
                    if is_followed {
                        this.callback(&indexed.arrow(&[]), &Ty::of("Tracked", Ty::function(Vec::new(), Ty::Unknown)))
                    } else {
                        this.expression(&indexed, &Ty::Unknown)
                    }
                }
                (true, _)
                    if found.inside("Reader").or(found.inside("Computed")).as_ref() != Some(&ty)
                        && (array.value.as_function().is_some() || found != Ty::function(Vec::new(), ty.clone())) =>
                {
                    this.callback(&array.value, &Ty::of("Tracked", Ty::function(Vec::new(), ty)))
                }
                (true, _) => this.expression(&array.value, &Ty::Unknown),
                _ => this.expression_as(&array.value, &ty),
            }
        });
        let (style, by_reference) = (if is_indexed { "Paired" } else { "Move" }, |ty: &Ty| {
            Ty::of(if is_indexed { "InBorrowedTuple" } else { "ByRef" }, ty.clone())
        });
        let key_params =
            [by_reference(&item)].into_iter().chain(is_indexed.then(|| by_reference(&Ty::Number))).collect();
        let key = self.prop("itemKey", key, |this| {
            this.callback(&as_text(&key.value), &Ty::of(style, Ty::function(key_params, STRING)))
        });
        let mut props = vec![array, key];
        if let Some(empty) = find("empty") {
            props.push(self.prop("empty", empty, |this| {
                this.callback(&empty.value.arrow(&[]), &Ty::of("Move", Ty::function(Vec::new(), Ty::api("Element"))))
            }));
        }
        let index = if is_indexed { Some(Ty::Number) } else { takes_index(row).then(|| Ty::api("usize")) };
        let row_type = Ty::of(style, Ty::function([item].into_iter().chain(index).collect(), Ty::api("Element")));
        let row = self
            .or_refusal(row.site, |this| this.closure_with_parameters(row, &row_type))
            .map_or_else(|refusal| refusal, |row| row.owned());
        let list = written::Tag { name: "List".to_owned(), props, children: vec![written::Child::Code(row)] };
        let needs_node = self.has(Habit::NeedsListNode) && self.program.version != Version::TinyEngine;
        Ok(if needs_node {
            written::Tag { name: "transform".to_owned(), props: Vec::new(), children: vec![list.into()] }
        } else {
            list
        }
        .into())
    }

    /// Markup tells a list's row from a conditional child by the closure's parameters, so those must be in sight.
    fn closure_with_parameters(&mut self, row: &Expr, ty: &Ty) -> Outcome {
        let closure = self.callback(row, ty)?;
        if closure.code.contains('|') {
            return Ok(closure);
        }
        self.allow("clippy::redundant_closure");
        let (clone, name) = (
            if closure.needs_clone { format!("let {0} = {0}.clone();\n", closure.code) } else { String::new() },
            self.fresh("item"),
        );
        let params = if let Ty::Function(signature, _) = ty.argument(0)
            && signature.params.len() > 1
        {
            format!("{name}, index")
        } else {
            name
        };
        Ok(super::value::Value::new(format!("move |{params}| {}({params})", closure.code), closure.ty).after(&clone))
    }
}

/// A key in Rust must be hashable, which a number is not.
fn as_text(key: &Expr) -> Expr {
    match key.as_function().and_then(|function| Some((function, function.only_value()?))) {
        Some((function, value)) => {
            let text = value.with(ExprKind::Template(vec![value.clone()]));
            Expr::function(Function {
                body: vec![Stmt::new(value.site, StmtKind::Return(Some(text)))],
                ..Function::clone(function)
            })
        }
        None => key.clone(),
    }
}

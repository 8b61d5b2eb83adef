//! Declarations of variables and parameters, and taking values apart.

use super::conditions::is_flattened;
use super::facts::{Mark, Variable};
use super::rust_types::tuple;
use super::state::{Binding, Local, Outcome, Storage, Translator, problem};
use super::ty::Ty;
use super::value::Value;
use crate::project::program::Target;
use crate::rust::bare;
use crate::syntax::ast::{Expr, ExprKind, Ident, Name, Pattern, PatternKind};

impl Translator<'_> {
    pub fn declare(&mut self, pattern: &Pattern, declared: Option<Ty>, value: Option<&Expr>) -> Outcome<String> {
        let nothing = Expr::new(pattern.site.part(0), ExprKind::Null);
        if value.is_none_or(is_null_placeholder) && declared.as_ref().is_some_and(|ty| !ty.is_optional()) {
            self.mark(Mark::Missable, pattern.as_name().map(Ident::site));
        }
        let declared = if value.is_none_or(is_null_placeholder) { declared.map(Ty::optional) } else { declared };
        let value = value.filter(|value| !is_null_placeholder(value) || declared.is_none()).unwrap_or(&nothing);
        let value = &pattern.default.as_ref().map_or_else(|| value.clone(), |default| value.or_else(default));
        if let PatternKind::Name(ident) = &pattern.kind {
            return self.declare_name(ident, declared, value);
        }
        if let (PatternKind::Array(parts, None), ExprKind::Array(items), None) =
            (&pattern.kind, &*value.kind, &declared)
            && parts.len() == items.len()
            && !items.iter().any(|item| matches!(*item.kind, ExprKind::Spread(_)))
        {
            return parts
                .iter()
                .zip(items)
                .filter_map(|(part, item)| Some(self.declare(part.as_ref()?, None, Some(item))))
                .collect();
        }
        let ty = declared.as_ref().map(|ty| self.resolve(ty)).unwrap_or_else(|| self.peek(value).ty);
        if let Some(code) = self.declare_signal(pattern, &ty, value)? {
            return Ok(code);
        }
        let is_props = value.as_symbol().is_some() && matches!(*self.unaliased(value).kind, ExprKind::Object(..));
        if let Some(parts) = self.plain_parts(pattern, ty.required()).filter(|_| !is_props) {
            let whole = self
                .expression_as(
                    value,
                    &if ty.required().is("Vector2") { Ty::api("Copied") } else { ty.required().clone() },
                )?
                .owned();
            return Ok(format!("let {} = {whole};\n", self.rust_pattern(ty.required(), parts)));
        }
        let (mut code, whole) = self.name_whole(pattern, declared, value)?;
        for (part, value) in self.parts(pattern, &whole)? {
            code += &self.declare(part, None, Some(&value))?;
        }
        Ok(code)
    }

    fn declare_name(&mut self, ident: &Ident, declared: Option<Ty>, written: &Expr) -> Outcome<String> {
        let symbol = ident.site();
        if self.is_alias(symbol, written) {
            self.bindings.insert(symbol, Binding::Alias(written.clone()));
            return Ok(String::new());
        }
        let (value, ty) = self.first_value(symbol, declared, written)?;
        if self.is(Mark::Late, symbol) {
            self.facts.variables.insert(symbol, Variable { ty, ..Variable::default() });
            let Some(local) = self.local(&ident.read()) else {
                return problem(symbol, "declare this before it is used");
            };
            self.touch(&local);
            return Ok(format!("{}.set({});\n", local.name, value.owned()));
        }
        let (name, is_shared) = (self.name_of(ident), self.is_shared(symbol));
        let pattern = self.bind(symbol, &name, ty.clone(), value.literal.clone());
        let (annotation, code) = match (value.is_vague, is_shared) {
            (true, true) => (format!(": {}", self.cell_type(&ty)), format!("Var::new({})", value.owned())),
            (true, false) => (format!(": {}", self.rust_type(&ty)), value.owned()),
            (false, true) => (String::new(), format!("Var::new({})", value.owned())),
            (false, false) => (String::new(), value.owned()),
        };
        Ok(if ty == Ty::Void {
            value.statement() + "\n"
        } else if pattern == code {
            String::new()
        } else {
            format!("let {pattern}{annotation} = {code};\n")
        })
    }

    /// Whether a variable is only another name for something that has no value in Rust, or for a node's own vector.
    pub fn is_alias(&mut self, symbol: crate::syntax::ast::Site, written: &Expr) -> bool {
        if written.as_function().is_some() {
            return false;
        } else if let Some(Target::Module(_)) = self.target_of(written) {
            return true;
        } else if let ExprKind::Member(object, name) = &*written.kind
            && !self.is(Mark::Assigned, symbol)
        {
            // As `console.log` and `Math.max`, which take any number of arguments.
            let owner = self.peek(object).ty;
            if object.is_pure() && !self.is_nameable(&owner) && self.is_method(&owner, name) {
                return true;
            }
        }
        let ty = self.peek(written).ty;
        let is_followed = [Mark::Mutated, Mark::Captured].iter().any(|&mark| self.is(mark, symbol))
            || self.is(Mark::Mutated, self.path_site(written));
        (!self.is_nameable(&ty) && !ty.is("Blanks"))
            || (is_followed && self.is_live_vector(written) && !self.is(Mark::Assigned, symbol))
    }

    /// The first value of a variable, and the variable's type.
    pub fn first_value(
        &mut self,
        symbol: crate::syntax::ast::Site,
        declared: Option<Ty>,
        written: &Expr,
    ) -> Outcome<(Value, Ty)> {
        let is_markup = matches!(*written.kind, ExprKind::Element(_) | ExprKind::Conditional(..));
        if is_markup
            && self.peek(written).ty.is("Element")
            && declared.as_ref().map_or(
                self.is(Mark::Reused, symbol) || self.frames.len() == 1 && self.names.items.contains_key(&symbol),
                |ty| ty.is("Markup"),
            )
        {
            let write =
                self.callback(&written.arrow(&[]), &Ty::of("Move", Ty::function(Vec::new(), Ty::api("Element"))))?;
            return Ok((write.wrap("Markup::repeatable", Ty::api("Markup")), Ty::api("Markup")));
        }
        let value = self.expression(written, &declared.as_ref().map(|ty| self.resolve(ty)).unwrap_or_default())?;
        self.flow(&value, symbol);
        self.mark(Mark::Nullable, is_flattened(written, &value).then_some(symbol));
        if self.is_held_vector(written, &value) {
            self.mark(Mark::Aliased, symbol);
        }
        let ty = match declared {
            Some(ty) if ty.is("SharedVector") && value.ty.is("Vector2") => self.variable_type(&value, symbol),
            Some(ty) if value.is_written_out() && matches!(ty, Ty::Text(_)) => self.variable_type(&value, symbol),
            Some(ty) => self.slot_type(ty, symbol),
            None => self.variable_type(&value, symbol),
        };
        Ok((self.coerce(value, &ty, written.site)?, ty))
    }

    /// `const [count, setCount] = useSignal(0)` is one variable.
    fn declare_signal(&mut self, pattern: &Pattern, ty: &Ty, value: &Expr) -> Outcome<Option<String>> {
        let (PatternKind::Array(items, None), Some(item)) = (&pattern.kind, ty.inside("SignalPair")) else {
            return Ok(None);
        };
        let halves: Vec<(&Ident, &str)> = items
            .iter()
            .zip(["Reader", "Writer"])
            .filter_map(|(it, half)| Some((it.as_ref()?.as_name()?, half)))
            .collect();
        let Some(&(first, _)) = halves.first().filter(|_| pattern.names().iter().all(|it| self.is_plain(it))) else {
            return Ok(None);
        };
        let (signal, name) = (self.expression(value, &Ty::Unknown)?, self.name_of(first));
        let annotation = if signal.is_vague { format!(": {}", self.rust_type(ty)) } else { String::new() };
        let variable = self.bind(first.site(), &name, ty.clone(), None);
        let Some(shared) = self.local(&first.read()) else { return Ok(None) };
        for (ident, half) in halves {
            self.bindings
                .insert(ident.site(), Binding::Local(Local { ty: Ty::of(half, item.clone()), ..shared.clone() }));
        }
        Ok(Some(format!("let {variable}{annotation} = {};\n", signal.owned())))
    }

    fn is_plain(&self, ident: &Ident) -> bool {
        ![Mark::Assigned, Mark::Stepped, Mark::Mutated, Mark::Late, Mark::Reused]
            .iter()
            .any(|&mark| self.is(mark, ident.site()))
    }

    /// For each field or item of a type: its name, its type and its variable, if a pattern of Rust's can do the same.
    fn plain_parts<'p>(&mut self, pattern: &'p Pattern, ty: &Ty) -> Option<Vec<(String, Ty, Option<&'p Ident>)>> {
        let plain =
            |this: &Self, part: &'p Pattern| part.as_name().filter(|it| this.is_plain(it) && part.default.is_none());
        match (&pattern.kind, ty) {
            (PatternKind::Array(items, None), Ty::Tuple(parts)) if items.len() <= parts.len() => {
                let part = |(index, ty): (usize, &Ty)| match items.get(index).and_then(Option::as_ref) {
                    Some(item) => Some((String::new(), ty.clone(), Some(plain(self, item)?))),
                    None => Some((String::new(), ty.clone(), None)),
                };
                parts.iter().enumerate().map(part).collect()
            }
            (PatternKind::Object(fields, None), _) if ty.is("Vector2") => {
                let part = |(name, part): &'p (Name, Pattern)| {
                    Some((
                        name.to_string(),
                        Ty::Number,
                        Some(plain(self, part).filter(|_| ["x", "y"].contains(&&**name))?),
                    ))
                };
                fields.iter().map(part).collect()
            }
            (PatternKind::Object(fields, None), Ty::Struct(..)) => {
                let part = |(name, part): &'p (Name, Pattern)| {
                    let field = self
                        .field(ty, name)
                        .filter(|field| !self.is_cell(field) && !self.resolve(&field.ty).is("Accessor"))?;
                    Some((field.rust, field.ty, Some(plain(self, part)?)))
                };
                fields.iter().map(part).collect()
            }
            _ => None,
        }
    }

    fn rust_pattern(&mut self, ty: &Ty, parts: Vec<(String, Ty, Option<&Ident>)>) -> String {
        let mut patterns = Vec::new();
        for (field, ty, ident) in parts {
            let variable = ident.map(|ident| {
                let name = self.name_of(ident);
                self.mark(Mark::Aliased, ident.site());
                self.bind(ident.site(), &name, ty, None)
            });
            match variable.filter(|variable| !variable.starts_with('_')) {
                Some(variable) if field.is_empty() || bare(&field) == bare(&variable) => patterns.push(variable),
                Some(variable) => patterns.push(format!("{field}: {variable}")),
                None => patterns.extend(field.is_empty().then(|| "_".to_owned())),
            }
        }
        let site = match ty {
            Ty::Struct(site, _) => *site,
            Ty::Tuple(_) => return tuple(patterns),
            _ => {
                return format!(
                    "Vector2 {{ {} }}",
                    [&patterns[..], &["..".to_owned()]].concat()[..2.min(patterns.len() + 1)].join(", ")
                );
            }
        };
        let is_whole = patterns.len() == self.fields(ty).len() && !self.is(Mark::Compared, site);
        patterns.extend((!is_whole).then(|| "..".to_owned()));
        format!("{} {{ {} }}", self.struct_name(site), patterns.join(", "))
    }

    /// The value that a pattern takes apart, as something that can be read for each part.
    fn name_whole(&mut self, pattern: &Pattern, declared: Option<Ty>, value: &Expr) -> Outcome<(String, Expr)> {
        let is_alias = self.engine_name(value).is_some()
            || matches!(value.as_symbol().and_then(|symbol| self.bindings.get(&symbol)), Some(Binding::Alias(_)));
        if is_alias || (declared.is_none() && self.local(value).is_some_and(|local| !self.is_changing(local.symbol))) {
            return Ok((String::new(), value.clone()));
        }
        let ty = self.peek(value).ty;
        let word = match &pattern.kind {
            _ if let Some(node) = self.node_kind(&ty) => node.name().to_owned(),
            PatternKind::Array(..) => "items".to_owned(),
            _ if ty.is("Vector2") => "vector".to_owned(),
            _ => "source".to_owned(),
        };
        let whole = Ident::made_up(&word, pattern.site.named("whole"));
        let code = self.declare_name(&whole, declared, value)?;
        self.reserved.extend(
            self.local(&whole.read()).filter(|_| self.peeking.is_none()).map(|local| bare(&local.name).to_owned()),
        );
        Ok((code, whole.read()))
    }

    /// Each part of a pattern, with its value.
    pub fn parts<'p>(&mut self, pattern: &'p Pattern, whole: &Expr) -> Outcome<Vec<(&'p Pattern, Expr)>> {
        let at = |part: &Pattern, value: Expr| Expr { site: part.site.named("part"), ..value };
        Ok(match &pattern.kind {
            PatternKind::Name(_) => vec![(pattern, whole.clone())],
            PatternKind::Array(items, rest) => {
                let first = items
                    .iter()
                    .enumerate()
                    .filter_map(|(index, item)| item.as_ref().map(|it| (it, at(it, whole.index(index)))));
                let others = whole.member("slice").call([whole.with(ExprKind::Number(items.len() as f64))]);
                first.chain(rest.as_deref().map(|rest| (rest, at(rest, others)))).collect()
            }
            PatternKind::Object(fields, rest) => {
                let mut parts: Vec<_> =
                    fields.iter().map(|(name, field)| (field, at(field, whole.member(name)))).collect();
                if let Some(rest) = rest {
                    let mut others = self.spread(whole)?;
                    others.retain(|other| !fields.iter().any(|(name, _)| other.name() == Some(name)));
                    parts.push((rest, at(rest, whole.object(others))));
                }
                parts
            }
        })
    }

    /// Binds a parameter that Rust gives as `ty`. Gives its pattern, and adds what the body must start with.
    pub fn parameter(&mut self, pattern: &Pattern, ty: &Ty, start: &mut String) -> Outcome<String> {
        let ty = self.resolve(ty);
        if let Some(item) = ty.inside("ByRef").filter(|item| pattern.as_name().is_some() && self.is_copy(item)) {
            return self
                .parameter(pattern, &item, start)
                .map(|name| if name.starts_with('_') { name } else { format!("&{name}") });
        } else if let (Some(item @ (Ty::Struct(..) | Ty::Class(_))), Some(ident)) =
            (ty.inside("ByRef"), pattern.as_name())
        {
            let name = self.name_of(ident);
            let name = self.bind(ident.site(), &name, item, None);
            self.set_storage(ident.site(), Storage::Reference);
            return Ok(name);
        }
        let name = pattern.as_name().map(|ident| self.name_of(ident));
        if let (Some(ident), Some(name)) = (pattern.as_name(), &name) {
            let (symbol, given) = (ident.site(), Value::new(name, ty.clone()));
            let normal = self.quietly(|this| this.normal(given));
            let needs_default = pattern.default.is_some() && ty.is_optional();
            let is_as_given = normal.code == *name
                && (ty == Ty::Text(super::ty::Text::Borrowed) || self.variable_type(&normal, symbol) == ty);
            if is_as_given && !needs_default && !self.is_shared(symbol) {
                if ty.required().is("Vector2") {
                    self.mark(Mark::Aliased, symbol);
                }
                return Ok(self.bind(symbol, name, ty, None));
            }
        } else if let Some(parts) = self.plain_parts(pattern, &ty).filter(|_| matches!(ty, Ty::Tuple(_))) {
            return Ok(self.rust_pattern(&ty, parts));
        }
        let name = name.unwrap_or_else(|| {
            self.fresh(if matches!(pattern.kind, PatternKind::Array(..)) { "items" } else { "given" })
        });
        let given = Ident::made_up(&name, pattern.site.named("given"));
        let borrowed =
            ty.inside("ByRef").filter(|item| matches!(item, Ty::Struct(..) | Ty::Class(_)) && !self.is_copy(item));
        self.bind(given.site(), &name, borrowed.clone().unwrap_or(ty), None);
        if borrowed.is_some() {
            self.set_storage(given.site(), Storage::Reference);
        }
        let code = self.declare(pattern, None, Some(&given.read()))?;
        if !pattern.names().iter().any(|ident| self.is_used(ident.site())) {
            return Ok(format!("_{}", bare(&name)));
        }
        *start += &code;
        Ok(name)
    }
}

fn is_null_placeholder(value: &Expr) -> bool {
    value.is_placeholder() && matches!(&*value.kind, ExprKind::NonNull(_))
}

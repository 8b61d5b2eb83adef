//! The definitions of classes.

use super::calls::Call;
use super::facts::{Habit, Mark};
use super::rust_types::generics;
use super::state::{Frame, Outcome, Storage, Translator, commented, problem};
use super::ty::{Signature, Ty};
use super::value::Value;
use crate::rust;
use crate::syntax::ast::{Class, Function, Method, MethodKind, Site, Stmt, StmtKind, TypeKind};

/// Clippy expects a method of such a name to belong to a standard trait.
const TRAIT_METHODS: [&str; 12] = [
    "borrow",
    "cmp",
    "default",
    "deref",
    "drop",
    "from_iter",
    "from_str",
    "hash",
    "index",
    "as_ref",
    "next",
    "to_string",
];

fn has_return(statements: &[&Stmt]) -> bool {
    statements.iter().any(|statement| matches!(*statement.kind, StmtKind::Return(_)) || has_return(&statement.inner()))
}

/// Names for the parameters of a function that only passes them on.
fn parameter_names(function: &Function) -> Vec<String> {
    let name = |(index, param): (usize, &crate::syntax::ast::Param)| {
        param.pattern.as_name().map_or_else(|| format!("given{index}"), |it| rust::snake(&it.name))
    };
    function.params.iter().enumerate().map(name).collect()
}

impl Translator<'_> {
    /// The `class!`, whose first lines are `about`, and the `impl`.
    pub fn class_item(&mut self, class: &Class, about: &str) -> Outcome<String> {
        let (symbol, engine_base) = (class.name.site(), self.engine_base(class.name.site()));
        if !engine_base.is("Object") && !engine_base.is("FraxelScript") {
            let site = class.base.as_ref().map_or(symbol, |base| base.site);
            return problem(
                site,
                "only the game's classes and scripts can be extended; write a component, or keep the base in a field",
            );
        }
        let (name, base) = (self.type_name(symbol), self.lineage(symbol).get(1).copied());
        if let (Some(base), Some(TypeKind::Named(_, _, arguments))) =
            (base, class.base.as_ref().map(|written| &*written.kind))
        {
            self.give_type_arguments(base, arguments);
        }
        let mut fields = String::new();
        for field in
            self.class_fields(symbol).into_iter().filter(|field| class.fields.iter().any(|own| own.site == field.site))
        {
            let line = commented(&field.comments, &format!("pub {}: {},", field.rust, self.rust_type(&field.ty)), true);
            fields.extend(line.lines().map(|line| format!("        {line}").trim_end().to_owned() + "\n"));
        }
        let fields =
            if fields.is_empty() { String::new() } else { format!("\n{}    ", fields.trim_start_matches('\n')) };
        let about: String = about.lines().map(|line| format!("    {line}\n")).collect();
        let base = base.map_or("Object".to_owned(), |base| self.type_name(base));

        let (constructors, has_default) = self.constructors(class)?;
        let mut methods = vec![commented(&class.constructor.comments, &constructors, true)];
        for method in &class.methods {
            let code = self
                .method_item(class, method)
                .unwrap_or_else(|problem| self.refusal(method.function.site, problem) + ";");
            methods.push(commented(&method.comments, &code, true));
        }
        let methods: Vec<&str> =
            methods.iter().map(|method| method.trim()).filter(|method| !method.is_empty()).collect();
        let default = if has_default {
            format!("\n\nimpl Default for {name} {{\nfn default() -> Self {{\nSelf::new()\n}}\n}}")
        } else {
            String::new()
        };
        let lints = self.lints();
        Ok(format!(
            "class! {{\n{about}    pub struct {name}: {base} {{{fields}}}\n}}\n\n{lints}impl {name} {{\n{}\n}}{default}",
            methods.join("\n\n")
        ))
    }

    /// `new`, and `construct` where a subclass needs the same for its own object. Also whether `new` takes nothing.
    fn constructors(&mut self, class: &Class) -> Outcome<(String, bool)> {
        let (symbol, function) = (class.name.site(), class.constructor.function.clone());
        let (written, signature) = self.constructor(symbol);
        let is_extended = self.names.classes.keys().any(|&other| self.lineage(other).get(1) == Some(&symbol));
        let is_apart = is_extended || class.is_abstract || has_return(&function.body.iter().collect::<Vec<_>>());
        let names = parameter_names(&written.function);
        let forwarded = self.forwarded(&names, &signature, names.len());
        let this = if is_apart { "self" } else { "this" };

        let ((params, body), _) = self.in_function(&function, Frame::default(), &Ty::Void, true, |translator| {
            translator.bind(class.this.site(), this, Ty::Class(symbol), None);
            translator.set_storage(class.this.site(), if is_apart { Storage::This } else { Storage::Reference });
            let mut start = String::new();
            let params = if class.has_constructor {
                translator.item_parameters(&function, &signature, &mut start)?
            } else {
                forwarded.clone()
            };
            for field in translator.class_fields(symbol) {
                let is_unset = class.fields.iter().any(|own| own.site == field.site)
                    && !translator.is_constructed(class, &field.name);
                start.extend(
                    (is_unset && translator.resolve(&field.ty).is_optional())
                        .then(|| format!("{this}.{}.set(None);\n", field.rust)),
                );
            }
            if let Some(&base) = translator.lineage(symbol).get(1).filter(|_| !class.has_constructor) {
                let arguments = [vec![if is_apart { "self" } else { "&this" }.to_owned()], names.clone()].concat();
                start += &format!("{}::construct({});\n", translator.type_name(base), arguments.join(", "));
            }
            Ok((params, start + &translator.block(&function.body, is_apart).code))
        })?;
        let new = |params: &[String], body: &str| {
            let body = format!("{body}{}", self.mounting(symbol));
            let body = if body.trim().is_empty() {
                "Self::blank()".to_owned()
            } else {
                format!("let this = Self::blank();\n{body}this")
            };
            format!("pub fn new({}) -> Self {{\n{body}\n}}", params.join(", "))
        };
        let construct =
            format!("pub fn construct({}) {{\n{body}}}", [&["&self".to_owned()], &params[..]].concat().join(", "));
        let code = match (class.is_abstract, is_apart) {
            (true, _) => construct,
            (_, true) => {
                format!("{}\n\n{construct}", new(&forwarded, &format!("this.construct({});\n", names.join(", "))))
            }
            _ => new(&params, &body),
        };
        Ok((code, !class.is_abstract && names.is_empty()))
    }

    /// Parameters of which the first so many are used.
    fn forwarded(&mut self, names: &[String], signature: &Signature, used: usize) -> Vec<String> {
        let param = |(index, (name, ty)): (usize, (&String, &Ty))| {
            format!(
                "{}: {}",
                if index < used { name.clone() } else { format!("_{}", rust::bare(name)) },
                self.rust_type(ty)
            )
        };
        names.iter().zip(&signature.params).enumerate().map(param).collect()
    }

    /// The statement that has a script's `init` or `setup` called when its node is mounted.
    fn mounting(&self, symbol: Site) -> String {
        let is_script = self.class(self.lineage(symbol).pop().unwrap_or(symbol)).base.is_some();
        let method = |name| self.find_method(symbol, name, MethodKind::Plain).filter(|_| is_script);
        match (method("init"), method("setup").filter(|_| !self.has(Habit::CallsSetup))) {
            (Some((_, init)), _) => format!(
                "this.on_mount(|this: &Self| this.init({}));\n",
                if init.function.params.is_empty() { "" } else { "this.me()" }
            ),
            (_, Some((owner, setup))) if setup.function.body.iter().any(|it| !matches!(*it.kind, StmtKind::Empty)) => {
                format!(
                    "this.on_mount({});\n",
                    if owner == symbol { "Self::setup" } else { "|this: &Self| this.setup()" }
                )
            }
            _ => String::new(),
        }
    }

    fn method_item(&mut self, class: &Class, method: &Method) -> Outcome<String> {
        let (symbol, name) = (class.name.site(), self.method_name(method));
        if TRAIT_METHODS.contains(&&*name) {
            self.allow(if name == "to_string" {
                "clippy::inherent_to_string"
            } else {
                "clippy::should_implement_trait"
            });
        }
        let (signature, overriders) = (self.signature(&method.function, None), self.overriders(symbol, method));
        for (_, own) in &overriders {
            self.mark(Mark::Overridden, own.function.site);
            self.mark(Mark::Overridden, method.function.site);
        }
        let this = (!method.kind.is_static()).then_some((&class.this, Ty::Class(symbol)));
        if overriders.is_empty() && !method.is_abstract {
            return Ok(format!("pub {}", self.function_item(&name, &method.function, &signature, this)?));
        }
        // The object's own class decides which runs.
        let (names, mut body, mut used) = (parameter_names(&method.function), String::new(), 0);
        let returns =
            if method.is_abstract && signature.returns == Ty::Unknown { Ty::Void } else { signature.returns.clone() };
        let given = names.iter().zip(&signature.params).map(|(name, ty)| Value::new(name, ty.clone()));
        let given: Vec<_> =
            given.collect::<Vec<_>>().into_iter().map(|value| self.stand_in(value, method.function.site)).collect();
        for (subclass, own) in &overriders {
            let (theirs, site) = (self.signature(&own.function, None), own.function.site);
            let result = self.call_function(
                &format!("own.{name}"),
                &theirs,
                Some(site),
                &Call::new(site.named("dispatch"), &given),
            )?;
            let result = self.coerce(result, &returns, site)?;
            let leave = if result.code.starts_with('{') && returns == Ty::Void {
                format!("{}\nreturn;", result.statement())
            } else {
                format!("return {};", result.code)
            };
            body += &format!("if let Some(own) = self.cast::<{}>() {{\n{leave}\n}}\n", self.type_name(*subclass));
            used = used.max(theirs.params.len());
        }
        let own_name = format!("own_{}", rust::bare(&name));
        let (last, own) = match method.is_abstract {
            true => ("unreachable!(\"each subclass has its own\")".to_owned(), String::new()),
            false => (
                format!("self.{own_name}({})", names.join(", ")),
                format!("\n\npub {}", self.function_item(&own_name, &method.function, &signature, this)?),
            ),
        };
        let params = [
            vec!["&self".to_owned()],
            self.forwarded(&names, &signature, if method.is_abstract { used } else { names.len() }),
        ]
        .concat();
        Ok(format!(
            "pub fn {name}{}({}){} {{\n{body}{last}\n}}{own}",
            generics(&signature.generics, true),
            params.join(", "),
            self.arrow(&returns)
        ))
    }
}

//! `createGame` and its scenes, which become the crate's `game()`.

use super::engine_values::loose;
use super::facts::{Habit, Mark};
use super::state::{Outcome, Translator, problem};
use super::ty::Ty;
use crate::api::Version;
use crate::output::markup as written;
use crate::project::program::Target;
use crate::rust;
use crate::syntax::ast::{Child, Element, Expr, ExprKind, Tag};

impl Translator<'_> {
    /// The markup, if it is `createGame(..)` or `createGame(..).play()`.
    pub fn game_markup<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        let ExprKind::Call(callee, _, arguments) = &*expr.bare().kind else { return None };
        match &*callee.kind {
            ExprKind::Member(game, name) if &**name == "play" => self.game_markup(game),
            _ => arguments.first().filter(|_| self.engine_name(callee).as_deref() == Some("createGame")),
        }
    }

    /// Whether it is `game.play()`, which `main` does.
    pub fn starts_game(&self, expr: &Expr) -> bool {
        let ExprKind::Call(callee, ..) = &*expr.kind else { return false };
        let ExprKind::Member(game, name) = &*callee.kind else { return false };
        let value = self.symbol_of(game).and_then(|symbol| self.names.items.get(&symbol)?.value.as_ref());
        &**name == "play" && self.game_markup(value.unwrap_or(game)).is_some()
    }

    pub fn game_item(&mut self, markup: &Expr) -> String {
        let (body, scenes) = self
            .or_refusal(markup.site, |this| this.game_tag(markup))
            .map_or_else(|refusal| (refusal, String::new()), |(tag, scenes)| (self.scene(tag).code, scenes));
        format!("pub fn game() -> Result<Game, Error> {{\ncreate_game({body})\n}}{scenes}")
    }

    /// The game's children, and the component that holds them if they read variables, which only a running game has.
    fn scenes(&mut self, children: &[Child]) -> (Vec<written::Child>, String) {
        self.has_read_state = false;
        let outer = std::mem::take(&mut self.output.lints);
        let children = self.children(children);
        let lints = if self.has_read_state { self.lints() } else { String::new() };
        self.output.lints.extend(outer);
        if !self.has_read_state {
            return (children, String::new());
        }
        let markup = self.scene(written::Tag { children, ..written::Tag::default() }).code;
        let tag = written::Tag { name: "Scenes".to_owned(), ..written::Tag::default() };
        (vec![tag.into()], format!("\n\n{lints}#[component]\nfn Scenes() -> Element {{\n{markup}\n}}"))
    }

    /// With the item that it needs beside it, if any.
    fn game_tag(&mut self, markup: &Expr) -> Outcome<(written::Tag, String)> {
        let element = if let ExprKind::Element(element) = &*markup.kind { Some(element) } else { None };
        let name =
            element.and_then(|element| if let Tag::Value(name) = &element.tag { self.engine_name(name) } else { None });
        let (Some(element), Some(name @ ("Game" | "GameRoot"))) = (element, name.as_deref()) else {
            return problem(markup.site, "`createGame` takes the game's tag itself; write it here");
        };
        let (mut props, children) = self.props_and_children(element)?;
        // There is no browser to keep keys from.
        props.retain(|prop| prop.name() != Some("inputOptions"));
        let props = self.flattened(props, "testOptions")?;
        let mut tag = written::Tag { name: name.to_owned(), ..written::Tag::default() };
        for (prop, name) in props.iter().filter_map(|prop| Some((prop, prop.name()?))) {
            let ty = self.overloads_in("GameProps", &[], name).first().map(|it| loose(&it.returns));
            let unknown = || problem(prop.value.site, format!("the game has no prop `{name}` in Fraxel; leave it out"));
            tag.props
                .push(self.prop(name, prop, |this| ty.map_or_else(unknown, |ty| this.expression_as(&prop.value, &ty))));
        }
        let (lacks, page) = (|name| !props.iter().any(|prop| prop.name() == Some(name)), &self.program.page);
        let texts = [
            ("title", page.title.as_deref()),
            ("background", page.background.as_deref()),
            ("resolution", Some("window")),
        ];
        let texts = texts.into_iter().filter_map(|(name, text)| {
            Some(written::Prop { is_literal: true, ..written::Prop::new(name, &rust::string(text?)) })
        });
        let others = [
            ("smooth", "true", self.program.version == Version::Alpha && lacks("pixelated")),
            ("theme", "DEFAULT_THEME", lacks("theme")),
            ("seed", "Random::fresh_seed()", self.has(Habit::UsesRandom)),
        ];
        tag.props.extend(
            texts.chain(
                others
                    .into_iter()
                    .filter(|(.., is_needed)| *is_needed)
                    .map(|(name, code, _)| written::Prop::new(name, code)),
            ),
        );
        tag.children.extend(
            self.start_item().map(|_| written::Tag { name: "Start".to_owned(), ..written::Tag::default() }.into()),
        );
        let (children, scenes) = self.scenes(&children);
        tag.children.extend(children);
        Ok((tag, scenes))
    }

    /// The component that does what loading the original did, if that is anything.
    pub fn start_item(&self) -> Option<String> {
        let mut code = String::new();
        if self.has(Habit::UsesBounce) && self.program.version == Version::Alpha {
            code += "PhysicsSystem::set_bounce_rule(BounceRule::Min);\n";
        }
        for &module in self
            .program
            .running
            .iter()
            .filter(|&&module| self.is(Mark::Runs, crate::syntax::ast::Site { module, ..Default::default() }))
        {
            code += &format!("{}();\n", self.full_path(module, "init").trim_start_matches("crate::"));
        }
        (!code.is_empty()).then(|| format!("/// What happens once, before the first scene.\n#[component]\nfn Start() -> Element {{\n{code}Element::default()\n}}"))
    }

    pub fn scene_tag(&mut self, name: &str, element: &Element) -> Outcome<written::Tag> {
        let (props, _) = self.props_and_children(element)?;
        let prop = |prop: &crate::syntax::ast::Property| {
            let name = prop.name().unwrap_or_default();
            self.prop(name, prop, |this| {
                if name == "component" {
                    this.scene_component(&prop.value)
                } else {
                    this.expression_as(&prop.value, &Ty::api("AnyText"))
                }
            })
        };
        Ok(written::Tag { name: name.to_owned(), props: props.iter().map(prop).collect(), children: Vec::new() })
    }

    /// A scene's component runs only when the scene is entered, so one that is loaded late needs nothing more.
    fn scene_component(&mut self, value: &Expr) -> Outcome {
        let loaded = value.as_function().and_then(|function| self.loaded(function.only_value()?));
        let component = loaded.unwrap_or_else(|| value.clone());
        match self.symbol_of(&component).filter(|symbol| self.names.components.contains(symbol)) {
            Some(symbol) if self.is_standalone(symbol) => self.expression(&component, &Ty::Unknown),
            _ => self.callback(&component, &Ty::of("Move", Ty::function(Vec::new(), Ty::api("Element")))),
        }
    }

    /// A component's `import(..)` stands for its markup, so a function that loads a scene can be kept and passed on.
    pub fn lazy_scene(&self, value: &Expr) -> Option<Element> {
        let source = match &*value.kind {
            ExprKind::Call(callee, ..) if let ExprKind::Member(source, _) = &*callee.kind => source,
            _ => value,
        };
        let component = matches!(*source.kind, ExprKind::Import(_)).then(|| self.loaded(value))??;
        self.symbol_of(&component).filter(|symbol| self.names.components.contains(symbol))?;
        Some(Element { tag: Tag::Value(component), props: Vec::new(), children: Vec::new() })
    }

    /// What `import('./a')`, `(await import('./a')).A` and `import('./a').then(it => it.A)` come to.
    fn loaded(&self, value: &Expr) -> Option<Expr> {
        match (&*value.kind, self.target_of(value)) {
            (_, Some(Target::Module(_))) => Some(value.member("default")),
            (_, Some(Target::Symbol(_) | Target::Missing(_))) => Some(value.clone()),
            (ExprKind::Object(properties, _), _) => {
                self.loaded(&properties.iter().find(|it| it.name() == Some("default"))?.value)
            }
            (ExprKind::Call(callee, _, arguments), _) if let ExprKind::Member(module, name) = &*callee.kind => {
                let picked = arguments
                    .first()
                    .filter(|_| &**name == "resolve")
                    .or_else(|| arguments.first()?.as_function()?.only_value())?;
                let picked = if let ExprKind::Object(properties, _) = &*picked.kind {
                    &properties.first()?.value
                } else {
                    picked
                };
                match &*picked.kind {
                    ExprKind::Member(_, export) if &**name == "then" => self.loaded(&module.member(export)),
                    _ => self.loaded(picked).filter(|_| &**name == "resolve"),
                }
            }
            _ => None,
        }
    }
}

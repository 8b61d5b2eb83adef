//! Reads the attributes of a tag's state.

use quote::format_ident;
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Expr, GenericArgument, Ident, Lit, Meta, Path, PathArguments, Token, Type};

pub(super) struct Declaration {
    pub name: Ident,
    pub target: Target,
    pub has_const_default: bool,
    pub fields: Vec<Field>,
    pub events: Vec<Event>,
}

/// Whose props a struct declares.
pub(super) enum Target {
    /// It is the whole state of the tag with this handle.
    State(Ident),
    /// It is a field of the states of the tags with these handles.
    Part(Vec<Ident>),
    EveryTag,
}

pub(super) struct Field {
    pub name: Ident,
    pub ty: Type,
    pub role: Role,
}

pub(super) enum Role {
    Plain,
    /// A struct with props of its own.
    Part,
    Prop(Box<Prop>),
}

pub(super) struct Prop {
    pub name: Ident,
    pub doc: Vec<String>,
    /// What markup gives.
    pub ty: Type,
    /// The field holds nothing, as the value goes elsewhere.
    pub is_derived: bool,
    pub aliases: Vec<Ident>,
    /// Which of the tag's two type parameters tracks it, if it is required.
    pub required: Option<usize>,
    pub default: Option<Expr>,
    pub check: Option<Path>,
    pub set: Option<Path>,
    pub binds: Option<Path>,
    pub follows: Option<Path>,
    pub is_fixed: bool,
    pub has_own_builder: bool,
    pub has_own_setter: bool,
    pub getter: Getter,
}

pub(super) enum Getter {
    None,
    Generated(Ident),
    /// A method of the handle that is written by hand.
    Own(Ident),
}

pub(super) struct Event {
    pub ty: Ident,
    /// The inline props that handle it.
    pub names: Vec<Ident>,
}

impl Prop {
    /// `is_sensor` is set by `set_sensor`.
    pub fn setter(&self) -> Option<Ident> {
        (!self.is_fixed).then(|| format_ident!("set_{}", self.name.unraw().to_string().trim_start_matches("is_")))
    }
}

pub(super) fn declaration(input: &DeriveInput) -> syn::Result<Declaration> {
    let Data::Struct(data) = &input.data else { return Err(syn::Error::new_spanned(input, "expected a struct")) };
    let (mut target, mut has_const_default) = (None, false);
    for attribute in named(&input.attrs, "props") {
        attribute.parse_nested_meta(|meta| {
            match &*meta.path.require_ident()?.to_string() {
                "handle" => target = Some(Target::State(meta.value()?.parse()?)),
                "every_tag" => target = Some(Target::EveryTag),
                "const_default" => has_const_default = true,
                "part_of" => {
                    let handles;
                    syn::parenthesized!(handles in meta.input);
                    target = Some(Target::Part(
                        Punctuated::<_, Token![,]>::parse_terminated(&handles)?.into_iter().collect(),
                    ));
                }
                _ => return Err(meta.error("expected `handle`, `part_of`, `every_tag` or `const_default`")),
            }
            Ok(())
        })?;
    }
    Ok(Declaration {
        name: input.ident.clone(),
        target: target.ok_or_else(|| syn::Error::new_spanned(&input.ident, "add `#[props(handle = ..)]`"))?,
        has_const_default,
        fields: data.fields.iter().map(field).collect::<syn::Result<_>>()?,
        events: named(&input.attrs, "event").map(event).collect::<syn::Result<_>>()?,
    })
}

fn event(attribute: &Attribute) -> syn::Result<Event> {
    let mut words = attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_separated_nonempty)?.into_iter();
    Ok(Event { ty: words.next().expect("the list is not empty"), names: words.collect() })
}

fn field(field: &syn::Field) -> syn::Result<Field> {
    let name = field.ident.clone().ok_or_else(|| syn::Error::new_spanned(field, "give the field a name"))?;
    let with_role = |role| Ok(Field { name: name.clone(), ty: field.ty.clone(), role });
    let Some(attribute) = named(&field.attrs, "prop").next() else { return with_role(Role::Plain) };
    let derived = argument_of(&field.ty, "Derived");
    let mut is_part = false;
    let mut prop = Prop {
        name: name.clone(),
        doc: named(&field.attrs, "doc").filter_map(doc_line).collect(),
        ty: derived.unwrap_or(&field.ty).clone(),
        is_derived: derived.is_some(),
        aliases: Vec::new(),
        required: None,
        default: None,
        check: None,
        set: None,
        binds: None,
        follows: None,
        is_fixed: false,
        has_own_builder: false,
        has_own_setter: false,
        getter: if derived.is_some() { Getter::None } else { Getter::Generated(name.clone()) },
    };
    if !matches!(attribute.meta, Meta::Path(_)) {
        attribute.parse_nested_meta(|meta| {
            match &*meta.path.require_ident()?.to_string() {
                "flatten" => is_part = true,
                "alias" => prop.aliases.push(meta.value()?.parse()?),
                "required" => prop.required = Some(0),
                "required_second" => prop.required = Some(1),
                "default" => prop.default = Some(meta.value()?.parse()?),
                "check" => prop.check = Some(meta.value()?.parse()?),
                "takes" => prop.ty = meta.value()?.parse()?,
                "set" => prop.set = Some(meta.value()?.parse()?),
                "binds" => prop.binds = Some(meta.value()?.parse()?),
                "follows" => prop.follows = Some(meta.value()?.parse()?),
                "fixed" => prop.is_fixed = true,
                "getter" => prop.getter = Getter::Generated(meta.value()?.parse()?),
                "own_getter" => prop.getter = Getter::Own(meta.value()?.parse()?),
                "no_getter" => prop.getter = Getter::None,
                "own_setter" => prop.has_own_setter = true,
                "own_builder" => prop.has_own_builder = true,
                _ => return Err(meta.error("unknown option; `markup/props.rs` lists them")),
            }
            Ok(())
        })?;
    }
    with_role(if is_part { Role::Part } else { Role::Prop(Box::new(prop)) })
}

fn named<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}

fn doc_line(attribute: &Attribute) -> Option<String> {
    let Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) = &attribute.meta.require_name_value().ok()?.value else {
        return None;
    };
    Some(line.value().trim().to_owned())
}

/// The `T` of a type that is written as `wrapper<T>`.
pub(super) fn argument_of<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    let GenericArgument::Type(inner) = arguments.args.first()? else { return None };
    Some(inner)
}

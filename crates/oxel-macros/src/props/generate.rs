//! Writes a tag's builder methods, getters and setters, its `Default` and its rows of the prop table.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Ident;
use syn::ext::IdentExt;

use super::parse::{Declaration, Event, Field, Getter, Prop, Role, Target, argument_of, declaration};
use crate::names::{camel_case, setter};

pub(crate) fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let declared = declaration(&syn::parse2(input)?)?;
    let name = &declared.name;
    let appliers = props(&declared).filter(|prop| !prop.has_own_builder).map(|prop| applier(prop, &declared.target));
    let markers = props(&declared).filter(|prop| prop.required.is_some()).map(required_marker);
    let per_handle = match &declared.target {
        Target::State(handle) => [state_of(&declared, handle), methods(&declared, handle)].into_iter().collect(),
        Target::Part(handles) => handles.iter().map(|handle| methods(&declared, handle)).collect(),
        Target::EveryTag => methods(&declared, &format_ident!("Node")),
    };
    let default = default(&declared);
    Ok(quote! {
        #(#markers)*
        const _: () = {
            use ::oxel::markup::props::support::*;
            #default
            #per_handle
            impl #name { #(#appliers)* }
        };
    })
}

fn props(declared: &Declaration) -> impl Iterator<Item = &Prop> {
    declared.fields.iter().filter_map(|field| if let Role::Prop(prop) = &field.role { Some(&**prop) } else { None })
}

fn default(declared: &Declaration) -> TokenStream {
    let name = &declared.name;
    let fields = declared.fields.iter().map(|Field { name, role, .. }| match role {
        Role::Prop(prop)
            if !prop.is_derived
                && let Some(value) = &prop.default =>
        {
            quote!(#name: #value)
        }
        _ => quote!(#name: Default::default()),
    });
    let value = quote!(Self { #(#fields),* });
    let constant = declared.has_const_default.then(|| quote!(impl #name { pub(crate) const DEFAULT: Self = #value; }));
    quote! {
        #constant
        impl Default for #name {
            fn default() -> Self { #value }
        }
    }
}

/// Ties a handle to its state, and to each struct in that which has props.
fn state_of(declared: &Declaration, handle: &Ident) -> TokenStream {
    let name = &declared.name;
    let parts = declared.fields.iter().filter(|field| matches!(field.role, Role::Part));
    let parts = parts.map(|Field { name: field, ty, .. }| {
        quote! {
            impl HasProps<#ty> for #handle {
                fn props(state: &#name) -> &#ty { &state.#field }
                fn props_mut(state: &mut #name) -> &mut #ty { &mut state.#field }
            }
        }
    });
    quote! {
        impl HasStateType for #handle {
            fn state_type() -> Option<std::any::TypeId> { Some(std::any::TypeId::of::<#name>()) }
        }
        impl TagHandle for #handle {
            type State = #name;
        }
        impl HasProps<#name> for #handle {
            fn props(state: &#name) -> &#name { state }
            fn props_mut(state: &mut #name) -> &mut #name { state }
        }
        #(#parts)*
    }
}

fn applier_name(prop: &Prop) -> Ident {
    format_ident!("apply_{}", prop.name.unraw())
}

/// The one function that checks and stores a prop, for markup, the setter and the table alike.
fn applier(prop: &Prop, target: &Target) -> TokenStream {
    let (function, Prop { name, ty, .. }) = (applier_name(prop), prop);
    let check = prop.check.iter();
    let bound = (!matches!(target, Target::EveryTag)).then(|| quote!(HasProps<Self>));
    let store = match &prop.set {
        Some(set) => quote!(#set(runtime, id, value)),
        None => quote!(runtime.store_prop(id, |state| &mut H::props_mut(state).#name, value.into())),
    };
    quote! {
        #[inline]
        #[allow(clippy::extra_unused_type_parameters, reason = "every applier is called alike")]
        fn #function<H: #bound>(runtime: &mut Runtime, id: NodeId, value: #ty) -> Checked<FollowUp> {
            #(#check(&value)?;)*
            Validate::check(&value)?;
            #store.map(FollowUp::from)
        }
    }
}

/// The type that stands in a tag's type until markup gives a required prop: `NeedsDuration`.
fn required_marker(prop: &Prop) -> TokenStream {
    let camel = camel_case(&prop.name);
    let marker = format_ident!("Needs{}{}", camel[..1].to_uppercase(), camel[1..]);
    let message = format!("this tag needs its `{camel}` prop");
    quote!(::oxel::markup::required::required_props! { #marker: #message; })
}

fn methods(declared: &Declaration, handle: &Ident) -> TokenStream {
    let name = &declared.name;
    let (generics, tagged) = match declared.target {
        Target::EveryTag => (quote!(H, A, B), quote!(H)),
        _ => (quote!(A, B), quote!(#handle)),
    };
    let builders = props(declared).filter(|prop| !prop.has_own_builder);
    let builders = builders.map(|prop| builder(prop, &applier_path(name, handle, prop), &tagged));
    let handlers = declared.events.iter().map(handlers);
    let events = declared.events.iter().map(|Event { ty, .. }| match declared.target {
        Target::EveryTag => quote!(impl<H: Handle> Event<H> for #ty {}),
        _ => quote!(impl Event<#handle> for #ty {}),
    });
    let accessors = props(declared).map(|prop| accessors(prop, name, handle));
    let rows = declared.fields.iter().map(|Field { ty, role, .. }| match role {
        Role::Plain => quote!(),
        Role::Part => quote!(<#ty as Describe<#handle>>::describe(tag);),
        Role::Prop(prop) => row(prop, name, handle),
    });
    let handler_rows = declared.events.iter().map(|Event { ty, names }| {
        let (event, labels, methods) = (ty.to_string(), names.iter().map(camel_case), names.iter().map(setter));
        quote! {
            tag.handlers.push(HandlerInfo {
                event: #event,
                names: &[#(#labels),*],
                #[cfg(test)]
                builders: vec![#(|element| Tag::<#handle>::rewrite(element, |tag| tag.#methods(|_| {}))),*],
                #[cfg(test)]
                is_heard_by: Runtime::listens::<#ty>,
            });
        }
    });
    quote! {
        #[allow(non_snake_case, clippy::wrong_self_convention, reason = "each method is named after its prop")]
        impl<#generics> Tag<#tagged, A, B> { #(#builders)* #(#handlers)* }
        impl #handle { #(#accessors)* }
        #(#[diagnostic::do_not_recommend] #events)*
        impl Describe<#handle> for #name {
            #[inline]
            fn describe(tag: &mut TagInfo) { #(#rows)* #(#handler_rows)* }
        }
    }
}

fn applier_path(state: &Ident, handle: &Ident, prop: &Prop) -> TokenStream {
    let function = applier_name(prop);
    quote!(#state::#function::<#handle>)
}

fn builder(prop: &Prop, apply: &TokenStream, tagged: &TokenStream) -> TokenStream {
    let ty = &prop.ty;
    let source =
        prop.follows.as_ref().map_or(quote!(value.into_source()), |follow| quote!(#follow(value.into_source())));
    let (takes, method, value) = match (prop.is_fixed, prop.required) {
        (true, _) => (quote!(IntoFixed), quote!(fixed_prop), quote!(value)),
        (false, Some(_)) => (quote!(IntoProp), quote!(required_prop), source),
        (false, None) => (quote!(IntoProp), quote!(prop_from), source),
    };
    let (lifetime, tag) = match &prop.binds {
        Some(bind) => (quote!(+ 'static), quote!(#bind(self, &value))),
        None => (quote!(), quote!(self)),
    };
    let result = match prop.required {
        None => quote!(Self),
        Some(0) => quote!(Tag<#tagged, Given, B>),
        Some(_) => quote!(Tag<#tagged, A, Given>),
    };
    let own = (&prop.name, doc_with_default(prop));
    let aliases = prop.aliases.iter().map(|alias| (alias, format!("A second name for `{}`.", camel_case(&prop.name))));
    let methods = [own].into_iter().chain(aliases).map(|(name, doc)| {
        let (label, name) = (name.unraw().to_string(), setter(name));
        quote! {
            #[doc = #doc]
            #[track_caller]
            pub fn #name<M>(self, value: impl #takes<#ty, M> #lifetime) -> #result {
                #tag.#method(#label, #apply, #value).needing()
            }
        }
    });
    methods.collect()
}

fn handlers(Event { ty, names }: &Event) -> TokenStream {
    let (doc, names) = (format!("Handles [`{ty}`](crate::events::{ty})."), names.iter().map(setter));
    quote! {#(
        #[doc = #doc]
        pub fn #names(self, handler: impl FnMut(<#ty as EventKind>::Payload) + 'static) -> Self {
            self.handler::<#ty>(handler)
        }
    )*}
}

fn accessors(prop: &Prop, state: &Ident, handle: &Ident) -> TokenStream {
    let (Prop { name, ty, .. }, doc) = (prop, doc_with_default(prop));
    let getter = if let Getter::Generated(getter) = &prop.getter { Some(getter) } else { None }.map(|getter| {
        quote! {
            #[doc = #doc]
            #[track_caller]
            pub fn #getter(self) -> #ty {
                self.read_state(|state| Clone::clone(&<Self as HasProps<#state>>::props(state).#name))
            }
        }
    });
    let setter = prop.setter().filter(|_| !prop.has_own_setter).map(|setter| {
        let doc = format!("Changes the `{}` prop. A bad value is refused with a warning.", camel_case(name));
        let (label, apply) = (setter.to_string(), applier_path(state, handle, prop));
        let value = match &prop.follows {
            Some(follow) => quote!(#follow(Source::Fixed(value.into_value())).read_once()),
            None => quote!(value.into_value()),
        };
        quote! {
            #[doc = #doc]
            #[track_caller]
            pub fn #setter<M>(self, value: impl IntoValue<#ty, M>) {
                self.set_prop(#label, #apply, #value);
            }
        }
    });
    quote!(#getter #setter)
}

fn row(prop: &Prop, state: &Ident, handle: &Ident) -> TokenStream {
    let Prop { name: field, ty, is_fixed, .. } = prop;
    let names = [field].into_iter().chain(&prop.aliases).map(camel_case);
    let (type_name, doc, is_required) = (compact(ty), prop.doc.join(" "), prop.required.is_some());
    let default = optional(default_text(prop).map(|text| {
        let value = prop.default.as_ref().map_or(quote!(Default::default()), ToTokens::to_token_stream);
        quote!(PropDefault { text: #text, value: || Box::<#ty>::new(#value) })
    }));
    let getter = if let Getter::Generated(getter) | Getter::Own(getter) = &prop.getter { Some(getter) } else { None };
    let getter = optional(getter.map(|getter| {
        let label = getter.to_string();
        quote! {
            PropGetter {
                name: #label,
                get: |node| Some(Box::new(node.cast::<#handle>()?.#getter())),
                #[cfg(test)]
                show: |node| format!("{:?}", node.cast::<#handle>().unwrap().#getter()),
            }
        }
    }));
    let setter = optional(prop.setter().map(|setter| setter.to_string().into_token_stream()));
    let apply = applier_path(state, handle, prop);
    let apply =
        optional((!prop.has_own_builder).then(|| quote!(|runtime, id, value| #apply(runtime, id, unbox(value)?))));
    let calls = calls(prop, handle);
    quote! {
        // A derived prop's field is otherwise never read.
        _ = |props: &#state| _ = &props.#field;
        tag.props.push(PropInfo {
            names: &[#(#names),*],
            type_name: #type_name,
            value_type: std::any::TypeId::of::<#ty>(),
            doc: #doc,
            is_required: #is_required,
            is_fixed: #is_fixed,
            default: #default,
            getter: #getter,
            setter: #setter,
            fits: |node| node.cast::<#handle>().is_some(),
            apply: #apply,
            #calls
        });
    }
}

/// The fields through which the tests call each public method of a prop. A game does not compile them.
fn calls(prop: &Prop, handle: &Ident) -> TokenStream {
    let value = &prop.ty;
    let value = quote!(unbox::<#value>(value).unwrap());
    let names = [&prop.name].into_iter().chain(&prop.aliases).filter(|_| !prop.has_own_builder).map(setter);
    let builders = names.map(|name| {
        let absent = if prop.required.is_some() { quote!(tag.needing()) } else { quote!(tag.#name(Nothing)) };
        quote! {
            |element, value| Tag::<#handle>::rewrite(element, |tag| match value {
                Some(value) => tag.#name(#value),
                None => #absent,
            })
        }
    });
    let call_setter = prop.setter().map(|setter| quote!(|node, value| node.cast::<#handle>().unwrap().#setter(#value)));
    let call_setter = optional(call_setter.filter(|_| !prop.has_own_builder && !prop.has_own_setter));
    quote! {
        #[cfg(test)]
        builders: vec![#(#builders),*],
        #[cfg(test)]
        call_setter: #call_setter,
    }
}

fn optional(value: Option<TokenStream>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

/// The default as it is written in Rust, unless the prop is required or only its doc can tell.
fn default_text(prop: &Prop) -> Option<String> {
    let of_type = match &*compact(&prop.ty) {
        _ if prop.is_derived || prop.required.is_some() || prop.is_fixed => None,
        _ if argument_of(&prop.ty, "Option").is_some() => Some("None"),
        _ if !matches!(prop.getter, Getter::Generated(_)) => None,
        "bool" => Some("false"),
        "f32" => Some("0.0"),
        "Vec2" => Some("Vec2::ZERO"),
        _ => None,
    };
    prop.default.as_ref().map(compact).or(of_type.map(str::to_owned))
}

fn doc_with_default(prop: &Prop) -> String {
    let doc = prop.doc.join("\n");
    match default_text(prop) {
        Some(default) if !doc.contains("Default") => format!("{doc} Default `{default}`."),
        _ => doc,
    }
}

/// Tokens as rustfmt would write them.
fn compact(tokens: &impl ToTokens) -> String {
    tokens
        .to_token_stream()
        .to_string()
        .replace(' ', "")
        .replace(',', ", ")
        .replace(';', "; ")
        .replace("&mut", "&mut ")
        .replace("<dyn", "<dyn ")
}

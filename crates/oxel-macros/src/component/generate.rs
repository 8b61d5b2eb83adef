//! Writes a component's builder and its function.
//!
//! The builder's first type parameter is a tuple that says of each required prop whether it has
//! been given, so that a missing one is a compile error on the tag.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericParam, Generics, Index, ItemFn, parse_quote};

use super::props::{Fallback, Kind, Prop};
use crate::handler::{hash_of, is_handler, short_setter};
use crate::names::setter;

pub(super) fn component(function: &ItemFn, props: &[Prop]) -> TokenStream {
    let ItemFn { attrs, vis, sig, block, .. } = function;
    let (name, output) = (&sig.ident, &sig.output);
    let label = name.to_string();
    let builder = Builder::new(function, props);
    let Builder { ident, parameters, arguments, bounds, states, .. } = &builder;

    let stored = props.iter().map(stored_type);
    let nothing = props.iter().map(|_| quote!(::core::option::Option::None));
    let types = sig.generics.type_params().map(|parameter| &parameter.ident);
    let plain_parameters = builder.generics.params.iter().map(|parameter| match parameter {
        GenericParam::Type(parameter) => {
            let name = &parameter.ident;
            quote!(#name)
        }
        other => quote!(#other),
    });
    let complete = builder.with_states(|_| quote!(::oxel::__private::Given));
    let empty = builder.with_states(|_| quote!(::oxel::__private::Missing));
    let any = builder.with_states(|state| quote!(#state));
    let setters = props.iter().enumerate().map(|(index, prop)| builder.setter(index, prop));

    let callbacks = props.iter().filter(|prop| matches!(prop.kind, Kind::Callback(..))).map(|prop| hash_of(&prop.name));

    let checks: Vec<Ident> = states.iter().map(|(_, state)| format_ident!("Has{state}")).collect();
    let state_names: Vec<&Ident> = states.iter().map(|(_, state)| state).collect();
    let messages =
        states.iter().map(|&(index, _)| format!("`<{label}>` needs its `{}` prop", props[index].camel_case()));
    let labels = states.iter().map(|&(index, _)| format!("add `{}={{{{...}}}}`", props[index].camel_case()));

    let takes_callbacks = callbacks.map(
        |hash| quote!(impl<#(#state_names,)* #parameters> ::oxel::__private::TakesCallback<#hash> for #any #bounds {}),
    );
    let standalone = states.is_empty().then(|| {
        quote! {
            impl<#parameters> ::oxel::__private::Standalone for #complete #bounds {}
        }
    });

    let input = Ident::new("props", Span::mixed_site());
    let bindings = props.iter().enumerate().map(|(index, prop)| binding(&input, index, prop));
    let (patterns, declared) = (props.iter().map(|prop| &prop.pattern), props.iter().map(|prop| &prop.declared));
    let locals: Vec<Ident> = (0..props.len()).map(local).collect();
    let (body, generics) = (Ident::new("__component", Span::mixed_site()), &builder.generics.params);

    quote! {
        #[doc(hidden)]
        #[allow(private_interfaces, clippy::type_complexity)]
        #vis struct #ident<__State, #(#plain_parameters),*> {
            values: (#(::core::option::Option<#stored>,)*),
            site: ::oxel::__private::Site,
            state: ::core::marker::PhantomData<(__State, #(#types,)*)>,
        }

        const _: () = {
            #(
                #[diagnostic::on_unimplemented(message = #messages, label = #labels)]
                pub trait #checks {}
                #[diagnostic::do_not_recommend]
                impl #checks for ::oxel::__private::Given {}
            )*

            impl<#parameters> ::oxel::__private::ComponentProps for #complete #bounds {
                type Builder = #empty;

                #[track_caller]
                fn builder() -> Self::Builder {
                    #ident { values: (#(#nothing,)*), site: ::oxel::__private::Site::new(#label), state: ::core::marker::PhantomData }
                }
            }

            #standalone
            #(#takes_callbacks)*

            #[allow(dead_code, missing_docs, non_snake_case, private_bounds, private_interfaces, clippy::wrong_self_convention)]
            impl<#(#state_names,)* #parameters> #any #bounds {
                #(#setters)*

                #[doc(hidden)]
                pub fn into_element(self) -> ::oxel::Element where #(#state_names: #checks,)* {
                    #name::<#arguments>(#ident { values: self.values, site: self.site, state: ::core::marker::PhantomData })
                }
            }
        };

        #(#attrs)*
        #[allow(non_snake_case)]
        #vis fn #name<#generics>(#input: #complete) -> ::oxel::Element #bounds {
            #[allow(clippy::too_many_arguments)]
            fn #body<#generics>(#(#patterns: #declared),*) #output #bounds #block

            #input.site.defer(move |_site| {
                #(#bindings)*
                ::core::result::Result::Ok(#body::<#arguments>(#(#locals),*))
            })
        }
    }
}

struct Builder {
    ident: Ident,
    generics: Generics,
    /// The function's generics as declared, as passed on, and its `where` clause.
    parameters: TokenStream,
    arguments: TokenStream,
    bounds: TokenStream,
    /// For each required prop, its index and its type parameter.
    states: Vec<(usize, Ident)>,
}

impl Builder {
    fn new(function: &ItemFn, props: &[Prop]) -> Self {
        let mut generics = function.sig.generics.clone();
        generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!('static)));
        let names = generics.params.iter().filter_map(|parameter| match parameter {
            GenericParam::Type(parameter) => Some(&parameter.ident),
            GenericParam::Const(parameter) => Some(&parameter.ident),
            GenericParam::Lifetime(_) => None,
        });
        let (parameters, bounds) = (&generics.params, &generics.where_clause);
        let required = props.iter().enumerate().filter(|(_, prop)| matches!(prop.fallback, Fallback::Required));
        Self {
            ident: format_ident!("{}Tag", function.sig.ident),
            parameters: quote!(#parameters),
            arguments: quote!(#(#names),*),
            bounds: quote!(#bounds),
            states: required.map(|(index, _)| (index, format_ident!("Prop{index}"))).collect(),
            generics,
        }
    }

    /// The builder's type, with `state` giving each member of its tuple.
    fn with_states(&self, state: impl Fn(&Ident) -> TokenStream) -> TokenStream {
        let (ident, arguments) = (&self.ident, &self.arguments);
        let states = self.states.iter().map(|(_, name)| state(name));
        quote!(#ident<(#(#states,)*), #arguments>)
    }

    fn setter(&self, index: usize, prop: &Prop) -> TokenStream {
        let (Prop { name, docs, .. }, ident, slot) = (prop, &self.ident, Index::from(index));
        let own_state = self.states.iter().find(|(required, _)| *required == index).map(|(_, state)| state);
        let next =
            self.with_states(
                |state| if Some(state) == own_state { quote!(::oxel::__private::Given) } else { quote!(#state) },
            );
        let label = prop.camel_case();
        let (marker, accepted, stored) = match &prop.kind {
            Kind::Value(inner) => {
                (quote!(__M), quote!(impl ::oxel::IntoValue<#inner, __M>), quote!(self.site.keep(#label, value)))
            }
            Kind::Exact(inner) => (quote!(), quote!(#inner), quote!(::core::option::Option::Some(value))),
            Kind::Reactive(inner) => {
                let source = if own_state.is_some() { quote!(required_source) } else { quote!(source) };
                (quote!(__M), quote!(impl ::oxel::IntoProp<#inner, __M>), quote!(::oxel::__private::#source(value)))
            }
            Kind::Callback(argument, result) => (
                quote!(),
                quote!(impl ::core::ops::FnMut(#argument) -> #result + 'static),
                quote!(::oxel::__private::function(value)),
            ),
        };
        let method = setter(name);
        let short = is_handler(name).then(|| {
            let (marker, accepted, value) = match &prop.kind {
                Kind::Callback(argument, result) => (
                    &quote!(__M: 'static),
                    &quote!(impl ::oxel::__private::IntoCallback<#argument, #result, __M>),
                    quote!(::oxel::__private::closure(value)),
                ),
                _ => (&marker, &accepted, quote!(value)),
            };
            let setter = short_setter(name);
            quote! {
                #(#docs)*
                #[doc(hidden)]
                #[track_caller]
                pub fn #setter<#marker>(self, value: #accepted) -> #next {
                    self.#method(#value)
                }
            }
        });
        quote! {
            #short

            #(#docs)*
            #[track_caller]
            pub fn #method<#marker>(mut self, value: #accepted) -> #next {
                self.values.#slot = #stored;
                #ident { values: self.values, site: self.site, state: ::core::marker::PhantomData }
            }
        }
    }
}

fn local(index: usize) -> Ident {
    Ident::new(&format!("prop_{index}"), Span::mixed_site())
}

/// How the builder keeps a prop until the component runs.
fn stored_type(prop: &Prop) -> TokenStream {
    match &prop.kind {
        Kind::Value(inner) | Kind::Exact(inner) => quote!(#inner),
        Kind::Reactive(inner) => quote!(::oxel::__private::Source<#inner>),
        Kind::Callback(argument, result) => quote!(::oxel::__private::Function<#argument, #result>),
    }
}

/// A statement that gives a prop the value that the component's body sees.
fn binding(input: &Ident, index: usize, prop: &Prop) -> TokenStream {
    let (local, slot, label) = (local(index), Index::from(index), prop.camel_case());
    let span = prop.declared.span();
    let fallback = match (&prop.fallback, &prop.kind) {
        (Fallback::Required | Fallback::Absent, _) => quote!(::core::option::Option::None),
        (Fallback::Default, Kind::Value(inner) | Kind::Exact(inner)) => {
            quote_spanned!(span=> ::core::option::Option::Some(<#inner as ::core::default::Default>::default()))
        }
        (Fallback::Default, Kind::Reactive(inner)) => {
            quote_spanned!(span=> ::oxel::__private::source(<#inner as ::core::default::Default>::default()))
        }
        (Fallback::Default, Kind::Callback(..)) => {
            quote_spanned!(span=> ::oxel::__private::function(|_| ::core::default::Default::default()))
        }
        (Fallback::Expression(value), Kind::Value(_)) => {
            quote!(::core::option::Option::Some(_site.convert(#label, #value)?))
        }
        (Fallback::Expression(value), Kind::Exact(_)) => quote!(::core::option::Option::Some(#value)),
        (Fallback::Expression(value), Kind::Reactive(_)) => quote!(::oxel::__private::source(#value)),
        (Fallback::Expression(value), Kind::Callback(..)) => quote!(::oxel::__private::function(#value)),
    };
    let adopt = match prop.kind {
        Kind::Value(_) | Kind::Exact(_) => quote!(),
        Kind::Reactive(_) => quote!(let #local = _site.prop(#label, #local)?;),
        Kind::Callback(..) => quote!(let #local = ::oxel::__private::callback(#local);),
    };
    let stored = stored_type(prop);
    let unwrap =
        (!matches!(prop.fallback, Fallback::Absent)).then(|| quote!(let #local = ::oxel::__private::given(#local);));
    quote! {
        let #local: ::core::option::Option<#stored> = match #input.values.#slot {
            ::core::option::Option::None => #fallback,
            given => given,
        };
        #adopt
        #unwrap
    }
}

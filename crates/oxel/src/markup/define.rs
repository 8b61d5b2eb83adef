//! Macros that let a tag be defined in one module: its handle, its props and its events.

/// Defines the handle of a tag whose state is `$state`, and the hook that makes one.
macro_rules! handle {
    ($(#[$doc:meta])* $handle:ident: $state:ty $(, $hook:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $handle($crate::Node);

        $(
            #[doc = concat!("Short for `use_node::<", stringify!($handle), ">()`.")]
            #[track_caller]
            pub fn $hook() -> $handle {
                $crate::use_node()
            }
        )*

        impl $crate::Handle for $handle {}
        impl $crate::markup::rules::Rule for $handle {}

        impl $crate::node::sealed::Typed for $handle {
            #[inline]
            fn assume(node: $crate::Node) -> Self {
                Self(node)
            }

            fn state_type() -> Option<std::any::TypeId> {
                Some(std::any::TypeId::of::<$state>())
            }
        }

        impl std::ops::Deref for $handle {
            type Target = $crate::Node;

            #[inline]
            fn deref(&self) -> &$crate::Node {
                &self.0
            }
        }

        impl From<$handle> for $crate::Node {
            #[inline]
            fn from(handle: $handle) -> Self {
                handle.0
            }
        }

        impl PartialEq<$crate::Node> for $handle {
            fn eq(&self, node: &$crate::Node) -> bool {
                self.0 == *node
            }
        }

        impl PartialEq<$handle> for $crate::Node {
            fn eq(&self, handle: &$handle) -> bool {
                *self == handle.0
            }
        }

        $crate::markup::value::conversions!($crate::Node { [] $handle, |handle| handle.0; });
        $crate::markup::define::handle!(@ref $handle: $handle, |handle| Some(handle.0));
        $crate::markup::define::handle!(@ref $handle: Option<$handle>, |handle| handle.map(Into::into));
        $crate::markup::define::handle!(@ref $handle: $crate::Node, |node| Some(node));
        $crate::markup::define::handle!(@print $handle: Debug Display);
    };
    (@ref $handle:ident: $given:ty, |$value:ident| $node:expr) => {
        #[diagnostic::do_not_recommend]
        impl $crate::RefTo<$handle> for $given {
            fn into_ref(self) -> $crate::markup::tag::Target {
                let $value = self;
                $crate::markup::tag::Target($node)
            }
        }
    };
    (@print $handle:ident: $($format:ident)*) => {$(
        impl std::fmt::$format for $handle {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::$format::fmt(&self.0, f)
            }
        }
    )*};
}

/// Defines reactive props that are fields of a tag's state, each with a getter of the same name.
///
/// `name | second_name in part: Type where rule, needs (A, B) => setter;`, of which only the name and
/// the type must be there. `part` is the field of the state that holds the prop, `rule` a further
/// check, and `needs` says which required prop this is, by naming `Given` in its place.
macro_rules! props {
    ($handle:ident: $state:ident {$(
        $(#[$doc:meta])* $name:ident $(| $alias:ident)* $(in $part:ident)?: $type:ty $(where $rule:path)?
        $(, needs ($a:ident, $b:ident))? $(=> $setter:ident)?;
    )*}) => {
        $crate::markup::define::write_only_props!($handle: $state {$(
            $(#[$doc])* $name $(| $alias)* $(in $part)?: $type $(where $rule)? $(, needs ($a, $b))? $(=> $setter)?;
        )*});

        impl $handle {$(
            $(#[$doc])*
            #[track_caller]
            pub fn $name(self) -> $type {
                self.read_state(|state: &$state| Clone::clone(&state$(.$part)?.$name))
            }
        )*}
    };
}

/// Like [`props`], for those whose getter is not simply the field.
macro_rules! write_only_props {
    ($handle:ident: $state:ident {$(
        $(#[$doc:meta])* $name:ident $(| $alias:ident)* $(in $part:ident)?: $type:ty $(where $rule:path)?
        $(, needs ($a:ident, $b:ident))? $(=> $setter:ident)?;
    )*}) => {
        #[allow(clippy::wrong_self_convention, reason = "each function is named after its prop")]
        impl $state {$(
            fn $name(runtime: &mut $crate::runtime::Runtime, id: $crate::tree::NodeId, value: $type) -> $crate::error::Checked {
                $($rule(&value)?;)?
                runtime.set_prop(id, |state: &mut Self| &mut state$(.$part)?.$name, value)
            }
        )*}

        $($crate::markup::define::write_only_props!(
            @one $handle $state [$(#[$doc])*] $name [$($alias)*] $type, [$($a, $b,)? A, B] [$($setter)?] A B
        );)*
    };
    (@one $handle:ident $state:ident [$($doc:tt)*] $name:ident [$($alias:ident)*] $type:ty,
        [$a:ident, $b:ident $(, $_unused:ident)*] [$($setter:ident)?] $first:ident $second:ident) => {
        #[allow(clippy::wrong_self_convention, reason = "each method is named after its prop")]
        impl<$first, $second> $crate::Tag<$handle, $first, $second> {
            $($doc)*
            #[track_caller]
            pub fn $name<M>(self, value: impl $crate::IntoProp<$type, M>) -> $crate::Tag<$handle, $a, $b> {
                self.prop(stringify!($name), $state::$name, value).needing()
            }

            $(
                #[doc = concat!("A second name for `", stringify!($name), "`.")]
                #[track_caller]
                pub fn $alias<M>(self, value: impl $crate::IntoProp<$type, M>) -> $crate::Tag<$handle, $a, $b> {
                    self.prop(stringify!($alias), $state::$name, value).needing()
                }
            )*
        }

        impl $handle {$(
            #[doc = concat!("Changes the `", stringify!($name), "` prop. A bad value is refused with a warning.")]
            #[track_caller]
            pub fn $setter<M>(self, value: impl $crate::IntoValue<$type, M>) {
                self.write(stringify!($setter), |runtime, id| $state::$name(runtime, id, value.into_value()?));
            }
        )?}
    };
}

/// Gives each event a second impl. With only one, the compiler quotes it and its macro in every error about the event.
pub enum NoTag {}

/// Defines event types: `Name(Payload);`.
macro_rules! events {
    ($($(#[$doc:meta])* $event:ident($payload:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $event;

        impl $crate::hooks::events::EventKind for $event {
            type Payload = $payload;
        }

        #[diagnostic::do_not_recommend]
        impl $crate::Event<$crate::markup::define::NoTag> for $event {}
    )*};
}

/// Gives a tag its events, each with the names of its inline prop: `Event => on_name | on_second_name;`.
macro_rules! handlers {
    ($handle:ident { $($event:ident => $($name:ident)|+;)* }) => {$(
        #[diagnostic::do_not_recommend]
        impl $crate::Event<$handle> for $event {}

        impl<A, B> $crate::Tag<$handle, A, B> {$(
            #[doc = concat!("Handles [`", stringify!($event), "`](crate::events::", stringify!($event), ").")]
            pub fn $name(self, handler: impl FnMut(<$event as $crate::hooks::events::EventKind>::Payload) + 'static) -> Self {
                self.handler::<$event>(handler)
            }
        )+}
    )*};
}

pub(crate) use {events, handle, handlers, props, write_only_props};

//! The typed handles of tags.

/// Defines the handle of a tag, and the hook that makes one. Its state names it in `#[props(handle = ..)]`.
macro_rules! handle {
    ($(#[$doc:meta])* $handle:ident $(, $hook:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $handle(pub(crate) $crate::world::node::Node);

        $(
            #[doc = concat!("Short for `use_node::<", stringify!($handle), ">()`.")]
            #[track_caller]
            pub fn $hook() -> $handle {
                $crate::hooks::nodes::use_node()
            }
        )*

        impl $crate::world::node::Handle for $handle {}
        impl $crate::base::validate::Validate for $handle {}

        impl $crate::world::node::FromNode for $handle {
            #[inline]
            fn assume(node: $crate::world::node::Node) -> Self {
                Self(node)
            }
        }

        impl std::ops::Deref for $handle {
            type Target = $crate::world::node::Node;

            #[inline]
            fn deref(&self) -> &$crate::world::node::Node {
                &self.0
            }
        }

        impl From<$handle> for $crate::world::node::Node {
            #[inline]
            fn from(handle: $handle) -> Self {
                handle.0
            }
        }

        impl PartialEq<$crate::world::node::Node> for $handle {
            fn eq(&self, node: &$crate::world::node::Node) -> bool {
                self.0 == *node
            }
        }

        impl PartialEq<$handle> for $crate::world::node::Node {
            fn eq(&self, handle: &$handle) -> bool {
                *self == handle.0
            }
        }

        $crate::base::value::conversions!($crate::world::node::Node { [] $handle, |handle| handle.0; });
        $crate::hooks::handle::handle!(@ref $handle: $handle, |handle| Some(handle.0));
        $crate::hooks::handle::handle!(@ref $handle: Option<$handle>, |handle| handle.map(Into::into));
        $crate::hooks::handle::handle!(@ref $handle: $crate::world::node::Node, |node| Some(node));
        $crate::hooks::handle::handle!(@print $handle: Debug Display);
    };
    (@ref $handle:ident: $given:ty, |$value:ident| $node:expr) => {
        #[diagnostic::do_not_recommend]
        impl $crate::markup::tag::RefTo<$handle> for $given {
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
pub(crate) use handle;

//! What the handles of all assets share.

/// Defines the handle of an asset that decodes to `$decoded`, and the function that loads one from a file.
macro_rules! asset {
    ($(#[$doc:meta])* $handle:ident($decoded:ty), $(#[$load_doc:meta])* $load:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $handle(pub(crate) $crate::assets::slot::SlotRef<$decoded>);

        $(#[$load_doc])*
        ///
        /// A relative path starts beside the program if the file is there, as in a shipped game, and otherwise at the
        /// working directory. Loading a file again gives the same handle, at no cost.
        pub fn $load(path: impl AsRef<std::path::Path>) -> Result<$handle, $crate::base::error::Error> {
            static FILES: $crate::assets::slot::Files<$decoded> = $crate::assets::slot::Files::new();
            FILES.load(path.as_ref(), $crate::assets::slot::Decode::decode).map($handle::embedded)
        }

        impl $handle {
            #[doc(hidden)]
            pub const fn embedded(slot: &'static $crate::assets::slot::Slot<$decoded>) -> Self {
                Self($crate::assets::slot::SlotRef::new(slot))
            }

            /// Decodes the contents of a file. `name` is what messages call it.
            ///
            /// It is kept until [`unload`](Self::unload), and the same bytes given again share its memory.
            pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, $crate::base::error::Error> {
                static COPIES: $crate::assets::copies::Copies<$decoded> = $crate::assets::copies::Copies::new();
                let decode = || <$decoded as $crate::assets::slot::Decode>::decode(bytes, &$crate::assets::source::Source::Memory);
                COPIES.slot(name, bytes, 0, decode).map(Self::embedded)
            }

            /// The path or the name that it was given.
            pub fn name(self) -> &'static str {
                self.0.name()
            }

            /// Decodes it now, if it is not decoded, rather than when a node first needs it.
            pub fn load(self) -> Result<(), $crate::base::error::Error> {
                self.0.get().map(drop)
            }

            /// Whether it is decoded.
            pub fn is_loaded(self) -> bool {
                self.0.is_loaded()
            }

            /// Frees what was decoded, once no node uses it. One that has a file, or is embedded,
            /// is decoded again when it is next needed.
            pub fn unload(self) {
                self.0.unload();
            }
        }

        impl PartialEq for $handle {
            fn eq(&self, other: &Self) -> bool {
                self.0.identity() == other.0.identity()
            }
        }

        impl Eq for $handle {}

        impl std::hash::Hash for $handle {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::hash::Hash::hash(&self.0.identity(), state);
            }
        }

        impl std::fmt::Debug for $handle {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_tuple(stringify!($handle)).field(&self.name()).finish()
            }
        }

        impl $crate::base::validate::Validate for $handle {}
    };
}
pub(crate) use asset;

/// `$decoder` takes any file of its kind. `$own_decoder` need take only this one, which it has as the constant `BYTES`.
#[doc(hidden)]
#[macro_export]
macro_rules! __embed {
    ($handle:ident, $slot:ident, $path:literal, $decoder:expr) => {
        $crate::__embed!($handle, $slot, $path, $decoder, $decoder)
    };
    ($handle:ident, $slot:ident, $path:literal, $decoder:expr, $own_decoder:expr) => {{
        const BYTES: &[u8] = ::core::include_bytes!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", $path));
        static SLOT: $crate::__private::$slot =
            $crate::__on_disk!($crate::__private::$slot::embedded($path, BYTES, $own_decoder), $path, $decoder);
        $crate::$handle::embedded(&SLOT)
    }};
}

/// Like `__embed`, for a file that names others.
#[doc(hidden)]
#[macro_export]
macro_rules! __embed_bundle {
    ($handle:ident, $slot:ident, $path:literal, $decoder:expr) => {{
        static SLOT: $crate::__private::$slot = $crate::__on_disk!(
            $crate::__private::$slot::bundled(&$crate::__private::bundle!($path), $decoder),
            $path,
            $decoder
        );
        $crate::$handle::embedded(&SLOT)
    }};
}

#[cfg(feature = "dev")]
#[doc(hidden)]
#[macro_export]
macro_rules! __on_disk {
    ($slot:expr, $path:literal, $decoder:expr) => {
        $slot.on_disk(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", $path), $decoder)
    };
}

/// A game for players holds no path of its author's.
#[cfg(not(feature = "dev"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __on_disk {
    ($slot:expr, $path:literal, $decoder:expr) => {
        $slot
    };
}

//! What all generic `Copy` handles share.

/// Implements `Clone`, `Copy` and `Debug` without the bounds that deriving them would put on the parameters.
macro_rules! copy_handles {
    ($($handle:ident<$($parameter:ident),*>)*) => {$(
        impl<$($parameter),*> Clone for $handle<$($parameter),*> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($parameter),*> Copy for $handle<$($parameter),*> {}

        impl<$($parameter),*> std::fmt::Debug for $handle<$($parameter),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(std::any::type_name::<Self>())
            }
        }
    )*};
}
pub(crate) use copy_handles;

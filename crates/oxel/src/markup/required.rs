//! Required props. A type stands for each in its tag's type until markup gives it.

/// A required prop that markup has given.
#[derive(Debug)]
pub struct Given;

/// A required prop that markup has not given.
#[derive(Debug)]
pub struct Missing;

/// A required prop that is there.
#[diagnostic::on_unimplemented(message = "this tag needs its `{Self}` prop", label = "add it here")]
pub trait Supplied {}

/// One step removed from [`Supplied`], or the compiler would quote the impls below.
pub trait IsGiven {}

impl<T: IsGiven> Supplied for T {}

#[diagnostic::do_not_recommend]
impl IsGiven for Given {}

/// Defines such types, each with its own message. Left to itself the compiler would name the prop by a whole path.
macro_rules! required_props {
    ($($marker:ident: $message:literal;)*) => {$(
        pub struct $marker;

        const _: () = {
            #[diagnostic::on_unimplemented(message = $message, label = "add it to this tag")]
            pub trait Present {}
            impl $crate::markup::required::IsGiven for $marker where for<'never> $crate::markup::required::Missing: Present {}
        };
    )*};
}
pub(crate) use required_props;

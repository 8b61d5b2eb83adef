//! A type for each required prop, which stands in a tag's type until markup gives that prop.
#![expect(non_camel_case_types, reason = "each is spelled as its prop is")]

use crate::markup::component::Missing;
use crate::markup::tag::Settled;

/// Each has its own message. Left to itself the compiler would name the prop by its type's whole path.
macro_rules! required_props {
    ($($(#[$only_if:meta])* $prop:ident: $message:literal;)*) => {$(
        $(#[$only_if])*
        pub struct $prop;

        $(#[$only_if])*
        const _: () = {
            #[diagnostic::on_unimplemented(message = $message, label = "add it to this tag")]
            pub trait Present {}
            impl Settled for $prop where for<'never> Missing: Present {}
        };
    )*};
}

required_props! {
    array: "this tag needs its `array` prop";
    bodyA: "this tag needs its `bodyA` prop";
    children: "this tag needs a child";
    direction: "this tag needs its `direction` prop";
    draw: "this tag needs its `draw` prop";
    dropKey: "this tag needs its `dropKey` prop";
    duration: "this tag needs its `duration` prop";
    height: "this tag needs its `height` prop";
    itemKey: "this tag needs its `itemKey` prop";
    map: "this tag needs its `map` prop";
    shape: "this tag needs its `shape` prop";
    size: "this tag needs its `size` prop";
    text: "this tag needs its `text` prop";
    tiles: "this tag needs its `tiles` prop";
    value: "this tag needs its `value` prop";
    width: "this tag needs its `width` prop";
    #[cfg(feature = "audio")]
    soundId: "this tag needs its `soundId` prop";
}

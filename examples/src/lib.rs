//! Demo games, written with Oxel's public API alone.

pub mod platformer;

/// Has the tests compile and run every Rust sample of the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident)*) => {$(
            #[doc = include_str!(concat!("../../docs/", stringify!($name), ".md"))]
            mod $name {}
        )*};
    }
    pages!(collision drawing hooks markup physics porting testing);

    #[doc = include_str!("../../README.md")]
    mod readme {}
}

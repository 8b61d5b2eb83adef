//! Functions that give the same result on every system, so that a [`Replay`](crate::Replay) holds everywhere.
//!
//! `f32::sin` and its like come from the system, and differ between systems in the last digit. Arithmetic, `sqrt`,
//! rounding and the methods of [`Vec2`](crate::Vec2) do not. Angles here are in radians, as for `f32`.
//!
//! ```
//! use oxel::prelude::*;
//!
//! #[component]
//! fn Buoy() -> Element {
//!     let time = use_time();
//!     scene! { <rectangle size={8} position={move || [40.0, 40.0 + 4.0 * math::sin(time.get())]} /> }
//! }
//! ```

use oxel_geometry::Number;

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),*) = $portable:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($argument: impl Number),*) -> f32 {
            libm::$portable($($argument.to_f32()),*)
        }
    )*};
}

functions! {
    /// The sine of an angle.
    sin(radians) = sinf;
    /// The cosine of an angle.
    cos(radians) = cosf;
    /// The tangent of an angle.
    tan(radians) = tanf;
    /// The angle that has this sine, from -π/2 to π/2.
    asin(sine) = asinf;
    /// The angle that has this cosine, from 0 to π.
    acos(cosine) = acosf;
    /// The angle from +x to the point (`x`, `y`), from -π to π.
    atan2(y, x) = atan2f;
    /// e to a power.
    exp(exponent) = expf;
    /// The natural logarithm.
    ln(value) = logf;
    /// A number to a power.
    pow(base, exponent) = powf;
}

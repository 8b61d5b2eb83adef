//! The values that the props of boxes take.

use glam::Vec2;
use oxel_geometry::{MAX_LENGTH, Number};

use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, require};
use crate::base::value::{FromNumber, IntoValue, conversions, one_of};

/// A width or a height. Markup takes a number of pixels, or a share such as `"50%"`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// So many pixels.
    Pixels(f32),
    /// So many hundredths of the container's inside, or without one, of the screen.
    Percent(f32),
}

impl Validate for Length {
    fn check(&self) -> Checked {
        match *self {
            Self::Pixels(pixels) => require((0.0..=MAX_LENGTH).contains(&pixels), &pixels, "from 0 to 1e9 pixels"),
            Self::Percent(share) => {
                require((0.0..=1000.0).contains(&share), &format_args!("{share}%"), "from 0% to 1000%")
            }
        }
    }
}

#[diagnostic::do_not_recommend]
impl<N: Number> IntoValue<Length, FromNumber> for N {
    fn into_value(self) -> Checked<Length> {
        Ok(Length::Pixels(self.to_f32()))
    }
}

conversions!(Length {
    [] &str, |text| text.strip_suffix('%').and_then(|share| share.trim().parse().ok()).map(Length::Percent).ok_or_else(|| {
        Problem::new(format!("it is {text:?}; give a number of pixels without quotes, or a share such as \"50%\""))
    })?;
});

/// Defines an enum whose variants markup also takes by name.
macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* #[doc = concat!("Markup also takes `\"", $word, "\"`.")] $variant,)*
        }

        impl Validate for $name {}

        conversions!($name { [] &str, |word| one_of(word, &[$(($word, $name::$variant)),*])?; });
    )*};
}

keywords! {
    /// Where a box lies on the screen, or in the container around it.
    Anchor {
        TopLeft = "top-left",
        Top = "top",
        TopRight = "top-right",
        Left = "left",
        Center = "center",
        Right = "right",
        BottomLeft = "bottom-left",
        Bottom = "bottom",
        BottomRight = "bottom-right",
    }

    /// Where children lie across the direction of their container.
    Align {
        /// At the top of a row, or the left of a column.
        Start = "start",
        /// In the middle.
        Center = "center",
        /// At the other side.
        End = "end",
        /// From side to side, unless they have a size of their own.
        Stretch = "stretch",
    }

    /// Where the room goes that children leave along the direction of their container.
    Justify {
        /// After them.
        Start = "start",
        /// Half before them and half after.
        Center = "center",
        /// Before them.
        End = "end",
        /// Between them.
        Between = "between",
        /// Equally to both sides of each.
        Around = "around",
        /// Equally before, between and after them.
        Evenly = "evenly",
    }
}

impl Anchor {
    /// How much of the spare room lies before the box, on each axis.
    pub(super) fn share(self) -> Vec2 {
        Vec2::new(f32::from(self as u8 % 3), f32::from(self as u8 / 3)) / 2.0
    }
}

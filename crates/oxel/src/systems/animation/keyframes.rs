//! Animations, as an `<animation-player>` plays them, and making them from sprite sheets.

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::rc::Rc;

use oxel_geometry::Number;

use crate::assets::sheet::Sheet;
use crate::base::error::Checked;
use crate::base::validate::{Validate, require};
use crate::base::value::conversions;
use crate::systems::drawing::handles::Sprite;

/// One frame of an [`Animation`]: a closure that runs on each update while that frame lasts.
#[derive(Clone)]
pub struct Keyframe(Rc<dyn Fn(f32)>);

impl Keyframe {
    /// A keyframe that calls `apply` with how much of the frame has passed, from 0 to 1.
    pub fn new(apply: impl Fn(f32) + 'static) -> Self {
        Self(Rc::new(apply))
    }

    /// A keyframe that does all of several.
    pub fn all(keyframes: impl IntoIterator<Item = Self>) -> Self {
        let keyframes: Vec<Self> = keyframes.into_iter().collect();
        Self::new(move |fraction| keyframes.iter().for_each(|keyframe| keyframe.apply(fraction)))
    }

    pub(crate) fn apply(&self, fraction: f32) {
        self.0(fraction);
    }
}

/// A keyframe is equal only to its clones.
impl PartialEq for Keyframe {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Keyframe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Keyframe")
    }
}

/// Keyframes at a rate. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    pub(crate) fps: f32,
    pub(crate) keyframes: Rc<[Keyframe]>,
    pub(crate) is_looping: bool,
}

impl Animation {
    /// An animation that plays `fps` keyframes a second, once.
    pub fn new(fps: impl Number, keyframes: impl IntoIterator<Item = Keyframe>) -> Self {
        Self { fps: fps.to_f32(), keyframes: keyframes.into_iter().collect(), is_looping: false }
    }

    /// The same animation, starting over at its end.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { is_looping: true, ..self }
    }
}

impl Validate for Animation {
    fn check(&self) -> Checked {
        require(
            self.fps > 0.0 && self.fps <= 1e4,
            &format_args!("at {} frames a second", self.fps),
            "more than 0, up to 10000",
        )?;
        require(!self.keyframes.is_empty(), &"without keyframes", "at least one, and for a sheet, frames that it has")
    }
}

conversions!((String, Animation) { [] (&str, Animation), |(name, animation)| (name.to_owned(), animation); });

/// Keyframes that show some frames of a sheet on a sprite: `..` for all, or such as `2..=5`.
pub fn keyframes_from_sheet(sprite: Sprite, sheet: Sheet, frames: impl RangeBounds<u32>) -> Vec<Keyframe> {
    let first = match frames.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let show = |index| {
        let source = sheet.frame(index);
        Keyframe::new(move |_| {
            sprite.set_texture(sheet.texture());
            sprite.set_source(source);
        })
    };
    (first..sheet.frame_count()).take_while(|index| frames.contains(index)).map(show).collect()
}

/// An animation of some frames of a sheet, at the rate at which the *whole* sheet would take
/// `duration` seconds, as in Fraxel. For a rate of your own, give [`keyframes_from_sheet`] to [`Animation::new`].
pub fn animation_from_sheet(
    sprite: Sprite,
    sheet: Sheet,
    frames: impl RangeBounds<u32>,
    duration: impl Number,
) -> Animation {
    Animation::new(sheet.frame_count() as f32 / duration.to_f32(), keyframes_from_sheet(sprite, sheet, frames))
}

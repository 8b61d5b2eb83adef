//! Animations, as an `<animation-player>` plays them, and making them from sprite sheets.

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::rc::Rc;

use oxel_atlas::{Atlas, Tag};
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

/// Keyframes at a rate, or each with its own time. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    pub(crate) fps: f32,
    pub(crate) keyframes: Rc<[Keyframe]>,
    /// When each keyframe ends, in ticks of `fps`. Without this, each lasts one tick.
    pub(crate) ends: Option<Rc<[f64]>>,
    pub(crate) is_looping: bool,
}

impl Animation {
    /// An animation that plays `fps` keyframes a second, once.
    pub fn new(fps: impl Number, keyframes: impl IntoIterator<Item = Keyframe>) -> Self {
        Self { fps: fps.to_f32(), keyframes: keyframes.into_iter().collect(), ends: None, is_looping: false }
    }

    /// An animation that shows each keyframe for its own number of seconds, once.
    pub fn timed<N: Number>(keyframes: impl IntoIterator<Item = (N, Keyframe)>) -> Self {
        let (lengths, keyframes): (Vec<f64>, Vec<Keyframe>) =
            keyframes.into_iter().map(|(seconds, keyframe)| (seconds.to_f64(), keyframe)).unzip();
        let ends = lengths.into_iter().scan(0.0, |end, seconds| {
            *end += seconds;
            Some(*end)
        });
        Self { ends: Some(ends.collect()), ..Self::new(1, keyframes) }
    }

    /// The same animation, starting over at its end.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { is_looping: true, ..self }
    }

    /// The same animation, stopping at its end.
    #[must_use]
    pub fn once(self) -> Self {
        Self { is_looping: false, ..self }
    }

    /// The tick at which a keyframe starts. With the number of keyframes, it is that of the end.
    pub(crate) fn start_of(&self, index: usize) -> f64 {
        match &self.ends {
            Some(ends) if index > 0 => ends[index.min(ends.len()) - 1],
            _ => index as f64,
        }
    }
}

impl Validate for Animation {
    fn check(&self) -> Checked {
        require(
            self.fps > 0.0 && self.fps <= 1e4,
            &format_args!("at {} frames a second", self.fps),
            "more than 0, up to 10000",
        )?;
        for index in 0..self.ends.as_ref().map_or(0, |ends| ends.len()) {
            let seconds = self.start_of(index + 1) - self.start_of(index);
            let value = format_args!("with a keyframe of {seconds} seconds");
            require((0.99e-4..=1e9).contains(&seconds), &value, "each from 0.0001 to 1e9")?;
        }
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

impl Sheet {
    /// Each tag of an Aseprite file or an atlas as an animation on a sprite, for the `animations` of a player.
    ///
    /// It has the tag's direction and its frames' own times, and loops unless the tag has a number of repeats. A sheet
    /// without tags gives one animation of all its frames, called `"default"`.
    pub fn animations(self, sprite: Sprite) -> Vec<(String, Animation)> {
        let animations = self.read_atlas(|atlas| {
            let whole = Tag { name: "default".to_owned(), frames: (0..self.frame_count()).collect(), loops: true };
            let tags = atlas.tags.iter().chain(atlas.tags.is_empty().then_some(&whole));
            Some(tags.map(|tag| (tag.name.clone(), self.animation_of(sprite, atlas, tag))).collect())
        });
        animations.unwrap_or_default()
    }

    /// One of its [`animations`](Self::animations).
    pub fn animation(self, sprite: Sprite, tag: &str) -> Option<Animation> {
        self.animations(sprite).into_iter().rfind(|(name, _)| name == tag).map(|(_, animation)| animation)
    }

    fn animation_of(self, sprite: Sprite, atlas: &Atlas, tag: &Tag) -> Animation {
        let keyframe = |&index: &u32| {
            let show = move |_| {
                sprite.set_sheet(self);
                sprite.set_frame(index);
            };
            (f64::from(atlas.frames[index as usize].millis.max(1)) / 1000.0, Keyframe::new(show))
        };
        Animation { is_looping: tag.loops, ..Animation::timed(tag.frames.iter().map(keyframe)) }
    }
}

//! Sets of collision layers.

use std::fmt;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::base::error::{Checked, Problem};
use crate::base::validate::Validate;
use crate::base::value::conversions;
use crate::base::warnings::warn;
use crate::markup::optional::Plain;
use crate::world::resources::resource;
use crate::world::runtime::{peek_runtime, with_resource};

const BUILT_IN: [&str; 8] = ["Default", "Player", "Enemy", "PlayerBullet", "EnemyBullet", "Wall", "Pickup", "Trigger"];

/// What the game has named each layer.
#[derive(Default)]
struct LayerNames([Option<String>; 32]);

resource!(LayerNames);

/// A set of the 32 collision layers, for a `layer` or a `mask`. Join sets with `|`.
///
/// Two colliders meet only if each one's `mask` holds a `layer` of the other. Markup also takes the bits as a number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layers {
    bits: u32,
    /// An index past 31 that went into the set, kept so that the node which is given it can say so.
    bad_index: Option<u32>,
}

impl Layers {
    /// No layer.
    pub const NONE: Self = Self::from_bits(0);
    /// Every layer: the default `mask`.
    pub const ALL: Self = Self::from_bits(u32::MAX);
    /// Layer 0: the default `layer`.
    pub const DEFAULT: Self = Self::bit(0);
    /// Layer 1.
    pub const PLAYER: Self = Self::bit(1);
    /// Layer 2.
    pub const ENEMY: Self = Self::bit(2);
    /// Layer 3.
    pub const PLAYER_BULLET: Self = Self::bit(3);
    /// Layer 4.
    pub const ENEMY_BULLET: Self = Self::bit(4);
    /// Layer 5.
    pub const WALL: Self = Self::bit(5);
    /// Layer 6.
    pub const PICKUP: Self = Self::bit(6);
    /// Layer 7.
    pub const TRIGGER: Self = Self::bit(7);

    /// One layer, from 0 to 31. Any other is refused by the node or query that is given it.
    pub const fn bit(index: u32) -> Self {
        if index < 32 { Self::from_bits(1 << index) } else { Self { bits: 0, bad_index: Some(index) } }
    }

    /// The layers whose bits are set.
    pub const fn from_bits(bits: u32) -> Self {
        Self { bits, bad_index: None }
    }

    /// Bit `n` is set for layer `n`.
    pub const fn bits(self) -> u32 {
        self.bits
    }

    /// The layers of both sets: `|`, for constants.
    #[must_use]
    pub const fn with(self, other: Self) -> Self {
        self.combined(other, self.bits | other.bits)
    }

    /// The layers of this set that are not in `other`.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        self.combined(other, self.bits & !other.bits)
    }

    /// Whether all of `other` is in this set.
    pub const fn contains(self, other: Self) -> bool {
        self.bits & other.bits == other.bits
    }

    /// The number of the one layer in the set. `None` if there are several, or none.
    pub fn index(self) -> Option<u32> {
        self.bits.is_power_of_two().then(|| self.bits.trailing_zeros())
    }

    /// The name of the one layer in the set: what the game has [set](Self::set_name), else one of
    /// `"Default"` to `"Trigger"` for the first eight, else such as `"Layer 12"`.
    pub fn name(self) -> Option<String> {
        let index = self.index()? as usize;
        let given = peek_runtime(|runtime| runtime.resources.get::<LayerNames>().0[index].clone()).flatten();
        Some(
            given.unwrap_or_else(|| {
                BUILT_IN.get(index).map_or_else(|| format!("Layer {index}"), |name| (*name).to_owned())
            }),
        )
    }

    /// The layer that has this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        (0..32).map(Self::bit).find(|layer| layer.name().as_deref() == Some(name))
    }

    /// Names the one layer in the set, for this game. No two layers may have the same name.
    #[track_caller]
    pub fn set_name(self, name: &str) {
        let origin = std::panic::Location::caller();
        let problem = match (self.check(), self.index(), Self::named(name)) {
            (Err(problem), ..) => problem,
            (_, None, _) => Problem::new("a name belongs to one layer; call this on a set of exactly one"),
            (_, _, Some(other)) if other != self => {
                Problem::new(format!("another layer is named {name:?}; choose another name"))
            }
            (_, Some(index), _) => {
                return with_resource(|LayerNames(names)| names[index as usize] = Some(name.to_owned()));
            }
        };
        warn(origin, problem.of("set_name").refusal(&format!("{self:?}"), origin));
    }

    const fn combined(self, other: Self, bits: u32) -> Self {
        Self { bits, bad_index: if self.bad_index.is_some() { self.bad_index } else { other.bad_index } }
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Plain for Layers {}
impl Validate for Layers {
    fn check(&self) -> Checked {
        self.bad_index
            .map_or(Ok(()), |index| Err(Problem::new(format!("it names layer {index}; give one from 0 to 31"))))
    }
}

conversions!(Layers {
    [] u32, |bits| Layers::from_bits(bits);
    [] i32, |bits| Layers::from_bits(bits.cast_unsigned());
    [] &str, |name| Layers::named(name).ok_or_else(|| Problem::new(format!("no layer is named {name:?}; name one with `set_name` first")))?;
});

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

impl BitOrAssign for Layers {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.with(other);
    }
}

impl BitAnd for Layers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, self.bits & other.bits)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self::ALL.without(self)
    }
}

impl fmt::Debug for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL {
            return f.write_str("Layers(all)");
        }
        let names: Vec<String> =
            (0..32).map(Self::bit).filter(|&layer| self.contains(layer)).filter_map(Self::name).collect();
        write!(f, "Layers({})", names.join(" | "))
    }
}

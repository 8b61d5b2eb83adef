//! How the surfaces of two colliders act on each other.

/// How the bounces of two surfaces combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BounceRule {
    /// The larger wins, so a bouncy ball bounces on any ground.
    #[default]
    Max,
    /// The smaller wins, as in Fraxel's later versions.
    Min,
    /// The mean of the two.
    Average,
    /// The product of the two.
    Multiply,
}

impl BounceRule {
    #[inline]
    pub(crate) fn combine(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Max => a.max(b),
            Self::Min => a.min(b),
            Self::Average => 0.5 * (a + b),
            Self::Multiply => a * b,
        }
    }
}

//! The ids of colliders, bodies and joints, which all refer to each other by them.

use std::num::NonZeroU32;

use crate::table::id_type;

id_type! {
    /// Names a collider in a [`World`](crate::World). Once that is removed, the id may come to name another.
    pub ColliderId
}

impl ColliderId {
    /// The id as a plain number, for code that knows no colliders.
    #[inline]
    pub fn to_key(self) -> NonZeroU32 {
        NonZeroU32::MIN.saturating_add(self.0)
    }

    /// Undoes [`to_key`](Self::to_key).
    #[inline]
    pub fn from_key(key: NonZeroU32) -> Self {
        Self(key.get() - 1)
    }
}

slotmap::new_key_type! {
    /// Names a body in a [`World`](crate::World).
    pub struct BodyId;
}

slotmap::new_key_type! {
    /// Names a joint in a [`World`](crate::World).
    pub struct JointId;
}

//! The ids of colliders, bodies and joints, which all refer to each other by them.

use crate::table::id_type;

id_type! {
    /// Names a collider in a [`World`](crate::World). Once that is removed, the id may come to name another.
    pub ColliderId
}

slotmap::new_key_type! {
    /// Names a body in a [`World`](crate::World).
    pub struct BodyId;
}

slotmap::new_key_type! {
    /// Names a joint in a [`World`](crate::World).
    pub struct JointId;
}

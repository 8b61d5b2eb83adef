//! The handles of this folder's tags, which give each other out.

use crate::hooks::handle::handle;

handle! {
    /// A `<collider>`.
    Collider, use_collider
}

handle! {
    /// A `<rigid-body>`. Its velocities and forces are in world space.
    RigidBody, use_rigid_body
}

handle! {
    /// A `<detector>`.
    Detector, use_detector
}

handle! {
    /// A `<ray-cast>`.
    RayCast, use_ray_cast
}

handle! {
    /// A `<distance-joint>` or a `<spring-joint>`.
    DistanceJoint, use_distance_joint
}

handle! {
    /// A `<hinge-joint>`.
    HingeJoint, use_hinge_joint
}

handle! {
    /// A `<rope-joint>`.
    RopeJoint, use_rope_joint
}

handle! {
    /// A `<weld-joint>`.
    WeldJoint, use_weld_joint
}

handle! {
    /// A `<slider-joint>`.
    SliderJoint, use_slider_joint
}

handle! {
    /// A `<wheel-joint>`.
    WheelJoint, use_wheel_joint
}

//! Every tuned number of the simulation, in pixels and seconds, for things 4 to 200 px across.

/// Of a body, and of a static collider without one.
pub const DEFAULT_FRICTION: f32 = 0.1;

/// No body moves faster, in px/s, so that one step never sweeps much of the world.
pub const MAX_SPEED: f32 = 60_000.0;

/// A body that gets this far from the origin stops. Out here an `f32` no longer tells pixels apart.
pub const WORLD_LIMIT: f32 = 1e7;

/// No body with corners spins faster, in radians a second: sixty turns. A substep then still follows its corners.
pub const MAX_SPIN: f32 = 60.0 * std::f32::consts::TAU;

/// The spin limit of a ball. Its contacts do not depend on its angle, so even the smallest may roll at [`MAX_SPEED`].
pub(crate) const MAX_BALL_SPIN: f32 = MAX_SPEED;

/// A corner whose arc in one step strays further than this from a straight line is followed along that arc.
pub(crate) const STRAIGHT_ARC: f32 = 0.5;

/// Substeps a second. Fewer need softer contacts.
pub(crate) const SUBSTEP_RATE: f32 = 480.0;

/// Contacts are springs of this frequency, and a little stiffer against what cannot move. A stack
/// sinks with its inverse square. Above the substep rate over 2π, a heavy body on a light one never stops shaking.
pub(crate) const CONTACT_HERTZ: f32 = 62.0;
pub(crate) const FIXED_CONTACT_HERTZ: f32 = 75.0;
pub(crate) const CONTACT_DAMPING: f32 = 10.0;

/// At half this, a chain of twenty links stretches over 2% when it whips.
pub(crate) const JOINT_HERTZ: f32 = 240.0;
/// For the joints that also bear torque. From 120, a row of small boxes on long levers shakes itself apart.
pub(crate) const BRACING_JOINT_HERTZ: f32 = 90.0;
pub(crate) const JOINT_DAMPING: f32 = 2.0;

/// A joint's anchor follows its body's scale once it is this far off. Less is rounding.
pub(crate) const ANCHOR_TOLERANCE: f32 = 0.01;
/// Likewise for the direction of its rail, in radians.
pub(crate) const AXIS_TOLERANCE: f32 = 1e-4;

/// How fast overlapping bodies are moved apart, in px/s.
pub(crate) const PUSH_OUT_SPEED: f32 = 90.0;

/// An overlap counts as an intrusion when it is this much deeper than the contact's load explains. An intrusion comes
/// from placing a body, not from the solver.
pub(crate) const LEAST_INTRUSION: f32 = 0.25;

/// Slower impacts, in px/s, do not bounce, so that bouncing ends.
pub(crate) const BOUNCE_THRESHOLD: f32 = 30.0;

/// Surfaces this close get a contact before they touch, in case a third body pushes them together.
pub(crate) const SPECULATIVE_DISTANCE: f32 = 0.6;

/// A pair that closes faster than this many pixels a step gets a contact only where a cast shows
/// that it will touch. Otherwise a near miss would be deflected.
pub(crate) const FAST_TRAVEL: f32 = 1.0;

/// A contact's manifold is reused until one of its bodies has moved this far relative to the other.
pub(crate) const MANIFOLD_REUSE_DISTANCE: f32 = 0.3;

/// A pair that is in contact stays so while its gap is under this.
pub(crate) const RESTING_GAP: f32 = 0.1;

/// Corners that catch by less than this slide past each other.
pub(crate) const CORNER_SLIP: f32 = 0.25;

/// Surfaces this close count as one, whose seam nothing catches on.
pub(crate) const SEAM_TOLERANCE: f32 = 0.05;

/// How far from a contact to look for a neighbour that covers it.
pub(crate) const SEAM_PROBE: f32 = 0.5;

/// A body that is deeper than this in a one-way platform is passing through it.
pub(crate) const ONE_WAY_DEPTH: f32 = 1.0;

/// The longest that a drop through one-way platforms lasts, if the body cannot fall.
pub(crate) const DROP_SECONDS: f32 = 0.25;

/// An island sleeps once all of it has moved slower than this, in px/s, for `SLEEP_SECONDS`.
pub(crate) const SLEEP_SPEED: f32 = 1.5;
pub(crate) const SLEEP_SECONDS: f32 = 0.5;

/// The gap that a character keeps from surfaces, so that rounding never puts it inside one.
pub(crate) const CHARACTER_SKIN: f32 = 0.04;

/// A character is crushed when something overlaps it by this much and it has no room to get out.
pub(crate) const CRUSH_DEPTH: f32 = 2.0;

/// A character whose velocity is set in every step pushes as hard at any step rate as it does at this one.
pub(crate) const STEERING_RATE: f32 = 60.0;

/// Ground that is moved by hand further than this in one step leaves its rider behind.
pub(crate) const MAX_CARRY: f32 = 100.0;

/// A moving collider's broadphase box is this much wider than it, or by `PROXY_SIZE_SHARE` of its
/// size, plus `PROXY_LOOKAHEAD` steps of its motion up to `PROXY_MAX_LEAD`. Wider boxes are
/// refitted less often but make more pairs.
pub(crate) const PROXY_MARGIN: f32 = 1.0;
pub(crate) const PROXY_SIZE_SHARE: f32 = 0.06;
pub(crate) const PROXY_LOOKAHEAD: f32 = 8.0;
pub(crate) const PROXY_MAX_LEAD: f32 = 14.0;

/// A body's travel is predicted with this share of the speed that it gains in the step. Over the substeps, the true
/// share is a little more than half.
pub(crate) const PREDICTED_GAIN: f32 = 0.6;

/// Below so many, waking other threads would take longer than they save: colliders that search for neighbours, pairs to
/// scan for a change, and solid pairs to find the contacts of.
pub(crate) const PARALLEL_SEARCHES: usize = 3000;
pub(crate) const PARALLEL_SCAN: usize = 50_000;
pub(crate) const PARALLEL_PAIRS: usize = 10_000;

/// Up to this many colliders fit in cache. Prefetching is then skipped, as it only costs time.
pub(crate) const CACHED_COLLIDERS: usize = 3000;

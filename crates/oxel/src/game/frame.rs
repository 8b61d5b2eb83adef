//! One frame, phase by phase.

use std::time::Duration;

use oxel_platform::host;
use oxel_reactive::{Timing, run_effects, take_runaways};

use super::control::announce_window_events;
use super::random::RandomState;
use super::scenes::change_scene;
use super::timings::Timings;
use super::transition::move_curtain;
use crate::base::warnings::warn;
use crate::markup::mount::run_starts;
use crate::systems::camera::view::step_cameras;
use crate::systems::debug::timings::FrameTimings;
use crate::systems::debug::view::toggle_debug_view;
use crate::systems::input::players::hand_out_gamepads;
use crate::systems::input::state::begin_input_frame;
use crate::systems::navigation::frame::refresh_nav_grids;
use crate::systems::physics::contacts::CollisionSystem;
use crate::systems::physics::moves::flushed_physics;
use crate::systems::physics::step::PhysicsSystem;
use crate::systems::pointer::dispatch::dispatch_pointer;
use crate::systems::pointer::routing::route_input;
use crate::systems::saves::place::keep_saved_values;
use crate::systems::ui::menus::{run_menus, settle_menus};
use crate::world::catch_up::finish_phase;
use crate::world::destroy::free_the_dead;
use crate::world::ownership::adopt_undecided_hooks;
use crate::world::runtime::{with_resource, with_runtime};
use crate::world::spare_time::run_late_ticks;
use crate::world::updates::run_updates;

/// Which of the [`FrameTimings`] a phase counts in.
#[derive(Clone, Copy, PartialEq)]
enum Timed {
    Update,
    Collision,
    Physics,
    Not,
}

/// A system takes part in the frame by a line here. After each phase, the readers of what it changed catch up.
const FRAME: &[(Timed, fn())] = &[
    // What was asked for between two frames.
    (Timed::Update, change_scene),
    (Timed::Update, run_starts),
    (Timed::Update, route_input),
    (Timed::Update, begin_frame),
    (Timed::Update, take_input),
    (Timed::Update, announce_window_events),
    (Timed::Update, fix_frame_time),
    (Timed::Update, run_updates),
    (Timed::Update, run_late_ticks),
    (Timed::Update, dispatch_pointer),
    (Timed::Update, || run_effects(Timing::Early)),
    (Timed::Collision, CollisionSystem::run),
    (Timed::Collision, free_the_dead),
    (Timed::Physics, PhysicsSystem::run),
    (Timed::Not, || run_effects(Timing::Late)),
    (Timed::Not, adopt_undecided_hooks),
    (Timed::Not, || with_runtime(move_curtain)),
    (Timed::Not, change_scene),
    (Timed::Not, settle_menus),
    #[cfg(feature = "audio")]
    (Timed::Not, crate::systems::audio::frame::play_sounds),
    (Timed::Not, || with_runtime(step_cameras)),
    (Timed::Not, || with_runtime(toggle_debug_view)),
    // Drawing would do it otherwise, and a game must run alike whether or not it is drawn.
    (Timed::Not, || with_runtime(|runtime| _ = flushed_physics(runtime))),
    (Timed::Not, || with_runtime(refresh_nav_grids)),
    (Timed::Not, keep_saved_values),
    (Timed::Not, warn_of_runaways),
];

pub(super) fn run_frame() {
    let mut spent = [Duration::ZERO; 4];
    let mut start = host::now();
    finish_phase();
    for phases in FRAME.chunk_by(|a, b| a.0 == b.0) {
        for (_, phase) in phases {
            phase();
            finish_phase();
        }
        let now = host::now();
        spent[phases[0].0 as usize] += now - std::mem::replace(&mut start, now);
    }
    let [update, collision, physics, _] = spent;
    with_resource(|Timings { measured, .. }| *measured = FrameTimings { update, collision, physics, ..*measured });
}

fn begin_frame() {
    with_runtime(|runtime| {
        runtime.frame = runtime.frame.wrapping_add(1);
        runtime.is_drawn = false;
        runtime.resources.get_mut::<RandomState>().first_mount = None;
    });
}

/// Menus have their share first, and only then is anyone told of the rest.
fn take_input() {
    begin_input_frame();
    with_runtime(hand_out_gamepads);
    run_menus();
    // What a game asks about input counts as a getter of the node at the top.
    with_runtime(|runtime| runtime.watches.touch(runtime.tree.root));
}

fn fix_frame_time() {
    with_runtime(|runtime| {
        if runtime.time.begin_frame() {
            runtime.note_change();
        }
    });
}

fn warn_of_runaways() {
    for origins in take_runaways() {
        let places: Vec<String> = origins.iter().map(ToString::to_string).collect();
        let message = format!(
            "the effects or props at {} keep changing what each other reads, and were cut short; have one read with `peek`",
            places.join(" and ")
        );
        warn(origins[0], message);
    }
}

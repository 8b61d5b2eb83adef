//! One frame, phase by phase.

use std::time::Instant;

use oxel_platform::InputEvent;
use oxel_reactive::{Timing, run_effects, take_runaways};

use super::control::{Blurred, Focused, change_scene};
use crate::collision::{dispatch, physics};
use crate::hooks::events::emit;
use crate::hooks::updates;
use crate::input::pointer;
use crate::markup::mount::run_starts;
use crate::runtime::{Runtime, change_runtime, with_runtime};
use crate::tree::watch::notify_all;
use crate::warnings::warn;

pub(super) fn step() {
    let start = Instant::now();
    // What was asked for between two frames.
    change_scene();
    run_starts();

    change_runtime(|runtime| {
        runtime.frame = runtime.frame.wrapping_add(1);
        runtime.holdings.spawned.clear();
        runtime.stage.first_mount = None;
        runtime.input.begin_frame();
    });
    announce_focus();
    notify_all();
    with_runtime(Runtime::fix_frame_time);
    updates::run();
    pointer::dispatch();
    notify_all();
    run_effects(Timing::Early);
    let updated = Instant::now();

    dispatch::run();
    let collided = Instant::now();

    physics::run();
    let moved = Instant::now();
    notify_all();
    run_effects(Timing::Late);

    change_scene();
    #[cfg(feature = "audio")]
    crate::tags::audio_player::step_all();
    change_runtime(|runtime| {
        runtime.step_cameras();
        runtime.toggle_debug_view();
        // Drawing would do it otherwise, and a game must run alike whether or not it is drawn.
        runtime.settle();
        let timings = &mut runtime.stage.timings;
        (timings.update, timings.collision, timings.physics) = (updated - start, collided - updated, moved - collided);
    });
    notify_all();
    warn_of_runaways();
}

fn announce_focus() {
    for event in (0..).map_while(|index| with_runtime(|runtime| runtime.input.events.get(index).copied())) {
        let InputEvent::Focus(has_focus) = event else { continue };
        let game = with_runtime(|runtime| {
            let stage = &mut runtime.stage;
            if runtime.settings.pause_on_blur && if has_focus { stage.is_paused_by_blur } else { !stage.is_paused } {
                (stage.is_paused, stage.is_paused_by_blur) = (!has_focus, !has_focus);
            }
            runtime.tree.root
        });
        if has_focus { emit::<Focused>(game, ()) } else { emit::<Blurred>(game, ()) }
    }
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

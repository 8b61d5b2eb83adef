//! `<particles>`, and its life as a node.

use std::mem::replace;

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::DrawList;

use super::state::{EmitterState, MAX_PARTICLES, Particles};
use crate::assets::texture::LoadedTexture;
use crate::base::error::{Checked, Problem};
use crate::base::generator::Generator;
use crate::base::warnings::warn;
use crate::markup::tag::Tag;
use crate::tree::node::{Bounds, NodeId};
use crate::world::destroy::destroy;
use crate::world::runtime::{DrawContext, Kind, Mount, Runtime, with_runtime};
use crate::world::update_list::Run;

/// `<particles>` sends out sparks, smoke or rain, at a `rate` or in bursts.
///
/// They follow its pause and time scale, and end with it. They meet nothing, and their random numbers are their own.
///
/// ```
/// # use oxel::prelude::*;
/// # let mut game = Headless::new(320, 180);
/// let sparks = use_particles();
/// game.mount(scene! { <particles ref={sparks} rate={0} life={0.2..0.6} speed={40..90} color={["#ff0", "#f000"]} /> });
/// sparks.burst(30);
/// assert_eq!(sparks.count(), 30);
/// ```
#[track_caller]
pub fn particles() -> Tag<Particles> {
    Tag::new("particles", EmitterState::default())
}

impl Particles {
    /// Starts some at once.
    #[track_caller]
    pub fn burst(self, count: usize) {
        self.write("burst", |runtime, id| {
            runtime.flush_transforms();
            runtime.with_state(id, |state: &mut EmitterState, runtime, id| state.burst_at(runtime, id, count));
            Ok(())
        });
    }

    /// How many are alive.
    #[track_caller]
    pub fn count(self) -> usize {
        self.read_state(|state: &EmitterState| state.particles.len())
    }

    /// Ends all that are alive.
    #[track_caller]
    pub fn clear(self) {
        self.write("clear", |runtime, id| {
            let state = runtime.state_of::<EmitterState>(id);
            state.particles.clear();
            state.time_left = 0.0;
            Ok(())
        });
    }
}

impl EmitterState {
    fn burst_at(&mut self, runtime: &mut Runtime, id: NodeId, count: usize) {
        if !self.burst(count, runtime.tree.global(id)) {
            warn_of_too_many(runtime, id);
        }
        self.wake(runtime, id);
    }

    fn has_work(&self) -> bool {
        self.rate > 0.0 || self.time_left > 0.0 || !self.particles.is_empty()
    }

    fn wake(&mut self, runtime: &mut Runtime, id: NodeId) {
        if (self.has_work() || self.destroy_on_end) && runtime.is_started(id) && !replace(&mut self.is_awake, true) {
            self.break_trail();
            runtime.wake_updater(id, Run::ticking(false, move |delta| tick(id, delta)));
        }
    }
}

/// Says whether it goes on.
fn tick(id: NodeId, delta: f32) -> bool {
    let (is_awake, has_ended) = with_runtime(|runtime| {
        runtime.flush_transforms();
        runtime.note_change();
        runtime.watches.touch(id);
        runtime.with_state(id, |state: &mut EmitterState, runtime, id| {
            state.last_step = (runtime.frame, delta);
            if !state.step(delta, runtime.tree.global(id)) {
                warn_of_too_many(runtime, id);
            }
            state.is_awake = state.has_work();
            (state.is_awake, state.destroy_on_end && state.rate == 0.0 && state.time_left <= 0.0)
        })
    });
    if has_ended {
        destroy(id);
    }
    is_awake
}

#[cold]
fn warn_of_too_many(runtime: &Runtime, id: NodeId) {
    let (node, origin) = (runtime.describe(id), runtime.info[id].origin);
    warn(
        origin,
        format!(
            "{node} has {MAX_PARTICLES} particles and starts no more; give it a lower `rate` or a shorter `life` (at {origin})"
        ),
    );
}

impl Kind for EmitterState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        self.random = Generator::new(Generator::new(runtime.info[id].serial).next());
        Ok(())
    }

    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        let texture = self.sheet.map(|sheet| sheet.texture()).or(self.texture);
        LoadedTexture::follow(&mut self.loaded, texture)
            .map_err(|error| Problem::new(error).of(if self.sheet.is_some() { "sheet" } else { "texture" }))?;
        let burst = std::mem::take(&mut self.burst);
        if burst > 0 {
            self.burst_at(runtime, id, burst as usize)
        } else {
            self.wake(runtime, id)
        }
        Ok(())
    }

    fn bounds(&mut self) -> Bounds {
        if self.particles.is_empty() { Bounds::Within(Aabb::at(Vec2::ZERO)) } else { Bounds::Anywhere }
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, context: &DrawContext) {
        self.draw_particles(list, if self.local { transform } else { context.world }, context.moment);
    }
}

//! Makes a game's picture, step by step.

use glam::UVec2;
use oxel_platform::{Picture, Viewport, host};
use oxel_render::{DrawList, Frame};

use super::display::with_display;
use super::timings::Timings;
use super::transition::Curtain;
use crate::systems::debug::view::draw_debug_view;
use crate::systems::drawing::callbacks::run_draw_callbacks;
use crate::systems::drawing::walk::Sight;
use crate::systems::picture::compose::compose;
use crate::systems::picture::post_process::run_passes;
use crate::tree::pose::Moment;
use crate::world::catch_up::finish_phase;
use crate::world::runtime::{with_resource, with_runtime};

#[derive(Default)]
pub(crate) struct Renderer {
    list: DrawList,
    frame: Frame,
    /// Those of the frame.
    resolution: f32,
    is_smooth: bool,
    /// How far between the last two steps the next picture is.
    pub progress: f32,
    /// The size of the window, if there is one.
    pub window: Option<UVec2>,
}

impl Renderer {
    pub fn new() -> Self {
        Self { progress: 1.0, ..Self::default() }
    }

    /// Where the game lies in its window.
    pub fn viewport(&self) -> Option<Viewport> {
        Viewport::fit(with_runtime(|runtime| runtime.size), self.window?, with_display(|display| display.scaling))
    }

    /// The picture, drawn anew if anything has changed.
    pub fn frame(&mut self) -> &Frame {
        finish_phase();
        let (size, resolution) = self.size_and_resolution();
        if !with_runtime(|runtime| runtime.is_drawn) || (size, resolution) != (self.frame.size(), self.resolution) {
            let start = host::now();
            self.draw(size, resolution);
            with_resource(|timings: &mut Timings| timings.measured.draw = host::now() - start);
        }
        &self.frame
    }

    /// The same, with what it takes to scale it.
    pub fn picture(&mut self) -> Picture<'_> {
        self.frame();
        self.last_picture()
    }

    /// The one that was drawn last, whatever has happened since.
    pub fn last_picture(&self) -> Picture<'_> {
        let Self { frame, resolution, .. } = self;
        Picture { bytes: frame.bytes(), size: frame.size(), resolution: *resolution, is_smooth: self.is_smooth }
    }

    /// Those of the next picture.
    pub fn size_and_resolution(&self) -> (UVec2, f32) {
        let (size, scale) =
            (with_runtime(|runtime| runtime.size.as_vec2()), self.viewport().map(|viewport| viewport.scale()));
        let resolution = with_display(|display| display.resolution).number(size, scale);
        ((size * resolution).round().as_uvec2().max(UVec2::ONE), resolution)
    }

    fn draw(&mut self, size: UVec2, resolution: f32) {
        let has_callbacks = run_draw_callbacks();
        let (background, is_smooth) = with_display(|display| (display.background, display.smooth));
        self.resolution = resolution;
        self.is_smooth = is_smooth;
        self.list.reset(size.x, size.y, Some(background));
        self.list.is_smooth = is_smooth;
        with_runtime(|runtime| {
            let sight = Sight::of_screen(runtime, resolution, Moment { frame: runtime.frame, progress: self.progress });
            compose(runtime, &mut self.list, &sight, background);
            runtime.resources.get::<Curtain>().draw(&mut self.list);
            let timings = runtime.resources.get::<Timings>().measured;
            draw_debug_view(runtime, &mut self.list, sight.lens, sight.moment, timings);
        });
        self.frame.draw(&self.list);
        // A texture that the list still held would be copied by its next change.
        self.list.reset(size.x, size.y, None);
        let has_passes = run_passes(&mut self.frame, resolution);
        // What callbacks draw can change without the engine knowing.
        with_runtime(|runtime| runtime.is_drawn = !has_callbacks && !has_passes);
    }
}

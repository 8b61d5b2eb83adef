//! Draws colliders, contacts, rays, paths, pointer areas and timings.

use glam::{Affine2, Vec2, vec2};
use oxel_platform::Key;
use oxel_render::{Color, DrawList, Layer, ShapeStyle};

use super::marks::{collider_marks, line, nav_marks, ray_marks};
use super::timings::FrameTimings;
use crate::systems::camera::screen::Screen;
use crate::systems::camera::state::Cameras;
use crate::systems::camera::view::Eye;
use crate::systems::camera::viewport::ViewportState;
use crate::systems::input::state::InputState;
use crate::systems::physics::moves::flushed_physics;
use crate::systems::pointer::hit_test::pointer_outlines;
use crate::systems::text::tag::TextState;
use crate::tree::node::NodeId;
use crate::tree::pose::{Basis, Moment};
use crate::world::resources::resource;
use crate::world::runtime::Runtime;

const CLICKABLE: Color = Color::hex(0xff9d3c);

/// What the debug view shows.
#[derive(Clone, Copy)]
pub(crate) struct DebugView {
    /// Shows or hides all of it, with the timings.
    pub key: Option<Key>,
    pub is_on: bool,
    is_shown_by_key: bool,
    pub shows_colliders: bool,
    pub shows_rays: bool,
    pub shows_clickables: bool,
}

resource!(DebugView);

impl Default for DebugView {
    fn default() -> Self {
        Self {
            // Players get release builds.
            key: cfg!(debug_assertions).then_some(Key::P),
            is_on: false,
            is_shown_by_key: false,
            shows_colliders: false,
            shows_rays: false,
            shows_clickables: false,
        }
    }
}

/// Toggles the view on its key, unless the game itself has asked about that key.
/// What the key has shown it can always hide, even if the game has asked since.
pub(crate) fn toggle_debug_view(runtime: &mut Runtime) {
    let (mut view, input) = (*runtime.resources.get::<DebugView>(), runtime.resources.get::<InputState>());
    let Some(key) = view.key else { return };
    view.is_shown_by_key &= view.is_on;
    if input.has_gone_down(key) && (view.is_shown_by_key || !input.is_claimed(key)) {
        view.is_on ^= true;
        view.is_shown_by_key = view.is_on;
    }
    *runtime.resources.get_mut() = view;
}

pub(crate) fn draw_debug_view(
    runtime: &mut Runtime,
    list: &mut DrawList,
    lens: Affine2,
    moment: Moment,
    timings: FrameTimings,
) {
    flushed_physics(runtime);
    let (view, mut screen) = (*runtime.resources.get::<DebugView>(), Screen::at(moment));
    let mut marks = if view.is_on || view.shows_colliders { collider_marks(runtime) } else { Vec::new() };
    if view.is_on || view.shows_rays {
        marks.extend(ray_marks(runtime));
    }
    if view.is_on {
        marks.extend(nav_marks(runtime));
    }
    let viewports = shown_viewports(runtime);
    for mark in &marks {
        let to_screen = screen.world_transform_of(runtime, mark.node);
        let is_covered = |&id: &NodeId| screen.is_in_viewport(runtime, id, to_screen.transform_point2(mark.points[0]));
        if !viewports.iter().any(is_covered) {
            mark.draw(list, lens, to_screen);
        }
    }
    for id in viewports {
        let (to_frame, size) = (
            lens * screen.transform_of(runtime, id),
            runtime.state::<ViewportState>(id).map_or(Vec2::ZERO, |viewport| viewport.size),
        );
        list.begin_layer(to_frame, &Layer { clip: Some([Vec2::ZERO, size]), opacity: 1.0, paint: None });
        let to_viewport = Eye::of(runtime, id, moment).transform;
        marks.iter().for_each(|mark| mark.draw(list, to_frame, to_viewport));
        list.end_layer();
    }
    if view.is_on || view.shows_clickables {
        for (id, outline) in pointer_outlines(runtime) {
            line(list, lens * screen.transform_of(runtime, id), &outline.points, outline.is_closed, CLICKABLE);
        }
    }
    if view.is_on {
        draw_timings(list, lens, runtime.size.as_vec2(), timings);
    }
}

fn shown_viewports(runtime: &Runtime) -> Vec<NodeId> {
    let tree = &runtime.tree;
    let is_shown = |&id: &NodeId| {
        tree[id].basis == Basis::Viewport && tree[id].pace.is_active && !tree.lineage(id).any(|up| tree[up].is_hidden)
    };
    runtime.resources.get::<Cameras>().0.iter().copied().filter(is_shown).collect()
}

fn draw_timings(list: &mut DrawList, lens: Affine2, screen: Vec2, timings: FrameTimings) {
    let FrameTimings { update, collision, physics, draw } = timings;
    let [update, collision, physics, draw] = [update, collision, physics, draw].map(|time| time.as_secs_f32() * 1e3);
    let size = (screen.x / 36.0).clamp(8.0, 13.0).floor();
    let mut text = TextState::plain(
        format!("update {update:.2}  collision {collision:.2}  physics {physics:.2}  draw {draw:.2} ms"),
        size,
        Color::WHITE,
    );
    let top = screen.y - size - 4.0;
    list.rectangle(
        lens,
        [vec2(0.0, top), screen.with_y(size + 4.0)],
        0.0,
        &ShapeStyle::filled(Color::BLACK.with_alpha(0.7)),
    );
    text.stamp(list, lens * Affine2::from_translation(vec2(2.0, top + 2.0)));
}

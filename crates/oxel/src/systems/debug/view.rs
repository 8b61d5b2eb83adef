//! Draws colliders, contacts, rays, pointer areas and timings.

use glam::{Affine2, Vec2, vec2};
use oxel_physics::{ColliderId, Motion};
use oxel_platform::Key;
use oxel_render::{Color, DrawList, ShapeStyle};

use super::timings::FrameTimings;
use crate::systems::camera::screen::Screen;
use crate::systems::input::action::Action;
use crate::systems::input::state::InputState;
use crate::systems::physics::contacts::contacts_of;
use crate::systems::physics::moves::flushed_physics;
use crate::systems::physics::ray_cast::ray_lines;
use crate::systems::physics::state::Physics;
use crate::systems::pointer::hit_test::pointer_outlines;
use crate::systems::text::tag::TextState;
use crate::tree::pose::Moment;
use crate::world::resources::resource;
use crate::world::runtime::Runtime;

const STATIC: Color = Color::hex(0x4dff6a);
const DYNAMIC: Color = Color::hex(0xff5fd2);
const ASLEEP: Color = Color::hex(0x8a93b8);
const SENSOR: Color = Color::hex(0xffe14d);
const RAY: Color = Color::hex(0x4dd8ff);
const CONTACT: Color = Color::hex(0xff4040);
const CLICKABLE: Color = Color::hex(0xff9d3c);

/// In pixels on screen.
const NORMAL_LENGTH: f32 = 8.0;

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
    if input.is_unclaimed_press(key) || (view.is_shown_by_key && input.just_pressed(&Action::new().key(key))) {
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
    if view.is_on || view.shows_colliders {
        for id in runtime.tree.subtree(runtime.tree.root) {
            if let Some(collider) = runtime.resources.get::<Physics>().link(id).collider {
                draw_collider(runtime, list, collider, lens * screen.camera_transform_of(runtime, id));
            }
        }
        draw_contacts(runtime, list, lens, &mut screen);
    }
    if view.is_on || view.shows_rays {
        for (id, from, to, has_hit) in ray_lines(runtime) {
            line(
                list,
                lens * screen.camera_transform_of(runtime, id),
                &[from, to],
                false,
                if has_hit { CONTACT } else { RAY },
            );
        }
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

fn draw_collider(runtime: &Runtime, list: &mut DrawList, id: ColliderId, to_screen: Affine2) {
    let world = &runtime.resources.get::<Physics>().world;
    let (def, placed) = (world.collider_def(id), world.placed(id));
    let color = match def.body.map(|body| world.body(body)) {
        _ if def.is_disabled => return,
        _ if !def.is_solid() => SENSOR,
        Some(body) if body.is_asleep() => ASLEEP,
        Some(body) if body.def().motion != Motion::Static => DYNAMIC,
        _ => STATIC,
    };
    for part in placed.form.parts() {
        line(list, to_screen * Affine2::from_translation(placed.position), &part.outline(0.1), true, color);
    }
}

fn draw_contacts(runtime: &mut Runtime, list: &mut DrawList, lens: Affine2, screen: &mut Screen) {
    for contact in contacts_of(runtime, None) {
        let point = screen.camera_transform_of(runtime, contact.collider.key).transform_point2(contact.point);
        line(list, lens, &[point, point + contact.normal * NORMAL_LENGTH], false, CONTACT);
    }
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

/// A line one pixel wide at any zoom, through the middles of pixels so that it is sharp.
fn line(list: &mut DrawList, transform: Affine2, points: &[Vec2], is_closed: bool, color: Color) {
    let points: Vec<Vec2> = points.iter().map(|&point| transform.transform_point2(point) + 0.5).collect();
    list.path(Affine2::IDENTITY, [(&points[..], is_closed)], &ShapeStyle::stroked(color, 1.0));
}

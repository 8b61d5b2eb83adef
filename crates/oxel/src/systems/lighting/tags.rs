//! `<light>` and `<lighting>`.

use glam::{Affine2, Vec2};
use oxel_geometry::{Aabb, MAX_LENGTH};
use oxel_macros::Props;
use oxel_render::{Color, DrawList, LightSource};

use super::shadows::install_shadows;
use crate::base::error::Checked;
use crate::base::validate::{not_negative, require};
use crate::hooks::handle::handle;
use crate::markup::tag::Tag;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{DrawContext, Kind, Mount, Runtime};

handle! {
    /// A `<light>`.
    Light, use_light
}

handle! {
    /// A `<lighting>`.
    Lighting, use_lighting
}

/// `<light>` shines from its node, and fades to nothing at its `radius`. It shows through a `<lighting>`, and may stand
/// anywhere in the tree.
#[track_caller]
pub fn light() -> Tag<Light> {
    Tag::new("light", LightState::default())
}

/// `<lighting>` multiplies all that is drawn before it by its `ambient` colour plus every `<light>`.
#[track_caller]
pub fn lighting() -> Tag<Lighting> {
    Tag::new("lighting", LightingState::default())
}

#[derive(Props)]
#[props(handle = Light)]
pub(crate) struct LightState {
    /// How far it reaches, in its own pixels.
    #[prop(default = 100.0, check = is_radius)]
    radius: f32,
    /// Its colour at its centre.
    #[prop(default = Color::WHITE)]
    color: Color,
    /// Multiplies its strength. Above 1, more of its reach is at full light.
    #[prop(default = 1.0, check = not_negative)]
    intensity: f32,
    /// The angle that it shines over, in degrees, with the node's +x in the middle.
    #[prop(default = 360.0, check = not_negative)]
    cone: f32,
    /// Colliders cast shadows from it.
    #[prop]
    shadows: bool,
    id: NodeId,
}

#[derive(Props)]
#[props(handle = Lighting)]
pub(crate) struct LightingState {
    /// The light that is everywhere. White changes nothing, and nor does a colour that is transparent.
    #[prop(default = Color::hex(0x303040))]
    ambient: Color,
}

fn is_radius(pixels: &f32) -> Checked {
    require((0.0..=MAX_LENGTH).contains(pixels), pixels, "a number from 0 to 1e9")
}

impl Kind for LightState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        install_shadows(runtime);
        self.id = id;
        Ok(())
    }

    fn bounds(&mut self) -> Bounds {
        Bounds::Within(Aabb::at(Vec2::ZERO).grown(self.radius))
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, _: &DrawContext) {
        let Self { radius, color, intensity, cone, shadows, id } = *self;
        list.light(transform, LightSource { radius, color, intensity, cone, shadow_key: shadows.then(|| id.to_key()) });
    }
}

impl Kind for LightingState {
    fn bounds(&mut self) -> Bounds {
        Bounds::Anywhere
    }

    fn draw(&mut self, list: &mut DrawList, _: Affine2, _: &DrawContext) {
        list.lighting(self.ambient);
    }
}

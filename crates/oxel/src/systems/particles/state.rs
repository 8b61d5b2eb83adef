//! The props of `<particles>`, and how its particles start and move.

use glam::{Affine2, Vec2};
use oxel_geometry::{Aabb, Shape, direction_at_degrees};
use oxel_macros::Props;
use oxel_render::{BlendMode, Color};

use super::area::SpawnArea;
use super::values::{OverLife, ParticleShape, Spread};
use crate::assets::sheet::Sheet;
use crate::assets::texture::{LoadedTexture, Texture};
use crate::base::error::Checked;
use crate::base::generator::Generator;
use crate::base::validate::{not_negative, require};
use crate::hooks::handle::handle;
use crate::systems::drawing::geometry::{has_outline, magnification};
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

/// How many particles one node has at most.
pub(super) const MAX_PARTICLES: usize = 200_000;

/// A node that moves further than so many pixels in a step has jumped, and leaves no trail on the way.
const MAX_TRAIL_STEP: f32 = 64.0;

handle! {
    /// A `<particles>`.
    Particles, use_particles
}

#[derive(Props)]
#[props(handle = Particles)]
pub(crate) struct EmitterState {
    /// How many start in a second.
    #[prop(default = 30.0, check = not_negative)]
    pub(super) rate: f32,
    /// How many start at once when it is mounted.
    #[prop(fixed, default = 0, check = is_count, no_getter)]
    pub(super) burst: i32,
    /// The node destroys itself once its `rate` is 0, and the longest `life` has passed since the last one started.
    #[prop]
    pub(super) destroy_on_end: bool,
    /// Where they start: anywhere inside it, or along it if it is a line. Default: at the node.
    #[prop(check = is_area, set = set_shape)]
    shape: Option<Shape>,
    /// How long each lasts, in seconds.
    #[prop(default = Spread::new(1.0, 1.0), check = not_negative)]
    life: Spread,
    /// How fast each starts, in px/s.
    #[prop(default = Spread::new(20.0, 60.0))]
    speed: Spread,
    /// Which way each starts, in degrees, clockwise from the node's +x.
    #[prop(default = Spread::new(0.0, 360.0))]
    direction: Spread,
    /// How far each is turned at first, in degrees.
    #[prop(default = Spread::new(0.0, 0.0))]
    angle: Spread,
    /// How fast each turns, in degrees a second.
    #[prop(default = Spread::new(0.0, 0.0))]
    spin: Spread,
    /// What pulls at them, in px/s².
    #[prop]
    gravity: Vec2,
    /// How fast they slow down: each second they keep `exp(-drag)` of their speed.
    #[prop(check = not_negative)]
    drag: f32,
    /// Their width over their life, in pixels. Default: that of the texture, or 2.
    #[prop(check = not_negative)]
    pub(super) size: Option<OverLife<f32>>,
    /// Multiplies the size of each.
    #[prop(default = Spread::new(1.0, 1.0), check = not_negative)]
    size_factor: Spread,
    /// Their colour over their life, which multiplies a texture.
    #[prop(default = OverLife(vec![Color::WHITE]))]
    pub(super) color: OverLife<Color>,
    /// What each looks like without a texture: `"square"` or `"circle"`.
    #[prop(default = ParticleShape::Square)]
    pub(super) particle: ParticleShape,
    /// A picture for each.
    #[prop]
    pub(super) texture: Option<Texture>,
    /// Pictures that each goes through over its life, in place of `texture`.
    #[prop]
    pub(super) sheet: Option<Sheet>,
    /// How they combine with what lies behind them: `"normal"`, `"add"`, `"multiply"` or `"screen"`.
    #[prop(default = BlendMode::Normal)]
    pub(super) blend: BlendMode,
    /// They move with the node. Otherwise they stay in the world, as a trail does.
    #[prop(set = set_local)]
    pub(super) local: bool,
    pub(super) loaded: Option<LoadedTexture>,
    area: SpawnArea,
    pub(super) random: Generator,
    /// Oldest first.
    pub(super) particles: Vec<Particle>,
    /// Where they are, and how much the most enlarged one is.
    pub(super) extent: Option<(Aabb, f32)>,
    /// The share of a particle that the rate has left over.
    owed: f32,
    /// Where the node was at the last step.
    last_origin: Option<Vec2>,
    /// The seconds until any particle is sure to have ended. Unlike their number, that owes nothing to chance.
    pub(super) time_left: f32,
    /// The last frame that moved them, and its seconds.
    pub(super) last_step: (u32, f32),
    /// It has an updater. One with nothing to do gives that up.
    pub(super) is_awake: bool,
}

pub(super) struct Particle {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The share of its life that has passed, and how much of that passes in a second.
    pub age: f32,
    pub ageing: f32,
    pub angle: f32,
    pub spin: f32,
    /// Its size factor, times how much its node was enlarged when it left for the world.
    pub scale: f32,
}

fn is_count(count: &i32) -> Checked {
    require(usize::try_from(*count).is_ok_and(|count| count <= MAX_PARTICLES), count, "a number from 0 to 200000")
}

fn is_area(shape: &Option<Shape>) -> Checked {
    shape.as_ref().map_or(Ok(()), has_outline)
}

fn set_shape(runtime: &mut Runtime, id: NodeId, shape: Option<Shape>) -> Checked {
    let state = runtime.state_of::<EmitterState>(id);
    state.area = shape.as_ref().map(SpawnArea::new).unwrap_or_default();
    state.shape = shape;
    Ok(())
}

/// Those that are alive stay where they are seen.
fn set_local(runtime: &mut Runtime, id: NodeId, is_local: bool) -> Checked {
    runtime.flush_transforms();
    let global = runtime.tree.global(id);
    let state = runtime.state_of::<EmitterState>(id);
    if std::mem::replace(&mut state.local, is_local) != is_local {
        let change = if is_local { global.inverse() } else { global };
        state.particles.iter_mut().for_each(|particle| particle.transform(change));
        state.last_origin = None;
        state.measure();
    }
    Ok(())
}

impl Particle {
    fn transform(&mut self, transform: Affine2) {
        self.position = transform.transform_point2(self.position);
        self.velocity = transform.transform_vector2(self.velocity);
        self.scale *= magnification(transform);
    }
}

impl EmitterState {
    /// Starts some at once at a node with this global transform. Says whether there was room for all.
    pub(super) fn burst(&mut self, count: usize, global: Affine2) -> bool {
        let has_room = self.start(count, global, |_, _| {});
        self.measure();
        has_room
    }

    /// Moves them on, and starts those that the rate asks for. Says whether there was room for all.
    pub(super) fn step(&mut self, delta: f32, global: Affine2) -> bool {
        let (pull, kept) = (self.gravity * delta, libm::expf(-self.drag * delta));
        self.time_left -= delta;
        self.particles.retain_mut(|particle| {
            particle.velocity = (particle.velocity + pull) * kept;
            particle.position += particle.velocity * delta;
            particle.angle += particle.spin * delta;
            particle.age += particle.ageing * delta;
            particle.age < 1.0
        });
        let due = self.owed + self.rate * delta;
        self.owed = if due.is_finite() { due.fract() } else { 0.0 };
        // They are spread over the step and along the node's way, so that a fast trail has no clumps.
        let origin = self.last_origin.replace(global.translation);
        let origin = origin.filter(|origin| !self.local && origin.distance(global.translation) <= MAX_TRAIL_STEP);
        let (back, count) = (origin.map_or(Vec2::ZERO, |origin| origin - global.translation), due as usize);
        let has_room = self.start(count, global, |particle, index| {
            let earlier = 1.0 - (index + 1) as f32 / count as f32;
            particle.position += (back + particle.velocity * delta) * earlier;
            particle.age = particle.ageing * delta * earlier;
        });
        self.measure();
        has_room
    }

    /// Forgets where its node was, so that no particles are strewn along the way from there.
    pub(super) fn break_trail(&mut self) {
        self.last_origin = None;
    }

    fn start(&mut self, count: usize, global: Affine2, adjust: impl Fn(&mut Particle, usize)) -> bool {
        let (room, random) = (MAX_PARTICLES - self.particles.len(), &mut self.random);
        // By the y axis, so that those of a node that is mirrored left to right stay upright.
        let turn = if self.local { 0.0 } else { (-global.matrix2.y_axis.perp()).to_angle().to_degrees() };
        for index in 0..count.min(room) {
            let mut particle = Particle {
                position: self.area.pick(random),
                velocity: direction_at_degrees(self.direction.pick(random)) * self.speed.pick(random),
                age: 0.0,
                ageing: self.life.pick(random).recip(),
                angle: self.angle.pick(random),
                spin: self.spin.pick(random),
                scale: self.size_factor.pick(random),
            };
            if !self.local {
                particle.transform(global);
                // A plain square stays upright, and so on whole pixels.
                particle.angle += if self.loaded.is_some() { turn } else { 0.0 };
            }
            adjust(&mut particle, index);
            self.particles.extend((particle.age < 1.0 && particle.ageing.is_finite()).then_some(particle));
        }
        if count > 0 {
            self.time_left = self.time_left.max(self.life.max());
        }
        count <= room
    }

    fn measure(&mut self) {
        let include = |(area, scale): (Aabb, f32), particle: &Particle| {
            (area.union(Aabb::at(particle.position)), scale.max(particle.scale))
        };
        self.extent = (!self.particles.is_empty()).then(|| self.particles.iter().fold((Aabb::EMPTY, 0.0), include));
    }
}

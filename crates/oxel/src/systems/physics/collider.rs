//! `<collider>`.

use std::rc::Rc;

use glam::Vec2;
use oxel_geometry::{Aabb, Shape, ShapeKind, check_scale, triangulated};
use oxel_macros::Props;
use oxel_physics::{BodyId, ColliderDef, Filter, MAX_SPEED, Motion};

use super::detector::DetectorState;
use super::events::{
    BodyCollided, Collided, ColliderEntered, ColliderExited, DetectorCollided, Impact, TriggerEntered, TriggerExited,
    TriggerStayed,
};
use super::handles::Collider;
use super::layers::Layers;
use super::moves::{physics, physics_and_tree};
use super::ownership::owning_body;
use super::rigid_body::{BodyState, bounciness};
use super::shape_cache::SharedShape;
use super::state::{NodeLink, Physics};
use crate::base::error::{Checked, Problem};
use crate::base::validate::{not_negative, positive, require};
use crate::base::value::Groups;
use crate::markup::tag::Tag;
use crate::systems::drawing::geometry::GeometryState;
use crate::tree::node::NodeId;
use crate::tree::pose::Pose;
use crate::world::runtime::{Kind, Runtime};

/// `<collider>` has a shape that reports what it touches. It also blocks if it and the other each
/// have a body or `isStatic`, and neither is a sensor.
#[track_caller]
pub fn collider() -> Tag<Collider> {
    Tag::new("collider", ColliderState::default())
}

#[derive(Props)]
#[props(handle = Collider)]
#[event(ColliderEntered, on_collider_enter, on_collision_enter)]
#[event(Collided, on_collide, on_collision_stay)]
#[event(ColliderExited, on_collider_exit, on_collision_exit)]
#[event(Impact, on_impact)]
#[event(TriggerEntered, on_trigger_enter)]
#[event(TriggerStayed, on_trigger_stay)]
#[event(TriggerExited, on_trigger_exit)]
pub(crate) struct ColliderState {
    /// Its outline. Without one it takes that of the `<rectangle>` or `<geometry>` beside it, and lies where
    /// that is drawn unless it is given a `position`, a `rotation`, a `scale` or an `offset`.
    #[prop(own_getter = shape)]
    shape: Option<Shape>,
    /// Moves the shape within the node, in the node's own pixels.
    #[prop(set = set_offset)]
    offset: Vec2,
    /// The groups that it is in.
    #[prop(fixed, takes = Groups, own_getter = groups)]
    pub group: Option<Groups>,
    /// The groups that it looks for; one side looking is enough. A collider with neither this nor `group` meets
    /// every collider that does not have this.
    #[prop(fixed, takes = Groups, no_getter)]
    collides_with: Option<Groups>,
    /// It hears only of colliders in the groups that it looks for, and not of others that look for it.
    #[prop]
    one_sided: bool,
    /// The layers that it is on. Default: its body's or detector's, or [`Layers::DEFAULT`].
    #[prop(alias = collision_groups, own_getter = layer)]
    layer: Option<Layers>,
    /// The layers that it meets. Default: its body's or detector's, or [`Layers::ALL`].
    #[prop(alias = collision_filter, own_getter = mask)]
    mask: Option<Layers>,
    /// When false it meets nothing, and its contacts end.
    #[prop(default = true)]
    enabled: bool,
    /// It never blocks, and both sides also get the trigger events.
    #[prop(alias = is_trigger)]
    is_sensor: bool,
    /// It blocks bodies without having one.
    #[prop]
    is_static: bool,
    /// It blocks only what comes down on its top.
    #[prop]
    one_way: bool,
    /// It also meets what it passed through since the last frame: for bullets that are not bodies.
    #[prop]
    swept: bool,
    /// Its own friction, instead of its body's: 0 is ice, 1 rubber.
    #[prop(check = not_negative)]
    friction: Option<f32>,
    /// Its own bounce, instead of its body's: 0 is none, 1 loses no speed.
    #[prop(alias = bounce, check = bounciness)]
    restitution: Option<f32>,
    /// Mass per square pixel, which gives its body a mass if that has no `mass`.
    #[prop(check = positive)]
    density: Option<f32>,
    /// Makes it a conveyor: its surface runs clockwise round it at this many px/s, so its top runs to the right.
    #[prop(check = surface_speed)]
    surface_speed: f32,
    /// It casts a shadow from each `<light>` that has `shadows`. Default: it does if it is solid and does not move.
    #[prop]
    casts_shadow: Option<bool>,
    /// What the physics world has.
    pub built: Option<Rc<SharedShape>>,
    /// The geometry whose shape it has taken.
    source: Option<NodeId>,
    /// The body or detector node that owns it.
    pub owner: Option<NodeId>,
}

fn surface_speed(speed: &f32) -> Checked {
    require(speed.abs() <= MAX_SPEED, speed, "a speed within ±60000")
}

fn set_offset(runtime: &mut Runtime, id: NodeId, offset: Vec2) -> Checked {
    runtime.tree[id].is_placed = true;
    runtime.store_prop(id, |state: &mut ColliderState| &mut state.offset, offset)
}

/// Whether a collider is told of its contact with another, which one that is `oneSided` may not be.
pub(super) fn hears_of(runtime: &Runtime, id: NodeId, other: NodeId) -> bool {
    // A collider's state is seldom in cache, so it is not read without need.
    let own = runtime.resources.get::<Physics>().has_one_sided.then(|| runtime.state::<ColliderState>(id));
    let Some(own) = own.flatten().filter(|own| own.one_sided) else { return true };
    let group = runtime.state::<ColliderState>(other).and_then(|other| other.group.as_ref());
    own.collides_with.as_ref().zip(group).is_some_and(|(wanted, group)| wanted.0.intersects(&group.0))
}

impl ColliderState {
    /// Gives it a shape that, as far as it is touched, differs from the last only within an `area` of the world.
    pub fn carve(&mut self, runtime: &mut Runtime, id: NodeId, shape: Shape, offset: Vec2, area: Aabb) {
        self.shape = Some(shape.clone());
        self.offset = offset;
        runtime.watches.touch(id);
        let (physics, tree) = physics_and_tree(runtime);
        if let Some(collider) = physics.link(id).collider {
            let form = self.built.insert(physics.shapes.get(shape, offset)).form(tree.shifted_global(id).matrix2);
            physics.world.carve_form(collider, form, area);
        }
    }

    /// Its layer and its mask.
    pub fn layers(&self, runtime: &Runtime) -> (Layers, Layers) {
        let of_owner = self.owner.and_then(|owner| {
            let of_body = runtime.state::<BodyState>(owner).map(|body| (body.layer, body.mask));
            of_body.or_else(|| runtime.state::<DetectorState>(owner).map(|detector| (detector.layer, detector.mask)))
        });
        let (layer, mask) = of_owner.unwrap_or((Layers::DEFAULT, Layers::ALL));
        (self.layer.unwrap_or(layer), self.mask.unwrap_or(mask))
    }

    fn definition(&self, runtime: &Runtime, id: NodeId, body: Option<BodyId>) -> ColliderDef {
        let (owner, (layer, mask)) = (self.owner, self.layers(runtime));
        let names = |groups: &Option<Groups>| groups.as_ref().map(|groups| groups.0.clone());
        let owner_listens =
            |owner| runtime.listens::<BodyCollided>(owner) || runtime.listens::<DetectorCollided>(owner);
        ColliderDef {
            key: id.to_key(),
            body,
            filter: Filter {
                group: names(&self.group),
                collides_with: names(&self.collides_with),
                layer: layer.bits(),
                mask: mask.bits(),
            },
            is_disabled: !self.enabled || !runtime.tree[id].pace.is_active,
            is_sensor: self.is_sensor || owner.is_some_and(|owner| runtime.state::<DetectorState>(owner).is_some()),
            is_static: self.is_static,
            is_one_way: self.one_way,
            is_swept: self.swept,
            reports_stay: runtime.listens::<Collided>(id)
                || runtime.listens::<TriggerStayed>(id)
                || owner.is_some_and(owner_listens),
            friction: self.friction,
            restitution: self.restitution,
            density: self.density,
            surface_speed: self.surface_speed,
        }
    }

    fn own_shape(&self) -> Option<&Shape> {
        self.shape.as_ref().filter(|shape| *shape.kind() != ShapeKind::SiblingTrimesh)
    }

    /// Its own shape, or else what it makes of its sibling's, which it then follows.
    fn resolve_shape(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked<Shape> {
        if let Some(own) = self.own_shape() {
            return Ok(own.clone());
        }
        if self.source.is_none() {
            let tree = &runtime.tree;
            // A collider beside it has searched the rest of the way already.
            let of_collider = |sibling| {
                runtime
                    .state::<Self>(sibling)?
                    .source
                    .filter(|&source| tree.is_alive(source) && tree[source].parent == tree[id].parent)
            };
            let source_at =
                |sibling| runtime.state::<GeometryState>(sibling).map(|_| sibling).or_else(|| of_collider(sibling));
            self.source = tree.earlier_siblings(id).chain(tree.later_siblings(id)).find_map(source_at);
            if let Some(source) = self.source {
                runtime.with_state(source, |geometry: &mut GeometryState, runtime, _| {
                    geometry.add_follower(id, &runtime.tree)
                });
            }
        }
        let sibling =
            self.source.and_then(|source| runtime.state::<GeometryState>(source)).map(|geometry| &geometry.shape);
        match (sibling, &self.shape, &self.built) {
            (Some(shape), None, _) => Ok(shape.clone()),
            (Some(shape), Some(_), _) => triangulated(shape).ok_or_else(|| {
                Problem::new(
                    "the geometry beside it has no area to make a trimesh of; give the collider no shape instead",
                )
            }),
            // The geometry was destroyed, and its last shape stays.
            (None, _, Some(last)) if self.source.is_some() => Ok(last.shape.clone()),
            (None, ..) => Err(Problem::new(
                "there is none, and no `<rectangle>` or `<geometry>` beside it to take one from; add either",
            )),
        }
    }
}

impl Kind for ColliderState {
    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        runtime.flush_transforms();
        let shape = self.resolve_shape(runtime, id).map_err(|problem| problem.of("shape"))?;
        let body = owning_body(runtime, id);
        self.owner = body.map(|body| physics(runtime).node_of(body));
        let def = self.definition(runtime, id, body);
        let (physics, tree) = physics_and_tree(runtime);
        let motion = body.map_or(Motion::Static, |body| physics.world.body(body).def().motion);
        if matches!(shape.kind(), ShapeKind::Trimesh { .. }) && motion != Motion::Static {
            let text = "a trimesh cannot be on a moving body; make the body static, or use `shapes::polygon`";
            return Err(Problem::new(text).of("shape"));
        }
        // A shape that is taken from a geometry also lies where that is drawn, until the collider is given a place.
        let (link, node) = (physics.link(id), &tree[id]);
        let has_own_place = node.is_placed || node.local != Pose::default() || link.body.is_some();
        match self.source.filter(|_| self.own_shape().is_none() && !has_own_place) {
            Some(source) => tree.borrow_pose(id, source),
            None => tree.return_pose(id),
        }
        runtime.flush_transforms();
        let (physics, tree) = physics_and_tree(runtime);
        let global = tree.shifted_global(id);
        let is_plain = !(def.is_swept || def.is_static || def.body.is_some());
        physics.has_one_sided |= self.one_sided;
        let is_carried = motion != Motion::Static;
        let casts_shadow = self.casts_shadow.unwrap_or(def.is_solid() && !is_carried);
        let collider = if let Some(collider) = link.collider {
            physics.world.configure_collider(collider, def);
            if self.built.as_ref().is_none_or(|built| !built.is(&shape, self.offset)) {
                let built = self.built.insert(physics.shapes.get(shape, self.offset));
                physics.world.set_form(collider, built.form(global.matrix2));
            }
            collider
        } else {
            check_scale(&shape, global.matrix2).map_err(|error| Problem::new(error).of("shape"))?;
            let form = self.built.insert(physics.shapes.get(shape, self.offset)).form(global.matrix2);
            physics.world.add_collider(def, form, global.translation)
        };
        physics.change_link(tree, id, |link| {
            *link = NodeLink { collider: Some(collider), is_carried, is_plain, casts_shadow, ..*link };
        });
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        let (physics, tree) = physics_and_tree(runtime);
        physics
            .change_link(tree, id, |link| link.collider.take())
            .inspect(|&collider| physics.world.remove_collider(collider));
        physics.owners.0.clear();
    }
}

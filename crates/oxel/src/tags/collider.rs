//! `<collider>`.

use std::rc::Rc;

use glam::Vec2;
use oxel_geometry::{check_scale, triangulated};
use oxel_physics::{ColliderDef, ColliderId, Filter, Motion};

use super::detector::DetectorState;
use super::geometry::GeometryState;
use super::rigid_body::{BodyState, bounciness};
use crate::collision::figures::Figure;
use crate::error::{Checked, Problem};
use crate::events::*;
use crate::markup::define::{handle, handlers, props, write_only_props};
use crate::markup::rules::{Rule, not_negative, positive};
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::tree::transform::Pose;
use crate::{Contact, Detector, Groups, IntoProp, IntoValue, Layers, Node, RigidBody, Shape, ShapeKind, Tag, shapes};

handle! {
    /// A `<collider>`.
    Collider: ColliderState, use_collider
}

/// `<collider>` has a shape that reports what it touches. It also blocks if it and the other each
/// have a body or `isStatic`, and neither is a sensor.
#[track_caller]
pub fn collider() -> Tag<Collider> {
    Tag::new("collider", ColliderState::default())
}

pub(crate) struct ColliderState {
    shape: Option<Shape>,
    offset: Vec2,
    /// It was given a position, a rotation, a scale or an offset, and so takes no geometry's.
    pub has_own_place: bool,
    group: Option<Groups>,
    collides_with: Option<Groups>,
    layer: Option<Layers>,
    mask: Option<Layers>,
    enabled: bool,
    is_sensor: bool,
    is_static: bool,
    one_way: bool,
    swept: bool,
    friction: Option<f32>,
    restitution: Option<f32>,
    density: Option<f32>,
    /// What the physics world has.
    built: Option<Rc<Figure>>,
    /// The geometry whose shape it has taken.
    source: Option<NodeId>,
}

impl Default for ColliderState {
    fn default() -> Self {
        Self {
            shape: None,
            offset: Vec2::ZERO,
            has_own_place: false,
            group: None,
            collides_with: None,
            layer: None,
            mask: None,
            enabled: true,
            is_sensor: false,
            is_static: false,
            one_way: false,
            swept: false,
            friction: None,
            restitution: None,
            density: None,
            built: None,
            source: None,
        }
    }
}

props!(Collider: ColliderState {
    /// When false it meets nothing, and its contacts end. Default true.
    enabled: bool => set_enabled;
    /// It never blocks, and both sides also get the trigger events. Default false.
    is_sensor | is_trigger: bool => set_sensor;
    /// It blocks bodies without having one. Default false.
    is_static: bool => set_static;
    /// It blocks only what comes down on its top. Default false.
    one_way: bool => set_one_way;
    /// It also meets what it passed through since the last frame: for bullets that are not bodies. Default false.
    swept: bool => set_swept;
    /// Its own friction, instead of its body's: 0 is ice, 1 rubber.
    friction: Option<f32> where not_negative => set_friction;
    /// Its own bounce, instead of its body's: 0 is none, 1 loses no speed.
    restitution | bounce: Option<f32> where bounciness => set_restitution;
    /// Mass per square pixel, which gives its body a mass if that has no `mass`.
    density: Option<f32> where positive => set_density;
});

write_only_props!(Collider: ColliderState {
    /// Its outline. Without one it takes that of the `<rectangle>` or `<geometry>` beside it, and lies where
    /// that is drawn unless it is given a `position`, a `rotation`, a `scale` or an `offset`.
    shape: Option<Shape> => set_shape;
    /// The layers that it is on. Default: its body's or detector's, or [`Layers::DEFAULT`].
    layer | collision_groups: Option<Layers> => set_layer;
    /// The layers that it meets. Default: its body's or detector's, or [`Layers::ALL`].
    mask | collision_filter: Option<Layers> => set_mask;
});

handlers!(Collider {
    ColliderEntered => on_collider_enter | on_collision_enter;
    Collided => on_collide | on_collision_stay;
    ColliderExited => on_collider_exit | on_collision_exit;
    Impact => on_impact;
    TriggerEntered => on_trigger_enter;
    TriggerStayed => on_trigger_stay;
    TriggerExited => on_trigger_exit;
});

fn set_offset(runtime: &mut Runtime, id: NodeId, offset: Vec2) -> Checked {
    offset.check()?;
    runtime.note_own_place(id);
    runtime.set_prop(id, |state: &mut ColliderState| &mut state.offset, offset)
}

impl<A, B> Tag<Collider, A, B> {
    /// Moves the shape within the node, in the node's own pixels. Default `[0, 0]`.
    #[track_caller]
    pub fn offset<M>(self, offset: impl IntoProp<Vec2, M>) -> Self {
        self.prop("offset", set_offset, offset)
    }

    /// The groups that it is in. They are fixed at mount.
    #[track_caller]
    pub fn group<M>(self, names: impl IntoValue<Groups, M>) -> Self {
        self.fixed_prop(
            "group",
            |runtime, id, names| runtime.set_prop(id, |state: &mut ColliderState| &mut state.group, Some(names)),
            names,
        )
    }

    /// The groups that it looks for; one side looking is enough. They are fixed at mount.
    ///
    /// A collider with neither this nor `group` meets every collider that does not have this.
    #[track_caller]
    pub fn collides_with<M>(self, names: impl IntoValue<Groups, M>) -> Self {
        self.fixed_prop(
            "collides_with",
            |runtime, id, names| {
                runtime.set_prop(id, |state: &mut ColliderState| &mut state.collides_with, Some(names))
            },
            names,
        )
    }
}

impl Collider {
    /// How far its shape is moved within the node, in the node's own pixels.
    #[track_caller]
    pub fn offset(self) -> Vec2 {
        self.read_state(|state: &ColliderState| state.offset)
    }

    /// Moves its shape within the node, in the node's own pixels.
    #[track_caller]
    pub fn set_offset<M>(self, offset: impl IntoValue<Vec2, M>) {
        self.write("set_offset", |runtime, id| set_offset(runtime, id, offset.into_value()?));
    }

    /// Its outline, its own or its sibling's.
    #[track_caller]
    pub fn shape(self) -> Shape {
        self.read_state(|state: &ColliderState| {
            state.built.as_ref().map_or_else(|| shapes::rectangle(0, 0), |built| built.shape.clone())
        })
    }

    /// The width and height of its shape, before scaling.
    #[track_caller]
    pub fn size(self) -> Vec2 {
        self.shape().size()
    }

    /// The groups that it is in.
    #[track_caller]
    pub fn groups(self) -> Vec<String> {
        self.read_state(|state: &ColliderState| {
            state.group.iter().flat_map(|names| names.0.iter()).map(str::to_owned).collect()
        })
    }

    /// Whether it is in a group.
    #[track_caller]
    pub fn is_in(self, group: &str) -> bool {
        self.read_state(|state: &ColliderState| state.group.clone())
            .is_some_and(|names| names.0.iter().any(|name| name == group))
    }

    /// The layers that it is on.
    #[track_caller]
    pub fn layer(self) -> Layers {
        self.read(|runtime, id| runtime.tree.state::<ColliderState>(id).map(|state| state.layers(runtime, id).0))
            .unwrap_or(Layers::DEFAULT)
    }

    /// The layers that it meets.
    #[track_caller]
    pub fn mask(self) -> Layers {
        self.read(|runtime, id| runtime.tree.state::<ColliderState>(id).map(|state| state.layers(runtime, id).1))
            .unwrap_or(Layers::ALL)
    }

    /// The body that owns it.
    #[track_caller]
    pub fn body(self) -> Option<RigidBody> {
        self.owner()?.cast()
    }

    /// The detector that owns it.
    #[track_caller]
    pub fn detector(self) -> Option<Detector> {
        self.owner()?.cast()
    }

    /// The colliders that it meets this moment, oldest first. Unlike events, this does not wait for the next frame.
    #[track_caller]
    pub fn overlaps(self) -> Vec<Collider> {
        self.read(|runtime, id| {
            runtime.settle();
            runtime.tree[id]
                .collider
                .map_or_else(Vec::new, |collider| runtime.colliders(runtime.physics.meeting(collider)))
        })
    }

    /// Whether it meets any collider this moment.
    #[track_caller]
    pub fn is_colliding(self) -> bool {
        self.read(|runtime, id| {
            runtime.settle();
            runtime.tree[id].collider.is_some_and(|collider| !runtime.physics.meeting(collider).is_empty())
        })
    }

    /// Where and how hard it touches each collider that has entered and not exited.
    #[track_caller]
    pub fn contacts(self) -> Vec<Contact> {
        self.read(|runtime, id| {
            let contacts =
                runtime.tree[id].collider.map_or_else(Vec::new, |collider| runtime.active_contacts(Some(collider)));
            contacts
                .into_iter()
                .map(|contact| if contact.collider.key == id { contact } else { contact.flipped() })
                .collect()
        })
    }

    /// Its [contact](Self::contacts) with one collider.
    #[track_caller]
    pub fn contact_with(self, other: Collider) -> Option<Contact> {
        self.contacts().into_iter().find(|contact| contact.other == other)
    }

    #[track_caller]
    pub(crate) fn in_physics(self) -> Option<ColliderId> {
        self.read(|runtime, id| runtime.tree[id].collider)
    }

    #[track_caller]
    fn owner(self) -> Option<Node> {
        self.read(|runtime, id| runtime.tree.info[id].owner.map(|owner| runtime.handle(owner)))
    }
}

impl ColliderState {
    /// Its layer and its mask.
    fn layers(&self, runtime: &Runtime, id: NodeId) -> (Layers, Layers) {
        let of_owner = runtime.tree.info[id].owner.and_then(|owner| {
            let of_body = runtime.tree.state::<BodyState>(owner).map(|body| (body.layer, body.mask));
            of_body
                .or_else(|| runtime.tree.state::<DetectorState>(owner).map(|detector| (detector.layer, detector.mask)))
        });
        let (layer, mask) = of_owner.unwrap_or((Layers::DEFAULT, Layers::ALL));
        (self.layer.unwrap_or(layer), self.mask.unwrap_or(mask))
    }

    fn definition(&self, runtime: &Runtime, id: NodeId) -> ColliderDef {
        let (owner, (layer, mask)) = (runtime.tree.info[id].owner, self.layers(runtime, id));
        let names = |groups: &Option<Groups>| groups.as_ref().map(|groups| groups.0.clone());
        let owner_listens =
            |owner| runtime.listens::<BodyCollided>(owner) || runtime.listens::<DetectorCollided>(owner);
        ColliderDef {
            key: id.to_key(),
            body: owner.and_then(|owner| runtime.tree[runtime.tree.moved_by(owner)].body),
            filter: Filter {
                group: names(&self.group),
                collides_with: names(&self.collides_with),
                layer: layer.bits(),
                mask: mask.bits(),
            },
            is_disabled: !self.enabled || !runtime.tree[id].pace.is_active,
            is_sensor: self.is_sensor
                || owner.is_some_and(|owner| runtime.tree.state::<DetectorState>(owner).is_some()),
            is_static: self.is_static,
            is_one_way: self.one_way,
            is_swept: self.swept,
            reports_stay: runtime.listens::<Collided>(id)
                || runtime.listens::<TriggerStayed>(id)
                || owner.is_some_and(owner_listens),
            friction: self.friction,
            restitution: self.restitution,
            density: self.density,
        }
    }

    fn own_shape(&self) -> Option<&Shape> {
        self.shape.as_ref().filter(|shape| *shape.kind() != ShapeKind::SiblingTrimesh)
    }

    /// Has its shape lie where the geometry that it comes from is drawn, unless it has a place of its own.
    fn resolve_place(&self, runtime: &mut Runtime, id: NodeId) {
        let node = &runtime.tree[id];
        let is_placed =
            self.has_own_place || self.offset != Vec2::ZERO || node.local != Pose::default() || node.body.is_some();
        match self.source.filter(|_| self.own_shape().is_none() && !is_placed) {
            Some(source) => runtime.borrow_pose(id, source),
            None => runtime.return_pose(id),
        }
        runtime.settle();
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
                tree.state::<Self>(sibling)?
                    .source
                    .filter(|&source| tree.is_alive(source) && tree[source].parent == tree[id].parent)
            };
            let source_at =
                |sibling| tree.state::<GeometryState>(sibling).map(|_| sibling).or_else(|| of_collider(sibling));
            self.source = tree.earlier_siblings(id).chain(tree.later_siblings(id)).find_map(source_at);
            if let Some(source) = self.source {
                runtime.with_state(source, |geometry: &mut GeometryState, runtime, _| geometry.lead(id, &runtime.tree));
            }
        }
        let sibling =
            self.source.and_then(|source| runtime.tree.state::<GeometryState>(source)).map(|geometry| &geometry.shape);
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
        runtime.settle();
        let shape = self.resolve_shape(runtime, id).map_err(|problem| problem.of("shape"))?;
        self.resolve_place(runtime, id);
        let (def, global) = (self.definition(runtime, id), runtime.shape_transform(id));
        let motion = def.body.map_or(Motion::Static, |body| runtime.physics.body(body).def().motion);
        if matches!(shape.kind(), ShapeKind::Trimesh { .. }) && motion != Motion::Static {
            return Err(Problem::new(
                "a trimesh cannot be on a moving body; make the body static, or use `shapes::polygon`",
            )
            .of("shape"));
        }
        let is_new_shape = self.built.as_ref().is_none_or(|built| !built.is(&shape, self.offset));
        if let Some(collider) = runtime.tree[id].collider {
            runtime.physics.configure_collider(collider, def);
            if is_new_shape {
                let figure = self.built.insert(runtime.figures.get(shape, self.offset));
                runtime.physics.set_form(collider, figure.form(global.matrix2));
            }
        } else {
            check_scale(&shape, global.matrix2).map_err(|error| Problem::new(error).of("shape"))?;
            let form = self.built.insert(runtime.figures.get(shape, self.offset)).form(global.matrix2);
            runtime.tree[id].collider = Some(runtime.physics.add_collider(def, form, global.translation));
        }
        runtime.tree[id].is_carried = motion != Motion::Static;
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        runtime.tree.lent_poses.remove(&id);
        if let Some(collider) = runtime.tree[id].collider.take() {
            runtime.physics.remove_collider(collider);
        }
    }
}

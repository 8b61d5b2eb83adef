//! The collision phase of a frame: asks the physics world what changed, and delivers the events.
//!
//! Handlers may change anything. So a contact counts as begun only when its turn comes and it
//! still exists, and from then on the world owes exactly one end for it.

use std::mem::take;

use oxel_physics::{PairId, Touch};
use oxel_reactive::{flush, is_flush_due};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::collider::hears_of;
use super::contacts::{CollisionSystem, describe_contact};
use super::detector::DetectorState;
use super::events::{
    BodyCollided, BodyEntered, BodyExited, Collided, ColliderEntered, ColliderExited, DetectorCollided,
    DetectorEntered, DetectorExited, Impact, TriggerEntered, TriggerExited, TriggerStayed,
};
use super::handles::{Collider, Detector, RigidBody};
use super::moves::{flushed_physics, physics};
use super::ray_cast::{cast_rays, drop_dead_targets};
use super::state::Physics;
use crate::tree::node::NodeId;
use crate::world::catch_up::{catch_up_with, finish_phase};
use crate::world::events::{EventKind, emit, emit_with};
use crate::world::node::Handle;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_resource, with_runtime};

/// So many contacts have their listeners fetched together.
const PREFETCHED: usize = 32;

type Sides = [NodeId; 2];

#[derive(Default)]
pub(crate) struct ContactEvents {
    began: Vec<PairId>,
    staying: Vec<PairId>,
    ended: Vec<Touch>,
    /// By the two owners, the lesser first.
    owners: FxHashMap<Sides, OwnerContact>,
    /// Owners whose last contact has ended, unless another begins in the same frame.
    parting: Vec<Sides>,
}

resource!(ContactEvents);

#[derive(Default)]
struct OwnerContact {
    colliders: u32,
    /// The last frame in which it was reported as lasting.
    reported_in: Option<u32>,
}

impl CollisionSystem {
    /// Finds the contacts that have begun and ended, casts the rays, and delivers the events of both.
    pub(crate) fn run() {
        if !with_runtime(|runtime| runtime.time.frame.is_paused) {
            detect();
            flush();
            cast_rays();
        }
        // Each exit may destroy more, and the dead must stay readable until all have heard.
        loop {
            finish_phase();
            if !(deliver_ends() | deliver_partings() | drop_dead_targets()) {
                return;
            }
        }
    }
}

fn detect() {
    let (began, staying) = with_runtime(|runtime| {
        let events = runtime.resources.get_mut::<ContactEvents>();
        let (mut began, mut staying) = (take(&mut events.began), take(&mut events.staying));
        let world = &mut flushed_physics(runtime).world;
        world.detect(&mut began);
        world.staying(&mut staying);
        (began, staying)
    });
    deliver_ends();
    for pairs in began.chunks(PREFETCHED) {
        with_runtime(|runtime| {
            let world = &runtime.resources.get::<Physics>().world;
            runtime.prefetch_listeners(pairs.iter().flat_map(|&pair| world.keys_of(pair)).map(NodeId::from_key));
        });
        pairs.iter().copied().for_each(begin);
    }
    for &pair in &staying {
        catch_up_with_pair(pair);
        if let Some(touch) = with_runtime(|runtime| physics(runtime).world.touch(pair)) {
            stay(touch, false);
        }
    }
    with_resource(|events: &mut ContactEvents| {
        events.began = began;
        events.staying = staying;
    });
}

/// An earlier handler may have written a signal that disables or removes one of a pair.
#[inline]
fn catch_up_with_pair(pair: PairId) {
    if is_flush_due() {
        let keys: SmallVec<[u64; 2]> =
            with_runtime(|runtime| physics(runtime).world.keys_of(pair).into_iter().collect());
        keys.into_iter().map(NodeId::from_key).for_each(catch_up_with);
    }
}

/// Marks those who watch what the two sides of a contact touch.
#[inline]
fn note_contact_change(runtime: &mut Runtime, touch: Touch) {
    if runtime.watches.is_in_use() {
        runtime.note_change();
        touch.bodies.into_iter().flatten().for_each(|key| runtime.watches.touch(NodeId::from_key(key)));
    }
}

fn begin(pair: PairId) {
    catch_up_with_pair(pair);
    let Some((touch, impact, owners)) = with_runtime(|runtime| {
        let touch = physics(runtime).world.begin(pair)?;
        note_contact_change(runtime, touch);
        let wants_impact = touch.is_solid && colliders(touch).iter().any(|&id| runtime.listens::<Impact>(id));
        let impact = wants_impact.then(|| describe_contact(runtime, pair, touch));
        let new_owners = owners(touch).filter(|&sides| runtime.resources.get_mut::<ContactEvents>().join(sides));
        Some((touch, impact, new_owners))
    }) else {
        return;
    };
    let sides = colliders(touch);
    to_both::<ColliderEntered, Collider>(sides, Audience::All);
    if let Some(contact) = impact {
        emit::<Impact>(sides[0], contact);
        emit::<Impact>(sides[1], contact.flipped());
    }
    to_both::<Collided, Collider>(sides, Audience::Living);
    if touch.is_trigger {
        to_both::<TriggerEntered, Collider>(sides, Audience::All);
    }
    if let Some(owners) = owners {
        to_owners::<BodyEntered, DetectorEntered>(owners, Audience::All);
    }
    stay(touch, true);
}

fn stay(touch: Touch, has_just_begun: bool) {
    if !has_just_begun {
        to_both::<Collided, Collider>(colliders(touch), Audience::All);
    }
    if touch.is_trigger {
        to_both::<TriggerStayed, Collider>(colliders(touch), Audience::Living);
    }
    let is_first = |sides: &Sides| {
        with_runtime(|runtime| {
            let frame = Some(runtime.frame);
            let contact = runtime.resources.get_mut::<ContactEvents>().owners.get_mut(&ordered(*sides));
            contact.is_some_and(|contact| std::mem::replace(&mut contact.reported_in, frame) != frame)
        })
    };
    if let Some(owners) = owners(touch).filter(is_first) {
        to_owners::<BodyCollided, DetectorCollided>(owners, Audience::Living);
    }
}

/// Says whether there were any.
fn deliver_ends() -> bool {
    let ended = with_runtime(|runtime| {
        let mut ended = take(&mut runtime.resources.get_mut::<ContactEvents>().ended);
        physics(runtime).world.take_ended(&mut ended);
        ended.iter().for_each(|&touch| note_contact_change(runtime, touch));
        ended
            .iter()
            .copied()
            .filter_map(owners)
            .for_each(|sides| runtime.resources.get_mut::<ContactEvents>().leave(sides));
        ended
    });
    for touches in ended.chunks(PREFETCHED) {
        with_runtime(|runtime| runtime.prefetch_listeners(touches.iter().copied().flat_map(colliders)));
        for &touch in touches {
            to_both::<ColliderExited, Collider>(colliders(touch), Audience::Living);
            if touch.is_trigger {
                to_both::<TriggerExited, Collider>(colliders(touch), Audience::Living);
            }
        }
    }
    let were_any = !ended.is_empty();
    with_resource(|events: &mut ContactEvents| events.ended = ended);
    were_any
}

/// Says whether there were any.
fn deliver_partings() -> bool {
    let mut parting = with_resource(|events: &mut ContactEvents| take(&mut events.parting));
    let were_any = !parting.is_empty();
    for sides in parting.drain(..) {
        if with_resource(|events: &mut ContactEvents| events.part(sides)) {
            to_owners::<BodyExited, DetectorExited>(sides, Audience::Living);
        }
    }
    with_resource(|events: &mut ContactEvents| events.parting = parting);
    were_any
}

/// Who hears of a contact that was under way when one of its sides was destroyed.
#[derive(Clone, Copy, PartialEq)]
enum Audience {
    All,
    Living,
}

fn to_both<E: EventKind<Payload = H>, H: Handle>([a, b]: Sides, audience: Audience) {
    to_one::<E, H>(a, b, audience);
    to_one::<E, H>(b, a, audience);
}

#[inline]
fn to_one<E: EventKind<Payload = H>, H: Handle>(to: NodeId, other: NodeId, audience: Audience) {
    emit_with::<E>(to, |runtime| {
        let is_told = (audience == Audience::All || runtime.tree.is_alive(to)) && hears_of(runtime, to, other);
        is_told.then(|| runtime.handle(other))
    });
}

fn to_owners<OfBody: EventKind<Payload = RigidBody>, OfDetector: EventKind<Payload = Detector>>(
    [a, b]: Sides,
    audience: Audience,
) {
    for (to, other) in [(a, b), (b, a)] {
        if with_runtime(|runtime| runtime.state::<DetectorState>(other).is_some()) {
            to_one::<OfDetector, Detector>(to, other, audience);
        } else {
            to_one::<OfBody, RigidBody>(to, other, audience);
        }
    }
}

fn colliders(touch: Touch) -> Sides {
    touch.colliders.map(NodeId::from_key)
}

fn owners(touch: Touch) -> Option<Sides> {
    Some([touch.bodies[0]?, touch.bodies[1]?].map(NodeId::from_key))
}

fn ordered([a, b]: Sides) -> Sides {
    [a.min(b), a.max(b)]
}

impl ContactEvents {
    /// Counts a contact between two owners, and says whether they were apart.
    fn join(&mut self, sides: Sides) -> bool {
        let known = self.owners.len();
        self.owners.entry(ordered(sides)).or_default().colliders += 1;
        self.owners.len() > known
    }

    fn leave(&mut self, sides: Sides) {
        let contact = self.owners.get_mut(&ordered(sides)).expect("every end has had its beginning");
        contact.colliders -= 1;
        if contact.colliders == 0 {
            self.parting.push(sides);
        }
    }

    /// Forgets two owners if no contact is left between them, and says whether it did.
    fn part(&mut self, sides: Sides) -> bool {
        let is_over = self.owners.get(&ordered(sides)).is_some_and(|contact| contact.colliders == 0);
        is_over && self.owners.remove(&ordered(sides)).is_some()
    }

    pub fn owner_pair_count(&self) -> usize {
        self.owners.len()
    }
}

//! The collision phase of a frame: asks the physics world what changed, and delivers the events.
//!
//! Handlers may change anything. So a contact counts as begun only when its turn comes and it
//! still exists, and from then on the world owes exactly one end for it.

use std::mem::take;

use oxel_physics::{PairId, Touch};
use rustc_hash::FxHashMap;

use super::events::*;
use crate::hooks::events::{EventKind, emit, emit_with};
use crate::runtime::with_runtime;
use crate::tags::ray_cast;
use crate::tree::destroy::free_the_dead;
use crate::tree::{NodeId, watch};
use crate::{Collider, Detector, Handle, Node, RigidBody};

/// So many contacts have their listeners fetched together.
const PREFETCHED: usize = 32;

type Sides = [NodeId; 2];

#[derive(Default)]
pub(crate) struct Contacts {
    began: Vec<PairId>,
    staying: Vec<PairId>,
    ended: Vec<Touch>,
    /// By the two owners, the lesser first.
    owners: FxHashMap<Sides, OwnerContact>,
    /// Owners whose last contact has ended, unless another begins in the same frame.
    parting: Vec<Sides>,
}

#[derive(Default)]
struct OwnerContact {
    colliders: u32,
    /// The last frame in which it was reported as lasting.
    reported_in: Option<u32>,
}

pub(crate) fn run() {
    if !with_runtime(|runtime| runtime.stage.frame_time.is_paused) {
        let (began, staying) = with_runtime(|runtime| {
            runtime.settle();
            let (mut began, mut staying) = (take(&mut runtime.contacts.began), take(&mut runtime.contacts.staying));
            runtime.physics.detect(&mut began);
            runtime.physics.staying(&mut staying);
            (began, staying)
        });
        deliver_ends();
        for pairs in began.chunks(PREFETCHED) {
            with_runtime(|runtime| {
                runtime.prefetch_listeners(
                    pairs.iter().flat_map(|&pair| runtime.physics.keys_of(pair)).map(NodeId::from_key),
                )
            });
            pairs.iter().copied().for_each(begin);
        }
        for &pair in &staying {
            if let Some(touch) = with_runtime(|runtime| runtime.physics.touch(pair)) {
                stay(touch, false);
            }
        }
        with_runtime(|runtime| (runtime.contacts.began, runtime.contacts.staying) = (began, staying));
        ray_cast::cast_all();
    }
    // Each exit may destroy more, and the dead must stay readable until all have heard.
    while deliver_ends() | deliver_partings() | ray_cast::drop_dead_targets() {}
    watch::notify_all();
    free_the_dead();
}

fn begin(pair: PairId) {
    let Some((touch, impact, owners)) = with_runtime(|runtime| {
        let touch = runtime.physics.begin(pair)?;
        let wants_impact = touch.is_solid && colliders(touch).iter().any(|&id| runtime.listens::<Impact>(id));
        let impact = wants_impact.then(|| runtime.contact(pair, touch));
        let new_owners = owners(touch).filter(|&sides| runtime.contacts.join(sides));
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
            let contact = runtime.contacts.owners.get_mut(&ordered(*sides));
            contact.is_some_and(|contact| contact.reported_in.replace(runtime.frame) != Some(runtime.frame))
        })
    };
    if let Some(owners) = owners(touch).filter(is_first) {
        to_owners::<BodyCollided, DetectorCollided>(owners, Audience::Living);
    }
}

/// Says whether there were any.
fn deliver_ends() -> bool {
    let ended = with_runtime(|runtime| {
        let mut ended = take(&mut runtime.contacts.ended);
        runtime.physics.take_ended(&mut ended);
        ended.iter().copied().filter_map(owners).for_each(|sides| runtime.contacts.leave(sides));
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
    with_runtime(|runtime| runtime.contacts.ended = ended);
    were_any
}

/// Says whether there were any.
fn deliver_partings() -> bool {
    let mut parting = with_runtime(|runtime| take(&mut runtime.contacts.parting));
    let were_any = !parting.is_empty();
    for sides in parting.drain(..) {
        if with_runtime(|runtime| runtime.contacts.part(sides)) {
            to_owners::<BodyExited, DetectorExited>(sides, Audience::Living);
        }
    }
    with_runtime(|runtime| runtime.contacts.parting = parting);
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
        (audience == Audience::All || runtime.tree.is_alive(to)).then(|| runtime.handle(other))
    });
}

fn to_owners<OfBody: EventKind<Payload = RigidBody>, OfDetector: EventKind<Payload = Detector>>(
    [a, b]: Sides,
    audience: Audience,
) {
    for (to, other) in [(a, b), (b, a)] {
        if with_runtime(|runtime| runtime.handle::<Node>(other)).cast::<Detector>().is_some() {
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

impl Contacts {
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

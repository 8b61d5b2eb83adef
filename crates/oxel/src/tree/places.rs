//! The places that containers give their children, from which a child's own `position` shifts it.

use glam::Vec2;

use super::links::{Place, Tree};
use super::node::NodeId;
use super::pose::Pose;

impl Tree {
    /// A node's `position`, as a game sees it.
    #[inline]
    pub fn position_of(&self, id: NodeId) -> Vec2 {
        let node = &self[id];
        if node.layout.has_place { self.shift_of(id) } else { node.local.position }
    }

    /// Takes a node's new `position`, and gives the local position that this makes.
    #[inline]
    pub fn shift_to(&mut self, id: NodeId, shift: Vec2) -> Vec2 {
        match self[id].layout.has_place.then(|| self.places.get_mut(&id)).flatten() {
            Some(place) => {
                place.shift = shift;
                place.given + shift
            }
            None => shift,
        }
    }

    /// Puts a node at a place, without drawing it on its way there.
    pub fn give_place(&mut self, id: NodeId, given: Vec2) {
        let shift = self.position_of(id);
        let before = self.places.insert(id, Place { given, shift }).map_or(Vec2::ZERO, |place| place.given);
        self[id].layout.has_place = true;
        if given != before {
            self.jump_local(id, Pose { position: given + shift, ..self[id].local });
            self.mark_moved(id);
        }
    }

    /// Takes a subtree out of all layouts, for when it gets another parent.
    pub fn take_back_places(&mut self, top: NodeId) {
        let mut next = Some(top);
        while let Some(id) = next {
            if self[id].layout.has_place {
                self.give_place(id, Vec2::ZERO);
                self.places.remove(&id);
            }
            self[id].layout = Default::default();
            next = self.next_in(top, id);
        }
    }

    #[cold]
    fn shift_of(&self, id: NodeId) -> Vec2 {
        let (position, Place { given, shift }) = (self[id].local.position, self.places[&id]);
        // A drag or a body may have moved it since. Otherwise the shift is given back exactly.
        if position == given + shift { shift } else { position - given }
    }
}

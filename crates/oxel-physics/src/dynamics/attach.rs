//! Keeps colliders in their places on a body.

use glam::Affine2;

use crate::{BodyId, ColliderId, Movement, World};

impl World {
    #[inline]
    pub(crate) fn for_colliders_of(&mut self, id: BodyId, mut visit: impl FnMut(&mut Self, ColliderId)) {
        for index in 0..self.bodies[id].colliders.len() {
            visit(self, self.bodies[id].colliders[index]);
        }
    }

    /// Brings a body's colliders to where it is.
    pub(crate) fn sync_colliders(&mut self, id: BodyId, movement: Movement) {
        let frame = self.bodies[id].frame();
        self.for_colliders_of(id, |world, collider| {
            world.move_collider(collider, frame * world.attachments[collider].local, movement);
        });
    }

    pub(crate) fn attach_to_body(&mut self, collider: ColliderId) {
        let Some(id) = self.details[collider].def.body else { return };
        self.attachments.get_or_default(collider).index = self.bodies[id].colliders.len();
        self.bodies[id].colliders.push(collider);
        self.update_attachment(collider);
    }

    pub(crate) fn detach_from_body(&mut self, collider: ColliderId) {
        let Some(id) = self.details[collider].def.body else { return };
        let (body, index) = (&mut self.bodies[id], self.attachments[collider].index);
        body.colliders.swap_remove(index);
        body.is_mass_stale = true;
        if let Some(&swapped) = body.colliders.get(index) {
            self.attachments[swapped].index = index;
        }
        self.wake(id);
    }

    /// Records a collider's current pose as its pose relative to its body.
    pub(crate) fn update_attachment(&mut self, collider: ColliderId) {
        let detail = &self.details[collider];
        let Some(id) = detail.def.body else { return };
        let body = &mut self.bodies[id];
        let unturn = body.frame().matrix2.transpose();
        let offset = self.colliders[collider].position - body.position;
        self.attachments[collider].local =
            Affine2::from_mat2_translation(unturn * detail.form.linear(), unturn * offset);
        body.is_mass_stale = true;
        self.wake_as_placed(id);
    }
}

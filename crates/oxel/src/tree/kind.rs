//! What makes one tag differ from another.

use std::any::{Any, TypeId};
use std::num::NonZeroU8;

use glam::Affine2;
use oxel_render::DrawList;
use smallvec::SmallVec;

use super::{Life, NodeId};
use crate::Node;
use crate::error::Checked;
use crate::markup::rules::Rule;
use crate::runtime::Runtime;

/// A distance, rounded up to a power of two: the exponent of an `f32`, which fits in a gap of [`TreeNode`](super::TreeNode).
#[derive(Clone, Copy)]
pub(crate) struct Reach(NonZeroU8);

impl Reach {
    #[inline]
    pub fn new(pixels: f32) -> Self {
        Self(NonZeroU8::MIN.saturating_add((pixels.to_bits() >> 23) as u8))
    }

    #[inline]
    pub fn pixels(self) -> f32 {
        f32::from_bits(u32::from(self.0.get()) << 23)
    }
}

/// The state of a tag's node, and what the engine does with it at each stage of its life.
pub(crate) trait Kind: Any {
    fn state_type(&self) -> TypeId {
        TypeId::of::<Self>()
    }

    /// Once, when all of its mount is in the tree with its props set.
    fn enter(&mut self, _runtime: &mut Runtime, _id: NodeId) -> Checked {
        Ok(())
    }

    /// Passes its props on to the engine: after `enter`, and whenever one of them, or anything
    /// that it inherits, has changed.
    fn sync(&mut self, _runtime: &mut Runtime, _id: NodeId) -> Checked {
        Ok(())
    }

    /// The subtrees that must `sync` too when one of its props has changed.
    fn dependents(&self) -> SmallVec<[NodeId; 1]> {
        SmallVec::new()
    }

    /// What to run once its mount has succeeded. Unlike the other methods, that may call a game's code.
    fn starter(&self) -> Option<fn(Node)> {
        None
    }

    /// Takes back all that it gave the engine. It may not have entered, if its mount failed.
    fn leave(&mut self, _runtime: &mut Runtime, _id: NodeId) {}

    /// The shape that the pointer can be over, if it has one.
    fn pointer_area(&mut self) -> Option<&mut crate::input::area::Area> {
        None
    }

    /// Draws it, without its children. `transform` leads to frame pixels.
    fn draw(&mut self, _list: &mut DrawList, _transform: Affine2) {}

    /// It draws nothing further from the node than this, in the node's own pixels. A node that is
    /// further than that from the screen is skipped without a look at its kind.
    fn reach(&self) -> f32 {
        f32::INFINITY
    }
}

impl Runtime {
    /// Calls a method of a node's kind, which gets the runtime too.
    pub fn with_kind<R>(&mut self, id: NodeId, call: impl FnOnce(&mut dyn Kind, &mut Self) -> R) -> R {
        self.tree[id].reach = None;
        let mut kind = self.tree.info[id].kind.take().expect("a bound node whose kind is not in use");
        let result = call(&mut *kind, self);
        self.tree.info[id].kind = Some(kind);
        result
    }

    /// Like [`with_kind`](Self::with_kind), for a node that is known to have state of type `K`.
    pub fn with_state<K: Kind, R>(&mut self, id: NodeId, call: impl FnOnce(&mut K, &mut Self, NodeId) -> R) -> R {
        self.with_kind(id, |kind, runtime| {
            call((kind as &mut dyn Any).downcast_mut().expect("the node's own kind"), runtime, id)
        })
    }

    /// Sets one prop of a node's state. If the engine cannot take the value, the old one stays.
    pub fn set_prop<K: Kind, T: Rule>(&mut self, id: NodeId, field: fn(&mut K) -> &mut T, value: T) -> Checked {
        value.check()?;
        let swap = |runtime: &mut Self, value| std::mem::replace(field(runtime.state_of(id)), value);
        let old = swap(self, value);
        self.sync(id).inspect_err(|_| {
            swap(self, old);
            _ = self.sync(id);
        })
    }

    /// The state of a node that a typed handle names, and that is known to be bound.
    #[inline]
    pub fn state_of<K: Kind>(&mut self, id: NodeId) -> &mut K {
        self.tree.state_mut(id).expect("a handle's type matches its node")
    }

    pub fn is_started(&self, id: NodeId) -> bool {
        self.tree.life(id) == Some(Life::Alive)
    }

    /// Passes a change of a node's state on. A node that is still being built does that later.
    pub fn sync(&mut self, id: NodeId) -> Checked {
        if !self.is_started(id) {
            return Ok(());
        }
        let dependents = self.with_kind(id, |kind, runtime| kind.sync(runtime, id).map(|()| kind.dependents()))?;
        dependents.into_iter().try_for_each(|top| self.refresh(top).map_err(|(_, problem)| problem))
    }
}

//! The members of Fraxel's nodes that Oxel's lack.

use oxel_reactive::untrack;

use super::js::class::{Class, Object};
use super::vector::{Vector2, vector2};
use crate::game::control::use_game;
use crate::systems::animation::keyframes::Animation;
use crate::world::node::{Handle, Node};

/// Fraxel's `loop`, as a value.
pub trait AnimationMembers {
    /// The animation, which loops or does not.
    fn with_loop(self, is_looping: bool) -> Self;
}

impl AnimationMembers for Animation {
    fn with_loop(self, is_looping: bool) -> Self {
        Self { is_looping, ..self }
    }
}

/// Fraxel's members of every node.
pub trait NodeMembers: Handle {
    /// Makes a node its last child, and switches that on.
    #[track_caller]
    fn add_child(self, child: impl Handle) {
        child.into().set_parent(self);
        child.into().set_active(true);
    }

    /// Takes a child out of the game, until [`add_child`](Self::add_child) puts it back. It still ends with this node.
    #[track_caller]
    fn remove_child(self, child: impl Handle) {
        if untrack(|| child.into().parent()) == Some(self.into()) {
            child.into().set_active(false);
        }
    }

    /// Its parent. The root of a scene has none, and nor has a node that is gone.
    #[track_caller]
    fn parent_node(self) -> Option<Node> {
        untrack(|| self.into().parent()).filter(|&parent| parent != use_game())
    }

    /// Its script, if that is an object of this class or of a subclass.
    #[track_caller]
    fn script_as<T: Class>(self) -> Option<T> {
        self.into().script::<Object>()?.try_with(Object::cast)?
    }

    /// As `getParentScript`.
    #[track_caller]
    fn parent_script<T: Class>(self) -> Option<T> {
        self.parent_node()?.script_as()
    }

    /// As `getGlobalPosition`, which nothing follows.
    #[track_caller]
    fn get_global_position(self) -> Vector2 {
        vector2(untrack(|| self.into().global_position()))
    }
}

impl<H: Handle> NodeMembers for H {}

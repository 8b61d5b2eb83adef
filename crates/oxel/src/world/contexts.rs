//! The values that providers hand down the tree.

use std::any::Any;
use std::rc::Rc;

use crate::base::error::Origin;

pub(crate) struct Provision {
    /// Where its context was made, which tells that from every other.
    pub origin: Origin,
    pub value: Box<dyn Any>,
}

struct Link {
    provision: Provision,
    outer: Contexts,
}

/// The providers above some place, nearest first.
#[derive(Clone, Default)]
pub(crate) struct Contexts(Option<Rc<Link>>);

impl Contexts {
    /// The value of the nearest provider.
    pub fn get<T: 'static>(&self, context: Origin) -> Option<&T> {
        let mut links = std::iter::successors(self.0.as_deref(), |link| link.outer.0.as_deref());
        links.find_map(|link| link.provision.value.downcast_ref().filter(|_| link.provision.origin == context))
    }

    pub fn with(&self, provision: Provision) -> Self {
        Self(Some(Rc::new(Link { provision, outer: self.clone() })))
    }
}

/// A chain as deep as the tree must not be dropped by recursion.
impl Drop for Contexts {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Rc::into_inner) {
            self.0 = link.outer.0.take();
        }
    }
}

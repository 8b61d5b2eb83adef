//! The state of each system, kept so that the runtime need not know its type.

use std::any::Any;
use std::cell::OnceCell;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Raise it when the engine has more kinds of resource.
const MAX_RESOURCES: usize = 48;

/// State that a game has one of. It is made when it is first used. Declare one with [`resource!`].
pub(crate) trait Resource: Any + Default {
    /// Its place among the resources, which is the same in every game.
    fn index() -> usize;
}

/// Makes a type a [`Resource`].
macro_rules! resource {
    ($type:ty) => {
        impl $crate::world::resources::Resource for $type {
            #[inline]
            fn index() -> usize {
                static INDEX: std::sync::LazyLock<usize> =
                    std::sync::LazyLock::new($crate::world::resources::next_index);
                *INDEX
            }
        }
    };
}
pub(crate) use resource;

pub(crate) fn next_index() -> usize {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

pub(crate) struct Resources([OnceCell<Box<dyn Any>>; MAX_RESOURCES]);

impl Default for Resources {
    fn default() -> Self {
        Self([const { OnceCell::new() }; MAX_RESOURCES])
    }
}

impl Resources {
    #[inline]
    pub fn get<R: Resource>(&self) -> &R {
        self.0[R::index()].get_or_init(make::<R>).downcast_ref().expect("each resource has an index of its own")
    }

    #[inline]
    pub fn get_mut<R: Resource>(&mut self) -> &mut R {
        let slot = &mut self.0[R::index()];
        slot.get_or_init(make::<R>);
        slot.get_mut().and_then(|resource| resource.downcast_mut()).expect("each resource has an index of its own")
    }
}

#[cold]
fn make<R: Resource>() -> Box<dyn Any> {
    Box::<R>::default()
}

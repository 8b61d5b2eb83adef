//! Values that a game has one of, made when they are first asked for.

use std::any::{Any, TypeId};
use std::hash::Hash;
use std::rc::Rc;

use oxel_reactive::Scope;
use rustc_hash::FxHashMap;

use crate::world::call_context::in_context;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, try_with_runtime, with_runtime};
use crate::world::subscriber::CallContext;

/// By the type of the function that makes each, and what tells it from others of that type.
#[derive(Default)]
struct SharedValues(FxHashMap<TypeId, Box<dyn Any>>);

resource!(SharedValues);

/// The game's value for `key`. The first time, `make` makes it, and the hooks that this calls end with the game.
pub(crate) fn shared<K: Eq + Hash + 'static, T: Clone + 'static, F: FnOnce() -> T + 'static>(key: K, make: F) -> T {
    let known = try_with_runtime(|runtime| values::<K, T, F>(runtime).get(&key).cloned());
    // Cloning may run a game's code, so only the `Rc` is cloned inside the borrow.
    match known {
        Some(Some(value)) => T::clone(&value),
        Some(None) => {
            let value = Rc::new(in_context(CallContext::default(), || Scope::fallback().run(make)));
            with_runtime(|runtime| values::<K, T, F>(runtime).insert(key, value.clone()));
            T::clone(&value)
        }
        None => make(),
    }
}

fn values<K: 'static, T: 'static, F: 'static>(runtime: &mut Runtime) -> &mut FxHashMap<K, Rc<T>> {
    let SharedValues(by_maker) = runtime.resources.get_mut();
    let values = by_maker.entry(TypeId::of::<(K, F)>()).or_insert_with(|| Box::<FxHashMap<K, Rc<T>>>::default());
    values.downcast_mut().expect("a function makes values of one type")
}

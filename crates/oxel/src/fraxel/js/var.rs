//! Variables that several closures or modules share.

use std::any::type_name;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use crate::hooks::context::{Context, create_context, use_context};
use crate::world::runtime::peek_runtime;

/// A variable that its clones share: a captured `let`, a `useRef`, or a field that is assigned to.
///
/// Unlike a signal it tells nobody of a change, and it lives as long as any clone does.
pub struct Var<T>(Rc<RefCell<Option<T>>>);

impl<T> Var<T> {
    /// A new variable.
    pub fn new(value: T) -> Self {
        Self(Rc::new(RefCell::new(Some(value))))
    }

    /// A variable that gets its first value later.
    pub fn unset() -> Self {
        Self(Rc::default())
    }

    /// A clone of the value.
    ///
    /// # Panics
    ///
    /// If it has none yet.
    #[track_caller]
    pub fn get(&self) -> T
    where
        T: Clone,
    {
        let Some(value) = self.try_get() else {
            panic!("a `{}` was read before it was given a value; set it first", type_name::<T>())
        };
        value
    }

    fn try_get(&self) -> Option<T>
    where
        T: Clone,
    {
        self.0.borrow().clone()
    }

    /// Replaces the value.
    pub fn set(&self, value: T) {
        self.0.replace(Some(value));
    }
}

impl<T> Clone for Var<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A variable is equal only to its clones.
impl<T> PartialEq for Var<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: fmt::Debug> fmt::Debug for Var<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Holding the value while it prints is what ends a circle of objects.
        match self.0.try_borrow_mut().as_deref() {
            Ok(Some(value)) => value.fmt(f),
            Ok(None) => f.write_str("undefined"),
            Err(_) => f.write_str("[Circular]"),
        }
    }
}

/// A variable at the top of a module. Each game has its own, which is made when it is first read.
///
/// Before there is a game, as in the props of `<Game>`, each read makes its first value anew.
///
/// ```
/// use oxel::fraxel::*;
///
/// const BEST: Global<f64> = Global::new(|| 0.0);
///
/// # let _game = Headless::new(320, 180);
/// BEST.set(BEST.get() + 10.0);
/// assert_eq!(BEST.get(), 10.0);
/// ```
#[derive(Debug)]
pub struct Global<T> {
    make: fn() -> T,
    /// As a context's default it is made for the game, so a signal in it outlives scenes.
    first: Context<T>,
    assigned: Context<Var<T>>,
}

impl<T: Clone + 'static> Global<T> {
    /// A variable whose first value `make` gives.
    #[track_caller]
    pub const fn new(make: fn() -> T) -> Self {
        Self { make, first: create_context(make), assigned: create_context(Var::unset) }
    }

    /// A clone of the value.
    pub fn get(&self) -> T {
        if peek_runtime(|_| ()).is_none() {
            return (self.make)();
        }
        use_context(self.assigned).try_get().unwrap_or_else(|| use_context(self.first))
    }

    /// Replaces the value.
    pub fn set(&self, value: T) {
        use_context(self.assigned).set(value);
    }
}

/// As `Symbol(description)`: a text that no other call in this game gives.
pub fn symbol(description: &str) -> String {
    const MADE: Global<u64> = Global::new(|| 0);
    MADE.set(MADE.get() + 1);
    format!("{description}#{}", MADE.get())
}

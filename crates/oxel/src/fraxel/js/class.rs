//! Objects of classes, which may be a node's script.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use oxel_reactive::after_update;

use crate::hooks::script::{Roles, Script};
use crate::world::node::{Handle, Node};

/// Declares a class: a struct whose clones share its fields, each as a [`Var`](crate::fraxel::Var), and which derefs to its base class.
///
/// ```
/// use oxel::fraxel::*;
///
/// class! {
///     pub struct Entity: Object {
///         pub health: f64,
///     }
/// }
///
/// class! {
///     pub struct Zombie: Entity {}
/// }
///
/// let zombie = Zombie::blank();
/// zombie.health.set(60.0);
///
/// # let mut game = Headless::new(320, 180);
/// let node = game.mount(scene! { <transform script={zombie} /> }).unwrap();
/// let entity = node.script_as::<Entity>().unwrap();
/// assert!(entity.health.get() == 60.0 && entity.is::<Zombie>());
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __class {
    ($(#[$about:meta])* $visibility:vis struct $name:ident: $base:ty {
        $($(#[$about_field:meta])* $field_visibility:vis $field:ident: $type:ty),* $(,)?
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug)]
        $visibility struct $name {
            __base: $base,
            $($(#[$about_field])* $field_visibility $field: $crate::fraxel::Var<$type>,)*
        }

        impl $crate::fraxel::Class for $name {
            fn view(object: &$crate::fraxel::Object) -> ::core::option::Option<Self> {
                let ($($field,)*) = object.fields_of::<Self, ($($crate::fraxel::Var<$type>,)*)>()?;
                ::core::option::Option::Some(Self { __base: $crate::fraxel::Class::view(object)?, $($field,)* })
            }

            fn blank() -> Self {
                let made = Self { __base: $crate::fraxel::Class::blank(), $($field: $crate::fraxel::Var::unset(),)* };
                $crate::fraxel::Object::add_fields::<Self>(&made, ($(made.$field.clone(),)*));
                made
            }
        }

        impl ::core::ops::Deref for $name {
            type Target = $base;

            fn deref(&self) -> &$base {
                &self.__base
            }
        }

        impl ::core::cmp::PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.__base == other.__base
            }
        }

        impl $crate::__private::MaybeScript for $name {
            type Script = $crate::fraxel::Object;

            fn into_script(self) -> ::core::option::Option<Self::Script> {
                ::core::option::Option::Some($crate::fraxel::Object::clone(&self))
            }
        }
    };
}

/// What [`class!`](crate::fraxel::class) declares.
pub trait Class: Clone + 'static {
    /// A new object, whose fields have no values yet.
    fn blank() -> Self;

    #[doc(hidden)]
    fn view(object: &Object) -> Option<Self>;
}

/// An object of any [`Class`], and the base of each. It is equal only to its clones.
#[derive(Clone)]
pub struct Object(Rc<Shared>);

type Setup = Box<dyn FnOnce(&Object)>;

#[derive(Default)]
struct Shared {
    /// The variables that each of its classes declares.
    fields: RefCell<Vec<(TypeId, Box<dyn Any>)>>,
    node: Cell<Option<Node>>,
    setup: Cell<Option<Setup>>,
}

impl Object {
    /// The object as one of a class, if it is of that or of a subclass.
    pub fn cast<T: Class>(&self) -> Option<T> {
        T::view(self)
    }

    /// As `instanceof`.
    pub fn is<T: Class>(&self) -> bool {
        self.cast::<T>().is_some()
    }

    /// What tells it apart, for a struct that stands for it.
    pub fn identity(&self) -> Identity {
        Identity(self.clone())
    }

    /// The node whose `script` it is.
    ///
    /// # Panics
    ///
    /// Before that is mounted.
    #[track_caller]
    pub fn me<H: Handle>(&self) -> H {
        H::assume(self.0.node.get().expect("`me` was read before the script's node was mounted; read it in `setup`"))
    }

    /// Sets the method to call when its node is mounted. Hooks that this calls end with the node.
    pub fn on_mount<T: Class>(&self, setup: fn(&T)) {
        self.0.setup.set(Some(Box::new(move |object| object.cast().iter().for_each(setup))));
    }

    #[doc(hidden)]
    pub fn add_fields<T: Class>(&self, fields: impl Any) {
        self.0.fields.borrow_mut().push((TypeId::of::<T>(), Box::new(fields)));
    }

    #[doc(hidden)]
    pub fn fields_of<T: Class, Fields: Clone + 'static>(&self) -> Option<Fields> {
        self.0.fields.borrow().iter().find(|(class, _)| *class == TypeId::of::<T>())?.1.downcast_ref().cloned()
    }
}

impl Class for Object {
    fn blank() -> Self {
        Self(Rc::default())
    }

    fn view(object: &Object) -> Option<Self> {
        Some(object.clone())
    }
}

impl Script for Object {
    fn roles(roles: &mut Roles<Self>) {
        // This comes before any node starts, so a child's `onStart` can use `me`.
        let (object, node) = roles.carried();
        object.peek().0.node.set(Some(node));
    }

    fn setup(&mut self, _: Node) {
        let object = self.clone();
        // The method may look for this very script.
        after_update(move || object.0.setup.take().into_iter().for_each(|setup| setup(&object)));
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Object")
    }
}

/// A field that makes a struct equal only to its clones. For a struct that stands for an [`Object`], it derefs to that.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity(Object);

/// One that no other object has.
impl Default for Identity {
    fn default() -> Self {
        Self(Object::blank())
    }
}

impl Deref for Identity {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.0
    }
}

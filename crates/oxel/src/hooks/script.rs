//! A game's own data and methods on a node.

use std::any::Any;
use std::fmt;
use std::rc::Rc;

use oxel_reactive::{Signal, create_signal, untrack};

use crate::markup::mounting::Mounting;
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::world::call_context::in_context;
use crate::world::node::Node;
use crate::world::runtime::{Runtime, with_runtime};
use crate::world::subscriber::CallContext;
use crate::world::watches::Dependency;

/// A value that a node carries, for others to find: `<transform script={Enemy { health: 100 }}>`.
///
/// ```
/// # use oxel::prelude::*;
/// trait Hurts {
///     fn hurt(&mut self, amount: i32);
/// }
///
/// struct Zombie {
///     health: i32,
/// }
///
/// impl Hurts for Zombie {
///     fn hurt(&mut self, amount: i32) {
///         self.health -= amount;
///     }
/// }
///
/// impl Script for Zombie {
///     script_traits!(Hurts);
/// }
///
/// # let mut game = Headless::new(320, 180);
/// let zombie = game.mount(scene! { <transform script={Zombie { health: 50 }} /> }).unwrap();
/// zombie.find_script::<dyn Hurts>().unwrap().update(|target| target.hurt(20));
/// assert_eq!(zombie.find_script::<Zombie>().unwrap().with(|zombie| zombie.health), 30);
/// ```
pub trait Script: Sized + 'static {
    /// Runs once, when the node `me` is mounted. Hooks that it calls end with the node.
    ///
    /// Until it returns, reach the script through `self` only. Its handlers and effects can use [`Node::script`].
    fn setup(&mut self, me: Node) {
        _ = me;
    }

    /// Says what else the script can be found as. [`script_traits!`](crate::script_traits) writes this for traits.
    fn roles(roles: &mut Roles<Self>) {
        _ = roles;
    }
}

/// Inside an `impl Script`, lets the script be found as each of some traits: `script_traits!(Hurts, Talks);`.
#[macro_export]
macro_rules! script_traits {
    ($($role:path),+ $(,)?) => {
        fn roles(roles: &mut $crate::Roles<Self>) {
            $(roles.add::<dyn $role>(|script| script, |script| script);)+
        }
    };
}

/// The types that a script `S` can be found as.
pub struct Roles<S> {
    script: Signal<S>,
    node: Node,
    /// A `ScriptRef` of each.
    handles: Vec<Box<dyn Any>>,
}

impl<S: 'static> Roles<S> {
    /// The script, and the node that carries it.
    pub(crate) fn carried(&self) -> (Signal<S>, Node) {
        (self.script, self.node)
    }

    /// Lets the script be found as a `T`: a trait that it implements, or a field that several scripts share.
    #[track_caller]
    pub fn add<T: ?Sized + 'static>(&mut self, view: fn(&S) -> &T, view_mut: fn(&mut S) -> &mut T) {
        let access: Rc<dyn Access<T>> = Rc::new(Role { script: self.script, view, view_mut });
        self.handles.push(Box::new(ScriptRef { node: self.node, access: create_signal(access) }));
    }
}

/// Reaches a `T` in a script whose own type is not known.
trait Access<T: ?Sized> {
    #[track_caller]
    fn with(&self, read: &mut dyn FnMut(&T));
    #[track_caller]
    fn update(&self, change: &mut dyn FnMut(&mut T));
}

struct Role<S, T: ?Sized> {
    script: Signal<S>,
    view: fn(&S) -> &T,
    view_mut: fn(&mut S) -> &mut T,
}

impl<S: 'static, T: ?Sized> Access<T> for Role<S, T> {
    fn with(&self, read: &mut dyn FnMut(&T)) {
        self.script.with(|script| read((self.view)(script)));
    }

    fn update(&self, change: &mut dyn FnMut(&mut T)) {
        self.script.update(|script| change((self.view_mut)(script)));
    }
}

/// A `Copy` handle to a node's script. It is reactive as a [`Signal`] is, and lives as long as the node can be read.
pub struct ScriptRef<T: ?Sized> {
    node: Node,
    access: Signal<Rc<dyn Access<T>>>,
}

impl<T: ?Sized + 'static> ScriptRef<T> {
    /// The node that carries the script.
    pub fn node(self) -> Node {
        self.node
    }

    /// Reads the script.
    ///
    /// # Panics
    ///
    /// Once its node is gone. [`try_with`](Self::try_with) does not.
    #[track_caller]
    pub fn with<R>(self, read: impl FnOnce(&T) -> R) -> R {
        let Some(result) = self.try_with(read) else {
            panic!("the script `{}` was read after its node was destroyed; use `try_with`", std::any::type_name::<T>())
        };
        result
    }

    /// A copy of the script.
    ///
    /// # Panics
    ///
    /// Once its node is gone.
    #[track_caller]
    pub fn get(self) -> T
    where
        T: Clone,
    {
        self.with(T::clone)
    }

    /// Reads the script, or gives `None` once its node is gone.
    #[track_caller]
    pub fn try_with<R>(self, read: impl FnOnce(&T) -> R) -> Option<R> {
        let (mut read, mut result) = (Some(read), None);
        self.access()?.with(&mut |script| result = read.take().map(|read| read(script)));
        result
    }

    /// Changes the script, then tells those who read it. Once its node is gone this does nothing.
    ///
    /// # Panics
    ///
    /// If `change` uses this same script through a handle.
    #[track_caller]
    pub fn update(self, change: impl FnOnce(&mut T)) {
        self.try_update(change);
    }

    /// Like [`update`](Self::update), but returns what `change` does; `None` once the node is gone.
    #[track_caller]
    pub fn try_update<R>(self, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        let (mut change, mut result) = (Some(change), None);
        self.access()?.update(&mut |script| result = change.take().map(|change| change(script)));
        result
    }

    fn access(self) -> Option<Rc<dyn Access<T>>> {
        // Using a script counts as using its node, for who owns the hook that is running.
        self.node.visit(|_, _| ());
        untrack(|| self.access.try_get())
    }
}

impl<T: ?Sized> Clone for ScriptRef<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for ScriptRef<T> {}

impl<T: ?Sized> PartialEq for ScriptRef<T> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<T: ?Sized> Eq for ScriptRef<T> {}

impl<T: ?Sized> fmt::Debug for ScriptRef<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", std::any::type_name::<T>(), self.node)
    }
}

/// A [`Script`], or an `Option` of one.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a script", label = "add `impl Script for {Self} {{}}`")]
pub trait MaybeScript {
    /// The script that the node carries.
    type Script: Script;

    /// That script, if there is one.
    fn into_script(self) -> Option<Self::Script>;
}

#[diagnostic::do_not_recommend]
impl<S: Script> MaybeScript for S {
    type Script = S;

    fn into_script(self) -> Option<S> {
        Some(self)
    }
}

#[diagnostic::do_not_recommend]
impl<S: MaybeScript> MaybeScript for Option<S> {
    type Script = S::Script;

    fn into_script(self) -> Option<S::Script> {
        self?.into_script()
    }
}

impl<H, A, B> Tag<H, A, B> {
    /// A [`Script`] for the node to carry, or an `Option` of one.
    pub fn script(self, script: impl MaybeScript) -> Self {
        match script.into_script() {
            Some(script) => self.carrying(script),
            None => self,
        }
    }

    fn carrying<S: Script>(self, script: S) -> Self {
        self.attach(move |node| {
            let scope = with_runtime(|runtime| runtime.scope_of(node.key));
            let roles = scope.run(|| {
                let mut roles = Roles { script: create_signal(script), node, handles: Vec::new() };
                roles.add::<S>(|script| script, |script| script);
                S::roles(&mut roles);
                roles
            });
            // Without its component, so that `use_update` in `setup` follows this node.
            let context = CallContext { component: None, node: node.key };
            let setup = move || {
                if scope.is_running() {
                    in_context(context, || scope.run(|| roles.script.update(|script| script.setup(node))));
                }
            };
            with_runtime(|runtime| {
                runtime.info[node.key].extras_mut().script = roles.handles.into();
                runtime.resources.get_mut::<Mounting>().on_start(setup);
            });
        })
    }
}

impl Node {
    /// The node's own script, if it is a `T` or has that [role](Script::roles).
    #[track_caller]
    pub fn script<T: ?Sized + 'static>(self) -> Option<ScriptRef<T>> {
        self.read(Dependency::Own, |runtime, id| find_role(runtime, id))
    }

    /// The nearest script that is a `T` or has that [role](Script::roles): the node's own, or an ancestor's.
    #[track_caller]
    pub fn find_script<T: ?Sized + 'static>(self) -> Option<ScriptRef<T>> {
        self.read(Dependency::Own, |runtime, id| runtime.tree.lineage(id).find_map(|up| find_role(runtime, up)))
    }
}

fn find_role<T: ?Sized + 'static>(runtime: &Runtime, id: NodeId) -> Option<ScriptRef<T>> {
    runtime.info[id].extras.as_ref()?.script.iter().find_map(|handle| handle.downcast_ref().copied())
}

//! Where in the game the code that is running was written.

use std::cell::Cell;

use super::contexts::Contexts;
use super::runtime::{Runtime, peek_runtime};
use super::subscriber::CallContext;

thread_local! {
    static CONTEXT: Cell<Option<CallContext>> = const { Cell::new(None) };
    /// Whether the panic that is under way has been placed.
    static IS_PANIC_PLACED: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn current_context() -> CallContext {
    CONTEXT.get().unwrap_or_default()
}

/// Runs a game's code as written in `context`. If it panics, a note says where that is.
#[inline]
pub(crate) fn in_context<R>(context: CallContext, body: impl FnOnce() -> R) -> R {
    struct Restore(Option<CallContext>);
    impl Drop for Restore {
        #[cold]
        fn drop(&mut self) {
            place_panic(CONTEXT.replace(self.0), self.0.is_none());
        }
    }
    let on_panic = Restore(CONTEXT.replace(Some(context)));
    let result = body();
    CONTEXT.set(std::mem::ManuallyDrop::new(on_panic).0);
    result
}

fn place_panic(context: Option<CallContext>, is_outermost: bool) {
    if !IS_PANIC_PLACED.replace(!is_outermost)
        && let Some(place) = context.and_then(|context| peek_runtime(|runtime| runtime.describe_context(context)))
    {
        eprintln!("oxel: the panic came from {place}");
    }
}

/// Goes on in another context. It is only for use inside [`in_context`], which restores the outer one.
#[inline]
pub(crate) fn switch_context(context: CallContext) {
    // Unlike `set`, this is inlined.
    CONTEXT.with(|current| current.set(Some(context)));
}

impl Runtime {
    pub fn contexts_at(&self, context: CallContext) -> Contexts {
        let of_component =
            context.component.and_then(|scope| self.owners.by_scope.get(scope)).map(|owner| &owner.contexts);
        of_component.or_else(|| self.info.get(context.node).map(|info| &info.contexts)).cloned().unwrap_or_default()
    }

    fn describe_context(&self, context: CallContext) -> String {
        // A hook's node is the one that its component stands in, which says less than the component's own.
        let is_own = self.info.get(context.node).is_some_and(|info| info.component == context.component);
        let owner = context.component.and_then(|scope| self.owners.by_scope.get(scope));
        let root = owner.filter(|_| !is_own).and_then(|owner| owner.roots.last().copied());
        let node =
            root.into_iter().chain([context.node]).find(|&id| self.tree.get(id).is_some()).map(|id| self.describe(id));
        match (owner.and_then(|owner| owner.name), node) {
            (Some((component, _)), Some(node)) => format!("the component <{component}>, at {node}"),
            (Some((component, _)), None) => format!("the component <{component}>"),
            (None, node) => node.unwrap_or_else(|| "a hook outside every component".to_owned()),
        }
    }
}

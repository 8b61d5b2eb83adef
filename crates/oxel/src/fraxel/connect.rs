//! Listening to a trigger until told to stop.

use super::js::array::Array;
use super::js::func::Listener;
use super::js::var::Var;
use crate::hooks::context::{create_context, use_context};
use crate::hooks::state::use_cleanup;
use crate::hooks::trigger::{Trigger, use_trigger};

/// Fraxel's `connect` and `disconnect`. Where nothing disconnects, [`use_trigger`] is simpler.
pub trait Connect<T> {
    /// Calls a [`Func`](super::Func) each time that it is emitted, until that is disconnected or the calling
    /// component ends. Connecting it again changes nothing.
    #[track_caller]
    fn connect(self, listener: impl Listener<T>);

    /// Stops calling it.
    fn disconnect(self, listener: impl Listener<T>);
}

#[derive(Clone, PartialEq)]
struct Connection<T, L> {
    trigger: Trigger<T>,
    listener: L,
    is_open: Var<bool>,
}

/// The game's open connections of these types.
fn connections<T: Clone + 'static, L: Listener<T>>() -> Array<Connection<T, L>> {
    use_context(create_context(Array::new))
}

impl<T: Clone + 'static> Connect<T> for Trigger<T> {
    fn connect(self, listener: impl Listener<T>) {
        let all = connections();
        if all.some(|known| known.trigger == self && listener == known.listener) {
            return;
        }
        let is_open = Var::new(true);
        all.push(Connection { trigger: self, listener: listener.clone(), is_open: is_open.clone() });
        let own = is_open.clone();
        use_cleanup(move || close(&all, |known| known.is_open == own));
        use_trigger(self, move |payload| {
            if is_open.get() {
                listener.hear(payload);
            }
        });
    }

    fn disconnect(self, listener: impl Listener<T>) {
        close(&connections(), |known| known.trigger == self && listener == known.listener);
    }
}

fn close<T: Clone, L: Clone>(all: &Array<Connection<T, L>>, is_wanted: impl FnMut(Connection<T, L>) -> bool) {
    let index = all.find_index(is_wanted);
    if index >= 0.0 {
        all.splice(index, 1.0, []).for_each(|closed| closed.is_open.set(false));
    }
}

//! A tween as something that a task waits for.

use std::pin::Pin;

use super::tween::Tween;
use crate::hooks::task::{Started, Waker, stop_on_drop};
use crate::hooks::waiting::{next_frame, until};

/// Awaiting it ends when it is complete or stopped. If the task has started it and stops waiting, as in a race, it is
/// stopped.
impl IntoFuture for Tween {
    type Output = ();
    type IntoFuture = Pin<Box<dyn Future<Output = ()>>>;

    fn into_future(self) -> Self::IntoFuture {
        let own = stop_on_drop(self);
        let was_refused = own.is_some() && self.is_over();
        Box::pin(async move {
            let (_own, waker) = (own, Waker::of_current_task());
            // As one of no length does, so that a loop around it does not hang.
            if was_refused {
                next_frame().await;
            }
            self.on_complete(move || waker.wake());
            until(move || self.is_over()).await;
        })
    }
}

//! A tween as something that a task waits for.

use std::pin::Pin;

use super::tween::Tween;
use crate::hooks::task::{Started, Waker, has_started_here};
use crate::hooks::waiting::until;

/// Awaiting it ends when it is complete or stopped. If the task has started it and stops waiting, as in a race, it is
/// stopped.
impl IntoFuture for Tween {
    type Output = ();
    type IntoFuture = Pin<Box<dyn Future<Output = ()>>>;

    fn into_future(self) -> Self::IntoFuture {
        let own = has_started_here(&self).then(|| StopOnDrop(self));
        Box::pin(async move {
            let (_own, waker) = (own, Waker::of_current_task());
            self.on_complete(move || waker.wake());
            until(move || self.is_over()).await;
        })
    }
}

struct StopOnDrop(Tween);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

//! Fraxel's tweens.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use oxel_geometry::Number;

use super::time::{every_frame, now};
use crate::world::node::Node;

/// A tween as Fraxel runs it: through a pause, and after its component has ended. Its first frame gives `from`.
///
/// For one that follows the pause and ends with its component, use [`tween`](fn@crate::tween).
#[derive(Clone)]
pub struct TweenController(Rc<State>);

struct State {
    duration: f64,
    elapsed: Cell<f64>,
    /// Takes how far the value has come, from 0 to 1.
    apply: RefCell<Box<dyn FnMut(f64)>>,
    easing: RefCell<Box<dyn Fn(f64) -> f64>>,
    on_complete: RefCell<Vec<Box<dyn FnMut()>>>,
    /// The node that runs it, while it plays.
    driver: Cell<Option<Node>>,
}

impl TweenController {
    /// Starts running a number from `from` to `to` over some seconds, giving it to `apply` in each frame.
    #[track_caller]
    pub fn start(
        from: impl Number,
        to: impl Number,
        seconds: impl Number,
        mut apply: impl FnMut(f64) + 'static,
    ) -> Self {
        let (from, to) = (from.to_f64(), to.to_f64());
        let tween = Self(Rc::new(State {
            duration: seconds.to_f64(),
            elapsed: Cell::new(0.0),
            apply: RefCell::new(Box::new(move |share| apply(from + (to - from) * share))),
            easing: RefCell::new(Box::new(|share| share)),
            on_complete: RefCell::default(),
            driver: Cell::new(None),
        }));
        tween.resume();
        tween
    }

    /// Sets its curve: one of [`easing`](crate::easing), or a function of your own.
    pub fn easing<N: Number + 'static>(self, curve: impl Fn(N) -> N + 'static) -> Self {
        *self.0.easing.borrow_mut() = Box::new(move |share| curve(N::from_f64(share)).to_f64());
        self
    }

    /// Calls `then` each time that it reaches its end.
    pub fn on_complete(self, then: impl FnMut() + 'static) -> Self {
        self.0.on_complete.borrow_mut().push(Box::new(then));
        self
    }

    /// Holds each but the first until the one before it is complete.
    pub fn sequence(tweens: impl IntoIterator<Item = Self>) {
        let tweens: Vec<Self> = tweens.into_iter().collect();
        for pair in tweens.windows(2) {
            let next = pair[1].clone();
            next.pause();
            pair[0].clone().on_complete(move || next.resume());
        }
        Self::parallel(tweens.into_iter().take(1));
    }

    /// Has all play.
    pub fn parallel(tweens: impl IntoIterator<Item = Self>) {
        tweens.into_iter().for_each(|tween| tween.resume());
    }

    /// Holds it where it is.
    pub fn pause(&self) {
        self.0.driver.take().into_iter().for_each(Node::destroy);
    }

    /// Lets it go on, unless it is playing.
    #[track_caller]
    pub fn resume(&self) {
        if !self.is_playing() {
            let (tween, mut last) = (self.clone(), None);
            let driver = every_frame(move || tween.advance((now() - last.replace(now()).unwrap_or_else(now)) / 1000.0));
            self.0.driver.set(driver);
        }
    }

    /// Holds it, and sets it back to its start.
    pub fn stop(&self) {
        self.pause();
        self.0.elapsed.set(0.0);
    }

    /// Whether it is neither paused, stopped nor complete.
    pub fn is_playing(&self) -> bool {
        self.0.driver.get().is_some()
    }

    /// How much of its time has passed, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let share = self.0.elapsed.get() / self.0.duration;
        // The sum of a duration's frames may fall short of it in the last digits.
        if share < 1.0 - 1e-9 { share } else { 1.0 }
    }

    fn advance(&self, seconds: f64) {
        self.0.elapsed.set(self.0.elapsed.get() + seconds);
        let progress = self.progress();
        let share = if progress < 1.0 { self.0.easing.borrow()(progress) } else { 1.0 };
        self.0.apply.borrow_mut()(share);
        if progress == 1.0 {
            let driver = self.0.driver.take();
            let mut listeners = self.0.on_complete.take();
            listeners.iter_mut().for_each(|then| then());
            self.0.on_complete.borrow_mut().splice(..0, listeners);
            driver.into_iter().for_each(Node::destroy);
        }
    }
}

/// A tween is equal only to its clones.
impl PartialEq for TweenController {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for TweenController {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TweenController").field("progress", &self.progress()).finish()
    }
}

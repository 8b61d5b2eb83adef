//! Decides when to ask for a picture.
//!
//! The game moves on when the system grants one, so where that waits for the display, the display sets the pace. The
//! timer here only holds back the drivers that do not wait, and keeps a hidden game running.

use std::time::{Duration, Instant};

const USUAL_MILLIHERTZ: u32 = 60_000;

/// Windows reports 59.94 Hz as 59. A timer that is slower than the display would show one picture twice each second.
const HEADROOM_MILLIHERTZ: u32 = 1000;

/// A picture that has not been granted for so long is not waited for. It is less than a game can catch up on.
const PATIENCE: Duration = Duration::from_millis(40);

/// Wayland tells of no move to another monitor, and knows of none at first.
const MONITOR_CHECK: Duration = Duration::from_millis(500);

pub(super) struct Pacer {
    period: Duration,
    next_request: Instant,
    last_tick: Instant,
    is_waiting: bool,
    next_monitor_check: Instant,
}

#[derive(Debug, PartialEq)]
pub(super) enum Due {
    Nothing,
    Picture,
    /// The last picture never came, so the game must move on without one.
    Overdue,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { period: Duration::ZERO, next_request: now, last_tick: now, is_waiting: false, next_monitor_check: now }
    }

    /// `millihertz` gives the rate of the window's monitor.
    pub fn poll(&mut self, now: Instant, millihertz: impl FnOnce() -> Option<u32>) -> Due {
        if now < self.next_request {
            return Due::Nothing;
        }
        if now >= self.next_monitor_check {
            let rate = millihertz().filter(|rate| (20_000..=1_000_000).contains(rate)).unwrap_or(USUAL_MILLIHERTZ);
            self.period = Duration::from_secs(1000) / (rate + HEADROOM_MILLIHERTZ);
            self.next_monitor_check = now + MONITOR_CHECK;
        }
        self.next_request = (self.next_request + self.period).max(now);
        let was_waiting = std::mem::replace(&mut self.is_waiting, true);
        if was_waiting && now - self.last_tick >= PATIENCE { Due::Overdue } else { Due::Picture }
    }

    pub fn next_request(&self) -> Instant {
        self.next_request
    }

    pub fn note_picture(&mut self) {
        self.is_waiting = false;
    }

    /// Gives the time since the last tick.
    pub fn tick(&mut self, now: Instant) -> Duration {
        now - std::mem::replace(&mut self.last_tick, now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is due in the second second, with a monitor's rate for each moment.
    fn dues(grants_pictures: bool, millihertz: impl Fn(Duration) -> Option<u32>) -> Vec<(Due, Duration)> {
        let start = Instant::now();
        let (mut pacer, mut dues) = (Pacer::new(start), Vec::new());
        while let now = pacer.next_request()
            && now - start < Duration::from_secs(2)
        {
            let due = pacer.poll(now, || millihertz(now - start));
            if grants_pictures {
                pacer.note_picture();
            }
            if grants_pictures || due == Due::Overdue {
                let elapsed = pacer.tick(now);
                dues.extend((now - start >= Duration::from_secs(1)).then_some((due, elapsed)));
            }
        }
        dues
    }

    #[test]
    fn a_rate_that_is_rounded_down_still_gets_a_picture_for_each_refresh() {
        let refresh = Duration::from_secs_f64(1.0 / 59.94);
        let dues = dues(true, |_| Some(59_000));
        assert!(dues.len() <= 61 && dues.iter().all(|(due, elapsed)| *due == Due::Picture && *elapsed <= refresh));
    }

    #[test]
    fn a_monitor_that_is_known_only_later_is_followed() {
        let count = dues(true, |time| (time > Duration::from_millis(100)).then_some(144_000)).len();
        assert!((144..=146).contains(&count), "{count}");
    }

    #[test]
    fn a_game_that_gets_no_pictures_loses_no_time() {
        let (mut clock, dues) = (crate::Clock::new(1.0 / 60.0), dues(false, |_| None));
        let steps: u32 = dues.iter().map(|&(_, elapsed)| clock.advance(elapsed)).sum();
        assert!((57..=63).contains(&steps), "{steps}");
    }
}

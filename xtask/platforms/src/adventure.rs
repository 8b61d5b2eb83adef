//! Wickhollow, which ships inside the arcade.

use image::{Rgb, RgbImage};
use xtask_support::process::{Outcome, passed, pause, until};

use crate::play::{GOLD, Key, Seat, is_menu, share_of};
use crate::workshop::Workshop;

/// Of the grass in the village, while the beacon burns.
const MOSS: Rgb<u8> = Rgb([0x34, 0x85, 0x53]);
/// Of the button that has the focus.
const SLATE: Rgb<u8> = Rgb([0x74, 0x6c, 0x94]);

/// From the arcade's menu to the first save point.
pub fn play<S: Seat>(seat: &mut S, workshop: &Workshop, place: &str, has_saved: impl Fn(&mut S) -> bool) -> Outcome {
    let name = |what| format!("{place}-adventure-{what}");
    let has = |color, least| move |picture: &RgbImage| (share_of(picture, color) > least).then_some(());
    seat.sees(workshop, &name("menu"), is_menu)?;
    [Key::Down, Key::Right, Key::Right, Key::Enter].into_iter().try_for_each(|key| seat.tap(key))?;
    seat.sees(workshop, &name("title"), |picture| has(SLATE, 0.015)(picture).and(has(GOLD, 0.005)(picture)))?;
    seat.tap(Key::Enter)?;
    seat.sees(workshop, &name("cut-scene"), has(MOSS, 0.15))?;
    // The transition hears no keys.
    pause(1000);
    seat.tap(Key::Escape)?;
    seat.sees(workshop, &name("night"), |picture| (share_of(picture, MOSS) < 0.1).then_some(()))?;

    // The shrine is below the hero and to the left.
    seat.tap(Key::Down).and_then(|()| seat.tap(Key::Down))?;
    until("a save at the shrine", || {
        seat.tap(Key::Left).and_then(|()| seat.tap(Key::Space))?;
        Ok(has_saved(seat).then_some(()))
    })?;
    seat.sees(workshop, &name("saved"), |_| Some(()))?;
    passed("Wickhollow's cut-scene is skipped, and its hero walks to a shrine and saves");
    Ok(())
}

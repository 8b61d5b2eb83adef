//! Several players at one machine.

use glam::Vec2;
use oxel_geometry::Number;
use oxel_platform::{GamepadAxis, InputEvent};

use super::action::{Action, Control};
use super::device::Device;
use super::query::claim;
use super::rumble::rumble;
use super::seats::{LocalPlayer, Seats};
use super::state::{Happening, InputState};
use super::view::{View, ask, is_bound};
use crate::hooks::state::use_update;
use crate::world::runtime::{Runtime, with_runtime};

/// The players at this machine, each with a [`Device`]. They outlive scenes, and every question is reactive.
///
/// ```
/// # use oxel::prelude::*;
/// # let mut game = Headless::new(320, 180);
/// const JUMP: Action = Action::new().key(Key::Space).key(Key::Enter).gamepad(GamepadButton::South);
/// use_join(JUMP, 4);
///
/// game.gamepad(1).tap(GamepadButton::South);
/// game.step(1);
///
/// assert_eq!(Players::all()[0].device(), Some(Device::Gamepad(1)));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Players;

impl Players {
    /// All who have joined and not left, in the order of their indices.
    #[track_caller]
    pub fn all() -> Vec<LocalPlayer> {
        ask((), |view| view.runtime.resources.get::<Seats>().0.iter().map(|&(player, _)| player).collect())
    }

    /// Adds a player with the lowest index that is free. If someone has any part of that device, it gives them.
    #[track_caller]
    pub fn join(device: Device) -> LocalPlayer {
        let serial = with_runtime(Runtime::next_serial);
        change_seats(|seats| {
            seats.owner_of(device).unwrap_or_else(|| {
                let index =
                    seats.0.iter().enumerate().take_while(|(index, (player, _))| player.index == *index).count();
                seats.0.insert(index, (LocalPlayer { index, serial }, device));
                LocalPlayer { index, serial }
            })
        })
    }
}

/// While the calling component runs, a press of `control` on a free gamepad or half of the keyboard adds a player, up
/// to `most` in all.
#[track_caller]
pub fn use_join(control: impl Control, most: usize) {
    use_update(move |_| {
        let action = claim(control);
        let devices: Vec<Device> = ask(action, move |view| {
            view.new_presses().filter(|&press| is_bound(action, press)).map(|press| press.source.device).collect()
        });
        for device in devices {
            if Players::all().len() < most {
                Players::join(device);
            }
        }
    });
}

impl LocalPlayer {
    /// Its place, from 0. That stays the same while others come and go.
    pub fn index(self) -> usize {
        self.index
    }

    /// What it plays with; `None` once it has left.
    #[track_caller]
    pub fn device(self) -> Option<Device> {
        ask(self, move |view| self.device_in(view.runtime))
    }

    /// False once it has left, and while its gamepad is unplugged. It then gets the next free one that is plugged in
    /// or pressed.
    #[track_caller]
    pub fn is_connected(self) -> bool {
        ask(self, move |view| self.device_in(view.runtime).is_some_and(|device| is_there(view.input, device)))
    }

    /// Frees its index and its device.
    #[track_caller]
    pub fn leave(self) {
        change_seats(|seats| seats.0.retain(|&(player, _)| player != self));
    }

    /// Like [`Input::pressed`](crate::Input::pressed).
    #[track_caller]
    pub fn pressed(self, control: impl Control) -> bool {
        self.ask(control, |view, action| view.is_down(action))
    }

    /// Like [`Input::just_pressed`](crate::Input::just_pressed).
    #[track_caller]
    pub fn just_pressed(self, control: impl Control) -> bool {
        self.ask(control, |view, action| view.just_pressed(action))
    }

    /// Like [`Input::just_released`](crate::Input::just_released).
    #[track_caller]
    pub fn just_released(self, control: impl Control) -> bool {
        self.ask(control, |view, action| view.just_released(action))
    }

    /// Like [`Input::strength`](crate::Input::strength).
    #[track_caller]
    pub fn strength(self, control: impl Control) -> f32 {
        self.ask(control, |view, action| view.strength(action))
    }

    /// Like [`Input::axis`](crate::Input::axis).
    #[track_caller]
    pub fn axis(self, negative: impl Control, positive: impl Control) -> f32 {
        self.strength(positive) - self.strength(negative)
    }

    /// Like [`Input::vector`](crate::Input::vector).
    #[track_caller]
    pub fn vector(self, left: impl Control, right: impl Control, up: impl Control, down: impl Control) -> Vec2 {
        Vec2::new(self.axis(left, right), self.axis(up, down)).clamp_length_max(1.0)
    }

    /// Like [`Input::stick`](crate::Input::stick).
    #[track_caller]
    pub fn stick(self, axis: GamepadAxis) -> f32 {
        self.axis(Action::new().stick(axis, -1), Action::new().stick(axis, 1))
    }

    /// Like [`Input::rumble`](crate::Input::rumble), for any gamepads that it has.
    #[track_caller]
    pub fn rumble(self, seconds: impl Number, strength: impl Number) {
        let pads = with_runtime(|runtime| match self.device_in(runtime) {
            Some(Device::Gamepad(pad)) => vec![pad],
            Some(own) => {
                let (seats, input): (&Seats, &InputState) = (runtime.resources.get(), runtime.resources.get());
                input.gamepads.iter().copied().filter(|&pad| seats.hears(own, Device::Gamepad(pad))).collect()
            }
            None => Vec::new(),
        });
        for pad in pads {
            rumble(Some(pad), seconds.to_f32(), strength.to_f32());
        }
    }

    fn device_in(self, runtime: &Runtime) -> Option<Device> {
        runtime.resources.get::<Seats>().0.iter().find(|(player, _)| *player == self).map(|&(_, device)| device)
    }

    #[track_caller]
    fn ask<T: Default + PartialEq + 'static>(
        self,
        control: impl Control,
        question: impl Fn(View<'_>, Action) -> T + Copy + 'static,
    ) -> T {
        let action = claim(control);
        ask((self, action), move |view| match self.device_in(view.runtime) {
            None => T::default(),
            device => question(View { device, ..view }, action),
        })
    }
}

fn is_there(input: &InputState, device: Device) -> bool {
    if let Device::Gamepad(pad) = device { input.gamepads.contains(&pad) } else { true }
}

#[track_caller]
fn change_seats<R>(change: impl FnOnce(&mut Seats) -> R) -> R {
    with_runtime(|runtime| {
        runtime.watches.touch(runtime.tree.root);
        change(runtime.resources.get_mut())
    })
}

/// Gives each free gamepad that has come or been pressed in this frame to the first player who has lost theirs.
/// A pad may come back under any number, and two of one model cannot be told apart.
pub(crate) fn hand_out_gamepads(runtime: &mut Runtime) {
    let mut seats: Seats = std::mem::take(runtime.resources.get_mut());
    let input: &InputState = runtime.resources.get();
    for &happening in &input.happenings {
        let device = match happening {
            Happening::Event(InputEvent::GamepadConnected(pad, true)) => Device::Gamepad(pad),
            Happening::Edge(press, true) if matches!(press.source.device, Device::Gamepad(_)) => press.source.device,
            _ => continue,
        };
        if seats.owner_of(device).is_none()
            && let Some((_, lost)) = seats.0.iter_mut().find(|(_, own)| !is_there(input, *own))
        {
            *lost = device;
        }
    }
    *runtime.resources.get_mut() = seats;
}

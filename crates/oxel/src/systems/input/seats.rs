//! Which player has which device.

use super::device::Device;
use crate::world::resources::resource;

/// One of the [`Players`](crate::Players). It answers as [`Input`](crate::Input) does, for its own device alone.
///
/// Once it has left, it presses nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalPlayer {
    pub(super) index: usize,
    /// Tells it from others who have had the same index.
    pub(super) serial: u64,
}

/// In the order of their indices.
#[derive(Default)]
pub(super) struct Seats(pub Vec<(LocalPlayer, Device)>);

resource!(Seats);

impl Seats {
    /// The player who has any part of a device.
    pub fn owner_of(&self, device: Device) -> Option<LocalPlayer> {
        self.0.iter().find(|(_, own)| own.has(device) || device.has(*own)).map(|&(player, _)| player)
    }

    /// Whether a player with the device `own` hears the input of `source`.
    pub fn hears(&self, own: Device, source: Device) -> bool {
        if own == Device::Unclaimed { self.owner_of(source).is_none() } else { own.has(source) }
    }
}

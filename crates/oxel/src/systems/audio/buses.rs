//! The volumes of whole kinds of sound.

use oxel_geometry::Number;

use crate::base::error::Checked;
use crate::base::validate::require_each;
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_runtime};
use crate::world::watches::Dependency;

/// The bus of a sound that names none.
pub(super) const EFFECTS: &str = "effects";

/// The volumes of the buses. Each sound plays on one, `"effects"` unless it names another, and all of them on `"master"`.
///
/// ```
/// # use oxel::prelude::*;
/// # let _game = Headless::new(320, 180);
/// let music = use_saved("music", || 0.8_f32);
/// use_effect(move || Mixer::set_volume("music", music.get()));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Mixer;

impl Mixer {
    /// Multiplies all that plays on a bus, from 0 to 16. Any name is a bus, and starts at 1. It outlives scenes.
    #[track_caller]
    pub fn set_volume(bus: &str, volume: impl Number) {
        let volume = volume.to_f32();
        game().write("set_volume", |runtime, _| {
            let buses: &mut Buses = runtime.resources.get_mut();
            let Bus(index) = buses.named(bus);
            within_reason(&volume).map(|()| buses.0[index].1 = volume)
        });
    }

    /// The volume of a bus. This is reactive.
    #[track_caller]
    pub fn volume(bus: &str) -> f32 {
        let Bus(index) = with_runtime(|runtime| runtime.resources.get_mut::<Buses>().named(bus));
        let volume = move |runtime: &mut Runtime, _| runtime.resources.get::<Buses>().0[index].1;
        game().ask(Dependency::Own, index as u64, volume).value().unwrap_or(1.0)
    }
}

#[track_caller]
fn game() -> Node {
    with_runtime(|runtime| runtime.handle(runtime.tree.root))
}

pub(super) fn within_reason(factor: &f32) -> Checked {
    require_each(factor, |amount| (0.0..=16.0).contains(&amount), "a number from 0 to 16")
}

/// The default is the master.
#[derive(Clone, Copy, Default)]
pub(super) struct Bus(usize);

/// Each with its volume. The first is the master.
pub(super) struct Buses(Vec<(String, f32)>);

resource!(Buses);

impl Default for Buses {
    fn default() -> Self {
        Self(vec![("master".to_owned(), 1.0)])
    }
}

impl Buses {
    pub fn named(&mut self, name: &str) -> Bus {
        Bus(self.0.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.0.push((name.to_owned(), 1.0));
            self.0.len() - 1
        }))
    }

    /// With the master's.
    pub fn gain(&self, Bus(index): Bus) -> f32 {
        self.0[0].1 * if index == 0 { 1.0 } else { self.0[index].1 }
    }
}

//! The handle and the events of an `<audio-player>`.

use crate::base::error::Error;
use crate::hooks::handle::handle;
use crate::world::events::events;

handle! {
    /// An `<audio-player>`.
    AudioPlayer, use_audio
}

events! {
    /// An audio player that does not loop has reached the end of its sound. Gives `()`.
    /// A sound, a timer, a tween or an animation that the handler starts begins where this one has ended.
    Ended(());
    /// An audio player began, but the sound device could not be opened. It happens once in a game. Gives why.
    AudioFailed(Error);
}

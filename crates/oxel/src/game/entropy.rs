//! Where all the chance in a game comes from.

/// Another number on each call. A game that is being edited gets those that it got before the edit.
pub(super) fn entropy() -> u64 {
    #[cfg(feature = "dev")]
    if let Some(seed) = super::dev::link::next_seed() {
        return seed;
    }
    oxel_platform::host::entropy()
}

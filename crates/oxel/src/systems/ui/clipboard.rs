//! The clipboard: the system's in a window, and otherwise one of the game's own.

use crate::base::outside::fact;
use crate::world::resources::resource;
use crate::world::runtime::with_resource;

/// Far more than a field takes, so that a replay need not hold all of a huge paste.
const MAX_PASTED_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Clipboard {
    pub text: String,
    pastes: u64,
}

resource!(Clipboard);

pub(super) fn copy(text: String) {
    #[cfg(feature = "window")]
    if crate::base::outside::is_in_window() && !crate::base::outside::is_repeating() {
        return oxel_platform::copy(&text);
    }
    with_resource(|clipboard: &mut Clipboard| clipboard.text = text);
}

/// What the clipboard holds is input, so a replay repeats it.
pub(super) fn paste() -> Option<String> {
    let count = with_resource(|clipboard: &mut Clipboard| {
        clipboard.pastes += 1;
        clipboard.pastes
    });
    fact("clipboard", &count.to_string(), || {
        let text = read()?;
        Some(text[..text.floor_char_boundary(MAX_PASTED_BYTES)].to_owned()).filter(|text| !text.is_empty())
    })
}

fn read() -> Option<String> {
    #[cfg(feature = "window")]
    if crate::base::outside::is_in_window() {
        return oxel_platform::paste();
    }
    Some(with_resource(|clipboard: &mut Clipboard| clipboard.text.clone()))
}

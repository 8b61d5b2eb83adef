//! The handles of all boxes. Those of widgets are here too, as they have the same props.

use crate::hooks::handle::handle;

handle! {
    /// A `<row>`, a `<column>` or a `<grid>`.
    Container, use_container
}

handle! {
    /// A `<scroll>`.
    Scroll, use_scroll
}

handle! {
    /// A `<modal>`.
    Modal, use_modal
}

handle! {
    /// A `<button>`.
    Button, use_button
}

handle! {
    /// A `<slider>`.
    Slider, use_slider
}

handle! {
    /// A `<checkbox>`.
    Checkbox, use_checkbox
}

handle! {
    /// A `<select>`.
    Select, use_select
}

handle! {
    /// A `<progress-bar>`.
    ProgressBar, use_progress_bar
}

handle! {
    /// A `<text-input>`.
    TextInput, use_text_input
}

handle! {
    /// A `<key-binding>`.
    KeyBinding, use_key_binding
}

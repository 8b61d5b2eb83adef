//! The colour filters that sprites and tile maps share.

/// Gives a tag whose state has a `filters` field the eight filter props.
macro_rules! filter_props {
    ($handle:ident: $state:ident) => {
        $crate::markup::define::props!($handle: $state {
            /// Multiplies every channel: 0 is black. Default 1.
            brightness in filters: f32 => set_brightness;
            /// From 0, unchanged, to 1, grey. Default 0.
            grayscale in filters: f32 => set_grayscale;
            /// 0 is flat grey, and above 1 is harsher. Default 1.
            contrast in filters: f32 => set_contrast;
            /// 0 is grey, and above 1 is more vivid. Default 1.
            saturate in filters: f32 => set_saturate;
            /// Turns the hues, in degrees. Default 0.
            hue_rotate in filters: f32 => set_hue_rotate;
            /// From 0, unchanged, to 1, the negative. Default 0.
            invert in filters: f32 => set_invert;
            /// From 0, invisible, to 1. Children do not inherit it. Default 1.
            opacity in filters: f32 => set_opacity;
            /// Multiplies the colour after the other filters, as strongly as its own alpha says. Default white.
            modulate | tint in filters: $crate::Color => set_modulate;
        });
    };
}
pub(crate) use filter_props;

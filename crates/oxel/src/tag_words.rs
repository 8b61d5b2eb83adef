//! The tags with a hyphen, word by word. For an editor, which sees `rigid-body` as two names.

#![allow(missing_docs, reason = "it is no part of the API")]

macro_rules! tag_words {
    ($($(#[$attribute:meta])* $first:ident: $($second:ident = $tag:ident),+;)*) => {
        $($(#[$attribute])* pub mod $first {
            pub use crate::tags::{$($tag as $second),+};
        })*

        #[test]
        fn every_tag_with_a_hyphen_is_here() {
            let here = [$($(concat!(stringify!($first), "-", stringify!($second))),+),*];
            for tag in crate::tag_table::tag_table() {
                assert!(tag.names.concat().iter().all(|name| !name.contains('-') || here.contains(name)), "{:?}", tag.names);
            }
        }
    };
}

tag_words! {
    animation: player = animation_player;
    #[cfg(feature = "audio")]
    audio: player = audio_player;
    distance: joint = distance_joint;
    hinge: joint = hinge_joint;
    key: binding = key_binding;
    nav: grid = nav_grid;
    post: process = post_process;
    progress: bar = progress_bar;
    ray: cast = ray_cast;
    rigid: body = rigid_body;
    rope: joint = rope_joint;
    slider: joint = slider_joint;
    spring: joint = spring_joint;
    text: input = text_input;
    touch: button = touch_button, stick = touch_stick;
    weld: joint = weld_joint;
    wheel: joint = wheel_joint;
}

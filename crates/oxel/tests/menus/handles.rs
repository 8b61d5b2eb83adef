//! What the handle of every widget can do.

use oxel::prelude::*;

/// Mounts a widget of 60 by 30 pixels, and works its focus and the pointer.
macro_rules! check {
    ($handle:expr, |$widget:ident| $markup:expr) => {{
        let mut game = Headless::new(100, 100);
        let $widget = $handle;
        game.mount($markup);
        let state = || [$widget.is_focused(), $widget.is_hovered(), $widget.is_pressed()];
        $widget.focus();
        game.step(1);
        assert_eq!((state(), $widget.size()), ([true, false, false], vec2(60.0, 30.0)), "{}", $widget.tag());
        $widget.blur();
        game.step(1);
        assert_eq!(state(), [false; 3], "{}", $widget.tag());
        game.move_pointer([30, 15]);
        game.press(MouseButton::Left);
        game.step(1);
        assert_eq!(state(), [true; 3], "{}", $widget.tag());
    }};
}

#[test]
fn each_widget_takes_and_gives_up_the_focus_and_tells_of_the_pointer() {
    check!(use_button(), |it| scene! { <button ref={it} width={60} height={30} /> });
    check!(use_slider(), |it| scene! { <slider ref={it} width={60} height={30} /> });
    check!(use_checkbox(), |it| scene! { <checkbox ref={it} width={60} height={30} /> });
    check!(use_select(), |it| scene! { <select ref={it} width={60} height={30} options={["a"]} /> });
    check!(use_text_input(), |it| scene! { <text-input ref={it} width={60} height={30} /> });
    check!(use_key_binding(), |it| scene! { <key-binding ref={it} width={60} height={30} action={Key::A} /> });
}

#[test]
fn a_bar_has_its_own_size_and_a_modal_that_of_the_screen() {
    let mut game = Headless::new(100, 100);
    let (modal, bar) = (use_modal(), use_progress_bar());
    game.mount(scene! { <modal ref={modal}><progress-bar ref={bar} width={60} height={8} /></modal> });
    assert_eq!([bar.size(), modal.size()], [vec2(60.0, 8.0), vec2(100.0, 100.0)]);
}

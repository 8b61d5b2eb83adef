//! The `empty` template: one transform in a lazy scene.

use std::cell::Cell;
use std::rc::Rc;

use oxel::prelude::*;

use crate::{assert_no_warnings, current_scene, inked};

#[component]
fn Main() -> Element {
    scene! { <transform /> }
}

#[test]
fn it_starts_with_one_node_and_a_blank_picture() {
    let mut game = create_game(scene! {
        <Game width={480} height={360} defaultScene="main">
            <Scene name="main" component={Main} />
        </Game>
    })
    .unwrap()
    .headless();
    game.tap(Key::Space);
    game.click([240, 180]);
    game.step(2);

    assert_eq!((current_scene().as_str(), game.node_count()), ("main", 1));
    assert_eq!(use_game().size(), vec2(480.0, 360.0));
    assert_eq!(inked(&mut game, region(0, 0, 480, 360)), None);
    assert_no_warnings(&game);
}

#[test]
fn a_scene_runs_only_when_it_is_entered_and_anew_each_time() {
    let runs = Rc::new(Cell::new(0));
    let lazy = {
        let runs = runs.clone();
        move || {
            runs.set(runs.get() + 1);
            scene! { <Main /> }
        }
    };
    let mut game = create_game(scene! {
        <Game width={480} height={360} defaultScene="main">
            <Scene name="lazy" component={lazy} />
            <Scene name="main" component={Main} />
        </Game>
    })
    .unwrap()
    .headless();
    use_update(|_| {
        if Input::just_pressed(Key::Enter) {
            use_game().change_scene("lazy");
        }
    });
    game.step(1);
    assert_eq!(runs.get(), 0);

    for visit in 1..=2 {
        game.tap(Key::Enter);
        game.step(1);
        assert_eq!((runs.get(), game.node_count()), (visit, 1));
    }
    assert_no_warnings(&game);
}

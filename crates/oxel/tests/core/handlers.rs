//! The forms that an `on..` prop takes.

use oxel::prelude::*;

use crate::{Log, game};

fn click(element: Element) {
    let mut game = game();
    game.mount(element);
    game.click([3, 4]);
    game.step(1);
}

#[component]
fn Button(on_click: Callback<Vec2>) -> Element {
    scene! { <clickable size={8} onClick={on_click} /> }
}

#[test]
fn a_closure_may_leave_out_its_argument() {
    let log = Log::default();
    let (own, mut clicks) = (log.clone(), 0);
    click(scene! { <clickable size={8} onClick={move || { clicks += 1; own.push(clicks) }} /> });
    click(scene! { <Button onClick={let log = log.clone(); move || log.push("block")} /> });
    let own = log.clone();
    let named = move || own.push("named");
    click(scene! { <Button onClick={named} /> });
    assert_eq!(log.take(), "1, block, named");
}

#[test]
fn a_callback_is_passed_on_with_its_argument() {
    #[component]
    fn Panel(on_pick: Callback<Vec2>) -> Element {
        scene! { <Button onClick={on_pick} /> }
    }

    let log = Log::default();
    click(scene! { <Panel onPick={let log = log.clone(); move |point| log.push(point.y)} /> });
    assert_eq!(log.take(), "4");
}

#[test]
fn a_callback_without_an_argument_handles_any_event() {
    #[component]
    fn Alarm(on_ring: Callback) -> Element {
        scene! {
            <timer duration={0} autoPlay onTimeout={on_ring} />
            <clickable size={8} onPointerPress={on_ring} onPointerRelease={on_ring} />
            <group position={[50, 0]}><Button onClick={on_ring} /></group>
        }
    }

    let log = Log::default();
    click(scene! { <Alarm onRing={log.note("ring")} /> });
    assert_eq!(log.take(), "ring, ring, ring");
}

#[test]
fn a_prop_that_only_sounds_like_a_handler_stays_what_it_is() {
    #[component]
    fn Feet(on_ground: Prop<bool>, on_ice: Prop<bool>, on_floor: i32) -> Element {
        scene! { <text text={move || format!("{} {} {on_floor}", on_ground.get(), on_ice.get())} /> }
    }

    let mut game = game();
    let (is_down, floor) = (use_signal(false), 3);
    let feet = game.mount(scene! { <Feet onGround={is_down} onIce={move || !is_down.get()} onFloor={floor} /> });
    is_down.set(true);
    assert_eq!(feet.unwrap().cast::<Text>().unwrap().text(), "true false 3");
}

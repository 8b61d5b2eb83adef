//! Trees that are 99,000 deep, with work that grows only as their depth does. Each test has the 2 MiB stack of its
//! thread.

use super::*;

const DEPTH: usize = 99_000;
const LEVEL: Context<usize> = create_context(|| 0);

#[component]
fn Wrapper(children: Element) -> Element {
    scene! { <transform>{children}</transform> }
}

fn nested(depth: usize, core: Element, wrap: impl Fn(Element) -> Element) -> Element {
    (0..depth).fold(core, |inner, _| wrap(inner))
}

fn mounts_steps_draws_and_drops(wrap: impl Fn(Element) -> Element) {
    scales(DEPTH, |game, holder, depth| {
        holder.spawn(nested(depth, scene! { <rectangle size={2} /> }, &wrap));
        holder.translate((5, 0));
        game.step(2);
        assert_eq!(game.pixel(5, 0), [255; 4]);
    });
}

#[test]
fn components() {
    mounts_steps_draws_and_drops(|inner| scene! { <Wrapper>{inner}</Wrapper> });
}

#[test]
fn providers() {
    mounts_steps_draws_and_drops(|inner| scene! { <LEVEL.Provider value={1}>{inner}</LEVEL.Provider> });
}

#[test]
fn canvases() {
    mounts_steps_draws_and_drops(|inner| scene! { <canvas draw={|_| {}}>{inner}</canvas> });
}

#[test]
fn a_leaf_turns_on_every_level() {
    scales(DEPTH, |game, holder, depth| {
        let (mut parent, mut leaves) = (holder, Vec::new());
        for _ in 0..depth {
            leaves.extend(parent.spawn(scene! { <group /> }));
            parent = parent.spawn(scene! { <transform position={[1, 0]} /> }).unwrap();
        }
        leaves.iter().for_each(|leaf| leaf.rotate(90));
        game.step(1);
        assert_eq!(leaves[depth - 1].to_global((0, -1)).round(), vec2(depth as f32, 0.0));
    });
}

#[test]
fn the_innermost_of_nested_clickables_is_clicked() {
    let (mut game, clicks) = (game(), use_signal(0));
    let core = scene! { <clickable size={9} onClick={move |_| clicks.set(clicks.get() + 1)} /> };
    game.mount(nested(DEPTH, core, |inner| scene! { <clickable size={9}>{inner}</clickable> }));
    game.click((4, 4));
    game.step(1);
    assert_eq!(clicks.get(), 1);
}

#[test]
fn markup_that_a_failed_mount_never_reaches_is_dropped() {
    let wraps: [fn(Element) -> Element; 2] = [
        |inner| scene! { <Wrapper>{inner}</Wrapper> },
        |inner| scene! { <LEVEL.Provider value={1}>{inner}</LEVEL.Provider> },
    ];
    for wrap in wraps {
        leaves_nothing(|_, holder| {
            let held = std::rc::Rc::new(());
            let holding = held.clone();
            let unreached = nested(DEPTH, scene! { <group onStart={move |_| drop(holding.clone())} /> }, wrap);
            assert!(holder.try_spawn(scene! { <transform rotation={f32::NAN} />{unreached} }).is_err());
            assert_eq!(std::rc::Rc::strong_count(&held), 1);
        });
    }
}

#[test]
fn conditionals_past_the_limit_are_refused() {
    fn level(left: usize) -> Element {
        scene! { <group>{move || (left > 0).then(|| level(left - 1))}</group> }
    }
    leaves_nothing(|_, holder| {
        let error = holder.try_spawn(level(DEPTH)).unwrap_err();
        assert!(error.to_string().contains("more than 128 deep"), "{error}");
    });
}

#[test]
fn the_top_cannot_go_below_the_bottom() {
    let (mut game, bottom) = (game(), use_group());
    let top = game
        .mount(nested(DEPTH, scene! { <group ref={bottom} /> }, |inner| scene! { <group>{inner}</group> }))
        .unwrap();
    top.set_parent(bottom);
    assert_eq!((top.parent(), game.node_count()), (Some(*use_game()), DEPTH + 1));
    assert!(game.warnings()[0].contains("lies below it"), "{:?}", game.warnings());
}

#[test]
fn each_callback_makes_the_hook_of_the_next() {
    fn listen(left: usize, reached: Signal<bool>) -> Trigger {
        let trigger = create_trigger();
        use_trigger(
            trigger,
            move |()| {
                if left == 0 { reached.set(true) } else { NEXT.set(Some(listen(left - 1, reached))) }
            },
        );
        trigger
    }
    thread_local!(static NEXT: std::cell::Cell<Option<Trigger>> = const { std::cell::Cell::new(None) });
    let work_at = |depth| {
        leaves_nothing(|_, holder| {
            let chain = Component::new(move || {
                let reached = use_signal(false);
                NEXT.set(Some(listen(depth, reached)));
                scene! { <group visible={reached} /> }
            });
            let root = holder.spawn(chain.element()).unwrap();
            std::iter::from_fn(|| NEXT.take()).for_each(|trigger| trigger.emit(()));
            assert!(root.is_visible());
        })
    };
    // Each link of a shorter chain has fewer makers to let go of.
    assert_grows_at_most(12.0, 5000, work_at);
    work_at(DEPTH);
}

#[test]
fn bodies() {
    scales(DEPTH, |game, holder, depth| {
        let core = use_group();
        holder.spawn(nested(
            depth,
            scene! { <group ref={core} /> },
            |inner| scene! { <rigid-body>{inner}</rigid-body> },
        ));
        game.step(6);
        assert!((core.global_position().y - 4.9).abs() < 0.2, "{}", core.global_position());
    });
}

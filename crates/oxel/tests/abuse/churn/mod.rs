//! Random spawning, destroying, reparenting, pausing and changes of scene and of props, from every kind of callback.

mod furniture;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use oxel::__private::tag_table;

use self::furniture::{change_a_prop, furniture};
use super::*;

const MOST_NODES: usize = 80;
const CALLBACK_KINDS: usize = 19 + furniture::CALLBACK_KINDS;

#[derive(Default)]
struct Books {
    /// Every handle that was made and not yet seen dead, bound or not.
    nodes: Vec<Node>,
    /// Who has heard an enter of whom, and no exit.
    touching: BTreeSet<(Collider, Collider)>,
    /// How many more changes callbacks may make in this frame.
    budget: u32,
    changes_from: BTreeMap<&'static str, u32>,
    open_components: i32,
    tags_seen: BTreeSet<&'static str>,
}

thread_local! {
    static BOOKS: RefCell<Books> = RefCell::default();
}

fn noted<H: Handle>() -> H {
    let handle = use_node::<H>();
    BOOKS.with_borrow_mut(|books| books.nodes.push(handle.into()));
    handle
}

fn any_node() -> Option<Node> {
    BOOKS.with_borrow(|books| books.nodes.get(Random::index(books.nodes.len())).copied())
}

fn anywhere() -> Vec2 {
    vec2(Random::range(0..64), Random::range(0..48))
}

/// Now and then makes a change from inside a callback, to its own node as likely as to any other.
fn meddle(from: &'static str, own: impl Handle) {
    let may = Random::chance(0.25)
        && BOOKS.with_borrow_mut(|books| {
            let may = books.budget > 0;
            books.budget -= u32::from(may);
            *books.changes_from.entry(from).or_default() += u32::from(may);
            may
        });
    if may {
        untrack(|| change(any_node().filter(|_| Random::chance(0.5)).unwrap_or(own.into())));
    }
}

fn change(node: Node) {
    let is_on = Random::chance(0.8);
    match Random::index(100) {
        0 => use_game().change_scene(any(&["one", "two", "two", "bad", "empty"])),
        1..4 => use_game().set_paused(!is_on),
        4 => use_game().set_time_scale(any(&[0.0, 0.3, 1.0, 1.0, 1.0, 4.0])),
        5 => use_game().freeze(0.03),
        6..16 => change_a_prop(node),
        16..50 if BOOKS.with_borrow(|books| books.nodes.len() < MOST_NODES) => _ = node.try_spawn(scene! { <Actor /> }),
        50..60 => node.destroy(),
        60..63 => _ = node.parent().inspect(|parent| parent.destroy()),
        63..80 => _ = any_node().inspect(|&parent| node.set_parent(parent)),
        80..85 => node.set_active(is_on),
        85..88 => node.set_game_mode(any(&[GameMode::Inherit, GameMode::Always, GameMode::Paused])),
        88..91 => node.set_z_index(Random::index(3) as i32),
        91..94 => _ = node.cast::<Collider>().inspect(|collider| _ = (collider.overlaps(), collider.contacts())),
        _ => node.set_global_position(anywhere()),
    }
}

#[component]
fn Toucher() -> Element {
    let me = noted::<Collider>();
    let hear = move |other: Collider, is_enter: bool| {
        assert_eq!(other.tag(), "collider", "the other side of an event cannot be read");
        let is_news = BOOKS.with_borrow_mut(|books| {
            if is_enter { books.touching.insert((me, other)) } else { books.touching.remove(&(me, other)) }
        });
        assert!(is_news, "{me} is told twice of {other}");
        meddle(if is_enter { "enter" } else { "exit" }, any(&[me, other]));
    };
    scene! {
        <collider
            ref={me}
            shape={any(&[shapes::rectangle(14, 9), shapes::regular_polygon(5, 8)])}
            isSensor={Random::chance(0.3)}
            isStatic={Random::chance(0.2)}
            swept={Random::chance(0.2)}
            onColliderEnter={move |other| hear(other, true)}
            onColliderExit={move |other| hear(other, false)}
            onCollide={move |_| if Random::chance(0.02) { meddle("stay", me) }}
        />
    }
}

fn note_tags(node: Node) {
    let tag = node.tag();
    BOOKS.with_borrow_mut(|books| books.tags_seen.insert(tag));
    node.children().into_iter().for_each(note_tags);
}

#[component]
fn Actor() -> Element {
    let (me, beat) = (noted::<Node>(), use_signal(0_usize));
    BOOKS.with_borrow_mut(|books| books.open_components += 1);
    use_cleanup(move || {
        BOOKS.with_borrow_mut(|books| books.open_components -= 1);
        meddle("cleanup", me);
    });
    use_mount(move || {
        note_tags(me);
        meddle("mount", me);
    });
    use_update(move |_| {
        if Random::chance(0.1) {
            beat.update(|beat| *beat += 1);
            meddle("update", me);
        }
    });
    let on_beat = move |from| {
        let beat = beat.get();
        meddle(from, me);
        beat
    };
    meddle("component", me);
    let part = match Random::index(36) {
        0 => scene! { <rigid-body isCharacter={Random::chance(0.5)} /><Toucher /> },
        1 => scene! { <rigid-body ref={noted::<Node>()} canRotate><Toucher /><Toucher /></rigid-body> },
        2 => scene! { <rigid-body isKinematic velocity={Random::direction() * 9.0}><Toucher /></rigid-body> },
        3 => {
            scene! {
                <detector ref={noted::<Node>()} onBodyExit={move |body| meddle("owner", body)}><Toucher /></detector>
            }
        }
        4 => scene! { <ray-cast direction={anywhere()} onColliderEnter={move |hit| meddle("ray", hit)} /> },
        5 => scene! { <timer duration={0.1} autoPlay looping onTimeout={move |_| meddle("timer", me)} /> },
        6 => scene! { <draggable size={60} onPointerPress={move |_| meddle("pointer", me)} /> },
        7 => scene! { <canvas draw={move |_| meddle("canvas", me)} /> },
        8 => scene! { <camera ref={noted::<Node>()} follow={any_node()} smoothing={3}><Toucher /></camera> },
        9 => scene! { <group>{move || (on_beat("conditional") % 2 == 0).then(|| scene! { <Toucher /> })}</group> },
        10 => scene! {
            <List array={move || (0..on_beat("list") % 4).rev().collect::<Vec<_>>()} itemKey={|item| *item}>
                {move |item| if item == 2 && Random::chance(0.3) { scene! { <Actor /> } } else { scene! { <Toucher /> } }}
            </List>
        },
        11 => scene! { <sprite texture={HERO} rotation={move || on_beat("prop")} /> },
        12 => {
            use_effect(move || _ = (on_beat("effect"), me.global_position(), me.children()));
            scene! { <rectangle ref={noted::<Node>()} size={9} /><collider ref={noted::<Node>()} /> }
        }
        13 => {
            use_computed(move || on_beat("computed"));
            wait(0.05).on_complete(move || meddle("tween", me));
            Element::default()
        }
        14 => {
            let [a, b] = [(); 2].map(|()| noted::<RigidBody>());
            scene! {
                <rigid-body ref={a}><Toucher /></rigid-body>
                <rigid-body ref={b}><Toucher /></rigid-body>
                <distance-joint bodyA={a} bodyB={b} length={12} />
                <hinge-joint bodyA={a} />
            }
        }
        // One mount that fails while it is built, and one as it enters the engine.
        15 => scene! { <Toucher /><transform rotation={f32::NAN} /> },
        16 => scene! { <rigid-body /><Toucher /><collider /> },
        17..20 => scene! { <Toucher /> },
        _ => furniture(move |from| meddle(from, me), any_node()),
    };
    scene! {
        <transform ref={me} position={anywhere() * 0.3} onDestroy={move |_| meddle("destroy", me)}>{part}</transform>
    }
}

#[component]
fn Level() -> Element {
    scene! {
        <group ref={noted::<Node>()}>
            <Toucher />
            <collider isStatic position={[-99, 60]} shape={shapes::rectangle(300, 9)} />
        </group>
    }
}

/// A getter may run the readers that are due, which write into the books. So these two ask with the books closed.
fn check_contacts() {
    BOOKS.with_borrow_mut(|books| books.budget = 0);
    let both_ways = |contact: Contact| [(contact.collider, contact.other), (contact.other, contact.collider)];
    let active: BTreeSet<_> = CollisionSystem::active_contacts().into_iter().flat_map(both_ways).collect();
    let (nodes, mut touching) = BOOKS.with_borrow(|books| (books.nodes.clone(), books.touching.clone()));
    touching.retain(|(me, _)| me.is_alive());
    // What died after this frame's collision pass is still owed its exit.
    let is_modelled = |(me, other): &&(Collider, Collider)| nodes.contains(&**me) && other.is_alive();
    for pair in active.iter().filter(is_modelled) {
        let is_deaf = pair.0.size() == Vec2::splat(9.0);
        assert!(is_deaf || touching.contains(pair), "{pair:?} had no enter");
    }
    assert!(touching.iter().all(|(_, other)| !other.tag().is_empty()), "an exit is missing");
    BOOKS.with_borrow_mut(|books| books.touching = touching);
}

fn begin_frame() {
    let mut dead = BOOKS.with_borrow(|books| books.nodes.clone());
    dead.retain(|node| !node.is_alive());
    BOOKS.with_borrow_mut(|books| {
        books.nodes.retain(|node| !dead.contains(node));
        books.budget = 8;
    });
}

fn mash(game: &mut Headless, dice: &mut Rng) {
    use Key::*;
    let mut anywhere = || vec2(dice.u8(..64).into(), dice.u8(..48).into());
    let (pointer, finger) = (anywhere(), anywhere());
    game.move_pointer(pointer);
    if dice.u8(..10) < 3 {
        game.press(MouseButton::Left)
    } else {
        game.release(MouseButton::Left)
    }
    match dice.u8(..12) {
        0..4 => game.tap(dice.choice([Tab, Tab, Enter, Enter, Escape, ArrowRight, ArrowDown, Backspace, A]).unwrap()),
        4 => game.gamepad(dice.u32(..2)).tap(GamepadButton::South),
        5 => game.type_text("é"),
        6 => game.touch(0, finger),
        7 | 8 => game.lift(0),
        9 => game.scroll([0, 1]),
        _ => {}
    }
}

fn turns_letters(node: Node) -> bool {
    let shows_letters = ["text", "button", "select", "text-input", "key-binding", "viewport"].contains(&node.tag());
    (shows_letters && node.global_rotation() != 0.0) || node.children().into_iter().any(turns_letters)
}

/// Plays, and then destroys all that this made. Letters at new angles go on filling the cache of glyphs up to its limit,
/// so a run whose heap is measured leaves out the pictures with those.
fn play(game: &mut Headless, frames: usize, is_measured: bool) {
    Random::seed(seed());
    let (lasting, mut dice) = (game.mount(scene! { <group /> }).unwrap(), Rng::with_seed(seed()));
    use_game().change_scene("one");
    for frame in 0..frames {
        begin_frame();
        change(any_node().filter(|_| Random::chance(0.9)).unwrap_or(lasting));
        mash(game, &mut dice);
        game.step(1);
        check_contacts();
        if frame % 8 == 0 && !(is_measured && turns_letters(*use_game())) {
            begin_frame();
            game.frame();
        }
        if !lasting.is_alive() && any_node().is_none() {
            use_game().change_scene("one");
        }
    }
    BOOKS.with_borrow_mut(|books| books.budget = 0);
    lasting.destroy();
    use_game().resume();
    use_game().set_time_scale(1);
    game.release(MouseButton::Left);
    game.lift(0);
    game.step(6);
    use_game().change_scene("empty");
    game.step(6);
    game.frame();
    check_contacts();
}

fn game_with(extra: Element) -> Result<Game, Error> {
    create_game(scene! {
        <Game width={64} height={48} defaultScene="empty" saveName="churn" seed={seed()} transition={fade(0.05)}>
            <Scene name="empty" component={Element::default} />
            <Scene name="one" component={Level} />
            <Scene name="two" component={|| scene! { <Level /><Level /> }} />
            <Scene name="bad" component={|| scene! { <Level /><collider /> }} />
            {extra}
        </Game>
    })
}

#[test]
fn nodes_signals_contacts_and_heap_return_to_where_they_began() {
    let mut game = game_with(Element::default()).unwrap().headless();
    // Saved signals belong to the game.
    furniture::use_settings();
    let (objects, frames) = (game.object_count(), rounds(3000, 100_000));

    // Buffers grow to the most that any run has needed, and then stop. A leak would grow the heap in every run.
    play(&mut game, frames, false);
    let mut growths = Vec::new();
    while growths.last() != Some(&0) {
        growths.push(allocation_counter::measure(|| play(&mut game, frames, true)).bytes_current.max(0));
        assert!(growths.len() < 50 && growths.iter().sum::<i64>() < 200_000, "the heap grew by {growths:?} bytes");
        assert_eq!((game.node_count(), game.object_count()), (0, objects));
        assert_eq!(CollisionSystem::active_contacts(), []);
    }
    BOOKS.with_borrow(|books| {
        assert_eq!((books.open_components, books.touching.len()), (0, 0));
        let meddlers = books.changes_from.values().filter(|&&changes| changes > 0).count();
        assert_eq!(meddlers, CALLBACK_KINDS, "{:?}", books.changes_from);
        let names = tag_table().into_iter().flat_map(|tag| tag.names).map(|names| names[0]);
        assert_eq!(Vec::from_iter(names.filter(|name| !books.tags_seen.contains(name))), [""; 0], "these are left out");
    });
}

#[test]
fn all_of_it_plays_the_same_from_a_replay() {
    // A replay holds only input, so the changes come from within the game.
    let game = || {
        BOOKS.take();
        let stir = || {
            begin_frame();
            any_node().map_or_else(|| use_game().change_scene("one"), change);
        };
        game_with(scene! { <transform gameMode={GameMode::Always} onUpdate={stir} /> })
    };
    let folder = tempfile::tempdir().unwrap();
    let (path, mut dice) = (folder.path().join("churn.replay"), Rng::with_seed(seed()));
    let mut played = game().unwrap().record(&path).unwrap().headless();
    for _ in 0..rounds(3000, 100_000) {
        mash(&mut played, &mut dice);
        played.step(1);
    }
    let (hash, changes) = (played.state_hash(), BOOKS.with_borrow(|books| books.changes_from.clone()));
    played.finish().unwrap();
    assert!(changes.values().sum::<u32>() > 500, "{changes:?}");

    let replayed = Replay::load(&path).unwrap().verify(game).unwrap();
    assert_eq!((replayed.state_hash(), BOOKS.with_borrow(|books| books.changes_from.clone())), (hash, changes));
}

//! The forms of markup and of components.

use super::*;

#[test]
fn names_may_be_camel_or_snake_case_and_never_clash_with_the_games_own() {
    struct Timer;
    let mut game = game();
    let (collider, timer) = (use_node::<Collider>(), Timer);
    let Timer = timer;
    game.mount(scene! {
        <body is_static z_index=-3 rotation=1.5>
            {/* A comment. */}
            <collider
                ref={collider}
                shape={shapes::circle(1)}
                isSensor {/* Another. */}
                one_way={true}
            />
            <timer duration={1} />
        </body>
    });
    let body = collider.body().unwrap();
    assert!(collider.is_sensor() && collider.one_way() && body.is_static());
    assert_eq!((body.z_index(), body.rotation(), body.tag()), (-3, 1.5, "rigid-body"));
}

#[test]
fn numbers_vectors_and_colours_are_forgiving() {
    #[component]
    fn Probe(speed: f32, at: Vec2, path: Vec<Vec2>, colors: Vec<Color>, name: Option<String>, log: Log) -> Element {
        log.push(format!(
            "{speed} {at} {} {:?} {name:?}",
            path[1],
            colors.iter().map(|color| color.to_bytes()).collect::<Vec<_>>()
        ));
        scene! {}
    }
    let (mut game, log, x) = (game(), Log::default(), 1.5f32);
    game.mount(scene! {
        <Probe
            speed={3usize}
            at={[x, 0]}
            path={[[0, 0], (2u8, x)]}
            colors={[[1, 0.5, 0], "#0f08"]}
            name="a"
            log={log.clone()}
        />
    });
    assert_eq!(log.take(), "3 [1.5, 0] [2, 1.5] [[255, 128, 0, 255], [0, 255, 0, 136]] Some(\"a\")");

    let error =
        game.try_mount(scene! { <Probe speed=1 at=1 path={[]} colors={["red"]} log={log} /> }).unwrap_err().to_string();
    assert!(
        ["<Probe>", "`colors`", "\"red\"", "#rrggbb", "markup.rs:"].iter().all(|word| error.contains(word)),
        "{error}"
    );
}

#[test]
fn number_literals_keep_their_values_in_every_spelling() {
    let mut game = game();
    let node = game
        .mount(scene! { <group position={[1., -2e3]} scale={(0x10, 1_0.5)} rotation={3_000_000_000} zIndex=-7 /> })
        .unwrap();
    assert_eq!(
        (node.position(), node.scale(), node.rotation(), node.z_index()),
        (vec2(1.0, -2000.0), vec2(16.0, 10.5), 3e9, -7)
    );
}

#[test]
fn children_come_from_fragments_options_and_iterators_in_order() {
    let mut game = game();
    let named = |id: &str| scene! { <group id={id} /> };
    let parent = game.mount(scene! {
        <group>
            <>{named("a")}<>{Some(named("b"))}</></>
            {None::<Element>}
            {["c", "d"].map(named)}
            {(0..2).map(|index| named(&index.to_string()))}
        </group>
    });
    assert_eq!(ids(parent.unwrap()), ["a", "b", "c", "d", "0", "1"]);
}

#[test]
fn components_take_defaults_children_generics_and_paths() {
    mod ui {
        use oxel::prelude::*;

        /// A type of the same name.
        pub struct Label {
            pub size: f32,
        }

        #[component]
        pub fn Label<T: ToString>(
            value: T,
            #[prop(default = 9)] size: f32,
            #[prop(default = [4, 5])] at: Prop<Vec2>,
            #[prop(default)] on_show: Callback<f32>,
            children: Element,
        ) -> Element {
            on_show.call(Label { size }.size);
            scene! { <text text={value.to_string()} fontSize={size} position={at}>{children}</text> }
        }
    }
    let (mut game, shown) = (game(), use_signal(0.0));
    let outer: Text = game
        .mount(scene! {
            <ui::Label value={7}><ui::Label value="in" size={12} onShow={move |size| shown.set(size)} /></ui::Label>
        })
        .unwrap()
        .cast()
        .unwrap();
    assert_eq!((outer.text(), outer.font_size(), outer.position()), ("7".into(), 9.0, vec2(4.0, 5.0)));
    assert_eq!((outer.children()[0].cast::<Text>().unwrap().text(), shown.get()), ("in".into(), 12.0));
}

#[test]
fn props_are_evaluated_where_written_and_components_run_once_on_mount() {
    #[component]
    fn Noisy(log: Log, value: Prop<i32>) -> Element {
        log.push("ran");
        scene! { <group zIndex={value} /> }
    }
    let (mut game, log) = (game(), Log::default());
    let value = use_signal(1);
    let element = scene! { <Noisy value={value} log={log.push("evaluated"); log.clone()} /> };
    assert_eq!(log.take(), "evaluated");
    let node = game.mount(element).unwrap();
    value.set(2);
    game.step(2);
    assert_eq!((log.take(), node.z_index()), ("ran".into(), 2));
}

#[test]
fn a_conditional_child_keeps_its_place_and_leaks_nothing() {
    let mut game = game();
    let (is_shown, depth) = (use_signal(false), use_signal(0));
    let parent = game.mount(scene! {
        <group>
            <group id="before" />
            {move || is_shown.get().then(|| {
                let own = use_node::<Group>();
                scene! {
                    <group ref={own} id="outer" />
                    {move || scene! { <group id={format!("inner{}", depth.get())} /> }}
                }
            })}
            <group id="after" />
        </group>
    });
    let objects = game.object_count();
    for _ in 0..2 {
        is_shown.set(true);
        depth.set(1);
        assert_eq!(ids(parent.unwrap()), ["before", "outer", "inner1", "after"]);
        is_shown.set(false);
        assert_eq!(ids(parent.unwrap()), ["before", "after"]);
        depth.set(0);
    }
    game.step(2);
    assert_eq!((game.object_count(), game.warnings()), (objects, vec![]));
}

#[test]
fn a_list_keeps_reorders_and_removes_by_key() {
    let mut game = game();
    let items = use_signal(vec!["a", "b", "c"]);
    let parent = game.mount(scene! {
        <group>
            <List array={items} itemKey={|item| *item} empty={|| scene! { <group id="none" /> }}>
                {|item| scene! { <group id={item} /> }}
            </List>
            <group id="end" />
        </group>
    });
    let (parent, first) = (parent.unwrap(), parent.unwrap().children()[0]);
    items.set(vec!["c", "d", "a"]);
    assert_eq!((ids(parent), parent.children()[2]), (["c", "d", "a", "end"].map(String::from).into(), first));
    items.set(vec!["c", "c"]);
    assert!(ids(parent).len() == 4 && game.warnings()[0].contains("two items have the key \"c\""));
    items.set(vec![]);
    assert_eq!(ids(parent), ["none", "end"]);
}

#[test]
fn a_bad_reactive_value_is_refused_and_the_old_one_stays() {
    let mut game = game();
    let x = use_signal(1.0);
    let node = game.mount(scene! { <transform position={move || [x.get(), 0]} /> }).unwrap();
    x.set(f32::INFINITY);
    assert!(node.position() == vec2(1.0, 0.0) && game.warnings()[0].contains("`position`"));
    x.set(2.0);
    assert_eq!(node.position(), vec2(2.0, 0.0));
}

#[test]
fn a_tree_10000_deep_mounts_steps_draws_and_drops() {
    let deep = || {
        (0..10_000).fold(
            scene! { <rectangle size={[2, 2]} /> },
            |inner, _| scene! { <transform position={[0.01, 0]}>{inner}</transform> },
        )
    };
    drop(deep());
    let mut game = game();
    game.mount(deep()).unwrap().translate([0, 50]);
    game.step(1);
    assert_eq!(game.pixel(101, 51), [255; 4]);
}

#[test]
fn a_component_that_holds_itself_without_end_is_refused() {
    #[component]
    fn Endless() -> Element {
        scene! { <Endless /> }
    }
    #[component]
    fn Hidden() -> Element {
        scene! { {|| scene! { <Hidden /> }} }
    }
    let mut game = game();
    assert!(game.try_mount(scene! { <Endless /> }).unwrap_err().to_string().contains("<Endless>"));
    assert!(game.try_mount(scene! { <Hidden /> }).unwrap_err().to_string().contains("nested"));
}

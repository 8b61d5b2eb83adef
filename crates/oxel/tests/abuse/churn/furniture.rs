//! The tags and hooks whose books are not kept: they only have to come, go and change without harm.

use oxel::__private::{PropInfo, tag_table};
use oxel::Picture;

use crate::numbers::uses::makers;
use crate::*;

/// Those that every build has.
pub const CALLBACK_KINDS: usize = 11 + cfg!(feature = "audio") as usize;

const CAVE: TiledMap = tiled_map!("tests/levels/maps/cave.tmx");

thread_local! {
    /// Those of a collider are left out, as the books of contacts go by its size.
    static PROPS: Vec<PropInfo> = {
        let tags = tag_table().into_iter().filter(|tag| tag.handle != "Collider" && tag.handle != "Geometry");
        tags.flat_map(|tag| tag.props).filter(|prop| !prop.is_fixed).collect()
    };
}

/// Gives any prop of anything below a node a value that may well be allowed.
pub fn change_a_prop(mut node: Node) {
    while let children = node.children()
        && !children.is_empty()
        && Random::chance(0.8)
    {
        node = any(&children);
    }
    PROPS.with(|props| {
        let fitting: Vec<_> = props.iter().filter(|prop| prop.fits(node)).collect();
        let Some(prop) = fitting.get(Random::index(fitting.len())) else { return };
        match &makers(prop.type_name)[..] {
            _ if prop.type_name == "bool" => prop.set(node, Box::new(Random::chance(0.5))),
            [] => {}
            makers => prop.set(node, any(makers)(any(&[0.0, 0.5, 3.0, 20.0]))),
        }
    });
}

pub fn use_settings() -> (Signal<f32>, Signal<Action>) {
    (use_saved("level", || 0.5), use_saved("action", || Action::new().key(Key::A)))
}

/// Some markup, whose callbacks call `meddle` with their kind. It may follow `other`.
pub fn furniture(meddle: impl Fn(&'static str) + Copy + 'static, other: Option<Node>) -> Element {
    match Random::index(14) {
        0 => scene! { <modal pauses={Random::chance(0.5)} onBack={move || meddle("back")}>{widgets(meddle)}</modal> },
        1 | 2 => scene! { <scroll height={30}>{widgets(meddle)}</scroll> },
        3 => joints(meddle),
        4 => tiles(meddle),
        5 => scene! { <TiledLevel map={CAVE} spawn={|object: MapObject| object.picture()} /> },
        6 => scene! {
            <light radius={20} shadows />
            <lighting />
            <particles burst={9} rate={any(&[0, 30])} life={0.2} destroyOnEnd />
            <geometry shape={shapes::circle(3)} blend="add" />
        },
        7 => scene! {
            <view opacity={0.5}><viewport size={12} follow={other} /></view>
            <post-process pass={move |_: &mut Picture| meddle("pass")} />
        },
        8 => {
            let board = use_texture(4, 4);
            board.draw_markup(scene! { <rectangle size={2} /> });
            scene! { <sprite texture={board} /><text reveal={2}>"a" <span fillColor="#f00">"bc"</span></text> }
        }
        9 => {
            use_task(async move {
                loop {
                    race(wait(0.05), join(next_frame(), next_press(Key::Enter))).await;
                    meddle("task");
                }
            });
            use_join(GamepadButton::South, 2);
            use_press(Key::A, || Players::all().into_iter().for_each(LocalPlayer::leave));
            Element::default()
        }
        10 => scene! {
            <touch-stick position={20} />
            <touch-button position={[40, 20]} action={Key::Enter} />
            <clickable size={60} zIndex={1} onPointerRelease={move || meddle("click")} />
            <droparea size={30} dropKey="key" />
        },
        11 => {
            let keyframe = Keyframe::new(move |_| meddle("keyframe"));
            let blink = Animation::new(20, [keyframe.clone(), keyframe]).looping();
            scene! { <animation-player animations={[("blink", blink)]} currentAnim="blink" /> }
        }
        #[cfg(feature = "audio")]
        12 => {
            let tone = sound!("tests/tags/assets/tone.wav");
            scene! {
                <audio-player
                    sound={tone}
                    autoPlay
                    playbackRate={8}
                    positional
                    fadeOut={0.02}
                    onEnded={move || meddle("sound")}
                />
            }
        }
        _ => {
            scene! {
                <row gap={1}><text text="a" /><button text="b" autoFocus onFocus={move || meddle("focus")} /></row>
            }
        }
    }
}

fn widgets(meddle: impl Fn(&'static str) + Copy + 'static) -> Element {
    let (level, action) = use_settings();
    let changed = move || meddle("widget");
    scene! {
        <grid columns={2}>
            <button text="a" fontSize={4} onClick={move || meddle("button")} onBlur={move || meddle("blur")} />
            <slider value={level} fontSize={4} onChange={changed} />
            <checkbox fontSize={4} onChange={changed} />
            <select options={["a", "b"]} fontSize={4} onChange={changed} />
            <text-input maxLength={4} fontSize={4} onChange={changed} />
            <key-binding action={action} fontSize={4} onChange={changed} />
        </grid>
        <column><progress-bar value={level} /></column>
    }
}

fn joints(meddle: impl Fn(&'static str) + Copy + 'static) -> Element {
    let (a, b) = (use_rigid_body(), use_rigid_body());
    let broke = move || meddle("joint");
    scene! {
        <rigid-body ref={a} canRotate><collider group="jointed" shape={shapes::circle(2)} /></rigid-body>
        <rigid-body ref={b} position={6} canRotate><collider group="jointed" shape={shapes::circle(2)} /></rigid-body>
        <rope-joint bodyA={a} breakForce={500} onBreak={broke} />
        <weld-joint bodyA={a} bodyB={b} breakForce={100} onBreak={broke} />
        <slider-joint bodyA={b} breakForce={500} onBreak={broke} />
        <wheel-joint bodyA={a} bodyB={b} />
        <spring-joint bodyA={b} />
        <detector wind={[90, 0]}><collider collidesWith="jointed" shape={shapes::circle(9)} /></detector>
    }
}

fn tiles(meddle: impl Fn(&'static str) + Copy + 'static) -> Element {
    let (map, nav, is_open) = (use_tilemap(), use_nav_grid(), use_signal(false));
    let dig = move || {
        map.set_cell(Random::index(3), Random::index(2), any(&['#', ' ']));
        is_open.set(nav.path([1, 1], [30, 20]).is_some());
        meddle("dig");
    };
    let tiles = tileset(HERO, [2, 2], [('#', tile([0, 0]))]);
    scene! {
        <tilemap ref={map} tiles={tiles} map={["# #", "###"]} displaySize={6} solid />
        <nav-grid ref={nav} bounds={region(0, 0, 32, 24)} radius={1} />
        <timer duration={0.1} loop autoPlay onTimeout={dig} />
    }
}

//! What Fraxel's lane-defence demo adds to tiny-engine's: text, sound, tweens and typed references.

use std::collections::BTreeSet;

use oxel::prelude::*;

use self::sounds::{Chime, Music};
use crate::art::{ART, PLANT, SUN, ZOMBIE, shade};
use crate::{assert_near, assert_no_warnings, click, find, inked};

const COUNTER: Vec2 = vec2(2.0, 2.0);

#[cfg(feature = "audio")]
mod sounds {
    use std::sync::LazyLock;

    use oxel::prelude::*;

    use crate::art::tone;

    static MUSIC: LazyLock<Sound> = LazyLock::new(|| tone("music", 0.25, 0.4));
    static CHIME: LazyLock<Sound> = LazyLock::new(|| tone("chime", 0.5, 1.0));

    #[component]
    pub fn Music() -> Element {
        let music = use_audio();
        use_mount(move || music.play());
        scene! { <audio-player ref={music} soundId={*MUSIC} loop volume={0.5} /> }
    }

    #[component]
    pub fn Chime(on: Trigger) -> Element {
        let chime = use_audio();
        use_trigger(on, move |()| chime.play());
        scene! { <audio-player ref={chime} soundId={*CHIME} persistUntilEnd /> }
    }
}

#[cfg(not(feature = "audio"))]
mod sounds {
    use oxel::prelude::*;

    #[component]
    pub fn Music() -> Element {
        Element::default()
    }

    #[component]
    pub fn Chime(on: Trigger) -> Element {
        _ = on;
        Element::default()
    }
}

trait Hurts {
    fn hurt(&mut self, amount: i32);
}

struct Zombie {
    health: i32,
}

impl Hurts for Zombie {
    fn hurt(&mut self, amount: i32) {
        self.health -= amount;
    }
}

impl Script for Zombie {
    script_traits!(Hurts);
}

#[component]
fn Walker(id: String, x: f32) -> Element {
    let me = use_transform();
    let health = use_computed(move || me.script::<Zombie>().map(|zombie| zombie.with(|zombie| zombie.health)));
    let frame = use_match(move || health.get().is_some_and(|health| health <= 70), [(true, 1)], 0);
    use_update(move |delta| me.translate((-10.0 * delta, 0)));
    scene! {
        <transform id={id} ref={me} position={[x, 64]} script={Zombie { health: 100 }}>
            <sprite textureId={ART.zombie.texture()} source={move || ART.zombie.frame(frame.get())} />
            <collider shape={shapes::rectangle(16, 16)} group={["zombie"]} collidesWith={[]} />
        </transform>
    }
}

/// Hurts all that stand on it, once in each round of its animation.
#[component]
fn Spikeweed() -> Element {
    let (sprite, animation) = (use_sprite(), use_animation());
    let victims = use_signal(BTreeSet::<Collider>::new());
    let clip = use_when(move || victims.with(BTreeSet::is_empty), "idle", "stab");

    use_effect(move || {
        if animation.frame_index() == 2 {
            for zombie in victims.peek().into_iter().filter_map(|victim| victim.find_script::<dyn Hurts>()) {
                zombie.update(|zombie| zombie.hurt(10));
            }
        }
    });

    scene! {
        <sprite ref={sprite} position={[128, 64]}>
            <collider
                shape={shapes::rectangle(16, 16)}
                group={["plant"]}
                collidesWith={["zombie"]}
                onColliderEnter={move |zombie| victims.update(|victims| _ = victims.insert(zombie))}
                onColliderExit={move |zombie| victims.update(|victims| _ = victims.remove(&zombie))}
            />
            <animation-player
                ref={animation}
                animations={[
                    ("idle", animation_from_sheet(sprite, ART.plant, 0..=1, 2).looping()),
                    ("stab", animation_from_sheet(sprite, ART.plant, 4..=7, 2).looping()),
                ]}
                currentAnim={clip}
            />
        </sprite>
    }
}

#[component]
fn Sunflower(position: Vec2, on_bloom: Callback<Vec2>) -> Element {
    let (sprite, animation) = (use_sprite(), use_animation());

    use_effect(move || {
        if animation.current_anim().as_deref() == Some("glow") && animation.frame_index() == 1 {
            on_bloom.call(position);
            animation.set_next("idle");
        }
    });

    scene! {
        <sprite ref={sprite} position={position}>
            <timer duration={1.5} autoPlay onTimeout={move |()| animation.set_next("glow")} />
            <animation-player
                ref={animation}
                animations={[
                    ("idle", animation_from_sheet(sprite, ART.plant, 0..=3, 2).looping()),
                    ("glow", animation_from_sheet(sprite, ART.plant, 4..=7, 2).looping()),
                ]}
                currentAnim="idle"
            />
        </sprite>
    }
}

#[component]
fn Sun(position: Vec2, on_collect: Callback) -> Element {
    let (sun, clickable, picked) = (use_sprite(), use_clickable(), create_trigger());
    let fall = tween(position.y, position.y + 20.0, 0.5, move |y| sun.set_position(sun.position().with_y(y)))
        .easing(easing::ease_out_quad);

    use_event(clickable, Clicked, move |_| {
        fall.stop();
        clickable.set_disabled(true);
        picked.emit(());
        let fly = tween(sun.position(), COUNTER, 0.2, move |spot| sun.set_position(spot));
        let fade = tween(1.0, 0.0, 0.1, move |opacity| sun.set_opacity(opacity));
        sequence([fly, fade]).on_complete(move || {
            on_collect.call(());
            sun.destroy();
        });
    });

    scene! {
        <sprite id="sun" ref={sun} position={position} zIndex={1} textureId={ART.sun.texture()}>
            <clickable ref={clickable} size={[12, 12]} />
            <Chime on={picked} />
        </sprite>
    }
}

#[component]
fn Lawn() -> Element {
    let (suns, plants) = (use_group(), use_group());
    let (spawn_sun, spawn_plant) = (use_spawn(suns), use_spawn(plants));
    let shown = use_signal(0.0);

    let count_up = move |()| _ = tween(shown.get(), shown.get() + 25.0, 0.5, move |sun| shown.set(sun));
    let bloom = move |spot: Vec2| _ = spawn_sun.spawn(scene! { <Sun position={spot} onCollect={count_up} /> });
    let plant = move |point: Vec2| {
        spawn_plant.spawn(scene! { <Sunflower position={(point / 16.0).floor() * 16.0} onBloom={bloom} /> });
    };

    let mut style = TextStyle::default();
    (style.fill_color, style.font_size, style.font_family) = (Color::WHITE, 5.0, Font::MONO);

    scene! {
        <group id="suns" ref={suns} zIndex={1} />
        <group id="plants" ref={plants} />
        <clickable size={[192, 112]} onClick={plant} />
        <Spikeweed />
        <Walker id="first" x={150} />
        <Walker id="second" x={160} />
        <text id="counter" position={COUNTER} style={style} text={move || format!("SUN {:.0}", shown.get())} />
        <Music />
    }
}

fn start() -> Headless {
    create_game(scene! { <Game width={192} height={112}><Scene name="lawn" component={Lawn} /></Game> })
        .unwrap()
        .headless()
}

/// Plants a sunflower at (32, 32), and waits for its sun to land.
fn grow_sun(game: &mut Headless, mut step: impl FnMut(&mut Headless, u32)) -> Sprite {
    game.click([40, 40]);
    step(game, 170);
    find("suns/sun")
}

#[test]
fn a_queued_clip_waits_for_the_loop_and_its_effect_fires_once() {
    let mut game = start();
    click(&mut game, [40, 40]);
    let (suns, corner) = (find::<Node>("suns"), |game: &mut Headless| game.pixel(47, 32));

    game.step(110);
    assert_eq!(corner(&mut game), shade(PLANT, 3), "the timer has run out, but the loop has not");
    game.step(15);
    assert_eq!((corner(&mut game), suns.children().len()), (shade(PLANT, 4), 0));
    game.step(15);
    assert_eq!((corner(&mut game), suns.children().len()), (shade(PLANT, 5), 1));
    game.step(45);
    assert_eq!(corner(&mut game), shade(PLANT, 0));
    game.step(120);
    assert_eq!(suns.children().len(), 1);
    assert_no_warnings(&game);
}

#[test]
fn a_sun_takes_the_click_from_the_grid_and_flies_to_the_counter() {
    let mut game = start();
    let (sun, counter) = (grow_sun(&mut game, Headless::step), find::<Text>("counter"));
    assert_eq!(sun.position(), vec2(32.0, 52.0));
    assert_eq!(game.pixel(38, 58), shade(SUN, 0));

    click(&mut game, [38, 58]);
    assert_eq!(find::<Node>("plants").children().len(), 1);
    game.step(15);
    assert_eq!(sun.position(), COUNTER);
    assert_near(sun.opacity(), 0.5, 0.01);
    game.step(3);
    assert!(!sun.is_alive());

    // The lawn wrote this tween, so it outlives the sun that called for it.
    game.step(12);
    assert_eq!(counter.text(), "SUN 10");
    game.step(18);
    assert_eq!(counter.text(), "SUN 25");

    click(&mut game, [38, 58]);
    assert_eq!(find::<Node>("plants").children().len(), 2);
    assert_no_warnings(&game);
}

#[test]
fn five_pixel_text_is_drawn_at_that_size() {
    let mut game = start();
    let letters = inked(&mut game, region(0, 0, 60, 20)).unwrap();
    // Five characters, each 0.6 em wide.
    assert_near(letters.size().x, 15.0, 1.0);
    assert!((3.0..=5.0).contains(&letters.size().y) && letters.min.cmpge(COUNTER).all(), "{letters:?}");
    assert_no_warnings(&game);
}

#[test]
fn a_spikeweed_hurts_each_zombie_on_it_once_a_round() {
    let mut game = start();
    let health = || ["first", "second"].map(|id| find::<Node>(id).script::<Zombie>().unwrap().with(|it| it.health));
    let first: Node = find("first");

    // They step on it after 0.6 s and 1.6 s, and it stabs 0.5 s into each second from the first.
    game.step(90);
    assert_eq!(health(), [90, 100]);
    game.step(60);
    assert_eq!(health(), [80, 90]);
    assert_eq!(game.pixel(first.position().x as u32 + 2, 70), shade(ZOMBIE, 0));
    game.step(60);
    assert_eq!(health(), [70, 80]);
    assert_eq!(game.pixel(first.position().x as u32 + 2, 70), shade(ZOMBIE, 1), "its arm has dropped");
    game.step(240);
    assert_eq!(health(), [70, 70]);
    assert_no_warnings(&game);
}

#[cfg(feature = "audio")]
#[test]
fn the_music_loops_and_a_chime_outlives_its_sun() {
    let mut game = start();
    let level_after = |game: &mut Headless, frames| game.step_and_listen(frames).last().unwrap()[0];
    let sun = grow_sun(&mut game, |game, frames| assert_near(level_after(game, frames), 0.125, 0.005));

    game.click([38, 58]);
    assert_near(level_after(&mut game, 40), 0.625, 0.005);
    assert!(!sun.is_alive());
    assert_near(level_after(&mut game, 30), 0.125, 0.005);
    assert_no_warnings(&game);
}

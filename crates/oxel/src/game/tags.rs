//! `<Game>` and `<Scene>`.

use std::marker::PhantomData;
use std::panic::Location;

use super::seeding::in_scene;
use super::settings::Settings;
use crate::error::{Checked, Origin, Problem};
use crate::hooks::home;
use crate::markup::component::{Given, Props};
use crate::markup::element::Part;
use crate::markup::mount::report;
use crate::markup::regions::conditional;
use crate::markup::rules::{Rule, require};
use crate::markup::tag::Supplied;
use crate::runtime::with_runtime;
use crate::tags::needs;
use crate::{Color, Component, Element, Error, IntoValue, Key, TextStyle, component};

/// The top of a game, for [`create_game`](crate::create_game). Its props are the methods of [`GameTag`].
///
/// Its children are mounted for the whole game: each [`Scene`], and anything that should outlive scenes.
#[expect(non_snake_case, reason = "it is a component")]
pub fn Game(props: GameTag) -> Element {
    Part::Game(props.spec).into()
}

type Change = Box<dyn FnOnce(&mut Settings) -> Checked>;

pub(crate) struct GameSpec {
    pub origin: Origin,
    size: [Checked<f32>; 2],
    changes: Vec<Change>,
    pub default_scene: Option<String>,
    pub children: Element,
}

impl GameSpec {
    pub fn settings(&mut self) -> Result<Settings, Error> {
        let [width, height] = self.size.clone();
        let settings = width.and_then(|width| Settings::new(width, height?));
        let changed = settings.and_then(|mut settings| {
            self.changes.drain(..).try_for_each(|change| change(&mut settings)).map(|()| settings)
        });
        changed.map_err(|problem| problem.in_markup("<Game>", self.origin))
    }

    pub fn misplaced(&self) -> Error {
        Problem::new("it cannot be mounted inside a game; give it to `create_game`").in_markup("<Game>", self.origin)
    }
}

/// The props of [`Game`](fn@Game).
pub struct GameTag<A = Given, B = Given> {
    spec: Box<GameSpec>,
    needs: PhantomData<(A, B)>,
}

impl Props for GameTag {
    type Builder = GameTag<needs::width, needs::height>;

    fn builder() -> Self::Builder {
        let spec = GameSpec {
            origin: Location::caller(),
            size: [Ok(0.0), Ok(0.0)],
            changes: Vec::new(),
            default_scene: None,
            children: Element::default(),
        };
        GameTag { spec: Box::new(spec), needs: PhantomData }
    }
}

macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty, |$settings:ident| $change:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name<M>(mut self, $name: impl IntoValue<$type, M>) -> Self {
            let value = $name.into_value();
            let change = |$settings: &mut Settings, $name: $type| -> Checked { $change };
            self.spec.changes.push(Box::new(move |settings| value.and_then(|value| change(settings, value)).map_err(|problem| problem.of(stringify!($name)))));
            self
        }
    )*};
}

fn set<T>(setting: &mut T, value: T) -> Checked {
    *setting = value;
    Ok(())
}

impl<A, B> GameTag<A, B> {
    /// The width of the picture, in pixels. The window shows it scaled up.
    pub fn width<M>(mut self, pixels: impl IntoValue<f32, M>) -> GameTag<Given, B> {
        self.spec.size[0] = pixels.into_value();
        GameTag { spec: self.spec, needs: PhantomData }
    }

    /// The height of the picture, in pixels.
    pub fn height<M>(mut self, pixels: impl IntoValue<f32, M>) -> GameTag<A, Given> {
        self.spec.size[1] = pixels.into_value();
        GameTag { spec: self.spec, needs: PhantomData }
    }

    /// The name of the [`Scene`] to start in. Default: the first.
    pub fn default_scene(mut self, name: impl Into<String>) -> Self {
        self.spec.default_scene = Some(name.into());
        self
    }

    settings! {
        /// The text of the window's title bar.
        title: String, |settings| set(&mut settings.title, title);
        /// The colour behind everything. Default black.
        background: Color, |settings| background.check().and(set(&mut settings.background, background));
        /// The looks that every `<text>` starts from.
        theme: TextStyle, |settings| theme.check().and(set(&mut settings.theme, theme));
        /// Frames a second, from 10 to 1000. Each is a step of the same length. Default 60.
        frame_rate: f32, |settings| require((10.0..=1000.0).contains(&frame_rate), &frame_rate, "a number from 10 to 1000").and(set(&mut settings.step, 1.0 / frame_rate));
        /// The seed of [`Random`](crate::Random). Default: a new one for each run in a window, and 0 headless.
        ///
        /// The game is mounted before it is known to get a window. So if its first [`Scene`] has taken numbers by then,
        /// `play` mounts that again with the new ones. It warns of any that were taken outside the scene.
        seed: u64, |settings| set(&mut settings.seed, Some(seed));
        /// The game pauses while its window does not have the focus. Default false.
        pause_on_blur: bool, |settings| set(&mut settings.pause_on_blur, pause_on_blur);
        /// The key that shows the debug view, or `None`. It gives way if the game asks about that key.
        /// Default P in a debug build, and none in a release build.
        debug_key: Option<Key>, |settings| set(&mut settings.debug.key, debug_key);
        /// Always draws the outlines of colliders, and their contacts. Default false.
        show_colliders: bool, |settings| set(&mut settings.debug.shows_colliders, show_colliders);
        /// Always draws rays. Default false.
        show_ray_casts: bool, |settings| set(&mut settings.debug.shows_rays, show_ray_casts);
        /// Always draws the outlines of clickables, draggables and drop areas. Default false.
        show_clickables: bool, |settings| set(&mut settings.debug.shows_clickables, show_clickables);
    }

    #[doc(hidden)]
    pub fn children(mut self, children: Element) -> Self {
        self.spec.children = children;
        self
    }

    #[doc(hidden)]
    pub fn into_element(self) -> Element
    where
        A: Supplied,
        B: Supplied,
    {
        Part::Game(self.spec).into()
    }
}

/// One screen of a game. Its `component` is mounted in its place while it is the current scene.
///
/// It may stand anywhere below `<Game>`, so a component around several can keep what they share.
/// [`change_scene`](crate::GameControl::change_scene) goes from one to another.
#[component]
pub fn Scene(
    /// What `defaultScene` and `change_scene` call it. No two may have the same.
    name: String,
    /// A component without required props, or a closure that returns markup.
    component: Component,
) -> Element {
    let written = with_runtime(|runtime| runtime.holdings.named(home::current().component?));
    let (origin, own_name) = (written.map_or(Location::caller(), |(_, origin)| origin), name.clone());
    let (current, is_first) = with_runtime(|runtime| (runtime.stage.scene, runtime.stage.scenes.is_empty()));
    if is_first && current.peek().is_none() {
        current.set(Some(name.clone()));
    }
    let register = Element::anchor(origin, move |anchor| {
        if with_runtime(|runtime| runtime.find_scene(&name)).is_ok() {
            return report(
                anchor.key,
                Problem::new(format!("two scenes are named {name:?}; give each its own name")),
                origin,
            );
        }
        with_runtime(|runtime| runtime.stage.scenes.push((name, anchor.key)));
    });
    let content = conditional(origin, move || {
        if current.with(|current| current.as_ref() == Some(&own_name)) {
            let content = in_scene(component.element());
            Element::deferred(None, || {
                let confirm = || with_runtime(|runtime| runtime.stage.has_scene_mounted = true);
                with_runtime(|runtime| runtime.mounting.on_start(confirm));
                Ok(content)
            })
        } else {
            Element::default()
        }
    });
    [register, content].into_iter().collect()
}

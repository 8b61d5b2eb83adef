//! `<Game>`.

use std::any::Any;
use std::marker::PhantomData;
use std::panic::Location;

use oxel_platform::{Key, Scaling};
use oxel_reactive::Signal;
use oxel_render::Color;

use super::display::{Cursor, Display, GameControl, Resolution};
use super::settings::Settings;
use super::transition::Transition;
use crate::assets::texture::Texture;
use crate::base::error::{Checked, Error, Origin, Problem};
use crate::base::validate::{Validate, require};
use crate::base::value::IntoValue;
use crate::markup::component::ComponentProps;
use crate::markup::element::{Carrier, Element, Part};
use crate::markup::prop::IntoProp;
use crate::markup::required::{Given, Supplied, required_props};
use crate::markup::tag::Tag;
use crate::systems::layout::theme::WidgetTheme;
use crate::systems::text::style::TextStyle;
#[cfg(feature = "translation")]
use crate::systems::translation::catalog::Translations;

/// The top of a game, for [`create_game`](crate::create_game). Its props are the methods of [`GameTag`].
///
/// Its children are mounted for the whole game: each [`Scene`](crate::Scene), and anything that should outlive scenes.
#[expect(non_snake_case, reason = "it is a component")]
pub fn Game(props: GameTag) -> Element {
    props.into_element()
}

required_props! {
    NeedsWidth: "this tag needs its `width` prop";
    NeedsHeight: "this tag needs its `height` prop";
}

impl Validate for u32 {}
impl Validate for u64 {}
impl Validate for Key {}

type Change = Box<dyn FnOnce(&mut Settings) -> Checked>;

pub(crate) struct GameSpec {
    pub origin: Origin,
    size: [Checked<f32>; 2],
    changes: Vec<Change>,
    /// The props that may change, which go to the node at the top.
    pub display: Tag<GameControl>,
    /// What to do once there is a game, before anything is mounted.
    pub set_ups: Vec<Box<dyn FnOnce() -> Result<(), Error>>>,
    pub fullscreen_signal: Option<Signal<bool>>,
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
}

/// The props of [`Game`](fn@Game).
pub struct GameTag<A = Given, B = Given> {
    spec: Box<GameSpec>,
    needs: PhantomData<(A, B)>,
}

impl ComponentProps for GameTag {
    type Builder = GameTag<NeedsWidth, NeedsHeight>;

    fn builder() -> Self::Builder {
        let spec = GameSpec {
            origin: Location::caller(),
            size: [Ok(0.0), Ok(0.0)],
            changes: Vec::new(),
            display: Tag::new("Game", Display::default()),
            set_ups: Vec::new(),
            fullscreen_signal: None,
            default_scene: None,
            children: Element::default(),
        };
        GameTag { spec: Box::new(spec), needs: PhantomData }
    }
}

#[allow(non_snake_case, reason = "each method is named after its prop")]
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

    /// The name of the [`Scene`](crate::Scene) to start in. Default: the first.
    pub fn defaultScene(mut self, name: impl Into<String>) -> Self {
        self.spec.default_scene = Some(name.into());
        self
    }

    /// The text of the window's title bar.
    #[track_caller]
    pub fn title<M>(mut self, value: impl IntoProp<String, M>) -> Self {
        self.spec.display = self.spec.display.title(value);
        self
    }

    /// The window's icon.
    #[track_caller]
    pub fn icon<M>(mut self, value: impl IntoProp<Option<Texture>, M>) -> Self {
        self.spec.display = self.spec.display.icon(value);
        self
    }

    /// What the pointer looks like over the window. Default: the system's arrow.
    #[track_caller]
    pub fn cursor<M>(mut self, value: impl IntoProp<Cursor, M>) -> Self {
        self.spec.display = self.spec.display.cursor(value);
        self
    }

    /// How the picture fits the window: `"fit"`, which is the default, `"whole"` or `"expand"`.
    #[track_caller]
    pub fn scaling<M>(mut self, value: impl IntoProp<Scaling, M>) -> Self {
        self.spec.display = self.spec.display.scaling(value);
        self
    }

    /// How many pixels of the picture one of the game's gets along each axis: a number, or `"window"`. Default 1.
    #[track_caller]
    pub fn resolution<M>(mut self, value: impl IntoProp<Resolution, M>) -> Self {
        self.spec.display = self.spec.display.resolution(value);
        self
    }

    /// Pixels are blended into each other as the picture and textures are scaled. Default false, as for pixel art.
    #[track_caller]
    pub fn smooth<M>(mut self, value: impl IntoProp<bool, M>) -> Self {
        self.spec.display = self.spec.display.smooth(value);
        self
    }

    /// The opposite of `smooth`, as Fraxel has it.
    #[track_caller]
    pub fn pixelated(self, is_pixelated: bool) -> Self {
        self.smooth(!is_pixelated)
    }

    /// The colour behind everything. Default black.
    #[track_caller]
    pub fn background<M>(mut self, value: impl IntoProp<Color, M>) -> Self {
        self.spec.display = self.spec.display.background(value);
        self
    }

    /// The window covers its monitor. A signal is also set when the player or the system changes that. Default false.
    #[track_caller]
    pub fn fullscreen<M>(mut self, value: impl IntoProp<bool, M> + 'static) -> Self {
        self.spec.fullscreen_signal = (&value as &dyn Any).downcast_ref().copied();
        self.spec.display = self.spec.display.fullscreen(value);
        self
    }

    /// What covers the screen at each change of scene, such as a [`fade`](crate::fade). Default: nothing.
    #[track_caller]
    pub fn transition<M>(mut self, value: impl IntoProp<Option<Transition>, M>) -> Self {
        self.spec.display = self.spec.display.transition(value);
        self
    }

    /// The looks of widgets and panels. Their words have those of `theme`. Default [`WidgetTheme::DARK`].
    #[track_caller]
    pub fn widgetTheme<M>(mut self, value: impl IntoProp<WidgetTheme, M>) -> Self {
        self.spec.display = self.spec.display.widgetTheme(value);
        self
    }

    /// Tells its [saves](crate::use_saved) from those of other games, so it must never change. Default: the name of the
    /// program.
    ///
    /// With this, the game's children are mounted only by `play` or `headless`, once it is known where its saves are.
    pub fn saveName<M>(self, name: impl IntoValue<String, M>) -> Self {
        self.setting("save_name", name.into_value(), |settings, name| settings.saves.name = Some(name))
    }

    /// Raise it when earlier versions of the game must not read the new saves. They then keep them aside. Default 1.
    pub fn saveVersion<M>(self, version: impl IntoValue<u32, M>) -> Self {
        self.setting("save_version", version.into_value(), |settings, version| settings.saves.version = version)
    }

    /// The strings for [`tr!`](crate::tr), from [`translations!`](crate::translations).
    #[cfg(feature = "translation")]
    pub fn translations(mut self, translations: Translations) -> Self {
        self.spec.set_ups.push(Box::new(move || translations.install()));
        self
    }

    /// Alt+Enter switches fullscreen, and the game does not hear that Enter. Default true.
    pub fn altEnter<M>(self, alt_enter: impl IntoValue<bool, M>) -> Self {
        self.setting("alt_enter", alt_enter.into_value(), |settings, alt_enter| settings.alt_enter = alt_enter)
    }

    /// A panic leaves a report and a replay in the player's data folder. For that the game keeps its input in memory.
    /// Default true.
    pub fn crashReports<M>(self, crash_reports: impl IntoValue<bool, M>) -> Self {
        self.setting("crash_reports", crash_reports.into_value(), |settings, is_on| settings.crash_reports = is_on)
    }

    /// The looks that every `<text>` starts from.
    pub fn theme<M>(self, theme: impl IntoValue<TextStyle, M>) -> Self {
        self.setting("theme", theme.into_value(), |settings, theme| settings.theme = theme)
    }

    /// Frames a second, from 10 to 1000. Each is a step of the same length. Default 60.
    pub fn frameRate<M>(self, frame_rate: impl IntoValue<f32, M>) -> Self {
        let checked = |rate| require((10.0..=1000.0).contains(&rate), &rate, "a number from 10 to 1000").map(|()| rate);
        self.setting("frame_rate", frame_rate.into_value().and_then(checked), |settings, rate| {
            settings.step = 1.0 / rate
        })
    }

    /// The seed of [`Random`](crate::Random). Default: a new one for each run in a window, and 0 headless.
    ///
    /// The game is mounted before it is known to get a window. So if its first `<Scene>` has taken numbers by then,
    /// `play` mounts that again with the new ones. It warns of any that were taken outside the scene.
    pub fn seed<M>(self, seed: impl IntoValue<u64, M>) -> Self {
        self.setting("seed", seed.into_value(), |settings, seed| settings.seed = Some(seed))
    }

    /// The game pauses while its window does not have the focus. Default false.
    pub fn pauseOnBlur<M>(self, pause_on_blur: impl IntoValue<bool, M>) -> Self {
        self.setting("pause_on_blur", pause_on_blur.into_value(), |settings, pause_on_blur| {
            settings.pause_on_blur = pause_on_blur
        })
    }

    /// The key that shows the debug view, or `None`. It gives way if the game asks about that key.
    /// Default P in a debug build, and none in a release build.
    pub fn debugKey<M>(self, debug_key: impl IntoValue<Option<Key>, M>) -> Self {
        self.setting("debug_key", debug_key.into_value(), |settings, debug_key| settings.debug.key = debug_key)
    }

    /// Always draws the outlines of colliders, and their contacts. Default false.
    pub fn showColliders<M>(self, show_colliders: impl IntoValue<bool, M>) -> Self {
        self.setting("show_colliders", show_colliders.into_value(), |settings, show_colliders| {
            settings.debug.shows_colliders = show_colliders
        })
    }

    /// Always draws rays. Default false.
    pub fn showRayCasts<M>(self, show_ray_casts: impl IntoValue<bool, M>) -> Self {
        self.setting("show_ray_casts", show_ray_casts.into_value(), |settings, show_ray_casts| {
            settings.debug.shows_rays = show_ray_casts
        })
    }

    /// Always draws the outlines of clickables, draggables and drop areas. Default false.
    pub fn showClickables<M>(self, show_clickables: impl IntoValue<bool, M>) -> Self {
        self.setting("show_clickables", show_clickables.into_value(), |settings, show_clickables| {
            settings.debug.shows_clickables = show_clickables
        })
    }

    fn setting<T: Validate + 'static>(
        mut self,
        name: &'static str,
        value: Checked<T>,
        set: fn(&mut Settings, T),
    ) -> Self {
        let value = value.and_then(|value| value.check().map(|()| value)).map_err(|problem| problem.of(name));
        self.spec.changes.push(Box::new(move |settings| value.map(|value| set(settings, value))));
        self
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
        let problem = Problem::new("it cannot be mounted inside a game; give it to `create_game`");
        let refusal = problem.in_markup("<Game>", self.spec.origin);
        Part::Carrier(Box::new(Carrier { tag: "Game", cargo: self.spec, refusal })).into()
    }
}

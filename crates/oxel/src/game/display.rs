//! What a game asks of its window and its picture: the props of the node at the top of the tree.

use glam::{UVec2, Vec2};
use oxel_geometry::{IntoVec2, Number};
use oxel_macros::Props;
use oxel_platform::Scaling;
use oxel_reactive::Signal;
use oxel_render::{Color, MAX_IMAGE_SIDE};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use super::transition::Transition;
use crate::assets::texture::Texture;
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, require};
use crate::base::value::{FromNumber, IntoValue, conversions, one_of};
use crate::hooks::handle::handle;
use crate::markup::optional::Plain;
use crate::markup::tag::FollowUp;
use crate::systems::layout::theme::{WidgetTheme, set_game_theme};
use crate::systems::picture::compose::Smoothing;
use crate::tree::node::NodeId;
use crate::world::node::Node;
use crate::world::runtime::{Kind, Runtime, with_runtime};

/// `"window"` gives a picture of at most so many pixels, which is 3840 by 2160.
const MAX_WINDOW_PIXELS: f32 = 3840.0 * 2160.0;

/// Not every system takes a larger icon or cursor.
const MAX_ICON_SIDE: u32 = 1024;
const MAX_CURSOR_SIDE: u32 = 256;

handle! {
    /// The running game, from [`use_game`](crate::use_game). It is also the node at the top of the tree, so what it
    /// [spawns](crate::Node::spawn) outlives scenes.
    GameControl
}

#[derive(Props)]
#[props(handle = GameControl)]
pub(crate) struct Display {
    /// The text of the window's title bar.
    #[prop(default = "Oxel".to_owned())]
    pub title: String,
    /// The window's icon.
    #[prop(check = is_icon)]
    pub icon: Option<Texture>,
    /// What the pointer looks like over the window.
    #[prop(default = Cursor::ARROW)]
    pub cursor: Cursor,
    /// The window covers its monitor.
    #[prop(getter = is_fullscreen, set = set_fullscreen)]
    pub fullscreen: bool,
    /// How the picture fits the window: `"fit"`, `"whole"` or `"expand"`.
    #[prop(default = Scaling::Fit)]
    pub scaling: Scaling,
    /// How many pixels of the picture one of the game's gets along each axis: a number, or `"window"`.
    #[prop(default = Resolution::Times(1.0), set = set_resolution)]
    pub resolution: Resolution,
    /// Pixels are blended into each other as the picture and textures are scaled, as painted art needs.
    #[prop]
    pub smooth: bool,
    /// The colour behind everything.
    #[prop(default = Color::BLACK)]
    pub background: Color,
    /// What covers the screen at each change of scene.
    #[prop]
    pub transition: Option<Transition>,
    /// The looks of widgets and panels.
    #[prop(default = WidgetTheme::DARK, set = set_widget_theme)]
    pub widget_theme: WidgetTheme,
    /// The size that `<Game>` was given.
    pub own_size: UVec2,
    /// The signal that `fullscreen` follows, which follows it in turn.
    pub fullscreen_signal: Option<Signal<bool>>,
    /// No prop has changed since the window last asked.
    pub is_applied: bool,
}

impl Kind for Display {
    fn sync(&mut self, runtime: &mut Runtime, _: NodeId) -> Checked {
        *runtime.resources.get_mut() = Smoothing(self.smooth);
        self.is_applied = false;
        Ok(())
    }
}

pub(super) fn with_display<R>(use_display: impl FnOnce(&mut Display) -> R) -> R {
    with_runtime(|runtime| use_display(runtime.state_of(runtime.tree.root)))
}

fn set_fullscreen(runtime: &mut Runtime, id: NodeId, is_on: bool) -> Checked<FollowUp> {
    runtime.store_prop(id, |display: &mut Display| &mut display.fullscreen, is_on).map(|()| FollowUp(Some(write_back)))
}

fn set_widget_theme(runtime: &mut Runtime, id: NodeId, theme: WidgetTheme) -> Checked {
    runtime.state_of::<Display>(id).widget_theme = theme;
    set_game_theme(runtime, theme)
}

fn write_back(_: Node) {
    let (signal, is_on) = with_display(|display| (display.fullscreen_signal, display.fullscreen));
    signal.filter(|signal| signal.is_alive()).inspect(|signal| signal.set(is_on));
}

fn set_resolution(runtime: &mut Runtime, id: NodeId, resolution: Resolution) -> Checked {
    let display = runtime.state_of::<Display>(id);
    if let Resolution::Times(times) = resolution {
        let most = MAX_IMAGE_SIDE as f32 / display.own_size.max_element() as f32;
        let wanted =
            format!("a number from 0.1 to {most}, so that the picture is at most {MAX_IMAGE_SIDE} pixels a side");
        require((0.1..=most).contains(&times), &times, &wanted)?;
    }
    display.resolution = resolution;
    Ok(())
}

fn is_icon(icon: &Option<Texture>) -> Checked {
    icon.map_or(Ok(()), |icon| is_no_larger(icon, MAX_ICON_SIDE))
}

fn is_no_larger(texture: Texture, most: u32) -> Checked {
    let size = texture.image().map_err(Problem::new)?.size();
    require(
        size.max_element() <= most,
        &format_args!("{} by {} pixels", size.x, size.y),
        &format!("at most {most} a side"),
    )
}

impl Validate for Scaling {}

conversions!(Scaling {
    [] &str, |word| one_of(word, &[("fit", Scaling::Fit), ("whole", Scaling::Whole), ("expand", Scaling::Expand)])?;
});

/// How many pixels of the picture one of the game's gets along each axis. Markup takes a number, or `"window"`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Resolution {
    /// So many.
    Times(f32),
    /// As many as it has in the window, which keeps text and shapes sharp.
    Window,
}

impl Resolution {
    /// The number for a game that shows `size` of its pixels, in a window that scales those by `scale`.
    pub(super) fn number(self, size: Vec2, scale: Option<f32>) -> f32 {
        let wanted = match self {
            Self::Times(times) => times,
            Self::Window => {
                scale.map_or(1.0, |scale| scale.min((MAX_WINDOW_PIXELS / size.element_product()).sqrt().max(1.0)))
            }
        };
        wanted.min(MAX_IMAGE_SIDE as f32 / size.max_element())
    }
}

/// As its number, or `null` for the window's.
impl Serialize for Resolution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Self::Times(times) = *self { Some(times) } else { None }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Resolution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.map_or(Self::Window, Self::Times))
    }
}

impl Plain for Resolution {}
impl Plain for Cursor {}
impl Validate for Resolution {}

#[diagnostic::do_not_recommend]
impl<N: Number> IntoValue<Resolution, FromNumber> for N {
    fn into_value(self) -> Checked<Resolution> {
        Ok(Resolution::Times(self.to_f32()))
    }
}

conversions!(Resolution { [] &str, |word| one_of(word, &[("window", Resolution::Window)])?; });

/// What the pointer looks like. Markup also takes `"arrow"`, `"hand"`, `"crosshair"`, `"hidden"` and a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor(pub(super) CursorKind);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CursorKind {
    Arrow,
    Hand,
    Crosshair,
    Hidden,
    Image(Texture, Vec2),
}

impl Cursor {
    /// The system's arrow.
    pub const ARROW: Self = Self(CursorKind::Arrow);
    /// The system's hand, for what can be clicked.
    pub const HAND: Self = Self(CursorKind::Hand);
    /// The system's cross, for aiming.
    pub const CROSSHAIR: Self = Self(CursorKind::Crosshair);
    /// None at all.
    pub const HIDDEN: Self = Self(CursorKind::Hidden);

    /// A texture, which grows with the picture, and the pixel of it that points.
    pub fn image(texture: Texture, hotspot: impl IntoVec2) -> Self {
        Self(CursorKind::Image(texture, hotspot.into_vec2()))
    }
}

impl Validate for Cursor {
    fn check(&self) -> Checked {
        let CursorKind::Image(texture, hotspot) = self.0 else { return Ok(()) };
        is_no_larger(texture, MAX_CURSOR_SIDE)?;
        let is_inside = hotspot.cmpge(Vec2::ZERO).all() && hotspot.cmplt(texture.size()).all();
        require(is_inside, &format_args!("pointing with the pixel {hotspot}"), "a pixel of its texture")
    }
}

conversions!(Cursor {
    [] &str, |word| one_of(word, &[
        ("arrow", Cursor::ARROW), ("hand", Cursor::HAND), ("crosshair", Cursor::CROSSHAIR), ("hidden", Cursor::HIDDEN),
        ("none", Cursor::HIDDEN),
    ])?;
    [] Texture, |texture| Cursor::image(texture, Vec2::ZERO);
});

//! Oxel is a declarative 2D game runtime. A game is markup in [`scene!`], which becomes a tree of
//! nodes; hooks such as [`use_node`] and [`use_event`] give it behaviour; and each frame runs
//! collision, then physics, then draws.
//!
//! ```
//! use oxel::prelude::*;
//!
//! #[component]
//! fn Ball(position: Vec2) -> Element {
//!     let body = use_node::<RigidBody>();
//!     use_update(move |_| {
//!         if Input::just_pressed(Key::Space) {
//!             body.apply_impulse([0, -300]);
//!         }
//!     });
//!     scene! {
//!         <transform position={position}>
//!             <geometry shape={shapes::circle(8)} fillColor="#ff8800" />
//!             <collider />
//!             <rigid-body ref={body} bounce={0.6} />
//!         </transform>
//!     }
//! }
//!
//! let mut game = Headless::new(320, 180);
//! game.mount(scene! { <Ball position={[160, 20]} /> });
//! game.step(60);
//! ```
//!
//! Lengths are in pixels with y down, times in seconds, and angles in degrees, clockwise.
//!
//! | To | See |
//! | --- | --- |
//! | start a game | [`create_game`], [`Game`](fn@Game), [`Scene`], [`Headless`] |
//! | write markup | [`scene!`], [`component`], [`tags`], [`Tag`] for their props, [`List`] |
//! | hold state | [`use_signal`], [`use_computed`], [`use_effect`], [`create_context`], [`Script`] |
//! | work with nodes | [`Node`], [`use_node`], [`use_event`], [`events`] |
//! | collide and fall | [`shapes`], [`Collider`], [`RigidBody`], [`CollisionSystem`], [`hit`] |
//! | load a level | [`TiledMap`], [`TiledLevel`], [`TileLayer`], [`tags::tilemap`] |
//! | animate art from Aseprite | [`aseprite!`], [`atlas!`], [`Sheet`] |
//! | find a way round walls | [`NavGrid`] |
//! | draw | [`tags`], [`BlendMode`], [`linear_gradient`], [`use_texture`], [`Particles`], [`Light`] |
//! | read input | [`Input`], [`Action`], [`Players`], [`TouchStick`], [`TouchButton`] |
//! | make menus | [`tags::column`], [`tags::button`], [`tags::modal`], [`WidgetTheme`] |
//! | save | [`use_saved`], [`Saves`] |
//! | write a cut-scene | [`use_task`], [`race`], [`fade`] |
//! | record and play back | [`Game::record`], [`Replay`], [`Game::record_gif`] |
//! | port a game from Fraxel | [`fraxel`] |
//! | take a sine that is the same on every system | [`math`] |
//! | move things over time | [`use_update`], [`tween()`], [`Animation`], [`Timer`] |
//!
//! Oxel takes its style from the TypeScript engine Fraxel.

// So that what the macros write also compiles in here.
extern crate self as oxel;

// The layers, of which each uses only those before it. docs/architecture.md says what they hold.
mod base;

mod assets;

mod tree;

mod world;

mod markup;

mod hooks;

mod systems;

mod game;

pub mod events;
mod tag_table;
mod tag_words;
pub mod tags;

// This comes last, as rustc's messages name an item by the first module that has it.
pub mod fraxel;

pub use self::prelude::everyday::*;
pub use crate::assets::font::Fonts;
#[cfg(feature = "audio")]
pub use crate::assets::sound::Sample;
pub use crate::base::lerp::Lerp;
pub use crate::base::value::{Groups, IntoValue};
pub use crate::base::{easing, math};
pub use crate::game::batch::Asset;
pub use crate::game::display::{Cursor, Resolution};
pub use crate::game::headless_input::HeadlessGamepad;
pub use crate::game::loading::Loading;
pub use crate::game::tag::GameTag;
pub use crate::game::transition::Transition;
pub use crate::hooks::context::ProviderTag;
pub use crate::hooks::state::Cleanup;
pub use crate::hooks::task::Task;
pub use crate::hooks::waiting::Winner;
pub use crate::markup::child::IntoElement;
pub use crate::markup::list::ListTag;
pub use crate::markup::optional::IntoFixed;
pub use crate::markup::prop::IntoProp;
pub use crate::markup::tag::{RefTo, Tag};
#[cfg(feature = "audio")]
pub use crate::systems::audio::one_shot::OneShot;
pub use crate::systems::camera::handles::Viewport;
pub use crate::systems::debug::timings::FrameTimings;
pub use crate::systems::drawing::gradient::Gradient;
pub use crate::systems::drawing::nine_slice::Borders;
pub use crate::systems::drawing::slices::{Pivot, Slice};
pub use crate::systems::input::action::Control;
pub use crate::systems::input::binding::Binding;
pub use crate::systems::input::touches::Touch;
pub use crate::systems::layout::handles::{
    Button, Checkbox, Container, KeyBinding, Modal, ProgressBar, Scroll, Select, Slider, TextInput,
};
pub use crate::systems::layout::values::{Align, Anchor, Justify, Length};
pub use crate::systems::lighting::tags::{Light, Lighting};
pub use crate::systems::navigation::tag::NavGrid;
pub use crate::systems::particles::state::Particles;
pub use crate::systems::particles::values::ParticleShape;
pub use crate::systems::particles::values::{OverLife, Spread};
pub use crate::systems::physics::handles::{RopeJoint, SliderJoint, WeldJoint, WheelJoint};
pub use crate::systems::picture::dynamic_texture::DynamicTexture;
pub use crate::systems::picture::post_process::{Picture, PostProcess};
pub use crate::systems::pointer::handles::{TouchButton, TouchStick};
pub use crate::systems::text::handles::Span;
pub use crate::systems::text::words::{Choices, Words};
pub use crate::systems::tiles::hits::MapCell;
pub use crate::systems::tiles::layer::TileLayer;
pub use crate::systems::tiles::properties::MapProperty;
pub use crate::systems::tiles::solid::TileChoice;
pub use crate::systems::tiles::tile::MapTile;
pub use crate::systems::tiles::tilemap::Rows;
pub use crate::systems::tiles::tileset::Neighbors;
pub use crate::systems::tiles::world::WorldMap;
pub use crate::world::events::Event;
pub use oxel_geometry::{IntoVec2, Number};
pub use oxel_platform::Scaling;
pub use oxel_platform::UnknownKey;
pub use oxel_render::BlendMode;

/// All that a game usually needs: `use oxel::prelude::*;`.
///
/// It leaves out types that a game seldom has to name, such as [`Button`], [`Light`] and [`Task`], so that a game can
/// use those words itself. They are at the top of the crate.
pub mod prelude;

/// What the macros' output calls. It is not public API.
#[doc(hidden)]
pub mod __private {
    pub use oxel_macros::bundle;
    #[cfg(feature = "audio")]
    pub use oxel_platform::ClipFormats;
    pub use oxel_render::ImageFormats;

    pub use crate::assets::atlas::{decode_aseprite, decode_atlas};
    pub use crate::assets::slot::Decode;
    #[cfg(feature = "audio")]
    pub use crate::assets::sound::decode_clip;
    pub use crate::assets::texture::decode_image;
    pub use crate::hooks::script::MaybeScript;
    pub use crate::markup::child::element;
    pub use crate::markup::component::{
        ComponentProps, Site, Standalone, callback, component, function, given, required_source, source,
    };
    pub use crate::markup::element::append;
    pub use crate::markup::handler::{IntoCallback, IntoGiven, OptionalVariable, Variable, closure, handler};
    pub use crate::markup::optional::Nothing;
    pub use crate::markup::passing_on::{PassOn, TakesCallback, prop_of};
    pub use crate::markup::prop::{Function, Source};
    pub use crate::markup::required::{Given, Missing};
    pub use crate::markup::table::{HandlerInfo, PropDefault, PropGetter, PropInfo, TagInfo};
    pub use crate::systems::text::children::text_child;
    #[cfg(feature = "translation")]
    pub use crate::systems::translation::phrase::{IntoArgument, phrase};
    pub use crate::tag_table::{props_of_every_tag, tag_table};

    pub mod tag_words {
        pub use crate::tag_words::*;
    }

    pub type TextureSlot = crate::assets::slot::Slot<crate::assets::texture::Image>;
    pub type MapSlot = crate::assets::slot::Slot<oxel_tiled::Map>;
    pub type WorldSlot = crate::assets::slot::Slot<crate::systems::tiles::world::WorldMaps>;
    pub type FontSlot = crate::assets::slot::Slot<oxel_render::Typeface>;
    #[cfg(feature = "audio")]
    pub type SoundSlot = crate::assets::slot::Slot<oxel_platform::Clip>;
}

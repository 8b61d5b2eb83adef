//! Fraxel's dialect: the [prelude](crate::prelude), and what a port needs to read and behave as its original.
//!
//! ```
//! use oxel::fraxel::*;
//!
//! #[component]
//! fn Card() -> Element {
//!     let cooldown = use_timer();
//!     let centre = use_size().to_divided(2);
//!     scene! {
//!         <rectangle position={centre} size={move || [24, 16.0 * cooldown.progress()]} fillColor={Color::RED} />
//!         <timer ref={cooldown} duration={7.5} autoPlay />
//!     }
//! }
//!
//! let game = create_game(scene! {
//!     <GameRoot width={192} height={112} resolution="window" pixelated defaultScene="main">
//!         <SceneRoot name="main" component={Card} />
//!     </GameRoot>
//! });
//! # game.unwrap();
//! ```
//!
//! | For | See |
//! | --- | --- |
//! | Fraxel's values | [`Vector2`], [`color`], [`clamp`], [`bounds!`], [`region!`], [`ShapeMembers`], [`text_style`] |
//! | its hooks | [`use_ref`], [`use_size`], [`use_scene`], [`use_action`], [`use_timer`] |
//! | its input, events and tweens | [`Pointer`], [`key_action`], [`Connect`], [`TweenController`] |
//! | JavaScript's shared values | [`Var`], [`Global`], [`Array`], [`Map`], [`Set`], [`Func`], [`class!`] |
//! | JavaScript's numbers, strings and timers | [`Math`], [`ToText`], [`Truthy`], [`JsString`], [`set_timeout`] |
//!
//! Only [`use_action`] and [`use_timer`] differ from the prelude's functions of those names.

mod connect;
mod hooks;
mod input;
mod js;
mod markup;
mod nodes;
mod text;
mod time;
mod tween;
mod values;
mod vector;

pub use self::connect::Connect;
pub use self::hooks::{
    ActionReference, SceneControl, Setter, SignalMembers, TimerReference, use_action, use_ref, use_scene, use_size,
    use_timer,
};
pub use self::input::{Pointer, key_action};
pub use self::js::array::{Array, ArrayIter};
pub use self::js::class::{Class, Identity, Object};
pub use self::js::convert::{Defined, ToText, Truthy};
pub use self::js::func::{Func, Getter, IntoFunc, Listener};
pub use self::js::map::{Map, Set};
pub use self::js::math::{Bits, Math, count};
pub use self::js::string::JsString;
pub use self::js::var::{Global, Var, symbol};
pub use self::markup::{Fragment, Markup, OffscreenCanvas, OffscreenTexture};
pub use self::nodes::{AnimationMembers, NodeMembers};
pub use self::text::{DEFAULT_THEME, font_family, text_style};
pub use self::time::{clear_timeout, now, request_animation_frame, set_interval, set_timeout};
pub use self::tween::TweenController;
pub use self::values::{ShapeMembers, capsule, clamp, color};
pub use self::vector::{Vector2, VectorLike, vector2};
#[doc(no_inline)]
pub use crate::prelude::*;
#[doc(inline)]
pub use crate::{__bounds as bounds, __class as class, __region as region};
#[doc(no_inline)]
pub use crate::{Game as GameRoot, Scene as SceneRoot};

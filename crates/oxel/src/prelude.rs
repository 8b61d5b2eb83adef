#[doc(no_inline)]
pub use self::everyday::*;
#[doc(no_inline)]
pub use crate::events::{
    AnimationChanged, AnimationEnded, AnimationIndexChanged, AnimationStopped, Blurred, BodyCollided, BodyEntered,
    BodyExited, Clicked, Collided, ColliderEntered, ColliderExited, Crushed, Destroyed, DetectorCollided,
    DetectorEntered, DetectorExited, DragEnded, DragEntered, DragLeft, DragStarted, Dragged, Drawn, Dropped, Focused,
    Impact, MouseEntered, MouseExited, MouseOver, PointerEntered, PointerExited, PointerMoved, PointerOver,
    PointerPressed, PointerReleased, Started, TargetEntered, TargetExited, TimeChanged, Timeout, TriggerEntered,
    TriggerExited, TriggerStayed, Updated, ZIndexChanged,
};
#[cfg(feature = "audio")]
#[doc(no_inline)]
pub use crate::events::{AudioFailed, Ended};
#[cfg(feature = "audio")]
#[doc(no_inline)]
pub use crate::sound;
#[doc(no_inline)]
pub use crate::{aseprite, atlas, easing, font, math, script_traits, texture, tiled_map, tiled_world};
#[cfg(feature = "translation")]
#[doc(no_inline)]
pub use crate::{tr, translations};

/// What is both in the prelude and at the top of the crate.
pub(crate) mod everyday {
    pub use glam::{Vec2, vec2};
    pub use oxel_geometry::{Axis, Shape, ShapeKind, hit, shapes};
    /// Makes a function usable as a tag. Its parameters are its props, and it runs once, when it is mounted.
    ///
    /// | A parameter such as | Takes in markup |
    /// | --- | --- |
    /// | `speed: f32` | a value, which is required and [converted](crate::IntoValue) |
    /// | `#[prop(default = 20)] damage: i32`, `#[prop(default)]`, `Option<T>` | a value, or nothing |
    /// | `position: Prop<Vec2>` | a value, a signal or a closure, and stays up to date |
    /// | `on_hit: Callback<Collider>` | a closure, as `onHit` or `on_hit` |
    /// | `children: Element` | what stands between its tags |
    ///
    /// ```
    /// # use oxel::prelude::*;
    /// #[component]
    /// fn Panel(size: Vec2, #[prop(default = "#334")] color: Color, children: Element) -> Element {
    ///     scene! { <rectangle size={size} fillColor={color}>{children}</rectangle> }
    /// }
    ///
    /// # Headless::new(320, 180).mount(
    /// scene! { <Panel size={[100, 40]}><text text="Paused" /></Panel> }
    /// # );
    /// ```
    ///
    /// It also defines a hidden type with `Tag` after its name, here `PanelTag`.
    pub use oxel_macros::component;
    /// Turns markup into an [`Element`](crate::Element).
    ///
    /// ```
    /// # use oxel::prelude::*;
    /// # let mut game = Headless::new(320, 180);
    /// let lives = use_signal(3);
    /// let bricks = (0..5).map(|i| scene! { <rectangle position={[i * 20, 0]} size={[18, 8]} /> });
    /// game.mount(scene! {
    ///     <transform position={[10, 40]}>
    ///         {/* A comment. */}
    ///         {bricks}
    ///         <collider shape={shapes::rectangle(100, 8)} isStatic />
    ///     </transform>
    ///     <text text={move || format!("Lives: {}", lives.get())} fillColor="#fff" />
    ///     {move || (lives.get() == 0).then(|| scene! { <text text="Game over" /> })}
    /// });
    /// ```
    ///
    /// A lowercase tag is one of [`tags`](crate::tags), and any other a [`component`]. A prop is
    /// written in camelCase or snake_case, and its value is a literal, an expression in braces, or
    /// for `true`, nothing. `<>` and `</>` group siblings without a node.
    pub use oxel_macros::scene;
    pub use oxel_physics::BounceRule;
    pub use oxel_platform::{GamepadAxis, GamepadButton, Key, MouseButton};
    pub use oxel_reactive::{Computed, SetSignal, Signal, untrack};
    pub use oxel_render::{Color, TextAlign};

    pub use crate::assets::atlas::{load_aseprite, load_atlas};
    pub use crate::assets::file::load_bytes;
    pub use crate::assets::font::{Font, load_font};
    pub use crate::assets::sheet::Sheet;
    #[cfg(feature = "audio")]
    pub use crate::assets::sound::{Sound, load_sound};
    pub use crate::assets::texture::{Texture, load_texture};
    pub use crate::base::error::{Error, ErrorKind};
    pub use crate::base::rect::{Rect, bounds, region};
    pub use crate::game::batch::{Batch, load_batch};
    pub use crate::game::control::{use_game, use_paused};
    pub use crate::game::create::{Game, create_game};
    pub use crate::game::display::GameControl;
    pub use crate::game::headless::Headless;
    pub use crate::game::loading::use_loading;
    pub use crate::game::random::Random;
    pub use crate::game::replay::file::Replay;
    pub use crate::game::scenes::{Scene, use_scene_value};
    pub use crate::game::tag::Game;
    pub use crate::game::transition::{fade, wipe};
    pub use crate::hooks::context::{Context, create_context, use_context};
    pub use crate::hooks::derived::{use_condition, use_match, use_when};
    pub use crate::hooks::events::use_event;
    pub use crate::hooks::nodes::{Child, Spawner, use_child, use_node, use_spawn};
    pub use crate::hooks::script::{Roles, Script, ScriptRef};
    pub use crate::hooks::state::{
        use_cleanup, use_computed, use_effect, use_mount, use_post_physics_effect, use_signal, use_update,
    };
    pub use crate::hooks::task::use_task;
    pub use crate::hooks::trigger::{Trigger, create_trigger, use_trigger};
    pub use crate::hooks::waiting::{join, next_event, next_frame, next_trigger, race, until};
    pub use crate::markup::component::Component;
    pub use crate::markup::element::Element;
    pub use crate::markup::list::List;
    pub use crate::markup::prop::{Callback, Prop};
    pub use crate::systems::animation::hooks::{use_time, use_transition};
    pub use crate::systems::animation::keyframes::{Animation, Keyframe, animation_from_sheet, keyframes_from_sheet};
    pub use crate::systems::animation::player::{AnimationPlayer, use_animation};
    pub use crate::systems::animation::timer::{Timer, use_timer};
    pub use crate::systems::animation::tween::{Tween, parallel, sequence, tween, wait};
    #[cfg(feature = "audio")]
    pub use crate::systems::audio::buses::Mixer;
    #[cfg(feature = "audio")]
    pub use crate::systems::audio::events::{AudioPlayer, use_audio};
    pub use crate::systems::camera::handles::{Camera, use_camera, use_viewport};
    pub use crate::systems::drawing::canvas::{Canvas, use_canvas};
    pub use crate::systems::drawing::containers::{Transform, use_transform};
    pub use crate::systems::drawing::geometry::{Geometry, Rectangle, use_geometry};
    pub use crate::systems::drawing::gradient::{linear_gradient, radial_gradient};
    pub use crate::systems::drawing::handles::{
        Group, Sprite, Tilemap, View, use_group, use_sprite, use_tilemap, use_view,
    };
    pub use crate::systems::drawing::pen::Pen;
    pub use crate::systems::input::action::Action;
    pub use crate::systems::input::binding::Modifiers;
    pub use crate::systems::input::device::Device;
    pub use crate::systems::input::hooks::{next_press, use_action, use_action_axis, use_press};
    pub use crate::systems::input::players::{Players, use_join};
    pub use crate::systems::input::query::Input;
    pub use crate::systems::input::seats::LocalPlayer;
    pub use crate::systems::layout::handles::{
        use_button, use_checkbox, use_container, use_key_binding, use_modal, use_progress_bar, use_scroll, use_select,
        use_slider, use_text_input,
    };
    pub use crate::systems::layout::theme::WidgetTheme;
    pub use crate::systems::lighting::tags::{use_light, use_lighting};
    pub use crate::systems::navigation::tag::use_nav_grid;
    pub use crate::systems::particles::state::use_particles;
    pub use crate::systems::physics::contacts::{CollisionSystem, Contact, Narrowphase};
    pub use crate::systems::physics::handles::{
        Collider, Detector, DistanceJoint, HingeJoint, RayCast, RigidBody, use_collider, use_detector,
        use_distance_joint, use_hinge_joint, use_ray_cast, use_rigid_body, use_rope_joint, use_slider_joint,
        use_weld_joint, use_wheel_joint,
    };
    pub use crate::systems::physics::layers::Layers;
    pub use crate::systems::physics::query::{QueryFilter, RayHit};
    pub use crate::systems::physics::step::PhysicsSystem;
    pub use crate::systems::picture::dynamic_texture::use_texture;
    pub use crate::systems::pointer::events::DragEvent;
    pub use crate::systems::pointer::handles::{
        Clickable, Draggable, DropArea, use_clickable, use_draggable, use_drop_area, use_touch_button, use_touch_stick,
    };
    pub use crate::systems::saves::api::{Saves, use_saved};
    pub use crate::systems::text::handles::{Text, use_span, use_text};
    pub use crate::systems::text::style::{FontWeight, TextStyle};
    pub use crate::systems::tiles::component::TiledLevel;
    pub use crate::systems::tiles::layer::use_tile_layer;
    pub use crate::systems::tiles::map::{TiledMap, load_tiled_map};
    pub use crate::systems::tiles::object::MapObject;
    pub use crate::systems::tiles::tileset::{Tile, Tileset, tile, tileset};
    pub use crate::systems::tiles::world::{TiledWorld, load_tiled_world};
    #[cfg(feature = "translation")]
    pub use crate::systems::translation::catalog::{Translations, use_language};
    pub use crate::tree::pace::GameMode;
    pub use crate::world::node::{Handle, Node};
}

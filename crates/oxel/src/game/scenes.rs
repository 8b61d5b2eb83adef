//! `<Scene>`, and changing from one to another.

use std::any::{Any, type_name};
use std::panic::Location;
use std::rc::Rc;

use oxel_macros::component;
use oxel_reactive::{Scope, Signal, create_signal, flush};

use super::display::with_display;
use super::transition::{Curtain, close_curtain};
use crate::base::error::{Checked, Problem};
use crate::base::warnings::warn;
use crate::hooks::context::{Context, create_context};
use crate::markup::component::Component;
use crate::markup::element::Element;
use crate::markup::mounting::{Mounting, report};
use crate::markup::regions::conditional;
use crate::systems::input::gate::Gate;
use crate::systems::input::state::InputState;
use crate::tree::node::NodeId;
use crate::world::call_context::current_context;
use crate::world::contexts::Contexts;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_resource, with_runtime};
use crate::world::subscriber::CallContext;

/// Holds for the code that a scene's restart would run again.
const IS_IN_SCENE: Context<bool> = create_context(|| false);

pub(crate) struct Scenes {
    /// Each `<Scene>` by its name, and some that have died.
    known: Vec<(String, NodeId)>,
    pub current: Signal<Option<String>>,
    /// What the current scene was handed.
    pub(super) value: Option<Handed>,
    pub next: Option<Destination>,
    /// The current scene is to end, whether or not there is a next.
    pub is_ending: bool,
    /// It was code in the current scene that asked for the next.
    pub is_next_asked_by_scene: bool,
    /// The scene that was last changed to has mounted.
    has_mounted: bool,
    /// The saves that a scene has just been mounted with, in a game that is being edited.
    #[cfg(feature = "dev")]
    pub(super) saves_at_start: Option<Vec<oxel_live::Answer>>,
}

resource!(Scenes);

/// A value for a scene, and the name of its type.
pub(super) type Handed = (Rc<dyn Any>, &'static str);

pub(crate) struct Destination {
    pub name: String,
    pub value: Option<Handed>,
}

impl Default for Scenes {
    fn default() -> Self {
        let current = Scope::fallback().run(|| create_signal(None));
        Self {
            known: Vec::new(),
            current,
            value: None,
            next: None,
            is_ending: false,
            is_next_asked_by_scene: false,
            has_mounted: false,
            #[cfg(feature = "dev")]
            saves_at_start: None,
        }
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
    let written = with_runtime(|runtime| runtime.owners.named(current_context().component?));
    let (origin, own_name) = (written.map_or(Location::caller(), |(_, origin)| origin), name.clone());
    let (current, is_first) = with_resource(|scenes: &mut Scenes| (scenes.current, scenes.known.is_empty()));
    if is_first && current.peek().is_none() {
        current.set(Some(name.clone()));
    }
    let register = Element::anchor(origin, move |anchor| {
        if with_runtime(|runtime| find_scene(runtime, &name)).is_ok() {
            let problem = Problem::new(format!("two scenes are named {name:?}; give each its own name"));
            return report(anchor.key, problem, origin);
        }
        with_resource(|scenes: &mut Scenes| scenes.known.push((name, anchor.key)));
    });
    let content = conditional(origin, move || {
        if current.with(|current| current.as_ref() != Some(&own_name)) {
            return Element::default();
        }
        let content = IS_IN_SCENE.provider().value(true).children(component.element()).into_element();
        Element::deferred(None, || {
            let confirm = || with_resource(|scenes: &mut Scenes| scenes.has_mounted = true);
            with_resource(|mounting: &mut Mounting| mounting.on_start(confirm));
            Ok(content)
        })
    });
    [register, content].into_iter().collect()
}

/// The value that [`change_scene_with`](crate::GameControl::change_scene_with) has handed to the current scene, if it
/// has. A scene that starts over without one keeps the one that it had.
#[track_caller]
pub fn use_scene_value<T: Clone + 'static>() -> Option<T> {
    let ((value, handed), origin) = (with_resource(|scenes: &mut Scenes| scenes.value.clone())?, Location::caller());
    if !value.is::<T>() {
        let wanted = type_name::<T>();
        warn(
            origin,
            format!("the scene was handed a `{handed}`, and asks for a `{wanted}`; use one type (at {origin})"),
        );
    }
    value.downcast_ref().cloned()
}

pub(super) fn find_scene(runtime: &mut Runtime, name: &str) -> Checked {
    let known = &mut runtime.resources.get_mut::<Scenes>().known;
    known.retain(|&(_, anchor)| runtime.tree.is_alive(anchor));
    let names: Vec<&str> = known.iter().map(|(name, _)| &**name).collect();
    if names.contains(&name) {
        Ok(())
    } else {
        Err(Problem::new(format!("there is no scene {name:?}; give one of {names:?}")))
    }
}

/// The name of the current scene. Between two scenes none is mounted, which a reader should never see.
pub(super) fn scene_name() -> Option<String> {
    let (current, next) =
        with_resource(|scenes: &mut Scenes| (scenes.current, scenes.next.as_ref().map(|next| next.name.clone())));
    current.get().or(next)
}

/// Whether some code was written in the current scene, or in what that has spawned anywhere.
pub(super) fn is_in_scene(runtime: &Runtime, context: CallContext) -> bool {
    let owner_of = |scope: Option<Scope>| runtime.owners.by_scope.get(scope?);
    let mut owners = std::iter::successors(owner_of(context.component), |owner| owner_of(owner.mounted_by));
    let is_marked = |contexts: &Contexts| contexts.get::<bool>(IS_IN_SCENE.origin).is_some();
    owners.any(|owner| is_marked(&owner.contexts))
        || runtime.info.get(context.node).is_some_and(|info| is_marked(&info.contexts))
}

/// Carries out a change of scene that was asked for, once any transition covers the screen.
pub(super) fn change_scene() {
    let is_waiting = with_resource(|scenes: &mut Scenes| scenes.next.is_some()) && {
        let transition = with_display(|display| display.transition);
        !with_runtime(|runtime| close_curtain(runtime, transition))
    };
    with_resource(|gate: &mut Gate| gate.is_shut = is_waiting);
    if !is_waiting {
        with_resource(Curtain::open);
        change_scene_around(|| {});
    }
}

/// Ends the old scene at once, calls `between`, and mounts the new one.
pub(super) fn change_scene_around(between: impl FnOnce()) {
    let (current, has_next, is_ending) = with_resource(|scenes: &mut Scenes| {
        (scenes.current, scenes.next.is_some(), std::mem::take(&mut scenes.is_ending))
    });
    if !has_next && !is_ending {
        return;
    }
    let show = |name| {
        current.set(name);
        flush();
    };
    let before = current.peek();
    show(None);
    between();
    with_resource(InputState::note_new_scene);
    let (next, old_value) = with_resource(|scenes: &mut Scenes| {
        scenes.has_mounted = false;
        (scenes.next.take(), scenes.value.take())
    });
    let Some(Destination { name, value }) = next else { return };
    let hand_over = |value| with_resource(|scenes: &mut Scenes| std::mem::replace(&mut scenes.value, value));
    hand_over(value.or(old_value.clone().filter(|_| before.as_ref() == Some(&name))));
    #[cfg(feature = "dev")]
    if crate::base::repeat::is_remembering() {
        let saves = crate::systems::saves::snapshot::saves_as_answers();
        with_resource(|scenes: &mut Scenes| scenes.saves_at_start = Some(saves));
    }
    show(Some(name));
    if !with_resource(|scenes: &mut Scenes| scenes.has_mounted) {
        hand_over(old_value);
        show(before);
    }
}

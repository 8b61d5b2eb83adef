//! The state of the game that is current on this thread.
//!
//! It is borrowed only for the length of a closure, and a game's own code never runs inside one.
//! So callbacks may read, write, spawn and destroy as they like.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::panic::Location;

use glam::{Affine2, UVec2, Vec2};
use oxel_geometry::Aabb;
use oxel_reactive::{Retained, Scope};
use oxel_render::{DrawList, Layer};
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::contexts::Contexts;
use super::owners::{Owners, Roots};
use super::resources::{Resource, Resources};
use super::subscriber::Listener;
use super::time::GameTime;
use super::update_list::UpdateList;
use super::watches::Watches;
use crate::base::error::{Checked, Error, ErrorKind, Origin};
use crate::tree::links::Tree;
use crate::tree::node::{Bounds, NodeId};
use crate::tree::pace::Pace;
use crate::tree::pose::Moment;

pub(crate) struct Runtime {
    /// Tells this game's handles from those of earlier ones.
    pub game: u32,
    /// How many steps have begun.
    pub frame: u32,
    /// The width and height of what shows, in the game's own pixels.
    pub size: UVec2,
    pub time: GameTime,
    pub tree: Tree,
    pub info: SecondaryMap<NodeId, NodeInfo>,
    pub resources: Resources,
    pub watches: Watches,
    pub owners: Owners,
    pub updates: UpdateList,
    /// Deals with the tree's `layout_changes`. The first container sets it.
    pub lay_out: Option<fn(&mut Runtime)>,
    /// Destroyed nodes that can still be read, until their exit events are delivered.
    pub dead: Vec<NodeId>,
    /// The last [`NodeInfo::serial`].
    pub serial: u64,
    /// Counts the changes to the pace of started nodes.
    pub pace_version: u64,
    /// Nothing has changed since the last drawing.
    pub is_drawn: bool,
    /// The game's callbacks are drawing a picture. How often that happens varies, so it must not reach the state.
    pub is_drawing: bool,
}

/// All of a node that is not in the [`TreeNode`], which is what every frame touches.
pub(crate) struct NodeInfo {
    /// Absent while unbound, and while one of its own methods runs.
    pub kind: Option<Box<dyn Kind>>,
    pub tag: &'static str,
    pub origin: Origin,
    /// The component whose markup holds it.
    pub component: Option<Scope>,
    /// It only holds the place of a list or a conditional child, and games never see it.
    pub is_anchor: bool,
    /// Counts up in the order of mounting.
    pub serial: u64,
    /// What its own props ask for; [`TreeNode::pace`] takes its ancestors' into account.
    pub own_pace: Pace,
    pub contexts: Contexts,
    pub listeners: Vec<Listener>,
    /// Owns its reactive props and its script.
    pub scope: Option<Scope>,
    /// Keeps the signals readable that its handlers and props may have captured.
    pub captured: Retained,
    /// The anchor that mounted it and may end it.
    pub region: Option<NodeId>,
    /// The scopes of which it is a root.
    pub holders: SmallVec<[Scope; 1]>,
    /// While a handle from `use_node` lays claim to it: gives the type of state that this needs.
    pub ref_type: Option<fn() -> Option<TypeId>>,
    pub extras: Option<Box<Extras>>,
}

/// What most nodes lack, kept apart so that they stay small.
#[derive(Default)]
pub(crate) struct Extras {
    pub id: Option<Box<str>>,
    /// A `ScriptRef` for each type that its script can be found as.
    pub script: Box<[Box<dyn Any>]>,
    /// The child that [`moves_parent`](TreeNode::moves_parent), and whose props therefore move this node.
    pub moved_by_child: Option<NodeId>,
}

impl NodeInfo {
    pub fn id(&self) -> Option<&str> {
        self.extras.as_ref()?.id.as_deref()
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

/// The state of a tag's node, and what the engine does with it at each stage of its life.
pub(crate) trait Kind: Any {
    fn state_type(&self) -> TypeId {
        TypeId::of::<Self>()
    }

    /// Once, when all of its mount is in the tree with its props set.
    fn enter(&mut self, _runtime: &mut Runtime, _id: NodeId, _mount: &mut Mount) -> Checked {
        Ok(())
    }

    /// Passes its props on to its system: after `enter`, and whenever one of them, or anything
    /// that it inherits, has changed.
    fn sync(&mut self, _runtime: &mut Runtime, _id: NodeId) -> Checked {
        Ok(())
    }

    /// The subtrees that must `sync` too when one of its props has changed.
    fn dependents(&self) -> SmallVec<[NodeId; 1]> {
        SmallVec::new()
    }

    /// What to run once its mount has succeeded. Unlike the other methods, that may call a game's code.
    fn starter(&self) -> Option<fn(NodeId)> {
        None
    }

    /// Takes back all that it gave its system. It may not have entered, if its mount failed.
    fn leave(&mut self, _runtime: &mut Runtime, _id: NodeId) {}

    /// Draws it, without its children. `transform` leads to frame pixels.
    fn draw(&mut self, _list: &mut DrawList, _transform: Affine2, _context: &DrawContext) {}

    /// What is done to its children as one picture.
    fn layer(&self) -> Option<&Layer> {
        None
    }

    /// Where in its own pixels it draws, or the pointer can be over it. A kind that ever does either never gives
    /// [`Bounds::Nothing`].
    fn bounds(&mut self) -> Bounds {
        Bounds::Nothing
    }

    /// The room that it takes in a container.
    fn footprint(&self) -> Footprint {
        Footprint::None
    }

    /// Where it keeps the pointer from what lies below, if it is a part of a menu.
    fn surface(&self) -> Option<Surface> {
        None
    }

    /// The words that it shows, if it is a widget.
    fn label(&self) -> Option<&str> {
        None
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Footprint {
    None,
    /// In its own pixels.
    Fixed(Aabb),
    /// Its children are placed as if they were the container's own.
    Children,
}

/// A box from the origin of a node.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub size: Vec2,
    /// It takes the pointer itself. Otherwise it only covers, and not its own ancestors.
    pub is_active: bool,
}

/// How the world is seen where a node is drawn.
#[derive(Clone, Copy)]
pub(crate) struct DrawContext {
    /// From the world to frame pixels.
    pub world: Affine2,
    /// The middle of the screen or the viewport, in frame pixels.
    pub center: Vec2,
    pub moment: Moment,
}

/// The mount that a node enters with.
pub(crate) struct Mount {
    /// Its nodes whose parents were there before.
    pub roots: Roots,
    /// Takes back what nodes have changed outside it, if it fails.
    pub undo: Vec<Undo>,
}

type Undo = Box<dyn FnOnce(&mut Runtime)>;

impl Default for NodeInfo {
    #[track_caller]
    fn default() -> Self {
        Self {
            kind: None,
            tag: "unbound",
            origin: Location::caller(),
            component: None,
            is_anchor: false,
            serial: 0,
            own_pace: Pace::default(),
            contexts: Contexts::default(),
            listeners: Vec::new(),
            scope: None,
            captured: Retained::default(),
            region: None,
            holders: SmallVec::new(),
            ref_type: None,
            extras: None,
        }
    }
}

impl Runtime {
    /// Notes that the picture, and whatever watches the whole world, may be out of date.
    #[inline]
    pub fn note_change(&mut self) {
        self.is_drawn = false;
        self.watches.note_world_change(|| _ = try_with_runtime(|runtime| runtime.watches.mark_world()));
    }

    /// The state after the last step.
    pub fn now(&self) -> Moment {
        Moment { frame: self.frame, progress: 1.0 }
    }
}

thread_local! {
    /// [`stop_runtime`] frees it. Without a destructor, a use need not check whether the thread is ending.
    static RUNTIME: ManuallyDrop<RefCell<Option<Box<Runtime>>>> = const { ManuallyDrop::new(RefCell::new(None)) };
    static GAMES: Cell<u32> = const { Cell::new(0) };
}

/// Makes a new game current. `root` is the state of the node at the top of its tree.
pub(crate) fn start_runtime(size: UVec2, step: f32, root: Box<dyn Kind>) -> Result<(), Error> {
    if try_with_runtime(|_| ()).is_some() {
        let message = "this thread already has a game; drop that one first, or start this one on another thread";
        return Err(Error::new(ErrorKind::SecondGame, message));
    }
    GAMES.set(GAMES.get() + 1);
    let tree = Tree::new();
    let runtime = Runtime {
        game: GAMES.get(),
        frame: 0,
        size,
        time: GameTime::new(step),
        info: [(tree.root, NodeInfo { kind: Some(root), tag: "Game", ..NodeInfo::default() })].into_iter().collect(),
        tree,
        resources: Resources::default(),
        watches: Watches::default(),
        owners: Owners::default(),
        updates: UpdateList::default(),
        lay_out: None,
        dead: Vec::new(),
        serial: 0,
        pace_version: 0,
        is_drawn: false,
        is_drawing: false,
    };
    RUNTIME.with(|current| current.replace(Some(Box::new(runtime))));
    Ok(())
}

/// Frees the current game.
pub(crate) fn stop_runtime() {
    drop(RUNTIME.with(|current| current.take()));
}

/// Uses the current game, if there is one.
#[inline]
pub(crate) fn try_with_runtime<R>(use_runtime: impl FnOnce(&mut Runtime) -> R) -> Option<R> {
    // Unlike `with`, this is inlined into a game's crate.
    RUNTIME.try_with(|runtime| runtime.borrow_mut().as_deref_mut().map(use_runtime)).ok()?
}

/// Uses the current game, where it may be borrowed already: for a message during a panic.
pub(crate) fn peek_runtime<R>(read: impl FnOnce(&Runtime) -> R) -> Option<R> {
    RUNTIME.with(|runtime| runtime.try_borrow().ok()?.as_deref().map(read))
}

/// Uses the current game.
#[inline]
#[track_caller]
pub(crate) fn with_runtime<R>(use_runtime: impl FnOnce(&mut Runtime) -> R) -> R {
    try_with_runtime(use_runtime)
        .expect("this needs a game; call `Headless::new` or `create_game` on this thread first")
}

/// Uses one resource of the current game.
#[inline]
#[track_caller]
pub(crate) fn with_resource<T: Resource, R>(use_resource: impl FnOnce(&mut T) -> R) -> R {
    with_runtime(|runtime| use_resource(runtime.resources.get_mut()))
}

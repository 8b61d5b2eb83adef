//! Who reads what, and how a change marks its readers.
//!
//! A change marks its direct readers dirty and those beyond them doubtful, and puts each in a queue. Nothing here
//! runs a caller's code.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::panic::Location;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use slotmap::SlotMap;
use smallvec::SmallVec;

slotmap::new_key_type! {
    pub(crate) struct Key;

    /// Owns signals, effects, cleanups and other scopes.
    ///
    /// It ends in steps. [`stop`](Scope::stop) ends its effects and runs its cleanups. [`dispose`](Scope::dispose)
    /// gives up its values, which are freed once nothing [retains](Scope::retain) or reads them any more.
    pub struct Scope;
}

pub(crate) type Origin = &'static Location<'static>;

/// When an effect runs after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// At the next [`flush`](crate::flush). It passes a value on, as to a node's prop.
    Binding,
    /// Likewise, but it mounts and ends things. So what is younger waits for it, and it also runs again for the
    /// writes that are made while it runs.
    Structure,
    /// At the next [`run_effects`](crate::run_effects) for this timing.
    Early,
    /// Likewise, for a second point in the frame.
    Late,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Computed,
    Watch,
    Effect(Timing),
}

impl Role {
    pub fn runs_in_flush(self) -> bool {
        !matches!(self, Self::Effect(Timing::Early | Timing::Late))
    }
}

#[derive(Default)]
pub(crate) struct Node {
    pub value: Option<Rc<dyn Any>>,
    /// Each with the run in which it read this node. Entries of older runs are dropped lazily.
    pub readers: SmallVec<[(Key, u32); 2]>,
    pub reaction: Option<Box<Reaction>>,
    pub owner: Scope,
    /// [`Graph::epoch`] when its value was last read.
    pub read_in: Option<u32>,
}

/// The part of a computed, a watch or an effect that runs.
pub(crate) struct Reaction {
    /// Says whether its value changed. Absent while it runs.
    pub run: Option<Box<dyn FnMut() -> bool>>,
    pub role: Role,
    pub state: State,
    pub is_queued: bool,
    pub run_number: u32,
    pub sources: SmallVec<[Key; 2]>,
    /// It reads a watch, itself or through computeds. So it may be out of date even while it is clean, as a stale
    /// binding may be about to change the watched value.
    pub reads_watch: bool,
    /// While it ran, it changed something that it had read.
    pub has_changed_own_source: bool,
    /// Owns what the last run created.
    pub inner: Option<Scope>,
    pub origin: Origin,
    /// Counts up in the order of creation. What owns a reaction is older than it.
    pub birth: u64,
    /// The last pass over a queue that ran it, and how often that did.
    pub runs_in_pass: (u64, u32),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum State {
    Clean,
    /// A computed that it read may have changed.
    Doubtful,
    Dirty,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Stage {
    #[default]
    Running,
    /// Still running, but only until nothing retains it.
    Released,
    Stopped,
    Disposed,
}

#[derive(Default)]
pub(crate) struct ScopeData {
    pub stage: Stage,
    pub nodes: SmallVec<[Key; 2]>,
    /// Some may have been given another parent since.
    pub children: Vec<Scope>,
    pub parent: Scope,
    pub cleanups: Vec<Box<dyn FnOnce()>>,
    /// The scope whose values its closures may have captured. It retains that.
    pub maker: Scope,
    pub retain_count: u32,
    /// How many makers it has had above it.
    pub generation: u32,
    /// The latest generation whose code has used its values, if that is a later one than its own.
    pub used_by_generation: Option<u32>,
    /// It is the scope of one call of a callback.
    pub is_of_call: bool,
    /// That call has handed older code a value that is large enough to hold a handle.
    pub may_have_shared_values: bool,
    /// Who gets its values in that case, once it is released.
    pub heir: Scope,
    /// Where its newest value or effect was made.
    pub last_origin: Option<Origin>,
}

/// What some code has written, as seen from one scope.
#[derive(Clone, Copy, Debug, Default)]
pub struct Writes {
    /// It changed a signal of that scope, and a binding or a structure effect that the scope made follows that.
    pub has_fed_binding: bool,
    /// It changed a signal of another scope.
    pub has_changed_other: bool,
}

/// Which signals have been written since the last flush.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Burst {
    #[default]
    None,
    Only(Key),
    Mixed,
}

/// Reactions with their births, oldest first.
pub(crate) type Queue = BinaryHeap<Reverse<(u64, Key)>>;

#[derive(Default)]
pub(crate) struct Graph {
    pub nodes: SlotMap<Key, Node>,
    pub scopes: SlotMap<Scope, ScopeData>,
    pub births: u64,
    /// The stale computeds and watches.
    pub stale_values: Queue,
    /// By [`Timing`].
    pub stale_effects: [Queue; 4],
    marking: Vec<(Key, State)>,
    pub burst: Burst,
    pub passes: u64,
    pub runaways: Vec<Vec<Origin>>,

    /// The signals that are inside their `update`.
    pub borrowed: Vec<Key>,
    /// What waits for the outermost `update` to return.
    pub held_changes: Vec<Key>,
    pub held_tasks: VecDeque<Box<dyn FnOnce()>>,
    /// The call sites that have had their flush in this phase, and whether each needs one every time.
    pub flushed_sites: FxHashMap<*const Location<'static>, bool>,

    /// The scopes whose values may be ready to free.
    pub ended: Vec<Scope>,
    /// Counts the passes that free values.
    pub epoch: u32,
    /// A scope whose signals are observed, and what has been written since.
    pub observed: Option<(Scope, Writes)>,
}

thread_local! {
    static GRAPH: RefCell<Graph> = RefCell::default();
    static HAS_STALE_READERS: Cell<bool> = const { Cell::new(false) };
    static WORK: Cell<u64> = const { Cell::new(0) };
}

/// How often this thread has looked at the graph, for tests of how work grows. Only debug builds count.
pub fn work_count() -> u64 {
    WORK.get()
}

#[inline]
pub(crate) fn count_work() {
    if cfg!(debug_assertions) {
        WORK.set(WORK.get() + 1);
    }
}

pub(crate) fn with_graph<R>(use_graph: impl FnOnce(&mut Graph) -> R) -> R {
    count_work();
    GRAPH.with_borrow_mut(use_graph)
}

/// Does nothing while the thread is ending and the graph is already gone.
pub(crate) fn try_with_graph<R>(use_graph: impl FnOnce(&mut Graph) -> R) -> Option<R> {
    GRAPH.try_with(|graph| use_graph(&mut graph.borrow_mut())).ok()
}

/// Whether a [`flush`](crate::flush) may have anything to do.
#[inline]
pub(crate) fn has_stale_readers() -> bool {
    HAS_STALE_READERS.get()
}

impl Node {
    /// A node that has yet to run for the first time.
    pub fn reacting(role: Role, origin: Origin, run: Box<dyn FnMut() -> bool>) -> Self {
        let reaction = Reaction {
            run: Some(run),
            role,
            state: State::Dirty,
            is_queued: false,
            run_number: 0,
            sources: SmallVec::new(),
            reads_watch: false,
            has_changed_own_source: false,
            inner: None,
            origin,
            birth: 0,
            runs_in_pass: (0, 0),
        };
        Self { reaction: Some(Box::new(reaction)), ..Self::default() }
    }
}

impl Graph {
    pub fn reaction(&mut self, key: Key) -> Option<&mut Reaction> {
        count_work();
        self.nodes.get_mut(key)?.reaction.as_deref_mut()
    }

    pub fn queue(&mut self, role: Role) -> &mut Queue {
        match role {
            Role::Computed | Role::Watch => &mut self.stale_values,
            Role::Effect(timing) => &mut self.stale_effects[timing as usize],
        }
    }

    pub fn enqueue(&mut self, key: Key) {
        let Some(reaction) = self.reaction(key).filter(|reaction| !reaction.is_queued) else { return };
        reaction.is_queued = true;
        let (role, birth) = (reaction.role, reaction.birth);
        self.queue(role).push(Reverse((birth, key)));
        if role.runs_in_flush() {
            HAS_STALE_READERS.set(true);
        }
    }

    /// The birth of the oldest structure effect that is stale.
    pub fn oldest_stale_structure(&self) -> Option<u64> {
        self.stale_effects[Timing::Structure as usize].peek().map(|&Reverse((birth, _))| birth)
    }

    /// Notes that the queues of a flush are empty.
    pub fn note_flushed(&mut self) {
        self.burst = Burst::None;
        HAS_STALE_READERS.set(false);
    }

    pub fn is_read(&self, key: Key) -> bool {
        self.nodes.get(key).is_some_and(|node| node.readers.iter().rev().any(|&reader| self.is_current(reader)))
    }

    /// Whether the newest of a node's readers is stale.
    pub fn has_stale_reader(&self, key: Key) -> bool {
        let readers = self.nodes.get(key).into_iter().flat_map(|node| node.readers.iter().rev());
        let newest = readers.copied().find(|&reader| self.is_current(reader));
        newest.and_then(|(key, _)| self.nodes[key].reaction.as_ref()).is_some_and(|own| own.state != State::Clean)
    }

    pub fn subscribe(&mut self, reader: Key, source: Key) {
        let Some(entry) = self.reaction(reader).map(|reaction| (reader, reaction.run_number)) else { return };
        let Some(node) = self.nodes.get_mut(source).filter(|node| node.readers.last() != Some(&entry)) else { return };
        let leads_to_watch = node.reaction.as_ref().is_some_and(|own| own.role == Role::Watch || own.reads_watch);
        let mut readers = std::mem::take(&mut node.readers);
        if readers.len() == readers.capacity() {
            readers.retain(|entry| self.is_current(*entry));
            readers.reserve(readers.len());
        }
        readers.push(entry);
        self.nodes[source].readers = readers;
        if let Some(reaction) = self.reaction(reader) {
            reaction.sources.push(source);
            reaction.reads_watch |= leads_to_watch;
        }
    }

    /// Marks the readers of `source` as dirty, and all who read those as doubtful.
    pub fn mark_readers(&mut self, source: Key) {
        if self.nodes.get(source).is_none_or(|node| node.readers.is_empty()) {
            return;
        }
        let is_first = self.burst == Burst::None || self.burst == Burst::Only(source);
        self.burst = if is_first { Burst::Only(source) } else { Burst::Mixed };
        let is_observed =
            self.observed.is_some_and(|(scope, _)| self.nodes.get(source).is_some_and(|node| node.owner == scope));
        self.marking.push((source, State::Dirty));
        while let Some((source, state)) = self.marking.pop() {
            let Some(mut readers) = self.nodes.get_mut(source).map(|node| std::mem::take(&mut node.readers)) else {
                continue;
            };
            // A dirty reader subscribes again when it runs. Dropping it makes the rest of a burst of writes free.
            readers.retain(|&mut (key, run_number)| self.mark(key, run_number, state, is_observed) != State::Dirty);
            self.nodes[source].readers = readers;
        }
    }

    /// Gives the state that the reader is left in. One that no longer reads counts as dirty.
    fn mark(&mut self, key: Key, run_number: u32, state: State, is_observed: bool) -> State {
        let Some(reaction) = self.reaction(key).filter(|reaction| reaction.run_number == run_number) else {
            return State::Dirty;
        };
        let (role, before) = (reaction.role, reaction.state);
        if reaction.run.is_none() && role != Role::Effect(Timing::Structure) {
            reaction.has_changed_own_source = true;
            return State::Clean;
        }
        if before < state {
            reaction.state = state;
        }
        if before == State::Clean {
            self.enqueue(key);
            if role == Role::Computed {
                self.marking.push((key, State::Doubtful));
            }
        }
        if is_observed
            && matches!(role, Role::Effect(Timing::Binding | Timing::Structure))
            && let Some((observed, writes)) = self.observed
        {
            let has_fed_binding = writes.has_fed_binding || self.descends_from(self.nodes[key].owner, observed);
            self.observed = Some((observed, Writes { has_fed_binding, ..writes }));
        }
        state
    }

    fn is_current(&self, (reader, run_number): (Key, u32)) -> bool {
        count_work();
        let reaction = self.nodes.get(reader).and_then(|node| node.reaction.as_ref());
        reaction.is_some_and(|reaction| reaction.run_number == run_number)
    }

    /// Adds a scope that retains the nearest of `maker` and its makers that holds anything.
    pub fn add_scope(&mut self, maker: Scope) -> Scope {
        let maker = self.retain_nearest(maker);
        let generation = self.scopes.get(maker).map_or(0, |data| data.generation.saturating_add(1));
        self.scopes.insert(ScopeData { maker, generation, ..ScopeData::default() })
    }

    /// Notes that code in `user` reads or writes a value of `owner`, where that decides how long the value stays.
    #[inline]
    pub fn note_use(&mut self, owner: Scope, user: Scope) {
        if owner == user || self.scopes.get(owner).is_none_or(|data| data.stage == Stage::Running && !data.is_of_call) {
            return;
        }
        if self.descends_from(user, owner) {
            let generation = Some(self.scopes[user].generation);
            self.scopes[owner].used_by_generation = self.scopes[owner].used_by_generation.max(generation);
        }
    }

    fn descends_from(&self, scope: Scope, maker: Scope) -> bool {
        /// Further up a chain of makers than this, a scope is taken to be somebody else's.
        const MAX_MAKERS: usize = 64;

        let makers = std::iter::successors(Some(scope), |&scope| self.scopes.get(scope).map(|data| data.maker));
        makers.take(MAX_MAKERS).any(|other| other == maker)
    }

    /// Retains a scope, or if that is empty its maker, and says which. Skipping the empty keeps chains short.
    pub fn retain_nearest(&mut self, mut scope: Scope) -> Scope {
        while let Some(data) = self.scopes.get_mut(scope) {
            if !data.nodes.is_empty() || !data.cleanups.is_empty() {
                data.retain_count += 1;
                return scope;
            }
            scope = data.maker;
        }
        Scope::default()
    }

    pub fn release(&mut self, scope: Scope) {
        let Some(data) = self.scopes.get_mut(scope) else { return };
        data.retain_count -= 1;
        if data.retain_count == 0 && matches!(data.stage, Stage::Released | Stage::Disposed) {
            self.ended.push(scope);
        }
    }
}

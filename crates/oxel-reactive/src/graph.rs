//! Who depends on whom, and how a change spreads.
//!
//! A change marks its direct dependents dirty and the computeds beyond them doubtful. Computeds
//! are then brought up to date, each after its sources, so nothing sees half of a change.
//!
//! The oldest goes first, as what owns a computed is older than it. One that a list or a conditional
//! child may be about to end waits for that, so a row never runs for the change that removes it.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;
use std::panic::Location;
use std::rc::Rc;
use std::thread::LocalKey;

use slotmap::SlotMap;
use smallvec::SmallVec;

use crate::scope::{ScopeData, with_lazy_scope};
use crate::{Scope, Timing};

slotmap::new_key_type! {
    pub(crate) struct Key;
}

pub(crate) type Origin = &'static Location<'static>;

/// An effect that runs this often in one flush is taken to be in a cycle.
const MAX_RUNS: u32 = 100;

/// Tasks that cause tasks run inside each other up to this depth, and then in turn, to spare the stack.
const MAX_TASK_DEPTH: u32 = 32;

#[derive(Default)]
pub(crate) struct Node {
    pub value: Option<Rc<dyn Any>>,
    /// Each with the run in which it read this node. Entries of older runs are dropped lazily.
    pub readers: SmallVec<[(Key, u32); 2]>,
    pub reaction: Option<Box<Reaction>>,
}

pub(crate) struct Reaction {
    /// Says whether its value changed. Absent while it runs.
    run: Option<Box<dyn FnMut() -> bool>>,
    /// `None` for a computed.
    timing: Option<Timing>,
    state: State,
    run_number: u32,
    computed_sources: SmallVec<[Key; 2]>,
    /// Owns what the last run created.
    pub inner: Option<Scope>,
    origin: Origin,
    pub birth: u64,
    /// The last flush that ran it, and how often.
    tally: (u64, u32),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum State {
    Clean,
    Doubtful,
    Dirty,
}

/// Reactions with their births, oldest first.
type Queue = BinaryHeap<Reverse<(u64, Key)>>;

#[derive(Default)]
pub(crate) struct Graph {
    pub nodes: SlotMap<Key, Node>,
    pub scopes: SlotMap<Scope, ScopeData>,
    stale_computeds: Queue,
    /// By [`Timing`]. What owns an effect is older than it, and may be about to end it.
    due: [Queue; 4],
    /// While a [`Timing::Structure`] effect runs again: the births of all that it may end.
    endangered: Range<u64>,
    pub births: u64,
    marking: Vec<(Key, State)>,
    /// What waits for the outermost `update` to return.
    held_changes: Vec<Key>,
    held_tasks: VecDeque<Box<dyn FnOnce()>>,
    flushes: u64,
    pub runaways: Vec<Vec<Origin>>,
}

thread_local! {
    static GRAPH: RefCell<Graph> = RefCell::default();
    static READER: Cell<Option<Key>> = const { Cell::new(None) };
    static IS_UPDATING: Cell<bool> = const { Cell::new(false) };
    static IS_SETTLING: Cell<bool> = const { Cell::new(false) };
    static TASK_DEPTH: Cell<u32> = const { Cell::new(0) };
}

pub(crate) fn with_graph<R>(use_graph: impl FnOnce(&mut Graph) -> R) -> R {
    GRAPH.with_borrow_mut(use_graph)
}

/// Does nothing while the thread is ending and the graph is already gone.
pub(crate) fn try_with_graph(use_graph: impl FnOnce(&mut Graph)) {
    _ = GRAPH.try_with(|graph| use_graph(&mut graph.borrow_mut()));
}

/// Runs `body` with a thread-local set to `value`, and restores it even on a panic.
#[inline]
pub(crate) fn with_value<T: Copy, R>(cell: &'static LocalKey<Cell<T>>, value: T, body: impl FnOnce() -> R) -> R {
    struct Restore<T: Copy + 'static>(&'static LocalKey<Cell<T>>, T);
    impl<T: Copy> Drop for Restore<T> {
        #[inline]
        fn drop(&mut self) {
            self.0.set(self.1);
        }
    }
    let _restore = Restore(cell, cell.replace(value));
    body()
}

/// Whether a read made now would subscribe an effect or a computed.
#[inline]
pub fn is_tracking() -> bool {
    READER.get().is_some()
}

/// Runs `body` without subscribing to what it reads.
#[inline]
pub fn untrack<R>(body: impl FnOnce() -> R) -> R {
    with_value(&READER, None, body)
}

/// Runs `task` now, or inside the `update` of a signal, once that has returned.
pub fn after_update(task: impl FnOnce() + 'static) {
    if IS_UPDATING.get() || TASK_DEPTH.get() >= MAX_TASK_DEPTH {
        return with_graph(|graph| graph.held_tasks.push_back(Box::new(task)));
    }
    with_value(&TASK_DEPTH, TASK_DEPTH.get() + 1, task);
    run_held_tasks();
}

fn run_held_tasks() {
    while TASK_DEPTH.get() < MAX_TASK_DEPTH
        && let Some(task) = with_graph(|graph| graph.held_tasks.pop_front())
    {
        with_value(&TASK_DEPTH, TASK_DEPTH.get() + 1, task);
    }
}

/// Runs `body`, and only then the effects that its writes would have run at once.
pub fn batch<R>(body: impl FnOnce() -> R) -> R {
    let result = with_value(&IS_SETTLING, true, body);
    if !IS_UPDATING.get() {
        settle();
    }
    result
}

/// Runs `body` while the value of `key` is borrowed for writing, holding back all that could read it.
pub(crate) fn hold<R>(key: Key, body: impl FnOnce() -> R) -> R {
    if IS_UPDATING.get() {
        return body();
    }
    refresh_computeds();
    refresh_waiting_readers(key);
    let result = with_value(&IS_UPDATING, true, body);
    with_graph(|graph| {
        for index in 0..graph.held_changes.len() {
            graph.mark_readers(graph.held_changes[index]);
        }
        graph.held_changes.clear();
    });
    settle();
    run_held_tasks();
    result
}

/// Tells the readers of a node that it changed.
pub(crate) fn notify(key: Key) {
    if IS_UPDATING.get() {
        with_graph(|graph| graph.held_changes.push(key));
    } else {
        with_graph(|graph| graph.mark_readers(key));
        settle();
    }
}

/// Subscribes the running effect or computed, if any, to a node.
#[inline]
pub(crate) fn track(key: Key) {
    if let Some(reader) = READER.get() {
        with_graph(|graph| graph.subscribe(reader, key));
    }
}

fn settle() {
    refresh_computeds();
    if !IS_SETTLING.get() {
        with_value(&IS_SETTLING, true, || flush(Timing::AtOnce));
    }
}

fn refresh_computeds() {
    while let Some(key) = with_graph(|graph| graph.next_stale_computed()) {
        refresh(key);
    }
}

/// Runs the computeds that read a signal and wait for a list. They could not run while that signal is borrowed.
fn refresh_waiting_readers(signal: Key) {
    let readers: SmallVec<[Key; 4]> = with_graph(|graph| {
        let may_wait = !graph.due[Timing::AtOnce.queue()].is_empty();
        let readers = graph.nodes.get(signal).filter(|_| may_wait).into_iter().flat_map(|node| &node.readers);
        let is_waiting = |&&(key, run_number): &&(Key, u32)| {
            graph.nodes.get(key).and_then(|node| node.reaction.as_ref()).is_some_and(|reaction| {
                reaction.run_number == run_number && reaction.timing.is_none() && reaction.state != State::Clean
            })
        };
        readers.filter(is_waiting).map(|&(key, _)| key).collect()
    });
    readers.into_iter().for_each(refresh);
}

/// Runs the effects of one timing that are due, and those that they make due.
pub(crate) fn flush(timing: Timing) {
    let flush = with_graph(|graph| {
        graph.flushes += 1;
        graph.flushes
    });
    while let Some(key) = with_graph(|graph| graph.next_due(timing, flush)) {
        refresh(key);
    }
}

/// Runs a reaction if anything that it read has changed.
pub(crate) fn refresh(key: Key) {
    let mut checked = 0;
    loop {
        let next = with_graph(|graph| {
            let reaction = graph.reaction(key)?;
            let source = reaction.computed_sources.get(checked).copied();
            if reaction.state == State::Doubtful && source.is_none() {
                reaction.state = State::Clean;
            }
            Some((reaction.state, source))
        });
        match next {
            Some((State::Dirty, _)) => return run(key),
            Some((State::Doubtful, Some(source))) => refresh(source),
            _ => return,
        }
        checked += 1;
    }
}

fn run(key: Key) {
    let Some((mut body, last_run)) = with_graph(|graph| {
        let reaction = graph.reaction(key)?;
        let body = reaction.run.take()?;
        (reaction.state, reaction.run_number) = (State::Clean, reaction.run_number.wrapping_add(1));
        reaction.computed_sources.clear();
        Some((body, reaction.inner.take()))
    }) else {
        return;
    };
    if let Some(scope) = last_run {
        scope.dispose();
    }
    let (has_changed, inner) = with_lazy_scope(|| with_value(&READER, Some(key), &mut body));
    let mut leftovers = Some((body, inner));
    with_graph(|graph| {
        if let Some(reaction) = graph.reaction(key) {
            (reaction.run, reaction.inner) = leftovers.take().map_or((None, None), |(body, inner)| (Some(body), inner));
        }
        if has_changed {
            graph.mark_readers(key);
        }
    });
    // It was stopped during its own run.
    if let Some((_, Some(inner))) = leftovers {
        inner.dispose();
    }
}

impl Node {
    /// A node that is due to run for the first time.
    pub fn reacting(timing: Option<Timing>, origin: Origin, run: Box<dyn FnMut() -> bool>) -> Self {
        let reaction = Reaction {
            run: Some(run),
            timing,
            state: State::Dirty,
            run_number: 0,
            computed_sources: SmallVec::new(),
            inner: None,
            origin,
            birth: 0,
            tally: (0, 0),
        };
        Self { reaction: Some(Box::new(reaction)), ..Self::default() }
    }
}

impl Graph {
    pub fn schedule(&mut self, key: Key, timing: Timing) {
        if let Some(birth) = self.reaction(key).map(|reaction| reaction.birth) {
            self.due[timing.queue()].push(Reverse((birth, key)));
        }
    }

    /// Empties every queue. The tasks are returned, to be dropped outside the borrow.
    pub fn forget_pending(&mut self) -> impl Sized + use<> {
        self.stale_computeds.clear();
        self.due.iter_mut().for_each(BinaryHeap::clear);
        self.endangered = 0..0;
        self.held_changes.clear();
        self.runaways.clear();
        std::mem::take(&mut self.held_tasks)
    }

    pub fn is_read(&self, key: Key) -> bool {
        self.nodes.get(key).is_some_and(|node| node.readers.iter().any(|&reader| self.is_current(reader)))
    }

    fn reaction(&mut self, key: Key) -> Option<&mut Reaction> {
        self.nodes.get_mut(key)?.reaction.as_deref_mut()
    }

    fn is_current(&self, (reader, run_number): (Key, u32)) -> bool {
        self.nodes
            .get(reader)
            .and_then(|node| node.reaction.as_ref())
            .is_some_and(|reaction| reaction.run_number == run_number)
    }

    fn subscribe(&mut self, reader: Key, source: Key) {
        let Some(entry) = self.reaction(reader).map(|reaction| (reader, reaction.run_number)) else { return };
        let Some(node) = self.nodes.get_mut(source).filter(|node| node.readers.last() != Some(&entry)) else { return };
        let (mut readers, is_computed) = (std::mem::take(&mut node.readers), node.reaction.is_some());
        if readers.len() == readers.capacity() {
            readers.retain(|entry| self.is_current(*entry));
            readers.reserve(readers.len());
        }
        readers.push(entry);
        self.nodes[source].readers = readers;
        if is_computed && let Some(reaction) = self.reaction(reader) {
            reaction.computed_sources.push(source);
        }
    }

    fn mark_readers(&mut self, changed: Key) {
        self.marking.push((changed, State::Dirty));
        while let Some((source, state)) = self.marking.pop() {
            for index in 0..self.nodes.get(source).map_or(0, |node| node.readers.len()) {
                let (key, run_number) = self.nodes[source].readers[index];
                // A reaction that is running made this change itself.
                let is_affected = |reaction: &&mut Reaction| {
                    reaction.run_number == run_number
                        && (reaction.run.is_some() || reaction.timing == Some(Timing::Structure))
                        && reaction.state < state
                        && (state == State::Dirty || reaction.timing.is_none())
                };
                let Some(reaction) = self.reaction(key).filter(is_affected) else { continue };
                let birth = reaction.birth;
                match (std::mem::replace(&mut reaction.state, state), reaction.timing) {
                    (State::Clean, Some(timing)) => self.schedule(key, timing),
                    (State::Clean, None) => {
                        self.stale_computeds.push(Reverse((birth, key)));
                        self.marking.push((key, State::Doubtful));
                    }
                    _ => {}
                }
            }
        }
    }

    /// The next computed that can run now. Those that must wait are put among the effects that run at once.
    fn next_stale_computed(&mut self) -> Option<Key> {
        loop {
            let entry @ Reverse((birth, key)) = self.stale_computeds.pop()?;
            let may_be_ended = self.endangered.contains(&birth)
                || self.due[Timing::Structure.queue()].peek().is_some_and(|&Reverse((older, _))| older < birth);
            if !may_be_ended {
                return Some(key);
            }
            self.due[Timing::AtOnce.queue()].push(entry);
        }
    }

    fn next_due(&mut self, timing: Timing, flush: u64) -> Option<Key> {
        self.endangered = 0..0;
        loop {
            // The two that run at once share a flush. In a queue the oldest is the greatest.
            let is_structure = timing == Timing::AtOnce
                && self.due[Timing::Structure.queue()].peek() > self.due[Timing::AtOnce.queue()].peek();
            let queue = if is_structure { Timing::Structure.queue() } else { timing.queue() };
            let Reverse((birth, key)) = self.due[queue].pop()?;
            let Some(reaction) = self.reaction(key) else { continue };
            if reaction.timing.is_none() {
                return Some(key);
            }
            reaction.tally = (flush, if reaction.tally.0 == flush { reaction.tally.1 + 1 } else { 1 });
            if reaction.tally.1 <= MAX_RUNS {
                if is_structure {
                    self.endangered = birth..self.births + 1;
                }
                return Some(key);
            }
            reaction.state = State::Clean;
            let reactions = self.nodes.values().filter_map(|node| node.reaction.as_ref());
            let in_cycle = reactions.filter(|reaction| reaction.tally.0 == flush && reaction.tally.1 > MAX_RUNS / 2);
            let mut origins: Vec<Origin> = in_cycle.map(|reaction| reaction.origin).collect();
            origins.sort();
            origins.dedup();
            self.runaways.push(origins);
        }
    }
}

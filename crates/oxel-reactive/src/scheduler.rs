//! Runs stale readers, each once and after its sources, so that none sees half of a change.
//!
//! The oldest goes first, as what owns a reaction is older than it. So the computeds and props of a list's row never
//! run for the change that removes the row.

use std::cell::Cell;
use std::cmp::Reverse;

use crate::current::{Collecting, as_reader, with_value};
use crate::graph::{Burst, Graph, Key, Origin, Reaction, Role, Scope, State, Timing, has_stale_readers, with_graph};
use crate::update::{is_updating, note_wanted_flush};

/// An effect that runs this often in one pass is taken to be in a cycle.
const MAX_RUNS: u32 = 100;

/// Computeds pull their sources up to this depth. A longer chain is worked off from its oldest end, to spare the stack.
const MAX_PULL_DEPTH: u32 = 32;

const STRUCTURE: Role = Role::Effect(Timing::Structure);

thread_local! {
    /// Counts up as each flush begins and ends, so it is odd during one.
    static FLUSH_CLOCK: Cell<u64> = const { Cell::new(2) };
    static IS_STRUCTURE_HELD: Cell<bool> = const { Cell::new(false) };
    static WHEN_DRAINED: Cell<Option<fn()>> = const { Cell::new(None) };
    static PULL_DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// When something happened, counted in flushes. The default is before any.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct FlushStamp(u64);

impl FlushStamp {
    pub fn now() -> Self {
        Self(FLUSH_CLOCK.get())
    }

    pub fn is_in_flush(self) -> bool {
        self.0 % 2 == 1
    }
}

/// Runs the stale computeds, bindings and structure effects. Inside another flush or an `update` it does nothing.
#[inline]
pub fn flush() {
    if is_updating() {
        note_wanted_flush();
    } else if is_flush_due() {
        run_stale_readers();
    }
}

/// Whether there are stale readers, and no flush is at them yet.
#[inline]
pub fn is_flush_due() -> bool {
    has_stale_readers() && !FlushStamp::now().is_in_flush()
}

/// Runs `body`, in which a flush stops short of the first structure effect.
pub fn hold_structure<R>(body: impl FnOnce() -> R) -> R {
    with_value(&IS_STRUCTURE_HELD, true, body)
}

/// Flushes, and lets each call site have a flush of its own again.
pub fn end_phase() {
    flush();
    with_graph(|graph| graph.flushed_sites.retain(|_, is_always_needed| *is_always_needed));
}

/// Runs the stale effects of one timing, and those that they make stale, then flushes.
pub fn run_effects(timing: Timing) {
    let pass = with_graph(Graph::begin_pass);
    loop {
        flush();
        if with_graph(|graph| graph.queue(Role::Effect(timing)).is_empty()) {
            return;
        }
        while let Some(key) = with_graph(|graph| graph.pop(Role::Effect(timing), pass)) {
            refresh(key);
            // What it changed may end the next effect.
            refresh_watches();
            if is_structure_stale() {
                flush();
            }
        }
    }
}

/// For each cycle of effects that was cut short since the last call, where its effects were made.
pub fn take_runaways() -> Vec<Vec<Origin>> {
    with_graph(|graph| std::mem::take(&mut graph.runaways))
}

/// Whether a flush is running.
pub fn is_flushing() -> bool {
    FlushStamp::now().is_in_flush()
}

/// Has the running flush call `mark` once no reader is stale, and go on with those that this makes stale.
pub fn when_drained(mark: fn()) {
    WHEN_DRAINED.set(Some(mark));
}

/// Whether a structure effect waits for a flush.
#[inline]
pub fn is_structure_stale() -> bool {
    has_stale_readers() && with_graph(|graph| graph.oldest_stale_structure().is_some())
}

/// Flushes for a line of code that may or may not depend on stale readers.
///
/// It does so the first time that the line runs in a phase, and again only if the line is known to need it. So
/// straight code sees every change, and a loop pays for one flush.
pub fn flush_once_for(site: Origin) {
    if is_flush_needed_for(site) {
        flush();
    }
}

/// Like [`flush_once_for`], before a signal is borrowed and nothing that reads it can run.
///
/// If that signal is all that has changed, only its computeds run, so that several updates of it stay one burst.
pub(crate) fn flush_before_borrow(signal: Key, site: Origin) {
    let is_known_to_read = with_graph(|graph| graph.flushed_sites.get(&(site as _)) == Some(&true));
    if !is_flush_needed_for(site) {
        return;
    }
    if is_known_to_read || with_graph(|graph| graph.burst != Burst::Only(signal)) {
        flush();
    }
    // A cleanup's fellows may be ending too, and their computeds must not run for that.
    if is_flushing() && !Scope::visible().is_running() {
        return;
    }
    let readers: Vec<Key> = with_graph(|graph| {
        let may_be_ended_from = graph.oldest_stale_structure().unwrap_or(u64::MAX);
        let reads_it = |&&Reverse((birth, key)): &&Reverse<(u64, Key)>| {
            let reaction = graph.nodes.get(key).and_then(|node| node.reaction.as_ref());
            birth < may_be_ended_from && reaction.is_some_and(|reaction| reaction.sources.contains(&signal))
        };
        graph.stale_values.iter().filter(reads_it).map(|&Reverse((_, key))| key).collect()
    });
    readers.into_iter().for_each(refresh);
}

fn is_flush_needed_for(site: Origin) -> bool {
    with_graph(|graph| {
        let known = graph.flushed_sites.len();
        *graph.flushed_sites.entry(site).or_insert(false) || graph.flushed_sites.len() > known
    })
}

pub(crate) fn always_flush_for(site: Origin) {
    with_graph(|graph| graph.flushed_sites.insert(site, true));
}

/// Brings a computed up to date for the code at `site`.
pub(crate) fn pull(key: Key, site: Origin) {
    if is_updating() {
        note_wanted_flush();
    }
    if !has_stale_readers() {
        return;
    }
    let (reads_watch, may_be_ended) = with_graph(|graph| {
        let structure = graph.oldest_stale_structure();
        let reaction = graph.reaction(key)?;
        let is_younger = structure.is_some_and(|birth| birth < reaction.birth);
        Some((reaction.reads_watch, is_younger && reaction.state != State::Clean))
    })
    .unwrap_or_default();
    if reads_watch || may_be_ended {
        flush();
    } else if is_flush_due() && is_structure_stale() && !is_updating() {
        // What is about to be mounted or ended may write to its sources.
        flush_once_for(site);
    }
    if reads_watch {
        refresh_watches();
    }
    refresh(key);
}

/// Asks the watches whose values may have changed, which marks their readers. Watches count as older than all else.
fn refresh_watches() {
    if has_stale_readers() {
        std::iter::from_fn(|| with_graph(|graph| graph.pop_value_older_than(1))).for_each(refresh);
    }
}

impl Scope {
    /// Whether a flush could run one of its own bindings or structure effects.
    pub fn may_be_stale(self) -> bool {
        with_graph(|graph| {
            let nodes = graph.scopes.get(self).into_iter().flat_map(|data| &data.nodes);
            nodes.filter_map(|&key| graph.nodes[key].reaction.as_ref()).any(|reaction| {
                matches!(reaction.role, Role::Effect(Timing::Binding | Timing::Structure))
                    && (reaction.state != State::Clean || reaction.reads_watch)
            })
        })
    }

    /// Brings its computeds up to date, so that they hold their last value once it stops.
    ///
    /// It leaves out those that a structure effect is ending or may be about to end, as they must not run for the
    /// change that removes them.
    pub fn refresh_computeds(self) {
        let nth = |index: usize| {
            with_graph(|graph| {
                let key = *graph.scopes.get(self)?.nodes.get(index)?;
                let may_be_ended_from = graph.oldest_stale_structure().unwrap_or(u64::MAX);
                let is_safe = |own: &mut Reaction| own.role == Role::Computed && own.birth < may_be_ended_from;
                Some(graph.reaction(key).is_some_and(is_safe).then_some(key))
            })
        };
        if is_flush_due() {
            refresh_watches();
            (0..).map_while(nth).flatten().for_each(refresh);
        }
    }
}

#[cold]
fn run_stale_readers() {
    /// Ends the flush, even if an effect panics.
    struct Flushing;
    impl Drop for Flushing {
        fn drop(&mut self) {
            FLUSH_CLOCK.set(FLUSH_CLOCK.get() + 1);
        }
    }
    FLUSH_CLOCK.set(FLUSH_CLOCK.get() + 1);
    let _flushing = Flushing;
    let pass = with_graph(Graph::begin_pass);
    loop {
        while let Some(key) = with_graph(|graph| graph.pop_oldest(pass)) {
            refresh(key);
        }
        let Some(mark) = WHEN_DRAINED.take() else { return };
        mark();
    }
}

/// Runs a reaction if anything that it read has changed.
pub(crate) fn refresh(key: Key) {
    let Some(birth) = with_graph(|graph| graph.birth_if_runnable(key)) else { return };
    if PULL_DEPTH.get() == MAX_PULL_DEPTH && !is_updating() {
        with_value(&PULL_DEPTH, MAX_PULL_DEPTH + 1, || {
            std::iter::from_fn(|| with_graph(|graph| graph.pop_value_older_than(birth))).for_each(refresh);
        });
    }
    with_value(&PULL_DEPTH, PULL_DEPTH.get() + 1, || {
        for checked in 0.. {
            let next = with_graph(|graph| {
                let reaction = graph.reaction(key)?;
                let source = reaction.sources.get(checked).copied();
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
        }
    });
}

fn run(key: Key) {
    let Some((mut body, last_run, owner)) = with_graph(|graph| {
        let node = graph.nodes.get_mut(key)?;
        let reaction = node.reaction.as_mut()?;
        let body = reaction.run.take()?;
        reaction.state = State::Clean;
        reaction.run_number = reaction.run_number.wrapping_add(1);
        reaction.reads_watch = false;
        reaction.sources.clear();
        Some((body, reaction.inner.take(), node.owner))
    }) else {
        return;
    };
    last_run.inspect(|scope| scope.dispose());
    let (has_changed, inner) = Scope::collect(owner, Collecting::Plain, || as_reader(key, &mut body));
    absorb_own_writes(key);
    let leftovers = with_graph(|graph| {
        if has_changed {
            graph.mark_readers(key);
        }
        let Some(reaction) = graph.reaction(key) else { return Some((body, inner)) };
        reaction.run = Some(body);
        reaction.inner = inner;
        None
    });
    // It was stopped during its own run.
    if let Some((_, Some(inner))) = leftovers {
        inner.dispose();
    }
}

/// Lets the writes of a reaction reach its sources while it still counts as running, so they do not run it again.
fn absorb_own_writes(key: Key) {
    if has_stale_readers()
        && with_graph(|graph| graph.reaction(key).is_some_and(|own| own.reads_watch && !own.role.runs_in_flush()))
    {
        flush();
    }
    let sources = with_graph(|graph| {
        let reaction = graph.reaction(key)?;
        let may_have_touched_watch = reaction.reads_watch && reaction.role != Role::Computed && has_stale_readers();
        (std::mem::take(&mut reaction.has_changed_own_source) || may_have_touched_watch)
            .then(|| reaction.sources.clone())
    });
    sources.into_iter().flatten().for_each(refresh);
}

impl Graph {
    fn begin_pass(&mut self) -> u64 {
        self.passes += 1;
        self.passes
    }

    /// `None` if a reaction is clean, or reads a signal that is inside its `update`.
    fn birth_if_runnable(&self, key: Key) -> Option<u64> {
        let reaction = self.nodes.get(key)?.reaction.as_ref().filter(|reaction| reaction.state != State::Clean)?;
        (!self.borrowed.iter().any(|signal| reaction.sources.contains(signal))).then_some(reaction.birth)
    }

    /// The next reaction of a flush.
    fn pop_oldest(&mut self, pass: u64) -> Option<Key> {
        loop {
            // In a queue the oldest is the greatest.
            let roles = [Role::Computed, Role::Effect(Timing::Binding), STRUCTURE];
            let heads = roles.map(|role| (self.queue(role).peek().copied(), role));
            let (head, role) = heads.into_iter().max_by_key(|&(head, _)| head)?;
            if head.is_none() {
                self.note_flushed();
                return None;
            }
            if role == STRUCTURE && IS_STRUCTURE_HELD.get() {
                return None;
            }
            if let Some(key) = self.pop_one(role, pass) {
                return Some(key);
            }
        }
    }

    fn pop(&mut self, role: Role, pass: u64) -> Option<Key> {
        while !self.queue(role).is_empty() {
            if let Some(key) = self.pop_one(role, pass) {
                return Some(key);
            }
        }
        None
    }

    fn pop_value_older_than(&mut self, birth: u64) -> Option<Key> {
        let &Reverse((_, key)) = self.stale_values.peek().filter(|Reverse((other, _))| *other < birth)?;
        self.stale_values.pop();
        self.reaction(key).into_iter().for_each(|reaction| reaction.is_queued = false);
        Some(key)
    }

    /// Takes the oldest from a queue. `None` if that has ended, or is an effect in a cycle.
    fn pop_one(&mut self, role: Role, pass: u64) -> Option<Key> {
        let Reverse((_, key)) = self.queue(role).pop()?;
        let reaction = self.reaction(key)?;
        reaction.is_queued = false;
        let (last_pass, runs) = reaction.runs_in_pass;
        reaction.runs_in_pass = (pass, if last_pass == pass { runs + 1 } else { 1 });
        if reaction.runs_in_pass.1 <= MAX_RUNS || role == Role::Computed {
            return Some(key);
        }
        self.cut_cycle(key, pass);
        None
    }

    #[cold]
    fn cut_cycle(&mut self, key: Key, pass: u64) {
        let Some(reaction) = self.reaction(key) else { return };
        reaction.state = State::Clean;
        // Being marked dirty has cost it a subscription, which it would have renewed by running.
        for source in std::mem::take(&mut reaction.sources) {
            if let Some(node) = self.nodes.get_mut(source) {
                node.readers.retain(|(reader, _)| *reader != key);
            }
            self.subscribe(key, source);
        }
        let reactions = self.nodes.values().filter_map(|node| node.reaction.as_ref());
        let in_cycle = reactions.filter(|reaction| {
            let (last_pass, runs) = reaction.runs_in_pass;
            matches!(reaction.role, Role::Effect(_)) && last_pass == pass && runs > MAX_RUNS / 2
        });
        let mut origins: Vec<Origin> = Vec::new();
        for reaction in in_cycle {
            if let Err(place) = origins.binary_search(&reaction.origin) {
                origins.insert(place, reaction.origin);
            }
        }
        self.runaways.push(origins);
    }
}

//! `<animation-player>`.

use oxel_macros::Props;
use oxel_reactive::untrack;

use super::keyframes::{Animation, Keyframe};
use crate::base::error::{Checked, Problem};
use crate::base::validate::Validate;
use crate::base::value::IntoValue;
use crate::hooks::handle::handle;
use crate::hooks::waiting::{next_event, race, until};
use crate::markup::props::Derived;
use crate::markup::tag::{FollowUp, Tag};
use crate::tree::node::NodeId;
use crate::world::catch_up::catch_up_with;
use crate::world::events::{emit, events};
use crate::world::node::Node;
use crate::world::runtime::{Kind, Mount, Runtime, with_runtime};
use crate::world::spare_time::{FrameCursor, MAX_ROUNDS, overshoot, share_of, warn_of_rounds, with_spare_time};
use crate::world::update_list::Run;

handle! {
    /// An `<animation-player>`.
    AnimationPlayer, use_animation
}

/// `<animation-player>`, or `<animator>`, plays one of its named [`Animation`]s at a time.
///
/// An animation shows its first keyframe in the frame that starts it. One that is started by the end of a timer, a
/// tween or a keyframe begins at that very moment instead, so a chain loses no time.
#[track_caller]
pub fn animation_player() -> Tag<AnimationPlayer> {
    Tag::new("animation-player", PlayerState::default())
}

events! {
    /// An animation player has begun another animation. Gives its name, and that of the one that was playing.
    AnimationChanged((String, Option<String>));
    /// An animation player has come to a keyframe, also at a start and when it loops. Gives its index.
    AnimationIndexChanged(usize);
    /// An animation was stopped, replaced or has ended. Gives its name.
    AnimationStopped(String);
    /// An animation that does not loop has played to its end. Gives its name.
    AnimationEnded(String);
}

#[derive(Props)]
#[props(handle = AnimationPlayer)]
#[event(AnimationChanged, on_animation_change, on_anim_change)]
#[event(AnimationIndexChanged, on_animation_index_change, on_anim_index_change)]
#[event(AnimationStopped, on_animation_stop, on_anim_stop)]
#[event(AnimationEnded, on_animation_end, on_anim_end)]
pub(crate) struct PlayerState {
    /// The animations, by name: `{[("walk", walk), ("jump", jump)]}`. Each is added, or replaces the one of its name.
    #[prop(set = set_animations, no_getter)]
    animations: Vec<(String, Animation)>,
    /// The animation to play, at mount and whenever this changes; `None` stops.
    #[prop(default = None, set = set_current_anim, own_getter = current_anim)]
    current_anim: Derived<Option<String>>,
    /// The player and all below it are destroyed when an animation ends with none queued.
    #[prop]
    destroy_on_end: bool,
    /// What `currentAnim` asks for, until that is acted on.
    wanted: Option<Option<String>>,
    current: Option<String>,
    next: Option<String>,
    /// In ticks of its rate since the start of the current animation.
    position: f64,
    index: usize,
    has_ended: bool,
    /// Counts each play and stop, to notice one made by a handler.
    turn: u64,
    /// It has an updater. One that is not playing gives that up, and so costs nothing.
    is_awake: bool,
    cursor: FrameCursor,
}

impl Validate for Vec<(String, Animation)> {}

fn set_animations(runtime: &mut Runtime, id: NodeId, animations: Vec<(String, Animation)>) -> Checked {
    animations.into_iter().try_for_each(|(name, animation)| define(runtime, id, name, animation))
}

fn set_current_anim(runtime: &mut Runtime, id: NodeId, name: Option<String>) -> Checked<FollowUp> {
    let is_started = runtime.is_started(id);
    let state = runtime.state_of::<PlayerState>(id);
    name.iter().filter(|_| is_started).try_for_each(|name| state.find(name).map(drop))?;
    state.wanted = Some(name);
    Ok(FollowUp(is_started.then_some(play_wanted)))
}

impl AnimationPlayer {
    /// Adds an animation, or replaces the one of that name.
    #[track_caller]
    pub fn add(self, name: &str, animation: Animation) {
        self.write("add", |runtime, id| define(runtime, id, name.to_owned(), animation));
    }

    /// Plays an animation from its start, unless it is playing already.
    #[track_caller]
    pub fn play(self, name: &str) {
        if untrack(|| self.is_alive() && self.current_anim().as_deref() == Some(name)) {
            return;
        }
        self.play_from(name, 0);
    }

    /// Plays an animation from one of its keyframes, even if it is playing already.
    #[track_caller]
    pub fn play_from(self, name: &str, index: usize) {
        let started = self.write("play", |runtime, id| {
            let frame = runtime.frame;
            let spare = runtime.spare_share().unwrap_or(0.0);
            let state = runtime.state_of::<PlayerState>(id);
            let previous = state.start(name, index)?;
            state.cursor.set(frame, spare);
            if !std::mem::replace(&mut state.is_awake, true) {
                runtime.wake_updater(
                    id,
                    Run::ticking(false, move |delta| {
                        self.tick(delta);
                        with_runtime(|runtime| runtime.state_mut(id).is_some_and(PlayerState::stays_awake))
                    }),
                );
            }
            runtime.queue_spare_tick(self.0, |node, delta| Self(node).tick(delta));
            Ok(previous)
        });
        let Some(previous) = started else { return };
        let turn = self.turn();
        if let Some(previous) = &previous {
            emit::<AnimationStopped>(self.key, previous.clone());
        }
        if self.turn() == turn {
            emit::<AnimationChanged>(self.key, (name.to_owned(), previous));
            self.show(turn, true);
        }
    }

    /// Queues an animation, to play when the current one ends or comes round again. `None` forgets what was queued.
    #[track_caller]
    pub fn set_next<M>(self, name: impl IntoValue<Option<String>, M>) {
        let name = name.into_value();
        self.write("set_next", |runtime, id| {
            let state = runtime.state_of::<PlayerState>(id);
            let name = name?;
            name.iter().try_for_each(|name| state.find(name).map(drop)).map(|()| state.next = name)
        });
    }

    /// Stops on the keyframe that it is at, and forgets what was queued.
    #[track_caller]
    pub fn stop(self) {
        let stopped = self.write("stop", |runtime, id| {
            let state = runtime.state_of::<PlayerState>(id);
            state.next = None;
            state.turn += 1;
            Ok(state.current.take())
        });
        if let Some(name) = stopped.flatten() {
            emit::<AnimationStopped>(self.key, name);
        }
    }

    /// The name of the animation that is playing.
    #[track_caller]
    pub fn current_anim(self) -> Option<String> {
        self.read_state(|state: &PlayerState| state.current.clone())
    }

    /// The index of the keyframe that it is at.
    #[track_caller]
    pub fn frame_index(self) -> usize {
        self.read_state(|state: &PlayerState| state.index)
    }

    /// Whether the last animation played to its end, and none has begun since.
    #[track_caller]
    pub fn has_ended(self) -> bool {
        self.read_state(|state: &PlayerState| state.has_ended)
    }

    /// For a [task](crate::use_task): waits until the animation that is playing now ends, is stopped or is replaced.
    /// If none is playing, it does not wait.
    #[track_caller]
    pub fn ended(self) -> impl Future<Output = ()> {
        let is_over = move || !self.is_alive() || self.current_anim().is_none();
        let stopped = (!untrack(is_over)).then(|| next_event(self, AnimationStopped));
        async move {
            if let Some(stopped) = stopped {
                race(stopped, until(is_over)).await;
            }
        }
    }

    /// `None` once it is destroyed.
    fn turn(self) -> Option<u64> {
        // A handler may have played or stopped through the `currentAnim` prop.
        catch_up_with(self.key);
        with_runtime(|runtime| {
            runtime.state::<PlayerState>(self.key).filter(|_| runtime.tree.is_alive(self.key)).map(|state| state.turn)
        })
    }

    /// Applies the current keyframe, unless a handler has played or stopped since `turn`.
    fn show(self, turn: Option<u64>, is_new: bool) {
        let shown = with_runtime(|runtime| {
            let state = runtime.state::<PlayerState>(self.key)?;
            let (animation, index) = (state.playing()?, state.index);
            let [start, end] = [index, index + 1].map(|index| animation.start_of(index));
            let fraction = ((state.position - start) / (end - start)).clamp(0.0, 1.0);
            Some((animation.keyframes.get(index)?.clone(), index, fraction as f32))
        });
        if let Some((keyframe, index, fraction)) = shown.filter(|_| self.turn() == turn) {
            untrack(|| keyframe.apply(fraction));
            if is_new {
                emit::<AnimationIndexChanged>(self.key, index);
            }
        }
    }

    fn tick(self, delta: f32) {
        let turn = self.turn();
        let counted = self.write("update", |runtime, id| {
            let frame = runtime.frame;
            Ok(runtime.state_of::<PlayerState>(id).count(frame, delta))
        });
        if counted != Some(true) {
            return;
        }
        // Each keyframe that was passed is shown in turn, as a game may act on any of them.
        for round in (0..).take_while(|_| self.turn() == turn) {
            if round == MAX_ROUNDS {
                self.skip_whole_loops();
            }
            let step = self.write("update", |runtime, id| Ok(runtime.state_of::<PlayerState>(id).next_step()));
            let Some((step, spare)) = step.flatten() else { return self.show(turn, false) };
            with_spare_time(share_of(spare, delta), || match step {
                Step::Keyframe => self.show(turn, true),
                Step::Switch(next) => self.play_from(&next, 0),
                Step::End(name, last) => self.end(name, &last),
            });
        }
    }

    #[cold]
    fn skip_whole_loops(self) {
        let skipped = with_runtime(|runtime| {
            let state = runtime.state::<PlayerState>(self.key)?;
            let animation = state.playing().filter(|animation| animation.is_looping)?;
            let [start, length] = [state.index, animation.keyframes.len()].map(|index| animation.start_of(index));
            let state = runtime.state_of::<PlayerState>(self.key);
            let ahead = Some(state.position - start).filter(|&ahead| ahead >= length)?;
            state.position = start + ahead % length;
            Some((runtime.describe(self.key), runtime.info[self.key].origin))
        });
        if let Some((subject, origin)) = skipped {
            warn_of_rounds(&format!("a keyframe of {subject}"), origin);
        }
    }

    fn end(self, name: String, last: &Keyframe) {
        let turn = self.turn();
        // No keyframe follows, so one that moves something must be taken all the way.
        untrack(|| last.apply(1.0));
        emit::<AnimationStopped>(self.key, name.clone());
        emit::<AnimationEnded>(self.key, name);
        if self.turn() == turn {
            match with_runtime(|runtime| runtime.state_of::<PlayerState>(self.key).next.take()) {
                Some(next) => self.play_from(&next, 0),
                None if self.destroy_on_end() => self.destroy(),
                None => {}
            }
        }
    }
}

/// What comes of time having passed.
enum Step {
    Keyframe,
    Switch(String),
    End(String, Keyframe),
}

fn define(runtime: &mut Runtime, id: NodeId, name: String, animation: Animation) -> Checked {
    animation.check()?;
    let animations = &mut runtime.state_of::<PlayerState>(id).animations;
    animations.retain(|(known, _)| *known != name);
    animations.push((name, animation));
    Ok(())
}

fn play_wanted(node: Node) {
    let Some(player) = node.cast::<AnimationPlayer>() else { return };
    match with_runtime(|runtime| runtime.state_of::<PlayerState>(node.key).wanted.take()) {
        Some(Some(name)) => untrack(|| player.play(&name)),
        Some(None) => player.stop(),
        None => {}
    }
}

impl PlayerState {
    fn stays_awake(&mut self) -> bool {
        self.is_awake = self.current.is_some();
        self.is_awake
    }

    fn find(&self, name: &str) -> Checked<&Animation> {
        self.animations.iter().find(|(known, _)| known == name).map(|(_, animation)| animation).ok_or_else(|| {
            let names: Vec<&String> = self.animations.iter().map(|(name, _)| name).collect();
            Problem::new(format!("it has no animation {name:?}; give one of {names:?}"))
        })
    }

    fn playing(&self) -> Option<&Animation> {
        self.find(self.current.as_ref()?).ok()
    }

    /// Gives the name of what was playing.
    fn start(&mut self, name: &str, index: usize) -> Checked<Option<String>> {
        let count = self.find(name)?.keyframes.len();
        if index >= count {
            return Err(Problem::new(format!("{name:?} has no keyframe {index}; give an index below {count}")));
        }
        self.position = self.find(name)?.start_of(index);
        self.index = index;
        self.has_ended = false;
        self.turn += 1;
        Ok(self.current.replace(name.to_owned()))
    }

    /// Counts what is left of a frame that lasts `delta`, and says whether there was anything to count.
    fn count(&mut self, frame: u32, delta: f32) -> bool {
        let share = self.cursor.take(frame);
        let Some(fps) = self.playing().map(|animation| animation.fps).filter(|_| share > 0.0) else { return false };
        self.position += f64::from(delta) * share * f64::from(fps);
        true
    }

    /// Leaves the keyframe if its time is over, and gives the seconds since then too.
    fn next_step(&mut self) -> Option<(Step, f64)> {
        let animation = self.playing()?;
        let fps = f64::from(animation.fps);
        let spare = overshoot(self.position / fps, animation.start_of(self.index + 1) / fps)?;
        let step = if self.index + 1 < animation.keyframes.len() {
            self.index += 1;
            Step::Keyframe
        } else if !animation.is_looping {
            let last = animation.keyframes.last()?.clone();
            self.has_ended = true;
            self.turn += 1;
            Step::End(self.current.take()?, last)
        } else if let Some(next) = self.next.take() {
            Step::Switch(next)
        } else {
            self.position = spare * fps;
            self.index = 0;
            Step::Keyframe
        };
        Some((step, spare))
    }
}

impl Kind for PlayerState {
    fn enter(&mut self, _: &mut Runtime, _: NodeId, _: &mut Mount) -> Checked {
        self.wanted
            .iter()
            .flatten()
            .try_for_each(|name| self.find(name).map(drop))
            .map_err(|problem| problem.of("current_anim"))
    }

    fn starter(&self) -> Option<fn(NodeId)> {
        Some(|id| play_wanted(with_runtime(|runtime| runtime.handle(id))))
    }
}

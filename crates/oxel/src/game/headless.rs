//! A game without a window.

use std::fmt;
use std::panic::Location;
use std::path::Path;
use std::time::Duration;

use glam::{UVec2, Vec2};
use oxel_files::Overwrite;
use oxel_platform::InputEvent;
use oxel_reactive::{Scope, flush};

use super::control::use_game;
use super::create::Game;
use super::session::Session;
use super::settings::Settings;
use super::state_hash::{Coverage, state_hash};
use super::timings::Timings;
use crate::base::error::Error;
use crate::base::outside::Surroundings;
use crate::base::warnings::all_warnings;
use crate::markup::element::Element;
use crate::systems::physics::detection::ContactEvents;
use crate::systems::physics::moves::physics;
use crate::world::node::Node;
use crate::world::runtime::{Runtime, with_resource, with_runtime};

const ONLY_PNG: Overwrite = Overwrite::Only(|start| start.starts_with(b"\x89PNG"));

/// A game without a window, stepped by hand: for tests, tools and servers. It needs no GPU and no display.
///
/// It is the game of its thread until it is dropped, so tests on different threads share nothing.
///
/// ```
/// use oxel::prelude::*;
///
/// let mut game = Headless::new(320, 180);
/// let paddle = use_node::<Rectangle>();
/// use_update(move |delta| paddle.translate((Input::axis(Key::A, Key::D) * 60.0 * delta, 0)));
/// game.mount(scene! { <rectangle ref={paddle} size={[8, 8]} fillColor="#ff0000" /> });
///
/// game.press(Key::D);
/// game.step(30);
///
/// assert_eq!(game.pixel(34, 4), [255, 0, 0, 255]);
/// ```
pub struct Headless {
    pub(crate) session: Session,
}

impl Game {
    /// The same game without a window, to step by hand.
    ///
    /// # Panics
    ///
    /// If it has a `saveName`, and its first scene holds a bad value.
    #[track_caller]
    pub fn headless(mut self) -> Headless {
        if let Err(error) = self.session.begin(Surroundings::Headless) {
            panic!("{error}");
        }
        Headless { session: self.session }
    }
}

impl Headless {
    /// An empty game with a picture of this size. For one with scenes or settings, use [`create_game`](crate::create_game).
    ///
    /// # Panics
    ///
    /// If a side is not from 1 to 8192, or this thread already has a game.
    #[track_caller]
    pub fn new(width: u32, height: u32) -> Self {
        let origin = Location::caller();
        let settings =
            Settings::new(width as f32, height as f32).map_err(|problem| problem.in_markup("the game", origin));
        match settings.and_then(Session::start) {
            Ok(session) => Game { session }.headless(),
            Err(error) => panic!("{error}"),
        }
    }

    /// Mounts an element at the top of the game, and returns its first root.
    ///
    /// # Panics
    ///
    /// With the error that [`try_mount`](Self::try_mount) would return.
    #[track_caller]
    pub fn mount(&mut self, element: Element) -> Option<Node> {
        match self.try_mount(element) {
            Ok(root) => root,
            Err(error) => panic!("{error}"),
        }
    }

    /// Like [`mount`](Self::mount), but returns the error of a bad value. Nothing of the element is then left.
    #[track_caller]
    pub fn try_mount(&mut self, element: Element) -> Result<Option<Node>, Error> {
        use_game().try_spawn(element).inspect(|_| flush())
    }

    /// Runs some frames. It does not draw.
    pub fn step(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.session.step());
    }

    /// Runs frames until `is_done` says so, or `limit` have run. Says whether it did.
    #[must_use = "false means that it never happened"]
    pub fn step_until(&mut self, limit: u32, mut is_done: impl FnMut() -> bool) -> bool {
        is_done()
            || (0..limit).any(|_| {
                self.step(1);
                is_done()
            })
    }

    /// Lets real time pass as a window does: it runs the frames that are due, and the next picture lies between
    /// the last two. Says how many ran: none after a quit, and at most five or 1/12 s of them, whichever is more.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.session.advance(elapsed)
    }

    /// Stands in for a window of this size. With `scaling="expand"` the game then shows more or less, and with
    /// `resolution="window"` the picture has as many pixels as it would there.
    pub fn resize(&mut self, width: u32, height: u32) {
        flush();
        self.session.resize(UVec2::new(width, height));
    }

    /// Enters or leaves fullscreen as the system would, from the next frame on.
    pub fn set_fullscreen(&mut self, is_on: bool) {
        self.session.input(InputEvent::Fullscreen(is_on));
    }

    /// Presses the window's close button. The next frame hears of it.
    pub fn close_window(&mut self) {
        self.session.input(InputEvent::CloseRequested);
    }

    /// The width and height of the picture: what shows of the game, times its `resolution`.
    pub fn picture_size(&self) -> Vec2 {
        flush();
        self.session.renderer.size_and_resolution().0.as_vec2()
    }

    /// The picture: red, green, blue and alpha of each pixel, row by row from the top left.
    pub fn frame(&mut self) -> &[u8] {
        self.session.renderer.frame().bytes()
    }

    /// Red, green, blue and alpha of one pixel of the picture.
    ///
    /// # Panics
    ///
    /// If it lies outside the picture.
    #[track_caller]
    pub fn pixel(&mut self, x: u32, y: u32) -> [u8; 4] {
        let Some(pixel) = self.session.renderer.frame().pixel(x, y) else {
            panic!("pixel ({x}, {y}) is outside the picture of {}", self.picture_size())
        };
        pixel
    }

    /// Writes the picture to a PNG file. A PNG that is already there is replaced once the new one is whole.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or another kind of file is there.
    pub fn save_png(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (mut bytes, overwrite) = (Vec::new(), self.session.overwrite.unwrap_or(ONLY_PNG));
        let written = self
            .session
            .renderer
            .frame()
            .write_png(&mut bytes)
            .and_then(|()| oxel_files::write(path.as_ref(), &bytes, overwrite));
        written.map_err(|cause| Error::unwritable(path.as_ref(), cause))
    }

    /// How many nodes are mounted and not destroyed.
    pub fn node_count(&self) -> usize {
        flush();
        with_runtime(|Runtime { tree, info, .. }| {
            tree.subtree(tree.root).skip(1).filter(|&id| !info[id].is_anchor).count()
        })
    }

    /// How many nodes, signals, callbacks, bodies, contacts and the like the engine holds.
    ///
    /// The number itself means nothing, but a game without leaks returns to it, two frames after
    /// destroying all that it has spawned since.
    pub fn object_count(&self) -> usize {
        flush();
        let held = with_runtime(|runtime| {
            runtime.tree.slot_count()
                + physics(runtime).world.object_count()
                + runtime.updates.len()
                + runtime.resources.get::<ContactEvents>().owner_pair_count()
        });
        held + Scope::object_count()
    }

    /// A number that stands for the frame count, the random state, the scene's name, every node's pose, velocity,
    /// `active` and `visible`, and the words of each `<text>` on show. The same game and input give the same one,
    /// in any build and on any number of threads.
    ///
    /// So it leaves out the texts once a frame has read [`timings`](crate::GameControl::timings). A replay, which
    /// repeats the timings, still checks them.
    pub fn state_hash(&self) -> u64 {
        let may_show_timings = with_resource(|timings: &mut Timings| timings.has_been_read);
        state_hash(if may_show_timings { Coverage::Scene } else { Coverage::SceneAndTexts })
    }

    /// How often the engine has looked at a node, a signal or a pair, for its own tests of how work grows.
    /// Only debug builds count.
    #[doc(hidden)]
    pub fn work_count(&self) -> u64 {
        with_runtime(|runtime| runtime.tree.lookup_count() + physics(runtime).world.work_count())
            + oxel_reactive::work_count()
    }

    /// What the game has been warned of so far. A game that is right has none.
    pub fn warnings(&self) -> Vec<String> {
        flush();
        all_warnings()
    }

    /// Whether the game has called [`quit`](crate::GameControl::quit).
    pub fn has_quit(&self) -> bool {
        self.session.has_quit()
    }

    /// Ends the game, as dropping it does, and tells of what went wrong along the way.
    ///
    /// # Errors
    ///
    /// If a [recording](crate::Game::record), a [GIF](crate::Game::record_gif) or a saved value could not be
    /// written, or the game has strayed from its [`Replay`](crate::Replay).
    pub fn finish(mut self) -> Result<(), Error> {
        self.session.finish()
    }
}

impl fmt::Debug for Headless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Headless")
    }
}

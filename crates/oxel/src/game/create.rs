//! Making a [`Game`] from its markup.

use std::fmt;
use std::path::Path;

use oxel_files::Overwrite;
use oxel_reactive::flush;

use super::control::use_game;
use super::display::with_display;
use super::gif::Gif;
use super::random::{FirstMount, RandomState};
use super::scenes::{Scenes, find_scene};
use super::session::Session;
use super::state::GameState;
use super::tag::GameSpec;
use crate::base::error::{Error, ErrorKind, Origin};
use crate::game::replay::recorder::{Recorder, Step};
use crate::markup::element::{Element, Part};
use crate::markup::mount::mount;
use crate::markup::mounting::Place;
use crate::world::contexts::Contexts;
use crate::world::runtime::{with_resource, with_runtime};

/// Mounts a game from a `<Game>` tag, as this thread's game. `play` then runs it in a window, and
/// [`headless`](Game::headless) without one.
///
/// ```no_run
/// use oxel::prelude::*;
///
/// #[component]
/// fn Level() -> Element {
///     scene! { <text position={[8, 8]} text="Hello" fillColor="#fff" /> }
/// }
///
/// # #[cfg(not(feature = "window"))] fn main() {} #[cfg(feature = "window")]
/// fn main() -> Result<(), Error> {
///     create_game(scene! {
///         <Game width={320} height={180} defaultScene="main">
///             <Scene name="main" component={Level} />
///         </Game>
///     })?
///     .play()
/// }
/// ```
///
/// # Errors
///
/// If the element is not one `<Game>`, if anything in it or in its first scene holds a bad value,
/// or if this thread already has a game. The children of a game with a `saveName` are mounted later, so their errors
/// come from `play`.
pub fn create_game(element: Element) -> Result<Game, Error> {
    #[cfg(feature = "dev")]
    if let Some(link) = super::dev::link::link() {
        super::dev::opening::prepare(&link.start.history);
        return create(element).inspect_err(|error| link.report_trouble(error));
    }
    create(element)
}

fn create(mut element: Element) -> Result<Game, Error> {
    let mut parts = element.take_parts().into_iter();
    let spec = match (parts.next(), parts.next()) {
        (Some(Part::Carrier(carrier)), None) => carrier.cargo.downcast::<GameSpec>().ok(),
        _ => None,
    };
    let Some(mut spec) = spec else {
        return Err(Error::new(
            ErrorKind::BadValue,
            "`create_game` takes one `<Game>` tag; put all else between `<Game ..>` and `</Game>`",
        ));
    };
    let mut session = Session::start(spec.settings()?)?;
    watch_if_shipped(&mut session);
    let GameSpec { origin, display, set_ups, fullscreen_signal, default_scene, children, .. } = *spec;
    set_ups.into_iter().try_for_each(|set_up| set_up())?;
    with_display(|display| display.fullscreen_signal = fullscreen_signal);
    display.apply_to(*use_game())?;
    let title = with_display(|display| display.title.clone());
    with_resource(|state: &mut GameState| state.title = title);
    let mount = move || mount_scenes(children, default_scene, origin);
    if session.saves.name.is_some() {
        session.first_mount = Some(Box::new(mount));
    } else {
        mount()?;
    }
    watch_if_shipped(&mut session);
    Ok(Game { session })
}

/// `cargo oxel ship` sets the variable. Any other build may be a test, so it is watched only once it has a window.
fn watch_if_shipped(_session: &mut Session) {
    #[cfg(feature = "window")]
    if option_env!("OXEL_SHIPPED").is_some() {
        _session.watch_for_crashes();
    }
}

fn mount_scenes(children: Element, default_scene: Option<String>, origin: Origin) -> Result<(), Error> {
    #[cfg(feature = "dev")]
    let default_scene = super::dev::opening::opening_scene().or(default_scene);
    with_resource(|random: &mut RandomState| random.first_mount = (!random.is_seeded).then(FirstMount::default));
    with_resource(|scenes: &mut Scenes| scenes.current).set(default_scene.clone());
    let parent = with_runtime(|runtime| runtime.tree.root);
    mount(children, Place { parent, before: None, contexts: Contexts::default() })?;
    flush();
    default_scene
        .map_or(Ok(()), |name| with_runtime(|runtime| find_scene(runtime, &name)))
        .map_err(|problem| problem.of("default_scene").in_markup("<Game>", origin))
}

/// A game that is mounted and ready to run. Make one with [`create_game`].
#[must_use = "a game does nothing until `play` or `headless` is called"]
pub struct Game {
    pub(crate) session: Session,
}

impl Game {
    /// Keeps the game's [saves](crate::use_saved) in this folder, which is made by the first of them. Without this, a
    /// window keeps them in the player's data folder, and a [`Headless`](crate::Headless) in memory.
    pub fn save_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.session.saves.folder = Some(folder.as_ref().to_owned());
        self
    }

    /// Writes the game's seed, its input and the saves that it reads to a file as it runs, in a window or headless, for a
    /// [`Replay`](crate::Replay). The file is whole at every moment, so it survives a panic or a kill.
    ///
    /// A replay that is already there is replaced once a frame has run.
    ///
    /// # Errors
    ///
    /// If the file cannot be made, or another kind of file is there. A later failure to write ends the recording
    /// but not the game, and is returned by `play` or [`Headless::finish`](crate::Headless::finish).
    pub fn record(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let session = &mut self.session;
        let overwrite = session.overwrite.unwrap_or(Recorder::OWN_KIND);
        session.recorder = Some(Recorder::create(path.as_ref(), overwrite, session.seeds, session.new_seed)?);
        if let Some(recorder) = session.recorder.as_mut().filter(|_| session.first_mount.is_none()) {
            recorder.note(Step::Mounted);
        }
        Ok(self)
    }

    /// Writes what the game shows to a looping GIF as it runs, at up to 30 pictures a second of game time.
    ///
    /// The file is whole at every moment. A GIF that is already there is replaced with the first picture.
    ///
    /// # Errors
    ///
    /// As for [`record`](Self::record).
    pub fn record_gif(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let ((size, _), step) =
            (self.session.renderer.size_and_resolution(), with_runtime(|runtime| runtime.time.step));
        let overwrite = self.session.overwrite.unwrap_or(Gif::OWN_KIND);
        self.session.gif = Some(Gif::create(path.as_ref(), overwrite, size, step)?);
        Ok(self)
    }

    /// Lets later calls of [`record`](Self::record), [`record_gif`](Self::record_gif) and
    /// [`Headless::save_png`](crate::Headless::save_png) replace a file of any kind, as for a `--force` option.
    /// That file still stays until the new one is whole.
    pub fn force_overwrite(mut self) -> Self {
        self.session.overwrite = Some(Overwrite::Any);
        self
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Game")
    }
}

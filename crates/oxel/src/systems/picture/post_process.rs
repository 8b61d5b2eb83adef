//! `<post-process>`.

use std::fmt;

use glam::UVec2;
use oxel_macros::Props;
use oxel_render::Frame;

use crate::base::error::Checked;
use crate::hooks::handle::handle;
use crate::markup::props::Derived;
use crate::markup::required::Given;
use crate::markup::tag::Tag;
use crate::systems::drawing::callbacks::{for_shown, while_drawing};
use crate::tree::node::NodeId;
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::{Kind, Mount, Runtime, with_runtime};
use crate::world::subscriber::Subscriber;

handle! {
    /// A `<post-process>`.
    PostProcess
}

/// `<post-process>` has its `pass` change each finished picture, while it is on show. Several run in the order of
/// mounting.
///
/// ```
/// # use oxel::prelude::*;
/// let scanlines = |picture: &mut oxel::Picture| {
///     for pixel in picture.rows_mut().step_by(2).flatten() {
///         *pixel = pixel.map(|channel| channel / 2);
///     }
/// };
/// # Headless::new(320, 180).mount(
/// scene! { <post-process pass={scanlines} /> }
/// # );
/// ```
#[track_caller]
pub fn post_process() -> Tag<PostProcess, NeedsPass> {
    Tag::new("post-process", PostProcessState::default())
}

/// The finished picture, as a `<post-process>` gets it. A pixel is red, green, blue and an alpha that does not count.
pub struct Picture<'a> {
    pixels: &'a mut [[u8; 4]],
    size: UVec2,
    resolution: f32,
}

impl Picture<'_> {
    /// How many pixels a row has.
    pub fn width(&self) -> usize {
        self.size.x as usize
    }

    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.size.y as usize
    }

    /// How many of its pixels one of the game's has along each axis.
    pub fn resolution(&self) -> f32 {
        self.resolution
    }

    /// All its pixels, row by row from the top left.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.pixels
    }

    /// Its rows, from the top.
    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [[u8; 4]]> + DoubleEndedIterator {
        self.pixels.chunks_exact_mut(self.size.x as usize)
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}

type Pass = Box<dyn FnMut(&mut Picture<'_>)>;

#[derive(Props)]
#[props(handle = PostProcess)]
pub(crate) struct PostProcessState {
    /// Changes the [`Picture`]. It runs once for each picture, not each frame.
    #[prop(required, fixed, own_builder)]
    pass: Derived<fn(&mut Picture)>,
    /// Absent while it runs.
    callback: Option<(Subscriber, Pass)>,
}

/// The dead are dropped at the next picture.
#[derive(Default)]
struct Passes(Vec<NodeId>);

resource!(Passes);

impl<A, B> Tag<PostProcess, A, B> {
    /// Changes the picture. It runs once for each picture, not each frame, so keep game logic out of it.
    pub fn pass(self, pass: impl FnMut(&mut Picture<'_>) + 'static) -> Tag<PostProcess, Given, B> {
        let attach = move |node: Node| {
            let pass: (_, Pass) = (Subscriber::inline(node.key), Box::new(pass));
            with_runtime(|runtime| runtime.state_of::<PostProcessState>(node.key).callback = Some(pass));
        };
        self.attach(attach).needing()
    }
}

impl Kind for PostProcessState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        runtime.resources.get_mut::<Passes>().0.push(id);
        Ok(())
    }
}

/// Runs the passes that are on show, and says whether the game has any.
pub(crate) fn run_passes(frame: &mut Frame, resolution: f32) -> bool {
    let size = frame.size();
    let run = |id| {
        let Some((subscriber, mut pass)) =
            with_runtime(|runtime| runtime.state_mut::<PostProcessState>(id)?.callback.take())
        else {
            return;
        };
        frame.edit(|pixels| subscriber.call(|| pass(&mut Picture { pixels, size, resolution })));
        with_runtime(|runtime| runtime.state_of::<PostProcessState>(id).callback = Some((subscriber, pass)));
    };
    while_drawing(|| for_shown(|runtime| &mut runtime.resources.get_mut::<Passes>().0, run))
}

//! A native window that shows a game's frames at the pace of the display.

mod error;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepads;
mod input;
mod libraries;
mod presenter;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

pub use self::error::WindowError;
use self::input::InputTranslator;
use self::presenter::Presenter;
use crate::{InputEvent, Viewport};

/// The window that a new game opens in fills at most this share of the monitor.
const MONITOR_SHARE: f32 = 0.9;
/// And is at most this large, in logical pixels, unless the frame itself is larger.
const COMFORTABLE_SIZE: glam::Vec2 = glam::Vec2::new(1280.0, 800.0);

/// The game, as the window sees it.
pub trait App {
    /// Takes one event.
    fn input(&mut self, event: InputEvent);
    /// Lets time pass. Returns whether the game goes on.
    fn advance(&mut self, elapsed: Duration) -> bool;
    /// Draws, and gives the frame as RGBA bytes.
    fn frame(&mut self) -> &[u8];
}

/// What to open.
#[derive(Clone, Debug)]
pub struct WindowOptions {
    /// The text of the title bar.
    pub title: String,
    /// The size of the game's frames.
    pub frame: UVec2,
}

/// Opens a window and plays `app` in it until either ends.
pub fn run(options: &WindowOptions, app: &mut dyn App) -> Result<(), WindowError> {
    libraries::check()?;
    if std::thread::current().name() != Some("main") {
        return Err(WindowError::WrongCaller);
    }
    let event_loop = EventLoop::new().map_err(|error| match error {
        EventLoopError::RecreationAttempt => WindowError::WrongCaller,
        other => WindowError::NoDisplay(cause(&other)),
    })?;
    let now = Instant::now();
    let mut runner = Runner {
        options,
        app,
        open: None,
        input: InputTranslator::default(),
        #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
        gamepads: gamepads::Gamepads::open(),
        last_tick: now,
        next_tick: now,
        error: None,
    };
    event_loop.run_app(&mut runner).map_err(|error| WindowError::Failed(cause(&error)))?;
    runner.error.map_or(Ok(()), Err)
}

/// An error of winit's, without the line of its source that it starts with.
fn cause(error: &dyn std::error::Error) -> String {
    let text = error.to_string();
    text.strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(&*text, |(_, cause)| cause)
        .to_owned()
}

struct OpenWindow {
    presenter: Presenter,
    window: Arc<Window>,
    viewport: Option<Viewport>,
    refresh: Duration,
    is_occluded: bool,
}

struct Runner<'a> {
    options: &'a WindowOptions,
    app: &'a mut dyn App,
    open: Option<OpenWindow>,
    input: InputTranslator,
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    gamepads: gamepads::Gamepads,
    last_tick: Instant,
    next_tick: Instant,
    error: Option<WindowError>,
}

impl OpenWindow {
    fn new(event_loop: &ActiveEventLoop, options: &WindowOptions) -> Result<Self, WindowError> {
        let attributes = Window::default_attributes()
            .with_title(&options.title)
            .with_inner_size(first_size(event_loop, options.frame));
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| WindowError::Failed(cause(&error)))?);
        let presenter = Presenter::new(&window, options.frame)?;
        let mut open = Self { presenter, window, viewport: None, refresh: Duration::ZERO, is_occluded: false };
        open.measure(options.frame);
        Ok(open)
    }

    /// Asks the window anew for its size and its monitor's rate. Sizes in events may be out of date.
    fn measure(&mut self, frame: UVec2) {
        let size = self.window.inner_size();
        self.viewport = Viewport::fit(frame, UVec2::new(size.width, size.height));
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh =
            Duration::from_secs(1000) / rate.filter(|rate| (20_000..=1_000_000).contains(rate)).unwrap_or(60_000);
    }
}

/// The largest whole multiple of the frame that sits comfortably on the monitor.
fn first_size(event_loop: &ActiveEventLoop, frame: UVec2) -> PhysicalSize<u32> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor.filter(|monitor| monitor.size().width > 1).map_or(COMFORTABLE_SIZE, |monitor| {
        let size = UVec2::new(monitor.size().width, monitor.size().height).as_vec2();
        (size * MONITOR_SHARE).min(COMFORTABLE_SIZE * monitor.scale_factor() as f32)
    });
    let size = frame * (room / frame.as_vec2()).min_element().max(1.0) as u32;
    PhysicalSize::new(size.x, size.y)
}

impl Runner<'_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.error = Some(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match OpenWindow::new(event_loop, self.options) {
                Ok(open) => {
                    self.open = Some(open);
                    self.last_tick = Instant::now();
                }
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Occluded(is_occluded) => open.is_occluded = is_occluded,
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Moved(_) => {
                open.measure(self.options.frame);
                self.input.relocate(open.viewport, &mut |event| self.app.input(event));
            }
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                let Some(viewport) = open.viewport else { return };
                if let Err(error) = open.presenter.present(&open.window, viewport, self.app.frame()) {
                    self.fail(event_loop, error);
                }
            }
            other => self.input.translate(other, open.viewport, &mut |event| self.app.input(event)),
        }
    }

    // Vsync does not hold every driver back, and a hidden window gets no redraws, so time is kept here.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = &self.open else { return };
        let now = Instant::now();
        if now >= self.next_tick {
            #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
            self.gamepads.poll(&mut |event| self.app.input(event));
            if !self.app.advance(now - std::mem::replace(&mut self.last_tick, now)) {
                return event_loop.exit();
            }
            if !open.is_occluded {
                open.window.request_redraw();
            }
            self.next_tick = (self.next_tick + open.refresh).max(now);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_tick));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the display is still open.
        self.open = None;
    }
}

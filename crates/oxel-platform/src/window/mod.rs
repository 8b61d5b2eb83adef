//! A native window that shows a game's frames at the pace of the display.

mod appearance;
mod error;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepads;
mod input;
mod libraries;
mod presenter;
mod scaler;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use self::appearance::Dresser;
pub use self::appearance::{Appearance, CursorLook, Image};
pub use self::error::WindowError;
use self::input::InputTranslator;
use self::presenter::Presenter;
use crate::{InputEvent, Picture, Viewport, first_window_size};

/// The game, as the window sees it.
pub trait App {
    /// Takes one event.
    fn input(&mut self, event: InputEvent);
    /// Lets time pass. Returns whether the game goes on.
    fn advance(&mut self, elapsed: Duration) -> bool;
    /// Draws.
    fn picture(&mut self) -> Picture<'_>;
    /// Takes the size of the window, in physical pixels.
    fn resize(&mut self, window: UVec2);
    /// Where it lies in that window. `None` if that has no area.
    fn viewport(&self) -> Option<Viewport>;
    /// What it asks of the window, unless that is the same as the last time.
    fn take_appearance(&mut self) -> Option<Appearance>;
}

/// Opens a window for a game of `size` pixels, and plays `app` in it until either ends.
pub fn run(size: UVec2, app: &mut dyn App) -> Result<(), WindowError> {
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
        size,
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
    dresser: Dresser,
    refresh: Duration,
    is_occluded: bool,
}

struct Runner<'a> {
    size: UVec2,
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
    fn new(event_loop: &ActiveEventLoop, size: UVec2, app: &mut dyn App) -> Result<Self, WindowError> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let monitor = monitor.map(|monitor| (vector(monitor.size()), monitor.scale_factor() as f32));
        let size = first_window_size(size, monitor.filter(|(size, _)| size.x > 1));
        let appearance = app.take_appearance().unwrap_or_default();
        let attributes = Window::default_attributes()
            .with_title(appearance.title.replace('\0', " "))
            .with_inner_size(PhysicalSize::new(size.x, size.y));
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| WindowError::Failed(cause(&error)))?);
        let presenter = Presenter::new(&window)?;
        let mut open =
            Self { presenter, window, dresser: Dresser::default(), refresh: Duration::ZERO, is_occluded: false };
        open.dresser.apply(&open.window, appearance);
        open.measure(app);
        Ok(open)
    }

    /// Asks the window anew for its size and its monitor's rate. Sizes in events may be out of date.
    fn measure(&mut self, app: &mut dyn App) {
        app.resize(vector(self.window.inner_size()));
        if let Some(is_fullscreen) = self.dresser.take_fullscreen_change(&self.window) {
            app.input(InputEvent::Fullscreen(is_fullscreen));
        }
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh =
            Duration::from_secs(1000) / rate.filter(|rate| (20_000..=1_000_000).contains(rate)).unwrap_or(60_000);
    }
}

fn vector(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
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
            match OpenWindow::new(event_loop, self.size, self.app) {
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
                open.measure(self.app);
                self.input.relocate(self.app.viewport(), &mut |event| self.app.input(event));
            }
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                let Some(viewport) = self.app.viewport() else { return };
                if let Err(error) = open.presenter.present(&open.window, viewport, &self.app.picture()) {
                    self.fail(event_loop, error);
                }
            }
            other => self.input.translate(other, self.app.viewport(), &mut |event| self.app.input(event)),
        }
    }

    // Vsync does not hold every driver back, and a hidden window gets no redraws, so time is kept here.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = &mut self.open else { return };
        let now = Instant::now();
        if now >= self.next_tick {
            #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
            self.gamepads.poll(&mut |event| self.app.input(event));
            if !self.app.advance(now - std::mem::replace(&mut self.last_tick, now)) {
                return event_loop.exit();
            }
            if let Some(appearance) = self.app.take_appearance() {
                open.dresser.apply(&open.window, appearance);
            }
            open.dresser.fit_cursor(
                event_loop,
                &open.window,
                self.app.viewport().map_or(1.0, |viewport| viewport.scale()),
            );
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

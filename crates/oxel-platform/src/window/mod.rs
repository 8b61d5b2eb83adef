//! A native window that shows a game's frames at the pace of the display.

mod clipboard;
mod crash;
mod dresser;
#[cfg(gamepads)]
mod gamepads;
#[cfg(feature = "gpu")]
mod gpu;
mod heartbeat;
mod input;
mod libraries;
mod open;
mod pacer;
mod presenter;
#[cfg(feature = "gpu")]
mod scaler;
mod typing;

use std::time::Instant;

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

pub use self::clipboard::{copy, paste};
pub use self::crash::report_crash;
use self::open::{OpenWindow, cause};
use crate::app::{App, WindowError};

/// Opens a window for a game of `size` pixels, and plays `app` in it until either ends.
pub fn run(size: UVec2, app: Box<dyn App>) -> Result<(), WindowError> {
    libraries::check()?;
    if std::thread::current().name() != Some("main") {
        return Err(WindowError::WrongCaller);
    }
    let event_loop = EventLoop::new().map_err(|error| match error {
        EventLoopError::RecreationAttempt => WindowError::WrongCaller,
        other => WindowError::NoDisplay(cause(&other)),
    })?;
    let mut runner = Runner { size, open: None, app: Some(app), error: None };
    event_loop.run_app(&mut runner).map_err(|error| WindowError::Failed(cause(&error)))?;
    runner.error.map_or(Ok(()), Err)
}

/// The languages that the player prefers, the best first, such as `pt-BR`.
pub fn languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}

/// That of the program's file, without an ending.
pub fn program_name() -> String {
    let program = std::env::current_exe().unwrap_or_default();
    program.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

struct Runner {
    size: UVec2,
    open: Option<OpenWindow>,
    /// `None` once it has ended.
    app: Option<Box<dyn App>>,
    error: Option<WindowError>,
}

impl Runner {
    /// Lets the window and the game act, unless they are ending.
    fn act(
        &mut self,
        event_loop: &ActiveEventLoop,
        act: impl FnOnce(&mut OpenWindow, &mut dyn App) -> Result<(), WindowError>,
    ) {
        if let (Some(open), Some(app)) = (&mut self.open, &mut self.app)
            && !event_loop.exiting()
            && let Err(error) = act(open, &mut **app)
        {
            self.fail(event_loop, error);
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.error = Some(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Runner {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let (None, Some(app)) = (&self.open, &mut self.app) {
            match OpenWindow::new(event_loop, self.size, &mut **app) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.act(event_loop, |open, app| open.handle(event_loop, event, app));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.act(event_loop, |open, app| {
            open.keep_time(event_loop, Instant::now(), app)?;
            event_loop.set_control_flow(ControlFlow::WaitUntil(open.pacer.next_request()));
            Ok(())
        });
    }

    // After Cmd+Q on macOS this is the last that the program does, so the game ends here and not in `run`.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the display is still open.
        self.open = None;
        #[cfg(windows)]
        crate::host::windows::note_playing(false);
        if let Some(app) = self.app.take() {
            app.end();
        }
    }
}

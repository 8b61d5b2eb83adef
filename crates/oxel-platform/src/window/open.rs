//! A window with a game in it.

use std::sync::Arc;
use std::time::Instant;

use glam::{IVec2, UVec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::dresser::Dresser;
use super::heartbeat::Heartbeat;
use super::input::Devices;
use super::pacer::{Due, Pacer};
use super::presenter::Presenter;
use super::typing::Typing;
use crate::app::{App, Placement, WindowError};
use crate::{InputEvent, first_window_size};

pub(super) struct OpenWindow {
    presenter: Presenter,
    window: Arc<Window>,
    dresser: Dresser,
    devices: Devices,
    typing: Typing,
    pub pacer: Pacer,
    heartbeat: Option<Heartbeat>,
    is_occluded: bool,
}

impl OpenWindow {
    pub fn new(event_loop: &ActiveEventLoop, size: UVec2, app: &mut dyn App) -> Result<Self, WindowError> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let monitor = monitor.map(|monitor| (vector(monitor.size()), monitor.scale_factor() as f32));
        let usual_size = first_window_size(size, monitor.filter(|(size, _)| size.x > 1));
        let Placement { position, size, takes_focus } =
            app.placement().unwrap_or(Placement { position: None, size: usual_size, takes_focus: true });
        let appearance = app.take_appearance().unwrap_or_default();
        let mut attributes = Window::default_attributes()
            .with_title(appearance.title.replace('\0', " "))
            .with_inner_size(PhysicalSize::new(size.x, size.y))
            .with_active(takes_focus);
        attributes.position = position.map(|corner| PhysicalPosition::new(corner.x, corner.y).into());
        // It is the icon that `cargo oxel ship windows` gave the program.
        #[cfg(windows)]
        let attributes = attributes
            .with_window_icon(winit::platform::windows::IconExtWindows::from_resource_name("MAINICON", None).ok());
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| WindowError::Failed(cause(&error)))?);
        let mut open = Self {
            presenter: Presenter::new(&window)?,
            heartbeat: cfg!(windows).then(|| Heartbeat::start(&window)),
            window,
            dresser: Dresser::default(),
            devices: Devices::default(),
            typing: Typing::default(),
            pacer: Pacer::new(Instant::now()),
            is_occluded: false,
        };
        open.dresser.apply(&open.window, appearance);
        open.measure(app);
        #[cfg(windows)]
        crate::host::windows::note_playing(true);
        Ok(open)
    }

    pub fn handle(
        &mut self,
        event_loop: &ActiveEventLoop,
        event: WindowEvent,
        app: &mut dyn App,
    ) -> Result<(), WindowError> {
        match event {
            WindowEvent::CloseRequested => app.input(InputEvent::CloseRequested),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Moved(_) => {
                self.measure(app);
                self.devices.relocate(app);
            }
            WindowEvent::RedrawRequested => {
                self.pacer.note_picture();
                self.tick(event_loop, Instant::now(), app);
                self.present(event_loop, app)?;
            }
            other => {
                self.devices.translate(&other, self.window.scale_factor() as f32, app);
                self.typing.translate(&other, app);
            }
        }
        Ok(())
    }

    /// Asks for the next picture if that is due, and moves the game on if no picture comes.
    pub fn keep_time(
        &mut self,
        event_loop: &ActiveEventLoop,
        now: Instant,
        app: &mut dyn App,
    ) -> Result<(), WindowError> {
        self.heartbeat.iter().for_each(Heartbeat::answer);
        let due = self.pacer.poll(now, || self.window.current_monitor()?.refresh_rate_millihertz());
        if due == Due::Overdue {
            self.tick(event_loop, now, app);
            // Wayland grants no picture until the one that it was promised has come.
            if self.presenter.has_just_failed() {
                self.present(event_loop, app)?;
            }
        }
        if due != Due::Nothing && !self.is_occluded {
            self.window.request_redraw();
        }
        Ok(())
    }

    fn tick(&mut self, event_loop: &ActiveEventLoop, now: Instant, app: &mut dyn App) {
        self.devices.poll(app);
        if !app.advance(self.pacer.tick(now)) {
            return event_loop.exit();
        }
        self.devices.rumble(app);
        self.typing.follow(&self.window, app);
        if let Some(appearance) = app.take_appearance() {
            self.dresser.apply(&self.window, appearance);
        }
        self.dresser.fit_cursor(event_loop, &self.window, app.viewport().map_or(1.0, |viewport| viewport.scale()));
    }

    fn present(&mut self, event_loop: &ActiveEventLoop, app: &mut dyn App) -> Result<(), WindowError> {
        let viewport = app.viewport().filter(|_| !event_loop.exiting());
        viewport.map_or(Ok(()), |viewport| self.presenter.present(&self.window, viewport, &app.picture()))
    }

    /// Asks the window anew for its size. Sizes in events may be out of date.
    fn measure(&mut self, app: &mut dyn App) {
        app.resize(vector(self.window.inner_size()));
        if let Ok(corner) = self.window.outer_position() {
            app.moved(IVec2::new(corner.x, corner.y));
        }
        if let Some(is_fullscreen) = self.dresser.take_fullscreen_change(&self.window) {
            app.input(InputEvent::Fullscreen(is_fullscreen));
        }
    }
}

fn vector(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}

/// An error of winit's, without the line of its source that it starts with.
pub(super) fn cause(error: &dyn std::error::Error) -> String {
    let text = error.to_string();
    text.strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(&*text, |(_, cause)| cause)
        .to_owned()
}

//! A game that the tool has started.

use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use oxel_live::{ADDRESS_VARIABLE, Listener, Order, Report, receive_all, send};

use crate::report::Outcome;

const CONNECT_INTERVAL: Duration = Duration::from_millis(5);

/// It is killed when this is dropped, so none of its cleanups runs, and none writes a save.
pub struct GameProcess {
    child: Child,
    link: Link,
}

enum Link {
    Awaited(Listener),
    Open(TcpStream, Receiver<Report>),
}

pub enum Heard {
    Report(Report),
    Ended(ExitStatus),
    Nothing,
}

impl GameProcess {
    pub fn start(mut command: Command) -> Outcome<Self> {
        let listener = Listener::new().map_err(|cause| format!("no port on loopback can be opened: {cause}"))?;
        let child = command.env(ADDRESS_VARIABLE, listener.address()?).spawn();
        let child = child.map_err(|cause| format!("{:?} cannot start: {cause}", command.get_program()))?;
        Ok(Self { child, link: Link::Awaited(listener) })
    }

    /// Before its first report, nothing reaches it.
    pub fn send(&self, order: Order) {
        if let Link::Open(stream, _) = &self.link {
            send(stream, &order);
        }
    }

    /// Waits for its next report, or its end.
    pub fn listen(&mut self, deadline: Instant) -> Outcome<Heard> {
        loop {
            match &self.link {
                Link::Awaited(listener) => {
                    if let Some(stream) = listener.accept() {
                        let reports = receive_all(&stream)?;
                        self.link = Link::Open(stream, reports);
                        continue;
                    }
                }
                Link::Open(_, reports) => {
                    match reports.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                        Ok(report) => return Ok(Heard::Report(report)),
                        Err(RecvTimeoutError::Timeout) => return Ok(Heard::Nothing),
                        Err(RecvTimeoutError::Disconnected) => {}
                    }
                }
            }
            if let Some(status) = self.child.try_wait()? {
                return Ok(Heard::Ended(status));
            }
            if Instant::now() >= deadline {
                return Ok(Heard::Nothing);
            }
            std::thread::sleep(CONNECT_INTERVAL);
        }
    }
}

impl Drop for GameProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

//! A static host on loopback, with the habits that real ones have.

use std::fs;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use flate2::Compression;
use flate2::write::GzEncoder;
use tiny_http::{Header, Request, Response, Server};

use crate::process::{Outcome, pause};

#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    Plain,
    /// It sends slowly and gzipped, with the packed size or with none.
    Slow {
        tells_length: bool,
    },
    /// It lets all but scripts be cached for an hour.
    Caching,
}

pub struct Host {
    pub url: String,
    folder: Arc<Mutex<PathBuf>>,
}

impl Host {
    /// It serves a folder below a path, as itch.io does, and calls the wasm a plain file.
    pub fn start(folder: &Path, habit: Habit) -> Outcome<Self> {
        let server = Server::http("127.0.0.1:0").map_err(|error| error.to_string())?;
        let host = Self {
            url: format!("http://{}/games/", server.server_addr()),
            folder: Arc::new(Mutex::new(folder.to_owned())),
        };
        let folder = host.folder.clone();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let folder = folder.lock().expect("no holder panics").clone();
                std::thread::spawn(move || answer(request, &folder, habit));
            }
        });
        Ok(host)
    }

    pub fn replace_files(&self, folder: &Path) {
        *self.folder.lock().expect("no holder panics") = folder.to_owned();
    }
}

fn answer(request: Request, folder: &Path, habit: Habit) -> io::Result<()> {
    let name = request.url().strip_prefix("/games/").filter(|name| !name.contains("..") && !name.starts_with('/'));
    let name = name.map(|name| if name.is_empty() { "index.html" } else { name }).unwrap_or_default().to_owned();
    let Ok(bytes) = fs::read(folder.join(&name)) else { return request.respond(Response::empty(404)) };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        _ => "application/octet-stream",
    };
    let cache = if habit == Habit::Caching && !name.ends_with(".js") { "max-age=3600" } else { "no-store" };
    let header = |name: &str, value: &str| Header::from_bytes(name, value).expect("both are ASCII");
    let mut headers = vec![header("Content-Type", kind), header("Cache-Control", cache)];
    let Habit::Slow { tells_length } = habit else {
        return request.respond(Response::new(200.into(), headers, &bytes[..], Some(bytes.len()), None));
    };
    headers.push(header("Content-Encoding", "gzip"));
    let packed = gzipped(&bytes)?;
    let length = tells_length.then_some(packed.len());
    request.respond(
        Response::new(200.into(), headers, Trickle(Cursor::new(packed)), length, None)
            .with_chunked_threshold(usize::MAX),
    )
}

pub fn gzipped(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish())
}

struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        pause(25);
        (&mut self.0).take(8192).read(buffer)
    }
}

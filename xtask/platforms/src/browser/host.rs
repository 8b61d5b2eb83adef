//! A static host on loopback, with the habits that real ones have.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use flate2::Compression;
use flate2::write::GzEncoder;
use xtask_support::process::{Outcome, pause};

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
        let server = TcpListener::bind("127.0.0.1:0")?;
        let host = Self {
            url: format!("http://{}/games/", server.local_addr()?),
            folder: Arc::new(Mutex::new(folder.to_owned())),
        };
        let folder = host.folder.clone();
        std::thread::spawn(move || {
            for stream in server.incoming().flatten() {
                let folder = folder.clone();
                std::thread::spawn(move || answer(stream, &folder, habit));
            }
        });
        Ok(host)
    }

    pub fn replace_files(&self, folder: &Path) {
        *self.folder.lock().expect("no holder panics") = folder.to_owned();
    }
}

fn answer(mut stream: TcpStream, folder: &Mutex<PathBuf>, habit: Habit) -> io::Result<()> {
    let head: Vec<String> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { return Ok(()) };
    let name = path.strip_prefix("/games/").filter(|name| !name.contains("..") && !name.starts_with('/'));
    let name = name.map(|name| if name.is_empty() { "index.html" } else { name }).unwrap_or_default();
    let file = folder.lock().expect("no holder panics").join(name);
    let Ok(bytes) = fs::read(file) else { return stream.write_all(b"HTTP/1.0 404 Not Found\r\n\r\n") };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        _ => "application/octet-stream",
    };
    let cache = if habit == Habit::Caching && !name.ends_with(".js") { "max-age=3600" } else { "no-store" };
    let mut head =
        format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: {kind}\r\nCache-Control: {cache}\r\n");
    let is_slow = matches!(habit, Habit::Slow { .. });
    let body = if is_slow { gzipped(&bytes)? } else { bytes };
    if is_slow {
        head += "Content-Encoding: gzip\r\n";
    }
    if habit != (Habit::Slow { tells_length: false }) {
        head += &format!("Content-Length: {}\r\n", body.len());
    }
    stream.write_all((head + "\r\n").as_bytes())?;
    body.chunks(8192).try_for_each(|chunk| {
        pause(if is_slow { 25 } else { 0 });
        stream.write_all(chunk)
    })
}

pub fn gzipped(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish())
}

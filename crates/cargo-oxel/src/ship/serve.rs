//! Serves a web build to this computer alone. It answers from memory, so no address can reach any other file.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use httparse::{EMPTY_HEADER, Request};

use super::bundle::Bundle;
use crate::report::Outcome;

const USUAL_PORT: u16 = 8000;
/// Other programs on this computer may have left many cookies for its name.
const MOST_REQUEST_BYTES: usize = 1 << 18;

const TYPES: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript"),
    (".png", "image/png"),
    (".txt", "text/plain; charset=utf-8"),
    (".wasm", "application/wasm"),
];

pub fn listen(port: Option<u16>) -> Outcome<TcpListener> {
    let at = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let server = port.map_or_else(|| at(USUAL_PORT).or_else(|_| at(0)), at);
    server.map_err(|cause| format!("port {} cannot be used: {cause}; give another --port", port.unwrap_or(0)).into())
}

/// Each connection has a thread of its own, as a browser opens some that it never uses. In the pool of `tiny_http`
/// those keep others waiting for good.
pub fn serve(server: &TcpListener, bundle: &Bundle) {
    if let Ok(address) = server.local_addr() {
        println!("Play it at http://{address}/ until you press Ctrl+C.");
    }
    std::thread::scope(|scope| {
        for stream in server.incoming().flatten() {
            scope.spawn(|| answer(stream, bundle));
        }
    });
}

fn answer(mut stream: TcpStream, bundle: &Bundle) -> io::Result<()> {
    let (mut bytes, mut length) = (vec![0; MOST_REQUEST_BYTES], 0);
    let file = loop {
        let more = stream.read(&mut bytes[length..])?;
        length += more;
        let mut headers = [EMPTY_HEADER; 128];
        let mut request = Request::new(&mut headers);
        match request.parse(&bytes[..length]) {
            Ok(status) if status.is_complete() => break file_for(&request, bundle),
            Ok(_) if more > 0 => {}
            _ => return Ok(()),
        }
    };
    let (status, (path, contents)) =
        file.map_or(("404 Not Found", (".txt", &b"There is no such file."[..])), |file| ("200 OK", file));
    let kind =
        TYPES.iter().find(|(ending, _)| path.ends_with(ending)).map_or("application/octet-stream", |&(_, kind)| kind);
    let headers = format!("Content-Type: {kind}\r\nContent-Length: {}\r\nCache-Control: no-cache", contents.len());
    stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\nConnection: close\r\n\r\n").as_bytes())?;
    stream.write_all(contents)
}

fn file_for<'a>(request: &Request, bundle: &'a Bundle) -> Option<(&'a str, &'a [u8])> {
    // A page from elsewhere could give its own name our address, and then read the game.
    let host = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("Host"));
    let name = host.and_then(|host| host.value.split(|&byte| byte == b':').next());
    matches!(name, None | Some(b"127.0.0.1" | b"localhost")).then_some(())?;
    let path = request.path?.split('?').next()?.strip_prefix('/')?;
    let (path, contents) = bundle.files.get_key_value(if path.is_empty() { "index.html" } else { path })?;
    Some((path, contents))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_bundle_is_served_and_only_on_loopback() {
        let (server, mut bundle) = (listen(Some(0)).unwrap(), Bundle::default());
        let address = server.local_addr().unwrap();
        assert!(address.ip().is_loopback());
        bundle.add("index.html", "page").and(bundle.add("game.wasm", "code")).unwrap();
        std::thread::spawn(move || serve(&server, &bundle));
        let get = |path: &str, host: &str| {
            let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
            write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
            stream.read_to_string(&mut answer).unwrap();
            answer
        };
        assert!(get("/?from=here", "localhost:1").ends_with("page"));
        assert!(get("/game.wasm", "127.0.0.1").contains("application/wasm"));
        for (path, host) in [("/../Cargo.toml", "localhost"), ("//Cargo.toml", "localhost"), ("/", "other.example")] {
            assert!(get(path, host).starts_with("HTTP/1.1 404"), "{path} at {host}");
        }
    }

    #[test]
    fn a_connection_is_answered_while_many_others_stay_open() {
        for _ in 0..20 {
            let (server, mut bundle) = (listen(Some(0)).unwrap(), Bundle::default());
            let address = server.local_addr().unwrap();
            bundle.add("index.html", "page").unwrap();
            std::thread::spawn(move || serve(&server, &bundle));
            let streams = [(); 12].map(|()| TcpStream::connect(address).unwrap());
            for mut stream in streams.iter().rev() {
                stream.set_read_timeout(Some(std::time::Duration::from_secs(20))).unwrap();
                write!(stream, "GET / HTTP/1.1\r\n\r\n").unwrap();
                let mut start = [0; 12];
                stream.read_exact(&mut start).unwrap();
                assert_eq!(&start, b"HTTP/1.1 200");
            }
        }
    }
}

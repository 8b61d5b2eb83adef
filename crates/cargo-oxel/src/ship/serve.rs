//! Serves a web build to this computer alone. It answers from memory, so no address can reach any other file.

use std::net::Ipv4Addr;

use tiny_http::{Header, Request, Response, Server};

use super::bundle::Bundle;
use crate::report::Outcome;

const USUAL_PORT: u16 = 8000;

const TYPES: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript"),
    (".png", "image/png"),
    (".txt", "text/plain; charset=utf-8"),
    (".wasm", "application/wasm"),
];

pub fn listen(port: Option<u16>) -> Outcome<Server> {
    let at = |port| Server::http((Ipv4Addr::LOCALHOST, port));
    let server = port.map_or_else(|| at(USUAL_PORT).or_else(|_| at(0)), at);
    server.map_err(|cause| format!("port {} cannot be used: {cause}; give another --port", port.unwrap_or(0)).into())
}

pub fn serve(server: &Server, bundle: &Bundle) {
    println!("Play it at http://{}/ until you press Ctrl+C.", server.server_addr());
    for request in server.incoming_requests() {
        let response = match file_for(&request, bundle) {
            Some((path, contents)) => {
                let kind = TYPES.iter().find(|(ending, _)| path.ends_with(ending));
                let kind = kind.map_or("application/octet-stream", |&(_, kind)| kind);
                let header = |name: &str, value: &str| Header::from_bytes(name, value).expect("both are ASCII");
                let response = Response::from_data(contents).with_header(header("Content-Type", kind));
                response.with_header(header("Cache-Control", "no-cache"))
            }
            None => Response::from_data("There is no such file.").with_status_code(404),
        };
        // A browser that stops reading must not hold up the next.
        std::thread::spawn(|| request.respond(response));
    }
}

fn file_for<'a>(request: &Request, bundle: &'a Bundle) -> Option<(&'a str, &'a [u8])> {
    // A page from elsewhere could give its own name our address, and then read the game.
    let host = request.headers().iter().find(|header| header.field.equiv("Host")).map(|header| header.value.as_str());
    host.is_none_or(|host| matches!(host.split(':').next(), Some("127.0.0.1" | "localhost"))).then_some(())?;
    let path = request.url().split('?').next()?.strip_prefix('/')?;
    let (path, contents) = bundle.files.get_key_value(if path.is_empty() { "index.html" } else { path })?;
    Some((path, contents))
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn only_the_bundle_is_served_and_only_on_loopback() {
        let (server, mut bundle) = (listen(Some(0)).unwrap(), Bundle::default());
        let address = server.server_addr().to_ip().unwrap();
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
}

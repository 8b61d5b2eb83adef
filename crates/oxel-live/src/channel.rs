//! Lines of JSON over loopback. The game's own input and output stay its own.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Tells a game how to reach the tool: a port, and a secret that keeps other programs out.
pub const ADDRESS_VARIABLE: &str = "OXEL_DEV";

/// A program that connects and says nothing holds the tool up for so long.
const GREETING_TIME: Duration = Duration::from_secs(1);

/// Waits for one game.
pub struct Listener {
    socket: TcpListener,
    secret: String,
}

impl Listener {
    /// On any free port.
    pub fn new() -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        let secret = [0, 1].map(|half| format!("{:016x}", RandomState::new().hash_one(half))).concat();
        Ok(Self { socket, secret })
    }

    /// The value for [`ADDRESS_VARIABLE`].
    pub fn address(&self) -> io::Result<String> {
        Ok(format!("{} {}", self.socket.local_addr()?.port(), self.secret))
    }

    /// The game's connection, if it has come. It does not wait.
    pub fn accept(&self) -> Option<TcpStream> {
        let (mut stream, _) = self.socket.accept().ok()?;
        let mut said = vec![0; self.secret.len()];
        stream.set_nonblocking(false).and(stream.set_read_timeout(Some(GREETING_TIME))).ok()?;
        stream.read_exact(&mut said).and(stream.set_read_timeout(None)).and(stream.set_nodelay(true)).ok()?;
        (said == self.secret.as_bytes()).then_some(stream)
    }
}

/// Connects to the tool at an [`address`](Listener::address).
pub fn connect(address: &str) -> Option<TcpStream> {
    let (port, secret) = address.split_once(' ')?;
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port.parse().ok()?)).ok()?;
    stream.set_nodelay(true).and(stream.write_all(secret.as_bytes())).ok()?;
    Some(stream)
}

/// If the other side is gone, its receiver tells of that.
pub fn send(mut stream: &TcpStream, message: &impl Serialize) {
    _ = serde_json::to_string(message).map(|line| stream.write_all((line + "\n").as_bytes()));
}

/// Reads on a thread of its own, up to the end or to the first line that it does not understand.
pub fn receive_all<T: DeserializeOwned + Send + 'static>(stream: &TcpStream) -> io::Result<Receiver<T>> {
    let (lines, (sender, receiver)) = (BufReader::new(stream.try_clone()?).lines(), mpsc::channel());
    let mut messages = lines.map_while(|line| serde_json::from_str(&line.ok()?).ok());
    std::thread::Builder::new()
        .name("oxel-dev".to_owned())
        .spawn(move || messages.all(|one| sender.send(one).is_ok()))?;
    Ok(receiver)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_who_knows_the_secret_gets_in() {
        let listener = Listener::new().unwrap();
        let address = listener.address().unwrap();
        assert!(listener.socket.local_addr().unwrap().ip().is_loopback());

        let _stranger = connect(&address.replace(&listener.secret, &"0".repeat(32))).unwrap();
        let game = connect(&address).unwrap();
        send(&game, &"two\nlines");
        let accepted = std::iter::repeat_with(|| listener.accept()).flatten().next().unwrap();
        assert_eq!(accepted.peer_addr().unwrap(), game.local_addr().unwrap());
        assert_eq!(receive_all::<String>(&accepted).unwrap().recv().unwrap(), "two\nlines");
    }
}

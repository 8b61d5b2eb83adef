//! Speaks the Language Server Protocol about one open file.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use xtask_support::process::{Outcome, Process};

/// The error for a question that a change has overtaken.
const CONTENT_MODIFIED: i64 = -32801;

pub struct Client {
    server: Process,
    replies: BufReader<ChildStdout>,
    uri: String,
    /// Numbers both questions and versions of the file.
    count: u64,
}

impl Client {
    /// Returns once the server has loaded all.
    pub fn start(mut command: Command, folder: &Path, file: &Path) -> Outcome<Self> {
        let mut server = Process::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let replies = BufReader::new(server.0.stdout.take().ok_or("it is piped")?);
        let mut client = Self { server, replies, uri: format!("file://{}", file.display()), count: 0 };
        let settings = json!({
            "rootUri": format!("file://{}", folder.display()),
            "capabilities": {
                // As in an editor, where a completed function may bring its parentheses.
                "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } },
                "experimental": { "serverStatusNotification": true },
            },
            "initializationOptions": { "checkOnSave": false, "cachePriming": { "enable": false } },
        });
        client.ask("initialize", settings)?;
        client.send(json!({ "method": "initialized", "params": {} }))?;
        let document =
            json!({ "uri": client.uri, "languageId": "rust", "version": 0, "text": std::fs::read_to_string(file)? });
        client.send(json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }))?;
        while client.receive()?["params"]["quiescent"] != true {}
        Ok(client)
    }

    /// Makes this the file's text, and asks about the place in it that a `$` marks.
    pub fn ask_at(&mut self, method: &str, marked: &str) -> Outcome<Value> {
        let (before, after) = marked.split_once('$').ok_or("the text has no mark")?;
        self.count += 1;
        let change = json!({
            "textDocument": { "uri": self.uri, "version": self.count },
            "contentChanges": [{ "text": format!("{before}{after}") }],
        });
        self.send(json!({ "method": "textDocument/didChange", "params": change }))?;
        let column = before.rsplit('\n').next().unwrap_or_default().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": column });
        self.ask(
            &format!("textDocument/{method}"),
            json!({ "textDocument": { "uri": self.uri }, "position": position }),
        )
    }

    fn ask(&mut self, method: &str, params: Value) -> Outcome<Value> {
        self.count += 1;
        self.send(json!({ "id": self.count, "method": method, "params": params }))?;
        loop {
            let mut message = self.receive()?;
            match &message["error"] {
                _ if message["id"] != self.count || message.get("method").is_some() => {}
                Value::Null => return Ok(message["result"].take()),
                error if error["code"] == CONTENT_MODIFIED => return self.ask(method, params),
                error => return Err(format!("{method} has failed: {error}").into()),
            }
        }
    }

    fn send(&mut self, mut message: Value) -> Outcome {
        message["jsonrpc"] = "2.0".into();
        let (text, input) = (message.to_string(), self.server.0.stdin.as_mut().ok_or("it is piped")?);
        Ok(write!(input, "Content-Length: {}\r\n\r\n{text}", text.len())?)
    }

    fn receive(&mut self) -> Outcome<Value> {
        let head = self.replies.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let length = head.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last();
        let mut body = vec![0; length.ok_or("rust-analyzer has ended")?];
        self.replies.read_exact(&mut body)?;
        Ok(serde_json::from_slice(&body)?)
    }
}

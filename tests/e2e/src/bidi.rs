//! WebDriver BiDi, for what classic WebDriver lacks: errors, downloads, preloaded scripts,
//! repeating keys and viewports as narrow as a phone's.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{WebSocket, stream::MaybeTlsStream};

use crate::wait::PATIENCE;

pub struct Bidi {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    last_id: u64,
    events: Vec<Value>,
}

impl Bidi {
    pub fn connect(url: &str) -> Self {
        let (socket, _) = tungstenite::connect(url).expect("the browser speaks BiDi");
        if let MaybeTlsStream::Plain(stream) = socket.get_ref() {
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
        }
        Self {
            socket,
            last_id: 0,
            events: Vec::new(),
        }
    }

    /// Sends a command and returns its result, keeping the events that come before it.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let command = json!({ "id": self.last_id, "method": method, "params": params });
        self.socket.send(command.to_string().into()).expect(method);
        loop {
            let bytes = self.socket.read().expect(method).into_data();
            let mut message: Value = serde_json::from_slice(&bytes).expect(method);
            match message["type"].as_str() {
                Some("event") => self.events.push(message),
                Some("success") => return message["result"].take(),
                _ => panic!("{method}: {message}"),
            }
        }
    }

    /// Removes the oldest event with that name, and returns its parameters.
    pub fn next_event(&mut self, method: &str) -> Option<Value> {
        // Events are read on the way to an answer.
        self.call("session.status", json!({}));
        let index = self
            .events
            .iter()
            .position(|event| event["method"] == method)?;
        Some(self.events.remove(index)["params"].take())
    }

    /// The same for all such events so far.
    pub fn take_events(&mut self, method: &str) -> Vec<Value> {
        std::iter::from_fn(|| self.next_event(method)).collect()
    }
}

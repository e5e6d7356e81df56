//! A static web server for one test.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use percent_encoding::percent_decode_str;

/// Listens on a loopback port that no earlier test had. Browsers keep storage by port.
pub(crate) fn listen_on_new_port() -> TcpListener {
    static USED: Mutex<BTreeSet<u16>> = Mutex::new(BTreeSet::new());
    loop {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        if USED
            .lock()
            .unwrap()
            .insert(listener.local_addr().unwrap().port())
        {
            return listener;
        }
    }
}

/// What a route answers.
#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: HashMap<String, String>,
    body: Vec<u8>,
    stalls_after: Option<usize>,
}

impl Reply {
    /// These bytes, with status 200 and the content type that the route's extension suggests.
    pub fn new(body: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            headers: HashMap::new(),
            body: body.into(),
            stalls_after: None,
        }
    }

    /// Gives it another status.
    pub fn status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    /// Adds a header, or replaces one of the server's own.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.insert(name.to_lowercase(), value.into());
        self
    }

    /// Holds back the body after that many bytes, until [`Server::release`].
    pub fn stall_after(self, bytes: usize) -> Self {
        Self {
            stalls_after: Some(bytes),
            ..self
        }
    }

    fn head(&self, path: &str) -> String {
        let kind = mime_guess::from_path(path).first_or_octet_stream();
        let usual = [
            ("cache-control", "no-cache".into()),
            ("connection", "close".into()),
            ("content-length", self.body.len().to_string()),
            ("content-type", kind.to_string()),
        ];
        let mut headers = HashMap::from(usual.map(|(name, value)| (name.to_owned(), value)));
        headers.extend(self.headers.clone());
        let lines = headers
            .iter()
            .map(|(name, value)| format!("{name}: {value}\r\n"));
        format!(
            "HTTP/1.1 {} Status\r\n{}\r\n",
            self.status,
            lines.collect::<String>()
        )
    }
}

#[derive(Default)]
struct State {
    mount: String,
    routes: HashMap<String, Reply>,
    requests: Vec<String>,
    /// How often the stalled replies were let go.
    releases: u32,
    is_stopped: bool,
    is_dropped: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    released: Condvar,
}

/// Serves the site and a test's own routes on loopback. A second one is another origin.
///
/// Paths are relative to the site's folder, as in `levels/my levels.lvl`, or start with `/`.
pub struct Server {
    address: SocketAddr,
    shared: Arc<Shared>,
}

impl Server {
    /// Starts one, with the site at `/`.
    pub fn start() -> Self {
        let listener = listen_on_new_port();
        let server = Self {
            address: listener.local_addr().unwrap(),
            shared: Arc::default(),
        };
        server.mount("/");
        let shared = server.shared.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if shared.state().is_dropped {
                    break;
                }
                let shared = shared.clone();
                // A browser may hang up at any time.
                std::thread::spawn(move || _ = shared.answer(&stream));
            }
        });
        server
    }

    /// Moves the site to a folder such as `/games/lasertank/`. Routes stay where they are.
    pub fn mount(&self, folder: &str) {
        assert!(folder.starts_with('/') && folder.ends_with('/'));
        self.shared.state().mount = folder.into();
    }

    /// The full address of a path.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}{}", self.address, self.absolute(path))
    }

    /// Answers a path, whatever its query, in place of the site or an earlier route.
    pub fn route(&self, path: &str, reply: Reply) {
        let path = self.absolute(path);
        self.shared.state().routes.insert(path, reply);
    }

    /// The paths asked for so far, from `/` and without their queries.
    pub fn requests(&self) -> Vec<String> {
        self.shared.state().requests.clone()
    }

    /// Lets the replies that are now stalled go on.
    pub fn release(&self) {
        self.shared.state().releases += 1;
        self.shared.released.notify_all();
    }

    /// Goes offline: cuts off stalled replies and hangs up on every request.
    pub fn stop(&self) {
        self.shared.state().is_stopped = true;
        self.shared.released.notify_all();
    }

    /// Comes back online.
    pub fn resume(&self) {
        self.shared.state().is_stopped = false;
    }

    fn absolute(&self, path: &str) -> String {
        match path.starts_with('/') {
            true => path.into(),
            false => format!("{}{path}", self.shared.state().mount),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
        self.shared.state().is_dropped = true;
        // Wakes the listening thread.
        let _ = TcpStream::connect(self.address);
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn answer(&self, mut stream: &TcpStream) -> io::Result<()> {
        let path = read_path(stream)?;
        let mut state = self.state();
        if state.is_stopped {
            return Ok(());
        }
        state.requests.push(path.clone());
        let file = if path.ends_with('/') {
            format!("{path}index.html")
        } else {
            path
        };
        let (reply, releases) = (state.reply(&file), state.releases);
        drop(state);

        let (first, rest) = reply
            .body
            .split_at(reply.stalls_after.unwrap_or(reply.body.len()));
        stream.write_all(&[reply.head(&file).as_bytes(), first].concat())?;
        let holds = |state: &mut State| state.releases == releases && !state.is_stopped;
        if rest.is_empty()
            || self
                .released
                .wait_while(self.state(), holds)
                .unwrap()
                .is_stopped
        {
            return Ok(());
        }
        stream.write_all(rest)
    }
}

impl State {
    fn reply(&self, path: &str) -> Reply {
        let site = crate::site_folder();
        let from_site = || {
            let relative = PathBuf::from(path.strip_prefix(&self.mount)?);
            let is_inside = relative.is_relative() && relative.iter().all(|part| part != "..");
            is_inside
                .then(|| std::fs::read(site.join(relative)).ok())?
                .map(Reply::new)
        };
        let not_found = || {
            let page = Reply::new("<!doctype html><title>Not found</title>");
            page.status(404).header("content-type", "text/html")
        };
        self.routes
            .get(path)
            .cloned()
            .or_else(from_site)
            .unwrap_or_else(not_found)
    }
}

/// Reads a request's head, and returns its decoded path.
fn read_path(stream: &TcpStream) -> io::Result<String> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = head.first().and_then(|line| line.split([' ', '?']).nth(1));
    let path = path.ok_or(io::ErrorKind::InvalidData)?;
    Ok(percent_decode_str(path).decode_utf8_lossy().into())
}

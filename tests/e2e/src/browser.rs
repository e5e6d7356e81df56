//! Starting headless browsers, and passing them from test to test.

use std::cell::RefCell;
use std::fs::File;
use std::io;
use std::net::TcpStream;
use std::os::unix::{fs::MetadataExt, process::CommandExt};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use fantoccini::{Client, ClientBuilder, error::CmdError, wd::Capabilities};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::bidi::Bidi;
use crate::server::listen_on_new_port;
use crate::wait::{self, PATIENCE};
use crate::webkit;

pub const LOG_EVENT: &str = "log.entryAdded";
pub const DOWNLOAD_EVENT: &str = "browsingContext.downloadEnd";

/// Starting a browser takes longer than most tests do.
static IDLE: Mutex<Vec<Browser>> = Mutex::new(Vec::new());

/// Runs a driver until its own input closes, then ends the driver's process group and removes
/// its files. The input closes however the tests end, even if they are killed.
const WATCHDOG: &str = r#""$@" & read -r _; trap '' TERM; kill 0; wait; sleep 1; rm -rf "$TMPDIR""#;

pub fn name() -> String {
    std::env::var("LASERTANK_BROWSER").unwrap_or_else(|_| "firefox".into())
}

struct Driver {
    watchdog: Child,
    /// Holds its log and the browser's profile.
    folder: PathBuf,
    /// WebKit's driver cannot choose its own.
    given_port: Option<u16>,
}

impl Driver {
    const LOG: &str = "driver.log";

    fn start() -> Self {
        let words = |line: &str| line.split(' ').map(String::from).collect();
        let (command, given_port): (Vec<_>, _) = match name().as_str() {
            "firefox" => (words("geckodriver --port=0 --websocket-port=0"), None),
            "chromium" => (words("chromedriver --port=0"), None),
            "webkit" => {
                let port = listen_on_new_port().local_addr().unwrap().port();
                (webkit::driver_command(port), Some(port))
            }
            other => panic!("LASERTANK_BROWSER is firefox, chromium or webkit, not {other}"),
        };
        let found = Command::new(&command[0]).arg("--help").output();
        assert!(
            found.is_ok(),
            "{} is not on PATH: use ./dev test e2e",
            command[0]
        );
        let folder = tempfile::tempdir().unwrap().keep();
        let log = File::create(folder.join(Self::LOG)).unwrap();
        let watchdog = Command::new("sh")
            .args(["-c", WATCHDOG, "watchdog"])
            .args(command)
            .env("TMPDIR", &folder)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .expect("sh starts");
        Self {
            watchdog,
            folder,
            given_port,
        }
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.folder.join(Self::LOG)).unwrap()
    }

    /// The port that follows some words in its log.
    fn port_after(&self, announcement: &str) -> Option<u16> {
        let log = self.log();
        let (line, _) = log.split_once(announcement)?.1.split_once('\n')?;
        line.trim_end_matches('.').parse().ok()
    }

    /// Its port, once it listens. It chooses if it can: one chosen here could be taken meanwhile.
    fn port(&self) -> Result<u16, String> {
        let is_open = |port: &u16| TcpStream::connect(("127.0.0.1", *port)).is_ok();
        (self.given_port.filter(is_open))
            .or_else(|| self.port_after("Listening on 127.0.0.1:"))
            .or_else(|| self.port_after("successfully on port "))
            .ok_or_else(|| format!("the driver does not start:\n{}", self.log()))
    }

    /// Where its browser speaks BiDi.
    fn socket(&self, client: &Client) -> Option<String> {
        let own = self.port_after("BiDi is on port ");
        own.map(|port| format!("ws://127.0.0.1:{port}"))
            .or_else(|| Some(client.capabilities()?["webSocketUrl"].as_str()?.into()))
    }

    fn capabilities(&self) -> Capabilities {
        let mut all: Value = serde_json::from_str(include_str!("../../../webdriver.json")).unwrap();
        all["moz:firefoxOptions"]["args"] = json!(["-headless"]);
        let chromium = all["goog:chromeOptions"]["args"].as_array_mut().unwrap();
        chromium.push("--headless".into());
        // Chromium refuses to run its sandbox as root.
        if self.folder.metadata().unwrap().uid() == 0 {
            chromium.push("--no-sandbox".into());
        }
        match webkit::is_in_use() {
            true => all = json!({ "webkitgtk:browserOptions": webkit::options() }),
            false => all["webSocketUrl"] = true.into(),
        }
        all["unhandledPromptBehavior"] = "accept".into();
        all["timeouts"] = json!({ "pageLoad": PATIENCE.as_secs() * 1000 });
        serde_json::from_value(all).unwrap()
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        // Waiting closes the watchdog's input.
        let _ = self.watchdog.wait();
    }
}

/// WebKitGTK's web processes have aborted in browsers that had served over a hundred tests.
const MOST_TESTS_IN_WEBKIT: u32 = 20;

pub struct Browser {
    pub client: Client,
    pub bidi: RefCell<Bidi>,
    runtime: Runtime,
    tests_served: u32,
    _driver: Driver,
}

impl Browser {
    /// One that an earlier test has finished with, or else a new one.
    pub fn take() -> Self {
        let idle = IDLE.lock().unwrap().pop();
        idle.unwrap_or_else(Self::start)
    }

    /// Leaves it with one new tab for the next test. Held keys go with the old tabs.
    pub fn give_back(mut self) {
        self.tests_served += 1;
        if webkit::is_in_use() && self.tests_served == MOST_TESTS_IN_WEBKIT {
            return;
        }
        let used = self.run(self.client.windows());
        let blank = self.run(self.client.new_window(true)).handle;
        for tab in used {
            self.run(self.client.switch_to_window(tab));
            self.run(self.client.close_window());
        }
        self.run(self.client.switch_to_window(blank));
        for event in [LOG_EVENT, DOWNLOAD_EVENT] {
            self.bidi.borrow_mut().take_events(event);
        }
        IDLE.lock().unwrap().push(self);
    }

    fn start() -> Self {
        let driver = Driver::start();
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let url = format!("http://127.0.0.1:{}", wait::until(|| driver.port()));
        let session = builder.capabilities(driver.capabilities()).connect(&url);
        let client = runtime.block_on(session).expect("the browser starts");
        let socket = driver.socket(&client);
        let bidi = Bidi::connect(&socket.expect("the browser offers BiDi")).into();
        let browser = Self {
            client,
            bidi,
            runtime,
            tests_served: 0,
            _driver: driver,
        };
        browser.call(
            "session.subscribe",
            json!({ "events": [LOG_EVENT, DOWNLOAD_EVENT] }),
        );
        browser.preload(include_str!("background.js"));
        browser.preload(include_str!("harness.js"));
        browser
    }

    /// Carries out a classic WebDriver command.
    #[track_caller]
    pub fn run<T>(&self, command: impl Future<Output = Result<T, CmdError>>) -> T {
        match self.try_run(command) {
            Ok(result) => result,
            Err(error) => panic!("{error}"),
        }
    }

    /// The same, for one that may fail. The driver's own time-outs come before this one.
    pub fn try_run<T>(&self, command: impl Future<Output = Result<T, CmdError>>) -> io::Result<T> {
        let limited = async { tokio::time::timeout(2 * PATIENCE, command).await };
        self.runtime.block_on(limited)?.map_err(io::Error::other)
    }

    /// Carries out a BiDi command.
    pub fn call(&self, method: &str, params: Value) -> Value {
        self.bidi.borrow_mut().call(method, params)
    }

    /// Has every served page run a script before its own. The result names it, for removing it.
    pub fn preload(&self, script: &str) -> Value {
        let function = format!("() => {{ if (location.protocol === 'http:') {{\n{script}\n}} }}");
        self.call(
            "script.addPreloadScript",
            json!({ "functionDeclaration": function }),
        )
    }
}

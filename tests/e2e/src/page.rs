//! One test's browser, server and files.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;
use std::time::Instant;

use fantoccini::wd::WindowHandle;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::browser::{self, Browser, LOG_EVENT};
use crate::{Point, Server, project_path, wait, webkit};

const DESKTOP: (u32, u32) = (1280, 800);
const CUT_OFF: &str =
    "A ServiceWorker intercepted the request and encountered an unexpected error.";

/// One of the browser's tabs.
#[derive(Clone)]
pub struct Tab(WindowHandle);

/// The site in a browser, with empty storage. Its methods act on the current [`Tab`].
pub struct Page {
    /// Serves the site to this test alone.
    pub server: Server,
    /// `None` only once it has been handed on.
    browser: Option<Browser>,
    pub(crate) folder: TempDir,
    pub(crate) last_press: Cell<Option<(Point, Instant)>>,
    viewport: Cell<(u32, u32, f64)>,
    preloads: RefCell<Vec<Value>>,
    is_hurried: bool,
}

impl Page {
    /// A blank tab of 1280 x 800 pixels. Add routes or a preload, then [`open`](Self::open) it.
    pub fn blank() -> Self {
        let page = Self {
            server: Server::start(),
            browser: Some(Browser::take()),
            folder: TempDir::new().unwrap(),
            last_press: Cell::default(),
            viewport: Cell::default(),
            preloads: RefCell::default(),
            is_hurried: false,
        };
        page.set_viewport(DESKTOP.0, DESKTOP.1, 1.0);
        page.catch_downloads();
        page
    }

    /// As [`blank`](Self::blank), but its input does not wait for the page's storage and downloads.
    pub fn hurried() -> Self {
        let mut page = Self::blank();
        page.is_hurried = true;
        page
    }

    /// A new page that has [opened](Self::open) an address.
    #[track_caller]
    pub fn at(address: &str) -> Self {
        let page = Self::blank();
        page.open(address);
        page
    }

    pub(crate) fn browser(&self) -> &Browser {
        self.browser.as_ref().expect("the page is in use")
    }

    /// Goes to an address within the site, such as `?level=1`, and waits for the menu bar.
    #[track_caller]
    pub fn open(&self, address: &str) {
        self.goto(address);
        self.wait_until_started();
    }

    /// Goes to an address within the site, and waits only for its `load` event.
    #[track_caller]
    pub fn goto(&self, address: &str) {
        self.wait_until_idle(0);
        let browser = self.browser();
        browser.run(browser.client.goto(&self.server.url(address)));
    }

    /// Reloads the tab, and waits for the menu bar.
    #[track_caller]
    pub fn reload(&self) {
        // Firefox's driver would reload past the service worker.
        self.run("window.isStale = true; setTimeout(() => location.reload())");
        let browser = self.browser();
        self.wait_for("the reload", || {
            let is_new = browser.client.execute("return !window.isStale", Vec::new());
            browser.try_run(is_new).is_ok_and(|is_new| is_new == true)
        });
        self.wait_until_started();
    }

    /// Goes back in the tab's history, and waits for the menu bar.
    #[track_caller]
    pub fn go_back(&self) {
        self.wait_until_idle(0);
        // With `history.back()`, a lookup could reach the old page as WebKit freezes it, and hang.
        let browser = self.browser();
        browser.run(browser.client.back());
        self.wait_until_started();
    }

    #[track_caller]
    fn wait_until_started(&self) {
        self.wait_for_page("[role=menubar]");
        // The rest of the start follows the first frame.
        self.wait_until_idle(2);
    }

    /// Gives storage and downloads the moment that a player would, after that many frames.
    pub(crate) fn wait_until_idle(&self, frames: u32) {
        if !self.is_hurried {
            let (browser, script) = (
                self.browser(),
                format!("return window.untilIdle?.({frames})"),
            );
            // A page that is being left has nothing to wait for.
            let _ = browser.try_run(browser.client.execute(&script, Vec::new()));
        }
    }

    /// Waits for a match of a selector across navigations, which cut other lookups short.
    #[track_caller]
    pub fn wait_for_page(&self, css: &str) {
        let (browser, script) = (
            self.browser(),
            format!("return document.querySelector({css:?}) !== null"),
        );
        self.wait_for(css, || {
            browser
                .try_run(browser.client.execute(&script, Vec::new()))
                .is_ok_and(|found| found == true)
        });
    }

    /// Sets the size of this tab and later ones in CSS pixels, and the device pixels to each.
    pub fn set_viewport(&self, width: u32, height: u32, pixel_ratio: f64) {
        self.viewport.set((width, height, pixel_ratio));
        let params = json!({
            "context": self.context(),
            "viewport": { "width": width, "height": height },
            "devicePixelRatio": pixel_ratio,
        });
        self.browser().call("browsingContext.setViewport", params);
        self.show_tab();
    }

    /// The current tab.
    pub fn tab(&self) -> Tab {
        let browser = self.browser();
        Tab(browser.run(browser.client.window()))
    }

    /// The current tab as BiDi names it.
    pub(crate) fn context(&self) -> String {
        self.tab().0.into()
    }

    /// Makes a blank tab the current one. It shares this test's storage.
    pub fn new_tab(&self) -> Tab {
        let browser = self.browser();
        let tab = Tab(browser.run(browser.client.new_window(true)).handle);
        self.switch_to(&tab);
        let (width, height, pixel_ratio) = self.viewport.get();
        self.set_viewport(width, height, pixel_ratio);
        tab
    }

    /// Brings a tab to the front.
    pub fn switch_to(&self, tab: &Tab) {
        self.wait_until_idle(0);
        let browser = self.browser();
        browser.run(browser.client.switch_to_window(tab.0.clone()));
        self.show_tab();
    }

    /// The other drivers see to this themselves.
    fn show_tab(&self) {
        if webkit::is_in_use() {
            webkit::show_tab(self, self.viewport.get());
        }
    }

    /// Has lookups and scripts act on the tab's first frame for a while. Input still goes to the tab.
    pub fn in_frame<T>(&self, action: impl FnOnce() -> T) -> T {
        let browser = self.browser();
        browser.run(browser.client.enter_frame(0));
        let result = action();
        browser.run(browser.client.enter_parent_frame());
        result
    }

    /// Closes the current tab, and goes to another.
    pub fn close_tab(&self, next: &Tab) {
        self.wait_until_idle(0);
        let browser = self.browser();
        browser.run(browser.client.close_window());
        self.switch_to(next);
    }

    /// Runs JavaScript in every page that this test opens from now on, before the page's own.
    pub fn preload(&self, script: &str) {
        self.preloads
            .borrow_mut()
            .push(self.browser().preload(script));
    }

    /// Runs JavaScript statements, which may `await`.
    #[track_caller]
    pub fn run(&self, statements: &str) {
        self.wait_until_idle(0);
        self.eval::<Value>(&format!("(async () => {{ {statements}\n}})()"));
    }

    /// The value of a JavaScript expression, which may `await`.
    #[track_caller]
    pub fn eval<T: DeserializeOwned>(&self, expression: &str) -> T {
        let browser = self.browser();
        let script = format!("return (async () => ({expression}))()");
        let value = browser.run(browser.client.execute(&script, Vec::new()));
        serde_json::from_value(value).expect(expression)
    }

    /// Waits until something holds. `what` names it if it never does.
    #[track_caller]
    pub fn wait_for(&self, what: &str, mut holds: impl FnMut() -> bool) {
        self.wait(|| {
            holds()
                .then_some(())
                .ok_or_else(|| format!("waiting for {what}"))
        });
    }

    /// Waits until a JavaScript expression is truthy.
    #[track_caller]
    pub fn wait_for_script(&self, expression: &str) {
        self.wait_for(expression, || self.eval(&format!("Boolean({expression})")));
    }

    /// Waits until `actual` gives the expected value.
    #[track_caller]
    pub fn wait_for_eq<T: PartialEq<E> + Debug, E: Debug>(
        &self,
        mut actual: impl FnMut() -> T,
        expected: E,
    ) {
        self.wait(|| match actual() {
            actual if actual == expected => Ok(()),
            actual => Err(format!("expected {expected:?}, but it is {actual:?}")),
        });
    }

    /// Retries, but gives up as soon as the page reports an error.
    #[track_caller]
    pub(crate) fn wait<T>(&self, mut attempt: impl FnMut() -> Result<T, String>) -> T {
        wait::until(|| attempt().inspect_err(|_| self.assert_no_errors()))
    }

    /// Waits until the page has drawn that many more frames.
    pub fn wait_frames(&self, frames: u32) {
        self.run(&format!(
            "for (let n = 0; n < {frames}; n++) await new Promise(requestAnimationFrame)"
        ));
    }

    /// The SHA-256, in hexadecimal, of the RGB bytes of `#objects` over `#base`.
    #[track_caller]
    pub fn board_hash(&self) -> String {
        self.find("#objects").wait_until_shown();
        self.eval("harness.boardHash()")
    }

    /// The uncaught errors and `console.error` messages so far. Any that a test leaves fail it.
    pub fn take_errors(&self) -> Vec<String> {
        let entries = self.browser().bidi.borrow_mut().take_events(LOG_EVENT);
        let errors = entries.iter().filter(|entry| entry["level"] == "error");
        // Firefox itself reports a refused request, even when the page has dealt with it, and any
        // request that leaving the page cuts off. A fault in the service worker reads otherwise.
        let is_browsers_own = |text: &str| {
            text.starts_with("Cross-Origin Request Blocked") || text.ends_with(CUT_OFF)
        };
        errors
            .map(|entry| entry["text"].as_str().unwrap_or_default())
            .filter(|text| !is_browsers_own(text))
            .map(String::from)
            .collect()
    }

    fn assert_no_errors(&self) {
        let errors = self.take_errors();
        assert!(
            errors.is_empty(),
            "errors in the page:\n{}",
            errors.join("\n")
        );
    }

    /// Saves a picture of the tab as `target/screenshots/NAME-BROWSER.png`.
    pub fn screenshot(&self, name: &str) {
        let folder = project_path("target/screenshots");
        let path = folder.join(format!("{name}-{}.png", browser::name()));
        let browser = self.browser();
        // This also runs while a test fails, when it must not panic again.
        let save = || match webkit::is_in_use() {
            true => webkit::save_screenshot(browser, &path),
            false => std::fs::write(&path, browser.try_run(browser.client.screenshot())?),
        };
        match std::fs::create_dir_all(folder).and_then(|()| save()) {
            Ok(()) => eprintln!("screenshot: {}", path.display()),
            Err(error) => eprintln!("no screenshot: {error}"),
        }
    }

    fn screenshot_failure(&self) {
        let test = std::thread::current();
        self.screenshot(&test.name().unwrap_or("failure").replace("::", "-"));
    }
}

/// A failed test's browser may be in any state, so it is closed and not handed on.
impl Drop for Page {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return self.screenshot_failure();
        }
        // The page's last errors arrive before the answer to a script.
        self.eval::<Value>("await new Promise((done) => setTimeout(done))");
        let errors = self.take_errors();
        if !errors.is_empty() {
            self.screenshot_failure();
            panic!("errors in the page:\n{}", errors.join("\n"));
        }
        for script in self.preloads.take() {
            self.browser().call("script.removePreloadScript", script);
        }
        if let Some(browser) = self.browser.take() {
            browser.give_back();
        }
    }
}

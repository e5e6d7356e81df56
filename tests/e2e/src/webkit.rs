//! What is different in WebKit. Its driver has no BiDi, so it drives a browser of our own,
//! `webkit.js`, which makes up for that.

use std::io;
use std::path::Path;

use serde_json::{Value, json};

use crate::browser::{self, Browser};
use crate::command::Post;
use crate::{Button, Page, project_path};

pub fn is_in_use() -> bool {
    browser::name() == "webkit"
}

/// WebKitGTK has no headless mode. The screen has room for every viewport.
pub fn driver_command(port: u16) -> Vec<String> {
    let (screen, port) = (
        "--server-args=-screen 0 4000x3000x24",
        format!("--port={port}"),
    );
    let words = [
        "xvfb-run",
        "--auto-servernum",
        screen,
        "WebKitWebDriver",
        "--host=127.0.0.1",
        &port,
    ];
    words.map(String::from).into()
}

pub fn options() -> Value {
    json!({ "binary": "/usr/bin/gjs", "args": [project_path("tests/e2e/src/webkit.js")] })
}

/// Carries out the actions of one input source. A finger arrives as the mouse.
pub fn perform(browser: &Browser, mut source: Value) {
    let uses_right_button = |action: &Value| action["button"] == Button::Right as u8;
    // The driver would never let that button go.
    if source["actions"]
        .as_array()
        .unwrap()
        .iter()
        .any(uses_right_button)
    {
        browser.call("input.performActions", json!({ "actions": [source] }));
        return;
    }
    if source["type"] == "pointer" {
        source["id"] = "mouse".into();
        source["parameters"]["pointerType"] = "mouse".into();
    }
    let actions = Post("actions", json!({ "actions": [source] }));
    browser.run(browser.client.issue_cmd(actions));
}

/// Brings the driver's current tab to the front, and waits until it has that size.
pub fn show_tab(page: &Page, (width, height, pixel_ratio): (u32, u32, f64)) {
    page.run("webkit.messageHandlers.show.postMessage('')");
    let state = "[document.hidden, innerWidth, innerHeight, devicePixelRatio]";
    let expected = (false, width, height, pixel_ratio.ceil());
    crate::wait::until(|| match page.eval::<(bool, u32, u32, f64)>(state) {
        actual if actual == expected => Ok(()),
        actual => Err(format!("{state} is {actual:?}, not {expected:?}")),
    });
}

/// The driver's own screenshot waits for a frame that a still page never draws.
pub fn save_screenshot(browser: &Browser, path: &Path) -> io::Result<()> {
    let script = "webkit.messageHandlers.screenshot.postMessage(arguments[0])";
    let saving = browser.client.execute(script, vec![json!(path)]);
    browser.try_run(saving).map(drop)
}

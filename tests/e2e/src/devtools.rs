//! Chromium's DevTools protocol, for what WebDriver cannot measure or slow down.

use serde_json::{Value, json};

use crate::Page;
use crate::command::Post;

impl Page {
    /// Carries out a DevTools command in the current tab. It fails in other browsers.
    #[track_caller]
    pub fn devtools(&self, method: &str, params: Value) -> Value {
        let browser = self.browser();
        let call = Post(
            "goog/cdp/execute",
            json!({ "cmd": method, "params": params }),
        );
        browser.run(browser.client.issue_cmd(call))
    }

    /// Some of Chromium's counters for the current tab, such as `Nodes`. Durations are CPU seconds.
    #[track_caller]
    pub fn metrics<const N: usize>(&self, names: [&str; N]) -> [f64; N] {
        self.devtools("Performance.enable", json!({ "timeDomain": "threadTicks" }));
        let all = self.devtools("Performance.getMetrics", json!({}));
        names.map(|name| {
            let mut all = all["metrics"].as_array().into_iter().flatten();
            let found = all.find(|metric| metric["name"] == name);
            found.and_then(|found| found["value"].as_f64()).expect(name)
        })
    }
}

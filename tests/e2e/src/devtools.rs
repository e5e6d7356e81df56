//! Chromium's DevTools protocol, for what WebDriver cannot measure or slow down.

use fantoccini::wd::WebDriverCompatibleCommand;
use serde_json::{Value, json};
use url::Url;

use crate::Page;

#[derive(Debug)]
struct Call(Value);

impl WebDriverCompatibleCommand for Call {
    fn endpoint(&self, base: &Url, session: Option<&str>) -> Result<Url, url::ParseError> {
        let session = session.expect("the browser has started");
        base.join(&format!("session/{session}/goog/cdp/execute"))
    }

    fn method_and_body(&self, _: &Url) -> (http::Method, Option<String>) {
        (http::Method::POST, Some(self.0.to_string()))
    }
}

impl Page {
    /// Carries out a DevTools command in the current tab. It fails in Firefox.
    #[track_caller]
    pub fn devtools(&self, method: &str, params: Value) -> Value {
        let browser = self.browser();
        let call = Call(json!({ "cmd": method, "params": params }));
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

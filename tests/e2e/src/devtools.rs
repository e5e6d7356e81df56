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

    /// One of Chromium's counters for the current tab, such as `ThreadTime` or `Nodes`.
    #[track_caller]
    pub fn metric(&self, name: &str) -> f64 {
        self.devtools("Performance.enable", json!({}));
        let all = self.devtools("Performance.getMetrics", json!({}));
        let mut all = all["metrics"].as_array().into_iter().flatten();
        let found = all.find(|metric| metric["name"] == name);
        found.and_then(|found| found["value"].as_f64()).expect(name)
    }
}

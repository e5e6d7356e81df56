//! Classic WebDriver commands as plain JSON.

use fantoccini::wd::WebDriverCompatibleCommand;
use serde_json::Value;
use url::Url;

/// What to post, and to which path within the session.
#[derive(Debug)]
pub struct Post(pub &'static str, pub Value);

impl WebDriverCompatibleCommand for Post {
    fn endpoint(&self, base: &Url, session: Option<&str>) -> Result<Url, url::ParseError> {
        let session = session.expect("the browser has started");
        base.join(&format!("session/{session}/{}", self.0))
    }

    fn method_and_body(&self, _: &Url) -> (http::Method, Option<String>) {
        (http::Method::POST, Some(self.1.to_string()))
    }
}

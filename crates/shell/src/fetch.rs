//! Downloading a file, with a plain reason when that fails.

use std::cell::Cell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCredentials, RequestInit, RequestMode, Response, Url,
};

/// How long a download may go without a byte.
const PATIENCE_MS: u32 = 15_000;

/// Why a download failed. Each message also says what to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FetchError {
    #[error("This is not a web address. It must begin with http:// or https://.")]
    BadAddress,
    #[error(
        "The address holds a user name or password, which is never sent. Download the file and open it from disk."
    )]
    HasCredentials,
    #[error("The server has no file at this address. Check the address for mistakes.")]
    Missing,
    #[error("The server answered with error {0}. Try again later.")]
    Status(u16),
    #[error(
        "That site does not let other sites read its files (CORS). Download the file and open it from disk."
    )]
    Refused,
    #[error(
        "The server could not be reached, or the connection broke. Check the address and your connection."
    )]
    Unreachable,
    #[error("The download has stalled. Check your connection and try again.")]
    Stalled,
    #[error("The file is larger than the limit of {0} MB.")]
    TooLarge(usize),
    #[error("The download was cancelled.")]
    Cancelled,
}

/// An http or https address without credentials.
#[derive(Clone)]
pub struct Address(Url);

impl Address {
    /// Reads an address, which may be relative to the page.
    ///
    /// # Errors
    /// If it is of another kind.
    pub fn parse(text: &str) -> Result<Self, FetchError> {
        let page = gloo::utils::document()
            .base_uri()
            .ok()
            .flatten()
            .unwrap_or_default();
        let url = Url::new_with_base(text, &page).map_err(|_| FetchError::BadAddress)?;
        if !matches!(url.protocol().as_str(), "http:" | "https:") {
            return Err(FetchError::BadAddress);
        }
        let has_credentials = !url.username().is_empty() || !url.password().is_empty();
        if has_credentials {
            Err(FetchError::HasCredentials)
        } else {
            Ok(Self(url))
        }
    }

    /// The whole address.
    pub fn href(&self) -> String {
        self.0.href()
    }

    /// The last part of its path, decoded.
    pub fn file_name(&self) -> String {
        let path = self.0.pathname();
        let name = path.rsplit('/').next().unwrap_or_default();
        js_sys::decode_uri_component(name).map_or_else(|_| name.to_owned(), String::from)
    }
}

/// A handle on downloads, through which they are cancelled.
#[derive(Clone)]
pub struct Download {
    controller: AbortController,
    stopped_by: Rc<Cell<Option<FetchError>>>,
}

impl Default for Download {
    fn default() -> Self {
        let controller = AbortController::new().expect("browsers with wasm can abort");
        Self {
            controller,
            stopped_by: Rc::default(),
        }
    }
}

impl Download {
    /// Stops the download in progress, and any later one.
    pub fn cancel(&self) {
        self.stop(FetchError::Cancelled);
    }

    /// Gets at most `limit` bytes, counted as they arrive. `progress` hears the bytes so far and
    /// the number that the server promised.
    ///
    /// # Errors
    /// With the reason.
    pub async fn get(
        &self,
        address: &Address,
        limit: usize,
        progress: &dyn Fn(usize, Option<usize>),
    ) -> Result<Vec<u8>, FetchError> {
        let watchdog = self.watchdog();
        let response = match self.request(address, RequestMode::Cors).await {
            Some(response) => response,
            // Only a request that asks to see nothing tells a refusal from a dead server.
            None if self.request(address, RequestMode::NoCors).await.is_some() => {
                return Err(self.stop(FetchError::Refused));
            }
            None => return Err(self.stop(FetchError::Unreachable)),
        };
        drop(watchdog);
        self.read_body(response, limit, progress).await
    }

    /// As [`Self::get`], for one of the site's own files, by its path from the page.
    ///
    /// # Errors
    /// With the reason.
    pub async fn own_file(
        &self,
        path: &str,
        progress: &dyn Fn(usize, Option<usize>),
    ) -> Result<Vec<u8>, FetchError> {
        let watchdog = self.watchdog();
        let response = self.fetch(path, &RequestInit::new()).await;
        let response = response.ok_or_else(|| self.stop(FetchError::Unreachable))?;
        drop(watchdog);
        self.read_body(response, usize::MAX, progress).await
    }

    /// Has the browser unpack a link's `DATA` to at most `limit` bytes, which spares a program the
    /// code for that.
    ///
    /// # Errors
    /// [`FetchError::TooLarge`], or another if the data is cut off or damaged.
    pub async fn unpack(&self, data: &[u8], limit: usize) -> Result<Vec<u8>, FetchError> {
        let ordinary = data.iter().map(|digit| match digit {
            b'-' => '+',
            b'_' => '/',
            &digit => digit.into(),
        });
        let decoded = gloo::utils::window().atob(&String::from_iter(ordinary));
        let decoded = decoded.map_err(|_| FetchError::BadAddress)?;
        let deflated = Vec::from_iter(decoded.chars().map(|byte| byte as u8));
        let source = Body::from_bytes(&Uint8Array::from(&deflated[..])).body();
        let inflated = source.pipe_through(&DecompressionStream::new("deflate-raw"));
        let response = Body::from_stream(&inflated).unchecked_into();
        self.read_body(response, limit, &|_, _| {}).await
    }

    async fn read_body(
        &self,
        response: Response,
        limit: usize,
        progress: &dyn Fn(usize, Option<usize>),
    ) -> Result<Vec<u8>, FetchError> {
        match response.status() {
            200..300 => {}
            404 | 410 => return Err(FetchError::Missing),
            status => return Err(FetchError::Status(status)),
        }
        let promised = response.headers().get("content-length").ok().flatten();
        let promised = promised.and_then(|length| length.parse().ok());
        let mut bytes = Vec::new();
        let Some(body) = response.body() else {
            return Ok(bytes);
        };
        let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
        loop {
            let _watchdog = self.watchdog();
            let read = JsFuture::from(reader.read())
                .await
                .map_err(|_| self.stop(FetchError::Unreachable))?;
            let Ok(chunk) = read
                .unchecked_ref::<ReadableStreamReadResult>()
                .get_value()
                .dyn_into::<Uint8Array>()
            else {
                return Ok(bytes);
            };
            if promised
                .unwrap_or(0)
                .max(bytes.len() + chunk.length() as usize)
                > limit
            {
                return Err(self.stop(FetchError::TooLarge(limit.div_ceil(1 << 20))));
            }
            bytes.append(&mut chunk.to_vec());
            progress(bytes.len(), promised);
        }
    }

    async fn request(&self, address: &Address, mode: RequestMode) -> Option<Response> {
        let init = RequestInit::new();
        init.set_mode(mode);
        init.set_credentials(RequestCredentials::Omit);
        init.set_referrer_policy(ReferrerPolicy::NoReferrer);
        self.fetch(&address.href(), &init).await
    }

    async fn fetch(&self, address: &str, init: &RequestInit) -> Option<Response> {
        init.set_signal(Some(&self.controller.signal()));
        let response = gloo::utils::window().fetch_with_str_and_init(address, init);
        Some(JsFuture::from(response).await.ok()?.unchecked_into())
    }

    fn watchdog(&self) -> Timeout {
        let this = self.clone();
        Timeout::new(PATIENCE_MS, move || _ = this.stop(FetchError::Stalled))
    }

    /// Aborts, and returns the first reason that there was for doing so.
    fn stop(&self, reason: FetchError) -> FetchError {
        let first = self.stopped_by.get().unwrap_or(reason);
        self.stopped_by.set(Some(first));
        self.controller.abort();
        first
    }
}

// `web-sys` has no stable binding for a `DecompressionStream`.
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    type DecompressionStream;
    type Stream;
    #[wasm_bindgen(js_name = Response)]
    type Body;

    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> DecompressionStream;
    #[wasm_bindgen(method, js_name = pipeThrough)]
    fn pipe_through(this: &Stream, through: &DecompressionStream) -> Stream;
    #[wasm_bindgen(constructor, js_class = Response)]
    fn from_bytes(bytes: &Uint8Array) -> Body;
    #[wasm_bindgen(constructor, js_class = Response)]
    fn from_stream(stream: &Stream) -> Body;
    #[wasm_bindgen(method, getter, js_class = Response)]
    fn body(this: &Body) -> Stream;
}

/// An address as a player types it. One that begins with a host's name gets the page's own scheme.
pub fn with_scheme(typed: &str) -> String {
    let typed = typed.trim();
    let (first, rest) = typed.split_once('/').unwrap_or((typed, ""));
    let (name, port) = first.split_once(':').unwrap_or((first, "0"));
    let is_host = (name.trim_matches('.').contains('.') || name == "localhost")
        && port.parse::<u16>().is_ok()
        && !first.contains('?')
        && (!rest.is_empty() || name.starts_with("www."));
    [if is_host { "//" } else { "" }, typed].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_without_a_scheme_is_told_from_a_path() {
        for host in [
            "example.org/a.lvl",
            "www.example.org",
            "localhost:8080/a.lvl",
        ] {
            assert_eq!(with_scheme(&format!(" {host} ")), format!("//{host}"));
        }
        for other in [
            "a.lvl",
            "../a.lvl",
            "packs/a.lvl",
            "a.php?x=/y",
            "https://a.b/c",
            "data:a.b/c",
        ] {
            assert_eq!(with_scheme(other), other);
        }
    }
}

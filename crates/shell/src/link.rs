//! What a link to a page asks for: `?levels=URL&level=N&graphics=URL&recording=URL`, and the files
//! that it holds itself, as in `#lvl=DATA&lpb=DATA`.

use lasertank::formats::LevelNumber;
use lasertank::formats::link::Fragment;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use crate::fetch::Address;

/// The query of a tab that has gone on from a link's level. It asks for nothing, but keeps that
/// game apart from the one that the tab had before the link.
const CONTINUED: &str = "?continued";

/// The name under which a fragment holds one of the Workshop's own levels.
pub const WORKSHOP_LEVEL: &str = "wsl";

/// The parameters of a link. An empty one counts as absent.
#[derive(Clone, Default)]
pub struct Link {
    /// The whole query, or nothing if it means nothing to the page.
    pub query: String,
    /// The address of a level file.
    pub levels: Option<String>,
    /// The number of a level, as it was written.
    pub level: Option<String>,
    /// The address of a graphics set.
    pub graphics: Option<String>,
    /// The address of a recording.
    pub recording: Option<String>,
    /// The files inside the link.
    pub fragment: Fragment,
}

impl Link {
    /// The link in the address bar.
    pub fn of_page() -> Self {
        let location = gloo::utils::window().location();
        let query = location.search().unwrap_or_default();
        let parameters = UrlSearchParams::new_with_str(&query).ok();
        let found = ["levels", "level", "graphics", "recording"].map(|name| {
            parameters
                .as_ref()?
                .get(name)
                .filter(|value| !value.is_empty())
        });
        let has_any = found.iter().any(Option::is_some) || query == CONTINUED;
        let [levels, level, graphics, recording] = found;
        Self {
            query: if has_any { query } else { String::new() },
            levels,
            level,
            graphics,
            recording,
            fragment: Fragment::parse(&location.hash().unwrap_or_default()),
        }
    }

    /// The level of the built-in collection, if that is all that it asks for.
    pub fn built_in_level(&self) -> Option<LevelNumber> {
        let has_files = self.levels.is_some()
            || self.graphics.is_some()
            || self.recording.is_some()
            || self.fragment.has_classic_files();
        self.level.as_ref().filter(|_| !has_files)?.parse().ok()
    }

    /// Where it belongs, if it holds a level that only the Workshop can show.
    pub fn in_workshop(&self) -> Option<String> {
        let address = || ["workshop/#", self.fragment.as_str()].concat();
        self.fragment.has(WORKSHOP_LEVEL).then(address)
    }

    /// Whether it asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.graphics.is_none() && !self.leads_to_level()
    }

    /// Whether it asks for more than graphics.
    pub fn leads_to_level(&self) -> bool {
        self.levels.is_some()
            || self.level.is_some()
            || self.recording.is_some()
            || self.fragment.has_classic_files()
    }

    /// What is left of it once the player has turned to another level.
    pub fn without_level(&self) -> Self {
        let graphics = self.graphics.clone();
        Self {
            query: match &graphics {
                Some(address) => query_of([("graphics", address.as_str())]),
                None => CONTINUED.into(),
            },
            graphics,
            ..Self::default()
        }
    }

    /// Whether it asks for a recording.
    pub fn has_recording(&self) -> bool {
        self.recording.is_some() || self.fragment.has_recording()
    }

    /// Its query, and its fragment if that holds a level or a recording.
    pub fn text(&self) -> String {
        match self.fragment.has_classic_files() {
            true => [&self.query, "#", self.fragment.as_str()].concat(),
            false => self.query.clone(),
        }
    }
}

/// A query with these names and values, or nothing if there are none.
pub fn query_of<'a>(parameters: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let mut query = String::new();
    for (name, value) in parameters {
        let separator = if query.is_empty() { "?" } else { "&" };
        let value = String::from(js_sys::encode_uri_component(value));
        query.extend([separator, name, "=", &value]);
    }
    query
}

/// The address of the site's folder, with its last slash.
pub fn site() -> String {
    Address::parse("./").map_or_else(|_| "./".into(), |site| site.href())
}

/// Puts another query and fragment in the address bar, and adds no step for Back.
pub fn replace_address(link: &str) {
    let window = gloo::utils::window();
    if let (Ok(history), Ok(path)) = (window.history(), window.location().pathname()) {
        let address = [&window.origin(), &path, link].concat();
        // Safari refuses when these come too fast. The address then stays as it is.
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address));
    }
}

/// Notes in the browser's history that the page has acted on the link in its address.
pub fn mark_followed() {
    if let Ok(history) = gloo::utils::window().history() {
        _ = history.replace_state(&JsValue::TRUE, "");
    }
}

/// Whether the address has that mark, as after a reload or Back. A link that is followed again has
/// none.
pub fn was_followed() -> bool {
    let state = gloo::utils::window().history().and_then(|it| it.state());
    state.is_ok_and(|state| state == JsValue::TRUE)
}

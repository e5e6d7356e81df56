//! What a link to a page asks for: `?levels=URL&level=N&graphics=URL&recording=URL`, and the files
//! that it holds itself, as in `#lvl=DATA&lpb=DATA`.

use lasertank::formats::LevelNumber;
use lasertank::formats::link::Fragment;
use web_sys::UrlSearchParams;

/// The parameters of a link. An empty one counts as absent.
#[derive(Clone, Default)]
pub struct Link {
    /// The whole query, or nothing if it has none of the four parameters.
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
        let has_any = found.iter().any(Option::is_some);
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

    /// Whether it asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.query.is_empty() && !self.fragment.has_classic_files()
    }
}

//! Links to the page: `?levels=URL&level=N&graphics=URL&recording=URL`.

use lasertank::formats::LevelNumber;
use web_sys::UrlSearchParams;

#[derive(Default)]
pub struct Link {
    /// The whole query, or nothing if it asks for none of the rest.
    pub query: String,
    pub levels: Option<String>,
    pub level: Option<String>,
    pub graphics: Option<String>,
    pub recording: Option<String>,
}

impl Link {
    pub fn of_page() -> Self {
        let query = gloo::utils::window()
            .location()
            .search()
            .unwrap_or_default();
        let parameters = UrlSearchParams::new_with_str(&query).ok();
        let found = ["levels", "level", "graphics", "recording"].map(|name| {
            parameters
                .as_ref()?
                .get(name)
                .filter(|value| !value.is_empty())
        });
        if found.iter().all(Option::is_none) {
            return Self::default();
        }
        let [levels, level, graphics, recording] = found;
        Self {
            query,
            levels,
            level,
            graphics,
            recording,
        }
    }

    /// The level of the built-in collection, if that is all that it asks for.
    pub fn built_in_level(&self) -> Option<LevelNumber> {
        let has_files =
            self.levels.is_some() || self.graphics.is_some() || self.recording.is_some();
        self.level.as_ref().filter(|_| !has_files)?.parse().ok()
    }

    pub fn is_empty(&self) -> bool {
        self.query.is_empty()
    }
}

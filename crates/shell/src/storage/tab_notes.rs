//! Texts of one tab. A reload keeps them, and a new tab starts without.

use crate::view::always_on;

fn storage() -> Option<web_sys::Storage> {
    gloo::utils::window().session_storage().ok()?
}

/// What this tab has noted under a key.
pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Notes a text, if the browser allows.
pub fn set(key: &str, text: &str) {
    if let Some(storage) = storage() {
        let _ = storage.set_item(key, text);
    }
}

/// Marks the notes as in use for as long as this page shows, and says whether they were already.
/// Then they are a copy, as Duplicate Tab makes, of those of a tab that is still open.
pub fn mark_in_use() -> bool {
    const IN_USE: &str = "lasertank-in-use";
    let was_in_use = get(IN_USE).is_some_and(|mark| !mark.is_empty());
    set(IN_USE, "yes");
    for (event, mark) in [("pagehide", ""), ("pageshow", "yes")] {
        always_on(&gloo::utils::window(), event, move |_| set(IN_USE, mark));
    }
    was_in_use
}

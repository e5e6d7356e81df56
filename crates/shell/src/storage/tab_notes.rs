//! Texts of one tab. A reload keeps them, and a new tab starts without.

fn storage() -> Option<web_sys::Storage> {
    gloo::utils::window().session_storage().ok()?
}

/// What this tab has noted under a key.
pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Notes a text, if the browser allows.
pub fn set(key: &str, text: &str) {
    storage().inspect(|storage| _ = storage.set_item(key, text));
}

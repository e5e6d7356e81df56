//! What the page keeps in the browser, and under which keys. Records are CBOR.
//!
//! | Key | Holds |
//! | --- | --- |
//! | `settings` | [`Settings`] |
//! | `info/FILE`, `file/FILE` | a stored file's index entry and its bytes |
//! | `copy/FILE/CHECKSUM` | which copy of a name was stored with those bytes |
//! | `score/BOARD` | the best score played on a board, with its keys |
//! | `desk/TAB`, `journal/TAB/PART`, `draft/TAB` | what one tab is in the middle of |

pub mod desk;
pub mod draft;
pub mod files;
pub mod scores;
pub mod tabs;

use lasertank::formats::Level;
use lasertank_shell::deferred;
use lasertank_shell::storage::Change;
use minicbor::{Decode, Encode};

use crate::app::App;
use crate::model::Settings;

pub const DATABASE: &str = "lasertank";
pub const SETTINGS: &str = "settings";

pub fn encode(record: &impl Encode<()>) -> Vec<u8> {
    minicbor::to_vec(record).unwrap_or_default()
}

pub fn decode<T: for<'a> Decode<'a, ()>>(bytes: &[u8]) -> Option<T> {
    minicbor::decode(bytes).ok()
}

/// A stored level record.
fn level_of(record: &[u8]) -> Option<Level> {
    Some(Level::from_bytes(record.try_into().ok()?))
}

pub async fn load_settings(app: &'static App) {
    let settings = app
        .store
        .get(SETTINGS)
        .await
        .and_then(|bytes| decode(&bytes));
    app.change(|model| model.settings = settings.unwrap_or_default());
}

/// Changes a setting here and in the store, leaving alone what other tabs have set since.
pub fn change_settings(app: &'static App, change: impl Fn(&mut Settings) + 'static) {
    change_boxed(app, Box::new(change));
}

fn change_boxed(app: &'static App, change: Box<dyn Fn(&mut Settings)>) {
    app.change(|model| change(&mut model.settings));
    deferred::spawn(async move {
        let mut apply = |stored: Option<Vec<u8>>| {
            let mut settings: Settings =
                stored.and_then(|bytes| decode(&bytes)).unwrap_or_default();
            change(&mut settings);
            vec![Change::Put(SETTINGS.into(), encode(&settings))]
        };
        app.store.update(SETTINGS, &mut apply).await;
    });
}

/// Catches up with what another tab has announced.
pub async fn reload(app: &'static App, key: String) {
    match key.strip_prefix(scores::PREFIX) {
        Some(board) => scores::load_played(app, board).await,
        None => files::load_shelf(app).await,
    }
}

//! Loading the sound effects.

use lasertank::rules::Sound;

use crate::app::App;
use crate::model::{Kind, StoredFile, stem};
use crate::store::files;

/// What the original calls each of [`Sound::ALL`].
const ORIGINAL_NAMES: [&str; Sound::ALL.len()] = [
    "MOVE", "TURN", "HEAD", "FIRE", "ANTI2", "ANTI1", "DEFLB", "LASER2", "BRICKS", "ROTATE",
    "PUSH1", "PUSH2", "PUSH3", "SINK", "ENDLEV", "DIE",
];

/// The effect that a file of that name replaces.
pub fn named(file_name: &str) -> Option<Sound> {
    let is_named =
        |sound: &Sound| ORIGINAL_NAMES[*sound as usize].eq_ignore_ascii_case(stem(file_name));
    Sound::ALL.into_iter().find(is_named)
}

/// Loads every effect: the player's own file where there is one, or else the built-in.
pub async fn load(app: &'static App) {
    for sound in Sound::ALL {
        let own = StoredFile::new(
            Kind::Sound,
            &format!("{}.wav", ORIGINAL_NAMES[sound as usize]),
        );
        if let Some((_, bytes)) = files::read(app, &own.id()).await
            && app.speaker.load(sound, &bytes).await
        {
            continue;
        }
        app.speaker.load_built_in(sound).await;
    }
}

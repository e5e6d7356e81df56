//! Recording Game: the name that goes into recordings.

use lasertank_shell::prompt::ask_player;

use crate::words::{PLAYER_PROMPT, PLAYER_TITLE};

/// `None` if the player cancels.
pub async fn ask_name(known: &str) -> Option<String> {
    ask_player(&PLAYER_TITLE.text(), &PLAYER_PROMPT.text(), known).await
}

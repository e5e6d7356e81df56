//! Playing keys that were typed or pasted, without making somebody else's game the player's.

use lasertank::formats::KeyText;
use lasertank::rules::{Key, Outcome};
use lasertank_store::games::{Game, Origin};

use super::Play;
use crate::page::model::games;

impl Play {
    /// Play These Keys. A text that keeps the beginning or the whole of the tape continues it.
    pub fn play_text(&mut self, text: &KeyText) {
        let typed = Vec::from_iter(text.keys());
        if let Some(other) = self.others_game_in(&typed) {
            self.watch(&other);
        }
        let shown = as_typed(self.tape.keys());
        if typed.first() != shown.first() && !typed.ends_with(&shown) {
            self.load(Vec::new(), Origin::Played);
        } else if (self.is_watching || self.is_imported()) && self.gains_nothing(&shown, &typed) {
            return self.tape.wind_to(typed.len().min(shown.len()));
        }
        self.tape_version += 1;
        self.play_on();
        self.tape.set_keys(typed);
        // Keys that follow a win are never played, and would be listed as a game beside it.
        if self.outcome() == Some(Outcome::Won) {
            self.tape.set_keys(self.played_keys().to_vec());
        }
    }

    /// Somebody else's game whose text this is, or begins with. The player's own text never is.
    fn others_game_in(&self, typed: &[Key]) -> Option<Game> {
        let is_copied = |game: &&Game| typed.starts_with(&as_typed(&game.keys()));
        let is_own = |game: &Game| game.origin == Origin::Played && game.is_win();
        let copied = Vec::from_iter(
            self.watched
                .iter()
                .chain(self.games.stored())
                .filter(is_copied),
        );
        let wins = |game: &Game| games::replay(&self.level, game).winning_score().is_some();
        let other = copied
            .iter()
            .find(|it| it.origin != Origin::Played && wins(it))?;
        (!copied.iter().any(|it| is_own(it))).then(|| (*other).clone())
    }

    /// Whether no key would be played that is not on the tape already.
    fn gains_nothing(&self, shown: &[Key], typed: &[Key]) -> bool {
        let common = shown
            .iter()
            .zip(typed)
            .take_while(|(one, other)| one == other);
        let common = Game::new(&typed[..common.count()], Origin::Played);
        common.key_codes.len() == typed.len()
            || games::replay(&self.level, &common)
                .winning_score()
                .is_some()
    }
}

/// As text has them, which tells no two waits apart.
fn as_typed(keys: &[Key]) -> Vec<Key> {
    KeyText::from_iter(keys.iter().copied()).keys().collect()
}

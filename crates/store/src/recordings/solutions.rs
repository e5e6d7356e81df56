//! The winning recording that goes out with each level of an author's collection.

use lasertank::formats::{Level, LevelNumber, Recording, Text};

use super::matching::{MOST_TICKS_IN_ALL, TickBudget};
use crate::backend::{Backend, Result, Span};
use crate::games::{Board, Game, Origin};
use crate::order;
use crate::records::Records;
use crate::scores::Best;
use crate::store::Store;

/// A game that has just been replayed to a win, and fits an `.lpb`.
pub struct Solution(Game);

impl Solution {
    /// Whose keys they are.
    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// Its `.lpb`. A game that was played here gets `own_name`, and any other keeps its player's.
    pub fn to_file(&self, number: LevelNumber, level: &Level, own_name: &str) -> Vec<u8> {
        let initials = self.0.best.as_ref().map_or("", |best| &best.initials);
        let player = match self.origin().player() {
            Some(player) => Recording::player_field(&Text::default(), player),
            None => Recording::player_field(&Text::new(initials).unwrap_or_default(), own_name),
        };
        let recording = Recording::new(number, level, player.unwrap_or_default(), self.0.keys());
        recording.to_bytes().expect("its keys have been counted")
    }
}

fn choose(level: &Level, mut games: Vec<Game>) -> Option<Solution> {
    // The Workshop lists a recording or a route before it has been watched to its end.
    games.retain(|game| game.is_win() || game.origin != Origin::Played);
    order::sort_by_key(&mut games, |game| {
        let source = (game.origin == Origin::Solver, game.origin != Origin::Played);
        let score = game.best.as_ref().map(Best::score);
        (source, score.is_none(), score, game.date)
    });
    let mut budget = TickBudget(MOST_TICKS_IN_ALL);
    games.into_iter().find_map(|mut game| {
        let reach = budget.replay(level, &game.keys())?;
        game.key_codes.truncate(reach.keys_taken);
        let fits = reach.keys_taken <= Recording::MAX_KEYS;
        (reach.win.is_some() && fits).then_some(Solution(game))
    })
}

impl<B: Backend> Store<B> {
    /// For each of the levels that has one: the player's best win, or else the best of other
    /// people's, or else the solver's.
    pub async fn solutions(
        &self,
        levels: &[(LevelNumber, &Level)],
    ) -> Result<Vec<(LevelNumber, Solution)>> {
        let boards = Vec::from_iter(levels.iter().map(|(_, it)| Board::Classic(it.board_id())));
        let spans = Vec::from_iter(boards.iter().flat_map(Board::prefixes).map(Span::Under));
        let read =
            |records: &mut Records| Vec::from_iter(boards.iter().map(|it| records.tidy_games(it)));
        let mut found = Vec::new();
        for (&(number, level), games) in levels.iter().zip(self.update(&spans, read).await?) {
            let games = games.into_iter().map(|(_, game)| game).collect();
            found.extend(choose(level, games).map(|it| (number, it)));
        }
        Ok(found)
    }
}

//! The solver's answers as the board and the panel show them: a nudge, or where a win saves.

use lasertank::rules::{self, Board, Layout, Outcome, Pos, Replay, Size};
use lasertank::session::Click;
use lasertank_solver::{Nudge, Saving};
use lasertank_store::games::{Game, Origin};

use super::{Model, PanelPage};
use crate::rules::Workshop;
use crate::search::{Position, Question, Search, Settled, trail};

/// What is shown.
pub enum Advice {
    /// It holds on the board of that game, for a tank on those cells or able to drive back.
    Nudge(Nudge, Box<rules::Game<Workshop>>, Vec<Pos>),
    Savings(Box<Comparison>),
}

/// A win and a shorter one, at one of the stretches where they differ.
pub struct Comparison {
    longer: Game,
    shorter: Game,
    stretches: Vec<Stretch>,
    index: usize,
}

/// A saving, and the tank's two ways through it.
pub struct Stretch {
    pub saving: Saving,
    pub old_trail: Vec<Pos>,
    pub new_trail: Vec<Pos>,
}

impl Comparison {
    pub fn stretch(&self) -> &Stretch {
        &self.stretches[self.index]
    }

    /// The index of the stretch that many further on, if there is one.
    pub fn neighbour(&self, by: isize) -> Option<usize> {
        (self.index.checked_add_signed(by)).filter(|&index| index < self.stretches.len())
    }
}

impl Model {
    /// Whether the solver can take the open level.
    pub fn is_classic(&self) -> bool {
        self.level().size() == Size::CLASSIC && self.level().classic_board().is_ok()
    }

    /// The win on screen, or else the one on the tape, or else the player's best, or else any.
    pub fn win_to_shorten(&self) -> Option<Game> {
        let (play, rows) = (&self.play, self.play.games.rows());
        if play.outcome() == Some(Outcome::Won) {
            return Some(play.game_so_far());
        }
        let on_tape = play.row_on_tape(&rows).map(|index| &*rows[index]);
        let on_tape = on_tape.filter(|entry| play.ending(entry).winning_score().is_some());
        let listed = on_tape.or(play.games.best()).map(|it| it.game.clone());
        listed.or_else(|| play.games.best_wins().into_iter().next())
    }

    /// A search from the position on screen, which starts from whatever is known to win there.
    pub fn search_from_here(&self, question: Question, layout: &Layout) -> Result<Search, Settled> {
        let play = &self.play;
        let position = Position::after(layout, play.played_keys(), play.tape.game().is_moving())?;
        let mut wins = play.games.best_wins();
        wins.extend(self.win_to_shorten());
        wins.extend(self.last_route.clone());
        Ok(Search::new(question, position, &wins))
    }

    /// Keeps the route for the next question, so that one nudge follows on from another.
    pub fn remember_route(&mut self, search: &Search) {
        self.last_route = search.route();
    }

    /// Plays the route, from the position that was searched.
    pub fn watch_route(&mut self, search: &Search) {
        if let Some(route) = search.route() {
            self.advice = None;
            self.play.watch_from(&route, search.keys_before());
            self.play.tape.play();
        }
    }

    /// It leaves the tape alone, so the game stays whose it was.
    pub fn show_nudge(&mut self, search: &Search) {
        // The search has seen it come to rest.
        let mut ride = Replay::new(self.play.tape.game().clone(), &[]);
        ride.run(u64::MAX);
        let advice = |nudge| Advice::Nudge(nudge, Box::new(ride.game().clone()), search.approach());
        self.advice = search.nudge().map(advice);
    }

    /// The nudge, until something on the board has changed or the tank may have lost its way.
    pub fn nudge(&self) -> Option<Nudge> {
        let Some(Advice::Nudge(nudge, game, approach)) = &self.advice else {
            return None;
        };
        let (then, now) = (game.board(), self.play.tape.game().board());
        let is_unchanged =
            |pos| then.terrain(pos) == now.terrain(pos) && then.object(pos) == now.object(pos);
        let shown = self.play.tape.game();
        let is_on_way = shown.is_moving()
            || approach.contains(&shown.tanks()[0].pos)
            || Click::Drive(game.tanks()[0].pos).keys(shown).is_some();
        let holds =
            shown.outcome().is_none() && is_on_way && Size::CLASSIC.cells().all(is_unchanged);
        holds.then_some(*nudge)
    }

    /// Turns to one of the savings that a search has found.
    pub fn show_savings(&mut self, search: &Search, index: usize) {
        let (Some(longer), Some(shorter)) = (search.reference().cloned(), search.route()) else {
            return;
        };
        let (start, old, new) = (search.start(), longer.keys(), shorter.keys());
        let stretch = |saving: &Saving| Stretch {
            old_trail: trail(start, &old, saving.old_keys.clone()),
            new_trail: trail(start, &new, saving.new_keys.clone()),
            saving: saving.clone(),
        };
        let stretches = Vec::from_iter(search.savings().iter().map(stretch));
        let is_listed = index < stretches.len();
        let comparison = Comparison {
            longer,
            shorter,
            stretches,
            index,
        };
        self.advice = is_listed.then(|| Advice::Savings(comparison.into()));
        self.marked_cells.clear();
        self.panel_page = PanelPage::Play;
        self.try_saving();
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        match &self.advice {
            Some(Advice::Savings(comparison)) => Some(comparison),
            _ => None,
        }
    }

    /// Goes that many savings on. A player who is playing one by hand keeps their game.
    pub fn step_saving(&mut self, by: isize) {
        if let Some(Advice::Savings(comparison)) = &mut self.advice
            && let Some(index) = comparison.neighbour(by)
        {
            comparison.index = index;
            if self.play.is_watching {
                self.try_saving();
            }
        }
    }

    /// Winds the longer win to where the saving begins. Played on from there, the player's own win
    /// stays theirs.
    pub fn try_saving(&mut self) {
        if let Some(Advice::Savings(it)) = &self.advice {
            let start = it.stretch().saving.old_keys.start;
            self.play.watch_from(&it.longer, start);
        }
    }

    /// Plays the shorter win's stretch, and no more.
    pub fn watch_saving(&mut self) {
        if let Some(Advice::Savings(it)) = &self.advice {
            let keys = &it.stretch().saving.new_keys;
            self.play.watch_from(&it.shorter, keys.start);
            self.play.play_until(keys.end);
        }
    }

    /// What the panel says of a game that is being watched.
    pub fn watching_text(&self) -> &'static str {
        let can_count = matches!(self.play.origin, Origin::Played | Origin::Imported(_));
        match self.comparison() {
            Some(_) if can_count => "Play on from here: it counts",
            _ => "Watching: it does not count",
        }
    }

    /// What the panel says, if anything.
    pub fn advice_text(&self) -> Option<String> {
        let Some(it) = self.comparison() else {
            return self.nudge().map(|nudge| nudge.to_string());
        };
        let (number, count) = (it.index + 1, it.stretches.len());
        let saving = &it.stretch().saving;
        Some(format!(
            "{number} of {count}. {saving} Green is the new way."
        ))
    }
}

#[cfg(test)]
mod tests {
    use lasertank::formats::KeyText;
    use lasertank::rules::{Key, Tile};

    use super::super::draft::Draft;
    use super::super::play::Play;
    use super::super::source::Original;
    use super::*;

    fn keys(text: &str) -> Vec<Key> {
        text.parse::<KeyText>().unwrap().keys().collect()
    }

    /// The tank at H16, bricks at H14 and a flag at H13.
    fn open_level() -> (Model, Layout) {
        open_level_with(&[])
    }

    fn open_level_with(tiles: &[(&str, Tile)]) -> (Model, Layout) {
        let mut record = lasertank::formats::Level::default();
        let mut layout = record.layout();
        layout[Pos::new(7, 13)] = Tile::Bricks;
        layout[Pos::new(7, 12)] = Tile::Flag;
        for (cell, tile) in tiles {
            layout[cell.parse::<Pos>().unwrap()] = *tile;
        }
        record.set_layout(&layout);
        let (original, mut model) = (Original::handed_over(&record), Model::default());
        let play = Play::new(&original.level, original.board_of(&original.level));
        model.open(Draft::new(original, None), play, false);
        (model, layout)
    }

    fn settle(model: &mut Model) {
        while model.play.tape.needs_tick() {
            model.play.tick(&mut None);
        }
    }

    fn press(model: &mut Model, text: &str) {
        for key in keys(text) {
            model.play.press(key, false);
            settle(model);
        }
    }

    fn is_scored(model: &mut Model) -> bool {
        assert_eq!(model.play.outcome(), Some(Outcome::Won));
        let win = model.play.take_progress("", 0).and_then(|it| it.win);
        win.is_some_and(|win| win.is_players_win())
    }

    fn search_after_one_move() -> (Model, Search) {
        let (mut model, layout) = open_level();
        model.last_route = Some(Game::new(&keys("F U3"), Origin::Solver));
        press(&mut model, "U");
        let search = model.search_from_here(Question::FromHere, &layout);
        (model, search.unwrap())
    }

    #[test]
    fn a_nudge_lasts_until_it_is_followed_and_leaves_the_win_the_players() {
        let (mut model, search) = search_after_one_move();
        model.show_nudge(&search);
        press(&mut model, "L U");
        assert_eq!(model.advice_text().unwrap(), "Destroy the bricks at H14.");
        press(&mut model, "F");
        assert_eq!(model.advice_text(), None);
        press(&mut model, "U2");
        assert!(is_scored(&mut model));
    }

    #[test]
    fn a_nudge_goes_once_a_ride_has_cut_the_tank_off() {
        let east = Tile::Belt(rules::Direction::East);
        let trap = [("I16", east), ("J15", Tile::Solid), ("K16", Tile::Solid)];
        let (mut model, layout) = open_level_with(&trap);
        model.last_route = Some(Game::new(&keys("F U3"), Origin::Solver));
        let search = model.search_from_here(Question::Nudge, &layout).unwrap();
        model.show_nudge(&search);
        press(&mut model, "L2");
        assert!(model.nudge().is_some());
        press(&mut model, "R3");
        assert_eq!(model.nudge(), None);
    }

    #[test]
    fn savings_can_be_played_one_after_another() {
        let (mut model, layout) = open_level();
        let wins = [
            ("R2 L2 U2 F U R2 L2 U2", Origin::Played),
            ("U F U2", Origin::Solver),
        ];
        let wins = wins.map(|(text, origin)| Game::new(&keys(text), origin));
        let search = Search::new(Question::Shorten, Position::start(&layout), &wins);
        assert_eq!(search.savings().len(), 2);
        model.show_savings(&search, 0);
        assert_eq!(model.watching_text(), "Play on from here: it counts");
        press(&mut model, "U F");
        model.step_saving(1);
        press(&mut model, "U2");
        assert_eq!(model.play.tape.game().score().moves, 3);
        assert!(is_scored(&mut model));
    }

    #[test]
    fn a_route_from_here_is_no_score_even_if_finished_by_hand() {
        let (mut model, search) = search_after_one_move();
        model.watch_route(&search);
        assert_eq!(model.play.tape.position(), 1);
        press(&mut model, "F U2");
        assert!(!is_scored(&mut model) && model.play.can_go_back());
    }

    #[test]
    fn a_saving_is_watched_as_the_solvers_and_tried_as_the_players() {
        let (mut model, layout) = open_level();
        let wins = [
            ("U R2 L2 U F U2", Origin::Played),
            ("U F U2", Origin::Solver),
        ];
        let wins = wins.map(|(text, origin)| Game::new(&keys(text), origin));
        let search = Search::new(Question::Check, Position::start(&layout), &wins);
        model.show_savings(&search, 0);
        model.watch_saving();
        settle(&mut model);
        assert_eq!(model.play.origin, Origin::Solver);
        assert_eq!(model.play.outcome(), None);
        model.try_saving();
        press(&mut model, "F U2");
        assert!(is_scored(&mut model));
    }
}

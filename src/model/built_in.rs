//! What the built-in levels have beyond their file: a lesson, and a solution to watch.

use lasertank::formats::Level;
use lasertank::rules::Key;
use lasertank::session::{Playback, Speed};
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{FileId, StoredFile};
use lasertank_store::games::Origin;

use super::{Model, Play};

/// For each level, how much of its hint is the lesson.
const LESSON_LENGTHS: &[u8] = include_bytes!("../../content/built/lesson-lengths.bin");
/// For each level, a line of keys.
const SOLUTIONS: &str = include_str!("../../content/built/solutions.txt");

/// The keys that win a level, if its board is a built-in one.
pub fn solution_of(level: &Level) -> Option<Vec<Key>> {
    let built_in = OpenCollection::built_in();
    let mut levels = built_in.levels.iter().zip(SOLUTIONS.lines());
    let (_, letters) = levels.find(|((_, known), _)| known.cells() == level.cells())?;
    letters.chars().map(Key::from_letter).collect()
}

impl Model {
    /// Whether the level is one of the built-in collection, which the player may have edited.
    pub fn plays_built_in(&self) -> bool {
        self.play.is_some() && !self.is_drafting() && self.collection.id == FileId::built_in()
    }

    /// What the level teaches: the start of its hint, without the part that gives it away.
    pub fn lesson(&self) -> Option<String> {
        let is_unedited = self.plays_built_in() && self.collection.file == StoredFile::built_in();
        let play = self.play.as_ref().filter(|_| is_unedited)?;
        let length = *LESSON_LENGTHS.get(play.number.index())?;
        let lesson = play.level.hint.bytes().get(..length.into())?;
        (length > 0).then(|| lesson.iter().copied().map(char::from).collect())
    }

    /// Plays a solution from its start. The player's own attempt waits, and is what stays stored.
    pub fn watch_solution(&mut self, keys: Vec<Key>, speed: Speed) {
        let Some(play) = self.play.take() else { return };
        let mut shown = Play::new(play.number, play.level.clone(), false);
        shown.origin = Origin::BuiltIn;
        shown.playback = Some(Playback::new(keys, speed));
        self.waiting_play.get_or_insert(play);
        self.begin(shown);
    }

    /// Returns to the attempt that has waited for a solution.
    pub fn stop_watching_solution(&mut self) {
        if let Some(mut play) = self.waiting_play.take() {
            play.number = self.collection.relocate(play.number, &play.level);
            self.begin(play);
        }
    }
}

#[cfg(test)]
mod tests {
    use lasertank::formats::LevelNumber;

    use super::*;

    fn on_level(number: u16) -> Model {
        let mut model = Model::default();
        model.load_level(LevelNumber::new(number).unwrap());
        model
    }

    fn run(model: &mut Model) -> &Play {
        let play = model.play.as_mut().unwrap();
        while play.needs_tick() {
            play.tick();
        }
        play
    }

    #[test]
    fn a_lesson_leaves_out_what_gives_the_level_away() {
        let lesson = on_level(12).lesson().unwrap();
        assert_eq!(
            lesson,
            "Thin ice melts behind you, so each lane works once."
        );
        assert_eq!(on_level(16).lesson(), None);
    }

    #[test]
    fn every_solution_wins_without_scoring_and_leaves_the_attempt_alone() {
        for number in OpenCollection::built_in().numbers() {
            let mut model = on_level(number.get());
            model
                .play
                .as_mut()
                .unwrap()
                .press(Key::from_letter('L').unwrap(), false);
            let keys = solution_of(&run(&mut model).level).unwrap();
            let stored = model.to_tab();
            // Reset begins it a second time.
            model.watch_solution(keys.clone(), Speed::Fast);
            model.watch_solution(keys, Speed::Fast);
            let shown = model.play.as_mut().unwrap();
            shown.playback.as_mut().unwrap().play_or_pause();
            let shown = run(&mut model);
            assert!(shown.has_won() && !shown.is_victory_due);
            assert_eq!(shown.origin, Origin::BuiltIn);
            assert!(model.to_tab() == stored);
            model.stop_watching_solution();
            assert_eq!(run(&mut model).session.key_count(), 1);
            assert!(model.to_tab() == stored);
        }
    }

    #[test]
    fn another_board_has_no_solution() {
        assert_eq!(solution_of(&Level::default()), None);
    }
}

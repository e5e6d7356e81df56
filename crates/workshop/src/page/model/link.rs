//! The open level as the fragment of a link, and the level that a fragment holds.
//!
//! A level that a `.lvl` holds whole travels as `#lvl=`. Any other is a Workshop file in `#wsl=`.

use lasertank::formats::link::{Fragment, LinkError};
use lasertank::formats::{self, FormatError, LevelNumber, Recording};
use lasertank_shell::link::WORKSHOP_LEVEL;
use lasertank_store::games::{Game, Origin};

use super::Model;
use super::arrival::check;
use super::source::{Original, Source, json};
use crate::level::{FileError, Level, Obstacles, WorkshopFile};

/// The most characters of a fragment that is made. Any browser opens a link of this length.
const LONGEST_FRAGMENT: usize = 32_000;
/// The most bytes that the Workshop file in a link may unpack to.
const LARGEST_FILE: usize = 8 << 20;

/// Why there is no link.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLink {
    #[error("This level is too large for a link. Export it as a file instead.")]
    LevelTooLong,
    #[error("This game is too long for a link. Leave it out, or export it as a file.")]
    GameTooLong,
    #[error("Only a classic level can be embedded.\n{0}")]
    NotClassic(#[from] Obstacles),
}

/// Why a link's level cannot be opened.
#[derive(Debug, thiserror::Error)]
pub enum BadLink {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("The link holds a file that cannot be read. {0}")]
    File(#[from] FileError),
    #[error("The link holds a level that cannot be shown. {0}")]
    Level(&'static str),
    #[error("The link holds no level.")]
    NoLevel,
}

impl Model {
    /// Notes that the next level comes from that link, or from none.
    pub fn turn_to_link(&mut self, fragment: Option<String>) {
        self.linked_source = None;
        self.followed_link = fragment;
    }

    /// Lets the link stay in the address for as long as the open level does.
    pub fn tie_to_link(&mut self) {
        self.linked_source = Some(self.source().clone());
    }

    /// The fragment that opens the level in the Workshop, as it stands.
    pub fn fragment(&self, with_game: bool) -> Result<Fragment, NoLink> {
        let is_whole = |record: &_| Level::from_classic(record) == *self.level();
        match self.classic_record().ok().filter(is_whole) {
            Some(record) => self.complete(Fragment::of_level(&record), &record, with_game),
            None => {
                let file = json(&WorkshopFile::new(vec![self.level().clone()]));
                if file.len() > LARGEST_FILE {
                    return Err(NoLink::LevelTooLong);
                }
                let fragment = Fragment::default().with_file(WORKSHOP_LEVEL, &file);
                self.complete(fragment, &formats::Level::default(), with_game)
            }
        }
    }

    /// The same for the pages that know only the classic game.
    pub fn classic_fragment(&self, with_game: bool) -> Result<Fragment, NoLink> {
        let record = self.classic_record()?;
        self.complete(Fragment::of_level(&record), &record, with_game)
    }

    /// An unchanged level keeps its bytes, and so its board's scores.
    fn classic_record(&self) -> Result<formats::Level, Obstacles> {
        let is_unchanged = |record: &_| Level::from_classic(record) == *self.level();
        let record = self.draft.original.record().filter(is_unchanged);
        record.map_or_else(|| self.level().to_classic(), Ok)
    }

    fn complete(
        &self,
        level: Fragment,
        record: &formats::Level,
        with_game: bool,
    ) -> Result<Fragment, NoLink> {
        let fits = |fragment: &Fragment| fragment.to_string().len() <= LONGEST_FRAGMENT;
        if !fits(&level) {
            return Err(NoLink::LevelTooLong);
        }
        if !with_game || self.keys_to_share().is_empty() {
            return Ok(level);
        }
        let whole = self.with_game(level, record);
        whole.ok().filter(fits).ok_or(NoLink::GameTooLong)
    }

    fn with_game(&self, level: Fragment, record: &formats::Level) -> Result<Fragment, FormatError> {
        let game = Game::new(self.keys_to_share(), self.play.origin.clone());
        // The dialogs admit only names that the field can hold.
        let player = game.signature(&self.settings.initials, &self.settings.player);
        let player = player.unwrap_or_default();
        level.with_recording(&Recording::new(
            LevelNumber::FIRST,
            record,
            player,
            game.keys(),
        ))
    }
}

/// Whether a fragment is meant to hold a level.
pub fn is_link(fragment: &Fragment) -> bool {
    fragment.has_classic_files() || fragment.has(WORKSHOP_LEVEL)
}

/// A link's level. Of several, that is the one that its recording plays, or else the first.
pub fn level_in(fragment: &Fragment) -> Result<Original, BadLink> {
    if let Some(file) = fragment.file(WORKSHOP_LEVEL, LARGEST_FILE)? {
        let first = WorkshopFile::read(&file)?.levels.into_iter().next();
        let level = first.ok_or(BadLink::NoLevel)?;
        check(&level).map_err(BadLink::Level)?;
        let alone = Fragment::default().with_file(WORKSHOP_LEVEL, &file);
        return Ok(Original::new(Source::Linked(alone.to_string()), level));
    }
    let levels = fragment.levels()?.ok_or(BadLink::NoLevel)?;
    // A recording that cannot be read is reported by `game_in`.
    let played = (fragment.recording().ok().flatten()).and_then(|it| levels.find(&it));
    let record = levels.get(played.unwrap_or(LevelNumber::FIRST));
    let record = record.ok_or(BadLink::NoLevel)?;
    let source = Source::Linked(Fragment::of_level(record).to_string());
    Ok(Original::new(source, Level::from_classic(record)))
}

/// A link's game, if it has one.
pub fn game_in(fragment: &Fragment) -> Result<Option<Game>, LinkError> {
    let game = |it: Recording| Game::new(&it.keys, Origin::of_player(it.player.to_string()));
    Ok(fragment.recording()?.map(game))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use lasertank::formats::KeyText;
    use lasertank::rules::Key;

    use super::super::draft::Draft;
    use super::super::play::Play;
    use super::super::source::PUZZLES;
    use super::*;
    use crate::level::Replay;

    fn model_of(original: Original) -> Model {
        let play = Play::new(&original.level, original.board_of(&original.level));
        let mut model = Model::default();
        model.open(Draft::new(original, None), play, false);
        model
    }

    fn pasted(fragment: Result<Fragment, NoLink>) -> Fragment {
        Fragment::parse(&fragment.unwrap().to_string())
    }

    #[test]
    fn every_puzzle_travels_whole() {
        for (index, puzzle) in PUZZLES.iter().enumerate() {
            let fragment = pasted(model_of(Original::puzzle(index).unwrap()).fragment(false));
            assert!(level_in(&fragment).unwrap().level == *puzzle);
        }
    }

    #[test]
    fn a_classic_level_keeps_its_bytes_and_its_board() {
        let mut bytes = formats::Level::default().to_bytes();
        bytes[280] = b'x';
        let record = formats::Level::from_bytes(&bytes);
        let fragment = pasted(model_of(Original::handed_over(&record)).fragment(false));
        assert_eq!(fragment, Fragment::of_level(&record));
        let arrived = level_in(&fragment).unwrap().record().unwrap();
        assert_eq!(arrived.to_bytes(), bytes);
    }

    #[test]
    fn a_classic_board_with_a_rule_travels_whole_and_can_be_embedded() {
        let level = Level {
            rule: "Drive.".into(),
            ..Level::default()
        };
        let model = model_of(Original::new(Source::New, level.clone()));
        assert!(level_in(&pasted(model.fragment(false))).unwrap().level == level);
        assert!(pasted(model.classic_fragment(false)).has_classic_files());
    }

    #[test]
    fn a_game_keeps_its_keys_and_a_solvers_origin() {
        let mut model = model_of(Original::default());
        let game = Game::new(&[38, 32].map(Key::from_code), Origin::Solver);
        model.play.take_up(&game);
        while model.play.tape.is_winding() {
            model.play.tick(&mut None);
        }
        assert_eq!(game_in(&pasted(model.fragment(true))), Ok(Some(game)));
        assert_eq!(game_in(&pasted(model.fragment(false))), Ok(None));
    }

    #[test]
    fn a_game_that_waits_at_its_first_key_travels_whole() {
        let mut model = model_of(Original::default());
        let game = Game::new(
            &[38, 32].map(Key::from_code),
            Origin::Imported("Ann".into()),
        );
        model.play.watch(&game);
        assert_eq!(game_in(&pasted(model.fragment(true))), Ok(Some(game)));
    }

    #[test]
    fn a_level_that_does_not_fit_has_no_link() {
        let mut state = 1u32;
        let mut noise = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            char::from(b'a' + (state >> 28) as u8)
        };
        let replay = |_| Replay {
            name: (0..1000).map(|_| noise()).collect(),
            keys: KeyText::from_iter([]),
        };
        let level = Level {
            replays: Arc::new((0..60).map(replay).collect()),
            ..Level::default()
        };
        let model = model_of(Original::new(Source::New, level));
        assert_eq!(model.fragment(false), Err(NoLink::LevelTooLong));
    }

    #[test]
    fn a_workshop_file_past_its_limit_is_refused() {
        let fragment = Fragment::default().with_file(WORKSHOP_LEVEL, &vec![b' '; LARGEST_FILE + 1]);
        let refusal = level_in(&fragment).err().unwrap();
        assert!(matches!(refusal, BadLink::Link(LinkError::TooLarge)));
    }
}

//! Putting stored recordings into their boards' lists of games.
//!
//! That takes replays, so it is no part of an import's plan. It follows the import in small steps,
//! and whatever is cut off, or was stored by an earlier release, is made up for later.

use std::collections::BTreeSet;

use lasertank::formats::{BoardId, Recording};
use minicbor::{Decode, Encode};

use super::matching::{Candidate, Candidates, Reach};
use super::own_wins::WinsByPlayer;
use super::scored;
use crate::backend::{Backend, Bytes, Result, Span};
use crate::files::{FileId, INFO, Kind};
use crate::games::{Board, GAMES, Game, Origin};
use crate::import::Report;
use crate::names::stem;
use crate::order;
use crate::records::{Records, checksum, encode};
use crate::store::Store;

/// The key of the [`Joined`].
pub(crate) const JOINED: &str = "joined/list";
/// There is a record with this key while no stored recording is due to join a board.
pub(crate) const ALL_JOINED: &str = "joined/all";
/// Beyond so many, one read of all games is quicker than a read of each.
const MOST_SINGLE_READS: usize = 500;

/// Which recordings have joined which boards, by the checksums of both. So a game that the player
/// has deleted stays deleted, though its file is still there.
#[derive(Default, Encode, Decode)]
struct Joined(#[n(0)] BTreeSet<(u64, u64)>);

impl Joined {
    fn has(&self, recording: u64, board: BoardId) -> bool {
        self.0.contains(&(recording, checksum(&board.0)))
    }

    fn has_any(&self, recording: u64) -> bool {
        let mut boards = self.0.range((recording, 0)..=(recording, u64::MAX));
        boards.next().is_some()
    }
}

impl Records {
    /// Adds which recordings have joined in another store.
    pub(crate) fn merge_joined(&mut self, theirs: &mut Records) {
        self.note_joined(&theirs.decode(JOINED).unwrap_or_default());
    }

    fn note_joined(&mut self, more: &Joined) {
        let mut joined: Joined = self.decode(JOINED).unwrap_or_default();
        if !more.0.is_subset(&joined.0) {
            joined.0.extend(&more.0);
            self.put(JOINED, encode(&joined));
        }
    }
}

/// A stored recording that may have to join a board.
struct Due {
    file_name: String,
    checksum: u64,
    recording: Recording,
    /// Whether the player has just opened it, which brings it back even if it was deleted.
    has_arrived: bool,
}

impl Due {
    fn read(file_name: &str, bytes: &[u8], has_arrived: bool) -> Option<Self> {
        Some(Self {
            file_name: file_name.to_owned(),
            checksum: checksum(bytes),
            recording: Recording::read(bytes).ok()?,
            has_arrived,
        })
    }

    fn to_game(&self, reach: Reach, date: u64) -> Game {
        let origin = Origin::of_player(self.recording.player.to_string());
        let mut game = scored(Game::new(&self.recording.keys, origin), reach);
        game.date = date;
        // Without a name or a win it could be dropped from the list.
        game.name = game.is_expendable().then(|| stem(&self.file_name).into());
        game
    }
}

/// Recordings on their way into the lists of games. Nothing is stored until
/// [`Store::finish_joining`].
pub struct Joining {
    /// The last comes first.
    due: Vec<Due>,
    candidates: Candidates,
    open: Option<FileId>,
    date: u64,
    joined_before: Joined,
    joined: Joined,
    games: Vec<(Board, Game)>,
    wins: WinsByPlayer,
}

impl Joining {
    /// How many recordings have yet to be replayed.
    pub fn left(&self) -> usize {
        self.due.len()
    }

    /// Finds the board of one more recording. That takes microseconds as a rule, and a fraction of
    /// a second at worst.
    pub fn step(&mut self) {
        let Some(due) = self.due.pop() else { return };
        let is_known = |it: &Candidate| self.joined_before.has(due.checksum, it.board);
        let is_open = |it: &Candidate| Some(&it.collection.id) == self.open.as_ref();
        let tie_break = |it: &Candidate| (!is_known(it), !is_open(it));
        let best = (self.candidates).best(&due.file_name, &due.recording, tie_break);
        if let Some((level, reach)) = best.filter(|(it, _)| due.has_arrived || !is_known(it)) {
            let game = due.to_game(reach, self.date);
            self.wins.add(level.board, &game, reach.keys_taken);
            self.games.push((Board::Classic(level.board), game));
            let entry = (due.checksum, checksum(&level.board.0));
            self.joined.0.insert(entry);
        }
    }
}

impl<B: Backend> Store<B> {
    /// Prepares for what an import has brought, and for whatever else is due. With an empty report
    /// that is one small read, as a rule. `None` if there is nothing to do.
    pub async fn begin_joining(
        &self,
        report: &Report,
        open: Option<FileId>,
    ) -> Result<Option<Joining>> {
        let is_done = |records: &mut Records| records.get(ALL_JOINED).is_some();
        let new_levels = report.taken_of(&[Kind::Levels]);
        let has_news = !report.recordings.is_empty() || !new_levels.is_empty();
        if !has_news && (self.update(&[Span::Key(ALL_JOINED.into())], is_done)).await? {
            return Ok(None);
        }
        let mut due = self.all_recordings(report).await?;
        if due.is_empty() {
            return Ok(None);
        }
        let read = |records: &mut Records| records.decode(JOINED).unwrap_or_default();
        let joined: Joined = self.update(&[Span::Key(JOINED.into())], read).await?;
        let mut candidates = Candidates::for_recordings(due.iter().map(|it| &it.recording));
        self.find_candidates(&mut candidates).await?;
        // One that has joined a namesake of its level gets another chance when levels arrive.
        let new_levels: BTreeSet<_> = order::gather(new_levels.iter().map(|file| file.id()));
        due.retain(|due| {
            let is_new = |it: &Candidate| new_levels.contains(&it.collection.id);
            due.has_arrived
                || !joined.has_any(due.checksum)
                || candidates.of(&due.recording).iter().any(is_new)
        });
        // Those that are new come first, in case the player cancels.
        order::sort_by_key(&mut due, |due| !joined.has_any(due.checksum));
        Ok(Some(Joining {
            due,
            candidates,
            open,
            date: self.backend().now(),
            joined_before: joined,
            joined: Joined::default(),
            games: Vec::new(),
            wins: WinsByPlayer::default(),
        }))
    }

    /// Those that have arrived are at hand, so the stored ones are read only if there are others.
    async fn all_recordings(&self, report: &Report) -> Result<Vec<Due>> {
        let read = |(name, bytes): &(String, Bytes)| Due::read(name, bytes, true);
        let mut all = Vec::from_iter(report.recordings.values().filter_map(read));
        let prefix = Kind::Recording.prefix(INFO);
        let has_others = |records: &mut Records| {
            let mut ids = (records.under(&prefix)).map(|(key, _)| FileId(key[INFO.len()..].into()));
            ids.any(|id| !report.recordings.contains_key(&id))
        };
        let read_others = |records: &mut Records| {
            let ids = records.stored_files(Kind::Recording).into_iter();
            let ids = ids.map(|file| file.id());
            let others = ids.filter(|id| !report.recordings.contains_key(id));
            let files = others.filter_map(|id| records.file(&id).ok());
            Vec::from_iter(files.filter_map(|(file, bytes)| Due::read(&file.name, &bytes, false)))
        };
        if (self.update(&[Span::KeysUnder(prefix.clone())], has_others)).await? {
            all.extend(self.update(&Kind::Recording.spans(), read_others).await?);
        }
        Ok(all)
    }

    /// Stores the games that have been found, and returns the wins among them. Recordings that
    /// are left stay due.
    pub async fn finish_joining(&self, joining: Joining) -> Result<WinsByPlayer> {
        let games = joining.games.iter();
        let keys = Vec::from_iter(games.map(|(board, game)| board.key_of(game)));
        let mut spans = match keys.len() > MOST_SINGLE_READS {
            true => vec![Span::Under(GAMES.into())],
            false => keys.iter().cloned().map(Span::Key).collect(),
        };
        spans.push(Span::Key(JOINED.into()));
        let add = |records: &mut Records| {
            for (key, (board, game)) in keys.iter().zip(&joining.games) {
                let is_news =
                    |known: Game| known.is_expendable() || (game.best.is_some() && !known.is_win());
                if records.decode(key).is_none_or(is_news) {
                    records.add_game(board, game);
                }
            }
            records.note_joined(&joining.joined);
        };
        self.update(&spans, add).await?;
        // A commit of its own, as a refused write holds up all later ones that share a key with it.
        if joining.left() == 0 && !self.has_unstored_work() {
            let note = |records: &mut Records| records.put(ALL_JOINED, encode(&true));
            self.update(&[Span::Key(ALL_JOINED.into())], note).await?;
        }
        Ok(joining.wins)
    }
}

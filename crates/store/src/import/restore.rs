//! Merging another store's records into this one. Nothing here is deleted or made worse, and
//! merging the same records again changes nothing.
//!
//! They may come from a backup, from the Workshop's database of version 1, or from this tab's own
//! memory after another tab has written in their place.

use std::collections::{BTreeMap, BTreeSet};

use super::{ArrivedBackup, Plan, check};
use crate::backend::{Bytes, Span, Write};
use crate::draft::EditHistory;
use crate::files::{CONTENT, FileId, INFO, Kind, StoredFile};
use crate::games::{BOOKMARKS, Bookmark, GAMES, SCORES, WINS};
use crate::marks::FAVOURITES;
use crate::names::family;
use crate::order;
use crate::recordings::{JOINED, SENT};
use crate::records::{Records, checksum};
use crate::settings::{SETTINGS, Settings, WindowSize};
use crate::tabs::{self, Parts, STATES, StoredTab, Tab};
use crate::workshop::{Folder, PLACE, WORKSHOP};

/// What a merge reads besides files.
pub fn spans() -> impl Iterator<Item = Span> {
    let prefixes = [
        SETTINGS, SCORES, WINS, GAMES, BOOKMARKS, JOINED, SENT, FAVOURITES, WORKSHOP,
    ];
    (prefixes.into_iter().chain(tabs::PREFIXES)).map(|prefix| Span::Under(prefix.into()))
}

/// The [`family`] of the file that a key belongs to.
pub fn family_of(key: &str) -> Option<String> {
    let id = key.strip_prefix(INFO).or(key.strip_prefix(CONTENT))?;
    Some(family(id.split_once('/')?.1.rsplit_once('/')?.0))
}

/// Where the backup's files have gone, if a different file had their place here.
#[derive(Default)]
struct Moves(BTreeMap<FileId, StoredFile>);

impl Moves {
    /// Says whether the file has moved.
    fn follow(&self, id: &mut FileId) -> bool {
        self.0.get(id).map(|file| *id = file.id()).is_some()
    }

    fn follow_in(&self, tab: &mut Tab) {
        self.follow(&mut tab.state.collection);
        let Some(mut history) = tab.draft.as_deref().and_then(EditHistory::from_bytes) else {
            return;
        };
        let mut has_moved = false;
        for place in history.places.iter_mut().flatten() {
            has_moved |= self.follow(&mut place.collection);
        }
        if has_moved {
            tab.draft = Some(history.to_bytes());
        }
    }
}

/// A tab's state without what ties it to its tab.
fn portable(tab: &Tab) -> Tab {
    let mut tab = tab.only(Parts::ALL);
    tab.state.link.clear();
    tab.state.link_graphics = None;
    tab
}

impl Plan<'_> {
    pub(super) fn restore(&mut self, backup: &ArrivedBackup) {
        let changes = |records: &Records| {
            records
                .writes()
                .into_iter()
                .filter(Write::is_change)
                .count()
        };
        let changes_before = changes(self.records);
        // These come first, as any that is damaged becomes one more file.
        let mut theirs = Records::from(backup.records.clone());
        let settings: Option<Settings> = theirs.decode(SETTINGS);
        let tabs = theirs.tabs();
        let (scores, games) = self.restore_games(&mut theirs);
        self.records.merge_joined(&mut theirs);
        self.records.merge_sent(&mut theirs);
        let imported = theirs.file_index(&Kind::SCORES).all().to_vec();
        let imported = Vec::from_iter(imported.iter().map(|it| (it, theirs.imported_scores(it))));

        let (mut files, moves) = self.restore_files(&mut theirs);
        for (file, scores) in imported {
            if theirs.stored_file(&file.id()).is_some() {
                let levels = moves.0.get(&file.sibling(Kind::Levels).id());
                let file = levels.map_or(file.clone(), |levels| levels.sibling(file.kind));
                self.merge_imported(&file, scores);
                files += 1;
            }
        }
        if let Some(settings) = settings {
            self.restore_settings(settings, &moves);
        }
        let favourites = theirs.favourites();
        (favourites.iter()).for_each(|board| self.records.set_favourite(board, true));
        let unfinished = self.restore_tabs(&tabs, &moves);
        let levels = self.restore_documents(&theirs, Folder::Levels);
        let drafts = self.restore_documents(&theirs, Folder::Drafts);
        if let (Some(place), None) = (theirs.get(PLACE), self.records.get(PLACE)) {
            self.records.put(PLACE, place);
        }
        self.give_waiting_scores_their_levels();

        let counts = [
            ("Files", files),
            ("Wins", scores),
            ("Other games", games + unfinished),
            ("Favourites", favourites.len()),
            ("Workshop levels", levels.len()),
            ("Workshop drafts", drafts.len()),
        ];
        let counts = counts.iter().filter(|(_, count)| *count > 0);
        let mut summary = Vec::from_iter(counts.map(|(what, count)| format!("{what}: {count}.")));
        if changes(self.records) == changes_before {
            summary.push("Nothing in it was new.".into());
        }
        summary.extend(backup.lacks.iter().map(|gap| format!("It lacks {gap}")));
        self.report.restored.push(summary.join(" "));
        self.report.workshop_levels.extend(levels);
    }

    /// Returns how many wins of the player's there were, and how many other games.
    fn restore_games(&mut self, theirs: &mut Records) -> (usize, usize) {
        let games = [SCORES, WINS, GAMES].map(|prefix| theirs.games_under(prefix));
        let games = games.into_iter().flatten();
        let (mut wins, mut others, mut boards) = (0, 0, BTreeSet::new());
        for (_, board, game) in games {
            *if game.is_players_win() {
                &mut wins
            } else {
                &mut others
            } += 1;
            self.records.add_game(&board, &game);
            boards.insert(board);
        }
        for board in boards {
            self.records.tidy_games(&board);
            let key = board.bookmark_key();
            if let (Some(_), Some(bytes)) = (theirs.decode::<Bookmark>(&key), theirs.get(&key))
                && self.records.get(&key).is_none()
            {
                self.records.put(&key, bytes);
            }
        }
        (wins, others)
    }

    /// Returns how many were restored. One that does not read is kept as damaged, and not counted.
    fn restore_files(&mut self, theirs: &mut Records) -> (usize, Moves) {
        let (mut count, mut moves) = (0, Moves::default());
        for kind in Kind::ALL
            .into_iter()
            .filter(|it| !Kind::SCORES.contains(it))
        {
            for mut file in theirs.stored_files(kind) {
                let id = file.id();
                let bytes = match theirs.file(&id) {
                    Ok((_, bytes)) => bytes,
                    Err(_) => {
                        self.skip(&file.name, "It is missing from the backup.");
                        continue;
                    }
                };
                if let Err(error) = check(&mut file, &bytes) {
                    self.skip(
                        &file.name,
                        format!("{error} It is kept as a damaged record."),
                    );
                    file = StoredFile::new(Kind::Damaged, &file.name);
                } else {
                    count += 1;
                }
                let stored = self.restore_file(file, bytes);
                if stored.id() != id && stored.kind == kind {
                    moves.0.insert(id, stored);
                }
            }
        }
        (count, moves)
    }

    /// An edited built-in collection takes its place again, unless another has.
    fn restore_file(&mut self, file: StoredFile, bytes: Bytes) -> StoredFile {
        let id = file.id();
        if id == FileId::built_in() && file.is_edited && self.records.stored_file(&id).is_none() {
            let same = self.same_file(&file, &bytes);
            return same.unwrap_or_else(|| self.replace(file, bytes));
        }
        self.add_copy(file, bytes)
    }

    fn restore_settings(&mut self, mut theirs: Settings, moves: &Moves) {
        theirs.file_ids().for_each(|id| _ = moves.follow(id));
        if !self.import.has_room_for_any_size {
            theirs.size = WindowSize::Fit;
        }
        self.records.change_settings(&|it| it.fill_in_from(&theirs));
    }

    /// Restores those with work, and the latest. Returns how many have work.
    fn restore_tabs(&mut self, theirs: &[StoredTab], moves: &Moves) -> usize {
        let known = Vec::from_iter(self.records.tabs().iter().map(|it| portable(&it.tab)));
        let latest = tabs::latest(theirs).map(|stored| &stored.id);
        for StoredTab { id, tab, .. } in theirs {
            let mut restored = portable(tab);
            moves.follow_in(&mut restored);
            if (tab.has_work() || Some(id) == latest) && !known.contains(&restored) {
                restored.state.taken = tab.state.taken;
                let id = self.unused_id(STATES, id);
                for (key, bytes) in restored.to_records(&id) {
                    self.records.put(&key, bytes);
                }
                self.report.restored_tab.get_or_insert(id);
            }
        }
        theirs.iter().filter(|it| it.tab.has_work()).count()
    }

    /// Returns the ids that they have here.
    fn restore_documents(&mut self, theirs: &Records, folder: Folder) -> Vec<String> {
        let prefix = folder.prefix();
        let id_in = |key: &str| key[prefix.len()..].to_owned();
        let known = self.records.under(prefix);
        let mut known: BTreeMap<_, _> =
            order::gather(known.map(|(key, it)| (it.clone(), id_in(key))));
        let restore = |(key, bytes): (&String, &Bytes)| {
            let add = || {
                let id = self.unused_id(prefix, &id_in(key));
                self.records.put(&folder.key(&id), bytes.clone());
                id
            };
            known.entry(bytes.clone()).or_insert_with(add).clone()
        };
        theirs.under(prefix).map(restore).collect()
    }

    /// An id that sorts with `wanted`, and is that itself if it is free.
    fn unused_id(&self, prefix: &str, wanted: &str) -> String {
        let is_used = |id: &str| {
            let keys = [[prefix, id].concat(), Folder::Histories.key(id)];
            keys.iter().any(|key| self.records.get(key).is_some())
        };
        let mut id = wanted.replace('/', "-");
        while is_used(&id) {
            id = format!("{id}-{:x}", checksum(id.as_bytes()) as u8);
        }
        id
    }
}

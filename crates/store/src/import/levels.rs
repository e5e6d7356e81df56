//! Taking in a collection, which may be another edition of a stored one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::rc::Rc;

use lasertank::formats::{Collection, Level};

use super::{Answer, Arrival, Plan, Question, Taken};
use crate::catalogue::sha256_of;
use crate::collection::OpenCollection;
use crate::files::{Kind, StoredFile};
use crate::names::first_download;
use crate::order;

const KEPT: &str = "The stored edition was kept.";

/// A collection of this import, for its score files to find.
pub struct ArrivedCollection {
    pub folder: String,
    /// As it arrived, which may not be what it is stored as.
    pub name: String,
    /// The levels that arrived, under the entry of the file that is stored for them.
    pub collection: Rc<OpenCollection>,
}

/// How an arriving edition differs from the stored one, in levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    /// How many the stored edition has.
    pub stored: usize,
    /// Stored ones that the new edition lacks. One that was edited here must match in its texts too.
    pub lost: usize,
    /// New ones.
    pub added: usize,
    /// Those with the same board, and another name, hint, author or difficulty.
    pub reworded: usize,
    /// Whether the new file ends in the middle of a level.
    pub is_cut_off: bool,
    /// Whether more than half of the boards of the shorter one are in both.
    is_edition: bool,
}

/// How many of `ours` are also among `theirs`, which are equal if `key` is.
fn count_shared<'a, K: Ord>(
    [ours, theirs]: [&'a Collection; 2],
    key: impl Fn(&'a Level) -> K,
) -> usize {
    let mut unmatched = BTreeMap::<K, usize>::new();
    for (_, level) in theirs.iter() {
        *unmatched.entry(key(level)).or_default() += 1;
    }
    let take_match = |(_, level): &(_, &'a Level)| {
        let left = unmatched.get_mut(&key(level)).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    };
    ours.iter().filter(take_match).count()
}

impl Difference {
    fn between(stored: &OpenCollection, new: &Collection) -> Self {
        let both = [&stored.levels, new];
        let boards = count_shared(both, Level::cells);
        let whole = count_shared(both, |level| {
            let texts = [level.name.bytes(), level.hint.bytes(), level.author.bytes()];
            (level.cells(), texts, level.rating.0)
        });
        let kept = if stored.file.is_edited { whole } else { boards };
        Self {
            stored: stored.levels.len(),
            lost: stored.levels.len() - kept,
            added: new.len() - kept,
            reworded: kept - whole,
            is_cut_off: new.partial_bytes() > 0,
            is_edition: 2 * boards > stored.levels.len().min(new.len()),
        }
    }
}

/// What replacing the stored edition changes.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Levels added: {}. Removed: {}.", self.added, self.lost)?;
        match self.reworded {
            0 => Ok(()),
            count => write!(f, " With new texts or difficulty: {count}."),
        }
    }
}

impl Plan<'_> {
    pub(super) fn take_levels(&mut self, arrival: Arrival) -> Taken {
        let levels = Collection::read(&arrival.bytes)?;
        let outcome = self.place_levels(&arrival, &levels);
        let cut_off = match levels.partial_bytes() {
            0 => String::new(),
            bytes => format!(" The file is cut off: its last {bytes} bytes are no whole level."),
        };
        // Its score files go by its own order of levels, even if it is not taken.
        let holder = outcome.as_ref().map_or(&arrival.file, |(file, _)| file);
        self.collections.push(ArrivedCollection {
            collection: Rc::new(OpenCollection::new(holder.clone(), levels)),
            folder: arrival.folder,
            name: arrival.file.name,
        });
        outcome.map(|(file, remark)| (file, (remark + &cut_off).trim().to_owned()))
    }

    fn place_levels(
        &mut self,
        Arrival { file, bytes, .. }: &Arrival,
        levels: &Collection,
    ) -> Taken {
        // "X (1).lvl" is a second download only if it is an edition of a stored "X.lvl".
        let plain = StoredFile {
            address: file.address.clone(),
            ..StoredFile::new(Kind::Levels, &format!("{}.lvl", first_download(&file.name)))
        };
        let names = match plain.id() == file.id() || self.has_arrived_too(&plain) {
            true => &[file][..],
            false => &[file, &plain],
        };
        if let Some(same) = names.iter().find_map(|name| self.same_file(name, bytes)) {
            return Ok((same, String::new()));
        }
        let edition = names.iter().find_map(|it| self.stored_edition(it, levels));
        let Some((stored, difference)) = edition.filter(|_| self.import.may_replace) else {
            return Ok((self.add_copy(file.clone(), bytes.clone()), String::new()));
        };
        let answer = match difference.lost {
            _ if self.import.is_from_list => {
                if self.is_outdated(&stored, difference, file) {
                    Answer::Yes
                } else if levels.len() > difference.stored {
                    Answer::No
                } else {
                    return Ok((stored, KEPT.into()));
                }
            }
            0 => Answer::Yes,
            _ => self.ask(Question::Replace(stored.clone(), difference)),
        };
        match answer {
            Answer::Yes => {
                let updated = StoredFile {
                    address: file.address.clone(),
                    has_unexported_edits: false,
                    is_edited: stored.is_edited && difference.lost == 0,
                    ..stored
                };
                let updated = self.replace(updated, bytes.clone());
                Ok((updated, format!("Updated. {difference}")))
            }
            Answer::No if difference.added > 0 => {
                Ok((self.add_copy(file.clone(), bytes.clone()), String::new()))
            }
            Answer::No => Ok((stored, KEPT.into())),
            _ => Err("The stored file of that name was kept.".into()),
        }
    }

    /// Whether a stored edition is surely older than a listed one. Files carry no date, so the list
    /// must say so, or have all its boards and either more of them or the same address.
    fn is_outdated(&mut self, stored: &StoredFile, change: Difference, new: &StoredFile) -> bool {
        let has_same_source = stored.address.is_some() && stored.address == new.address;
        if !stored.is_edited && change.lost == 0 && (change.added > 0 || has_same_source) {
            return true;
        }
        let file = self.records.file(&stored.id());
        file.is_ok_and(|(_, bytes)| self.import.outdated.contains(&sha256_of(&bytes)))
    }

    fn has_arrived_too(&self, file: &StoredFile) -> bool {
        let mut arrived = self.import.files.iter();
        arrived.any(|other| other.file.name.eq_ignore_ascii_case(&file.name))
    }

    /// The stored collection of that name that would lose least to these levels. Those that have
    /// come with them are never editions of each other.
    fn stored_edition(
        &mut self,
        name: &StoredFile,
        levels: &Collection,
    ) -> Option<(StoredFile, Difference)> {
        let mut ids = self.ids_named_like(name);
        let arrived = self.collections.iter().map(|it| &it.collection.id);
        let arrived: BTreeSet<_> = order::gather(arrived);
        ids.retain(|id| !arrived.contains(id));
        let stored = ids.iter().filter_map(|it| self.records.collection(it).ok());
        let compared = stored.map(|it| (it.file.clone(), Difference::between(&it, levels)));
        let editions = compared.filter(|(_, difference)| difference.is_edition);
        editions.min_by_key(|(_, difference)| (difference.added, difference.lost))
    }
}

//! Taking in files and backups.
//!
//! An [`Import`] gathers what has arrived. Its plan is a pure function of that and of what is
//! stored, and is applied only once it has no questions left. A bad file changes nothing.

mod bitmaps;
mod copies;
mod levels;
mod restore;
mod scores;

use std::collections::{BTreeMap, BTreeSet};

use lasertank::formats::{Collection, FormatError, GraphicsSet, LanguagePack, Recording};
pub use levels::Difference;

use crate::archive::{Contents, Unpacked};
use crate::backend::{Backend, Bytes, Result, Span, StoreError};
use crate::files::{CONTENT, FileId, Kind, StoredFile};
use crate::names::{LANGUAGES, classify, family, sound_named, split_path};
use crate::order;
use crate::recordings::ALL_JOINED;
use crate::records::{RecordMap, Records};
use crate::store::{MOST_TRIES, Store};

/// A file on its way in.
#[derive(Clone)]
pub struct Arrival {
    /// Its entry. A title that is set here is kept.
    pub file: StoredFile,
    /// Where it lay, with the name of its ZIP.
    pub folder: String,
    /// Its content.
    pub bytes: Bytes,
}

/// A file that was not taken, and why, as a sentence to follow its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the type's comment says it")]
pub struct Skipped {
    pub name: String,
    pub cause: String,
}

/// What only the player can decide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Another edition of this stored collection has arrived, and lacks some of its levels.
    /// `Yes` replaces it, `No` keeps it, with the new one beside it if that adds anything.
    Replace(StoredFile, Difference),
    /// No collection is named like this score file. `Yes` gives it to the open collection, which
    /// follows; anything else has it wait.
    ScoresFor(String, StoredFile),
    /// Which language a pack with these bytes is in.
    Language(Bytes),
}

/// The reply to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each question says what they mean")]
pub enum Answer {
    Yes,
    No,
    /// A name among [`LANGUAGES`].
    Language(&'static str),
    /// Leaves the file out.
    Cancel,
}

/// What an import did, or would do.
#[derive(Debug, Default)]
pub struct Report {
    /// The files that are now stored, each with a remark, which may be empty.
    pub taken: Vec<(StoredFile, String)>,
    /// The others.
    pub skipped: Vec<Skipped>,
    /// A sentence on what each backup brought.
    pub restored: Vec<String>,
    /// The id of the latest state of the classic page that a backup has added.
    pub restored_tab: Option<String>,
    /// The ids under which a backup's Workshop levels are stored.
    pub workshop_levels: Vec<String>,
    /// What has to be answered first. While there are any, nothing has changed.
    pub questions: Vec<Question>,
    /// The name and bytes of each recording that was taken.
    pub(crate) recordings: BTreeMap<FileId, (String, Bytes)>,
}

impl Report {
    /// The files of these kinds that were taken.
    pub fn taken_of(&self, kinds: &[Kind]) -> Vec<&StoredFile> {
        let files = self.taken.iter().map(|(file, _)| file);
        files.filter(|file| kinds.contains(&file.kind)).collect()
    }
}

/// The records of a backup.
struct ArrivedBackup {
    records: RecordMap,
    /// What it says that it lacks.
    lacks: Vec<String>,
}

/// Everything that has arrived together, and the player's answers so far.
#[derive(Default)]
pub struct Import {
    /// Whether a newer edition replaces a stored file. A link never does.
    pub may_replace: bool,
    /// Whether the files are from one of the site's lists. Those may be older than what the player
    /// has, and are nobody's own wins, so nothing is asked about them.
    pub is_from_list: bool,
    /// The SHA-256 of each edition that the list knows to be older than its own.
    pub outdated: Vec<String>,
    /// The one kind of file that is wanted, as by a link.
    pub only: Option<Kind>,
    /// The collection that is open.
    pub open: Option<FileId>,
    /// Whether the screen is large enough for a backup's window size.
    pub has_room_for_any_size: bool,
    /// The files that have arrived.
    pub files: Vec<Arrival>,
    /// Those that were refused on the way.
    pub skipped: Vec<Skipped>,
    backups: Vec<ArrivedBackup>,
    answers: Vec<(Question, Answer)>,
}

impl Import {
    pub(crate) fn of_records(records: RecordMap) -> Self {
        let mut import = Self {
            has_room_for_any_size: true,
            ..Self::default()
        };
        import.add_records(records, Vec::new());
        import
    }

    pub(crate) fn add_records(&mut self, records: RecordMap, lacks: Vec<String>) {
        self.backups.push(ArrivedBackup { records, lacks });
    }

    /// Leaves a file out, for a reason.
    pub fn skip(&mut self, name: &str, cause: impl ToString) {
        let (name, cause) = (name.to_owned(), cause.to_string());
        self.skipped.push(Skipped { name, cause });
    }

    /// Adds a file that is no ZIP, and returns it unless it is refused or unwanted.
    pub fn add_file(&mut self, path: &str, bytes: Bytes) -> Option<&mut Arrival> {
        let (folder, name) = split_path(path);
        self.add_in_folder(folder, name, bytes)
    }

    /// As [`Self::add_file`], for a name that is all the file's own, whatever is in it.
    pub fn add_named(&mut self, name: &str, bytes: Bytes) -> Option<&mut Arrival> {
        self.add_in_folder("", name, bytes)
    }

    fn add_in_folder(&mut self, folder: &str, name: &str, bytes: Bytes) -> Option<&mut Arrival> {
        let kind = classify(name, bytes.len()).inspect_err(|cause| self.skip(name, cause));
        let kind = kind
            .ok()
            .filter(|&it| self.only.is_none_or(|only| only == it))?;
        self.files.push(Arrival {
            file: StoredFile::new(kind, name),
            folder: folder.to_owned(),
            bytes,
        });
        self.files.last_mut()
    }

    /// Adds what came out of a ZIP.
    pub fn add_zip(&mut self, name: &str, entries: Vec<Unpacked>, contents: Contents) {
        let (known, mut records) = (self.files.len() + self.skipped.len(), RecordMap::new());
        for entry in entries {
            match entry {
                Unpacked::File(path, bytes) => {
                    self.add_file(&format!("{name}/{path}"), bytes.into_vec().into());
                }
                Unpacked::Record(key, bytes) => _ = records.insert(key, bytes.into_vec().into()),
                Unpacked::Skipped(path, cause) if self.only.is_none() => self.skip(&path, cause),
                Unpacked::Skipped(..) => {}
            }
        }
        if let Contents::Backup { lacks } = contents {
            self.add_records(records, lacks);
        } else if known == self.files.len() + self.skipped.len() {
            self.skip(name, "It holds no file of the kind that is needed.");
        }
    }

    /// Notes that the files from `first` on are those of the ZIP at an address. A link to a ZIP
    /// stands for its first file of each kind, so only those get the address.
    pub fn note_zip_address(&mut self, first: usize, address: &str) {
        let mut kinds = Vec::new();
        for Arrival { file, .. } in self.files.iter_mut().skip(first) {
            if !kinds.contains(&file.kind) {
                kinds.push(file.kind);
                file.address = Some(address.to_owned());
            }
        }
    }

    /// Notes the player's answer.
    pub fn answer(&mut self, question: Question, answer: Answer) {
        self.answers.push((question, answer));
    }

    /// Whether to ask whose wins it has brought. A lone recording or a link is there to be watched,
    /// and a backup has the player's scores in it.
    pub fn may_offer_wins(&self, report: &Report) -> bool {
        let is_lone = report.taken_of(&[Kind::Recording]).len() == 1;
        let has_games = !report.taken_of(&[Kind::Levels, Kind::Recording]).is_empty();
        let is_players_own = self.may_replace && !self.is_from_list;
        has_games && !is_lone && is_players_own && self.backups.is_empty()
    }

    /// Whether a recording and its level may come together by it.
    fn may_bring_games(&self) -> bool {
        let is_part = |it: &Arrival| matches!(it.file.kind, Kind::Levels | Kind::Recording);
        !self.backups.is_empty() || self.files.iter().any(is_part)
    }

    /// What has to be read to know the [`spans`](Self::spans).
    pub(crate) fn index_spans() -> Vec<Span> {
        let spans_of = |kind: Kind| match Kind::SCORES.contains(&kind) {
            true => kind.spans(),
            false => kind.index_spans(),
        };
        Kind::ALL.into_iter().flat_map(spans_of).collect()
    }

    /// What the plan depends on: the index, and the files that are named like any that has
    /// arrived or waits.
    pub(crate) fn spans(&self, index: &mut Records) -> Vec<Span> {
        let mut families: BTreeSet<_> =
            order::gather(self.files.iter().map(|it| family(&it.file.name)));
        for backup in &self.backups {
            families.extend(
                backup
                    .records
                    .keys()
                    .filter_map(|key| restore::family_of(key)),
            );
        }
        let stored = index.file_index(&Kind::ALL);
        let scores = Kind::SCORES.into_iter().flat_map(|it| stored.of_kind(it));
        let waiting = scores.filter(|file| !file.title.is_empty());
        families.extend(waiting.map(|file| family(&file.name)));
        let is_needed = |file: &&StoredFile| {
            file.kind == Kind::Damaged
                || families.contains(&family(&file.name))
                || Some(&file.id()) == self.open.as_ref()
        };
        let mut spans = Self::index_spans();
        let keys = stored
            .all()
            .iter()
            .filter(is_needed)
            .map(|it| it.id().key(CONTENT));
        spans.extend(keys.filter(|key| index.get(key).is_some()).map(Span::Key));
        if !self.backups.is_empty() {
            spans.extend(restore::spans());
        }
        spans
    }

    /// Changes `records` as the import would.
    pub(crate) fn plan(&self, records: &mut Records) -> Report {
        let mut plan = Plan {
            import: self,
            records,
            report: Report::default(),
            namesakes: BTreeMap::new(),
            collections: Vec::new(),
        };
        plan.report.skipped.clone_from(&self.skipped);
        self.backups.iter().for_each(|backup| plan.restore(backup));
        let mut files = plan.join_bitmaps();
        order::sort_by_key(&mut files, |arrival| arrival.file.kind);
        for arrival in files {
            let name = arrival.file.name.clone();
            match plan.take(arrival) {
                Ok(taken) => plan.report.taken.push(taken),
                Err(cause) => plan.skip(&name, cause),
            }
        }
        plan.give_waiting_scores_their_levels();
        plan.report
    }
}

/// A stored file with a remark, or else why it was not taken.
type Taken = std::result::Result<(StoredFile, String), Box<dyn std::error::Error>>;

/// An import being worked out.
struct Plan<'a> {
    import: &'a Import,
    records: &'a mut Records,
    report: Report,
    /// By [`StoredFile::namesakes_prefix`].
    namesakes: BTreeMap<String, copies::Namesakes>,
    collections: Vec<levels::ArrivedCollection>,
}

impl Plan<'_> {
    fn skip(&mut self, name: &str, cause: impl ToString) {
        let (name, cause) = (name.to_owned(), cause.to_string());
        self.report.skipped.push(Skipped { name, cause });
    }

    /// Until the player has answered, the plan goes on as if with Cancel.
    fn ask(&mut self, question: Question) -> Answer {
        let mut answers = self.import.answers.iter();
        let answer = answers.find(|(asked, _)| *asked == question);
        if answer.is_none() && !self.report.questions.contains(&question) {
            self.report.questions.push(question);
        }
        answer.map_or(Answer::Cancel, |(_, answer)| *answer)
    }

    fn take(&mut self, mut arrival: Arrival) -> Taken {
        let Arrival {
            file,
            folder,
            bytes,
        } = &mut arrival;
        match file.kind {
            Kind::Levels => return self.take_levels(arrival),
            Kind::Scores | Kind::WorldRecords => return self.take_scores(&arrival),
            Kind::Sound => return self.take_sound(arrival),
            Kind::Language if file.title.is_empty() => {
                check(file, bytes)?;
                file.title = self.language_of(folder, bytes)?.to_owned();
            }
            _ => check(file, bytes)?,
        }
        let stored = self.add_copy(arrival.file, arrival.bytes.clone());
        if stored.kind == Kind::Recording {
            let recording = (stored.name.clone(), arrival.bytes);
            self.report.recordings.insert(stored.id(), recording);
        }
        Ok((stored, String::new()))
    }

    /// The original's folders tell, and otherwise the player does.
    fn language_of(
        &mut self,
        folder: &str,
        pack: &Bytes,
    ) -> std::result::Result<&str, &'static str> {
        let parts = || folder.split('/').filter(|part| !part.is_empty());
        let mut languages = LANGUAGES.iter();
        match languages.find(|it| parts().any(|part| part.eq_ignore_ascii_case(it.folder))) {
            Some(language) => Ok(language.name),
            None => match self.ask(Question::Language(pack.clone())) {
                Answer::Language(name) => Ok(name),
                _ => Err("No language was named for it."),
            },
        }
    }

    /// Each effect has one file, which a new one replaces.
    fn take_sound(&mut self, Arrival { file, bytes, .. }: Arrival) -> Taken {
        sound_named(&file.name).ok_or("The original has no sound of this name.")?;
        match self.records.stored_file(&file.id()) {
            Some(stored) if !self.import.may_replace => {
                Ok((stored, "The stored sound of that name was kept.".into()))
            }
            _ => Ok((self.records.put_file(file, bytes), String::new())),
        }
    }
}

/// Fails if the bytes are not what the entry says. A graphics set without a title gets its own.
fn check(file: &mut StoredFile, bytes: &[u8]) -> std::result::Result<(), FormatError> {
    match file.kind {
        Kind::Levels => _ = Collection::read(bytes)?,
        Kind::Recording => _ = Recording::read(bytes)?,
        Kind::Language => _ = LanguagePack::parse(&String::from_utf8_lossy(bytes))?,
        Kind::Graphics | Kind::Bitmaps => {
            let own_name = GraphicsSet::read(bytes)?.name.to_string();
            if file.title.is_empty() {
                let is_nameless = own_name.is_empty();
                file.title = if is_nameless {
                    file.name.clone()
                } else {
                    own_name
                };
            }
        }
        Kind::Scores | Kind::WorldRecords | Kind::Sound | Kind::Damaged => {}
    }
    Ok(())
}

impl<B: Backend> Store<B> {
    /// Plans an import and applies it in one commit, unless the report has questions. Then the
    /// caller gets them [answered](Import::answer), and calls again. Afterwards it has recordings
    /// [join their boards](Self::begin_joining).
    pub async fn import(&self, import: &Import) -> Result<Report> {
        let mut index_spans = Import::index_spans();
        index_spans.push(Span::Key(ALL_JOINED.into()));
        for _ in 0..MOST_TRIES {
            let survey = |index: &mut Records| {
                // Beforehand, so that the joining is made up for if the tab closes.
                if import.may_bring_games() {
                    index.delete(ALL_JOINED);
                }
                (import.spans(index), index.keys_under(CONTENT))
            };
            let (spans, contents) = self.update(&index_spans, survey).await?;
            let apply = |records: &mut Records| {
                // The plan might need a file that has come since, and has not been read.
                if records.keys_under(CONTENT) != contents {
                    return None;
                }
                let report = import.plan(records);
                if !report.questions.is_empty() {
                    *records = Records::default();
                }
                Some(report)
            };
            if let Some(report) = self.update(&spans, apply).await? {
                return Ok(report);
            }
        }
        Err(StoreError::Busy)
    }
}

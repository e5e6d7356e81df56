//! Checking files and putting them on the shelf. A bad file changes nothing.

use std::rc::Rc;

use lasertank::formats::{
    Collection, FormatError, GraphicsSet, LanguagePack, Level, Picture, Recording, ScoreTable,
};
use lasertank_shell::dialog::Answer;

use super::language;
use crate::app::App;
use crate::dialogs::boxes;
use crate::model::{ImportedScores, Kind, OpenCollection, StoredFile, stem};
use crate::sounds;
use crate::store::files;

const MEGABYTE: usize = 1 << 20;

/// The most bytes that a file of a kind may have.
pub fn size_limit(kind: Kind) -> usize {
    match kind {
        Kind::Levels => (usize::from(u16::MAX) + 1) * Level::BYTES - 1,
        _ => 16 * MEGABYTE,
    }
}

/// A file on its way in.
pub struct Incoming {
    pub file: StoredFile,
    pub bytes: Vec<u8>,
}

/// Why a file was not taken, as a sentence to follow its name.
pub struct Refusal(pub String);

impl From<FormatError> for Refusal {
    fn from(error: FormatError) -> Self {
        Self(error.to_string())
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        Self(cause.to_owned())
    }
}

/// What a file of that name and size is, unless it can be refused without being read.
pub fn classify(name: &str, size: usize) -> Result<Kind, Refusal> {
    match Kind::of(name).ok_or("This is not one of LaserTank's kinds of file.")? {
        kind if size <= size_limit(kind) => Ok(kind),
        Kind::Levels => Err(FormatError::TooManyLevels.into()),
        kind => Err(FormatError::TooLarge {
            megabytes: size_limit(kind) / MEGABYTE,
        }
        .into()),
    }
}

/// A batch of files being taken in, and what has become of each.
pub struct Intake {
    app: &'static App,
    /// Whether a collection replaces a stored one of its name, as a newer edition does.
    may_replace: bool,
    /// Each with a remark, which may be empty.
    pub taken: Vec<(StoredFile, String)>,
    pub skipped: Vec<(String, Refusal)>,
    /// The first collection taken, kept so that it need not be read again.
    pub first_collection: Option<Rc<OpenCollection>>,
}

type Taken = Result<(StoredFile, String), Refusal>;

impl Intake {
    pub fn new(app: &'static App, may_replace: bool) -> Self {
        Self {
            app,
            may_replace,
            taken: Vec::new(),
            skipped: Vec::new(),
            first_collection: None,
        }
    }

    /// Takes files in any order.
    pub async fn take_all(&mut self, mut incoming: Vec<Incoming>) {
        let is_alone = incoming.len() == 1;
        for kind in Kind::ALL {
            let of_kind: Vec<_> = incoming
                .extract_if(.., |next| next.file.kind == kind)
                .collect();
            let of_kind = if kind == Kind::Bitmaps {
                self.join_bitmaps(of_kind)
            } else {
                of_kind
            };
            for Incoming { file, bytes } in of_kind {
                let name = file.name.clone();
                match self.take(file, bytes, is_alone).await {
                    Ok(taken) => self.taken.push(taken),
                    Err(refusal) => self.skipped.push((name, refusal)),
                }
            }
        }
        if !self.taken.is_empty() {
            files::publish(self.app).await;
        }
    }

    /// The files of these kinds that were taken.
    pub fn taken_of(&self, kinds: &[Kind]) -> Vec<&StoredFile> {
        self.taken
            .iter()
            .map(|(file, _)| file)
            .filter(|file| kinds.contains(&file.kind))
            .collect()
    }

    async fn take(&mut self, mut file: StoredFile, bytes: Vec<u8>, is_alone: bool) -> Taken {
        match file.kind {
            Kind::Levels => return self.take_levels(file, &bytes).await,
            Kind::Scores | Kind::WorldRecords => {
                return self.take_scores(file, bytes, is_alone).await;
            }
            Kind::Sound => return self.take_sound(file, &bytes).await,
            Kind::Recording => _ = Recording::read(&bytes)?,
            Kind::Graphics | Kind::Bitmaps => {
                let set = GraphicsSet::read(&bytes)?;
                file.title = if set.name.is_empty() {
                    file.name.clone()
                } else {
                    set.name.to_string()
                };
            }
            Kind::Language => {
                LanguagePack::parse(&String::from_utf8_lossy(&bytes))?;
                if file.title.is_empty() {
                    file.title = language::ask_which(&bytes)
                        .await
                        .ok_or("No language was named for it.")?;
                }
            }
        }
        Ok((files::add_copy(self.app, file, &bytes).await, String::new()))
    }

    async fn take_levels(&mut self, file: StoredFile, bytes: &[u8]) -> Taken {
        let levels = Collection::read(bytes)?;
        let file = match self.replace_levels(&file, bytes).await? {
            Some(replaced) => replaced,
            None => files::add_copy(self.app, file, bytes).await,
        };
        let remark = match levels.partial_bytes() {
            0 => String::new(),
            bytes => format!(
                "It ends in {bytes} bytes that are no whole level; all whole levels were loaded."
            ),
        };
        let collection = Rc::new(OpenCollection::new(file.clone(), levels));
        self.assign_waiting_scores(&collection).await;
        self.first_collection.get_or_insert(collection);
        Ok((file, remark))
    }

    /// Overwrites a stored collection of the same name, where that is right.
    async fn replace_levels(
        &self,
        file: &StoredFile,
        bytes: &[u8],
    ) -> Result<Option<StoredFile>, Refusal> {
        let came_in_this_batch = self.taken.iter().any(|(taken, _)| taken.id() == file.id());
        let stored = files::read(self.app, &file.id()).await;
        let Some((stored, _)) =
            stored.filter(|(_, old)| self.may_replace && !came_in_this_batch && old != bytes)
        else {
            return Ok(None);
        };
        if stored.has_unexported_edits {
            let question = format!(
                "The stored {} has edits that were never exported.",
                stored.label()
            );
            let choices = [
                ("&Keep Both", Answer::Yes),
                ("&Replace", Answer::No),
                ("&Cancel", Answer::Cancel),
            ];
            match boxes::ask("Replace Levels?", &question, &choices).await {
                Answer::Yes => return Ok(None),
                Answer::No => {}
                _ => return Err("The stored file of that name was kept.".into()),
            }
        }
        Ok(files::write(
            self.app,
            &StoredFile {
                revision: stored.revision,
                ..file.clone()
            },
            bytes,
        )
        .await)
    }

    async fn assign_waiting_scores(&self, collection: &OpenCollection) {
        for kind in [Kind::Scores, Kind::WorldRecords] {
            let is_waiting = |file: &&StoredFile| {
                !file.title.is_empty() && collection.file.is_sibling_of(&file.name)
            };
            let waiting: Vec<_> = self
                .app
                .model()
                .shelf
                .of_kind(kind)
                .filter(is_waiting)
                .cloned()
                .collect();
            for file in waiting {
                files::import_scores(self.app, file, ImportedScores::default(), Some(collection))
                    .await;
            }
        }
    }

    async fn take_scores(&mut self, mut file: StoredFile, bytes: Vec<u8>, is_alone: bool) -> Taken {
        ScoreTable::read(&bytes)?;
        let mut collection = self.collection_for(&file.name).await;
        if collection.is_none() && is_alone {
            let open = self.app.model().collection.clone();
            let question = format!(
                "No levels named like {} have been opened.\nAre these scores for {}?",
                file.name,
                open.file.label()
            );
            collection = boxes::yes_no("Import Scores", &question)
                .await
                .then_some(open);
        }
        let remark = match &collection {
            Some(collection) => {
                file.name = collection.file.sibling_name(file.kind);
                format!("Imported for {}.", collection.file.label())
            }
            None => format!("Kept until {}.lvl is opened.", stem(&file.name)),
        };
        let addition = ImportedScores {
            rows: Vec::new(),
            waiting: vec![bytes.into()],
        };
        files::import_scores(self.app, file.clone(), addition, collection.as_deref()).await;
        Ok((file, remark))
    }

    /// The collection that a score file is named after: one that came with it, the open one, or any.
    async fn collection_for(&self, name: &str) -> Option<Rc<OpenCollection>> {
        let id = {
            let model = self.app.model();
            let taken = self.taken_of(&[Kind::Levels]).into_iter();
            let known: Vec<_> = taken
                .chain([&model.collection.file])
                .chain(model.shelf.of_kind(Kind::Levels))
                .collect();
            let exact = known
                .iter()
                .find(|levels| stem(&levels.name).eq_ignore_ascii_case(stem(name)));
            exact
                .or(known.iter().find(|levels| levels.is_sibling_of(name)))?
                .id()
        };
        files::read_collection(self.app, &id).await
    }

    async fn take_sound(&self, mut file: StoredFile, bytes: &[u8]) -> Taken {
        let sound = sounds::named(&file.name).ok_or("The original has no sound of this name.")?;
        if !self.app.speaker.load(sound, bytes).await {
            return Err("This is not a sound that the browser can play.".into());
        }
        file.revision = files::read(self.app, &file.id())
            .await
            .map_or(0, |(old, _)| old.revision);
        let stored = files::write(self.app, &file, bytes).await;
        Ok((stored.unwrap_or(file), String::new()))
    }

    /// Makes one graphics set of a loose sheet and mask. Other pictures are skipped.
    fn join_bitmaps(&mut self, mut pictures: Vec<Incoming>) -> Vec<Incoming> {
        let is_pair = pictures.len() == 2;
        let mut pull = |wanted: &dyn Fn(String) -> bool| {
            let place = pictures
                .iter()
                .position(|picture| wanted(picture.file.name.to_lowercase()))?;
            Some(pictures.remove(place))
        };
        let mask = pull(&|name| name.contains("mask"));
        let sheet = pull(&|name| name.contains("game") || (is_pair && mask.is_some()));
        let joined = match (sheet, mask) {
            (Some(sheet), Some(mask)) => self.join(sheet, mask),
            (sheet, mask) => {
                pictures.extend(sheet.into_iter().chain(mask));
                None
            }
        };
        for picture in pictures {
            self.skipped.push((
                picture.file.name,
                "Pictures are taken only as a pair, Game.BMP with Mask.BMP.".into(),
            ));
        }
        joined.into_iter().collect()
    }

    fn join(&mut self, sheet: Incoming, mask: Incoming) -> Option<Incoming> {
        match GraphicsSet::from_bitmaps(&sheet.bytes, &mask.bytes) {
            Ok(set) => {
                return Some(Incoming {
                    file: sheet.file,
                    bytes: set.to_bytes(),
                });
            }
            Err(
                error @ FormatError::Bitmap {
                    picture: Picture::Mask,
                    ..
                },
            ) => self.skipped.push((mask.file.name, error.into())),
            Err(error) => self.skipped.push((sheet.file.name, error.into())),
        }
        None
    }
}

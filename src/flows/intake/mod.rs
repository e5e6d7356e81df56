//! Checking files and putting them on the shelf. A bad file changes nothing.

mod bitmaps;
mod levels;
mod recordings;
mod scores;
mod zips;

use std::rc::Rc;

use lasertank::formats::{GraphicsSet, LanguagePack, Recording};
use lasertank_shell::files::{UNREADABLE, read};
use lasertank_shell::sound::LONGEST_SECONDS;
use web_sys::Blob;

use super::language;
use crate::app::App;
use crate::dialogs::progress::Progress;
use crate::model::limits::{Refusal, classify, is_zip};
use crate::model::{Kind, OpenCollection, StoredFile};
use crate::sounds;
use crate::store::files;

/// A file on its way in. Its bytes stay with the browser until its turn comes.
pub struct Incoming {
    pub file: StoredFile,
    /// Where it lay in its ZIP.
    pub folder: String,
    pub blob: Blob,
}

/// A batch of files being taken in, and what has become of each.
pub struct Intake {
    app: &'static App,
    /// Whether a collection replaces a stored one of its name, as a newer edition does.
    may_replace: bool,
    /// The one kind of file that is wanted, as by a link.
    pub only: Option<Kind>,
    pub waiting: Vec<Incoming>,
    /// Each with a remark, which may be empty.
    pub taken: Vec<(StoredFile, String)>,
    pub skipped: Vec<(String, Refusal)>,
    /// What each backup among the files has brought back.
    pub restored: Vec<String>,
    /// The collections taken, each with the folder that it lay in.
    collections: Vec<(String, StoredFile)>,
    /// The first collection taken, kept so that it need not be read again.
    pub first_collection: Option<Rc<OpenCollection>>,
}

type Taken = Result<(StoredFile, String), Refusal>;

impl Intake {
    pub fn new(app: &'static App, may_replace: bool) -> Self {
        Self {
            app,
            may_replace,
            only: None,
            waiting: Vec::new(),
            taken: Vec::new(),
            skipped: Vec::new(),
            restored: Vec::new(),
            collections: Vec::new(),
            first_collection: None,
        }
    }

    /// Adds a file, or what a ZIP holds, to those that wait.
    pub async fn add(&mut self, name: &str, blob: Blob, address: Option<String>) {
        if !is_zip(name) {
            self.add_plain(name, "", blob, address);
        } else if let Err(refusal) = self.add_zip(name, blob).await {
            self.skipped.push((name.to_owned(), refusal));
        }
    }

    fn add_plain(&mut self, name: &str, folder: &str, blob: Blob, address: Option<String>) {
        match classify(name, blob.size() as usize) {
            Ok(kind) if self.only.is_some_and(|only| only != kind) => {}
            Ok(kind) => self.waiting.push(Incoming {
                file: StoredFile {
                    address,
                    ..StoredFile::new(kind, name)
                },
                folder: folder.to_owned(),
                blob,
            }),
            Err(refusal) => self.skipped.push(([folder, name].concat(), refusal)),
        }
    }

    /// Takes the waiting files, whatever their order.
    pub async fn take_all(&mut self) {
        self.join_bitmaps().await;
        let (total, mut waiting) = (self.waiting.len(), std::mem::take(&mut self.waiting));
        let progress = (total > 1).then(|| Progress::show("Opening Files"));
        let earlier = self.taken.len() + self.skipped.len();
        let goes_on = |name: &str, done: usize| {
            progress.as_ref().is_none_or(|progress| {
                progress.report(name, done.saturating_sub(earlier), Some(total));
                !progress.is_cancelled()
            })
        };
        for kind in Kind::ALL {
            let mut group = Vec::from_iter(waiting.extract_if(.., |next| next.file.kind == kind));
            if kind == Kind::Recording {
                group = self.take_new_recordings(group, goes_on).await;
            }
            for incoming in group {
                let name = incoming.file.name.clone();
                let outcome = match goes_on(&name, self.taken.len() + self.skipped.len()) {
                    true => self.take(incoming, total == 1).await,
                    false => Err("Opening was cancelled.".into()),
                };
                match outcome {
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

    async fn take(
        &mut self,
        Incoming {
            mut file,
            folder,
            blob,
        }: Incoming,
        is_alone: bool,
    ) -> Taken {
        let bytes = read(&blob).await.ok_or(UNREADABLE)?;
        match file.kind {
            Kind::Levels => return self.take_levels(file, folder, &bytes).await,
            Kind::Scores | Kind::WorldRecords => {
                return self.take_scores(file, &folder, bytes, is_alone).await;
            }
            Kind::Sound => return self.take_sound(file, &bytes).await,
            Kind::Recording => _ = Recording::read(&bytes)?,
            Kind::Graphics | Kind::Bitmaps => {
                let set = GraphicsSet::read(&bytes)?;
                if file.title.is_empty() {
                    file.title = if set.name.is_empty() {
                        file.name.clone()
                    } else {
                        set.name.to_string()
                    };
                }
            }
            Kind::Language => {
                LanguagePack::parse(&String::from_utf8_lossy(&bytes))?;
                if file.title.is_empty() {
                    file.title = language::name_of(&folder, &bytes)
                        .await
                        .ok_or("No language was named for it.")?;
                }
            }
        }
        Ok((files::add_copy(self.app, file, &bytes).await, String::new()))
    }

    async fn take_sound(&self, mut file: StoredFile, bytes: &[u8]) -> Taken {
        let sound = sounds::named(&file.name).ok_or("The original has no sound of this name.")?;
        let old = files::read(self.app, &file.id()).await;
        if let Some((old, _)) = old.as_ref().filter(|_| !self.may_replace) {
            return Ok((
                old.clone(),
                "The stored sound of that name was kept.".into(),
            ));
        }
        if !self.app.speaker.load(sound, bytes).await {
            return Err(Refusal(format!(
                "This is not a sound that the browser can play, or it lasts over {LONGEST_SECONDS} seconds."
            )));
        }
        file.revision = old.map_or(0, |(old, _)| old.revision);
        let stored = files::write(self.app, &file, bytes).await;
        Ok((stored.unwrap_or(file), String::new()))
    }
}

//! Taking in collections.

use std::rc::Rc;

use lasertank::formats::Collection;
use lasertank_shell::dialog::Answer;

use super::{Intake, Taken};
use crate::dialogs::boxes;
use crate::model::limits::Refusal;
use crate::model::{Kind, OpenCollection, StoredFile, first_download, stem};
use crate::store::files;

impl Intake {
    pub(super) async fn take_levels(
        &mut self,
        mut file: StoredFile,
        folder: String,
        bytes: &[u8],
    ) -> Taken {
        // Recordings are named after it, and the score keeper goes by that.
        file.name = [
            first_download(&file.name),
            &file.name[stem(&file.name).len()..],
        ]
        .concat();
        let levels = Collection::read(bytes)?;
        let file = match self.replace_levels(&file, &levels, bytes).await? {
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
        self.collections.push((folder, file.clone()));
        self.first_collection.get_or_insert(collection);
        Ok((file, remark))
    }

    /// The stored collection of the same name of which these levels are another edition: the very same
    /// one, if there is that.
    async fn earlier_edition(
        &self,
        file: &StoredFile,
        levels: &Collection,
    ) -> Option<Rc<OpenCollection>> {
        let is_namesake = |stored: &&StoredFile| {
            StoredFile {
                copy: 1,
                ..(*stored).clone()
            }
            .id()
                == file.id()
        };
        let namesakes = Vec::from_iter(
            self.app
                .model()
                .shelf
                .of_kind(Kind::Levels)
                .filter(is_namesake)
                .map(StoredFile::id),
        );
        let mut earlier = None;
        for id in namesakes {
            let came_in_this_batch = self.taken.iter().any(|(taken, _)| taken.id() == id);
            let stored = files::read_collection(self.app, &id).await;
            if let Some(stored) =
                stored.filter(|stored| !came_in_this_batch && stored.is_edition_of(levels))
            {
                if stored.levels == *levels {
                    return Some(stored);
                }
                earlier.get_or_insert(stored);
            }
        }
        earlier
    }

    /// Overwrites an earlier edition. Unrelated levels that share a name are both kept.
    async fn replace_levels(
        &self,
        file: &StoredFile,
        levels: &Collection,
        bytes: &[u8],
    ) -> Result<Option<StoredFile>, Refusal> {
        let earlier = if self.may_replace {
            self.earlier_edition(file, levels).await
        } else {
            None
        };
        let Some(earlier) = earlier else {
            return Ok(None);
        };
        let stored = earlier.file.clone();
        if earlier.levels.to_bytes() == bytes {
            return Ok(Some(
                files::refresh(self.app, stored, file.clone(), bytes).await,
            ));
        }
        if stored.is_edited {
            let edits = if stored.has_unexported_edits {
                "edits that were never exported"
            } else {
                "been edited here"
            };
            let question = format!("The stored {} has {edits}.", stored.label());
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
                copy: stored.copy,
                ..file.clone()
            },
            bytes,
        )
        .await)
    }
}

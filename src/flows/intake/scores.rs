//! Taking in `.hs` and `.ghs` files, which have to find their collection.

use std::rc::Rc;

use lasertank::formats::ScoreTable;

use super::{Intake, Taken};
use crate::dialogs::boxes;
use crate::model::scores::WaitingFile;
use crate::model::{ImportedScores, Kind, OpenCollection, StoredFile, stem};
use crate::store::files;

impl Intake {
    pub(super) async fn assign_waiting_scores(&self, collection: &OpenCollection) {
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

    pub(super) async fn take_scores(
        &mut self,
        mut file: StoredFile,
        folder: &str,
        bytes: Vec<u8>,
        is_alone: bool,
    ) -> Taken {
        ScoreTable::read(&bytes)?;
        let mut collection = self.collection_for(&file.name, folder).await;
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
            waiting: vec![WaitingFile(bytes)],
        };
        files::import_scores(self.app, file.clone(), addition, collection.as_deref()).await;
        Ok((file, remark))
    }

    /// The collection that a score file is named after: one beside it, one that came with it,
    /// the open one, or any.
    async fn collection_for(&self, name: &str, folder: &str) -> Option<Rc<OpenCollection>> {
        let id = {
            let model = self.app.model();
            let beside = self.collections.iter().filter(|(other, _)| other == folder);
            let taken = beside.chain(&self.collections).map(|(_, file)| file);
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
}

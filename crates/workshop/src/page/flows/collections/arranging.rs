//! What the buttons of Arrange do. Each change is stored at once.

use std::rc::Rc;

use lasertank::formats::LevelNumber;
use lasertank_shell::boxes;
use lasertank_shell::storage::store;
use lasertank_store::StoreError;
use lasertank_store::arranging::{Change, History, Refusal, Step, is_empty};
use lasertank_store::collection::OpenCollection;
use lasertank_store::draft::LevelPlace;
use lasertank_store::files::{Kind, StoredFile};

use crate::page::app::App;
use crate::page::dialogs::arrange::{Action, ArrangeDialog, Contents};
use crate::page::dialogs::collections::{self as dialogs, Chosen};
use crate::page::flows::export::or_refuse;
use crate::page::flows::{browsing, levels};
use crate::page::model::browser::group;

const TITLE: &str = "Arrange";

struct Arranging {
    app: &'static App,
    dialog: ArrangeDialog,
    history: History,
}

/// Shows the dialog, makes the `first` change, and then whichever the author asks for. Returns the
/// collection as they have left it.
pub async fn run(
    app: &'static App,
    file: StoredFile,
    first: Option<Change>,
) -> Option<Rc<OpenCollection>> {
    let (all, own) = boxes::or_report(&file.label(), read(&file).await).await?;
    let history = app.quietly(|model| model.authoring.histories.remove(&own.id));
    let history = history.unwrap_or_default();
    let open = app.model().draft.original.relocated(&own);
    let number = open.and_then(|it| it.classic).map(|it| it.number);
    let contents = Contents::new(all, own, &history);
    let dialog = ArrangeDialog::show(app, contents, number.unwrap_or(LevelNumber::FIRST));
    let mut arranging = Arranging {
        app,
        dialog,
        history,
    };
    if let Some(change) = first {
        arranging.make(change).await;
    }
    while let Some(action) = arranging.dialog.next_action().await {
        arranging.carry_out(action).await;
    }
    let own = arranging.dialog.collection();
    app.quietly(|model| (model.authoring.histories).insert(own.id.clone(), arranging.history));
    levels::follow_source(app).await;
    let group = app.model().browser.query().group.clone();
    if app.model().browser.is_open && group == group::id_of(&file) {
        browsing::ask(app, |browser| {
            browser.ask(|query| query.group = group::id_of(&own.file))
        });
    }
    browsing::read(app).await;
    Some(own)
}

/// All collections, and that of the file.
async fn read(
    file: &StoredFile,
) -> Result<(Vec<Rc<OpenCollection>>, Rc<OpenCollection>), StoreError> {
    let (all, id) = (store().all_collections().await?, file.id());
    let own = match all.iter().find(|it| it.id == id) {
        Some(own) => own.clone(),
        None => store().follow_collection(&id).await?,
    };
    Ok((all, own))
}

impl Arranging {
    /// `None` if there was nothing to do.
    async fn carry_out(&mut self, action: Action) -> Option<()> {
        let own = self.dialog.collection();
        let chosen = self.dialog.highlighted().and_then(|it| own.place(it));
        let change = match action {
            Action::Up | Action::Down => {
                let (chosen, by) = (chosen?, if action == Action::Up { -1 } else { 1 });
                let index = chosen.number.index().checked_add_signed(by)?;
                let neighbour = own.place(LevelNumber::from_index(index)?)?;
                Change::Move(chosen, neighbour.collection, neighbour.number)
            }
            Action::Move => {
                let (chosen, all) = (chosen?, self.dialog.all());
                let (collection, number) = dialogs::ask_place("Move Level", &chosen, &all).await?;
                Change::Move(chosen, collection, number)
            }
            Action::Copy => {
                let (chosen, all) = (chosen?, self.dialog.all());
                let (collection, number) = dialogs::ask_place("Copy Level", &chosen, &all).await?;
                Change::Insert(LevelPlace {
                    collection,
                    number,
                    ..chosen
                })
            }
            Action::Insert => self.ask_insertion(&own).await?,
            Action::Delete => Change::Remove(chosen?),
            Action::Step(step) => return self.take(step).await,
            Action::Rename => return self.rename(&own.file).await,
            Action::Export => {
                super::export(self.app, own.file.clone()).await;
                return Some(());
            }
        };
        self.make(change).await
    }

    /// A level of any collection, or the open one, to go after the highlighted one.
    async fn ask_insertion(&self, own: &OpenCollection) -> Option<Change> {
        const TITLE: &str = "Insert Level";
        let mut all = self.dialog.all();
        all.retain(|it| !is_empty(&it.levels));
        let note = "Insert a copy of a level from a collection, or of the one that is open in the Workshop.";
        let level = match dialogs::choose_collection(TITLE, note, &all, None, "Open &Level").await?
        {
            Chosen::Collection(source) => dialogs::choose_level(TITLE, &source).await?,
            Chosen::Other => {
                let level = self.app.model().classic_level();
                or_refuse(level).await?
            }
        };
        let index = self.dialog.highlighted().map_or(0, |it| it.index() + 1);
        Some(Change::Insert(LevelPlace {
            collection: own.id.clone(),
            number: LevelNumber::from_index(index).unwrap_or(LevelNumber::MAX),
            level,
        }))
    }

    async fn make(&mut self, change: Change) -> Option<()> {
        let outcome = self.history.make(store(), change).await;
        self.show(outcome).await
    }

    async fn take(&mut self, step: Step) -> Option<()> {
        let outcome = self.history.take(store(), step).await.transpose()?;
        self.show(outcome).await
    }

    async fn rename(&self, file: &StoredFile) -> Option<()> {
        let index = boxes::or_report(TITLE, store().files(&[Kind::Levels]).await).await?;
        let typed = dialogs::ask_name("Rename Collection", index, Some(file)).await?;
        let renamed = store().rename(file, &typed).await;
        let renamed = boxes::or_report("It was not renamed", renamed).await?;
        self.read_again(&renamed, None).await
    }

    /// Shows the outcome of a change, which is the change that would take it back.
    async fn show(&self, outcome: Result<Change, Refusal>) -> Option<()> {
        let undo = boxes::or_report("Nothing was changed", outcome).await;
        self.read_again(&self.dialog.collection().file, undo).await
    }

    async fn read_again(&self, file: &StoredFile, undo: Option<Change>) -> Option<()> {
        let (all, own) = boxes::or_report(&file.label(), read(file).await).await?;
        self.dialog
            .update(Contents::new(all, own, &self.history), undo.as_ref());
        Some(())
    }
}

//! The list of stored files.

use std::rc::Rc;

use lasertank_shell::dialog::Answer;

use super::{exports, levels, opening};
use crate::app::App;
use crate::dialogs::{self, boxes, chooser::Chooser};
use crate::model::{Kind, OpenCollection, StoredFile};
use crate::store::files;
use crate::{graphics, language, sounds};

const ACTIONS: [&str; 2] = ["&Export", "&Delete"];
const EXPORT: Answer = Answer::Other(0);
const DELETE: Answer = Answer::Other(1);

pub async fn browse(app: &'static App) {
    let mut highlight = 0;
    loop {
        let stored: Vec<StoredFile> = {
            let model = app.model();
            Kind::ALL
                .into_iter()
                .flat_map(|kind| model.shelf.of_kind(kind))
                .cloned()
                .collect()
        };
        let rows = stored
            .iter()
            .map(|file| vec![file.label(), file.kind.noun().to_owned(), remark(file)])
            .collect();
        let chooser = Chooser {
            title: "Stored Files",
            note: "These are kept in this browser.",
            rows,
            highlight,
        };
        let (answer, Some(index)) = chooser.ask("&Use", &ACTIONS).await else {
            return;
        };
        highlight = index;
        match answer {
            Answer::Yes => return put_to_use(app, &stored[index]).await,
            EXPORT => exports::stored_file(app, &stored[index]).await,
            DELETE => delete(app, &stored[index]).await,
            _ => return,
        }
    }
}

fn remark(file: &StoredFile) -> String {
    match file {
        StoredFile {
            has_unexported_edits: true,
            ..
        } => "edits not exported".into(),
        StoredFile { revision: 0, .. } => "built in".into(),
        _ => file.title.clone(),
    }
}

async fn put_to_use(app: &'static App, file: &StoredFile) {
    match file.kind {
        Kind::Levels => {
            if let Some(collection) = files::read_collection(app, &file.id()).await {
                levels::open_collection(app, collection).await;
            }
        }
        Kind::Graphics | Kind::Bitmaps => graphics::choose(app, Some(file.id())).await,
        Kind::Language => language::apply(app, Some(file.id())).await,
        Kind::Recording => opening::open_recording(app, file, false).await,
        Kind::Scores => levels::go_to(app, dialogs::scores::personal(app).await).await,
        Kind::WorldRecords => levels::go_to(app, dialogs::scores::world(app).await).await,
        Kind::Sound => _ = sounds::named(&file.name).map(|sound| app.speaker.play(sound)),
    }
}

async fn delete(app: &'static App, file: &StoredFile) {
    if file.revision == 0 {
        return boxes::error(&file.name, "The built-in levels cannot be deleted.").await;
    }
    let consequence = match file.kind {
        Kind::Levels if file.has_unexported_edits => {
            "Its edits were never exported, and will be lost."
        }
        Kind::Levels | Kind::Scores => "Scores that you played here are kept.",
        _ => "",
    };
    let question = format!("Delete {} from this browser?\n{consequence}", file.label());
    let is_open = app.model().collection.id == file.id();
    if !boxes::confirm("Delete File", &question, "&Delete").await
        || (is_open && !levels::may_leave(app).await)
    {
        return;
    }
    files::delete(app, &file.id()).await;
    match file.kind {
        Kind::Levels if is_open => {
            let built_in = files::read_collection(app, &StoredFile::built_in().id()).await;
            app.change(|model| {
                model.close_level();
                model.open_collection(
                    built_in.unwrap_or_else(|| Rc::new(OpenCollection::built_in())),
                );
            });
        }
        Kind::Graphics | Kind::Bitmaps if app.model().graphics() == Some(&file.id()) => {
            graphics::choose(app, None).await
        }
        Kind::Language if app.model().settings.language == Some(file.id()) => {
            language::apply(app, None).await
        }
        Kind::Sound => sounds::load(app).await,
        _ => {}
    }
}

//! Stored Files.

use std::rc::Rc;

use lasertank_shell::boxes;
use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;
use lasertank_shell::storage::store;
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::names::sound_named;

use super::{editor, exports, graphics, language, levels, recordings, stored};
use crate::app::App;
use crate::model::Model;

const TITLE: &str = "Stored Files";
const ACTIONS: [&str; 2] = ["&Export", "&Delete"];
const EXPORT: Answer = Answer::Other(0);
const DELETE: Answer = Answer::Other(1);

pub async fn browse(app: &'static App) {
    let mut highlight = 0;
    while let Some(index) = boxes::or_report(TITLE, store().files(&Kind::ALL).await).await {
        let chooser = Chooser {
            title: TITLE,
            note: "These are kept in this browser.",
            rows: index.all().iter().map(row).collect(),
            highlight,
        };
        let (answer, Some(chosen)) = chooser.ask("&Use", &ACTIONS).await else {
            return;
        };
        highlight = chosen;
        let file = &index.all()[chosen];
        match answer {
            Answer::Yes => return put_to_use(app, file).await,
            EXPORT => exports::stored_file(app, file).await,
            DELETE => delete(app, file).await,
            _ => return,
        }
    }
}

fn row(file: &StoredFile) -> Vec<String> {
    let remark = match file.revision {
        _ if file.has_unexported_edits => "edits not exported",
        0 => "built in",
        _ => &file.title,
    };
    vec![file.label(), file.kind.noun().into(), remark.into()]
}

async fn put_to_use(app: &'static App, file: &StoredFile) {
    match file.kind {
        Kind::Levels => levels::open_collection(app, file).await,
        Kind::Graphics | Kind::Bitmaps => graphics::switch_to(app, Some(file.id())).await,
        Kind::Language => language::switch_to(app, Some(file.id())).await,
        Kind::Recording => _ = recordings::open(app, file, false).await,
        Kind::Scores => levels::pick_by_score(app).await,
        Kind::WorldRecords => levels::pick_by_record(app).await,
        Kind::Sound => {
            if let Some(sound) = sound_named(&file.name) {
                app.speaker.play(sound);
            }
        }
        Kind::Damaged => boxes::error(&file.name, "It can only be exported or deleted.").await,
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
    let id = file.id();
    let is_open = app.model().collection.id == id;
    // A draft is asked about afterwards, so that it cannot be saved into this very file.
    let leaves_game = is_open && !app.model().is_drafting();
    if !boxes::confirm("Delete File", &question, "&Delete").await
        || (leaves_game && !levels::may_leave(app).await)
        || boxes::or_report(&file.name, store().delete_file(&id).await)
            .await
            .is_none()
    {
        return;
    }
    stored::reload_files_and_scores(app).await;
    match file.kind {
        Kind::Levels if is_open => leave_deleted_collection(app).await,
        Kind::Graphics | Kind::Bitmaps => {
            app.change(|model| model.link_graphics.take_if(|linked| *linked == id));
            if app.model().settings.graphics == Some(id) {
                super::settings::change(app, |settings| settings.graphics = None);
            }
            graphics::load(app).await;
        }
        Kind::Language if app.model().settings.language == Some(id) => {
            language::switch_to(app, None).await;
        }
        Kind::Sound => app.speaker.load(),
        _ => {}
    }
}

async fn leave_deleted_collection(app: &'static App) {
    let built_in = stored::collection(&StoredFile::built_in()).await;
    let built_in = built_in.unwrap_or_else(|| Rc::new(OpenCollection::built_in()));
    app.change(|model| model.open_collection(built_in));
    if editor::offer_to_save(app).await {
        app.change(Model::close_level);
    }
}

//! The games left in other tabs, open or closed.

use lasertank_shell::dialog::Answer;
use wasm_bindgen::JsValue;

use crate::app::App;
use crate::dialogs::{boxes, chooser::Chooser};
use crate::graphics;
use crate::store::desk::Desk;
use crate::store::tabs;

const TITLE: &str = "Unfinished Games";

pub async fn browse(app: &'static App) {
    loop {
        let own = tabs::own_id();
        let mut desks = tabs::list(app).await;
        desks.retain(|(id, desk)| desk.has_work() && Some(id) != own.as_ref());
        if desks.is_empty() {
            return boxes::message(TITLE, "There are none. A game that you leave in another tab, or by following a link, waits here.").await;
        }
        let rows = desks.iter().map(|(_, desk)| row(desk)).collect();
        let chooser = Chooser {
            title: TITLE,
            note: "Your present game joins this list if you open another.",
            rows,
            highlight: 0,
        };
        let (answer, Some(index)) = chooser.ask("&Open", &["&Delete"]).await else {
            return;
        };
        let (id, desk) = &desks[index];
        match answer {
            Answer::Yes => {
                tabs::resume(app, id, desk).await;
                return graphics::load(app).await;
            }
            Answer::Other(_) => delete(app, id).await,
            _ => return,
        }
    }
}

async fn delete(app: &'static App, id: &str) {
    if boxes::confirm(TITLE, "Delete this unfinished game?", "&Delete").await
        && !tabs::remove(app, id).await
    {
        boxes::message(TITLE, "That game is open in another tab.").await;
    }
}

fn row(desk: &Desk) -> Vec<String> {
    let level = desk
        .attempt
        .as_ref()
        .and_then(|attempt| Some(format!("{} {}", attempt.number, attempt.level()?.name)));
    let level = desk
        .unsaved_draft
        .as_ref()
        .map(|name| format!("Draft: {name}"))
        .or(level);

    let date = js_sys::Date::new(&(desk.changed as f64).into())
        .to_locale_date_string("default", &JsValue::UNDEFINED);
    vec![
        level.unwrap_or_default(),
        desk.collection_name.clone(),
        date.into(),
    ]
}

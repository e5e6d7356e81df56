//! Select Graphics Set.

use std::rc::Rc;

use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, div, el};
use lasertank_shell::widgets::{buttons, group, paragraph, toggle};
use wasm_bindgen_futures::spawn_local;

use super::boxes;
use super::chooser::plain_list;
use crate::app::App;
use crate::input::{Purpose, pick_files};
use crate::model::{FileId, Kind};
use crate::words;

/// A page has no graphics folder, so Change Directory opens files.
const OPEN_SETS: Answer = Answer::Other(0);
const NO_USER_GRAPHICS: Answer = Answer::Other(1);

fn switch_to(app: &'static App, id: Option<FileId>) {
    spawn_local(crate::graphics::choose(app, id));
}

pub async fn choose(app: &'static App) {
    let dialog = Dialog::with_running_clock();
    let is_previewing = move || app.model().previews_opening;
    let preview = toggle(&words::VIEW_OPENING.text(), &app.watch, is_previewing)
        .on_click(move || app.change(|model| model.previews_opening ^= true));
    let open = dialog
        .button(&words::CHANGE_DIRECTORY.text(), OPEN_SETS)
        .attr("title", "Open .ltg files, or Game.BMP with Mask.BMP");
    let close = dialog.default_button(&words::CLOSE.text(), Answer::Yes);
    let choices = div("column")
        .child(div("row").children([internal(app), user(app, &dialog)]))
        .child(sets(app));
    let body = div("form graphics")
        .child(group(&words::SELECT_ONE.text()).child(choices))
        .child(buttons([preview, open, close]))
        .bind_child(
            &app.watch,
            move || app.screen.borrow().version(),
            move || description(app),
        );
    let answer = dialog.show(&words::GRAPHICS_TITLE.text(), body).await;
    app.change(|model| model.previews_opening = false);
    let (title, missing) = (words::ERROR_TITLE.text(), words::NO_USER_GRAPHICS.text());
    if answer == OPEN_SETS
        || (answer == NO_USER_GRAPHICS && boxes::confirm(&title, &missing, "&Open Them...").await)
    {
        pick_files(app, Purpose::Graphics);
    }
}

fn internal(app: &'static App) -> El {
    toggle(&words::INTERNAL_GRAPHICS.text(), &app.watch, move || {
        app.model().graphics().is_none()
    })
    .on_click(move || switch_to(app, None))
}

/// The loose pair that was opened last.
fn user(app: &'static App, dialog: &Dialog) -> El {
    let pair = app
        .model()
        .shelf
        .of_kind(Kind::Bitmaps)
        .max_by_key(|pair| pair.copy)
        .map(|pair| pair.id());
    let (shown, dialog) = (pair.clone(), dialog.clone());
    toggle(&words::USER_GRAPHICS.text(), &app.watch, move || {
        shown.is_some() && app.model().graphics() == shown.as_ref()
    })
    .on_click(move || match pair {
        Some(_) => switch_to(app, pair.clone()),
        None => dialog.close(NO_USER_GRAPHICS),
    })
}

fn sets(app: &'static App) -> El {
    let sets = app.model().shelf.graphics_sets();
    if sets.is_empty() {
        return paragraph("No sets have been opened yet. Change Directory opens .ltg files.");
    }
    let current = sets
        .iter()
        .position(|set| Some(&set.id()) == app.model().graphics());
    let rows = sets
        .iter()
        .map(|set| vec![set.title.clone(), set.label()])
        .collect();
    let moved = Rc::new(move |index: usize| switch_to(app, Some(sets[index].id())));
    let (view, _) = plain_list("Graphics sets", rows, current.unwrap_or(0), moved);
    view.bind_flag(&app.watch, "data-unchosen", move || {
        app.model().graphics().is_none()
    })
}

fn description(app: &'static App) -> Option<El> {
    app.model().graphics()?;
    let screen = app.screen.borrow();
    let about = div("column")
        .child(el("h2", "").text(&words::SET_DESCRIPTION.text()))
        .child(
            div("etched description")
                .attr("tabindex", "0")
                .text(&screen.set().description.multiline()),
        )
        .child(paragraph(&format!(
            "{} {}",
            words::AUTHOR.text().trim(),
            screen.set().author
        )));
    Some(about)
}

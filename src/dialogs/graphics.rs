//! Select Graphics Set.

use std::rc::Rc;

use lasertank_shell::boxes;
use lasertank_shell::chooser::plain_list;
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, div, el};
use lasertank_shell::widgets::{buttons, group, paragraph, toggle};
use lasertank_shell::words::ERROR_TITLE;
use lasertank_store::files::{FileId, Kind};

use crate::app::App;
use crate::words;

/// A page has no graphics folder, so Change Directory opens files.
const OPEN_SETS: Answer = Answer::Other(0);
const NO_USER_GRAPHICS: Answer = Answer::Other(1);
const GET_MORE: Answer = Answer::Other(2);

/// Where the player wants more sets from.
pub enum Source {
    Disk,
    Catalogue,
}

/// Puts a stored set, or the built-in one, to use.
type Switch = Rc<dyn Fn(Option<FileId>)>;

/// Says whether the player wants more sets.
pub async fn show(app: &'static App, switch: Switch) -> Option<Source> {
    let dialog = Dialog::with_running_clock();
    let is_previewing = move || app.model().previews_opening;
    let preview = toggle(&words::VIEW_OPENING.text(), &app.watch, is_previewing)
        .on_click(move || app.change(|model| model.previews_opening ^= true));
    let open = dialog
        .button(&words::CHANGE_DIRECTORY.text(), OPEN_SETS)
        .attr("title", "Open .ltg files, or Game.BMP with Mask.BMP");
    let close = dialog.default_button(&words::CLOSE.text(), Answer::Yes);
    let choices = div("column")
        .child(div("row").children([
            internal(app, switch.clone()),
            user(app, &dialog, switch.clone()),
            dialog.button("Get &More...", GET_MORE),
        ]))
        .child(sets(app, switch));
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
    let (title, missing) = (ERROR_TITLE.text(), words::NO_USER_GRAPHICS.text());
    match answer {
        OPEN_SETS => Some(Source::Disk),
        GET_MORE => Some(Source::Catalogue),
        NO_USER_GRAPHICS => {
            let wants_them = boxes::confirm(&title, &missing, "&Open Them...").await;
            wants_them.then_some(Source::Disk)
        }
        _ => None,
    }
}

fn internal(app: &'static App, switch: Switch) -> El {
    toggle(&words::INTERNAL_GRAPHICS.text(), &app.watch, move || {
        app.model().graphics().is_none()
    })
    .on_click(move || switch(None))
}

/// The loose pair that was opened last.
fn user(app: &'static App, dialog: &Dialog, switch: Switch) -> El {
    let pair = app
        .model()
        .files
        .of_kind(Kind::Bitmaps)
        .max_by_key(|pair| pair.copy)
        .map(|pair| pair.id());
    let (shown, dialog) = (pair.clone(), dialog.clone());
    toggle(&words::USER_GRAPHICS.text(), &app.watch, move || {
        shown.is_some() && app.model().graphics() == shown.as_ref()
    })
    .on_click(move || match pair {
        Some(_) => switch(pair.clone()),
        None => dialog.close(NO_USER_GRAPHICS),
    })
}

fn sets(app: &'static App, switch: Switch) -> El {
    let sets = app.model().files.graphics_sets();
    if sets.is_empty() {
        return paragraph(
            "No sets have been opened yet. Get More has the community's, and Change Directory opens .ltg files.",
        );
    }
    let current = sets
        .iter()
        .position(|set| Some(&set.id()) == app.model().graphics());
    let rows = sets
        .iter()
        .map(|set| vec![set.title.clone(), set.label()])
        .collect();
    let moved = Rc::new(move |index: usize| switch(Some(sets[index].id())));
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

//! The shelf: the player's totals, the stored collections, and those still to fetch.

use lasertank::formats::Difficulty;
use lasertank_shell::view::{El, div, el, span};
use lasertank_shell::widgets::button;
use lasertank_store::catalogue::Pack;

use crate::page::app::App;
use crate::page::commands::Command;
use crate::page::flows::browsing::{self, ask};
use crate::page::flows::{collections, deleting};
use crate::page::model::browser::group::{Group, Tally};
use crate::page::view::wording::{counted, number};
use crate::page::view::{command_button, version_of};

const NEWER_EDITIONS: &str = "The community publishes new levels and records each month. Download Updates.zip from laser-tank.com and drop it on this page to bring yours up to date.";

pub fn view(app: &'static App) -> El {
    let total = move |label, count: fn(&Tally) -> usize| {
        let count = el("b", "").bind_text(&app.watch, move || {
            number(count(&app.model().browser.total()))
        });
        div("counter").children([count, span("", label)])
    };
    let totals = div("row totals").children([
        total("solved", |it| it.total.solved),
        total("records tied", |it| it.records_tied),
        total("records beaten", |it| it.records_beaten),
    ]);
    let version = move || {
        let browser = &app.model().browser;
        let groups = browser.groups().iter().map(|it| (it.version, it.tally));
        let to_fetch = browser.to_fetch.iter().map(|pack| &pack.name);
        version_of((Vec::from_iter(groups), Vec::from_iter(to_fetch)))
    };
    let tools = div("shelf-tools").children([
        command_button(app, Command::Open, "Open Files..."),
        command_button(app, Command::NewCollection, "New Collection..."),
        command_button(app, Command::SendRecords, "Send Records..."),
    ]);
    el("nav", "shelf")
        .attr("aria-label", "Collections")
        .child(totals)
        .child(div("").bind_child(&app.watch, version, move || Some(rows(app))))
        .child(el("p", "note").bind_text(&app.watch, move || {
            app.model().browser.catalogue_failure.clone()
        }))
        .children([tools, el("p", "note").text(NEWER_EDITIONS)])
}

fn rows(app: &'static App) -> El {
    let browser = &app.model().browser;
    let groups = browser
        .groups()
        .iter()
        .filter(|group| !group.cards.is_empty() || group.collection().is_some());
    let stored = groups
        .map(|group| row(app, &group.id, &group.name, &group.tally).children(tools(app, group)));
    let to_fetch = browser.to_fetch.iter().map(|pack| row_to_fetch(app, pack));
    let heading = (!browser.to_fetch.is_empty()).then(|| el("h3", "").text("Still to fetch"));
    div("shelf-rows")
        .child(row(app, "", "All levels", &browser.total()))
        .children(stored.chain(heading).chain(to_fetch))
}

fn row(app: &'static App, id: &str, name: &str, tally: &Tally) -> El {
    let [chosen, shown] = [id.to_owned(), id.to_owned()];
    let choose = move || {
        app.change(|model| model.browser.drawer = None);
        ask(app, |browser| {
            browser.ask(|query| query.group.clone_from(&chosen))
        });
    };
    let solved = format!(
        "{} / {}",
        number(tally.total.solved),
        number(tally.total.all)
    );
    let row = el("button", "shelf-choice")
        .attr("aria-label", name)
        .bind_attr(&app.watch, "aria-pressed", move || {
            (app.model().browser.query().group == shown).to_string()
        })
        .children([el("b", "").text(name), span("", &solved), progress(tally)])
        .on_click(choose);
    div("shelf-row").child(row)
}

/// A part for each difficulty, as wide as its share of the levels and as full as it is solved.
fn progress(tally: &Tally) -> El {
    let names = Difficulty::ALL
        .map(Difficulty::name)
        .into_iter()
        .chain(["Unrated"]);
    let parts = names
        .zip(tally.by_difficulty)
        .filter(|(_, count)| count.all > 0);
    div("progress").children(parts.map(|(name, count)| {
        let solved = (100 * count.solved).div_ceil(count.all);
        el("i", "")
            .attr("data-difficulty", name)
            .attr(
                "title",
                &format!("{name}: {} of {} solved", count.solved, count.all),
            )
            .attr("style", &format!("flex:{};--solved:{solved}%", count.all))
    }))
}

/// They show under the chosen collection.
fn tools(app: &'static App, group: &Group) -> Option<El> {
    let file = &group.collection()?.file;
    let [arranged, exported, deleted] = [(); 3].map(|()| file.clone());
    let delete = button("Delete").attr_if(file.revision == 0, "disabled", "");
    Some(div("row fill collection-tools").children([
        button("Arrange...").on_click(move || app.run(collections::arrange(app, arranged.clone()))),
        button("Export...").on_click(move || app.run(collections::export(app, exported.clone()))),
        delete.on_click(move || app.run(deleting::collection(app, deleted.clone()))),
    ]))
}

fn row_to_fetch(app: &'static App, pack: &Pack) -> El {
    let wanted = pack.clone();
    let about = format!("{}. {}", counted(pack.levels, "level"), pack.credit);
    let get = button("Get").attr("aria-label", &format!("Get {}", pack.name));
    div("shelf-row to-fetch").children([
        el("b", "").text(&pack.name),
        get.on_click(move || browsing::fetch(app, vec![wanted.clone()])),
        span("", &about).attr("title", &about),
    ])
}

/// The one button that gets every level.
pub fn offer(app: &'static App) -> El {
    let text = move || {
        let packs = &app.model().browser.to_fetch;
        let levels = packs.iter().map(|pack| pack.levels).sum();
        let megabytes = packs
            .iter()
            .map(Pack::bytes)
            .sum::<usize>()
            .div_ceil(1_000_000);
        format!(
            "{} by the LaserTank community, {megabytes} MB",
            counted(levels, "more level")
        )
    };
    let get = button("Get All Levels")
        .attr("data-default", "")
        .on_click(move || {
            let packs = app.model().browser.to_fetch.clone();
            browsing::fetch(app, packs);
        });
    div("row level-offer")
        .bind_flag(&app.watch, "hidden", move || {
            app.model().browser.to_fetch.is_empty()
        })
        .children([el("p", "").bind_text(&app.watch, text), get])
}

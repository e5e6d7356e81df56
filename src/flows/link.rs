//! Following a link to the page, and keeping the level that it holds.

use std::rc::Rc;

use lasertank::formats::link::LinkError;
use lasertank::formats::{Collection, LevelNumber, Recording};
use lasertank_shell::fetch::Address;
use lasertank_shell::link::{self, Link};
use lasertank_shell::storage::{import, or_notice, store, tab_notes};
use lasertank_shell::view::always_on;
use lasertank_shell::words::ERROR_TITLE;
use lasertank_shell::{boxes, dialog};
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::import::Import;
use lasertank_store::linked::KEPT_NAME;
use lasertank_store::tabs::{Parts, StoredTab};

use super::recordings::{self, Located};
use super::{downloads, endings, graphics, opening, stored, tabs};
use crate::app::App;
use crate::model::Model;

/// Goes to the Workshop if the address holds one of its own levels, and says whether it does.
pub fn pass_to_workshop() -> bool {
    let go = |address: String| gloo::utils::window().location().replace(&address).is_ok();
    Link::of_page().in_workshop().is_some_and(go)
}

/// Follows the links that differ from the address only after the `#`, for which no page loads.
pub fn listen(app: &'static App) {
    let on_address = move || {
        if pass_to_workshop() {
            return;
        }
        let link = Link::of_page();
        let wants_playback = link.has_recording() && !link::was_followed();
        if link.text() != app.link().text() || wants_playback {
            dialog::dismiss();
            super::run_without_fail(app, turn_to(app, link));
        }
    };
    always_on(&gloo::utils::window(), "popstate", move |_| on_address());
    if Link::of_page().text() != app.link().text() {
        on_address();
    }
}

/// Does what loading the page would. The state that the tab had so far stays stored as it is.
async fn turn_to(app: &'static App, link: Link) {
    if let Err(error) = link.fragment.levels() {
        link::replace_address(&app.link().text());
        link::mark_followed();
        return report(error, "").await;
    }
    endings::reward_victory(app).await;
    app.save_tab_anew();
    app.save_tab_with(None);
    app.change(Model::clear_for_link);
    app.use_link(link.clone());
    let has_resumed = tabs::resume_at_start(app, false).await;
    graphics::load(app).await;
    if !has_resumed && !link.is_empty() {
        follow(app).await;
    }
}

/// Shows what the link points at. It adds files, and changes neither a stored one nor a choice.
///
/// A reload follows the link again until all its files have come. The game played meanwhile goes
/// on if that brings no other levels, and otherwise waits under Unfinished Games.
pub async fn follow(app: &'static App) {
    let earlier = game_before_reload(app).await;
    link::mark_followed();
    app.change(|model| model.is_linked_level = true);
    if show(app, &app.link()).await {
        return app.note_followed();
    }
    let has_other_levels = |earlier: &StoredTab| {
        let model = app.model();
        model.play.is_some() && model.collection.id != earlier.tab.state.collection
    };
    if let Some(earlier) = earlier.filter(|earlier| !has_other_levels(earlier)) {
        tabs::carry_on(app, &earlier).await;
        graphics::load(app).await;
    }
}

/// What this tab last played or edited at this address.
async fn game_before_reload(app: &App) -> Option<StoredTab> {
    let id = tab_notes::get(&app.tab_id_note())?;
    let stored = or_notice("Your last game could not be read", store().tabs().await)?;
    let mut own = stored.into_iter().find(|stored| stored.id == id)?;
    // It is this tab's, even if another has taken a copy.
    own.tab.state.taken = Parts::default();
    (own.tab.state.attempt.is_some() || own.tab.state.is_editing).then_some(own)
}

/// Says whether every file came.
async fn show(app: &'static App, link: &Link) -> bool {
    let set = fetch(app, link.graphics.as_deref(), Kind::Graphics).await;
    if let Some(set) = &set {
        app.change(|model| model.link_graphics = Some(set.id()));
        graphics::load(app).await;
    }
    let (collection, asked) = match link.fragment.levels() {
        Ok(Some(levels)) => {
            let (collection, asked) = held_levels(levels, link).await;
            (Some(collection), asked)
        }
        Ok(None) if link.levels.is_none() && link.level.is_none() => (None, None),
        Ok(None) => match named_levels(app, link).await {
            None => return false,
            named => (named, link.level.clone()),
        },
        Err(error) => {
            report(error, "").await;
            return false;
        }
    };
    let mut number = None;
    if let Some(collection) = &collection {
        app.change(|model| model.open_collection(collection.clone()));
        number = asked.as_ref().and_then(|asked| asked.parse().ok());
    }
    let recording = find_recording(app, link, number).await;
    let is_whole =
        set.is_some() == link.graphics.is_some() && recording.is_some() == link.has_recording();
    match recording {
        Some(located) => recordings::watch(app, located).await,
        None if collection.is_some() => {
            let number = level_asked_for(app, asked.as_deref()).await;
            app.change(|model| model.load_level(number));
        }
        None => {}
    }
    is_whole
}

async fn report(error: LinkError, remark: &str) {
    boxes::message(&ERROR_TITLE.text(), &format!("{error}\n{remark}")).await;
}

/// The levels that a link has an address for, or else the built-in ones.
async fn named_levels(app: &'static App, link: &Link) -> Option<Rc<OpenCollection>> {
    let file = match link.levels.as_deref() {
        None => StoredFile::built_in(),
        address => fetch(app, address, Kind::Levels).await?,
    };
    stored::collection(&file).await
}

/// The levels inside a link, and which to show. A lone one that has been kept opens where it is.
async fn held_levels(levels: Collection, link: &Link) -> (Rc<OpenCollection>, Option<String>) {
    if levels.len() == 1
        && let Some(level) = levels.get(LevelNumber::FIRST)
        && let Some(Some(kept)) = or_notice(KEPT_NAME, store().kept_levels().await)
        && let Some(number) = kept.number_of(LevelNumber::FIRST, level)
    {
        return (kept, Some(number.to_string()));
    }
    let asked = link.level.clone().filter(|_| levels.len() > 1);
    let linked = Rc::new(OpenCollection::linked(levels));
    (linked, asked.or(Some(LevelNumber::FIRST.to_string())))
}

async fn level_asked_for(app: &'static App, asked: Option<&str>) -> LevelNumber {
    let collection = app.model().collection.clone();
    if let Some(asked) = asked {
        let last = collection.levels.last_number();
        match asked.trim().parse() {
            Ok(number) if number <= last => return number,
            _ => {
                boxes::error(
                    &collection.file.name,
                    &format!("There is no level {asked}. Its levels are 1 to {last}."),
                )
                .await
            }
        }
    }
    app.model()
        .eligible_after(None)
        .unwrap_or(LevelNumber::FIRST)
}

/// A link's recording with its level. `asked` is the level that would show without it.
async fn find_recording(
    app: &'static App,
    link: &Link,
    asked: Option<LevelNumber>,
) -> Option<Located> {
    let (name, recording) = read_recording(app, link).await?;
    let open = app.model().collection.clone();
    let held = link.fragment.levels().ok().flatten();
    let within = Located::within(open.clone(), &recording);
    match (held, asked.filter(|&it| open.levels.get(it).is_some())) {
        // It has come with its level, whatever that is called.
        (Some(held), Some(number)) if held.len() == 1 || within.is_none() => {
            Some(Located::new(open, number, recording))
        }
        (held, _) if within.is_some() && (link.levels.is_some() || held.is_some()) => within,
        _ => recordings::locate(app, &name, &recording).await,
    }
}

/// A link's recording, with what to call it.
async fn read_recording(app: &'static App, link: &Link) -> Option<(String, Recording)> {
    match link.fragment.recording() {
        Ok(Some(recording)) => Some(("The link".into(), recording)),
        Ok(None) => {
            let file = fetch(app, link.recording.as_deref(), Kind::Recording).await?;
            let recording = recordings::read(&file).await?;
            Some((file.name, recording))
        }
        Err(error) => {
            report(error, "Its game cannot be shown.").await;
            None
        }
    }
}

/// The stored file for an address, downloaded now if the server can be reached.
async fn fetch(app: &'static App, address: Option<&str>, kind: Kind) -> Option<StoredFile> {
    let address = boxes::or_report("The link", Address::parse(address?)).await?;
    let index = boxes::or_report("The link", store().files(&[kind]).await).await?;
    let from_there = index
        .all()
        .iter()
        .filter(|it| it.address == Some(address.href()));
    let known = from_there.max_by_key(|known| known.copy);
    let mut import = Import::default();
    import.only = Some(kind);
    downloads::add(&mut import, &address, known.is_some()).await;
    let report = opening::store_all(app, import).await;
    import::sum_up(&report).await;
    report.taken_of(&[kind]).first().copied().or(known).cloned()
}

/// Keep This Level. The game goes on.
pub async fn keep(app: &'static App) {
    const NOT_KEPT: &str = "The level was not kept";
    if !app.model().can_keep_level() {
        return;
    }
    let linked = app.model().collection.clone();
    let kept = store().keep_levels(&linked.levels).await;
    let Some(kept) = boxes::or_report(NOT_KEPT, kept).await else {
        return;
    };
    let Some(kept) = kept else {
        return boxes::error(NOT_KEPT, &format!("{KEPT_NAME} cannot take it.")).await;
    };
    app.change(|model| model.note_kept(kept));
    stored::reload_files(app).await;
    let number = app.model().level_number().unwrap_or(LevelNumber::FIRST);
    let text = format!("It is level {number} of {KEPT_NAME}, under Extras > Stored Files.");
    boxes::message("Level Kept", &text).await;
}

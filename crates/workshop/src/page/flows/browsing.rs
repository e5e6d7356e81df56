//! The Level Browser: its address, what it reads, and the ways out of it.

use std::rc::Rc;

use lasertank::formats::LevelNumber;
use lasertank_shell::boxes;
use lasertank_shell::frames::after_next_frame;
use lasertank_shell::storage::{catalogue, crossing, or_notice, store};
use lasertank_store::catalogue::Pack;
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::Kind;
use lasertank_store::games::Board;
use lasertank_store::handover::Handover;
use lasertank_store::workshop::{Document, Folder};
use lasertank_store::{Result, StoreError, tabs};
use wasm_bindgen_futures::spawn_local;

use super::{levels, link, visit};
use crate::page::address;
use crate::page::app::App;
use crate::page::model::Model;
use crate::page::model::browser::card::Progress;
use crate::page::model::browser::group::{self, Contents, Group, OwnLevel};
use crate::page::model::browser::query::Query;
use crate::page::model::browser::{Browser, Spot};
use crate::page::model::draft::{Draft, DraftHead};
use crate::page::model::source::{Original, Source, read_level};

/// Opens it over the Workshop, on the open level.
pub async fn open(app: &'static App) {
    if app.model().browser.is_open {
        return;
    }
    let query = Query {
        group: app.model().group_id(),
        is_for_workshop: true,
        ..Query::default()
    };
    address::push(Some(&query));
    show(app, query, |model| {
        let draft_id = model
            .draft
            .hold
            .draft_id()
            .filter(|_| model.draft.is_unsaved());
        let index_on = |group: &Group| group.index_of(model.source(), draft_id.as_deref());
        model.browser.wanted_spot = Some(Spot {
            position: model.browser.position_of(index_on),
            ..Spot::default()
        });
    });
}

/// Opens the next or the previous level. Past either end, and from a level that is in no series,
/// the browser opens. In the editor, a level's draft opens in its place.
pub async fn step(app: &'static App, by: isize) {
    let source = app.model().source().clone();
    let next = match source {
        Source::Puzzle(index) => Source::Puzzle(index.wrapping_add_signed(by)),
        Source::Collection(id, index) => Source::Collection(id, index.wrapping_add_signed(by)),
        _ => return open(app).await,
    };
    let is_editing = app.model().is_editing;
    let read = match levels::latest_draft_of(&next).await.filter(|_| is_editing) {
        Some(id) => levels::read_draft(&id).await,
        None => levels::read_level_at(&next).await,
    };
    match read {
        Ok(None) => open(app).await,
        read => _ = levels::enter(app, read, is_editing).await,
    }
}

/// Shows whichever of the two the address asks for, as at the start and after Back.
pub async fn follow_address(app: &'static App) {
    let Some(query) = address::query() else {
        return show_workshop(app);
    };
    show(app, query, |_| {});
    app.change(|model| model.browser.wanted_spot = address::spot().or(model.browser.wanted_spot));
}

/// `on_first_groups` runs once the chosen group is there. No flow waits for the reading.
fn show(app: &'static App, query: Query, on_first_groups: fn(&mut Model)) {
    app.change(|model| {
        (model.browser.is_open, model.browser.is_loading) = (true, true);
        model.browser.drawer = None;
        model.browser.ask(|asked| *asked = query);
    });
    spawn_local(read_with(app, on_first_groups));
}

/// Changes what is asked for, and has the address remember it.
pub fn ask(app: &'static App, change: impl FnOnce(&mut Browser)) {
    app.change(|model| change(&mut model.browser));
    address::replace(app.model().browser.query());
}

/// Brings it up to date with the store, if it is open. Each group shows as soon as it is read.
pub async fn read(app: &'static App) {
    read_with(app, |_| {}).await;
}

async fn read_with(app: &'static App, on_first_groups: fn(&mut Model)) {
    if !app.model().browser.is_open {
        return;
    }
    let reading = app.change(|model| {
        model.browser.is_loading = true;
        model.browser.readings += 1;
        model.browser.readings
    });
    let is_latest = || app.model().browser.readings == reading;
    let read = read_all(app, &is_latest, on_first_groups).await;
    or_notice("Your levels could not all be read", read);
    if is_latest() {
        app.change(|model| model.browser.is_loading = false);
        read_catalogue(app).await;
    }
}

/// Offline that may fail, which is no reason for a warning across the page.
async fn read_catalogue(app: &'static App) {
    let (packs, failure) = match catalogue::collections_to_fetch().await {
        Ok(packs) => (packs, String::new()),
        Err(cause) => (
            Vec::new(),
            format!("The community's collections cannot be listed. {cause}"),
        ),
    };
    app.change(|model| {
        model.browser.to_fetch = packs;
        model.browser.catalogue_failure = failure;
    });
}

/// Downloads some of the community's collections. A second click adds nothing.
pub fn fetch(app: &'static App, packs: Vec<Pack>) {
    if !app.quietly(|model| std::mem::replace(&mut model.browser.is_fetching, true)) {
        app.run(fetch_and_read(app, packs));
    }
}

async fn fetch_and_read(app: &'static App, packs: Vec<Pack>) {
    catalogue::get(&packs).await;
    // Reading them takes a while, in which they must not be offered again.
    read_catalogue(app).await;
    app.quietly(|model| model.browser.is_fetching = false);
    visit::catch_up(app).await;
}

/// One collection that cannot be read does not hide the others.
async fn read_all(
    app: &'static App,
    is_latest: &dyn Fn() -> bool,
    on_first_groups: fn(&mut Model),
) -> Result<()> {
    let mut files = store().files(&[Kind::Levels]).await?.all().to_vec();
    let chosen = app.model().browser.query().group.clone();
    files.sort_by_key(|file| (group::id_of(file) != chosen, file.revision != 0));
    let is_stored = |group: &Group| {
        (group.collection()).is_none_or(|it| files.iter().any(|file| file.id() == it.id))
    };
    app.change(|model| model.browser.retain(is_stored));
    let mut outcome = Ok(());
    for (place, file) in files.iter().enumerate() {
        match store().cached_collection(file).await {
            _ if !is_latest() => break,
            Ok(collection) => {
                app.change(|model| model.browser.put(Contents::Collection(collection)))
            }
            Err(StoreError::Gone) => {}
            Err(error) => outcome = Err(error),
        }
        if place == 0 {
            app.change(|model| model.browser.put(Contents::Puzzles));
            outcome = outcome.and(read_own(app).await);
            app.change(on_first_groups);
            // The first thumbnails need not wait for the scores.
            after_next_frame().await;
            outcome = outcome.and(read_progress(app).await);
        }
    }
    outcome
}

async fn read_own(app: &'static App) -> Result<()> {
    let read_draft = |bytes: &[u8]| Some(DraftHead::read(bytes)?.level);
    let mut found = store().documents(Folder::Levels, &read_level).await?;
    found.extend(store().documents(Folder::Drafts, &read_draft).await?);
    let mut own = Vec::from_iter(found.into_iter().map(|(document, level)| OwnLevel {
        is_unstored: document.folder == Folder::Levels && store().is_level_unstored(&document.id),
        document,
        level,
    }));
    own.sort_by(|one, other| other.document.id.cmp(&one.document.id));
    app.change(|model| model.browser.put(Contents::Own(own)));
    Ok(())
}

async fn read_progress(app: &'static App) -> Result<()> {
    let (scores, marks) = (store().scores().await?, store().marks().await?);
    let states = store().tabs().await?;
    let own_id = crossing::classic_state();
    let own = states.iter().find(|it| Some(&it.id) == own_id.as_ref());
    let state = own.or_else(|| tabs::latest(&states));
    let attempt = state.and_then(|it| it.tab.state.attempt.as_ref()?.level());
    app.change(|model| {
        model.browser.use_progress(Progress { scores, marks });
        model.browser.classic_level = attempt.map(|(_, level)| level.name.to_string());
    });
    Ok(())
}

pub fn toggle_favourite(app: &'static App, board: Board) {
    let is_favourite = !app.model().browser.is_favourite(&board);
    app.change(|model| model.browser.set_favourite(&board, is_favourite));
    spawn_local(async move {
        let stored = store().set_favourite(&board, is_favourite).await;
        or_notice("Your favourite could not be stored", stored);
    });
}

/// A level of the grid, by what stays true while the groups change.
#[derive(Clone)]
pub enum Choice {
    Classic(Rc<OpenCollection>, usize),
    Puzzle(usize),
    Own(Document),
}

impl Choice {
    pub fn new(group: &Group, index: usize) -> Self {
        match &group.contents {
            Contents::Collection(collection) => Self::Classic(collection.clone(), index),
            Contents::Puzzles => Self::Puzzle(index),
            Contents::Own(own) => Self::Own(own[index].document.clone()),
        }
    }
}

/// Opens a level on the page that the player has come from, if it can be played there.
pub async fn take(app: &'static App, choice: Choice) {
    let is_for_workshop = app.model().browser.query().is_for_workshop;
    match is_for_workshop {
        true => study(app, choice).await,
        false => play(app, choice).await,
    }
}

/// Opens a classic level on the classic page, and any other in the Workshop.
pub async fn play(app: &'static App, choice: Choice) {
    match &choice {
        Choice::Classic(collection, index) => {
            let number = LevelNumber::from_index(*index);
            crossing::to_classic(number.and_then(|it| Handover::of_level(collection, it))).await;
        }
        _ => study(app, choice).await,
    }
}

/// Opens a level in the Workshop, for editing or for playing: whichever the player was doing.
pub async fn study(app: &'static App, choice: Choice) {
    let is_open = app.model().browser.is_open;
    let is_shown =
        |source: &Source| app.model().source() == source && !app.model().draft.is_unsaved();
    let source = match &choice {
        Choice::Classic(collection, index) => Source::Collection(collection.id.clone(), *index),
        Choice::Puzzle(index) => Source::Puzzle(*index),
        Choice::Own(document) => Source::Own(document.id.clone()),
    };
    let open_draft = app.model().draft.hold.draft_id();
    let read = match choice {
        // A double click has asked twice.
        _ if !is_open => return,
        // Opening it again would lose its undo steps.
        _ if is_shown(&source) => return close(app),
        Choice::Own(it) if Some(&it.id) == open_draft.as_ref() => return close(app),
        Choice::Own(it) if it.folder == Folder::Drafts => levels::read_draft(&it.id).await,
        Choice::Classic(it, index) => {
            Ok(Original::in_collection(&it, index).map(|it| Draft::new(it, None)))
        }
        _ => levels::read_level_at(&source).await,
    };
    let is_editing = app.model().is_editing && app.model().browser.query().is_for_workshop;
    if levels::enter(app, read, is_editing).await {
        close(app);
    }
}

/// Shows the Workshop. Back returns to the browser.
pub fn close(app: &'static App) {
    if app.model().browser.is_open {
        address::push(None);
        link::restore_address(app);
        show_workshop(app);
    }
}

fn show_workshop(app: &'static App) {
    if app.change(|model| std::mem::take(&mut model.browser.is_open)) {
        app.run(visit::read_standing(app));
    }
}

/// Returns to the page that the player has come from, as they left it.
pub async fn leave(app: &'static App) {
    let is_for_workshop = app.model().browser.query().is_for_workshop;
    match is_for_workshop {
        true => close(app),
        false => crossing::to_classic(None).await,
    }
}

/// Continue. A newcomer begins with the first of the built-in levels.
pub async fn carry_on(app: &'static App) {
    let (is_here, has_classic) = (
        app.model().continues_here(),
        app.model().browser.classic_level.is_some(),
    );
    if is_here {
        close(app);
    } else if has_classic {
        crossing::to_classic(None).await;
    } else {
        play(app, Choice::Classic(OpenCollection::built_in().into(), 0)).await;
    }
}

/// Pick one for me.
pub async fn pick(app: &'static App) {
    let choice = {
        let browser = &app.model().browser;
        let found = browser
            .pick(js_sys::Math::random())
            .and_then(|it| browser.at(it));
        found.map(|(group, index)| Choice::new(group, index))
    };
    match choice {
        Some(choice) => take(app, choice).await,
        None => {
            boxes::message(
                "Pick One for Me",
                "No level matches your search and filters.",
            )
            .await
        }
    }
}

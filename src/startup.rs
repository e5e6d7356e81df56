//! Starting the page where the player left off, or where a link points.

use lasertank_shell::frames::{after_next_frame, wish_for_stillness, yield_to_browser};
use lasertank_shell::link::Link;
use lasertank_shell::storage::{crossing, tab_notes};
use lasertank_shell::view::always_on;
use lasertank_shell::{aim, deferred, host, storage};
use lasertank_store::files::FileId;

use crate::app::App;
use crate::flows::{self, stored};
use crate::{clock, input, view};

/// Builds the page and starts it.
///
/// Only a returning player needs the store's code at once, and their browser usually has it.
pub async fn start() {
    if flows::link::pass_to_workshop() {
        return;
    }
    let app: &'static App = Box::leak(Box::default());
    aim::guard();
    app.use_link(Link::of_page());
    let is_duplicate = tab_notes::mark_in_use();
    if crossing::is_pending() || !storage::is_empty().await {
        deferred::show_progress();
        return deferred::spawn(restore(app, is_duplicate));
    }
    deferred::warn_while_loading("Your game is not stored yet.");
    show(app, app.link());
    yield_to_browser().await;
    deferred::spawn(async move {
        app.save_tab_with(Some(Default::default()));
        // A player who has known only an earlier Workshop has files already.
        stored::migrate().await;
        stored::reload_files_and_scores(app).await;
        finish(app);
    });
}

async fn restore(app: &'static App, is_duplicate: bool) {
    stored::migrate().await;
    flows::settings::load(app).await;
    stored::reload_files(app).await;
    let link = app.link();
    let mut has_resumed = flows::tabs::resume_at_start(app, is_duplicate).await;
    if let Some(handover) = crossing::take_for_classic(&link.text()) {
        flows::workshop::come_back(app, handover).await;
        has_resumed = true;
    }
    flows::graphics::load(app).await;
    flows::language::load(app).await;
    // They grow with the collections, so the level shows first. Whatever needs them is a flow too,
    // and waits its turn.
    flows::run_without_fail(app, async {
        after_next_frame().await;
        stored::reload_scores(app).await;
    });
    show(app, if has_resumed { Link::default() } else { link });
    flows::endings::notice(app);
    yield_to_browser().await;
    finish(app);
}

/// Does what the first move can do without.
fn finish(app: &'static App) {
    view::notices::mount_storage_bar(app);
    storage::on_change_elsewhere(move |change| deferred::spawn(stored::catch_up(app, change)));
    flows::stored_recordings::keep_track(app);
    flows::link::listen(app);
    host::install();
    app.speaker.load();
}

fn show(app: &'static App, link: Link) {
    if let Some(stillness) = wish_for_stillness() {
        app.change(|model| model.prefers_stillness = stillness.matches());
    }
    // A ride in progress is stored only now and then.
    always_on(&gloo::utils::window(), "visibilitychange", move |_| {
        app.save_tab_anew();
    });
    input::listen(app);
    clock::start(app);
    view::mount(app);
    if link.is_empty() {
        return;
    }
    // A link to a built-in level needs nothing that has yet to be downloaded.
    let is_at_hand = |number: &_| {
        let open = &app.model().collection;
        open.id == FileId::built_in() && open.levels.get(*number).is_some()
    };
    match link.built_in_level().filter(is_at_hand) {
        Some(number) => {
            app.change(|model| {
                model.load_level(number);
                model.is_linked_level = true;
            });
            app.note_followed();
        }
        None => flows::run_without_fail(app, flows::link::follow(app)),
    }
}

//! Starting the page where the player left off, or where a link points.

use lasertank_shell::frames::breathe;
use lasertank_shell::storage::Store;
use lasertank_shell::view::always_on;
use lasertank_shell::{deferred, host, locks};
use wasm_bindgen_futures::spawn_local;

use crate::app::App;
use crate::link::Link;
use crate::model::StoredFile;
use crate::store::{self, desk::Desk, files, tabs};
use crate::{clock, flows, graphics, input, language, sounds, view};

/// Builds the page and starts it.
pub async fn start() {
    let app = App::new(Store::open(store::DATABASE).await);
    store::load_settings(app).await;
    files::load_shelf(app).await;
    store::scores::load_played(app, "").await;

    let link = Link::of_page();
    let desks = tabs::list(app).await;
    let resumed = desk_to_resume(app, &desks, &link);
    match resumed {
        Some((id, desk)) => {
            app.change(|model| model.link.clone_from(&link.query));
            tabs::resume(app, id, desk).await;
            if desk.link != link.query {
                app.change(|model| model.link_graphics = None);
            }
        }
        None => {
            open_remembered_collection(app).await;
            tabs::begin_new(app).await;
        }
    }
    graphics::load(app).await;
    language::load(app).await;

    connect(app);
    view::mount(app);
    if resumed.is_none() && !link.is_empty() {
        follow(app, link).await;
    }
    app.notice_ending();
    if app.model().collection.file.copy == 0 {
        app.run(flows::levels::report_lost_collection(app));
    }
    breathe().await;

    for (id, _) in desks.iter().skip(1).filter(|(_, desk)| !desk.has_work()) {
        tabs::remove(app, id).await;
    }
    deferred::spawn(sounds::load(app));
    deferred::arrival().await;
    host::install();
}

/// A link to a built-in level needs nothing that has yet to be downloaded.
async fn follow(app: &'static App, link: Link) {
    if let Some(number) = link.built_in_level()
        && let Some(collection) = files::read_collection(app, &StoredFile::built_in().id()).await
        && collection.levels.get(number).is_some()
    {
        return app.change(|model| {
            model.open_collection(collection);
            model.load_level(number);
            model.link = link.query;
        });
    }
    app.run(flows::link::follow(app, link));
}

/// After a reload, this tab's own desk. In a new tab with no link, the one last used.
fn desk_to_resume<'a>(
    app: &'static App,
    desks: &'a [(String, Desk)],
    link: &Link,
) -> Option<&'a (String, Desk)> {
    let own = tabs::own_id();
    let reloaded = desks.iter().find(|(id, desk)| {
        Some(id) == own.as_ref()
            && desk.link == link.query
            && (desk.attempt.is_some() || desk.is_editing || link.is_empty())
    });
    reloaded.or(desks
        .first()
        .filter(|_| link.is_empty() && app.model().settings.remember_level))
}

async fn open_remembered_collection(app: &'static App) {
    let settings = app.model().settings.clone();
    if let Some(id) = settings.last_collection.filter(|_| settings.remember_level)
        && let Some(collection) = files::read_collection(app, &id).await
    {
        app.change(|model| model.open_collection(collection));
    }
}

fn connect(app: &'static App) {
    let window = gloo::utils::window();
    if let Ok(Some(stillness)) = window.match_media("(prefers-reduced-motion: reduce)") {
        app.change(|model| model.prefers_stillness = stillness.matches());
    }
    app.store.on_failure(move || app.watch.notify());
    app.store
        .on_announcement(move |key| spawn_local(store::reload(app, key)));
    // A ride in progress is stored only now and then.
    always_on(&window, "visibilitychange", move |_| {
        if locks::are_available() {
            tabs::save(app)
        } else {
            tabs::save_all(app)
        }
    });
    input::listen(app);
    clock::start(app);
}

//! Starting the page where the player left off, or where a link points.

use lasertank_shell::frames::{breathe, wish_for_stillness};
use lasertank_shell::storage::Store;
use lasertank_shell::view::always_on;
use lasertank_shell::{deferred, host, locks};

use crate::app::App;
use crate::link::Link;
use crate::model::FileId;
use crate::store::{self, desk::Desk, files, tabs};
use crate::{clock, flows, graphics, input, language, sounds, view};

/// Builds the page and starts it.
///
/// Only a returning player needs the code that reads the store, and their browser usually has it.
pub async fn start() {
    let app = App::new(Store::open(store::DATABASE).await);
    if !app.store.is_empty().await {
        return deferred::spawn(restore(app));
    }
    tabs::begin_new(app).await;
    show(app, Some(Link::of_page()));
    breathe().await;
    deferred::then(|| {
        app.change(|model| model.scores.world.offer_built_in_records());
        fetch_the_rest(app);
    });
}

fn fetch_the_rest(app: &'static App) {
    deferred::spawn(sounds::load(app));
    host::install();
}

async fn restore(app: &'static App) {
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
            open_first_collection(app, &link).await;
            tabs::begin_new(app).await;
        }
    }
    graphics::load(app).await;
    language::load(app).await;

    show(app, resumed.is_none().then_some(link));
    app.notice_ending();
    if app.model().collection.file.copy == 0 {
        app.run(flows::levels::report_lost_collection(app));
    }
    breathe().await;

    for (id, _) in desks.iter().skip(1).filter(|(_, desk)| !desk.has_work()) {
        tabs::remove(app, id).await;
    }
    fetch_the_rest(app);
}

fn show(app: &'static App, link: Option<Link>) {
    connect(app);
    view::mount(app);
    let Some(link) = link.filter(|link| !link.is_empty()) else {
        return;
    };
    // A link to a built-in level needs nothing that has yet to be downloaded.
    let is_at_hand = |number: &_| {
        let open = &app.model().collection;
        open.id == FileId::built_in() && open.levels.get(*number).is_some()
    };
    match link.built_in_level().filter(is_at_hand) {
        Some(number) => app.change(|model| {
            model.load_level(number);
            model.link = link.query;
        }),
        None => app.run(flows::link::follow(app, link)),
    }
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

/// The built-in collection if a link asks for it, or else the one remembered.
async fn open_first_collection(app: &'static App, link: &Link) {
    let settings = app.model().settings.clone();
    let remembered = settings.last_collection.filter(|_| settings.remember_level);
    if let Some(id) = link
        .built_in_level()
        .map(|_| FileId::built_in())
        .or(remembered)
        && let Some(collection) = files::read_collection(app, &id).await
    {
        app.change(|model| model.open_collection(collection));
    }
}

fn connect(app: &'static App) {
    let window = gloo::utils::window();
    if let Some(stillness) = wish_for_stillness() {
        app.change(|model| model.prefers_stillness = stillness.matches());
    }
    app.store.on_failure(move || app.watch.notify());
    app.store
        .on_announcement(move |key| deferred::spawn(store::reload(app, key)));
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
